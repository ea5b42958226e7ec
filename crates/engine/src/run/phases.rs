//! Feeding a side's orders to the game.

use super::{Decider, Flow};
use crate::agenda::{Queued, credit};
use crate::conditions::Circumstances;
use crate::diary::Event;
use crate::name_check::{DONE, SKIPPED};
use fieldpost_rules::actions::{Chooser, action_of};
use fieldpost_rules::{
    Condition, Fault, Game, Order, Otherwise, Reading, Subject, Task, Timing, Viewpoint,
};

impl<G: Game> Decider<'_, '_, G> {
    /// A phase ends when the next order belongs to a later one, or the orders run out.
    pub(super) fn play_phase(&mut self) -> Flow {
        if let Some(mut current) = self.player.agenda.current.take() {
            let flow = self.carry_on(&mut current);
            if flow == Flow::Moved {
                self.player.agenda.current = Some(current);
            }
            if flow != Flow::Unanswered {
                return flow;
            }
        }
        while let Some(mut next) = self.player.agenda.queue.pop_front() {
            self.player.agenda.under_way = true;
            let flow = match self.timing(&next) {
                Timing::Later => return self.end_phase_for(next),
                Timing::Never(fault) => self.give_up(&next, fault),
                Timing::Now => self.begin(&mut next),
            };
            if flow == Flow::Moved {
                self.player.agenda.current = Some(next);
            }
            if flow != Flow::Unanswered {
                return flow;
            }
        }
        if !self.player.agenda.under_way || self.run.manner.hold_open || G::WAITS {
            return Flow::Wait;
        }
        self.fall_back()
    }

    /// The default move, which may depend on the order that is waiting, or else a pause.
    pub(super) fn fall_back(&mut self) -> Flow {
        let next = self.player.agenda.queue.front().and_then(|next| match &next.instruction.task {
            Task::Order(order) => Some(order.clone()),
            Task::Stop | Task::Pass | Task::Sealing(_) => None,
        });
        let Err(fault) = self.make_default(None, next.as_ref()) else { return Flow::Moved };
        self.note(None, Event::Demanded(fault));
        Flow::Wait
    }

    fn end_phase_for(&mut self, next: Queued<G>) -> Flow {
        let order =
            if let Task::Order(order) = &next.instruction.task { Some(order) } else { None };
        let flow = match self.make_default(None, order) {
            Ok(()) => Flow::Moved,
            Err(fault) if self.run.foreseeable() && self.run.author == Some(self.decision.side) => {
                self.note_in(Some(next.label), Event::Lapsed(fault), self.setting_of(&next, None));
                return Flow::Wait;
            }
            Err(fault) => {
                self.note(None, Event::Demanded(fault));
                Flow::Wait
            }
        };
        self.player.agenda.queue.push_front(next);
        flow
    }

    pub(super) fn timing(&self, queued: &Queued<G>) -> Timing {
        let Task::Order(order) = &queued.instruction.task else { return Timing::Now };
        let mustered = self.mustered(queued).ok().flatten();
        action_of::<G>(order).map_or_else(Timing::Never, |action| {
            (action.timing)(self.run.game, self.seat(), mustered.as_ref().unwrap_or(order))
        })
    }

    /// The order with the units that now stand in each stack that it names, if it names any.
    fn mustered(&self, queued: &Queued<G>) -> Result<Option<Order>, Fault> {
        let Task::Order(order) = &queued.instruction.task else { return Ok(None) };
        let odds_guarded = queued.instruction.conditions().any(Condition::tests_odds);
        action_of::<G>(order)?.mustered(self.run.game, self.seat(), order, odds_guarded)
    }

    fn next_move(&self, queued: &Queued<G>) -> Result<Option<Reading<G::Move>>, Fault> {
        let Task::Order(order) = &queued.instruction.task else { return Ok(None) };
        let odds_guarded = queued.instruction.conditions().any(Condition::tests_odds);
        let (game, seat) = (self.run.game, self.seat());
        let chooser =
            Chooser { done: &queued.done, odds_guarded, ..Chooser::new(game, seat, order) };
        (action_of::<G>(order)?.choose)(&game.lay_out(seat), &chooser)
    }

