//! Choosing attacks by what each is likely to bring.

use std::cmp::Reverse;

use super::Campaign;
use super::prospect::{Stakes, price};
use crate::BackToIraq;
use crate::computer::appraisal::is_combatant;
use crate::computer::plans::Plan;
use crate::rules::counters::Camp;
use crate::rules::field::{Field, Piece};
use crate::rules::fire_support::Backing;
use crate::rules::position::Position;
use crate::rules::stacking::Contingent;
use fieldpost_rules::board::{Hex, Odds};
use fieldpost_rules::{Condition, Instruction, SortedSet, Sorting};

/// An attack that is worth making.
pub struct Assault<'a> {
    pub target: Hex,
    pub force: Vec<Piece<'a>>,
    pub column: Odds,
    /// Its mean gain, less what its units could earn elsewhere.
    pub gain: i32,
}

impl Campaign {
    fn stakes(&self, field: &Field<'_>, target: Hex) -> Stakes {
        let is_in_the_way = self.objective.is_some_and(|city| city.distance(target) == 1);
        let approach =
            if is_in_the_way && field.position.phase.camp() == Camp::Coalition { 60 } else { 0 };
        Stakes {
            defenders: field.stack(target).iter().map(price).sum(),
            ground: (field.ground_price(target) + approach) * self.zeal / 100,
        }
    }

    /// The best attack that some of `able` could make together, the strongest first.
    pub(super) fn assault<'a>(
        &self,
        field: &Field<'a>,
        target: Hex,
        able: &[Piece<'a>],
    ) -> Option<Assault<'a>> {
        let (camp, stakes) = (field.position.phase.camp(), self.stakes(field, target));
        let mut able: Vec<Piece<'a>> = able.iter().copied().filter(is_combatant).collect();
        able.order_by(|piece| Reverse((piece.nation().is_great_power(), piece.factors().attack)));
        let mut best: Option<Assault<'a>> = None;
        while let Some(lead) = able.first().filter(|lead| lead.may_lead()) {
            let contingent = Contingent::of(lead.counter);
            let force: Vec<Piece<'a>> =
                able.extract_if(.., |one| Contingent::of(one.counter) == contingent).collect();
            let (ideal, mut factors) =
                (field.game.prospect(camp, Odds::EVEN.shifted(20), stakes), 0);
            for (size, piece) in (1..).zip(&force) {
                factors += piece.factors().attack as i32;
                let column = field.assess(target, &force[..size], &Backing::default()).column;
                let prospect = field.game.prospect(camp, column, stakes);
                let gain = prospect - factors * self.thrift;
                if gain > best.as_ref().map_or(0, |best| best.gain) {
                    best = Some(Assault { target, force: force[..size].to_vec(), column, gain });
                }
                if prospect >= ideal {
                    break;
                }
            }
        }
        best
    }

    /// The enemy's hexes that can be attacked with profit, the best first.
    pub(super) fn ranked_targets<'a>(
        &self,
        field: &Field<'a>,
        able: impl Fn(Hex) -> Vec<Piece<'a>>,
    ) -> Vec<Hex> {
        let enemy: SortedSet<Hex> =
            field.of(field.position.phase.camp().enemy()).map(|one| one.hex).collect();
        let open = enemy.into_iter().filter(|hex| field.check_target(*hex).is_ok());
        let mut assaults: Vec<Assault<'a>> =
            open.filter_map(|hex| self.assault(field, hex, &able(hex))).collect();
        assaults.order_by(|one| Reverse(one.gain));
        assaults.into_iter().map(|one| one.target).collect()
    }

    pub(super) fn plan_attacks(&self, game: &BackToIraq, position: &Position) -> Plan {
        let field = game.field(position);
        let mut chosen: Vec<Assault<'_>> = Vec::new();
        let free = |chosen: &[Assault<'_>], target: Hex| {
            let others =
                || chosen.iter().filter(|one| one.target != target).flat_map(|one| &one.force);
            let mut able = field.able_to_attack(target);
            able.retain(|piece| others().all(|busy| busy.id != piece.id));
            able
        };
        // Units that are left over have nothing better to do, so a second round spends them freely.
        let lavish = Self { thrift: 0, ..*self };
        let targets = lavish.ranked_targets(&field, |hex| field.able_to_attack(hex));
        for campaign in [self, &lavish] {
            for target in targets.iter().copied() {
                let Some(assault) = campaign.assault(&field, target, &free(&chosen, target)) else {
                    continue;
                };
                match chosen.iter_mut().find(|one| one.target == target) {
                    Some(earlier) => *earlier = assault,
                    None => chosen.push(assault),
                }
            }
        }
        let (mut plan, mut spent) = (field.airlift(), position.clone());
        plan.extend(chosen.iter().map(|assault| self.order_attack(game, &mut spent, assault)));
        plan
    }

    fn order_attack(
        &self,
        game: &BackToIraq,
        spent: &mut Position,
        assault: &Assault<'_>,
    ) -> Instruction {
        let (field, Assault { target, force, column, .. }) = (game.field(spent), assault);
        let (camp, target) = (spent.phase.camp(), *target);
        let is_needed = |piece: &&Piece<'_>| {
            let is_alone = field.stack(piece.hex).len() == 1;
            game.land.is_city(piece.hex)
                && (camp == Camp::Militant || is_alone)
                && target != game.scenario.kuwait_city
        };
        // Attackers that are spread round their target close up in it, unless they move afterwards.
        let is_spread =
            force.iter().any(|piece| force.first().is_some_and(|lead| lead.hex != piece.hex));
        let advances =
            game.land.is_city(target) || camp == Camp::Coalition && is_spread && !self.fights_first;
        let advancing =
            force.iter().filter(|piece| advances && !is_needed(piece)).map(|piece| piece.id);
        let fires = field.fires_for(target, force);
        let order = field.attack_order(target, force, advancing, &fires);
        // If a river or an earlier battle has weakened it, it goes in only while it still pays.
        let stakes = self.stakes(&field, target);
        let lower = (0..8).map(|columns| column.shifted(-columns));
        let odds_at_least = lower.take_while(|odds| game.prospect(camp, *odds, stakes) > 0).last();
        fires.into_iter().for_each(|fire| spent.spend(fire, camp));
        Instruction::order(order).only_if(Condition {
            odds_at_least: odds_at_least.or(Some(*column)),
            ..Condition::default()
        })
    }
}
