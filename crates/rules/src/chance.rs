//! Dice, as the rules see them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Id, Side, Sorting};

/// Which end of a die a side hopes for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Better {
    Low,
    High,
}

/// A die about to be rolled.
#[derive(Clone, Copy, Debug)]
pub struct Die {
    pub sides: u32,
    pub purpose: &'static str,
    /// Whose luck it is, unless no result is plainly better than another.
    pub luck: Option<(Side, Better)>,
}

impl Die {
    pub fn of(sides: u32, purpose: &'static str) -> Self {
        Self { sides: sides.max(1), purpose, luck: None }
    }

    pub fn six(purpose: &'static str) -> Self {
        Self::of(6, purpose)
    }

    pub fn favouring(self, side: impl Into<Side>, better: Better) -> Self {
        Self { luck: Some((side.into(), better)), ..self }
    }
}

/// A die that has been rolled.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Roll {
    pub sides: u32,
    pub value: u32,
    #[serde(rename = "for")]
    pub purpose: Id,
    /// The side whose luck this roll is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub side: Option<Side>,
    /// The end of the die that `side` hoped for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub better: Option<Better>,
}

/// A source of die rolls.
pub trait Dice {
    /// A number from 1 to the die's sides.
    fn face(&mut self, die: Die) -> u32;

    fn roll(&mut self, die: Die) -> Roll {
        let (side, better) = die.luck.unzip();
        Roll { sides: die.sides, value: self.face(die), purpose: Id::of(die.purpose), side, better }
    }

    /// An index below `count`, each as likely as the others.
    fn index(&mut self, count: usize) -> usize {
        self.face(Die::of(count as u32, "choice")).saturating_sub(1) as usize
    }
}

/// Dummy dice on which one side gets every roll it hopes for, or none.
pub struct Loaded {
    pub side: Side,
    pub lucky: bool,
}

impl Dice for Loaded {
    fn face(&mut self, die: Die) -> u32 {
        let Some((side, better)) = die.luck else { return die.sides.div_ceil(2) };
        let granted = (side == self.side) == self.lucky;
        if granted == (better == Better::High) { die.sides } else { 1 }
    }
}

/// Draws from a pool: sort by id, roll a die of the pool's size, remove that piece.
pub fn draw<T: Ord>(pool: &mut Vec<T>, roll: impl FnOnce(u32) -> u32) -> Option<T> {
    if pool.is_empty() {
        return None;
    }
    pool.put_in_order();
    let index = roll(pool.len() as u32).checked_sub(1)? as usize;
    (index < pool.len()).then(|| pool.remove(index))
}

/// Takes one piece out of a pool, if it is there.
pub fn take<T: PartialEq>(pool: &mut Vec<T>, piece: &T) {
    if let Some(at) = pool.iter().position(|other| other == piece) {
        pool.remove(at);
    }
}

/// A pool less one of each of `used`.
pub fn without<T: PartialEq>(mut pool: Vec<T>, used: impl IntoIterator<Item = T>) -> Vec<T> {
    used.into_iter().for_each(|piece| take(&mut pool, &piece));
    pool
}
