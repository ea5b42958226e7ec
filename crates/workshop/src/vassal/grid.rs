//! A `HexGrid` with its `HexGridNumbering`, and how its picture lies on our sheet.
//!
//! VASSAL counts raw columns `dx` apart from `x0`, and raw rows `dy` apart from `y0`, with odd raw
//! columns half a hex further down. A sideways grid is the same with x and y exchanged.

use super::Element;

/// Our hexes are so far apart, across and down.
const PITCH: [f64; 2] = [78.0, 90.0];
const MOST: i32 = 99;

struct Lattice {
    origin: [f64; 2],
    pitch: [f64; 2],
    sideways: bool,
}

/// From raw columns and rows to their numbers.
#[derive(Clone, Copy)]
struct Numbering {
    /// The numbers of the hex at the origin.
    first: [i32; 2],
    /// 1, or -1 where they descend.
    step: [i32; 2],
    /// Whether odd raw columns are numbered one row on.
    stagger: bool,
}

pub struct HexLayout {
    pub columns: u8,
    pub rows: u8,
    /// From the picture's pixels to the sheet.
    pub matrix: [f64; 6],
    /// Even columns are low in the module, so each column has the next number here.
    pub shifted: bool,
    /// How the numbers here differ from the module's.
    pub remarks: Vec<&'static str>,
}

impl Lattice {
    fn of(grid: &Element) -> Option<Self> {
        let dy = grid.number("dy").unwrap_or(64.0);
        let pitch = [grid.number("dx").unwrap_or(dy * 0.75_f64.sqrt()), dy];
        let origin = [grid.number("x0").unwrap_or(0.0), grid.number("y0").unwrap_or(32.0)];
        pitch.iter().all(|one| *one >= 4.0).then_some(Self {
            origin,
            pitch,
            sideways: grid.flag("sideways") == Some(true),
        })
    }

    fn turned<T>(&self, [x, y]: [T; 2]) -> [T; 2] {
        if self.sideways { [y, x] } else { [x, y] }
    }

    /// The first and last raw hexes of the outermost columns that lie well within a part of the picture.
    fn rim(&self, [low, high]: [[f64; 2]; 2]) -> Vec<[i32; 2]> {
        let (low, high) = (self.turned(low), self.turned(high));
        let range = |axis: usize, shift: f64| {
            let steps =
                |edge: [f64; 2]| (edge[axis] - self.origin[axis]) / self.pitch[axis] - shift;
            [(steps(low) + 0.25).ceil() as i32, (steps(high) - 0.25).floor() as i32]
        };
        let [first, last] = range(0, 0.0);
        let ends =
            |column: i32| range(1, f64::from(column.rem_euclid(2)) / 2.0).map(|row| [column, row]);
        [first, last.min(first + 1), last].into_iter().flat_map(ends).collect()
    }
}

impl Numbering {
    /// Descending numbers count back from a length of the container. VASSAL divides its height by `dx` and its
    /// width by `dy` for that, whichever way the grid lies. Letters count from A as 1.
    fn of(numbering: &Element, lattice: &Lattice, [width, height]: [f64; 2]) -> Self {
        let from_end = [width / lattice.pitch[1], height / lattice.pitch[0]]
            .map(|one| (one + 0.5).floor() as i32);
        let descends = ["hDescend", "vDescend"].map(|name| numbering.flag(name) == Some(true));
        let (from_end, descends) = (lattice.turned(from_end), lattice.turned(descends));
        let first = |axis: usize, offset: &str, kind: &str| {
            numbering.number(offset).unwrap_or(1.0) as i32
                + i32::from(numbering.starts(kind, 'A'))
                + if descends[axis] { from_end[axis] } else { 0 }
        };
        Self {
            first: [first(0, "hOff", "hType"), first(1, "vOff", "vType")],
            step: descends.map(|descends| if descends { -1 } else { 1 }),
            stagger: numbering.flag("stagger").unwrap_or(true),
        }
    }

