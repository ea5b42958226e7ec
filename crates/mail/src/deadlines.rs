//! Reminding players, and deciding when one is late.

use jiff::Timestamp;

use super::compose::{Mail, paragraph};
use super::cursor::Cursor;
use super::due::Due;
use super::post::Post;
use fieldpost_ledger::{Party, Result};
use fieldpost_referee::protocol::clock::{self, Penalty, later};
use fieldpost_referee::{Book, in_zone};

/// The times at which a seat is to be reminded: those in the charter, and the deadline itself.
fn reminder_times(book: &Book, party: Party, cursor: &Cursor) -> Vec<Timestamp> {
    let Some((due, deadlines)) =
        clock::due_at(&book.charter, book.record(), party).zip(book.charter.deadlines.as_ref())
    else {
        return Vec::new();
    };
    let times =
        deadlines.remind_hours.iter().chain(&[0]).map(|hours| later(due, -i64::from(*hours)));
    times.filter(|time| Some(*time) > cursor.reminded.max(cursor.told)).collect()
}

/// The turn file that a seat must have been mailed before its time can be held against it.
pub fn asked_in(book: &Book, party: Party) -> Option<u64> {
    let account = clock::running(&book.charter, book.record(), party)?;
    Some(account.asked_in.max(book.record().last_change))
}

impl Cursor {
    fn told_since(&self, asked_in: u64) -> Option<Timestamp> {
        self.told.filter(|_| self.told_of.or(self.mailed) >= Some(asked_in))
    }

    /// Notes that the latest turn file has just been mailed. Call it before `mailed` is raised.
    pub fn note_told(&mut self, book: &Book, reader: Option<Party>, now: Timestamp) {
        let asked_in = reader.and_then(|party| asked_in(book, party));
        if asked_in.is_some_and(|asked_in| self.told_since(asked_in).is_none()) {
            (self.told, self.told_of) = (Some(now), Some(book.number()));
        }
    }

    /// Keeps the time given for a mail that went late, so that a file which does not finish
    /// the move cannot bring it forward.
    pub fn note_promise(&mut self, book: &Book, party: Party) {
        let late = clock::late_at(&book.charter, book.record(), party);
        let given = penalty_at(book, party, self).map(|(at, _)| at).filter(|at| Some(*at) > late);
        self.promised = self.promised.max(given);
    }

    /// The cursor to go on with. A new address gets the whole game again, but no more time for
    /// that; nor does a time that was noted under a clock which has since gone back.
    pub fn carried_to(&self, address: &str, now: Timestamp) -> Self {
        let kept = if self.address == address { self.clone() } else { Self::default() };
        Self {
            address: address.to_owned(),
            told: self.told.map(|told| told.min(now)),
            told_of: self.told.and(self.told_of.or(self.mailed)),
            promised: self.promised.filter(|_| self.told <= Some(now)),
            reminded: self.reminded.filter(|reminded| *reminded <= now),
            ..kept
        }
    }
}

/// What `serve` does to a seat that is late. Only the host gives up on an invitation.
pub fn penalty(book: &Book, party: Party) -> Option<Penalty> {
    let record = book.record();
    let begun = record.k > 0 || record.hold.is_some();
    clock::penalty(&book.charter, record, party).filter(|one| begun || *one != Penalty::NoResult)
}

/// The charter's penalty, and when it falls on a player. One who was told late still gets the
/// time that they had.
fn penalty_at(book: &Book, party: Party, cursor: &Cursor) -> Option<(Timestamp, Penalty)> {
    let (charter, record, asked_in) = (&book.charter, book.record(), asked_in(book, party)?);
    let penalty = penalty(book, party).filter(|_| !cursor.needs_hold(book, party))?;
    let (told, late) = (cursor.told_since(asked_in)?, clock::late_at(charter, record, party)?);
    let had = late.duration_since(book.turn(asked_in).ok()?.turn.time);
    let full = later(told, charter.deadlines.as_ref()?.hours.into());
    let given = cursor.promised.into_iter().fold(clock::shifted(told, had), Timestamp::max);
    Some((late.max(given.min(full)), penalty))
}

/// When something next falls due for a seat.
pub fn next_call(book: &Book, party: Party, cursor: &Cursor) -> Option<Timestamp> {
    let penalty = penalty_at(book, party, cursor).map(|(at, _)| at);
    let reminders = reminder_times(book, party, cursor).into_iter();
    reminders.filter(|_| !cursor.is_unreachable()).chain(penalty).min()
}

/// The player who was late at the moment when the mailbox was last read to its end, but for any who are `spared`.
pub fn late(
    book: &Book,
    post: &Post,
    drained: Timestamp,
    spared: impl Fn(Party) -> bool,
) -> Option<Party> {
    let is_late = |party: &Party| {
        post.readers
            .get(party.0.as_str())
            .and_then(|cursor| penalty_at(book, *party, cursor))
            .is_some_and(|(at, _)| at <= drained)
    };
    book.record().awaited().into_iter().filter(is_late).find(|party| !spared(*party))
}

/// The reminder that is due, with the time that it was set for. Earlier ones that were missed are dropped.
pub fn reminder(
    book: &Book,
    party: Party,
    cursor: &Cursor,
    now: Timestamp,
) -> Result<Option<(Timestamp, Mail)>> {
    let set_for = reminder_times(book, party, cursor).into_iter().filter(|time| *time <= now).max();
    let Some((set_for, due)) = set_for.zip(clock::due_at(&book.charter, book.record(), party))
    else {
        return Ok(None);
    };
    if clock::needs_reset(&book.charter, &book.latest.turn, now) {
        return Ok(None);
    }
    let zone = book.zone_of(Some(party))?;
    let (topic, verb) = if due <= now { ("overdue", "was") } else { ("reminder", "is") };
    let what = if Due::of(book, party) == Due::Link { "link.toml" } else { "file" };
    let mut body = format!(
        "{}, game {}: your {what} {verb} due by {}.",
        book.about.title,
        book.game,
        in_zone(due, &zone)
    );
    if let Some((at, penalty)) = penalty_at(book, party, cursor) {
        let penalty = match penalty {
            Penalty::Forfeit => "you forfeit the game",
            Penalty::Autopilot => "the computer moves for you",
            Penalty::Pass => "you pass",
            Penalty::NoResult => "the game ends with no result",
        };
        body += &format!(" If it has not come by {}, {penalty}.", in_zone(at, &zone));
    }
    body += " For more time, ask the host or send the file that `fieldpost away DAYS` writes. To get the game again, reply with the word resend.";
    let topic = format!("Turn file {}: {topic}, waiting for {}", book.number(), book.name(party));
    Ok(Some((
        set_for,
        Mail::new(
            Some(book),
            &cursor.address,
            format!("{} {party} reminder {set_for}", book.latest.id),
            &topic,
            &paragraph(&body),
        ),
    )))
}
