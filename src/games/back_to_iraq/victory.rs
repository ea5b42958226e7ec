//! City control, prestige points and victory (4.0).

use super::counters::Camp;
use super::geography::Country;
use super::position::{Phase, Position};
use super::rulings::{MippCause, Ruling};
use super::{BackToIraq, Table};
use crate::board::Hex;
use crate::rules::words::{count, list};
use crate::rules::{Better, Die, Outcome};

impl BackToIraq {
    /// Who controls a city as the scenario begins (4.8).
    fn first_owner(&self, city: Hex) -> Camp {
        let roadless = self.land.map.cell(city).is_some_and(|cell| !cell.has_road);
        let kurdish = self.scenario.kurds_hold_out && roadless && self.land.kurdish.contains(&city);
        let militant = self.scenario.militant_sets_up_in.contains(&self.land.country(city));
        if militant && !kurdish && city != self.scenario.kuwait_city {
            Camp::Militant
        } else {
            Camp::Coalition
        }
    }

    pub(super) fn controller(&self, position: &Position, city: Hex) -> Camp {
        let first = self.first_owner(city);
        if position.captured.contains(&city) { first.enemy() } else { first }
    }

    /// A unit has entered a hex (4.8). Only the control of cities has any effect.
    pub(super) fn take_control(
        &self,
        position: &mut Position,
        hex: Hex,
        camp: Camp,
        table: &mut Table<'_>,
    ) {
        if !self.land.is_city(hex)
            || self.controller(position, hex) == camp
            || position.phase == Phase::Over
        {
            return;
        }
        let regained = position.captured.remove(&hex);
        if !regained {
            position.captured.insert(hex);
        }
        table.rule(Ruling::Captured { hex, by: camp });
        match camp {
            Camp::Coalition => drop(position.fallen.insert(hex)), // 8.5 to 8.7
            Camp::Militant if hex == self.scenario.kuwait_city => self.end_game(position, table), // 4.6
            Camp::Militant if regained => {
                self.check_mipps(position, MippCause::CityRegained, table)
            }
            Camp::Militant => {}
        }
    }

    /// Half a die, rounded up (4.3).
    pub(super) fn check_mipps(
        &self,
        position: &mut Position,
        cause: MippCause,
        table: &mut Table<'_>,
    ) {
        let roll = table.roll(Die::six("mipp-check").favouring(Camp::Militant, Better::High));
        self.gain_mipps(position, cause, Some(roll), roll.div_ceil(2), table);
    }

    pub(super) fn gain_mipps(
        &self,
        position: &mut Position,
        cause: MippCause,
        roll: Option<u32>,
        gained: u32,
        table: &mut Table<'_>,
    ) {
        position.mipps = position.mipps.saturating_add(gained);
        table.rule(Ruling::Mipps { cause, roll, gained, total: position.mipps });
    }

    pub(super) fn cities_taken(&self, position: &Position, country: Country) -> usize {
        self.land
            .cities(country)
            .filter(|city| self.controller(position, *city) == Camp::Coalition)
            .count()
    }

    fn kuwait_city_lost(&self, position: &Position) -> bool {
        self.controller(position, self.scenario.kuwait_city) == Camp::Militant
    }

    /// The victory terms that the Coalition does not now meet (4.4 to 4.6).
    pub(super) fn shortfalls(&self, position: &Position) -> Vec<String> {
        if self.kuwait_city_lost(position) {
            return vec!["has lost Kuwait City".to_owned()];
        }
        let mut shortfalls = Vec::new();
        for (&country, &needed) in &self.scenario.cities_to_take {
            let taken = self.cities_taken(position, country);
            if taken < needed {
                shortfalls.push(format!(
                    "holds {taken} of the {needed} city hexes it needs in {country}"
                ));
            }
        }
        if position.mipps > self.scenario.mipp_limit.into() {
            shortfalls.push(format!(
                "has conceded {} MIPPs, over the limit of {}",
                position.mipps, self.scenario.mipp_limit
            ));
        }
        shortfalls
    }

    fn verdict(&self, position: &Position) -> (Camp, String) {
        let shortfalls = self.shortfalls(position);
        if shortfalls.is_empty() {
            let mipps = count(position.mipps, "MIPP");
            (
                Camp::Coalition,
                format!(
                    "The Coalition wins: it holds the cities it needs and has conceded {mipps}."
                ),
            )
        } else {
            (
                Camp::Militant,
                format!("The Militant Islamic side wins: the Coalition {}.", list(shortfalls)),
            )
        }
    }

    pub(super) fn outcome(&self, position: &Position) -> Outcome {
        let (winner, summary) = self.verdict(position);
        Outcome { winner: Some(winner.into()), summary }
    }

    pub(super) fn end_game(&self, position: &mut Position, table: &mut Table<'_>) {
        position.phase = Phase::Over;
        position.battle = None;
        position.pending.clear();
        let (winner, summary) = self.verdict(position);
        let scenario_two = !self.scenario.scenario_one_units_only;
        table.rule(Ruling::Victory {
            winner,
            sudden_death: self.kuwait_city_lost(position),
            scenario_two,
            summary,
        });
    }
}
