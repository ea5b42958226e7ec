//! A movement phase: garrisons, then attacks, and then the march of the rest.

use std::cmp::Reverse;

use super::Campaign;
use super::menace::Menace;
use super::prospect::{MIPP, Stakes};
use crate::BackToIraq;
use crate::computer::appraisal::is_combatant;
use crate::computer::plans::{LIKELY_DIE, Plan};
use crate::computer::staff::Staff;
use crate::rules::counters::{Camp, Mobility};
use crate::rules::field::{Field, Piece};
use crate::rules::position::{Position, Sequence};
use fieldpost_rules::board::{Hex, Points, Reach};
use fieldpost_rules::{SortedMap, Sorting, UnitId};

/// What it is worth to be a movement point nearer the objective.
const HEADWAY: i32 = 12;
/// What being out of supply costs, for each factor of attack.
const HUNGER: i32 = 25;

/// What it costs the Militant side to add a unit to a stack in the open.
const CROWDING: i32 = 60;

/// A movement phase as it is being planned. As in [`Staff`], a unit with a task is marked as having fought.
struct Column<'a> {
    campaign: &'a Campaign,
    staff: Staff<'a>,
    reaches: SortedMap<UnitId, Reach>,
    /// None for the Militant side, which gives no MIPPs away.
    menace: Option<Menace>,
    /// The hexes that are likelier than not to be taken in this turn.
    stormed: Vec<Hex>,
}

impl Campaign {
    pub(super) fn plan_moves(&self, game: &BackToIraq, position: &Position) -> Plan {
        let (field, camp) = (game.field(position), position.phase.camp());
        let mut staff = Staff { game, position: position.clone(), plan: field.airlift() };
        let troops = staff.free_units(is_combatant);
        let reach = |piece: Piece<'_>| (piece.id, field.reach(&[piece], piece.hex, LIKELY_DIE));
        let reaches = field.present(&troops).into_iter().map(reach).collect();
        staff.position.fought.clear();
        let menace = (camp == Camp::Coalition).then(|| Menace::of(game, position));
        let mut column = Column { campaign: self, staff, reaches, menace, stormed: Vec::new() };
        column.take_open_cities();
        column.garrison();
        if position.sequence != Some(Sequence::FightFirst) && position.reconstitution.is_none()
            || camp == Camp::Militant
        {
            column.close_with_the_enemy();
        }
        let is_stormed = self.objective.is_some_and(|city| column.stormed.contains(&city));
        let goal = self.next.filter(|_| is_stormed).or(self.objective);
        let marches = Vec::from_iter(goal.map(|goal| field.distances_to(goal)));
        column.staff.plan_lifts(&marches);
        column.march(marches.first());
        column.staff.plan_special_forces();
        column.staff.plan_headquarters(&marches);
        column.staff.plan
    }
}

