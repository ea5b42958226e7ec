//! The verdict on a file. `check`, `sign` and `adjudicate` all give this one.

use jiff::Timestamp;

use super::protocol::{Input, Transition, clock};
use super::{Book, amendments, events, seals};
use fieldpost_engine::engine::View;
use fieldpost_engine::rehearsal::Checked;
use fieldpost_ledger::digest::{Digest, Hash, Signature};
use fieldpost_ledger::error::Cause;
use fieldpost_ledger::keys::Namespace;
use fieldpost_ledger::letter::{Business, Letter};
use fieldpost_ledger::signed::{self, Signed};
use fieldpost_ledger::turn::{Issued, Submission};
use fieldpost_ledger::{Error, Format, Result, dice};
use fieldpost_rules::Fault;
use fieldpost_rules::reading::{self, Problem};

/// A file that the referee would accept.
pub struct Examined {
    pub letter: Letter,
    pub input: Input,
    /// Its reading and warnings, if they were asked for.
    pub checked: Checked,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    Verdict,
    /// Also rehearse the file and read it back.
    Reading,
}

impl Book {
    /// Checks a file, signed or not. A signature that is there must be right.
    pub fn check(&self, file: &str) -> Result<Examined> {
        match signed::split(file) {
            (text, None) => self.examine(text, None, Depth::Reading),
            (_, Some(_)) => {
                let signed = Signed::read(file, Namespace::Orders)?;
                self.examine(&signed.text, Some(&signed), Depth::Reading)
            }
        }
    }

    /// Without a signature, the keys that `sign` adds are taken on trust.
    pub fn examine(&self, text: &str, signed: Option<&Signed>, depth: Depth) -> Result<Examined> {
        self.examine_text(text, signed, depth).map_err(|error| error.in_text(text))
    }

    fn examine_text(&self, text: &str, signed: Option<&Signed>, depth: Depth) -> Result<Examined> {
        let letter = Letter::read(text)
            .map_err(|problems| self.with_order_problems(problems, text, signed))?;
        let refuse = |fault| Error::refused(vec![letter.locate(fault)]);
        let after = self.check_envelope(&letter, signed)?;
        let submission = Submission {
            side: letter.side,
            seq: letter.seq,
            after,
            orders: letter.has_orders(),
            digest: signed.map_or_else(|| Digest::of(text), |signed| signed.digest),
            signature: signed.map_or(Signature([0; 64]), |signed| signed.signature),
            text: (!letter.is_sealed()).then(|| text.to_owned()),
            attachments: letter.attachments.clone(),
        };
        let input = Input::File(Box::new(submission), letter.business.clone());
        let time = clock::stamp(&self.latest.turn, Timestamp::now());
        let occasion = self.occasion(&self.latest.turn, &input, Format::LATEST, time)?;
        match self.as_if_signed(&input).filter(|_| signed.is_none()) {
            Some((book, input)) => {
                Transition::new(self.about, &self.charter, &book, &input, occasion).map(drop)
            }
            None => {
                Transition::new(self.about, &self.charter, &self.latest, &input, occasion).map(drop)
            }
        }
        .map_err(refuse)?;
        if let Business::Propose(proposal) = &letter.business {
            amendments::check(self, &self.latest.turn, proposal, self.edition())?;
        }
        let mut checked = self.try_orders(&letter, text, after, depth)?;
        if !checked.problems.is_empty() {
            return Err(Error::refused(checked.problems));
        }
        if depth == Depth::Reading {
            checked.reading.extend(events::reading_of(self, &letter));
        }
        signed::normal_form(text)
            .map(drop)
            .or_else(|fault| if signed.is_some() { Ok(()) } else { Err(fault) })?;
        Ok(Examined { letter, input, checked })
    }

    /// A witness's file with made-up links, and a record that expects them.
    fn as_if_signed(&self, input: &Input) -> Option<(Issued, Input)> {
        let Input::File(submission, business) = input else { return None };
        self.charter.witnesses.iter().find(|witness| witness.side == submission.side)?;
        let (link, next) = (Some(Hash([0; 32])), Some(Hash([1; 32])));
        let business = match *business {
            Business::Join { .. } => Business::Join { next },
            Business::Link { hold, .. } => Business::Link { hold, link, next },
            _ => return None,
        };
        let mut latest = Issued::clone(&self.latest);
        for pledge in latest.turn.record.seats.iter_mut().filter_map(|seat| seat.pledge.as_mut()) {
            pledge.next = dice::commit(link?);
        }
        Some((latest, Input::File(submission.clone(), business)))
    }

