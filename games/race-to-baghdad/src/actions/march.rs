//! Moving combat units (12.0, 13.0) and logistics units (22.0).

use fieldpost_rules::actions::{Offer, ValueKey};
use fieldpost_rules::board::Approach;
use fieldpost_rules::board::approach::{no_nearer, over_links};
use fieldpost_rules::names::first_that_works;
use fieldpost_rules::{Fault, Id, Order, Side, SortedMap, Sorting, UnitId};

use super::names::{each_unit, movers_in, offer_places, own_unit, place};
use super::timing::in_phase;
use crate::rules::counters::{Role, Unit};
use crate::rules::field::Field;
use crate::rules::moves::{Means, Move};
use crate::rules::position::Phase;
use crate::{Action, Chooser, NameKey, Next, RaceToBaghdad};

pub const UNITS: NameKey<UnitId> = NameKey::some(
    "move",
    own_unit,
    "Combat units, which move in the maneuver phase, or else logistics units.",
)
.or_stacks(movers_in);
pub const TO: NameKey<Id> = NameKey::some("to", place, "Spaces or bases, best first.");
const TOWARD: NameKey<Id> = NameKey::one(
    "toward",
    place,
    "A place to get as near to as the move allows, if `to` has none in reach.",
)
.standing_in_for(&TO.form);
const VIA: NameKey<Id> = NameKey::list("via", place, "Spaces to pass through.").or_empty();
pub const BY: ValueKey<Means> =
    ValueKey::new("by", "How to go; without it, the first way that serves.").optional();

pub const MOVE: Action = Action::new(
    "Move units, each to the first space that it can reach (12.0, 13.0, 22.0). `toward = \"PLACE\"` goes as far as it can, and `move = \"the stack in PLACE\"` saves naming the units.",
    &[&UNITS, &TO, &TOWARD, &VIA, &BY],
    |game, seat, order| in_phase(game, seat, phase_of(game, order, seat.position.phase)),
    march,
)
.only_if(check_one_kind)
.on_click();

fn column<'a>(game: &'a RaceToBaghdad, order: &Order) -> Vec<&'a Unit> {
    UNITS.names(order).iter().filter_map(|name| game.counters.find_own(name).ok()).collect()
}

fn check_one_kind(game: &RaceToBaghdad, _: Side, order: &Order) -> Result<(), Fault> {
    let column = column(game, order);
    if column.windows(2).all(|pair| pair[0].is_logistics() == pair[1].is_logistics()) {
        return Ok(());
    }
    Err(Fault::against("22.2", "logistics units move in a later phase than combat units")
        .help("give them an order of their own, after the attacks"))
}

/// With no units chosen yet, the next phase in which any move.
fn phase_of(game: &RaceToBaghdad, order: &Order, now: Phase) -> Phase {
    let hauls = column(game, order).first().map_or(now > Phase::Maneuver, |one| one.is_logistics());
    if hauls { Phase::Logistics } else { Phase::Maneuver }
}

fn march(field: &Field<'_>, chooser: &Chooser<'_>) -> Next {
    if !field.is_in(phase_of(field.game, chooser.order, field.position.phase)) {
        return Ok(None);
    }
    let units = chooser.set(&UNITS, "Which units move?", |_| field.yet_to_move())?;
    let goals = chooser.best(&TO, "Where to?", || field.destinations(&units))?;
    let ways = |by| {
        let goals = &goals;
        units.iter().flat_map(move |unit| field.marches_to(*unit, by, |end| goals.contains(end)))
    };
    let via = chooser.set(&VIA, "By way of where?", |_| {
        let entered = Means::ALL.into_iter().flat_map(ways).flatten();
        offer_places(entered.filter(|place| !goals.contains(place)))
    })?;
    let by = chooser.maybe(&BY, "How do they go?", || {
        let open = Means::ALL.into_iter().filter(|by| ways(*by).next().is_some());
        open.map(|by| Offer::of(by).label(means_label(by)))
    })?;

    // Where a unit ahead was halted, the rest of its column joins it.
    let halts = chooser.done.iter().filter_map(|play| match play {
        Move::March { path, .. } => {
            path.split_last()?.1.iter().copied().find(|place| field.is_hostile(*place))
        }
        _ => None,
    });
    let to = TO.names(chooser.order);
    let toward = chooser.named(&TOWARD)?.pop();
    let next = each_unit(chooser, &units, |unit| {
        let onward =
            first_that_works(&to, |to| field.route(unit, chooser.find(&TO, to)?, by, &via));
        let join = || halts.clone().find_map(|halt| field.route(unit, halt, by, &[]).ok());
        let nearest = |fault| toward.map_or(Err(fault), |goal| field.toward(unit, goal, by, &via));
        onward.or_else(|fault| join().ok_or(fault)).or_else(nearest)
    });
    // A column has gone toward a place once any of it has.
    if toward.is_some() && !chooser.is_first_move() { next.or(Ok(None)) } else { next }
}

