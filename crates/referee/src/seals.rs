//! Sealed statements: which may be ordered, and what a turn file does with them.
//!
//! They use no link and no rule can see one, so they never change a roll.

use super::next_turn::{Draft, Drafter, Sight};
use super::protocol::{Effect, Input};
use fieldpost_engine::engine::Place;
use fieldpost_ledger::digest::Hash;
use fieldpost_ledger::letter::Business;
use fieldpost_ledger::record::Record;
use fieldpost_ledger::seal::{Seal, SealEvent, Statement};
use fieldpost_ledger::turn::Turn;
use fieldpost_ledger::{Format, Party, Result};
use fieldpost_rules::about::allied;
use fieldpost_rules::names::suggest;
use fieldpost_rules::reading::Problem;
use fieldpost_rules::seals::Sealing;
use fieldpost_rules::words::quoted;
use fieldpost_rules::{Fault, Side};

/// Every turn file lists the seals that are not yet opened, so a side may have only so many.
const MOST_SEALS: usize = 64;

/// Why a file's `seal` and `open` orders cannot be taken under a record.
pub fn refusals(record: &Record, side: Side, sealings: Vec<(Sealing, Place)>) -> Vec<Problem> {
    let own = record.seals.iter().filter(|seal| seal.side == side);
    let mut ids: Vec<String> = own.map(|seal| seal.id.clone()).collect();
    let mut attempt = |sealing: Sealing| match sealing {
        Sealing::Open { id } if ids.contains(&id) => {
            ids.retain(|kept| *kept != id);
            Ok(())
        }
        Sealing::Open { id } => Err(Fault::new(format!("you have no sealed statement {id:?}"))
            .help(suggest(&id, ids.iter().map(String::as_str)))),
        Sealing::Seal { id, .. } if ids.contains(&id) => {
            Err(Fault::new(format!("you have already sealed {id:?}, and a seal cannot be changed"))
                .help("give this one another `id`"))
        }
        Sealing::Seal { .. } if ids.len() >= MOST_SEALS => Err(Fault::new(format!(
            "a side may have at most {MOST_SEALS} statements sealed at once"
        ))
        .help("open some of yours")),
        Sealing::Seal { id, with, .. } => {
            check_round(record, side, &id, &with)?;
            ids.push(id);
            Ok(())
        }
    };
    let refusal = |(sealing, span)| Some(Problem { fault: attempt(sealing).err()?, span });
    sealings.into_iter().filter_map(refusal).collect()
}

/// A seal opens by itself only if its owner said so. So one that was meant for a round must name it.
fn check_round(record: &Record, side: Side, id: &str, with: &[Side]) -> Result<(), Fault> {
    let waiting = || record.seals.iter().filter(|seal| seal.id == id && seal.with.contains(&side));
    match waiting().next().filter(|_| waiting().all(|seal| seal.with != with)) {
        None => Ok(()),
        Some(Seal { side: owner, with, .. }) => Err(Fault::new(format!(
            "{owner} has sealed {id:?} to open together with yours"
        ))
        .help(format!("to join in, write with = {}; otherwise choose another `id`", quoted(with)))),
    }
}

