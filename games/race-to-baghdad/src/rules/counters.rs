//! The playing pieces (3.4 to 3.6).

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::rules::spaces::Theater;
use fieldpost_rules::{Components, Fault, Flaw, Gazetteer, Id, Name, SortedMap, Source, UnitId};

const FILE: &str = "counters.toml";

/// Face-down units are known by this and a number.
const FACE_DOWN: &str = "X-";

pub fn face_down_id(number: usize) -> UnitId {
    UnitId(Id::of(&format!("{FACE_DOWN}{number}")))
}

/// A CENTCOM unit's type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, strum::Display)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Role {
    Armor,
    Cavalry,
    Mechanized,
    CombinedArms,
    Infantry,
    Marine,
    ArmoredMarine,
    Airborne,
    Helicopter,
    SpecialTaskForce,
    SpecialHelicopter,
    Security,
    Engineers,
    PetroleumEngineers,
    Peshmerga,
    /// The Badr Brigade's CENTCOM side.
    Badr,
    CorpsLogistics,
    Farp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Size {
    Battalion,
    Regiment,
    Brigade,
    Division,
    Corps,
}

/// Where a unit sets up free of cost (43.4).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Start {
    /// In any activated base.
    Base,
    /// In the base where later units arrive.
    Afloat,
    /// In any activated base, or any space with no enemy.
    Infiltrated,
}

/// A CENTCOM combat or logistics unit.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Unit {
    pub id: UnitId,
    pub name: String,
    pub role: Role,
    pub size: Option<Size>,
    #[serde(default)]
    pub strength: u8,
    /// The strength on its back. Without this, it has one step.
    pub reduced: Option<u8>,
    /// It has the infinity sign (13.1).
    #[serde(default)]
    pub airborne: bool,
    /// It has the plus sign (25.1).
    #[serde(default)]
    pub asymmetric: bool,
    /// It is not American. This only changes its colour.
    #[serde(default)]
    pub allied: bool,
    /// Without this, it must be bought.
    pub start: Option<Start>,
    /// Where the suggested set-up has it.
    pub suggested: Option<Id>,
}

impl Unit {
    pub fn is_logistics(&self) -> bool {
        matches!(self.role, Role::CorpsLogistics | Role::Farp)
    }

    pub fn is_special(&self) -> bool {
        matches!(self.role, Role::SpecialTaskForce | Role::SpecialHelicopter)
    }

    pub fn is_peshmerga(&self) -> bool {
        self.role == Role::Peshmerga
    }

    /// Peshmerga and the Badr Brigade, which cannot be bought by name (5.3).
    pub fn is_irregular(&self) -> bool {
        matches!(self.role, Role::Peshmerga | Role::Badr)
    }

    /// 13.6.
    pub fn is_amphibious(&self) -> bool {
        matches!(self.role, Role::Marine | Role::ArmoredMarine | Role::SpecialTaskForce)
    }
}

/// How an Iraqi unit comes into play (43.3).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Pool {
    Start,
    Reinforcement,
    Garrison,
    Ansar,
    Badr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Arm {
    Infantry,
    Mechanized,
    Armor,
    Guerrilla,
    Deception,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Iraqi {
    pub id: UnitId,
    pub name: String,
    pub pool: Pool,
    pub arm: Arm,
    pub size: Option<Size>,
    #[serde(default)]
    pub strength: u8,
    /// It belongs to the Republican Guard.
    #[serde(default)]
    pub guard: bool,
    /// A garrison's space.
    pub at: Option<Id>,
}

impl Iraqi {
    /// 27.6.
    pub fn is_asymmetric(&self) -> bool {
        self.arm == Arm::Guerrilla
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum TargetKind {
    Leadership,
    Scud,
    Wmd,
    Ambush,
}

/// A High Value Target marker (37.0).
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Target {
    pub id: Id,
    pub name: String,
    pub kind: TargetKind,
    #[serde(default)]
    pub vp: u8,
}

/// A kind of support asset (29.1).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Asset {
    /// An air strike.
    Air,
    /// A special operations team.
    Sof,
    /// An intelligence, surveillance and reconnaissance asset.
    Isr,
    /// An engineer asset.
    Engineer,
}

impl Asset {
    pub const ALL: [Self; 4] = [Self::Air, Self::Sof, Self::Isr, Self::Engineer];

    pub fn noun(self) -> &'static str {
        match self {
            Self::Air => "air strike",
            Self::Sof => "SOF team",
            Self::Isr => "ISR asset",
            Self::Engineer => "engineer asset",
        }
    }
}

/// A number for each kind of support asset.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Assets {
    pub air: u8,
    pub sof: u8,
    pub isr: u8,
    pub engineer: u8,
}

impl Index<Asset> for Assets {
    type Output = u8;

