//! Desert One War. Numbers in comments are those of its rulebook.
//!
//! This crate is a part of the `fieldpost` program. Its items may change in any release.

mod actions;
mod computer;
mod rules;
mod view;

use fieldpost_rules::board::map_file::MapFile;
use fieldpost_rules::board::{Odds, Points};
use fieldpost_rules::fault::require;
use fieldpost_rules::{
    About, Choice, Components, Dice, Fault, Flaw, Lexicon, Rules, Side, SortedMap, SortedSet,
    Status, Terms, UnitId, components,
};

use crate::computer::Atlas;
use crate::rules::charts::Charts;
use crate::rules::counters::{CounterMix, CounterSheet};
use crate::rules::field::Field;
use crate::rules::geography::{Country, Geography, Terrain};
use crate::rules::moves::{Move, Play};
use crate::rules::options::{OPTIONS, Optional, Variant};
use crate::rules::position::{Base, Position};
use crate::rules::rulings::Ruling;
use crate::rules::scenario::{Billet, Force, Scenario, ScenarioFile, VariantFigures};
use crate::rules::secrets::Secrets;

fieldpost_engine::title!(DesertOneWar);

fieldpost_rules::component_files! {
    "charts.toml": Charts,
    "counters.toml": CounterSheet,
    "map.toml": MapFile<Terrain, Country>,
    "scenarios.toml": ScenarioFile,
}

/// One scenario of the game, with its components and options.
pub struct DesertOneWar {
    land: Geography,
    counters: CounterMix,
    charts: Charts,
    scenario: Scenario,
    forces: Vec<Force>,
    /// Where each unit of those forces sets up.
    billets: SortedMap<UnitId, Billet>,
    figures: VariantFigures,
    options: SortedSet<Optional>,
    /// The variants that the players chose, of those that the scenario has.
    chosen: SortedSet<Variant>,
    atlas: Atlas,
}

impl DesertOneWar {
    fn uses(&self, option: Optional) -> bool {
        self.options.contains(&option)
    }

    fn check_uses(&self, option: Optional, rule: &'static str) -> Result<(), Fault> {
        require!(self.uses(option), rule, "this game is played without the option {option}");
        Ok(())
    }

    /// The position as anyone sees it.
    fn field<'a>(&'a self, position: &'a Position) -> Field<'a> {
        Field::new(self, position, Secrets::NONE)
    }

    fn view<'a>(&'a self, seat: Viewpoint<'a>) -> Field<'a> {
        Field::new(self, seat.position, seat.known)
    }
}

impl Rules for DesertOneWar {
    const ABOUT: About = About {
        id: "desert-one-war",
        title: "Desert One War",
        revisions: &["The first rules."],
        format_2_revision: 1,
        sides: &[Choice { id: "allied", name: "Allied" }, Choice { id: "opfor", name: "OPFOR" }],
        scenarios: &[
            Choice { id: "oil-war-1979", name: "Oil War (1979)" },
            Choice { id: "desert-one-1980", name: "Desert One War (1980)" },
            Choice { id: "rdf-1981", name: "Rapid Deployment Force Strikes (1981)" },
            Choice { id: "gulf-1978", name: "Struggle for the Gulf (1978)" },
        ],
        options: OPTIONS,
        not_in_all: &["rolled-variants", "gulf-limited-support"],
        components: COMPONENTS,
        schemas: SCHEMAS,
    };

    type Position = Position;
    type Secrets = Secrets;
    type Move = Move;
    type Ruling = Ruling;

    fn load(components: &Components, terms: &Terms) -> Result<Self, Vec<Flaw>> {
        let land = Geography::load(components)?;
        let counters = CounterMix::load(components, &land)?;
        let (scenario, forces, figures) =
            ScenarioFile::load(components, terms.scenario, &counters)?;
        let chosen = terms.options.iter().filter_map(|id| id.as_str().parse().ok());
        Ok(Self {
            chosen: chosen.filter(|variant| scenario.variants.contains_key(variant)).collect(),
            options: terms.options.iter().filter_map(|id| id.as_str().parse().ok()).collect(),
            charts: Charts::load(components)?,
            billets: forces.iter().flat_map(Force::billets).collect(),
            atlas: Atlas::of(&land),
            land,
            counters,
            scenario,
            forces,
            figures,
        })
    }

    fn stand_ins(&self) -> Vec<&'static str> {
        components::stand_ins([
            ("map", self.land.map.source),
            ("counters", self.counters.source),
            ("terrain chart", self.charts.terrain.source),
            ("combat table", self.charts.combat.source),
            ("SOF mission table", self.charts.sof.source),
            ("ATP table", self.charts.atp.source),
            ("scenario", self.scenario.source),
            ("victory point chart", self.scenario.victory.source),
        ])
    }

    fn opening(&self) -> Position {
        Position::opening(self.scenario.sets_up_first(), self.chosen.clone())
    }

    fn lexicon(&self) -> Lexicon {
        let CounterMix { units, markers, .. } = &self.counters;
        let airfields = self.land.map.hexes().map(Base::Airfield);
        Lexicon::new(rules::sequence::DECISIONS)
            .listed("unit or marker", units.keys().chain(markers.keys()).copied())
            .listed("hex", self.land.map.hexes())
            .listed("base", airfields.chain([Base::Display]))
            .open::<Points>("number of points")
            .open::<Odds>("odds")
    }

    fn validate(&self, position: &Position) -> Result<(), Fault> {
        position.validate(self)
    }

    fn check_correction(&self, before: &Position, after: &Position) -> Result<(), Fault> {
        self.field(after).check_correction(&self.field(before))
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

    fn can_back(&self, seat: Viewpoint<'_>, play: &Move) -> Result<(), Fault> {
        if play.entrants().is_empty() { Ok(()) } else { self.view(seat).check_backing(play) }
    }

    fn known_to(&self, secrets: &Secrets, side: Side) -> Secrets {
        secrets.known_to(side.into())
    }

    fn imagine(&self, seat: Viewpoint<'_>, dice: &mut dyn Dice) -> Secrets {
        self.view(seat).imagine(seat.side.into(), dice)
    }
}
