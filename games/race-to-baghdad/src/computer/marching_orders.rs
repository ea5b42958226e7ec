//! Where the computer player sends its units. It counts Iraqi counters and never looks under them.

use std::cmp::Reverse;

use crate::computer::habits::Habits;
use crate::rules::counters::{Role, Unit};
use crate::rules::field::{Field, STACK};
use crate::rules::moves::Means;
use crate::rules::spaces::Terrain;
use fieldpost_rules::{Id, SortedMap, Sorting, UnitId};

/// A unit that has no task yet, and how it can reach each place.
struct Spare<'a> {
    unit: &'a Unit,
    at: Id,
    reach: SortedMap<Id, Means>,
}

pub struct Posting {
    pub unit: UnitId,
    pub to: Id,
    pub by: Means,
}

struct Staff<'a> {
    field: Field<'a>,
    habits: Habits,
    /// Strongest first.
    spare: Vec<Spare<'a>>,
    /// How many units each place will have.
    load: SortedMap<Id, usize>,
    distances: SortedMap<Id, usize>,
    postings: Vec<Posting>,
}

impl<'a> Field<'a> {
    /// What it is worth to have a unit in a space when the game ends.
    pub fn worth(self, place: Id) -> u32 {
        let space = self.space(place);
        let oil = space.terrain == Terrain::Oilfield && !self.position.fires.contains(&place);
        let oil = if oil { self.game.charts.victory.oilfield } else { 0 };
        u32::from(space.vp) + u32::from(oil) + 10 * u32::from(space.stronghold)
    }

    /// How far each place is from the nearest stronghold that Iraq holds; or, with none
    /// left, from the nearest space worth having.
    pub fn distances(self) -> SortedMap<Id, usize> {
        let theater = &self.game.theater;
        let open = theater.ids().filter(|id| !self.position.controlled.contains(id));
        let (strongholds, prizes): (Vec<Id>, Vec<Id>) =
            open.filter(|id| self.worth(*id) > 0).partition(|id| self.space(*id).stronghold);
        let mut distances = SortedMap::new();
        for goal in if strongholds.is_empty() { prizes } else { strongholds } {
            for (place, route) in
                theater.map.routes(goal, usize::MAX, |from, _, _| !theater.is_base(from))
            {
                let known = distances.entry(place).or_insert(route.len());
                *known = route.len().min(*known);
            }
        }
        distances
    }

    /// Whether a force this strong should attack a space.
    pub fn can_take(self, habits: &Habits, place: Id, strength: u32) -> bool {
        2 * strength >= self.opposition(place) * habits.least
    }

    /// The Iraqi counters to expect in a battle, allowing for deceptions in the bin,
    /// and half as many again in a dug-in city if there are no engineers.
    fn opposition(self, place: Id) -> u32 {
        let counters =
            self.enemies(place) as u32 + (u32::from(self.reinforcements_due()) * 2).div_ceil(3);
        if self.is_dug_in(place) && self.position.ready.engineer == 0 {
            counters * 3 / 2
        } else {
            counters
        }
    }

    fn reach(self, unit: &Unit) -> SortedMap<Id, Means> {
        let mut reach = SortedMap::new();
        for by in Means::ALL {
            for path in self.marches(unit.id, by) {
                if let Some((end, on_the_way)) = path.split_last()
                    && !on_the_way.iter().any(|place| self.is_hostile(*place))
                {
                    reach.entry(*end).or_insert(by);
                }
            }
        }
        reach
    }

