//! Stacking (8.1 to 8.5).

use crate::rules::counters::{Camp, Counter, Kind};
use crate::rules::field::{Field, Piece};
use fieldpost_rules::board::Hex;
use fieldpost_rules::{Fault, Sorting, UnitId};

/// 8.2.
pub const MOST_AIR_UNITS: usize = 4;

/// The classes that have a limit each, and those limits under 8.2 and 8.3.
const CLASSES: [(&str, usize, usize); 4] = [
    ("mobile ground units", 4, 2),
    ("air units", MOST_AIR_UNITS, 2),
    ("base", 1, 1),
    ("guerrilla unit", 1, 1),
];

/// SOF markers are one to a hex by 19.2, and naval markers do not count.
fn class(counter: &Counter) -> Option<usize> {
    match counter.kind {
        Kind::Sof | Kind::Awg | Kind::Sag => None,
        Kind::Air => Some(1),
        Kind::Base => Some(2),
        Kind::Guerrilla => Some(3),
        _ => Some(0),
    }
}

/// A stack, counted by class.
#[derive(Clone, Copy, Default)]
struct Tally {
    first_rate: [usize; 4],
    others: [usize; 4],
}

impl Tally {
    fn of<'a>(counters: impl IntoIterator<Item = &'a Counter>) -> Self {
        let mut tally = Self::default();
        counters.into_iter().for_each(|counter| tally.add(counter));
        tally
    }

    fn add(&mut self, counter: &Counter) {
        let counts =
            if counter.nation.is_first_rate() { &mut self.first_rate } else { &mut self.others };
        class(counter).into_iter().for_each(|class| counts[class] += 1);
    }

    /// The fewest units that must go: the excess over the lower limits (8.4),
    /// or all that impose those and the excess over the higher.
    fn excess(&self) -> usize {
        let (mut mixed, mut purged) = (0, 0);
        for (class, (_, high, low)) in CLASSES.into_iter().enumerate() {
            mixed += (self.first_rate[class] + self.others[class]).saturating_sub(low);
            purged += self.first_rate[class].saturating_sub(high) + self.others[class];
        }
        mixed.min(purged)
    }

    fn fault(&self, place: &str) -> Fault {
        let (high, low) = (self.others == [0; 4], self.first_rate == [0; 4]);
        let rule = if high {
            "8.2"
        } else if low {
            "8.3"
        } else {
            "8.4"
        };
        let limits =
            CLASSES.into_iter().map(|(name, most, least)| (name, if high { most } else { least }));
        let mut broken = limits
            .enumerate()
            .filter(|(class, (_, limit))| self.first_rate[*class] + self.others[*class] > *limit);
        let (name, limit) = broken.next().map_or(("units", 0), |(_, broken)| broken);
        Fault::against(rule, format!("{place} would be overstacked: it holds only {limit} {name}"))
    }
}

/// Whether some units would fit in an empty hex.
pub fn may_stack(counters: &[&Counter]) -> bool {
    Tally::of(counters.iter().copied()).excess() == 0
}

impl<'a> Field<'a> {
    fn camp_of(&self, coming: &[&Counter]) -> Camp {
        let camp = coming.first().and_then(|first| self.politics.side_of(first.nation));
        camp.unwrap_or(self.position.side)
    }

    /// A hex's stack once `coming` have joined those there that `stay`.
    fn tally(&self, hex: Hex, coming: &[&Counter], stay: impl Fn(&Piece<'_>) -> bool) -> Tally {
        let there = self.stack(hex, self.camp_of(coming));
        let there =
            there.filter(|piece| stay(piece) && coming.iter().all(|one| one.id != piece.id));
        Tally::of(there.map(|piece| piece.counter).chain(coming.iter().copied()))
    }

    pub fn has_room(&self, hex: Hex, coming: &[&Counter]) -> bool {
        self.tally(hex, coming, |_| true).excess() == 0
    }

    /// Which hexes have room for `coming` among those that `stay`, for asking of many.
    pub fn room_for<'f>(
        &'f self,
        coming: &'f [&Counter],
        stay: impl Fn(&Piece<'_>) -> bool + 'f,
    ) -> impl Fn(Hex) -> bool + 'f {
        let (camp, fit) = (self.camp_of(coming), may_stack(coming));
        move |hex| {
            fit && (!self.presence(hex, camp).any || self.tally(hex, coming, &stay).excess() == 0)
        }
    }

    pub fn check_room(&self, hex: Hex, coming: &[&Counter]) -> Result<(), Fault> {
        self.check_room_among(hex, coming, |_| true)
    }

    /// Nobody may overstack on purpose (8.5), but units that can still leave need not be counted.
    pub fn check_room_among(
        &self,
        hex: Hex,
        coming: &[&Counter],
        stay: impl Fn(&Piece<'_>) -> bool,
    ) -> Result<(), Fault> {
        let tally = self.tally(hex, coming, stay);
        if tally.excess() == 0 { Ok(()) } else { Err(tally.fault(&self.label(hex))) }
    }

    /// Every stack that is over its limits.
    pub fn overstacked(&self) -> Vec<(Hex, Camp)> {
        let mut units: Vec<_> =
            self.pieces().iter().map(|piece| ((piece.hex, piece.camp), piece.counter)).collect();
        units
            .order_by(|((hex, camp), _)| u32::from_be_bytes([0, hex.column, hex.row, *camp as u8]));
        let stacks = units.chunk_by(|one, next| one.0 == next.0);
        let over = stacks.filter(|stack| Tally::of(stack.iter().map(|unit| unit.1)).excess() > 0);
        over.map(|stack| stack[0].0).collect()
    }

    /// The units of the first overstacked hex that could be among the fewest to go (8.5).
    pub fn surplus(&self) -> Vec<Piece<'a>> {
        let Some(&(hex, camp)) = self.overstacked().first() else { return Vec::new() };
        let excess = |gone: Option<UnitId>| {
            let left = self.stack(hex, camp).filter(|piece| Some(piece.id) != gone);
            Tally::of(left.map(|piece| piece.counter)).excess()
        };
        self.stack(hex, camp).filter(|piece| excess(Some(piece.id)) < excess(None)).collect()
    }
}
