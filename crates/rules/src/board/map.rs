//! A hex map that has been checked and is ready for play.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::de::DeserializeOwned;
use toml::Spanned;

use super::map_file::{EdgeKind, Layer, MapFile, Place, PlaceKind, RoadKind};
use super::{Direction, Hex};
use crate::{Components, Fault, Flaw, Gazetteer, Id, Name, Names, SortedMap, SortedSet, Source};

pub const FILE: &str = "map.toml";

/// A value for each hex of a map. Hexes off the map have none.
#[derive(Clone, Debug, PartialEq)]
pub struct Grid<T> {
    columns: u8,
    rows: u8,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    fn index(&self, hex: Hex) -> Option<usize> {
        // Numbers start at 1, so a 0 wraps to lie beyond the far edge.
        let (column, row) = (hex.column.wrapping_sub(1), hex.row.wrapping_sub(1));
        (column < self.columns && row < self.rows)
            .then_some(usize::from(row) * usize::from(self.columns) + usize::from(column))
    }

    pub fn get(&self, hex: Hex) -> Option<&T> {
        self.cells.get(self.index(hex)?)
    }

    pub fn get_mut(&mut self, hex: Hex) -> Option<&mut T> {
        let index = self.index(hex)?;
        self.cells.get_mut(index)
    }
}

impl<T: Copy + Default> Grid<T> {
    /// The value in a hex, or the default off the map.
    pub fn at(&self, hex: Hex) -> T {
        self.get(hex).copied().unwrap_or_default()
    }

    pub fn set(&mut self, hex: Hex, value: T) {
        if let Some(cell) = self.get_mut(hex) {
            *cell = value;
        }
    }
}

/// What lies along and across one hexside.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hexside {
    pub road: Option<RoadKind>,
    pub edge: Option<EdgeKind>,
}

/// What is printed in and around one hex.
#[derive(Clone, Copy, Debug)]
pub struct Cell<T, C> {
    pub terrain: T,
    pub country: C,
    pub place: Option<PlaceKind>,
    pub has_road: bool,
    sides: [Hexside; 6],
}

impl<T, C> Cell<T, C> {
    pub fn side(&self, direction: Direction) -> Hexside {
        self.sides[direction as usize]
    }
}

/// A river's name, and the two hexes of each hexside along it.
pub type River = (String, Vec<(Hex, Hex)>);

#[derive(Debug)]
pub struct HexMap<T, C> {
    pub source: Source,
    cells: Grid<Cell<T, C>>,
    places: SortedMap<Hex, Place>,
    names: Gazetteer<Hex>,
    areas: BTreeMap<Id, SortedSet<Hex>>,
    rivers: Vec<River>,
}

impl<T: Copy, C: Copy> HexMap<T, C> {
    pub fn cell(&self, hex: Hex) -> Option<&Cell<T, C>> {
        self.cells.get(hex)
    }

    /// Every hex, in number order.
    pub fn hexes(&self) -> impl Iterator<Item = Hex> + use<T, C> {
        let rows = self.cells.rows;
        (1..=self.cells.columns)
            .flat_map(move |column| (1..=rows).map(move |row| Hex { column, row }))
    }

    /// The adjacent hexes that are on the map.
    pub fn around(&self, hex: Hex) -> impl Iterator<Item = (Direction, Hex)> {
        let steps = Direction::ALL.into_iter().map(move |way| (way, hex.step(way)));
        steps.filter(|(_, next)| self.cells.get(*next).is_some())
    }

    /// A grid of this map's size, filled with the default.
    pub fn grid<V: Clone + Default>(&self) -> Grid<V> {
        let Grid { columns, rows, cells } = &self.cells;
        Grid { columns: *columns, rows: *rows, cells: vec![V::default(); cells.len()] }
    }

    pub fn places(&self) -> impl Iterator<Item = (Hex, &Place)> {
        self.places.iter().map(|(hex, place)| (*hex, place))
    }

    pub fn rivers(&self) -> &[River] {
        &self.rivers
    }

    pub fn area(&self, id: &str) -> SortedSet<Hex> {
        self.areas.get(&Id::of(id)).cloned().unwrap_or_default()
    }

    /// "Basrah (3429)", or just the number.
    pub fn label(&self, hex: Hex) -> String {
        self.places
            .get(&hex)
            .map_or_else(|| hex.to_string(), |place| format!("{} ({hex})", place.name))
    }

    /// The hex that a player means by a number or a place name.
    pub fn find(&self, name: &Name) -> Result<Hex, Fault> {
        if !name.as_str().trim().bytes().all(|byte| byte.is_ascii_digit()) {
            return self.names.find(name);
        }
        let hex = name.as_str().parse().ok().filter(|hex| self.cell(*hex).is_some());
        hex.ok_or_else(|| {
            let last = Hex { column: self.cells.columns, row: self.cells.rows };
            Fault::new(format!("there is no hex {:?} on the map", name.as_str()))
                .help(format!(
                    "hexes run from 0101 to {last}: two digits of column, then two of row"
                ))
                .word(name)
        })
    }

    /// The hex of each name, in order and with any repeats.
    pub fn find_all(&self, names: &Names) -> Result<Vec<Hex>, Fault> {
        names.iter().map(|name| self.find(name)).collect()
    }
}

/// Collects the flaws of a map file while it is read.
#[derive(Default)]
struct Flaws(Vec<Flaw>);

impl Flaws {
    fn add(&mut self, span: Range<usize>, message: String) {
        self.0.push(Flaw { file: FILE.to_owned(), span: Some(span), message });
    }

    fn or<T>(self, value: T) -> Result<T, Vec<Flaw>> {
        if self.0.is_empty() { Ok(value) } else { Err(self.0) }
    }

