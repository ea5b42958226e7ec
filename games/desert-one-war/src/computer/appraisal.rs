//! What the computer player thinks a hex is worth.

use crate::rules::combat::{Arena, Battle};
use crate::rules::counters::{Camp, Counter, Kind, Objective};
use crate::rules::field::{Field, Piece};
use fieldpost_rules::board::{Hex, Odds};

/// The odds at which the computer attacks.
pub const GOOD_ODDS: Odds = Odds::EVEN.shifted(2);

/// One unit's view of the map. Values are in quarters of a victory point.
pub struct Appraisal<'f, 'a> {
    field: &'f Field<'a>,
    counter: &'a Counter,
    camp: Camp,
    enemies: Vec<(Piece<'a>, i32)>,
    friends: Vec<(Piece<'a>, i32)>,
    /// What is worth going for.
    goals: Vec<(Hex, i32)>,
}

impl<'a> Field<'a> {
    /// How far the score swings when a hex changes hands.
    pub fn stake(&self, hex: Hex) -> i32 {
        let marker =
            match self.marker_at(hex).map(|(marker, face)| face.or(self.known.objective(marker))) {
                Some(Some(Objective::Hostages)) => 40,
                Some(Some(Objective::HighValueTarget) | None) => 20,
                _ => 0,
            };
        marker
            + Camp::BOTH.map(|camp| self.worth(hex, camp).in_quarters() as i32).iter().sum::<i32>()
    }

    /// For a unit that is not on this field, so that its own hex is judged as if it had left.
    pub fn appraise<'f>(&'f self, counter: &'a Counter) -> Appraisal<'f, 'a> {
        let camp = self.position.side;
        let troops = |camp| {
            self.of(camp)
                .filter(Piece::is_ground)
                .map(|piece| (piece, self.strength(&piece) as i32))
                .collect()
        };
        let goals = self
            .game
            .land
            .landmarks
            .iter()
            .filter(|hex| self.controller(**hex) == Some(camp.enemy()));
        // A goal draws less, the better it is guarded.
        let guards = |hex| {
            self.stack(hex, camp.enemy())
                .filter(Piece::is_ground)
                .map(|piece| self.strength(&piece) as i32)
                .sum::<i32>()
        };
        let goals = goals
            .map(|hex| (*hex, self.stake(*hex) * 6 / (6 + guards(*hex))))
            .filter(|(_, stake)| *stake > 0)
            .collect();
        Appraisal {
            field: self,
            counter,
            camp,
            enemies: troops(camp.enemy()),
            friends: troops(camp),
            goals,
        }
    }
}

impl Appraisal<'_, '_> {
    fn strength(&self) -> i32 {
        let reduced =
            self.counter.reduced.filter(|_| self.field.position.reduced.contains(&self.counter.id));
        // The printed value of a guerrilla's counter says nothing of the unit.
        if self.counter.kind == Kind::Guerrilla {
            2
        } else {
            reduced.unwrap_or(self.counter.combat).into()
        }
    }

    /// What standing in a hex takes or keeps.
    fn holding(&self, hex: Hex) -> i32 {
        let field = self.field;
        let (ours, stake) = (field.controller(hex) == Some(self.camp), field.stake(hex));
        let near = self.enemies.iter().any(|(enemy, _)| enemy.hex.distance(hex) <= 5);
        let own = match (ours, field.presence(hex, self.camp).ground) {
            (false, _) => stake,
            (true, false) if field.politics.side(field.site(hex).country) == Some(self.camp) => {
                stake / if near { 1 } else { 3 }
            }
            (true, _) => 0,
        };
        let swayed = |next: &Hex| {
            let enemy = field.enemy(*next, self.camp);
            self.counter.nation.is_western()
                && !enemy.ground
                && !enemy.zone
                && field.controller(*next) != Some(self.camp)
        };
        let overrun = field.parked(hex, self.camp.enemy()).count() as i32 * 4;
        let parked =
            field.parked(hex, self.camp).next().is_some() && !field.presence(hex, self.camp).ground;
        own + overrun
            + 8 * i32::from(parked)
            + field
                .game
                .land
                .around(hex)
                .filter(swayed)
                .map(|next| field.stake(next) / 2)
                .sum::<i32>()
    }

