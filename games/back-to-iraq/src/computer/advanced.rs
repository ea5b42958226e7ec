//! How the computer player uses aircraft, headquarters, special operations forces and markers.

use std::cmp::Reverse;

use crate::BackToIraq;
use crate::actions::{airstrike, fly, mission, reveal};
use crate::computer::plans::{LIKELY_DIE, Plan};
use crate::computer::staff::Staff;
use crate::rules::advanced::airstrikes::{Aim, Aircraft, Raid};
use crate::rules::advanced::rulings::Flight;
use crate::rules::advanced::targets::Target;
use crate::rules::counters::{Camp, Mobility};
use crate::rules::field::{Field, Piece};
use crate::rules::position::Position;
use fieldpost_rules::board::{Hex, Points, Reach};
use fieldpost_rules::{Instruction, Sorting, UnitId};

/// How much nearer its goal an airmobile move must bring a unit.
const WORTH_A_LIFT: Points = Points::whole(5);

impl Field<'_> {
    /// How much the Coalition wants a marker gone; 0 if it is best left alone.
    fn menace(&self, hex: Hex) -> u32 {
        let targets = &self.position.targets;
        match targets.face_up.get(&hex) {
            None => u32::from(targets.face_down.contains(&hex)) * 2,
            Some(Target::Ssm | Target::Wmd) => 4,
            Some(Target::Infowar | Target::AirDefense) => 3,
            Some(Target::TerroristBase | Target::C4i | Target::Infrastructure) => 1,
            Some(Target::Hostages | Target::Uprising | Target::Deception) => 0,
        }
    }

    fn has_working_staff(&self, hex: Hex, camp: Camp) -> bool {
        self.headquarters_in(hex, camp).iter().any(|staff| !self.is_suppressed(staff))
    }

    /// The best use of what is left of one type of aircraft.
    fn best_raid(&self, aircraft: Aircraft) -> Option<Raid> {
        let open = self.air_targets(aircraft).into_iter();
        let front = |hex: &Hex| self.of(Camp::Coalition).map(|one| one.hex.distance(*hex)).min();
        let marker = |hex| self.menace(hex) > 0 && self.position.targets.can_be_attacked(hex);
        let (hex, aim, count) = match aircraft {
            Aircraft::SpecialOperationsWing => {
                let capital = |hex: &Hex| {
                    self.game.scenario.baghdad.contains(hex)
                        && self.air_aims(aircraft, *hex).contains(&Aim::City)
                };
                let worth_it = !self.wing_modifiers().is_empty() && self.position.mipps > 0;
                (open.filter(capital).find(|_| worth_it)?, Aim::City, 1)
            }
            Aircraft::Stealth => {
                let hex = open.filter(|hex| marker(*hex)).max_by_key(|hex| self.menace(*hex))?;
                (hex, Aim::Marker, if self.menace(hex) > 2 { 2 } else { 1 })
            }
            Aircraft::Surveillance => {
                let hidden = |hex: &Hex| self.position.targets.face_down.contains(hex);
                (open.filter(hidden).max_by_key(front)?, Aim::Marker, 1)
            }
            Aircraft::Conventional => {
                let hostages =
                    |hex| self.position.targets.face_up.get(&hex) == Some(&Target::Hostages);
                let worth = |hex: &Hex| {
                    self.menace(*hex) > 2
                        || self.has_working_staff(*hex, Camp::Militant) && !hostages(*hex)
                };
                let hex =
                    open.filter(worth).min_by_key(|hex| (self.menace(*hex) <= 2, front(hex)))?;
                (hex, *self.air_aims(aircraft, hex).first()?, 2)
            }
        };
        Some(Raid { hex, aircraft, count: self.aircraft_left(aircraft).min(count) as u8, aim })
    }

    /// What a side would attack in a hex by a mission, if anything.
    fn mission_wanted(&self, hex: Hex, camp: Camp) -> Option<Aim> {
        let hostages = self.position.targets.face_up.get(&hex) == Some(&Target::Hostages);
        self.mission_aims(hex, camp).into_iter().find(|aim| match aim {
            Aim::Marker => hostages || self.menace(hex) > 1,
            Aim::Headquarters => {
                camp == Camp::Militant && self.has_working_staff(hex, camp.enemy())
            }
            Aim::City | Aim::Units => camp == Camp::Militant,
        })
    }

    pub fn plan_missions(&self) -> Plan {
        let mut taken: Vec<(UnitId, Hex)> = Vec::new();
        let mut plan = Plan::new();
        for (piece, hex) in self.missions() {
            if let Some(aim) = self.mission_wanted(hex, piece.camp())
                && !taken.iter().any(|(unit, place)| *unit == piece.id || *place == hex)
            {
                taken.push((piece.id, hex));
                plan.push(Instruction::order(
                    mission::MISSION
                        .order()
                        .with(&mission::AT, [hex])
                        .with(&mission::BY, [piece.id])
                        .set(&mission::AIM, aim),
                ));
            }
        }
        plan
    }

    /// Shows the markers that work only face up.
    pub fn plan_reveals(&self) -> Plan {
        let works = self.may_be(Target::Infrastructure).filter(|hex| self.game.land.is_city(*hex));
        let open = self.may_be(Target::AirDefense).chain(self.may_be(Target::Infowar));
        let hexes: Vec<Hex> =
            open.chain(works).filter(|_| self.position.phase.camp() == Camp::Militant).collect();
        let order =
            (!hexes.is_empty()).then(|| reveal::REVEAL.order().with(&reveal::MARKERS, hexes));
        order.map(Instruction::order).into_iter().collect()
    }

    /// Where among `hexes` a special operations unit is best placed: on an unguarded
    /// marker, else as near a target as it can be, with friends or beside the fewest enemies.
    fn best_post(&self, piece: &Piece<'_>, hexes: impl Iterator<Item = Hex>) -> Option<Hex> {
        let (camp, map) = (piece.camp(), &self.game.land.map);
        let mut targets = self.mission_targets(camp);
        // Beside a garrison, and without a city to hide in, it would be hunted down for MIPPs.
        let safe = |hex| {
            camp == Camp::Militant || self.game.land.is_city(hex) || !self.holds(hex, camp.enemy())
        };
        targets.retain(|hex| safe(*hex) && self.mission_wanted(*hex, camp).is_some());
        targets.retain(|hex| {
            !self.of(camp).any(|other| {
                other.id != piece.id
                    && other.is(Mobility::SpecialOps)
                    && other.hex.distance(*hex) == 1
            })
        });
        let gap = |hex: Hex| {
            let toward = |target: &Hex| (target.distance(hex), Reverse(self.menace(*target)));
            targets.iter().map(toward).min()
        };
        let enemies =
            |hex| map.around(hex).filter(|(_, next)| self.holds(*next, camp.enemy())).count();
        hexes.min_by_key(|hex| {
            (gap(*hex), !self.holds(*hex, camp), enemies(*hex), *hex != piece.hex)
        })
    }

    /// The hex in reach from which a headquarters best serves its units and is safest.
    fn best_command_post(&self, staff: &Piece<'_>, goals: &[Reach]) -> Option<Hex> {
        let camp = staff.camp();
        let colleagues: Vec<Piece<'_>> = self
            .of(camp)
            .filter(|one| one.id != staff.id && one.counter.is_headquarters())
            .filter(|one| !self.is_suppressed(one) && self.has_lifeline(one))
            .collect();
        let need = |unit: Piece<'_>| {
            let alone = !colleagues.iter().any(|other| unit.is_within_reach_of(other));
            let needy = !unit.is(Mobility::SpecialOps) && !self.in_limited_source(&unit);
            u32::from(needy) * unit.factors().attack * if alone { 8 } else { 1 }
        };
        let needs: Vec<(Piece<'_>, u32)> = self.of(camp).map(|unit| (unit, need(unit))).collect();
        let rank = |hex: &Hex| {
            let served = needs.iter().filter(|(unit, _)| unit.is_within_reach_of(&staff.at(*hex)));
            let exposed = self.is_next_to(*hex, camp.enemy()) || self.in_zone(*hex, camp);
            let served = served.map(|(_, need)| need).sum::<u32>() / if exposed { 3 } else { 1 };
            let ahead = goals.iter().filter_map(|goal| goal.cost(*hex)).min();
            let ahead = ahead.filter(|_| camp == Camp::Coalition);
            (Reverse(served), ahead, *hex != staff.hex)
        };
        let reach =
            self.reach(&[*staff], staff.hex, if camp == Camp::Coalition { 6 } else { LIKELY_DIE });
        let mut hexes: Vec<Hex> = reach.hexes().map(|(hex, _)| hex).collect();
        hexes.retain(|hex| self.check_halt(&[*staff], *hex).is_ok());
        hexes.order_by(rank);
        hexes.into_iter().find(|hex| self.has_lifeline(&staff.at(*hex)))
    }

    /// Where a ground unit would best land: in supply, and nearest a goal.
    fn best_landing(&self, unit: UnitId, goals: &[Reach]) -> Option<Hex> {
        let counter = self.game.counters.units.get(&unit)?;
        let distance = |hex: Hex| goals.iter().filter_map(|goal| goal.cost(hex)).min();
        let now =
            self.piece(unit).and_then(|piece| distance(piece.hex)).unwrap_or(Points::UNLIMITED);
        let mut hexes: Vec<(Points, Hex)> =
            self.landings(unit).into_iter().filter_map(|hex| Some((distance(hex)?, hex))).collect();
        hexes.retain(|(then, hex)| {
            *then + WORTH_A_LIFT <= now && !self.is_next_to(*hex, Camp::Militant)
        });
        hexes.put_in_order();
        let landed = |hex| Piece { id: unit, hex, counter, reduced: false, dismounted: false };
        hexes.into_iter().map(|(_, hex)| hex).find(|hex| self.in_supply(&landed(*hex)))
    }
}

