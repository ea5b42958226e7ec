//! What the referee does with one mail. The signature is the only authority, and answers go only to registered addresses.

use jiff::Timestamp;

use super::carrier::Moment;
use super::compose::{Author, Mail};
use super::journal::Journal;
use super::mailbox::{Arrival, Fate};
use super::opening::{self, Opened, Origin};
use super::parts;
use super::service::{Event, Service};
use super::spool::Answer;
use fieldpost_ledger::digest::Hash;
use fieldpost_ledger::error::Cause;
use fieldpost_ledger::letter::Letter;
use fieldpost_ledger::packet::Packet;
use fieldpost_ledger::signed::Signed;
use fieldpost_ledger::{Error, Party, Result};
use fieldpost_referee::{Book, receipt};
use fieldpost_report::diagnosis::{self, Ink};
use fieldpost_rules::{Fault, Sorting};

/// In a game's folder, so that it moves with the game: the files that were refused, each with its mail.
const REFUSED: &str = "refused";
/// In the spool: the files that have been dealt with, in mails that must come again for another's sake.
const TAKEN: &str = "taken";

/// One mail, as it is being dealt with.
pub(super) struct Sitting<'a> {
    pub opened: &'a Opened,
    /// The same each time the mail is handled, from any kind of mailbox.
    pub hash: Hash,
    /// Whether it is marked as read: by the host, or by an earlier `serve`.
    seen: bool,
    pub now: Timestamp,
}

impl Sitting<'_> {
    fn key(&self, signed: &Signed) -> String {
        format!("{} {}", self.hash, signed.digest)
    }
}

