//! The scenarios and their forces, as `scenarios.toml` gives them (25.0).

use serde::Deserialize;

use crate::rules::counters::{Camp, CounterMix, Kind, Nation, Objective};
use crate::rules::geography::{Country, Site};
use crate::rules::options::Variant;
use fieldpost_rules::board::Points;
use fieldpost_rules::{Components, Flaw, Id, SortedMap, SortedSet, Source, UnitId};

const FILE: &str = "scenarios.toml";

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct ScenarioFile {
    scenario: SortedMap<Id, Scenario>,
    force: SortedMap<Id, Force>,
    variants: VariantFigures,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    pub source: Source,
    rule: SetUpRule,
    pub turns: u8,
    /// Air transport points for each turn.
    #[serde(default)]
    pub atp: Vec<u16>,
    /// A war without the West: the Arabs set up first and have any Soviet help, and Iran the Kurds.
    #[serde(default)]
    pub regional: bool,
    /// Each side's countries. The rest are neutral.
    #[serde(default)]
    pub allied: Vec<Country>,
    pub opfor: Vec<Country>,
    forces: Vec<Id>,
    #[serde(default)]
    pub objectives: bool,
    pub revolution: Option<Revolution>,
    pub guerrillas: Option<GuerrillaFlow>,
    /// The highest die that brings each variant into play.
    pub variants: SortedMap<Variant, u8>,
    pub victory: VictoryChart,
}

/// The rule that describes a scenario.
#[derive(Clone, Copy, Deserialize, strum::IntoStaticStr)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
enum SetUpRule {
    #[serde(rename = "25.1")]
    #[strum(serialize = "25.1")]
    OilWar,
    #[serde(rename = "25.2")]
    #[strum(serialize = "25.2")]
    DesertOne,
    #[serde(rename = "25.3")]
    #[strum(serialize = "25.3")]
    RapidDeployment,
    #[serde(rename = "25.4")]
    #[strum(serialize = "25.4")]
    Gulf,
}

impl Scenario {
    pub fn rule(&self) -> &'static str {
        self.rule.into()
    }

    pub fn sets_up_first(&self) -> Camp {
        if self.regional { Camp::Allied } else { Camp::Opfor }
    }
}

/// The dice of the Islamic Revolution (25.2, 25.3).
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Revolution {
    pub full_at_most: u32,
    pub reduced_at_most: u32,
    /// An air unit survives, as a random reinforcement.
    pub air_at_most: u32,
    /// How many guerrillas are rolled for.
    pub guerrillas: u8,
    pub guerrilla_at_most: u32,
}

/// OPFOR's guerrilla reinforcements.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct GuerrillaFlow {
    pub nation: Nation,
    pub each_turn: Vec<u8>,
    /// Those not placed add to the next turn's (9.5). Otherwise each figure is a ceiling.
    #[serde(default)]
    pub may_wait: bool,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct VictoryChart {
    pub source: Source,
    allied: Awards,
    opfor: Awards,
}

impl VictoryChart {
    pub fn of(&self, camp: Camp) -> &Awards {
        if camp == Camp::Allied { &self.allied } else { &self.opfor }
    }
}

/// Victory points for each hex controlled, enemy unit eliminated and marker taken.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Awards {
    #[cfg_attr(test, schemars(with = "Option<fieldpost_rules::Name>"))]
    pub capital: Points,
    #[cfg_attr(test, schemars(with = "Option<fieldpost_rules::Name>"))]
    pub strait: Points,
    #[cfg_attr(test, schemars(with = "Option<fieldpost_rules::Name>"))]
    pub oilfield: Points,
    #[cfg_attr(test, schemars(with = "Option<fieldpost_rules::Name>"))]
    pub port: Points,
    #[cfg_attr(test, schemars(with = "Option<fieldpost_rules::Name>"))]
    pub airfield: Points,
    #[cfg_attr(test, schemars(with = "Option<fieldpost_rules::Name>"))]
    pub air_unit: Points,
    #[cfg_attr(test, schemars(with = "Option<fieldpost_rules::Name>"))]
    pub ground_unit: Points,
    #[cfg_attr(test, schemars(with = "Option<fieldpost_rules::Name>"))]
    pub sof: Points,
    #[cfg_attr(test, schemars(with = "Option<fieldpost_rules::Name>"))]
    pub hostages: Points,
    #[cfg_attr(test, schemars(with = "Option<fieldpost_rules::Name>"))]
    pub high_value_target: Points,
}

impl Awards {
    /// For eliminating a unit.
    pub fn bounty(&self, kind: Kind) -> Points {
        match kind {
            Kind::Air => self.air_unit,
            Kind::Sof => self.sof,
            Kind::Guerrilla | Kind::Awg | Kind::Sag => Points::ZERO,
            _ => self.ground_unit,
        }
    }

