//! Thinking ahead by making moves on a copy of the position.

use crate::rules::moves::{Due, Move};
use crate::rules::position::Position;
use crate::{IraqWar2003, Tabletop};
use fieldpost_rules::{Dice, Die, Rules};

/// Dice for thinking ahead, which always fall in the middle.
struct Middling;

impl Dice for Middling {
    fn face(&mut self, die: Die) -> u32 {
        die.sides.div_ceil(2)
    }
}

impl IraqWar2003 {
    /// Makes a move on a copy of the position, and takes the defaults that follow from it.
    pub(super) fn suppose(&self, position: &mut Position, play: &Move) -> bool {
        let mut dice = Middling;
        let mut table = Tabletop::scratch(&mut dice);
        let made = self.play(position, play, &mut table).is_ok();
        while !position.pending.is_empty() {
            self.proceed(position, &mut table);
            let field = self.field(position);
            let answer = match field.due() {
                Some(Due::Phase(_)) | None => None,
                Some(_) => field.default_move(),
            };
            if answer.is_none_or(|answer| self.play(position, &answer, &mut table).is_err()) {
                break;
            }
        }
        made
    }
}
