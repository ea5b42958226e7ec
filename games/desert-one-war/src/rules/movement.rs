//! Ground movement and zones of control (10.1, 11.8, 12.0 to 12.7, 23.2).

use crate::DesertOneWar;
use crate::rules::counters::{Camp, Counter, Kind};
use crate::rules::field::{Field, Piece, ids};
use crate::rules::moves::Play;
use crate::rules::options::Optional;
use crate::rules::politics::Bar;
use crate::rules::position::Step;
use crate::rules::rulings::{Cause, Ruling};
use fieldpost_rules::board::{Direction, Hex, Points, Reach, legs};
use fieldpost_rules::fault::require;
use fieldpost_rules::{Fault, UnitId};

/// 12.6, 21.2.
pub const ALONG_A_LINE: Points = Points::quarters(2);

fn allowance(stack: &[Piece<'_>]) -> Points {
    Points::whole(stack.iter().map(|piece| piece.counter.movement).min().unwrap_or(0).into())
}

impl DesertOneWar {
    /// 12.4, 12.6, 26.1: what the ground costs a unit.
    #[inline]
    pub(crate) fn toll(&self, from: Hex, way: Direction, is_light: bool) -> Points {
        let (crossing, chart) = (self.land.crossing(from, way), &self.charts.terrain);
        if crossing.road {
            return ALONG_A_LINE;
        }
        if is_light || !crossing.overland {
            return Points::whole(1);
        }
        let river = if crossing.river { chart.river.cost } else { 0 };
        let terrain = chart.effect(self.land.site(from.step(way)).terrain).cost;
        Points::whole(u32::from(terrain) + u32::from(river))
    }
}

impl<'a> Field<'a> {
    /// 26.1.
    pub fn is_light(&self, counter: &Counter) -> bool {
        matches!(counter.kind, Kind::Ranger | Kind::Guerrilla)
            && self.game.uses(Optional::LightUnits)
    }

    pub fn can_move(&self, piece: &Piece<'_>) -> bool {
        piece.is_ground()
            && !piece.counter.is_static()
            && self.site(piece.hex).is_land()
            && !self.position.moved.contains(&piece.id)
    }

    /// Units that set out together, and their hex.
    pub fn movers(&self, units: &[UnitId]) -> Result<(Vec<Piece<'a>>, Hex), Fault> {
        let stack = self.muster(units, "12.1")?;
        let start = stack.first().ok_or_else(|| Fault::new("no units are named"))?.hex;
        for piece @ Piece { id, .. } in &stack {
            require!(piece.is_ground(), "12.1", "{id} is not a ground unit");
            require!(!piece.counter.is_static(), "12.7", "{id} is static");
            require!(!self.position.moved.contains(id), "12.2", "{id} has already moved");
            require!(self.can_move(piece), "26.1", "{id} is at sea, and must attack from there");
            require!(piece.hex == start, "12.1", "units that move together must start in one hex");
            require!(!piece.is(Kind::Hovercraft) || stack.len() == 1, "23.2", "{id} moves alone");
        }
        Ok((stack, start))
    }

    #[inline]
    fn stack_toll(&self, stack: &[Piece<'_>], from: Hex, way: Direction) -> Points {
        let tolls = stack.iter().map(|one| self.game.toll(from, way, self.is_light(one.counter)));
        tolls.max().unwrap_or_default()
    }

    /// What the ground alone asks of a stack for a step.
    pub fn going(&self, stack: &[Piece<'_>], from: Hex, way: Direction) -> Option<Points> {
        let (land, to) = (&self.game.land, from.step(way));
        let is_open = |piece: &Piece<'_>| match self.bar(piece.counter, Some(piece.hex), to) {
            _ if piece.is(Kind::Hovercraft) => self.site(to).is_sea() || self.site(to).coast,
            None | Some(Bar::Enemy) => land.is_overland(from, way),
            Some(_) => false,
        };
        (land.map.cell(from).is_some() && stack.iter().all(is_open))
            .then(|| self.stack_toll(stack, from, way))
    }

    #[inline]
    fn may_cross(&self, piece: &Piece<'_>, from: Hex, way: Direction) -> bool {
        let to = from.step(way);
        if piece.is(Kind::Hovercraft) {
            let open_sea = self.site(to).is_sea() && !self.enemy(to, piece.camp).ground;
            return open_sea || self.bar(piece.counter, None, to).is_none();
        }
        self.game.land.is_overland(from, way)
            && self.bar(piece.counter, Some(piece.hex), to).is_none()
    }

    /// The price of one step of a move, if it may be taken (10.1).
    #[inline]
    fn step_cost(
        &self,
        stack: &[Piece<'_>],
        start: Hex,
        from: Hex,
        way: Direction,
    ) -> Option<Points> {
        let in_zone = |hex| self.enemy(hex, self.position.side).zone;
        let held = in_zone(from) && (from != start || in_zone(from.step(way)));
        let open = !held && stack.iter().all(|piece| self.may_cross(piece, from, way));
        open.then(|| self.stack_toll(stack, from, way))
    }

    /// Everywhere that a stack can march, with the one hex that it may always move (12.3).
    pub fn reach(&self, stack: &[Piece<'_>], start: Hex) -> Reach {
        self.search(stack, start, None)
    }

    /// The same search, which may end as soon as it comes to `goal`.
    fn search(&self, stack: &[Piece<'_>], start: Hex, goal: Option<Hex>) -> Reach {
        let limit = allowance(stack);
        Reach::search(start, limit, goal, |from, way| {
            let cost = self.step_cost(stack, start, from, way)?;
            Some(if from == start { cost.min(limit) } else { cost })
        })
    }

    /// The cheapest route through each of `via` to `goal`, however long.
    fn long_route(
        &self,
        stack: &[Piece<'_>],
        start: Hex,
        via: &[Hex],
        goal: Hex,
    ) -> Option<Vec<Hex>> {
        let mut path: Vec<Hex> = Vec::new();
        for &stop in via.iter().chain([&goal]) {
            let here = path.last().copied().unwrap_or(start);
            let cost = |from, way| self.step_cost(stack, start, from, way);
            path.extend(Reach::search(here, Points::UNLIMITED, Some(stop), cost).path(stop)?);
        }
        Some(path)
    }

    /// The hexes that a stack might still pass on its way to `goal`, once it has been through `via`.
    pub fn detours(&self, stack: &[Piece<'_>], start: Hex, via: &[Hex], goal: Hex) -> Vec<Hex> {
        let (here, before) = via.split_last().map_or((start, via), |(last, rest)| (*last, rest));
        let Some(path) = self.long_route(stack, start, before, here) else { return Vec::new() };
        let (spent, limit) = (self.path_cost(stack, start, &path), allowance(stack));
        let reach =
            Reach::search(here, limit, None, |from, way| self.step_cost(stack, start, from, way));
        let at_best = |hex: Hex, cost| {
            (0..hex.distance(goal)).fold(spent + cost, |sum, _| sum + ALONG_A_LINE)
        };
        let open = reach.hexes().filter(|&(hex, cost)| hex != here && at_best(hex, cost) <= limit);
        open.map(|(hex, _)| hex).collect()
    }

    /// The route that an order means. Whether the stack can afford it is left to [`Self::check_march`].
    pub fn route(
        &self,
        stack: &[Piece<'_>],
        start: Hex,
        via: &[Hex],
        goal: Hex,
    ) -> Result<Vec<Hex>, Fault> {
        stack.iter().try_for_each(|piece| self.check_entry(piece.counter, Some(start), goal))?;
        let short =
            via.is_empty().then(|| self.search(stack, start, Some(goal)).path(goal)).flatten();
        let beside = (via.is_empty() && start.distance(goal) == 1).then(|| vec![goal]);
        short.or(beside).or_else(|| self.long_route(stack, start, via, goal)).ok_or_else(|| {
            Fault::against(
                "10.1",
                format!(
                    "enemy zones of control or closed ground bar every way to {}",
                    self.label(goal)
                ),
            )
        })
    }

    fn path_cost(&self, stack: &[Piece<'_>], start: Hex, path: &[Hex]) -> Points {
        let tolls = legs(start, path)
            .filter_map(|(from, to)| Some(self.stack_toll(stack, from, from.direction_to(to)?)));
        tolls.fold(Points::ZERO, |sum, toll| sum + toll)
    }

    /// 8.5: those that have yet to move may still make room.
    pub fn check_halt(&self, coming: &[&Counter], hex: Hex) -> Result<(), Fault> {
        self.check_room_among(hex, coming, |piece| !self.can_move(piece))
    }

    pub fn check_march(&self, units: &[UnitId], path: &[Hex]) -> Result<(), Fault> {
        let (stack, start) = self.movers(units)?;
        let end = *path.last().ok_or_else(|| Fault::against("12.1", "the move goes nowhere"))?;
        let in_zone = |hex| self.enemy(hex, self.position.side).zone;
        for (index, (from, to)) in legs(start, path).enumerate() {
            let way = from
                .direction_to(to)
                .ok_or_else(|| Fault::against("12.1", format!("{to} is not next to {from}")))?;
            if let Some(piece) = stack.iter().find(|piece| !self.may_cross(piece, from, way)) {
                self.check_entry(piece.counter, Some(start), to)?;
                return Err(Fault::against(
                    "12.5",
                    format!("there is only water between {from} and {to}"),
                ));
            }
            require!(
                index == 0 || !in_zone(from),
                "10.1",
                "the move must stop in {}, in an enemy zone of control",
                self.label(from)
            );
            require!(
                !in_zone(from) || !in_zone(to),
                "10.1",
                "{from} and {to} are both in enemy zones of control"
            );
        }
        require!(self.site(end).is_land(), "23.2", "the hovercraft must end its move on the coast");
        let (cost, limit) = (self.path_cost(&stack, start, path), allowance(&stack));
        require!(
            cost <= limit || path.len() == 1,
            "12.2",
            "the way to {} costs {cost} movement points, and there are {limit} to spend",
            self.label(end)
        );
        self.check_halt(&stack.iter().map(|piece| piece.counter).collect::<Vec<_>>(), end)
    }
}

impl Play<'_, '_> {
    pub fn set_out(&mut self, units: &[UnitId], path: &[Hex]) {
        self.position.moved.extend(units);
        // 23.2: only a sea hex brings the risk, not a hexside of water between two coasts.
        let at_sea = path.iter().any(|hex| self.game.land.site(*hex).is_sea());
        if let Some(&unit) = units.first().filter(|_| at_sea) {
            self.position.pending.push(Step::Interception { unit });
        }
        self.march(units, path);
    }

    /// Follows a path as far as the first hex in which it may be interdicted (26.3).
    pub fn march(&mut self, units: &[UnitId], path: &[Hex]) {
        let field = self.field();
        let stack = field.present(units);
        let Some(&Piece { hex: from, camp, .. }) = stack.first() else { return };
        let watched = path.iter().position(|hex| !field.watchers(*hex, camp.enemy()).is_empty());
        let (leg, rest) = path.split_at(watched.map_or(path.len(), |at| at + 1));
        let Some(&hex) = leg.last() else { return };
        let (units, cost) = (ids(&stack), field.path_cost(&stack, from, leg));
        self.table.rule(Ruling::Moved { units: units.clone(), from, path: leg.to_vec(), cost });
        self.go(&units, leg);
        if watched.is_some() {
            self.position.pending.push(Step::March { units: units.clone(), path: rest.to_vec() });
            self.position.pending.push(Step::OfferInterdiction { units, hex });
        }
    }

    /// Takes ground units along a path, with all that they find on the way.
    pub fn go(&mut self, units: &[UnitId], path: &[Hex]) {
        let Some(&end) = path.last() else { return };
        let mut taken = self.game.land.set_of(self.position.markers.values().copied());
        self.position.units.values().for_each(|hex| taken.insert(*hex));
        for &hex in path.iter().filter(|hex| taken.contains(**hex)) {
            self.put(units, hex);
            self.enter(units, hex);
        }
        self.put(units, end);
    }

    /// What ground units do to a hex by entering it (11.8, 18.2, 26.2).
    pub fn enter(&mut self, units: &[UnitId], hex: Hex) {
        let (counters, politics) =
            (&self.game.counters, self.game.politics(&self.position.variants));
        let mut comers = units.iter().filter_map(|id| counters.units.get(id));
        let comer = comers.find(|counter| counter.kind.is_ground());
        let Some(camp) = comer.and_then(|counter| politics.side_of(counter.nation)) else { return };
        let here = self.position.units.iter().filter(|(_, at)| **at == hex);
        let here: Vec<&Counter> = here.filter_map(|(id, _)| counters.units.get(id)).collect();
        for Counter { id, kind, nation, .. } in here {
            let hostile = politics.side_of(*nation) != Some(camp);
            match kind {
                Kind::Air if hostile && !self.position.flying.contains_key(id) => {
                    self.eliminate(*id, Cause::Overrun)
                }
                Kind::Sof if self.position.raids.iter().any(|raid| raid.unit == *id) => {}
                Kind::Sof if hostile => self.eliminate(*id, Cause::Routed),
                Kind::Sof => self.stage(*id),
                _ => {}
            }
        }
        if camp == Camp::Allied {
            self.take_marker(hex);
        }
    }
}
