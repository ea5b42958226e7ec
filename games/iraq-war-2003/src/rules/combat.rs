//! Ground combat (13.0 to 13.4) and artillery support (16.3).

use serde::{Deserialize, Serialize};

use crate::rules::charts::{BEST, WORST};
use crate::rules::counters::{Arm, Plane};
use crate::rules::field::{Field, Piece, counters, ids};
use crate::rules::geography::{City, Terrain};
use crate::rules::options::Optional;
use crate::rules::play::Play;
use crate::rules::position::{Group, Mission, Step, Target};
use crate::rules::rulings::Ruling;
use crate::rules::stacking::one_division;
use fieldpost_rules::board::{Hex, Odds};
use fieldpost_rules::fault::require;
use fieldpost_rules::{Better, Die, Fault, UnitId};

/// How a combat's column is arrived at (13.3).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Assessment {
    pub attack: u32,
    pub defense: u32,
    /// The artillery whose values are among those totals.
    pub artillery: Vec<UnitId>,
    pub odds: Odds,
    /// Columns to the right for air support, and to the left for terrain.
    pub air: i32,
    pub terrain: i32,
    pub column: Odds,
}

impl<'a> Field<'a> {
    /// The enemy-held hexes that the moving side could attack from a hex.
    pub fn targets(&self, from: Hex) -> Vec<Hex> {
        self.game
            .land
            .overland(from)
            .filter(|hex| self.has_units(*hex, self.position.side.enemy()))
            .collect()
    }

    pub fn is_active(&self, units: &[UnitId]) -> bool {
        units.iter().any(|id| self.position.active.contains(id))
    }

