//! Checking and making the move that answers the decision at hand.

use crate::rules::chits::Use;
use crate::rules::field::Field;
use crate::rules::moves::{Due, Move};
use crate::rules::position::{Phase, Position, Step};
use crate::rules::rulings::Ruling;
use crate::{DecisionIraq, Tabletop};
use fieldpost_rules::Fault;

impl DecisionIraq {
    pub(crate) fn make_move(
        &self,
        position: &mut Position,
        play: &Move,
        table: &mut Tabletop<'_>,
    ) -> Result<(), Fault> {
        let phase = match position.due() {
            Due::Phase(phase) => phase,
            Due::Step(step) => {
                let step = step.clone();
                return self.decide_step(position, step, play, table);
            }
        };
        match (phase, play) {
            (Phase::Over, _) => return Err(Fault::new("the game is over")),
            (Phase::SetUp, Move::Deploy { unit, at }) => return self.deploy(position, *unit, *at),
            (Phase::SetUp, Move::Pass) => self.finish_set_up(position, table)?,
            (Phase::Initiative, Move::Initiative { first }) => {
                let tied = position.netwar.insurgent == position.netwar.counterinsurgent;
                let (turn, chooser) = (position.turn, position.leader());
                table.rule(Ruling::Initiative { turn, chooser, first: *first, tied });
                position.first = *first;
            }
            (Phase::Declaration, Move::Declare) => position.declare_call_up(table)?,
            (Phase::ExtraEvents, Move::RollEvent) => return self.buy_event(position, table),
            (Phase::SetUp | Phase::Mobilization, Move::Mobilize { unit, at, purse }) => {
                return self.mobilize(position, *unit, *at, *purse, table);
            }
            (Phase::Mobilization, Move::BuyChit { purse }) => {
                return self.buy_chit(position, *purse, table);
            }
            (Phase::Mobilization, Move::BuyAirstrike { purse }) => {
                return self.buy_airstrike(position, *purse, table);
            }
            (Phase::Mobilization, Move::Demobilize { units }) => {
                return self.demobilize(position, units, table);
            }
            (Phase::Movement, Move::March(march)) => return self.march(position, march, table),
            (Phase::Conflict, Move::Attack(attack)) => {
                return self.declare_attack(position, attack);
            }
            (Phase::Conflict, Move::Pass) => self.field(position).check_conflicts_fought()?,
            (_, Move::Play { effect }) => {
                self.field(position).check_use(effect)?;
                position.play_chit(position.phasing, effect.clone(), table);
                return Ok(());
            }
            (_, Move::ShowHand) => {
                position.show_hand(position.phasing, table);
                return Ok(());
            }
            (_, Move::Pass) if phase != Phase::Initiative => {}
            _ => return Err(position.not_now()),
        }
        self.end_phase(position, table);
        Ok(())
    }

    /// Checks the answer to the step at hand, then takes the step off the stack and acts.
    fn decide_step(
        &self,
        position: &mut Position,
        step: Step,
        play: &Move,
        table: &mut Tabletop<'_>,
    ) -> Result<(), Fault> {
        self.field(position).check_answer(&step, play)?;
        let decider = position.decider();
        position.pending.pop();
        match (step, play) {
            (Step::Arrive(arrival), Move::Place { at }) => {
                self.arrive(position, arrival, Some(*at), table);
            }
            (Step::HideTarget, Move::Place { at }) => position.hide_target(at.region, table),
            (Step::Pick(pick), Move::Choose { units }) => {
                self.meet_fate(position, units, pick.fate, pick.cause, table);
            }
            (Step::Counterplay { side, effect, negated }, Move::Negate) => {
                position.negate(decider, table);
                position.schedule([Step::Counterplay { side, effect, negated: !negated }]);
            }
            (Step::Airstrike, Move::Airstrike { column }) => position.strike(*column, table),
            (Step::Points { side }, Move::Points { tally }) => {
                self.take_points(position, side, *tally, table);
            }
            (Step::Retreat { side, units }, Move::Retreat { unit, to }) => {
                position.retreat(side, units, *unit, *to, table);
            }
            (Step::Occupy { .. }, Move::Occupy { units }) => position.occupy(units, table),
            (_, Move::Play { effect }) => position.play_chit(decider, effect.clone(), table),
            // Declining has the same effect as having no choice.
            (step, _) => self.take_step(position, step, table),
        }
        Ok(())
    }
}

impl Field<'_> {
    fn check_answer(&self, step: &Step, play: &Move) -> Result<(), Fault> {
        match (step, play) {
            (Step::Arrive(arrival), Move::Place { at }) => self.check_arrival(arrival, *at),
            (Step::HideTarget, Move::Place { at }) => self.check_hideout(at.region),
            (Step::Pick(pick), Move::Choose { units }) => self.check_choice(pick, units),
            (Step::Airstrike, Move::Airstrike { column }) => self.check_column(*column),
            (Step::Retreat { units, .. }, Move::Retreat { unit, to }) => {
                self.check_retreat(units, *unit, *to)
            }
            (Step::Retreat { side, .. }, Move::Pass) => self.check_standing_fast(*side),
            (Step::Occupy { boxes }, Move::Occupy { units }) => {
                self.check_occupation(*boxes, units)
            }
            (Step::Settle { .. }, Move::Settled)
            | (Step::Counterplay { .. }, Move::Negate | Move::Pass)
            | (Step::TacticalEdge { .. }, Move::Play { effect: Use::TacticalEdge } | Move::Pass)
            | (Step::InfoWar { .. }, Move::Play { effect: Use::Infowar } | Move::Pass)
            | (Step::Points { .. }, Move::Points { .. })
            | (Step::Airstrike | Step::Occupy { .. }, Move::Pass) => Ok(()),
            _ => Err(self.position.not_now()),
        }
    }
}
