//! Air missions: the flights that gain most, counting both the air combat and the strike.

use super::forces::Target;
use super::ledger::Ledger;
use super::{Campaign, Value, percent};
use crate::computer::staff::{Staff, at_least, strike_order};
use crate::rules::charts::CombatResult;
use crate::rules::counters::{Counter, Kind, Trait};
use crate::rules::field::{Field, Piece};
use crate::rules::hex_set::HexSet;
use crate::rules::moves::Move;
use crate::rules::position::Phase;
use crate::rules::stacking::MOST_AIR_UNITS;
use fieldpost_rules::board::{Hex, Odds};
use fieldpost_rules::{Instruction, Sorting, Task};

/// An air unit that can fly.
struct Wing<'a> {
    counter: &'a Counter,
    price: Value,
    radius: HexSet,
}

/// All that the enemy has in a hex.
struct Quarry {
    hex: Hex,
    ground: Option<Target>,
    /// The air defense factors of its aircraft and of its ground units.
    fighters: u32,
    flak: u32,
    /// The prices of its aircraft, cheapest first.
    aircraft: Vec<Value>,
    /// What a strike on it counts for, in percent.
    weight: i64,
}

#[derive(Default)]
struct Flight {
    wings: Vec<usize>,
    gain: Value,
}

impl Ledger<'_, '_> {
    fn quarry(&self, hex: Hex, campaign: &Campaign) -> Quarry {
        let (field, enemy) = (self.field, self.camp.enemy());
        let factors = |wanted: fn(&Piece<'_>) -> bool| {
            field
                .stack(hex, enemy)
                .filter(wanted)
                .map(|one| u32::from(one.counter.air_defense))
                .sum()
        };
        let aircraft = field.stack(hex, enemy).filter(|piece| piece.is(Kind::Air));
        let mut aircraft: Vec<Value> =
            aircraft.map(|piece| field.aircraft_price(piece.counter, enemy)).collect();
        aircraft.put_in_order();
        let is_near = field.own().any(|one| {
            one.is_ground() && one.hex.distance(hex) <= u32::from(one.counter.movement) + 1
        });
        // A hex that is cleared from the air is only won if someone can walk in.
        let share = if is_near { 75 } else { 20 };
        let ground = self.target(hex).map(|one| Target { stake: percent(one.stake, share), ..one });
        // Wearing down the garrison of a rich hex counts for more.
        let grip = ground.map_or(0, |one| one.stake.min(600)) / 7;
        Quarry {
            hex,
            ground,
            fighters: factors(|piece| piece.is(Kind::Air)),
            flak: factors(|piece| piece.is_ground()),
            aircraft,
            weight: grip + if is_near { campaign.support } else { 100 },
        }
    }
}

impl Quarry {
    /// 15.0, 16.0.
    fn gain(&self, field: &Field<'_>, flight: &[&Wing<'_>]) -> Value {
        let sum = |factor: fn(&Counter) -> u8| -> u32 {
            flight.iter().map(|wing| u32::from(factor(wing.counter))).sum()
        };
        let exposed = flight.iter().filter(|wing| !wing.counter.is(Trait::HeavyBomber));
        let forfeit = exposed.map(|wing| wing.price).min().unwrap_or(0);
        let strike = self.ground.map_or(0, |target| {
            let gain = field.strike_gain(sum(|one| one.combat).into(), forfeit, target);
            percent(gain.max(0), self.weight)
        });
        if self.aircraft.is_empty() && self.flak == 0 {
            return strike;
        }
        let weasel = flight.iter().any(|wing| wing.counter.is(Trait::WildWeasel));
        let defense = self.fighters + if weasel { 0 } else { self.flak };
        let column = field.column((sum(|one| one.air_defense), defense), 2 * i32::from(weasel));
        let radar = self.ground.filter(|_| weasel && self.flak > 0);
        let radar = radar.map_or(0, |one| one.force.rooted);
        let kills = |count| self.aircraft.iter().take(count).sum::<Value>() + radar;
        let thinned = strike * (flight.len() as i64 - 1) / (flight.len() as i64 + 1);
        field.mean(column, |result| match result {
            CombatResult::A2 => -forfeit,
            CombatResult::A1 => thinned - forfeit,
            CombatResult::Ar => thinned,
            CombatResult::E1 => kills(1) + thinned - forfeit,
            CombatResult::Dr => strike,
            CombatResult::D1 | CombatResult::D2 => kills(1) + strike,
            CombatResult::D3 => kills(2) + strike,
        })
    }

    /// Adds the most useful aircraft one by one, from each contingent, and keeps as many as pay.
    fn best_flight(&self, field: &Field<'_>, wings: &[Option<Wing<'_>>], thrift: Value) -> Flight {
        let able = wings.iter().enumerate().filter_map(|(at, wing)| Some((at, wing.as_ref()?)));
        let mut able: Vec<_> = able.filter(|(_, wing)| wing.radius.contains(self.hex)).collect();
        able.order_by(|(_, wing)| wing.counter.nation);
        let mut best = Flight::default();
        for contingent in able.chunk_by(|one, next| one.1.counter.nation == next.1.counter.nation) {
            let (mut left, mut flight, mut places) = (contingent.to_vec(), Vec::new(), Vec::new());
            let most = if left[0].1.counter.nation.is_first_rate() { MOST_AIR_UNITS } else { 2 };
            while flight.len() < most {
                let mut merit = |wing| {
                    flight.push(wing);
                    let gain = self.gain(field, &flight);
                    flight.pop();
                    gain
                };
                let is_defended = self.fighters + self.flak > 0;
                let merits = left.iter().enumerate().map(|(at, (_, wing))| {
                    let Counter { combat, air_defense, .. } = *wing.counter;
                    (
                        merit(*wing),
                        u32::from(combat) * 2 + u32::from(air_defense) * u32::from(is_defended),
                        at,
                    )
                });
                let Some((gain, _, at)) = merits.max() else { break };
                let (place, wing) = left.remove(at);
                flight.push(wing);
                places.push(place);
                let gain = gain - thrift * flight.len() as i64;
                if gain > best.gain {
                    best = Flight { wings: places.clone(), gain };
                }
            }
        }
        best
    }
}