    /// Numbers from 0101 at the first hex in the picture. A sideways picture is turned, never mirrored.
    fn afresh(lattice: &Lattice, rim: &[[i32; 2]]) -> Self {
        let mut new = Self {
            first: [0, 0],
            step: [1, if lattice.sideways { -1 } else { 1 }],
            stagger: false,
        };
        new.first[0] = 1 - new.span(rim, 0)[0];
        new.stagger = new.is_even_low();
        new.first[1] = 1 - new.span(rim, 1)[0];
        new
    }

    fn number(&self, [column, row]: [i32; 2]) -> [i32; 2] {
        let row = row + i32::from(self.stagger && column % 2 != 0);
        [self.first[0] + self.step[0] * column, self.first[1] + self.step[1] * row]
    }

    fn span(&self, rim: &[[i32; 2]], axis: usize) -> [i32; 2] {
        let numbers = rim.iter().map(|hex| self.number(*hex)[axis]);
        [numbers.clone().min().unwrap_or(0), numbers.max().unwrap_or(0)]
    }

    /// Low is towards the higher row numbers.
    fn is_even_low(&self) -> bool {
        let origin_is_low = self.stagger == (self.step[1] > 0);
        origin_is_low == (self.first[0] % 2 == 0)
    }

    fn matrix(&self, lattice: &Lattice) -> [f64; 6] {
        let [column, row] = self.first.map(f64::from);
        let centre =
            [PITCH[0] * column - 26.0, PITCH[1] * row - 45.0 + 45.0 * column.rem_euclid(2.0)];
        let zoom =
            [0, 1].map(|axis| f64::from(self.step[axis]) * PITCH[axis] / lattice.pitch[axis]);
        let [x, y] = [0, 1].map(|axis| centre[axis] - zoom[axis] * lattice.origin[axis]);
        if lattice.sideways {
            [0.0, zoom[1], zoom[0], 0.0, x, y]
        } else {
            [zoom[0], 0.0, 0.0, zoom[1], x, y]
        }
    }
}

/// The module's own numbers, unless a sheet of ours cannot have them.
fn usable(
    numbering: &Element,
    lattice: &Lattice,
    size: [f64; 2],
    rim: &[[i32; 2]],
) -> Result<Numbering, &'static str> {
    let own = Numbering::of(numbering, lattice, size);
    let fits = |axis| {
        (1..=MOST - i32::from(axis == 0 && own.is_even_low())).contains(&own.span(rim, axis)[1])
    };
    if (own.step[0] == own.step[1]) == lattice.sideways {
        Err(
            "The module's numbers would need the map mirrored, so the hexes are numbered afresh from 0101.",
        )
    } else if !fits(0) || !fits(1) {
        Err("The module's numbers go beyond 1 to 99, so the hexes are numbered afresh from 0101.")
    } else {
        Ok(own)
    }
}

