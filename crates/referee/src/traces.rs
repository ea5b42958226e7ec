//! Signs that a game went further than the referee's folder shows, as after a sync tool's lag.
//!
//! The players may hold the turn files that are missing. Signing others in their place would fork
//! the record and roll a link that has been shown, so nothing is signed while any sign remains.

use std::collections::BTreeSet;
use std::path::Path;

use toml::{Table, Value};

use super::annex::Annex;
use super::book::read_turn;
use super::stamps::{Stamp, Stamps, TURNS};
use super::{Book, audit, issuing, recovery};
use fieldpost_ledger::digest::Hash;
use fieldpost_ledger::disk::{self, LARGE_FILE};
use fieldpost_ledger::folder::Entry;
use fieldpost_ledger::packet::Packet;
use fieldpost_ledger::{self as ledger, Error, Result};
use fieldpost_rules::Fault;

/// The mail's record of what was sent.
const POST: &str = "post.toml";
const PASSED_OVER: [&str; 6] =
    ["secret", "signed", "components", ".git", recovery::ANSWERS, recovery::ASIDE];
const DEPTH: usize = 3;

/// A file that speaks of a turn file which the folder does not hold.
pub(crate) struct Trace {
    /// Its path in the folder, with `/` between the parts.
    pub name: String,
    pub number: u64,
    id: Option<Hash>,
}

/// What a folder lacks.
#[derive(Default)]
pub(crate) struct Shortfall {
    last: u64,
    /// The turn files that are missing below the last.
    pub gaps: Vec<u64>,
    pub traces: Vec<Trace>,
    /// The folders of numbered files in which there was nothing else to look at.
    pub plain: Stamps,
}

impl Shortfall {
    /// The annexes to the next turn file, if they are all that is wrong. A kill can leave those.
    fn orphans(&self) -> Option<Vec<Entry>> {
        let orphan = |trace: &Trace| {
            let entry = trace.name.parse().ok();
            entry.filter(|entry| matches!(entry, Entry::Annex(to, _) if *to == self.last + 1))
        };
        self.traces.iter().map(orphan).collect::<Option<_>>().filter(|_| self.gaps.is_empty())
    }

    fn fault(&self) -> Option<Fault> {
        let restore = |number| {
            let entry = Entry::Turn(number);
            format!(
                "put {entry} back, or wait for the tool that syncs this folder; failing that, run `fieldpost recover`"
            )
        };
        let refusal = |why: String| Fault::new(format!("{why}, so nothing can be signed here"));
        if let Some(gap) = self.gaps.first() {
            return Some(refusal(format!("{} is missing", Entry::Turn(*gap))).help(restore(*gap)));
        }
        let Trace { name, number, .. } = self.traces.iter().max_by_key(|trace| trace.number)?;
        let (last, next) = (self.last, self.last + 1);
        if *number <= last {
            let entry = Entry::Turn(*number);
            return Some(
                refusal(format!(
                    "{name} shows that there is a turn file {number} other than {entry}"
                ))
                .help(format!(
                    "keep the one that the players hold as {entry}, then run `fieldpost recover`"
                )),
            );
        }
        let or_retry = match self.orphans() {
            Some(_) => "if a command was interrupted, run it again with the same file; otherwise ",
            None => "",
        };
        Some(refusal(format!("the game went further than this folder's last turn file, {last}: {name} shows turn file {number}"))
            .help(format!("{or_retry}{}", restore(next))))
    }

    /// Fails unless a turn file may be signed. Returns the annexes that it must then agree with.
    pub fn permit(&self, book: &Book) -> Result<Permit> {
        if self.gaps.is_empty() && self.last > book.number() {
            let fault = Fault::new(format!("{} has only just arrived", Entry::Turn(self.last)));
            return Err(Error::trouble(fault.help("nothing was signed; run the command again")));
        }
        let Some(fault) = self.fault() else { return Ok(Permit::Any) };
        let read = |entry| ledger::parse::<Annex>(&book.folder.read(entry).ok()?).ok();
        let annexes = self.orphans().and_then(|orphans| orphans.into_iter().map(read).collect());
        let refusal = Error::trouble(fault);
        Ok(Permit::Only { annexes: annexes.ok_or_else(|| refusal.clone())?, refusal })
    }
}

