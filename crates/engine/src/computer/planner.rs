//! Strings a doctrine's advice, phase by phase, into one file of orders.

use super::Plan;
use crate::agenda::Label;
use crate::diary::Event;
use crate::rehearsal::Stage;
use crate::run::{Manner, Run};
use fieldpost_rules::strategy::Doctrine;
use fieldpost_rules::{Game, Instruction, Status, Task, Viewpoint};

/// No player turn has this many phases.
const MOST_PHASES: u64 = 200;

pub fn numbered<T>(orders: Vec<T>) -> Vec<(u32, T)> {
    (1..).zip(orders).collect()
}

impl<G: Game> Stage<'_, G> {
    /// A doctrine's file. Each phase is planned on kind dice in those before it.
    pub(super) fn by_doctrine(&self, doctrine: &dyn Doctrine<G>) -> Plan {
        let standing = doctrine.standing(self.game, self.seat);
        let stage = Stage { standing: &standing, ..*self };
        let manner = Manner { hold_open: true, ..Manner::default() };
        let advice =
            stage.rehearse(&mut self.luck(true), manner, |run| gather(run, doctrine, self.seq));
        Plan { orders: stage.made_legal(advice), standing }
    }

    /// Without the orders for which the referee would refuse the file.
    pub(super) fn made_legal(&self, mut orders: Vec<Instruction>) -> Vec<Instruction> {
        while let Some((number, _)) = self.illegal(&numbered(orders.clone())).first() {
            orders.remove(*number as usize - 1);
        }
        if orders.first().is_none_or(|first| matches!(first.task, Task::Stop)) {
            orders.insert(0, Instruction::plain(Task::Pass));
        }
        orders
    }
}

/// Plays a doctrine for the side that is due, for as long as its player turn stays with it, in a run
/// that holds phases open. Gives the orders that did not lapse.
pub(super) fn gather<G: Game>(
    run: &mut Run<'_, G>,
    doctrine: &dyn Doctrine<G>,
    seq: u64,
) -> Vec<Instruction> {
    let (game, mut plan) = (run.game, Vec::new());
    let Status::Waiting(first) = run.status() else { return plan };
    let side = first.side;
    for seq in (1..MOST_PHASES).map(|phase| seq.wrapping_add(phase)) {
        let Status::Waiting(decision) = run.status() else { break };
        let Some(player) = run.players.get(&side) else { break };
        if decision.side != side || decision.player_turn != first.player_turn {
            break;
        }
        let moment = game.moment(&run.position);
        let seat = Viewpoint { side, position: &run.position, known: &player.known };
        let advice = numbered(doctrine.advise(game, seat));
        run.submit(side, seq, advice.clone());
        let status = run.go();
        let diary = run.players.get(&side).map_or(&[][..], |player| &player.diary);
        let about = |number: u32| {
            let label = Some(Label { seq, number });
            diary.iter().filter(move |entry| entry.order == label).map(|entry| &entry.event)
        };
        let stopped =
            advice.iter().any(|(n, _)| about(*n).any(|event| matches!(event, Event::Stopped(_))));
        let sound = |number| !about(number).any(|event| matches!(event, Event::Lapsed(_)));
        plan.extend(advice.into_iter().filter(|(n, _)| sound(*n)).map(|(_, order)| order));
        if stopped {
            break;
        }
        // The file needs no `pass` here: its next order will end the phase.
        if status == Ok(Status::Waiting(decision)) && game.moment(&run.position) == moment {
            let moves = run.moves.len();
            run.submit(side, seq, vec![(0, Instruction::plain(Task::Pass))]);
            if run.go().is_err() || run.moves.len() == moves {
                break;
            }
        }
    }
    plan
}
