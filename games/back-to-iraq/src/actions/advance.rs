//! Advancing after combat, by one hex or two (11.23, AG 4.5).

use std::cmp::Reverse;

use fieldpost_rules::board::Hex;
use fieldpost_rules::{Sorting, UnitId};

use super::names::{any_units, own_unit, place, some_wishes};
use super::timing::at_step;
use crate::rules::field::{Field, ids};
use crate::rules::moves::{Due, Move};
use crate::rules::steps::Step;
use crate::{Action, Chooser, NameKey, Next, Reaction};

const UNITS: NameKey<UnitId> = NameKey::list("advance", own_unit, "The units, best first.");
const TO: NameKey<Hex> =
    NameKey::list("onward", place, "Places, best first. Each unit goes to the first that it can.");

pub const ADVANCE: Action = Action::new(
    "Advance these units, as many as fit; [] stays put (11.23).",
    &[&UNITS],
    |_, seat, _| at_step(seat, Step::Advance),
    advance,
)
.standing(&[Reaction {
    word: "advance",
    on: &["advance"],
    about: "with the units in `prefer`, or else the strongest",
    prefer: any_units,
    answer: |field, _, prefer| match field.units_named(prefer)?.as_slice() {
        [] => Some(field.advance_in_strength()),
        wanted => Some(field.advance(wanted)).filter(|play| *play != Move::Pass),
    },
}]);

pub const ONWARD: Action = Action::new(
    "Advance a second hex, to the first of these that is open (AG 4.5).",
    &[&TO],
    |_, seat, _| at_step(seat, Step::Onward),
    onward,
)
.titled("Advance again")
.standing(&[Reaction {
    word: "press-on",
    on: &["advance-again"],
    about: "to the first open place in `prefer`",
    prefer: |game, side, prefer| some_wishes(prefer, super::names::places(game, side, prefer)),
    answer: |field, _, prefer| field.press_on(&field.hexes_named(prefer)?),
}]);

fn advance(field: &Field<'_>, chooser: &Chooser<'_>) -> Next {
    let wanted = chooser.set(&UNITS, "Which units advance?", |going| {
        let fits = |id: &UnitId| field.advance_of(&[going, &[*id]].concat()).contains(id);
        ids(&field.advancers()).into_iter().filter(fits).collect::<Vec<_>>()
    })?;
    Ok(chooser.is_first_move().then(|| field.advance(&wanted).into()))
}

fn onward(field: &Field<'_>, chooser: &Chooser<'_>) -> Next {
    let open = || field.ways_onward().into_iter().map(|(hex, _)| hex);
    let wanted = chooser.best(&TO, "Where do they advance to?", open)?;
    let due = Due::of(field.position) == Due::Step(Step::Onward);
    Ok(due.then(|| field.press_on(&wanted).unwrap_or(Move::Pass).into()))
}

impl Field<'_> {
    pub fn advance(&self, wanted: &[UnitId]) -> Move {
        let units = self.advance_of(wanted);
        if units.is_empty() { Move::Pass } else { Move::Advance { units } }
    }

    pub fn advance_in_strength(&self) -> Move {
        let mut able = self.advancers();
        able.order_by(|piece| Reverse(piece.factors().defense));
        self.advance(&ids(&able))
    }

    /// All that can go on do so, to the first of these hexes that takes any.
    pub fn press_on(&self, wanted: &[Hex]) -> Option<Move> {
        let ways = self.ways_onward();
        let (hex, units) = wanted.iter().find_map(|to| ways.iter().find(|(hex, _)| hex == to))?;
        Some(Move::Onward { units: units.clone(), hex: *hex })
    }
}