    fn layer<T: Copy>(&mut self, layer: &Layer<T>, columns: u8, rows: u8) -> Vec<T> {
        let found = layer.rows.get_ref().len();
        if found != usize::from(rows) || !(1..100).contains(&rows) || !(1..100).contains(&columns) {
            let message = format!(
                "there are {found} rows here; the map is {columns} by {rows}, and may be 1 to 99 each way"
            );
            self.add(layer.rows.span(), message);
        }
        let mut values = Vec::new();
        for (row, number) in layer.rows.get_ref().iter().zip(1..) {
            let letters: Vec<char> = row.get_ref().chars().filter(|c| !c.is_whitespace()).collect();
            if letters.len() != usize::from(columns) {
                self.add(
                    row.span(),
                    format!("row {number} has {} letters, not {columns}", letters.len()),
                );
            }
            if let Some(odd) = letters.iter().find(|letter| !layer.legend.contains_key(letter)) {
                self.add(
                    row.span(),
                    format!("row {number} has {odd:?}, which is not in the legend"),
                );
            }
            values.extend(letters.iter().filter_map(|letter| layer.legend.get(letter)));
        }
        values
    }
}

impl<T: Copy + DeserializeOwned, C: Copy + DeserializeOwned> HexMap<T, C> {
    /// Reads and checks `map.toml`. It may name only the `areas` given.
    pub fn load(components: &Components, areas: &[&str]) -> Result<Self, Vec<Flaw>> {
        let file: MapFile<T, C> = components.parse(FILE)?;
        let (columns, rows) = (file.columns, file.rows);
        let mut flaws = Flaws::default();
        let terrain = flaws.layer(&file.terrain, columns, rows);
        let country = flaws.layer(&file.country, columns, rows);
        let blank = |(terrain, country)| Cell {
            terrain,
            country,
            place: None,
            has_road: false,
            sides: Default::default(),
        };
        let cells = flaws.or(terrain.into_iter().zip(country).map(blank).collect())?;
        let mut map = Self {
            source: file.source,
            cells: Grid { columns, rows, cells },
            places: SortedMap::new(),
            names: Gazetteer::new("place"),
            areas: BTreeMap::new(),
            rivers: Vec::new(),
        };
        let mut flaws = Flaws::default();
        for place in file.place {
            map.add_place(place, &mut flaws);
        }
        for road in &file.road {
            for pair in road.hexes.windows(2) {
                let (from, to) = (*pair[0].get_ref(), *pair[1].get_ref());
                if !map.mark(from, to, |side| side.road = side.road.max(Some(road.kind))) {
                    let message = format!(
                        "the road {:?} jumps from {from} to {to}, which are not adjacent hexes of the map",
                        road.name
                    );
                    flaws.add(pair[1].span(), message);
                }
            }
        }
        for edge in &file.edge {
            let mut course = Vec::new();
            for hexside in &edge.hexsides {
                let pair = hexside.get_ref().split_once('/');
                let pair = pair.and_then(|(a, b)| a.parse().ok().zip(b.parse().ok()));
                course.extend(pair);
                if !pair.is_some_and(|(a, b)| {
                    map.mark(a, b, |side| side.edge = side.edge.max(Some(edge.kind)))
                }) {
                    let message = format!(
                        "{:?} in {:?} is no hexside: name two adjacent hexes, as in \"0101/0102\"",
                        hexside.get_ref(),
                        edge.name
                    );
                    flaws.add(hexside.span(), message);
                }
            }
            map.rivers.extend((edge.kind == EdgeKind::River).then(|| (edge.name.clone(), course)));
        }
        for (id, hexes) in file.areas {
            if let Err(fault) = Name::of(id).among("area", areas.iter().copied()) {
                let message = format!("{fault}; {}", fault.help.as_deref().unwrap_or_default());
                flaws.0.push(components.flaw(FILE, id.as_str(), message));
            }
            let hexes = hexes.iter().filter_map(|hex| map.on_map(hex, &mut flaws)).collect();
            map.areas.insert(Id::of(&id.as_str().to_ascii_lowercase()), hexes);
        }
        flaws.or(map)
    }

    fn on_map(&self, hex: &Spanned<Hex>, flaws: &mut Flaws) -> Option<Hex> {
        let found = self.cell(*hex.get_ref()).map(|_| *hex.get_ref());
        if found.is_none() {
            flaws.add(hex.span(), format!("hex {} is off the map", hex.get_ref()));
        }
        found
    }

    fn add_place(&mut self, place: Place, flaws: &mut Flaws) {
        let Some(hex) = self.on_map(&place.hex, flaws) else { return };
        for name in std::iter::once(&place.name).chain(&place.aliases) {
            if !self.names.add(name, hex) {
                flaws.add(place.hex.span(), format!("another place is also called {name:?}"));
            }
        }
        if let Some(cell) = self.cells.get_mut(hex) {
            cell.place = Some(place.kind);
        }
        let span = place.hex.span();
        if let Some(other) = self.places.insert(hex, place) {
            flaws.add(span, format!("hex {hex} already holds {}", other.name));
        }
    }

    /// Changes the hexside between two hexes, as seen from both. False if there is none.
    fn mark(&mut self, a: Hex, b: Hex, change: impl Fn(&mut Hexside)) -> bool {
        let on_map = self.cell(a).is_some() && self.cell(b).is_some();
        let Some(way) = a.direction_to(b).filter(|_| on_map) else { return false };
        for (hex, way) in [(a, way), (b, way.opposite())] {
            if let Some(cell) = self.cells.get_mut(hex) {
                change(&mut cell.sides[way as usize]);
                cell.has_road = cell.sides.iter().any(|side| side.road.is_some());
            }
        }
        true
    }
}
