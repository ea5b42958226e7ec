//! The worth of a position, and of the cities in it (4.4 to 4.6).

use super::prospect::{MIPP, price};
use crate::computer::appraisal::is_combatant;
use crate::rules::counters::{Camp, Mobility};
use crate::rules::field::Field;
use crate::rules::position::Phase;
use fieldpost_rules::board::Hex;
use fieldpost_rules::strategy::Worth;

const VICTORY: i32 = 100 * MIPP;
/// A city that the Coalition needs, when there is time in hand.
const CITY: i32 = 6 * MIPP;
/// The attack factors that a garrison's every factor calls for, to storm a city.
const STORMING_RATIO: u32 = 4;

impl Field<'_> {
    fn turns_left(&self) -> i32 {
        i32::from(self.game.scenario.turns) - self.position.turn as i32
    }

    /// What one of the cities that the Coalition needs is worth now.
    fn city_price(&self) -> i32 {
        CITY + 4 * CITY / (self.turns_left().max(0) + 1)
    }

    /// What it is worth to the Coalition to have a hex, and so to the other side to take it.
    pub(super) fn ground_price(&self, hex: Hex) -> i32 {
        let (game, country) = (self.game, self.game.land.country(hex));
        let needed = game.scenario.cities_to_take.get(&country).filter(|_| game.land.is_city(hex));
        let Some(needed) = needed else {
            return if hex == game.scenario.kuwait_city { VICTORY / 2 } else { 0 };
        };
        let is_held = game.controller(self.position, hex) == Camp::Coalition;
        let others = game.cities_taken(self.position, country) - usize::from(is_held);
        // A city that is won back brings a MIPP check (4.3).
        let check = if is_held { 2 * MIPP } else { 0 };
        check + if others < *needed { self.city_price() } else { 0 }
    }

    /// How hard a Militant city is to take: its garrison, and the way that enough force must come.
    fn hardness(&self, city: Hex) -> i32 {
        let garrison: u32 = self.stack(city).iter().map(|piece| piece.factors().defense).sum();
        let mut force: Vec<(u32, u32)> = self
            .of(Camp::Coalition)
            .filter(|piece| piece.nation().is_great_power() && !piece.is(Mobility::Static))
            .map(|piece| (piece.hex.distance(city), piece.factors().attack))
            .collect();
        force.sort_unstable();
        let (wanted, mut gathered, mut way) = ((garrison * STORMING_RATIO).max(1), 0, 0);
        for (distance, attack) in force {
            let share = attack.min(wanted - gathered);
            (gathered, way) = (gathered + share, way + share * distance);
        }
        (garrison * 25 + way * 14 / gathered.max(1)) as i32
    }

    /// The cities that the Coalition still needs, the easiest first, with as many `spare` in each country.
    fn wanted_cities(&self, spare: usize) -> Vec<(i32, Hex)> {
        let (game, mut wanted) = (self.game, Vec::new());
        for (&country, &needed) in &game.scenario.cities_to_take {
            let open = |city: &Hex| game.controller(self.position, *city) == Camp::Militant;
            let mut cities: Vec<(i32, Hex)> = game
                .land
                .cities(country)
                .filter(open)
                .map(|city| (self.hardness(city), city))
                .collect();
            cities.sort_unstable();
            let short = needed.saturating_sub(game.cities_taken(self.position, country));
            wanted.extend(cities.into_iter().take(if short > 0 { short + spare } else { 0 }));
        }
        wanted.sort_unstable();
        wanted
    }

    /// Where a side might march, the likeliest first.
    pub(super) fn objectives(&self, camp: Camp) -> Vec<Hex> {
        let mut cities: Vec<Hex> =
            self.wanted_cities(1).into_iter().map(|(_, city)| city).collect();
        if camp == Camp::Militant {
            let lost = self.position.captured.iter().copied();
            let weakest = lost.min_by_key(|city| self.stack(*city).iter().map(price).sum::<i32>());
            let rest = cities.split_off(cities.len().min(1));
            let defense =
                |hex: &Hex| self.stack(*hex).iter().map(|one| one.factors().defense).sum::<u32>();
            let near = |hex: &Hex| {
                self.of(camp)
                    .filter(|one| one.hex.distance(*hex) <= 8)
                    .map(|one| one.factors().attack)
                    .sum::<u32>()
            };
            let prey = self
                .of(Camp::Coalition)
                .map(|one| one.hex)
                .max_by_key(|hex| near(hex) * 8 / defense(hex).max(1));
            cities.extend(
                prey.into_iter().chain(weakest).chain(rest).chain([self.game.scenario.kuwait_city]),
            );
        }
        cities
    }

    pub fn worth(&self, camp: Camp) -> Worth {
        let (game, position) = (self.game, self.position);
        let mipps = position.mipps.min(200) as i32 * MIPP;
        let troops =
            |camp| self.of(camp).filter(is_combatant).map(|piece| price(&piece)).sum::<i32>();
        let lacking =
            self.wanted_cities(0).into_iter().map(|(hardness, _)| self.city_price() + hardness);
        let coalition = if position.phase == Phase::Over {
            let wins = game.outcome(position).winner == Some(Camp::Coalition.into());
            if wins { 3 * VICTORY } else { -3 * VICTORY - mipps }
        } else {
            let spent = if position.mipps > game.mipp_limit() { VICTORY } else { 0 };
            // Troops count for less as the turns in which to use them run out.
            let troops = (troops(Camp::Coalition) - troops(Camp::Militant))
                * (self.turns_left() + 1).min(6)
                / 6;
            troops - mipps - spent - lacking.sum::<i32>()
        };
        Worth(if camp == Camp::Coalition { coalition } else { -coalition })
    }
}
