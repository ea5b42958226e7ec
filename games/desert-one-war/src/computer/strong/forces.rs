//! Stacks summed up, and what a battle between them is likely to bring.

use std::ops::{Add, Sub};

use super::{Value, percent};
use crate::rules::charts::CombatResult;
use crate::rules::counters::Camp;
use crate::rules::field::{Field, Piece};
use crate::rules::position::Phase;
use fieldpost_rules::board::{Hex, Odds};

/// What it costs an attacker to be thrown back.
const REPULSE: Value = 10;
/// The share of a kill that a first step counts for, in percent.
const EARNEST: i64 = 30;
/// The factors that a unit is worth just for being able to hold a hex.
const BODY: i64 = 2;

/// Some ground units of one side.
#[derive(Clone, Copy, Default)]
pub struct Force {
    pub strength: i64,
    pub units: i64,
    /// Those that have a step to spare.
    pub sturdy: i64,
    /// The price of all those spare steps, and of all the last ones.
    pub wear: Value,
    pub ruin: Value,
    /// The whole price of the units that cannot retreat.
    pub rooted: Value,
}

impl Force {
    fn with(self, other: Self, sign: i64) -> Self {
        Self {
            strength: self.strength + sign * other.strength,
            units: self.units + sign * other.units,
            sturdy: self.sturdy + sign * other.sturdy,
            wear: self.wear + sign * other.wear,
            ruin: self.ruin + sign * other.ruin,
            rooted: self.rooted + sign * other.rooted,
        }
    }

    pub fn price(self) -> Value {
        self.wear + self.ruin
    }

    /// What the loss of some steps costs.
    pub fn loss(self, steps: i64) -> Value {
        let kills = (steps - self.sturdy).clamp(0, self.units);
        self.wear * steps.min(self.sturdy) / self.sturdy.max(1)
            + self.ruin * kills / self.units.max(1)
    }
}

impl Add for Force {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.with(other, 1)
    }
}

impl Sub for Force {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.with(other, -1)
    }
}

/// A stack that may be attacked.
#[derive(Clone, Copy)]
pub struct Target {
    pub force: Force,
    /// Columns in its favour.
    pub cover: i32,
    /// What its hex is worth to whoever clears it.
    pub stake: Value,
    /// Whether it may stand fast (17.6.1).
    pub is_refuge: bool,
    /// The chance that it has nowhere to retreat to, in percent.
    pub trapped: i64,
}

impl Target {
    fn odds(self, attack: i64) -> (u32, u32) {
        [attack, self.force.strength].map(|one| one.clamp(0, u32::MAX.into()) as u32).into()
    }

    /// What the attacker gains when it loses some steps, and when a share of it must retreat.
    fn suffers(self, steps: i64, routed: i64) -> Value {
        let force = self.force;
        if steps >= force.units + force.sturdy {
            return force.price() + self.stake;
        }
        let loss = force.loss(steps);
        if routed == 0 || self.is_refuge {
            return loss;
        }
        let left = force.price() - loss;
        let caught = percent(left, self.trapped).max(force.rooted.min(left));
        loss + percent(caught + self.stake, routed)
    }
}

impl Field<'_> {
    pub(super) fn force_of(&self, piece: &Piece<'_>) -> Force {
        let (counter, strength) = (piece.counter, i64::from(self.strength(piece)));
        let (factor, bounty) = (self.factor_price(piece.camp), self.bounty(counter, piece.camp));
        // A first step is part of a kill, for as long as anyone may still finish it.
        let is_over = self.turns_left(Camp::Allied) == 0 && self.position.phase >= Phase::Movement;
        let earnest =
            if is_over || counter.reduced.is_none() { 0 } else { percent(bounty, EARNEST) };
        let back = counter.reduced.filter(|_| piece.has_two_steps()).map(i64::from);
        let wear = back.map_or(0, |back| earnest + (strength - back).max(0) * factor);
        let ruin = bounty - earnest + (back.unwrap_or(strength) + BODY) * factor;
        let rooted = if counter.is_static() { wear + ruin } else { 0 };
        Force { strength, units: 1, sturdy: back.is_some().into(), wear, ruin, rooted }
    }

    /// Whether a side's units may stand fast in a hex, Kurdistan apart.
    pub(super) fn is_stronghold(&self, hex: Hex, camp: Camp) -> bool {
        let site = self.site(hex);
        site.city && self.politics.side(site.country) == Some(camp) && !self.is_home_turf(hex)
    }

    /// 14.4.
    pub(super) fn column(&self, (attack, defense): (u32, u32), shift: i32) -> Odds {
        let table = &self.game.charts.combat;
        table.hold(table.odds(attack, defense).shifted(shift))
    }

    /// The mean of what each face of the die brings.
    pub(super) fn mean(&self, column: Odds, gain: impl Fn(CombatResult) -> Value) -> Value {
        (1..=6).map(|die| gain(self.game.charts.combat.result(column, die))).sum::<Value>() / 6
    }

    /// What an attack on the ground is likely to gain, less what it costs.
    pub(super) fn assault_gain(&self, attackers: Force, target: Target) -> Value {
        self.mean(
            self.column(target.odds(attackers.strength), -target.cover),
            |result| match result {
                CombatResult::A2 => -attackers.loss(2) - REPULSE,
                CombatResult::A1 => -attackers.loss(1),
                CombatResult::Ar => -REPULSE,
                CombatResult::E1 => target.suffers(1, 0) - attackers.loss(1),
                CombatResult::Dr => target.suffers(0, 100),
                CombatResult::D1 => target.suffers(1, 0),
                CombatResult::D2 => target.suffers(2, 100),
                CombatResult::D3 => target.suffers(3, 100),
            },
        )
    }

    /// The same for a strike, by aircraft of which the cheapest costs `forfeit`.
    pub(super) fn strike_gain(&self, attack: i64, forfeit: Value, target: Target) -> Value {
        let one_unit = if target.force.units > 1 { 15 } else { 100 };
        self.mean(self.column(target.odds(attack), -target.cover), |result| match result {
            CombatResult::A2 => -forfeit,
            CombatResult::A1 | CombatResult::Ar | CombatResult::E1 => 0,
            CombatResult::Dr => target.suffers(0, one_unit),
            CombatResult::D1 => target.suffers(1, 0),
            CombatResult::D2 => target.suffers(1, one_unit),
            CombatResult::D3 => target.suffers(2, one_unit),
        })
    }
}
