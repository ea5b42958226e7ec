//! The battle sequence (15.0 to 18.0, 25.0, 31.0).

use crate::rules::chaos::Chaos;
use crate::rules::charts::Firer;
use crate::rules::counters::{Arm, Asset, Iraqi, Pool, Unit};
use crate::rules::field::{Field, Umpire, all_differ, ids};
use crate::rules::position::{Battle, Cause, Step};
use crate::rules::rulings::{EdgeRoll, Reason, Ruling, Upshot};
use crate::rules::spaces::Terrain;
use fieldpost_rules::board::Odds;
use fieldpost_rules::fault::require;
use fieldpost_rules::words::count;
use fieldpost_rules::{Better, Fault, Id, Sorting, UnitId};

/// 14.7.
const MOST_REINFORCEMENTS: u8 = 4;
/// 15.3(9).
pub const ROUNDS: u8 = 2;
/// 5.3.
const IRREGULAR_LOSS: u8 = 2;

impl<'a> Field<'a> {
    pub fn check_fight(self, place: Id) -> Result<(), Fault> {
        let met = self.contested().contains(&place);
        require!(met, "15.1", "the two sides do not meet in {}", self.name(place));
        Ok(())
    }

    pub fn awaits_battle(self, at: Id) -> bool {
        let due = |step: &Step| matches!(step, Step::Engage { place, .. } if *place == at);
        self.position.pending.iter().any(due)
    }

