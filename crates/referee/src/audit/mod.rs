//! Checking a game from its turn files, with no secret and no network.

mod chain;
mod replay;

use std::collections::BTreeSet;
use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;

use serde::{Deserialize, Serialize};

use self::chain::ensure;
use self::replay::Reproduced;
use super::book::read_turn;
use super::chronicle::{Breach, Findings};
use super::preferences::read_local;
use super::{Book, notices};
use fieldpost_engine::cores;
use fieldpost_ledger::Result;
use fieldpost_ledger::dice::Seed;
use fieldpost_ledger::digest::{Digest, Hash};
use fieldpost_ledger::disk::{self, Access, LARGE_FILE};
use fieldpost_ledger::folder::{Entry, Folder};
use fieldpost_ledger::record::Record;
use fieldpost_ledger::signed;
use fieldpost_ledger::turn::{Issued, Submission, Turn};
use fieldpost_rules::words::count;
use fieldpost_rules::writing;
use fieldpost_rules::{Fault, MOST_SIDES};

pub const FORKS: &str = "forks";
const BATCH_TO_A_CORE: usize = 32;
pub(crate) const MEMORY: &str = "reproduced.toml";

/// The turn files that this copy has reproduced, so that a later revision of the rules need not.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Memory {
    /// All up to this one, which has this id,
    through: u64,
    id: Option<Hash>,
    /// except these.
    unverified: BTreeSet<u64>,
}

pub struct Verdict {
    pub findings: Findings,
    /// The turn files of an older revision that were not reproduced, remembered or not.
    pub ruled_otherwise: Vec<u64>,
    memory: Memory,
}

pub struct Auditor<'a> {
    book: &'a Book,
    accept_older: bool,
    /// Whether every turn file is played again under the latest rules, in place of its own.
    latest_rules: bool,
    memory: Memory,
    /// The seed, once it and every annex have been revealed.
    seed: Option<Seed>,
    digests: BTreeSet<Digest>,
    findings: Findings,
    ruled_otherwise: Vec<u64>,
    older: BTreeSet<u32>,
    sealed_files: AtomicU64,
    hidden_steps: AtomicU64,
    /// How many attachments this copy lacks.
    unattached: u64,
}

/// Audits a folder, and remembers what it reproduced.
pub fn audit(
    folder: Folder,
    accept_older: bool,
    each_file: &dyn Fn(),
) -> Result<(Option<Book>, Verdict)> {
    let any = folder.last_turn()?.is_some();
    let book = match Book::at_charter(folder) {
        Ok(book) => book,
        Err(error) if any && !error.needs_upgrade() => {
            let findings = Findings { failure: Some(Breach::of(0, &error)), ..Findings::default() };
            return Ok((
                None,
                Verdict { findings, ruled_otherwise: Vec::new(), memory: Memory::default() },
            ));
        }
        Err(error) => return Err(error),
    };
    // One core loads the components while this one reads. The audit will come to any fault and tell of it.
    let loaded = OnceLock::new();
    let read = || {
        let refreshed = book.clone().refreshed();
        let first = (1..=MOST_SIDES as u64).take_while(|_| loaded.get().is_none());
        first.for_each(|number| drop(book.shared_turn(number)));
        refreshed
    };
    let book = cores::beside(|| loaded.set(book.engine().is_ok()), read).1.unwrap_or(book);
    let mut verdict = Auditor::new(&book, accept_older)?.audit_from(0, each_file)?;
    // The memory may be what shows that the folder is behind, and must then be kept.
    match book.behind() {
        Ok(Some(fault)) => verdict.findings.notices.insert(0, notices::behind(&fault)),
        // An auditor may have been handed a folder that cannot be written to.
        _ => drop(remember(&book, &verdict)),
    }
    Ok((Some(book), verdict))
}

pub fn remember(book: &Book, verdict: &Verdict) -> Result<()> {
    if verdict.findings.failure.is_some()
        || read_local::<Memory>(&book.folder, MEMORY).is_ok_and(|kept| kept == verdict.memory)
    {
        return Ok(());
    }
    disk::write(&book.folder.path(MEMORY), writing::document(&verdict.memory)?, Access::Anyone)
}

