//! The combat phase: every attack that pays, the best first.

use super::forces::Force;
use super::ledger::{Ledger, Troop};
use super::{Campaign, Value};
use crate::computer::staff::{at_least, attack_order};
use crate::rules::combat::may_be_a_wave;
use crate::rules::field::{Field, Piece, ids};
use fieldpost_rules::board::Hex;
use fieldpost_rules::{Instruction, UnitId};

struct Attack<'a> {
    hex: Hex,
    force: Vec<Piece<'a>>,
    gain: Value,
}

impl Campaign {
    pub(super) fn attack(&self, field: &Field<'_>) -> Vec<Instruction> {
        let targets = field.targets().into_iter().map(|hex| (hex, field.able_to_attack(hex)));
        let mut fronts: Vec<_> = targets.filter(|(_, able)| !able.is_empty()).collect();
        if fronts.is_empty() {
            return Vec::new();
        }
        let (mut ledger, mut orders) = (Ledger::new(field, field.position.side, self), Vec::new());
        while let Some(Attack { hex, force, .. }) = ledger.best_attack(&fronts) {
            let (units, wave) = (ids(&force), may_be_a_wave(&force));
            fronts.retain(|(other, _)| *other != hex);
            fronts.iter_mut().for_each(|(_, able)| able.retain(|one| !units.contains(&one.id)));
            let Ok(battle) = field.plan_attack(hex, &units, wave) else { continue };
            let order = attack_order(hex, &units, wave, &ledger.vanguard(hex, &force));
            orders.push(Instruction::order(order).only_if(at_least(field.assess(&battle).column)));
        }
        orders
    }
}

impl<'a> Ledger<'_, 'a> {
    fn attack_gain(&self, hex: Hex, force: &[Piece<'a>]) -> Value {
        let (field, land) = (self.field, &self.field.game.land);
        let Some(mut target) = self.target(hex).filter(|_| !force.is_empty()) else { return 0 };
        let is_across = |one: &Piece<'_>| land.is_river_between(one.hex, hex);
        let river = u8::from(force.iter().all(is_across)) * field.game.charts.terrain.river.shift;
        target.cover += i32::from(river) - i32::from(may_be_a_wave(force));
        let sum = force.iter().fold(Force::default(), |sum, one| sum + field.force_of(one));
        field.assault_gain(sum, target)
    }

    /// It leaves out any unit that is not needed and could attack elsewhere.
    fn best_attack(&self, fronts: &[(Hex, Vec<Piece<'a>>)]) -> Option<Attack<'a>> {
        let attacks = fronts.iter().map(|(hex, able)| {
            let force = self.field.strongest_contingent(able.clone());
            Attack { hex: *hex, gain: self.attack_gain(*hex, &force), force }
        });
        let mut best = attacks.filter(|one| one.gain > 0).max_by_key(|one| one.gain)?;
        let others = fronts.iter().filter(|(hex, _)| *hex != best.hex);
        for spare in others.flat_map(|(_, able)| able) {
            let mut fewer = best.force.clone();
            fewer.retain(|one| one.id != spare.id);
            if self.attack_gain(best.hex, &fewer) >= best.gain {
                best.force = fewer;
            }
        }
        Some(best)
    }

    /// The attackers that would stand better in the hex that they clear.
    fn vanguard(&mut self, hex: Hex, force: &[Piece<'a>]) -> Vec<UnitId> {
        let mobile = force.iter().filter(|one| !one.counter.is_static());
        let mut left: Vec<Troop<'a>> = mobile.map(|one| self.troop(*one)).collect();
        let mut going: Vec<Troop<'a>> = Vec::new();
        loop {
            let mut gain = |troop: &Troop<'a>| {
                self.lift(troop, troop.piece.hex);
                let gain = self.gain(troop, hex) - self.gain(troop, troop.piece.hex);
                self.put(troop, troop.piece.hex);
                gain
            };
            let best = left.iter().map(&mut gain).zip(0..).max().filter(|(gain, _)| *gain > 0);
            let Some((_, at)) = best else { break };
            let troop = left.remove(at);
            self.lift(&troop, troop.piece.hex);
            self.put(&troop, hex);
            going.push(troop);
        }
        for troop in &going {
            self.lift(troop, hex);
            self.put(troop, troop.piece.hex);
        }
        ids(going.iter().map(|troop| &troop.piece))
    }
}
