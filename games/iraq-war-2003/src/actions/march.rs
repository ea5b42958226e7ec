//! Moving a stack (12.0), or one unit by rail (16.7).

use fieldpost_rules::actions::{Destination, Offer};
use fieldpost_rules::board::approach::{hexes_short, no_nearer};
use fieldpost_rules::board::{Hex, Points};
use fieldpost_rules::{Fault, Reading, UnitId};

use super::names::{ground_unit, place, stack_in};
use super::timing::in_operations;
use crate::rules::field::{Field, Piece, counters};
use crate::rules::movement::Mover;
use crate::rules::moves::Move;
use crate::{Action, Chooser, NameKey, Next};

pub const UNITS: NameKey<UnitId> = NameKey::some("move", ground_unit, "The units, all in one hex.")
    .or_stacks(|game, seat, _, place| {
        stack_in(game, seat, place, |field, id| field.able(&[id]).is_ok())
    });
pub const TO: NameKey<Hex> =
    NameKey::some("to", place, "The first of these places that they can reach.");
const TOWARD: NameKey<Hex> = NameKey::one(
    "toward",
    place,
    "A place to get as near to as the move allows, if `to` has none in reach.",
)
.standing_in_for(&TO.form);
const VIA: NameKey<Hex> =
    NameKey::list("via", place, "Places to pass through on the way, in order.").or_empty();

pub const MOVE: Action =
    Action::new("Move a unit or stack. `toward = \"PLACE\"` goes as far as it can, and `move = \"the stack in PLACE\"` saves naming the units.", &[&UNITS, &TO, &TOWARD, &VIA], in_operations, march).on_click();

/// A place on offer. One with a cost is known to be legal.
struct Stop<'f, 'a> {
    field: &'f Field<'a>,
    hex: Hex,
    cost: Option<Points>,
    stays: bool,
}

impl From<Stop<'_, '_>> for Offer {
    fn from(Stop { field, hex, cost, stays }: Stop<'_, '_>) -> Self {
        let label = stays.then(|| format!("Stay in {}", field.label(hex)));
        Self {
            label,
            ..Destination { proven: cost.is_some(), ..Destination::new(hex, cost) }.into()
        }
    }
}

fn march(field: &Field<'_>, chooser: &Chooser<'_>) -> Next {
    if !chooser.is_first_move() {
        return Ok(None);
    }
    let units = chooser.set(&UNITS, "Which units move?", |so_far| field.could_go_with(so_far))?;
    let (stack, mover) = field.able(&units)?;
    let goals = chooser.named(&TO)?;
    let via =
        chooser.series(&VIA, "By way of where?", |so_far| field.detours(mover, so_far, &goals))?;
    let open = || {
        let priced = |(hex, cost)| Stop {
            field,
            hex,
            cost: via.is_empty().then_some(cost),
            stays: hex == mover.start,
        };
        field.destinations(&stack, mover).into_iter().map(priced)
    };
    let listed = chooser.first(&TO, "Where to?", open, |to| field.journey(&stack, mover, &via, to));
    let Some(goal) = chooser.named(&TOWARD)?.pop().filter(|_| listed.is_err()) else {
        return Ok(Some(Move::March { units, path: listed? }.into()));
    };
    let name = field.label(goal);
    let path = field.journey(&stack, mover, &via, goal).ok();
    let path = path.or_else(|| field.toward(&stack, mover, &via, goal));
    let path = path.ok_or_else(|| no_nearer("12.1", &units, &name))?;
    let remark = path.last().and_then(|end| hexes_short(*end, goal, &name));
    Ok(Some(Reading { play: Move::March { units, path }, remark }))
}

const PASSENGER: NameKey<UnitId> = NameKey::one("rail", ground_unit, "The unit.");
const STATION: NameKey<Hex> =
    NameKey::some("to", place, "The first of these places that it can reach.");

pub const RAIL: Action =
    Action::new("Carry a unit by rail.", &[&PASSENGER, &STATION], in_operations, rail)
        .titled("Move by rail");

fn rail(field: &Field<'_>, chooser: &Chooser<'_>) -> Next {
    if !chooser.is_first_move() {
        return Ok(None);
    }
    let unit = chooser.one(&PASSENGER, "Which unit goes by rail?", || {
        field.units_that(|unit| field.entrained(unit).map(drop))
    })?;
    let (stack, mover) = field.entrained(unit)?;
    let open = || {
        field.destinations(&stack, mover).into_iter().map(|(hex, _)| Stop {
            field,
            hex,
            cost: None,
            stays: hex == mover.start,
        })
    };
    let path =
        chooser.first(&STATION, "Where to?", open, |to| field.journey(&stack, mover, &[], to))?;
    Ok(Some(Move::Rail { unit, path }.into()))
}

impl Field<'_> {
    /// Where a stack can stop, with the cost. Staying put is a move too, which lets it split (13.1).
    fn destinations(&self, stack: &[Piece<'_>], mover: Mover) -> Vec<(Hex, Points)> {
        let counters = counters(stack);
        self.routes(mover).ends().filter(|(hex, _)| self.may_stop(&counters, *hex)).collect()
    }

    /// The hexes that a move could pass through next, and perhaps still reach one of its goals.
    fn detours(&self, mut mover: Mover, via: &[Hex], goals: &[Hex]) -> Vec<Hex> {
        let mut spent = Points::ZERO;
        for &stop in via {
            let leg = self.routes(mover).ends().find(|(hex, _)| *hex == stop);
            let Some((_, cost)) = leg else { return Vec::new() };
            (spent, mover.start) = (spent + cost, stop);
        }
        let leaves_enough = |&(hex, cost): &(Hex, Points)| {
            let rest = goals.iter().map(|goal| self.least_cost(mover, hex, *goal)).min();
            hex != mover.start
                && !goals.contains(&hex)
                && spent + cost + rest.unwrap_or(Points::ZERO) <= mover.allowance
        };
        self.routes(mover).ends().filter(leaves_enough).map(|(hex, _)| hex).collect()
    }

    fn journey(
        &self,
        stack: &[Piece<'_>],
        mover: Mover,
        via: &[Hex],
        goal: Hex,
    ) -> Result<Vec<Hex>, Fault> {
        let bar = stack.first().and_then(|piece| self.bar(piece.nation, goal));
        if let Some(bar) = bar.filter(|_| goal != mover.start) {
            let message = format!("{} cannot be entered: {}", self.label(goal), bar.reason());
            return Err(Fault::against(bar.rule(), message));
        }
        self.check_halt(stack, goal)?;
        self.route(mover, via, goal)
    }
}
