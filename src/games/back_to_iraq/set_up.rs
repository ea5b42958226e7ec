//! Setting up (3.1, 3.3, 3.4, 3.7, 3.8).

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use super::counters::{Camp, Counter, Nation, Size, Trait, UnitType};
use super::field::Field;
use super::geography::Country;
use super::position::Position;
use super::rulings::Ruling;
use super::{BackToIraq, Table};
use crate::board::Hex;
use crate::rules::fault::require;
use crate::rules::words::{count, list};
use crate::rules::{Components, Fault, Flaw, Id, Source, UnitId};

type Deployment = BTreeMap<Hex, Vec<UnitId>>;

/// `setups.toml`: for each scenario and side, the units to put in each hex.
#[derive(Deserialize, JsonSchema)]
pub struct SetUps {
    #[serde(rename = "source")]
    _source: Source,
    #[serde(flatten)]
    scenarios: BTreeMap<Id, BTreeMap<Camp, Deployment>>,
}

/// The suggested set-ups of one scenario.
pub struct Suggestions(BTreeMap<Camp, Deployment>);

impl Suggestions {
    pub fn load(components: &Components, scenario: Id) -> Result<Self, Vec<Flaw>> {
        let mut all: SetUps = components.parse("setups.toml")?;
        Ok(Self(all.scenarios.remove(&scenario).unwrap_or_default()))
    }

    pub fn stacks(&self, camp: Camp) -> impl Iterator<Item = (Hex, &[UnitId])> {
        self.0.get(&camp).into_iter().flatten().map(|(hex, units)| (*hex, units.as_slice()))
    }
}

/// Where a unit must begin.
pub enum Billet<'a> {
    Hex(Hex),
    Countries(&'a [Country]),
    /// In or next to Baghdad.
    Capital,
}

impl BackToIraq {
    pub(super) fn billet(&self, counter: &Counter) -> Billet<'_> {
        let scenario = &self.scenario;
        let kuwait_is_free = scenario.coalition_sets_up_in.contains(&Country::Kuwait);
        match (counter.nation, counter.kind) {
            (Nation::Iraq, UnitType::AirDefense) => Billet::Hex(scenario.air_defense_hex),
            (Nation::Iraq, _) if counter.is(Trait::Guard) && counter.size != Size::Division => {
                Billet::Capital
            }
            (Nation::Iraq | Nation::Iran, _) => Billet::Countries(&scenario.militant_sets_up_in),
            (_, UnitType::Garrison) => Billet::Hex(scenario.kuwait_city),
            (Nation::Kuwait, _) if kuwait_is_free => Billet::Countries(&[Country::Kuwait]),
            (Nation::Kuwait, _) => Billet::Hex(scenario.kuwait_city),
            (Nation::SaudiArabia, _) => Billet::Countries(&[Country::SaudiArabia]),
            _ => Billet::Countries(&scenario.coalition_sets_up_in),
        }
    }

    pub(super) fn describe_billet(&self, counter: &Counter) -> String {
        match self.billet(counter) {
            Billet::Hex(hex) => format!("in {}", self.land.map.label(hex)),
            Billet::Capital => "in or next to Baghdad".to_owned(),
            Billet::Countries(countries) => {
                format!("in {}", list(countries).replace(" and ", " or "))
            }
        }
    }

    pub(super) fn in_billet(&self, counter: &Counter, hex: Hex) -> bool {
        match self.billet(counter) {
            Billet::Hex(only) => hex == only,
            Billet::Capital => self.scenario.baghdad.iter().any(|city| city.distance(hex) <= 1),
            Billet::Countries(countries) => countries.contains(&self.land.country(hex)),
        }
    }

    /// Puts units in a hex, or moves them there if they were already set up.
    pub(super) fn place(
        &self,
        position: &mut Position,
        units: &[UnitId],
        hex: Hex,
    ) -> Result<(), Fault> {
        self.field(position).check_placement(units, hex)?;
        position.units.extend(units.iter().map(|id| (*id, hex)));
        Ok(())
    }

    pub(super) fn finish_set_up(
        &self,
        position: &Position,
        table: &mut Table<'_>,
    ) -> Result<(), Fault> {
        let (field, camp) = (self.field(position), position.phase.camp());
        field.check_set_up()?;
        let mut stacks = Deployment::new();
        field.of(camp).for_each(|piece| stacks.entry(piece.hex).or_default().push(piece.id));
        table.rule(Ruling::SetUp { side: camp, stacks });
        Ok(())
    }
}

