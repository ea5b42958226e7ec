//! What hexes, markers and units are worth at this point in the game (4.1, 18.3).

use super::{Value, percent};
use crate::rules::counters::{Camp, Counter, Objective};
use crate::rules::field::Field;
use crate::rules::position::Phase;
use fieldpost_rules::UnitId;
use fieldpost_rules::board::{Hex, Points};

/// Turns beyond these add nothing to what a unit may yet do.
const MOST_TURNS: i64 = 6;
/// What a combat factor earns in a turn.
const FACTOR: Value = 7;
/// What each turn to come takes off the worth of holding a hex now, in percent.
const FADING: i64 = 10;

pub fn value(points: Points) -> Value {
    i64::from(points.in_quarters()) * 25
}

impl Field<'_> {
    /// The player turns that a side will begin after the one at hand.
    pub(super) fn turns_left(&self, camp: Camp) -> i64 {
        let position = self.position;
        let is_to_come = position.phase.is_set_up() || camp > position.side;
        (i64::from(self.game.scenario.turns) - i64::from(position.turn)).max(0)
            + i64::from(is_to_come)
    }

    /// What one combat factor of a side's may yet earn.
    pub(super) fn factor_price(&self, camp: Camp) -> Value {
        FACTOR * self.turns_left(camp).min(MOST_TURNS)
    }

    /// The victory points that the enemy has for eliminating a unit.
    pub(super) fn bounty(&self, counter: &Counter, camp: Camp) -> Value {
        value(self.game.scenario.victory.of(camp.enemy()).bounty(counter.kind))
    }

    pub(super) fn aircraft_price(&self, counter: &Counter, camp: Camp) -> Value {
        let factors = i64::from(counter.combat) * 2 + i64::from(counter.air_defense);
        self.bounty(counter, camp) + factors * self.factor_price(camp) / 3
    }

    /// What points for ground count for now, when it may yet change hands again.
    pub(super) fn faded(&self, points: Value) -> Value {
        let turns = i64::from(self.game.scenario.turns.saturating_sub(self.position.turn));
        percent(points, 100 - FADING * turns.min(MOST_TURNS))
    }

    /// How far the score swings when a hex changes hands.
    pub(super) fn swing(&self, hex: Hex) -> Value {
        self.faded(Camp::BOTH.iter().map(|camp| value(self.worth(hex, *camp))).sum())
    }

    pub(super) fn prize(&self, face: Objective) -> Value {
        value(self.game.scenario.victory.of(Camp::Allied).prize(face))
    }

    /// OPFOR guards a worthless marker a little, so that its garrisons do not give the rest away.
    fn marker_price(&self, marker: UnitId) -> Value {
        if let Some(face) = self.position.faces.get(&marker) {
            return self.prize(*face);
        }
        let unseen = self.unseen_faces();
        let all: Value = unseen.iter().map(|face| self.prize(*face)).sum();
        let mean = all / unseen.len().max(1) as i64;
        let known = self.known.objective(marker).filter(|_| !self.position.phase.is_set_up());
        known.map_or(mean, |face| self.prize(face).max(mean / 3))
    }

    /// The objective markers, which before they are placed count at their usual stations.
    pub(super) fn marker_prices(&self) -> Vec<(Hex, Value)> {
        let (game, position) = (self.game, self.position);
        let is_early = game.scenario.objectives && position.phase <= Phase::Uprising;
        let priced = game.counters.markers.iter().filter_map(|(marker, station)| {
            let usual = || game.land.map.find(station.as_ref().filter(|_| is_early)?).ok();
            let hex = position.markers.get(marker).copied().or_else(usual)?;
            Some((hex, self.marker_price(*marker)))
        });
        priced.collect()
    }
}
