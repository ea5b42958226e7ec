//! The map in this game's terms (2.1).

use serde::{Deserialize, Serialize};

use crate::rules::hex_set::HexSet;
use fieldpost_rules::board::map_file::{EdgeKind, PlaceKind};
use fieldpost_rules::board::{Direction, Grid, Hex, HexMap};
use fieldpost_rules::{Components, Flaw, SortedMap};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Terrain {
    Clear,
    Desert,
    Rough,
    Mountain,
    Marsh,
    /// The Persian Gulf and the Gulf of Oman (20.1).
    Sea,
    /// Water that no ship reaches.
    #[default]
    Lake,
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, strum::Display,
)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "title_case")]
pub enum Country {
    Iran,
    Iraq,
    Kuwait,
    SaudiArabia,
    Bahrain,
    Qatar,
    #[strum(serialize = "UAE")]
    Uae,
    Oman,
    Pakistan,
    Afghanistan,
    SovietUnion,
    Turkey,
    Syria,
    Jordan,
    /// Open water.
    #[default]
    None,
}

impl Country {
    pub const COUNT: usize = Self::None as usize + 1;
    pub const GULF_STATES: [Self; 5] =
        [Self::Kuwait, Self::SaudiArabia, Self::Bahrain, Self::Qatar, Self::Uae];
}

/// What is printed in one hex.
#[derive(Clone, Copy, Debug, Default)]
pub struct Site {
    pub terrain: Terrain,
    pub country: Country,
    pub city: bool,
    pub capital: bool,
    /// Bandar Abbas.
    pub strait: bool,
    pub airfield: bool,
    pub port: bool,
    pub oilfield: bool,
    /// Land beside the sea, or a port.
    pub coast: bool,
    pub kurdistan: bool,
}

impl Site {
    pub fn is_land(self) -> bool {
        !matches!(self.terrain, Terrain::Sea | Terrain::Lake)
    }

    fn is_landmark(self) -> bool {
        self.city || self.capital || self.strait || self.airfield || self.port || self.oilfield
    }

    /// 7.2: open ground for paratroops.
    pub fn is_drop_zone(self) -> bool {
        matches!(self.terrain, Terrain::Clear | Terrain::Desert) && !self.city
    }

    pub fn is_sea(self) -> bool {
        self.terrain == Terrain::Sea
    }
}

/// What lies between a hex and one of its neighbours.
#[derive(Clone, Copy, Default)]
pub struct Crossing {
    /// No water divides them (12.5).
    pub overland: bool,
    pub road: bool,
    pub river: bool,
}

pub struct Geography {
    pub map: HexMap<Terrain, Country>,
    sites: Grid<Site>,
    /// Each hex's neighbours on the map, and those of them that it touches by land.
    neighbours: Grid<(Vec<Hex>, Vec<Hex>)>,
    crossings: Grid<[Crossing; 6]>,
    no_hexes: HexSet,
    /// The hexes of each country that is on the map, as a set and in number order.
    territories: SortedMap<Country, (HexSet, Vec<Hex>)>,
    /// The landmarks, Kurdistan, and the land along the map's edges and Iran's borders.
    pub gateways: Vec<Hex>,
    airfields: Vec<Hex>,
    /// Every city, airfield, port and oilfield.
    pub landmarks: Vec<Hex>,
    pub coast: Vec<Hex>,
    /// Where aircraft come onto the map (11.1).
    pub south_sea_edge: Vec<Hex>,
    pub west_edge: Vec<Hex>,
}

const AREAS: [&str; 6] = ["capitals", "strait", "airfields", "ports", "oilfields", "kurdistan"];

fn survey(map: &HexMap<Terrain, Country>) -> Grid<Site> {
    let [capitals, strait, airfields, ports, oilfields, kurdistan] =
        AREAS.map(|area| map.area(area));
    let is_sea = |hex| map.cell(hex).is_some_and(|cell| cell.terrain == Terrain::Sea);
    let mut sites: Grid<Site> = map.grid();
    for (hex, cell) in map.hexes().filter_map(|hex| Some((hex, map.cell(hex)?))) {
        let mut site = Site {
            terrain: cell.terrain,
            country: cell.country,
            city: cell.place == Some(PlaceKind::City),
            capital: capitals.contains(&hex),
            strait: strait.contains(&hex),
            airfield: airfields.contains(&hex),
            port: ports.contains(&hex),
            oilfield: oilfields.contains(&hex),
            coast: false,
            kurdistan: kurdistan.contains(&hex),
        };
        site.coast = site.is_land() && (site.port || map.around(hex).any(|(_, next)| is_sea(next)));
        sites.set(hex, site);
    }
    sites
}

