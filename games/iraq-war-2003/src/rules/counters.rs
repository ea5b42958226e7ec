//! Ground, air and naval counters (2.2 to 2.5).

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use fieldpost_rules::board::Hex;
use fieldpost_rules::id::stored_as_text;
use fieldpost_rules::{
    Components, Fault, Flaw, Gazetteer, Id, Name, Side, SortedMap, Source, UnitId,
};

pub const FILE: &str = "counters.toml";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Camp {
    Coalition,
    #[default]
    Iraq,
}

impl Camp {
    pub const BOTH: [Self; 2] = [Self::Coalition, Self::Iraq];

    pub fn enemy(self) -> Self {
        if self == Self::Iraq { Self::Coalition } else { Self::Iraq }
    }
}

impl From<Camp> for Side {
    fn from(camp: Camp) -> Self {
        Self(Id::of(if camp == Camp::Iraq { "iraq" } else { "coalition" }))
    }
}

/// 2.2.11.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Nation {
    Us,
    Uk,
    Kdp,
    Puk,
    Iraq,
    Turkey,
}

impl Nation {
    pub fn camp(self) -> Camp {
        if matches!(self, Self::Iraq | Self::Turkey) { Camp::Iraq } else { Camp::Coalition }
    }

    pub fn is_western(self) -> bool {
        matches!(self, Self::Us | Self::Uk)
    }

    pub fn is_kurdish(self) -> bool {
        matches!(self, Self::Kdp | Self::Puk)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Arm {
    Infantry,
    Mechanized,
    Armor,
    Marines,
    Paratroops,
    AirAssault,
    Helicopter,
    Artillery,
    AntiAir,
    Commando,
    Militia,
}

/// Where a unit sets up (3.0) or arrives (16.8).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, strum::IntoStaticStr)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Zone {
    FirstCorps,
    SecondCorps,
    ThirdCorps,
    FourthCorps,
    FifthCorps,
    Nasiriyah,
    Baghdad,
    KuwaitCity,
    KdpArea,
    PukArea,
    /// Within two hexes of Baghdad.
    RepublicanGuard,
    /// Any Iraqi city.
    Cities,
    /// Any Iraqi city, and no two of these units in one.
    CitiesApart,
    /// Next to Al Jafra.
    AlJafra,
    Kuwait,
    /// In or next to Kuwait City.
    Arrival,
    Turkey,
}

/// The three numbers along the bottom of a counter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Factors(pub u8, pub u8, pub u8);

impl fmt::Display for Factors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}-{}", self.0, self.1, self.2)
    }
}

impl FromStr for Factors {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.split('-').map(str::parse).collect::<Vec<_>>()[..] {
            [Ok(first), Ok(second), Ok(third)] => Ok(Self(first, second, third)),
            _ => Err(format!("{text:?} is not three values such as \"4-3-6\"")),
        }
    }
}

stored_as_text!(Factors, "Factors", "^[0-9]+-[0-9]+-[0-9]+$");

/// A ground combat unit.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Counter {
    pub id: UnitId,
    pub name: String,
    pub nation: Nation,
    #[serde(rename = "type")]
    pub arm: Arm,
    /// Attack, defense and movement.
    pub full: Factors,
    /// The back of a unit with two steps.
    pub reduced: Option<Factors>,
    /// The division that a US or British unit belongs to (2.2.2.1).
    pub division: Option<Id>,
    /// An Iraqi unit of division scale (2.2.4).
    #[serde(default)]
    pub large: bool,
    /// Its movement value is white (12.5).
    #[serde(default)]
    pub flying: bool,
    /// Of artillery (16.3).
    #[serde(default)]
    pub range: u8,
    /// Of an anti-air unit (16.4).
    #[serde(default)]
    pub firepower: u8,
    /// The turn on which a reinforcement arrives (16.8).
    pub turn: Option<u8>,
    pub zone: Zone,
    /// The suggested set-up puts it as near to this hex as it may.
    pub near: Option<Hex>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Craft {
    Aircraft,
    Carrier,
    /// A ship with one salvo of cruise missiles (2.5).
    Naval,
}

/// An air, carrier or naval unit.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Plane {
    pub id: UnitId,
    pub name: String,
    pub nation: Nation,
    #[serde(rename = "type")]
    pub craft: Craft,
    /// Air combat, ground support and bombing.
    pub values: Factors,
    /// Its silhouette is white (2.3.2).
    #[serde(default)]
    pub stealth: bool,
}

impl Plane {
    pub fn air(&self) -> u32 {
        self.values.0.into()
    }

    pub fn support(&self) -> u32 {
        self.values.1.into()
    }

    pub fn bombing(&self) -> u32 {
        self.values.2.into()
    }

    pub fn is_naval(&self) -> bool {
        self.craft == Craft::Naval
    }

    /// 5.4.1(1), 5.6.1(1).
    pub fn is_untouchable(&self) -> bool {
        self.stealth || self.is_naval()
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct CounterSheet {
    source: Source,
    ground: Vec<Counter>,
    air: Vec<Plane>,
}

pub struct CounterMix {
    pub source: Source,
    pub ground: SortedMap<UnitId, Counter>,
    pub air: SortedMap<UnitId, Plane>,
    pub names: Gazetteer<UnitId>,
}

impl CounterMix {
    pub fn load(components: &Components) -> Result<Self, Vec<Flaw>> {
        let CounterSheet { source, ground, air } = components.parse(FILE)?;
        let (mut names, mut flaws) = (Gazetteer::new("unit"), Vec::new());
        let all = ground.iter().map(|one| (one.id, &one.name));
        let all: Vec<_> = all.chain(air.iter().map(|one| (one.id, &one.name))).collect();
        for (at, (id, _)) in all.iter().enumerate() {
            if !names.add(id.0.as_str(), *id) || all[..at].iter().any(|(other, _)| other == id) {
                flaws.push(components.flaw(
                    FILE,
                    id.0.as_str(),
                    format!("two units are called {id}"),
                ));
            }
        }
        for (id, name) in all {
            names.add(name, id);
        }
        let ground = ground.into_iter().map(|one| (one.id, one)).collect();
        let air = air.into_iter().map(|one| (one.id, one)).collect();
        if flaws.is_empty() { Ok(Self { source, ground, air, names }) } else { Err(flaws) }
    }

    pub fn find(&self, name: &Name) -> Result<UnitId, Fault> {
        self.names.find(name)
    }

    /// The side of a ground, air or naval unit.
    pub fn camp_of(&self, id: UnitId) -> Option<Camp> {
        let ground = self.ground.get(&id).map(|one| one.nation);
        ground.or_else(|| self.air.get(&id).map(|one| one.nation)).map(Nation::camp)
    }

    pub fn unit(&self, id: UnitId) -> Result<&Counter, Fault> {
        self.ground
            .get(&id)
            .ok_or_else(|| Fault::new(format!("{id} is not a ground unit")).word(id))
    }

    pub fn plane(&self, id: UnitId) -> Result<&Plane, Fault> {
        self.air
            .get(&id)
            .ok_or_else(|| Fault::new(format!("{id} is not an air or naval unit")).word(id))
    }
}
