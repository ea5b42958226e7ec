//! Goals that are more than a move away, and how they draw units.

use std::cmp::Reverse;

use super::atlas::{FAR, Ways};
use super::ledger::{Ledger, Troop};
use super::{Value, percent};
use crate::rules::counters::{Counter, Kind};
use fieldpost_rules::Sorting;
use fieldpost_rules::board::Hex;

/// A unit heeds this many goals.
const HEEDED: usize = 5;
/// A goal draws half as hard if it calls for this much strength, or is this many quarters of a move away.
const DAUNTING: i64 = 22;
const PATIENCE: i64 = 7;

#[derive(Clone, Copy)]
pub struct Goal<'a> {
    hex: Hex,
    ways: &'a Ways,
    value: Value,
    /// The strength that it calls for.
    need: i64,
}

pub struct Bearings<'a> {
    goals: Vec<Goal<'a>>,
    /// The moves that a unit has left once it stands where it is being sent.
    moves: i64,
}

/// The quarters of a movement point from a hex to a goal.
fn way(counter: &Counter, hex: Hex, goal: Hex, ways: &Ways) -> i64 {
    if counter.kind.is_airmobile() { i64::from(hex.distance(goal)) * 4 } else { ways.from(hex) }
}

impl<'a> Bearings<'a> {
    pub fn new(ledger: &Ledger<'_, 'a>, zeal: i64, moves: i64) -> Self {
        let field = ledger.field;
        let goal = |&hex: &Hex| {
            let (value, need) = match ledger.target(hex) {
                Some(target) => {
                    let need = target.force.strength * (3 + i64::from(target.cover));
                    (
                        (target.stake + target.force.price() / 2) * DAUNTING / (DAUNTING + need),
                        need.max(3),
                    )
                }
                None => (ledger.stake(hex) - ledger.worth(hex), 2 + ledger.own(hex).strength),
            };
            let ways = (value > 0 && moves > 0).then(|| field.game.ways_to(hex))??;
            Some(Goal { hex, ways, value: percent(value, zeal), need })
        };
        Self { goals: field.game.land.landmarks.iter().filter_map(goal).collect(), moves }
    }

    fn draw(&self, counter: &Counter, hex: Hex, goal: &Goal<'_>) -> Value {
        let (stride, way) = (i64::from(counter.movement), way(counter, hex, goal.hex, goal.ways));
        let is_in_time = stride > 0 && way < FAR && way <= 4 * stride * self.moves + 4;
        if is_in_time { goal.value * PATIENCE * stride / (PATIENCE * stride + way) } else { 0 }
    }

    /// The goals that draw a unit most from a hex.
    pub fn heeded(&self, ledger: &Ledger<'_, '_>, troop: &Troop<'_>, hex: Hex) -> Self {
        let (counter, country) = (troop.piece.counter, ledger.field.site(hex).country);
        let is_open = |goal: &&Goal<'_>| match counter.kind {
            Kind::Guerrilla => ledger.field.site(goal.hex).country == country,
            Kind::Hovercraft => ledger.field.site(goal.hex).coast,
            _ => true,
        };
        let before = Self { goals: Vec::new(), moves: self.moves + 1 };
        let mut goals: Vec<Goal<'a>> = self.goals.iter().filter(is_open).copied().collect();
        goals.order_by(|goal| Reverse(before.draw(counter, hex, goal)));
        goals.truncate(HEEDED);
        Self { goals, ..*self }
    }

    pub fn pull(&self, troop: &Troop<'_>, hex: Hex) -> Value {
        self.goals.iter().map(|goal| self.draw(troop.piece.counter, hex, goal)).max().unwrap_or(0)
    }

    /// A goal draws less, the more is already on its way there.
    pub fn commit(&mut self, troop: &Troop<'_>, hex: Hex) {
        let draw = |at: &usize| self.draw(troop.piece.counter, hex, &self.goals[*at]);
        let there = self.goals.iter().position(|goal| goal.hex == hex);
        if let Some(at) = there.or_else(|| (0..self.goals.len()).max_by_key(draw)) {
            let goal = &mut self.goals[at];
            goal.value = goal.value * goal.need / (goal.need + troop.force.strength);
        }
    }
}

impl Ledger<'_, '_> {
    /// Whether a unit that lands in one hex could go on to another in the same turn.
    pub fn is_within_a_move(&self, counter: &Counter, from: Hex, goal: Hex) -> bool {
        let limit = i64::from(counter.movement) * 4;
        from == goal
            || i64::from(from.distance(goal)) * 2 <= limit
                && self
                    .field
                    .game
                    .ways_to(goal)
                    .is_some_and(|ways| way(counter, from, goal, ways) <= limit)
    }
}
