//! Where one game stands, as its record has it.

use std::path::{Path, PathBuf};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::members::MemberId;
use fieldpost_ledger::Party;
use fieldpost_ledger::charter::Particulars;
use fieldpost_ledger::keys::PublicKey;
use fieldpost_ledger::turn::Kind;
use fieldpost_referee::Book;
use fieldpost_referee::protocol::clock;
use fieldpost_rules::{Id, Outcome};

#[derive(Clone, Serialize, Deserialize)]
pub struct Summary {
    pub game: Id,
    /// From the root.
    pub folder: PathBuf,
    pub number: u64,
    pub time: Timestamp,
    pub title: Id,
    pub particulars: Particulars,
    pub seats: Vec<Seated>,
    pub is_held: bool,
    pub ending: Option<Outcome>,
    /// Whether it has ended with no result.
    pub is_abandoned: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Seated {
    pub party: Party,
    /// The side's name.
    pub role: String,
    pub plays: bool,
    pub key: PublicKey,
    /// The key that the charter gave the seat to. A game made by `new` names its members by nothing else.
    pub first_key: Option<PublicKey>,
    /// Who the charter says was given the seat.
    pub name: Option<String>,
    pub member: Option<MemberId>,
    pub joined: bool,
    pub is_awaited: bool,
    pub must_vote: bool,
    pub due: Option<Timestamp>,
    /// When a penalty falls.
    pub late: Option<Timestamp>,
}

impl Seated {
    /// Its holder's name, or else the side's.
    pub fn called(&self) -> String {
        self.name.clone().unwrap_or_else(|| self.role.clone())
    }

    pub fn was_given_to(&self, member: &MemberId, key: PublicKey) -> bool {
        self.member.as_ref() == Some(member) || self.first_key == Some(key)
    }
}

impl Summary {
    pub fn of(book: &Book, folder: &Path) -> Self {
        let (charter, record, awaited) = (&book.charter, book.record(), book.record().awaited());
        let seated = |seat: &fieldpost_ledger::record::Seat| {
            let (party, person) =
                (seat.side, charter.people.get(&seat.side).cloned().unwrap_or_default());
            let (plays, is_awaited) = (book.side(party).is_some(), awaited.contains(&party));
            // Whoever enters a tournament has asked for its games.
            let has_begun =
                record.k > 0 || record.hold.is_some() || charter.particulars.tournament.is_some();
            let is_timed = book.number() < crate::limits::TURN_FILES
                && is_awaited
                && has_begun
                && clock::penalty(charter, record, party).is_some();
            Seated {
                party,
                role: book.name(party),
                plays,
                key: seat.key,
                first_key: charter
                    .players
                    .iter()
                    .chain(&charter.witnesses)
                    .find(|one| one.side == party)
                    .map(|one| one.key),
                name: person.name,
                member: person.id.map(MemberId),
                joined: seat.joined,
                is_awaited,
                must_vote: plays
                    && record.ending.is_none()
                    && record.motions.iter().any(|one| !one.agreed.contains(&party)),
                due: clock::due_at(charter, record, party).filter(|_| is_awaited),
                late: clock::late_at(charter, record, party).filter(|_| is_timed),
            }
        };
        Self {
            game: book.game,
            folder: folder.to_owned(),
            number: book.number(),
            time: book.latest.turn.time,
            title: charter.title,
            particulars: Particulars {
                rated: charter.particulars.rated && !charter.practice,
                ..charter.particulars.clone()
            },
            seats: record.seats.iter().map(seated).collect(),
            is_held: record.hold.is_some(),
            ending: record.ending.clone(),
            is_abandoned: book.latest.turn.kind == Kind::Abandonment,
        }
    }

    pub fn is_won_by(&self, seat: &Seated) -> bool {
        self.ending.iter().flat_map(Outcome::all_winners).any(|side| seat.party == side.into())
    }

    /// The seat that a key holds now.
    pub fn seat_of(&self, key: Option<PublicKey>) -> Option<&Seated> {
        self.seats.iter().find(|seat| Some(seat.key) == key)
    }

    /// The seat that a member holds, or was given.
    pub fn seat_for(&self, member: &crate::members::Member) -> Option<&Seated> {
        self.seat_of(Some(member.key))
            .or_else(|| self.seats.iter().find(|seat| seat.was_given_to(&member.id, member.key)))
    }
}