/// `bounds` are the corners of the board or zone that the grid covers.
pub fn lay_out(grid: &Element, bounds: [[f64; 2]; 2]) -> Option<HexLayout> {
    let lattice = Lattice::of(grid)?;
    let (rim, size) = (lattice.rim(bounds), [0, 1].map(|axis| bounds[1][axis] - bounds[0][axis]));
    let written = grid.children.iter().find(|one| one.class() == "HexGridNumbering");
    let own =
        written.ok_or("The module does not number its hexes, so they are numbered from 0101.");
    let own = own.and_then(|numbering| usable(numbering, &lattice, size, &rim));
    let mut numbering = own.unwrap_or_else(|_| Numbering::afresh(&lattice, &rim));
    let (shifted, kept) = (numbering.is_even_low(), written.filter(|_| own.is_ok()));
    numbering.first[0] += i32::from(shifted);
    let [across, down] = [0, 1].map(|axis| numbering.span(&rim, axis));
    let remarks = [
        (
            shifted,
            "The module's even columns sit low, and the rules need odd ones to. So each column has the next number here: its 0101 is 0201.",
        ),
        (
            kept.is_some_and(|one| one.starts("first", 'V')),
            "The module puts the row first, and here the column comes first.",
        ),
        (
            kept.is_some_and(|one| one.starts("hType", 'A') || one.starts("vType", 'A')),
            "Its letters are numbers here: A is 01.",
        ),
        (across[0] < 1 || down[0] < 1, "Hexes in a column or row numbered below 01 are left out."),
        (across[1] > MOST || down[1] > MOST, "Hexes beyond the 99th column or row are left out."),
        (lattice.sideways, "The picture is turned, so that its hexes have flat tops."),
    ];
    let remarks = own
        .err()
        .into_iter()
        .chain(remarks.into_iter().filter_map(|(holds, words)| holds.then_some(words)));
    let [columns, rows] = [across, down].map(|[_, last]| last.clamp(1, MOST) as u8);
    Some(HexLayout {
        columns,
        rows,
        matrix: numbering.matrix(&lattice),
        shifted,
        remarks: remarks.collect(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use fieldpost_rules::board::drawing::centre;

    /// A board of 400 by 300 pixels, with hexes 40 apart across and 50 down, from (30, 35).
    fn layout(sideways: bool, numbering: &str) -> HexLayout {
        let text = format!(
            "<HexGrid dx='40' dy='50' x0='30' y0='35' sideways='{sideways}'><HexGridNumbering {numbering}/></HexGrid>"
        );
        lay_out(&Element::read(text.as_bytes()).unwrap(), [[0.0, 0.0], [400.0, 300.0]]).unwrap()
    }

    #[track_caller]
    fn assert_centre(layout: &HexLayout, (x, y): (f64, f64), hex: &str) {
        let ([a, b, c, d, e, f], wanted) = (layout.matrix, centre(hex.parse().unwrap()));
        let found = [a * x + c * y + e, b * x + d * y + f].map(|one| one.round() as i32);
        assert_eq!(found, [wanted.x, wanted.y], "{hex}");
        assert!(a * d - b * c > 0.0, "the picture is mirrored");
    }

    /// The names are worked out by hand, as `HexGridNumbering.getColumn` and `getRow` would give them.
    #[test]
    fn hexes_keep_the_numbers_that_vassal_gives_them() {
        let staggered = layout(false, "stagger='true' hOff='1' vOff='1'");
        assert_centre(&staggered, (30.0, 35.0), "0101");
        assert_centre(&staggered, (70.0, 60.0), "0202");
        assert_eq!((staggered.columns, staggered.rows, staggered.remarks.len()), (10, 6, 0));

        let plain = layout(false, "stagger='false' hOff='2' vOff='1'");
        assert_centre(&plain, (30.0, 85.0), "0202");
        assert_centre(&plain, (70.0, 60.0), "0301");

        // Both count back from 8: 400 over 50, and 300 over 40.
        let descending =
            layout(false, "stagger='true' hOff='2' vOff='1' hDescend='true' vDescend='true'");
        assert_centre(&descending, (30.0, 35.0), "1009");
        assert_centre(&descending, (70.0, 60.0), "0908");

        let sideways = layout(true, "stagger='false' hOff='1' vOff='1' hDescend='true'");
        assert_centre(&sideways, (35.0, 30.0), "0109");
        assert_centre(&sideways, (110.0, 70.0), "0208");
    }

    #[test]
    fn low_even_columns_move_every_number_by_one_column_and_say_so() {
        let even = layout(false, "stagger='false' hOff='1' vOff='1'");
        assert_centre(&even, (30.0, 35.0), "0201");
        assert_centre(&even, (70.0, 60.0), "0301");
        assert!(even.shifted && even.remarks[0].contains("0101 is 0201"));
    }

    #[test]
    fn numbers_that_would_mirror_the_map_are_made_afresh() {
        let mirrored = layout(false, "stagger='true' hOff='1' vOff='1' hDescend='true'");
        assert_centre(&mirrored, (30.0, 35.0), "0101");
        assert!(!mirrored.shifted && mirrored.remarks[0].contains("afresh"));
    }
}
