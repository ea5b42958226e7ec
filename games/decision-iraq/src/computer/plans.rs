//! The computer player. It fills the most valuable boxes with its weakest units,
//! sends the others where an attack pays, and keeps a reserve on its index.

use std::cmp::Reverse;

use crate::actions::{
    attack, buy, declare, events, hyperwar, leader_node, march, mobilize, set_up,
};
use crate::computer::strong::{self, Operation};
use crate::computer::tactics::Clash;
use crate::rules::charts::{Column, Crt};
use crate::rules::chits::{Chit, Use};
use crate::rules::counters::Role;
use crate::rules::field::{Field, Piece};
use crate::rules::hands::{Secrets, holds, holds_hyperwar_chits};
use crate::rules::moves::{Due, March, Move, Purse};
use crate::rules::position::{HalfYear, Phase, Position, Step};
use crate::rules::regions::Spot;
use crate::rules::sides::Camp;
use crate::{DecisionIraq, Tabletop, Viewpoint};
use fieldpost_rules::chance::Loaded;
use fieldpost_rules::strategy::{Doctrines, Effort, Worth, doctrines};
use fieldpost_rules::{
    Computer, Condition, Id, Instruction, Name, Order, Side, Sorting, Standing, UnitId,
};

/// The index that it will not spend below, and the one above which it spends freely.
const RESERVE: u8 = 22;
const RICH: u8 = 60;
/// What an airstrike or an ISR chit must add to an attack, in tenths of a point.
const PRICE_OF_SUPPORT: i32 = 20;

impl Computer for DecisionIraq {
    fn advise(&self, seat: Viewpoint<'_>) -> Vec<Instruction> {
        let mut plan = Plan { game: self, position: seat.position.clone(), orders: Vec::new() };
        match seat.position.due() {
            Due::Phase(Phase::SetUp) => {
                plan.orders.push(set_up::SET_UP.order().with(&set_up::WHICH, ["suggested"]))
            }
            Due::Phase(Phase::Declaration) => {
                plan.orders.push(declare::DECLARE.order().set(&declare::NOW, true))
            }
            Due::Step(Step::Settle { .. }) => {
                plan.orders.push(events::SETTLED.order().set(&events::AGREED, true))
            }
            Due::Phase(Phase::Mobilization) => plan.mobilize(seat),
            Due::Phase(Phase::Hyperwar) if holds_hyperwar_chits(seat) => {
                let field = self.field(seat.position);
                let region = self.regions().filter(|id| !field.waverers(*id).is_empty());
                let defection = region.max_by_key(|id| field.waverers(*id).len());
                let order = hyperwar::HYPERWAR.order().with(&hyperwar::POINTS, ["deduct"]);
                plan.orders.push(order.with(&hyperwar::DEFECTION, defection));
            }
            Due::Phase(Phase::Movement) => plan.manoeuvre(),
            Due::Phase(Phase::Conflict) => plan.orders = attacks(&self.field(seat.position), seat),
            _ => {}
        }
        plan.orders.into_iter().map(Instruction::order).collect()
    }

    fn advise_standing(&self, seat: Viewpoint<'_>) -> Vec<Standing> {
        let for_points = |least, on, action| {
            let when = Some(Condition { points_at_least: Some(least), ..Condition::default() });
            Standing { when, ..Standing::always(on, action) }
        };
        let mut standing = vec![
            Standing::always("call-up", "declare"),
            Standing::always("enemy-chit", "negate"),
            for_points(4, "attacked", "tactical-edge"),
            for_points(4, "won", "infowar"),
        ];
        if Camp::from(seat.side) == Camp::Counterinsurgent {
            standing.push(Standing { limit: Some(1), ..for_points(5, "air-defence", "airstrike") });
        } else {
            // The Counterinsurgent starts low, and sudden death (5.2) is the Insurgent's best chance.
            let level = |track: &str, level| [(Name::of(track), level)].into();
            let (track_at_most, track_at_least) =
                (level("counterinsurgent", 45), level("insurgent", 30));
            let when = Some(Condition { track_at_most, track_at_least, ..Condition::default() });
            standing.push(Standing { when, ..Standing::always("points", "deduct") });
        }
        standing
    }