    /// Garrisons first, then attacks, then empty prizes; the rest close up.
    pub fn maneuvers(self, habits: &Habits) -> Vec<Posting> {
        let mut staff = Staff {
            field: self,
            habits: *habits,
            spare: Vec::new(),
            load: SortedMap::new(),
            distances: self.distances(),
            postings: Vec::new(),
        };
        for (unit, at) in self.forces().filter(|(unit, _)| !unit.is_logistics()) {
            *staff.load.entry(at).or_default() += 1;
            staff.spare.push(Spare { unit, at, reach: self.reach(unit) });
        }
        staff.spare.order_by(|one| Reverse(self.strength(one.unit)));
        let mut places: Vec<Id> = self.game.theater.where_is(|space| !space.is_base()).collect();
        // Strongholds come first, and the weakest of them before the others.
        places.order_by(|&place| {
            let defenders = self.space(place).stronghold.then(|| self.enemies(place));
            (defenders.unwrap_or(usize::MAX), Reverse(self.worth(place)), staff.distance(place))
        });
        let (hostile, free): (Vec<Id>, Vec<Id>) =
            places.into_iter().partition(|place| self.is_hostile(*place));
        let prizes = free.into_iter().filter(|place| self.worth(*place) > 0);
        prizes.for_each(|place| staff.garrison(place));
        hostile.into_iter().for_each(|place| staff.assault(place));
        staff.close_up();
        staff.postings
    }

    /// Each logistics unit's best move: a FARP to the airbase with most units cut off, and
    /// each corps unit up the vector with the most troops ahead.
    pub fn hauls(self) -> Vec<Posting> {
        let (theater, cut_off) = (&self.game.theater, self.cut_off());
        let mut engineers = self.position.ready.engineer;
        let mut convoys: Vec<_> = self.forces().filter(|(unit, _)| unit.is_logistics()).collect();
        convoys.order_by(|(_, at)| theater.number(*at));
        let mut postings: Vec<Posting> = Vec::new();
        for (unit, at) in convoys {
            let by = if unit.role == Role::Farp { Means::Air } else { Means::Ground };
            let need = |to: Id| {
                let line = || theater.lines_through(to).flat_map(|(_, ahead)| ahead).copied();
                match by {
                    Means::Air => self.fighters(to).filter(|one| cut_off.contains(&one.id)).count(),
                    _ if line()
                        .any(|place| self.units_at(place).any(|one| one.role == unit.role)) =>
                    {
                        0
                    }
                    _ => line().chain([to]).map(|place| self.fighters(place).count()).sum(),
                }
            };
            let staying = if by == Means::Air && !theater.is_base(at) {
                self.fighters(at).count()
            } else {
                0
            };
            let claimed = |to: Id| {
                let served = |one: &Posting| {
                    one.by == by
                        && theater.lines_through(one.to).any(|(_, ahead)| ahead.contains(&to))
                };
                postings.iter().any(|one| one.to == to || served(one))
            };
            let ends =
                self.marches(unit.id, by).filter_map(|path| Some((*path.last()?, path.len())));
            let best = ends
                .filter(|(to, _)| need(*to) > staying && !claimed(*to))
                .filter(|(_, far)| *far == 1 || engineers > 0)
                .max_by_key(|(to, far)| (*far, need(*to)));
            engineers -= u8::from(best.is_some_and(|(_, far)| far > 1));
            postings.extend(best.map(|(to, _)| Posting { unit: unit.id, to, by }));
        }
        postings
    }
}

