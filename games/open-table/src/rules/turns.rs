//! Who has the table (1).

use fieldpost_rules::fault::require;
use fieldpost_rules::{Decision, Fault, PlayerTurn, Side, Sorting};

use super::THE_TABLE;
use super::moves::{Move, Turn};
use super::position::Position;
use super::rolling::check_purpose;
use super::rulings::Ruling;
use crate::OpenTable;

const TABLE: &str = "table";
const RESPONSE: &str = "response";
pub const DECISIONS: &[&str] = &[TABLE, RESPONSE];
/// One turn file can play the waiting orders of everyone who asked, so this bounds its size.
pub const MOST_ASKED: usize = 3;

impl Position {
    pub fn due(&self) -> Side {
        self.asked.last().copied().unwrap_or(self.holder)
    }

    /// The seat that is waiting for the one that is due to respond.
    pub fn asker(&self) -> Option<Side> {
        let (_, before) = self.asked.split_last()?;
        Some(before.last().copied().unwrap_or(self.holder))
    }

    pub fn decision(&self) -> Decision {
        let name = if self.asked.is_empty() { TABLE } else { RESPONSE };
        Decision { side: self.due(), name, player_turn: PlayerTurn(self.handovers) }
    }
}

impl OpenTable {
    /// The seats that are still in the game, from the one after `side` round to itself.
    pub(crate) fn round_from(&self, position: &Position, side: Side) -> Vec<Side> {
        let mut round = self.sides.clone();
        round.rotate_left(self.sides.iter().position(|one| *one == side).map_or(0, |at| at + 1));
        round.retain(|seat| !position.left.contains(seat));
        round
    }

    /// The next seat that is still in the game, unless `side` is alone.
    pub(crate) fn next_seat(&self, position: &Position, side: Side) -> Option<Side> {
        self.round_from(position, side).into_iter().find(|next| *next != side)
    }

    /// What `pass` and a missed deadline do.
    pub(crate) fn passing(&self, position: &Position) -> Move {
        let next = self.round_from(position, position.holder).first().copied();
        match position.asker() {
            Some(_) => Move::HandBack,
            None => Move::HandTo { seat: next.unwrap_or(position.holder) },
        }
    }

    /// A seat that leaves keeps its cards unseen. Its table goes to whomever it had asked, or else to the next seat.
    pub(crate) fn let_go(&self, position: &mut Position, side: Side) {
        if !position.left.contains(&side) {
            position.left.push(side);
            position.left.put_in_order();
        }
        position.asked.retain(|asked| *asked != side);
        let next =
            position.asked.first().copied().or(self.round_from(position, side).first().copied());
        if let Some(next) = next.filter(|_| position.holder == side) {
            position.asked.retain(|asked| *asked != next);
            (position.holder, position.handovers) = (next, position.handovers.saturating_add(1));
        }
    }
}

impl Turn<'_, '_> {
    pub(super) fn check_seated(&self, seat: Side) -> Result<(), Fault> {
        require!(self.game.sides.contains(&seat), THE_TABLE, "there is no seat {seat}");
        require!(!self.position.left.contains(&seat), THE_TABLE, "{seat} has left the game");
        Ok(())
    }

    pub(super) fn hand_to(&mut self, seat: Side) -> Result<(), Fault> {
        let side = self.side;
        self.check_seated(seat)?;
        if let Some(asker) = self.position.asker() {
            let fault =
                Fault::against(THE_TABLE, format!("you were only asked to respond, by {asker}"));
            return Err(fault.help("write `hand_back = true`"));
        }
        let is_alone = self.game.round_from(self.position, side) == [side];
        require!(seat != side || is_alone, THE_TABLE, "you already have the table");
        (self.position.holder, self.position.handovers) =
            (seat, self.position.handovers.saturating_add(1));
        self.table.rule(Ruling::HandedOn { side, seat });
        Ok(())
    }

    pub(super) fn ask(&mut self, seat: Side, purpose: Option<&String>) -> Result<(), Fault> {
        self.check_seated(seat)?;
        purpose.map_or(Ok(()), |text| check_purpose(text))?;
        let Position { holder, asked, .. } = self.position;
        require!(seat != self.side, THE_TABLE, "you cannot ask yourself");
        require!(
            seat != *holder && !asked.contains(&seat),
            THE_TABLE,
            "{seat} is waiting for a response"
        );
        require!(asked.len() < MOST_ASKED, THE_TABLE, "{MOST_ASKED} seats are already responding");
        asked.push(seat);
        self.table.rule(Ruling::Asked { side: self.side, seat, purpose: purpose.cloned() });
        Ok(())
    }

    pub(super) fn hand_back(&mut self) -> Result<(), Fault> {
        let unasked = || {
            Fault::against(THE_TABLE, "nobody has asked you to respond")
                .help("pass the table on with `hand_to`")
        };
        let seat = self.position.asker().ok_or_else(unasked)?;
        self.position.asked.pop();
        self.table.rule(Ruling::HandedBack { side: self.side, seat });
        Ok(())
    }
}
