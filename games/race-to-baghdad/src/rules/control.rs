//! Control of spaces (6.0).

use crate::rules::field::Umpire;
use crate::rules::rulings::{Reason, Ruling};
use fieldpost_rules::{Id, SortedSet};

impl Umpire<'_, '_> {
    /// Brings control into line with where the units are (5.4, 6.1 to 6.3, 8.3).
    pub fn settle_control(&mut self) {
        let position = &*self.position;
        if position.phase.is_set_up() || position.battle.is_some() || position.ending.is_some() {
            return;
        }
        let (field, theater) = (self.field(), &self.game.theater);
        let occupied: SortedSet<Id> = position.units.values().copied().collect();
        let lost = position.controlled.difference(&occupied).map(|place| (*place, false));
        // A space where a battle is about to start has not been won yet.
        let is_won = |place: &&Id| {
            !theater.is_base(**place) && !field.is_hostile(**place) && !field.awaits_battle(**place)
        };
        let won = occupied.difference(&position.controlled).filter(is_won);
        let changes: Vec<(Id, bool)> = lost.chain(won.map(|place| (*place, true))).collect();
        for (place, gained) in changes {
            let space = theater.space(place);
            if gained {
                self.position.controlled.insert(place);
            } else {
                self.position.controlled.remove(&place);
            }
            if space.vp > 0 || space.stronghold {
                self.rule(Ruling::Control { place, gained });
                self.score(Reason::Control, i32::from(space.vp) * if gained { 1 } else { -1 });
            }
            if gained && space.baghdad && self.position.taken.insert(place) {
                self.shift_command(false, true);
            }
        }
    }
}
