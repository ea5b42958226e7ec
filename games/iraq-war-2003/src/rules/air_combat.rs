//! Air combat (5.5) and anti-air fire (5.6).

use crate::rules::charts::Function;
use crate::rules::counters::{Camp, Plane};
use crate::rules::field::Field;
use crate::rules::options::Optional;
use crate::rules::play::Play;
use crate::rules::position::{Mission, Target};
use crate::rules::rulings::{Ruling, Shot};
use fieldpost_rules::{Better, Die, Sorting, UnitId};

/// What a US or British ground unit fires with (7.2).
const WESTERN_FIREPOWER: u32 = 2;

/// An aircraft whose turn it is to fire.
pub struct Shooter {
    pub id: UnitId,
    pub camp: Camp,
    pub value: u32,
    /// Those it may fire at, the one with a mission to fulfil first.
    pub targets: Vec<UnitId>,
}

impl Field<'_> {
    pub fn air_value(&self, id: UnitId) -> u32 {
        self.game.counters.air.get(&id).map_or(0, Plane::air)
    }

    /// The aircraft that fire next and together: those of the highest value, the Iraqis first.
    fn volley(&self, mission: &Mission) -> Vec<Shooter> {
        let side = self.position.side;
        let mut shooters = Vec::new();
        for (camp, own, other) in
            [(side, mission.group, mission.reply), (side.enemy(), mission.reply, mission.group)]
        {
            for id in own.units().filter(|id| !mission.fired.contains(id)) {
                // 5.5(4): only escorts and interceptors fire at bombers and supporters.
                let open = other
                    .units()
                    .filter(|one| own.fighter == Some(id) || other.fighter == Some(*one));
                let targets = open.filter(|one| !self.is_untouchable(*one)).collect();
                shooters.push(Shooter { id, camp, value: self.air_value(id), targets });
            }
        }
        shooters.retain(|one| one.value > 0 && !one.targets.is_empty());
        let highest = shooters.iter().map(|one| one.value).max();
        shooters.retain(|one| Some(one.value) == highest);
        shooters.order_by(|one| one.camp != Camp::Iraq);
        shooters
    }

    /// The next aircraft whose owner must pick its target.
    pub fn undecided(&self, mission: &Mission) -> Option<Shooter> {
        self.volley(mission)
            .into_iter()
            .find(|one| one.targets.len() > 1 && !mission.aims.contains_key(&one.id))
    }

    /// The firepower of each shot at a side's aircraft over a target (6.3, 7.2, 13.3, 16.4).
    pub fn flak(&self, mission: &Mission, camp: Camp) -> Vec<u32> {
        if let Some(site) = self.site_of(mission.target) {
            let guns = site.boxes.iter().filter(|one| {
                one.kind == Function::AntiAir && !self.position.destroyed.contains(&one.id)
            });
            return guns.map(|one| one.firepower.into()).collect();
        }
        let (below, hex) = match (mission.target, self.hex_of(mission.target)) {
            (Target::Unit(id), Some(hex)) => (self.survivors(&[id]), hex),
            (Target::Battle(_), Some(hex)) => (self.combatants(&mission.attackers, hex), hex),
            _ => return Vec::new(),
        };
        let western = camp == Camp::Iraq && below.iter().any(|piece| piece.nation.is_western());
        let batteries = self.of(camp.enemy()).filter(|piece| {
            piece.counter.firepower > 0
                && !piece.disrupted
                && piece.hex.distance(hex) <= 1
                && self.game.uses(Optional::AntiAir)
        });
        batteries
            .map(|piece| piece.counter.firepower.into())
            .chain(western.then_some(WESTERN_FIREPOWER))
            .collect()
    }
}

impl Play<'_, '_> {
    /// One die to hit, and a second to destroy.
    fn shoot(&mut self, camp: Camp, value: u32, purpose: &'static str) -> (Vec<u32>, Shot) {
        let mut dice = Vec::new();
        for failure in [Shot::Missed, Shot::Aborted] {
            let die = self.table.roll(Die::six(purpose).favouring(camp, Better::Low));
            dice.push(die);
            if die > value {
                return (dice, failure);
            }
        }
        (dice, Shot::Destroyed)
    }

    fn suffer(&mut self, index: usize, unit: UnitId, shot: Shot) {
        if let Some(mission) =
            self.position.missions.get_mut(index).filter(|_| shot != Shot::Missed)
        {
            mission.group.remove(unit);
            mission.reply.remove(unit);
        }
        if shot == Shot::Destroyed {
            self.remove(unit);
        }
    }

    /// Fires one volley. False if nobody was left to fire.
    pub fn fire_volley(&mut self, index: usize) -> bool {
        let Some(mission) = self.position.missions.get(index).cloned() else { return false };
        let volley = self.field().volley(&mission);
        for Shooter { id, camp, value, targets } in &volley {
            self.position
                .missions
                .get_mut(index)
                .into_iter()
                .for_each(|mission| mission.fired.push(*id));
            let Some(&target) = mission.aims.get(id).or(targets.first()) else { continue };
            let (dice, result) = self.shoot(*camp, *value, "air-combat");
            self.table.rule(Ruling::AirCombat { unit: *id, target, value: *value, dice, result });
            self.suffer(index, target, result);
        }
        !volley.is_empty()
    }

    /// The guns fall silent at the first hit, since more would add nothing (6.3).
    pub fn fire_anti_air(&mut self, index: usize) {
        let Some(mission) = self.position.missions.get(index).cloned() else { return };
        let side = self.position.side;
        for (camp, strike) in [(side, mission.group.strike), (side.enemy(), mission.reply.strike)] {
            let Some(target) = strike else { continue };
            let field = self.field();
            let shots =
                if field.is_untouchable(target) { Vec::new() } else { field.flak(&mission, camp) };
            for value in shots {
                let (dice, result) = self.shoot(camp.enemy(), value, "anti-air");
                self.table.rule(Ruling::AntiAir { target, value, dice, result });
                self.suffer(index, target, result);
                if result != Shot::Missed {
                    break;
                }
            }
        }
    }
}
