//! The counter mix (2.4 to 2.7).

use serde::{Deserialize, Serialize};

use crate::rules::chits::Chit;
use crate::rules::sides::{BySide, Camp};
use fieldpost_rules::id::in_both;
use fieldpost_rules::{Components, Fault, Flaw, Gazetteer, Id, Name, SortedMap, Source, UnitId};

const FILE: &str = "counters.toml";

/// 7.1, 7.2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Contingent {
    Mnf,
    Government,
    Rebel,
    Foreign,
}

/// What the rules call a type of unit (2.5, 2.6, 27.8).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    #[strum(to_string = "heavy BCT")]
    Heavy,
    #[strum(to_string = "airmobile BCT")]
    Airmobile,
    #[strum(to_string = "division")]
    Division,
    #[strum(to_string = "contractor")]
    Contractor,
    #[strum(to_string = "riverine squadron")]
    Riverine,
    #[strum(to_string = "militia")]
    Militia,
    Ansar,
    /// A Forward Operations Base or a Base Zone.
    #[strum(to_string = "base")]
    Base,
    #[strum(to_string = "SOF")]
    Sof,
    #[strum(to_string = "PRT")]
    Prt,
    Jihadi,
}

/// The counters of one level (2.42).
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Face {
    pub conflict: u8,
    pub movement: u8,
    /// Its movement is printed in red (13.6).
    #[serde(default)]
    pub infiltrates: bool,
    /// How many there are (12.9).
    pub counters: u8,
}

/// One type of unit of one contingent.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Kind {
    pub name: String,
    /// How its units' ids begin.
    pub prefix: Id,
    pub contingent: Contingent,
    pub role: Role,
    /// From the lowest level up.
    pub levels: Vec<Face>,
    #[serde(skip, default = "unnamed")]
    pub id: Id,
    /// An id for every unit that could be in play at once.
    #[serde(skip)]
    pub units: Vec<UnitId>,
}

fn unnamed() -> Id {
    Id::of("")
}

impl Kind {
    pub fn camp(&self) -> Camp {
        match self.contingent {
            Contingent::Mnf | Contingent::Government => Camp::Counterinsurgent,
            Contingent::Rebel | Contingent::Foreign => Camp::Insurgent,
        }
    }

    /// 2.44.
    pub fn is_conventional(&self) -> bool {
        !matches!(self.role, Role::Sof | Role::Prt | Role::Jihadi)
    }

    /// Government or rebel militia, but not foreign (19.1, 27.4, 27.12).
    pub fn is_iraqi_militia(&self) -> bool {
        self.role == Role::Militia
            && matches!(self.contingent, Contingent::Government | Contingent::Rebel)
    }

    /// 8.1, 8.9.
    pub fn lowest(&self) -> u8 {
        self.is_conventional().into()
    }

    pub fn highest(&self) -> u8 {
        self.lowest() + (self.levels.len() as u8).saturating_sub(1)
    }

