//! The strengths and odds of a battle (11.5 to 11.20, 11.25, 13.4, 13.14 to 13.16, AG 3.7).

use serde::{Deserialize, Serialize};

use crate::rules::counters::{Camp, Mobility, Trait};
use crate::rules::field::{Field, Piece};
use crate::rules::fire_support::Backing;
use crate::rules::geography::Terrain;
use crate::rules::position::{Battle, Sequence};
use fieldpost_rules::board::map_file::{EdgeKind, PlaceKind};
use fieldpost_rules::board::{Direction, Hex, Odds};
use fieldpost_rules::{SortedMap, Sorting, UnitId};

/// A reason for halving factors, in the order of the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Halving {
    /// 8.3.
    OutOfSupply,
    /// 10.21.
    Dismounted,
    /// 11.16.
    Mountain,
    /// 11.18.
    Marsh,
    /// 11.20.
    River,
    /// 12.7.
    BadWeather,
    /// 13.4.
    Chemicals,
}

impl Halving {
    /// Only a river rounds down, and nothing falls below one (8.3).
    pub fn apply(self, strength: u32) -> u32 {
        if self == Self::River { (strength / 2).max(1) } else { strength.div_ceil(2) }
    }
}

/// Units that suffer the same halvings, totalled before they are halved (8.3).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Group {
    pub factors: SortedMap<UnitId, u32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub halvings: Vec<Halving>,
}

impl Group {
    pub fn strength(&self) -> u32 {
        self.halvings
            .iter()
            .fold(self.factors.values().sum(), |strength, halving| halving.apply(strength))
    }
}

/// A reason for shifting the odds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    /// 5.3.
    FightFirst,
    /// 11.15.
    City,
    /// 11.15.
    Town,
    /// 11.15.
    SaddamLine,
    /// 11.16.
    Mountain,
    /// 11.17.
    Rough,
    /// 11.18.
    MarshOnFoot,
    /// 14.1, if an owner's chart gives other terrain a shift.
    Terrain,
    /// 11.25.
    Envelopment,
    /// 12.5.
    AirAssault,
    /// 13.15.
    FourthMechanized,
    /// 13.16.
    HeavyStrike,
    /// AG 3.7.
    NearCity,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Shift {
    pub cause: Cause,
    /// To the right if positive.
    pub columns: i32,
}

/// 13.14.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct NavalGuns {
    /// Until it is rolled, it counts as a 1.
    pub die: Option<u32>,
    /// No more than the ground units have themselves.
    pub factors: u32,
}

/// A battle worked out as far as the die.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Assessment {
    pub hex: Hex,
    pub attacker: Camp,
    pub attack: u32,
    pub defense: u32,
    /// Before shifts (11.5, 11.6).
    pub odds: Odds,
    /// After shifts (11.8); it may lie off the table.
    pub column: Odds,
    pub attackers: Vec<Group>,
    pub defenders: Vec<Group>,
    pub shifts: Vec<Shift>,
    /// Attackers that count as 1 because the Coalition moved first (5.3).
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub minor_powers: Vec<UnitId>,
    /// The airmobile unit that supports the defence (12.6).
    pub support: Option<UnitId>,
    pub naval_guns: Option<NavalGuns>,
    /// The defenders are special operations forces alone (AG 3.7).
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub manhunt: bool,
}

impl Assessment {
    /// Counts the guns in the Coalition's strength, in place of any counted before.
    pub fn add_naval_guns(&mut self, die: Option<u32>) {
        let (groups, total) = match self.attacker {
            Camp::Coalition => (&self.attackers, &mut self.attack),
            Camp::Militant => (&self.defenders, &mut self.defense),
        };
        let ground = strength(groups);
        let factors = die.unwrap_or(1).min(ground);
        *total = ground + factors;
        self.naval_guns = Some(NavalGuns { die, factors });
        let shift = self.column.columns_above(self.odds);
        self.odds = Odds::of(self.attack, self.defense);
        self.column = self.odds.shifted(shift);
    }
}

