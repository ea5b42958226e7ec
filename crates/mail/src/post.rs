//! One game's outgoing mail.
//!
//! Nothing is queued. What a reader is owed follows from the turn files and from `post.toml`, which
//! says how far each has been told. So a turn file and its mail commit together, and a crash at
//! any point sends a mail twice at worst, under the same Message-ID.

use std::collections::BTreeMap;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::carrier::{Carrier, Moment, Retry, Unsent, recipient};
use super::compose::{self, Mail};
use super::cursor::{Cursor, Sent, Span};
use super::news::concerns;
use super::turn_mail::{LARGEST, LARGEST_RESENT, Scope};
use super::{address, deadlines, sending};
use fieldpost_ledger::dice;
use fieldpost_ledger::digest::Hash;
use fieldpost_ledger::disk::{self, Access};
use fieldpost_ledger::folder::Folder;
use fieldpost_ledger::{Error, Party, Result};
use fieldpost_referee::preferences::{Preferences, read_local};
use fieldpost_referee::witness_links;
use fieldpost_referee::{Book, recovery};
use fieldpost_rules::writing;
use fieldpost_rules::{Fault, Id};

const FILE: &str = "post.toml";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Post {
    /// These four let `serve` pass over a game without opening it.
    pub game: Option<Id>,
    /// No later turn file has been mailed. It is raised before a mail goes, and the referee signs nothing below it.
    pub number: u64,
    pub addresses: Vec<String>,
    /// When a reminder, a deadline or a retry next falls due.
    pub wake: Option<Timestamp>,
    /// The secret in every Message-ID.
    pub salt: Option<Hash>,
    /// The Message-ID of the first mail to each address.
    threads: BTreeMap<String, String>,
    /// By seat, or by an observer's address.
    pub readers: BTreeMap<String, Cursor>,
}

/// What came of trying to send a game's mail.
#[derive(Default)]
pub struct Despatched {
    pub sent: Vec<String>,
    pub failed: Vec<(String, Error)>,
}

impl Post {
    /// A damaged file counts as none: at worst everyone is told again.
    pub fn of(folder: &Folder) -> Self {
        read_local(folder, FILE).unwrap_or_default()
    }

    /// Each address whose mail is waiting or has bounced, and why.
    pub fn undelivered(&self) -> impl Iterator<Item = (&str, &str)> {
        self.readers
            .values()
            .filter_map(|cursor| Some((cursor.address.as_str(), cursor.trouble()?)))
    }

    pub(crate) fn thread(&self, book: &Book, to: &str) -> String {
        let first = self.threads.get(&address::key(to)).cloned();
        first.unwrap_or_else(|| compose::default_thread(book, to))
    }

    fn save(&self, folder: &Folder) -> Result<()> {
        disk::write(&folder.path(FILE), writing::document(self)?, Access::Owner)
    }
}

/// Every address that a game's mail goes to, with its seat.
pub fn readers(preferences: &Preferences) -> Vec<(Option<Party>, String)> {
    let seated = preferences
        .contacts
        .iter()
        .filter_map(|(party, contact)| Some((Some(*party), contact.address.clone()?)));
    let others = preferences.observers.iter().chain(&preferences.referee_address);
    seated.chain(others.map(|address| (None, address.clone()))).collect()
}

/// The first turn file that the reader lacks, if a mail is owed. A bounce alone makes none owed.
fn owed(book: &Book, reader: Option<Party>, cursor: &Cursor) -> Result<Option<u64>> {
    let Some(mailed) = cursor.mailed else { return Ok(Some(0)) };
    for number in (mailed.saturating_add(1)..=book.number()).rev() {
        if concerns(book, &book.turn(number)?.turn, reader) {
            return Ok(Some(cursor.missed().map_or(mailed + 1, |missed| missed.first)));
        }
    }
    Ok(None)
}

/// Changes the record of a game's mail, and has `serve` look at the game again.
pub(crate) fn amend(folder: &Folder, now: Timestamp, change: impl FnOnce(&mut Post)) -> Result<()> {
    let _lock = folder.lock_for("post")?;
    let mut post = Post::of(folder);
    change(&mut post);
    Post { wake: Some(now), ..post }.save(folder)
}

/// Sends all that a game owes, and what bounced once more.
pub fn retry(book: &Book, carrier: &Carrier, now: Timestamp) -> Result<Despatched> {
    amend(&book.folder, now, |post| {
        for cursor in post.readers.values_mut() {
            match cursor.missed() {
                Some(missed) => cursor.mailed = missed.first.checked_sub(1),
                None => cursor.bounce = None,
            }
        }
    })?;
    Ok(despatch(book, carrier, Moment { now, eager: true })?.1)
}

