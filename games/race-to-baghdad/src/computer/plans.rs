//! The computer player: it grinds down Iraqi command, takes the strongholds and holds what pays.

use std::cmp::{Ordering, Reverse};

use crate::actions::set_up::{LAYOUT, Layout, SET_UP};
use crate::actions::{attack, engineer, isr, march, missions, purchases, strike};
use crate::computer::habits::Habits;
use crate::computer::marching_orders::Posting;
use crate::rules::counters::{Asset, Unit};
use crate::rules::field::{Field, ids};
use crate::rules::moves::Work;
use crate::rules::position::{Phase, Position};
use crate::rules::spaces::Bridge;
use crate::rules::victory::VP_TO_WIN;
use crate::{RaceToBaghdad, Viewpoint};
use fieldpost_rules::strategy::{Doctrine, Doctrines, Effort, Worth, doctrines};
use fieldpost_rules::{
    Computer, Condition, Id, Instruction, Name, Order, Side, Sorting, Standing, Task, UnitId,
};

impl Computer for RaceToBaghdad {
    fn advise(&self, seat: Viewpoint<'_>) -> Vec<Instruction> {
        Habits::AUTOPILOT.advise(self, seat)
    }

    fn advise_standing(&self, seat: Viewpoint<'_>) -> Vec<Standing> {
        Habits::AUTOPILOT.standing(self, seat)
    }

    fn doctrines(&self, _: Viewpoint<'_>) -> Doctrines<Self> {
        doctrines(Habits::strong())
    }

    /// A turn takes about four files.
    fn effort(&self, _: Viewpoint<'_>) -> Effort {
        Effort { plans: 10, samples: 6, variations: 0, finalists: 4, replies: 16 }
    }

    fn worth(&self, position: &Position, _: &Self::Secrets, _: Side) -> Worth {
        self.field(position).prospects()
    }
}

impl Doctrine<RaceToBaghdad> for Habits {
    fn advise(&self, game: &RaceToBaghdad, seat: Viewpoint<'_>) -> Vec<Instruction> {
        let (field, position) = (game.field(seat.position), seat.position);
        let (orders, look_again) = match position.phase {
            _ if !position.pending.is_empty() => return Vec::new(),
            Phase::Activation | Phase::Deployment => (
                [vec![SET_UP.order().set(&LAYOUT, Layout::Suggested)], field.purchases(self)]
                    .concat(),
                false,
            ),
            Phase::JointStrike => (field.joint_strike(self), true),
            Phase::Mobilization => (field.purchases(self), false),
            Phase::Intelligence => (field.reconnaissance(), true),
            Phase::Maneuver if !position.this_turn.acted => {
                (field.columns(field.maneuvers(self)), true)
            }
            Phase::Combat => (field.attacks(self), true),
            Phase::Logistics if !position.this_turn.acted => (field.supply_work(), false),
            Phase::SpecialOperations => (field.raids(), false),
            _ => return Vec::new(),
        };
        // It gets the game back after the dice, and never plans on what it has only imagined.
        // A stop with a condition waits for its phase, and leaves battles to the plans.
        let certain =
            Condition { track_at_least: [(Name::of("turn"), 1)].into(), ..Condition::default() };
        let stop = (look_again && !orders.is_empty())
            .then(|| Instruction::plain(Task::Stop).only_if(certain));
        orders.into_iter().map(Instruction::order).chain(stop).collect()
    }

    fn standing(&self, _: &RaceToBaghdad, _: Viewpoint<'_>) -> Vec<Standing> {
        let winning = [(Name::of("final-vp"), VP_TO_WIN)].into();
        let when = Some(Condition { track_at_least: winning, ..Condition::default() });
        vec![Standing { when, ..Standing::always("victory", "declare") }]
    }
}