    fn index(&self, asset: Asset) -> &u8 {
        match asset {
            Asset::Air => &self.air,
            Asset::Sof => &self.sof,
            Asset::Isr => &self.isr,
            Asset::Engineer => &self.engineer,
        }
    }
}

impl IndexMut<Asset> for Assets {
    fn index_mut(&mut self, asset: Asset) -> &mut u8 {
        match asset {
            Asset::Air => &mut self.air,
            Asset::Sof => &mut self.sof,
            Asset::Isr => &mut self.isr,
            Asset::Engineer => &mut self.engineer,
        }
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct CounterSheet {
    source: Source,
    /// How many of each support asset there are (10.6).
    assets: Assets,
    /// The combat factor of an air strike.
    air_strength: u8,
    centcom: Vec<Unit>,
    iraq: Vec<Iraqi>,
    targets: Vec<Target>,
}

pub struct CounterMix {
    pub source: Source,
    pub assets: Assets,
    pub air_strength: u8,
    pub units: SortedMap<UnitId, Unit>,
    pub iraqis: SortedMap<UnitId, Iraqi>,
    pub targets: SortedMap<Id, Target>,
    names: Gazetteer<UnitId>,
}

impl CounterMix {
    pub fn load(components: &Components, theater: &Theater) -> Result<Self, Vec<Flaw>> {
        let sheet: CounterSheet = components.parse(FILE)?;
        let mut flaws = Vec::new();
        let mut flaw = |id: Id, wrong: &str| {
            flaws.push(components.flaw(FILE, &format!("\"{id}\""), format!("{id} {wrong}")));
        };
        let mut names = Gazetteer::new("unit");
        let ids = sheet.centcom.iter().map(|one| one.id).chain(sheet.iraq.iter().map(|one| one.id));
        for id in ids.chain(sheet.targets.iter().map(|one| UnitId(one.id))) {
            if names.get(&Name::of(id)).is_some() || id.0.as_str().starts_with(FACE_DOWN) {
                flaw(id.0, "is an id that is already taken");
            }
            names.add(id.0.as_str(), id);
        }
        for unit in &sheet.centcom {
            names.add(&unit.name, unit.id);
            if unit.suggested.is_some_and(|place| !theater.has(place)) {
                flaw(unit.id.0, "is suggested for a space that is not on the map");
            }
            if unit.is_irregular() && unit.start.is_some() {
                flaw(unit.id.0, "is irregular, and cannot have a `start`");
            }
        }
        for iraqi in &sheet.iraq {
            names.add(&iraqi.name, iraqi.id);
            let posted = iraqi.at.is_some_and(|at| theater.has(at) && !theater.is_base(at));
            if posted != (iraqi.pool == Pool::Garrison) {
                flaw(iraqi.id.0, "must have a space in `at` if, and only if, it is a garrison");
            }
        }
        let needed: usize = theater.spaces().map(|(_, one)| usize::from(one.defenders())).sum();
        if sheet.iraq.iter().filter(|one| one.pool == Pool::Start).count() < needed {
            flaws.push(components.flaw(
                FILE,
                "iraq =",
                format!("the map needs {needed} start units"),
            ));
        }
        if sheet.targets.len() < theater.strongholds().count() {
            let message = "the map needs a target for each regime stronghold".to_owned();
            flaws.push(components.flaw(FILE, "targets =", message));
        }
        let mix = Self {
            source: sheet.source,
            assets: sheet.assets,
            air_strength: sheet.air_strength,
            units: sheet.centcom.into_iter().map(|one| (one.id, one)).collect(),
            iraqis: sheet.iraq.into_iter().map(|one| (one.id, one)).collect(),
            targets: sheet.targets.into_iter().map(|one| (one.id, one)).collect(),
            names,
        };
        if flaws.is_empty() { Ok(mix) } else { Err(flaws) }
    }

    /// A counter of either side.
    pub fn find(&self, name: &Name) -> Result<UnitId, Fault> {
        self.names.find(name)
    }

    pub fn unit(&self, id: UnitId) -> Result<&Unit, Fault> {
        self.units.get(&id).ok_or_else(|| Fault::new(format!("{id} is no CENTCOM unit")).word(id))
    }

    pub fn find_own(&self, name: &Name) -> Result<&Unit, Fault> {
        self.unit(self.find(name)?).map_err(|fault| fault.word(name))
    }

    pub fn find_iraqi(&self, name: &Name) -> Result<UnitId, Fault> {
        let id = Some(self.find(name)?).filter(|id| self.iraqis.contains_key(id));
        id.ok_or_else(|| Fault::new(format!("{name} is no Iraqi unit")).word(name))
    }

    pub fn pool(&self, pool: Pool) -> impl Iterator<Item = &Iraqi> {
        self.iraqis.values().filter(move |one| one.pool == pool)
    }
}
