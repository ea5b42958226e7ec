//! The conflict tables, mobilization charts and movement restrictions (2.3, 16.0).

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::rules::counters::{Contingent, CounterMix, Role};
use crate::rules::regions::{Country, Map, Zone};
use crate::rules::sides::BySide;
use fieldpost_rules::board::Odds;
use fieldpost_rules::words::join;
use fieldpost_rules::{Components, Flaw, Id, SortedMap, Source};

const FILE: &str = "charts.toml";

/// One of the three conflict resolution tables (14.1).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Crt {
    #[strum(to_string = "Civic Action")]
    CivicAction,
    Guerrilla,
    Kinetic,
}

impl Crt {
    pub const ALL: [Self; 3] = [Self::CivicAction, Self::Guerrilla, Self::Kinetic];

    pub fn key(self) -> &'static str {
        match self {
            Self::CivicAction => "civic-action",
            Self::Guerrilla => "guerrilla",
            Self::Kinetic => "kinetic",
        }
    }
}

/// A column of a table: 0 is <1-1, 1 is 1-1, 2 is 2-1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(transparent)]
pub struct Column(pub u8);

impl Column {
    /// The odds that conditions compare; <1-1 counts as 1:2.
    pub fn odds(self) -> Odds {
        Odds::EVEN.shifted(i32::from(self.0) - 1)
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 == 0 { f.write_str("<1-1") } else { write!(f, "{}-1", self.0) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, strum::Display)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Party {
    Attacker,
    Defender,
}

/// How many of a side's units a result touches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, strum::Display)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Share {
    #[default]
    None,
    One,
    Half,
    All,
}

impl Share {
    /// Fractions round up (16.21).
    pub fn of(self, units: usize) -> usize {
        match self {
            Self::None => 0,
            Self::One => units.min(1),
            Self::Half => units.div_ceil(2),
            Self::All => units,
        }
    }
}

/// What a result code means.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Effects {
    pub name: String,
    /// Who takes the region's points.
    pub points: Option<Party>,
    pub attacker_loses: Share,
    pub defender_loses: Share,
    pub retreats: Option<Party>,
    /// The winner's conventional units that go up a level (16.34).
    #[serde(skip)]
    pub raised: Share,
    #[serde(skip)]
    pub lowered: Share,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Grid {
    pub source: Source,
    /// One row for each face of the die, with a result code for each column.
    rows: [String; 6],
    #[serde(skip)]
    cells: Vec<Vec<(Id, Effects)>>,
}

impl Grid {
    pub fn last_column(&self) -> Column {
        Column(self.cells.first().map_or(0, |row| row.len().saturating_sub(1) as u8))
    }

    /// 14.6(3): fractions are dropped.
    pub fn column(&self, attack: u32, defense: u32) -> Column {
        let ratio = attack.checked_div(defense).unwrap_or(u32::MAX);
        Column(ratio.try_into().unwrap_or(u8::MAX)).min(self.last_column())
    }

    /// The results of a column, for the die faces in order.
    pub fn results(&self, column: Column) -> impl Iterator<Item = &(Id, Effects)> {
        self.cells.iter().filter_map(move |row| row.get(usize::from(column.0)))
    }

    /// The table in words, a column to a line.
    pub fn lines(&self, table: Crt) -> impl Iterator<Item = String> {
        (0..=self.last_column().0).map(Column).map(move |column| {
            format!("{table} {column}: {}", join(self.results(column).map(|(code, _)| code), " "))
        })
    }

