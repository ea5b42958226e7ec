//! City control, prestige points and victory (4.0).

use crate::rules::advanced::targets::Target;
use crate::rules::counters::Camp;
use crate::rules::escalation::Response;
use crate::rules::geography::Country;
use crate::rules::position::{Phase, Position};
use crate::rules::rulings::{Bonus, MippCause, Ruling};
use crate::{BackToIraq, Tabletop};
use fieldpost_rules::board::Hex;
use fieldpost_rules::words::{count, list};
use fieldpost_rules::{Better, Die, Outcome};

impl BackToIraq {
    /// Who controls a city as the scenario begins (4.8).
    fn first_owner(&self, city: Hex) -> Camp {
        let roadless = self.land.map.cell(city).is_some_and(|cell| !cell.has_road);
        let kurdish = roadless && self.kurds_hold(city);
        let militant = self.scenario.militant_sets_up_in.contains(&self.land.country(city));
        if militant && !kurdish && city != self.scenario.kuwait_city {
            Camp::Militant
        } else {
            Camp::Coalition
        }
    }

    pub(crate) fn controller(&self, position: &Position, city: Hex) -> Camp {
        let first = self.first_owner(city);
        if position.captured.contains(&city) { first.enemy() } else { first }
    }

    /// A unit has entered a hex (4.8, AG 1.4).
    pub(crate) fn occupy(
        &self,
        position: &mut Position,
        hex: Hex,
        camp: Camp,
        table: &mut Tabletop<'_>,
    ) {
        self.take_control(position, hex, camp, table);
        if camp == Camp::Coalition {
            position.overrun_target(hex, table);
        }
    }

    /// Only the control of cities has any effect.
    fn take_control(
        &self,
        position: &mut Position,
        hex: Hex,
        camp: Camp,
        table: &mut Tabletop<'_>,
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
                self.check_mipps(position, MippCause::CityRegained, Vec::new(), table)
            }
            Camp::Militant => {}
        }
    }

    /// 4.3. An InfoWar Facility that is face up adds to the die.
    pub(crate) fn check_mipps(
        &self,
        position: &mut Position,
        cause: MippCause,
        mut bonuses: Vec<Bonus>,
        table: &mut Tabletop<'_>,
    ) {
        let roll = table.roll(Die::six("mipp-check").favouring(Camp::Militant, Better::High));
        bonuses.extend(position.targets.working(Target::Infowar).next().map(|_| Bonus::Infowar));
        self.gain_mipps(position, cause, Some(roll), bonuses, table);
    }

    /// Half the die, rounded up (4.3), or with no die one MIPP (4.2).
    pub(crate) fn gain_mipps(
        &self,
        position: &mut Position,
        cause: MippCause,
        roll: Option<u32>,
        bonuses: Vec<Bonus>,
        table: &mut Tabletop<'_>,
    ) {
        let on_the_die = u32::from(bonuses.contains(&Bonus::Infowar));
        let outright = bonuses.len() as u32 - on_the_die;
        let gained = roll.map_or(1, |roll| (roll + on_the_die).div_ceil(2)) + outright;
        position.mipps = position.mipps.saturating_add(gained);
        table.rule(Ruling::Mipps { cause, roll, bonuses, gained, total: position.mipps });
    }

    /// The most MIPPs with which the Coalition can still win (4.4, 4.5, AG 1.6).
    pub(crate) fn mipp_limit(&self) -> u32 {
        let more = if self.options.advanced { self.kit.additions.mipps } else { 0 };
        u32::from(self.scenario.mipp_limit) + u32::from(more)
    }

    pub(crate) fn cities_taken(&self, position: &Position, country: Country) -> usize {
        self.land
            .cities(country)
            .filter(|city| self.controller(position, *city) == Camp::Coalition)
            .count()
    }

    fn kuwait_city_lost(&self, position: &Position) -> bool {
        self.controller(position, self.scenario.kuwait_city) == Camp::Militant
    }

    /// The victory terms that the Coalition does not now meet (4.4 to 4.6).
    pub(crate) fn shortfalls(&self, position: &Position) -> Vec<String> {
        if self.kuwait_city_lost(position) {
            return vec!["has lost Kuwait City".to_owned()];
        }
        let mut shortfalls = Vec::new();
        let mut in_lieu = position.targets.war_aims_met(); // AG 1.6
        for (&country, &needed) in &self.scenario.cities_to_take {
            let mut taken = self.cities_taken(position, country);
            if taken < needed && std::mem::take(&mut in_lieu) {
                taken += 1;
            }
            if taken < needed {
                shortfalls.push(format!(
                    "holds {taken} of the {needed} city hexes it needs in {country}"
                ));
            }
        }
        if position.mipps > self.mipp_limit() {
            shortfalls.push(format!(
                "has conceded {} MIPPs, over the limit of {}",
                position.mipps,
                self.mipp_limit()
            ));
        }
        shortfalls
    }

    fn verdict(&self, position: &Position) -> (Camp, String) {
        let shortfalls = self.shortfalls(position);
        if position.nuclear_response == Some(Response::Strategic) {
            let summary = "The Coalition wins: Washington answered with its strategic arsenal.";
            (Camp::Coalition, summary.to_owned())
        } else if shortfalls.is_empty() {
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

    pub(crate) fn outcome(&self, position: &Position) -> Outcome {
        let (winner, summary) = self.verdict(position);
        Outcome::new([winner.into()], summary)
    }

    pub(crate) fn end_game(&self, position: &mut Position, table: &mut Tabletop<'_>) {
        position.unveil_targets(table);
        if position.phase == Phase::Recovery {
            position.score_weapons(table);
        }
        position.phase = Phase::Over;
        position.battle = None;
        position.pending.clear();
        let (winner, summary) = self.verdict(position);
        table.rule(Ruling::Victory {
            winner,
            sudden_death: self.kuwait_city_lost(position),
            nuclear: position.nuclear_response == Some(Response::Strategic),
            scenario_two: self.scenario.is_second(),
            summary,
        });
    }
}
