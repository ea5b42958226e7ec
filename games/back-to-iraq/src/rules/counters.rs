//! The counter mix (2.3 to 2.11).

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::rules::stacking::Stack;
use fieldpost_rules::id::stored_as_text;
use fieldpost_rules::{
    Components, Fault, Flaw, Gazetteer, Id, Name, Side, SortedMap, Source, UnitId,
};

const FILE: &str = "counters.toml";

/// One of the two sides.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display,
)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Camp {
    Coalition,
    Militant,
}

impl Camp {
    pub fn enemy(self) -> Self {
        match self {
            Self::Coalition => Self::Militant,
            Self::Militant => Self::Coalition,
        }
    }
}

impl From<Camp> for Side {
    fn from(camp: Camp) -> Self {
        Self(match camp {
            Camp::Coalition => Id::of("coalition"),
            Camp::Militant => Id::of("militant"),
        })
    }
}

impl From<Side> for Camp {
    fn from(side: Side) -> Self {
        if side == Self::Coalition.into() { Self::Coalition } else { Self::Militant }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Nation {
    Us,
    Uk,
    France,
    EuroCorps,
    Kuwait,
    SaudiArabia,
    /// The Joint Forces Command of the Arab allies.
    JointForces,
    Israel,
    Iraq,
    Iran,
    AlQaeda,
}

impl Nation {
    /// 1.3.
    pub fn camp(self) -> Camp {
        if matches!(self, Self::Iraq | Self::Iran | Self::AlQaeda) {
            Camp::Militant
        } else {
            Camp::Coalition
        }
    }

    /// 1.3.
    pub fn is_great_power(self) -> bool {
        matches!(self, Self::Us | Self::Uk | Self::France)
    }

    /// Those that advance without orders (AG 4.5), and may stack with the Israelis (AG 5.3).
    pub fn is_western(self) -> bool {
        self.is_great_power() || matches!(self, Self::EuroCorps | Self::Israel)
    }
}

/// 2.7.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Size {
    Battalion,
    Brigade,
    Division,
    Corps,
    Army,
}

/// 2.8.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum UnitType {
    Armor,
    CombinedArms,
    MechanizedInfantry,
    MotorizedInfantry,
    MotorizedMarines,
    MotorizedParatroops,
    MotorizedSpecialForces,
    Infantry,
    MountainInfantry,
    SpecialForces,
    Paratroops,
    AirAssault,
    Garrison,
    AirDefense,
    Headquarters,
    SpecialOperations,
}

/// 2.8. Mountain infantry is foot with its own cost in mountains (10.13).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Mobility {
    Mechanized,
    Foot,
    MountainFoot,
    Airmobile,
    Static,
    /// Special operations forces, which ignore terrain (AG 3.2).
    SpecialOps,
}

impl UnitType {
    pub fn mobility(self) -> Mobility {
        match self {
            Self::Armor
            | Self::CombinedArms
            | Self::MechanizedInfantry
            | Self::MotorizedInfantry
            | Self::MotorizedMarines
            | Self::MotorizedParatroops
            | Self::Headquarters
            | Self::MotorizedSpecialForces => Mobility::Mechanized,
            Self::Infantry | Self::SpecialForces | Self::Paratroops => Mobility::Foot,
            Self::MountainInfantry => Mobility::MountainFoot,
            Self::AirAssault => Mobility::Airmobile,
            Self::Garrison | Self::AirDefense => Mobility::Static,
            Self::SpecialOperations => Mobility::SpecialOps,
        }
    }
}

/// Marks by which the rules single out a counter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Trait {
    /// The asterisk of 3.3.
    ScenarioOne,
    /// White-on-red Iraqis (3.4) and Iranian Revolutionary Guards (3.8).
    Guard,
    /// The Marine Expeditionary Force (7.2, 8.14, 11.20).
    Mef,
    /// The US 4th Mechanized (13.15).
    Experimental,
    /// May become special operations forces (AG 3.10).
    Commando,
}

/// Attack, defense and movement, written "9-8-9" (2.9, 2.10).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Factors {
    pub attack: u32,
    pub defense: u32,
    pub movement: u32,
}

impl FromStr for Factors {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers: Vec<_> =
            text.split('-').map(|part| part.trim().parse::<u8>().map(u32::from)).collect();
        match numbers[..] {
            [Ok(attack), Ok(defense), Ok(movement)] => Ok(Self { attack, defense, movement }),
            _ => Err(format!("{text:?} is not attack, defense and movement, as in \"9-8-9\"")),
        }
    }
}

