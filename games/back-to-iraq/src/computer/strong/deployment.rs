//! The Militant set-up, which comes second and so can answer the Coalition's (3.1).

use std::cmp::Reverse;

use crate::BackToIraq;
use crate::actions::place;
use crate::computer::plans::Plan;
use crate::rules::counters::{Camp, Size};
use crate::rules::field::{Field, Piece};
use crate::rules::geography::Country;
use crate::rules::position::Position;
use crate::rules::stacking::Contingent;
use fieldpost_rules::board::Hex;
use fieldpost_rules::{Instruction, Sorting, UnitId};

/// A unit further than this from every Coalition unit has nothing to guard against.
const OUT_OF_THE_WAY: u32 = 14;
/// There are good divisions enough for this many.
const CITIES_STIFFENED: usize = 3;

/// The suggested set-up as it is being changed.
struct Deployment<'a> {
    game: &'a BackToIraq,
    position: Position,
    orders: Plan,
}

fn quality(piece: &Piece<'_>) -> (u32, Reverse<UnitId>) {
    (piece.factors().attack + 2 * piece.factors().defense, Reverse(piece.id))
}

impl Field<'_> {
    /// The suggested set-up, with the best divisions in the cities that the Coalition threatens most,
    /// and idle units spread round the first of those.
    pub(super) fn plan_deployment(&self) -> Plan {
        let mut plan = self.plan_set_up();
        if self.position.phase.camp() == Camp::Coalition || self.unplaced().is_empty() {
            return plan;
        }
        let mut position = self.position.clone();
        for (hex, units) in self.suggested_stacks() {
            position.units.extend(units.into_iter().map(|unit| (unit, hex)));
        }
        let mut deployment = Deployment { game: self.game, position, orders: Plan::new() };
        let cities = self.threatened_cities();
        cities.iter().take(CITIES_STIFFENED).for_each(|city| deployment.stiffen(*city));
        cities.first().into_iter().for_each(|city| deployment.screen(*city));
        plan.splice(1..1, deployment.orders);
        plan
    }

    /// The most threatened first.
    fn threatened_cities(&self) -> Vec<Hex> {
        let countries = self.game.scenario.cities_to_take.keys();
        let mut cities: Vec<Hex> = countries.flat_map(|one| self.game.land.cities(*one)).collect();
        let weight = |city: &Hex| {
            let press =
                |one: Piece<'_>| one.factors().attack * 1000 / (one.hex.distance(*city) + 1).pow(2);
            Reverse(self.of(Camp::Coalition).map(press).sum::<u32>())
        };
        cities.order_by(weight);
        cities
    }

    /// Those in Kuwait make up the number that 3.8 asks for.
    fn spare_units(&self) -> impl Iterator<Item = Piece<'_>> {
        let land = &self.game.land;
        let is_free =
            |one: &Piece<'_>| !land.is_city(one.hex) && land.country(one.hex) != Country::Kuwait;
        self.of(Camp::Militant).filter(move |one| one.factors().attack > 0 && is_free(one))
    }
}

impl Deployment<'_> {
    fn shift(&mut self, unit: UnitId, hex: Hex) {
        self.position.units.insert(unit, hex);
        self.orders.push(Instruction::order(
            place::PLACE.order().with(&place::UNITS, [unit]).with(&place::AT, [hex]),
        ));
    }

    /// Each better division that is to be had takes the place of the weakest in a city, which goes beside it.
    fn stiffen(&mut self, city: Hex) {
        loop {
            let field = self.game.field(&self.position);
            let mut garrison = field.stack(city);
            garrison.retain(|one| one.counter.size == Size::Division);
            let Some(weakest) = garrison.into_iter().min_by_key(quality) else { return };
            let is_better = |one: &Piece<'_>| {
                one.counter.size == Size::Division
                    && Contingent::of(one.counter) == Contingent::of(weakest.counter)
                    && quality(one).0 > quality(&weakest).0
            };
            let best = field.spare_units().filter(is_better).max_by_key(quality);
            let mut posts: Vec<Hex> = self.game.land.map.around(city).map(|(_, hex)| hex).collect();
            posts.retain(|hex| {
                !self.game.land.is_city(*hex) && field.check_placement(&[weakest.id], *hex).is_ok()
            });
            let post = posts.into_iter().min_by_key(|hex| field.stack(*hex).len());
            let Some((best, post)) = best.map(|one| one.id).zip(post) else { return };
            let weakest = weakest.id;
            self.shift(weakest, post);
            self.shift(best, city);
        }
    }

    /// Each empty hex beside a city gets the weakest unit that is far from the enemy, to be cleared first.
    fn screen(&mut self, city: Hex) {
        for (_, post) in self.game.land.map.around(city) {
            let field = self.game.field(&self.position);
            let is_idle = |one: &Piece<'_>| {
                field.of(Camp::Coalition).all(|enemy| enemy.hex.distance(one.hex) >= OUT_OF_THE_WAY)
                    && one.hex.distance(city) > 1
                    && field.check_placement(&[one.id], post).is_ok()
            };
            let unit = field
                .spare_units()
                .filter(|one| field.stack(post).is_empty() && is_idle(one))
                .min_by_key(quality);
            if let Some(unit) = unit.map(|one| one.id) {
                self.shift(unit, post);
            }
        }
    }
}
