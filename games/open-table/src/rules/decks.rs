//! Drawing from decks, and shuffling them (4). Every draw uses the hidden dice, even one made face up:
//! a public die into a sorted deck would show which cards are in hands.

use fieldpost_rules::fault::require;
use fieldpost_rules::words::{count as counted, list};
use fieldpost_rules::{Fault, Side, Sorting};

use super::DECKS;
use super::cards::{Card, Deck, DeckId};
use super::moves::{Destination, Turn};
use super::rulings::Ruling;
use crate::OpenTable;

/// The most cards that one order moves or shows, and that one hand holds.
pub const MOST_AT_ONCE: u32 = 500;

impl OpenTable {
    /// "Rain, Mud and Ambush".
    pub(crate) fn named(&self, cards: &[Card]) -> String {
        list(cards.iter().map(|card| self.equipment.label(card)))
    }
}

pub fn check_count(count: u32) -> Result<(), Fault> {
    require!(
        (1..=MOST_AT_ONCE).contains(&count),
        DECKS,
        "an order moves from 1 to {MOST_AT_ONCE} cards"
    );
    Ok(())
}

impl<'a> Turn<'a, '_> {
    fn check_drawable(&self, id: &DeckId, count: u32) -> Result<&'a Deck, Fault> {
        let deck = self.game.equipment.deck(id)?;
        check_count(count)?;
        let left = self.position.drawable(deck);
        if count <= left {
            return Ok(deck);
        }
        let fault = Fault::against(
            DECKS,
            format!("{} has {} left, not {count}", deck.name, counted(left, "card")),
        );
        Err(match self.position.pile(deck).discarded() > 0 && !deck.reshuffles {
            true => fault.help(format!("shuffle = {:?} puts its discards back", id.0)),
            false => fault,
        })
    }

    /// If the deck is short, its last cards are drawn first and its shuffled discards after them.
    fn refill(&mut self, deck: &Deck, count: u32) {
        let pile = self.position.pile_mut(deck);
        let (left, discards) = (pile.cards, pile.discarded());
        if count <= left {
            return;
        }
        pile.fix_top(left);
        (pile.cards, pile.unseen_discards) = (left + discards, 0);
        let seen = std::mem::take(&mut pile.discards);
        self.table.conceal(|secrets, hidden| {
            let stack = secrets.stack(deck);
            stack.fix_top(left, hidden);
            stack.loose.extend(stack.discards.drain(..).chain(seen));
            stack.loose.put_in_order();
        });
        self.table.rule(Ruling::Refilled { deck: deck.id.clone(), discards });
    }

    /// Each seat gets all of its cards before the next gets any.
    pub(super) fn deal(&mut self, id: &DeckId, count: u32, to: &[Side]) -> Result<(), Fault> {
        let (game, total) = (self.game, count.saturating_mul(to.len() as u32));
        let deck = self.check_drawable(id, total)?;
        for (index, seat) in to.iter().enumerate() {
            self.check_room(*seat, count)?;
            require!(
                !to.iter().take(index).any(|other| other == seat),
                DECKS,
                "{seat} is dealt to twice"
            );
        }
        self.refill(deck, total);
        self.position.pile_mut(deck).draw(total);
        to.iter().for_each(|seat| self.position.set_hand(*seat, self.position.hand(*seat) + count));
        self.table.conceal(|secrets, hidden| {
            for seat in to {
                let cards = secrets.stack(deck).draw(count, hidden);
                let note = format!("{seat} draws {} from {}.", game.named(&cards), deck.name);
                game.team(*seat).for_each(|mate| hidden.tell(mate, note.clone()));
                secrets.change_hand(*seat, |hand| hand.extend(cards));
            }
        });
        self.table.rule(Ruling::Dealt {
            side: self.side,
            deck: id.clone(),
            count,
            to: to.to_vec(),
        });
        Ok(())
    }

    pub(super) fn turn_over(
        &mut self,
        id: &DeckId,
        count: u32,
        to: &Destination,
    ) -> Result<(), Fault> {
        let deck = self.check_drawable(id, count)?;
        self.check_destination(to, count)?;
        self.refill(deck, count);
        self.position.pile_mut(deck).draw(count);
        let mut cards =
            self.table.disclose("drawn", |secrets, hidden| secrets.stack(deck).draw(count, hidden));
        cards.resize(count as usize, Card::default());
        // They stay with the deck that they were drawn from, whichever they were printed for.
        self.put_seen(
            &cards,
            &Destination { deck: to.deck.clone().or(Some(id.clone())), ..to.clone() },
        );
        self.table.rule(Ruling::TurnedOver {
            side: self.side,
            deck: id.clone(),
            cards,
            to: to.clone(),
        });
        Ok(())
    }

    pub(super) fn look(&mut self, id: &DeckId, count: u32) -> Result<(), Fault> {
        let (game, side, deck) = (self.game, self.side, self.check_drawable(id, count)?);
        self.refill(deck, count);
        self.position.pile_mut(deck).fix_top(count);
        self.table.conceal(|secrets, hidden| {
            let (stack, mut cards) = (secrets.stack(deck), Vec::new());
            stack.fix_top(count, hidden);
            for placed in stack.top.iter_mut().take(count as usize) {
                placed.seen_by.retain(|other| *other != side);
                placed.seen_by.push(side);
                cards.extend(placed.card.clone());
            }
            let note = format!("From the top, {} has {}.", deck.name, game.named(&cards));
            game.team(side).for_each(|mate| hidden.tell(mate, note.clone()));
        });
        self.table.rule(Ruling::Looked { side, deck: id.clone(), count });
        Ok(())
    }

    /// A deck that is shuffled in brings its discards with it, and its cards belong to this one from then on.
    pub(super) fn shuffle(
        &mut self,
        id: &DeckId,
        with: &[DeckId],
        discards: bool,
    ) -> Result<(), Fault> {
        let equipment = &self.game.equipment;
        let deck = equipment.deck(id)?;
        let others: Vec<&Deck> =
            with.iter().map(|id| equipment.deck(id)).collect::<Result<_, _>>()?;
        require!(!with.contains(id), DECKS, "{} cannot be shuffled into itself", deck.name);
        others.into_iter().for_each(|other| self.merge(other, deck));
        let pile = self.position.pile_mut(deck);
        let (added, seen) = match discards {
            true => (pile.discarded(), std::mem::take(&mut pile.discards)),
            false => (0, Vec::new()),
        };
        pile.unseen_discards = if discards { 0 } else { pile.unseen_discards };
        (pile.cards, pile.top, pile.bottom) = (pile.cards + added, 0, 0);
        let cards = pile.cards;
        self.table.rearrange(|secrets, _| {
            let stack = secrets.stack(deck);
            let unseen = if discards { std::mem::take(&mut stack.discards) } else { Vec::new() };
            stack.shuffle_in(seen.into_iter().chain(unseen));
        });
        let (side, deck, with) = (self.side, id.clone(), with.to_vec());
        self.table.rule(Ruling::Shuffled { side, deck, with, discards: added, cards });
        Ok(())
    }

    fn merge(&mut self, from: &Deck, into: &Deck) {
        let gone = self.position.pile_mut(from);
        let (cards, unseen) =
            (std::mem::take(&mut gone.cards), std::mem::take(&mut gone.unseen_discards));
        let seen = std::mem::take(&mut gone.discards);
        (gone.top, gone.bottom) = (0, 0);
        for (id, pile) in self.position.decks.iter_mut() {
            if *id == from.id || pile.into.as_ref() == Some(&from.id) {
                pile.into = Some(into.id.clone());
            }
        }
        let pile = self.position.pile_mut(into);
        (pile.cards, pile.unseen_discards, pile.into) =
            (pile.cards + cards, pile.unseen_discards + unseen, None);
        pile.discards.extend(seen);
        self.table.rearrange(|secrets, _| {
            let gone = secrets.stack(from);
            gone.shuffle_in([]);
            let (loose, discards) =
                (std::mem::take(&mut gone.loose), std::mem::take(&mut gone.discards));
            let stack = secrets.stack(into);
            stack.shuffle_in(loose);
            stack.discards.extend(discards);
        });
    }
}