/// Which turn file may be signed next.
pub(crate) enum Permit {
    Any,
    /// The one that these annexes were made for, which has the same dice.
    Only {
        annexes: Vec<Annex>,
        refusal: Error,
    },
}

impl Book {
    /// Why nothing can be signed in the referee's folder, if it is behind the game.
    pub fn behind(&self) -> Result<Option<Fault>> {
        if self.issued_here == Some(self.latest.id) {
            return Ok(None);
        }
        Ok(self.shortfall()?.fault())
    }

    pub(crate) fn shortfall(&self) -> Result<Shortfall> {
        self.shortfall_beyond(Stamps::default())
    }

    /// Like [`Self::shortfall`], for the holder of the lock. It lists no folder whose stamp still holds.
    pub(crate) fn shortfall_since_issuing(&self) -> Result<Shortfall> {
        let kept = Stamps::kept_in(&self.folder).filter(|(last, _)| *last == self.number());
        self.shortfall_beyond(kept.map(|(_, plain)| plain).unwrap_or_default())
    }

    fn shortfall_beyond(&self, plain: Stamps) -> Result<Shortfall> {
        if !self.folder.is_referees() {
            return Ok(Shortfall::default());
        }
        let has_every_turn = plain.has(TURNS);
        let mut found = Shortfall { last: self.number(), plain, ..Shortfall::default() };
        self.search(self.folder.root(), "", &mut found)?;
        // These come after the search, so that a turn file issued meanwhile is not taken for lost.
        let unfinished = self.unfinished().map(|(_, issued)| issued.turn.number);
        if !has_every_turn {
            let names = disk::list(&self.folder.path(TURNS))?;
            let held: BTreeSet<u64> = names.iter().filter_map(|name| number_in(name)).collect();
            found.last = held.last().copied().unwrap_or(0);
            found.gaps = (0..found.last).filter(|number| !held.contains(number)).collect();
        }
        found.traces.retain(|trace| match trace.id {
            _ if trace.number > found.last => Some(trace.number) != unfinished,
            Some(id) => self.id_of(trace.number).is_ok_and(|ours| ours != id),
            None => false,
        });
        Ok(found)
    }

    /// Hidden names count too: a sync tool keeps its placeholders and old versions under them.
    fn search(&self, folder: &Path, within: &str, found: &mut Shortfall) -> Result<()> {
        if found.plain.has(within) {
            return Ok(());
        }
        let is_numbered = within == TURNS || within.starts_with("annexes/");
        // Nearly all the names in a long game are these, and they show nothing.
        let is_held =
            |file: &str| is_numbered && number_in(file).is_some_and(|one| one <= self.number());
        let stamp = Stamp::of(folder);
        let others = disk::list_those(folder, &|file| !is_held(file))?;
        found.plain.add(within, stamp.filter(|_| is_numbered && others.is_empty()));
        for file in others {
            let (path, name) = (folder.join(&file), format!("{within}{file}"));
            let mut note =
                |(number, id)| found.traces.push(Trace { name: name.clone(), number, id });
            match name.parse() {
                Ok(Entry::Annex(number, _)) if number > self.number() && path.is_file() => {
                    note((number, None))
                }
                Ok(_) => {}
                Err(_) if path.is_file() => {
                    self.shown_by(&path, &name, &file).into_iter().for_each(note)
                }
                Err(_) => {
                    let other_copy = path.join(Entry::Turn(0).to_string()).exists();
                    if !other_copy
                        && !PASSED_OVER.contains(&name.as_str())
                        && within.matches('/').count() < DEPTH
                    {
                        // A folder that cannot be listed shows nothing.
                        let _ = self.search(&path, &format!("{name}/"), found);
                    }
                }
            }
        }
        Ok(())
    }