/// Sends all that a game owes: reports and reminders from the referee's folder, a link from a witness's copy.
pub fn despatch(book: &Book, carrier: &Carrier, moment: Moment) -> Result<(Post, Despatched)> {
    let _lock = book.folder.lock_for("post")?;
    let book = &book.clone().refreshed()?;
    let (kept, mut outcome) = (Post::of(&book.folder), Despatched::default());
    let all = readers(&book.preferences()?);
    let addresses = all.iter().map(|(_, address)| address.clone()).collect();
    let recipients = match book.folder.is_referees() {
        // A restored folder must tell nobody of a position that it may be about to replace.
        true if recovery::under_way(book)?.is_some() => return Ok((kept, outcome)),
        true if let Some(fault) = book.behind()? => return Err(Error::trouble(fault)),
        true => all,
        false => witness_links::link_due(book)?
            .map(|_| sending::referee_address(book))
            .transpose()?
            .map(|address| (None, address))
            .into_iter()
            .collect(),
    };
    let salt = Some(kept.salt.map_or_else(dice::fresh_bytes, Ok)?);
    let mut saved = Post { game: Some(book.game), number: book.number(), salt, ..kept.clone() };
    // A kill after a mail has gone must leave a trace of its turn file, and the same Message-ID.
    if saved != kept {
        saved.wake = Some(moment.now);
        saved.save(&book.folder)?;
    }
    let mut post = Post { addresses, wake: None, readers: BTreeMap::new(), ..saved.clone() };
    for (reader, address) in recipients {
        let name = reader.map_or(address.clone(), |party| party.to_string());
        let before = kept.readers.get(&name).cloned().unwrap_or_default();
        let mut cursor = before.carried_to(&address, moment.now);
        if let Some(party) = reader {
            cursor.carry_limits(&before, book, party, kept.number, moment.now)?;
        }
        if moment.allows(cursor.retry.as_ref()) {
            let threads = &mut post.threads;
            let mut delivery = Delivery { book, reader, cursor: &mut cursor, carrier, threads };
            match delivery.run(moment.now) {
                Ok(sent) => outcome.sent.extend(sent.then_some(address)),
                Err(error) => outcome.failed.push((address, error)),
            }
        }
        reader.into_iter().for_each(|party| cursor.note_promise(book, party));
        let to_report = cursor.bounce.as_ref().is_some_and(|bounce| !bounce.host_told)
            || reader.is_some_and(|party| cursor.needs_hold(book, party));
        let call = reader.and_then(|party| deadlines::next_call(book, party, &cursor));
        let retry = cursor.retry.as_ref().map(|retry| retry.at);
        post.wake =
            [post.wake, retry, call, to_report.then_some(moment.now)].into_iter().flatten().min();
        post.readers.insert(name, cursor);
    }
    if post != saved {
        post.save(&book.folder)?;
    }
    Ok((post, outcome))
}

/// Getting one reader the mail that they are owed.
struct Delivery<'a> {
    book: &'a Book,
    reader: Option<Party>,
    cursor: &'a mut Cursor,
    carrier: &'a Carrier,
    threads: &'a mut BTreeMap<String, String>,
}

enum Purpose {
    /// Turn files, or a witness's link for them.
    Turns(Span),
    /// With the time that it was set for.
    Reminder(Timestamp),
}

