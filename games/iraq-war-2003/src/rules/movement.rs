//! Movement (12.0) and rail transport (16.7).

use std::cell::RefCell;
use std::rc::Rc;

use crate::rules::counters::{Camp, Nation};
use crate::rules::field::{Field, Piece, counters};
use crate::rules::geography::{Holder, River, Terrain};
use crate::rules::options::Optional;
use fieldpost_rules::board::approach::{cheapest_first, over_hexes};
use fieldpost_rules::board::{Approach, Direction, Hex, Points, Reach};
use fieldpost_rules::fault::require;
use fieldpost_rules::{Fault, Sorting};

/// How a move is made. One move is made in one way throughout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    Road,
    Ground,
    Flight,
    Rail,
}

/// A stack about to move.
#[derive(Clone, Copy, PartialEq)]
pub struct Mover {
    nation: Nation,
    camp: Camp,
    pub start: Hex,
    pub allowance: Points,
    paces: &'static [Pace],
}

impl Mover {
    pub fn by_rail(self) -> Self {
        Self { allowance: Points::UNLIMITED, paces: &[Pace::Rail], ..self }
    }
}

/// What one step costs, and whether it ends the move.
type Stride = (Points, bool);
/// The rule and the reason that bar a step.
type Obstacle = (&'static str, &'static str);

/// Everywhere that a stack can get to.
pub struct Routes {
    searches: Vec<Reach>,
    /// In hex order: the cost, the search that found it, and the hex that the search got to.
    best: Vec<(Hex, (Points, usize, Hex))>,
}

impl Routes {
    pub fn ends(&self) -> impl Iterator<Item = (Hex, Points)> {
        self.best.iter().map(|(hex, (cost, ..))| (*hex, *cost))
    }

    pub fn path(&self, hex: Hex) -> Option<Vec<Hex>> {
        let at = self.best.binary_search_by_key(&hex, |(hex, _)| *hex).ok()?;
        let (_, (_, search, last)) = *self.best.get(at)?;
        let mut path = self.searches.get(search)?.path(last)?;
        path.extend((last != hex).then_some(hex));
        Some(path)
    }
}