    fn doctrines(&self, seat: Viewpoint<'_>) -> Doctrines<Self> {
        doctrines(Operation::all(seat.side.into()))
    }

    fn effort(&self, seat: Viewpoint<'_>) -> Effort {
        strong::effort(seat.position)
    }

    fn worth(&self, position: &Position, _: &Secrets, side: Side) -> Worth {
        strong::worth(&self.field(position), side.into())
    }
}

/// Orders so far, and the position that they lead to.
pub struct Plan<'a> {
    pub game: &'a DecisionIraq,
    pub position: Position,
    pub orders: Vec<Order>,
}

impl Plan<'_> {
    /// Adds an order if its move is legal.
    pub fn attempt(&mut self, play: &Move, order: Order) -> bool {
        let mut dice = Loaded { side: self.position.phasing.into(), lucky: true };
        let made = self
            .game
            .make_move(&mut self.position, play, &mut Tabletop::scratch(&mut dice))
            .is_ok();
        self.orders.extend(made.then_some(order));
        made
    }

    /// The purse that can pay and still leave `keep` on the index.
    fn purse(&self, cost: u8, keep: u8) -> Option<Purse> {
        if self.position.done.call_up_points >= cost.max(1) {
            return Some(Purse::CallUp);
        }
        (self.position.netwar[self.position.phasing] >= keep.saturating_add(cost))
            .then_some(Purse::Netwar)
    }

    /// Buys the unit and place that `rate` likes best.
    fn buy_unit(
        &mut self,
        keep: u8,
        rate: impl Fn(&Field<'_>, Role, Spot, u8) -> Option<i32>,
    ) -> bool {
        let field = self.game.field(&self.position);
        let kinds = self.game.counters.kinds_for(field.phasing());
        let mut offers = Vec::new();
        for (kind, unit) in kinds.filter_map(|kind| Some((kind, field.spare_ids(kind).next()?))) {
            for at in self.game.spots() {
                if rate(&field, kind.role, at, 0).is_some()
                    && let Ok(cost) = field.price(kind, at)
                    && let Some(purse) = self.purse(cost, keep)
                    && field.entry_level(kind, purse).is_ok()
                {
                    offers.push((rate(&field, kind.role, at, cost), unit, at, purse));
                }
            }
        }
        offers.into_iter().max_by_key(|offer| offer.0).is_some_and(|(_, unit, at, purse)| {
            let order =
                mobilize::MOBILIZE.order().with(&mobilize::KINDS, [unit]).with(&mobilize::AT, [at]);
            self.attempt(&Move::Mobilize { unit, at, purse }, order)
        })
    }

    fn buy(&mut self, ware: &str, cost: u8, keep: u8, play: impl Fn(Purse) -> Move) -> bool {
        let order = buy::BUY.order().with(&buy::WARES, [ware]);
        self.purse(cost, keep).is_some_and(|purse| self.attempt(&play(purse), order))
    }

    fn mobilize(&mut self, seat: Viewpoint<'_>) {
        let (game, side) = (self.game, self.position.phasing);
        let field = game.field(seat.position);
        let rises = |one: &&Piece<'_>| field.check_use(&Use::Promote { unit: one.id }).is_ok();
        let best =
            field.of(side).filter(rises).max_by_key(|one| (one.at.underground, Reverse(one.level)));
        if let Some(piece) = best.filter(|_| holds(seat, Chit::LeaderNode)) {
            self.orders.push(leader_node::PROMOTE.order().with(&leader_node::RISING, [piece.id]));
        }
        // Near the end, points count for more than what they buy.
        let closing = self.position.turn.next() == HalfYear::LAST;
        let rich = if closing { 95 } else { RICH };
        while self.buy_unit(RESERVE, |field, role, at, cost| {
            (at.underground && role != Role::Base)
                .then(|| field.box_worth(at.region) - 10 * i32::from(cost))
        }) {}
        let chart = &game.charts.mobilization;
        while self.position.airstrikes < 2
            && self.buy("airstrike", chart.airstrike, RESERVE, |purse| Move::BuyAirstrike { purse })
        {
        }
        while self.position.chits[side] < 4
            && self.buy("chit", chart.chit[side], rich / 2 + 5, |purse| Move::BuyChit { purse })
        {
        }
        self.buy_unit(rich, |field, role, at, _| {
            let wanted = role == Role::Base && !field.has_base(side, at.region);
            wanted.then(|| field.box_worth(at.region) + i32::from(at.underground))
        });
        for _ in 0..8 {
            self.buy_unit(rich, |field, role, at, cost| {
                let danger = field.stack(side.enemy(), Spot::open(at.region)).count() as i32;
                let raider = i32::from(matches!(role, Role::Sof | Role::Jihadi | Role::Prt));
                let worth =
                    field.box_worth(at.region) - 20 * danger + 40 * raider - 3 * i32::from(cost);
                (role != Role::Base).then_some(worth)
            });
        }
    }

    fn march(&mut self, to: Spot, march: March) -> bool {
        let order = march::MOVE.order().with(&march::UNITS, &march.units).with(&march::TO, [to]);
        self.attempt(&Move::March(march), order)
    }

    fn manoeuvre(&mut self) {
        let start = self.position.clone();
        let (field, side) = (self.game.field(&start), start.phasing);
        let loose = field
            .of(side)
            .filter(|one| !one.at.underground && field.check_free_to_move(one).is_ok());
        let mut free: Vec<Mover<'_>> =
            loose.map(|piece| Mover { piece, marches: field.marches(piece) }).collect();

        let mut regions: Vec<Id> = self.game.iraq().collect();
        regions.order_by(|id| Reverse(field.box_worth(*id)));
        free.order_by(|one| (!one.piece.kind.is_conventional(), one.piece.face.conflict));
        for to in regions.iter().copied().map(Spot::under) {
            free.retain(|one| !one.way_to(to).is_some_and(|march| self.march(to, march)));
        }

        while let Some((region, group)) = best_raid(&field, &regions, &free) {
            regions.retain(|id| *id != region);
            let to = Spot::open(region);
            for mover in free.extract_if(.., |one| group.contains(&one.piece.id)) {
                mover.way_to(to).map(|march| self.march(to, march));
            }
        }

        // The rest keep out of the enemy's way and drift toward the boxes that are not theirs.
        let wanted = |id: &Id| self.game.in_iraq(*id) && field.controller(*id) != Some(side);
        let goals: Vec<Id> = self.game.regions().filter(wanted).collect();
        for mover in free {
            let rate = |at: Spot| {
                let routes = self.game.map.routes(at.region, 3, |_, _, _| true);
                let near = goals.iter().filter_map(|goal| {
                    Some(
                        field.box_worth(*goal) * (1 + field.free_boxes(*goal) as i32)
                            / (1 + routes.get(goal)?.len() as i32),
                    )
                });
                (!field.in_the_open(side.enemy(), at.region), near.max())
            };
            let staying = rate(mover.piece.at);
            let open = mover.marches.into_iter().filter(|(to, _)| !to.underground);
            let best = open.map(|(to, march)| (rate(to), to, march)).max_by_key(|way| way.0);
            if let Some((_, to, march)) = best.filter(|way| way.0 > staying) {
                self.march(to, march);
            }
        }
    }
}

