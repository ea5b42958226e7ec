//! The Coalition's raids (6.0, 7.0).

use std::cmp::Reverse;

use super::Campaign;
use super::lifeline::Lifeline;
use crate::actions::bomb;
use crate::computer::plans::Plan;
use crate::rules::charts::Function;
use crate::rules::counters::{Camp, Plane};
use crate::rules::field::{Field, Piece};
use crate::rules::position::{PALACE, Target};
use fieldpost_rules::{Instruction, Sorting, UnitId};

/// With fewer radios than this Iraq does better with a die (11.1).
const RADIOS_WORTH_HAVING: usize = 4;
/// The best supporters are kept for the battles.
const KEPT_FOR_SUPPORT: usize = 5;

fn raid(target: impl ToString, plane: &Plane, escort: Option<UnitId>) -> Instruction {
    let order = bomb::BOMB.order().with(&bomb::TARGET, [target]).with(&bomb::WITH, [plane.id]);
    Instruction::order(order.with(&bomb::ESCORT, escort))
}

impl<'a> Field<'a> {
    /// Whether an enemy fighter could go up against this plane and outfight it.
    pub(super) fn needs_escort(&self, plane: &Plane) -> bool {
        let danger = self.ready(self.position.side.enemy()).iter().map(|one| one.air()).max();
        !plane.is_untouchable() && danger.is_some_and(|danger| danger > 0 && plane.air() <= danger)
    }

    /// Of `spare`, the fighter that is least use for anything else.
    pub(super) fn take_escort(&self, spare: &mut Vec<&'a Plane>) -> Option<UnitId> {
        let fighters =
            spare.iter().enumerate().filter(|(_, one)| one.air() > 0 && !self.needs_escort(one));
        let (at, _) = fighters.min_by_key(|(_, one)| (one.support(), one.bombing()))?;
        Some(spare.remove(at).id)
    }

    /// Missiles go for the airfields and the radios, one to a box, with stealth aircraft once they are spent.
    pub(super) fn raid_facilities(&self) -> Plan {
        let mut planes = self.ready(Camp::Coalition);
        planes.retain(|plane| plane.is_untouchable() && plane.bombing() > 0);
        planes.order_by(|plane| (!plane.is_naval(), Reverse(plane.bombing())));
        let boxes = |kind| self.working_boxes(kind);
        let targets: Vec<_> = boxes(Function::Airfield)
            .chain(boxes(Function::Radio).skip(RADIOS_WORTH_HAVING - 1))
            .collect();
        let (ships, stealthy) = planes.split_at(planes.partition_point(|plane| plane.is_naval()));
        let tipped = self.position.tip && !self.position.saddam_hit;
        let (palace, stealthy) = stealthy.split_at(usize::from(tipped).min(stealthy.len()));
        let raiders = ships.iter().chain(stealthy.iter().filter(|_| ships.is_empty()));
        // A box that survives is tried again next turn, so only a turn's worth of missiles is doubled up.
        let doubled = targets
            .iter()
            .chain(targets.iter().take(ships.len().saturating_sub(targets.len() + 2) / 2));
        let raids = doubled.zip(raiders).map(|(id, plane)| raid(id, plane, None));
        raids.chain(palace.iter().map(|plane| raid(PALACE, plane, None))).collect()
    }
}

impl Campaign {
    /// What it is worth to disrupt a unit: it loses its zone, its move and half its defense (7.3.1).
    fn disruption(&self, field: &Field<'_>, lifeline: &Lifeline, piece: &Piece<'_>) -> i32 {
        let ours = || {
            field
                .of(Camp::Coalition)
                .filter(|own| !own.nation.is_kurdish() || field.position.turn <= 3)
        };
        let range = ours().map(|own| own.hex.distance(piece.hex) as i32).min().unwrap_or(99);
        let supply = if lifeline.is_cut_from(piece.hex) {
            300
        } else {
            (50 - 12 * lifeline.distance_from(piece.hex)).max(0)
        };
        let prize = field.worth(piece.hex).min(3)
            * (i32::from(piece.factors.1) / 2)
            * 25
            * i32::from(range <= 7);
        let raider = 40 * i32::from(field.could_invade(piece));
        supply * self.line / 100
            + prize * self.zeal / 100
            + raider
            + (12 - range).max(0) * (2 + i32::from(piece.factors.0))
    }

    pub(super) fn raid_troops(&self, field: &Field<'_>) -> Plan {
        let lifeline = field.lifeline();
        let open = field
            .of(Camp::Iraq)
            .filter(|one| !one.disrupted && field.check_target(Target::Unit(one.id)).is_ok());
        let mut targets: Vec<(i32, UnitId)> =
            open.map(|one| (self.disruption(field, &lifeline, &one), one.id)).collect();
        let mut planes = field.ready(Camp::Coalition);
        planes.order_by(|plane| (Reverse(plane.support()), plane.bombing()));
        let kept =
            planes.iter().take(KEPT_FOR_SUPPORT).take_while(|plane| plane.support() > 1).count();
        let mut spare = planes.split_off(kept);
        spare.order_by(|plane| plane.bombing());
        let mut plan = Plan::new();
        while let Some(plane) = spare.pop() {
            let chance = |unit| field.bombing_value(plane.id, Target::Unit(unit)).min(6) as i32;
            let best = targets.iter_mut().max_by_key(|(gain, unit)| gain * chance(*unit));
            let Some((gain, unit)) = best.filter(|(gain, unit)| *gain > 0 && chance(*unit) > 0)
            else {
                continue;
            };
            let escort = field.needs_escort(plane).then(|| field.take_escort(&mut spare));
            if escort != Some(None) {
                plan.push(raid(*unit, plane, escort.flatten()));
                *gain = *gain * (6 - chance(*unit)) / 6;
            }
        }
        plan
    }
}
