//! The map: regions, their infrastructure boxes and the routes between them (2.1).

use std::fmt;
use std::str::FromStr;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use crate::DecisionIraq;
use crate::rules::sides::Camp;
use fieldpost_rules::board::AreaMap;
use fieldpost_rules::id::stored_as_text;
use fieldpost_rules::names::fold;
use fieldpost_rules::{Components, Fault, Flaw, Id, Name, SortedMap};

const FILE: &str = "map.toml";
const UNDERGROUND: &str = "-underground";
/// The longest region id that leaves room for [`UNDERGROUND`] in an [`Id`].
const LONGEST_ID: usize = 20;

pub type Map = AreaMap<Region, Link>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Link {
    Route,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, strum::EnumString)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Country {
    #[default]
    Iraq,
    Iran,
    Syria,
    Kuwait,
    SaudiArabia,
}

/// 2.15.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::EnumString, strum::Display,
)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[strum(ascii_case_insensitive)]
pub enum Affiliation {
    Sunni,
    Shia,
    Kurdish,
    Mixed,
}

/// What is printed in a region's box.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Region {
    pub country: Country,
    pub affiliation: Option<Affiliation>,
    /// Its Netwar points for the Insurgent (2.14).
    pub insurgent: u8,
    /// Its Netwar points for the Counterinsurgent.
    pub counterinsurgent: u8,
    /// How many infrastructure boxes it has (2.12).
    pub boxes: u8,
    pub petroleum: bool,
    /// The riverine squadron may enter (27.8).
    pub river: bool,
    /// 27.2 applies here.
    pub green_zone: bool,
}

impl Region {
    pub fn points(&self, camp: Camp) -> i32 {
        match camp {
            Camp::Counterinsurgent => self.counterinsurgent.into(),
            Camp::Insurgent => self.insurgent.into(),
        }
    }
}

/// Where a unit stands: in the open of a region, or in one of its boxes (9.1).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spot {
    pub region: Id,
    pub underground: bool,
}

impl Spot {
    pub fn open(region: Id) -> Self {
        Self { region, underground: false }
    }

    pub fn under(region: Id) -> Self {
        Self { region, underground: true }
    }

    /// A box of the region, then its open.
    pub fn both(region: Id) -> [Self; 2] {
        [Self::under(region), Self::open(region)]
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.region, if self.underground { UNDERGROUND } else { "" })
    }
}

impl FromStr for Spot {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.strip_suffix(UNDERGROUND) {
            Some(region) => region.parse().map(Self::under),
            None => text.parse().map(Self::open),
        }
    }
}

stored_as_text!(Spot, "Spot", "^[A-Za-z0-9-]{1,32}$");

impl From<Spot> for Id {
    fn from(spot: Spot) -> Self {
        if spot.underground { Self::of(&spot.to_string()) } else { spot.region }
    }
}

/// A part of the map: regions, affiliations, countries or "petroleum".
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(transparent)]
pub struct Zone(pub Vec<Id>);

fn names_region(word: Id, id: Id, region: &Region) -> bool {
    let text = word.as_str();
    word == id
        || (text == "petroleum" && region.petroleum)
        || text.parse() == Ok(region.country)
        || text.parse().is_ok_and(|affiliation| region.affiliation == Some(affiliation))
}

impl Zone {
    /// A flaw for each word that stands for no region.
    pub fn flaws(&self, map: &Map, components: &Components, file: &str) -> Vec<Flaw> {
        let known = |word| map.areas.iter().any(|(id, area)| names_region(word, *id, &area.facts));
        let flaw = |word: &Id| {
            let message = format!("the zone {word:?} has no region on the map");
            components.flaw(file, &format!("\"{word}\""), message)
        };
        let empty = self
            .0
            .is_empty()
            .then(|| components.flaw(file, "zone = []", "this zone is empty".to_owned()));
        self.0.iter().filter(|word| !known(**word)).map(flaw).chain(empty).collect()
    }
}

