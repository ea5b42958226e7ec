//! Telling members by mail that a move is due.
//!
//! Nothing is queued. What is owed follows from the turn files and the table `told`, so a restart or
//! an outage loses nothing, and a move that is made meanwhile is never mailed.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use jiff::{SignedDuration, Timestamp};
use rusqlite::params;

use super::addresses::Confirmed;
use super::referee::despatch;
use crate::Club;
use crate::members::MemberId;
use crate::summary::{Seated, Summary};
use fieldpost_ledger::record::Record;
use fieldpost_ledger::{Party, Result};
use fieldpost_mail::Due;
use fieldpost_mail::carrier::{Blame, Carrier, Retry, Unsent};
use fieldpost_mail::outsiders::Note;
use fieldpost_referee::{Book, in_zone};
use fieldpost_rules::Id;

const SWEEP_EVERY: Duration = Duration::from_secs(20);
/// An open page joins and witnesses by itself, so that is mailed only if it has not.
const TIME_FOR_A_PAGE: SignedDuration = SignedDuration::from_secs(20);
/// The computer answers while its opponent is still there.
const TIME_AGAINST_THE_COMPUTER: SignedDuration = SignedDuration::from_mins(30);

struct Teller<'a> {
    club: &'a Club,
    carrier: Carrier,
    retries: BTreeMap<(Id, MemberId), Retry>,
}

pub fn work(club: &Club) {
    let Some(room) = &club.post_room else { return };
    let Some(carrier) = club.guarded("the mail", || room.carrier()) else { return };
    let (mut teller, mut sweep_at) =
        (Teller { club, carrier, retries: BTreeMap::new() }, Instant::now());
    loop {
        let changed = room.next(sweep_at.saturating_duration_since(Instant::now()));
        let is_sweep = sweep_at <= Instant::now();
        if is_sweep {
            teller.carrier.try_again();
            sweep_at = Instant::now() + SWEEP_EVERY;
        }
        let readers = club
            .guarded("the addresses", || club.database.with(|tables| tables.confirmed()))
            .unwrap_or_default();
        for summary in club
            .catalogue
            .matching(|game| is_sweep && game.ending.is_none() || changed.contains(&game.game))
        {
            if changed.contains(&summary.game) {
                club.guarded(summary.game, || {
                    despatch(club, &club.opened(&summary)?.book, &teller.carrier)
                });
            }
            club.guarded(summary.game, || teller.see_to(&summary, &readers));
        }
    }
}

fn due_under(record: &Record, seat: Party) -> Option<Due> {
    record.awaited().contains(&seat).then(|| Due::under(record, seat))
}

/// Whether a seat has been awaited for one thing ever since a turn file. Its own files, such as
/// each roll at an open table, then make no new move.
fn is_the_same_move(book: &Book, seat: Party, since: u64) -> Result<bool> {
    for number in since..book.number() {
        if due_under(&book.shared_turn(number)?.turn.record, seat) != due_under(book.record(), seat)
        {
            return Ok(false);
        }
    }
    Ok(since <= book.number())
}