    /// The CENTCOM units in the battle.
    pub fn engaged(self) -> Vec<&'a Unit> {
        self.position.battle.iter().flat_map(|battle| self.fighters(battle.place)).collect()
    }

    pub fn steps_engaged(self) -> u32 {
        self.engaged().into_iter().map(|unit| self.steps(unit)).sum()
    }

    /// The Iraqi units in the battle.
    pub fn foes(self) -> Vec<&'a Iraqi> {
        let Some(battle) = &self.position.battle else { return Vec::new() };
        let drawn = battle.reinforcements.iter().filter_map(|id| self.game.counters.iraqis.get(id));
        self.iraqis_at(battle.place).chain(drawn).collect()
    }

    pub fn iraqi_firepower(self) -> u32 {
        self.foes().iter().map(|foe| u32::from(foe.strength)).sum()
    }

    /// How many units come from the bin when a battle starts (8.2, 14.7).
    pub fn reinforcements_due(self) -> u8 {
        self.c2_number().min(MOST_REINFORCEMENTS)
    }

    /// 17.2.
    pub fn is_dug_in(self, place: Id) -> bool {
        self.space(place).terrain == Terrain::City && self.in_effect(Chaos::IraqisDigIn)
    }

    /// Whether a river or a city halves a unit's attack in a space (17.1 to 17.3, 35.3).
    pub fn is_hindered(self, unit: UnitId, place: Id) -> bool {
        let turn = &self.position.this_turn;
        turn.forded.contains(&unit) || self.is_dug_in(place) && !turn.engineers.contains(&place)
    }

    /// CENTCOM's strength in a space (17.4, 23.8(4), 23.9, 28.6).
    pub fn strength_in(self, place: Id, attacking: bool) -> u32 {
        let (mut whole, mut hindered, mut starved, mut both) = (0, 0, 0, 0);
        for unit in self.fighters(place) {
            let terrain = attacking && self.is_hindered(unit.id, place);
            *match (terrain, self.is_supported(unit.id)) {
                (false, true) => &mut whole,
                (true, true) => &mut hindered,
                (false, false) => &mut starved,
                (true, false) => &mut both,
            } += self.strength(unit);
        }
        whole + u32::div_ceil(hindered, 2) + u32::div_ceil(starved, 2) + u32::div_ceil(both, 4)
    }

    /// The most dice that CENTCOM's ground units can fire in the battle.
    pub fn firepower(self) -> u32 {
        let battle = self.position.battle.as_ref();
        battle.map_or(0, |one| self.strength_in(one.place, one.cause.centcom_attacks()))
    }

    /// CENTCOM's strength to Iraq's in the battle at hand.
    pub fn odds(self) -> Odds {
        Odds::of(self.firepower(), self.iraqi_firepower())
    }

    /// The dice of one air strike in the battle (31.2, 31.5).
    pub fn air_power(self) -> u32 {
        let sheltered = |one: &Battle| one.cause.centcom_attacks() && self.is_dug_in(one.place);
        let halved = self.position.battle.as_ref().is_some_and(sheltered);
        u32::from(self.game.counters.air_strength).div_ceil(1 + u32::from(halved))
    }

    /// What adds 1 to Iraq's roll for the edge: an asymmetric unit, and an ambush (25.1, 37.5).
    /// Then to CENTCOM's: an asymmetric unit, and ISR (11.3).
    pub fn edge_bonuses(self) -> [[bool; 2]; 2] {
        let Some(battle) = &self.position.battle else { return [[false; 2]; 2] };
        let watched = self.position.this_turn.watched.contains(&battle.place);
        [
            [self.foes().iter().any(|foe| foe.is_asymmetric()), battle.cause == Cause::Ambush],
            [self.engaged().iter().any(|unit| unit.asymmetric), watched],
        ]
    }

    pub fn check_air(self, strikes: u8, dice: u32) -> Result<(), Fault> {
        self.check_assets(Asset::Air, strikes.into(), "30.1")?;
        let most = u32::from(strikes) * self.air_power();
        require!(dice <= most, "31.2", "these air strikes roll at most {most} dice");
        Ok(())
    }

    /// 16.7.
    pub fn check_fire(self, dice: u32) -> Result<(), Fault> {
        let most = self.firepower();
        require!(dice <= most, "16.7", "your units can fire at most {most} dice");
        Ok(())
    }

    /// 16.3.
    pub fn check_targets(self, hits: u32, units: &[UnitId]) -> Result<(), Fault> {
        let foes = self.foes();
        let present = units.iter().all(|id| foes.iter().any(|foe| foe.id == *id));
        let sound = present && all_differ(units) && units.len() == hits as usize;
        require!(sound, "16.3", "name {} in the battle", count(hits, "Iraqi unit"));
        Ok(())
    }

    /// Those preferred; then the fronts that lose least by turning over; then the weakest.
    pub fn spread_losses(self, hits: u32, prefer: &[UnitId]) -> Vec<UnitId> {
        let mut steps = Vec::new();
        for unit in self.engaged() {
            let strength = self.strength(unit);
            let back = unit.reduced.map(u32::from).filter(|_| self.steps(unit) > 1);
            steps.extend(back.map(|back| (false, strength.saturating_sub(back), unit.id)));
            steps.push((true, back.unwrap_or(strength), unit.id));
        }
        steps.put_in_order();
        let mut rest: Vec<UnitId> = steps.into_iter().map(|(.., id)| id).collect();
        let first = prefer
            .iter()
            .filter_map(|id| Some(rest.remove(rest.iter().position(|one| one == id)?)));
        let first: Vec<UnitId> = first.collect();
        first.into_iter().chain(rest).take(hits as usize).collect()
    }

    /// 16.3, 16.5.
    pub fn check_losses(self, hits: u32, units: &[UnitId]) -> Result<(), Fault> {
        require!(units.len() == hits as usize, "16.3", "you must take {}", count(hits, "hit"));
        let engaged = self.engaged();
        for id in units {
            let steps =
                engaged.iter().find(|unit| unit.id == *id).map_or(0, |unit| self.steps(unit));
            let taken = units.iter().filter(|other| *other == id).count();
            require!(taken <= steps as usize, "16.5", "{id} has {} here", count(steps, "step"));
        }
        Ok(())
    }
}

