//! A position read together with the components.

use std::cell::OnceCell;
use std::cmp::Reverse;

use crate::DecisionIraq;
use crate::rules::counters::{Face, Kind, Role};
use crate::rules::position::Position;
use crate::rules::regions::Spot;
use crate::rules::sides::Camp;
use fieldpost_rules::fault::require;
use fieldpost_rules::{Fault, Id, UnitId};

/// A unit on the map.
#[derive(Clone, Copy, Debug)]
pub struct Piece<'a> {
    pub id: UnitId,
    pub kind: &'a Kind,
    pub level: u8,
    pub face: Face,
    pub at: Spot,
}

impl Piece<'_> {
    pub fn camp(&self) -> Camp {
        self.kind.camp()
    }

    pub fn is(&self, role: Role) -> bool {
        self.kind.role == role
    }
}

pub fn ids<'a, 'b: 'a>(pieces: impl IntoIterator<Item = &'a Piece<'b>>) -> Vec<UnitId> {
    pieces.into_iter().map(|piece| piece.id).collect()
}

pub struct Field<'a> {
    pub game: &'a DecisionIraq,
    pub position: &'a Position,
    /// In the order of their ids.
    pieces: Vec<Piece<'a>>,
    /// Laid out only if a rule asks who is in a spot.
    stacks: OnceCell<Stacks>,
}

/// Each spot's pieces, as a chain of their places in [`Field::pieces`].
struct Stacks {
    /// By region's number, for its open and its underground.
    first: Vec<[Option<usize>; 2]>,
    next: Vec<Option<usize>>,
}

impl<'a> Field<'a> {
    pub fn new(game: &'a DecisionIraq, position: &'a Position) -> Self {
        let mut pieces = Vec::with_capacity(position.units.len());
        pieces.extend(game.counters.with_kinds(&position.units).filter_map(|(id, unit, kind)| {
            Some(Piece { id, kind, level: unit.level, face: kind.face(unit.level)?, at: unit.at })
        }));
        Self { game, position, pieces, stacks: OnceCell::new() }
    }

    fn stack_up(&self) -> Stacks {
        let mut first = vec![[None; 2]; self.game.map.areas.len()];
        let mut next = vec![None; self.pieces.len()];
        for (place, Piece { at, .. }) in self.pieces.iter().enumerate().rev() {
            if let Some(region) = self.game.atlas.number(at.region) {
                next[place] = first[region][usize::from(at.underground)].replace(place);
            }
        }
        Stacks { first, next }
    }

    pub fn phasing(&self) -> Camp {
        self.position.phasing
    }

    pub fn name(&self, region: Id) -> &'a str {
        self.game.map.name(region)
    }

    pub fn piece(&self, id: UnitId) -> Option<&Piece<'a>> {
        self.pieces.get(self.pieces.binary_search_by_key(&id, |piece| piece.id).ok()?)
    }

    /// Those of the units that are on the map.
    pub fn present(&self, units: &[UnitId]) -> Vec<&Piece<'a>> {
        units.iter().filter_map(|id| self.piece(*id)).collect()
    }

    /// The units, which must be on the map, named once each and all of one side (7.1).
    pub fn commanded(&self, camp: Camp, units: &[UnitId]) -> Result<Vec<&Piece<'a>>, Fault> {
        let one = |(at, id): (usize, &UnitId)| {
            let absent = || Fault::new(format!("{id} is not on the map")).word(id);
            let piece = self.piece(*id).ok_or_else(absent)?;
            require!(piece.camp() == camp, "7.1", "{id} is not the {camp}'s unit");
            require!(!units[..at].contains(id), "7.1", "{id} is named twice");
            Ok(piece)
        };
        units.iter().enumerate().map(one).collect()
    }

    pub fn of(&self, camp: Camp) -> impl Iterator<Item = &Piece<'a>> {
        self.pieces.iter().filter(move |piece| piece.camp() == camp)
    }

    pub fn at(&self, spot: Spot) -> impl Iterator<Item = &Piece<'a>> {
        let Stacks { first, next } = self.stacks.get_or_init(|| self.stack_up());
        let region = self.game.atlas.number(spot.region);
        let first = region.and_then(|region| first[region][usize::from(spot.underground)]);
        std::iter::successors(first, |place| next[*place]).map(|place| &self.pieces[place])
    }

    pub fn stack(&self, camp: Camp, spot: Spot) -> impl Iterator<Item = &Piece<'a>> {
        self.at(spot).filter(move |piece| piece.camp() == camp)
    }

    /// A side's units in a region, open or underground.
    pub fn within(&self, camp: Camp, region: Id) -> impl Iterator<Item = &Piece<'a>> {
        self.stack(camp, Spot::open(region)).chain(self.stack(camp, Spot::under(region)))
    }

    pub fn in_the_open(&self, camp: Camp, region: Id) -> bool {
        self.stack(camp, Spot::open(region)).next().is_some()
    }

    pub fn has_base(&self, camp: Camp, region: Id) -> bool {
        self.within(camp, region).any(|piece| piece.is(Role::Base))
    }

    /// How good a place is for a unit with nowhere in particular to go. Greater is better.
    pub fn shelter(&self, camp: Camp, at: Spot) -> impl Ord + use<> {
        let region = self.game.region(at.region);
        let points = region.points(camp) + region.points(camp.enemy());
        (at.underground, !self.in_the_open(camp.enemy(), at.region), points, Reverse(at))
    }

    pub fn free_boxes(&self, region: Id) -> usize {
        let boxes = usize::from(self.game.region(region).boxes);
        boxes.saturating_sub(self.at(Spot::under(region)).count())
    }

    pub fn has_room(&self, spot: Spot) -> bool {
        !spot.underground || self.free_boxes(spot.region) > 0
    }

    /// 9.2, 9.3.
    pub fn check_room(&self, spot: Spot, units: usize) -> Result<(), Fault> {
        self.game.check_region(spot.region)?;
        if !spot.underground {
            return Ok(());
        }
        match self.free_boxes(spot.region) {
            free if free >= units => Ok(()),
            0 => Err(Fault::against("9.3", format!("{} has no empty box", self.name(spot.region)))),
            free => Err(Fault::against(
                "9.3",
                format!("{} has empty boxes for only {free} of them", self.name(spot.region)),
            )),
        }
    }

    pub fn in_play(&self, kind: &Kind, level: u8) -> usize {
        self.pieces.iter().filter(|piece| piece.level == level && piece.kind.id == kind.id).count()
    }

    /// Whether a counter of this level is off the map. Each level has its own pool (8.4, 12.9).
    pub fn has_counter(&self, kind: &Kind, level: u8) -> bool {
        kind.face(level).is_some_and(|face| self.in_play(kind, level) < face.counters.into())
    }

    /// The highest level up to `most` that has a counter to spare.
    pub fn best_level(&self, kind: &Kind, most: u8) -> Option<u8> {
        (kind.lowest()..=most).rev().find(|level| self.has_counter(kind, *level))
    }

    /// The ids of a kind that no unit on the map has, lowest number first.
    pub fn spare_ids(&self, kind: &Kind) -> impl Iterator<Item = UnitId> {
        kind.units.iter().copied().filter(|id| !self.position.units.contains_key(id))
    }

    /// The next id of a kind, with its [`Self::best_level`].
    pub fn spare(&self, kind: &Kind, most: u8) -> Option<(UnitId, u8)> {
        self.spare_ids(kind).next().zip(self.best_level(kind, most))
    }
}