impl Field<'_> {
    /// 12.5, 16.6(4).
    pub fn flies(&self, piece: &Piece<'_>) -> bool {
        piece.counter.flying && !self.position.sandstorm
    }

    /// 10.0(6), 16.6(4).
    pub fn allowance(&self, piece: &Piece<'_>) -> u32 {
        let halvings = u32::from(!self.is_supplied(piece.id))
            + u32::from(piece.counter.flying && self.position.sandstorm);
        u32::from(piece.factors.2) >> halvings
    }

    /// A stack goes at the pace of its slowest unit. Flying units use no roads (12.5).
    pub fn mover(&self, stack: &[Piece<'_>]) -> Option<Mover> {
        let first = stack.first()?;
        let paces: &[Pace] = match stack.iter().filter(|piece| self.flies(piece)).count() {
            0 => &[Pace::Road, Pace::Ground],
            flying if flying == stack.len() => &[Pace::Flight],
            _ => &[Pace::Ground],
        };
        let allowance = Points::whole(stack.iter().map(|piece| self.allowance(piece)).min()?);
        Some(Mover { nation: first.nation, camp: first.camp, start: first.hex, allowance, paces })
    }

    /// 16.9.
    pub fn is_mountain(&self, hex: Hex) -> bool {
        let spot = self.spot(hex);
        spot.kurdish && spot.city.is_none() && self.game.uses(Optional::Mountains)
    }

    #[inline]
    fn stride(
        &self,
        mover: Mover,
        pace: Pace,
        from: Hex,
        way: Direction,
        first: bool,
    ) -> Result<Stride, Obstacle> {
        let (to, side) = (from.step(way), self.spot(from).side(way));
        let need = |holds: bool, rule, reason| if holds { Ok(()) } else { Err((rule, reason)) };
        self.bar(mover.nation, to).map_or(Ok(()), |bar| Err((bar.rule(), bar.reason())))?;
        if pace == Pace::Flight {
            return Ok((Points::whole(1), false));
        }
        need(side.dry, "12.2", "water is in the way")?;
        // 14.2.
        let intact = || [from, to].iter().all(|hex| !self.position.broken_roads.contains(hex));
        let road = side.road && intact();
        let zones =
            [from, to].iter().filter(|hex| self.in_enemy_zone(**hex, mover.camp)).count() as u32;
        match pace {
            Pace::Road => {
                need(
                    road && zones == 0,
                    "12.4",
                    "road movement keeps to roads outside enemy zones",
                )?;
                Ok((Points::quarters(2), false))
            }
            Pace::Rail => {
                need(
                    self.spot(from).rail && self.spot(to).rail && intact(),
                    "16.7",
                    "no unbroken railroad leads there",
                )?;
                let ours = [from, to].iter().all(|hex| self.holder(*hex) == Some(Holder::Iraq));
                need(
                    zones == 0 && ours,
                    "16.7",
                    "trains keep out of enemy zones and enemy-held hexes",
                )?;
                Ok((Points::quarters(1), false))
            }
            Pace::Ground | Pace::Flight => {
                let river = side.river.filter(|_| !road);
                let large = river == Some(River::Large);
                need(!large || first, "12.2", "a large river is crossed only as a whole move")?;
                need(
                    !large || zones < 2,
                    "12.2",
                    "a large river is not crossed from one enemy zone to another",
                )?;
                let bogged =
                    !road && (self.spot(to).terrain == Terrain::Swamp || self.is_mountain(to));
                // 12.3: two points to leave a zone, and two to enter one.
                Ok((
                    Points::whole(1 + u32::from(river == Some(River::Minor)) + 2 * zones),
                    large || bogged,
                ))
            }
        }
    }

    fn price(&self, mover: Mover, pace: Pace, path: &[Hex]) -> Result<Points, Fault> {
        let (mut from, mut spent, mut halted) = (mover.start, Points::ZERO, false);
        for (at, &to) in path.iter().enumerate() {
            require!(!halted, "12.2", "the move must end in {from}");
            let way = from
                .direction_to(to)
                .ok_or_else(|| Fault::against("12.1", format!("{to} is not next to {from}")))?;
            let (cost, halts) =
                self.stride(mover, pace, from, way, at == 0).map_err(|(rule, reason)| {
                    Fault::against(rule, format!("{to} cannot be entered from {from}: {reason}"))
                })?;
            (from, spent, halted) = (to, spent + cost, halts);
        }
        let allowance = mover.allowance;
        require!(
            spent <= allowance,
            "12.1",
            "the way to {from} costs {spent} movement points, and there are {allowance}"
        );
        Ok(spent)
    }

    /// The cheapest legal way to follow a path.
    pub fn check_path(&self, mover: Mover, path: &[Hex]) -> Result<(Pace, Points), Fault> {
        let mut verdict = Err(Fault::new("the units cannot move"));
        for &pace in mover.paces {
            verdict = verdict.or_else(|_| self.price(mover, pace, path).map(|cost| (pace, cost)));
        }
        verdict
    }

    pub fn check_halt(&self, stack: &[Piece<'_>], hex: Hex) -> Result<(), Fault> {
        require!(self.spot(hex).is_land(), "12.5", "no unit may stop on the water of {hex}");
        self.check_room(&counters(stack), hex)
    }

    /// No march between two hexes costs less than this (12.2, 12.4).
    pub fn least_cost(&self, mover: Mover, from: Hex, to: Hex) -> Points {
        let by_road =
            mover.paces.contains(&Pace::Road) && self.spot(from).road && self.spot(to).road;
        Points::quarters(from.distance(to) * if by_road { 2 } else { 4 })
    }

    pub fn routes(&self, mover: Mover) -> Rc<Routes> {
        let known = self.last_routes.take().filter(|(last, _)| *last == mover);
        let routes = known.map_or_else(|| Rc::new(self.search(mover, None)), |(_, routes)| routes);
        self.last_routes.set(Some((mover, routes.clone())));
        routes
    }

    /// What [`Self::routes`] gives for one hex, without searching beyond it.
    fn path_to(&self, mover: Mover, goal: Hex) -> Option<Vec<Hex>> {
        let known = self.last_routes.take();
        self.last_routes.set(known.clone());
        match known.filter(|(last, _)| *last == mover) {
            Some((_, routes)) => routes.path(goal),
            None => self.search(mover, Some(goal)).path(goal),
        }
    }

    /// Searches by steps that let the move go on, then adds the steps that end it.
    /// Of equal ways to a hex, the first that is found stands. With a `goal`, it finds no other hex.
    fn search(&self, mover: Mover, goal: Option<Hex>) -> Routes {
        let (mut searches, mut best) = (Vec::new(), Vec::with_capacity(256));
        let mut limit = mover.allowance;
        for (index, &pace) in mover.paces.iter().enumerate() {
            let halts = RefCell::new(Vec::new());
            let reach = Reach::search(mover.start, limit, goal, |hex, way| {
                if pace == Pace::Road && !self.spot(hex).side(way).road {
                    return None;
                }
                let (cost, ends) = self.stride(mover, pace, hex, way, hex == mover.start).ok()?;
                if ends {
                    halts.borrow_mut().push((hex, way, cost));
                }
                (!ends).then_some(cost)
            });
            best.extend(reach.hexes().map(|(hex, cost)| (hex, (cost, index, hex))));
            let mut halts = halts.into_inner();
            halts.put_in_order();
            let halt = |(hex, way, cost): (Hex, Direction, Points)| {
                Some((hex.step(way), (reach.cost(hex)? + cost, index, hex)))
            };
            best.extend(
                halts
                    .into_iter()
                    .filter_map(halt)
                    .filter(|(_, (cost, ..))| *cost <= mover.allowance),
            );
            if let Some(goal) = goal {
                best.retain(|(hex, _)| *hex == goal);
                limit = best.iter().map(|(_, (cost, ..))| *cost).fold(limit, Points::min);
            }
            searches.push(reach);
        }
        let rank = |(at, (hex, (cost, ..))): (u64, &(Hex, (Points, usize, Hex)))| {
            let hex = u64::from(u16::from_be_bytes([hex.column, hex.row]));
            hex << 48 | u64::from(cost.in_quarters()) << 16 | at
        };
        let mut ranks: Vec<u64> = (0..).zip(&best).map(rank).collect();
        ranks.sort_unstable();
        ranks.dedup_by_key(|rank| *rank >> 48);
        let best = ranks.into_iter().filter_map(|rank| best.get(usize::from(rank as u16)).copied());
        let best = best.collect();
        Routes { searches, best }
    }

    /// What the ground alone asks for a step. One that ends the move counts as a whole move (12.2).
    fn going(&self, mover: Mover, from: Hex, way: Direction) -> Option<Points> {
        let (to, side) = (from.step(way), self.spot(from).side(way));
        [from, to].iter().all(|hex| self.is_in_play(mover.nation, *hex)).then_some(())?;
        let road =
            side.road && [from, to].iter().all(|hex| !self.position.broken_roads.contains(hex));
        let bogged = self.spot(to).terrain == Terrain::Swamp || self.is_mountain(to);
        Some(match side.river {
            _ if mover.paces == [Pace::Flight] => Points::whole(1),
            _ if !side.dry => return None,
            _ if road && mover.paces.contains(&Pace::Road) => Points::quarters(2),
            _ if road => Points::whole(1),
            river if bogged || river == Some(River::Large) => mover.allowance.max(Points::whole(2)),
            river => Points::whole(1 + u32::from(river.is_some())),
        })
    }

    /// The legal path that ends nearest to `goal`, as the ground lies.
    pub fn toward(
        &self,
        stack: &[Piece<'_>],
        mover: Mover,
        via: &[Hex],
        goal: Hex,
    ) -> Option<Vec<Hex>> {
        let ends = cheapest_first(self.routes(mover).ends());
        Approach { start: mover.start, via, goal, ends }.furthest(
            |goal| over_hexes(goal, |from, way| self.going(mover, from, way)),
            |via, end| self.check_halt(stack, end).and_then(|()| self.route(mover, via, end)).ok(),
        )
    }

    /// The cheapest legal path through `via` to `goal`, or what is wrong with the best attempt.
    pub fn route(&self, mover: Mover, via: &[Hex], goal: Hex) -> Result<Vec<Hex>, Fault> {
        if let Some(path) = via.is_empty().then(|| self.path_to(mover, goal)).flatten() {
            return Ok(path);
        }
        let rule = if mover.paces == [Pace::Rail] { "16.7" } else { "12.1" };
        let mut verdict =
            Err(Fault::against(rule, format!("no route leads from {} to {goal}", mover.start)));
        for paces in mover.paces.chunks(1) {
            let mut path: Vec<Hex> = Vec::new();
            let joined = via.iter().chain([&goal]).all(|&stop| {
                let start = path.last().copied().unwrap_or(mover.start);
                let leg = match start.distance(stop) {
                    1 => Some(vec![stop]),
                    _ => self.path_to(
                        Mover { start, allowance: Points::UNLIMITED, paces, ..mover },
                        stop,
                    ),
                };
                leg.map(|leg| path.extend(leg)).is_some()
            });
            if joined {
                verdict = verdict.or_else(|_| self.check_path(mover, &path).map(|_| path));
            }
        }
        verdict
    }
}
