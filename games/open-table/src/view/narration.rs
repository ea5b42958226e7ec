//! The journal.

use fieldpost_rules::Side;
use fieldpost_rules::words::{count, list};

use super::survey::tally;
use crate::OpenTable;
use crate::rules::cards::Card;
use crate::rules::moves::{Destination, Spot};
use crate::rules::rulings::Ruling;

pub fn source(spot: Spot) -> &'static str {
    match spot {
        Spot::Hand => "the hand",
        Spot::Play => "play",
        Spot::Discards => "the discards",
        Spot::Removed => "out of the game",
        Spot::Deck | Spot::Top | Spot::Bottom => "the deck",
    }
}

impl OpenTable {
    /// "to the discards", "into the hand of south".
    pub(super) fn whither(&self, side: Side, to: &Destination) -> String {
        let (seat, deck) =
            (to.seat.unwrap_or(side), to.deck.as_ref().map(|id| self.equipment.deck_name(id)));
        match to.spot {
            Spot::Hand => format!("into the hand of {seat}"),
            Spot::Play => format!("into play before {seat}"),
            Spot::Discards => deck
                .map_or("to the discards".to_owned(), |deck| format!("to the discards of {deck}")),
            Spot::Removed => "out of the game".to_owned(),
            Spot::Deck => format!("into {}, which is shuffled", deck.unwrap_or("the deck")),
            Spot::Top => format!("on top of {}", deck.unwrap_or("the deck")),
            Spot::Bottom => format!("to the bottom of {}", deck.unwrap_or("the deck")),
        }
    }

    /// A line for each kind of card among these that has anything printed on it.
    pub(super) fn printed(&self, cards: &[Card]) -> Vec<String> {
        let faces = tally(cards).into_iter().filter_map(|(card, _)| self.equipment.face(card));
        faces
            .map(|face| (&face.label, face.words()))
            .filter(|(_, words)| !words.is_empty())
            .map(|(label, words)| format!("  {label}: {words}"))
            .collect()
    }

    pub(super) fn narrate(&self, ruling: &Ruling) -> Vec<String> {
        match ruling {
            Ruling::Rolled { side, secret, throw, falls } => {
                let verb = secret.map_or("rolls".to_owned(), |number| {
                    format!("reveals secret roll {number}, of")
                });
                self.worked(&format!("{side} {verb} {}", self.called(throw)), throw, falls)
            }
            Ruling::Said { side, text } => match text.lines().collect::<Vec<_>>().as_slice() {
                [line] => vec![format!("{side} says: \"{line}\"")],
                lines => [format!("{side} says:")]
                    .into_iter()
                    .chain(lines.iter().map(|line| format!("  > {line}")))
                    .collect(),
            },
            Ruling::Played { .. } | Ruling::TurnedOver { .. } | Ruling::TurnedUp { .. } => {
                [self.entry(ruling)].into_iter().chain(self.printed(ruling.cards())).collect()
            }
            _ => vec![self.entry(ruling)],
        }
    }

