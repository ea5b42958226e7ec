//! What a run that explains itself adds to a side's diary.

use fieldpost_rules::{Game, Preview, Task, Viewpoint};

use super::{Decider, Run};
use crate::agenda::Queued;
use crate::conditions;
use crate::diary::{DiaryLine, Event, Setting, order_words};

impl<G: Game> Run<'_, G> {
    fn has_guessed(&self) -> bool {
        self.before.is_some() && self.table.has_shown_secrets()
    }

    pub(super) fn setting(&self) -> Setting {
        Setting {
            moment: self.moment.clone(),
            chances: (self.table.rolls.len(), self.table.facts.len()),
            guessed: self.has_guessed(),
            ..Setting::default()
        }
    }
}

impl<G: Game> Decider<'_, '_, G> {
    pub(super) fn previews(&self) -> bool {
        self.run.manner.preview && self.run.author == Some(self.decision.side)
    }

    pub(super) fn setting(&self) -> Setting {
        let interrupts = G::VOCABULARY.trigger(self.decision.name).is_some();
        Setting { interrupts, ..self.run.setting() }
    }

    /// Asks a question of the side's view, without anything that a rehearsal has made up.
    fn truthfully<T>(&self, ask: impl FnOnce(Viewpoint<'_, G>) -> T) -> T {
        let seat = self.seat();
        match self.run.before.filter(|_| self.run.has_guessed()) {
            Some(before) => {
                let (position, known) = &self.run.game.veil(before, seat);
                ask(Viewpoint { position, known, ..seat })
            }
            None => ask(seat),
        }
    }

    fn preview(&self, order: Option<&Queued<G>>, play: &G::Move) -> Preview {
        let game = self.run.game;
        self.truthfully(|seat| {
            let whole = order.and_then(|order| match &order.instruction.task {
                Task::Order(order) => game.preview_order(seat, order, play),
                Task::Stop | Task::Pass | Task::Sealing(_) => None,
            });
            // Odds are wanted only to give their range, and what can be foreseen has none.
            let odds = || game.subject(seat.position, Some(play)).odds;
            whole.unwrap_or_else(|| Preview {
                lines: game.preview(seat, play),
                odds: (!self.run.foreseeable()).then(odds).flatten(),
            })
        })
    }

    pub(super) fn preview_entry(&self, order: Option<&Queued<G>>, play: &G::Move) -> DiaryLine {
        let Preview { lines, odds } = self.preview(order, play);
        let setting = Setting { odds, ..self.setting() };
        self.entry(order.map(|order| order.label), Event::Preview(lines), setting)
    }

    pub(super) fn forgone(&self, play: &G::Move) -> Option<String> {
        self.truthfully(|seat| self.run.game.forgone(seat, play))
    }

    /// For an order that is passed over. `play` is the move that its conditions ruled out.
    pub(super) fn setting_of(&self, order: &Queued<G>, play: Option<&G::Move>) -> Setting {
        let instruction = &order.instruction;
        if !self.run.manner.explain {
            return self.setting();
        }
        let working = play.map(|play| self.preview(Some(order), play));
        Setting {
            order: order_words(self.run.game, instruction),
            conditions: conditions::words(instruction),
            odds: working.as_ref().and_then(|preview| preview.odds),
            working: working
                .filter(|_| instruction.conditions().any(|one| one.tests_odds()))
                .map_or(Vec::new(), |preview| preview.lines),
            ..self.setting()
        }
    }

    /// For a standing order that is about to answer the decision at hand.
    pub(super) fn setting_here(&self) -> Setting {
        let game = self.run.game;
        let place = self.run.manner.explain.then(|| game.subject(&self.run.position, None).place);
        Setting { place: place.flatten().map(|place| game.place_name(place)), ..self.setting() }
    }
}
