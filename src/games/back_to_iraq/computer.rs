//! The computer player. It gathers attacks that have good odds, sends the
//! rest of its units toward the cities that decide the game, and stays in supply.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::counters::{Camp, Mobility};
use super::field::{Field, Piece, ids};
use super::moves::Due;
use super::orders::Order;
use super::position::{Phase, Position, Sequence};
use super::stacking::Contingent;
use super::{BackToIraq, Seat};
use crate::board::{Hex, Odds, Points, Reach};
use crate::rules::{Computer, Condition, Instruction, Name, Names, Standing};

/// The river die that plans count on.
const LIKELY_DIE: u32 = 3;

type Plan = Vec<Instruction<Order>>;

impl Computer for BackToIraq {
    fn advise(&self, seat: Seat<'_>) -> Plan {
        let position = seat.position;
        let order = match Due::of(position) {
            Due::SetUp => Order::Setup { setup: Name::of("suggested") },
            Due::Reconstitution => Order::Reconstitution {
                reconstitution: Name::of(if position.reduced.len() > 2 {
                    "discretionary"
                } else {
                    "roll"
                }),
            },
            Due::Sequence => Order::Sequence {
                sequence: Name::of(if self.should_fight_first(position) {
                    "fight-first"
                } else {
                    "move-first"
                }),
            },
            Due::Movement => return self.plan_moves(position.clone()),
            Due::Combat => return self.plan_attacks(position.clone()),
            Due::Step(_) => return Plan::new(),
        };
        vec![Instruction::order(order)]
    }

    fn advise_standing(&self, seat: Seat<'_>) -> Vec<Standing> {
        let threatened = Condition { odds_at_least: Some(Odds::EVEN), ..Condition::default() };
        match seat.side.into() {
            Camp::Coalition => vec![Standing {
                when: Some(threatened),
                ..Standing::always("attacked", "support-with-101st")
            }],
            Camp::Militant => Vec::new(),
        }
    }
}

impl BackToIraq {
    /// Fighting first pays when a city, or two other hexes, can be attacked at once.
    fn should_fight_first(&self, position: &Position) -> bool {
        let now = Position {
            phase: Phase::CoalitionCombat,
            sequence: Some(Sequence::FightFirst),
            ..position.clone()
        };
        let field = self.field(&now);
        let ripe: Vec<Hex> = field
            .targets()
            .into_iter()
            .filter(|hex| field.muster(*hex, &field.able_to_attack(*hex)).is_some())
            .collect();
        ripe.len() > 2 || ripe.iter().any(|hex| self.land.is_city(*hex))
    }

    fn plan_attacks(&self, mut position: Position) -> Plan {
        let mut plan = self.field(&position).airlift();
        for target in self.field(&position).by_worth(self.field(&position).targets()) {
            let field = self.field(&position);
            let Some(force) = field.muster(target, &field.able_to_attack(target)) else { continue };
            let camp = position.phase.camp();
            let wanted = self.land.is_city(target) || camp == Camp::Coalition;
            let advancing = force
                .iter()
                .filter(|piece| wanted && !field.is_on_guard(piece))
                .map(|piece| piece.id);
            let order = Order::Attack {
                attack: Name::of(target),
                with: Some(Names::of(ids(&force))),
                advance: Some(Names::of(advancing)),
                loss: Names::default(),
            };
            let odds_at_least = Some(field.odds_wanted(target).0);
            plan.push(
                Instruction::order(order)
                    .only_if(Condition { odds_at_least, ..Condition::default() }),
            );
            position.fought.extend(ids(&force));
        }
        plan
    }

    fn plan_moves(&self, mut position: Position) -> Plan {
        let camp = position.phase.camp();
        let mut plan = self.field(&position).airlift();
        let mut send = |position: &mut Position, (id, hex)| {
            if position.units.insert(id, hex) != Some(hex) {
                plan.push(Instruction::order(Order::Move {
                    units: Names::of([id]),
                    to: Names::of([hex]),
                    via: Names::default(),
                }));
            }
            position.fought.insert(id);
        };
        // Marking units as having fought keeps each to one task.
        let already_fought = std::mem::take(&mut position.fought);
        position.moved.extend(
            self.field(&position)
                .of(camp)
                .filter(|piece| piece.is(Mobility::Airmobile) && already_fought.contains(&piece.id))
                .map(|piece| piece.id)
                .collect::<Vec<_>>(),
        );
        let field = self.field(&position);
        let free = |piece: &Piece<'_>| {
            field.check_free_to_move(piece).is_ok() && !field.is_on_guard(piece)
        };
        let reaches: BTreeMap<_, _> = field
            .of(camp)
            .filter(free)
            .map(|piece| (piece.id, field.reach(&[piece], piece.hex, LIKELY_DIE)))
            .collect();
        let goals = field.goals();