impl<'a> Auditor<'a> {
    pub fn new(book: &'a Book, accept_older: bool) -> Result<Self> {
        let memory: Memory = read_local(&book.folder, MEMORY).unwrap_or_default();
        let memory =
            if book.id_of(memory.through).ok() == memory.id { memory } else { Memory::default() };
        let commitment = book.turn(0)?.turn.dice.and_then(|dice| dice.commitment);
        let whole = |owner| (0..=book.number()).all(|number| book.has_annex(number, owner));
        let seed =
            book.latest.turn.seed.map(Seed).filter(|seed| Some(seed.commitment()) == commitment);
        let seed = seed.filter(|_| book.latest.turn.annexes.keys().copied().all(whole));
        let (digests, findings, ruled_otherwise, older, sealed_files, hidden_steps) =
            Default::default();
        Ok(Self {
            book,
            accept_older,
            latest_rules: false,
            memory,
            seed,
            digests,
            findings,
            ruled_otherwise,
            older,
            sealed_files,
            hidden_steps,
            unattached: 0,
        })
    }

    /// An auditor that finds which turn files the latest rules would rule otherwise.
    pub fn under_latest_rules(book: &'a Book) -> Result<Self> {
        Ok(Self { latest_rules: true, ..Self::new(book, true)? })
    }

    fn revision_for(&self, turn: &Turn) -> u32 {
        if self.latest_rules { self.book.about.revision() } else { turn.revision }
    }