fn strength(groups: &[Group]) -> u32 {
    groups.iter().map(Group::strength).sum()
}

impl Field<'_> {
    /// The halvings of any unit in a battle, which is `airborne` if it flies there.
    fn halvings(&self, piece: &Piece<'_>, airborne: bool, backing: &Backing) -> Vec<Halving> {
        let tests = [
            (Halving::OutOfSupply, !self.in_supply(piece)),
            (Halving::Dismounted, piece.dismounted),
            (Halving::BadWeather, airborne && self.position.bad_weather.is_some()),
            (Halving::Chemicals, backing.gassed.contains(&piece.hex)),
        ];
        tests.into_iter().filter(|(_, applies)| *applies).map(|(halving, _)| halving).collect()
    }

    fn attack_halvings(&self, piece: &Piece<'_>, target: Hex, backing: &Backing) -> Vec<Halving> {
        let (airborne, mechanized) = (piece.is(Mobility::Airmobile), piece.has_vehicles());
        let edge = piece.hex.direction_to(target).and_then(|way| self.edge(piece.hex, way));
        let tests = [
            (Halving::Mountain, mechanized && self.touches(piece.hex, target, Terrain::Mountain)),
            (Halving::Marsh, mechanized && self.touches(piece.hex, target, Terrain::Marsh)),
            (
                Halving::River,
                edge == Some(EdgeKind::River) && !airborne && !piece.counter.is(Trait::Mef),
            ),
        ];
        let mut halvings = self.halvings(piece, airborne, backing);
        halvings
            .extend(tests.into_iter().filter(|(_, applies)| *applies).map(|(halving, _)| halving));
        halvings.put_in_order();
        halvings
    }

    /// 5.3.
    fn is_held_back(&self, piece: &Piece<'_>) -> bool {
        piece.camp() == Camp::Coalition
            && !piece.nation().is_great_power()
            && self.position.sequence == Some(Sequence::MoveFirst)
    }

    /// One natural and one man-made shift at most (11.13), then the attacker's own.
    fn shifts(&self, target: Hex, attackers: &[Piece<'_>], backing: &Backing) -> Vec<Shift> {
        let camp = self.position.phase.camp();
        let chart = &self.game.charts.terrain;
        let terrain = self.terrain(target);
        let printed = chart.effect(terrain).map_or(0, |effect| effect.shift);
        let on_foot = !attackers.iter().any(Piece::has_vehicles);
        let natural = match terrain {
            Terrain::Marsh if on_foot => (Cause::MarshOnFoot, 1),
            Terrain::Mountain => (Cause::Mountain, printed),
            Terrain::Rough => (Cause::Rough, printed),
            _ => (Cause::Terrain, printed),
        };
        let fortified = camp == Camp::Coalition
            && self.game.scenario.saddam_line
            && self.game.land.saddam_line.contains(&target);
        let in_the_suburbs = || {
            let city = |(_, hex)| self.place(hex) == Some(PlaceKind::City);
            self.holds_only_special_forces(target) && self.game.land.map.around(target).any(city)
        };
        let man_made = match self.place(target) {
            Some(PlaceKind::City) => Some((Cause::City, chart.city_shift)),
            _ if in_the_suburbs() => Some((Cause::NearCity, chart.city_shift)),
            Some(PlaceKind::Town) => Some((Cause::Town, chart.town_shift)),
            None => fortified.then_some((Cause::SaddamLine, chart.saddam_line_shift)),
        };
        let fights_first =
            camp == Camp::Coalition && self.position.sequence == Some(Sequence::FightFirst);
        let air_assault =
            attackers.len() > 1 && attackers.iter().any(|piece| piece.is(Mobility::Airmobile));
        let envelopment = match camp {
            Camp::Coalition if air_assault => Some((Cause::AirAssault, 2)),
            _ if !envelops(target, attackers) => None,
            Camp::Coalition => Some((Cause::Envelopment, 2)),
            Camp::Militant => Some((Cause::Envelopment, 1)),
        };
        let coalition_way = if camp == Camp::Coalition { 1 } else { -1 };
        let experimental = |piece: &Piece<'_>| piece.counter.is(Trait::Experimental);
        let digital = self.game.options.fourth_mechanized
            && (attackers.iter().any(experimental) || self.stack(target).iter().any(experimental));
        let all = [
            Some(natural),
            man_made,
            fights_first.then_some((Cause::FightFirst, 1)),
            envelopment,
            digital.then_some((Cause::FourthMechanized, coalition_way)),
            backing.heavy_strike.then_some((Cause::HeavyStrike, coalition_way)),
        ];
        let shift = |(cause, columns): (Cause, i8)| {
            (columns != 0).then_some(Shift { cause, columns: columns.into() })
        };
        all.into_iter().flatten().filter_map(shift).collect()
    }

    /// Works out an attack by pieces that may be imagined anywhere.
    pub fn assess(&self, target: Hex, attackers: &[Piece<'_>], backing: &Backing) -> Assessment {
        let attacker = self.position.phase.camp();
        let (support, manhunt) =
            (backing.support.and_then(|id| self.piece(id)), self.holds_only_special_forces(target));
        let attacking = grouped(attackers.iter().map(|piece| {
            let mut halvings = self.attack_halvings(piece, target, backing);
            let hunting = manhunt && !piece.counter.is_special_forces();
            if hunting {
                halvings.retain(|one| !matches!(one, Halving::OutOfSupply | Halving::Dismounted));
            }
            let factor =
                if hunting || self.is_held_back(piece) { 1 } else { piece.factors().attack };
            (piece.id, factor, halvings)
        }));
        let defending = self
            .stack(target)
            .into_iter()
            .map(|piece| (piece, false))
            .chain(support.map(|piece| (piece, true)));
        let defending = grouped(defending.map(|(piece, airborne)| {
            (piece.id, piece.factors().defense, self.halvings(&piece, airborne, backing))
        }));
        let (attack, defense) = (strength(&attacking), strength(&defending));
        let odds = Odds::of(attack, defense);
        let shifts = self.shifts(target, attackers, backing);
        let mut assessment = Assessment {
            hex: target,
            attacker,
            attack,
            defense,
            odds,
            column: odds.shifted(shifts.iter().map(|shift| shift.columns).sum()),
            attackers: attacking,
            defenders: defending,
            shifts,
            minor_powers: attackers
                .iter()
                .filter(|piece| self.is_held_back(piece))
                .map(|piece| piece.id)
                .collect(),
            support: support.map(|piece| piece.id),
            naval_guns: None,
            manhunt,
        };
        if backing.naval_guns {
            assessment.add_naval_guns(None);
        }
        assessment
    }

    pub fn assess_battle(&self, battle: &Battle) -> Assessment {
        self.assess(battle.hex, &self.present(&battle.attackers), &battle.backing)
    }
}

fn grouped(units: impl Iterator<Item = (UnitId, u32, Vec<Halving>)>) -> Vec<Group> {
    let mut groups: SortedMap<Vec<Halving>, SortedMap<UnitId, u32>> = SortedMap::new();
    for (id, factor, halvings) in units {
        groups.entry(halvings).or_default().insert(id, factor);
    }
    groups.into_iter().map(|(halvings, factors)| Group { factors, halvings }).collect()
}

/// From opposite hexes, or from every other hex. Any four hexes include an opposite pair (11.25).
fn envelops(target: Hex, attackers: &[Piece<'_>]) -> bool {
    let from = |way: Direction| attackers.iter().any(|piece| piece.hex == target.step(way));
    Direction::ALL.into_iter().any(|way| {
        from(way) && (from(way.opposite()) || from(way.turned(2)) && from(way.turned(4)))
    })
}