        for city in &goals {
            let field = self.field(&position);
            let can_enter = |piece: &Piece<'_>| {
                !position.fought.contains(&piece.id)
                    && reaches.get(&piece.id).is_some_and(|reach| reach.cost(*city).is_some())
            };
            let taker = field
                .of(camp)
                .filter(|_| self.controller(&position, *city) != camp)
                .find(can_enter)
                .map(|piece| (piece.id, *city));
            taker.into_iter().for_each(|task| send(&mut position, task));
        }
        let field = self.field(&position);
        for target in field.by_worth(field.of(camp.enemy()).map(|piece| piece.hex).collect()) {
            let field = self.field(&position);
            let force = field.muster(target, &field.converge(target, &reaches)).unwrap_or_default();
            let tasks: Vec<_> = force.iter().map(|piece| (piece.id, piece.hex)).collect();
            tasks.into_iter().for_each(|task| send(&mut position, task));
        }
        let marches: Vec<Reach> =
            goals.iter().map(|goal| self.field(&position).distances_to(*goal)).collect();
        for (id, reach) in &reaches {
            let field = self.field(&position);
            let idle = field.piece(*id).filter(|_| !position.fought.contains(id));
            let task = idle
                .and_then(|piece| field.best_march(&piece, reach, &marches))
                .map(|hex| (*id, hex));
            task.into_iter().for_each(|task| send(&mut position, task));
        }
        plan
    }
}

impl<'a> Field<'a> {
    /// The cities that decide the game: those the Coalition must take, and for
    /// the Militant side Kuwait City as well.
    fn goals(&self) -> Vec<Hex> {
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
    fn is_on_guard(&self, piece: &Piece<'_>) -> bool {
        const NEAR: u32 = 8;
        let threatened = || {
            self.of(piece.camp().enemy())
                .any(|enemy| enemy.hex.distance(piece.hex) <= NEAR && !enemy.is(Mobility::Static))
        };
        let weakest = || {
            let mobile =
                self.stack(piece.hex).into_iter().filter(|other| !other.is(Mobility::Static));
            mobile
                .min_by_key(|other| other.factors().attack)
                .is_some_and(|other| other.id == piece.id)
        };
        self.game.land.is_city(piece.hex)
            && (piece.camp() == Camp::Militant || weakest() && threatened())
    }

    /// The least odds worth attacking at, and the odds beyond which more units are wasted.
    fn odds_wanted(&self, target: Hex) -> (Odds, Odds) {
        let column = |ratio| Odds::of(ratio, 1);
        match self.position.phase.camp() {
            Camp::Coalition if self.game.land.is_city(target) => (column(2), column(6)),
            Camp::Coalition => (column(4), column(5)),
            Camp::Militant => (column(1), column(4)),
        }
    }

    /// Enemy hexes that matter, nearest a goal first.
    fn by_worth(&self, mut hexes: Vec<Hex>) -> Vec<Hex> {
        let goals = self.goals();
        hexes.sort_by_key(|hex| (goals.iter().map(|goal| goal.distance(*hex)).min(), *hex));
        hexes.dedup();
        hexes
    }

    /// The smallest force from `able` that gives the best odds worth having, if any does.
    fn muster(&self, target: Hex, able: &[Piece<'a>]) -> Option<Vec<Piece<'a>>> {
        let (least, enough) = self.odds_wanted(target);
        let mut able = able.to_vec();
        able.sort_by_key(|piece| {
            Reverse((piece.nation().is_great_power(), piece.factors().attack))
        });
        let lead = *able
            .first()
            .filter(|lead| lead.camp() == Camp::Militant || lead.nation().is_great_power())?;
        able.retain(|piece| Contingent::of(piece.counter) == Contingent::of(lead.counter));
        let odds = |size: &usize| self.assess(target, &able[..*size], None).column.min(enough);
        let size = (1..=able.len()).rev().max_by_key(odds).filter(|size| odds(size) >= least)?;
        able.truncate(size);
        Some(able)
    }

    /// Every unit that could attack a hex after moving, imagined in the hex it would use.
    fn converge(
        &self,
        target: Hex,
        reaches: &BTreeMap<crate::rules::UnitId, Reach>,
    ) -> Vec<Piece<'a>> {
        let mut pieces: Vec<Piece<'a>> = self.of(self.position.phase.camp()).collect();
        pieces.sort_by_key(|piece| Reverse(piece.factors().attack));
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
                let battle = self.assess(target, &[force.as_slice(), &[*posted]].concat(), None);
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
    fn distances_to(&self, goal: Hex) -> Reach {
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
    fn best_march(&self, piece: &Piece<'_>, reach: &Reach, marches: &[Reach]) -> Option<Hex> {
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

    /// Aerial supply for the strongest unit that has none.
    fn airlift(&self) -> Plan {
        let available =
            self.position.phase.camp() == Camp::Coalition && self.check_aerial_supply().is_ok();
        let needy = self.of(Camp::Coalition).filter(|piece| available && !self.in_supply(piece));
        let hex = needy.max_by_key(|piece| piece.factors().attack).map(|piece| piece.hex);
        hex.map(|hex| Instruction::order(Order::AerialSupply { aerial_supply: Name::of(hex) }))
            .into_iter()
            .collect()
    }
}
