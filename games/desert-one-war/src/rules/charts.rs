//! The terrain chart, the combat and SOF tables, and the prices in air transport points.

use serde::{Deserialize, Serialize};

use crate::rules::counters::{Counter, Kind};
use crate::rules::geography::Terrain;
use crate::rules::special_operations::Mission;
use fieldpost_rules::board::Odds;
use fieldpost_rules::{Components, Flaw, Id, SortedMap, Source};

const FILE: &str = "charts.toml";

/// `charts.toml`.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Charts {
    pub terrain: TerrainChart,
    pub combat: CombatTable,
    pub sof: SofTable,
    pub atp: Prices,
}

impl Charts {
    pub fn load(components: &Components) -> Result<Self, Vec<Flaw>> {
        let charts: Self = components.parse(FILE)?;
        let rows = &charts.combat.rows;
        if rows.iter().any(|row| row.is_empty() || row.len() != rows[0].len()) {
            let message = "every row of the combat table needs one result for each column";
            return Err(vec![components.flaw(FILE, "rows", message.to_owned())]);
        }
        Ok(charts)
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct TerrainChart {
    pub source: Source,
    clear: Effect,
    desert: Effect,
    rough: Effect,
    mountain: Effect,
    marsh: Effect,
    /// Added to the effect of the hex.
    pub river: Effect,
    pub city_shift: u8,
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Effect {
    /// Movement points.
    pub cost: u8,
    /// Columns in the defender's favour.
    pub shift: u8,
}

impl TerrainChart {
    #[inline]
    pub fn effect(&self, terrain: Terrain) -> Effect {
        match terrain {
            Terrain::Clear => self.clear,
            Terrain::Desert => self.desert,
            Terrain::Rough => self.rough,
            Terrain::Mountain => self.mountain,
            Terrain::Marsh => self.marsh,
            Terrain::Sea | Terrain::Lake => Effect { cost: 1, shift: 0 },
        }
    }
}

/// A cell of the combat table. What it does depends on the kind of combat.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::IntoStaticStr,
)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "UPPERCASE")]
#[strum(serialize_all = "UPPERCASE")]
pub enum CombatResult {
    A1,
    A2,
    Ar,
    D1,
    D2,
    D3,
    Dr,
    E1,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct CombatTable {
    pub source: Source,
    first_column: Odds,
    /// One for each face of the die.
    rows: [Vec<CombatResult>; 6],
}

impl CombatTable {
    fn last_column(&self) -> Odds {
        self.first_column.shifted(self.rows[0].len() as i32 - 1)
    }

    /// The nearest column that the table has (14.4).
    pub fn hold(&self, odds: Odds) -> Odds {
        odds.clamp(self.first_column, self.last_column())
    }

    /// The column before any shift. No defense at all gives the last (14.2, 14.4).
    #[inline]
    pub fn odds(&self, attack: u32, defense: u32) -> Odds {
        if defense == 0 { self.last_column() } else { self.hold(Odds::of(attack, defense)) }
    }

    #[inline]
    pub fn result(&self, column: Odds, die: u32) -> CombatResult {
        let across = self.hold(column).columns_above(self.first_column) as usize;
        let row = self.rows.get((die as usize).saturating_sub(1));
        row.and_then(|row| row.get(across)).copied().unwrap_or(CombatResult::Ar)
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct SofTable {
    pub source: Source,
    pub debacle_at_most: i8,
    pub success_at_least: i8,
    /// The modifier of each mission.
    pub mission: SortedMap<Mission, i8>,
    pub enemy_ground_units_in_hex: i8,
    pub allied_ground_units_within_one_hex: i8,
}

/// The Allied Air Transport Point Table.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Prices {
    pub source: Source,
    to_garrisoned_airfield: SortedMap<Kind, u8>,
    /// By model. Other air units cannot be transported.
    aircraft: SortedMap<Id, u8>,
    pub to_empty_airfield: u8,
    pub parachute_drop: u8,
    pub sof_mission: u8,
    pub aerial_refueling: u8,
    pub supply: SupplyPrices,
    refit: RefitPrices,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct SupplyPrices {
    pub base_airlift: u8,
    pub emergency_airlift: u8,
    pub airdrop: u8,
    pub air_unit: u8,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct RefitPrices {
    base: u8,
    /// Airborne, infantry, marines and rangers.
    foot: u8,
    other: u8,
}

impl Prices {
    /// To fly a unit to a garrisoned airfield, if the table has a line for it.
    pub fn airlift(&self, counter: &Counter) -> Option<u32> {
        let price = match counter.kind {
            Kind::Air => self.aircraft.get(&counter.model?),
            kind => self.to_garrisoned_airfield.get(&kind),
        };
        price.copied().map(u32::from)
    }

    pub fn refit(&self, kind: Kind) -> u32 {
        u32::from(match kind {
            Kind::Base => self.refit.base,
            Kind::Airborne | Kind::Infantry | Kind::Marine | Kind::Ranger => self.refit.foot,
            _ => self.refit.other,
        })
    }
}
