//! Writing a phase's orders while following them on a copy of the position.

use crate::actions::{airlift, attack, fly, land, march, mission, place, restore, sealift, strike};
use crate::rules::counters::Counter;
use crate::rules::field::Field;
use crate::rules::moves::Move;
use crate::rules::position::Position;
use crate::{DesertOneWar, Secrets, Tabletop, Viewpoint};
use fieldpost_rules::board::{Hex, Odds};
use fieldpost_rules::chance::Loaded;
use fieldpost_rules::{Condition, Instruction, Order, Rules, UnitId};

/// A phase being planned on a copy of the position.
pub struct Staff<'a> {
    pub game: &'a DesertOneWar,
    pub position: Position,
    pub known: &'a Secrets,
    pub orders: Vec<Instruction>,
}

pub fn at_least(odds: Odds) -> Condition {
    Condition { odds_at_least: Some(odds), ..Condition::default() }
}

pub fn attack_order(hex: Hex, units: &[UnitId], human_wave: bool, advance: &[UnitId]) -> Order {
    attack::ATTACK
        .order()
        .with(&attack::TARGET, [hex])
        .with(&attack::WITH, units)
        .set(&attack::HUMAN_WAVE, human_wave)
        .with(&attack::ADVANCE, advance)
}

pub fn strike_order(hex: Hex, gunfire: bool) -> Order {
    strike::STRIKE.order().with(&strike::TARGET, [hex]).set(&strike::GUNFIRE, gunfire)
}

/// The order that gives a move.
pub fn order_for(play: &Move) -> Option<Order> {
    let (units, to) = (play.entrants(), play.place());
    Some(match play {
        Move::Airlift { .. } => {
            airlift::AIRLIFT.order().with(&airlift::UNITS, units).with(&airlift::TO, to)
        }
        Move::Sealift { .. } => {
            sealift::SEALIFT.order().with(&sealift::UNITS, units).with(&sealift::TO, to)
        }
        Move::Fly { refuel, .. } => {
            fly::FLY.order().with(&fly::UNITS, units).with(&fly::TO, to).set(&fly::REFUEL, *refuel)
        }
        Move::March { units, .. } | Move::Airmobile { units, .. } => {
            march::MOVE.order().with(&march::UNITS, units).with(&march::TO, to)
        }
        Move::Insert { raid } => mission::MISSION
            .order()
            .set(&mission::TASK, raid.mission)
            .with(&mission::AT, to)
            .with(&mission::WITH, units),
        Move::Restore { unit } => restore::RESTORE.order().with(&restore::UNIT, [unit]),
        Move::Place { .. } => place::PLACE.order().with(&place::UNITS, units).with(&place::AT, to),
        Move::PlaceMarker { marker, .. } => {
            place::PLACE.order().with(&place::UNITS, [marker]).with(&place::AT, to)
        }
        Move::Land { units, base } => {
            land::LAND.order().with(&land::UNITS, units).with(&land::AT, [base])
        }
        _ => return None,
    })
}

impl<'a> Staff<'a> {
    pub fn new(game: &'a DesertOneWar, seat: Viewpoint<'a>) -> Self {
        Self { game, position: seat.position.clone(), known: seat.known, orders: Vec::new() }
    }

    pub fn field(&self) -> Field<'_> {
        Field::new(self.game, &self.position, self.known)
    }

    pub fn waiting(&self, wanted: impl Fn(&Counter) -> bool) -> Vec<&'a Counter> {
        let units: Vec<UnitId> =
            self.field().reserve(self.position.side).map(|counter| counter.id).collect();
        units
            .iter()
            .filter_map(|id| self.game.counters.units.get(id))
            .filter(|counter| wanted(counter))
            .collect()
    }

    /// Orders a move if it is legal, and plans on as if nothing interfered with it.
    pub fn order(&mut self, play: Option<Move>) {
        let Some(play) = play else { return };
        let mut dice = Loaded { side: self.position.side.into(), lucky: true };
        if self.game.play(&mut self.position, &play, &mut Tabletop::scratch(&mut dice)).is_ok() {
            self.position.pending.clear();
            self.orders.extend(order_for(&play).map(Instruction::order));
        }
    }
}