impl Delivery<'_> {
    /// Returns whether a mail went.
    fn run(&mut self, now: Timestamp) -> Result<bool> {
        let before = self.cursor.retry.take();
        let (mut mail, purpose) = match self.compose(now) {
            Ok(Some(owed)) => owed,
            Ok(None) => return Ok(false),
            Err(error) => {
                self.cursor.retry = Retry::after(before.as_ref(), &error.clone().into(), now);
                return Err(error);
            }
        };
        let (key, to) = (address::key(&mail.to), mail.to.clone());
        let begins = self.book.folder.is_referees()
            && self.cursor.mailed.is_none()
            && !self.threads.contains_key(&key);
        mail.thread = self.threads.get(&key).cloned().or(mail.thread).filter(|_| !begins);
        // A report on the last attempt must not pass for one on this.
        mail.occasion.extend(self.cursor.bounce.as_ref().map(|bounce| bounce.at.to_string()));
        let message_id = mail.message_id();
        let message = recipient(&to).and_then(|_| Ok(mail.formatted(&self.carrier.sender, now)?));
        let sent = message.and_then(|messages| self.carrier.send_all(&to, &messages));
        if let Err(unsent) = &sent {
            self.cursor.retry = Retry::after(before.as_ref(), unsent, now);
            if self.cursor.retry.is_some() {
                return Err(unsent.error.clone());
            }
        }
        let turns = self.advance(purpose, now);
        if let Err(Unsent { error, .. }) = sent {
            self.cursor.note_bounce(turns, error.to_string(), now);
            return Err(error);
        }
        self.cursor.bounce.take_if(|_| turns.is_some());
        self.threads.extend(begins.then(|| (key, message_id.clone())));
        self.cursor.remember(Sent { message_id, turns });
        Ok(true)
    }

    /// Notes that a mail has gone, or never will.
    fn advance(&mut self, purpose: Purpose, now: Timestamp) -> Option<Span> {
        let (book, cursor) = (self.book, &mut *self.cursor);
        match purpose {
            Purpose::Reminder(set_for) => {
                cursor.reminded = Some(set_for);
                None
            }
            Purpose::Turns(turns) => {
                // The clock was not stopped for the mail that bounced, so their time starts with this one.
                if self.reader.is_some_and(|party| cursor.needs_hold(book, party)) {
                    cursor.told = None;
                }
                cursor.note_told(book, self.reader, now);
                cursor.mailed = Some(turns.last);
                Some(turns)
            }
        }
    }

    fn compose(&self, now: Timestamp) -> Result<Option<(Mail, Purpose)>> {
        let (book, cursor) = (self.book, &*self.cursor);
        let turns = |first| Purpose::Turns(Span { first, last: book.number() });
        if !book.folder.is_referees() {
            return Ok(link_mail(book, cursor)?.map(|mail| (mail, turns(0))));
        }
        if let Some(since) = owed(book, self.reader, cursor)? {
            self.carrier.ready()?;
            let scope = Scope { since, largest: LARGEST };
            let mail = Mail::of_turn(book, self.reader, &cursor.address, scope, self.carrier)?;
            return Ok(Some((mail, turns(since))));
        }
        let Some(party) = self.reader.filter(|_| !cursor.is_unreachable()) else { return Ok(None) };
        let reminder = deadlines::reminder(book, party, cursor, now)?;
        Ok(reminder.map(|(set_for, mail)| (mail, Purpose::Reminder(set_for))))
    }
}

/// The link that a witness's copy owes the referee.
fn link_mail(book: &Book, cursor: &Cursor) -> Result<Option<Mail>> {
    if let Some(mailed) = cursor.mailed.filter(|mailed| *mailed >= book.record().last_change)
        && !is_overtaken(book, mailed)?
    {
        return Ok(None);
    }
    let locked = || {
        Fault::new("the witness's key cannot be opened").help(
            "sign one file in this copy with --key, and set FIELDPOST_PASSPHRASE if it has one",
        )
    };
    let key = witness_links::remembered_key(book)?.ok_or_else(locked)?;
    let link = witness_links::prepare_link(book, Some(&key))?;
    Ok(link.map(|link| sending::to_referee(book, &cursor.address, link.text)))
}

/// Whether the referee has taken another file from this copy's owner since its link was mailed.
fn is_overtaken(book: &Book, mailed: u64) -> Result<bool> {
    let own = book.preferences()?.side;
    for number in mailed + 1..=book.number() {
        if book.turn(number)?.turn.submissions.iter().any(|file| Some(file.side) == own) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The whole game again for one seat, under a new Message-ID so that no mail service takes it for a duplicate.
pub fn everything(
    book: &Book,
    reader: Option<Party>,
    address: &str,
    carrier: &Carrier,
    now: Timestamp,
) -> Result<Mail> {
    let mail =
        Mail::of_turn(book, reader, address, Scope { since: 0, largest: LARGEST_RESENT }, carrier)?;
    Ok(Mail { occasion: format!("{} again at {now}", mail.occasion), ..mail })
}

/// Mails the whole game to a seat's registered address, and returns that address.
pub fn resend(book: &Book, party: Party, carrier: &Carrier, now: Timestamp) -> Result<String> {
    book.behind()?.map_or(Ok(()), |fault| Err(Error::trouble(fault)))?;
    let address = book.preferences()?.contacts.remove(&party).and_then(|contact| contact.address);
    let address = address.ok_or_else(|| {
        Fault::new(format!("{party} has no mail address"))
            .help("give one with `fieldpost host address`")
    })?;
    carrier.send_all(
        &address,
        &everything(book, Some(party), &address, carrier, now)?.formatted(&carrier.sender, now)?,
    )?;
    Ok(address)
}