impl Field<'_> {
    fn label(self, place: Id) -> Name {
        Name::of(self.name(place))
    }

    fn engineers_to(self, at: Id, work: Work) -> Order {
        engineer::ENGINEER.order().with(&engineer::AT, [self.label(at)]).set(&engineer::WORK, work)
    }

    fn purchases(self, habits: &Habits) -> Vec<Order> {
        let (position, mut orders) = (self.position, Vec::new());
        let mut purse = position.vp - habits.reserve;
        let mut afford = |cost: i32| (cost <= purse).then(|| purse -= cost).is_some();
        let fighting = !self.holds_every_stronghold();
        for buy in Asset::ALL.into_iter().filter(|asset| fighting || *asset == Asset::Sof) {
            let lacking = habits.establishment[buy].saturating_sub(self.owned(buy));
            let count = lacking.min(self.assets_for_sale(buy));
            if count > 0 && afford(self.price(buy, count)) {
                orders.push(
                    purchases::BUY
                        .order()
                        .set(&purchases::ASSET, buy)
                        .set(&purchases::COUNT, count),
                );
            }
        }
        let worn = self.forces().map(|(unit, _)| unit).filter(|unit| {
            self.check_refit(unit.id).is_ok()
                && (unit.airborne || unit.strength > habits.refit_above)
        });
        let refit = ids(worn
            .filter(|unit| fighting && afford(self.game.charts.costs.of(unit.role).refit.into())));
        orders.extend(
            (!refit.is_empty())
                .then(|| purchases::REFIT.order().with(&purchases::WORN_UNITS, refit)),
        );
        let unit =
            self.reinforcement(habits, position.vp - habits.reserve - purse).filter(|_| fighting);
        orders.extend(unit.map(|id| purchases::MOBILIZE.order().with(&purchases::NEW_UNITS, [id])));
        orders
    }

    /// The strongest airborne unit that spare points will buy, after `spent` on other things.
    /// No other kind reaches the front in time to repay its price.
    fn reinforcement(self, habits: &Habits, spent: i32) -> Option<UnitId> {
        let prizes: i32 = self.strongholds_left().map(|at| i32::from(self.space(at).vp)).sum();
        let spare = self.projected_vp() + prizes - VP_TO_WIN - habits.margin;
        let budget = spare.min(self.position.vp - habits.reserve) - spent;
        let cost = |unit: &Unit| i32::from(self.game.charts.costs.of(unit.role).buy);
        let fliers = self.for_sale().filter(|unit| unit.airborne && unit.strength > 1);
        let offers = fliers.filter(|unit| cost(unit) <= budget);
        offers.max_by_key(|unit| (unit.strength, Reverse(cost(unit)))).map(|unit| unit.id)
    }

    /// Everything goes against a strong command; later, only teams with no raid to make.
    fn joint_strike(self, habits: &Habits) -> Vec<Order> {
        let ready = self.position.ready;
        let air = match self.c2_number().cmp(&habits.strike_from) {
            Ordering::Less => 0,
            Ordering::Equal => ready.air / 3,
            Ordering::Greater => ready.air,
        };
        let idle = ready.sof.saturating_sub(self.position.targets.len() as u8);
        let sof = if self.c2_number() > habits.sof_above { idle } else { 0 };
        let order = strike::STRIKE.order().set(&strike::AIR, air).set(&strike::SOF, sof);
        (air > 0 || sof > 0).then_some(order).into_iter().collect()
    }

    /// Looks at the strongholds still to take, so as to find ambushes and gain the edge.
    fn reconnaissance(self) -> Vec<Order> {
        let mut places: Vec<Id> = self.strongholds_left().collect();
        places.order_by(|place| {
            (!self.position.hidden_targets.contains(place), self.enemies(*place))
        });
        let watched = places.into_iter().take(self.position.ready.isr.into());
        let watched: Vec<Name> = watched.map(|place| self.label(place)).collect();
        (!watched.is_empty())
            .then(|| isr::ISR.order().with(&isr::SPACES, watched))
            .into_iter()
            .collect()
    }

    /// Mends a bridge if there is one to mend, and then moves the logistics units.
    fn supply_work(self) -> Vec<Order> {
        let banks = self.position.blown.iter().flat_map(|bridge| bridge.0);
        let mut mendable = banks.filter(|at| {
            self.check_engineer(*at, Work::Bridge, self.broken_bridges(*at).next()).is_ok()
        });
        let Some(at) = mendable.next() else { return self.columns(self.hauls()) };
        let mut mended = self.position.clone();
        mended.ready.engineer -= 1;
        let span = self.broken_bridges(at).next().map(|far| Bridge::between(at, far));
        mended.this_turn.repairs.extend(span);
        let repair = self.engineers_to(at, Work::Bridge);
        [vec![repair], self.columns(self.game.field(&mended).hauls())].concat()
    }

    /// One order for each run of units that go to one place in one way.
    fn columns(self, postings: Vec<Posting>) -> Vec<Order> {
        let columns = postings.chunk_by(|one, other| (one.to, one.by) == (other.to, other.by));
        let order = |column: &[Posting]| {
            let lead = column.first()?;
            let order = march::MOVE.order().with(&march::UNITS, column.iter().map(|one| one.unit));
            Some(order.with(&march::TO, [self.label(lead.to)]).set(&march::BY, lead.by))
        };
        columns.filter_map(order).collect()
    }

    /// The hardest battles come first, while there are air strikes and engineers for them.
    fn attacks(self, habits: &Habits) -> Vec<Order> {
        let mut places: Vec<Id> = self.contested().into_iter().collect();
        places.order_by(|place| Reverse((self.enemies(*place), self.worth(*place))));
        let walled =
            places.iter().filter(|at| self.check_engineer(**at, Work::Assault, None).is_ok());
        let engineers = walled
            .take(self.position.ready.engineer.into())
            .map(|at| self.engineers_to(*at, Work::Assault));
        let distances = self.distances();
        let distance = |place: Id| distances.get(&place).copied().unwrap_or(usize::MAX);
        let plan = |&place: &Id| {
            let mut force: Vec<_> = self.pursuers(place).collect();
            force.order_by(|unit| Reverse(self.strength(unit)));
            if self.worth(place) > 0 && force.len() == self.fighters(place).count() {
                force.pop();
            }
            let strength = force.iter().map(|unit| self.strength(unit)).sum();
            let onward = self.game.theater.map.around(place).map(|(next, _)| next).filter(|next| {
                let safe = !self.is_hostile(*next)
                    || !self.space(*next).stronghold && self.can_take(habits, *next, strength);
                safe && distance(*next) < distance(place) && force.len() <= self.room(*next)
            });
            let onward: Vec<Name> =
                onward.filter(|_| !force.is_empty()).map(|next| self.label(next)).collect();
            let air = self
                .space(place)
                .stronghold
                .then(|| (self.enemies(place) + usize::from(habits.extra_air)) as u8);
            let order = attack::ATTACK
                .order()
                .with(&attack::SPACE, [self.label(place)])
                .set(&attack::AIR, air)
                .set(&attack::FIGHT_ON_AT, habits.fight_on_at)
                .with(&attack::PURSUE, &onward);
            if onward.is_empty() { order } else { order.with(&attack::WITH, ids(force)) }
        };
        engineers.chain(places.iter().map(plan)).collect()
    }

    fn raids(self) -> Vec<Order> {
        let exposed =
            self.position.targets.iter().filter(|(place, _)| self.check_capture(**place).is_ok());
        let mut exposed: Vec<_> = exposed.collect();
        exposed.order_by(|(_, id)| Reverse(self.game.counters.targets.get(id).map(|one| one.vp)));
        let capture: Vec<Name> = exposed.into_iter().map(|(place, _)| self.label(*place)).collect();
        let places = self.game.theater.ids();
        let empty =
            |at: &Id| self.worth(*at) > 0 && !self.is_occupied(*at) && !self.is_hostile(*at);
        let fallow = places.filter(empty).filter(|at| self.check_uprising(*at).is_ok());
        let guerrillas: Vec<Name> = fallow.map(|place| self.label(place)).collect();
        let any = !capture.is_empty() || !guerrillas.is_empty();
        let order = missions::CAPTURE.order().with(&missions::TARGETS, capture);
        any.then(|| order.with(&missions::ALSO_RAISE, guerrillas)).into_iter().collect()
    }
}