    /// A ruling that takes one line.
    fn entry(&self, ruling: &Ruling) -> String {
        let (deck_name, shown) = (|id| self.equipment.deck_name(id), self.named(ruling.cards()));
        let cards = |number: &u32| count(number, "card");
        match ruling {
            Ruling::RolledInSecret { side, number, throw } => {
                format!("{side} makes secret roll {number}, of {}.", self.announced(throw))
            }
            Ruling::Dealt { side, deck, count, to } => match to.as_slice() {
                [only] if only == side => {
                    format!("{side} draws {} from {}.", cards(count), deck_name(deck))
                }
                [only] => {
                    format!("{side} deals {} from {} to {only}.", cards(count), deck_name(deck))
                }
                _ => format!(
                    "{side} deals {} from {} to each of {}.",
                    cards(count),
                    deck_name(deck),
                    list(to)
                ),
            },
            Ruling::TurnedOver { side, deck, to, .. } => {
                format!(
                    "{side} draws {shown} face up from {}, {}.",
                    deck_name(deck),
                    self.whither(*side, to)
                )
            }
            Ruling::Looked { side, deck, count } => {
                format!("{side} looks at the top {} of {}.", cards(count), deck_name(deck))
            }
            Ruling::Shuffled { side, deck, with, discards, cards: size } => {
                let discards = (*discards > 0).then(|| count(discards, "discard"));
                let added: Vec<&str> =
                    with.iter().map(deck_name).chain(discards.as_deref()).collect();
                let added =
                    if added.is_empty() { String::new() } else { format!("{} into ", list(added)) };
                format!("{side} shuffles {added}{}, which has {}.", deck_name(deck), cards(size))
            }
            Ruling::Refilled { deck, discards } => {
                format!(
                    "{} runs out, and is made up from its {}.",
                    deck_name(deck),
                    count(discards, "discard")
                )
            }
            Ruling::Tracked { side, track, from, to } => {
                let name = self.equipment.marker_name(track);
                format!("{side} moves {name} from {from} to {to}.")
            }
            Ruling::Asked { side, seat, purpose: None } => {
                format!("{side} asks {seat} to respond.")
            }
            Ruling::Asked { side, seat, purpose: Some(purpose) } => {
                format!("{side} asks {seat} to respond: \"{purpose}\"")
            }
            Ruling::HandedBack { side, seat } => format!("{side} hands the table back to {seat}."),
            Ruling::HandedOn { side, seat } if side == seat => format!("{side} ends a turn."),
            Ruling::HandedOn { side, seat } => format!("{side} hands the table to {seat}."),
            _ => self.hand_entry(ruling),
        }
    }

    /// A ruling about cards that have been drawn.
    fn hand_entry(&self, ruling: &Ruling) -> String {
        let (shown, cards) = (self.named(ruling.cards()), |number: &u32| count(number, "card"));
        match ruling {
            Ruling::Took { side, from, count, cards: seen, to } => {
                let what = if seen.is_empty() { cards(count) } else { shown };
                format!(
                    "{side} takes {what} at random from the hand of {from}, {}.",
                    self.whither(*side, to)
                )
            }
            Ruling::Played { side, to, .. } if to.spot == Spot::Discards => {
                format!("{side} plays {shown}.")
            }
            Ruling::Played { side, to, .. } => {
                format!("{side} plays {shown}, {}.", self.whither(*side, to))
            }
            Ruling::Shifted { side, from, to, .. } if to.spot == Spot::Discards => {
                format!("{side} discards {shown} from {}.", source(*from))
            }
            Ruling::Shifted { side, from, to, .. } => {
                format!("{side} moves {shown} from {} {}.", source(*from), self.whither(*side, to))
            }
            Ruling::Slipped { side, count, numbers, .. } if !numbers.is_empty() => {
                format!(
                    "{side} plays {} face down, as {}.",
                    cards(count),
                    list(numbers.iter().map(|one| format!("#{one}")))
                )
            }
            Ruling::Slipped { side, count, to, .. } => {
                format!(
                    "{side} moves {} unseen from the hand {}.",
                    cards(count),
                    self.whither(*side, to)
                )
            }
            Ruling::TurnedUp { side, number, to, .. } => {
                format!(
                    "{side} turns up #{number}. It is {shown}, and goes {}.",
                    self.whither(*side, to)
                )
            }
            Ruling::TookBack { side, number } => {
                format!("{side} takes #{number} back into the hand, unseen.")
            }
            Ruling::Showed { side, to, count, whole, .. } => {
                let what =
                    if *whole { format!("a whole hand of {}", cards(count)) } else { cards(count) };
                match to {
                    Some(seat) => format!("{side} shows {seat} {what}."),
                    None => format!("{side} shows everyone {what}: {shown}."),
                }
            }
            _ => String::new(),
        }
    }
}
