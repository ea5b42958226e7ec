//! The map in this game's terms (2.1).

use serde::{Deserialize, Serialize};

use crate::rules::charts::{self, Charts, Sector};
use crate::rules::counters::{Camp, Zone};
use fieldpost_rules::board::map_file::{EdgeKind, PlaceKind};
use fieldpost_rules::board::{Direction, Grid, Hex, HexMap, map};
use fieldpost_rules::{Components, Flaw, SortedMap, SortedSet};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Terrain {
    Plains,
    /// Plains to the rules.
    Desert,
    Swamp,
    /// Sea or lake.
    #[default]
    Water,
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, strum::Display,
)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "title_case")]
pub enum Country {
    Iraq,
    Kuwait,
    Turkey,
    Iran,
    Syria,
    SaudiArabia,
    /// Open water.
    #[default]
    None,
}

/// Who controls a hex. Kurds are told apart for the sake of 15.2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Holder {
    Coalition,
    Kurds,
    Iraq,
}

impl Holder {
    pub fn camp(self) -> Camp {
        if self == Self::Iraq { Camp::Iraq } else { Camp::Coalition }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum City {
    Minor,
    Major,
    Mega,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum River {
    Minor,
    Large,
}

/// One hexside, seen from one of its hexes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Crossing {
    /// There is land on both sides and along it.
    pub dry: bool,
    pub road: bool,
    pub river: Option<River>,
}

/// What is printed in and around one hex.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spot {
    pub terrain: Terrain,
    pub country: Country,
    pub city: Option<City>,
    pub kurdish: bool,
    pub road: bool,
    pub rail: bool,
    /// Bombing here is halved (5.7).
    pub built_up: bool,
    sectors: [bool; 3],
    sides: [Crossing; 6],
}

impl Spot {
    pub fn side(&self, way: Direction) -> Crossing {
        self.sides[way as usize]
    }

    pub fn is_in(&self, sector: Sector) -> bool {
        self.sectors[sector as usize]
    }

    pub fn is_land(&self) -> bool {
        self.terrain != Terrain::Water
    }

    /// Who controls it as the game begins.
    pub fn owner(&self) -> Option<Holder> {
        match self.country {
            Country::Iraq if self.kurdish => Some(Holder::Kurds),
            Country::Iraq => Some(Holder::Iraq),
            Country::Kuwait => Some(Holder::Coalition),
            _ => None,
        }
    }
}

/// The set-up zones that the map marks, each under the zone's name.
const MARKED: [Zone; 10] = [
    Zone::FirstCorps,
    Zone::SecondCorps,
    Zone::ThirdCorps,
    Zone::FourthCorps,
    Zone::FifthCorps,
    Zone::Nasiriyah,
    Zone::Baghdad,
    Zone::KuwaitCity,
    Zone::KdpArea,
    Zone::PukArea,
];
const SECTORS: [&str; 3] = ["northern-sector", "central-sector", "southern-sector"];

pub struct Geography {
    pub map: HexMap<Terrain, Country>,
    spots: Grid<Spot>,
    overland: Grid<Vec<Hex>>,
    zones: SortedMap<Zone, Vec<Hex>>,
    pub kuwait_city: Hex,
    pub kdp_source: Hex,
    pub puk_source: Hex,
}

impl Geography {
    pub fn load(components: &Components, charts: &Charts) -> Result<Self, Vec<Flaw>> {
        let others = ["al-jafra", "kdp-source", "puk-source", "railroad", "built-up"];
        let areas: Vec<&str> =
            MARKED.map(<&str>::from).into_iter().chain(others).chain(SECTORS).collect();
        let map: HexMap<Terrain, Country> = HexMap::load(components, &areas)?;
        let single = |area: &str| {
            let missing = || {
                vec![components.flaw(
                    map::FILE,
                    "[areas]",
                    format!("the area {area:?} needs a hex"),
                )]
            };
            map.area(area).first().copied().ok_or_else(missing)
        };
        if let Some(prize) = charts.victory.places.iter().find(|one| map.cell(one.hex).is_none()) {
            let hex = prize.hex.to_string();
            return Err(vec![components.flaw(
                charts::FILE,
                &hex,
                format!("hex {hex} is off the map"),
            )]);
        }
        let is_water =
            |hex: &Hex| map.cell(*hex).is_some_and(|cell| cell.terrain == Terrain::Water);
        if let Some(hex) = MARKED.iter().flat_map(|zone| map.area(zone.into())).find(is_water) {
            let message = format!("hex {hex} is water, so no unit can set up there");
            return Err(vec![components.flaw(map::FILE, &hex.to_string(), message)]);
        }
        let is_drawn = |name: &&String| map.rivers().iter().any(|(drawn, _)| drawn == *name);
        if let Some(name) = charts.terrain.large_rivers.iter().find(|name| !is_drawn(name)) {
            let message = format!("the map has no river called {name:?}");
            return Err(vec![components.flaw(charts::FILE, name, message)]);
        }
        let al_jafra = single("al-jafra")?;
        let (spots, mut overland) = (survey(&map, charts), map.grid::<Vec<Hex>>());
        for hex in map.hexes() {
            let dry = Direction::ALL.into_iter().filter(|way| spots.at(hex).side(*way).dry);
            if let Some(neighbours) = overland.get_mut(hex) {
                neighbours.extend(dry.map(|way| hex.step(way)));
            }
        }
        let mut land = Self {
            kuwait_city: single("kuwait-city")?,
            kdp_source: single("kdp-source")?,
            puk_source: single("puk-source")?,
            spots,
            overland,
            zones: MARKED.map(|zone| (zone, map.area(zone.into()).into_iter().collect())).into(),
            map,
        };
        land.add_zones(al_jafra);
        Ok(land)
    }

