//! What a seat can do while the table waits for it.

use fieldpost_rules::stored::is_default;
use fieldpost_rules::{Fault, Side};
use serde::{Deserialize, Serialize};

use super::cards::{Card, DeckId};
use super::position::Position;
use super::rolling::Throw;
use crate::{OpenTable, Tabletop};

/// Where a card can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Spot {
    Hand,
    /// Before a seat.
    Play,
    Discards,
    /// Out of the game.
    Removed,
    /// Shuffled into a deck.
    Deck,
    Top,
    Bottom,
}

/// Where cards go.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Destination {
    pub spot: Spot,
    /// Whose hand, or before whom, if not the mover.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seat: Option<Side>,
    /// Which deck, if not each card's own. Unseen cards must say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub deck: Option<DeckId>,
}

impl From<Spot> for Destination {
    fn from(spot: Spot) -> Self {
        Self { spot, seat: None, deck: None }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "kind", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Move {
    Roll {
        throw: Throw,
        #[serde(default, skip_serializing_if = "is_default")]
        secret: bool,
    },
    Reveal {
        number: u32,
    },
    /// Unseen, into each of these hands.
    Deal {
        deck: DeckId,
        count: u32,
        to: Vec<Side>,
    },
    TurnOver {
        deck: DeckId,
        count: u32,
        to: Destination,
    },
    Look {
        deck: DeckId,
        count: u32,
    },
    Shuffle {
        deck: DeckId,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        with: Vec<DeckId>,
        discards: bool,
    },
    /// At random from a hand: unseen into the mover's, or else face up.
    Take {
        from: Side,
        count: u32,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        face_up: Option<Destination>,
    },
    Play {
        cards: Vec<Card>,
        to: Destination,
    },
    /// Any other move of cards in everyone's sight.
    Shift {
        cards: Vec<Card>,
        from: Spot,
        to: Destination,
    },
    /// Unseen, from the mover's hand. Its `cards` are not published.
    Slip {
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        cards: Vec<Card>,
        count: u32,
        to: Destination,
    },
    TurnUp {
        number: u32,
        to: Destination,
    },
    TakeBack {
        number: u32,
    },
    /// To one seat, and then its `cards` are not published, or else to all. With no `count`, the whole hand.
    Show {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        to: Option<Side>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        cards: Vec<Card>,
        #[serde(default, skip_serializing_if = "is_default")]
        count: u32,
    },
    Track {
        track: String,
        level: i32,
    },
    Say {
        text: String,
    },
    Ask {
        seat: Side,
        #[serde(rename = "for", default, skip_serializing_if = "Option::is_none")]
        purpose: Option<String>,
    },
    HandBack,
    HandTo {
        seat: Side,
    },
}

impl Move {
    pub fn published(mut self) -> Self {
        if let Self::Slip { cards, .. } | Self::Show { to: Some(_), cards, .. } = &mut self {
            cards.clear();
        }
        self
    }
}

/// One seat making one move.
pub struct Turn<'a, 't> {
    pub game: &'a OpenTable,
    pub side: Side,
    pub position: &'a mut Position,
    pub table: &'a mut Tabletop<'t>,
}

impl Turn<'_, '_> {
    /// Each of these checks all that it needs before it changes or rolls anything.
    pub fn make(&mut self, play: &Move) -> Result<(), Fault> {
        match play {
            Move::Roll { throw, secret: false } => self.roll(throw),
            Move::Roll { throw, secret: true } => self.roll_in_secret(throw),
            Move::Reveal { number } => self.reveal(*number),
            Move::Deal { deck, count, to } => self.deal(deck, *count, to),
            Move::TurnOver { deck, count, to } => self.turn_over(deck, *count, to),
            Move::Look { deck, count } => self.look(deck, *count),
            Move::Shuffle { deck, with, discards } => self.shuffle(deck, with, *discards),
            Move::Take { from, count, face_up } => self.take(*from, *count, face_up.as_ref()),
            Move::Play { cards, to } => self.play(cards, to),
            Move::Shift { cards, from, to } => self.shift(cards, *from, to),
            Move::Slip { cards, count, to } => self.slip(cards, *count, to),
            Move::TurnUp { number, to } => self.turn_up(*number, to),
            Move::TakeBack { number } => self.take_back(*number),
            Move::Show { to, cards, count } => self.show(*to, cards, *count),
            Move::Track { track, level } => self.track(track, *level),
            Move::Say { text } => self.say(text),
            Move::Ask { seat, purpose } => self.ask(*seat, purpose.as_ref()),
            Move::HandBack => self.hand_back(),
            Move::HandTo { seat } => self.hand_to(*seat),
        }
    }
}