impl<'a> Field<'a> {
    /// The units that the side now setting up has yet to place.
    pub fn unplaced(&self) -> Vec<&'a Counter> {
        let due = |counter: &&Counter| {
            counter.nation.camp() == self.position.phase.camp()
                && self.game.scenario.includes(counter)
                && !self.position.units.contains_key(&counter.id)
        };
        self.game.counters.units.values().filter(due).collect()
    }

    pub fn check_placement(&self, units: &[UnitId], hex: Hex) -> Result<(), Fault> {
        let (game, camp) = (self.game, self.position.phase.camp());
        let rule = game.scenario.set_up_rule(camp);
        require!(!units.is_empty(), rule, "the order names no units");
        let mut stack = self.stacks.at(hex);
        for (at, id) in units.iter().enumerate() {
            require!(!units[..at].contains(id), rule, "{id} is named twice");
            let counter =
                game.counters.units.get(id).filter(|counter| {
                    counter.nation.camp() == camp && game.scenario.includes(counter)
                });
            let counter = counter.ok_or_else(|| {
                Fault::against(rule, format!("{id} is not one of your units in this scenario"))
                    .word(id)
            })?;
            require!(
                game.in_billet(counter, hex),
                rule,
                "{id} must set up {}",
                game.describe_billet(counter)
            );
            if camp == Camp::Militant {
                let kurdish = game.scenario.kurds_hold_out && game.land.kurdish.contains(&hex);
                require!(
                    !kurdish,
                    rule,
                    "{} is Kurdish territory, where Iraqis may not set up",
                    self.label(hex)
                );
                require!(
                    hex != game.scenario.kuwait_city,
                    rule,
                    "Kuwait City begins in Coalition hands"
                );
            }
            self.check_footing(counter.kind.mobility(), hex)
                .map_err(|barrier| self.barrier_fault(barrier, hex, hex, camp))?;
            if self.position.units.get(id) != Some(&hex) {
                stack = stack
                    .admit(counter)
                    .map_err(|crowding| self.crowding_fault(crowding, hex, camp))?;
            }
        }
        Ok(())
    }

    /// The hexes by Kuwait City that still need a Militant unit (3.8).
    pub fn open_siege_hexes(&self) -> Vec<Hex> {
        let needed = |hex: &Hex| {
            self.position.phase.camp() == Camp::Militant && !self.holds(*hex, Camp::Militant)
        };
        self.game.scenario.siege_hexes.iter().copied().filter(needed).collect()
    }

    /// Whether a side's set-up is complete.
    pub fn check_set_up(&self) -> Result<(), Fault> {
        let (scenario, camp) = (&self.game.scenario, self.position.phase.camp());
        let rule = scenario.set_up_rule(camp);
        let unplaced: Vec<UnitId> = self.unplaced().iter().map(|counter| counter.id).collect();
        if !unplaced.is_empty() {
            let message = format!(
                "the set-up leaves out {}: {}",
                count(unplaced.len(), "unit"),
                list(&unplaced)
            );
            return Err(Fault::against(rule, message).help(
                "place them, or add an order `setup = \"suggested\"` for all that are left",
            ));
        }
        if camp == Camp::Militant {
            let open = self.open_siege_hexes();
            require!(
                open.is_empty(),
                rule,
                "a unit must set up in each of {}; {} is empty",
                list(&scenario.siege_hexes),
                list(&open)
            );
            let in_kuwait = self
                .of(camp)
                .filter(|piece| self.game.land.country(piece.hex) == Country::Kuwait)
                .count();
            require!(
                in_kuwait >= scenario.units_in_kuwait,
                rule,
                "{} units must set up in Kuwait, not {in_kuwait}",
                scenario.units_in_kuwait
            );
        }
        Ok(())
    }
}
