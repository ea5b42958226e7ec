//! A module's title, sides and decks, for a game whose host makes up its components.

use std::collections::BTreeMap;

use super::piece::Piece;
use super::{Element, Module, tidy};
use fieldpost_rules::kit::{CARD_NAME, Kit, List, ListKind};

/// The sides that VASSAL takes to play for everyone or for nobody.
const NOT_PLAYERS: [&str; 5] = ["solitaire", "solo", "referee", "moderator", "<observer>"];

/// With more markers than this in all, a table would outgrow the limit for a component, so they are left out.
const MOST_MARKERS: usize = 6_000;

const PICTURE: &str = "picture";

/// A `DrawPile`: a deck of cards or a cup of chits.
struct Deck {
    name: String,
    pieces: Vec<Piece>,
}

impl Deck {
    /// A card shows its markers that are numbers. Where cards of one name have different
    /// pictures, each also says which, since that is all that tells them apart in VASSAL.
    fn rows(&self, with_markers: bool) -> Vec<Vec<String>> {
        let mut pictures: BTreeMap<String, Option<&str>> = BTreeMap::new();
        for piece in &self.pieces {
            let shared = pictures.entry(piece.name.to_lowercase()).or_insert(Some(&piece.picture));
            shared.take_if(|picture| *picture != piece.picture);
        }
        let cells = |piece: &Piece| {
            let is_shown = |(key, value): &(String, String)| {
                with_markers
                    && value.parse::<i32>().is_ok()
                    && !key.is_empty()
                    && key.to_lowercase() != "count"
            };
            let mut cells: BTreeMap<String, String> =
                piece.markers.iter().filter(|one| is_shown(one)).cloned().collect();
            if pictures.get(&piece.name.to_lowercase()) == Some(&None) {
                cells.insert(PICTURE.to_owned(), piece.picture.clone());
            }
            cells.insert(CARD_NAME.to_owned(), piece.name.clone());
            cells
        };
        let cards: Vec<_> = self.pieces.iter().map(cells).collect();
        let mut head = vec![CARD_NAME.to_owned()];
        for key in cards.iter().flat_map(BTreeMap::keys) {
            head.extend((head.len() < 40 && !head.contains(key)).then(|| key.clone()));
        }
        let row = |card: &BTreeMap<String, String>| {
            head.iter().map(|key| card.get(key).cloned().unwrap_or_default()).collect()
        };
        [head.clone()].into_iter().chain(cards.iter().map(row)).collect()
    }
}

impl<R> Module<R> {
    fn title(&self) -> Option<String> {
        self.root.attribute("name").map(tidy).filter(|title| !title.is_empty())
    }

    fn sides(&self) -> Vec<String> {
        let rosters =
            self.root.within().into_iter().filter(|one| one.class().ends_with("PlayerRoster"));
        let mut sides: Vec<String> = Vec::new();
        for side in rosters.flat_map(|roster| &roster.children).map(|entry| tidy(&entry.text)) {
            let plays = !side.is_empty() && !NOT_PLAYERS.contains(&side.to_lowercase().as_str());
            if plays && sides.len() < 100 && !sides.contains(&side) {
                sides.push(side);
            }
        }
        sides
    }

    /// Every deck, with the cards in its folders. Many start empty, as a discard pile does.
    fn decks(&self) -> Vec<Deck> {
        let is_slot = |one: &&Element| {
            one.class().ends_with("CardSlot") || one.class().ends_with("PieceSlot")
        };
        let deck = |pile: &Element| Deck {
            name: tidy(pile.attribute("name").unwrap_or_default()),
            pieces: pile.within().into_iter().filter(is_slot).map(Piece::of).collect(),
        };
        self.root
            .outermost(&|one| one.class().ends_with("DrawPile"))
            .into_iter()
            .map(deck)
            .collect()
    }

    /// Its title, sides and decks, for a game that takes them.
    pub fn kit(&self) -> Kit {
        let (decks, mut uses) = (self.decks(), BTreeMap::new());
        let markers = decks.iter().flat_map(|deck| &deck.pieces).map(|piece| piece.markers.len());
        let with_markers = markers.sum::<usize>() <= MOST_MARKERS;
        let list = |deck: &Deck| {
            let name = if deck.name.is_empty() { "Deck" } else { &deck.name };
            let name =
                match *uses.entry(name.to_lowercase()).and_modify(|uses| *uses += 1).or_insert(1) {
                    1 => name.to_owned(),
                    number => format!("{name} ({number})"),
                };
            List { kind: ListKind::Deck, name, rows: deck.rows(with_markers) }
        };
        Kit { title: self.title(), sides: self.sides(), lists: decks.iter().map(list).collect() }
    }
}
