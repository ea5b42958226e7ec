//! A move in words before it is made. It never shows what a rehearsal happened to roll or draw.

use fieldpost_rules::words::{count, join, list};

use super::narration::source;
use crate::rules::moves::{Move, Spot};
use crate::{OpenTable, Viewpoint};

impl OpenTable {
    pub(super) fn foretell(&self, seat: Viewpoint<'_>, play: &Move) -> String {
        let (deck_name, whither) =
            (|id| self.equipment.deck_name(id), |to| self.whither(seat.side, to));
        let cards = |number: &u32| count(number, "card");
        match play {
            Move::Roll { throw, secret: false } => format!("Roll {}.", self.announced(throw)),
            Move::Roll { throw, secret: true } => {
                format!("Roll in secret {}.", self.announced(throw))
            }
            Move::Reveal { number } => format!("Reveal secret roll {number}."),
            Move::Deal { deck, count, to } if *to == [seat.side] => {
                format!("Draw {} from {}.", cards(count), deck_name(deck))
            }
            Move::Deal { deck, count, to } => {
                format!("Deal {} each from {} to {}.", cards(count), deck_name(deck), list(to))
            }
            Move::TurnOver { deck, count, to } => {
                format!("Draw {} face up from {}, {}.", cards(count), deck_name(deck), whither(to))
            }
            Move::Look { deck, count } => {
                format!("Look at the top {} of {}.", cards(count), deck_name(deck))
            }
            Move::Shuffle { deck, with, discards } => {
                let added: Vec<&str> =
                    with.iter().map(deck_name).chain(discards.then_some("the discards")).collect();
                let added =
                    if added.is_empty() { String::new() } else { format!("{} into ", list(added)) };
                format!("Shuffle {added}{}.", deck_name(deck))
            }
            Move::Take { from, count, face_up } => {
                let how = face_up
                    .as_ref()
                    .map_or("unseen".to_owned(), |to| format!("face up, {}", whither(to)));
                format!("Take {} at random from {from}, {how}.", cards(count))
            }
            Move::Play { cards, to } => {
                format!("Play {} face up, then {}.", self.named(cards), whither(to))
            }
            Move::Shift { cards, from, to } => {
                format!(
                    "Move {} face up from {} {}.",
                    self.named(cards),
                    source(*from),
                    whither(to)
                )
            }
            Move::Slip { cards, to, .. } if to.spot == Spot::Play => {
                format!("Play {} face down.", self.named(cards))
            }
            Move::Slip { cards, to, .. } => {
                format!("Move {} unseen {}.", self.named(cards), whither(to))
            }
            Move::TurnUp { number, to } => format!("Turn up #{number}, then {}.", whither(to)),
            Move::TakeBack { number } => format!("Take #{number} back into your hand."),
            Move::Show { to, cards, .. } => {
                let what =
                    if cards.is_empty() { "your whole hand".to_owned() } else { self.named(cards) };
                format!(
                    "Show {what} to {}.",
                    to.map_or("everyone".to_owned(), |seat| seat.to_string())
                )
            }
            Move::Track { track, level } => {
                format!("Move {} to {level}.", self.equipment.marker_name(track))
            }
            Move::Say { text } => format!("Say: \"{}\"", join(text.split_whitespace(), " ")),
            Move::Ask { seat, purpose: None } => format!("Ask {seat} to respond."),
            Move::Ask { seat, purpose: Some(purpose) } => {
                format!("Ask {seat} to respond: \"{purpose}\"")
            }
            Move::HandBack => "Hand the table back.".to_owned(),
            Move::HandTo { seat } => format!("Hand the table to {seat}."),
        }
    }
}
