//! Iraq War 2003. Numbers in comments are those of its rulebook.
//!
//! This crate is a part of the `fieldpost` program. Its items may change in any release.

mod actions;
mod computer;
mod rules;
mod view;

use serde::{Deserialize, Serialize};

use crate::rules::charts::{Charts, CombatResult};
use crate::rules::counters::{CounterMix, CounterSheet};
use crate::rules::field::Field;
use crate::rules::geography::{Country, Geography, Terrain};
use crate::rules::moves::Move;
use crate::rules::options::{OPTIONS, Optional};
use crate::rules::play::Play;
use crate::rules::position::Position;
use crate::rules::rulings::Ruling;
use fieldpost_rules::board::map_file::MapFile;
use fieldpost_rules::board::{Odds, Points};
use fieldpost_rules::fault::require;
use fieldpost_rules::{
    About, Choice, Components, Fault, Flaw, Lexicon, Rules, SortedSet, Status, Terms, components,
};

fieldpost_engine::title!(IraqWar2003);

fieldpost_rules::component_files! {
    "charts.toml": Charts,
    "counters.toml": CounterSheet,
    "map.toml": MapFile<Terrain, Country>,
}

/// Nothing is hidden. Nobody may look at the palace markers (16.1), so one is drawn when it is hit.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct NoSecrets {}

/// The game with its components and options.
pub struct IraqWar2003 {
    land: Geography,
    counters: CounterMix,
    charts: Charts,
    options: SortedSet<Optional>,
    /// For the computer: how far every hex is from each place that scores.
    marches: std::sync::OnceLock<Vec<fieldpost_rules::board::Reach>>,
}

impl IraqWar2003 {
    fn uses(&self, option: Optional) -> bool {
        self.options.contains(&option)
    }

    fn check_uses(&self, option: Optional, rule: &'static str) -> Result<(), Fault> {
        require!(self.uses(option), rule, "this game is played without the option {option}");
        Ok(())
    }

    fn field<'a>(&'a self, position: &'a Position) -> Field<'a> {
        Field::new(self, position)
    }
}

impl Rules for IraqWar2003 {
    const ABOUT: About = About {
        id: "iraq-war-2003",
        title: "Iraq War 2003",
        revisions: &["The first rules."],
        format_2_revision: 1,
        sides: &[
            Choice { id: "coalition", name: "Coalition" },
            Choice { id: "iraq", name: "Iraq" },
        ],
        scenarios: &[Choice { id: "campaign", name: "The war of March and April 2003" }],
        options: OPTIONS,
        not_in_all: &[],
        components: COMPONENTS,
        schemas: SCHEMAS,
    };

    type Position = Position;
    type Secrets = NoSecrets;
    type Move = Move;
    type Ruling = Ruling;

    fn load(components: &Components, terms: &Terms) -> Result<Self, Vec<Flaw>> {
        let charts = Charts::load(components)?;
        let game = Self {
            land: Geography::load(components, &charts)?,
            counters: CounterMix::load(components)?,
            options: Optional::chosen(terms),
            marches: Default::default(),
            charts,
        };
        game.check_room().map_err(|unit| {
            let message = format!("the map has no room to set up {unit}");
            vec![components.flaw(rules::counters::FILE, unit.0.as_str(), message)]
        })?;
        Ok(game)
    }

    fn stand_ins(&self) -> Vec<&'static str> {
        components::stand_ins([
            ("map", self.land.map.source),
            ("counters", self.counters.source),
            ("turn track", self.charts.track.source),
            ("terrain chart", self.charts.terrain.source),
            ("combat table", self.charts.combat.source),
            ("Air Operation Display", self.charts.display.source),
            ("victory points", self.charts.victory.source),
        ])
    }

    fn opening(&self) -> Position {
        Position { turn: 1, ..Position::default() }
    }

    fn lexicon(&self) -> Lexicon {
        let phases =
            &["set-up", "facility-bombing", "ground-bombing", "reinforcement", "operations"];
        Lexicon::new(phases)
            .listed("unit", self.counters.ground.keys().chain(self.counters.air.keys()).copied())
            .listed("hex", self.land.map.hexes())
            .listed("box", self.charts.display.boxes().map(|(_, one)| one.id))
            .open::<Points>("number of movement points")
            .open::<Odds>("odds")
            .open::<CombatResult>("combat result")
    }

    fn validate(&self, position: &Position) -> Result<(), Fault> {
        position.validate(self)
    }

    fn check_correction(&self, before: &Position, after: &Position) -> Result<(), Fault> {
        self.field(after).check_correction(before)
    }

    fn proceed(&self, position: &mut Position, table: &mut Tabletop<'_>) -> Status {
        Play { game: self, position, table }.proceed()
    }

    fn play(
        &self,
        position: &mut Position,
        play: &Move,
        table: &mut Tabletop<'_>,
    ) -> Result<(), Fault> {
        Play { game: self, position, table }.make(play)
    }

    fn has_secrets(&self) -> bool {
        false
    }
}