impl Staff<'_> {
    fn distance(&self, place: Id) -> usize {
        self.distances.get(&place).copied().unwrap_or(usize::MAX)
    }

    fn load(&self, place: Id) -> usize {
        self.load.get(&place).copied().unwrap_or(0)
    }

    fn post(&mut self, unit: UnitId, to: Id) {
        let Some(index) = self.spare.iter().position(|one| one.unit.id == unit) else { return };
        let Spare { at, reach, .. } = self.spare.remove(index);
        if let Some(&by) = reach.get(&to) {
            self.load.entry(at).and_modify(|load| *load -= 1);
            *self.load.entry(to).or_default() += 1;
            self.postings.push(Posting { unit, to, by });
        }
    }

    /// The unit that will be missed least holds a prize; a threatened stronghold gets more.
    fn garrison(&mut self, place: Id) {
        let field = self.field;
        let stronghold = field.space(place).stronghold;
        let threat: usize =
            field.game.theater.map.around(place).map(|(next, _)| field.enemies(next)).sum();
        let wanted = if stronghold { self.habits.garrison + threat.min(3) as u32 } else { 1 };
        // Airborne units are kept for the strongholds that remain.
        let sparing = !field.holds_every_stronghold();
        let mut held = 0;
        while held < wanted {
            let able = self.spare.iter().filter(|one| {
                let comes = one.reach.contains_key(&place) && self.load(place) < STACK;
                let cheap = field.strength(one.unit) <= field.worth(place) + 2;
                let fits = stronghold || cheap && !(sparing && one.unit.airborne);
                (one.at == place || comes && (stronghold && one.unit.airborne || self.is_idle(one)))
                    && fits
            });
            let cheapest = able.min_by_key(|one| {
                (sparing && one.unit.airborne, one.at != place, field.strength(one.unit))
            });
            let Some(unit) = cheapest.map(|one| one.unit) else { return };
            held += field.strength(unit).max(1);
            self.post(unit.id, place);
        }
    }

    /// Whether a unit can leave without giving up a prize.
    fn is_idle(&self, one: &Spare<'_>) -> bool {
        self.field.worth(one.at) == 0 || self.load(one.at) > 1
    }

    /// Attacks a space that is a prize or on the way to one, if enough units can get there.
    fn assault(&mut self, place: Id) {
        let field = self.field;
        let all_taken = field.holds_every_stronghold();
        let serves = |one: &&Spare<'_>| match one.reach.get(&place) {
            None => one.at == place,
            Some(Means::Air) => {
                field.space(place).stronghold || all_taken && field.worth(place) > 1
            }
            Some(_) => self.distance(place) < self.distance(one.at) || field.worth(place) > 1,
        };
        let mut force = Vec::new();
        let (mut strength, mut room) = (0, STACK.saturating_sub(self.load(place)));
        for one in self.spare.iter().filter(serves).filter(|one| field.strength(one.unit) > 0) {
            let arrives = one.at != place;
            if arrives
                && (room == 0 || 2 * strength >= field.opposition(place) * self.habits.wanted)
            {
                continue;
            }
            room -= usize::from(arrives);
            let flies = one.reach.get(&place) == Some(&Means::Air);
            let starved = u32::from(!flies && !field.is_supported(one.unit.id));
            strength += field.strength(one.unit).div_ceil(1 + starved);
            force.push(one.unit.id);
        }
        // With time nearly up, a stronghold must be tried at any odds.
        let desperate = field.space(place).stronghold
            && field.position.turn.saturating_add(self.habits.desperate) >= field.game.last_turn;
        if desperate || field.can_take(&self.habits, place, strength) {
            force.into_iter().for_each(|unit| self.post(unit, place));
        }
    }

    /// Ground units follow up, and airborne units go back to where they can fly from.
    fn close_up(&mut self) {
        let (field, supported) = (self.field, self.field.supported_spaces());
        while let Some(one) = self.spare.first() {
            let merit = |place: Id| {
                let stranded = one.unit.airborne && !supported.contains(&place);
                let near = if one.unit.airborne { 0 } else { self.distance(place) };
                (
                    field.is_hostile(place),
                    stranded,
                    near,
                    !field.is_active_base(place) && one.unit.airborne && place != one.at,
                )
            };
            let has_room = |place: &Id| match field.space(*place) {
                space if space.is_base() => space.limit.is_none(),
                _ => self.load(*place) < STACK,
            };
            let best = one.reach.keys().copied().filter(has_room).min_by_key(|place| merit(*place));
            let to = best.filter(|to| merit(*to) < merit(one.at)).unwrap_or(one.at);
            self.post(one.unit.id, to);
        }
    }
}
