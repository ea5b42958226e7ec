//! Back to Iraq, third edition. Numbers in comments are those of its rulebook.
//!
//! This crate is a part of the `fieldpost` program. Its items may change in any release.

mod actions;
mod computer;
mod rules;
mod view;

use crate::rules::advanced::charts::{AdvancedCharts, Kit, Markers};
use crate::rules::advanced::targets::Secrets;
use crate::rules::charts::{Charts, CombatResult};
use crate::rules::counters::{Camp, CounterMix, CounterSheet};
use crate::rules::field::Field;
use crate::rules::geography::{Country, Geography, Terrain};
use crate::rules::moves::Move;
use crate::rules::options::Options;
use crate::rules::position::Position;
use crate::rules::rulings::Ruling;
use crate::rules::scenario::Scenario;
use crate::rules::set_up::{SetUps, Suggestions};
use fieldpost_rules::board::map_file::MapFile;
use fieldpost_rules::board::{Odds, Points};
use fieldpost_rules::{
    About, Choice, Components, Dice, Fault, Flaw, Id, Lexicon, Rules, Side, SortedMap, Status,
    Terms, components,
};

fieldpost_engine::title!(BackToIraq);

fieldpost_rules::component_files! {
    "advanced.toml": AdvancedCharts,
    "charts.toml": Charts,
    "counters.toml": CounterSheet,
    "map.toml": MapFile<Terrain, Country>,
    "markers.toml": Markers,
    "scenarios.toml": SortedMap<Id, Scenario>,
    "setups.toml": SetUps,
}

/// One scenario of the game, with its components and options.
pub struct BackToIraq {
    land: Geography,
    counters: CounterMix,
    charts: Charts,
    scenario: Scenario,
    suggestions: Suggestions,
    kit: Kit,
    options: Options,
    revision: u32,
    tables: rules::going::Tables,
}

impl BackToIraq {
    /// The position as everyone sees it.
    fn field<'a>(&'a self, position: &'a Position) -> Field<'a> {
        Field::new(self, position, None)
    }

    /// The position as one side sees it, with what it knows of the Strategic Targets.
    fn view<'a>(&'a self, seat: Viewpoint<'a>) -> Field<'a> {
        Field::new(self, seat.position, Some(seat.known))
    }
}

impl Rules for BackToIraq {
    const ABOUT: About = About {
        id: "back-to-iraq",
        title: "Back to Iraq",
        revisions: &[
            "The first rules.",
            "11.22: a blocked Coalition stack with no full two-step unit keeps only one unit, as a Militant stack does. It used to lose nothing. The suggested set-up also places the units that its file leaves out.",
        ],
        format_2_revision: 2,
        sides: &[
            Choice { id: "coalition", name: "Coalition" },
            Choice { id: "militant", name: "Militant Islamic" },
        ],
        scenarios: &[
            Choice { id: "on-to-baghdad", name: "On to Baghdad" },
            Choice { id: "united-islamic-federation", name: "The United Islamic Federation" },
        ],
        options: rules::options::CHOICES,
        not_in_all: &[],
        components: COMPONENTS,
        schemas: SCHEMAS,
    };

    type Position = Position;
    type Secrets = Secrets;
    type Move = Move;
    type Ruling = Ruling;

    fn load(components: &Components, terms: &Terms) -> Result<Self, Vec<Flaw>> {
        let land = Geography::load(components)?;
        let scenario = Scenario::load(components, terms.scenario, &land)?;
        let options = Options::of(terms, scenario.is_second());
        Ok(Self {
            counters: CounterMix::load(components)?,
            charts: Charts::load(components)?,
            suggestions: Suggestions::load(components, terms.scenario, options.advanced)?,
            kit: Kit::load(components, terms.scenario)?,
            options,
            revision: terms.revision,
            tables: Default::default(),
            scenario,
            land,
        })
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
        let advanced = [
            ("Advanced Game tables", self.kit.charts.source),
            ("markers", self.kit.markers.source),
        ];
        let advanced = advanced.into_iter().filter(|_| self.options.advanced);
        components::stand_ins(sources.into_iter().chain(advanced))
    }

    fn opening(&self) -> Position {
        Position::opening(self.scenario.first_reconstitution_check)
    }

    fn lexicon(&self) -> Lexicon {
        let phases = &["set-up", "reconstitution", "sequence", "movement", "airstrikes", "combat"];
        Lexicon::new(phases)
            .listed("unit", self.counters.units.keys().copied())
            .listed("hex", self.land.map.hexes())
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

    /// The basic game hides nothing (6.3).
    fn has_secrets(&self) -> bool {
        self.options.advanced
    }

    fn can_back(&self, seat: Viewpoint<'_>, play: &Move) -> Result<(), Fault> {
        if !self.options.advanced {
            return Ok(());
        }
        let field = || self.view(seat);
        match play {
            Move::Targets { places, picks } => {
                field().check_sites(places).and_then(|()| field().check_picks(places, picks))
            }
            Move::Scud { .. } | Move::HiddenScud { .. } => field().check_launch(play),
            Move::Advance { units } => {
                field().present(units).iter().try_for_each(|piece| field().check_node(piece))
            }
            Move::Place { units, hex } if !seat.position.phase.is_set_up() => {
                units.iter().try_for_each(|unit| field().check_return(*unit, *hex))
            }
            _ => Ok(()),
        }
    }

    fn publish(&self, play: Move) -> Move {
        match play {
            Move::Targets { places, .. } => Move::Targets { places, picks: Vec::new() },
            Move::HiddenScud { .. } => Move::HiddenScud { site: None },
            play => play,
        }
    }

    fn known_to(&self, secrets: &Secrets, side: Side) -> Secrets {
        match side.into() {
            Camp::Militant => secrets.clone(),
            Camp::Coalition => Secrets::default(),
        }
    }

    fn imagine(&self, seat: Viewpoint<'_>, dice: &mut dyn Dice) -> Secrets {
        self.imagine_targets(&seat.position.targets, seat.known, dice)
    }
}
