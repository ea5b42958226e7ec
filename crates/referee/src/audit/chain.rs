//! The checks that hold under every revision of a game's rules: signatures, the chain, consent and dice.

use super::Auditor;
use super::replay::Reproduced;
use crate::annex::Contents;
use crate::overtaking::Posted;
use crate::protocol::{self, Effect, Input, Transition};
use fieldpost_ledger::dice::{self, Seed};
use fieldpost_ledger::digest::Digest;
use fieldpost_ledger::keys::Namespace;
use fieldpost_ledger::letter::{Business, Letter};
use fieldpost_ledger::record::{Clock, Record};
use fieldpost_ledger::turn::{Issued, Kind, Submission, Turn};
use fieldpost_ledger::{Format, Party, Result};
use fieldpost_rules::Stream;
use fieldpost_rules::writing;
use fieldpost_rules::{Fault, SortedMap};
use std::sync::atomic::Ordering::Relaxed;

pub fn ensure(holds: bool, otherwise: &str) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(Fault::new(otherwise)) }
}

impl Auditor<'_> {
    pub(super) fn check_charter(&self, turn: &Turn) -> Result<Reproduced> {
        let (book, charter) = (self.book, &self.book.charter);
        ensure(
            turn.kind == Kind::Charter
                && turn.number == 0
                && turn.prev.is_none()
                && turn.revision > 0,
            "it is not a charter",
        )?;
        self.check_edition(turn)?;
        let log = turn
            .dice
            .as_ref()
            .filter(|log| log.commitment.is_some() && log.link.is_none() && log.rolls.is_empty());
        let next =
            log.ok_or_else(|| Fault::new("it must commit to a seed, and roll nothing"))?.next;
        ensure(
            self.seed.as_ref().is_none_or(|seed| dice::commit(seed.link(1)) == next),
            "its first link does not come from the seed",
        )?;
        let sides: Vec<_> = charter.sides().collect();
        ensure(book.about.check_sides(&sides).is_ok(), "it does not seat the game's sides")?;
        charter.check()?;
        ensure(
            turn.format > Format::One || !charter.needs_format_2(),
            "it says more than its format can",
        )?;
        ensure(book.about.sides.is_empty() || charter.teams.is_empty(), "this game has no teams")?;
        let options: Vec<String> = charter.options.iter().map(ToString::to_string).collect();
        book.about
            .terms(Some(charter.scenario.as_str()), &options)
            .map_err(|fault| fault.help(fieldpost_ledger::error::UPGRADE))?;
        ensure(
            turn.record == protocol::opening(charter, next, turn.time),
            "its record is not that of a new game",
        )?;
        let seated = |witness: &fieldpost_ledger::charter::Member| {
            turn.record.seat(witness.side).is_some_and(|seat| seat.key == witness.key)
        };
        ensure(charter.witnesses.iter().all(seated), "a witness's key is not that of its seat")?;
        ensure(
            turn.moves.is_empty()
                && turn.rulings.is_empty()
                && turn.submissions.is_empty()
                && turn.seals.is_empty()
                && turn.seed.is_none(),
            "it records play",
        )?;
        ensure(
            self.annexes_of(turn)?.values().all(|annex| *annex == Contents::default()),
            "an annex to it is not empty",
        )?;
        Ok(ensure(
            turn.position == book.engine_for(&turn.record, self.revision_for(turn))?.opening()?,
            "its position is not the opening one",
        ))
    }

    pub(super) fn check_turn(&self, prev: &Issued, turn: &Turn) -> Result<Reproduced> {
        let book = self.book;
        ensure(
            turn.prev == Some(prev.id),
            "it does not follow the turn file before it: one has been dropped, moved or replaced",
        )?;
        ensure(
            turn.revision >= prev.turn.revision,
            "its rules revision is older than that of the turn file before it",
        )?;
        ensure(
            turn.format >= prev.turn.format,
            "its format is older than that of the turn file before it",
        )?;
        self.check_edition(turn)?;
        // From format 2 the record must own up to a clock that went back.
        ensure(
            turn.format > Format::One || turn.time >= prev.turn.time,
            "it is dated before the turn file that it follows",
        )?;
        ensure(turn.charter.is_none(), "it holds a second charter")?;
        let annexes = self.annexes_of(turn)?;
        let (input, sealed) = match (turn.submissions.as_slice(), turn.act) {
            ([file], None) => self.check_submission(prev, turn, file, &annexes)?,
            ([], Some(act)) if turn.message.is_none() => (Input::Act(act), None),
            _ => {
                return Err(
                    Fault::new("it must answer exactly one file or one act of the host").into()
                );
            }
        };
        let occasion = book.occasion(&prev.turn, &input, turn.format, turn.time)?;
        let transition = Transition::new(book.about, &book.charter, prev, &input, occasion)
            .map_err(|fault| {
                Fault::new(format!("the referee should have refused what it records: {fault}"))
            })?;
        ensure(
            transition.kind == turn.kind,
            &format!(
                "it is marked as `{}`, but what it answers makes it `{}`",
                turn.kind, transition.kind
            ),
        )?;
        self.check_dice(turn, &transition)?;
        check_record(turn, &transition)?;
        // Orders that crossed a departure are played on a position which still has that seat.
        ensure(
            turn.moves.iter().all(|played| !prev.turn.record.has_left(played.side)),
            "it records a move by a seat that has left",
        )?;
        self.check_seed(turn)?;
        if transition.effect == Effect::Nothing {
            ensure(
                turn.position == prev.turn.position,
                "it changes the position without play or an amendment",
            )?;
        }
        self.replay(&prev.turn, turn, (&input, sealed.as_deref()), &transition, &annexes)
    }

    /// A referee must not choose an outcome by choosing the rules.
    fn check_edition(&self, turn: &Turn) -> Result<(), Fault> {
        ensure(
            turn.format < Format::Two || turn.revision >= self.book.about.format_2_revision,
            "its rules revision is older than any that its format was released with",
        )
    }

    /// The annexes that this copy holds and may rely on. Before the reveal even the
    /// referee's own folder is audited as an observer's, so that an audit shows no secret.
    fn annexes_of(&self, turn: &Turn) -> Result<SortedMap<Party, Contents>> {
        let owners = self.book.charter.sides().map(Party::from).chain([Party::REFEREE]);
        ensure(
            owners.clone().all(|owner| turn.annexes.contains_key(&owner)),
            "it does not name an annex for each side and the referee",
        )?;
        let mut annexes = SortedMap::new();
        for owner in owners {
            let own = self.book.has_annex(self.book.number(), owner);
            if !own && !self.book.has_annex(turn.number, owner) {
                continue;
            }
            let annex = self.book.annex(turn, owner)?;
            let salted = self
                .seed
                .as_ref()
                .is_none_or(|seed| annex.salt == seed.annex_salt(turn.number, owner.0));
            ensure(
                salted
                    && (annex.game, annex.number, annex.owner) == (turn.game, turn.number, owner),
                &format!("the annex of {owner} is not made for it"),
            )?;
            if self.seed.is_some()
                || own && owner != Party::REFEREE && !self.book.folder.is_referees()
            {
                annexes.insert(owner, annex.contents);
            }
        }
        Ok(annexes)
    }

    /// Returns what the file asked for, and its text if it is sealed and in sight.
    fn check_submission(
        &self,
        prev: &Issued,
        turn: &Turn,
        file: &Submission,
        annexes: &SortedMap<Party, Contents>,
    ) -> Result<(Input, Option<String>)> {
        let side = file.side;
        let orders = Posted::of(file).filter(|_| turn.format > Format::One);
        let overtaken = orders.map(|orders| self.book.overtaken(&prev.turn, orders)).transpose()?;
        let key = overtaken.flatten().or(prev.turn.record.seat(side).map(|seat| seat.key));
        let signed =
            key.is_some_and(|key| key.verifies(Namespace::Orders, file.digest, file.signature));
        ensure(signed, &format!("the file that it answers is not signed by {side}"))?;

        let text = match (&file.text, annexes.get(&side)) {
            (Some(text), _) => text,
            (None, Some(annex)) => annex.file.as_ref().ok_or_else(|| {
                Fault::new(format!("the annex of {side} lacks the file that it answers"))
            })?,
            (None, None) => {
                self.sealed_files.fetch_add(1, Relaxed);
                return Ok((
                    Input::File(
                        Box::new(file.clone()),
                        Business::Sealed {
                            orders: file.orders,
                            standing: false,
                            seals: !file.orders && !turn.seals.is_empty(),
                        },
                    ),
                    None,
                ));
            }
        };
        ensure(
            Digest::of(text) == file.digest,
            &format!("the text that it credits to {side} is not the text that {side} signed"),
        )?;
        let letter = Letter::read(text).map_err(fieldpost_ledger::Error::refused)?;
        ensure(
            letter.format <= turn.format,
            "its format is older than that of the file that it answers",
        )?;
        ensure(file.after <= prev.turn.number, "the file that it answers names a later turn file")?;
        let after =
            if file.after == prev.turn.number { prev.id } else { self.book.id_of(file.after)? };
        ensure(
            Input::matches(file, &letter, turn.game, after),
            &format!("it misreports the file that {side} signed"),
        )?;
        ensure(
            letter.message == turn.message,
            &format!("its message is not the one that {side} signed"),
        )?;
        Ok((
            Input::File(Box::new(file.clone()), letter.business),
            file.text.is_none().then(|| text.clone()),
        ))
    }

    fn check_dice(&self, turn: &Turn, transition: &Transition<'_>) -> Result<(), Fault> {
        let Effect::Play { digests, witness_links, .. } = &transition.effect else {
            let silent = turn.dice.is_none()
                && turn.moves.is_empty()
                && turn.rulings.is_empty()
                && turn.facts.is_empty();
            return ensure(silent, "it records dice or moves, though play could not advance");
        };
        let log = turn.dice.as_ref().ok_or_else(|| Fault::new("it advances play without dice"))?;
        let (k, link) = (transition.record.k, log.link);
        ensure(
            link.map(dice::commit) == Some(transition.record.next),
            "its link is not the one that the referee committed to",
        )?;
        ensure(log.next != transition.record.next, "it commits to a link that has been shown")?;
        let from_seed = |seed: &Seed| {
            link == Some(seed.link(k)) && log.next == dice::commit(seed.link(k.saturating_add(1)))
        };
        ensure(
            self.seed.as_ref().is_none_or(from_seed),
            "its links do not come from the revealed seed",
        )?;
        ensure(
            log.k == Some(k) && log.digests == *digests,
            "its dice are not keyed to the files that set them off",
        )?;
        ensure(
            log.witness_links == *witness_links,
            "its dice are not keyed to the witnesses' links",
        )?;
        let mut stream = log.key().map(|key| Stream::new(key.0));
        for (number, roll) in (1..).zip(&log.rolls) {
            let value = stream.as_mut().map_or(0, |stream| stream.throw(roll.sides).0);
            ensure(
                value == roll.value,
                &format!("roll {number} is given as {}, but its key gives {value}", roll.value),
            )?;
        }
        Ok(())
    }

    fn check_seed(&self, turn: &Turn) -> Result<()> {
        let commitment = || {
            Ok::<_, fieldpost_ledger::Error>(
                self.book.turn(0)?.turn.dice.and_then(|dice| dice.commitment),
            )
        };
        Ok(match (turn.seed, &turn.record.ending) {
            (None, None) => Ok(()),
            (None, Some(_)) => Err(Fault::new("it ends the game without revealing the seed")),
            (Some(_), None) => Err(Fault::new("it reveals the seed before the end")),
            (Some(seed), Some(_)) => ensure(
                Some(Seed(seed).commitment()) == commitment()?,
                "the seed that it reveals is not the one that the charter commits to",
            ),
        }?)
    }
}