/// One thing to do to the seals. An auditor may know only the hash of a statement.
enum Request<'a> {
    Seal { id: &'a str, with: &'a [Side], text: Option<&'a str>, hash: Option<Hash> },
    Open { id: &'a str },
}

impl<'a> Request<'a> {
    fn ordered(sealing: &'a Sealing) -> Self {
        match sealing {
            Sealing::Seal { id, text, with } => {
                Self::Seal { id, with, text: Some(text), hash: None }
            }
            Sealing::Open { id } => Self::Open { id },
        }
    }

    fn recorded(event: &'a SealEvent, owner: Side) -> Option<Self> {
        match event {
            SealEvent::Sealed { side, id, hash, with } if *side == owner => {
                Some(Self::Seal { id, with, text: None, hash: Some(*hash) })
            }
            SealEvent::Opened { side, id, together: false, .. } if *side == owner => {
                Some(Self::Open { id })
            }
            _ => None,
        }
    }
}

impl Drafter<'_> {
    /// Seals and opens what was ordered, side by side, then opens each round that is complete.
    pub(super) fn keep_seals(&self, draft: &mut Draft, effect: &Effect) -> Result<()> {
        let plays = matches!(effect, Effect::Play { .. }) && self.edition.format > Format::One;
        let author = match self.input {
            Input::File(file, Business::Sealed { seals: true, .. }) => Some(file.side),
            _ => None,
        };
        let sealings = std::mem::take(&mut draft.sealings);
        let may_act = |side: &Side| {
            (plays || author == Some((*side).into())) && !self.prev.record.has_left(*side)
        };
        for side in self.book.charter.sides().filter(may_act) {
            let requests: Vec<Request<'_>> = match self.sight {
                Sight::Partial(turn, _) if !draft.annexes.contains_key(&side.into()) => {
                    turn.seals.iter().filter_map(|event| Request::recorded(event, side)).collect()
                }
                _ => {
                    let own = sealings.iter().filter(|(owner, _)| *owner == side);
                    own.map(|(_, sealing)| Request::ordered(sealing)).collect()
                }
            };
            for request in requests {
                match request {
                    Request::Seal { id, with, text, hash } => {
                        let statement = self.statement(draft, (side, id), text)?;
                        self.seal(draft, (side, id), with, statement, hash)?;
                    }
                    Request::Open { id } if plays => {
                        self.open(draft, false, |seal| seal.side == side && seal.id == id)?
                    }
                    Request::Open { .. } => {}
                }
            }
        }
        // What a seat sealed before it left stays sealed until the reveal.
        let gone = draft.record.departed();
        draft.record.seals.retain(|seal| !gone.contains(&seal.side));
        if plays || author.is_some() {
            let record = draft.record.clone();
            self.open(draft, true, |seal| {
                let present = seal.with.iter().filter(|side| !gone.contains(side));
                present.count() > 1
                    && seal.with.contains(&seal.side)
                    && record.lacking(seal).is_empty()
            })?;
        }
        Ok(())
    }

    /// The annexes in sight that are shown a side's statements.
    fn confidants(&self, draft: &Draft, side: Side) -> Vec<Party> {
        let is_shown = |owner: &Party| {
            allied(&self.book.charter.teams, side, Side(owner.0))
                && !self.prev.record.has_left(*owner)
        };
        draft.annexes.keys().copied().filter(is_shown).collect()
    }

    /// A new statement, if it is in sight. Until the reveal its salt is taken from an annex.
    fn statement(
        &self,
        draft: &Draft,
        (side, id): (Side, &str),
        text: Option<&str>,
    ) -> Result<Option<Statement>> {
        let (salt, text) = match (&self.sight, self.confidants(draft, side).first()) {
            (_, None) => return Ok(None),
            (Sight::All(seed), _) => (
                seed.seal_salt(self.prev.number + 1, draft.seals.len() as u64),
                text.unwrap_or_default(),
            ),
            (Sight::Partial(_, annexes), Some(owner)) => {
                let so_far = draft.annexes.get(owner).map_or(0, |annex| annex.statements.len());
                let given = annexes.get(owner).and_then(|annex| annex.statements.get(so_far));
                let given = given.ok_or_else(|| {
                    Fault::new(format!("the annex of {owner} lacks the statement {id:?}"))
                })?;
                (given.salt, text.unwrap_or(&given.text))
            }
        };
        Ok(Some(Statement { side, id: id.to_owned(), text: text.to_owned(), salt }))
    }

    fn seal(
        &self,
        draft: &mut Draft,
        (side, id): (Side, &str),
        with: &[Side],
        statement: Option<Statement>,
        recorded: Option<Hash>,
    ) -> Result<()> {
        let hash = statement.as_ref().map(Statement::hash).or(recorded);
        let hash = hash.ok_or_else(|| Fault::new("a seal has no hash"))?;
        for owner in self.confidants(draft, side) {
            draft.annexes.entry(owner).or_default().statements.extend(statement.clone());
        }
        let (id, with, turn_file) = (id.to_owned(), with.to_vec(), self.prev.number + 1);
        draft.seals.push(SealEvent::Sealed { side, id: id.clone(), hash, with: with.clone() });
        draft.record.seals.push(Seal { side, id, hash, turn_file, with });
        Ok(())
    }

    /// Files that crossed can leave a side two seals of one id. Both open, so that it has no choice.
    fn open(&self, draft: &mut Draft, together: bool, which: impl Fn(&Seal) -> bool) -> Result<()> {
        let opening: Vec<Seal> = draft.record.seals.extract_if(.., |seal| which(seal)).collect();
        for seal in opening {
            let candidates = match self.sight {
                Sight::Partial(turn, _) => opened_in(turn),
                Sight::All(_) if seal.turn_file > self.prev.number => draft
                    .annexes
                    .get(&seal.side.into())
                    .map(|annex| annex.statements.clone())
                    .unwrap_or_default(),
                Sight::All(_) => {
                    self.book.annex(&*self.turn(seal.turn_file)?, seal.side)?.contents.statements
                }
            };
            let Seal { side, id, hash, .. } = seal;
            let Statement { text, salt, .. } =
                candidates.into_iter().find(|one| one.hash() == hash).ok_or_else(|| {
                    Fault::new(format!(
                        "the seal {id:?} of {side} is not opened with what was sealed"
                    ))
                })?;
            draft.seals.push(SealEvent::Opened { side, id, text, salt, together });
        }
        Ok(())
    }
}

fn opened_in(turn: &Turn) -> Vec<Statement> {
    let statement = |event: &SealEvent| match event.clone() {
        SealEvent::Opened { side, id, text, salt, .. } => Some(Statement { side, id, text, salt }),
        SealEvent::Sealed { .. } => None,
    };
    turn.seals.iter().filter_map(statement).collect()
}
