//! The nouns and the keys that several actions share.

use std::borrow::Cow;

use fieldpost_rules::actions::{Offer, ValueKey};
use fieldpost_rules::{Fault, Name, Order, Side};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, de};

use crate::rules::cards::{Card, Deck, DeckId};
use crate::rules::decks::check_count;
use crate::rules::lookup;
use crate::rules::moves::Spot;
use crate::{Chooser, OpenTable};

/// How many counts are offered. Any other can be typed.
const COUNTS_OFFERED: u32 = 7;

/// A whole number. It may be in quotes, as "+2" is when it is typed into a page.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Number(pub i32);

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let text = Name::deserialize(from)?;
        let number = text.as_str().trim().replace('−', "-").parse().map(Self);
        number.map_err(|_| de::Error::custom(format!("{:?} is not a whole number", text.as_str())))
    }
}

impl JsonSchema for Number {
    fn schema_name() -> Cow<'static, str> {
        "Number".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["integer", "string"] })
    }
}

impl Number {
    /// As a number of cards.
    pub fn count(self) -> u32 {
        self.0.try_into().unwrap_or(0)
    }
}

/// What becomes of a card that has been shown.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Then {
    Discard,
    Keep,
    Remove,
    Return,
    Hand,
}

pub const THEN: ValueKey<Then> = ValueKey::new(
    "then",
    "Where it goes: discard, keep (in play before you), remove (from the game), return (shuffled into its deck) or hand.",
)
.optional();
pub const COUNT: ValueKey<Number> =
    ValueKey::new("count", "How many cards; the default is one.").typed().optional();
pub const FACE_UP: ValueKey<bool> = ValueKey::new("face_up", "For everyone to see.").or_blank();
pub const FACE_DOWN: ValueKey<bool> =
    ValueKey::new("face_down", "Unseen by the others.").or_blank();
pub const FOR: ValueKey<Name> =
    ValueKey::new("for", "What it is for. It is public, and signed before any dice exist.")
        .typed()
        .optional()
        .always_asked();

pub fn then(chooser: &Chooser<'_>, usual: Spot) -> Result<Spot, Fault> {
    let ways = [
        (Then::Discard, Spot::Discards, "To the discards"),
        (Then::Keep, Spot::Play, "Keep in play before you"),
        (Then::Remove, Spot::Removed, "Out of the game"),
        (Then::Return, Spot::Deck, "Shuffle back into the deck"),
        (Then::Hand, Spot::Hand, "Into your hand"),
    ];
    let offers = || ways.map(|(word, _, label)| Offer::of(word).label(label));
    let given = chooser.maybe(&THEN, "Where does it go afterwards?", offers)?;
    Ok(ways.iter().find(|(word, ..)| Some(*word) == given).map_or(usual, |(_, spot, _)| *spot))
}

pub fn count(
    chooser: &Chooser<'_>,
    key: &ValueKey<Number>,
    prompt: &str,
) -> Result<Option<u32>, Fault> {
    Ok(chooser.maybe(key, prompt, || (1..=COUNTS_OFFERED).map(Offer::of))?.map(Number::count))
}

pub fn flag(chooser: &Chooser<'_>, key: &ValueKey<bool>, prompt: &str) -> Result<bool, Fault> {
    chooser.value(key, prompt, || [Offer::of(true)])
}

pub fn purpose(chooser: &Chooser<'_>, samples: &[&str]) -> Result<Option<String>, Fault> {
    let given = chooser.maybe(&FOR, "What is it for?", || samples.iter().map(Offer::of))?;
    Ok(given.map(|text| text.as_str().trim().to_owned()))
}

/// Refuses a key that means nothing without another.
pub fn needs(order: &Order, key: &str, other: &str) -> Result<(), Fault> {
    match order.get(key).is_some() && order.get(other).is_none() {
        true => Err(Fault::new(format!("`{key}` needs `{other}`")).word(key)),
        false => Ok(()),
    }
}

/// What every order about cards must pass, whatever the position.
pub fn with_cards(game: &OpenTable, _: Side, order: &Order) -> Result<(), Fault> {
    if game.equipment.decks.is_empty() {
        return Err(Fault::new("this table has no decks").help("the host lists them in table.toml"));
    }
    COUNT
        .of(order)
        .map_or(Ok(()), |count| check_count(count.count()).map_err(|fault| fault.word("count")))
}

pub fn seat(game: &OpenTable, _: Side, name: &Name) -> Result<Side, Fault> {
    lookup::one("seat", name, game.sides.iter().map(|side| (side.0.as_str(), *side)))
}

/// The other seats that are still in the game, the next one first.
pub fn others(chooser: &Chooser<'_>) -> Vec<Offer> {
    let (side, position) = (chooser.seat.side, chooser.seat.position);
    let round = chooser.game.round_from(position, side).into_iter();
    round.filter(|seat| *seat != side).map(Offer::of).collect()
}

/// By its id, or else by its name.
pub fn deck(game: &OpenTable, _: Side, name: &Name) -> Result<DeckId, Fault> {
    let decks = game.equipment.decks.iter();
    let known = decks.map(|deck| ([deck.id.0.as_str(), deck.name.as_str()], &deck.id));
    lookup::by_id_or_name("deck", name, known).cloned()
}

pub fn decks(chooser: &Chooser<'_>, wanted: impl Fn(&Deck) -> bool) -> Vec<Offer> {
    let decks = chooser.game.equipment.decks.iter().filter(|deck| wanted(deck));
    decks.map(|deck| Offer::of(&deck.id).label(&deck.name)).collect()
}

/// Every card that a name could mean. It is printed on the table, so a refusal tells nothing.
pub fn card(game: &OpenTable, _: Side, name: &Name) -> Result<Vec<Card>, Fault> {
    let names = game.equipment.decks.iter().flat_map(Deck::names);
    Ok(lookup::all("card", name, names)?.into_iter().cloned().collect())
}
