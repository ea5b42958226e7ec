//! Whoever makes an action's choices.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use serde::de::DeserializeOwned;
use toml::Value;

use super::{
    Extra, Form, NameKey, Offer, Offering, Order, Picking, Presence, Question, ValueKey, Words,
};
use crate::names::first_that_works;
use crate::{Fault, Name, Orders, Viewpoint};

/// Answers an action's questions from an order.
///
/// A written order has every answer, and what is on offer is never worked out. An order that is
/// being picked has some: the first question without one is kept, with its offers, and ends the
/// action with a fault. So the same code reads both.
pub struct Chooser<'a, G: Orders> {
    pub game: &'a G,
    pub seat: Viewpoint<'a, G>,
    pub order: &'a Order,
    /// The moves already made for this order.
    pub done: &'a [G::Move],
    /// An attack with an odds condition goes in without units that cannot take part.
    pub odds_guarded: bool,
    pub picking: Option<&'a Picking<'a>>,
}

/// How many answers a key takes.
enum Count {
    One,
    Several {
        sizes: RangeInclusive<usize>,
        repeats: bool,
    },
    /// A set that no further member makes legal.
    Stack,
}

const ANY_NUMBER: RangeInclusive<usize> = 0..=usize::MAX;

impl<'a, G: Orders> Chooser<'a, G> {
    /// For the first move of a written order.
    pub fn new(game: &'a G, seat: Viewpoint<'a, G>, order: &'a Order) -> Self {
        Self { game, seat, order, done: &[], odds_guarded: false, picking: None }
    }

    pub fn is_first_move(&self) -> bool {
        self.done.is_empty()
    }

    /// The first move of another order, if it can be made.
    pub fn follow(&self, field: &G::Field<'_>, order: &Order) -> Option<G::Move> {
        let action = super::action_of::<G>(order).ok()?;
        Some((action.choose)(field, &Chooser::new(self.game, self.seat, order)).ok()??.play)
    }

    /// What a key names, in order and with any repeats. It asks nothing.
    pub fn named<T>(&self, key: &NameKey<G, T>) -> Result<Vec<T>, Fault> {
        key.names(self.order).iter().map(|name| self.find(key, name)).collect()
    }

    /// What a key names, each once. It asks nothing.
    pub fn named_once<T: PartialEq>(&self, key: &NameKey<G, T>) -> Result<Vec<T>, Fault> {
        key.names(self.order).resolve(|name| self.find(key, name))
    }

    pub fn find<T>(&self, key: &NameKey<G, T>, name: &Name) -> Result<T, Fault> {
        (key.find)(self.game, self.seat.side, name)
    }

    /// Asks for one thing.
    pub fn one<T, I: IntoIterator<Item: Into<Offer>>>(
        &self,
        key: &NameKey<G, T>,
        prompt: &str,
        offers: impl FnOnce() -> I,
    ) -> Result<T, Fault> {
        self.best(key, prompt, offers)?.into_iter().next().ok_or_else(|| missing(&key.form))
    }

    /// Asks for one thing. A written order may list several, best first, or perhaps none.
    pub fn best<T, I: IntoIterator<Item: Into<Offer>>>(
        &self,
        key: &NameKey<G, T>,
        prompt: &str,
        offers: impl FnOnce() -> I,
    ) -> Result<Vec<T>, Fault> {
        self.ask(&key.form, prompt, Count::One, offers)?;
        self.named(key)
    }

    /// Asks for one thing, and takes the first that works of those listed; else the fault of the first.
    pub fn first<T, R, I: IntoIterator<Item: Into<Offer>>>(
        &self,
        key: &NameKey<G, T>,
        prompt: &str,
        offers: impl FnOnce() -> I,
        attempt: impl Fn(T) -> Result<R, Fault>,
    ) -> Result<R, Fault> {
        self.ask(&key.form, prompt, Count::One, offers)?;
        first_that_works(&key.names(self.order), |name| attempt(self.find(key, name)?))
    }

    /// Asks for a set, one at a time. `offers` is given those picked so far.
    pub fn set<T: PartialEq, I: IntoIterator<Item: Into<Offer>>>(
        &self,
        key: &NameKey<G, T>,
        prompt: &str,
        offers: impl FnOnce(&[T]) -> I,
    ) -> Result<Vec<T>, Fault> {
        self.set_of(key, prompt, ANY_NUMBER, offers)
    }

    /// Like [`Self::set`], where no further member can make legal a set that is not. It saves a long search.
    pub fn stack<T: PartialEq, I: IntoIterator<Item: Into<Offer>>>(
        &self,
        key: &NameKey<G, T>,
        prompt: &str,
        offers: impl FnOnce(&[T]) -> I,
    ) -> Result<Vec<T>, Fault> {
        let named = self.named_once(key)?;
        self.ask(&key.form, prompt, Count::Stack, || offers(&named))?;
        Ok(named)
    }

    /// Like [`Self::set`]. Whoever picks is held to these sizes; a written order is not.
    pub fn set_of<T: PartialEq, I: IntoIterator<Item: Into<Offer>>>(
        &self,
        key: &NameKey<G, T>,
        prompt: &str,
        sizes: RangeInclusive<usize>,
        offers: impl FnOnce(&[T]) -> I,
    ) -> Result<Vec<T>, Fault> {
        let named = self.named_once(key)?;
        self.ask(&key.form, prompt, Count::Several { sizes, repeats: false }, || offers(&named))?;
        Ok(named)
    }

    /// Asks for a list in which a name may stand more than once.
    pub fn series<T, I: IntoIterator<Item: Into<Offer>>>(
        &self,
        key: &NameKey<G, T>,
        prompt: &str,
        offers: impl FnOnce(&[T]) -> I,
    ) -> Result<Vec<T>, Fault> {
        let (named, count) =
            (self.named(key)?, Count::Several { sizes: ANY_NUMBER, repeats: true });
        self.ask(&key.form, prompt, count, || offers(&named))?;
        Ok(named)
    }

