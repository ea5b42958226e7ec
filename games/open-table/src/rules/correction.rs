//! Which positions can be played, and which corrections the players may agree on.

use fieldpost_rules::correction::keeps_secrets;
use fieldpost_rules::fault::require;
use fieldpost_rules::{Fault, Side, SortedSet, Sorting};

use super::position::{Pile, Position};
use super::turns::MOST_ASKED;
use super::{DECKS, DICE, HANDS, THE_TABLE};
use crate::OpenTable;

impl Pile {
    fn unseen(&self) -> [u32; 5] {
        [self.cards, self.unseen_discards, self.unseen_removed, self.top, self.bottom]
    }
}

impl OpenTable {
    pub(crate) fn check_position(&self, position: &Position) -> Result<(), Fault> {
        let Position { holder, asked, left, hands, in_play, face_down, secret_rolls, .. } =
            position;
        let seats =
            (asked.iter().chain([holder]).chain(left).chain(hands.keys()).chain(in_play.keys()))
                .chain(face_down.iter().map(|laid| &laid.side))
                .chain(secret_rolls.iter().map(|roll| &roll.side));
        for seat in seats {
            require!(self.sides.contains(seat), THE_TABLE, "there is no seat {seat}");
        }
        let held = hands.values().map(|size| u64::from(*size)).sum::<u64>();
        let (mut printed, mut placed) =
            (0, held + (face_down.len() + position.seen().len()) as u64);
        for (id, pile) in &position.decks {
            let [cards, discards, removed, top, bottom] = pile.unseen().map(u64::from);
            require!(
                top + bottom <= cards,
                DECKS,
                "{id} has more cards in a fixed order than in all"
            );
            pile.into.iter().try_for_each(|into| self.equipment.deck(into).map(drop))?;
            printed += u64::from(self.equipment.deck(id)?.size());
            placed += cards + discards + removed;
        }
        require!(
            printed == placed,
            DECKS,
            "the decks in use have {printed} cards, and {placed} are on the table and in hands"
        );
        Ok(())
    }

    /// Players may move the table, the markers and the cards that lie face up. The rest must match the secrets.
    pub(crate) fn check_change(&self, before: &Position, after: &Position) -> Result<(), Fault> {
        let busy: SortedSet<Side> = after.asked.iter().copied().chain([after.holder]).collect();
        let is_sound = busy.len() == after.asked.len() + 1 && after.asked.len() <= MOST_ASKED;
        require!(
            is_sound,
            THE_TABLE,
            "`asked` may have up to {MOST_ASKED} seats, each once, and not the holder"
        );
        require!(
            after.left == before.left,
            THE_TABLE,
            "`left` changes only when a seat resigns or forfeits"
        );
        require!(
            after.left.iter().all(|seat| !busy.contains(seat)),
            THE_TABLE,
            "a seat that has left cannot have the table"
        );
        require!(after.handovers >= before.handovers, THE_TABLE, "`handovers` never falls");
        for (id, level) in
            after.tracks.iter().filter(|(id, level)| before.tracks.get(*id) != Some(level))
        {
            self.equipment.marker(id)?.check_level(*level)?;
        }
        let unseen = |position: &Position| -> Vec<_> {
            self.equipment.decks.iter().map(|deck| position.pile(deck).unseen()).collect()
        };
        let sorted = |position: &Position| {
            let mut seen = position.seen();
            seen.put_in_order();
            seen
        };
        keeps_secrets(
            unseen(before) == unseen(after) && sorted(before) == sorted(after),
            "decks",
            DECKS,
        )?;
        keeps_secrets(before.hands == after.hands, "hands", HANDS)?;
        keeps_secrets(before.face_down == after.face_down, "face_down", HANDS)?;
        keeps_secrets(before.secret_rolls == after.secret_rolls, "secret_rolls", DICE)?;
        keeps_secrets(before.numbered == after.numbered, "numbered", HANDS)
    }
}
