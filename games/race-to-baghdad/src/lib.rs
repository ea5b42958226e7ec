//! Race to Baghdad: 2003, a game for one. Numbers in comments are those of its rulebook.
//!
//! This crate is a part of the `fieldpost` program. Its items may change in any release.

mod actions;
mod computer;
mod rules;
mod view;

use crate::rules::charts::Charts;
use crate::rules::command::HIGHEST_C2;
use crate::rules::counters::{CounterMix, CounterSheet};
use crate::rules::field::{Field, Umpire};
use crate::rules::fog::Secrets;
use crate::rules::moves::Move;
use crate::rules::position::Position;
use crate::rules::rulings::Ruling;
use crate::rules::spaces::{Link, Space, Theater};
use fieldpost_rules::board::area::AreaFile;
use fieldpost_rules::{
    About, Choice, Components, Dice, Fault, Flaw, Id, Lexicon, Rules, Side, Status, Terms,
    components,
};

fieldpost_engine::title!(RaceToBaghdad);

fieldpost_rules::component_files! {
    "charts.toml": Charts,
    "counters.toml": CounterSheet,
    "map.toml": AreaFile<Space, Link>,
}

const CENTCOM: Side = Side(Id::of("centcom"));
/// The owner of the referee's counters. Nobody takes this seat.
const IRAQ: Side = Side(Id::of("iraq"));

/// 43.2.
const STARTING_VP: i32 = 50;

/// The game, with its components, scenario and option.
pub struct RaceToBaghdad {
    theater: Theater,
    counters: CounterMix,
    charts: Charts,
    last_turn: u8,
    quick_start: bool,
    revision: u32,
}

impl RaceToBaghdad {
    fn field<'a>(&'a self, position: &'a Position) -> Field<'a> {
        Field { game: self, position }
    }
}

impl Rules for RaceToBaghdad {
    const ABOUT: About = About {
        id: "race-to-baghdad",
        title: "Race to Baghdad: 2003",
        revisions: &[
            "The first rules.",
            "16.6: a volley's kills are scored before its overkill, which used to come first and could end the game. 22.7, 22.8: a logistics unit driven back by face-down units alone is marked as our reading.",
        ],
        format_2_revision: 2,
        sides: &[Choice { id: "centcom", name: "CENTCOM" }],
        scenarios: &[
            Choice { id: "short", name: "The short campaign, seven turns" },
            Choice { id: "long", name: "The long campaign, eleven turns" },
        ],
        options: &[Choice { id: "quick-start", name: "No logistics (2.3)" }],
        not_in_all: &[],
        components: COMPONENTS,
        schemas: SCHEMAS,
    };

    type Position = Position;
    type Secrets = Secrets;
    type Move = Move;
    type Ruling = Ruling;

    fn load(components: &Components, terms: &Terms) -> Result<Self, Vec<Flaw>> {
        let theater = Theater::load(components)?;
        let counters = CounterMix::load(components, &theater)?;
        Ok(Self {
            charts: Charts::load(components, &theater, &counters)?,
            theater,
            counters,
            // 43.7.
            last_turn: if terms.scenario == Id::of("long") { 11 } else { 7 },
            quick_start: terms.has("quick-start"),
            revision: terms.revision,
        })
    }

    fn stand_ins(&self) -> Vec<&'static str> {
        let Charts { battle, missions, command, terrain, activation, costs, victory } =
            &self.charts;
        components::stand_ins([
            ("map", self.theater.map.source),
            ("counters", self.counters.source),
            ("Battle Results Table", battle.source),
            ("mission tables", missions.source),
            ("C2 track", command.source),
            ("terrain chart", terrain.source),
            ("Base Activation Table", activation.source),
            ("reinforcement costs", costs.source),
            ("Victory Point Table", victory.source),
        ])
    }

    fn opening(&self) -> Position {
        Position { turn: 1, vp: STARTING_VP, c2: HIGHEST_C2, ..Position::default() }
    }

    fn lexicon(&self) -> Lexicon {
        let CounterMix { units, iraqis, targets, .. } = &self.counters;
        let face_down = (1..=iraqis.len()).map(rules::counters::face_down_id);
        let spaces = self.theater.ids();
        Lexicon::new(rules::sequence::DECISIONS)
            .listed("unit", units.keys().chain(iraqis.keys()).copied().chain(face_down))
            .listed("space or target", spaces.chain(targets.keys().copied()))
    }

    fn validate(&self, position: &Position) -> Result<(), Fault> {
        position.validate(self)
    }

    fn check_correction(&self, before: &Position, after: &Position) -> Result<(), Fault> {
        self.field(after).check_correction(self.field(before))
    }

    fn proceed(&self, position: &mut Position, table: &mut Tabletop<'_>) -> Status {
        Umpire { game: self, position, table }.run_to_decision()
    }

    fn play(
        &self,
        position: &mut Position,
        play: &Move,
        table: &mut Tabletop<'_>,
    ) -> Result<(), Fault> {
        self.field(position).check(play)?;
        Umpire { game: self, position, table }.make(play);
        Ok(())
    }

    fn imagine(&self, seat: Viewpoint<'_>, dice: &mut dyn Dice) -> Secrets {
        self.field(seat.position).imagine(dice)
    }
}