struct Mover<'a> {
    piece: &'a Piece<'a>,
    marches: Vec<(Spot, March)>,
}

impl Mover<'_> {
    fn way_to(&self, to: Spot) -> Option<March> {
        self.marches.iter().find(|(spot, _)| *spot == to).map(|(_, march)| march.clone())
    }
}

/// The attack that pays best for the units that it takes.
fn best_raid(field: &Field<'_>, regions: &[Id], free: &[Mover<'_>]) -> Option<(Id, Vec<UnitId>)> {
    let mut best = None;
    let mut best_gain = 0;
    for &region in regions {
        let open = Spot::open(region);
        let exposed = field.in_the_open(field.phasing().enemy(), region);
        let target = Spot { region, underground: !exposed };
        let defenders = field.defenders(target);
        let near = free
            .iter()
            .filter(|one| one.piece.at == open || one.marches.iter().any(|(to, _)| *to == open));
        let mut near: Vec<Piece<'_>> = near.map(|one| Piece { at: open, ..*one.piece }).collect();
        near.order_by(|one| Reverse(one.face.conflict));
        for conventional in [true, false].into_iter().filter(|_| !defenders.is_empty()) {
            let group: Vec<_> =
                near.iter().filter(|one| one.kind.is_conventional() == conventional).collect();
            for attackers in (1..=group.len().min(8)).map(|size| &group[..size]) {
                let clash = Clash { target, attackers, defenders: &defenders };
                let gain = field.best_table(&clash).0 - 3 * (attackers.len() as i32 - 1);
                if gain > best_gain {
                    (best_gain, best) =
                        (gain, Some((region, attackers.iter().map(|one| one.id).collect())));
                }
            }
        }
    }
    best
}