    /// For taking a marker.
    pub fn prize(&self, face: Objective) -> Points {
        match face {
            Objective::Hostages => self.hostages,
            Objective::HighValueTarget => self.high_value_target,
            Objective::CityOfBlood | Objective::Deception => Points::ZERO,
        }
    }
}

/// Units by how they come into play. The first six lists set up in their own country.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Force {
    pub needs: Option<Variant>,
    capital: Vec<UnitId>,
    city: Vec<UnitId>,
    port: Vec<UnitId>,
    airfield: Vec<UnitId>,
    city_or_airfield: Vec<UnitId>,
    anywhere: Vec<UnitId>,
    /// Air units that the Revolution rolls for.
    pub grounded: Vec<UnitId>,
    /// They arrive on the turn that a die shows (9.4).
    pub random: Vec<UnitId>,
    /// Only so many of `random` come, drawn in secret.
    pub pick: Option<u8>,
    pub arrivals: Vec<Arrival>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Arrival {
    /// 0 for the set-up.
    pub turn: u8,
    pub units: Vec<UnitId>,
}

/// Where in its country a unit sets up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Billet {
    #[strum(serialize = "in the capital of")]
    Capital,
    #[strum(serialize = "in a city of")]
    City,
    #[strum(serialize = "in a port of")]
    Port,
    #[strum(serialize = "on an airfield of")]
    Airfield,
    #[strum(serialize = "in a city or on an airfield of")]
    CityOrAirfield,
    #[strum(serialize = "anywhere in")]
    Anywhere,
}

impl Billet {
    pub fn admits(self, site: Site) -> bool {
        match self {
            Self::Capital => site.capital,
            Self::City => site.city,
            Self::Port => site.port,
            Self::Airfield => site.airfield,
            Self::CityOrAirfield => site.city || site.airfield,
            Self::Anywhere => site.is_land(),
        }
    }
}

impl Force {
    /// The units that set up on the map, those with least choice first.
    pub fn billets(&self) -> impl Iterator<Item = (UnitId, Billet)> {
        let lists = [
            (&self.capital, Billet::Capital),
            (&self.city, Billet::City),
            (&self.port, Billet::Port),
            (&self.airfield, Billet::Airfield),
            (&self.city_or_airfield, Billet::CityOrAirfield),
            (&self.anywhere, Billet::Anywhere),
        ];
        lists.into_iter().flat_map(|(units, billet)| units.iter().map(move |id| (*id, billet)))
    }

    fn units(&self) -> impl Iterator<Item = UnitId> {
        let arrivals = self.arrivals.iter().flat_map(|arrival| &arrival.units);
        let later = self.grounded.iter().chain(&self.random).chain(arrivals);
        self.billets().map(|(id, _)| id).chain(later.copied())
    }
}

/// 26.6.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct VariantFigures {
    /// The units that forward basing brings forward to the set-up.
    pub forward_basing: Vec<UnitId>,
    /// Air transport points on turn 1 of a heightened alert.
    pub alert_atp: u16,
    /// The guerrillas of a Kurdish rebellion.
    pub kurds: u8,
}

impl ScenarioFile {
    pub fn load(
        components: &Components,
        id: Id,
        counters: &CounterMix,
    ) -> Result<(Scenario, Vec<Force>, VariantFigures), Vec<Flaw>> {
        let flaw = |needle: Id, message| vec![components.flaw(FILE, needle.as_str(), message)];
        let mut file: Self = components.parse(FILE)?;
        let scenario = (file.scenario.remove(&id))
            .ok_or_else(|| flaw(Id::of("scenario"), format!("there is no [scenario.{id}]")))?;
        if scenario.turns == 0 {
            return Err(flaw(id, format!("{id} needs at least one turn")));
        }
        for &unit in &file.variants.forward_basing {
            counters.get(unit).map_err(|fault| flaw(unit.0, fault.message))?;
        }
        let (mut forces, mut seen) = (Vec::new(), SortedSet::new());
        for name in &scenario.forces {
            let force = (file.force.remove(name))
                .ok_or_else(|| flaw(*name, format!("{id} needs exactly one [force.{name}]")))?;
            for unit in force.units() {
                counters.get(unit).map_err(|fault| flaw(unit.0, fault.message))?;
                if !seen.insert(unit) {
                    return Err(flaw(unit.0, format!("{unit} comes twice in {id}")));
                }
            }
            let homeless = |id| counters.get(id).is_ok_and(|one| one.nation.home().is_none());
            if let Some((unit, _)) = force.billets().find(|(id, _)| homeless(*id)) {
                return Err(flaw(unit.0, format!("{unit} has no country on the map to set up in")));
            }
            forces.push(force);
        }
        Ok((scenario, forces, file.variants))
    }
}