impl Umpire<'_, '_> {
    /// 15.3(1), 15.3(2), 28.2, 37.5.
    pub fn engage(&mut self, place: Id, cause: Cause) {
        let centcom = ids(self.field().fighters(place));
        if centcom.is_empty() && cause != Cause::Fedayeen {
            return;
        }
        self.position.this_turn.acted = true;
        self.reveal_units(place);
        let iraqis: Vec<UnitId> = self.field().iraqis_at(place).map(|one| one.id).collect();
        let picks = match cause {
            Cause::Fedayeen => 1,
            Cause::Ambush => self.field().reinforcements_due(),
            _ if iraqis.is_empty() => return,
            Cause::Counterattack => 0,
            Cause::Attack | Cause::RollingAttack => self.field().reinforcements_due(),
        };
        self.rule(Ruling::Battle { place, cause, centcom, iraqis });
        let reinforcements = self.reinforce(place, picks);
        let raided = Some(place).filter(|_| !reinforcements.is_empty());
        self.position.battle = Some(Battle { place, cause, round: 0, reinforcements });
        self.position.schedule([Step::AirSupport, Step::Round]);
        self.drive_back_logistics(raided);
    }

    /// 27.3, 27.6. The bin is full between battles (27.4).
    fn reinforce(&mut self, place: Id, picks: u8) -> Vec<UnitId> {
        let mix = &self.game.counters;
        let mut bin: Vec<UnitId> = mix.pool(Pool::Reinforcement).map(|one| one.id).collect();
        let drawn = (0..picks).filter_map(|_| self.draw(&mut bin, "iraqi-reinforcement"));
        let is_real = |id: &UnitId| mix.iraqis.get(id).is_some_and(|one| one.arm != Arm::Deception);
        let (units, decoys): (Vec<UnitId>, Vec<UnitId>) = drawn.partition(is_real);
        if picks > 0 {
            self.rule(Ruling::Reinforced { place, units: units.clone(), decoys });
        }
        units
    }

    /// 15.3(4), 15.3(5), 11.3, 25.1, 31.6, 37.5.
    pub fn begin_round(&mut self) {
        let field = self.game.field(self.position);
        let (own, foes) = (field.engaged(), field.foes());
        let battle = field.position.battle.as_ref();
        let Some(&Battle { place, round, .. }) = battle else { return };
        if own.is_empty() || foes.is_empty() {
            return self.review();
        }
        let [iraqi_bonus, bonus] =
            field.edge_bonuses().map(|[one, other]| u32::from(one) + u32::from(other));
        let iraq =
            EdgeRoll { roll: self.roll("iraqi-tactical-edge", Better::Low), bonus: iraqi_bonus };
        let centcom = EdgeRoll { roll: self.roll("tactical-edge", Better::High), bonus };
        let to_beat = iraq.roll + iraq.bonus + u32::from(self.game.theater.space(place).stronghold);
        let (first, volleys) = match centcom.roll + centcom.bonus >= to_beat {
            true => (Firer::Centcom, [Step::Fire, Step::IraqiFire, Step::Review]),
            false => (Firer::Iraq, [Step::IraqiFire, Step::Fire, Step::Review]),
        };
        let round = (round + 1).min(ROUNDS);
        self.position.battle.iter_mut().for_each(|battle| battle.round = round);
        self.table.rule_on(self.position, Ruling::Edge { round, iraq, centcom, first });
        self.position.schedule(volleys);
    }

    /// 16.2, 16.4.
    fn volley(&mut self, firer: Firer, strength: u32, dice: u32) -> u32 {
        let (purpose, better) = match firer {
            Firer::Air => ("air-strike", Better::High),
            Firer::Centcom => ("fire", Better::High),
            Firer::Iraq => ("iraqi-fire", Better::Low),
        };
        let rolls: Vec<u32> = (0..dice).map(|_| self.roll(purpose, better)).collect();
        let column = self.game.charts.battle.column(firer);
        let hits = rolls.iter().filter(|roll| column.read(**roll)).count() as u32;
        self.table.rule_on(self.position, Ruling::Fire { firer, strength, rolls, hits });
        hits
    }

    /// 16.6, 31.4.
    fn shoot(&mut self, firer: Firer, strength: u32, dice: u32) {
        let hits = self.volley(firer, strength, dice);
        let excess = hits.saturating_sub(self.field().foes().len() as u32);
        if excess > 0 && self.game.revision > 1 {
            // Nobody is left to choose among, and the kills are scored first.
            let foes: Vec<UnitId> = self.field().foes().iter().map(|foe| foe.id).collect();
            self.destroy(&foes);
        } else {
            self.position.schedule([Step::Targets { hits: hits - excess }]);
        }
        self.score(Reason::Overkill, -(excess as i32));
    }

