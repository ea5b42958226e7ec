//! Bringing the Allies in by air and by sea (7.2, 20.1).

use std::cmp::Reverse;

use super::bearings::Bearings;
use super::forces::Force;
use super::ledger::{Ledger, Troop};
use super::{Campaign, Value, percent};
use crate::computer::staff::Staff;
use crate::rules::air_transport::Delivery;
use crate::rules::counters::{Camp, Counter, Kind, Trait};
use crate::rules::field::Field;
use crate::rules::moves::Move;
use fieldpost_rules::Sorting;
use fieldpost_rules::board::Hex;

/// A unit's airlift is planned for this many of the hexes where it is most wanted.
const MOST_GOALS: usize = 16;
/// What it is worth, each turn, to save an air transport point and to keep an airfield open.
const SAVING: Value = 15;
const AIRHEAD: Value = 25;

/// The loads of this turn's amphibious groups: marines, and then whatever is dearest to fly in.
fn shiploads<'a>(field: &Field<'a>) -> Vec<Vec<&'a Counter>> {
    let waiting = field.reserve(Camp::Allied);
    let mut waiting: Vec<&Counter> =
        waiting.filter(|one| one.kind.is_ground() && one.nation.is_expeditionary()).collect();
    waiting.order_by(|one| {
        let price = field.airlift_price(one).unwrap_or(u32::MAX);
        (one.kind == Kind::Marine, price, one.combat)
    });
    let mut loads = Vec::new();
    for _ in field.ships(Kind::Awg) {
        let Some(first) = waiting.pop() else { break };
        let second = waiting.pop_if(|one| one.kind == Kind::Marine);
        loads.push(std::iter::once(first).chain(second).collect());
    }
    loads
}

impl<'a> Ledger<'_, 'a> {
    /// The supply that a base would save there, for units that have none (21.4).
    fn base_worth(&self, hex: Hex) -> Value {
        let (field, site) = (self.field, self.field.site(hex));
        let is_served = |from: Hex, reach: u8| {
            field.own().any(|one| one.is(Kind::Base) && one.hex.distance(from) <= reach.into())
        };
        let near = field.own().filter(|one| {
            one.is_ground()
                && one.hex.distance(hex) <= one.counter.movement.into()
                && !is_served(one.hex, one.counter.movement)
        });
        let each = if site.port { 2 } else { i64::from(site.airfield) };
        each * SAVING * (1 + near.count() as i64) * field.turns_left(Camp::Allied).min(4)
    }

    /// What a unit adds by arriving in a hex.
    fn arrival_gain(&self, bearings: &Bearings<'_>, troop: &Troop<'_>, hex: Hex) -> Value {
        let later = if troop.piece.is(Kind::Base) {
            self.base_worth(hex)
        } else {
            bearings.pull(troop, hex)
        };
        self.gain(troop, hex) + later
    }

    /// What a force that lands in a hex adds to an attack from there in the same turn.
    fn beachhead_gain(&self, force: Force, hex: Hex) -> Value {
        let land = &self.field.game.land;
        let gain = |&next: &Hex| {
            let target = self.target(next)?;
            let around = land.overland(next).iter();
            let ashore = around.fold(Force::default(), |sum, one| sum + self.own(*one));
            let gain = |force: Force| self.field.assault_gain(force, target).max(0);
            Some(gain(ashore + force) - if ashore.units > 0 { gain(ashore) } else { 0 })
        };
        land.overland(hex).iter().filter_map(gain).max().unwrap_or(0)
    }
}

impl Campaign {
    pub(super) fn airlift(&self, field: &Field<'_>, staff: &mut Staff<'_>) {
        let shipped: Vec<&Counter> = shiploads(field).concat();
        let flown = field.reserve(Camp::Allied).filter(|one| {
            field.airlift_price(one).is_some() && shipped.iter().all(|other| other.id != one.id)
        });
        let (mut troops, mut aircraft): (Vec<&Counter>, Vec<&Counter>) =
            flown.partition(|one| one.kind.is_ground());
        // Paratroops open the airfields for the rest.
        troops
            .order_by(|one| (!one.kind.is_airborne(), Reverse(one.movement), Reverse(one.combat)));
        if !troops.is_empty() {
            let mut ledger = Ledger::new(field, Camp::Allied, self);
            let mut bearings = Bearings::new(&ledger, self.zeal, field.turns_left(Camp::Allied));
            for counter in troops {
                let troop = ledger.recruit(counter);
                let best = self.best_airlift(&ledger, &bearings, &troop, &staff.field());
                let Some((hex, goal)) = best else { continue };
                ledger.put(&troop, goal);
                bearings.commit(&troop, goal);
                staff.order(Some(Move::Airlift { units: vec![counter.id], hex }));
            }
        }
        aircraft.retain(|one| !one.is(Trait::Carrier));
        aircraft.order_by(|one| Reverse(one.combat));
        for counter in aircraft {
            let hex = air_base(&staff.field(), counter);
            staff.order(hex.map(|hex| Move::Airlift { units: vec![counter.id], hex }));
        }
    }

