//! Iraqi command and control, on its C2 track (8.0).

use crate::rules::field::{Field, Umpire};
use crate::rules::rulings::Ruling;

pub const HIGHEST_C2: u8 = 9;

impl Field<'_> {
    /// The number in the C2 marker's box (8.2).
    pub fn c2_number(self) -> u8 {
        self.game.charts.command.boxes.get(usize::from(self.position.c2)).copied().unwrap_or(0)
    }
}

impl Umpire<'_, '_> {
    /// Moves the C2 marker one box, within its track (8.3, 8.4).
    pub fn shift_command(&mut self, rose: bool, baghdad: bool) {
        let level =
            self.position.c2.saturating_add_signed(if rose { 1 } else { -1 }).min(HIGHEST_C2);
        if level != std::mem::replace(&mut self.position.c2, level) {
            self.rule(Ruling::Command { level, rose, baghdad });
        }
    }
}