    /// The zones that follow from the map (3.0, 16.8, 16.10).
    fn add_zones(&mut self, al_jafra: Hex) {
        let those = |test: &dyn Fn(Hex, Spot) -> bool| -> Vec<Hex> {
            self.map
                .hexes()
                .filter(|hex| self.spot(*hex).is_land() && test(*hex, self.spot(*hex)))
                .collect()
        };
        let iraqi = |spot: Spot| spot.owner() == Some(Holder::Iraq);
        let kuwaiti = |spot: Spot| spot.country == Country::Kuwait;
        let near_baghdad =
            |hex: Hex| self.zone(Zone::Baghdad).iter().any(|half| half.distance(hex) <= 2);
        let cities = those(&|_, spot| iraqi(spot) && spot.city.is_some());
        let derived = [
            (Zone::RepublicanGuard, those(&|hex, spot| iraqi(spot) && near_baghdad(hex))),
            (Zone::Cities, cities.clone()),
            (Zone::CitiesApart, cities),
            (Zone::AlJafra, those(&|hex, spot| kuwaiti(spot) && hex.distance(al_jafra) == 1)),
            (Zone::Kuwait, those(&|_, spot| kuwaiti(spot))),
            (
                Zone::Arrival,
                those(&|hex, spot| kuwaiti(spot) && hex.distance(self.kuwait_city) <= 1),
            ),
            (Zone::Turkey, those(&|_, spot| spot.country == Country::Turkey)),
        ];
        self.zones.extend(derived);
    }

    /// Off the map there is only water.
    #[inline]
    pub fn spot(&self, hex: Hex) -> Spot {
        self.spots.at(hex)
    }

    pub fn zone(&self, zone: Zone) -> &[Hex] {
        self.zones.get(&zone).map_or(&[], Vec::as_slice)
    }

    /// The neighbours that no water divides from a hex.
    pub fn overland(&self, hex: Hex) -> impl Iterator<Item = Hex> {
        self.overland.get(hex).into_iter().flatten().copied()
    }

    /// The hexside between two hexes, if they are adjacent.
    pub fn between(&self, from: Hex, to: Hex) -> Option<Crossing> {
        from.direction_to(to).map(|way| self.spot(from).side(way))
    }
}

fn survey(map: &HexMap<Terrain, Country>, charts: &Charts) -> Grid<Spot> {
    let [baghdad, kdp, puk, rail, built_up] =
        ["baghdad", "kdp-area", "puk-area", "railroad", "built-up"].map(|area| map.area(area));
    let sectors = SECTORS.map(|area| map.area(area));
    let large = map.rivers().iter().filter(|(name, _)| charts.terrain.large_rivers.contains(name));
    let large: SortedSet<(Hex, Hex)> =
        large.flat_map(|(_, course)| course).flat_map(|&(a, b)| [(a, b), (b, a)]).collect();
    let is_land = |hex| map.cell(hex).is_some_and(|cell| cell.terrain != Terrain::Water);
    let mut spots: Grid<Spot> = map.grid();
    for (hex, cell) in map.hexes().filter_map(|hex| Some((hex, map.cell(hex)?))) {
        let sides = Direction::ALL.map(|way| {
            let (next, side) = (hex.step(way), cell.side(way));
            let size = if large.contains(&(hex, next)) { River::Large } else { River::Minor };
            Crossing {
                dry: is_land(hex) && is_land(next) && side.edge != Some(EdgeKind::Water),
                // 12.4(2): a road joins the halves of Baghdad.
                road: side.road.is_some() || baghdad.contains(&hex) && baghdad.contains(&next),
                river: (side.edge == Some(EdgeKind::River)).then_some(size),
            }
        });
        let city =
            cell.place.map(|kind| if kind == PlaceKind::City { City::Major } else { City::Minor });
        let spot = Spot {
            terrain: cell.terrain,
            country: cell.country,
            city: baghdad.contains(&hex).then_some(City::Mega).or(city),
            kurdish: kdp.contains(&hex) || puk.contains(&hex),
            road: sides.iter().any(|side| side.road),
            rail: rail.contains(&hex),
            built_up: built_up.contains(&hex),
            sectors: sectors.each_ref().map(|sector| sector.contains(&hex)),
            sides,
        };
        spots.set(hex, spot);
    }
    spots
}