impl fmt::Display for Factors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}-{}", self.attack, self.defense, self.movement)
    }
}

stored_as_text!(Factors, "Factors", "^[0-9]+-[0-9]+-[0-9]+$");

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Counter {
    pub id: UnitId,
    pub name: String,
    pub nation: Nation,
    pub size: Size,
    #[serde(rename = "type")]
    pub kind: UnitType,
    pub full: Factors,
    /// The back of a two-step unit (2.11).
    pub reduced: Option<Factors>,
    /// How far a headquarters reaches (AG 4.1).
    radius: Option<u8>,
    #[serde(default)]
    pub traits: Vec<Trait>,
}

impl Counter {
    pub fn is(&self, mark: Trait) -> bool {
        self.traits.contains(&mark)
    }

    pub fn is_headquarters(&self) -> bool {
        self.kind == UnitType::Headquarters
    }

    /// 10.21.
    pub fn can_dismount(&self) -> bool {
        self.nation.is_great_power() && self.kind.mobility() == Mobility::Mechanized
    }

    pub fn radius(&self) -> u32 {
        self.radius.unwrap_or(0).into()
    }

    /// Whether it is one of the special operations forces of AG 3.1.
    pub fn is_special_forces(&self) -> bool {
        self.kind == UnitType::SpecialOperations
    }

    /// Whether it belongs to the Advanced Game (2.12).
    pub fn is_advanced(&self) -> bool {
        self.is_headquarters()
            || self.is_special_forces()
            || matches!(self.nation, Nation::Israel | Nation::AlQaeda)
    }

    /// AG 3.11.
    pub fn is_al_nida(&self) -> bool {
        self.is_special_forces() && self.nation == Nation::AlQaeda
    }

    /// Whether it takes the place of another unit, if it is used (AG 3.10).
    pub fn is_substitute(&self) -> bool {
        self.is_special_forces() && matches!(self.nation, Nation::Iraq | Nation::Iran)
    }
}

/// `counters.toml`.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct CounterSheet {
    source: Source,
    unit: Vec<Counter>,
}

pub struct CounterMix {
    pub source: Source,
    pub units: SortedMap<UnitId, Counter>,
    /// The same in id order, each with the stack that it makes alone. A position is laid out from these at every move.
    pub roll: Vec<(Counter, Stack)>,
    names: Gazetteer<UnitId>,
}

impl CounterMix {
    pub fn load(components: &Components) -> Result<Self, Vec<Flaw>> {
        let sheet: CounterSheet = components.parse(FILE)?;
        let mut mix = Self {
            source: sheet.source,
            units: SortedMap::new(),
            roll: Vec::new(),
            names: Gazetteer::new("unit"),
        };
        let mut flaws = Vec::new();
        for counter in sheet.unit {
            let id = counter.id;
            let mut flaw =
                |message| flaws.push(components.flaw(FILE, &format!("\"{id}\""), message));
            if counter.nation.camp() == Camp::Militant && counter.reduced.is_some() {
                flaw(format!("{id} has a reduced side, but Militant units have one step (2.11)"));
            }
            if counter.is_headquarters() != counter.radius.is_some() {
                flaw(format!("{id} must have a `radius` if it is a headquarters, and only then"));
            }
            let named = mix.names.add(id.0.as_str(), id) && mix.names.add(&counter.name, id);
            if mix.units.insert(id, counter).is_some() || !named {
                flaw(format!("{id} has the same id or name as another unit"));
            }
        }
        mix.roll =
            mix.units.values().map(|one| (one.clone(), Stack::default().with(one))).collect();
        if flaws.is_empty() { Ok(mix) } else { Err(flaws) }
    }

    /// The unit that is left out if this one is used, and the other way round (AG 3.10).
    pub fn alternative(&self, counter: &Counter) -> Option<&Counter> {
        let (commando, substitute) = (counter.is(Trait::Commando), counter.is_substitute());
        let pairs = |other: &&Counter| {
            other.nation == counter.nation
                && (commando && other.is_substitute() || substitute && other.is(Trait::Commando))
        };
        (commando || substitute).then(|| self.units.values().find(pairs)).flatten()
    }

    /// The unit that a player means by an id or a full name.
    pub fn find(&self, name: &Name) -> Result<UnitId, Fault> {
        self.names.find(name)
    }
}
