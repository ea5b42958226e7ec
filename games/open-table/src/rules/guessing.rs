//! A whole secret state that fits what one seat knows, for rehearsing its orders.

use fieldpost_rules::chance::without;
use fieldpost_rules::{Dice, Sorting};

use super::cards::{Card, DeckId};
use super::position::Position;
use super::secrets::{Faces, Laid, Placed, Secrets, Stack};
use crate::{OpenTable, Viewpoint};

/// The cards that a seat cannot place, shuffled.
struct Unseen<'a> {
    position: &'a Position,
    cards: Vec<Card>,
}

impl Unseen<'_> {
    /// Cards that belong to the deck are taken first.
    fn take(&mut self, count: u32, deck: Option<&DeckId>) -> Vec<Card> {
        let belongs = |card: &mut Card| deck.is_none_or(|deck| self.position.home(card) == *deck);
        let mut taken: Vec<Card> =
            self.cards.extract_if(.., belongs).take(count as usize).collect();
        let lacking = (count as usize - taken.len()).min(self.cards.len());
        taken.extend(self.cards.drain(..lacking));
        taken.put_in_order();
        taken
    }
}

impl OpenTable {
    pub(crate) fn guess(&self, seat: Viewpoint<'_>, dice: &mut dyn Dice) -> Secrets {
        let Viewpoint { side, position, known } = seat;
        let (mut unseen, mut secrets) = (self.unseen(seat, dice), known.clone());
        for (id, pile) in &position.decks {
            let seen = secrets.decks.remove(id).unwrap_or_default();
            let mut fill = |seen: &[Placed], count: u32| -> Vec<Placed> {
                let place = |at| match seen.get(at).and_then(|placed: &Placed| placed.card.clone())
                {
                    Some(card) => Placed { card: Some(card), seen_by: vec![side] },
                    None => Placed { card: unseen.take(1, Some(id)).pop(), seen_by: Vec::new() },
                };
                (0..count as usize).map(place).collect()
            };
            let (top, bottom) = (fill(&seen.top, pile.top), fill(&seen.bottom, pile.bottom));
            let [loose, discards, removed] =
                [pile.loose(), pile.unseen_discards, pile.unseen_removed]
                    .map(|count| unseen.take(count, Some(id)));
            secrets.decks.insert(id.clone(), Stack { top, loose, bottom, discards, removed });
        }
        let is_hidden = |owner| self.team(side).all(|mate| mate != owner);
        for (owner, size) in position.hands.iter().filter(|(owner, _)| is_hidden(**owner)) {
            secrets.change_hand(*owner, |hand| *hand = unseen.take(*size, None));
        }
        for laid in position.face_down.iter().filter(|laid| is_hidden(laid.side)) {
            let card = unseen.take(1, None).pop().unwrap_or_default();
            secrets.face_down.push(Laid { number: laid.number, side: laid.side, card });
        }
        // Only its owner can reveal a roll, so no rehearsal reads these.
        for roll in position.secret_rolls.iter().filter(|roll| is_hidden(roll.side)) {
            secrets.rolls.push(Faces { number: roll.number, side: roll.side, faces: Vec::new() });
        }
        secrets
    }

    fn unseen<'a>(&self, seat: Viewpoint<'a>, dice: &mut dyn Dice) -> Unseen<'a> {
        let Viewpoint { position, known, .. } = seat;
        let touched =
            self.equipment.decks.iter().filter(|deck| position.decks.contains_key(&deck.id));
        let fixed = known.decks.values().flat_map(|stack| stack.top.iter().chain(&stack.bottom));
        let placed = (known.hands.values().flatten().cloned())
            .chain(known.face_down.iter().map(|laid| laid.card.clone()))
            .chain(fixed.filter_map(|placed| placed.card.clone()))
            .chain(position.seen());
        let mut cards = without(touched.flat_map(|deck| deck.cards()).collect(), placed);
        for last in (1..cards.len()).rev() {
            cards.swap(last, dice.index(last + 1));
        }
        Unseen { position, cards }
    }
}