pub fn load(components: &Components) -> Result<Map, Vec<Flaw>> {
    let map = Map::load(components, FILE, "region")?;
    let mut flaws = Vec::new();
    for (id, area) in &map.areas {
        let mut flaw = |message: &str| {
            flaws.push(components.flaw(FILE, &format!("area.{id}]"), format!("{id}: {message}")));
        };
        if id.as_str().len() > LONGEST_ID || id.as_str().ends_with(UNDERGROUND) {
            flaw("a region's id has at most 20 characters and does not end in \"-underground\"");
        }
        let boxes = if area.facts.country == Country::Iraq { 1..=9 } else { 0..=0 };
        if !boxes.contains(&area.facts.boxes) {
            flaw("a region of Iraq has 1 to 9 boxes, and a foreign one has none (2.17, 17.2)");
        }
    }
    if flaws.is_empty() { Ok(map) } else { Err(flaws) }
}

/// What the map alone fixes, by each region's number in the order of their ids.
pub struct Atlas {
    ids: Vec<Id>,
    facts: Vec<Region>,
    /// The shortest routes from each region, found when they are first wanted.
    routes: Vec<OnceLock<SortedMap<Id, Vec<Id>>>>,
}

impl Atlas {
    pub fn of(map: &Map) -> Self {
        let (ids, facts) = map.areas.iter().map(|(id, area)| (*id, area.facts)).unzip();
        Self { ids, facts, routes: vec![OnceLock::new(); map.areas.len()] }
    }

    pub fn number(&self, region: Id) -> Option<usize> {
        self.ids.iter().position(|id| *id == region)
    }
}

impl DecisionIraq {
    /// The regions entered on the shortest way, whatever may bar it.
    pub(crate) fn direct_route(&self, from: Id, to: Id) -> Option<&[Id]> {
        let routes = &self.atlas.routes[self.atlas.number(from)?];
        let routes = routes.get_or_init(|| self.map.routes(from, usize::MAX, |_, _, _| true));
        routes.get(&to).map(Vec::as_slice)
    }

    pub(crate) fn region(&self, id: Id) -> Region {
        self.atlas.number(id).map(|number| self.atlas.facts[number]).unwrap_or_default()
    }

    pub(crate) fn regions(&self) -> impl Iterator<Item = Id> {
        self.atlas.ids.iter().copied()
    }

    /// The regions of Iraq.
    pub(crate) fn iraq(&self) -> impl Iterator<Item = Id> {
        self.regions().filter(|id| self.in_iraq(*id))
    }

    pub(crate) fn spots(&self) -> impl Iterator<Item = Spot> {
        self.regions().flat_map(Spot::both)
    }

    pub(crate) fn in_iraq(&self, id: Id) -> bool {
        self.map.areas.get(&id).is_some_and(|area| area.facts.country == Country::Iraq)
    }

    pub(crate) fn in_zone(&self, zone: &Zone, id: Id) -> bool {
        let Some(area) = self.map.areas.get(&id) else { return false };
        zone.0.iter().any(|word| names_region(*word, id, &area.facts))
    }

    pub(crate) fn check_region(&self, id: Id) -> Result<(), Fault> {
        match self.map.areas.contains_key(&id) {
            true => Ok(()),
            false => Err(Fault::new(format!("there is no region {id:?}"))),
        }
    }

    /// Reads "Basrah" as its open, and "Basrah underground" as one of its boxes.
    pub(crate) fn find_spot(&self, name: &Name) -> Result<Spot, Fault> {
        let folded = fold(name.as_str());
        match folded.strip_suffix("underground") {
            Some(region) => {
                let found = self.map.find(&Name::of(region));
                found.map(Spot::under).map_err(|fault| fault.word(name))
            }
            None => self.map.find(name).map(Spot::open),
        }
    }

    /// A spot as orders name it.
    pub(crate) fn label(&self, spot: Spot) -> String {
        let status = if spot.underground { " underground" } else { "" };
        format!("{}{status}", self.map.name(spot.region))
    }
}
