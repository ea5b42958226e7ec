//! The open table: dice, decks and secret plans for a game whose rules and board are kept elsewhere.
//! Its rule numbers are the sections of docs/games/open-table.md.
//!
//! This crate is a part of the `fieldpost` program. Its items may change in any release.

mod actions;
mod computer;
mod rules;
mod view;

use crate::rules::equipment::Equipment;
use crate::rules::moves::Move;
use crate::rules::position::Position;
use crate::rules::rulings::Ruling;
use crate::rules::secrets::Secrets;
use crate::rules::table_file::TableFile;
use fieldpost_rules::about::allied;
use fieldpost_rules::kit::Kit;
use fieldpost_rules::{
    About, Choice, Components, Dice, Fault, Flaw, Lexicon, Rules, Side, Status, Terms,
};

fieldpost_engine::title!(OpenTable);

fieldpost_rules::component_files! { "table.toml": TableFile }

/// The scenario that adds a few decks, a die and a chart to try.
const SAMPLE: &str = "sample";

/// The table, with what lies on it and who sits at it.
pub struct OpenTable {
    equipment: Equipment,
    sides: Vec<Side>,
    teams: Vec<Vec<Side>>,
    is_sample: bool,
}

impl OpenTable {
    /// A side, and those who see its secrets.
    fn team(&self, side: Side) -> impl Iterator<Item = Side> {
        self.sides.iter().copied().filter(move |other| allied(&self.teams, side, *other))
    }
}

impl Rules for OpenTable {
    const ABOUT: About = About {
        id: "open-table",
        title: "Open table",
        revisions: &["The first rules."],
        format_2_revision: 1,
        sides: &[],
        scenarios: &[
            Choice { id: "own", name: "Your own game" },
            Choice { id: SAMPLE, name: "With sample decks and a chart" },
        ],
        options: &[],
        not_in_all: &[],
        components: COMPONENTS,
        schemas: SCHEMAS,
    };

    type Position = Position;
    type Secrets = Secrets;
    type Move = Move;
    type Ruling = Ruling;

    fn load(components: &Components, terms: &Terms) -> Result<Self, Vec<Flaw>> {
        let is_sample = terms.scenario.as_str() == SAMPLE;
        Ok(Self {
            equipment: Equipment::load(components, is_sample, &terms.sides)?,
            sides: terms.sides.clone(),
            teams: terms.teams.clone(),
            is_sample,
        })
    }

    fn kit(components: &Components) -> Option<Kit> {
        rules::kit::of(components)
    }

    fn with_kit(components: &Components, kit: &Kit) -> Result<Components, Fault> {
        rules::kit::take_in(components, kit)
    }

    fn sides(&self) -> Vec<Side> {
        self.sides.clone()
    }

    fn stand_ins(&self) -> Vec<&'static str> {
        Vec::new()
    }

    fn opening(&self) -> Position {
        Position::new(self.sides.first().copied())
    }

    fn lexicon(&self) -> Lexicon {
        Lexicon::new(rules::turns::DECISIONS).listed("seat", self.sides.iter().copied())
    }

    fn validate(&self, position: &Position) -> Result<(), Fault> {
        self.check_position(position)
    }

    fn check_correction(&self, before: &Position, after: &Position) -> Result<(), Fault> {
        self.check_change(before, after)
    }

    fn proceed(&self, position: &mut Position, _: &mut Tabletop<'_>) -> Status {
        Status::Waiting(position.decision())
    }

    fn play(
        &self,
        position: &mut Position,
        play: &Move,
        table: &mut Tabletop<'_>,
    ) -> Result<(), Fault> {
        rules::moves::Turn { game: self, side: position.due(), position, table }.make(play)
    }

    fn depart(&self, position: &mut Position, side: Side) {
        self.let_go(position, side);
    }

    fn can_back(&self, seat: Viewpoint<'_>, play: &Move) -> Result<(), Fault> {
        self.check_hand(seat, play)
    }

    fn publish(&self, play: Move) -> Move {
        play.published()
    }

    fn known_to(&self, secrets: &Secrets, side: Side) -> Secrets {
        secrets.known_to(&self.team(side).collect::<Vec<_>>())
    }

    fn imagine(&self, seat: Viewpoint<'_>, dice: &mut dyn Dice) -> Secrets {
        self.guess(seat, dice)
    }
}
