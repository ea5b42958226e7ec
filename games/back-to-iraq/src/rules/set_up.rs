//! Setting up (3.1, 3.3, 3.4, 3.7, 3.8, AG 3.10, AG 6.1, AG 6.2).

use serde::Deserialize;

use crate::rules::counters::{Camp, Counter, Nation, Size, Trait, UnitType};
use crate::rules::field::Field;
use crate::rules::geography::Country;
use crate::rules::position::Position;
use crate::rules::rulings::Ruling;
use crate::{BackToIraq, Tabletop};
use fieldpost_rules::board::Hex;
use fieldpost_rules::fault::require;
use fieldpost_rules::words::{count, list};
use fieldpost_rules::{Components, Fault, Flaw, Id, SortedMap, Source, UnitId};

const SOUTH: &[Country] = &[Country::SaudiArabia, Country::Kuwait];

type Deployment = SortedMap<Hex, Vec<UnitId>>;

/// `setups.toml`: for each scenario and side, the units to put in each hex.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct SetUps {
    #[serde(rename = "source")]
    _source: Source,
    /// The units that the Advanced Game adds or moves.
    #[serde(default)]
    advanced: SortedMap<Id, SortedMap<Camp, Deployment>>,
    #[serde(flatten)]
    // The pattern of an id would claim the two keys above as well.
    #[cfg_attr(test, schemars(with = "SortedMap<String, SortedMap<Camp, Deployment>>"))]
    scenarios: SortedMap<Id, SortedMap<Camp, Deployment>>,
}

/// The suggested set-ups of one scenario.
pub struct Suggestions(SortedMap<Camp, Deployment>);

impl Suggestions {
    pub fn load(components: &Components, scenario: Id, advanced: bool) -> Result<Self, Vec<Flaw>> {
        let mut all: SetUps = components.parse("setups.toml")?;
        let mut sides = all.scenarios.remove(&scenario).unwrap_or_default();
        let changes = all.advanced.remove(&scenario).filter(|_| advanced).unwrap_or_default();
        for (camp, stacks) in changes {
            let deployment = sides.entry(camp).or_default();
            for (hex, units) in stacks {
                deployment.values_mut().for_each(|stack| stack.retain(|id| !units.contains(id)));
                deployment.entry(hex).or_default().extend(units);
            }
        }
        Ok(Self(sides))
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
    pub(crate) fn billet(&self, counter: &Counter) -> Billet<'_> {
        let scenario = &self.scenario;
        let kuwait_is_free = scenario.coalition_sets_up_in.contains(&Country::Kuwait);
        let staff_in_kuwait = scenario.militant_sets_up_in.contains(&Country::Kuwait);
        match (counter.nation, counter.kind) {
            (Nation::Iraq, UnitType::Headquarters) if staff_in_kuwait => {
                Billet::Countries(&[Country::Iraq, Country::Kuwait])
            }
            (Nation::Iraq, UnitType::Headquarters) => Billet::Countries(&[Country::Iraq]),
            (Nation::Iran, UnitType::Headquarters) => {
                Billet::Countries(&[Country::Iraq, Country::Iran])
            }
            (Nation::Iraq, UnitType::AirDefense) => Billet::Hex(scenario.air_defense_hex),
            (Nation::Iraq, _) if counter.is(Trait::Guard) && counter.size != Size::Division => {
                Billet::Capital
            }
            (Nation::Iraq | Nation::Iran | Nation::AlQaeda, _) => {
                Billet::Countries(&scenario.militant_sets_up_in)
            }
            (_, UnitType::SpecialOperations) => Billet::Countries(SOUTH),
            (_, UnitType::Headquarters) if kuwait_is_free => Billet::Countries(SOUTH),
            (_, UnitType::Garrison) => Billet::Hex(scenario.kuwait_city),
            (Nation::Kuwait, _) if kuwait_is_free => Billet::Countries(&[Country::Kuwait]),
            (Nation::Kuwait, _) => Billet::Hex(scenario.kuwait_city),
            (Nation::SaudiArabia, _) => Billet::Countries(&[Country::SaudiArabia]),
            _ => Billet::Countries(&scenario.coalition_sets_up_in),
        }
    }

    pub(crate) fn describe_billet(&self, counter: &Counter) -> String {
        match self.billet(counter) {
            Billet::Hex(hex) => format!("in {}", self.land.map.label(hex)),
            Billet::Capital => "in or next to Baghdad".to_owned(),
            Billet::Countries(countries) => {
                format!("in {}", list(countries).replace(" and ", " or "))
            }
        }
    }

    pub(crate) fn in_billet(&self, counter: &Counter, hex: Hex) -> bool {
        self.is_in(&self.billet(counter), hex)
    }

    pub(crate) fn is_in(&self, billet: &Billet<'_>, hex: Hex) -> bool {
        match *billet {
            Billet::Hex(only) => hex == only,
            Billet::Capital => self.scenario.baghdad.iter().any(|city| city.distance(hex) <= 1),
            Billet::Countries(countries) => countries.contains(&self.land.country(hex)),
        }
    }

