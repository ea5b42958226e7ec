//! Moving the cards that a seat holds or can pick up (5).

use fieldpost_rules::about::EVERY_SIDE;
use fieldpost_rules::actions::{Offer, ValueKey};
use fieldpost_rules::chance::take;
use fieldpost_rules::fault::require;
use fieldpost_rules::{Fault, Name, Order, Side};
use serde::{Deserialize, Serialize};

use super::keys::{self, COUNT, FACE_DOWN, FACE_UP, THEN};
use super::{now, once};
use crate::rules::HANDS;
use crate::rules::cards::{Card, DeckId};
use crate::rules::moves::{Destination, Move, Spot};
use crate::{Action, Chooser, NameKey, OpenTable};

/// Each name stands for every card that it could mean.
type Cards = NameKey<Vec<Card>>;

const fn cards(verb: &'static str) -> Cards {
    NameKey::some(verb, keys::card, "A card, or a list of cards.")
}

/// Which copy, when a seat has a card both in play and in its hand.
#[derive(Clone, Copy, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Source {
    Hand,
    Play,
}

const FROM: ValueKey<Source> = ValueKey::new(
    "from",
    "hand or play. The default is play, if the cards are in play before you.",
)
.optional();

/// How many cards an order names.
pub fn cards_in(order: &Order) -> usize {
    [PLAYED, DISCARDED, REMOVED, RETURNED, RETRIEVED, GIVEN, SHOWN]
        .iter()
        .map(|key| key.names(order).0.len())
        .sum()
}

fn cards_at(chooser: &Chooser<'_>, spot: Spot) -> Vec<Card> {
    match spot {
        Spot::Hand => chooser.seat.known.hand(chooser.seat.side).to_vec(),
        _ => chooser.seat.position.lying(spot, chooser.seat.side),
    }
}

/// The cards of a pile that some names mean, with the rest of the pile; or else the name that it lacks.
fn among(mut pile: Vec<Card>, names: &[Vec<Card>]) -> Result<(Vec<Card>, Vec<Card>), &[Card]> {
    let mut found = Vec::new();
    for meanings in names {
        let mut there = meanings.iter().filter(|card| pile.contains(card));
        let (Some(card), None) = (there.next(), there.next()) else { return Err(meanings) };
        found.push(card.clone());
        take(&mut pile, card);
    }
    Ok((found, pile))
}

/// Asks for cards that are all in one of these places, and takes the first place that has them.
fn pick(
    chooser: &Chooser<'_>,
    key: &Cards,
    prompt: &str,
    spots: &[Spot],
) -> Result<(Spot, Vec<Card>), Fault> {
    let equipment = &chooser.game.equipment;
    let offers = |so_far: &[Vec<Card>]| {
        let left = spots.iter().filter_map(|spot| among(cards_at(chooser, *spot), so_far).ok());
        left.flat_map(|(_, rest)| rest)
            .map(|card| Offer::of(equipment.label(&card)))
            .collect::<Vec<_>>()
    };
    let (names, mut lacking) = (chooser.series(key, prompt, offers)?, &[][..]);
    for spot in spots {
        match among(cards_at(chooser, *spot), &names) {
            Ok((cards, _)) => return Ok((*spot, cards)),
            Err(meanings) => lacking = meanings,
        }
    }
    let name = lacking.first().map_or("", Card::name);
    let pile: Vec<Card> = spots.iter().flat_map(|spot| cards_at(chooser, *spot)).collect();
    let there: Vec<String> = lacking
        .iter()
        .filter(|card| pile.contains(card))
        .map(|card| format!("{:?}", equipment.label(card)))
        .collect();
    let place = match spots {
        [Spot::Hand] => "in your hand",
        [Spot::Play] => "in play before you",
        [Spot::Play, Spot::Hand] => "in your hand or in play before you",
        _ => "in play before you, among the discards or out of the game",
    };
    let fault = match there.as_slice() {
        [] => Fault::against(HANDS, format!("there is no {name} {place}")),
        [_] => Fault::against(HANDS, format!("there are not that many of {name} in one place"))
            .help("one order takes all its cards from one place"),
        _ => Fault::against(HANDS, format!("more than one card is called {name}"))
            .help(format!("write {}", there.join(" or "))),
    };
    Err(fault.word(name))
}

