//! What the ground alone costs to cross, worked out once for each hex that is asked about.

use std::sync::OnceLock;

use crate::DesertOneWar;
use crate::rules::geography::Geography;
use fieldpost_rules::Sorting;
use fieldpost_rules::board::{Grid, Hex, Points, Reach};

/// The quarters of a movement point that stand for "no way there".
pub const FAR: i64 = 1_000;

/// A hex near another, with the quarters that it takes to come next to it and to enter it.
#[derive(Clone, Copy)]
pub struct Approach {
    pub hex: Hex,
    pub beside: i64,
    pub into: i64,
}

/// From everywhere to one hex. Each entry is one more than the cost, or zero.
#[derive(Clone)]
pub struct Ways(Grid<u16>);

impl Ways {
    /// In quarters of a movement point.
    pub fn from(&self, hex: Hex) -> i64 {
        self.0.at(hex).checked_sub(1).map_or(FAR, i64::from)
    }
}

pub struct Atlas {
    ways: Grid<OnceLock<Ways>>,
    approaches: Grid<OnceLock<Vec<Approach>>>,
}

impl Atlas {
    pub fn of(land: &Geography) -> Self {
        Self { ways: land.map.grid(), approaches: land.map.grid() }
    }
}

impl DesertOneWar {
    pub(super) fn ways_to(&self, goal: Hex) -> Option<&Ways> {
        Some(self.atlas.ways.get(goal)?.get_or_init(|| {
            let reach = Reach::search(goal, Points::whole(60), None, |to, way| {
                let toll = || self.toll(to.step(way), way.opposite(), false);
                self.land.is_overland(to, way).then(toll)
            });
            let mut ways = self.land.map.grid();
            reach.hexes().for_each(|(hex, cost)| ways.set(hex, cost.in_quarters() as u16 + 1));
            Ways(ways)
        }))
    }

    /// All that the fastest unit could come next to from a hex, nearest first.
    pub(super) fn approaches(&self, start: Hex) -> &[Approach] {
        let Some(known) = self.atlas.approaches.get(start) else { return &[] };
        known.get_or_init(|| {
            let troops = self.counters.units.values().filter(|one| one.kind.is_ground());
            let limit = Points::whole(troops.map(|one| one.movement).max().unwrap_or(0).into());
            let reach = Reach::search(start, limit, None, |from, way| {
                self.land.is_overland(from, way).then(|| self.toll(from, way, false))
            });
            let cost = |hex: Hex| reach.cost(hex).map_or(FAR, |cost| cost.in_quarters().into());
            let approach = |hex| {
                let beside = self.land.overland(hex).iter().map(|next| cost(*next)).min()?;
                Some(Approach { hex, beside, into: cost(hex) })
            };
            let near = self.land.set_of(reach.hexes().map(|(hex, _)| hex)).grown().hexes();
            let mut near: Vec<Approach> = near.into_iter().filter_map(approach).collect();
            near.order_by(|one| one.beside);
            near
        })
    }
}
