//! Decks and their cards, as they are printed.

use std::collections::BTreeMap;
use std::fmt;

use fieldpost_rules::words::{check_line, check_text, join};
use fieldpost_rules::{Fault, Name, SortedMap};
use serde::{Deserialize, Serialize};

use super::equipment::LONGEST_NAME;
use super::lookup;
use super::table_file::{COUNT, DeckEntry, TEXT};

pub const MOST_CARDS: usize = 5_000;
const LONGEST_TEXT: usize = 2_000;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(transparent)]
pub struct DeckId(pub String);

impl fmt::Display for DeckId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The id of the deck that a card is printed for, a slash and its name. Copies cannot be told apart.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(transparent)]
pub struct Card(String);

impl Card {
    fn parts(&self) -> (&str, &str) {
        self.0.split_once('/').unwrap_or(("", &self.0))
    }

    pub fn deck(&self) -> DeckId {
        DeckId(self.parts().0.to_owned())
    }

    pub fn name(&self) -> &str {
        self.parts().1
    }
}

/// What is printed on a card.
#[derive(Default)]
pub struct Face {
    /// Its name, with its deck if another deck has that name too.
    pub label: String,
    pub text: String,
    pub numbers: SortedMap<String, String>,
    pub copies: usize,
}

impl Face {
    /// "ops 2. No air support this turn."
    pub fn words(&self) -> String {
        let numbers = join(self.numbers.iter().map(|(key, value)| format!("{key} {value}")), ", ");
        let text = join(self.text.split_whitespace(), " ");
        join([numbers, text].iter().filter(|part| !part.is_empty()), ". ")
    }
}

pub struct Deck {
    pub id: DeckId,
    pub name: String,
    pub reshuffles: bool,
    /// Each kind of card, in the order of the file.
    pub kinds: Vec<Card>,
    pub faces: BTreeMap<Card, Face>,
}

impl Deck {
    pub fn read(entry: &DeckEntry) -> Result<Self, Fault> {
        let id = DeckId(entry.id.as_str().trim().to_owned());
        let name = entry.name.clone().unwrap_or_else(|| id.to_string());
        let (kinds, faces) = Default::default();
        let mut deck = Self { id, name, reshuffles: entry.reshuffle, kinds, faces };
        let mut spelt: BTreeMap<String, Card> = BTreeMap::new();
        for name in &entry.cards {
            check_line("a card's name", name.as_str(), LONGEST_NAME)
                .map_err(|fault| fault.word(name))?;
            let name = name.as_str().trim();
            let card = spelt.entry(name.to_lowercase()).or_insert_with(|| {
                let card = Card(format!("{}/{name}", deck.id));
                deck.kinds.push(card.clone());
                card
            });
            let face = deck.faces.entry(card.clone()).or_default();
            (face.label, face.copies) = (card.name().to_owned(), face.copies + 1);
        }
        for (name, details) in &entry.details {
            let card = spelt.get(&name.trim().to_lowercase());
            let face = card.and_then(|card| deck.faces.get_mut(card)).ok_or_else(|| {
                Fault::new(format!("{name:?} has details, but is not among its `cards`")).word(name)
            })?;
            describe(face, details)
                .map_err(|fault| Fault::new(format!("the card {name:?}: {fault}")).word(name))?;
        }
        Ok(deck)
    }

    pub fn size(&self) -> u32 {
        self.faces.values().map(|face| face.copies as u32).fold(0, u32::saturating_add)
    }

    /// Every copy of every card, sorted.
    pub fn cards(&self) -> Vec<Card> {
        let copies = |(card, face): (&Card, &Face)| vec![card.clone(); face.copies];
        self.faces.iter().flat_map(copies).collect()
    }

    /// Each way to name each card.
    pub fn names(&self) -> impl Iterator<Item = (&str, &Card)> + Clone {
        self.faces
            .iter()
            .flat_map(|(card, face)| [card.name(), &face.label, &card.0].map(|name| (name, card)))
    }
}

fn describe(face: &mut Face, details: &SortedMap<String, Name>) -> Result<(), Fault> {
    for (key, value) in details {
        if lookup::same(key, TEXT) {
            check_text("its text", value.as_str(), LONGEST_TEXT)?;
            face.text = value.to_string();
        } else if lookup::same(key, COUNT) {
            let copies =
                value.as_str().parse().ok().filter(|copies| (1..=MOST_CARDS).contains(copies));
            face.copies = copies
                .ok_or_else(|| Fault::new(format!("its `count` must be from 1 to {MOST_CARDS}")))?;
        } else {
            check_line("the name of a detail", key, LONGEST_NAME)?;
            check_line(&format!("its {key:?}"), value.as_str(), LONGEST_NAME)?;
            face.numbers.insert(key.clone(), value.to_string());
        }
    }
    Ok(())
}

/// Adds its deck to the label of each card whose name is in several.
pub fn tell_apart(decks: &mut [Deck]) {
    let mut uses: BTreeMap<String, usize> = BTreeMap::new();
    for card in decks.iter().flat_map(|deck| &deck.kinds) {
        *uses.entry(card.name().to_lowercase()).or_default() += 1;
    }
    for (card, face) in decks.iter_mut().flat_map(|deck| deck.faces.iter_mut()) {
        if uses.get(&card.name().to_lowercase()).is_some_and(|uses| *uses > 1) {
            face.label = format!("{} [{}]", card.name(), card.deck());
        }
    }
}

/// Whether a pile has all of these cards, copy for copy.
pub fn holds(pile: &[Card], cards: &[Card]) -> bool {
    let copies = |among: &[Card], card: &Card| among.iter().filter(|one| *one == card).count();
    cards.iter().all(|card| copies(pile, card) >= copies(cards, card))
}
