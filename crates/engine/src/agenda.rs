//! One side's sealed orders while they wait to be carried out.

use std::collections::VecDeque;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::conditions::Results;
use fieldpost_rules::{Instruction, Orders, PlayerTurn, Standing};

/// Which order of which file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Label {
    pub seq: u64,
    pub number: u32,
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Order {} of file {}", self.number, self.seq)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Queued<G: Orders> {
    pub label: Label,
    pub instruction: Instruction,
    /// The moves already made for it.
    pub done: Vec<G::Move>,
}

impl<G: Orders> Clone for Queued<G> {
    fn clone(&self) -> Self {
        Self { label: self.label, instruction: self.instruction.clone(), done: self.done.clone() }
    }
}

/// How often a standing order with a `limit` has fired.
#[derive(Clone, Serialize, Deserialize)]
pub struct Fired {
    pub order: Standing,
    pub times: u32,
}

/// All that lasts for one player turn.
#[derive(Serialize, Deserialize)]
#[serde(bound = "", default)]
pub struct Agenda<G: Orders> {
    pub player_turn: Option<PlayerTurn>,
    /// Whether phases end by themselves when the orders run out.
    pub under_way: bool,
    /// The order being carried out in a phase.
    pub current: Option<Queued<G>>,
    /// The order being carried out in an interruption, and that interruption's name.
    pub aside: Option<(String, Queued<G>)>,
    pub queue: VecDeque<Queued<G>>,
    pub results: Results,
    pub fired: Vec<Fired>,
}

impl<G: Orders> Clone for Agenda<G> {
    fn clone(&self) -> Self {
        Self {
            current: self.current.clone(),
            aside: self.aside.clone(),
            queue: self.queue.clone(),
            results: self.results.clone(),
            fired: self.fired.clone(),
            ..*self
        }
    }
}

impl<G: Orders> Default for Agenda<G> {
    fn default() -> Self {
        let (queue, results, fired) = Default::default();
        Self {
            player_turn: None,
            under_way: false,
            current: None,
            aside: None,
            queue,
            results,
            fired,
        }
    }
}

impl<G: Orders> Agenda<G> {
    /// The ids of the orders that earlier files gave in this player turn.
    pub fn ids(&self) -> Vec<String> {
        self.results.keys().cloned().collect()
    }

    pub fn times_fired(&self, order: &Standing) -> u32 {
        self.fired.iter().find(|fired| fired.order == *order).map_or(0, |fired| fired.times)
    }

    pub fn count_firing(&mut self, order: &Standing) {
        match self.fired.iter_mut().find(|fired| fired.order == *order) {
            Some(fired) => fired.times = fired.times.saturating_add(1),
            None if order.limit.is_some() => {
                self.fired.push(Fired { order: order.clone(), times: 1 })
            }
            None => {}
        }
    }
}

/// Records a result under an order's id, if it has one.
pub fn credit<G: Orders>(results: &mut Results, order: &Queued<G>, result: &str) {
    if let Some(id) = &order.instruction.id {
        let had = results.entry(id.as_str().to_lowercase()).or_default();
        if !had.iter().any(|known| known == result) {
            had.push(result.to_owned());
        }
    }
}
