//! Who may attack what, and at which odds (11.1 to 11.21, 11.24, 11.25, 12.5).

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::counters::{Camp, Mobility, Trait};
use super::field::{Field, Piece};
use super::geography::Terrain;
use super::position::{Battle, Sequence};
use super::scenario::NoGo;
use super::stacking::Contingent;
use crate::board::map_file::{EdgeKind, PlaceKind};
use crate::board::{Direction, Hex, Odds, Points, Reach};
use crate::rules::fault::require;
use crate::rules::{Fault, UnitId};

/// 12.5, 12.6.
const AIRMOBILE_RANGE: u8 = 5;

/// A reason for halving factors, in the order of the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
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
}

impl Halving {
    /// Only a river rounds down, and nothing falls below one (8.3).
    pub fn apply(self, strength: u32) -> u32 {
        if self == Self::River { (strength / 2).max(1) } else { strength.div_ceil(2) }
    }
}

/// Units that suffer the same halvings, totalled before they are halved (8.3).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Group {
    pub factors: BTreeMap<UnitId, u32>,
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
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shift {
    pub cause: Cause,
    /// To the right if positive.
    pub columns: i32,
}

/// A battle worked out as far as the die.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
}

impl<'a> Field<'a> {
    /// Whether a unit may attack anything in this phase.
    pub fn check_free_to_attack(&self, piece: &Piece<'_>) -> Result<(), Fault> {
        let (id, position) = (piece.id, self.position);
        require!(piece.factors().attack > 0, "2.9", "{id} has no attack factor");
        require!(!position.fought.contains(&id), "11.3", "{id} has already attacked this turn");
        require!(
            !position.converting.contains(&id),
            "10.21",
            "{id} spends this turn dismounting or remounting"
        );
        require!(
            !piece.is(Mobility::Airmobile) || !position.moved.contains(&id),
            "12.2",
            "{id} has moved this turn, so it may not attack"
        );
        require!(
            !self.is_mired(piece),
            "10.14",
            "{id} is stuck in a salt pan until the weather clears"
        );
        Ok(())
    }

    /// Whether a unit may attack a hex from where it stands.
    pub fn check_attacker(&self, piece: &Piece<'_>, target: Hex) -> Result<(), Fault> {
        self.check_free_to_attack(piece)?;
        if let Some(no_go) =
            self.game.no_go(piece.nation(), target).filter(|no_go| *no_go != NoGo::Turkey)
        {
            return Err(self.game.no_go_fault(no_go, target));
        }
        let id = piece.id;
        if piece.is(Mobility::Airmobile) {
            let rule = if self.position.bad_weather.is_some() { "12.7" } else { "12.5" };
            require!(
                self.in_airmobile_range(piece.hex, target),
                rule,
                "{} is beyond the {}-hex range of {id}",
                self.label(target),
                self.airmobile_range()
            );
            return Ok(());
        }
        let Some(way) = piece.hex.direction_to(target) else {
            return Err(Fault::against(
                "11.2",
                format!(
                    "{id} is in {}, which is not next to {}",
                    self.label(piece.hex),
                    self.label(target)
                ),
            ));
        };
        let side = self.cell(piece.hex).map(|cell| cell.side(way)).unwrap_or_default();
        require!(
            side.edge != Some(EdgeKind::Escarpment),
            "14.1",
            "{id} cannot attack across an escarpment"
        );
        require!(
            side.edge != Some(EdgeKind::Water),
            "14.1",
            "{id} cannot attack across open water"
        );
        if piece.is(Mobility::Mechanized) {
            require!(
                self.terrain(target) != Terrain::Dunes,
                "11.21",
                "{id} is mechanized and cannot attack into dunes"
            );
            for (terrain, rule) in [(Terrain::Mountain, "11.16"), (Terrain::Marsh, "11.18")] {
                let barred = side.road.is_none() && self.touches(piece.hex, target, terrain);
                require!(
                    !barred,
                    rule,
                    "{id} is mechanized and attacks into or out of {terrain} only along a road"
                );
            }
        }
        Ok(())
    }

