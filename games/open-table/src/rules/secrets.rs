//! All that is hidden from anyone. A deck has no order, but for the cards that were looked at or placed.

use fieldpost_rules::table::Hidden;
use fieldpost_rules::{Side, SortedMap, Sorting};
use serde::{Deserialize, Serialize};

use super::cards::{Card, Deck, DeckId};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Secrets {
    /// Each seat's cards, sorted, so that their order tells nothing.
    #[serde(skip_serializing_if = "SortedMap::is_empty")]
    pub hands: SortedMap<Side, Vec<Card>>,
    /// What each face-down card is.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub face_down: Vec<Laid>,
    /// How each secret roll fell.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rolls: Vec<Faces>,
    /// The unseen cards of each deck that has been touched.
    #[serde(skip_serializing_if = "SortedMap::is_empty")]
    pub decks: SortedMap<DeckId, Stack>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Laid {
    pub number: u32,
    pub side: Side,
    pub card: Card,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Faces {
    pub number: u32,
    pub side: Side,
    pub faces: Vec<u32>,
}

/// `top` and `bottom` are in the order in which they would be drawn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Stack {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub top: Vec<Placed>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub loose: Vec<Card>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub bottom: Vec<Placed>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub discards: Vec<Card>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub removed: Vec<Card>,
}

/// A card whose place in a deck is fixed. To a seat that has not seen it, it is blank.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Placed {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub card: Option<Card>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub seen_by: Vec<Side>,
}

impl Stack {
    /// Fixes the order of at least this many cards on top, by the hidden dice.
    pub fn fix_top(&mut self, count: u32, hidden: &mut Hidden<'_>) {
        while self.top.len() < count as usize {
            match hidden.draw(&mut self.loose, "draw") {
                Some(card) => self.top.push(Placed { card: Some(card), seen_by: Vec::new() }),
                None if self.bottom.is_empty() => break,
                None => self.top.push(self.bottom.remove(0)),
            }
        }
    }

    pub fn draw(&mut self, count: u32, hidden: &mut Hidden<'_>) -> Vec<Card> {
        self.fix_top(count, hidden);
        let drawn = self.top.drain(..self.top.len().min(count as usize));
        drawn.filter_map(|placed| placed.card).collect()
    }

    /// Adds cards, and forgets every order.
    pub fn shuffle_in(&mut self, cards: impl IntoIterator<Item = Card>) {
        let fixed = self.top.drain(..).chain(self.bottom.drain(..));
        self.loose.extend(fixed.filter_map(|placed| placed.card).chain(cards));
        self.loose.put_in_order();
    }

    fn known_to(&self, team: &[Side]) -> Option<Self> {
        let is_seen = |placed: &Placed| placed.seen_by.iter().any(|side| team.contains(side));
        let view = |placed: &Placed| Placed {
            card: placed.card.clone().filter(|_| is_seen(placed)),
            seen_by: Vec::new(),
        };
        self.top.iter().chain(&self.bottom).any(is_seen).then(|| Self {
            top: self.top.iter().map(view).collect(),
            bottom: self.bottom.iter().map(view).collect(),
            ..Self::default()
        })
    }
}

impl Secrets {
    pub fn stack(&mut self, deck: &Deck) -> &mut Stack {
        let whole = || Stack { loose: deck.cards(), ..Stack::default() };
        self.decks.entry(deck.id.clone()).or_insert_with(whole)
    }

    pub fn hand(&self, side: Side) -> &[Card] {
        self.hands.get(&side).map_or(&[], Vec::as_slice)
    }

    pub fn change_hand<T>(&mut self, side: Side, change: impl FnOnce(&mut Vec<Card>) -> T) -> T {
        let mut hand = self.hands.remove(&side).unwrap_or_default();
        let outcome = change(&mut hand);
        hand.put_in_order();
        self.hands.extend((!hand.is_empty()).then_some((side, hand)));
        outcome
    }

    pub fn known_to(&self, team: &[Side]) -> Self {
        let hands = team.iter().filter_map(|side| Some((*side, self.hands.get(side)?.clone())));
        let decks =
            self.decks.iter().filter_map(|(id, stack)| Some((id.clone(), stack.known_to(team)?)));
        Self {
            hands: hands.collect(),
            face_down: self
                .face_down
                .iter()
                .filter(|laid| team.contains(&laid.side))
                .cloned()
                .collect(),
            rolls: self.rolls.iter().filter(|roll| team.contains(&roll.side)).cloned().collect(),
            decks: decks.collect(),
        }
    }
}
