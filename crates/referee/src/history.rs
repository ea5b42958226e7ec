//! Reading a [`Chronicle`] out of a game folder.

use std::ops::RangeInclusive;

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::chronicle::{Chapter, Chronicle, Derivation, Duty};
use super::protocol::clock::{self, in_zone};
use super::{Book, events, notices};
use fieldpost_engine::Engine;
use fieldpost_ledger::record::PlayCause;
use fieldpost_ledger::turn::{Issued, Turn};
use fieldpost_ledger::{Party, Result};
use fieldpost_rules::{MOST_SIDES, Side};

/// More turn files than this would not be kept until they were wanted.
const READ_AHEAD: u64 = MOST_SIDES as u64;

/// How much of a game a report needs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// What has happened since the reader last acted.
    News,
    /// The chapters from this turn file on, all as news.
    Since(u64),
    /// Every chapter, with the news counted from this turn file if one is given.
    Whole(Option<u64>),
    /// Every chapter without its position and rulings, which is all that a count of luck needs.
    Dice,
    /// Every chapter, with the ruling that each roll went into.
    Rolls,
}

impl Book {
    /// The time zone that a seat has asked for; in a copy, this computer's.
    pub fn zone_of(&self, reader: Option<Party>) -> Result<TimeZone> {
        if !self.folder.is_referees() {
            return Ok(TimeZone::system());
        }
        let contacts = self.preferences()?.contacts;
        let zone =
            reader.and_then(|reader| TimeZone::get(contacts.get(&reader)?.zone.as_ref()?).ok());
        Ok(zone.unwrap_or(TimeZone::UTC))
    }

    /// Who must do what, with deadlines in the reader's time zone.
    pub fn duties(&self, reader: Option<Party>) -> Result<Vec<Duty>> {
        let record = self.record();
        let zone = self.charter.deadlines.as_ref().map(|_| self.zone_of(reader)).transpose()?;
        let duty = |party: Party, what: String, due: Option<Timestamp>| Duty {
            side: self.side(party),
            who: self.full_name(party),
            what,
            by: due.zip(zone.as_ref()).map(|(due, zone)| in_zone(due, zone)),
        };
        let mut duties = Vec::new();
        for party in record.awaited() {
            let what = match record.seat(party) {
                Some(seat) if !seat.joined => "join the game",
                _ if record.hold.is_some() => "send a witness's link",
                _ => "send orders",
            };
            duties.push(duty(party, what.to_owned(), clock::due_at(&self.charter, record, party)));
        }
        for motion in &record.motions {
            let what = format!(
                "accept or decline {} (proposal {:.8})",
                events::proposal(&self.proposal(motion.turn_file)?),
                motion.hash
            );
            let voters =
                self.charter.players.iter().filter(|player| !motion.agreed.contains(&player.side));
            let voters = voters.filter(|player| !record.has_left(player.side));
            duties.extend(voters.map(|player| duty(player.side, what.clone(), None)));
        }
        for (seal, side) in self.seals_due() {
            duties.push(duty(side.into(), format!("seal {:?}", seal.id), None));
        }
        Ok(duties)
    }

