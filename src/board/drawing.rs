//! A hex map as a [`Board`], ready for a game to add its own zones, features and boxes.

use std::collections::{BTreeMap, BTreeSet};

use super::map_file::{EdgeKind, PlaceKind, RoadKind};
use super::{Direction, Hex, HexMap};
use crate::rules::scene::{
    Board, Colour, Feature, Ground, Label, Landmark, Lettering, Line, Place, Point, Shape, Stroke,
};

/// A hex's corners from its centre, clockwise from the left end of its north side.
pub const CORNERS: [(i32, i32); 6] =
    [(-26, -45), (26, -45), (52, 0), (26, 45), (-26, 45), (-52, 0)];

type Segment = (Point, Point);

pub fn centre(hex: Hex) -> Point {
    let (column, row) = (i32::from(hex.column), i32::from(hex.row));
    Point::at(78 * column - 26, 90 * row - 45 + 45 * (column % 2))
}

fn hexside(hex: Hex, way: Direction) -> Segment {
    let corner = |index: usize| centre(hex).plus(CORNERS[index % 6].0, CORNERS[index % 6].1);
    (corner(way as usize), corner(way as usize + 1))
}

fn middle((a, b): Segment) -> Point {
    Point::at(a.x.midpoint(b.x), a.y.midpoint(b.y))
}

/// Joins segments into lines that run from one end or junction to the next.
fn chain(segments: impl IntoIterator<Item = Segment>) -> Vec<Vec<Point>> {
    let mut links = BTreeMap::<Point, BTreeSet<Point>>::new();
    for (a, b) in segments {
        links.entry(a).or_default().insert(b);
        links.entry(b).or_default().insert(a);
    }
    let (ends, bends): (BTreeSet<Point>, _) =
        links.keys().partition(|point| links[point].len() != 2);
    let mut leave = |from: Point| {
        let to = links.get_mut(&from)?.pop_first()?;
        links.get_mut(&to)?.remove(&from);
        Some(to)
    };
    let mut lines = Vec::new();
    // Whatever is left after the ends is a ring.
    for &start in ends.iter().chain(&bends) {
        while let Some(mut point) = leave(start) {
            let mut line = vec![start, point];
            while let Some(next) = (!ends.contains(&point)).then(|| leave(point)).flatten() {
                line.push(next);
                point = next;
            }
            lines.push(line);
        }
    }
    lines
}

fn lines(stroke: Stroke, key: &str, segments: Vec<Segment>) -> impl Iterator<Item = Line> {
    chain(segments).into_iter().map(move |points| Line { stroke, key: key.to_owned(), points })
}

/// Outlines a set of hexes, washes them with `tint`, and names the zone among their facts.
pub fn add_zone(
    board: &mut Board,
    name: &str,
    hexes: &BTreeSet<Hex>,
    stroke: Stroke,
    tint: Option<Colour>,
) {
    let sides = hexes.iter().flat_map(|&hex| Direction::ALL.map(|way| (hex, way)));
    let outer = sides.filter(|(hex, way)| !hexes.contains(&hex.step(*way)));
    board.lines.extend(lines(stroke, name, outer.map(|(hex, way)| hexside(hex, way)).collect()));
    for place in &mut board.places {
        if Hex::from_id(place.id).is_some_and(|hex| hexes.contains(&hex)) {
            place.tint = tint.or(place.tint);
            place.facts.push(name.to_owned());
        }
    }
}

/// What a game's terrains and countries look like.
pub struct Palette<T, C> {
    /// The paint and the name of a terrain.
    pub terrain: fn(T) -> (Ground, &'static str),
    /// The name of a country; none for the open sea.
    pub country: fn(C) -> Option<String>,
}

impl<T: Copy, C: Copy + Ord> HexMap<T, C> {
    /// The hexes with their roads, rivers, coasts, borders, towns and names.
    pub fn draw(&self, palette: &Palette<T, C>) -> Board {
        let mut board = Board::default();
        let names: BTreeMap<Hex, &str> =
            self.places().map(|(hex, one)| (hex, &*one.name)).collect();
        for (hex, cell) in self.hexes().filter_map(|hex| Some((hex, self.cell(hex)?))) {
            let (ground, terrain) = (palette.terrain)(cell.terrain);
            let (name, at) = (names.get(&hex).copied().unwrap_or_default(), centre(hex));
            let mut place = Place::new(hex.into(), name, at, Shape::Hex);
            (place.ground, place.terrain) = (ground, terrain.to_owned());
            if let Some(kind) = cell.place {
                let (landmark, style) = match kind {
                    PlaceKind::City => (Landmark::City, Lettering::City),
                    PlaceKind::Town => (Landmark::Town, Lettering::Town),
                };
                board.features.push(Feature { landmark, at });
                board.labels.push(Label::new(name, at.plus(0, 39), style));
                place.facts.push(landmark.to_string());
            }
            place.facts.extend(cell.has_road.then(|| "Road".to_owned()));
            place.facts.extend((palette.country)(cell.country));
            board.size = Point::at(board.size.x.max(at.x + 52), board.size.y.max(at.y + 45));
            board.places.push(place);
        }
        for ((stroke, key), segments) in self.segments(palette) {
            board.lines.extend(lines(stroke, key, segments));
        }
        board.labels.splice(..0, self.country_labels(palette).chain(self.river_labels()));
        board
    }