    /// Returns the number of the turn file that the letter answers.
    fn check_envelope(&self, letter: &Letter, signed: Option<&Signed>) -> Result<u64> {
        let refuse = |fault| Error::refused(vec![letter.locate(fault)]);
        if letter.game != self.game {
            let fault = Fault::new(format!(
                "this file is for game {}, and this folder holds {}",
                letter.game, self.game
            ));
            return Err(refuse(fault.help("name the right folder with -C").word("game")));
        }
        // Computers know different zones, so this is no part of what an audit checks.
        if letter.zone.as_ref().is_some_and(|zone| jiff::tz::TimeZone::get(zone).is_err()) {
            let fault = Fault::new("this is not a time zone, such as \"Europe/Paris\"");
            return Err(refuse(fault.word("zone")));
        }
        let party =
            self.party(letter.side.0.as_str()).map_err(|fault| refuse(fault.word("side")))?;
        if let (Some(signed), Some(seat)) = (signed, self.record().seat(party)) {
            if letter.seq <= seat.seq
                && let Some(number) = self.accepted_in(letter, signed.digest)?
            {
                let fault =
                    Fault::new(format!("this file was already accepted, as turn file {number}"));
                return Err(Error { cause: Cause::Duplicate(number), ..fault.into() });
            }
            if let Some(key) = self.key_for(letter)?.filter(|key| *key != signed.key) {
                let (used, right) = (signed.key.fingerprint(), key.fingerprint());
                let fault = Fault::new(format!("this file is not signed with the key of {party}"));
                return Err(refuse(
                    fault
                        .help(format!("it is signed with {used}; that seat's key is {right}"))
                        .word("side"),
                ));
            }
            if !letter.salted {
                let fault =
                    Fault::new("this file has no `salt`, so others could guess it from its hash");
                return Err(refuse(fault.help("`fieldpost sign` adds one; by hand, add salt = \"...\" with 32 random hex digits below `after`")));
            }
        }
        self.number_of(letter.after)?.ok_or_else(|| {
            let help = match self.folder.is_referees() {
                true => "if this folder was restored from a backup, run `fieldpost recover`; otherwise start again from `fieldpost orders`",
                false => "receive the latest packet, and start again from `fieldpost orders`",
            };
            refuse(Fault::new("`after` names no turn file in this folder").help(help).word("after"))
        })
    }

    fn accepted_in(&self, letter: &Letter, digest: Digest) -> Result<Option<u64>> {
        let Some(after) = self.number_of(letter.after)? else { return Ok(None) };
        for number in after + 1..=self.number() {
            let turn = self.turn(number)?.turn;
            if turn.submissions.iter().any(|file| file.digest == digest) {
                return Ok(Some(number));
            }
            // An overtaken file can still be taken until play moves on.
            let passed = turn.record.seat(letter.side).is_some_and(|seat| seat.seq >= letter.seq);
            if passed && turn.record.last_change > after {
                break;
            }
        }
        Ok(None)
    }

    /// Orders meet the standing orders, seals and seats that there were at `after`, as they will in play.
    fn try_orders(&self, letter: &Letter, text: &str, after: u64, depth: Depth) -> Result<Checked> {
        let Some(side) = self.side(letter.side).filter(|_| letter.is_sealed()) else {
            return Ok(Checked::default());
        };
        if !self.has_annex(self.number(), side) && !self.folder.is_referees() {
            let fault = Fault::new(format!(
                "this is not the copy of {side}, so it cannot check that side's orders"
            ));
            return Err(Error::refused(vec![letter.locate(fault.word("side"))]));
        }
        let mut private = self.annex(&self.latest.turn, side)?.contents.private;
        let earlier = (after != self.number()).then(|| self.turn(after)).transpose()?;
        if let Some(earlier) = &earlier {
            private.standing = self.annex(&earlier.turn, side)?.contents.private.standing;
        }
        let then = &earlier.as_ref().filter(|_| letter.has_orders()).unwrap_or(&self.latest).turn;
        let (engine, view) =
            (self.engine()?, View { side, position: &then.position, private: &private });
        let mut checked = match depth {
            Depth::Reading => engine.check(view, letter.seq, text)?,
            Depth::Verdict => {
                Checked { problems: engine.verdict(view, letter.seq, text)?, ..Checked::default() }
            }
        };
        let sealings = if letter.has_sealings { engine.sealings(view, text)? } else { Vec::new() };
        if !letter.has_orders() && depth == Depth::Reading {
            checked.reading.extend(sealings.iter().map(|(sealing, _)| sealing.preview()));
        }
        checked.problems.extend(seals::refusals(&then.record, side, sealings));
        Ok(checked)
    }

    /// A mistake in the first lines need not hide those in the orders below.
    /// Those are judged on the side's secrets, so a signed file must bear that side's key.
    fn with_order_problems(
        &self,
        mut problems: Vec<Problem>,
        text: &str,
        signed: Option<&Signed>,
    ) -> Error {
        let more = || {
            let document: toml::Table = reading::document(text).ok()?;
            let side = self
                .about
                .side(document.get("side")?.as_str()?)
                .ok()
                .filter(|side| self.record().to_move == Some(*side))?;
            let key = self.record().seat(side.into())?.key;
            signed.is_none_or(|signed| signed.key == key).then_some(())?;
            (document.get("after")?.as_str()?.parse() == Ok(self.latest.id)).then_some(())?;
            let private = self.annex(&self.latest.turn, side).ok()?.contents.private;
            self.engine()
                .ok()?
                .verdict(
                    View { side, position: &self.latest.turn.position, private: &private },
                    0,
                    text,
                )
                .ok()
        };
        problems.extend(more().unwrap_or_default());
        Error::refused(problems)
    }
}
