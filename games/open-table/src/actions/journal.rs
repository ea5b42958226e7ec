//! Moving a marker, and writing in the journal (6).

use fieldpost_rules::actions::{Offer, ValueKey};
use fieldpost_rules::words::check_text;
use fieldpost_rules::{Fault, Name, Order, Side};

use super::keys::Number;
use super::{now, once};
use crate::rules::journal::LONGEST_ENTRY;
use crate::rules::moves::Move;
use crate::rules::{TRACKS, lookup};
use crate::{Action, Chooser, NameKey, OpenTable};

pub const MARKER: NameKey<String> = NameKey::one(
    "track",
    marker,
    "The track. Where each seat has a marker, its own id means yours.",
);
pub const ADD: ValueKey<Number> =
    ValueKey::new("add", "How far the marker goes up, or down if below zero.")
        .typed()
        .optional()
        .always_asked();
const SET: ValueKey<Number> = ValueKey::new("set", "Where the marker goes, in place of `add`.")
    .typed()
    .optional()
    .always_asked();

pub const TRACK: Action =
    Action::new("Move the marker of a track.", &[&MARKER, &ADD, &SET], now, |(), chooser| {
        once(chooser, track)
    })
    .only_if(is_one_way)
    .titled("Move a track");

fn marker(game: &OpenTable, side: Side, name: &Name) -> Result<String, Fault> {
    let markers = game.equipment.markers.iter();
    let own = markers.clone().filter_map(|marker| match &marker.owner {
        Some((owner, track)) if *owner == side => Some((track.as_str(), &marker.id)),
        _ => None,
    });
    let ids = markers.clone().map(|marker| (marker.id.as_str(), &marker.id)).chain(own);
    let names = markers.map(|marker| (marker.name.as_str(), &marker.id));
    lookup::one("track", name, ids)
        .or_else(|fault| lookup::one("track", name, names).or(Err(fault)))
        .cloned()
}

fn is_one_way(_: &OpenTable, _: Side, order: &Order) -> Result<(), Fault> {
    match ADD.of(order).and(SET.of(order)) {
        Some(_) => Err(Fault::new("give `add` or `set`, not both").word(SET.form.name)),
        None => Ok(()),
    }
}

/// A marker that is moved by `add` stops at the end of its track.
fn track(chooser: &Chooser<'_>) -> Result<Move, Fault> {
    let equipment = &chooser.game.equipment;
    let offers =
        || equipment.markers.iter().map(|marker| Offer::of(&marker.id).label(&marker.name));
    let track = chooser.one(&MARKER, "Move which track?", offers)?;
    let marker = equipment.marker(&track)?;
    let steps =
        || [1, 2, 3, -1, -2, -3].map(|step: i32| Offer::of(step).label(format!("{step:+}")));
    let level = match chooser.maybe(&ADD, "By how much? Leave it out to set a level.", steps)? {
        Some(Number(step)) => chooser
            .seat
            .position
            .level(marker)
            .saturating_add(step)
            .clamp(marker.least, marker.most),
        None => {
            let given = chooser.maybe(&SET, "To which level?", || [Offer::of(marker.start)])?;
            given
                .ok_or_else(|| {
                    Fault::against(TRACKS, "say how the marker moves, with `add` or `set`")
                })?
                .0
        }
    };
    Ok(Move::Track { track, level })
}

pub const WORDS: ValueKey<Name> = ValueKey::new("say", "Your words, for everyone to read.").typed();

pub const SAY: Action = Action::new(
    "Write in the journal, at this point among your orders.",
    &[&WORDS],
    now,
    |(), chooser| once(chooser, say),
)
.only_if(|_, _, order| {
    WORDS.of(order).map_or(Ok(()), |text| check_text("`say`", text.as_str(), LONGEST_ENTRY))
})
.titled("Say");

fn say(chooser: &Chooser<'_>) -> Result<Move, Fault> {
    let text = chooser.value(&WORDS, "What do you say?", || [Offer::of("No response.")])?;
    Ok(Move::Say { text: text.as_str().trim().to_owned() })
}
