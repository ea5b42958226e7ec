//! All that everyone can see. It holds no history, so it stays small however long the game runs.

use fieldpost_rules::stored::is_default;
use fieldpost_rules::{Id, Side, SortedMap};
use serde::{Deserialize, Serialize};

use super::cards::{Card, Deck, DeckId};
use super::equipment::Marker;
use super::rolling::Throw;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Position {
    /// The seat that has the table.
    pub holder: Side,
    /// The seats that have been asked to respond, each by the one before. The last is due.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub asked: Vec<Side>,
    /// How often the table has been handed on.
    #[serde(default)]
    pub handovers: u32,
    /// The seats that have left the game.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub left: Vec<Side>,
    /// Each track that has been moved, by its id.
    #[serde(default, skip_serializing_if = "SortedMap::is_empty")]
    pub tracks: SortedMap<String, i32>,
    /// Each deck that has been touched, by its id. The others are whole.
    #[serde(default, skip_serializing_if = "SortedMap::is_empty")]
    pub decks: SortedMap<DeckId, Pile>,
    /// How many cards each seat holds.
    #[serde(default, skip_serializing_if = "SortedMap::is_empty")]
    pub hands: SortedMap<Side, u32>,
    /// The cards that lie face up before each seat. A card is its deck's id, a slash and its name.
    #[serde(default, skip_serializing_if = "SortedMap::is_empty")]
    pub in_play: SortedMap<Side, Vec<Card>>,
    /// The cards that lie face down before a seat.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub face_down: Vec<FaceDown>,
    /// The secret rolls that are not yet revealed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub secret_rolls: Vec<SecretRoll>,
    /// The last number given to a face-down card or a secret roll.
    #[serde(default, skip_serializing_if = "is_default")]
    pub numbered: u32,
}

/// A deck and what lies beside it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Pile {
    /// How many cards are left to draw.
    pub cards: u32,
    /// How many of those lie in a fixed order on top, and at the bottom.
    #[serde(skip_serializing_if = "is_default")]
    pub top: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub bottom: u32,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub discards: Vec<Card>,
    #[serde(skip_serializing_if = "is_default")]
    pub unseen_discards: u32,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub removed: Vec<Card>,
    #[serde(skip_serializing_if = "is_default")]
    pub unseen_removed: u32,
    /// The deck that this one was shuffled into, which its cards now belong to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub into: Option<DeckId>,
}

/// Its number says when it was laid, and nothing of what it is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct FaceDown {
    pub number: u32,
    pub side: Side,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct SecretRoll {
    pub number: u32,
    pub side: Side,
    pub throw: Throw,
}

impl Pile {
    fn whole(deck: &Deck) -> Self {
        Self { cards: deck.size(), ..Self::default() }
    }

    /// The cards between the fixed ones, which have no order.
    pub fn loose(&self) -> u32 {
        self.cards.saturating_sub(self.top).saturating_sub(self.bottom)
    }

    pub fn discarded(&self) -> u32 {
        self.unseen_discards.saturating_add(self.discards.len() as u32)
    }

    /// Fixes the order of at least this many cards on top.
    pub fn fix_top(&mut self, count: u32) {
        let more = count.saturating_sub(self.top);
        self.bottom = self.bottom.saturating_sub(more.saturating_sub(self.loose()));
        self.top += more;
    }

    pub fn draw(&mut self, count: u32) {
        self.fix_top(count);
        (self.top, self.cards) = (self.top - count, self.cards.saturating_sub(count));
    }
}

impl Position {
    pub fn new(first: Option<Side>) -> Self {
        let (asked, left, tracks, decks, hands, in_play, face_down, secret_rolls) =
            Default::default();
        Self {
            holder: first.unwrap_or(Side(Id::of("nobody"))),
            asked,
            handovers: 0,
            left,
            tracks,
            decks,
            hands,
            in_play,
            face_down,
            secret_rolls,
            numbered: 0,
        }
    }

    pub fn pile(&self, deck: &Deck) -> Pile {
        self.decks.get(&deck.id).cloned().unwrap_or_else(|| Pile::whole(deck))
    }

    pub fn pile_mut(&mut self, deck: &Deck) -> &mut Pile {
        self.decks.entry(deck.id.clone()).or_insert_with(|| Pile::whole(deck))
    }

    /// How many cards could be drawn from a deck, with any reshuffle that it makes by itself.
    pub fn drawable(&self, deck: &Deck) -> u32 {
        let reshuffled = |pile: &Pile| if deck.reshuffles { pile.discarded() } else { 0 };
        self.decks.get(&deck.id).map_or_else(|| deck.size(), |pile| pile.cards + reshuffled(pile))
    }

    /// The deck that a card is discarded or returned to.
    pub fn home(&self, card: &Card) -> DeckId {
        let printed = card.deck();
        self.decks.get(&printed).and_then(|pile| pile.into.clone()).unwrap_or(printed)
    }

    pub fn hand(&self, side: Side) -> u32 {
        self.hands.get(&side).copied().unwrap_or(0)
    }

    pub fn set_hand(&mut self, side: Side, size: u32) {
        self.hands.insert(side, size);
        self.hands.retain(|_, size| *size > 0);
    }

    pub fn before(&self, side: Side) -> &[Card] {
        self.in_play.get(&side).map_or(&[], Vec::as_slice)
    }

    /// Every card that lies face up.
    pub fn seen(&self) -> Vec<Card> {
        let beside = self.decks.values().flat_map(|pile| pile.discards.iter().chain(&pile.removed));
        beside.chain(self.in_play.values().flatten()).cloned().collect()
    }

    pub fn level(&self, marker: &Marker) -> i32 {
        self.tracks.get(&marker.id).copied().unwrap_or(marker.start)
    }

    pub fn next_number(&mut self) -> u32 {
        self.numbered = self.numbered.saturating_add(1);
        self.numbered
    }
}