    /// Where a unit lands, and where it means to be at the end of its move.
    fn best_airlift(
        &self,
        ledger: &Ledger<'_, '_>,
        bearings: &Bearings<'_>,
        troop: &Troop<'_>,
        now: &Field<'_>,
    ) -> Option<(Hex, Hex)> {
        let (counter, land) = (troop.piece.counter, &now.game.land);
        let fare = |hex: Hex| {
            let may_land = match now.delivery(hex) {
                Delivery::GarrisonedAirfield => true,
                Delivery::EmptyAirfield => counter.kind.is_airborne(),
                Delivery::Parachute => counter.kind.is_airborne() && now.site(hex).is_drop_zone(),
            };
            let is_open = may_land
                && now.bar(counter, None, hex).is_none()
                && !now.is_held_by_opfor(hex)
                && now.has_room(hex, &[counter]);
            let price = is_open.then(|| now.price_airlift(&[counter], hex).ok())??;
            (price <= now.position.atp).then_some((hex, i64::from(price)))
        };
        let airfields: Vec<(Hex, i64)> = land.airfields().filter_map(fare).collect();
        let may_go = |from: Hex, goal: Hex| {
            ledger.is_within_a_move(counter, from, goal)
                && (from == goal || !now.enemy(from, Camp::Allied).zone)
        };
        let is_likely = |goal: &Hex| {
            now.bar(counter, None, *goal).is_none()
                && (counter.kind.is_airborne()
                    || airfields.iter().any(|(hex, _)| may_go(*hex, *goal)))
                && ledger.has_room(troop, *goal)
        };
        let goals = land.landmarks.iter().copied().filter(is_likely);
        let mut goals: Vec<(Value, Hex)> =
            goals.map(|goal| (ledger.arrival_gain(bearings, troop, goal), goal)).collect();
        goals.order_by(|(gain, _)| Reverse(*gain));
        let lifts = goals.into_iter().take(MOST_GOALS).filter_map(|(gain, goal)| {
            let drops =
                std::iter::once(&goal).chain(land.overland(goal)).filter_map(|hex| fare(*hex));
            let ways = airfields.iter().copied().chain(drops).filter(|(hex, _)| may_go(*hex, goal));
            let (hex, price) = ways.min_by_key(|(hex, price)| (*price, hex.distance(goal)))?;
            // One that stays on its airfield keeps it open for others.
            let opens = hex == goal && now.delivery(hex) == Delivery::EmptyAirfield;
            let opening = if opens { AIRHEAD * now.turns_left(Camp::Allied).min(3) } else { 0 };
            Some((gain + opening - price * self.fare, hex, goal))
        });
        let use_to_come = troop.force.strength * now.factor_price(Camp::Allied);
        lifts.max().filter(|(gain, ..)| gain + use_to_come > 0).map(|(_, hex, goal)| (hex, goal))
    }

    pub(super) fn sealift(&self, field: &Field<'_>, staff: &mut Staff<'_>) {
        let loads = shiploads(field);
        if loads.is_empty() {
            return;
        }
        let mut ledger = Ledger::new(field, Camp::Allied, self);
        let mut bearings = Bearings::new(&ledger, self.zeal, field.turns_left(Camp::Allied));
        for load in loads {
            let troops: Vec<Troop<'_>> = load.iter().map(|one| ledger.recruit(one)).collect();
            let force = troops.iter().fold(Force::default(), |sum, one| sum + one.force);
            let (now, whole) = (staff.field(), Troop { force, ..troops[0] });
            let is_fit = |hex: &Hex| {
                let site = now.site(*hex);
                (!whole.piece.is(Kind::Base) || site.port || site.airfield)
                    && now.bar(load[0], None, *hex).is_none()
                    && now.check_beach(&load, *hex).is_ok()
            };
            let beaches = field.game.land.coast.iter().copied().filter(is_fit);
            let gains = beaches.map(|hex| {
                let attack = percent(ledger.beachhead_gain(force, hex), self.ferocity);
                (ledger.arrival_gain(&bearings, &whole, hex) + attack, hex)
            });
            let use_to_come = force.strength * field.factor_price(Camp::Allied) / 2;
            let Some((_, hex)) = gains.max().filter(|(gain, _)| gain + use_to_come > 0) else {
                continue;
            };
            troops.iter().for_each(|troop| ledger.put(troop, hex));
            bearings.commit(&whole, hex);
            staff
                .order(Some(Move::Sealift { units: load.iter().map(|one| one.id).collect(), hex }));
        }
    }
}

/// The airfield with most enemies in range, of those with a base, which will not march away.
fn air_base(field: &Field<'_>, counter: &Counter) -> Option<Hex> {
    let bases = field.own().filter(|piece| piece.is(Kind::Base)).map(|piece| piece.hex);
    let open = bases.filter(|hex| {
        field.has_room(*hex, &[counter]) && field.check_airlift(&[counter.id], *hex).is_ok()
    });
    let in_range = |hex: Hex| {
        let enemies = field.of(Camp::Opfor);
        enemies.filter(|one| one.hex.distance(hex) <= counter.movement.into()).count()
    };
    open.map(|hex| (in_range(hex), hex)).max().filter(|(count, _)| *count > 0).map(|(_, hex)| hex)
}
