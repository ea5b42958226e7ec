//! The counter mix (2.3).

use serde::{Deserialize, Serialize};

use crate::rules::geography::{Country, Geography};
use crate::rules::roster::Roster;
use fieldpost_rules::{
    Components, Fault, Flaw, Gazetteer, Id, Name, Side, SortedMap, Source, UnitId,
};

const FILE: &str = "counters.toml";

/// One of the two sides (2.2).
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display,
)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Camp {
    Allied,
    #[strum(serialize = "OPFOR")]
    Opfor,
}

impl Camp {
    pub const BOTH: [Self; 2] = [Self::Allied, Self::Opfor];

    pub fn enemy(self) -> Self {
        match self {
            Self::Allied => Self::Opfor,
            Self::Opfor => Self::Allied,
        }
    }
}

impl From<Camp> for Side {
    fn from(camp: Camp) -> Self {
        Self(Id::of(if camp == Camp::Allied { "allied" } else { "opfor" }))
    }
}

impl From<Side> for Camp {
    fn from(side: Side) -> Self {
        if side == Self::Allied.into() { Self::Allied } else { Self::Opfor }
    }
}

/// A contingent (8.4). British, French and other NATO units are one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, strum::Display)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "title_case")]
pub enum Nation {
    #[strum(serialize = "US")]
    Us,
    #[strum(serialize = "NATO")]
    Nato,
    Israel,
    Soviet,
    Iran,
    Iraq,
    Kuwait,
    SaudiArabia,
    Bahrain,
    Qatar,
    #[strum(serialize = "UAE")]
    Uae,
    ArabLeague,
    /// Each counts as a unit of whichever state it appears in (24.0).
    ArabGuerrillas,
    Kurds,
}

impl Nation {
    const AT_HOME: [Self; 7] = [
        Self::Iran,
        Self::Iraq,
        Self::Kuwait,
        Self::SaudiArabia,
        Self::Bahrain,
        Self::Qatar,
        Self::Uae,
    ];

    #[inline]
    pub fn home(self) -> Option<Country> {
        Some(match self {
            Self::Iran => Country::Iran,
            Self::Iraq => Country::Iraq,
            Self::Kuwait => Country::Kuwait,
            Self::SaudiArabia => Country::SaudiArabia,
            Self::Bahrain => Country::Bahrain,
            Self::Qatar => Country::Qatar,
            Self::Uae => Country::Uae,
            _ => return None,
        })
    }

    pub fn of(country: Country) -> Option<Self> {
        Self::AT_HOME.into_iter().find(|nation| nation.home() == Some(country))
    }

    /// Whether its cities and airfields serve this contingent (21.5, 26.6).
    pub fn is_at_home_in(self, country: Country) -> bool {
        match self {
            Self::ArabLeague => matches!(country, Country::Iraq | Country::SaudiArabia),
            _ => self.home() == Some(country),
        }
    }

    pub fn is_western(self) -> bool {
        matches!(self, Self::Us | Self::Nato)
    }

    /// It arrives through the displays and lives on air transport points (9.1, 21.0).
    pub fn is_expeditionary(self) -> bool {
        self.is_western() || self == Self::Israel
    }

    /// It stacks four high and advances two hexes (8.2, 17.7.1).
    pub fn is_first_rate(self) -> bool {
        self.is_expeditionary() || self == Self::Soviet
    }
}

/// 2.3.4.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, strum::Display)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Kind {
    Infantry,
    Mechanized,
    Armored,
    ArmoredCavalry,
    CombinedArms,
    Airborne,
    Ranger,
    Airmobile,
    AirCavalry,
    Marine,
    Hovercraft,
    Guerrilla,
    Base,
    Air,
    #[strum(serialize = "SOF")]
    Sof,
    /// An amphibious warfare group.
    #[strum(serialize = "AWG")]
    Awg,
    /// A surface action group.
    #[strum(serialize = "SAG")]
    Sag,
}

impl Kind {
    pub fn is_ground(self) -> bool {
        !matches!(self, Self::Air | Self::Sof | Self::Awg | Self::Sag)
    }

    pub fn is_airborne(self) -> bool {
        matches!(self, Self::Airborne | Self::Ranger)
    }

    pub fn is_airmobile(self) -> bool {
        matches!(self, Self::Airmobile | Self::AirCavalry)
    }
}

/// 2.4.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Size {
    Regiment,
    Brigade,
    Division,
    Corps,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Trait {
    /// Printed with an anchor.
    Carrier,
    /// Printed with a range of U.
    UnlimitedRange,
    WildWeasel,
    /// A B-52 (23.4).
    HeavyBomber,
    Usmc,
    /// A brigade of the 1st Cavalry (26.4).
    Tricap,
    /// A brigade that the 1st Cavalry replaces (26.4).
    NotWithTricap,
}