    /// The rule that says whether and where a unit sets up.
    fn billet_rule(&self, counter: &Counter) -> &'static str {
        match counter.nation {
            Nation::AlQaeda if counter.is_special_forces() => "AG 3.11",
            Nation::AlQaeda => "AG 5.4",
            _ if counter.is_advanced() && self.scenario.is_second() => "AG 6.2",
            _ if counter.is_advanced() => "AG 6.1",
            nation => self.scenario.set_up_rule(nation.camp()),
        }
    }

    /// Puts units in a hex, or moves them there if they were already set up. Special
    /// operations forces and the unit that they replace take each other off the map.
    pub(crate) fn place(
        &self,
        position: &mut Position,
        units: &[UnitId],
        hex: Hex,
    ) -> Result<(), Fault> {
        self.field(position).check_placement(units, hex)?;
        for counter in units.iter().filter_map(|id| self.counters.units.get(id)) {
            if let Some(other) = self.counters.alternative(counter) {
                position.units.remove(&other.id);
            }
            position.units.insert(counter.id, hex);
        }
        Ok(())
    }

    pub(crate) fn finish_set_up(
        &self,
        position: &Position,
        table: &mut Tabletop<'_>,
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
    /// Whether a unit is among the forces that begin this game.
    pub fn takes_part(&self, counter: &Counter) -> bool {
        match counter.nation {
            _ if counter.is_advanced() && !self.game.options.advanced => false,
            Nation::Israel => false,
            Nation::AlQaeda => self.position.volunteers.contains(&counter.id),
            _ => self.game.scenario.includes(counter),
        }
    }

    /// Whether the side now setting up may place a unit.
    pub fn sets_up(&self, counter: &Counter) -> bool {
        self.takes_part(counter) && counter.nation.camp() == self.position.phase.camp()
    }

    /// Whether a unit could be placed, and neither it nor its alternative has been.
    pub fn is_waiting(&self, counter: &Counter) -> bool {
        let placed = |counter: &Counter| self.position.units.contains_key(&counter.id);
        self.sets_up(counter)
            && !placed(counter)
            && !self.game.counters.alternative(counter).is_some_and(placed)
    }

    /// The units that the side now setting up must still place.
    pub fn unplaced(&self) -> Vec<&'a Counter> {
        let due = |counter: &&Counter| self.is_waiting(counter) && !counter.is_substitute();
        self.game.counters.units.values().filter(due).collect()
    }

    /// The suggested stacks, with only the units that have yet to be placed. Where
    /// the suggestion has both a unit and its substitute, the substitute is used.
    pub fn suggested_stacks(&self) -> Vec<(Hex, Vec<UnitId>)> {
        let (counters, camp) = (&self.game.counters, self.position.phase.camp());
        let stacks = || self.game.suggestions.stacks(camp);
        let replaces = |other: &Counter| {
            other.is_substitute()
                && self.sets_up(other)
                && stacks().any(|(_, units)| units.contains(&other.id))
        };
        let wanted = |id: &UnitId| {
            counters.units.get(id).is_none_or(|counter| {
                self.is_waiting(counter) && !counters.alternative(counter).is_some_and(replaces)
            })
        };
        stacks()
            .map(|(hex, units)| (hex, units.iter().copied().filter(wanted).collect::<Vec<_>>()))
            .filter(|(_, units)| !units.is_empty())
            .collect()
    }

    pub fn check_placement(&self, units: &[UnitId], hex: Hex) -> Result<(), Fault> {
        let (game, camp) = (self.game, self.position.phase.camp());
        let rule = game.scenario.set_up_rule(camp);
        require!(!units.is_empty(), rule, "the order names no units");
        let mut stack = self.stacks.at(hex);
        for (at, id) in units.iter().enumerate() {
            require!(!units[..at].contains(id), rule, "{id} is named twice");
            let counter = game.counters.units.get(id);
            let rule = counter.map_or(rule, |counter| game.billet_rule(counter));
            let counter = counter.filter(|counter| self.sets_up(counter)).ok_or_else(|| {
                Fault::against(rule, format!("{id} is not one of your units in this scenario"))
                    .word(id)
            })?;
            if let Some(other) = game.counters.alternative(counter) {
                let other = other.id;
                require!(!units.contains(&other), "AG 3.10", "use {id} or {other}, not both");
            }
            require!(
                camp == Camp::Militant || !game.scenario.siege_hexes.contains(&hex),
                rule,
                "{} must be left for a Militant unit (3.8)",
                self.label(hex)
            );
            require!(
                game.in_billet(counter, hex),
                rule,
                "{id} must set up {}",
                game.describe_billet(counter)
            );
            if camp == Camp::Militant {
                let kurdish = game.kurds_hold(hex);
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
    fn check_set_up(&self) -> Result<(), Fault> {
        self.check_units_set_up()?;
        require!(!self.targets_are_due(), "AG 1.1", "the Strategic Targets have not been placed");
        Ok(())
    }

    pub fn check_units_set_up(&self) -> Result<(), Fault> {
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
