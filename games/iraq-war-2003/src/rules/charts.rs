//! The turn track, the charts and the Air Operation Display (2.1).

use std::fmt;
use std::str::FromStr;

use serde::Deserialize;

use fieldpost_rules::board::{Hex, Odds};
use fieldpost_rules::id::stored_as_text;
use fieldpost_rules::{Components, Flaw, Id, Source};

pub const FILE: &str = "charts.toml";
/// 13.3(9).
pub const WORST: Odds = Odds::EVEN.shifted(-1);
pub const BEST: Odds = Odds::EVEN.shifted(9);

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Charts {
    pub track: TurnTrack,
    pub terrain: TerrainChart,
    pub combat: CombatTable,
    pub display: Display,
    pub victory: VictoryChart,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct TurnTrack {
    pub source: Source,
    /// The length of the game.
    pub turns: u8,
}

/// Columns to the left for a defender in each terrain.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct TerrainChart {
    pub source: Source,
    pub swamp: u8,
    pub minor_city: u8,
    pub major_city: u8,
    pub mega_city: u8,
    /// The names of the map's large rivers. All others are minor.
    pub large_rivers: Vec<String>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct CombatTable {
    pub source: Source,
    /// A row for each face of the die, with the columns from 1:2 to 10:1.
    pub rows: [[CombatResult; 11]; 6],
}

impl CombatTable {
    pub fn result(&self, column: Odds, die: u32) -> CombatResult {
        let row = self.rows.get((die as usize).wrapping_sub(1));
        let cell = row.and_then(|row| row.get(usize::try_from(column.columns_above(WORST)).ok()?));
        cell.copied().unwrap_or_default()
    }
}

/// What one side suffers (13.4).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effect {
    pub steps: u8,
    pub retreat: bool,
}

/// Written as "D1R", "A1 D2" or "-".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CombatResult {
    pub attacker: Effect,
    pub defender: Effect,
}

impl fmt::Display for CombatResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [("A", self.attacker), ("D", self.defender)].into_iter();
        let parts: Vec<String> = parts
            .filter(|(_, effect)| *effect != Effect::default())
            .map(|(side, Effect { steps, retreat })| {
                let steps = if steps > 0 { steps.to_string() } else { String::new() };
                format!("{side}{steps}{}", if retreat { "R" } else { "" })
            })
            .collect();
        f.write_str(&if parts.is_empty() { "-".to_owned() } else { parts.join(" ") })
    }
}

impl FromStr for CombatResult {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let wrong = || format!("{text:?} is not a result such as \"D1R\", \"A1 DR\" or \"-\"");
        let mut result = Self::default();
        for part in text.split_whitespace().filter(|part| *part != "-") {
            let (effect, rest) = match part.split_at_checked(1) {
                Some(("A", rest)) if !rest.is_empty() => (&mut result.attacker, rest),
                Some(("D", rest)) if !rest.is_empty() => (&mut result.defender, rest),
                _ => return Err(wrong()),
            };
            let steps = rest.strip_suffix('R').unwrap_or(rest);
            effect.retreat = steps != rest;
            effect.steps = if steps.is_empty() { 0 } else { steps.parse().map_err(|_| wrong())? };
        }
        Ok(result)
    }
}

stored_as_text!(CombatResult, "CombatResult", "^(-|[AD][0-9]?R?( [AD][0-9]?R?)?)$");

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, strum::Display)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Sector {
    Northern,
    Central,
    Southern,
}

impl Sector {
    pub const ALL: [Self; 3] = [Self::Northern, Self::Central, Self::Southern];
}

/// 6.1.1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, strum::Display)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Function {
    AntiAir,
    Radar,
    Radio,
    Airfield,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Facility {
    /// The name by which orders bomb it.
    pub id: Id,
    pub kind: Function,
    /// Of an anti-air box.
    #[serde(default)]
    pub firepower: u8,
}

/// 6.1.2.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Site {
    pub name: String,
    pub sector: Sector,
    /// Whether this is the Presidential Palace (16.1).
    #[serde(default)]
    pub palace: bool,
    pub boxes: Vec<Facility>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Display {
    pub source: Source,
    /// The palace markers besides Saddam and Sahaf.
    pub palace_dummies: u8,
    pub site: Vec<Site>,
}

impl Display {
    pub fn boxes(&self) -> impl Iterator<Item = (&Site, &Facility)> {
        self.site.iter().flat_map(|site| site.boxes.iter().map(move |one| (site, one)))
    }

    pub fn facility(&self, id: Id) -> Option<(&Site, &Facility)> {
        self.boxes().find(|(_, one)| one.id == id)
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Prize {
    pub hex: Hex,
    pub points: u8,
    /// Whether it is worth one more if Kurds hold it as turn 2 ends.
    #[serde(default)]
    pub kurdish: bool,
}

/// 15.1, 15.2.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct VictoryChart {
    pub source: Source,
    /// The points with which the Coalition wins.
    pub needed: u8,
    pub places: Vec<Prize>,
}

impl Charts {
    pub fn load(components: &Components) -> Result<Self, Vec<Flaw>> {
        let charts: Self = components.parse(FILE)?;
        let mut flaws = Vec::new();
        if charts.track.turns == 0 {
            flaws.push(components.flaw(FILE, "turns", "a game has at least one turn".to_owned()));
        }
        for (_, one) in charts.display.boxes() {
            if charts.display.boxes().filter(|(_, other)| other.id == one.id).count() > 1 {
                let message = format!("two boxes are called {}", one.id);
                flaws.push(components.flaw(FILE, one.id.as_str(), message));
            }
        }
        if flaws.is_empty() { Ok(charts) } else { Err(flaws) }
    }
}