    pub fn face(&self, level: u8) -> Option<Face> {
        self.levels.get(usize::from(level.checked_sub(self.lowest())?)).copied()
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct CounterSheet {
    source: Source,
    airstrikes: u8,
    chits: BySide<SortedMap<Chit, u8>>,
    kind: SortedMap<Id, Kind>,
}

pub struct CounterMix {
    pub source: Source,
    pub airstrikes: u8,
    /// Every chit of each side.
    pub chits: BySide<Vec<Chit>>,
    pub kinds: Vec<Kind>,
    kind_of: SortedMap<UnitId, usize>,
    unit_names: Gazetteer<UnitId>,
    kind_names: Gazetteer<Id>,
}

impl CounterMix {
    pub fn load(components: &Components) -> Result<Self, Vec<Flaw>> {
        let sheet: CounterSheet = components.parse(FILE)?;
        let mut mix = Self {
            source: sheet.source,
            airstrikes: sheet.airstrikes,
            chits: BySide::default(),
            kinds: Vec::new(),
            kind_of: SortedMap::new(),
            unit_names: Gazetteer::new("unit"),
            kind_names: Gazetteer::new("kind of unit"),
        };
        let mut flaws = Vec::new();
        for camp in Camp::BOTH {
            let copies = |(chit, count): (&Chit, &u8)| vec![*chit; usize::from(*count)];
            mix.chits[camp] = sheet.chits[camp].iter().flat_map(copies).collect();
            if mix.chits[camp].len() > 99 {
                flaws.push(components.flaw(FILE, "[chits]", "a side has at most 99 chits".into()));
            }
        }
        for (id, kind) in sheet.kind {
            if let Err(message) = mix.add(Kind { id, ..kind }) {
                let needle = format!("kind.{id}]");
                flaws.push(components.flaw(FILE, &needle, format!("{id}: {message}")));
            }
        }
        let kinds = mix.kinds.iter().enumerate();
        mix.kind_of =
            kinds.flat_map(|(at, kind)| kind.units.iter().map(move |unit| (*unit, at))).collect();
        if flaws.is_empty() { Ok(mix) } else { Err(flaws) }
    }

    fn add(&mut self, mut kind: Kind) -> Result<(), &'static str> {
        if !(1..=if kind.is_conventional() { 4 } else { 1 }).contains(&kind.levels.len()) {
            return Err("a conventional kind has 1 to 4 levels, and any other has 1 (8.1, 8.9)");
        }
        if kind.levels.iter().any(|face| (face.movement == 0) != (kind.role == Role::Base)) {
            return Err("a base has movement 0, and every other unit has more (13.5, 23.1)");
        }
        if kind.prefix.as_str().len() > 8 {
            return Err("a prefix has at most 8 characters");
        }
        if !(self.kind_names.add(kind.id.as_str(), kind.id)
            && self.kind_names.add(&kind.name, kind.id))
        {
            return Err("another kind has this name");
        }
        let count: u32 = kind.levels.iter().map(|face| u32::from(face.counters)).sum();
        kind.units = (1..=count).map(|n| UnitId(Id::of(&format!("{}-{n}", kind.prefix)))).collect();
        for unit in &kind.units {
            if self.get(&Name::of(unit)).is_some() || !self.unit_names.add(unit.0.as_str(), *unit) {
                return Err("its prefix gives ids that another kind has");
            }
        }
        self.kinds.push(kind);
        Ok(())
    }

    pub fn kind(&self, id: Id) -> Option<&Kind> {
        self.kinds.iter().find(|kind| kind.id == id)
    }

    pub fn kinds_for(&self, camp: Camp) -> impl Iterator<Item = &Kind> {
        self.kinds.iter().filter(move |kind| kind.camp() == camp)
    }

    pub fn kind_of(&self, unit: UnitId) -> Result<&Kind, Fault> {
        let kind = self.kind_of.get(&unit).and_then(|at| self.kinds.get(*at));
        kind.ok_or_else(|| Fault::against("12.9", format!("there is no counter for {unit}")))
    }

    /// Each unit of a map that is in the mix, with its kind.
    pub fn with_kinds<'a, T>(
        &'a self,
        units: &'a SortedMap<UnitId, T>,
    ) -> impl Iterator<Item = (UnitId, &'a T, &'a Kind)> {
        in_both(units, &self.kind_of).map(|(id, unit, kind)| (id, unit, &self.kinds[*kind]))
    }

    /// Like [`Self::find`], with no search for what may have been meant.
    pub fn get(&self, name: &Name) -> Option<UnitId> {
        self.unit_names.get(name)
    }

    pub fn find(&self, name: &Name) -> Result<UnitId, Fault> {
        self.unit_names.find(name)
    }

    pub fn find_kind(&self, name: &Name) -> Result<&Kind, Fault> {
        let id = self.kind_names.find(name)?;
        self.kind(id).ok_or_else(|| Fault::new(format!("there is no kind {id:?}")))
    }

    /// A flaw if `file` names a kind that the mix lacks, or a level that the kind lacks.
    pub fn flaw(
        &self,
        (id, level): (Id, Option<u8>),
        components: &Components,
        file: &str,
    ) -> Option<Flaw> {
        let message = match (self.kind(id), level) {
            (None, _) => format!("{FILE} has no kind {id:?}"),
            (Some(kind), Some(level)) if kind.face(level).is_none() => {
                format!("{id} has no level {level}")
            }
            _ => return None,
        };
        Some(components.flaw(file, id.as_str(), message))
    }
}
