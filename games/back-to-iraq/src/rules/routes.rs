//! Finding the way for a `move` order.

use std::rc::Rc;

use crate::rules::counters::Mobility;
use crate::rules::field::{Field, Piece, ids};
use crate::rules::movement::{Barrier, infiltrates, total};
use fieldpost_rules::board::approach::{cheapest_first, over_hexes};
use fieldpost_rules::board::map_file::EdgeKind;
use fieldpost_rules::board::{Approach, Direction, Hex, Points, Reach, legs};
use fieldpost_rules::{Fault, Sorting, UnitId};

/// The die rolls that a river crossing is planned for: a route that is safe
/// on any roll is taken before a cheaper one that needs luck (10.15).
pub const WORST_DIE: u32 = 6;
pub const BEST_DIE: u32 = 1;
/// What the safe route adds for slipping through an enemy stack, so as to go round if it can (AG 3.3).
const INFILTRATION: Points = Points::whole(4);

/// A stack, and how far it can go on each river die that has been asked about.
#[derive(Default)]
pub struct Reaches(Vec<UnitId>, Vec<(u32, Rc<Reach>)>);

impl Field<'_> {
    /// Searches by the costs of one unit, over steps that the whole stack may take.
    fn search(
        &self,
        stack: &[Piece<'_>],
        lead: &Piece<'_>,
        start: Hex,
        limit: Points,
        goal: Option<Hex>,
        die: u32,
    ) -> Reach {
        if let Some(going) = self.going(stack) {
            return going.search(Some(lead), start, limit, goal, die);
        }
        Reach::search(start, limit, goal, |from, way| {
            self.check_step(stack, from, way).ok()?;
            let to = from.step(way);
            let toll =
                self.toll(lead, from, way).ok().filter(|toll| !toll.by_boat || Some(to) == goal)?;
            let risky =
                die == WORST_DIE && infiltrates(stack) && self.holds(to, lead.camp().enemy());
            Some(toll.with_die(die) + if risky { INFILTRATION } else { Points::ZERO })
        })
    }

    fn least_allowance(&self, stack: &[Piece<'_>]) -> Points {
        stack.iter().map(|piece| self.allowance(piece)).min().unwrap_or_default()
    }

    /// The route that [`Self::route`] comes to, for an ordinary move that the stack can pay for.
    /// It searches no further than the points go.
    fn plain_route(&self, stack: &[Piece<'_>], start: Hex, goal: Hex) -> Option<Vec<Hex>> {
        let going =
            self.going(stack).filter(|going| going.pays_alike() && !self.moves_one_hex_only())?;
        let path_on = |die| match self.known_reach(stack, die) {
            Some(reach) => reach.path(goal),
            None => {
                going.search(None, start, self.least_allowance(stack), Some(goal), die).path(goal)
            }
        };
        let lucky = path_on(BEST_DIE)?;
        self.may_roll(stack, start, &lucky).then(|| path_on(WORST_DIE)).flatten().or(Some(lucky))
    }

    /// Whether a path takes vehicles over a river. The cheapest that does not is so on any die.
    pub fn may_roll(&self, stack: &[Piece<'_>], start: Hex, path: &[Hex]) -> bool {
        let is_river = |(from, to): (Hex, Hex)| {
            from.direction_to(to).is_some_and(|way| self.edge(from, way) == Some(EdgeKind::River))
        };
        stack.iter().any(|piece| piece.is(Mobility::Mechanized)) && legs(start, path).any(is_river)
    }

    /// Hexes that every unit of a stack can get to if each river die shows `die`.
    /// For a mixed stack each step is priced at its dearest, so some may be missed.
    pub fn reach(&self, stack: &[Piece<'_>], start: Hex, die: u32) -> Reach {
        let (limit, one_hex) = (self.least_allowance(stack), self.moves_one_hex_only());
        if let Some(going) = self.going(stack).filter(|_| !one_hex) {
            return going.search(None, start, limit, None, die);
        }
        let over_water =
            |(way, _): &(Direction, Hex)| stack.iter().any(|piece| self.has_boats_for(piece, *way));
        let beaches: Vec<Hex> =
            self.game.land.map.around(start).filter(over_water).map(|(_, hex)| hex).collect();
        Reach::search(start, limit, None, |from, way| {
            let goes_on = !beaches.contains(&from) && (!one_hex || from == start);
            self.check_step(stack, from, way).ok().filter(|()| goes_on)?;
            let cost = |piece: &Piece<'_>| Some(self.toll(piece, from, way).ok()?.with_die(die));
            stack.iter().filter_map(cost).max()
        })
    }

    /// Like [`Self::reach`] from the stack's own hex, but a choice and its route then share one search.
    pub fn kept_reach(&self, stack: &[Piece<'_>], start: Hex, die: u32) -> Rc<Reach> {
        self.known_reach(stack, die).unwrap_or_else(|| {
            let (reach, units) = (Rc::new(self.reach(stack, start, die)), ids(stack));
            let mut kept = self.reaches.borrow_mut();
            if kept.0 != units {
                *kept = Reaches(units, Vec::new());
            }
            kept.1.push((die, reach.clone()));
            reach
        })
    }

    /// Only vehicles roll for a river (10.15).
    pub fn known_reach(&self, stack: &[Piece<'_>], die: u32) -> Option<Rc<Reach>> {
        let Reaches(units, reaches) = &*self.reaches.borrow();
        let rolls = stack.iter().any(|piece| piece.is(Mobility::Mechanized));
        let (_, reach) = reaches.iter().find(|(known, _)| *known == die || !rolls)?;
        stack.iter().map(|piece| &piece.id).eq(units).then(|| reach.clone())
    }

    /// The cheapest path through each of `stops` in turn, if it is within the limit.
    fn cheapest(
        &self,
        stack: &[Piece<'_>],
        lead: &Piece<'_>,
        start: Hex,
        stops: &[Hex],
        (mut limit, die): (Points, u32),
    ) -> Option<Vec<Hex>> {
        let mut path = Vec::new();
        for &stop in stops {
            let from = path.last().copied().unwrap_or(start);
            let reach = self.search(stack, lead, from, limit, Some(stop), die);
            limit = limit.less(reach.cost(stop)?);
            path.extend(reach.path(stop)?);
        }
        Some(path)
    }

    /// Whether every unit can pay for a path if each river die shows `die`.
    pub fn affords(&self, stack: &[Piece<'_>], start: Hex, path: &[Hex], die: u32) -> bool {
        stack
            .iter()
            .all(|piece| total(&self.tolls(piece, start, path), die) <= self.allowance(piece))
    }

    /// The route to `goal` through `via`, or the reason that there is none.
    pub fn route(
        &self,
        stack: &[Piece<'_>],
        start: Hex,
        via: &[Hex],
        goal: Hex,
    ) -> Result<Vec<Hex>, Fault> {
        let stops = [via, &[goal]].concat();
        if self.moves_one_hex_only() && via.is_empty() && start.distance(goal) == 1 {
            return self.check_path(stack, start, &stops).map(|()| stops);
        }
        self.check_destination(stack, start, goal)?;
        if via.is_empty()
            && let Some(path) = self.plain_route(stack, start, goal)
        {
            return self.check_path(stack, start, &path).map(|()| path);
        }
        let mut leads = stack.to_vec();
        leads.order_by(Piece::mobility);
        leads.dedup_by_key(|piece| piece.mobility());
        let mut nearest = None;
        let dice: &[u32] = if stack.iter().any(Piece::has_vehicles) {
            &[WORST_DIE, BEST_DIE]
        } else {
            &[WORST_DIE]
        };
        for &die in dice {
            for lead in &leads {
                // A route that costs too much is wanted only from the last try, to say by how much.
                let is_last = dice.last() == Some(&die)
                    && leads.last().is_some_and(|last| last.id == lead.id);
                let limit = if is_last || infiltrates(stack) {
                    Points::UNLIMITED
                } else {
                    self.allowance(lead)
                };
                let path = match self.cheapest(stack, lead, start, &stops, (limit, die)) {
                    Some(path) => path,
                    None if limit < Points::UNLIMITED => continue,
                    None => return Err(self.no_way(stack, start, &stops)),
                };
                if self.affords(stack, start, &path, die) {
                    return self.check_path(stack, start, &path).map(|()| path);
                }
                nearest = Some(path);
            }
        }
        let path = nearest.unwrap_or_default();
        self.check_path(stack, start, &path).map(|()| path)
    }

    /// As much of the cheapest way to `goal` as the stack can pay for.
    pub fn part_way(
        &self,
        stack: &[Piece<'_>],
        start: Hex,
        via: &[Hex],
        goal: Hex,
    ) -> Option<Vec<Hex>> {
        let lead = stack.iter().min_by_key(|piece| piece.mobility())?;
        let mut path = self.cheapest(
            stack,
            lead,
            start,
            &[via, &[goal]].concat(),
            (Points::UNLIMITED, WORST_DIE),
        )?;
        while self.check_path(stack, start, &path).is_err() {
            path.pop()?;
        }
        Some(path)
    }

    /// The route that ends nearest to `goal`, as the ground lies, of those that take no risk: none
    /// needs a low river die (10.15) or slips through the enemy (AG 3.3).
    pub fn toward(
        &self,
        stack: &[Piece<'_>],
        start: Hex,
        via: &[Hex],
        goal: Hex,
    ) -> Option<Vec<Hex>> {
        if via.is_empty() && goal == start {
            return Some(Vec::new());
        }
        let ground = |from: Hex, way: Direction| {
            self.cell(from)?;
            let cost = |piece: &Piece<'_>| {
                let toll = self.terrain_cost(piece.mobility(), from, way).ok()?;
                let is_open = self.game.no_go(piece.nation(), from.step(way)).is_none();
                is_open.then(|| toll.with_die(WORST_DIE))
            };
            stack.iter().try_fold(Points::ZERO, |most, piece| Some(most.max(cost(piece)?)))
        };
        let enemy = self.position.phase.camp().enemy();
        let is_safe = |path: &Vec<Hex>| {
            let slips = infiltrates(stack) && path.iter().any(|hex| self.holds(*hex, enemy));
            !slips && (self.moves_one_hex_only() || self.affords(stack, start, path, WORST_DIE))
        };
        // A mixed stack is priced at its dearest for each step, so its units may get further.
        let mut ends = cheapest_first(self.reach(stack, start, WORST_DIE).hexes());
        let alone =
            stack.iter().min_by_key(|piece| self.allowance(piece)).filter(|_| stack.len() > 1);
        let further =
            alone.map(|piece| cheapest_first(self.reach(&[*piece], start, WORST_DIE).hexes()));
        let further: Vec<Hex> =
            further.into_iter().flatten().filter(|hex| !ends.contains(hex)).collect();
        ends.extend(further);
        Approach { start, via, goal, ends }.furthest(
            |goal| over_hexes(goal, ground),
            |via, end| self.route(stack, start, via, end).ok().filter(is_safe),
        )
    }

    fn check_destination(&self, stack: &[Piece<'_>], start: Hex, goal: Hex) -> Result<(), Fault> {
        let closed = stack.iter().find_map(|piece| self.game.no_go(piece.nation(), goal));
        let halt =
            closed.map_or_else(|| self.check_halt(stack, goal), |no_go| Err(Barrier::NoGo(no_go)));
        halt.map_err(|barrier| self.barrier_fault(barrier, start, goal, self.position.phase.camp()))
    }

    /// Says what is in the way, by walking the route that terrain alone would allow.
    fn no_way(&self, stack: &[Piece<'_>], start: Hex, stops: &[Hex]) -> Fault {
        let mut path = Vec::new();
        for &stop in stops {
            let from = path.last().copied().unwrap_or(start);
            let open = Reach::search(from, Points::UNLIMITED, Some(stop), |from, way| {
                self.cell(from.step(way))?;
                let passable = stack
                    .iter()
                    .all(|piece| self.terrain_cost(piece.mobility(), from, way).is_ok());
                Some(Points::whole(if passable { 1 } else { 100 }))
            });
            path.extend(open.path(stop).unwrap_or_default());
        }
        let fault = self
            .check_path(stack, start, &path)
            .err()
            .unwrap_or_else(|| Fault::new("the way is closed"));
        let goal = stops.last().map(|goal| self.label(*goal)).unwrap_or_default();
        Fault { message: format!("there is no way to {goal}: {}", fault.message), ..fault }
    }
}