/// Every attack that is owed or that pays. One on the underground lapses if the open is not cleared.
fn attacks(field: &Field<'_>, seat: Viewpoint<'_>) -> Vec<Order> {
    let side = field.phasing();
    let mut airstrikes = if side == Camp::Counterinsurgent { field.position.airstrikes } else { 0 };
    let mut scouts = seat.known.hands[side].iter().filter(|chit| **chit == Chit::Isr).count();
    let mut regions: Vec<Id> = field.targets().map(|target| target.region).collect();
    regions.dedup();
    regions.order_by(|id| {
        (field.position.done.regions.last() != Some(id), Reverse(field.box_worth(*id)))
    });
    let mut orders = Vec::new();
    for target in regions.into_iter().flat_map(|id| [Spot::open(id), Spot::under(id)]) {
        let (defenders, bound) = (field.defenders(target), field.bound_to_attack(target));
        let mut all = field.able_to_attack(target);
        all.retain(|one| !one.is(Role::Base));
        if defenders.is_empty() || all.is_empty() {
            continue;
        }
        let mut raiders = all.clone();
        raiders.retain(|one| !one.kind.is_conventional() || bound.contains(&one.id));
        let clash = |attackers| Clash { target, attackers, defenders: &defenders };
        let (mut gain, mut table) = field.best_table(&clash(&all));
        let mut with = None;
        let (raid_gain, raid_table) = field.best_table(&clash(&raiders));
        if !raiders.is_empty() && raid_gain > gain {
            (gain, table) = (raid_gain, raid_table);
            with = Some(raiders.iter().map(|one| one.id));
        }
        let on = |tables: &[Crt]| {
            let order = attack::ATTACK.order().with(&attack::TARGET, [target]);
            order.with(&attack::TABLE, tables.iter().map(|table| table.key()))
        };
        let mut order = on(&[table]);
        if let Some(units) = with {
            order = order.with(&attack::WITH, units);
        }
        let struck = |column| (field.expectation(&clash(&all), Crt::Kinetic, Some(column)), column);
        let strike = (0..=field.last_column().0).map(Column).map(struck).max();
        let scouted = field.expectation(&clash(&all), Crt::Kinetic, None);
        let fallback = on(&[Crt::Kinetic, Crt::Guerrilla]);
        let worth_it = |better: i32| better > gain.max(0) + PRICE_OF_SUPPORT;
        if target.underground && scouts > 0 && worth_it(scouted) {
            scouts -= 1;
            order = fallback.with(&attack::PLAY, ["isr"]);
        } else if let Some((_, column)) =
            strike.filter(|one| !target.underground && airstrikes > 0 && worth_it(one.0))
        {
            airstrikes -= 1;
            order = fallback.with(&attack::COLUMN, [column]);
        } else if gain <= 0 && field.owed_in(target.region) != Some(target) {
            continue;
        }
        orders.push(order);
    }
    orders
}