/// Cards from the seat's hand, or from before it.
fn own(chooser: &Chooser<'_>, key: &Cards) -> Result<(Spot, Vec<Card>), Fault> {
    let spots: &[Spot] = match FROM.of(chooser.order) {
        Some(Source::Hand) => &[Spot::Hand],
        Some(Source::Play) => &[Spot::Play],
        None => &[Spot::Play, Spot::Hand],
    };
    let picked = pick(chooser, key, "Which cards?", spots)?;
    let sources = || {
        [
            Offer::of(Source::Hand).label("From your hand"),
            Offer::of(Source::Play).label("From play"),
        ]
    };
    let has_choice = picked.0 == Spot::Play
        && among(cards_at(chooser, Spot::Hand), &chooser.named(key)?).is_ok();
    if has_choice || FROM.of(chooser.order).is_some() {
        chooser.maybe(&FROM, "Say which copy", sources)?;
    }
    Ok(picked)
}

/// Unseen cards must say which deck they go to, as their backs would.
fn moved(
    chooser: &Chooser<'_>,
    (from, cards): (Spot, Vec<Card>),
    mut to: Destination,
    unseen: bool,
) -> Result<Move, Fault> {
    if !unseen {
        return Ok(Move::Shift { cards, from, to });
    }
    require!(from == Spot::Hand, HANDS, "everyone has seen a card that is in play");
    if !matches!(to.spot, Spot::Hand | Spot::Play) && to.deck.is_none() {
        let mut homes: Vec<DeckId> =
            cards.iter().map(|card| chooser.seat.position.home(card)).collect();
        homes.dedup();
        require!(
            homes.len() == 1,
            HANDS,
            "these cards belong to different decks, so each needs its own order"
        );
        to.deck = homes.pop();
    }
    Ok(Move::Slip { count: cards.len() as u32, cards, to })
}

pub const PLAYED: Cards = cards("play");

pub const PLAY: Action = Action::new(
    "Play cards from your hand: face up, and then to the discards, or face down to turn up later.",
    &[&PLAYED, &THEN, &FACE_DOWN],
    now,
    |(), chooser| once(chooser, play),
)
.only_if(keys::with_cards)
.titled("Play");

fn play(chooser: &Chooser<'_>) -> Result<Move, Fault> {
    let (from, cards) = pick(chooser, &PLAYED, "Play which cards?", &[Spot::Hand])?;
    let to = keys::then(chooser, Spot::Discards)?.into();
    if !keys::flag(chooser, &FACE_DOWN, "Play face down")? {
        return Ok(Move::Play { cards, to });
    }
    require!(THEN.of(chooser.order).is_none(), HANDS, "give `then` when you turn the card up");
    moved(chooser, (from, cards), Spot::Play.into(), true)
}

const DISCARDED: Cards = cards("discard");

pub const DISCARD: Action = Action::new(
    "Discard cards from your hand or from play.",
    &[&DISCARDED, &FROM, &FACE_DOWN],
    now,
    |(), chooser| once(chooser, |chooser| set_aside(chooser, &DISCARDED, Spot::Discards)),
)
.only_if(keys::with_cards)
.titled("Discard");

const REMOVED: Cards = cards("remove");

pub const REMOVE: Action = Action::new(
    "Remove cards from the game, from your hand or from play.",
    &[&REMOVED, &FROM, &FACE_DOWN],
    now,
    |(), chooser| once(chooser, |chooser| set_aside(chooser, &REMOVED, Spot::Removed)),
)
.only_if(keys::with_cards)
.titled("Remove");

fn set_aside(chooser: &Chooser<'_>, key: &Cards, spot: Spot) -> Result<Move, Fault> {
    let picked = own(chooser, key)?;
    moved(chooser, picked, spot.into(), keys::flag(chooser, &FACE_DOWN, "Do it face down")?)
}

#[derive(Clone, Copy, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum End {
    Top,
    Bottom,
}

const RETURNED: Cards = cards("return");
const DECK: NameKey<DeckId> =
    NameKey::one("to", keys::deck, "The deck, if not their own.").optional();
const ON: ValueKey<End> =
    ValueKey::new("on", "top or bottom. Without it the deck is shuffled.").optional();

pub const RETURN: Action = Action::new(
    "Put cards back into a deck. From your hand they go unseen.",
    &[&RETURNED, &FROM, &ON, &DECK, &FACE_UP],
    now,
    |(), chooser| once(chooser, put_back),
)
.only_if(keys::with_cards)
.titled("Return to a deck");

