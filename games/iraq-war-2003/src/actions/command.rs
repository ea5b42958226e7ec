//! Choosing how Iraq receives its command points (11.1).

use fieldpost_rules::actions::{Offer, ValueKey, prefers_nothing};
use fieldpost_rules::words::count;
use serde::{Deserialize, Serialize};

use super::timing::in_phase;
use crate::rules::charts::Function;
use crate::rules::field::Field;
use crate::rules::moves::Move;
use crate::rules::position::Phase;
use crate::{Action, Chooser, IraqWar2003, Next, Reaction};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Method {
    /// One point for each working radio.
    Radio,
    /// As many points as a die shows.
    Roll,
}

const METHOD: ValueKey<Method> =
    ValueKey::new("command", "Count the \"radio\" boxes, or \"roll\" a die.");

pub const COMMAND: Action = Action::new(
    "Choose how command points are received.",
    &[&METHOD],
    |game: &IraqWar2003, seat, _| in_phase(&game.field(seat.position), Phase::Command),
    command,
)
.titled("Command points")
.standing(&[
    Reaction {
        word: "radio",
        on: &["command"],
        about: "Take a point for each working radio.",
        prefer: prefers_nothing,
        answer: |_, _, _| Some(Move::Command { roll: false }),
    },
    Reaction {
        word: "roll",
        on: &["command"],
        about: "Roll a die.",
        prefer: prefers_nothing,
        answer: |_, _, _| Some(Move::Command { roll: true }),
    },
]);

fn command(field: &Field<'_>, chooser: &Chooser<'_>) -> Next {
    let method = chooser.value(&METHOD, "How do you receive command points?", || {
        let points = count(field.working(Function::Radio, None), "point");
        [
            Offer::of(Method::Radio).label(format!("Count the radios: {points}")),
            Offer::of(Method::Roll).label("Roll a die"),
        ]
    })?;
    Ok(chooser.is_first_move().then(|| Move::Command { roll: method == Method::Roll }.into()))
}