    /// 15.3(3), 31.2.
    pub fn strike_from_the_air(&mut self, strikes: u8, dice: u32) {
        if strikes > 0 {
            self.use_up(Asset::Air, strikes);
            self.shoot(Firer::Air, u32::from(strikes) * self.field().air_power(), dice);
        }
    }

    pub fn fire_on_the_ground(&mut self, dice: u32) {
        self.shoot(Firer::Centcom, self.field().firepower(), dice);
    }

    /// 16.7: Iraq fires all that it has.
    pub fn return_fire(&mut self) {
        let strength = self.field().iraqi_firepower();
        if strength > 0 && !self.field().engaged().is_empty() {
            let hits = self.volley(Firer::Iraq, strength, strength);
            self.position.schedule([Step::Losses { hits }]);
        }
    }

    /// 5.2, 18.6, 27.2.
    pub fn destroy(&mut self, units: &[UnitId]) {
        let (chart, mut points) = (&self.game.charts.victory, 0);
        for iraqi in units.iter().filter_map(|id| self.game.counters.iraqis.get(id)) {
            self.position.iraqis.remove(&iraqi.id);
            if let Some(battle) = &mut self.position.battle {
                battle.reinforcements.retain(|id| *id != iraqi.id);
            }
            if iraqi.pool != Pool::Reinforcement {
                self.position.destroyed.insert(iraqi.id);
            }
            points += i32::from(match iraqi.pool {
                _ if iraqi.guard => chart.guard,
                Pool::Reinforcement => chart.reinforcement,
                _ => chart.other,
            });
        }
        if !units.is_empty() {
            self.rule(Ruling::Destroyed { units: units.to_vec() });
            self.score(Reason::Kills, points);
        }
    }

    /// 16.5.
    pub fn take_losses(&mut self, units: &[UnitId]) {
        let mut cost = 0;
        for unit in units.iter().filter_map(|id| self.game.counters.units.get(id)) {
            if self.field().steps(unit) > 1 {
                self.position.reduced.insert(unit.id);
                self.rule(Ruling::Reduced { unit: unit.id });
                cost += i32::from(self.game.charts.victory.reduced);
            } else {
                cost += self.eliminate(unit.id, false);
            }
        }
        self.score(Reason::Casualties, -cost);
    }

    /// Takes a unit off the map, and returns the points that this costs (5.3, 18.5).
    pub fn eliminate(&mut self, unit: UnitId, trapped: bool) -> i32 {
        self.position.units.remove(&unit);
        self.position.reduced.remove(&unit);
        self.position.unsupported.remove(&unit);
        self.rule(Ruling::Eliminated { unit, trapped });
        let irregular = self.game.counters.unit(unit).is_ok_and(Unit::is_irregular);
        if irregular { IRREGULAR_LOSS } else { self.game.charts.victory.eliminated }.into()
    }

    /// 15.3(6), 18.1 to 18.4, 20.1, 28.7.
    pub fn review(&mut self) {
        let Some(Battle { place, cause, round, .. }) = self.position.battle.clone() else { return };
        if self.field().foes().is_empty() {
            self.close_battle(Upshot::Won);
            if cause.centcom_attacks() {
                self.position.schedule([Step::Pursuit { from: place }]);
            }
        } else if self.field().engaged().is_empty() {
            self.close_battle(Upshot::Lost);
            self.drive_back_logistics(None);
        } else {
            self.position.schedule([if round < ROUNDS { Step::FightOn } else { Step::Withdrawal }]);
        }
    }

    /// The reinforcements go back in the bin (27.4).
    pub fn close_battle(&mut self, result: Upshot) {
        if let Some(Battle { place, .. }) = self.position.battle.take() {
            self.rule(Ruling::BattleOver { place, result });
        }
    }
}
