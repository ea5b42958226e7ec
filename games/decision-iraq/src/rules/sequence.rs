//! The sequence of play (4.1).

use crate::rules::position::{Done, HalfYear, Phase, Position, Step};
use crate::rules::rulings::Ruling;
use crate::rules::sides::Camp;
use crate::{DecisionIraq, Tabletop};
use fieldpost_rules::Status;

/// Whether a phase or step needs a player.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Flow {
    Waits,
    GoesOn,
}

impl Flow {
    fn waits_if(needed: bool) -> Self {
        if needed { Self::Waits } else { Self::GoesOn }
    }
}

impl DecisionIraq {
    pub(crate) fn run_to_decision(
        &self,
        position: &mut Position,
        table: &mut Tabletop<'_>,
    ) -> Status {
        while position.phase != Phase::Over {
            if position.defeated().is_some() {
                position.end_game(table); // 6.3
            } else if let Some(step) = position.pending.last().cloned() {
                if self.needs_player(position, &step) {
                    return Status::Waiting(position.decision());
                }
                position.pending.pop();
                self.take_step(position, step, table);
            } else if self.run_phase(position, table) == Flow::Waits {
                return Status::Waiting(position.decision());
            } else {
                self.end_phase(position, table);
            }
        }
        Status::Over(position.outcome())
    }

    /// Does what the phase does by itself.
    fn run_phase(&self, position: &mut Position, table: &mut Tabletop<'_>) -> Flow {
        let camp = position.phasing;
        match position.phase {
            Phase::Initiative => position.phasing = position.leader(),
            Phase::Chaos => self.roll_event(position, table),
            Phase::Control => self.collect_control(position, table),
            Phase::Attrition if !position.turn.is_a() => {
                let sides = [position.first.enemy(), position.first];
                position.schedule(sides.map(|side| Step::Attrition { side }));
            }
            _ => {}
        }
        Flow::waits_if(match position.phase {
            Phase::SetUp | Phase::Initiative | Phase::Movement => true,
            Phase::Declaration => position.check_call_up().is_ok(),
            Phase::ExtraEvents => self.check_extra_event(position).is_ok(),
            Phase::Mobilization => position.turn.is_a(),
            Phase::Hyperwar => self.options.hyperwar && position.chits[camp] >= 3,
            Phase::Conflict => {
                position.chits[camp] > 0 || self.field(position).targets().next().is_some()
            }
            _ => false,
        })
    }

    pub(crate) fn end_phase(&self, position: &mut Position, table: &mut Tabletop<'_>) {
        position.done = Done::default();
        position.phase = match position.phase {
            Phase::SetUp if position.phasing == Camp::Counterinsurgent => {
                position.phasing = Camp::Insurgent;
                Phase::SetUp
            }
            Phase::SetUp => Phase::Initiative,
            Phase::Initiative => begin_player_turn(position, position.first, table),
            Phase::Declaration => Phase::Chaos,
            Phase::Chaos => Phase::ExtraEvents,
            Phase::ExtraEvents => {
                position.schedule_call_up();
                Phase::Mobilization
            }
            Phase::Mobilization => Phase::Hyperwar,
            Phase::Hyperwar => Phase::Movement,
            Phase::Movement => Phase::Conflict,
            Phase::Conflict if position.phasing == position.first => {
                begin_player_turn(position, position.first.enemy(), table)
            }
            Phase::Conflict => Phase::Control,
            Phase::Control => Phase::Attrition,
            Phase::Attrition => Phase::EndOfTurn,
            Phase::EndOfTurn if position.turn == HalfYear::LAST => return position.end_game(table),
            Phase::EndOfTurn => {
                position.turn = position.turn.next();
                Phase::Initiative
            }
            Phase::Over => Phase::Over,
        };
    }

    /// Whether a step is a decision. This rests on public facts alone: a window
    /// for a chit opens for anyone who holds any chit at all (20.4, 25.2).
    fn needs_player(&self, position: &Position, step: &Step) -> bool {
        let field = || self.field(position);
        match step {
            Step::Arrive(arrival) => field().arrival_spots(arrival).len() > 1,
            Step::HideTarget => field().hideouts().len() > 1,
            Step::Settle { .. } => true,
            Step::Pick(pick) => (1..field().candidates(pick).len()).contains(&pick.count),
            Step::Counterplay { .. } => position.chits[position.decider()] > 0,
            Step::TacticalEdge { side } | Step::InfoWar { side } => {
                position.battle.is_some() && position.chits[*side] > 0
            }
            Step::Airstrike => field().check_airstrike().is_ok(),
            Step::Points { side } => field().stake(*side) > 0,
            Step::Retreat { side, units } => field().may_retreat(*side, units),
            Step::Occupy { boxes } => field().room_to_occupy(*boxes) > 0,
            _ => false,
        }
    }

    /// Carries out a step that leaves nothing to choose.
    pub(crate) fn take_step(&self, position: &mut Position, step: Step, table: &mut Tabletop<'_>) {
        match step {
            Step::Effect { roll, index } => self.apply_effect(position, roll, index, table),
            Step::Arrive(arrival) => {
                let only = self.field(position).arrival_spots(&arrival).pop();
                self.arrive(position, arrival, only, table);
            }
            Step::HideTarget => {
                if let Some(region) = self.field(position).hideouts().pop() {
                    position.hide_target(region, table);
                }
            }
            Step::CallUp => position.roll_call_up(table),
            Step::Pick(pick) => {
                let mut all = self.field(position).candidates(&pick);
                all.truncate(pick.count);
                self.meet_fate(position, &all, pick.fate, pick.cause, table);
            }
            Step::Attrition { side } => {
                let picks = self.field(position).attrition(side);
                position.schedule(picks);
            }
            Step::Counterplay { side, effect, negated } => {
                self.settle_counterplay(position, side, effect, negated, table);
            }
            Step::Roll => self.roll_conflict(position, table),
            Step::Retreat { side, units } => self.end_retreat(position, side, &units, table),
            Step::CountBoxes => self.count_boxes(position),
            Step::CaptureTarget => self.capture_target(position, table),
            Step::EndBattle => position.battle = None,
            _ => {}
        }
    }
}

fn begin_player_turn(position: &mut Position, side: Camp, table: &mut Tabletop<'_>) -> Phase {
    position.phasing = side;
    table.rule(Ruling::PlayerTurn { turn: position.turn, side });
    Phase::Declaration
}
