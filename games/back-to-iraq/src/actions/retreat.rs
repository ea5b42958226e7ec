//! Giving ground after a battle (11.22).

use fieldpost_rules::board::Hex;
use fieldpost_rules::words::join;
use fieldpost_rules::{Fault, SortedSet};

use super::names::{place, places};
use super::timing::at_step;
use crate::rules::field::Field;
use crate::rules::moves::{Due, Move};
use crate::rules::steps::Step;
use crate::{Action, Chooser, NameKey, Next, Reaction};

const TO: NameKey<Hex> = NameKey::list("retreat", place, "Places, best first.");

pub const RETREAT: Action = Action::new(
    "Retreat to the first of these hexes that is open (11.22).",
    &[&TO],
    |_, seat, _| at_step(seat, Step::Retreat),
    retreat,
)
.standing(&[Reaction {
    word: "retreat",
    on: &["retreat"],
    about: "to the first open place in `prefer`",
    prefer: places,
    answer: |field, chooser, prefer| {
        chooser.follow(field, &RETREAT.order().with(&TO, prefer.iter()))
    },
}]);

/// Units that cannot go together go one at a time, each to the first place that is open to it.
fn retreat(field: &Field<'_>, chooser: &Chooser<'_>) -> Next {
    if Due::of(field.position) != Due::Step(Step::Retreat) {
        return Ok(None);
    }
    let ways = field.retreats().options();
    let open: SortedSet<Hex> = ways.iter().map(|(_, hex)| *hex).collect();
    let wanted = chooser.best(&TO, "Where do they retreat to?", || open.iter().copied())?;
    match wanted.iter().find_map(|wanted| ways.iter().find(|(_, hex)| hex == wanted)).cloned() {
        Some((units, hex)) => Ok(Some(Move::Retreat { units, hex }.into())),
        None if !chooser.is_first_move() => Ok(None),
        None => Err(Fault::against("11.22", "the retreat cannot go to any of these hexes")
            .help(format!("it may go to {}", join(open, ", ")))),
    }
}