impl Service<'_> {
    /// An error means that the mail must be tried again. It holds up no other file in that mail.
    pub(super) fn take(&mut self, arrival: &Arrival<'_>, now: Timestamp) -> Result<Fate> {
        let Some(mut opened) = opening::open(arrival.raw) else { return Ok(Fate::NotOurs) };
        if let Some(report) = &opened.report
            && self.take_report(report, arrival.seen, now)?
        {
            return Ok(Fate::Handled);
        }
        if opened.origin == Origin::Bounce {
            return Ok(Fate::NotOurs);
        }
        opened.signed.order_by(|signed| Letter::read(&signed.text).map_or(0, |letter| letter.seq));
        let hash = Hash::joining(arrival.raw.split(|byte| *byte == b'\r'));
        let sitting = Sitting { opened: &opened, hash, seen: arrival.seen, now };
        let mut taken = Journal::open(self.spool.folder().path(TAKEN))?;
        let (mut done, mut unheard, mut stuck) = (Vec::new(), None, None);
        for signed in &opened.signed {
            let key = sitting.key(signed);
            match if taken.has(&key) { Ok(Ok(())) } else { self.take_file(signed, &sitting) } {
                Ok(Ok(())) => done.push(key),
                Ok(Err(fault)) => unheard = Some(fault),
                Err(error) => stuck = Some(error),
            }
        }
        let mut ours = !done.is_empty();
        for text in &opened.packets {
            let taken = self.take_packet(text, &opened.files, now);
            ours |= taken.map_err(|error| stuck = Some(error)) == Ok(true);
        }
        if let Some(error) = stuck {
            done.iter().try_for_each(|key| taken.add(key))?;
            return Err(error);
        }
        // Someone has already read a mail marked as seen, so it needs no automatic help.
        if (!ours || unheard.is_some()) && !arrival.seen {
            let too_large = (!arrival.whole).then(parts::too_large);
            ours |= self.help(&sitting, too_large.or(unheard).or(opened.spoilt.clone()))?;
        }
        Ok(if ours { Fate::Handled } else { Fate::NotOurs })
    }

    /// The inner error says why the file is nobody's here.
    fn take_file(&mut self, signed: &Signed, sitting: &Sitting<'_>) -> Result<Result<(), Fault>> {
        let Some(game) = opening::game_named(&signed.text) else {
            return Ok(Err(Fault::new("this file names no `game`")));
        };
        // Until this file has been dealt with, its author must not be called late.
        let first = self.blocked.insert(game);
        let outcome = match self.referee_of(game, sitting.now)? {
            Some(path) => self.adjudicate(&path, signed, sitting)?,
            None => Err(Fault::new(format!("this referee has no game {game}"))),
        };
        if first {
            self.blocked.remove(&game);
        }
        Ok(outcome)
    }

    fn adjudicate(
        &mut self,
        path: &std::path::Path,
        signed: &Signed,
        sitting: &Sitting<'_>,
    ) -> Result<Result<(), Fault>> {
        let mut refused = Journal::open(path.join(REFUSED))?;
        // Its author was told that it changed nothing, and it must not be taken behind their back.
        if sitting.seen && refused.has(sitting.key(signed)) {
            return Ok(Ok(()));
        }
        let (book, verdict) = self.issue(path, |referee| {
            referee.adjudicate_with(&signed.file(), &sitting.opened.files, sitting.now)
        })?;
        let Err(error) = verdict else {
            self.tell(Event::Issued { game: book.game, number: book.number() });
            self.see_to(&book, Moment { now: sitting.now, eager: false });
            return Ok(Ok(()));
        };
        // One key may have several seats.
        let side = opening::key_in::<String>(&signed.text, "side").unwrap_or_default();
        let seats = book.record().seats.iter().filter(|seat| seat.key == signed.key);
        let seat = seats.min_by_key(|seat| !seat.side.0.as_str().eq_ignore_ascii_case(&side));
        match (error.cause, seat) {
            (Cause::Trouble, _) => return Err(error),
            (_, None) => {
                let (key, game) = (signed.key.fingerprint(), book.game);
                return Ok(Err(Fault::new(format!(
                    "this file is signed with the key {key}, which has no seat in {game}"
                ))));
            }
            (Cause::Duplicate(_), _) if sitting.seen => {}
            _ if sitting.seen && is_overtaken(&book, signed)? => {}
            (Cause::Duplicate(_), Some(seat)) => self.refuse(&book, seat.side, error, sitting)?,
            (_, Some(seat)) => {
                self.refuse(&book, seat.side, error, sitting)?;
                refused.add(sitting.key(signed))?;
            }
        }
        Ok(Ok(()))
    }

    fn refuse(
        &mut self,
        book: &Book,
        seat: Party,
        error: Error,
        sitting: &Sitting<'_>,
    ) -> Result<()> {
        self.tell(Event::Refused {
            game: book.game,
            seat,
            duplicate: matches!(error.cause, Cause::Duplicate(_)),
        });
        let address =
            book.preferences()?.contacts.remove(&seat).and_then(|contact| contact.address);
        let Some(to) = address.filter(|_| sitting.opened.origin == Origin::Person) else {
            return Ok(());
        };
        if let Cause::Duplicate(number) = error.cause {
            let first_result = || Mail::repeating(book, seat, &to, number, &self.carrier);
            return self.answer(Answer::Repeat, &to, sitting, first_result);
        }
        let body = format!(
            "Nothing has changed, and no dice were rolled.\n\n{}",
            diagnosis::error(&error.in_file("your file"), Ink::Plain)
        );
        let topic = format!("Your file was refused, at turn file {}", book.number());
        self.answer(Answer::Refusal, &to, sitting, || {
            Ok(Mail::new(Some(book), &to, format!("{} {seat}", sitting.hash), &topic, &body))
        })
    }

    pub(super) fn answer(
        &self,
        kind: Answer,
        to: &str,
        sitting: &Sitting<'_>,
        compose: impl FnOnce() -> Result<Mail>,
    ) -> Result<()> {
        let reply = || Ok(Mail { author: Author::ProgramAnswering, ..compose()? });
        self.spool.keep(kind, to, reply, &self.carrier, sitting.now)
    }

    /// Updates a copy that is already here, and so answers its hold. Nobody can start a copy by mail.
    fn take_packet(&mut self, text: &str, files: &[Vec<u8>], now: Timestamp) -> Result<bool> {
        let Ok(packet) = Packet::read(text) else { return Ok(false) };
        if let Some(personal) = self.personal {
            return (personal.receive)(packet, files);
        }
        self.referee_of(packet.game, now)?;
        let mut ours = false;
        for path in self.register.copies_of(packet.game) {
            if Book::open(&path)?.preferences()?.side != packet.side {
                continue;
            }
            ours = true;
            self.wait_briefly_for(&path)?;
            if matches!(fieldpost_referee::parts::awaited(&path, &packet), Ok(Some(_))) {
                continue;
            }
            match receipt::receive(&path, packet.clone(), false) {
                Ok(receipt::Received { book, first_new, .. }) => {
                    first_new.map(|since| book.adopt_attachments(since, files)).transpose()?;
                    self.see_to(&book, Moment { now, eager: false });
                }
                Err(error) if error.cause == Cause::Trouble => return Err(error),
                Err(error) => self.tell(Event::trouble(path.display(), &error)),
            }
        }
        Ok(ours)
    }
}

/// Whether play has moved on from the turn file that a file answers.
fn is_overtaken(book: &Book, signed: &Signed) -> Result<bool> {
    let Some(after) = opening::key_in(&signed.text, "after") else { return Ok(false) };
    let record = book.record();
    let answered = book.number_of(after)?;
    Ok(record.ending.is_some() || answered.is_some_and(|number| number < record.last_change))
}
