//! The autopilot. It gathers attacks that have good odds, sends the
//! rest of its units toward the cities that decide the game, and stays in supply.

use crate::actions::{aerial_supply, attack, reconstitution, sequence, set_up, targets};
use crate::computer::staff::Staff;
use crate::rules::advanced::targets::Secrets;
use crate::rules::counters::Camp;
use crate::rules::field::{Field, Piece, ids};
use crate::rules::fire_support::Fire;
use crate::rules::moves::Due;
use crate::rules::position::{Phase, Position, Sequence};
use crate::{BackToIraq, Viewpoint};
use fieldpost_rules::actions::Words;
use fieldpost_rules::board::{Hex, Odds};
use fieldpost_rules::strategy::{Doctrines, Effort, Worth, doctrines};
use fieldpost_rules::{
    Computer, Condition, Instruction, Names, Order, Orders, Side, Standing, UnitId,
};

/// The river die that plans count on.
pub const LIKELY_DIE: u32 = 3;

pub type Plan = Vec<Instruction>;

pub fn reconstitution_order(rests: bool) -> Order {
    let way = if rests { reconstitution::DISCRETIONARY } else { reconstitution::ROLL };
    reconstitution::RECONSTITUTION.order().with(&reconstitution::WAY, [way])
}

pub fn sequence_order(fights_first: bool) -> Order {
    let way = if fights_first { sequence::FIGHT_FIRST } else { sequence::MOVE_FIRST };
    sequence::SEQUENCE.order().with(&sequence::WAY, [way])
}

impl Computer for BackToIraq {
    fn advise(&self, seat: Viewpoint<'_>) -> Plan {
        let position = seat.position;
        let order = match Due::of(position) {
            Due::SetUp => return self.view(seat).plan_set_up(),
            Due::Reconstitution => reconstitution_order(position.reduced.len() > 2),
            Due::Sequence => sequence_order(self.should_fight_first(position)),
            Due::Movement => {
                let staff = Staff { game: self, position: position.clone(), plan: Plan::new() };
                return [self.view(seat).plan_reveals(), staff.plan_moves()].concat();
            }
            Due::Airstrikes => return self.plan_airstrikes(position.clone()),
            Due::Combat => {
                return [self.field(position).plan_missions(), self.plan_attacks(position.clone())]
                    .concat();
            }
            Due::Step(_) | Due::Scuds | Due::NuclearStrike => return Plan::new(),
        };
        vec![Instruction::order(order)]
    }

    fn advise_standing(&self, seat: Viewpoint<'_>) -> Vec<Standing> {
        let at_odds = |ratio, on, action| Standing {
            when: Some(Condition {
                odds_at_least: Some(Odds::of(ratio, 1)),
                ..Condition::default()
            }),
            ..Standing::always(on, action)
        };
        let mut standing = Vec::new();
        match seat.side.into() {
            Camp::Coalition => {
                standing.push(at_odds(1, "attacked", "support-with-101st"));
                standing.push(at_odds(2, "chemicals", "use"));
            }
            Camp::Militant => {
                let cities =
                    self.scenario.cities_to_take.keys().flat_map(|one| self.land.cities(*one));
                let mut gas = at_odds(1, "chemicals", "use");
                if let Some(when) = &mut gas.when {
                    (when.place, when.odds_at_most) = (Names::of(cities), Some(Odds::of(5, 1)));
                }
                standing.push(gas);
                // With the war as good as lost, the risk of a strategic response is worth running.
                let losing = self.shortfalls(seat.position).is_empty();
                standing.extend(losing.then(|| Standing::always("nuclear-strike", "launch")));
            }
        }
        standing.retain(|order| self.arises(order.on.as_str()));
        standing
    }

    fn doctrines(&self, seat: Viewpoint<'_>) -> Doctrines<Self> {
        doctrines(self.view(seat).campaigns(seat.side.into()))
    }

    fn effort(&self, seat: Viewpoint<'_>) -> Effort {
        self.view(seat).effort()
    }

    fn worth(&self, position: &Position, _: &Secrets, side: Side) -> Worth {
        self.field(position).worth(side.into())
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
            let fires = field.fires_for(target, &force);
            let order = field.attack_order(target, &force, advancing, &fires);
            let odds_at_least = Some(field.odds_wanted(target).0);
            plan.push(
                Instruction::order(order)
                    .only_if(Condition { odds_at_least, ..Condition::default() }),
            );
            position.fought.extend(ids(&force));
            fires.into_iter().for_each(|fire| position.spend(fire, camp));
        }
        plan
    }
}

impl Field<'_> {
    /// The suggested set-up, with markers that the enemy cannot place.
    pub fn plan_set_up(&self) -> Plan {
        let units = (!self.unplaced().is_empty())
            .then(|| set_up::SET_UP.order().with(&set_up::LAYOUT, [set_up::SUGGESTED]));
        let markers = self.targets_are_due().then(|| {
            targets::TARGETS
                .order()
                .set(&targets::KINDS, Words(self.suggested_kinds()))
                .set(&targets::SHUFFLE, true)
        });
        units.into_iter().chain(markers).map(Instruction::order).collect()
    }

    pub fn attack_order(
        &self,
        target: Hex,
        force: &[Piece<'_>],
        advancing: impl Iterator<Item = UnitId>,
        fires: &[Fire],
    ) -> Order {
        attack::ATTACK
            .order()
            .with(&attack::TARGET, [target])
            .with(&attack::WITH, ids(force))
            .with(&attack::ADVANCE, advancing)
            .set(&attack::FIRES, Words(fires.to_vec()))
            .with(&attack::ONWARD, self.open_cities_beside(target))
    }

    /// Aerial supply for the strongest unit that has none.
    pub fn airlift(&self) -> Plan {
        let available =
            self.position.phase.camp() == Camp::Coalition && self.check_aerial_supply().is_ok();
        let needy = self.of(Camp::Coalition).filter(|piece| available && !self.in_supply(piece));
        let hex = needy.max_by_key(|piece| piece.factors().attack).map(|piece| piece.hex);
        hex.map(|hex| {
            Instruction::order(aerial_supply::AERIAL_SUPPLY.order().with(&aerial_supply::AT, [hex]))
        })
        .into_iter()
        .collect()
    }
}
