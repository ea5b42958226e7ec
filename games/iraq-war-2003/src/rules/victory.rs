//! Victory points (15.0).

use crate::rules::counters::{Camp, Nation};
use crate::rules::field::Field;
use crate::rules::geography::{Country, Holder};
use crate::rules::play::Play;
use crate::rules::rulings::Ruling;
use fieldpost_rules::board::Hex;
use fieldpost_rules::{Outcome, UnitId};

/// 16.1(4).
pub const SADDAM: i32 = 5;
/// The turn at whose end Kurdish conquests earn their bonus.
pub const KURDISH_TURN: u8 = 2;

impl Field<'_> {
    /// The Coalition's points if the game ended now, by cause.
    pub fn score(&self) -> [(&'static str, i32); 8] {
        let (position, counters) = (self.position, &self.game.counters);
        let held = self
            .game
            .charts
            .victory
            .places
            .iter()
            .filter(|prize| self.is_held_by(prize.hex, Camp::Coalition));
        let ground =
            |id: &&UnitId| counters.ground.get(id).is_some_and(|one| one.nation.is_western());
        let air = |id: &&UnitId| counters.air.get(id).is_some_and(|one| one.nation.is_western());
        [
            ("places held", held.map(|prize| i32::from(prize.points)).sum()),
            ("early Kurdish gains", position.kurdish_cities.into()),
            ("Saddam Hussein", SADDAM * i32::from(position.saddam_hit)),
            ("reduced units", -2 * position.reduced.iter().filter(ground).count() as i32),
            ("eliminated units", -4 * position.eliminated.iter().filter(ground).count() as i32),
            ("lost aircraft", -2 * position.eliminated.iter().filter(air).count() as i32),
            ("Iraqis in Kuwait", -2 * i32::from(position.kuwait_turns)),
            ("press conferences", -i32::from(position.press_conferences)),
        ]
    }

    /// The victory points printed for a hex.
    pub fn worth(&self, hex: Hex) -> i32 {
        self.game
            .charts
            .victory
            .places
            .iter()
            .filter(|prize| prize.hex == hex)
            .map(|prize| i32::from(prize.points))
            .sum()
    }

    pub fn points(&self) -> i32 {
        self.score().iter().map(|(_, points)| points).sum()
    }

    /// 15.1.
    pub fn outcome(&self) -> Outcome {
        let (points, needed) = (self.points(), self.game.charts.victory.needed);
        let (winner, words) = if points >= needed.into() {
            (Camp::Coalition, "The Coalition wins: it")
        } else {
            (Camp::Iraq, "Iraq wins: the Coalition")
        };
        Outcome::new(
            Some(winner.into()),
            format!("{words} has {points} victory points and needed {needed}."),
        )
    }
}

impl Play<'_, '_> {
    /// The points that are settled as a turn ends.
    pub fn score_turn(&mut self) {
        let field = self.field();
        let invaded = field.pieces().iter().any(|piece| {
            piece.nation == Nation::Iraq && field.spot(piece.hex).country == Country::Kuwait
        });
        let prizes = self
            .game
            .charts
            .victory
            .places
            .iter()
            .filter(|prize| prize.kurdish && self.position.turn == KURDISH_TURN);
        let taken: Vec<_> = prizes
            .map(|prize| prize.hex)
            .filter(|hex| field.holder(*hex) == Some(Holder::Kurds))
            .collect();
        if invaded {
            self.position.kuwait_turns = self.position.kuwait_turns.saturating_add(1);
            self.table.rule(Ruling::KuwaitInvaded);
        }
        for hex in taken {
            self.position.kurdish_cities = self.position.kurdish_cities.saturating_add(1);
            self.table.rule(Ruling::KurdishGain { hex });
        }
    }
}
