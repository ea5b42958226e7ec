//! A position laid out on the map, so that the rules can ask questions of it.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::sync::Arc;

use crate::BackToIraq;
use crate::rules::advanced::targets::Secrets;
use crate::rules::counters::{Camp, Counter, Factors, Mobility, Nation};
use crate::rules::geography::{Cell, Terrain};
use crate::rules::position::Position;
use crate::rules::stacking::Stack;
use fieldpost_rules::board::map_file::{EdgeKind, PlaceKind};
use fieldpost_rules::board::{Direction, Grid, Hex};
use fieldpost_rules::id::in_turn;
use fieldpost_rules::{Fault, SortedMap, Sorting, UnitId};

/// A unit on the map.
#[derive(Clone, Copy, Debug)]
pub struct Piece<'a> {
    pub id: UnitId,
    pub hex: Hex,
    pub counter: &'a Counter,
    pub reduced: bool,
    pub dismounted: bool,
}

impl Piece<'_> {
    pub fn nation(&self) -> Nation {
        self.counter.nation
    }

    pub fn camp(&self) -> Camp {
        self.nation().camp()
    }

    /// The factors on the face that is up.
    pub fn factors(&self) -> Factors {
        self.counter.reduced.filter(|_| self.reduced).unwrap_or(self.counter.full)
    }

    /// A dismounted unit is infantry (10.21).
    pub fn mobility(&self) -> Mobility {
        if self.dismounted { Mobility::Foot } else { self.counter.kind.mobility() }
    }

    pub fn is(&self, mobility: Mobility) -> bool {
        self.mobility() == mobility
    }

    /// Whether it fights as a mechanized unit, as special operations forces do (2.8).
    pub fn has_vehicles(&self) -> bool {
        matches!(self.mobility(), Mobility::Mechanized | Mobility::SpecialOps)
    }

    /// 2.11.
    pub fn has_two_steps(&self) -> bool {
        self.counter.reduced.is_some() && !self.reduced
    }

    /// Whether it may attack with no other nation beside it (11.24).
    pub fn may_lead(&self) -> bool {
        self.camp() == Camp::Militant || self.nation().is_great_power()
    }

    /// The same unit, imagined in another hex.
    pub fn at(self, hex: Hex) -> Self {
        Self { hex, ..self }
    }
}

pub fn ids(pieces: &[Piece<'_>]) -> Vec<UnitId> {
    pieces.iter().map(|piece| piece.id).collect()
}

/// The hexes of some pieces, by their total strength, greatest first.
pub fn strongest_hexes(pieces: &[Piece<'_>], strength: impl Fn(&Piece<'_>) -> u32) -> Vec<Hex> {
    let mut totals: SortedMap<Hex, u32> = SortedMap::new();
    pieces.iter().for_each(|piece| *totals.entry(piece.hex).or_default() += strength(piece));
    let mut hexes: Vec<Hex> = totals.keys().copied().collect();
    hexes.order_by(|hex| Reverse(totals.get(hex)));
    hexes
}

pub struct Field<'a> {
    pub game: &'a BackToIraq,
    pub position: &'a Position,
    /// What the reader knows of the markers. The rules themselves have none, and allow for anything.
    pub known: Option<&'a Secrets>,
    /// In id order.
    pub pieces: Vec<Piece<'a>>,
    pub stacks: Grid<Stack>,
    pub(crate) zones: OnceCell<Grid<bool>>,
    /// One for each [`Network`](crate::rules::supply::Network).
    pub(crate) supply_roads: [OnceCell<Arc<Grid<bool>>>; 3],
    /// Whether each headquarters that has been asked about can pass on supply.
    pub(crate) lifelines: std::cell::Cell<SortedMap<UnitId, bool>>,
    /// The last unit whose supply line was traced, and whether it holds. A move asks several times.
    pub(crate) last_line: std::cell::Cell<Option<((UnitId, Hex), bool)>>,
    /// The searches made for the last stack that was asked where it can go.
    pub(crate) reaches: std::cell::RefCell<crate::rules::routes::Reaches>,
}

