//! What bombs do (5.7, 6.4, 7.3, 7.4, 16.1), and how each mission ends.

use crate::rules::counters::{Camp, Nation, Plane, Zone};
use crate::rules::field::Field;
use crate::rules::options::Optional;
use crate::rules::play::Play;
use crate::rules::position::Target;
use crate::rules::rulings::{Find, Ruling};
use fieldpost_rules::{Better, Die, UnitId};

impl Field<'_> {
    /// The highest roll that hits.
    pub fn bombing_value(&self, bomber: UnitId, target: Target) -> u32 {
        let built_up = self.hex_of(target).is_some_and(|hex| self.spot(hex).built_up);
        self.game.counters.air.get(&bomber).map_or(0, Plane::bombing) >> u32::from(built_up)
    }
}

impl Play<'_, '_> {
    pub fn resolve(&mut self, index: usize) {
        let Some(mission) = self.position.missions.get(index).cloned() else { return };
        match (mission.target, mission.group.strike) {
            (Target::Battle(hex), _) => self.fight(index, &mission, hex),
            (Target::Drop(hex), Some(unit)) => {
                self.table.rule(Ruling::Landed { unit, hex });
                self.shift(unit, &[hex]);
            }
            (target, Some(unit)) => self.bomb(unit, target),
            (_, None) => {}
        }
    }

    fn bomb(&mut self, unit: UnitId, target: Target) {
        let value = self.field().bombing_value(unit, target);
        let die = self.table.roll(Die::six("bombing").favouring(self.position.side, Better::Low));
        let hit = die <= value;
        self.table.rule(Ruling::Bombing { unit, target, value, die, hit });
        let position = &mut *self.position;
        match target {
            _ if !hit => {}
            Target::Facility(id) => position.destroyed.extend([id]),
            Target::Unit(id) => position.disrupted.extend([id]),
            Target::Road(hex) => position.broken_roads.extend([hex]),
            // Every group attacks the same marker, so only the first hit counts.
            Target::Palace if position.tip => self.turn_palace_marker(),
            _ => {}
        }
    }

    /// 16.1.
    pub fn await_tip(&mut self) {
        if self.game.uses(Optional::Palace) {
            let die =
                self.table.roll(Die::six("palace-tip").favouring(Camp::Coalition, Better::High));
            self.position.tip = die >= 5;
            self.table.rule(Ruling::Tip { die, received: die >= 5 });
        }
    }

    /// The markers are drawn in the order dummies, Saddam, Sahaf.
    fn turn_palace_marker(&mut self) {
        self.position.tip = false;
        let dummies =
            self.game.charts.display.palace_dummies.saturating_sub(self.position.dummies_hit);
        let mut markers = vec![Find::Dummy; dummies.into()];
        markers.extend((!self.position.saddam_hit).then_some(Find::Saddam));
        markers.push(Find::Sahaf);
        let drawn = self.table.roll(Die::of(markers.len() as u32, "palace-marker"));
        let found = markers.get((drawn as usize).wrapping_sub(1)).copied().unwrap_or(Find::Sahaf);
        let baghdad = self.game.land.zone(Zone::Baghdad);
        let in_baghdad = self
            .field()
            .of(Camp::Coalition)
            .any(|piece| piece.nation == Nation::Us && baghdad.contains(&piece.hex));
        let position = &mut *self.position;
        let points = match found {
            Find::Dummy => {
                position.dummies_hit += 1;
                0
            }
            Find::Saddam => {
                position.saddam_hit = true;
                crate::rules::victory::SADDAM
            }
            Find::Sahaf if in_baghdad => 0,
            Find::Sahaf => {
                position.press_conferences = position.press_conferences.saturating_add(1);
                -1
            }
        };
        self.table.rule(Ruling::Palace { found, points });
    }
}
