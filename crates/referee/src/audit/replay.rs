//! Playing a turn file again under the rules of its revision, and comparing.

use std::sync::atomic::Ordering::Relaxed;

use toml::{Table, Value};

use super::Auditor;
use super::chain::{compare_records, ensure};
use crate::annex::Contents;
use crate::next_turn::{Draft, Drafter, Sight};
use crate::protocol::{Effect, Input, Transition};
use fieldpost_ledger::error::Cause;
use fieldpost_ledger::turn::Turn;
use fieldpost_ledger::{Edition, Party, Result};
use fieldpost_rules::writing::inline;
use fieldpost_rules::{Fault, SortedMap};

/// Whether the rules gave what the turn file says, or else how they differ.
pub type Reproduced = Result<(), Fault>;

impl Auditor<'_> {
    pub(super) fn replay(
        &self,
        prev: &Turn,
        turn: &Turn,
        (input, sealed): (&Input, Option<&str>),
        transition: &Transition<'_>,
        annexes: &SortedMap<Party, Contents>,
    ) -> Result<Reproduced> {
        let edition = Edition { revision: self.revision_for(turn), ..turn.edition() };
        let engine = self.book.engine_for(&prev.record, edition.revision)?;
        let sight = self.seed.as_ref().map_or(Sight::Partial(turn, annexes), Sight::All);
        let draft =
            Drafter { book: self.book, engine: &*engine, edition, prev, sight, input, sealed }
                .draft(transition);
        let reproduced = match draft {
            Ok(mut draft) => {
                self.hidden_steps.fetch_add(draft.hidden_steps as u64, Relaxed);
                draft.record.next = turn.record.next;
                compare(turn, &draft, annexes)
            }
            Err(error) if error.cause == Cause::Trouble => return Err(error),
            Err(error) => Err(Fault::new(format!("it cannot be played again: {error}"))),
        };
        // No change in the rules explains a turn file that made no use of them.
        match transition.effect {
            Effect::Nothing
                if !matches!(
                    input,
                    Input::File(_, fieldpost_ledger::letter::Business::Propose(_))
                ) =>
            {
                Ok(Ok(reproduced?))
            }
            _ => Ok(reproduced),
        }
    }
}

fn compare(turn: &Turn, draft: &Draft, annexes: &SortedMap<Party, Contents>) -> Reproduced {
    if let Some(at) = first_difference(&turn.moves, &draft.moves) {
        let side = turn
            .moves
            .get(at)
            .or(draft.moves.get(at))
            .map(|played| played.side.to_string())
            .unwrap_or_default();
        let shown = |moves: &[fieldpost_rules::Played<Table>]| {
            show(moves.get(at).map(|played| &played.play))
        };
        let (given, right) = (shown(&turn.moves), shown(&draft.moves));
        // A lie about a hidden fact changes the moves after it, and is the better thing to name.
        ensure(
            turn.facts.iter().zip(&draft.facts).next().is_none_or(|(given, right)| given == right),
            "its first hidden fact is not what the secrets give",
        )?;
        return Err(Fault::new(format!(
            "move {} is {given}, but the orders of {side} give {right}",
            at + 1
        )));
    }
    if let Some(at) = first_difference(&turn.facts, &draft.facts) {
        return Err(Fault::new(format!("hidden fact {} is not what the secrets give", at + 1)));
    }
    let rolls = turn.dice.as_ref().map_or(&[][..], |dice| &dice.rolls);
    if let Some(at) = first_difference(rolls, &draft.rolls) {
        return Err(Fault::new(format!(
            "roll {} is not a roll that the rules call for there",
            at + 1
        )));
    }
    if let Some(at) = first_difference(&turn.rulings, &draft.rulings) {
        let (given, right) = (show(turn.rulings.get(at)), show(draft.rulings.get(at)));
        return Err(Fault::new(format!(
            "ruling {} is {given}, but the rules give {right}",
            at + 1
        )));
    }
    if let Some(at) = first_difference(&turn.seals, &draft.seals) {
        return Err(Fault::new(format!(
            "entry {} of its `seals` is not what the orders and the earlier seals give",
            at + 1
        )));
    }
    compare_tables("position", &turn.position, &draft.position)?;
    compare_records(&turn.record, &draft.record)?;
    for (owner, right) in &draft.annexes {
        if let Some(what) = annexes.get(owner).and_then(|given| given.differs_from(right)) {
            return Err(Fault::new(format!(
                "the {what} in the annex of {owner} are not what the orders and the seed give"
            )));
        }
    }
    Ok(())
}

fn first_difference<T: PartialEq>(given: &[T], right: &[T]) -> Option<usize> {
    (0..given.len().max(right.len())).find(|at| given.get(*at) != right.get(*at))
}

fn show(table: Option<&Table>) -> String {
    table.map_or("nothing".to_owned(), |table| inline(&table.clone().into()))
}

fn compare_tables(path: &str, given: &Table, right: &Table) -> Reproduced {
    let Some(key) = given.keys().chain(right.keys()).find(|key| given.get(*key) != right.get(*key))
    else {
        return Ok(());
    };
    let path = format!("{path}.{key}");
    let show = |value: Option<&Value>| value.map_or("absent".to_owned(), inline);
    match (given.get(key), right.get(key)) {
        (Some(Value::Table(given)), Some(Value::Table(right))) => {
            compare_tables(&path, given, right)
        }
        (given, right) => Err(Fault::new(format!(
            "its `{path}` is {}, but the rules give {}",
            show(given),
            show(right)
        ))),
    }
}
