//! The Islamic Revolution (25.2, 25.3).

use crate::rules::counters::{Camp, Kind, Nation};
use crate::rules::field::ids;
use crate::rules::moves::Play;
use crate::rules::rulings::{Ruling, Upheaval};
use fieldpost_rules::{Better, Die, Sorting, UnitId};

impl Play<'_, '_> {
    /// Bases do not roll, and these losses score nothing.
    pub fn revolution(&mut self) {
        let Some(dice) = self.game.scenario.revolution else { return };
        let die = Die::six("revolution").favouring(Camp::Opfor, Better::Low);
        let field = self.field();
        let army =
            field.own().filter(|piece| piece.contingent == Nation::Iran && piece.is_ground());
        let army: Vec<_> = army.filter(|piece| !piece.is(Kind::Base)).collect();
        let sturdy: Vec<bool> = army.iter().map(|piece| piece.has_two_steps()).collect();
        let mut grounded: Vec<UnitId> =
            field.forces().flat_map(|force| force.grounded.clone()).collect();
        for (unit, sturdy) in ids(&army).into_iter().zip(sturdy) {
            let roll = self.table.roll(die);
            let fate = if roll <= dice.full_at_most {
                Upheaval::Intact
            } else if roll <= dice.reduced_at_most && sturdy {
                self.position.reduced.insert(unit);
                Upheaval::Reduced
            } else {
                self.position.units.remove(&unit);
                Upheaval::Disbanded
            };
            let one_step = fate == Upheaval::Disbanded && roll <= dice.reduced_at_most;
            self.table.rule(Ruling::Revolution { unit, roll, fate, one_step });
        }
        grounded.put_in_order();
        grounded.retain(|&unit| {
            let roll = self.table.roll(die);
            let fate =
                if roll <= dice.air_at_most { Upheaval::Delayed } else { Upheaval::Disbanded };
            self.table.rule(Ruling::Revolution { unit, roll, fate, one_step: false });
            fate == Upheaval::Delayed
        });
        self.roll_arrivals(grounded, None);
        let rolls: Vec<u32> = (0..dice.guerrillas).map(|_| self.table.roll(die)).collect();
        let raised = rolls.iter().filter(|roll| **roll <= dice.guerrilla_at_most).count();
        self.table.rule(Ruling::Uprising { rolls, raised });
        self.raise_guerrillas(Nation::Iran, raised);
    }
}