impl Geography {
    pub fn load(components: &Components) -> Result<Self, Vec<Flaw>> {
        let map: HexMap<Terrain, Country> = HexMap::load(components, &AREAS)?;
        let sites = survey(&map);
        let mut neighbours: Grid<(Vec<Hex>, Vec<Hex>)> = map.grid();
        let mut crossings: Grid<[Crossing; 6]> = map.grid();
        for hex in map.hexes() {
            let mut ways = [Crossing::default(); 6];
            let Some(((all, by_land), cell)) = neighbours.get_mut(hex).zip(map.cell(hex)) else {
                continue;
            };
            for (way, next) in map.around(hex) {
                let dry = sites.at(hex).is_land()
                    && sites.at(next).is_land()
                    && cell.side(way).edge != Some(EdgeKind::Water);
                all.push(next);
                by_land.extend(dry.then_some(next));
                let (road, river) =
                    (cell.side(way).road.is_some(), cell.side(way).edge == Some(EdgeKind::River));
                ways[way as usize] = Crossing { overland: dry, road, river };
            }
            crossings.set(hex, ways);
        }
        let no_hexes = HexSet::empty(map.hexes().last().unwrap_or(Hex { column: 1, row: 1 }));
        let mut territories = SortedMap::new();
        for hex in map.hexes() {
            let blank = || (no_hexes.clone(), Vec::new());
            let (set, list) = territories.entry(sites.at(hex).country).or_insert_with(blank);
            set.insert(hex);
            list.push(hex);
        }
        let those = |test: &dyn Fn(Hex, Site) -> bool| {
            map.hexes().filter(|hex| test(*hex, sites.at(*hex))).collect()
        };
        Ok(Self {
            landmarks: those(&|_, site| site.is_landmark()),
            gateways: those(&|hex, site| {
                let is_foreign = |(_, next)| sites.at(next).country != Country::Iran;
                site.is_landmark()
                    || site.kurdistan
                    || site.is_land() && map.around(hex).count() < Direction::ALL.len()
                    || site.country == Country::Iran && map.around(hex).any(is_foreign)
            }),
            airfields: those(&|_, site| site.airfield),
            coast: those(&|_, site| site.coast),
            south_sea_edge: those(&|hex, site| {
                site.is_sea() && map.cell(hex.step(Direction::South)).is_none()
            }),
            west_edge: those(&|hex, _| hex.column == 1),
            map,
            sites,
            neighbours,
            crossings,
            no_hexes,
            territories,
        })
    }

    /// Off the map there is only impassable water.
    #[inline]
    pub fn site(&self, hex: Hex) -> Site {
        self.sites.at(hex)
    }

    pub fn around(&self, hex: Hex) -> impl Iterator<Item = Hex> {
        self.neighbours.get(hex).map_or(&[][..], |(all, _)| all).iter().copied()
    }

    /// The neighbours that no water divides from a land hex (12.5).
    pub fn overland(&self, hex: Hex) -> &[Hex] {
        self.neighbours.get(hex).map_or(&[], |(_, by_land)| by_land)
    }

    pub fn airfields(&self) -> impl Iterator<Item = Hex> {
        self.airfields.iter().copied()
    }

    pub fn hexes_of(&self, country: Country) -> &[Hex] {
        self.territories.get(&country).map_or(&[], |(_, list)| list)
    }

    pub fn set_of(&self, hexes: impl IntoIterator<Item = Hex>) -> HexSet {
        let mut set = self.no_hexes.clone();
        hexes.into_iter().for_each(|hex| set.insert(hex));
        set
    }

    /// All the hexes of some countries.
    pub fn countries(&self, wanted: impl Fn(Country) -> bool) -> HexSet {
        let mut all = self.set_of([]);
        let those = self.territories.iter().filter(|(country, _)| wanted(**country));
        those.for_each(|(_, (set, _))| all.add(set));
        all
    }

    #[inline]
    pub fn crossing(&self, hex: Hex, way: Direction) -> Crossing {
        self.crossings.get(hex).map(|ways| ways[way as usize]).unwrap_or_default()
    }

    #[inline]
    pub fn is_overland(&self, hex: Hex, way: Direction) -> bool {
        self.crossing(hex, way).overland
    }

    pub fn is_river(&self, hex: Hex, way: Direction) -> bool {
        self.crossing(hex, way).river
    }

    pub fn is_river_between(&self, from: Hex, to: Hex) -> bool {
        from.direction_to(to).is_some_and(|way| self.is_river(from, way))
    }

    pub fn is_edge(&self, hex: Hex) -> bool {
        self.around(hex).count() < Direction::ALL.len()
    }

    /// Whether a hex of Iran lies on its border with a country.
    pub fn is_iranian_border(&self, hex: Hex, with: Country) -> bool {
        self.site(hex).country == Country::Iran
            && self.around(hex).any(|next| self.site(next).country == with)
    }
}
