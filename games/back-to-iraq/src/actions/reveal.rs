//! Turning Strategic Targets face up (AG 1.3, AG 1.4).

use fieldpost_rules::actions::Offer;
use fieldpost_rules::board::Hex;
use fieldpost_rules::fault::require;
use fieldpost_rules::{Fault, Name, Side};

use super::names::some_wishes;
use super::options::{advanced_game, needs_option};
use super::timing::Moment;
use crate::rules::advanced::targets::Target;
use crate::rules::counters::Camp;
use crate::rules::field::Field;
use crate::rules::moves::{Due, Move};
use crate::rules::steps::Step;
use crate::{Action, BackToIraq, Chooser, NameKey, Next, Reaction, Viewpoint};

/// What a player names to reveal: every marker of a kind, or the one in a place.
#[derive(Clone, Copy, PartialEq)]
pub enum Sought {
    Kind(Target),
    Place(Hex),
}

pub const MARKERS: NameKey<Sought> =
    NameKey::some("reveal", marker, "Their places, or kinds of marker such as \"air-defense\".");

pub const REVEAL: Action = Action::new(
    "Turn Strategic Targets face up, by place or by kind (AG 1.4).",
    &[&MARKERS],
    |_, seat, _| Moment::of(seat).only_if(may_reveal(seat)),
    reveal,
)
.titled("Reveal targets")
.only_if(|game, side, _| needs_option(advanced_game(game), "AG 1.3", Some(Camp::Militant), side))
.standing(&[Reaction {
    word: "reveal",
    on: &["enemy-turn", "defending"],
    about: "turn up the markers in `prefer`, by place or by kind",
    prefer: |game, side, prefer| {
        some_wishes(prefer, prefer.faults(|name| marker(game, side, name)))
    },
    answer: |field, chooser, prefer| {
        chooser.follow(field, &REVEAL.order().with(&MARKERS, prefer.iter()))
    },
}]);

fn marker(game: &BackToIraq, _: Side, name: &Name) -> Result<Sought, Fault> {
    match name.as_str().trim().parse() {
        Ok(kind) => Ok(Sought::Kind(kind)),
        Err(_) => game.land.map.find(name).map(Sought::Place),
    }
}

/// The offer of all the markers of a kind.
pub fn every(kind: Target) -> Offer {
    Offer::of(kind).label(format!("Every {}", kind.name()))
}

fn may_reveal(seat: Viewpoint<'_>) -> bool {
    match Due::of(seat.position) {
        Due::Step(step) => matches!(step, Step::OfferReveal | Step::RevealBeforeAir),
        due => due != Due::NuclearStrike && seat.position.phase.camp() == Camp::Militant,
    }
}

/// It turns up one marker at a time, until none of those named is face down.
fn reveal(field: &Field<'_>, chooser: &Chooser<'_>) -> Next {
    let face_down = &field.position.targets.face_down;
    let sought = chooser.set(&MARKERS, "Which markers are turned up?", |_| {
        let kinds = face_down.iter().filter_map(|hex| field.known_target(*hex));
        let kinds = kinds.map(every);
        face_down.iter().copied().map(Offer::place).chain(kinds)
    })?;
    let hidden = |sought| match sought {
        Sought::Kind(kind) => field.may_be(kind).next(),
        Sought::Place(hex) => face_down.get(&hex).copied(),
    };
    let next = sought.into_iter().find_map(hidden).filter(|_| may_reveal(chooser.seat));
    require!(next.is_some() || !chooser.is_first_move(), "AG 1.3", "no such marker is face down");
    Ok(next.map(|hex| Move::Reveal { hex }.into()))
}