fn means_label(by: Means) -> &'static str {
    match by {
        Means::Ground => "On the ground",
        Means::Administrative => "By an administrative move",
        Means::Naval => "By sea, between your ports",
        Means::Amphibious => "By an amphibious landing",
        Means::Air => "By air",
    }
}

impl<'a> Field<'a> {
    /// The move to `goal`, or else to the space nearest to it that has room (14.2).
    /// A unit goes part of the way by air or sea only when told to.
    fn toward(self, id: UnitId, goal: Id, by: Option<Means>, via: &[Id]) -> Result<Move, Fault> {
        let (unit, start) = self.locate(id, "12.1")?;
        if start == goal || self.position.this_turn.moved.contains(&id) {
            return self.route(id, goal, by, via);
        }
        let overland = [Means::Ground, Means::Administrative];
        let is_meant = |means: &Means| {
            by.map_or(overland.contains(means) || unit.role == Role::Farp, |by| by == *means)
        };
        let means = || Means::ALL.into_iter().filter(is_meant);
        let mut paths: Vec<Vec<Id>> = means().flat_map(|by| self.marches(id, by)).collect();
        paths.order_by(|path| (path.len(), path.last().copied()));
        let ends = paths.into_iter().filter_map(|mut path| path.pop()).collect();
        let has_room = |end| self.check_berth(unit, end).is_ok();
        let whole = self.route(id, goal, by, via).ok().filter(|_| has_room(goal));
        let part = || {
            Approach { start, via, goal, ends }.furthest(
                |goal| {
                    over_links(&self.game.theater.map, goal, |at| {
                        self.check_entry(unit, at).is_ok()
                    })
                },
                |via, end| {
                    means()
                        .filter(|_| has_room(end))
                        .find_map(|by| self.route(id, end, Some(by), via).ok())
                },
            )
        };
        whole.or_else(part).ok_or_else(|| no_nearer("12.2", &[id], self.name(goal)))
    }

    fn yet_to_move(self) -> impl Iterator<Item = UnitId> + use<'a> {
        let hauling = self.position.phase == Phase::Logistics;
        let due = self.forces().filter(move |(unit, _)| unit.is_logistics() == hauling);
        due.map(|(unit, _)| unit.id)
            .filter(move |unit| !self.position.this_turn.moved.contains(unit))
    }

    /// The places that all of these units can reach.
    fn destinations(self, units: &[UnitId]) -> Vec<Goal> {
        let is_clear = |path: &[Id]| path.iter().all(|place| !self.is_hostile(*place));
        let mut common: Option<SortedMap<Id, bool>> = None;
        for unit in units {
            let mut own = SortedMap::new();
            let is_wanted = |end: &Id| common.as_ref().is_none_or(|ends| ends.contains_key(end));
            for mut path in
                Means::ALL.into_iter().flat_map(|by| self.marches_to(*unit, by, &is_wanted))
            {
                let Some(end) = path.pop() else { continue };
                let others_are_sure =
                    common.as_ref().and_then(|ends| ends.get(&end)) != Some(&false);
                *own.entry(end).or_default() |= others_are_sure && is_clear(&path);
            }
            common = Some(own);
        }
        common.into_iter().flatten().map(|(place, is_sure)| Goal { place, is_sure }).collect()
    }
}

/// A place is uncertain if every way there leads through face-down units, which may halt the
/// move (12.8). Only their number is looked at.
struct Goal {
    place: Id,
    is_sure: bool,
}

impl From<Goal> for Offer {
    fn from(Goal { place, is_sure }: Goal) -> Self {
        Self::place(place).uncertain(!is_sure)
    }
}