    /// Units that have just moved, or that have not acted and now "move" no hexes (13.0).
    pub fn attackers(&self, units: &[UnitId]) -> Result<Vec<Piece<'a>>, Fault> {
        let stack = self.own_stack(units)?;
        if self.is_active(units) {
            for id in units {
                require!(
                    self.position.active.contains(id),
                    "13.2",
                    "{id} did not move with the others, or has attacked"
                );
            }
            return Ok(stack);
        }
        for id in units {
            require!(
                !self.position.moved.contains(id),
                "13.0",
                "{id} can attack only once, straight after its move"
            );
        }
        require!(
            self.position.missions.is_empty(),
            "13.1",
            "attacks are declared together only by units that moved together"
        );
        self.able(units).map(|(stack, _)| stack)
    }

    pub fn check_attack(&self, units: &[UnitId], hex: Hex, group: Group) -> Result<(), Fault> {
        if let Some(clear) = self.cleared_for(units) {
            return self.game.field(&clear).check_attack(units, hex, group);
        }
        let (stack, side) = (self.attackers(units)?, self.position.side);
        require!(self.has_units(hex, side.enemy()), "13.0", "there is no enemy in {hex}");
        for piece in &stack {
            let crossing = self.game.land.between(piece.hex, hex);
            require!(crossing.is_some(), "13.0", "{} is not next to {hex}", piece.id);
            require!(
                crossing.is_some_and(|side| side.dry),
                "13.3",
                "no attack crosses an all-water hexside"
            );
        }
        let again =
            self.position.missions.iter().any(|mission| mission.target == Target::Battle(hex));
        require!(!again, "13.2", "a stack's units that attack {hex} do so in one combat");
        let united = !self.game.uses(Optional::SameDivision) || one_division(&counters(&stack));
        require!(united, "16.11", "units of different divisions do not fight together");
        self.check_support(side, group, &self.combatants(units, hex))
    }

    /// 13.3(4).
    pub fn is_hindered(&self, piece: &Piece<'_>, hex: Hex) -> bool {
        let river = self.game.land.between(piece.hex, hex).is_some_and(|side| side.river.is_some());
        river && !matches!(piece.counter.arm, Arm::Artillery | Arm::AntiAir)
    }

    /// 13.3(6), 13.3(8).
    fn attack_value(&self, piece: &Piece<'_>, hex: Hex) -> u32 {
        let hindered = self.is_hindered(piece, hex);
        u32::from(piece.factors.0) >> (u32::from(hindered) + u32::from(!self.is_supplied(piece.id)))
    }

    /// 13.3(7).
    pub fn defense_value(&self, piece: &Piece<'_>) -> u32 {
        u32::from(piece.factors.1).div_ceil(1 + u32::from(piece.disrupted))
    }

    /// The artillery that adds its fire to these units' combat in a hex.
    pub fn guns(&self, friends: &[Piece<'_>], hex: Hex) -> Vec<Piece<'a>> {
        let serves = |gun: &Piece<'_>, friend: &Piece<'_>| {
            gun.nation == friend.nation
                && gun.counter.division.is_none_or(|own| friend.counter.division == Some(own))
        };
        let guns = self.pieces().iter().filter(|gun| {
            gun.counter.range > 0
                && self.game.uses(Optional::Artillery)
                && !gun.disrupted
                && gun.hex.distance(hex) <= gun.counter.range.into()
                && friends.iter().all(|friend| friend.id != gun.id)
                && friends.iter().any(|friend| serves(gun, friend))
        });
        guns.copied().collect()
    }

    /// 13.3(5), 16.9.
    pub fn cover(&self, hex: Hex) -> i32 {
        let (spot, chart) = (self.spot(hex), &self.game.charts.terrain);
        match spot.city {
            Some(City::Mega) => chart.mega_city.into(),
            Some(City::Major) => chart.major_city.into(),
            Some(City::Minor) => chart.minor_city.into(),
            None if self.is_mountain(hex) => i32::from(chart.swamp) + 1,
            None if spot.terrain == Terrain::Swamp => chart.swamp.into(),
            None => 0,
        }
    }

    /// `support` is the attacker's supporting aircraft and the defender's.
    pub fn assess(
        &self,
        attackers: &[Piece<'_>],
        hex: Hex,
        support: [Option<UnitId>; 2],
    ) -> Assessment {
        let defenders = self.stack(hex);
        let (ours, theirs) = (self.guns(attackers, hex), self.guns(&defenders, hex));
        let fire = |units: &[Piece<'_>]| {
            units.iter().map(|piece| self.attack_value(piece, hex)).sum::<u32>()
        };
        let attack = fire(attackers) + fire(&ours);
        let defense =
            defenders.iter().map(|piece| self.defense_value(piece)).sum::<u32>() + fire(&theirs);
        let [forward, back] = support.map(|id| {
            id.and_then(|id| self.game.counters.air.get(&id)).map_or(0, Plane::support) as i32
        });
        let odds =
            if attack == 0 { Odds::of(1, defense.max(2)) } else { Odds::of(attack, defense) };
        let (air, terrain) = (forward - back, self.cover(hex));
        let column = odds.shifted(air - terrain).clamp(WORST, BEST);
        Assessment {
            attack,
            defense,
            artillery: ids(&[ours, theirs].concat()),
            odds,
            air,
            terrain,
            column,
        }
    }

    pub fn assess_mission(&self, mission: &Mission) -> Option<Assessment> {
        let Target::Battle(hex) = mission.target else { return None };
        Some(self.assess(
            &self.survivors(&mission.attackers),
            hex,
            [mission.group.strike, mission.reply.strike],
        ))
    }

    pub fn steps(&self, piece: &Piece<'_>) -> u8 {
        1 + u8::from(piece.counter.reduced.is_some() && !self.position.reduced.contains(&piece.id))
    }
}

impl Play<'_, '_> {
    pub fn attack(&mut self, units: &[UnitId], hex: Hex, mut group: Group, more: bool) {
        if !units.iter().any(|id| self.position.active.contains(id)) {
            self.activate(units);
            self.check_visibility();
        }
        if self.position.grounded {
            group = Group::default();
        }
        self.position.active.retain(|id| !units.contains(id));
        self.declare(Mission::new(Target::Battle(hex), units.to_vec(), group));
        if !more || self.position.active.is_empty() {
            self.launch();
        }
    }

    /// 13.4. The defender takes its losses and retreats before the attacker.
    pub fn fight(&mut self, index: usize, mission: &Mission, hex: Hex) {
        let field = self.field();
        let (attackers, defenders) =
            (ids(&field.survivors(&mission.attackers)), ids(&field.stack(hex)));
        let Some(assessment) = field
            .assess_mission(mission)
            .filter(|_| !attackers.is_empty() && !defenders.is_empty())
        else {
            return;
        };
        let die = self.table.roll(Die::six("combat").favouring(self.position.side, Better::High));
        let result = self.game.charts.combat.result(assessment.column, die);
        let mut steps = Vec::new();
        for (units, effect) in [(&defenders, result.defender), (&attackers, result.attacker)] {
            steps.push(Step::Loss { units: units.clone(), steps: effect.steps });
            steps.extend(
                units.iter().filter(|_| effect.retreat).map(|&unit| Step::Retreat { unit }),
            );
        }
        steps.extend((!result.attacker.retreat).then_some(Step::Advance { mission: index }));
        self.position.pending.splice(..0, steps);
        let battle = Ruling::Battle { hex, attackers, defenders, assessment, die, result };
        self.table.rule_on(self.position, battle);
    }

    /// 13.4.1.
    pub fn lose_step(&mut self, unit: UnitId) {
        let has_back = self.game.counters.unit(unit).is_ok_and(|one| one.reduced.is_some());
        if has_back && self.position.reduced.insert(unit) {
            self.table.rule(Ruling::Reduced { unit });
        } else {
            self.remove(unit);
            self.table.rule(Ruling::Eliminated { unit });
        }
    }

    pub fn remove(&mut self, unit: UnitId) {
        let position = &mut *self.position;
        position.units.remove(&unit);
        for set in [&mut position.reduced, &mut position.disrupted, &mut position.unsupplied] {
            set.remove(&unit);
        }
        position.eliminated.insert(unit);
    }
}
