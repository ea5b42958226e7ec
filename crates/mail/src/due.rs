//! What an awaited seat must send.

use fieldpost_ledger::Party;
use fieldpost_ledger::record::Record;
use fieldpost_referee::Book;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Due {
    Join,
    Link,
    Orders,
}

impl Due {
    pub fn of(book: &Book, party: Party) -> Self {
        Self::under(book.record(), party)
    }

    pub fn under(record: &Record, party: Party) -> Self {
        match record.seat(party) {
            Some(seat) if !seat.joined => Self::Join,
            _ if record.hold.is_some() => Self::Link,
            _ => Self::Orders,
        }
    }
}