    fn segments(&self, palette: &Palette<T, C>) -> BTreeMap<(Stroke, &str), Vec<Segment>> {
        let mut found = BTreeMap::<_, Vec<Segment>>::new();
        let is_wet = |terrain| (palette.terrain)(terrain).0 == Ground::Water;
        let is_claimed = |country| (palette.country)(country).is_some();
        for hex in self.hexes() {
            for (way, next) in self.around(hex).filter(|(_, next)| hex < *next) {
                let Some((here, there)) = self.cell(hex).zip(self.cell(next)) else { continue };
                let coast = is_wet(here.terrain) != is_wet(there.terrain);
                let border = here.country != there.country
                    && is_claimed(here.country)
                    && is_claimed(there.country);
                let edge = here.side(way).edge.map(|kind| match kind {
                    EdgeKind::River => (Stroke::River, "River"),
                    EdgeKind::Escarpment => (Stroke::Escarpment, "Escarpment"),
                    EdgeKind::Water => (Stroke::Channel, "All-water hexside"),
                });
                let (coast, border) = (
                    coast.then_some((Stroke::Coast, "")),
                    border.then_some((Stroke::Border, "Border")),
                );
                for sort in [coast, border, edge].into_iter().flatten() {
                    found.entry(sort).or_default().push(hexside(hex, way));
                }
                let road = here.side(way).road.map(|kind| match kind {
                    RoadKind::Road => (Stroke::Road, "Road"),
                    RoadKind::Highway => (Stroke::Highway, "Highway"),
                });
                if let Some(sort) = road {
                    found.entry(sort).or_default().push((centre(hex), centre(next)));
                }
            }
        }
        found
    }

    /// Each country's name goes where it has most room, clear of towns and other countries.
    fn country_labels(&self, palette: &Palette<T, C>) -> impl Iterator<Item = Label> {
        let open = |hex: Hex| self.cell(hex).filter(|cell| cell.place.is_none());
        let mut best = BTreeMap::<C, (i32, Hex)>::new();
        for (hex, cell) in self.hexes().filter_map(|hex| Some((hex, open(hex)?))) {
            // Letters run across, so the window is wide and low, and its middle counts most.
            let window = (-5..=5_i8).flat_map(|across| (-2..=2_i8).map(move |down| (across, down)));
            let room = window.map(|(across, down)| {
                let near = Hex {
                    column: hex.column.wrapping_add_signed(across),
                    row: hex.row.wrapping_add_signed(down),
                };
                let near = open(near).filter(|near| near.country == cell.country);
                let weight = i32::from(6 - across.abs()) * i32::from(3 - down.abs()).pow(2);
                near.map_or(0, |near| if near.has_road { weight * 3 } else { weight * 4 })
            });
            let entry = best.entry(cell.country).or_insert((0, hex));
            *entry = (room.sum(), hex).max(*entry);
        }
        best.into_iter().filter_map(|(country, (_, hex))| {
            Some(Label::new((palette.country)(country)?, centre(hex), Lettering::Country))
        })
    }

    /// Each long river's name goes beside the stretch that is farthest from any town.
    fn river_labels(&self) -> impl Iterator<Item = Label> {
        self.rivers().iter().filter_map(|(name, hexsides)| {
            let clearance =
                |hex: Hex| self.places().map(|(town, _)| town.distance(hex)).min().unwrap_or(0);
            let stretches = hexsides.windows(7);
            let stretch = stretches.max_by_key(|run| clearance(run[3].0) + clearance(run[3].1))?;
            let point = |(a, b): (Hex, Hex)| middle((centre(a), centre(b)));
            let (from, to) = (point(stretch[1]), point(stretch[5]));
            let (across, down) = ((to.x - from.x).abs(), (to.y - from.y).abs());
            // Near enough to the angle of the stretch, without trigonometry.
            let steepness = 90 * down / (across + down).max(1);
            let falls = (to.x >= from.x) == (to.y >= from.y);
            let aside = (32 * steepness / 90, 32 - 32 * steepness / 90);
            let at = middle((from, to)).plus(if falls { aside.0 } else { -aside.0 }, -aside.1);
            let slant = if falls { steepness } else { -steepness };
            Some(Label { slant, ..Label::new(name, at, Lettering::River) })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbours_share_the_hexside_between_them() {
        for hex in [Hex { column: 25, row: 16 }, Hex { column: 26, row: 16 }] {
            for way in Direction::ALL {
                let (a, b) = hexside(hex, way);
                assert_eq!(hexside(hex.step(way), way.opposite()), (b, a));
            }
        }
    }

    #[test]
    fn lines_break_at_junctions_and_close_rings() {
        let [a, b, c, d, e] = [0, 1, 2, 3, 4].map(|x| Point::at(x, 0));
        assert_eq!(
            chain([(a, b), (c, b), (c, d), (c, e)]),
            [vec![a, b, c], vec![c, d], vec![c, e]]
        );
        assert_eq!(chain([(a, b), (b, c), (c, a)]), [vec![a, b, c, a]]);
    }
}