    /// Asks for a number, flag or fixed word that is required or has a default.
    pub fn value<V: DeserializeOwned, I: IntoIterator<Item: Into<Offer>>>(
        &self,
        key: &ValueKey<V>,
        prompt: &str,
        offers: impl FnOnce() -> I,
    ) -> Result<V, Fault> {
        self.maybe(key, prompt, offers)?.ok_or_else(|| missing(&key.form))
    }

    /// Asks for a number, flag or fixed word that may be left out.
    pub fn maybe<V: DeserializeOwned, I: IntoIterator<Item: Into<Offer>>>(
        &self,
        key: &ValueKey<V>,
        prompt: &str,
        offers: impl FnOnce() -> I,
    ) -> Result<Option<V>, Fault> {
        self.ask(&key.form, prompt, Count::One, offers)?;
        Ok(key.of(self.order))
    }

    /// Asks for fixed words, one at a time. One may be offered again.
    pub fn words<V: DeserializeOwned, I: IntoIterator<Item: Into<Offer>>>(
        &self,
        key: &ValueKey<Words<V>>,
        prompt: &str,
        sizes: RangeInclusive<usize>,
        offers: impl FnOnce(&[V]) -> I,
    ) -> Result<Vec<V>, Fault> {
        let Words(words) = key.of(self.order).unwrap_or_default();
        self.ask(&key.form, prompt, Count::Several { sizes, repeats: true }, || offers(&words))?;
        Ok(words)
    }

    fn ask<I: IntoIterator<Item: Into<Offer>>>(
        &self,
        key: &Form,
        prompt: &str,
        count: Count,
        offers: impl FnOnce() -> I,
    ) -> Result<(), Fault> {
        let Some(picking) = self.picking.filter(|picking| is_due(picking, key, prompt)) else {
            return Ok(());
        };
        let mut offers = offers().into_iter();
        let question = |offers: &mut dyn Iterator<Item = Offer>| {
            keep_question(picking, self.order, key, prompt, count, offers)
        };
        Err(match picking.offering {
            Offering::First(_) => question(&mut offers.map(Into::into)),
            Offering::Drawn(lot) => question(&mut draw(&mut offers, lot)),
        })
    }
}

/// The offers from the one that a lot draws, and round again. It is compiled once for each type of offer.
fn draw<T: Into<Offer>>(
    offers: &mut dyn Iterator<Item = T>,
    lot: usize,
) -> impl Iterator<Item = Offer> + use<T> {
    let mut all: Vec<T> = offers.collect();
    let at = place_drawn(lot, all.len());
    all.rotate_left(at);
    all.into_iter().map(Into::into)
}

/// One lot in four falls among the first four offers, where an action puts what the rules still need.
fn place_drawn(lot: usize, count: usize) -> usize {
    const LIKELIEST: usize = 4;
    let among = if lot.is_multiple_of(LIKELIEST) { count.min(LIKELIEST) } else { count };
    (lot / LIKELIEST).checked_rem(among).unwrap_or(0)
}

fn missing(key: &Form) -> Fault {
    Fault::new(format!("the key `{}` is missing", key.name))
}

/// Whether a key must be answered now. One that can wait is noted as an extra.
fn is_due(picking: &Picking<'_>, key: &Form, prompt: &str) -> bool {
    if picking.settled.contains(&key.name) {
        return false;
    }
    let due = key.always_asked || picking.open == Some(key.name);
    let mut extras = picking.extras.borrow_mut();
    if !due && extras.iter().all(|extra| extra.key.name != key.name) {
        extras.push(Extra { key: *key, prompt: prompt.to_owned() });
    }
    due
}

fn keep_question(
    picking: &Picking<'_>,
    order: &Order,
    key: &Form,
    prompt: &str,
    count: Count,
    offers: &mut dyn Iterator<Item = Offer>,
) -> Fault {
    let picked = order.get(key.name).and_then(Value::as_array).map_or(&[][..], Vec::as_slice);
    let may_be_blank = match key.presence {
        Presence::Required => key.is_list && !key.needs_one,
        Presence::Optional => key.always_asked || key.is_list,
        Presence::BlankIfAbsent | Presence::DefaultIfAbsent => key.always_asked,
    };
    let more_may_help = matches!(count, Count::Several { repeats: false, .. });
    let (adds, has_room, may_finish, repeats) = match count {
        Count::One => (false, true, may_be_blank, true),
        Count::Stack => (true, true, may_be_blank || !picked.is_empty(), false),
        Count::Several { sizes, repeats } => {
            let enough = match picked.len() {
                0 => may_be_blank && (*sizes.start() == 0 || key.presence != Presence::Required),
                size => size >= *sizes.start(),
            };
            (true, picked.len() < *sizes.end(), enough, repeats)
        }
    };
    let most = match picking.offering {
        _ if !has_room => 0,
        Offering::First(most) => most,
        Offering::Drawn(_) => 1,
    };
    let mut seen = BTreeSet::new();
    let is_new = |offer: &Offer| {
        most == 1 || offer.value.as_str().is_none_or(|text| seen.insert(text.to_owned()))
    };
    let fresh = offers.filter(|offer| repeats || !picked.contains(&offer.value));
    let kept = fresh.filter(is_new).take(most).collect();
    let question = Question {
        key: *key,
        prompt: prompt.to_owned(),
        offers: kept,
        adds,
        more_may_help,
        may_finish,
    };
    picking.question.borrow_mut().get_or_insert(question);
    // Whoever picks is shown the question, and never this.
    Fault::new(String::new())
}
