//! Decision: Iraq. Numbers in comments are those of its rulebook.
//!
//! This crate is a part of the `fieldpost` program. Its items may change in any release.

mod actions;
mod computer;
mod rules;
mod view;

use std::sync::OnceLock;

use crate::rules::charts::{Charts, Crt};
use crate::rules::counters::{CounterMix, CounterSheet};
use crate::rules::events::ChaosTables;
use crate::rules::field::Field;
use crate::rules::hands::Secrets;
use crate::rules::moves::Move;
use crate::rules::position::{HalfYear, Position};
use crate::rules::regions::{Atlas, Link, Map, Region};
use crate::rules::rulings::Ruling;
use crate::rules::scenario::{OPTIONS, Options, Scenario};
use crate::rules::sides::BySide;
use fieldpost_rules::board::area::AreaFile;
use fieldpost_rules::{
    About, Choice, Components, Dice, Fault, Flaw, Lexicon, Rules, Side, Status, Terms, components,
};

fieldpost_engine::title!(DecisionIraq);

fieldpost_rules::component_files! {
    "chaos.toml": ChaosTables,
    "charts.toml": Charts,
    "counters.toml": CounterSheet,
    "map.toml": AreaFile<Region, Link>,
    "scenario.toml": Scenario,
}

/// The game, with its components and options.
pub struct DecisionIraq {
    map: Map,
    atlas: Atlas,
    counters: CounterMix,
    charts: Charts,
    chaos: ChaosTables,
    scenario: Scenario,
    options: Options,
    /// For the computer player: what the chaos tables make each region worth, by its number.
    windfalls: OnceLock<Vec<BySide<i64>>>,
}

impl DecisionIraq {
    fn field<'a>(&'a self, position: &'a Position) -> Field<'a> {
        Field::new(self, position)
    }
}

impl Rules for DecisionIraq {
    const ABOUT: About = About {
        id: "decision-iraq",
        title: "Decision: Iraq",
        revisions: &["The first rules."],
        format_2_revision: 1,
        sides: &[
            Choice { id: "counterinsurgent", name: "Counterinsurgent" },
            Choice { id: "insurgent", name: "Insurgent" },
        ],
        scenarios: &[Choice { id: "campaign", name: "Iraq, 2003 to 2008" }],
        options: OPTIONS,
        not_in_all: &[],
        components: COMPONENTS,
        schemas: SCHEMAS,
    };

    type Position = Position;
    type Secrets = Secrets;
    type Move = Move;
    type Ruling = Ruling;

    fn load(components: &Components, terms: &Terms) -> Result<Self, Vec<Flaw>> {
        let (map, counters) = (rules::regions::load(components)?, CounterMix::load(components)?);
        Ok(Self {
            charts: Charts::load(components, &map, &counters)?,
            chaos: ChaosTables::load(components, &map, &counters)?,
            scenario: Scenario::load(components, terms, &map, &counters)?,
            options: Options::of(terms),
            atlas: Atlas::of(&map),
            windfalls: OnceLock::new(),
            map,
            counters,
        })
    }

    fn stand_ins(&self) -> Vec<&'static str> {
        components::stand_ins([
            ("map", self.map.source),
            ("counters", self.counters.source),
            ("Civic Action table", self.charts.grid(Crt::CivicAction).source),
            ("Guerrilla table", self.charts.grid(Crt::Guerrilla).source),
            ("Kinetic table", self.charts.grid(Crt::Kinetic).source),
            ("results charts", self.charts.results.source),
            ("mobilization charts", self.charts.mobilization.source),
            ("movement restrictions", self.charts.restrictions.source),
            ("chaos tables", self.chaos.source),
            ("scenario", self.scenario.source),
        ])
    }

    fn opening(&self) -> Position {
        let Scenario { netwar, airstrikes, .. } = self.scenario;
        Position { netwar, airstrikes, ..Position::default() }
    }

    fn lexicon(&self) -> Lexicon {
        let kinds = self.counters.kinds.iter();
        let others = kinds.clone().map(|kind| kind.id).chain(self.charts.results.codes());
        Lexicon::new(rules::moves::PHASES)
            .listed("unit", kinds.flat_map(|kind| kind.units.iter().copied()))
            .listed("place", self.spots())
            .listed(
                "region, kind or result",
                self.regions().chain(others).chain(self.chaos.zones()),
            )
            .open::<HalfYear>("turn")
    }

    fn validate(&self, position: &Position) -> Result<(), Fault> {
        position.validate(self)
    }

    fn check_correction(&self, before: &Position, after: &Position) -> Result<(), Fault> {
        self.field(after).check_correction(before)
    }

    fn proceed(&self, position: &mut Position, table: &mut Tabletop<'_>) -> Status {
        self.run_to_decision(position, table)
    }

    fn play(
        &self,
        position: &mut Position,
        play: &Move,
        table: &mut Tabletop<'_>,
    ) -> Result<(), Fault> {
        self.make_move(position, play, table)
    }

    fn can_back(&self, seat: Viewpoint<'_>, play: &Move) -> Result<(), Fault> {
        rules::hands::check_hand(seat, play)
    }

    fn known_to(&self, secrets: &Secrets, side: Side) -> Secrets {
        secrets.known_to(side.into())
    }

    fn imagine(&self, seat: Viewpoint<'_>, dice: &mut dyn Dice) -> Secrets {
        self.guess_hands(seat, dice)
    }
}
