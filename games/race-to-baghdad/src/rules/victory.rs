//! Victory points and the end of the game (4.0, 5.0).

use serde::{Deserialize, Serialize};

use crate::CENTCOM;
use crate::rules::chaos::Chaos;
use crate::rules::counters::{Role, TargetKind};
use crate::rules::field::{Field, Umpire};
use crate::rules::rulings::{Reason, Ruling};
use crate::rules::spaces::Terrain;
use fieldpost_rules::fault::require;
use fieldpost_rules::words::list;
use fieldpost_rules::{Fault, Id, Outcome};

/// 5.2.
pub const MOST_VP: i32 = 100;
/// 4.4.
pub const VP_TO_WIN: i32 = 71;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    /// The index fell to zero (4.3).
    Collapse,
    /// The player called a halt (4.2).
    Declared,
    /// The last turn was played or lost (4.4).
    Time,
}

/// The levels of 4.5.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "title_case")]
pub enum Grade {
    DecisiveDefeat,
    TacticalVictory,
    TheaterVictory,
    StrategicVictory,
}

impl Field<'_> {
    /// 5.5.
    pub fn check_funds(self, cost: i32) -> Result<(), Fault> {
        let vp = self.position.vp;
        require!(cost < vp, "5.5", "this costs {cost} VP; you have {vp}, and must keep one");
        Ok(())
    }

    pub fn strongholds_left(self) -> impl Iterator<Item = Id> {
        self.game.theater.strongholds().filter(move |place| !self.is_occupied(*place))
    }

    pub fn holds_every_stronghold(self) -> bool {
        self.strongholds_left().next().is_none()
    }

    /// What the end of the game adds for oilfields and face-up targets (37.4, 38.1, 44.0).
    fn reckoning(self) -> Vec<(i32, Ruling)> {
        let (position, chart) = (self.position, &self.game.charts.victory);
        let oilfields = self.game.theater.where_is(|space| space.terrain == Terrain::Oilfield);
        let oil = oilfields.filter(|place| self.is_occupied(*place)).map(|place| {
            let tended = self.units_at(place).any(|unit| unit.role == Role::PetroleumEngineers);
            let points = i32::from(match position.fires.contains(&place) {
                false => chart.oilfield,
                true if tended => chart.capped,
                true => chart.burning,
            });
            (points, Ruling::Oilfield { place, points })
        });
        let caught = position.captured.iter().map(|id| (*id, true));
        let targets = caught.chain(position.targets.values().map(|id| (*id, false)));
        let targets = targets.filter_map(|(target, captured)| {
            let marker = self.game.counters.targets.get(&target)?;
            let doubled = match marker.kind {
                TargetKind::Scud => self.in_effect(Chaos::ScudAttacks),
                TargetKind::Wmd => self.in_effect(Chaos::WmdAttacks),
                _ => false,
            };
            // A captured target has scored once already.
            let times = if captured { i32::from(doubled) } else { -1 - i32::from(doubled) };
            let points = times * i32::from(marker.vp);
            (points != 0).then_some((points, Ruling::TargetScored { target, captured, points }))
        });
        oil.chain(targets).collect()
    }

    /// The index if the game ended now, leaving out targets that are still face down.
    pub fn projected_vp(self) -> i32 {
        let pending = self.reckoning().into_iter().filter(|_| self.position.ending.is_none());
        (self.position.vp + pending.map(|(points, _)| points).sum::<i32>()).clamp(0, MOST_VP)
    }

    /// 4.4, 4.5.
    fn grade(self) -> Grade {
        match self.position.vp {
            _ if !self.holds_every_stronghold() => Grade::DecisiveDefeat,
            ..VP_TO_WIN => Grade::DecisiveDefeat,
            VP_TO_WIN..=80 => Grade::TacticalVictory,
            81..=90 => Grade::TheaterVictory,
            _ => Grade::StrategicVictory,
        }
    }

    pub fn outcome(self) -> Option<Outcome> {
        let (ending, vp, grade) = (self.position.ending?, self.position.vp, self.grade());
        let won = grade != Grade::DecisiveDefeat;
        let summary = if won {
            format!("CENTCOM wins a {grade} with {vp} VP.")
        } else if ending == Ending::Collapse {
            format!("CENTCOM suffers a {grade}: its VP ran out.")
        } else if self.holds_every_stronghold() {
            format!("CENTCOM holds every stronghold, but {vp} VP is a {grade}.")
        } else {
            let left = list(self.strongholds_left().map(|place| self.name(place)));
            format!("CENTCOM suffers a {grade} with {vp} VP: it does not hold {left}.")
        };
        Some(Outcome::new(won.then_some(CENTCOM), summary))
    }
}

impl Umpire<'_, '_> {
    /// Moves the index (5.2, 5.3). Nothing moves it once it has reached zero (4.3).
    pub fn score(&mut self, reason: Reason, change: i32) {
        if change == 0 || self.position.ending.is_some() {
            return;
        }
        let total = self.position.vp.saturating_add(change).clamp(0, MOST_VP);
        self.position.vp = total;
        self.rule(Ruling::Points { reason, change, total });
        if total == 0 {
            self.finish(Ending::Collapse);
        }
    }

    pub fn spend(&mut self, cost: i32) {
        self.score(Reason::Spending, -cost);
    }

    /// Shows the targets, and scores them and the oilfields as one sum (4.2, 4.4, 37.4, 37.6).
    pub fn end_game(&mut self, declared: bool) {
        for place in self.position.hidden_targets.clone() {
            let Some(target) = self.reveal_target(place) else { continue };
            self.position.targets.insert(place, target);
            self.rule(Ruling::TargetFound { place, target });
        }
        let (points, rulings): (Vec<i32>, Vec<_>) = self.field().reckoning().into_iter().unzip();
        rulings.into_iter().for_each(|ruling| self.rule(ruling));
        self.rule(Ruling::Unpicked { targets: self.field().unseen_targets() });
        self.score(Reason::Reckoning, points.iter().sum());
        if self.position.ending.is_none() {
            self.finish(if declared { Ending::Declared } else { Ending::Time });
        }
    }

    fn finish(&mut self, ending: Ending) {
        self.position.ending = Some(ending);
        self.rule(Ruling::GameOver { ending, vp: self.position.vp, grade: self.field().grade() });
    }
}
