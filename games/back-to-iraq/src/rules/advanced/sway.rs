//! The MIPPs that the Advanced Game gives or takes without a check.

use crate::Tabletop;
use crate::rules::advanced::rulings::{Operation, Sway};
use crate::rules::counters::Camp;
use crate::rules::position::Position;
use fieldpost_rules::{Better, Die};

impl Position {
    /// Raises or lowers the MIPPs, never below 0.
    pub fn sway(&mut self, cause: Sway, rolls: Vec<u32>, change: i32, table: &mut Tabletop<'_>) {
        self.mipps = self.mipps.saturating_add_signed(change);
        table.rule(Operation::Sway { cause, rolls, change, total: self.mipps }.into());
    }

    /// The same by the dice that the cause calls for. Returns the change.
    pub fn sway_by_dice(&mut self, cause: Sway, table: &mut Tabletop<'_>) -> i32 {
        let (dice, sign, offset) = match cause {
            Sway::IsraelIntervenes | Sway::WeaponsSurvive => (2, 1, 0),
            Sway::InternationalReaction | Sway::HostagesRescued => (1, -1, 0),
            Sway::CityRaided => (1, 1, -3),
            Sway::MajorCascade => (2, 1, -9),
            Sway::MinorCascade => (1, 1, -4),
            _ => (1, 1, 0),
        };
        let better = if sign > 0 { Better::High } else { Better::Low };
        let die = Die::six("mipps").favouring(Camp::Militant, better);
        let rolls: Vec<u32> = (0..dice).map(|_| table.roll(die)).collect();
        let change = rolls.iter().sum::<u32>().cast_signed() * sign + offset;
        self.sway(cause, rolls, change, table);
        change
    }
}