impl Teller<'_> {
    fn see_to(&mut self, summary: &Summary, readers: &[Confirmed]) -> Result<()> {
        if summary.ending.is_some() {
            self.retries.retain(|(game, _), _| *game != summary.game);
            return self.club.database.cache(|tables| {
                tables.run("DELETE FROM told WHERE game = ?", [summary.game.as_str()]).map(drop)
            });
        }
        for seat in summary.seats.iter().filter(|seat| seat.is_awaited) {
            let holder = readers.iter().find(|reader| reader.key == seat.key);
            let given =
                || readers.iter().find(|reader| seat.was_given_to(&reader.member, reader.key));
            if let Some(reader) = holder.or_else(given).filter(|_| self.has_had_time(summary, seat))
            {
                self.tell(summary, seat, reader)?;
            }
        }
        Ok(())
    }

    fn has_had_time(&self, summary: &Summary, seat: &Seated) -> bool {
        let waited = Timestamp::now().duration_since(summary.time).abs();
        match () {
            () if summary.seat_of(Some(self.club.computer.key())).is_some() => {
                waited >= TIME_AGAINST_THE_COMPUTER
            }
            () if !seat.joined || summary.is_held => waited >= TIME_FOR_A_PAGE,
            () => true,
        }
    }

    fn tell(&mut self, summary: &Summary, seat: &Seated, reader: &Confirmed) -> Result<()> {
        let (club, now, key) = (self.club, Timestamp::now(), (summary.game, reader.member.clone()));
        let (game, member) = (summary.game.as_str(), &reader.member.0);
        let sql = "SELECT number FROM told WHERE game = ? AND member = ?";
        let told = club.database.with(|tables| {
            tables.one(sql, params![game, member], |row| row.get::<_, u32>(0).map(u64::from))
        })?;
        if told == Some(summary.number)
            || self.retries.get(&key).is_some_and(|retry| now < retry.at)
        {
            return Ok(());
        }
        let book = &club.opened(summary)?.book;
        // A later turn file is seen to in its own time.
        if book.number() != summary.number {
            return Ok(());
        }
        let plays_by_mail = book
            .preferences()?
            .contacts
            .get(&seat.party)
            .is_some_and(|contact| contact.address.is_some());
        if !plays_by_mail
            && !told.map_or(Ok(false), |told| is_the_same_move(book, seat.party, told))?
        {
            let unsent = self.send(book, seat, reader).err();
            let retry = unsent
                .as_ref()
                .and_then(|unsent| Retry::after(self.retries.remove(&key).as_ref(), unsent, now));
            self.note_trouble(reader, unsent)?;
            if let Some(retry) = retry {
                self.retries.insert(key, retry);
                return Ok(());
            }
        }
        self.retries.remove(&key);
        let values = params![game, member, book.number() as i64];
        club.database.with(|tables| {
            tables.run("INSERT OR REPLACE INTO told VALUES (?, ?, ?)", values).map(drop)
        })
    }

    /// What a mail server says of an address is for its owner. The club's own trouble is for the host.
    fn note_trouble(&self, reader: &Confirmed, unsent: Option<Unsent>) -> Result<()> {
        let trouble = unsent.map(|Unsent { blame, error }| match blame {
            Blame::Ours => {
                self.club.report("mail to a member", &error);
                "the club cannot send mail just now, and keeps trying".to_owned()
            }
            Blame::Deferred | Blame::Refused => error.to_string(),
        });
        let sql = "UPDATE addresses SET trouble = ?1 WHERE stop = ?2 AND trouble IS NOT ?1";
        self.club.database.cache(|tables| tables.run(sql, params![trouble, reader.stop]).map(drop))
    }

    fn send(&self, book: &Book, seat: &Seated, reader: &Confirmed) -> Result<(), Unsent> {
        let (origin, name) =
            (self.club.address.origin(), self.club.database.with(|tables| tables.settings())?.name);
        let topic = match Due::of(book, seat.party) {
            Due::Join => format!("{} waits for you to join", book.called()),
            Due::Link => format!("The dice wait for you in {}", book.called()),
            Due::Orders => format!("Your move in {}", book.called()),
        };
        // The seat's secrets go only to the member whose own key holds it.
        let holds_it = seat.key == reader.key;
        let by = seat
            .due
            .map(|due| format!(" It is due by {}.", in_zone(due, &jiff::tz::TimeZone::UTC)));
        let lead = if holds_it {
            "Open the game to play"
        } else {
            "Your seat is played with another key, such as your desk's. The game is at"
        };
        let note = Note {
            to: &reader.address,
            topic,
            words: vec![
                format!("You are {} at {name}.{} {lead}:", seat.role, by.unwrap_or_default()),
                format!("{origin}/games/{}", book.game),
            ],
            footer: vec![
                "A reply to this mail reaches no player. To get no more of these:".to_owned(),
                format!("{origin}/#stop-mail={}", reader.stop),
            ],
        };
        let since = book.record().seat(seat.party).and_then(|seat| seat.acted).unwrap_or(0);
        note.send_with_news(book, Some(seat.party).filter(|_| holds_it), since, &self.carrier)
    }
}
