//! Conflict: each attack on its best table, with the support that pays for itself.

use std::cmp::Reverse;

use super::forces::Fight;
use super::values::Values;
use crate::Viewpoint;
use crate::actions::attack;
use crate::rules::charts::{Column, Crt};
use crate::rules::chits::Chit;
use crate::rules::counters::Role;
use crate::rules::field::{Piece, ids};
use crate::rules::regions::Spot;
use crate::rules::sides::Camp;
use fieldpost_rules::chance::take;
use fieldpost_rules::{Id, Order, Sorting};

/// What is added to an attack.
#[derive(Clone, Copy)]
enum Support {
    Nothing,
    Isr,
    TacticalEdge,
    Airstrike(Column),
}

/// One way to make an attack.
struct Way {
    gain: i64,
    table: Crt,
    support: Support,
}

/// What has not yet been promised to an attack.
struct Reserve {
    chits: Vec<Chit>,
    airstrikes: u8,
}

/// An attack on the underground lapses if the open is not cleared.
pub fn plan(values: &Values<'_>, seat: Viewpoint<'_>) -> Vec<Order> {
    let (field, side) = (values.field, values.side);
    let airstrikes = if side == Camp::Counterinsurgent { field.position.airstrikes } else { 0 };
    let mut reserve = Reserve { chits: seat.known.hands[side].clone(), airstrikes };
    let mut regions: Vec<Id> = field.targets().map(|target| target.region).collect();
    regions.dedup();
    regions.order_by(|id| {
        (field.position.done.regions.last() != Some(id), Reverse(values.stakes(*id).prize[side]))
    });
    let targets = regions.into_iter().flat_map(|id| [Spot::open(id), Spot::under(id)]);
    targets.filter_map(|target| values.attack(target, &mut reserve)).collect()
}

impl Values<'_> {
    fn attack(&self, target: Spot, reserve: &mut Reserve) -> Option<Order> {
        let (field, bound) = (self.field, self.field.bound_to_attack(target));
        let mut all = field.able_to_attack(target);
        all.retain(|one| !one.is(Role::Base));
        let mut raiders = all.clone();
        raiders.retain(|one| !one.kind.is_conventional() || bound.contains(&one.id));
        let whole = self.best_way(target, &all, reserve)?;
        let raid = self.best_way(target, &raiders, reserve).filter(|raid| raid.gain > whole.gain);
        let mut order = attack::ATTACK.order().with(&attack::TARGET, [target]);
        if raid.is_some() {
            order = order.with(&attack::WITH, ids(raiders));
        }
        let Way { gain, table, support } = raid.unwrap_or(whole);
        if gain <= 0 && field.owed_in(target.region) != Some(target) {
            return None;
        }
        let fallback = (table == Crt::Kinetic).then_some(Crt::Guerrilla);
        let order = order.with(&attack::TABLE, [table].into_iter().chain(fallback).map(Crt::key));
        Some(match support {
            Support::Nothing => order,
            Support::Isr => {
                take(&mut reserve.chits, &Chit::Isr);
                order.with(&attack::PLAY, ["isr"])
            }
            Support::TacticalEdge => {
                take(&mut reserve.chits, &Chit::TacticalEdge);
                order.with(&attack::PLAY, ["tactical-edge"])
            }
            Support::Airstrike(column) => {
                reserve.airstrikes -= 1;
                order.with(&attack::COLUMN, [column])
            }
        })
    }

    fn best_way(&self, target: Spot, pieces: &[&Piece<'_>], reserve: &Reserve) -> Option<Way> {
        let field = self.field;
        let attackers = &self.force(pieces.iter().copied());
        let defenders = &self.force(field.defenders(target));
        if attackers.count == 0 || defenders.count == 0 {
            return None;
        }
        let dug_in = target.underground.then(|| field.stack(self.side, target).count() as i64);
        let stakes = &self.stakes(target.region);
        let fight = Fight { attacker: self.side, attackers, defenders, stakes, dug_in };
        let edged = Fight { attackers: &attackers.doubled(), ..fight };
        // Support that is kept may never find a better use, so it is priced at half.
        let price = |held: usize| self.support(held.try_into().unwrap_or(u8::MAX)) / 2;
        let (chit, airstrike) = (price(reserve.chits.len()), price(reserve.airstrikes.into()));
        let mut ways = Vec::new();
        for table in Crt::ALL {
            let mut add = |support, gain| ways.push(Way { gain, table, support });
            if table == Crt::Kinetic
                && pieces.iter().any(|one| field.check_kinetic(one, target).is_err())
            {
                if target.underground && reserve.chits.contains(&Chit::Isr) {
                    add(Support::Isr, self.gain(&fight, table, None) - chit);
                }
                continue;
            }
            if reserve.chits.contains(&Chit::TacticalEdge) {
                add(Support::TacticalEdge, self.gain(&edged, table, None) - chit);
            }
            if reserve.airstrikes > 0 && field.check_air_target(target, table).is_ok() {
                for column in (0..=field.game.charts.grid(table).last_column().0).map(Column) {
                    let gain = self.gain(&fight, table, Some(column));
                    add(Support::Airstrike(column), gain - airstrike);
                }
            }
            add(Support::Nothing, self.gain(&fight, table, None));
        }
        ways.into_iter().max_by_key(|way| way.gain)
    }
}
