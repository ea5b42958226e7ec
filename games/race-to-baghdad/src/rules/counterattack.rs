//! Iraq's counterattacks and the Fedayeen (28.0, 44.0).

use crate::rules::counters::Pool;
use crate::rules::field::{Field, Umpire};
use crate::rules::position::{Cause, Position, Step};
use crate::rules::rulings::Ruling;
use fieldpost_rules::{Better, Die, Id, SortedSet, Sorting, UnitId};

/// 14.6.
pub const IRAQI_STACK: usize = 3;

impl Field<'_> {
    /// The spaces in Iraq with CENTCOM units. Those in bases are out of reach (28.4).
    fn quarry(self) -> SortedSet<Id> {
        self.position.units.values().copied().filter(|at| !self.space(*at).is_base()).collect()
    }

    /// The units that roll to counterattack, lowest numbered space first (27.6, 28.2, 28.3).
    fn restless(self, quarry: &SortedSet<Id>) -> Vec<(UnitId, Id)> {
        let (theater, mix) = (&self.game.theater, &self.game.counters);
        let is_garrison = |id| mix.iraqis.get(id).is_some_and(|one| one.pool == Pool::Garrison);
        let is_near = |at: Id| {
            !quarry.contains(&at) && theater.map.around(at).any(|(next, _)| quarry.contains(&next))
        };
        let all = self.position.iraqis.iter().chain(&self.position.face_down);
        let mut units: Vec<(UnitId, Id)> = all
            .filter(|(id, at)| !is_garrison(*id) && is_near(**at))
            .map(|(id, at)| (*id, *at))
            .collect();
        units.order_by(|&(id, at)| (theater.number(at), at, id));
        units
    }

    /// The first steps of the shortest ways to a CENTCOM unit (28.2(2), 28.4).
    fn approaches(self, from: Id, quarry: &SortedSet<Id>) -> Vec<Id> {
        let map = &self.game.theater.map;
        let open =
            |left, entered: Id| !self.space(entered).is_base() && !self.is_blown(left, entered);
        let steps = || map.around(from).map(|(next, _)| next).filter(|next| open(from, *next));
        let adjacent: Vec<Id> = steps().filter(|next| quarry.contains(next)).collect();
        if !adjacent.is_empty() {
            return adjacent;
        }
        let distance = |step: Id| {
            let routes = map.routes(step, usize::MAX, |left, entered, _| open(left, entered));
            quarry.iter().filter_map(|goal| routes.get(goal)).map(Vec::len).min()
        };
        let nearest = steps().filter_map(distance).min();
        steps().filter(|step| nearest.is_some() && distance(*step) == nearest).collect()
    }
}

impl Umpire<'_, '_> {
    /// 28.2(1), 28.2(2), 28.3.
    pub fn counterattack(&mut self) {
        let (number, quarry) = (self.field().c2_number(), self.field().quarry());
        self.rule(Ruling::Counterattack { number });
        for (unit, from) in self.field().restless(&quarry) {
            let roll = self.roll("counterattack", Better::High);
            let active = roll <= number.into();
            let ways = if active { self.field().approaches(from, &quarry) } else { Vec::new() };
            let to = match ways.len() {
                0 | 1 => ways.first(),
                several => {
                    let face = self.table.roll(Die::of(several as u32, "counterattack-target"));
                    ways.get((face as usize).wrapping_sub(1))
                }
            };
            let to = to.copied().filter(|to| self.field().enemies(*to) < IRAQI_STACK);
            let Position { iraqis, face_down, .. } = self.position;
            if let Some((at, to)) = iraqis.get_mut(&unit).or(face_down.get_mut(&unit)).zip(to) {
                *at = to;
            }
            self.rule(Ruling::Roused { unit, from, roll, active, to });
        }
        self.position.schedule([Step::NextBattle]);
        self.drive_back_logistics(None);
    }

    /// 28.2(3), 28.5.
    pub fn meet_counterattack(&mut self, place: Id) {
        self.position
            .schedule([Step::Engage { place, cause: Cause::Counterattack }, Step::NextBattle]);
    }

    pub fn fedayeen(&mut self, place: Id) {
        if self.field().is_occupied(place) {
            let roll = self.table.roll(Die::six("fedayeen"));
            let rises = !roll.is_multiple_of(2);
            self.rule(Ruling::Fedayeen { place, roll, rises });
            if rises {
                self.engage(place, Cause::Fedayeen);
            }
        }
    }
}
