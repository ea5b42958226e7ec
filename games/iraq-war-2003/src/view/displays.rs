//! The air units, the ground units that are off the map, and the sequence of play.

use fieldpost_rules::displays::{SequenceOfPlay, Tray};
use fieldpost_rules::scene::Counter;
use fieldpost_rules::words::spoken;
use fieldpost_rules::{Side, SortedMap};

use super::air_display::air_box;
use super::picture::{air_counter, ground_counter};
use crate::IraqWar2003;
use crate::rules::counters::Camp;
use crate::rules::field::Field;
use crate::rules::position::{Phase, Position};

impl Field<'_> {
    pub fn trays(&self, reader: Option<Side>) -> Vec<Tray> {
        let mut by_turn = SortedMap::<Option<u8>, Vec<_>>::new();
        for counter in
            self.unplaced().filter(|counter| Some(counter.nation.camp().into()) == reader)
        {
            by_turn.entry(counter.turn).or_default().push(ground_counter(counter, false));
        }
        let name = |turn: Option<u8>| {
            turn.map_or("To set up".to_owned(), |turn| format!("Reinforcements of turn {turn}"))
        };
        let lost = self
            .game
            .counters
            .ground
            .values()
            .filter(|one| self.position.eliminated.contains(&one.id));
        let lost = Tray::new("Eliminated", lost.map(|counter| ground_counter(counter, false)));
        let waiting = by_turn.into_iter().map(|(turn, units)| Tray::new(name(turn), units));
        let own = Camp::BOTH.into_iter().find(|camp| Some(Side::from(*camp)) == reader);
        let air =
            own.filter(|_| self.position.phase != Phase::SetUp).map(|camp| self.air_tray(camp));
        air.into_iter().chain(waiting).chain([lost]).collect()
    }

    /// The side's box of the display, which lies far from the fighting.
    fn air_tray(&self, camp: Camp) -> Tray {
        let ((place, name), position) = (air_box(camp, false), self.position);
        let ready = self.game.counters.air.values().filter(|plane| {
            plane.nation.camp() == camp
                && !position.used.contains(&plane.id)
                && !position.eliminated.contains(&plane.id)
        });
        Tray::new(name, ready.map(|plane| Counter { place: Some(place), ..air_counter(plane) }))
    }
}

impl IraqWar2003 {
    /// 4.1, 4.2.
    pub(super) fn sequence_of_play(&self, position: &Position) -> SequenceOfPlay {
        use Phase::{Command, FacilityBombing, GroundBombing, Operations, Reinforcement, Supply};
        let phases: &[Phase] = match position.side {
            _ if position.phase == Phase::SetUp => return SequenceOfPlay::single("Set-up"),
            Camp::Coalition => &[FacilityBombing, GroundBombing, Supply, Reinforcement, Operations],
            Camp::Iraq => &[GroundBombing, Supply, Command, Operations],
        };
        SequenceOfPlay::of(phases.iter().map(|phase| (*phase, spoken(&phase.words()))), |phase| {
            *phase <= position.phase
        })
    }
}

#[cfg(test)]
mod tests {
    use fieldpost_rules::{Components, Rules};

    use super::*;

    /// 4.2, and 16.8 for the Coalition alone.
    #[test]
    fn iraq_has_no_facility_bombing_and_no_reinforcements() {
        let about = IraqWar2003::ABOUT;
        let game =
            IraqWar2003::load(&Components::built_in(&about), &about.terms(None, &[]).unwrap());
        let position =
            Position { side: Camp::Iraq, phase: Phase::Operations, ..Position::default() };
        let sequence = game.unwrap().sequence_of_play(&position);
        assert_eq!(sequence.phases, ["Ground bombing", "Supply", "Command", "Operations"]);
        assert_eq!(sequence.now, Some(3));
    }
}
