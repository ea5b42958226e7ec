//! What an attack is likely to bring, read from the combat table (13.4), and its order.

use super::POINT;
use crate::IraqWar2003;
use crate::actions::{attack, march};
use crate::computer::plans::Plan;
use crate::rules::charts::{BEST, WORST};
use crate::rules::counters::{Camp, Plane};
use crate::rules::field::{Field, Piece, ids};
use crate::rules::moves::Move;
use crate::rules::position::{Group, Position};
use fieldpost_rules::board::{Hex, Odds};
use fieldpost_rules::{Condition, Instruction, Sorting, UnitId};

/// What hangs on a battle.
#[derive(Clone, Copy)]
pub struct Stakes {
    pub own_step: i32,
    pub enemy_step: i32,
    pub enemy_steps: i32,
    /// Emptying the hex.
    pub ground: i32,
    /// Whether the defenders may stay when told to retreat (13.5).
    pub in_city: bool,
}

/// An attack that is worth making.
#[derive(Clone, Copy)]
pub struct Assault {
    pub target: Hex,
    pub gain: i32,
    /// The worst column at which it still is.
    pub least: Odds,
    pub support: Option<UnitId>,
}

/// What a stack means to do.
pub struct Errand {
    pub units: Vec<UnitId>,
    pub to: Hex,
    pub assault: Option<Assault>,
    pub merit: i32,
}

/// What a step's loss costs its side (15.2).
pub fn step_price(piece: &Piece<'_>) -> i32 {
    match piece.camp {
        _ if piece.nation.is_western() => 2 * POINT + 30,
        Camp::Coalition => 35,
        Camp::Iraq => 14 + 3 * i32::from(piece.factors.0),
    }
}

impl IraqWar2003 {
    /// The attacker's mean gain on a column.
    pub(super) fn prospect(&self, column: Odds, stakes: Stakes) -> i32 {
        let gain = |die| {
            let result = self.charts.combat.result(column, die);
            let lost = i32::from(result.defender.steps).min(stakes.enemy_steps);
            let is_cleared =
                lost == stakes.enemy_steps || result.defender.retreat && !stakes.in_city;
            lost * stakes.enemy_step
                + i32::from(is_cleared && !result.attacker.retreat) * stakes.ground
                - i32::from(result.attacker.steps) * stakes.own_step
        };
        (1..=6).map(gain).sum::<i32>() / 6
    }

    /// Orders an errand, and supposes it done.
    pub(super) fn send(&self, position: &mut Position, errand: &Errand, plan: &mut Plan) {
        let (field, units) = (self.field(position), errand.units.clone());
        let Some(path) =
            field.able(&units).ok().and_then(|(_, mover)| field.routes(mover).path(errand.to))
        else {
            return;
        };
        if !path.is_empty() {
            // If the dice have left the way blocked, the stack goes as far as it can.
            let to = path.iter().rev().take(6);
            plan.push(Instruction::order(
                march::MOVE.order().with(&march::UNITS, &units).with(&march::TO, to),
            ));
            self.suppose(position, &Move::March { units: units.clone(), path });
        }
        let Some(Assault { target, least, support, .. }) = errand.assault else { return };
        let field = self.field(position);
        let mut spare = field.ready(position.side);
        spare.retain(|plane| Some(plane.id) != support);
        let exposed = support
            .and_then(|id| self.counters.air.get(&id))
            .is_some_and(|plane| field.needs_escort(plane));
        let fighter = exposed.then(|| field.take_escort(&mut spare)).flatten();
        let support = support.filter(|_| !exposed || fighter.is_some());
        let stays_in_a_city = field.worth(errand.to) > field.worth(target);
        let order = attack::ATTACK
            .order()
            .with(&attack::TARGET, [target])
            .with(&attack::WITH, &units)
            .with(&attack::SUPPORT, support)
            .with(&attack::ESCORT, fighter)
            .with(
                &attack::ADVANCE,
                units.iter().filter(|_| field.worth(target) > 0 && !stays_in_a_city),
            );
        plan.push(
            Instruction::order(order)
                .only_if(Condition { odds_at_least: Some(least), ..Condition::default() }),
        );
        self.suppose(
            position,
            &Move::Attack {
                units,
                hex: target,
                group: Group { strike: support, fighter },
                more: false,
            },
        );
    }
}

impl Field<'_> {
    /// `bounty` is what each enemy step is worth beyond its price.
    pub(super) fn stakes(
        &self,
        stack: &[Piece<'_>],
        target: Hex,
        bounty: i32,
        ground: i32,
    ) -> Stakes {
        let defenders = self.stack(target);
        Stakes {
            own_step: stack.iter().map(step_price).min().unwrap_or(0),
            enemy_step: defenders.iter().map(step_price).min().unwrap_or(0) + bounty,
            enemy_steps: defenders.iter().map(|one| i32::from(self.steps(one))).sum(),
            ground,
            in_city: self.spot(target).city.is_some(),
        }
    }

    /// The aircraft that could support a stack against a hex, the weakest first.
    pub(super) fn supporters(&self, stack: &[Piece<'_>], target: Hex) -> Vec<&Plane> {
        let (side, combatants) = (self.position.side, self.combatants(&ids(stack), target));
        let mut planes = self.ready(side);
        planes.retain(|plane| plane.support() > 0);
        planes.order_by(|plane| (plane.support(), std::cmp::Reverse(plane.air())));
        planes.dedup_by_key(|plane| (plane.support(), plane.nation));
        planes.retain(|plane| {
            self.check_support(side, Group::supporting(plane.id), &combatants).is_ok()
        });
        planes
    }

    /// The attack with the support that pays, if it pays at all.
    pub(super) fn assault(
        &self,
        stack: &[Piece<'_>],
        target: Hex,
        stakes: Stakes,
        planes: &[&Plane],
    ) -> Option<Assault> {
        /// What a column of air support could earn in another battle.
        const SORTIE: i32 = 4;
        let bare = self.assess(stack, target, [None, None]);
        let column = |shift: i32| bare.odds.shifted(shift - bare.terrain).clamp(WORST, BEST);
        let choices =
            planes.iter().map(|plane| (Some(plane.id), plane.support() as i32)).chain([(None, 0)]);
        let weighed = choices.map(|(plane, shift)| {
            (self.game.prospect(column(shift), stakes) - SORTIE * shift, shift, plane)
        });
        let (gain, shift, support) =
            weighed.max_by_key(|(gain, ..)| *gain).filter(|(gain, ..)| *gain > 0)?;
        let lower = (0..8).map(|less| column(shift - less));
        let least = lower.take_while(|odds| self.game.prospect(*odds, stakes) > 0).last()?;
        Some(Assault { target, gain, least, support })
    }
}
