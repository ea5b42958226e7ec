//! The units that are off the map, and the sequence of play.

use fieldpost_rules::displays::{SequenceOfPlay, Tray};

use super::picture::printed;
use crate::BackToIraq;
use crate::rules::counters::{Camp, Counter};
use crate::rules::field::Field;
use crate::rules::position::{Phase, Position, Sequence};
use fieldpost_rules::Sorting;

impl Field<'_> {
    pub fn trays(&self, reader: Option<Camp>) -> Vec<Tray> {
        let position = self.position;
        let tray = |name: &str, holds: &dyn Fn(&Counter) -> bool| {
            let units = self.game.counters.units.values().filter(|counter| holds(counter));
            Tray::new(name, units.map(|counter| printed(counter, counter.full, false)))
        };
        let is_setting_up = position.phase.is_set_up() && reader == Some(position.phase.camp());
        vec![
            tray("To set up", &|counter| is_setting_up && self.is_waiting(counter)),
            tray("Neutralized", &|counter| position.neutralized.contains_key(&counter.id)),
            tray("Eliminated", &|counter| position.eliminated.contains(&counter.id)),
        ]
    }
}

impl BackToIraq {
    /// 5.2, 5.3.
    pub(super) fn sequence_of_play(&self, position: &Position) -> SequenceOfPlay {
        let (air, now) = (self.options.advanced, position.phase);
        let mut phases = match now.camp() {
            _ if now.is_set_up() => return SequenceOfPlay::single("Set-up"),
            _ if now == Phase::NuclearStrike => return SequenceOfPlay::single("Nuclear strike"),
            Camp::Militant => vec![
                (Phase::MilitantMovement, "Movement"),
                (Phase::MilitantCombat, "Combat"),
                (Phase::Scuds, "SCUDs"),
            ],
            Camp::Coalition => vec![
                (Phase::Reconstitution, "Reconstitution"),
                (Phase::Sequence, "Sequence"),
                (Phase::CoalitionMovement, "Movement"),
                (Phase::Airstrikes, "Airstrikes"),
                (Phase::CoalitionCombat, "Combat"),
            ],
        };
        if position.sequence == Some(Sequence::FightFirst) {
            phases.order_by(|(phase, _)| *phase == Phase::CoalitionMovement);
        }
        phases.retain(|(phase, _)| air || !matches!(phase, Phase::Airstrikes | Phase::Scuds));
        SequenceOfPlay::of(phases, |phase| *phase == now)
    }
}
