//! Sealed statements as a reader is told of them.

use super::Book;
use fieldpost_ledger::Result;
use fieldpost_ledger::seal::{Seal, SealEvent, Statement};
use fieldpost_ledger::turn::Turn;
use fieldpost_rules::Side;
use fieldpost_rules::about::allied;
use fieldpost_rules::words::list;

/// Someone's own words, with a mark on every line.
fn quotation(text: &str) -> impl Iterator<Item = String> {
    text.trim().lines().map(|line| format!("> {line}"))
}

impl Book {
    /// The text of a seal, if it is the reader's or their team's.
    pub fn sealed_text(&self, seal: &Seal, reader: Side) -> Result<Option<String>> {
        if !allied(&self.charter.teams, seal.side, reader) {
            return Ok(None);
        }
        let statements = self.annex(&self.turn(seal.turn_file)?.turn, reader)?.contents.statements;
        Ok(statements.into_iter().find(|one| one.hash() == seal.hash).map(|one| one.text))
    }

    /// For each round of seals that is waiting, its first seal and a side that has yet to seal.
    pub fn seals_due(&self) -> Vec<(&Seal, Side)> {
        let (record, mut due) = (self.record(), Vec::<(&Seal, Side)>::new());
        for seal in record.seals.iter().filter(|_| record.ending.is_none()) {
            if due.iter().all(|(other, _)| (&other.id, &other.with) != (&seal.id, &seal.with)) {
                due.extend(record.lacking(seal).into_iter().map(|side| (seal, side)));
            }
        }
        due
    }

    /// What is still sealed, in words, with the text of what the reader may see.
    pub fn seals_in_words(&self, reader: Option<Side>) -> Result<Vec<String>> {
        let mut lines = Vec::new();
        for seal in &self.record().seals {
            let (name, Seal { id, turn_file, .. }) = (self.name(seal.side), seal);
            lines.push(format!("{name} sealed {id:?} in turn file {turn_file}."));
            let text = reader.map(|reader| self.sealed_text(seal, reader)).transpose()?.flatten();
            lines.extend(text.iter().flat_map(|text| quotation(text)));
        }
        Ok(lines)
    }

    /// What a turn file did to the seals, in words.
    pub(crate) fn tell_seals(&self, turn: &Turn) -> Vec<String> {
        let tell = |event: &SealEvent| match event {
            SealEvent::Sealed { side, id, hash, with } => {
                let names = list(with.iter().map(|side| self.name(*side)));
                let round =
                    (!with.is_empty()).then(|| format!(", to open once {names} have all sealed"));
                vec![format!(
                    "{} seals {id:?} (hash {hash:.8}){}.",
                    self.name(*side),
                    round.unwrap_or_default()
                )]
            }
            SealEvent::Opened { side, id, text, together, .. } => {
                let head = match together {
                    true => format!("All are in, so {id:?} of {} opens:", self.name(*side)),
                    false => format!("{} opens {id:?}:", self.name(*side)),
                };
                [head].into_iter().chain(quotation(text)).collect()
            }
        };
        self.tell_crossed_seals(turn).into_iter().chain(turn.seals.iter().flat_map(tell)).collect()
    }

    /// A referee could sit on orders, work out their dice, and first take a seal that was written to
    /// suit them. It would seem the earlier, so each that the orders' author had not seen is named.
    fn tell_crossed_seals(&self, turn: &Turn) -> Vec<String> {
        let Some(file) = turn.submissions.iter().find(|file| file.orders) else {
            return Vec::new();
        };
        let tell = |event: SealEvent| match event {
            SealEvent::Sealed { side, id, .. } if file.side != side.into() => Some(format!(
                "These orders crossed the seal {id:?} of {} in the post, so the referee may have had them before it was written.",
                self.name(side)
            )),
            _ => None,
        };
        let since =
            (file.after.saturating_add(1)..turn.number).flat_map(|number| self.turn(number));
        since.flat_map(|issued| issued.turn.seals).filter_map(tell).collect()
    }

    /// For their owner's report.
    pub(crate) fn tell_statements(&self, statements: &[Statement]) -> Vec<String> {
        let tell =
            |one: &Statement| format!("{} sealed {:?}: {}", self.name(one.side), one.id, one.text);
        statements.iter().map(tell).collect()
    }
}
