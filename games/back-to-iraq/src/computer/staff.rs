//! A movement phase as it is being planned, and the autopilot's way to fill it.

use crate::BackToIraq;
use crate::actions::march;
use crate::computer::appraisal::is_combatant;
use crate::computer::plans::{LIKELY_DIE, Plan};
use crate::rules::counters::Mobility;
use crate::rules::field::{Field, Piece};
use crate::rules::position::Position;
use fieldpost_rules::board::{Hex, Reach};
use fieldpost_rules::{Instruction, SortedMap, UnitId};

/// A movement phase as it is being planned. Units that have a task are marked as having fought.
pub struct Staff<'a> {
    pub game: &'a BackToIraq,
    pub position: Position,
    pub plan: Plan,
}

impl Staff<'_> {
    pub fn field(&self) -> Field<'_> {
        self.game.field(&self.position)
    }

    pub fn send(&mut self, unit: UnitId, hex: Hex) {
        if self.position.units.insert(unit, hex) != Some(hex) {
            let order = march::MOVE.order().with(&march::UNITS, [unit]).with(&march::TO, [hex]);
            self.plan.push(Instruction::order(order));
        }
        self.position.fought.insert(unit);
    }

    /// The units of a sort that may move.
    pub fn free_units(&self, sort: impl Fn(&Piece<'_>) -> bool) -> Vec<UnitId> {
        let field = self.field();
        let free = |piece: &Piece<'_>| sort(piece) && field.hindrance(piece).is_none();
        field.of(self.position.phase.camp()).filter(free).map(|piece| piece.id).collect()
    }

    pub fn plan_moves(mut self) -> Plan {
        let camp = self.position.phase.camp();
        self.plan = self.field().airlift();
        let fought = std::mem::take(&mut self.position.fought);
        let grounded =
            self.free_units(|one| one.is(Mobility::Airmobile) && fought.contains(&one.id));
        self.position.moved.extend(&grounded);
        self.position.fought.extend(grounded);
        let field = self.field();
        let troops = self.free_units(|piece| is_combatant(piece) && !field.is_on_guard(piece));
        let reach = |piece: Piece<'_>| (piece.id, field.reach(&[piece], piece.hex, LIKELY_DIE));
        let reaches: SortedMap<_, _> = field.present(&troops).into_iter().map(reach).collect();
        let goals = field.goals();
        let marches: Vec<Reach> = goals.iter().map(|goal| field.distances_to(*goal)).collect();
        let targets = field.by_worth(field.of(camp.enemy()).map(|piece| piece.hex).collect());

        for city in goals {
            let idle = reaches.iter().filter(|(id, _)| !self.position.fought.contains(id));
            let taker =
                idle.filter(|(_, reach)| reach.cost(city).is_some()).map(|(id, _)| *id).next();
            if let Some(unit) = taker.filter(|_| self.game.controller(&self.position, city) != camp)
            {
                self.send(unit, city);
            }
        }
        for target in targets {
            let field = self.field();
            let force = field.muster(target, &field.converge(target, &reaches)).unwrap_or_default();
            let tasks: Vec<_> = force.iter().map(|piece| (piece.id, piece.hex)).collect();
            tasks.into_iter().for_each(|(unit, hex)| self.send(unit, hex));
        }
        self.plan_lifts(&marches);
        for (id, reach) in &reaches {
            let field = self.field();
            let idle = field.piece(*id).filter(|_| !self.position.fought.contains(id));
            if let Some(hex) = idle.and_then(|piece| field.best_march(&piece, reach, &marches)) {
                self.send(*id, hex);
            }
        }
        self.plan_special_forces();
        self.plan_headquarters(&marches);
        self.plan
    }
}
