//! Fighting a battle step by step: support, the die, losses and the advance
//! (11.7 to 11.12, 11.23, 12.4, 12.6).

use super::charts::{Column, Effect, Mark};
use super::counters::{Camp, Mobility};
use super::field::{Field, Piece, ids};
use super::moves::{Due, Move};
use super::position::{Battle, Position, Step};
use super::rulings::{MippCause, Ruling};
use super::{BackToIraq, Table};
use crate::board::Hex;
use crate::rules::fault::require;
use crate::rules::words::list;
use crate::rules::{Better, Die, Fault, UnitId};

impl<'a> Field<'a> {
    /// The units now in the hex being fought over.
    pub fn defenders(&self) -> Vec<Piece<'a>> {
        self.position.battle.as_ref().map(|battle| self.stack(battle.hex)).unwrap_or_default()
    }

    /// Whether an attacker may advance into the emptied hex (11.23, 12.4).
    fn check_advancer(&self, piece: &Piece<'_>, hex: Hex) -> Result<(), Fault> {
        require!(
            !piece.is(Mobility::Airmobile),
            "12.4",
            "{} never advances after combat",
            piece.id
        );
        require!(!piece.is(Mobility::Static), "2.8", "{} is static and never moves", piece.id);
        let way = piece
            .hex
            .direction_to(hex)
            .ok_or_else(|| Fault::against("11.23", format!("{} is not next to {hex}", piece.id)))?;
        self.terrain_cost(piece.mobility(), piece.hex, way)
            .map_err(|barrier| self.barrier_fault(barrier, piece.hex, hex, piece.camp()))?;
        self.game
            .no_go(piece.nation(), hex)
            .map_or(Ok(()), |no_go| Err(self.game.no_go_fault(no_go, hex)))
    }

    /// The attackers that could advance, each taken alone.
    pub fn advancers(&self) -> Vec<Piece<'a>> {
        let Some(battle) = self
            .position
            .battle
            .as_ref()
            .filter(|battle| self.stacks.at(battle.hex).camp().is_none())
        else {
            return Vec::new();
        };
        let mut able = self.present(&battle.attackers);
        able.retain(|piece| self.check_advancer(piece, battle.hex).is_ok());
        able
    }

    /// Of `wanted`, best first, those that may advance and fit.
    pub fn advance_of(&self, wanted: &[UnitId]) -> Vec<UnitId> {
        let able = ids(&self.advancers());
        let mut going = Vec::new();
        for piece in self.present(wanted).into_iter().filter(|piece| able.contains(&piece.id)) {
            going.push(piece);
            if self
                .position
                .battle
                .as_ref()
                .is_none_or(|battle| self.room(&going, battle.hex).is_err())
            {
                going.pop();
            }
        }
        ids(&going)
    }

    /// Whether a step has a choice in it.
    fn calls_for_decision(&self, step: Step, battle: &Battle) -> bool {
        match step {
            Step::OfferAerialSupply => {
                self.check_aerial_supply().is_ok()
                    && self.defenders().iter().any(|piece| !self.in_supply(piece))
            }
            Step::OfferSupport => self.supporter(battle.hex).is_some(),
            Step::Resolve => false,
            Step::InflictLoss | Step::KeepOne | Step::TakeLoss => self.defenders().len() > 1,
            Step::Retreat => self.retreats().has_choice(),
            Step::Advance => !self.advancers().is_empty(),
        }
    }
}

impl BackToIraq {
    pub(super) fn declare_attack(
        &self,
        position: &mut Position,
        hex: Hex,
        units: &[UnitId],
    ) -> Result<(), Fault> {
        let field = self.field(position);
        field.check_attack(hex, units)?;
        let defenders = ids(&field.stack(hex));
        position.attacked.extend(defenders);
        position.fought.extend(units);
        position.battle = Some(Battle { hex, attackers: units.to_vec(), support: None });
        position.pending = match position.phase.camp() {
            Camp::Coalition => vec![Step::Resolve],
            Camp::Militant => vec![Step::Resolve, Step::OfferSupport, Step::OfferAerialSupply],
        };
        Ok(())
    }

    /// Carries out the next step of the battle, unless it needs a decision.
    pub(super) fn fight_on(&self, position: &mut Position, table: &mut Table<'_>) -> Option<Due> {
        let (Some(battle), Some(&step)) = (position.battle.clone(), position.pending.last()) else {
            position.battle = None;
            position.pending.clear();
            return None;
        };
        let field = self.field(position);
        if field.calls_for_decision(step, &battle) {
            return Some(Due::Step(step));
        }
        let defenders = ids(&field.defenders());
        match step {
            Step::Retreat => self.retreat_unasked(position, battle.hex, table),
            Step::Resolve => {
                position.pending.pop();
                self.resolve(position, &battle, table);
            }
            Step::InflictLoss | Step::TakeLoss => {
                position.pending.pop();
                self.lose_steps(position, &defenders, table);
            }
            Step::OfferAerialSupply | Step::OfferSupport | Step::KeepOne | Step::Advance => {
                position.pending.pop();
            }
        }
        None
    }

