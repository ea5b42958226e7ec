//! A player's signed files that the referee has yet to take, and how far each has got.

use schemars::JsonSchema;
use serde::Serialize;

use super::notes::{GameNotes, Notes, Passage};
use super::shelf::own_seat;
use fieldpost_ledger::Result;
use fieldpost_ledger::digest::Hash;
use fieldpost_ledger::letter::{Business, Letter, Proposal};
use fieldpost_ledger::signed::Signed;
use fieldpost_referee::Book;

/// A signed file that the referee has not been seen to take.
#[derive(Serialize, JsonSchema)]
pub struct Outgoing {
    id: Hash,
    /// Such as "your orders".
    what: &'static str,
    pub passage: Passage,
}

pub fn what(letter: &Letter) -> &'static str {
    match letter.business {
        Business::Sealed { orders: true, .. } => "your orders",
        Business::Sealed { standing: true, .. } => "your standing orders",
        Business::Sealed { seals: true, .. } => "your sealed statement",
        Business::Sealed { .. } if letter.address.is_some() => "your new address",
        Business::Sealed { .. } if !letter.attachments.is_empty() => "your attachment",
        Business::Sealed { .. } | Business::Latest => "your message",
        Business::Join { .. } => "your acceptance",
        Business::Link { .. } => "your link for the dice",
        Business::Resign => "your resignation",
        Business::Away { .. } => "your leave of absence",
        Business::Propose(Proposal::Draw) => "your offer of a draw",
        Business::Propose(_) => "your proposal",
        Business::Vote(_) => "your vote",
        Business::Replace(_) => "the handover of your seat",
    }
}

/// A copy's files in the post, less any orders that later ones have replaced: the referee must not get both.
pub fn to_send(posted: &[(Signed, Letter)]) -> impl Iterator<Item = &(Signed, Letter)> {
    let last = posted.iter().rposition(|(_, letter)| letter.has_orders());
    let stands = move |(at, (_, letter)): &(usize, &(Signed, Letter))| {
        !letter.has_orders() || Some(*at) == last
    };
    posted.iter().enumerate().filter(stands).map(|(_, file)| file)
}

/// A file that the desk has no note of was signed elsewhere, so the user has it.
pub fn passage_of(notes: &GameNotes, signed: &Signed) -> Passage {
    notes.passages.get(&signed.id().to_string()).cloned().unwrap_or(Passage::Saved)
}

pub fn outgoing(notes: &GameNotes, posted: &[(Signed, Letter)]) -> Vec<Outgoing> {
    let one = |(signed, letter): &(Signed, Letter)| Outgoing {
        id: signed.id(),
        what: what(letter),
        passage: passage_of(notes, signed),
    };
    to_send(posted).map(one).collect()
}

pub fn note_passage(book: &Book, signed: &Signed, passage: Passage) -> Result<()> {
    let alive: Vec<String> = book
        .outstanding(own_seat(book)?)?
        .iter()
        .map(|(signed, _)| signed.id().to_string())
        .collect();
    GameNotes::amend(&book.folder, |notes| {
        notes.passages.retain(|id, _| alive.contains(id));
        notes.passages.insert(signed.id().to_string(), passage);
    })
}
