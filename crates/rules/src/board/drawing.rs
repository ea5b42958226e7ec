//! A hex map as a [`Board`], ready for a game to add its own zones, features and boxes.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::map_file::{EdgeKind, PlaceKind, RoadKind};
use super::{Direction, Hex, HexMap};
use crate::SortedSet;
use crate::scene::{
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

/// Joins segments into lines that run from one end, junction or stop to the next.
fn chain(segments: impl IntoIterator<Item = Segment>, stops: &BTreeSet<Point>) -> Vec<Vec<Point>> {
    let mut links = BTreeMap::<Point, BTreeSet<Point>>::new();
    for (a, b) in segments {
        links.entry(a).or_default().insert(b);
        links.entry(b).or_default().insert(a);
    }
    let is_end =
        |point: &&Point| links.get(*point).map(BTreeSet::len) != Some(2) || stops.contains(*point);
    let (ends, bends): (BTreeSet<Point>, _) = links.keys().partition(is_end);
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

fn lines(stroke: Stroke, key: &str, chains: Vec<Vec<Point>>) -> impl Iterator<Item = Line> {
    chains.into_iter().map(move |points| Line { stroke, key: key.to_owned(), points })
}

fn paving(kind: RoadKind) -> (Stroke, &'static str) {
    match kind {
        RoadKind::Road => (Stroke::Road, "Road"),
        RoadKind::Highway => (Stroke::Highway, "Highway"),
    }
}

/// Outlines a set of hexes, washes them with `tint`, and names the zone among their facts.
pub fn add_zone(
    board: &mut Board,
    name: &str,
    hexes: &SortedSet<Hex>,
    stroke: Stroke,
    tint: Option<Colour>,
) {
    let sides = hexes.iter().flat_map(|&hex| Direction::ALL.map(|way| (hex, way)));
    let outer = sides.filter(|(hex, way)| !hexes.contains(&hex.step(*way)));
    let edge = chain(outer.map(|(hex, way)| hexside(hex, way)), &BTreeSet::new());
    board.lines.extend(lines(stroke, name, edge));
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
    /// The name of the open sea.
    pub sea: &'static str,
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
                board.labels.push(Label::new(name, at.plus(0, 37), style));
                place.facts.push(landmark.to_string());
            }
            place.facts.extend(cell.has_road.then(|| "Road".to_owned()));
            place.facts.extend((palette.country)(cell.country));
            board.size = Point::at(board.size.x.max(at.x + 52), board.size.y.max(at.y + 45));
            board.places.push(place);
        }
        // A bend is drawn as a curve, so roads must stop wherever they have to meet something.
        let is_stop = |hex: &Hex| {
            self.cell(*hex).is_some_and(|cell| {
                let roads = Direction::ALL.iter().filter(|way| cell.side(**way).road.is_some());
                cell.place.is_some() || roads.count() > 2
            })
        };
        let stops = self.hexes().filter(is_stop).map(centre).collect();
        for ((stroke, key), segments) in self.segments(palette) {
            board.lines.extend(lines(stroke, key, chain(segments, &stops)));
        }
        board.labels.splice(..0, self.country_labels(palette).chain(self.river_labels()));
        board
    }

    /// The stub of road that leaves the map from a hex on its edge.
    pub fn draw_exit(&self, hex: Hex) -> Option<Line> {
        let cell = self.cell(hex)?;
        let roads = Direction::ALL.into_iter().filter_map(|way| Some((cell.side(way).road?, way)));
        let (kind, back) = roads.max()?;
        let mut ways = [3, 2, 4, 1, 5].into_iter().map(|sixths| back.turned(sixths));
        let out = ways.find(|way| self.cell(hex.step(*way)).is_none())?;
        let ((stroke, key), points) = (paving(kind), vec![centre(hex), middle(hexside(hex, out))]);
        Some(Line { stroke, key: key.to_owned(), points })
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
                if let Some(sort) = here.side(way).road.map(paving) {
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
        best.into_iter().map(|(country, (_, hex))| match (palette.country)(country) {
            Some(name) => Label::new(name, centre(hex), Lettering::Country),
            None => Label::new(palette.sea, centre(hex), Lettering::Sea),
        })
    }

    /// Each long river's name goes beside a stretch that is clear of towns, near its middle.
    fn river_labels(&self) -> impl Iterator<Item = Label> {
        self.rivers().iter().filter_map(|(name, hexsides)| {
            let clearance =
                |hex: Hex| self.places().map(|(town, _)| town.distance(hex)).min().unwrap_or(0);
            let room = |run: &[(Hex, Hex)]| clearance(run[3].0).min(clearance(run[3].1)).min(3);
            let stretches = hexsides.windows(7).zip(3_usize..).filter(|(run, _)| room(run) >= 2);
            let (stretch, _) = stretches
                .max_by_key(|(run, at)| (room(run), Reverse(at.abs_diff(hexsides.len() / 2))))?;
            let point = |(a, b): (Hex, Hex)| middle((centre(a), centre(b)));
            let (from, to) = (point(stretch[1]), point(stretch[5]));
            let (across, down) = ((to.x - from.x).abs(), (to.y - from.y).abs());
            // Near enough to the angle of the stretch, without trigonometry.
            let steepness = 90 * down / (across + down).max(1);
            let falls = (to.x >= from.x) == (to.y >= from.y);
            let aside = (40 * steepness / 90, 40 - 40 * steepness / 90);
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
            chain([(a, b), (c, b), (c, d), (c, e)], &BTreeSet::new()),
            [vec![a, b, c], vec![c, d], vec![c, e]]
        );
        assert_eq!(chain([(a, b), (b, c), (c, a)], &BTreeSet::new()), [vec![a, b, c, a]]);
        assert_eq!(chain([(a, b), (b, c)], &BTreeSet::from([b])), [[a, b], [b, c]]);
    }
}
