//! Advancing after combat (17.7).

use std::cmp::Reverse;

use fieldpost_rules::board::Hex;
use fieldpost_rules::{Sorting, UnitId};

use super::names::{place, unit, units};
use super::timing::answers;
use crate::rules::field::{Field, Piece, ids};
use crate::rules::moves::{Due, Move};
use crate::{Action, Chooser, NameKey, Next, Reaction};

const UNITS: NameKey<UnitId> = NameKey::list("advance", unit, "The units, as many as fit.");
const ONWARD: NameKey<Hex> =
    NameKey::list("onward", place, "Places for the second hex, best first (17.7.1).").or_empty();

pub const ADVANCE: Action = Action::new(
    "Advance these units, as many as fit; [] stays put (17.7).",
    &[&UNITS, &ONWARD],
    |_, seat, _| answers(seat, |due| due == Due::Advance),
    advance,
)
.standing(&[Reaction {
    word: "advance",
    on: &["advance"],
    about: "with the units in `prefer`, or else the strongest",
    prefer: units,
    answer: |field, _, prefer| match prefer.is_empty() {
        true => Some(field.advance_of(|_| true)),
        false => {
            Some(field.advance(&field.units_named(prefer)?, &[])).filter(|play| *play != Move::Pass)
        }
    },
}]);

fn advance(field: &Field<'_>, chooser: &Chooser<'_>) -> Next {
    if Due::of(field.position) != Due::Advance {
        return Ok(None);
    }
    let units = chooser.set(&UNITS, "Which units advance?", |_| ids(&field.advancers()))?;
    let onward = chooser.best(&ONWARD, "Where to, for a second hex?", || {
        let beyond = field.position.battle.iter().flat_map(|one| field.game.land.around(one.hex));
        beyond.filter(|hex| units.iter().any(|id| field.check_advance(&[*id], Some(*hex)).is_ok()))
    })?;
    Ok(Some(field.advance(&units, &onward).into()))
}

impl Field<'_> {
    /// As many of the units as can go to the first of `onward` that takes any, or else one hex.
    pub fn advance(&self, wanted: &[UnitId], onward: &[Hex]) -> Move {
        for onward in onward.iter().copied().map(Some).chain([None]) {
            let mut units = Vec::new();
            for &id in wanted {
                units.push(id);
                if self.check_advance(&units, onward).is_err() {
                    units.pop();
                }
            }
            if !units.is_empty() {
                return Move::Advance { units, onward };
            }
        }
        Move::Pass
    }

    /// The strongest first, after any that would be lost at sea.
    pub fn advance_of(&self, wanted: impl Fn(&Piece<'_>) -> bool) -> Move {
        let mut able = self.advancers();
        able.retain(wanted);
        able.order_by(|piece| (self.site(piece.hex).is_land(), Reverse(self.strength(piece))));
        self.advance(&ids(&able), &[])
    }
}
