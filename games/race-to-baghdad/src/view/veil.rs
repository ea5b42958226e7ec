//! Hiding what a rehearsal has only guessed (32.0).

use fieldpost_rules::Id;

use crate::rules::counters::Pool;
use crate::rules::field::Field;
use crate::rules::position::Position;

impl Field<'_> {
    /// This position, with whatever has been turned up since `before` face down again.
    pub fn veiled(self, before: &Position) -> Position {
        let mut position = self.position.clone();
        let was_seen = |id: &_| {
            let is_dealt =
                self.game.counters.iraqis.get(id).is_some_and(|one| one.pool == Pool::Start);
            !is_dealt || before.iraqis.contains_key(id) || before.destroyed.contains(id)
        };
        let is_cleared = |place: Id| self.is_occupied(place) && !self.is_hostile(place);
        position.iraqis.retain(|id, _| was_seen(id));
        position.destroyed.retain(was_seen);
        position.face_down.extend(before.face_down.iter().filter(|(_, at)| !is_cleared(**at)));
        position.targets.retain(|place, _| !before.hidden_targets.contains(place));
        position.hidden_targets.extend(&before.hidden_targets);
        position
    }
}