    /// The latest turn file that a file shows, and its id if it gives one. A conflict copy
    /// keeps the start of its original's name, whatever is added to it.
    fn shown_by(&self, path: &Path, name: &str, file: &str) -> Option<(u64, Option<Hash>)> {
        let copy_of = |original: &str| name.starts_with(original.trim_end_matches(".toml"));
        let text = || disk::read_text(path, LARGE_FILE).ok();
        let table = || text()?.parse::<Table>().ok();
        let numbered = |table: Table, key| {
            let id = table.get("id").and_then(|id| id.as_str()?.parse().ok());
            Some((number_at(table.get(key)?)?, id))
        };
        let by_name = || {
            let digits = file.split(|c: char| !c.is_ascii_digit()).find(|run| !run.is_empty())?;
            Some((
                digits.parse().ok().filter(|_| file.contains(".toml") && digits.len() >= 4)?,
                None,
            ))
        };
        let inside = name.contains('/');
        match () {
            () if inside && copy_of("annexes") => by_name(),
            () if inside && copy_of("turns") => {
                text().and_then(|text| self.turn_in(&text)).or_else(by_name)
            }
            () if inside && copy_of("reports") => Some((self.reported_in(&text()?)?, None)),
            () if !file.contains(".toml") => None,
            () if !inside && copy_of(issuing::MARK) => numbered(table()?, "number"),
            () if !inside && copy_of(audit::MEMORY) => numbered(table()?, "through"),
            () if !inside && copy_of(POST) => Some((mailed_in(&table()?)?, None)),
            () => {
                let text = text()?;
                if Packet::looks_like(&text) { self.packed_in(&text) } else { self.turn_in(&text) }
            }
        }
    }

    fn turn_in(&self, text: &str) -> Option<(u64, Option<Hash>)> {
        let issued = read_turn(text, Some(self.charter.referee)).ok()?;
        (issued.turn.game == self.game).then_some((issued.turn.number, Some(issued.id)))
    }

    /// Every text in a packet is on one line, so its paths can be found without parsing it.
    fn packed_in(&self, packet: &str) -> Option<(u64, Option<Hash>)> {
        let values = |key: &'static str| {
            packet.lines().filter_map(move |line| line.strip_prefix(key)?.strip_suffix('"'))
        };
        values("game = \"").next().filter(|game| *game == self.game.as_str())?;
        let turn = |path: &str| if let Ok(Entry::Turn(n)) = path.parse() { Some(n) } else { None };
        Some((values("path = \"").filter_map(turn).max()?, None))
    }

    /// From the byline, which stands above anything that a player wrote.
    fn reported_in(&self, report: &str) -> Option<u64> {
        let head: Vec<&str> = report.lines().take(8).flat_map(str::split_whitespace).collect();
        let head = head.join(" ");
        let (_, rest) = head.split_once(&format!("Game {}, turn file ", self.game))?;
        rest.split(',').next()?.parse().ok()
    }
}

/// The number of a turn file or an annex, if its name is just as the referee writes it.
fn number_in(name: &str) -> Option<u64> {
    let digits = name.strip_suffix(".toml").filter(|digits| !digits.starts_with('+'))?;
    let is_padded = digits.len() == 4 || digits.len() > 4 && !digits.starts_with('0');
    digits.parse().ok().filter(|_| is_padded)
}

fn number_at(value: &Value) -> Option<u64> {
    value.as_integer()?.try_into().ok()
}

fn mailed_in(post: &Table) -> Option<u64> {
    let readers = post.get("readers").and_then(Value::as_table).into_iter().flat_map(Table::values);
    let mailed = readers.filter_map(|reader| reader.get("mailed"));
    mailed.chain(post.get("number")).filter_map(number_at).max()
}
