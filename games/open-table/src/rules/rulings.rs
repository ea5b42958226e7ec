//! The entries of the journal.

use fieldpost_rules::stored::is_default;
use fieldpost_rules::{Rule, Side};
use serde::{Deserialize, Serialize};

use super::cards::{Card, DeckId};
use super::moves::{Destination, Spot};
use super::rolling::{Fall, Throw};
use super::{CHARTS, DECKS, DICE, HANDS, THE_TABLE, TRACKS};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "kind", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Ruling {
    /// Dice are rolled in the open, or the secret roll of this number is revealed.
    Rolled {
        side: Side,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        secret: Option<u32>,
        throw: Throw,
        falls: Vec<Fall>,
    },
    /// Dice are rolled for one seat's eyes.
    RolledInSecret { side: Side, number: u32, throw: Throw },
    /// This many cards go unseen into each of these hands.
    Dealt { side: Side, deck: DeckId, count: u32, to: Vec<Side> },
    /// Cards are drawn face up.
    TurnedOver { side: Side, deck: DeckId, cards: Vec<Card>, to: Destination },
    /// A seat looks at the top of a deck.
    Looked { side: Side, deck: DeckId, count: u32 },
    /// A deck is shuffled, with this many discards and any other decks. It then has `cards`.
    Shuffled {
        side: Side,
        deck: DeckId,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        with: Vec<DeckId>,
        discards: u32,
        cards: u32,
    },
    /// A deck runs out, and this many discards are shuffled to go under its last cards.
    Refilled { deck: DeckId, discards: u32 },
    /// Cards are taken at random from a hand. They are listed if they are taken face up.
    Took {
        side: Side,
        from: Side,
        count: u32,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        cards: Vec<Card>,
        to: Destination,
    },
    /// Cards are played face up from a hand.
    Played { side: Side, cards: Vec<Card>, to: Destination },
    /// Cards are otherwise moved in everyone's sight.
    Shifted { side: Side, cards: Vec<Card>, from: Spot, to: Destination },
    /// Cards leave a hand unseen. Those laid face down get these numbers.
    Slipped {
        side: Side,
        count: u32,
        to: Destination,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        numbers: Vec<u32>,
    },
    /// A face-down card is turned up.
    TurnedUp { side: Side, number: u32, card: Card, to: Destination },
    /// A face-down card goes back into its owner's hand, unseen.
    TookBack { side: Side, number: u32 },
    /// Cards of a hand are shown to one seat, or else listed for all.
    Showed {
        side: Side,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        to: Option<Side>,
        count: u32,
        #[serde(default, skip_serializing_if = "is_default")]
        whole: bool,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        cards: Vec<Card>,
    },
    /// A track's marker is moved.
    Tracked { side: Side, track: String, from: i32, to: i32 },
    /// A seat writes in the journal.
    Said { side: Side, text: String },
    /// A seat is asked to respond.
    Asked {
        side: Side,
        seat: Side,
        #[serde(rename = "for", default, skip_serializing_if = "Option::is_none")]
        purpose: Option<String>,
    },
    /// A seat that was asked hands the table back.
    HandedBack { side: Side, seat: Side },
    /// The table is handed on.
    HandedOn { side: Side, seat: Side },
}

impl Ruling {
    /// The cards that it shows to everyone.
    pub fn cards(&self) -> &[Card] {
        match self {
            Self::TurnedOver { cards, .. }
            | Self::Took { cards, .. }
            | Self::Played { cards, .. }
            | Self::Shifted { cards, .. }
            | Self::Showed { cards, .. } => cards,
            Self::TurnedUp { card, .. } => std::slice::from_ref(card),
            _ => &[],
        }
    }
}

impl fieldpost_rules::Ruling for Ruling {
    fn rule(&self) -> Rule {
        Rule(match self {
            Self::Rolled { throw, .. } if throw.lookup.is_some() => CHARTS,
            Self::Rolled { .. } | Self::RolledInSecret { .. } => DICE,
            Self::Dealt { .. }
            | Self::TurnedOver { .. }
            | Self::Looked { .. }
            | Self::Shuffled { .. }
            | Self::Refilled { .. } => DECKS,
            Self::Took { .. }
            | Self::Played { .. }
            | Self::Shifted { .. }
            | Self::Slipped { .. }
            | Self::TurnedUp { .. }
            | Self::TookBack { .. }
            | Self::Showed { .. } => HANDS,
            Self::Tracked { .. } | Self::Said { .. } => TRACKS,
            Self::Asked { .. } | Self::HandedBack { .. } | Self::HandedOn { .. } => THE_TABLE,
        })
    }

    fn is_interpretation(&self) -> bool {
        false
    }

    fn result(&self) -> Option<&'static str> {
        None
    }

    fn results(&self) -> Vec<String> {
        match self {
            Self::Rolled { falls, .. } => falls.iter().flat_map(Fall::results).collect(),
            _ => self.cards().iter().map(|card| card.name().to_owned()).collect(),
        }
    }
}
