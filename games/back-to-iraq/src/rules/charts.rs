//! The terrain chart and the two combat tables (14.1 to 14.3).

use std::fmt;
use std::str::FromStr;

use serde::Deserialize;
use toml::Spanned;

use crate::rules::counters::{Camp, Mobility};
use crate::rules::geography::Terrain;
use fieldpost_rules::board::map_file::RoadKind;
use fieldpost_rules::board::{Odds, Points};
use fieldpost_rules::id::stored_as_text;
use fieldpost_rules::{Components, Flaw, Source};

const FILE: &str = "charts.toml";

/// `charts.toml`.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Charts {
    pub terrain: TerrainChart,
    pub coalition: CombatTable,
    pub militant: CombatTable,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct TerrainChart {
    pub source: Source,
    clear: TerrainEffect,
    rough: TerrainEffect,
    mountain: TerrainEffect,
    dunes: TerrainEffect,
    marsh: TerrainEffect,
    road: TerrainEffect,
    highway: TerrainEffect,
    pub town_shift: i8,
    pub city_shift: i8,
    pub saddam_line_shift: i8,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct TerrainEffect {
    #[cfg_attr(test, schemars(with = "Option<fieldpost_rules::Name>"))]
    mechanized: Option<Points>,
    #[cfg_attr(test, schemars(with = "fieldpost_rules::Name"))]
    foot: Points,
    #[cfg_attr(test, schemars(with = "Option<fieldpost_rules::Name>"))]
    mountain_infantry: Option<Points>,
    #[serde(default)]
    pub shift: i8,
}

impl TerrainEffect {
    /// The cost to a unit on the ground, if it may enter.
    pub fn cost(&self, mobility: Mobility) -> Option<Points> {
        match mobility {
            Mobility::Mechanized => self.mechanized,
            Mobility::MountainFoot => self.mountain_infantry.or(Some(self.foot)),
            Mobility::Foot | Mobility::Airmobile | Mobility::Static | Mobility::SpecialOps => {
                Some(self.foot)
            }
        }
    }
}

impl TerrainChart {
    /// A salt pan that the weather has not turned to marsh is clear (10.14).
    pub fn effect(&self, terrain: Terrain) -> Option<&TerrainEffect> {
        match terrain {
            Terrain::Clear | Terrain::SaltPan => Some(&self.clear),
            Terrain::Rough => Some(&self.rough),
            Terrain::Mountain => Some(&self.mountain),
            Terrain::Dunes => Some(&self.dunes),
            Terrain::Marsh => Some(&self.marsh),
            Terrain::Sea | Terrain::Lake => None,
        }
    }

    pub fn along(&self, road: RoadKind) -> &TerrainEffect {
        match road {
            RoadKind::Road => &self.road,
            RoadKind::Highway => &self.highway,
        }
    }
}

/// What a result does to the defenders (11.11, 11.12).
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
pub enum Effect {
    #[strum(serialize = "DE")]
    Eliminated,
    #[strum(serialize = "DL1")]
    LoseStep,
    #[strum(serialize = "DR")]
    Retreat,
    #[strum(serialize = "AS")]
    Stalled,
}

/// What a result does for Militant prestige (4.2).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PrestigeEffect {
    None,
    Star,
    Plus,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CombatResult {
    pub effect: Effect,
    pub mark: PrestigeEffect,
}

impl FromStr for CombatResult {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let marked = |sign, mark| text.strip_suffix(sign).map(|code| (code, mark));
        let (code, mark) = marked('*', PrestigeEffect::Star)
            .or(marked('+', PrestigeEffect::Plus))
            .unwrap_or((text, PrestigeEffect::None));
        let effect = code.trim().to_ascii_uppercase().parse();
        let effect = effect
            .map_err(|_| format!("{text:?} is not DE, DL1, DR or AS, with or without * or +"))?;
        Ok(Self { effect, mark })
    }
}

impl fmt::Display for CombatResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mark = match self.mark {
            PrestigeEffect::None => "",
            PrestigeEffect::Star => "*",
            PrestigeEffect::Plus => "+",
        };
        write!(f, "{}{mark}", <&str>::from(self.effect))
    }
}

stored_as_text!(CombatResult, "CombatResult", "^(DE|DL1|DR|AS)[*+]?$");

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct CombatTable {
    pub source: Source,
    #[cfg_attr(test, schemars(with = "Vec<Odds>"))]
    columns: Vec<Spanned<Odds>>,
    /// One row for each face of the die.
    #[cfg_attr(test, schemars(with = "[Vec<CombatResult>; 6]"))]
    rows: [Spanned<Vec<CombatResult>>; 6],
    below: CombatResult,
    above: CombatResult,
}

/// What final odds lead to.
pub enum Column {
    /// Off the table: no die is rolled (11.7, 11.9).
    Automatic(CombatResult),
    /// The result for each face of the die (11.10).
    Rolled([CombatResult; 6]),
}

impl CombatTable {
    pub fn column(&self, odds: Odds) -> Column {
        match self.columns.iter().position(|column| *column.get_ref() == odds) {
            Some(at) => Column::Rolled(
                self.rows
                    .each_ref()
                    .map(|row| row.get_ref().get(at).copied().unwrap_or(self.below)),
            ),
            None if Some(&odds) < self.columns.first().map(Spanned::get_ref) => {
                Column::Automatic(self.below)
            }
            None => Column::Automatic(self.above),
        }
    }

    fn flaws(&self) -> impl Iterator<Item = Flaw> {
        let flaw = |span, message| Flaw { file: FILE.to_owned(), span: Some(span), message };
        let gaps = self.columns.windows(2).filter_map(move |pair| {
            let (left, right) = (*pair[0].get_ref(), *pair[1].get_ref());
            let message = format!("column {right} does not follow column {left}");
            (right.columns_above(left) != 1).then(|| flaw(pair[1].span(), message))
        });
        let ragged = self.rows.iter().zip(1..).filter_map(move |(row, die)| {
            let (cells, columns) = (row.get_ref().len(), self.columns.len());
            let message = format!("the row for a {die} has {cells} results for {columns} columns");
            (cells != columns).then(|| flaw(row.span(), message))
        });
        let empty = self
            .columns
            .is_empty()
            .then(|| flaw(self.rows[0].span(), "this table has no columns".to_owned()));
        gaps.chain(ragged).chain(empty)
    }
}

impl Charts {
    pub fn load(components: &Components) -> Result<Self, Vec<Flaw>> {
        let charts: Self = components.parse(FILE)?;
        let flaws: Vec<Flaw> = charts.coalition.flaws().chain(charts.militant.flaws()).collect();
        if flaws.is_empty() { Ok(charts) } else { Err(flaws) }
    }

    /// Each side attacks on its own table (11.7).
    pub fn combat(&self, attacker: Camp) -> &CombatTable {
        match attacker {
            Camp::Coalition => &self.coalition,
            Camp::Militant => &self.militant,
        }
    }
}
