//! The map in this game's terms (2.2, 10.8, 10.9).

use serde::{Deserialize, Serialize};

use fieldpost_rules::board::map_file::PlaceKind;
use fieldpost_rules::board::{Hex, HexMap, map};
use fieldpost_rules::{Components, Flaw, SortedSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, strum::Display)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Terrain {
    Clear,
    Rough,
    Mountain,
    Dunes,
    Marsh,
    SaltPan,
    Sea,
    Lake,
}

impl Terrain {
    pub fn is_water(self) -> bool {
        matches!(self, Self::Sea | Self::Lake)
    }
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display,
)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "title_case")]
pub enum Country {
    Iraq,
    Iran,
    Kuwait,
    SaudiArabia,
    Turkey,
    Syria,
    Jordan,
    /// The open sea.
    None,
}

pub type Cell = map::Cell<Terrain, Country>;

pub struct Geography {
    pub map: HexMap<Terrain, Country>,
    pub kurdish: SortedSet<Hex>,
    pub saddam_line: SortedSet<Hex>,
    pub coast: SortedSet<Hex>,
    /// Where roads leave the map (8.7, 8.8).
    pub road_exits: SortedSet<Hex>,
}

impl Geography {
    pub fn load(components: &Components) -> Result<Self, Vec<Flaw>> {
        let areas = ["kurdish", "saddam-line", "coast", "road-exits"];
        let map: HexMap<Terrain, Country> = HexMap::load(components, &areas)?;
        let is_water = |hex: &Hex| map.cell(*hex).is_some_and(|cell| cell.terrain.is_water());
        if let Some(hex) = map.places().map(|(hex, _)| hex).find(is_water) {
            let message = format!("hex {hex} is water, so no town or city can stand there");
            return Err(vec![components.flaw(map::FILE, &hex.to_string(), message)]);
        }
        let [kurdish, saddam_line, coast, road_exits] = areas.map(|area| map.area(area));
        Ok(Self { map, kurdish, saddam_line, coast, road_exits })
    }

    pub fn country(&self, hex: Hex) -> Country {
        self.map.cell(hex).map_or(Country::None, |cell| cell.country)
    }

    pub fn is_city(&self, hex: Hex) -> bool {
        self.map.cell(hex).is_some_and(|cell| cell.place == Some(PlaceKind::City))
    }

    pub fn cities(&self, country: Country) -> impl Iterator<Item = Hex> {
        let places = self.map.places().map(|(hex, _)| hex);
        places.filter(move |&hex| self.is_city(hex) && self.country(hex) == country)
    }

    pub fn exits(&self, country: Country) -> impl Iterator<Item = Hex> {
        self.road_exits.iter().copied().filter(move |&hex| self.country(hex) == country)
    }
}