impl BackToIraq {
    pub(crate) fn plan_airstrikes(&self, mut position: Position) -> Plan {
        let mut plan = Plan::new();
        for aircraft in [
            Aircraft::SpecialOperationsWing,
            Aircraft::Stealth,
            Aircraft::Surveillance,
            Aircraft::Conventional,
        ] {
            while let Some(raid) = self.field(&position).best_raid(aircraft) {
                position.air.raids.push(raid);
                plan.push(Instruction::order(
                    airstrike::AIRSTRIKE
                        .order()
                        .with(&airstrike::AT, [raid.hex])
                        .set(&airstrike::AIRCRAFT, aircraft)
                        .set(&airstrike::COUNT, raid.count)
                        .set(&airstrike::AIM, raid.aim),
                ));
            }
        }
        plan
    }
}

impl Staff<'_> {
    fn fly(&mut self, unit: UnitId, hex: Hex, flight: Flight) {
        self.position.spend_flight(unit, flight);
        self.position.units.insert(unit, hex);
        self.position.moved.insert(unit);
        self.position.fought.insert(unit);
        self.plan.push(Instruction::order(
            fly::FLY.order().with(&fly::UNIT, [unit]).with(&fly::TO, [hex]),
        ));
    }

    /// Flies in the Israelis, and lifts one light unit that has no task if the 101st has none.
    pub fn plan_lifts(&mut self, goals: &[Reach]) {
        for unit in self.field().fliers() {
            let field = self.field();
            if let Ok((flight @ (Flight::Israeli | Flight::Airmobile), _)) =
                field.check_take_off(unit)
                && field
                    .piece(unit)
                    .is_none_or(|one| !one.has_vehicles() && !field.is_on_guard(&one))
                && let Some(hex) = field.best_landing(unit, goals)
            {
                self.fly(unit, hex, flight);
            }
        }
    }

    /// Special operations forces walk if a target is in reach, and otherwise fly if they can.
    pub fn plan_special_forces(&mut self) {
        for unit in self.free_units(|piece| piece.is(Mobility::SpecialOps)) {
            let field = self.field();
            let Some(piece) = field.piece(unit) else { continue };
            let reach = field.reach(&[piece], piece.hex, LIKELY_DIE);
            let open = reach.hexes().map(|(hex, _)| hex);
            let open: Vec<Hex> =
                open.filter(|hex| field.check_halt(&[piece], *hex).is_ok()).collect();
            let walk = field.best_post(&piece, open.iter().copied());
            let anywhere = open.iter().copied().chain(field.landings(unit));
            match (field.best_post(&piece, anywhere), walk) {
                (Some(far), _) if !open.contains(&far) => self.fly(unit, far, Flight::Airborne),
                (_, Some(near)) => self.send(unit, near),
                _ => {}
            }
        }
    }

    /// Headquarters move last, to where the other units have gone.
    pub fn plan_headquarters(&mut self, goals: &[Reach]) {
        for unit in self.free_units(|piece| piece.counter.is_headquarters()) {
            let field = self.field();
            let recovers = self.position.reconstitution.is_some();
            let staff = field.piece(unit).filter(|staff| !(recovers && field.is_suppressed(staff)));
            if let Some(hex) = staff.and_then(|staff| field.best_command_post(&staff, goals)) {
                self.send(unit, hex);
            }
        }
    }
}
