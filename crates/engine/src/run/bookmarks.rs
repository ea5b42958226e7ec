//! Taking up a draft where an earlier rehearsal of it had got to, so that a click does not play it all again.
//!
//! A run looks only at the order at the head of its queue. Until the last order leaves the queue,
//! it is therefore just as the run of any longer draft would be.

use std::any::Any;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use fieldpost_rules::seals::Sealing;
use fieldpost_rules::table::{Backstage, Fact};
use fieldpost_rules::{
    Die, Fault, Game, Instruction, Played, Roll, Side, SortedMap, Standing, Status,
};

use super::{Manner, Player, Run};
use crate::agenda::{Label, Queued};
use crate::rehearsal::Fortune;

/// A click rehearses a draft in a dozen ways if it shows a secret. This leaves room for Undo.
const MOST_KEPT: usize = 40;

/// What has been rehearsed from one view of one position. It must never be used with another.
#[derive(Default)]
pub struct Bookmarks(Mutex<VecDeque<Arc<dyn Any + Send + Sync>>>);

/// All that a rehearsal rests on, besides the view and its orders.
#[derive(PartialEq)]
pub struct Premises {
    pub fortune: Fortune,
    pub manner: Manner,
    pub seq: u64,
    pub standing: Vec<Standing>,
}

/// A run at the first moment when only the last of `orders` was left in the queue.
struct Bookmark<G: Game> {
    premises: Premises,
    orders: Vec<(u32, Instruction)>,
    position: G::Position,
    players: SortedMap<Side, Player<G>>,
    moves: Vec<Played<G::Move>>,
    sealings: Vec<(Side, Sealing)>,
    moment: String,
    opposed: bool,
    credited: usize,
    secrets: G::Secrets,
    rolls: Vec<Roll>,
    rulings: Vec<G::Ruling>,
    rolls_before: Vec<usize>,
    facts: Vec<Fact>,
    backstage: Backstage,
    hidden_steps: usize,
}

impl Bookmarks {
    /// The one that was used last comes first.
    fn all(&self) -> MutexGuard<'_, VecDeque<Arc<dyn Any + Send + Sync>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn furthest<G: Game>(
        &self,
        premises: &Premises,
        orders: &[(u32, Instruction)],
    ) -> Option<Arc<Bookmark<G>>> {
        let mut all = self.all();
        let marks = all.iter().enumerate();
        let (at, mark) = marks
            .filter_map(|(at, mark)| Some((at, mark.clone().downcast::<Bookmark<G>>().ok()?)))
            .filter(|(_, mark)| mark.premises == *premises && orders.starts_with(&mark.orders))
            .max_by_key(|(_, mark)| mark.orders.len())?;
        all.remove(at);
        all.push_front(mark.clone());
        Some(mark)
    }

    fn keep<G: Game>(&self, mark: Bookmark<G>) {
        let mut all = self.all();
        all.push_front(Arc::new(mark));
        all.truncate(MOST_KEPT);
    }
}

impl<G: Game> Run<'_, G> {
    /// Submits and plays a draft on a fresh rehearsal, with the same outcome whatever the bookmarks hold.
    pub(crate) fn play_draft(
        &mut self,
        side: Side,
        orders: &[(u32, Instruction)],
        premises: Premises,
        bookmarks: Option<&Bookmarks>,
    ) -> Result<Status, Fault> {
        // A later order could displace what an earlier file left.
        let is_clean =
            |one: &Player<G>| one.agenda.queue.is_empty() && one.agenda.results.is_empty();
        let bookmarks = bookmarks.filter(|_| self.players.get(&side).is_some_and(is_clean));
        let mark = bookmarks.and_then(|all| all.furthest::<G>(&premises, orders));
        let (seq, known) = (premises.seq, mark.as_ref().map_or(0, |mark| mark.orders.len()));
        match mark {
            Some(mark) => {
                self.take_up(side, &mark);
                let queued = orders.iter().skip(known).cloned().map(|(number, instruction)| {
                    Queued { label: Label { seq, number }, instruction, done: Vec::new() }
                });
                self.players.entry(side).or_default().agenda.queue.extend(queued);
            }
            None => self.submit(side, seq, orders.to_vec()),
        }
        let mut wanted = bookmarks.filter(|_| known < orders.len()).map(|all| (all, premises));
        self.go_watched(&mut |run| {
            let is_time = run.players.get(&side).is_some_and(|one| one.agenda.queue.len() == 1);
            // A side's last move empties its queue of all but the order that was waiting.
            let has_ended = || run.moves.last().is_some_and(|last| run.game.is_last(&last.play));
            if let Some((all, premises)) = wanted.take_if(|_| is_time)
                && !run.answering
                && !has_ended()
            {
                all.keep(run.bookmark(premises, orders));
            }
        })
    }

    fn bookmark(&self, premises: Premises, orders: &[(u32, Instruction)]) -> Bookmark<G> {
        let table = &self.table;
        Bookmark {
            premises,
            orders: orders.to_vec(),
            position: self.position.clone(),
            players: self.players.clone(),
            moves: self.moves.clone(),
            sealings: self.sealings.clone(),
            moment: self.moment.clone(),
            opposed: self.opposed,
            credited: self.credited,
            secrets: table.unseal().cloned().unwrap_or_default(),
            rolls: table.rolls.clone(),
            rulings: table.rulings.clone(),
            rolls_before: table.rolls_before.clone(),
            facts: table.facts.clone(),
            backstage: table.backstage.clone(),
            hidden_steps: table.hidden_steps,
        }
    }

    fn take_up(&mut self, side: Side, mark: &Bookmark<G>) {
        // The open and the hidden dice are wound on past the rolls that were made.
        let (table, again) = (&mut self.table, |roll: &Roll| Die::of(roll.sides, "again"));
        for roll in &mark.rolls {
            table.roll(again(roll));
        }
        table.conceal(|secrets, hidden| {
            secrets.clone_from(&mark.secrets);
            for roll in &mark.backstage.rolls {
                hidden.roll(again(roll));
            }
        });
        table.rolls.clone_from(&mark.rolls);
        table.rulings.clone_from(&mark.rulings);
        table.rolls_before.clone_from(&mark.rolls_before);
        table.facts.clone_from(&mark.facts);
        table.backstage.clone_from(&mark.backstage);
        table.hidden_steps = mark.hidden_steps;
        self.position.clone_from(&mark.position);
        self.players.clone_from(&mark.players);
        self.moves.clone_from(&mark.moves);
        self.sealings.clone_from(&mark.sealings);
        self.moment.clone_from(&mark.moment);
        (self.author, self.opposed, self.credited) = (Some(side), mark.opposed, mark.credited);
    }
}
