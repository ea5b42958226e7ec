//! Going as far as a move allows on the way to a place.

use super::{AreaMap, Direction, Hex, Points, Reach};
use crate::words::list;
use crate::{Fault, Id, Sorting, UnitId};

/// How far each place is from one: by the way there, and then as the crow flies.
pub type Distances<P> = Box<dyn Fn(P) -> (u32, u32)>;

/// A move toward `goal`, by way of each of `via` in turn.
pub struct Approach<'a, P> {
    pub start: P,
    pub via: &'a [P],
    pub goal: P,
    /// Everywhere that the move might get to. Of two that are as near, the earlier is taken.
    pub ends: Vec<P>,
}

impl<P: Copy + PartialEq> Approach<'_, P> {
    /// The move that gets furthest along, if any gets nearer at all.
    /// `attempt` makes a legal move through some of `via` to a place, if there is one.
    pub fn furthest<T>(
        &self,
        distances_to: impl Fn(P) -> Distances<P>,
        attempt: impl Fn(&[P], P) -> Option<T>,
    ) -> Option<T> {
        let in_reach = |stop: &&P| **stop == self.start || self.ends.contains(stop);
        (0..=self.via.iter().take_while(in_reach).count()).rev().find_map(|passed| {
            let (behind, ahead) = self.via.split_at(passed);
            let distance = distances_to(ahead.first().copied().unwrap_or(self.goal));
            let here = distance(behind.last().copied().unwrap_or(self.start));
            let mut nearer = self.ends.clone();
            nearer.retain(|end| distance(*end) < here);
            nearer.order_by(|end| distance(*end));
            nearer.into_iter().find_map(|end| attempt(behind, end))
        })
    }
}

/// Hexes in the order of their cost, and then of their number.
pub fn cheapest_first(ends: impl IntoIterator<Item = (Hex, Points)>) -> Vec<Hex> {
    let mut ends: Vec<(Points, Hex)> = ends.into_iter().map(|(hex, cost)| (cost, hex)).collect();
    ends.put_in_order();
    ends.into_iter().map(|(_, hex)| hex).collect()
}

/// `step` prices the ground alone, and must bar any step from off the map.
pub fn over_hexes(goal: Hex, step: impl Fn(Hex, Direction) -> Option<Points>) -> Distances<Hex> {
    let back =
        Reach::search(goal, Points::UNLIMITED, None, |to, way| step(to.step(way), way.opposite()));
    Box::new(move |hex| (back.cost(hex).map_or(u32::MAX, Points::in_quarters), hex.distance(goal)))
}

/// The links to cross through places that are open, and then through any.
pub fn over_links<F, L: Copy>(
    map: &AreaMap<F, L>,
    goal: Id,
    is_open: impl Fn(Id) -> bool,
) -> Distances<Id> {
    let open = map.routes(goal, usize::MAX, |_, next, _| is_open(next));
    let any = map.routes(goal, usize::MAX, |_, _, _| true);
    Box::new(move |place| {
        let [open, any] = [&open, &any].map(|routes| routes.get(&place).map(Vec::len));
        (open.map_or(u32::MAX, |far| far as u32), any.map_or(u32::MAX, |far| far as u32))
    })
}

pub fn no_nearer(rule: &'static str, units: &[UnitId], goal: &str) -> Fault {
    Fault::against(rule, format!("{} can get no nearer to {goal}", list(units))).word("toward")
}

/// The remark on a move that ends before its goal, if it does.
pub fn hexes_short(end: Hex, goal: Hex, name: &str) -> Option<String> {
    match end.distance(goal) {
        0 => None,
        1 => Some(format!("it stops next to {name}")),
        far => Some(format!("it stops {far} hexes short of {name}")),
    }
}