/// Compares all of the record that does not depend on the game's rules.
fn check_record(turn: &Turn, transition: &Transition<'_>) -> Result<(), Fault> {
    // The replay checks the seals, since orders make them.
    let mut right = Record { seals: turn.record.seals.clone(), ..transition.record.clone() };
    if transition.effect != Effect::Nothing {
        right.to_move = turn.record.to_move;
        // Whose time is renewed depends on the rules, so the replay checks it.
        if turn.format > Format::One {
            right.clock = Clock {
                paused: right.clock.paused,
                falls: right.clock.falls,
                leaps: right.clock.leaps,
                ..turn.record.clock.clone()
            };
        }
    }
    match (&transition.effect, &turn.dice, &turn.record.ending) {
        (Effect::Play { .. }, Some(log), ending) => {
            right.next = log.next;
            ending.iter().for_each(|ending| protocol::close(&mut right, ending.clone()));
        }
        (Effect::Depart, _, Some(ending)) => protocol::close(&mut right, ending.clone()),
        (Effect::Amend { .. }, ..) => right.corrected = turn.record.corrected.clone(),
        _ => {}
    }
    compare_records(&turn.record, &right)?;
    // What the players agreed is in their own words, and those are all that a report shows of it.
    ensure(
        turn.format == Format::One || turn.kind != Kind::Vote || turn.record.ending == right.ending,
        "its result is not worded as the players agreed it",
    )
}

/// A result's summary may be worded otherwise by another release; its winner may not differ.
pub fn compare_records(given: &Record, right: &Record) -> Result<(), Fault> {
    let mut right = right.clone();
    if let (Some(right), Some(given)) = (&mut right.ending, &given.ending) {
        right.summary.clone_from(&given.summary);
    }
    if *given == right {
        return Ok(());
    }
    let (given, right) = (writing::table(given)?, writing::table(&right)?);
    let key = right.keys().chain(given.keys()).find(|key| given.get(*key) != right.get(*key));
    Err(Fault::new(format!(
        "its `record.{}` does not follow from what it answers",
        key.map_or("", String::as_str)
    )))
}
