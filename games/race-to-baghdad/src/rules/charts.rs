//! The tables printed on the map sheet.

use serde::{Deserialize, Serialize};

use crate::rules::counters::{Assets, CounterMix, Role};
use crate::rules::rulings::Mission;
use crate::rules::spaces::{Terrain, Theater};
use fieldpost_rules::{Components, Flaw, Id, SortedMap, Source};

const FILE: &str = "charts.toml";

/// A table read with one die: the results of 1 to 6.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct ByDie<T>([T; 6]);

impl<T: Copy + Default> ByDie<T> {
    pub fn read(&self, roll: u32) -> T {
        self.0.get((roll as usize).wrapping_sub(1)).copied().unwrap_or_default()
    }

    /// How many faces of the die give such a result.
    pub fn chances(&self, wanted: impl Fn(T) -> bool) -> u32 {
        self.0.iter().filter(|one| wanted(**one)).count() as u32
    }
}

/// Who is shooting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Firer {
    Air,
    Centcom,
    Iraq,
}

/// The Battle Results Table (16.4): whether each face of the die is a hit.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct BattleResults {
    pub source: Source,
    air: ByDie<bool>,
    centcom: ByDie<bool>,
    iraq: ByDie<bool>,
}

impl BattleResults {
    pub fn column(&self, firer: Firer) -> &ByDie<bool> {
        match firer {
            Firer::Air => &self.air,
            Firer::Centcom => &self.centcom,
            Firer::Iraq => &self.iraq,
        }
    }
}

/// One result of a support asset's mission.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct MissionResult {
    pub success: bool,
    /// The victory points that it costs.
    pub penalty: u8,
    /// The asset is eliminated (29.3).
    pub lost: bool,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct MissionTables {
    pub source: Source,
    /// A success lowers Iraqi C2 by one (9.3).
    pub joint_strike: ByDie<MissionResult>,
    pub isr: ByDie<MissionResult>,
    pub guerrillas: ByDie<MissionResult>,
    pub capture: ByDie<MissionResult>,
}

impl MissionTables {
    pub fn of(&self, mission: Mission) -> &ByDie<MissionResult> {
        match mission {
            Mission::JointStrike => &self.joint_strike,
            Mission::Isr => &self.isr,
            Mission::Guerrillas => &self.guerrillas,
            Mission::Capture => &self.capture,
        }
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct CommandTrack {
    pub source: Source,
    /// The number in each box, from level 0 to level 9 (8.2).
    pub boxes: [u8; 10],
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct TerrainChart {
    pub source: Source,
    /// The terrain that ends a move (12.6).
    pub stop: Vec<Terrain>,
    /// Whether a burning oilfield ends a move (38.3).
    pub fire_stops: bool,
}

/// How far a base may be used (42.6).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Activation {
    #[default]
    #[strum(serialize = "not activated")]
    None,
    #[strum(serialize = "partly activated")]
    Partial,
    #[strum(serialize = "fully activated")]
    Full,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Attempt {
    pub cost: u8,
    pub results: ByDie<Activation>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct ActivationTable {
    pub source: Source,
    /// A base that is not listed is always fully activated (42.5).
    pub bases: SortedMap<Id, Attempt>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Price {
    pub buy: u8,
    #[serde(default)]
    pub refit: u8,
}

/// The Reinforcement and Refit Chart (10.1), in victory points.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Costs {
    pub source: Source,
    pub assets: Assets,
    units: SortedMap<Role, Price>,
}

impl Costs {
    pub fn of(&self, role: Role) -> Price {
        self.units.get(&role).copied().unwrap_or_default()
    }
}

/// The Victory Point Table (5.2, 5.3, 38.1). Spaces and targets carry their own values.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct VictoryTable {
    pub source: Source,
    /// Gained for each Republican Guard unit eliminated.
    pub guard: u8,
    /// Gained for each other reinforcement unit eliminated.
    pub reinforcement: u8,
    /// Gained for each other Iraqi unit eliminated.
    pub other: u8,
    /// Lost for each CENTCOM unit reduced.
    pub reduced: u8,
    /// Lost for each CENTCOM unit eliminated.
    pub eliminated: u8,
    /// Gained at the end for each occupied oilfield that is not burning.
    pub oilfield: u8,
    /// The same for one that is burning.
    pub burning: u8,
    /// The same for one that is burning and has petroleum engineers.
    pub capped: u8,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Charts {
    pub battle: BattleResults,
    pub missions: MissionTables,
    pub command: CommandTrack,
    pub terrain: TerrainChart,
    pub activation: ActivationTable,
    pub costs: Costs,
    pub victory: VictoryTable,
}

impl Charts {
    pub fn load(
        components: &Components,
        theater: &Theater,
        mix: &CounterMix,
    ) -> Result<Self, Vec<Flaw>> {
        let charts: Self = components.parse(FILE)?;
        let strays = charts.activation.bases.keys();
        let strays = strays.filter(|id| !theater.is_base(**id) || **id == theater.arrivals);
        let mut flaws: Vec<Flaw> = strays
            .map(|id| components.flaw(FILE, id.as_str(), format!("{id} is no base to activate")))
            .collect();
        let mut roles = mix.units.values().map(|unit| unit.role);
        if let Some(role) = roles.find(|role| !charts.costs.units.contains_key(role)) {
            flaws.push(components.flaw(FILE, "[costs.units]", format!("{role} has no price")));
        }
        if flaws.is_empty() { Ok(charts) } else { Err(flaws) }
    }
}
