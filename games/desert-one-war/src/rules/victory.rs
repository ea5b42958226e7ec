//! Victory points (4.0 to 4.3).

use serde::{Deserialize, Serialize};

use crate::rules::counters::Camp;
use crate::rules::field::Field;
use crate::rules::rulings::Ruling;
use fieldpost_rules::Outcome;
use fieldpost_rules::board::{Hex, Points};

/// 4.2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Level {
    #[strum(serialize = "a draw")]
    Draw,
    #[strum(serialize = "a tactical victory")]
    Tactical,
    #[strum(serialize = "an operational victory")]
    Operational,
    #[strum(serialize = "a strategic victory")]
    Strategic,
}

/// One side's victory points.
pub struct Score {
    pub hexes: Points,
    pub kills: Points,
    pub markers: Points,
}

impl Score {
    pub fn total(&self) -> Points {
        self.hexes + self.kills + self.markers
    }
}

fn sum(points: impl Iterator<Item = Points>) -> Points {
    points.fold(Points::ZERO, |sum, more| sum + more)
}

/// Who wins, and by how much. The fraction of the difference is dropped.
fn judge(allied: Points, opfor: Points) -> (Option<Camp>, Level) {
    let level = match allied.in_quarters().abs_diff(opfor.in_quarters()) / 4 {
        0..=4 => return (None, Level::Draw),
        5..=14 => Level::Tactical,
        15..=24 => Level::Operational,
        _ => Level::Strategic,
    };
    (Some(if allied > opfor { Camp::Allied } else { Camp::Opfor }), level)
}

pub fn summary(allied: Points, opfor: Points) -> String {
    match judge(allied, opfor) {
        (None, _) => format!("A draw: the Allies have {allied} victory points and OPFOR {opfor}."),
        (Some(Camp::Allied), level) => {
            format!("The Allies win {level}, by {allied} points to {opfor}.")
        }
        (Some(Camp::Opfor), level) => format!("OPFOR wins {level}, by {opfor} points to {allied}."),
    }
}

impl Field<'_> {
    /// 4.1: a hex is worth its best symbol, and nothing unless its country is at war.
    pub fn worth(&self, hex: Hex, camp: Camp) -> Points {
        let (site, awards) = (self.site(hex), self.game.scenario.victory.of(camp));
        let symbols = [
            (site.capital, awards.capital),
            (site.strait, awards.strait),
            (site.oilfield, awards.oilfield),
            (site.port, awards.port),
            (site.airfield, awards.airfield),
        ];
        let at_war = self.politics.side(site.country).is_some();
        symbols
            .into_iter()
            .filter(|(there, _)| *there && at_war)
            .map(|(_, points)| points)
            .max()
            .unwrap_or_default()
    }

    pub fn score(&self, camp: Camp) -> Score {
        let (game, position, awards) =
            (self.game, self.position, self.game.scenario.victory.of(camp));
        let held = game.land.landmarks.iter().filter(|hex| self.controller(**hex) == Some(camp));
        let taken = position.taken.iter().filter_map(|id| position.faces.get(id));
        Score {
            hexes: sum(held.map(|hex| self.worth(*hex, camp))),
            kills: sum(self.losses(camp.enemy()).map(|counter| awards.bounty(counter.kind))),
            markers: sum(taken.map(|face| awards.prize(*face))),
        }
    }

    pub fn verdict(&self) -> Ruling {
        let [allied, opfor] = Camp::BOTH.map(|camp| self.score(camp).total());
        let (winner, level) = judge(allied, opfor);
        Ruling::Victory { allied, opfor, winner, level, regional: self.game.scenario.regional }
    }

    pub fn outcome(&self) -> Outcome {
        let [allied, opfor] = Camp::BOTH.map(|camp| self.score(camp).total());
        Outcome::new(judge(allied, opfor).0.map(Into::into), summary(allied, opfor))
    }
}
