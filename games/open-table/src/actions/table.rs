//! Handing the table on, and asking another seat to respond (1).

use fieldpost_rules::actions::{Offer, ValueKey};
use fieldpost_rules::{Fault, Side};

use super::keys::{self, FOR};
use super::{now, once};
use crate::rules::moves::Move;
use crate::rules::rolling::check_purpose;
use crate::{Action, Chooser, NameKey};

const NEXT: NameKey<Side> = NameKey::one("hand_to", keys::seat, "The seat that gets the table.");

pub const HAND_TO: Action = Action::new(
    "Hand the table to another seat. Until you do, it stays yours.",
    &[&NEXT],
    now,
    |(), chooser| once(chooser, hand_to),
)
.titled("Hand the table on");

fn hand_to(chooser: &Chooser<'_>) -> Result<Move, Fault> {
    let (side, position) = (chooser.seat.side, chooser.seat.position);
    let offers = || chooser.game.round_from(position, side).into_iter().map(Offer::of);
    let seat = chooser.one(&NEXT, "To whom?", offers)?;
    Ok(if position.asker() == Some(seat) { Move::HandBack } else { Move::HandTo { seat } })
}

pub const ASKED: NameKey<Side> = NameKey::one("ask", keys::seat, "The seat that must respond.");

pub const ASK: Action = Action::new(
    "Ask another seat to respond. Your later orders wait, sealed, and go on when it hands back.",
    &[&ASKED, &FOR],
    now,
    |(), chooser| once(chooser, ask),
)
.only_if(|_, _, order| FOR.of(order).map_or(Ok(()), |text| check_purpose(text.as_str())))
.titled("Ask to respond");

fn ask(chooser: &Chooser<'_>) -> Result<Move, Fault> {
    let seat = chooser.one(&ASKED, "Whom?", || keys::others(chooser))?;
    Ok(Move::Ask {
        seat,
        purpose: keys::purpose(chooser, &["Combat cards", "Losses", "A retreat"])?,
    })
}

const BACK: ValueKey<bool> = ValueKey::new("hand_back", "true.");

pub const HAND_BACK: Action = Action::new(
    "Hand the table back to the seat that asked you to respond.",
    &[&BACK],
    now,
    |(), chooser| once(chooser, hand_back),
)
.only_if(|_, _, order| match BACK.of(order) {
    Some(false) => Err(Fault::new("write `hand_back = true`, or leave this order out")),
    _ => Ok(()),
})
.titled("Hand back");

fn hand_back(chooser: &Chooser<'_>) -> Result<Move, Fault> {
    let asker = chooser.seat.position.asker().map(|asker| format!("To {asker}"));
    chooser
        .value(&BACK, "Hand the table back?", || asker.map(|label| Offer::of(true).label(label)))?;
    Ok(Move::HandBack)
}
