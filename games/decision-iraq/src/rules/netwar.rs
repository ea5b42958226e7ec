//! The Netwar indexes, and the victory that they decide (5.0, 6.0, 26.0).

use crate::Tabletop;
use crate::rules::position::{Phase, Position};
use crate::rules::rulings::{Doubling, Grade, Reason, Ruling};
use crate::rules::sides::Camp;
use fieldpost_rules::Outcome;

/// 6.2.
pub const CEILING: u8 = 100;
/// 5.2.
const SUDDEN_DEATH_BONUS: u8 = 50;

impl Position {
    /// Who chooses the order of play (10.2).
    pub fn leader(&self) -> Camp {
        if self.netwar.counterinsurgent > self.netwar.insurgent {
            Camp::Counterinsurgent
        } else {
            Camp::Insurgent
        }
    }

    /// A gain or loss after its doublings, to which an election is added (26.1).
    pub fn doubled(&self, side: Camp, points: i32, doublings: &mut Vec<Doubling>) -> i32 {
        if side == Camp::Counterinsurgent && self.turn.is_election() {
            doublings.push(Doubling::Election);
        }
        doublings.iter().fold(points, |points, _| points.saturating_mul(2))
    }

    /// Moves an index, within its track (6.1, 6.2).
    pub fn score(
        &mut self,
        side: Camp,
        points: i32,
        reason: Reason,
        mut doublings: Vec<Doubling>,
        table: &mut Tabletop<'_>,
    ) {
        if points != 0 {
            let change = self.doubled(side, points, &mut doublings);
            let index = change.saturating_add(self.netwar[side].into()).clamp(0, CEILING.into());
            self.netwar[side] = index as u8;
            table.rule(Ruling::Netwar {
                side,
                reason,
                points,
                doublings,
                change,
                index: index as u8,
            });
        }
    }

    /// 6.3.
    pub fn defeated(&self) -> Option<Camp> {
        Camp::BOTH.into_iter().find(|camp| self.netwar[*camp] == 0)
    }

    /// The winner, the score that grades the victory, and the grade (5.1, 5.2).
    pub fn standing(&self) -> (Option<Camp>, u8, Grade) {
        let ahead = self.leader();
        let lead = self.netwar[ahead] - self.netwar[ahead.enemy()];
        let score = lead.saturating_add(self.defeated().map_or(0, |_| SUDDEN_DEATH_BONUS));
        let grade = match score {
            0..=25 => Grade::Draw,
            26..=50 => Grade::Marginal,
            51..=75 => Grade::Reasonable,
            _ => Grade::TurningPoint,
        };
        ((grade != Grade::Draw).then_some(ahead), score, grade)
    }

    pub fn end_game(&mut self, table: &mut Tabletop<'_>) {
        let (winner, score, grade) = self.standing();
        let sudden_death = self.defeated().is_some();
        table.rule(Ruling::Victory { winner, netwar: self.netwar, score, grade, sudden_death });
        self.phase = Phase::Over;
        self.battle = None;
        self.pending.clear();
    }

    pub fn outcome(&self) -> Outcome {
        let (winner, score, grade) = self.standing();
        let summary = verdict(winner, score, grade, self.defeated().is_some());
        Outcome::new(winner.map(Into::into), summary)
    }
}

pub fn verdict(winner: Option<Camp>, score: u8, grade: Grade, sudden_death: bool) -> String {
    let Some(winner) = winner else {
        return format!("The game is drawn: the indexes end {score} apart, and a win needs 26.");
    };
    let grade = match grade {
        Grade::Draw | Grade::Marginal => "a marginal victory",
        Grade::Reasonable => "a reasonable victory",
        Grade::TurningPoint => "a turning-point victory",
    };
    if sudden_death {
        let loser = winner.enemy();
        format!("The {loser} index falls to zero: the {winner} wins {grade}, scoring {score}.")
    } else {
        format!("The {winner} wins {grade}, {score} points ahead after 2008B.")
    }
}