    /// The best attack that it could join from a hex, counting on friends who are near.
    fn opening(&self, hex: Hex) -> i32 {
        let field = self.field;
        let prize = |target: Hex| {
            let joins = |friend: &Piece<'_>| {
                let stride =
                    if field.can_move(friend) { u32::from(friend.counter.movement) / 2 } else { 0 };
                friend.counter.nation == self.counter.nation
                    && friend.hex.distance(target) <= 1 + stride
            };
            let force = self.strength()
                + self
                    .friends
                    .iter()
                    .filter(|(friend, _)| joins(friend))
                    .map(|(_, strength)| strength)
                    .sum::<i32>();
            let defenders = self
                .enemies
                .iter()
                .filter(|(enemy, _)| enemy.hex == target)
                .map(|(enemy, _)| enemy.id);
            let alone =
                field.assess(&Battle::new(Arena::Strike, target, Vec::new(), defenders.collect()));
            let odds = Odds::of(force as u32, alone.defense).shifted(alone.shifts.values().sum());
            let bounty = field.game.scenario.victory.of(self.camp).ground_unit.in_quarters() as i32;
            if odds >= GOOD_ODDS { 4 + bounty + field.stake(target) / 2 } else { 0 }
        };
        field
            .game
            .land
            .around(hex)
            .filter(|next| field.enemy(*next, self.camp).ground)
            .map(prize)
            .max()
            .unwrap_or(0)
    }

    /// What it stands to lose to the enemy's next move, or to want of supply.
    fn risk(&self, hex: Hex) -> i32 {
        let (field, nation) = (self.field, self.counter.nation);
        let sum = |troops: &[(Piece<'_>, i32)], near: &dyn Fn(&Piece<'_>) -> bool| -> i32 {
            troops.iter().filter(|(piece, _)| near(piece)).map(|(_, strength)| strength).sum()
        };
        let threat = sum(&self.enemies, &|enemy| {
            // Roads may take an enemy further than its movement factor.
            let stride = u32::from(enemy.counter.movement);
            enemy.hex.distance(hex) <= 1 + stride + stride / 3
        });
        let defense = self.strength() + sum(&self.friends, &|friend| friend.hex == hex);
        let bounty =
            field.game.scenario.victory.of(self.camp.enemy()).ground_unit.in_quarters() as i32;
        let outnumbered = (threat / defense.max(1) - 1 - field.cover(hex)).clamp(0, 4);
        let depot = |depot: &Hex| {
            let site = field.site(*depot);
            (site.city || site.airfield)
                && nation.is_at_home_in(site.country)
                && depot.distance(hex) <= self.counter.movement.into()
        };
        let lives_off_the_land = nation.is_first_rate() || self.counter.kind == Kind::Guerrilla;
        let hungry = !lives_off_the_land && !field.game.land.landmarks.iter().any(depot);
        outnumbered * bounty / 2 + 4 * i32::from(hungry)
    }

    /// Hundredths, so that nearness to a goal breaks ties.
    pub fn value(&self, hex: Hex) -> i32 {
        let pull = self
            .goals
            .iter()
            .map(|(goal, stake)| stake * 100 / (2 + goal.distance(hex) as i32))
            .max();
        100 * (self.holding(hex) + self.opening(hex) - self.risk(hex)) + pull.unwrap_or(0)
    }

    pub fn best(&self, hexes: impl IntoIterator<Item = Hex>) -> Option<Hex> {
        let roomy = hexes.into_iter().filter(|hex| self.field.has_room(*hex, &[self.counter]));
        roomy.max_by_key(|hex| self.value(*hex))
    }
}