impl<'a> Field<'a> {
    pub fn new(game: &'a BackToIraq, position: &'a Position, known: Option<&'a Secrets>) -> Self {
        let mut stacks: Grid<Stack> = game.land.map.grid();
        let mut pieces = Vec::with_capacity(position.units.len());
        let (mut is_reduced, mut is_dismounted) =
            (in_turn(&position.reduced), in_turn(&position.dismounted));
        let mut roll = game.counters.roll.as_slice();
        for (&id, &hex) in &position.units {
            let Some(at) = roll.iter().position(|(counter, _)| counter.id == id) else { continue };
            let (counter, alone) = &roll[at];
            roll = &roll[at + 1..];
            let (reduced, dismounted) = (is_reduced(id), is_dismounted(id));
            stacks.get_mut(hex).into_iter().for_each(|stack| *stack = stack.and(*alone));
            pieces.push(Piece { id, hex, counter, reduced, dismounted });
        }
        Self {
            game,
            position,
            known,
            pieces,
            stacks,
            zones: OnceCell::new(),
            supply_roads: Default::default(),
            lifelines: Default::default(),
            last_line: Default::default(),
            reaches: Default::default(),
        }
    }

    pub fn piece(&self, id: UnitId) -> Option<Piece<'a>> {
        let at = self.pieces.binary_search_by_key(&id, |piece| piece.id).ok()?;
        self.pieces.get(at).copied()
    }

    /// Those of `units` that are on the map.
    pub fn present(&self, units: &[UnitId]) -> Vec<Piece<'a>> {
        units.iter().filter_map(|id| self.piece(*id)).collect()
    }

    /// One or more different units of the side whose turn it is, all on the map.
    pub fn own(&self, units: &[UnitId]) -> Result<Vec<Piece<'a>>, Fault> {
        if units.is_empty() {
            return Err(Fault::new("the order names no units"));
        }
        let find = |(at, id): (usize, &UnitId)| {
            let fault = |why: &str| Err(Fault::new(format!("{id} {why}")).word(id));
            match self.piece(*id) {
                None if self.position.eliminated.contains(id) => fault("has been eliminated"),
                None => fault("is not on the map"),
                Some(piece) if piece.camp() != self.position.phase.camp() => {
                    fault("is an enemy unit")
                }
                Some(_) if units[..at].contains(id) => fault("is named twice"),
                Some(piece) => Ok(piece),
            }
        };
        units.iter().enumerate().map(find).collect()
    }

    pub fn one_of_own(&self, unit: UnitId) -> Result<Piece<'a>, Fault> {
        self.own(&[unit])?.pop().ok_or_else(|| Fault::new("the order names no units"))
    }

    /// A side's eliminated units.
    pub fn losses(&self, camp: Camp) -> Vec<UnitId> {
        let own = |id: &UnitId| {
            self.game.counters.units.get(id).is_some_and(|counter| counter.nation.camp() == camp)
        };
        self.position.eliminated.iter().copied().filter(own).collect()
    }

    pub fn of(&self, camp: Camp) -> impl Iterator<Item = Piece<'a>> {
        self.pieces.iter().copied().filter(move |piece| piece.camp() == camp)
    }

    pub fn stack(&self, hex: Hex) -> Vec<Piece<'a>> {
        self.pieces.iter().copied().filter(|piece| piece.hex == hex).collect()
    }

    pub fn holds(&self, hex: Hex, camp: Camp) -> bool {
        self.stacks.at(hex).camp() == Some(camp)
    }

    pub fn is_next_to(&self, hex: Hex, camp: Camp) -> bool {
        self.game.land.map.around(hex).any(|(_, next)| self.holds(next, camp))
    }

    pub fn cell(&self, hex: Hex) -> Option<&'a Cell> {
        self.game.land.map.cell(hex)
    }

    pub fn edge(&self, from: Hex, way: Direction) -> Option<EdgeKind> {
        self.cell(from)?.side(way).edge
    }

    /// The town or city in a hex, unless it lies in ruins (13.12).
    pub fn place(&self, hex: Hex) -> Option<PlaceKind> {
        self.cell(hex)?.place.filter(|_| !self.position.ruined.contains(&hex))
    }

    /// The terrain as it counts now: cities are clear (10.10) until they are ruined (13.12),
    /// and salt pans are marsh in bad weather (10.14). Off the map is sea.
    pub fn terrain(&self, hex: Hex) -> Terrain {
        match self.cell(hex).map(|cell| cell.terrain) {
            None => Terrain::Sea,
            Some(_) if self.game.land.is_city(hex) => {
                self.place(hex).map_or(Terrain::Rough, |_| Terrain::Clear)
            }
            Some(Terrain::SaltPan) if self.position.bad_weather.is_some() => Terrain::Marsh,
            Some(terrain) => terrain,
        }
    }

    pub fn label(&self, hex: Hex) -> String {
        self.game.land.map.label(hex)
    }
}