impl Campaign {
    pub(super) fn fly(&self, field: &Field<'_>, staff: &mut Staff<'_>) {
        let camp = field.position.side;
        let wing = |counter| {
            let radius = field.mission_radius(counter, false).hexes;
            Some(Wing { counter, price: field.aircraft_price(counter, camp), radius })
        };
        let mut wings: Vec<Option<Wing<'_>>> = field.ready_to_fly().into_iter().map(wing).collect();
        if wings.is_empty() {
            return;
        }
        let ledger = Ledger::new(field, camp, self);
        let hexes = field.game.land.set_of(field.of(camp.enemy()).map(|piece| piece.hex)).hexes();
        let planned = hexes.into_iter().map(|hex| {
            let quarry = ledger.quarry(hex, self);
            (quarry.best_flight(field, &wings, self.thrift), quarry)
        });
        let mut missions: Vec<(Flight, Quarry)> = planned.collect();
        // Small flights are a little preferred.
        let merit = |flight: &Flight| flight.gain * 12 / (flight.wings.len() as i64 + 3);
        loop {
            missions.retain(|(flight, _)| flight.gain > 0);
            missions.order_by(|(flight, _)| merit(flight));
            let Some((flight, quarry)) = missions.pop() else { break };
            // A flight that has lost an aircraft to a better one is planned again.
            if flight.wings.iter().any(|at| wings[*at].is_none()) {
                missions.push((quarry.best_flight(field, &wings, self.thrift), quarry));
                continue;
            }
            let units = flight.wings.iter().filter_map(|at| wings[*at].take());
            let units = units.map(|wing| wing.counter.id).collect();
            staff.order(Some(Move::Fly { units, hex: quarry.hex, refuel: false }));
        }
        for wing in wings.iter().flatten() {
            let hex = ledger.better_airfield(wing.counter, &wing.radius, &staff.field());
            staff.order(hex.map(|hex| Move::Fly {
                units: vec![wing.counter.id],
                hex,
                refuel: false,
            }));
        }
    }

    /// The file ends after them, since the marches depend on what they and the turn's other dice bring.
    pub(super) fn strike(&self, field: &Field<'_>) -> Vec<Instruction> {
        let camp = field.position.side;
        let guns = field.ships(Kind::Sag).next().map(|ship| i64::from(ship.combat));
        let is_under_fire = |hex: &Hex| {
            field.presence(*hex, camp).flying || guns.is_some() && field.site(*hex).coast
        };
        let hexes: Vec<Hex> = field.targets().into_iter().filter(is_under_fire).collect();
        let mut orders = Vec::new();
        if !hexes.is_empty() {
            let ledger = Ledger::new(field, camp, self);
            let gain = |hex: Hex, guns: i64| {
                let flight = field.strongest_contingent(field.able_to_strike(hex));
                let attack: i64 = flight.iter().map(|one| i64::from(one.counter.combat)).sum();
                let prices = flight.iter().map(|one| field.aircraft_price(one.counter, camp));
                let forfeit = prices.min().unwrap_or(0);
                let target = ledger.quarry(hex, self).ground.filter(|_| attack + guns > 0);
                target.map_or(0, |target| field.strike_gain(attack + guns, forfeit, target))
            };
            let coast = hexes.iter().copied().filter(|hex| field.site(*hex).coast);
            let shelled = guns
                .and_then(|guns| coast.max_by_key(|hex| gain(*hex, guns) - gain(*hex, 0).max(0)));
            for &hex in &hexes {
                let guns = guns.filter(|_| shelled == Some(hex));
                let order = Instruction::order(strike_order(hex, guns.is_some()));
                let is_worthwhile = gain(hex, guns.unwrap_or(0)) > 0;
                orders.extend(is_worthwhile.then(|| order.only_if(at_least(Odds::EVEN))));
            }
        }
        let has_rolled = field.has_phase(Phase::Supply) && field.own().any(|one| one.is_ground());
        if !orders.is_empty() || has_rolled && field.position.turn > 1 {
            orders.extend([Task::Pass, Task::Stop].map(Instruction::plain));
        }
        orders
    }
}