    fn read(&mut self, meaning: impl Fn(Id) -> Option<Effects>) -> Result<(), (String, String)> {
        for row in &self.rows {
            let cell = |code: &str| {
                let known = code.parse().ok().and_then(|id| Some((id, meaning(id)?)));
                known.ok_or_else(|| (row.clone(), format!("[results] does not explain {code:?}")))
            };
            let cells: Vec<_> = row.split_whitespace().map(cell).collect::<Result<_, _>>()?;
            let width = self.cells.first().map_or(cells.len(), Vec::len);
            if cells.len() != width || !(2..=20).contains(&width) {
                return Err((row.clone(), "every row needs the same 2 to 20 columns".to_owned()));
            }
            self.cells.push(cells);
        }
        Ok(())
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Results {
    pub source: Source,
    /// How many units change level, for each number from 0 up.
    effects: Vec<Share>,
    kinetic: SortedMap<Id, Effects>,
}

impl Results {
    /// What the codes mean.
    pub fn key(&self) -> [String; 2] {
        let shares = self.effects.iter().enumerate().map(|(at, share)| format!("{at} {share}"));
        let kinetic = self.kinetic.iter().map(|(code, effects)| {
            let points = effects.points.map_or("nobody".to_owned(), |party| party.to_string());
            format!("{code} {} (points to {points})", effects.name)
        });
        [
            format!(
                "A (attacker) or D (defender) takes the points, and its conventional units go down (L) or up (R) a level: {}.",
                join(shares, ", ")
            ),
            join(kinetic, ", ") + ".",
        ]
    }

    /// Every code that a table may have.
    pub fn codes(&self) -> impl Iterator<Item = Id> {
        let numbered =
            |number| ["AR", "AL", "DR", "DL"].map(|way| Id::of(&format!("{way}{number}")));
        (0..self.effects.len()).flat_map(numbered).chain(self.kinetic.keys().copied())
    }

    /// 16.31 to 16.34.
    fn of_levels(&self, code: Id) -> Option<Effects> {
        let (letters, number) = code.as_str().split_at_checked(2)?;
        let share = *self.effects.get(number.parse::<usize>().ok()?)?;
        let (party, raises) = match letters {
            "AR" => (Party::Attacker, true),
            "AL" => (Party::Attacker, false),
            "DR" => (Party::Defender, true),
            "DL" => (Party::Defender, false),
            _ => return None,
        };
        let way = if raises { "radicalized" } else { "lowered" };
        let name = match share {
            Share::None => format!("{party}'s points"),
            Share::One => format!("{party}'s points, one unit {way}"),
            Share::Half => format!("{party}'s points, half its units {way}"),
            Share::All => format!("{party}'s points, all its units {way}"),
        };
        let (raised, lowered) = if raises { (share, Share::None) } else { (Share::None, share) };
        Some(Effects { name, points: Some(party), raised, lowered, ..Effects::default() })
    }
}

/// Somewhere that a new unit may be placed (12.4).
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Site {
    pub zone: Zone,
    /// A friendly unit of one of these roles must be there.
    #[serde(default)]
    pub with: Vec<Role>,
    /// The side must control the region (12.6).
    #[serde(default)]
    pub controlled: bool,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Recruiting {
    pub cost: u8,
    pub sites: Vec<Site>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Mobilization {
    pub source: Source,
    pub chit: BySide<u8>,
    pub airstrike: u8,
    /// By kind. A kind that is not here cannot be mobilized.
    pub units: SortedMap<Id, Recruiting>,
}

/// 13.7.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Restrictions {
    pub source: Source,
    pub sof_across_border: u8,
    pub airstrikes_across_border: bool,
    may_enter: SortedMap<Contingent, Vec<Country>>,
}

impl Restrictions {
    pub fn admits(&self, contingent: Contingent, country: Country) -> bool {
        self.may_enter.get(&contingent).is_some_and(|open| open.contains(&country))
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Charts {
    civic_action: Grid,
    guerrilla: Grid,
    kinetic: Grid,
    pub results: Results,
    pub mobilization: Mobilization,
    pub restrictions: Restrictions,
}

impl Charts {
    pub fn load(components: &Components, map: &Map, mix: &CounterMix) -> Result<Self, Vec<Flaw>> {
        let mut charts: Self = components.parse(FILE)?;
        let results = &charts.results;
        let grids = [
            charts.civic_action.read(|code| results.of_levels(code)),
            charts.guerrilla.read(|code| results.of_levels(code)),
            charts.kinetic.read(|code| results.kinetic.get(&code).cloned()),
        ];
        let misread = grids.into_iter().filter_map(Result::err);
        let mut flaws: Vec<Flaw> =
            misread.map(|(row, message)| components.flaw(FILE, &row, message)).collect();
        for (kind, line) in &charts.mobilization.units {
            flaws.extend(mix.flaw((*kind, None), components, FILE));
            flaws.extend(line.sites.iter().flat_map(|site| site.zone.flaws(map, components, FILE)));
        }
        if flaws.is_empty() { Ok(charts) } else { Err(flaws) }
    }

    pub fn grid(&self, table: Crt) -> &Grid {
        match table {
            Crt::CivicAction => &self.civic_action,
            Crt::Guerrilla => &self.guerrilla,
            Crt::Kinetic => &self.kinetic,
        }
    }

    pub fn meaning(&self, table: Crt, code: Id) -> Effects {
        match table {
            Crt::Kinetic => self.results.kinetic.get(&code).cloned(),
            _ => self.results.of_levels(code),
        }
        .unwrap_or_default()
    }
}
