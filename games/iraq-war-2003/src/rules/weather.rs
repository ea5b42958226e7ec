//! Sandstorms (16.6).

use crate::rules::counters::Camp;
use crate::rules::field::Field;
use crate::rules::options::Optional;
use crate::rules::play::Play;
use crate::rules::position::{Phase, Position};
use crate::rules::rulings::Ruling;
use fieldpost_rules::{Better, Die, UnitId};

impl Field<'_> {
    /// 16.6(3): poor visibility lasts for one stack's combat segment. If it is another stack's
    /// that grounds the aircraft, this is the position in which these units' mission is judged.
    pub fn cleared_for(&self, units: &[UnitId]) -> Option<Position> {
        let position = self.position;
        (position.grounded && position.phase == Phase::Operations && !self.is_active(units))
            .then(|| Position { grounded: false, ..position.clone() })
    }
}

impl Play<'_, '_> {
    pub fn roll_weather(&mut self) {
        if self.game.uses(Optional::Sandstorms) {
            let die = self.table.roll(Die::six("weather").favouring(Camp::Iraq, Better::High));
            self.position.sandstorm = die == 6;
            self.table.rule(Ruling::Weather { die, sandstorm: die == 6 });
        }
    }

    /// 16.6(3).
    pub fn check_visibility(&mut self) {
        if self.position.sandstorm {
            let die = self.table.roll(Die::six("visibility").favouring(Camp::Iraq, Better::High));
            self.position.grounded = die >= 4;
            self.table.rule(Ruling::Visibility { die, grounded: die >= 4 });
        }
    }
}