    /// Checks every turn file from `first` on. It is an error only if this build cannot judge.
    pub fn audit_from(mut self, first: u64, each_file: &dyn Fn()) -> Result<Verdict> {
        let last = self.book.folder.last_turn()?.unwrap_or(0);
        let before = first.checked_sub(1).map(|number| self.book.shared_turn(number.min(last)));
        let mut passed = before.transpose()?.map(|issued| Checked::of(&issued, Ok(Ok(()))));
        self.gather_digests(first.min(last + 1))?;
        // Each turn file is checked against the one before, so a batch can be checked side by side.
        // The first that is missing ends the audit.
        let end = (first..last)
            .find(|number| !self.book.folder.has(Entry::Turn(*number)))
            .unwrap_or(last);
        let numbers: Vec<u64> = (first..=end).collect();
        'audit: for batch in numbers.chunks(BATCH_TO_A_CORE * cores::count()) {
            for (number, checked) in batch.iter().zip(cores::map(batch, |one| self.check(*one))) {
                match checked.and_then(|checked| self.enter(passed.as_ref(), checked)) {
                    Ok(checked) => passed = Some(checked),
                    Err(error) if error.needs_upgrade() => return Err(error),
                    Err(error) => {
                        self.findings.failure = Some(Breach::of(*number, &error));
                        break 'audit;
                    }
                }
                self.findings.turn_files += 1;
                each_file();
            }
        }
        if self.findings.failure.is_none() {
            self.findings.failure = self.check_reveal().or(self.find_fork()?);
        }
        Ok(self.conclude(passed))
    }

    fn check(&self, number: u64) -> Result<Checked> {
        let issued = self.book.shared_turn(number)?;
        let outcome = || {
            self.book.check_revision(&issued.turn)?;
            match number.checked_sub(1) {
                None => self.check_charter(&issued.turn),
                Some(before) => self.check_turn(&*self.book.shared_turn(before)?, &issued.turn),
            }
        };
        Ok(Checked::of(&issued, outcome()))
    }

    /// Takes a turn file's outcome into the findings. This is done in order.
    fn enter(&mut self, before: Option<&Checked>, checked: Checked) -> Result<Checked> {
        if let Some(file) = checked.files.iter().find(|file| !self.digests.insert(file.digest)) {
            return Err(Fault::new(format!(
                "it reuses a file and signature of {} that an earlier turn file accepted",
                file.side
            ))
            .into());
        }
        let outcome = checked.outcome.clone()?;
        // The one before was read again for this check.
        ensure(
            checked.prev == before.map(|before| before.id),
            "the turn file before it changed during the audit",
        )?;
        for attachment in checked.files.iter().flat_map(|file| &file.attachments) {
            self.unattached += u64::from(self.book.attachment(attachment)?.is_none());
        }
        self.findings.rolls += checked.rolls;
        match outcome {
            Ok(()) => drop(self.memory.unverified.remove(&checked.number)),
            Err(difference) => self.weigh_difference(&checked, difference)?,
        }
        Ok(checked)
    }

    /// A ruling that cannot be reproduced is a failure, unless an older revision made it.
    fn weigh_difference(&mut self, checked: &Checked, difference: Fault) -> Result<(), Fault> {
        let Checked { number, revision, .. } = *checked;
        if revision == self.book.about.revision() {
            return Err(difference);
        }
        self.ruled_otherwise.push(number);
        let reached = self.memory.id.is_some() && number <= self.memory.through;
        if reached && !self.memory.unverified.contains(&number) {
            return Ok(());
        }
        self.memory.unverified.insert(number);
        self.findings.unverified += 1;
        self.older.insert(revision);
        if self.accept_older {
            return Ok(());
        }
        Err(Fault::new(format!(
            "it is unverified: it claims the older rules revision {revision}, and under that revision as this build keeps it, {difference}. \
             Audit it with the release that issued it, and pass --accept-older only if that finds no fault. {}",
            self.changes_since(revision).join(" "),
        )))
    }

    fn changes_since(&self, revision: u32) -> Vec<String> {
        let changes = (1..).zip(self.book.about.revisions).skip(revision as usize);
        changes
            .map(|(number, change): (u32, _)| format!("Revision {number} changed this: {change}"))
            .collect()
    }

    /// The digests of the files accepted before `first`, so that none is accepted again.
    fn gather_digests(&mut self, first: u64) -> Result<()> {
        for number in 1..first {
            let file = self.book.folder.read(Entry::Turn(number))?;
            let Accepted { submission } = fieldpost_ledger::parse(signed::split(&file).0)?;
            self.digests.extend(submission.iter().map(|file| file.digest));
        }
        Ok(())
    }

    fn check_reveal(&self) -> Option<Breach> {
        let reason =
            "the game is over, but its annexes have not been revealed to this copy".to_owned();
        (self.book.record().ending.is_some() && self.seed.is_none()).then(|| Breach {
            turn_file: self.book.number(),
            reason,
            help: None,
        })
    }

    fn find_fork(&self) -> Result<Option<Breach>> {
        for name in disk::list(&self.book.folder.path(FORKS))? {
            let text = disk::read_text(&self.book.folder.path(FORKS).join(&name), LARGE_FILE)?;
            let Ok(other) = read_turn(&text, Some(self.book.charter.referee)) else { continue };
            let turn_file = other.turn.number;
            if other.turn.game == self.book.game
                && self.book.id_of(turn_file).is_ok_and(|id| id != other.id)
            {
                let reason = format!(
                    "the referee signed a different turn file with the same number, kept as {FORKS}/{name}"
                );
                return Ok(Some(Breach { turn_file, reason, help: None }));
            }
        }
        Ok(None)
    }

    fn conclude(mut self, last: Option<Checked>) -> Verdict {
        let mut findings = std::mem::take(&mut self.findings);
        findings.ok = findings.failure.is_none();
        findings.revealed = self.seed.is_some();
        if !findings.revealed {
            let (sealed_files, hidden_steps) =
                (*self.sealed_files.get_mut(), *self.hidden_steps.get_mut());
            findings.deferred = sealed_files + hidden_steps;
            let sealed = [
                (1, "The seed. Each link so far matches its commitment.".to_owned()),
                (
                    sealed_files,
                    format!(
                        "{}: only the author can check that the moves follow from one.",
                        count(sealed_files, "order file")
                    ),
                ),
                (
                    hidden_steps,
                    format!(
                        "{} behind the screen: hidden draws, secret choices and the facts they gave.",
                        count(hidden_steps, "step")
                    ),
                ),
            ];
            findings.sealed = sealed
                .into_iter()
                .filter(|(number, _)| *number > 0)
                .map(|(_, what)| what)
                .collect();
        }
        let record = last.as_ref().map_or(self.book.record(), |last| &last.record);
        findings.paused = record.is_paused();
        findings.notices.splice(..0, notices::about_trust(self.book, record));
        findings.notices.extend(
            self.older.first().map(|oldest| self.changes_since(*oldest)).unwrap_or_default(),
        );
        if self.unattached > 0 {
            let lacking = count(self.unattached, "attachment");
            findings
                .notices
                .push(format!("This copy lacks {lacking}; `fieldpost attachments` lists them."));
        }
        if let Some(last) = last {
            (self.memory.through, self.memory.id) = (last.number, Some(last.id));
        }
        Verdict { findings, ruled_otherwise: self.ruled_otherwise, memory: self.memory }
    }
}

/// All that is kept of a turn file once it has been checked against the one before.
struct Checked {
    number: u64,
    id: Hash,
    prev: Option<Hash>,
    revision: u32,
    files: Vec<Submission>,
    rolls: u64,
    record: Record,
    outcome: Result<Reproduced>,
}

impl Checked {
    fn of(Issued { turn, id }: &Issued, outcome: Result<Reproduced>) -> Self {
        Self {
            number: turn.number,
            id: *id,
            prev: turn.prev,
            revision: turn.revision,
            files: turn.submissions.clone(),
            rolls: turn.dice.as_ref().map_or(0, |dice| dice.rolls.len() as u64),
            record: turn.record.clone(),
            outcome,
        }
    }
}

/// The part of a turn file that says which files it took.
#[derive(Deserialize)]
struct Accepted {
    #[serde(default)]
    submission: Vec<Submission>,
}
