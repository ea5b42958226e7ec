//! Which turn files are worth a mail to a reader.

use fieldpost_ledger::Party;
use fieldpost_ledger::seal::SealEvent;
use fieldpost_ledger::turn::{Kind, Turn};
use fieldpost_referee::Book;

/// Whether a turn file is worth a mail to a reader.
pub fn concerns(book: &Book, turn: &Turn, reader: Option<Party>) -> bool {
    let own = turn.submissions.iter().any(|file| Some(file.side) == reader);
    if reader.is_some_and(|reader| turn.record.has_left(reader)) {
        return own || turn.kind == Kind::Forfeit || turn.record.ending.is_some();
    }
    let awaited = reader.is_some_and(|reader| turn.record.awaited().contains(&reader));
    let follows_play = reader.is_none_or(|reader| book.side(reader).is_some());
    let news = match turn.kind {
        Kind::Note | Kind::Join | Kind::Link | Kind::Hold => {
            turn.message.is_some()
                || turn.attachments().next().is_some()
                || seals_concern(turn, reader)
        }
        Kind::Clock => reader.is_some(),
        _ => true,
    };
    let began_waiting = matches!(turn.kind, Kind::Hold | Kind::Amendment | Kind::Replacement)
        || turn.kind == Kind::Join && turn.record.k > 0;
    let for_arbiter = reader == Some(Party::ARBITER) && turn.kind == Kind::Proposal;
    let asked = reader.is_some_and(|reader| {
        turn.record.clock.accounts.iter().any(|account| {
            account.side == reader && account.running && account.asked_in == turn.number
        })
    });
    own || asked
        || awaited && began_waiting
        || follows_play && news
        || for_arbiter
        || turn.record.ending.is_some()
}

/// Whether a seal opens, or the first of a round asks for the reader's.
fn seals_concern(turn: &Turn, reader: Option<Party>) -> bool {
    turn.seals.iter().any(|event| match event {
        SealEvent::Opened { .. } => true,
        SealEvent::Sealed { id, with, .. } => {
            let round =
                turn.record.seals.iter().filter(|seal| seal.id == *id && seal.with == *with);
            round.count() == 1 && with.iter().any(|side| Some(Party::from(*side)) == reader)
        }
    })
}