impl Column<'_> {
    fn is_idle(&self, unit: UnitId) -> bool {
        self.reaches.contains_key(&unit) && !self.staff.position.fought.contains(&unit)
    }

    /// The units with no task that could stop in a hex.
    fn idle_for<'f>(&self, field: &Field<'f>, hex: Hex) -> Vec<Piece<'f>> {
        let near = self
            .reaches
            .iter()
            .filter(|(id, reach)| reach.cost(hex).is_some() && self.is_idle(**id));
        near.filter_map(|(id, _)| field.piece(*id))
            .filter(|one| field.check_halt(&[*one], hex).is_ok())
            .collect()
    }

    /// The defense of those in a hex that will stay there.
    fn settled(&self, field: &Field<'_>, hex: Hex) -> u32 {
        let stack = if field.holds(hex, field.position.phase.camp()) {
            field.stack(hex)
        } else {
            Vec::new()
        };
        stack.iter().filter(|one| !self.is_idle(one.id)).map(|one| one.factors().defense).sum()
    }

    /// What it adds to the cost of the enemy's next turn to end this one with a unit in a hex.
    fn exposure(&self, field: &Field<'_>, piece: &Piece<'_>, hex: Hex) -> i32 {
        let Some(menace) = &self.menace else {
            // One attack destroys a whole stack, and each hex that is held takes one (11.11).
            let is_crowded = !field.game.land.is_city(hex) && self.settled(field, hex) > 0;
            return if is_crowded { CROWDING } else { 0 };
        };
        let is_ours = field.game.land.is_city(hex)
            && field.game.controller(field.position, hex) == Camp::Coalition;
        let (ground, there) =
            (if is_ours { field.ground_price(hex) } else { 0 }, self.settled(field, hex));
        menace.cost(field, hex, there + piece.factors().defense, ground)
            - menace.cost(field, hex, there, ground)
    }

    fn cities(&self, holder: Camp) -> Vec<Hex> {
        let (game, position) = (self.staff.game, &self.staff.position);
        let needed =
            game.scenario.cities_to_take.keys().flat_map(|country| game.land.cities(*country));
        let all = [game.scenario.kuwait_city].into_iter().chain(needed);
        all.filter(|city| game.controller(position, *city) == holder).collect()
    }

    fn take_open_cities(&mut self) {
        for city in self.cities(self.staff.position.phase.camp().enemy()) {
            let field = self.staff.field();
            let takers =
                self.idle_for(&field, city).into_iter().filter(|_| field.ground_price(city) > 0);
            let best = takers.max_by_key(|one| {
                (
                    !field.is_on_guard(one),
                    one.factors().defense as i32 - one.factors().attack as i32,
                )
            });
            if let Some(unit) = best.map(|one| one.id) {
                self.staff.send(unit, city);
                self.stormed.push(city);
            }
        }
    }

    /// The Coalition guards a city with whatever earns less elsewhere. The Militant side fills its own.
    fn garrison(&mut self) {
        let camp = self.staff.position.phase.camp();
        for city in self.cities(camp) {
            loop {
                let field = self.staff.field();
                let gain = |one: &Piece<'_>| match camp {
                    Camp::Coalition => {
                        -self.exposure(&field, one, city) - 20 * one.factors().attack as i32
                    }
                    Camp::Militant if one.hex == city => 1000,
                    Camp::Militant if field.is_on_guard(one) || field.ground_price(city) == 0 => 0,
                    Camp::Militant => (self.campaign.zeal >= 100).into(),
                };
                let guards = self.idle_for(&field, city).into_iter().filter(|one| gain(one) > 0);
                let best = guards.max_by_key(|one| {
                    (gain(one), one.factors().defense, Reverse(one.factors().attack))
                });
                let Some(unit) = best.map(|one| one.id) else { break };
                self.staff.send(unit, city);
            }
        }
        // Garrisons stay where they are, and may attack from there.
        let posted = std::mem::take(&mut self.staff.position.fought);
        self.reaches.retain(|id, _| !posted.contains(id));
    }

    fn close_with_the_enemy(&mut self) {
        let field = self.staff.field();
        for target in self.campaign.ranked_targets(&field, |hex| field.converge(hex, &self.reaches))
        {
            let field = self.staff.field();
            let assault =
                self.campaign.assault(&field, target, &field.converge(target, &self.reaches));
            let tasks: Vec<_> =
                assault.iter().flat_map(|one| &one.force).map(|one| (one.id, one.hex)).collect();
            let (camp, ground) =
                (field.position.phase.camp(), Stakes { defenders: 0, ground: 100 * MIPP });
            let is_likely = assault
                .is_some_and(|one| field.game.prospect(camp, one.column, ground) > 60 * MIPP);
            self.stormed.extend(is_likely.then_some(target));
            tasks.into_iter().for_each(|(unit, hex)| self.staff.send(unit, hex));
        }
    }

    /// The strongest go first, so that the weaker can shelter with them.
    fn march(&mut self, to_objective: Option<&Reach>) {
        let field = self.staff.field();
        let mut idle: Vec<(u32, UnitId)> = field
            .pieces
            .iter()
            .filter(|one| self.is_idle(one.id))
            .map(|one| (one.factors().defense, one.id))
            .collect();
        idle.order_by(|(defense, _)| Reverse(*defense));
        for (_, unit) in idle {
            let field = self.staff.field();
            if let Some(hex) =
                field.piece(unit).and_then(|piece| self.best_stop(&field, &piece, to_objective))
            {
                self.staff.send(unit, hex);
            }
        }
    }

    fn best_stop(
        &self,
        field: &Field<'_>,
        piece: &Piece<'_>,
        to_objective: Option<&Reach>,
    ) -> Option<Hex> {
        let way_left = |hex| {
            let points = to_objective.map(|reach| reach.cost(hex).unwrap_or(Points::whole(200)));
            points.map_or(0, |points| points.in_quarters().min(4_000) as i32 * HEADWAY / 4)
        };
        let cost = |hex: Hex| {
            way_left(hex)
                + self.exposure(field, piece, hex) * self.campaign.caution / 100
                + i32::from(hex != piece.hex)
        };
        let open = self.reaches.get(&piece.id)?.hexes().map(|(hex, _)| hex);
        let mut stops: Vec<(i32, Hex)> = open
            .filter(|hex| field.check_halt(&[*piece], *hex).is_ok())
            .map(|hex| (cost(hex), hex))
            .collect();
        stops.sort_unstable();
        // Supply is slow to trace, so it is asked only of the stops that could be the best.
        let hunger =
            HUNGER * if piece.is(Mobility::Foot) { 1 } else { piece.factors().attack as i32 };
        let (least, first) = *stops.first()?;
        let mut near_best =
            stops.into_iter().take_while(|(cost, _)| *cost < least + hunger).map(|(_, hex)| hex);
        near_best.find(|hex| field.in_supply(&piece.at(*hex))).or(Some(first))
    }
}
