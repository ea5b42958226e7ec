//! Mobilization: the best bargain first, for as long as one is worth its points.

use super::values::{Stakes, Values};
use crate::Viewpoint;
use crate::actions::{buy, leader_node, mobilize};
use crate::computer::plans::Plan;
use crate::rules::chits::{Chit, Use};
use crate::rules::counters::{Kind, Role};
use crate::rules::field::Field;
use crate::rules::moves::{Move, Purse};
use crate::rules::position::Unit;
use crate::rules::regions::Spot;
use fieldpost_rules::Order;

/// The index that it never spends below.
const RESERVE: u8 = 12;
/// Jihad and Surge points are lost if they are not spent (24.5).
const CALL_UP_POINT: i64 = 40;
const MOST_PURCHASES: usize = 40;

/// A kind of unit, and a place where it could be raised as the phase began.
struct Site<'a> {
    kind: &'a Kind,
    at: Spot,
    cost: u8,
    stakes: Stakes,
}

/// A purchase, with what it gains over its price.
struct Bargain {
    gain: i64,
    play: Move,
}

pub fn plan(values: &Values<'_>, seat: Viewpoint<'_>) -> Vec<Order> {
    let (game, sites) = (values.field.game, values.sites());
    let mut plan = Plan { game, position: seat.position.clone(), orders: Vec::new() };
    for _ in seat.known.hands[values.side].iter().filter(|chit| **chit == Chit::LeaderNode) {
        values.use_leader(&mut plan, &sites);
    }
    for _ in 0..MOST_PURCHASES {
        let field = game.field(&plan.position);
        let bargains = values.units(&field, &sites).chain(values.supports(&field));
        let best = bargains.filter(|one| one.gain > 0).max_by_key(|one| one.gain);
        let Some(Bargain { play, .. }) = best else { break };
        let order = match play {
            Move::Mobilize { unit, at, .. } => {
                mobilize::MOBILIZE.order().with(&mobilize::KINDS, [unit]).with(&mobilize::AT, [at])
            }
            Move::BuyChit { .. } => buy::BUY.order().with(&buy::WARES, ["chit"]),
            _ => buy::BUY.order().with(&buy::WARES, ["airstrike"]),
        };
        if !plan.attempt(&play, order) {
            break;
        }
    }
    plan.orders
}

impl<'a> Values<'a> {
    fn sites(&self) -> Vec<Site<'a>> {
        let (field, game) = (self.field, self.field.game);
        let mut sites = Vec::new();
        for kind in game.counters.kinds_for(self.side) {
            sites.extend(field.likely_sites(kind).filter_map(|at| {
                let cost = field.price(kind, at).ok()?;
                Some(Site { kind, at, cost, stakes: self.stakes(at.region) })
            }));
        }
        sites
    }

    /// The purse that would pay, and what paying is worth.
    fn payment(&self, field: &Field<'_>, cost: u8) -> Option<(Purse, i64)> {
        if field.position.done.call_up_points >= cost.max(1) {
            return Some((Purse::CallUp, CALL_UP_POINT * i64::from(cost)));
        }
        let index = field.position.netwar[self.side];
        let left = index.checked_sub(cost).filter(|left| *left >= RESERVE)?;
        let price = self.level(self.side, index.into()) - self.level(self.side, left.into());
        Some((Purse::Netwar, price * self.operation.thrift / 100))
    }

    /// What a new unit gains by its place. None if there is no room.
    fn placing(&self, field: &Field<'_>, Site { kind, at, stakes, .. }: &Site<'_>) -> Option<i64> {
        if kind.role == Role::Base && field.has_base(self.side, at.region) {
            return None;
        }
        if at.underground {
            let held = field.stack(self.side, *at).count() as i64;
            let gain = stakes.holding(self.side, held + 1) - stakes.holding(self.side, held);
            return (field.free_boxes(at.region) > 0).then_some(gain);
        }
        let crowd = field.at(*at).count() as i64;
        Some(stakes.prize[self.side] / 5 - 15 * crowd - if stakes.boxes == 0 { 60 } else { 0 })
    }

    fn units(&self, field: &Field<'_>, sites: &[Site<'_>]) -> impl Iterator<Item = Bargain> {
        self.field.game.counters.kinds.iter().filter_map(move |kind| {
            let own = sites.iter().filter(|site| site.kind.id == kind.id);
            let rated = own.filter_map(|site| {
                let (purse, price) = self.payment(field, site.cost)?;
                Some((self.placing(field, site)? - price, site.at, purse))
            });
            let (gain, at, purse) = rated.max_by_key(|(gain, ..)| *gain)?;
            let face = kind.face(field.entry_level(kind, purse).ok()?)?;
            let play = Move::Mobilize { unit: field.spare_ids(kind).next()?, at, purse };
            Some(Bargain { gain: gain + self.unit(kind, face), play })
        })
    }

    fn supports(&self, field: &Field<'_>) -> impl Iterator<Item = Bargain> {
        let (prices, position) = (&field.game.charts.mobilization, field.position);
        let chit = self.payment(field, prices.chit[self.side]).and_then(|(purse, price)| {
            field.check_chit_purchase(purse).ok()?;
            let gain = self.support(position.chits[self.side]) - price;
            Some(Bargain { gain, play: Move::BuyChit { purse } })
        });
        let airstrike = self.payment(field, prices.airstrike).and_then(|(purse, price)| {
            field.check_airstrike_purchase(purse).ok()?;
            let gain = self.support(position.airstrikes) - price;
            Some(Bargain { gain, play: Move::BuyAirstrike { purse } })
        });
        chit.into_iter().chain(airstrike)
    }

    /// A Leader Node places a militia. The plan counts it as there, whether or not it is negated.
    fn use_leader(&self, plan: &mut Plan<'_>, sites: &[Site<'_>]) {
        let field = plan.game.field(&plan.position);
        let militia = sites.iter().filter(|site| site.kind.role == Role::Militia);
        let rated = militia.filter_map(|site| {
            let (unit, at) = (field.spare_ids(site.kind).next()?, site.at);
            let gain = self.placing(&field, site)?;
            field.check_use(&Use::Recruit { unit, at }).is_ok().then_some((gain, unit, at))
        });
        if let Some((_, unit, at)) = rated.max_by_key(|(gain, ..)| *gain) {
            let order = leader_node::RECRUIT.order().with(&leader_node::KIND, [unit]);
            plan.orders.push(order.with(&leader_node::AT, [at]));
            plan.position.units.insert(unit, Unit { at, level: 1 });
            plan.position.done.mobilized.insert(unit);
        }
    }
}
