//! How the computer player weighs targets, goals and marches.

use std::cmp::Reverse;

use crate::computer::plans::LIKELY_DIE;
use crate::rules::counters::{Camp, Mobility};
use crate::rules::field::{Field, Piece};
use crate::rules::fire_support::{Backing, Fire};
use crate::rules::stacking::Contingent;
use fieldpost_rules::board::{Hex, Odds, Points, Reach};
use fieldpost_rules::{SortedMap, Sorting, UnitId};

/// Whether a unit is for fighting battles.
pub fn is_combatant(piece: &Piece<'_>) -> bool {
    !piece.counter.is_headquarters() && !piece.counter.is_special_forces()
}

impl<'a> Field<'a> {
    /// The support that is to be had and would improve an attack. Militant chemicals
    /// invite a response, so they are kept for attacks that they make sure of.
    pub fn fires_for(&self, target: Hex, force: &[Piece<'_>]) -> Vec<Fire> {
        let (camp, enough) = (self.position.phase.camp(), self.odds_wanted(target).1);
        let column =
            |fires: &[Fire]| self.assess(target, force, &Backing::of(fires, target)).column;
        let helps = |fire: &Fire| {
            let sure = || column(&[*fire]) >= enough;
            self.check_fire(*fire, camp, target).is_ok()
                && column(&[]) < enough
                && (camp == Camp::Coalition || sure())
        };
        Fire::ALL.into_iter().filter(helps).collect()
    }

    /// The empty enemy cities that a second hex of advance could take.
    pub fn open_cities_beside(&self, target: Hex) -> Vec<Hex> {
        let coalition = self.game.options.advanced && self.position.phase.camp() == Camp::Coalition;
        let open =
            |city: &Hex| coalition && city.distance(target) == 1 && self.stack(*city).is_empty();
        self.goals().into_iter().filter(open).collect()
    }

    /// The cities that decide the game: those the Coalition must take, and for
    /// the Militant side Kuwait City as well.
    pub fn goals(&self) -> Vec<Hex> {
        let (game, position) = (self.game, self.position);
        let militant = position.phase.camp() == Camp::Militant;
        let mut goals: Vec<Hex> =
            militant.then_some(game.scenario.kuwait_city).into_iter().collect();
        for (&country, &needed) in &game.scenario.cities_to_take {
            let short = game.cities_taken(position, country) < needed;
            let open = |city: &Hex| {
                militant || short && game.controller(position, *city) == Camp::Militant
            };
            goals.extend(game.land.cities(country).filter(open));
        }
        goals
    }

    /// Whether a unit is needed where it is: to hold a city that the enemy could reach.
    pub fn is_on_guard(&self, piece: &Piece<'_>) -> bool {
        const NEAR: u32 = 8;
        let threatened = || {
            self.of(piece.camp().enemy())
                .any(|enemy| enemy.hex.distance(piece.hex) <= NEAR && !enemy.is(Mobility::Static))
        };
        let weakest = || {
            let mobile = self
                .stack(piece.hex)
                .into_iter()
                .filter(|other| !other.is(Mobility::Static) && is_combatant(other));
            mobile
                .min_by_key(|other| other.factors().attack)
                .is_some_and(|other| other.id == piece.id)
        };
        self.game.land.is_city(piece.hex)
            && (piece.camp() == Camp::Militant || weakest() && threatened())
    }

    /// The least odds worth attacking at, and the odds beyond which more units are wasted.
    pub fn odds_wanted(&self, target: Hex) -> (Odds, Odds) {
        let column = |ratio| Odds::of(ratio, 1);
        match self.position.phase.camp() {
            Camp::Coalition if self.game.land.is_city(target) => (column(2), column(6)),
            Camp::Coalition => (column(4), column(5)),
            Camp::Militant => (column(1), column(4)),
        }
    }

    /// Enemy hexes that matter, nearest a goal first.
    pub fn by_worth(&self, mut hexes: Vec<Hex>) -> Vec<Hex> {
        let goals = self.goals();
        hexes.order_by(|hex| (goals.iter().map(|goal| goal.distance(*hex)).min(), *hex));
        hexes.dedup();
        hexes
    }

    /// The smallest force from `able` that gives the best odds worth having, if any does.
    pub fn muster(&self, target: Hex, able: &[Piece<'a>]) -> Option<Vec<Piece<'a>>> {
        let (least, enough) = self.odds_wanted(target);
        let mut able: Vec<Piece<'a>> = able.iter().copied().filter(is_combatant).collect();
        able.order_by(|piece| Reverse((piece.nation().is_great_power(), piece.factors().attack)));
        let lead = *able.first().filter(|lead| lead.may_lead())?;
        able.retain(|piece| Contingent::of(piece.counter) == Contingent::of(lead.counter));
        let odds = |size: &usize| {
            self.assess(target, &able[..*size], &Backing::default()).column.min(enough)
        };
        let size = (1..=able.len()).rev().max_by_key(odds).filter(|size| odds(size) >= least)?;
        able.truncate(size);
        Some(able)
    }

    /// Every unit that could attack a hex after moving, imagined in the hex it would use.
    pub fn converge(&self, target: Hex, reaches: &SortedMap<UnitId, Reach>) -> Vec<Piece<'a>> {
        let mut pieces: Vec<Piece<'a>> =
            self.of(self.position.phase.camp()).filter(is_combatant).collect();
        pieces.order_by(|piece| Reverse(piece.factors().attack));
        let mut stacks = self.stacks.clone();
        let mut force: Vec<Piece<'a>> = Vec::new();
        for piece in pieces {
            let reach = reaches.get(&piece.id).filter(|_| !piece.is(Mobility::Airmobile));
            let open = |hex: &Hex| {
                reach.is_some_and(|reach| reach.cost(*hex).is_some())
                    && stacks.at(*hex).admit(piece.counter).is_ok()
            };
            let near = piece.is(Mobility::Airmobile) || piece.hex.distance(target) == 1;
            let spots = self
                .game
                .land
                .map
                .around(target)
                .map(|(_, hex)| hex)
                .filter(open)
                .chain(near.then_some(piece.hex));
            let worth = |posted: &Piece<'a>| {
                let battle = self.assess(
                    target,
                    &[force.as_slice(), &[*posted]].concat(),
                    &Backing::default(),
                );
                (battle.column, battle.attack, posted.hex == piece.hex)
            };
            let Some(posted) = spots
                .map(|hex| piece.at(hex))
                .filter(|posted| self.check_attacker(posted, target).is_ok())
                .max_by_key(worth)
            else {
                continue;
            };
            if posted.hex != piece.hex {
                stacks.set(posted.hex, stacks.at(posted.hex).with(piece.counter));
            }
            force.push(posted);
        }
        force
    }

    /// How far every hex is from a goal for vehicles, counting a delay for each enemy stack.
    pub fn distances_to(&self, goal: Hex) -> Reach {
        let enemy = self.position.phase.camp().enemy();
        Reach::search(goal, Points::UNLIMITED, None, |from, way| {
            let toll = |mobility| {
                self.terrain_cost(mobility, from, way)
                    .ok()
                    .filter(|_| !self.game.is_neutral(from.step(way)))
            };
            let on_foot = || Some(toll(Mobility::Foot)?.with_die(0) + Points::whole(4));
            let cost = toll(Mobility::Mechanized)
                .map(|toll| toll.with_die(LIKELY_DIE))
                .or_else(on_foot)?;
            Some(cost + Points::whole(if self.holds(from, enemy) { 2 } else { 0 }))
        })
    }

    /// The hex in reach that is nearest a goal, allowing for supply and for standing alone beside the enemy.
    pub fn best_march(&self, piece: &Piece<'_>, reach: &Reach, marches: &[Reach]) -> Option<Hex> {
        let exposed = |hex| {
            piece.camp() == Camp::Coalition
                && piece.factors().defense < 6
                && self.is_next_to(hex, Camp::Militant)
        };
        let score = |hex: &Hex| {
            let distance = marches
                .iter()
                .filter_map(|march| march.cost(*hex))
                .min()
                .unwrap_or(Points::whole(1000));
            let risks =
                u32::from(!self.in_supply(&piece.at(*hex))) * 6 + u32::from(exposed(*hex)) * 3;
            (distance + Points::whole(risks), *hex != piece.hex)
        };
        reach
            .hexes()
            .map(|(hex, _)| hex)
            .filter(|hex| self.check_halt(&[*piece], *hex).is_ok())
            .min_by_key(score)
    }
}