    /// Whether a hex can be attacked at all (11.1, 11.3).
    pub fn check_target(&self, target: Hex) -> Result<(), Fault> {
        require!(
            self.holds(target, self.position.phase.camp().enemy()),
            "11.1",
            "there is no enemy unit in {}",
            self.label(target)
        );
        match self.stack(target).iter().find(|piece| self.position.attacked.contains(&piece.id)) {
            Some(piece) => Err(Fault::against(
                "11.3",
                format!(
                    "{} in {} has already been attacked this phase",
                    piece.id,
                    self.label(target)
                ),
            )),
            None => Ok(()),
        }
    }

    pub fn check_attack(&self, target: Hex, units: &[UnitId]) -> Result<Vec<Piece<'a>>, Fault> {
        self.check_target(target)?;
        let attackers = self.own(units)?;
        for piece in &attackers {
            self.check_attacker(piece, target).map_err(|fault| fault.word(piece.id))?;
        }
        let united = attackers
            .windows(2)
            .all(|pair| Contingent::of(pair[0].counter) == Contingent::of(pair[1].counter));
        require!(
            united,
            "3.8",
            "Iraqis, Iranian regulars and Revolutionary Guards may not attack together"
        );
        let led = attackers
            .iter()
            .any(|piece| piece.camp() == Camp::Militant || piece.nation().is_great_power());
        require!(led, "11.24", "a Coalition attack needs a US, UK or French unit");
        Ok(attackers)
    }

    /// Every unit that could join an attack on a hex.
    pub fn able_to_attack(&self, target: Hex) -> Vec<Piece<'a>> {
        let near =
            |piece: &Piece<'_>| piece.is(Mobility::Airmobile) || piece.hex.distance(target) == 1;
        self.of(self.position.phase.camp())
            .filter(|piece| near(piece) && self.check_attacker(piece, target).is_ok())
            .collect()
    }

    /// The hexes that the phasing side could attack now.
    pub fn targets(&self) -> Vec<Hex> {
        let camp = self.position.phase.camp();
        let enemy: BTreeSet<Hex> = self.of(camp.enemy()).map(|piece| piece.hex).collect();
        let leads = |piece: &Piece<'_>| camp == Camp::Militant || piece.nation().is_great_power();
        enemy
            .into_iter()
            .filter(|hex| {
                self.able_to_attack(*hex).iter().any(leads) && self.check_target(*hex).is_ok()
            })
            .collect()
    }

    fn airmobile_range(&self) -> u8 {
        self.position.bad_weather.map_or(AIRMOBILE_RANGE, |weather| weather.airmobile_range)
    }

    /// The range is counted round neutral countries (12.5).
    fn in_airmobile_range(&self, base: Hex, target: Hex) -> bool {
        let range = u32::from(self.airmobile_range());
        let hop = |from: Hex, way| {
            let to = from.step(way);
            (self.cell(to).is_some() && !self.game.is_neutral(to)).then_some(Points::whole(1))
        };
        base.distance(target) <= range
            && Reach::search(base, Points::whole(range), Some(target), hop).cost(target).is_some()
    }

    /// The airmobile unit that could support the defence of a hex (12.6).
    pub fn supporter(&self, target: Hex) -> Option<Piece<'a>> {
        let position = self.position;
        self.of(Camp::Coalition).find(|piece| {
            piece.is(Mobility::Airmobile)
                && !position.moved.contains(&piece.id)
                && !position.fought.contains(&piece.id)
                && !self.is_next_to(piece.hex, Camp::Militant)
                && self.in_airmobile_range(piece.hex, target)
        })
    }

    fn touches(&self, from: Hex, target: Hex, terrain: Terrain) -> bool {
        self.terrain(from) == terrain || self.terrain(target) == terrain
    }

    /// The halvings of any unit in a battle, which is `airborne` if it flies there.
    fn halvings(&self, piece: &Piece<'_>, airborne: bool) -> Vec<Halving> {
        let tests = [
            (Halving::OutOfSupply, !self.in_supply(piece)),
            (Halving::Dismounted, piece.dismounted),
            (Halving::BadWeather, airborne && self.position.bad_weather.is_some()),
        ];
        tests.into_iter().filter(|(_, applies)| *applies).map(|(halving, _)| halving).collect()
    }

    fn attack_halvings(&self, piece: &Piece<'_>, target: Hex) -> Vec<Halving> {
        let (airborne, mechanized) =
            (piece.is(Mobility::Airmobile), piece.is(Mobility::Mechanized));
        let edge =
            piece.hex.direction_to(target).and_then(|way| self.cell(piece.hex)?.side(way).edge);
        let tests = [
            (Halving::Mountain, mechanized && self.touches(piece.hex, target, Terrain::Mountain)),
            (Halving::Marsh, mechanized && self.touches(piece.hex, target, Terrain::Marsh)),
            (
                Halving::River,
                edge == Some(EdgeKind::River) && !airborne && !piece.counter.is(Trait::Mef),
            ),
        ];
        let mut halvings = self.halvings(piece, airborne);
        halvings
            .extend(tests.into_iter().filter(|(_, applies)| *applies).map(|(halving, _)| halving));
        halvings.sort();
        halvings
    }

    /// 5.3.
    fn is_held_back(&self, piece: &Piece<'_>) -> bool {
        piece.camp() == Camp::Coalition
            && !piece.nation().is_great_power()
            && self.position.sequence == Some(Sequence::MoveFirst)
    }

    /// One natural and one man-made shift at most (11.13), then the attacker's own.
    fn shifts(&self, target: Hex, attackers: &[Piece<'_>], camp: Camp) -> Vec<Shift> {
        let chart = &self.game.charts.terrain;
        let terrain = self.terrain(target);
        let printed = chart.effect(terrain).map_or(0, |effect| effect.shift);
        let on_foot = !attackers.iter().any(|piece| piece.is(Mobility::Mechanized));
        let natural = match terrain {
            Terrain::Marsh if on_foot => (Cause::MarshOnFoot, 1),
            Terrain::Mountain => (Cause::Mountain, printed),
            Terrain::Rough => (Cause::Rough, printed),
            _ => (Cause::Terrain, printed),
        };
        let fortified = camp == Camp::Coalition
            && self.game.scenario.saddam_line
            && self.game.land.saddam_line.contains(&target);
        let man_made = match self.cell(target).and_then(|cell| cell.place) {
            Some(PlaceKind::City) => Some((Cause::City, chart.city_shift)),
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
        let all =
            [Some(natural), man_made, fights_first.then_some((Cause::FightFirst, 1)), envelopment];
        let shift = |(cause, columns): (Cause, i8)| {
            (columns != 0).then_some(Shift { cause, columns: columns.into() })
        };
        all.into_iter().flatten().filter_map(shift).collect()
    }

    /// Works out an attack by pieces that may be imagined anywhere.
    pub fn assess(
        &self,
        target: Hex,
        attackers: &[Piece<'_>],
        support: Option<Piece<'_>>,
    ) -> Assessment {
        let attacker = self.position.phase.camp();
        let attacking = grouped(attackers.iter().map(|piece| {
            let factor = if self.is_held_back(piece) { 1 } else { piece.factors().attack };
            (piece.id, factor, self.attack_halvings(piece, target))
        }));
        let defending = self
            .stack(target)
            .into_iter()
            .map(|piece| (piece, false))
            .chain(support.map(|piece| (piece, true)));
        let defending = grouped(defending.map(|(piece, airborne)| {
            (piece.id, piece.factors().defense, self.halvings(&piece, airborne))
        }));
        let strength = |groups: &[Group]| groups.iter().map(Group::strength).sum();
        let (attack, defense) = (strength(&attacking), strength(&defending));
        let odds = Odds::of(attack, defense);
        let shifts = self.shifts(target, attackers, attacker);
        Assessment {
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
        }
    }

    pub fn assess_battle(&self, battle: &Battle) -> Assessment {
        self.assess(
            battle.hex,
            &self.present(&battle.attackers),
            battle.support.and_then(|id| self.piece(id)),
        )
    }
}

fn grouped(units: impl Iterator<Item = (UnitId, u32, Vec<Halving>)>) -> Vec<Group> {
    let mut groups: BTreeMap<Vec<Halving>, BTreeMap<UnitId, u32>> = BTreeMap::new();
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
