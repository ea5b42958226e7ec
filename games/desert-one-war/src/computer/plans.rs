//! The autopilot: it takes what scores, and attacks at good odds. Audits replay it, so it never changes.

use std::cmp::Reverse;

use crate::actions::names::ALL;
use crate::actions::{refit, set_up};
use crate::computer::appraisal::GOOD_ODDS;
use crate::computer::staff::{Staff, at_least, attack_order, strike_order};
use crate::rules::combat::{Arena, Battle, may_be_a_wave};
use crate::rules::counters::{Counter, Kind, Trait};
use crate::rules::field::{Field, ids};
use crate::rules::moves::{Due, Move};
use crate::rules::position::Phase;
use crate::rules::special_operations::{Mission, Raid};
use crate::{DesertOneWar, Viewpoint};
use fieldpost_rules::board::{Hex, Odds};
use fieldpost_rules::{Instruction, Sorting, UnitId};

impl Staff<'_> {
    pub fn reinforce(&mut self) {
        let unit = self.field().restorable().next();
        self.order(unit.map(|unit| Move::Restore { unit }));
        if self.field().suggestion().is_some() {
            let order = set_up::SET_UP.order().set(&set_up::LAYOUT, set_up::Layout::Suggested);
            self.orders.push(Instruction::order(order));
        }
    }

    /// Hostages first. A seizure is left for the last turn, when the least can go wrong.
    fn raid(&mut self) {
        for unit in self.waiting(|counter| counter.kind == Kind::Sof) {
            let field = self.field();
            let last_turn = self.position.turn == self.game.scenario.turns;
            let missions =
                [Mission::Rescue, Mission::Recon, Mission::RaiseKurds, Mission::Seize].into_iter();
            let play = missions
                .filter(|mission| {
                    last_turn == (*mission == Mission::Seize) || *mission == Mission::Rescue
                })
                .find_map(|mission| {
                    let raids = field
                        .mission_sites(mission)
                        .into_iter()
                        .map(|hex| Raid::new(unit.id, hex, mission));
                    let open = raids.filter(|raid| field.check_raid(raid).is_ok());
                    open.max_by_key(|raid| {
                        (field.mission_modifier(mission, raid.hex), field.stake(raid.hex))
                    })
                });
            self.order(play.map(|raid| Move::Insert { raid }));
        }
    }

    /// Paratroops open airfields, and the rest follow. Marines wait for their ships.
    fn airlift(&mut self) {
        let mut units = self.waiting(|counter| counter.kind != Kind::Marine);
        units.order_by(|one| {
            (
                !one.kind.is_airborne(),
                !one.kind.is_airmobile(),
                one.kind == Kind::Air,
                Reverse(one.combat),
            )
        });
        for unit in units {
            let field = self.field();
            if field.airlift_price(unit).is_none_or(|price| price > self.position.atp)
                || unit.is(Trait::Carrier)
            {
                continue;
            }
            let open = self
                .game
                .land
                .airfields()
                .filter(|hex| field.check_airlift(&[unit.id], *hex).is_ok());
            let garrison = |hex: &Hex| {
                field.stack(*hex, self.position.side).filter(|piece| piece.is_ground()).count()
            };
            let hex = match unit.kind {
                Kind::Air | Kind::Base => {
                    open.filter(|hex| field.has_room(*hex, &[unit])).max_by_key(garrison)
                }
                _ => field.appraise(unit).best(open),
            };
            self.order(hex.map(|hex| Move::Airlift { units: vec![unit.id], hex }));
        }
    }

    fn sealift(&mut self) {
        let mut units =
            self.waiting(|counter| counter.kind.is_ground() && counter.nation.is_expeditionary());
        units.order_by(|one| (one.kind != Kind::Marine, Reverse(one.combat)));
        for (index, unit) in units.iter().enumerate() {
            let field = self.field();
            let ships = field.ships(Kind::Awg).count();
            if ships == 0 || field.piece(unit.id).is_some() {
                continue;
            }
            let partner = units
                .get(index + 1)
                .filter(|next| next.kind == Kind::Marine && units.len() - index > ships);
            let load: Vec<UnitId> =
                std::iter::once(unit).chain(partner).map(|one| one.id).collect();
            let beaches = self
                .game
                .land
                .coast
                .iter()
                .copied()
                .filter(|hex| field.check_sealift(&load, *hex).is_ok());
            let hex = field.appraise(unit).best(beaches);
            self.order(hex.map(|hex| Move::Sealift { units: load, hex }));
        }
    }

    /// Against each enemy stack, weakest first, the fewest aircraft that make both fights good.
    fn fly(&mut self) {
        let (field, side) = (self.field(), self.position.side);
        let mut wings: Vec<_> = field
            .ready_to_fly()
            .into_iter()
            .map(|one| (one, field.mission_radius(one, false)))
            .collect();
        wings.order_by(|(one, _)| Reverse(u32::from(one.combat) + u32::from(one.air_defense)));
        let mut targets: Vec<Hex> = field.targets().into_iter().collect();
        let gap = |hex: &Hex| {
            field
                .own()
                .filter(|piece| piece.is_ground())
                .map(|piece| piece.hex.distance(*hex))
                .min()
        };
        targets.order_by(|hex| (gap(hex).map(|gap| gap / 3), Reverse(field.stake(*hex))));
        let mut plays = Vec::new();
        for hex in targets {
            let defenders: Vec<_> = field.stack(hex, side.enemy()).collect();
            let flak: u32 =
                defenders.iter().map(|piece| u32::from(piece.counter.air_defense)).sum();
            let ground = ids(defenders.iter().filter(|piece| piece.is_ground()));
            let target = field.assess(&Battle::new(Arena::Strike, hex, Vec::new(), ground));
            let odds = |flight: &[&Counter]| {
                let total = |factor: fn(&Counter) -> u8| {
                    flight.iter().map(|one| u32::from(factor(one))).sum::<u32>()
                };
                let strike = Odds::of(total(|one| one.combat), target.defense)
                    .shifted(target.shifts.values().sum());
                (flak == 0 || total(|one| one.air_defense) >= 3 * flak).then_some(strike)
            };
            let mut flight: Vec<&Counter> = Vec::new();
            for (wing, _) in wings.iter().filter(|(_, radius)| radius.to(hex).is_some()) {
                let wanted = odds(&flight) < Some(GOOD_ODDS.shifted(2))
                    && flight.iter().all(|one| one.nation == wing.nation);
                if wanted && field.has_room(hex, &[flight.as_slice(), &[*wing]].concat()) {
                    flight.push(wing);
                }
            }
            if odds(&flight) > Some(Odds::EVEN) {
                let units: Vec<UnitId> = flight.iter().map(|one| one.id).collect();
                wings.retain(|(wing, _)| !units.contains(&wing.id));
                plays.push(Move::Fly { units, hex, refuel: false });
            }
        }
        plays.into_iter().for_each(|play| self.order(Some(play)));
    }

    fn strike(&mut self) {
        let field = self.field();
        let mut guns = field.ships(Kind::Sag).next().is_some();
        let mut orders = Vec::new();
        for hex in field
            .targets()
            .into_iter()
            .filter(|hex| field.presence(*hex, self.position.side).flying)
        {
            let gunfire = field.site(hex).coast && std::mem::take(&mut guns);
            let order = strike_order(hex, gunfire);
            orders.push(Instruction::order(order).only_if(at_least(Odds::EVEN.shifted(1))));
        }
        self.orders.extend(orders);
    }

    /// Each unit in turn goes to the best hex that it can reach.
    fn march(&mut self) {
        let field = self.field();
        let mut movers: Vec<_> = field.own().filter(|piece| field.can_move(piece)).collect();
        movers.order_by(|piece| Reverse(field.strength(piece)));
        for id in ids(&movers) {
            let field = self.field();
            let Some(piece) = field.piece(id) else { continue };
            let by_land = |hex: &Hex| {
                field.site(*hex).is_land()
                    && !(piece.is(Kind::Hovercraft) && piece.hex.distance(*hex) > 1)
            };
            let mut hexes: Vec<Hex> = field
                .reach(&[piece], piece.hex)
                .hexes()
                .map(|(hex, _)| hex)
                .filter(by_land)
                .collect();
            if piece.counter.kind.is_airmobile() {
                let by_air = field.helicopter_radius(piece.counter).nearest_first(&self.game.land);
                let is_open = field.may_touch_down(piece.counter);
                hexes.extend(by_air.into_iter().filter(by_land).filter(|hex| is_open(*hex)));
            }
            // Of equals the last wins, so a unit with nothing to gain stays.
            hexes.push(piece.hex);
            let mut without = self.position.clone();
            without.units.remove(&id);
            let best =
                Field::new(self.game, &without, self.known).appraise(piece.counter).best(hexes);
            let play = best
                .filter(|hex| *hex != piece.hex)
                .and_then(|hex| field.journey(&[id], &[], hex, None).ok());
            self.order(play);
            self.position.moved.insert(id);
        }
    }

    fn attack(&mut self) {
        let mut targets: Vec<Hex> = self.field().targets().into_iter().collect();
        targets.order_by(|hex| Reverse(self.field().stake(*hex)));
        for hex in targets {
            let field = self.field();
            let force = field.strongest_contingent(field.able_to_attack(hex));
            let (units, human_wave) = (ids(&force), may_be_a_wave(&force));
            if !field
                .plan_attack(hex, &units, human_wave)
                .is_ok_and(|battle| field.assess(&battle).column >= GOOD_ODDS)
            {
                continue;
            }
            let vanguard = force.iter().filter(|piece| {
                !piece.counter.is_static() && field.stake(piece.hex) < field.stake(hex)
            });
            let order = attack_order(hex, &units, human_wave, &ids(vanguard));
            self.orders.push(Instruction::order(order).only_if(at_least(GOOD_ODDS)));
            self.position.fought.extend(units);
        }
    }
}

impl DesertOneWar {
    pub(super) fn autopilot(&self, seat: Viewpoint<'_>) -> Vec<Instruction> {
        let mut staff = Staff::new(self, seat);
        match Due::of(seat.position) {
            Due::Phase(Phase::SetUp | Phase::Uprising | Phase::Reinforcement) => staff.reinforce(),
            Due::Phase(Phase::Refit) if staff.field().refit_all().is_some() => {
                staff
                    .orders
                    .push(Instruction::order(refit::REFIT.order().with(&refit::UNITS, [ALL])));
            }
            Due::Phase(Phase::SpecialOperations) => staff.raid(),
            Due::Phase(Phase::AirTransport) => staff.airlift(),
            Due::Phase(Phase::AirMovement) => staff.fly(),
            Due::Phase(Phase::AirStrikes) => staff.strike(),
            Due::Phase(Phase::Movement) => staff.march(),
            Due::Phase(Phase::Amphibious) => staff.sealift(),
            Due::Phase(Phase::Combat) => staff.attack(),
            _ => {}
        }
        staff.orders
    }
}