    pub fn chronicle<'a>(
        &self,
        engine: &'a dyn Engine,
        reader: Option<Party>,
        extent: Extent,
    ) -> Result<Chronicle<'a>> {
        let record = self.record();
        let side = reader.and_then(|reader| self.side(reader));
        let acted = |party: Party| record.seat(party).and_then(|seat| seat.acted);
        let news_from = match (extent, side) {
            (Extent::Whole(Some(from)) | Extent::Since(from), _) => from.min(self.number()),
            (_, Some(side)) => acted(side.into()).unwrap_or(0),
            (_, None) => record.seats.iter().filter_map(|seat| seat.acted).max().unwrap_or(0),
        };
        let first = if matches!(extent, Extent::News | Extent::Since(_)) { news_from } else { 0 };
        let earlier = first.checked_sub(1).map(|number| self.shared_turn(number)).transpose()?;
        let named = |side| Some((side, self.player_name(side)?.to_owned()));
        Ok(Chronicle {
            engine,
            game: self.game,
            name: self.charter.particulars.name.clone(),
            terms: self.charter.terms(self.about.revision()),
            reader: side,
            zone: self.zone_of(reader)?,
            players: self.charter.sides().filter_map(named).collect(),
            notices: notices::lasting(self, record),
            duties: self.duties(reader)?,
            outcome: record.ending.clone(),
            chapters: self.chapters_for(side, first..=self.number(), extent)?,
            news_from,
            earlier: earlier.map(|issued| issued.turn.position.clone()),
            overtaken_by: None,
        })
    }

    /// The game as it stood after an earlier turn file, with nothing due.
    pub fn chronicle_at<'a>(
        &self,
        engine: &'a dyn Engine,
        reader: Option<Party>,
        (number, extent): (u64, Extent),
    ) -> Result<Chronicle<'a>> {
        let chronicle = self.at(number)?.chronicle(engine, reader, extent)?;
        Ok(match number < self.number() {
            true => {
                Chronicle { duties: Vec::new(), overtaken_by: Some(self.number()), ..chronicle }
            }
            false => chronicle,
        })
    }

    /// The chapters of some turn files, as a reader may see them. It reads only those and the one before.
    pub fn chapters(
        &self,
        reader: Option<Party>,
        numbers: RangeInclusive<u64>,
    ) -> Result<Vec<Chapter>> {
        let numbers = *numbers.start()..=self.number().min(*numbers.end());
        self.chapters_for(reader.and_then(|reader| self.side(reader)), numbers, Extent::News)
    }

    /// Loads what the next turn file and its reports will need, for a core that would be idle.
    /// Any fault is left for that work to meet.
    pub fn read_ahead(&self) {
        let (Ok(_), Ok(book)) = (self.engine(), self.clone().refreshed_by_stamps()) else { return };
        let record = book.record();
        let waiting = record.seats.iter().filter(|seat| book.side(seat.side) != record.to_move);
        let next = waiting.filter_map(|seat| Some((seat.acted?, seat.side))).min();
        if let Some((acted, reader)) =
            next.filter(|(acted, _)| book.number().saturating_sub(*acted) < READ_AHEAD)
        {
            drop(book.chapters(Some(reader), acted..=book.number()));
        }
    }

    fn chapters_for(
        &self,
        reader: Option<Side>,
        numbers: RangeInclusive<u64>,
        extent: Extent,
    ) -> Result<Vec<Chapter>> {
        let mut chapters = Vec::new();
        let mut before = self.shared_turn(numbers.start().saturating_sub(1).min(self.number()))?;
        for number in numbers {
            let issued = self.shared_turn(number)?;
            let mut chapter = self.chapter(&issued, &before.turn, reader)?;
            match extent {
                Extent::Dice => (chapter.position, chapter.rulings) = Default::default(),
                _ => self.add_working(
                    &mut chapter,
                    (&before.turn, &issued.turn),
                    extent == Extent::Rolls,
                ),
            }
            chapters.push(chapter);
            before = issued;
        }
        Ok(chapters)
    }

    fn chapter(
        &self,
        Issued { turn, id }: &Issued,
        before: &Turn,
        reader: Option<Side>,
    ) -> Result<Chapter> {
        let annex = reader
            .map(|side| self.annex(turn, side))
            .transpose()?
            .map(|annex| annex.contents)
            .unwrap_or_default();
        let held =
            before.record.hold.as_ref().filter(|_| turn.dice.is_some()).map(|hold| hold.cause);
        let author = match held {
            Some(PlayCause::Orders { side, .. } | PlayCause::Deadline { side }) => Some(side),
            _ => turn.submissions.first().and_then(|file| self.side(file.side)),
        };
        let events = events::recorded_in(self, turn, &before.record);
        let crossed = reader.map(|side| self.crossed(turn, held, side)).transpose()?.flatten();
        let dice = turn.dice.clone().and_then(|log| {
            let (k, link, key) = (log.k?, log.link?, log.key()?);
            Some(Derivation {
                k,
                link,
                key,
                digests: log.digests,
                witness_links: log.witness_links,
                rolls: log.rolls,
                went_into: Vec::new(),
            })
        });
        let notes = reader.filter(|_| !annex.news.notes.is_empty()).map_or(Vec::new(), |side| {
            self.notes(*id, side, || self.retold(side, (before, turn), &annex))
        });
        Ok(Chapter {
            number: turn.number,
            id: *id,
            time: turn.time,
            author,
            events,
            message: turn.message.clone().filter(|_| held.is_none()),
            rulings: turn.rulings.clone(),
            working: Default::default(),
            dice,
            position: turn.position.clone(),
            known: annex.private.known,
            notes: (crossed.into_iter().chain(self.tell_statements(&annex.statements)))
                .chain(notes)
                .collect(),
        })
    }

    /// Word to `reader` if a turn file passed over their latest standing orders. It is worked out
    /// from their own annexes, so nobody else learns of it and the referee cannot leave it out.
    fn crossed(
        &self,
        turn: &Turn,
        held: Option<PlayCause>,
        reader: Side,
    ) -> Result<Option<String>> {
        let at_once = turn.submissions.iter().find(|file| file.orders && turn.dice.is_some());
        let (author, after) = match (held, at_once) {
            (Some(PlayCause::Orders { side, after, .. }), _) => (side.into(), after),
            (_, Some(file)) => (file.side, file.after),
            _ => return Ok(None),
        };
        let before = turn.number.saturating_sub(1);
        let standing_at = |number| -> Result<_> {
            Ok(self.annex(&self.shared_turn(number)?.turn, reader)?.contents.private.standing)
        };
        Ok((after < before && standing_at(after)? != standing_at(before)?).then(|| {
            format!(
                "Your latest standing orders crossed the orders of {} in the post, and were passed over: \
                 those orders answer turn file {after}, so they met the ones that you had then.",
                self.name(author)
            )
        }))
    }
}