fn put_back(chooser: &Chooser<'_>) -> Result<Move, Fault> {
    let picked = own(chooser, &RETURNED)?;
    let ends =
        || [Offer::of(End::Top).label("On top"), Offer::of(End::Bottom).label("At the bottom")];
    let spot = match chooser.maybe(&ON, "Put on top or at the bottom, without shuffling", ends)? {
        Some(End::Top) => Spot::Top,
        Some(End::Bottom) => Spot::Bottom,
        None => Spot::Deck,
    };
    let deck =
        chooser.best(&DECK, "Put into another deck", || keys::decks(chooser, |_| true))?.pop();
    let unseen = !keys::flag(chooser, &FACE_UP, "Show them first")? && picked.0 == Spot::Hand;
    moved(chooser, picked, Destination { deck, ..spot.into() }, unseen)
}

const RETRIEVED: Cards = cards("retrieve");

pub const RETRIEVE: Action = Action::new(
    "Take face-up cards into your hand: from play, from the discards or from out of the game.",
    &[&RETRIEVED, &THEN],
    now,
    |(), chooser| once(chooser, retrieve),
)
.only_if(keys::with_cards)
.titled("Pick up");

fn retrieve(chooser: &Chooser<'_>) -> Result<Move, Fault> {
    let (from, cards) =
        pick(chooser, &RETRIEVED, "Which cards?", &[Spot::Play, Spot::Discards, Spot::Removed])?;
    Ok(Move::Shift { cards, from, to: keys::then(chooser, Spot::Hand)?.into() })
}

const GIVEN: Cards = cards("give");
const RECEIVER: NameKey<Side> = NameKey::one("to", keys::seat, "The seat that gets them.");

pub const GIVE: Action = Action::new(
    "Give cards to another seat. From your hand they go into theirs, unseen by the rest.",
    &[&GIVEN, &RECEIVER, &FROM, &FACE_UP],
    now,
    |(), chooser| once(chooser, give),
)
.only_if(keys::with_cards)
.titled("Give");

fn give(chooser: &Chooser<'_>) -> Result<Move, Fault> {
    let picked = own(chooser, &GIVEN)?;
    let seat = chooser.one(&RECEIVER, "To whom?", || keys::others(chooser))?;
    require!(seat != chooser.seat.side, HANDS, "you cannot give cards to yourself");
    let (spot, shown) = (picked.0, keys::flag(chooser, &FACE_UP, "Show them to everyone")?);
    moved(
        chooser,
        picked,
        Destination { seat: Some(seat), ..spot.into() },
        spot == Spot::Hand && !shown,
    )
}

const VICTIM: NameKey<Side> = NameKey::one("take", keys::seat, "The seat whose hand it is.");

pub const TAKE: Action = Action::new(
    "Take cards at random from a hand: into yours, or face up to the discards.",
    &[&VICTIM, &COUNT, &FACE_UP, &THEN],
    now,
    |(), chooser| once(chooser, take_at_random),
)
.only_if(|game, side, order| {
    keys::with_cards(game, side, order).and(keys::needs(order, THEN.form.name, FACE_UP.form.name))
})
.titled("Take at random");

fn take_at_random(chooser: &Chooser<'_>) -> Result<Move, Fault> {
    let from = chooser
        .one(&VICTIM, "From whose hand?", || chooser.seat.position.hands.keys().map(Offer::of))?;
    let count = keys::count(chooser, &COUNT, "Take several")?.unwrap_or(1);
    // From one's own hand it is a random discard.
    let face_up = keys::flag(chooser, &FACE_UP, "Take face up")? || from == chooser.seat.side;
    let to = face_up.then(|| keys::then(chooser, Spot::Discards)).transpose()?;
    Ok(Move::Take { from, count, face_up: to.map(Into::into) })
}

const VIEWER: NameKey<Option<Side>> =
    NameKey::one("show", viewer, "The seat that sees them, or \"all\".");
const SHOWN: Cards =
    NameKey::list("cards", keys::card, "The cards; the default is your whole hand.").or_empty();

pub const SHOW: Action = Action::new(
    "Show your hand, or some of it, to one seat or to all.",
    &[&VIEWER, &SHOWN],
    now,
    |(), chooser| once(chooser, show),
)
.only_if(keys::with_cards)
.titled("Show your hand");

fn viewer(game: &OpenTable, side: Side, name: &Name) -> Result<Option<Side>, Fault> {
    (!name.is(EVERY_SIDE)).then(|| keys::seat(game, side, name)).transpose()
}

fn show(chooser: &Chooser<'_>) -> Result<Move, Fault> {
    let everyone = Offer::of(EVERY_SIDE).label("Everyone");
    let to =
        chooser.one(&VIEWER, "To whom?", || keys::others(chooser).into_iter().chain([everyone]))?;
    let (_, cards) = pick(chooser, &SHOWN, "Show only some cards", &[Spot::Hand])?;
    Ok(Move::Show { to, count: cards.len() as u32, cards })
}
