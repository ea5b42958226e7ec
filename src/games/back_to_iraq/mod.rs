//! Back to Iraq, third edition. Numbers in comments are those of its rulebook.

mod battle;
mod briefing;
mod charts;
mod combat;
mod computer;
mod counters;
mod field;
mod geography;
mod interpret;
mod movement;
mod moves;
mod narration;
mod orders;
mod picture;
mod position;
mod prompts;
mod reconstitution;
mod retreat;
mod routes;
mod rulings;
mod scenario;
mod sequence;
mod set_up;
mod stacking;
mod supply;
mod victory;
mod weather;
mod zones;

use std::collections::BTreeMap;

use schemars::{Schema, schema_for};

use self::charts::Charts;
use self::counters::{CounterMix, CounterSheet};
use self::field::Field;
use self::geography::{Country, Geography, Terrain};
use self::moves::Move;
use self::position::Position;
use self::rulings::Ruling;
use self::scenario::Scenario;
use self::set_up::{SetUps, Suggestions};
use crate::board::map_file::MapFile;
use crate::rules::{
    self, About, Answer, Choice, Components, Dialogue, Fault, Flaw, Id, Rules, Source, Status,
    Terms,
};

type Table<'a> = rules::Table<'a, BackToIraq>;
type Seat<'a> = rules::Seat<'a, BackToIraq>;

/// One scenario of the game, with its components and options.
pub struct BackToIraq {
    land: Geography,
    counters: CounterMix,
    charts: Charts,
    scenario: Scenario,
    suggestions: Suggestions,
    /// Optional rules 13.1 to 13.3.
    weather: bool,
}

/// The basic game hides nothing (6.3).
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Secrets {}

impl BackToIraq {
    fn field<'a>(&'a self, position: &'a Position) -> Field<'a> {
        Field::new(self, position)
    }
}

impl Rules for BackToIraq {
    const ABOUT: About = About {
        id: "back-to-iraq",
        title: "Back to Iraq",
        revisions: &["The first rules."],
        sides: &[
            Choice { id: "coalition", name: "Coalition" },
            Choice { id: "militant", name: "Militant Islamic" },
        ],
        scenarios: &[
            Choice { id: "on-to-baghdad", name: "On to Baghdad" },
            Choice { id: "united-islamic-federation", name: "The United Islamic Federation" },
        ],
        options: &[Choice { id: "weather", name: "Seasons and weather (13.1 to 13.3)" }],
        not_in_all: &[],
        components: &[
            ("charts.toml", include_str!("components/charts.toml")),
            ("counters.toml", include_str!("components/counters.toml")),
            ("map.toml", include_str!("components/map.toml")),
            ("scenarios.toml", include_str!("components/scenarios.toml")),
            ("setups.toml", include_str!("components/setups.toml")),
        ],
    };

    type Position = Position;
    type Secrets = Secrets;
    type Move = Move;
    type Ruling = Ruling;

    fn load(components: &Components, terms: &Terms) -> Result<Self, Vec<Flaw>> {
        let land = Geography::load(components)?;
        Ok(Self {
            counters: CounterMix::load(components)?,
            charts: Charts::load(components)?,
            scenario: Scenario::load(components, terms.scenario, &land)?,
            suggestions: Suggestions::load(components, terms.scenario)?,
            weather: terms.has("weather"),
            land,
        })
    }

    fn component_schemas() -> Vec<(&'static str, Schema)> {
        vec![
            ("charts.toml", schema_for!(Charts)),
            ("counters.toml", schema_for!(CounterSheet)),
            ("map.toml", schema_for!(MapFile<Terrain, Country>)),
            ("scenarios.toml", schema_for!(BTreeMap<Id, Scenario>)),
            ("setups.toml", schema_for!(SetUps)),
        ]
    }

    fn stand_ins(&self) -> Vec<&'static str> {
        let sources = [
            ("map", self.land.map.source),
            ("counters", self.counters.source),
            ("terrain chart", self.charts.terrain.source),
            ("Coalition combat table", self.charts.coalition.source),
            ("Militant combat table", self.charts.militant.source),
            ("scenario", self.scenario.source),
        ];
        sources
            .into_iter()
            .filter(|(_, source)| *source == Source::StandIn)
            .map(|(name, _)| name)
            .collect()
    }

    fn opening(&self) -> Position {
        Position::opening(self.scenario.first_reconstitution_check)
    }

    fn validate(&self, position: &Position) -> Result<(), Fault> {
        position.validate(self)
    }

    fn proceed(&self, position: &mut Position, table: &mut Table<'_>) -> Status {
        self.run_to_decision(position, table)
    }

    fn play(
        &self,
        position: &mut Position,
        play: &Move,
        table: &mut Table<'_>,
    ) -> Result<(), Fault> {
        self.make_move(position, play, table)
    }

    fn has_secrets(&self) -> bool {
        false
    }

    fn ask(&self, seat: Seat<'_>, answers: &[Answer]) -> Dialogue<Move> {
        self.field(seat.position).ask(answers)
    }
}