/// The face of an objective marker (18.3).
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::Display,
)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Objective {
    #[strum(serialize = "City of Blood")]
    CityOfBlood,
    #[default]
    Deception,
    #[strum(serialize = "High Value Target")]
    HighValueTarget,
    Hostages,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Counter {
    pub id: UnitId,
    pub name: String,
    pub nation: Nation,
    pub kind: Kind,
    pub size: Option<Size>,
    /// The combat, ground attack or bombardment factor.
    #[serde(default)]
    pub combat: u8,
    /// The combat factor on the back of a two-step unit.
    pub reduced: Option<u8>,
    /// The movement factor, or an air unit's range.
    #[serde(default)]
    pub movement: u8,
    #[serde(default)]
    pub air_defense: u8,
    /// An air unit's type, as the ATP table names it.
    pub model: Option<Id>,
    #[serde(default)]
    traits: Vec<Trait>,
    /// Where the suggested set-up puts it.
    pub station: Option<Name>,
}

impl Counter {
    pub fn is(&self, wanted: Trait) -> bool {
        self.traits.contains(&wanted)
    }

    /// 12.7.
    pub fn is_static(&self) -> bool {
        self.kind.is_ground() && self.movement == 0
    }

    /// 23.1.
    pub fn is_revolutionary_guard(&self) -> bool {
        self.kind == Kind::Guerrilla && self.nation == Nation::Iran
    }

    /// Its factors as printed, with the combat factor given.
    pub fn factors(&self, combat: impl std::fmt::Display) -> String {
        let Self { air_defense, movement, .. } = self;
        match self.kind {
            Kind::Air if self.is(Trait::UnlimitedRange) => format!("{air_defense}-{combat}-U"),
            Kind::Air => format!("{air_defense}-{combat}-{movement}"),
            Kind::Sof | Kind::Awg => String::new(),
            Kind::Sag => combat.to_string(),
            _ if *air_defense > 0 => format!("[{air_defense}]{combat}-{movement}"),
            _ => format!("{combat}-{movement}"),
        }
    }
}

/// `counters.toml`.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct CounterSheet {
    source: Source,
    /// The objective markers. One is left out of each game.
    objectives: Vec<Objective>,
    /// Where the suggested set-up puts them.
    #[serde(default)]
    objective_stations: Vec<Name>,
    unit: Vec<Counter>,
}

pub struct CounterMix {
    pub source: Source,
    pub units: Roster,
    pub objectives: Vec<Objective>,
    /// The public ids of the objective markers in play, each with its suggested place.
    pub markers: SortedMap<UnitId, Option<Name>>,
    names: Gazetteer<UnitId>,
}

impl CounterMix {
    pub fn load(components: &Components, land: &Geography) -> Result<Self, Vec<Flaw>> {
        let sheet: CounterSheet = components.parse(FILE)?;
        let mut flaws = Vec::new();
        let mut flaw = |word: &str, message| flaws.push(components.flaw(FILE, word, message));
        let mut names = Gazetteer::new("unit");
        let marker = |number: usize| {
            let station = sheet.objective_stations.get(number - 1).cloned();
            (UnitId(Id::of(&format!("OBJ-{number}"))), station)
        };
        let markers: SortedMap<_, _> = (1..sheet.objectives.len()).map(marker).collect();
        for id in markers.keys() {
            names.add(id.0.as_str(), *id);
        }
        let stations = sheet.unit.iter().filter_map(|counter| counter.station.as_ref());
        for station in stations.chain(&sheet.objective_stations) {
            land.map
                .find(station)
                .err()
                .into_iter()
                .for_each(|fault| flaw(station.as_str(), fault.message));
        }
        let mut units = SortedMap::new();
        for counter in sheet.unit {
            let id = counter.id;
            if counter.kind == Kind::Guerrilla && counter.reduced.is_some() {
                flaw(id.0.as_str(), format!("{id} is a guerrilla, and has only one step"));
            }
            let fresh = names.add(id.0.as_str(), id) && !markers.contains_key(&id);
            if !fresh || units.insert(id, counter).is_some() {
                flaw(id.0.as_str(), format!("two counters have the id {id}"));
            }
        }
        let units = Roster::from(units);
        let mix =
            Self { source: sheet.source, units, objectives: sheet.objectives, markers, names };
        if flaws.is_empty() { Ok(mix) } else { Err(flaws) }
    }

    /// A unit or an objective marker.
    pub fn find(&self, name: &Name) -> Result<UnitId, Fault> {
        self.names.find(name)
    }

    pub fn get(&self, id: UnitId) -> Result<&Counter, Fault> {
        self.units.get(&id).ok_or_else(|| Fault::new(format!("{id} is not a unit")).word(id))
    }

    pub fn guerrillas(&self, nation: Nation) -> impl Iterator<Item = &Counter> {
        self.units.values().filter(move |one| one.kind == Kind::Guerrilla && one.nation == nation)
    }
}
