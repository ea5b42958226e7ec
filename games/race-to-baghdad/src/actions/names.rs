//! What the names in orders mean.

use fieldpost_rules::actions::{Offer, those_able};
use fieldpost_rules::names::first_that_works;
use fieldpost_rules::{Fault, Id, Name, Names, Order, Side, UnitId};

use crate::rules::field::{Field, ids};
use crate::rules::moves::Move;
use crate::{Chooser, NameKey, Next, RaceToBaghdad, Viewpoint};

pub fn place(game: &RaceToBaghdad, _: Side, name: &Name) -> Result<Id, Fault> {
    game.theater.map.find(name)
}

pub fn own_unit(game: &RaceToBaghdad, _: Side, name: &Name) -> Result<UnitId, Fault> {
    game.counters.find_own(name).map(|unit| unit.id)
}

/// The combat units in a space that have yet to move. Logistics units move in a phase of their own.
pub fn movers_in(
    game: &RaceToBaghdad,
    seat: Viewpoint<'_>,
    _: &Order,
    place: &Name,
) -> Result<Vec<UnitId>, Fault> {
    let stack = ids(game.field(seat.position).fighters(game.theater.map.find(place)?));
    Ok(those_able(stack, |unit| !seat.position.this_turn.moved.contains(&unit)))
}

pub fn iraqi_unit(game: &RaceToBaghdad, _: Side, name: &Name) -> Result<UnitId, Fault> {
    game.counters.find_iraqi(name)
}

/// The number that a standing order prefers.
pub fn number(name: &Name) -> Result<u8, Fault> {
    let wrong = |_| Fault::new(format!("{:?} is not a number from 0 to 255", name.as_str()));
    name.as_str().trim().parse().map_err(|error| wrong(error).word(name))
}

pub fn first_number(prefer: &Names) -> Option<u8> {
    number(prefer.iter().next()?).ok()
}

/// Faults in a standing order's list of places.
pub fn places(game: &RaceToBaghdad, side: Side, prefer: &Names) -> Vec<Fault> {
    prefer.faults(|name| place(game, side, name))
}

/// Like [`places`], for a standing order that cannot do without them.
pub fn some_places(game: &RaceToBaghdad, side: Side, prefer: &Names) -> Vec<Fault> {
    not_empty(prefer, places(game, side, prefer))
}

/// Faults in a standing order's list of CENTCOM units.
pub fn own_units(game: &RaceToBaghdad, side: Side, prefer: &Names) -> Vec<Fault> {
    prefer.faults(|name| own_unit(game, side, name))
}

pub fn not_empty(prefer: &Names, faults: Vec<Fault>) -> Vec<Fault> {
    let empty = || vec![Fault::new("`prefer` is an empty list").word("prefer")];
    if prefer.is_empty() { empty() } else { faults }
}

pub fn offer_places(places: impl IntoIterator<Item = Id>) -> impl Iterator<Item = Offer> {
    places.into_iter().map(Offer::place)
}

/// A cost in victory points.
pub fn vp(points: impl Into<i32>) -> String {
    format!("{} VP", points.into())
}

/// The move of the next unit that can make one. When none can, the fault of the first left.
pub fn each_unit(
    chooser: &Chooser<'_>,
    units: &[UnitId],
    play: impl Fn(UnitId) -> Result<Move, Fault>,
) -> Next {
    let mover = |play: &Move| match play {
        Move::Deploy { unit, .. }
        | Move::Mobilize { unit, .. }
        | Move::Refit { unit }
        | Move::March { unit, .. } => Some(*unit),
        _ => None,
    };
    let is_left = |unit: &UnitId| chooser.done.iter().all(|play| mover(play) != Some(*unit));
    let mut tries = units.iter().copied().filter(is_left).map(play);
    let Some(first) = tries.next() else { return Ok(None) };
    Ok(Some(first.or_else(|fault| tries.find_map(Result::ok).ok_or(fault))?.into()))
}

impl Field<'_> {
    /// The first space listed that gives a legal move.
    pub fn first_legal(self, places: &Names, play: impl Fn(Id) -> Move) -> Result<Move, Fault> {
        first_that_works(places, |name| self.legal(play(self.game.theater.map.find(name)?)))
    }

    /// Asks for one of the spaces that give a legal move, and makes it.
    pub fn choose_place(
        self,
        chooser: &Chooser<'_>,
        key: &NameKey<Id>,
        prompt: &str,
        play: impl Fn(Id) -> Move,
    ) -> Next {
        let open = || offer_places(self.spaces_where(|at| self.check(&play(at))));
        Ok(Some(chooser.first(key, prompt, open, |at| self.legal(play(at)))?.into()))
    }

    /// The spaces and bases that pass a check.
    pub fn spaces_where(self, check: impl Fn(Id) -> Result<(), Fault>) -> impl Iterator<Item = Id> {
        self.game.theater.ids().filter(move |at| check(*at).is_ok())
    }
}