    /// 11.10 to 11.12. The MIPP check follows the die at once (4.3).
    fn resolve(&self, position: &mut Position, battle: &Battle, table: &mut Table<'_>) {
        let field = self.field(position);
        let (assessment, defenders) = (field.assess_battle(battle), ids(&field.defenders()));
        let (roll, result) = match self.charts.combat(assessment.attacker).column(assessment.column)
        {
            Column::Automatic(result) => (None, result),
            Column::Rolled(results) => {
                let roll =
                    table.roll(Die::six("battle").favouring(assessment.attacker, Better::Low));
                (Some(roll), results[(roll as usize).clamp(1, 6) - 1])
            }
        };
        table.rule(Ruling::Battle { roll, result, assessment });
        match result.mark {
            Mark::Star => self.check_mipps(position, MippCause::Star, table),
            Mark::Plus => self.gain_mipps(position, MippCause::Plus, None, 1, table),
            Mark::None => {}
        }
        position.pending.push(Step::Advance);
        match result.effect {
            Effect::Eliminated => eliminate(position, &defenders, table),
            Effect::LoseStep => position.pending.push(Step::InflictLoss),
            Effect::Retreat => position.pending.push(Step::Retreat),
            Effect::Stalled => {}
        }
    }

    /// Takes one step from each of the units (2.11).
    pub(super) fn lose_steps(
        &self,
        position: &mut Position,
        units: &[UnitId],
        table: &mut Table<'_>,
    ) {
        let (flipped, lost): (Vec<_>, Vec<_>) =
            self.field(position).present(units).into_iter().partition(Piece::has_two_steps);
        let (flipped, lost) = (ids(&flipped), ids(&lost));
        if !flipped.is_empty() {
            position.reduced.extend(&flipped);
            table.rule(Ruling::Reduced { units: flipped });
        }
        eliminate(position, &lost, table);
    }

    /// Answers a decision inside a battle.
    pub(super) fn decide_step(
        &self,
        position: &mut Position,
        step: Step,
        play: &Move,
        table: &mut Table<'_>,
    ) -> Result<(), Fault> {
        let battle =
            position.battle.clone().ok_or_else(|| Fault::new("no battle is being fought"))?;
        let field = self.field(position);
        let defenders = ids(&field.defenders());
        match (step, play) {
            (Step::Retreat, Move::Retreat { units, hex }) => {
                return self.retreat(position, battle.hex, units, *hex, table);
            }
            (Step::OfferAerialSupply | Step::OfferSupport | Step::Advance, Move::Pass) => {}
            (Step::OfferAerialSupply, Move::AerialSupply { hex }) => {
                self.supply_by_air(position, *hex, table)?
            }
            (Step::OfferSupport, Move::Support) => {
                let support = field.supporter(battle.hex).map(|piece| piece.id);
                position.fought.extend(support);
                position.battle = Some(Battle { support, ..battle });
            }
            (Step::InflictLoss | Step::TakeLoss | Step::KeepOne, Move::Choose { unit }) => {
                require!(
                    defenders.contains(unit),
                    "11.12",
                    "choose among the defenders, {}",
                    list(&defenders)
                );
                if step == Step::KeepOne {
                    let others: Vec<UnitId> =
                        defenders.into_iter().filter(|id| id != unit).collect();
                    eliminate(position, &others, table);
                } else {
                    self.lose_steps(position, &[*unit], table);
                }
            }
            (Step::Advance, Move::Advance { units }) => {
                let camp = position.phase.camp();
                let going = field.own(units)?;
                for piece in &going {
                    require!(
                        battle.attackers.contains(&piece.id),
                        "11.23",
                        "{} took no part in the attack",
                        piece.id
                    );
                    field.check_advancer(piece, battle.hex)?;
                }
                field
                    .room(&going, battle.hex)
                    .map_err(|crowding| field.crowding_fault(crowding, battle.hex, camp))?;
                position.units.extend(units.iter().map(|id| (*id, battle.hex)));
                table.rule(Ruling::Advanced { units: units.clone(), hex: battle.hex });
                self.take_control(position, battle.hex, camp, table);
            }
            _ => return Err(Due::Step(step).not_now()),
        }
        position.pending.pop();
        Ok(())
    }
}

pub fn eliminate(position: &mut Position, units: &[UnitId], table: &mut Table<'_>) {
    if !units.is_empty() {
        units.iter().for_each(|id| position.eliminate(*id));
        table.rule(Ruling::Eliminated { units: units.to_vec() });
    }
}