    pub(super) fn circumstances(&self, subject: Option<Subject>) -> Circumstances<'_, G> {
        Circumstances {
            game: self.run.game,
            position: &self.run.position,
            side: self.decision.side,
            results: &self.player.agenda.results,
            subject,
        }
    }

    fn bar(&self, order: &Queued<G>, subject: Option<Subject>) -> Option<String> {
        self.circumstances(subject)
            .bar(order.instruction.when.as_ref(), order.instruction.unless.as_ref())
    }

    /// Starts on an order whose time has come.
    pub(super) fn begin(&mut self, order: &mut Queued<G>) -> Flow {
        if self.run.manner.halt_at_order {
            self.run.halted = true;
            return Flow::Wait;
        }
        // A stack is whatever stands in its place when the order begins, and stays those units.
        let reading = self.mustered(order).and_then(|mustered| {
            mustered.into_iter().for_each(|whole| order.instruction.task = Task::Order(whole));
            self.next_move(order)
        });
        let reading = match reading {
            Ok(reading) => reading,
            Err(fault) => return self.give_up(order, fault),
        };
        if order.instruction.conditions().next().is_some() {
            let play = reading.as_ref().map(|reading| &reading.play);
            if let Some(reason) =
                self.bar(order, Some(self.run.game.subject(&self.run.position, play)))
            {
                return self.pass_over(order, Event::Skipped(reason), play);
            }
        }
        let watched = self.run.watcher.map(|watcher| (watcher, self.run.position.clone()));
        let made = match (&order.instruction.task, reading) {
            (Task::Stop, _) => return self.hand_back(order),
            (Task::Pass, _) => self.make_default(Some(order), None).map(|()| Flow::Moved),
            (Task::Sealing(sealing), _) => {
                if self.previews() {
                    self.note(Some(order.label), Event::Preview(vec![sealing.preview()]));
                }
                self.run.sealings.push((self.decision.side, sealing.clone()));
                Ok(Flow::Unanswered)
            }
            (Task::Order(_), Some(reading)) => self.make_for(order, reading).map(|()| Flow::Moved),
            (Task::Order(_), None) => {
                self.note(Some(order.label), Event::Remark("it leaves nothing to do".to_owned()));
                Ok(Flow::Unanswered)
            }
        };
        match made {
            Ok(flow) => {
                if let (Some((watcher, position)), Task::Order(given), Some(play)) =
                    (&watched, &order.instruction.task, order.done.first())
                {
                    watcher(self.run.game, Viewpoint { position, ..self.seat() }, given, play);
                }
                credit(&mut self.player.agenda.results, order, DONE);
                flow
            }
            Err(fault) => self.pass_over(order, Event::Lapsed(fault), None),
        }
    }

    /// Asks an order that has begun for its next move.
    pub(super) fn carry_on(&mut self, order: &mut Queued<G>) -> Flow {
        let made = match self.next_move(order) {
            Ok(None) => return Flow::Unanswered,
            Ok(Some(reading)) => self.make_for(order, reading),
            Err(fault) => Err(fault),
        };
        made.map_or_else(
            |fault| self.pass_over(order, Event::Lapsed(fault), None),
            |()| Flow::Moved,
        )
    }

    fn make_for(&mut self, order: &mut Queued<G>, reading: Reading<G::Move>) -> Result<(), Fault> {
        let setting = self.setting();
        self.make(Some(order), &reading.play)?;
        if let Some(remark) = reading.remark {
            self.note_in(Some(order.label), Event::Remark(remark), setting);
        }
        order.done.push(reading.play);
        Ok(())
    }

    /// An order that cannot be carried out lapses, unless its conditions had ruled it out anyway.
    fn give_up(&mut self, order: &Queued<G>, fault: Fault) -> Flow {
        let event = self.bar(order, None).map_or(Event::Lapsed(fault), Event::Skipped);
        self.pass_over(order, event, None)
    }

    fn pass_over(&mut self, order: &Queued<G>, event: Event, play: Option<&G::Move>) -> Flow {
        // A foreseeable lapse refuses the file; going on finds its other faults.
        let refusal = matches!(event, Event::Lapsed(_)) && self.run.manner.foreseeable_only;
        self.note_in(Some(order.label), event, self.setting_of(order, play));
        if order.done.is_empty() {
            credit(&mut self.player.agenda.results, order, SKIPPED);
        }
        match order.instruction.otherwise {
            Otherwise::Stop if !refusal => self.hand_back(order),
            _ => Flow::Unanswered,
        }
    }

    fn hand_back(&mut self, order: &Queued<G>) -> Flow {
        let dropped = std::mem::take(&mut self.player.agenda.queue).len();
        self.player.agenda.under_way = false;
        self.note(Some(order.label), Event::Stopped(dropped));
        Flow::Wait
    }
}
