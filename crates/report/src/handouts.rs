//! What the referee hands out after each turn file.

use std::path::PathBuf;

use fieldpost_engine::cores;
use fieldpost_ledger::disk::{self, Access};
use fieldpost_ledger::{Party, Result};
use fieldpost_referee::{Book, Extent};

/// The text report of what is new to a reader; none is an observer.
pub fn text_report(book: &Book, reader: Option<Party>) -> Result<String> {
    let engine = book.engine()?;
    Ok(crate::text::render(&book.chronicle(&*engine, reader, Extent::News)?)?)
}

#[derive(Clone, Copy)]
enum Handout {
    Report(Party),
    PublicReport,
    Packet(Party),
}

impl Handout {
    fn text(self, book: &Book) -> Result<String> {
        match self {
            Self::Report(party) => text_report(book, Some(party)),
            Self::PublicReport => text_report(book, None),
            Self::Packet(party) => Ok(book.packet_due(party)?.write()?),
        }
    }

    fn place(self, book: &Book) -> (PathBuf, Access) {
        let (name, access) = match self {
            Self::Report(party) => (format!("reports/{party}.txt"), Access::Owner),
            Self::PublicReport => ("reports/public.txt".to_owned(), Access::Anyone),
            Self::Packet(party) => (format!("packets/{party}.toml"), Access::Owner),
        };
        (book.folder.path(name), access)
    }
}

/// Each seat's packet and report, and the public report, not yet written.
pub struct Handouts(Vec<(Handout, Result<String>)>);

impl Handouts {
    pub fn of(book: &Book) -> Self {
        let seats = || book.record().seats.iter().map(|seat| seat.side);
        // The slowest come first, so that the cores finish together.
        let all: Vec<Handout> = (seats().filter(|party| book.side(*party).is_some()))
            .map(Handout::Report)
            .chain([Handout::PublicReport])
            .chain(seats().map(Handout::Packet))
            .collect();
        Self(cores::map(&all, |handout| (*handout, handout.text(book))))
    }

    /// Writes all that could be made, and returns the packets. The next turn file removes them,
    /// so the caller holds the lock on a game that others may play on.
    pub fn write(self, book: &Book) -> Result<Vec<(Party, PathBuf)>> {
        let write = |(handout, text): (Handout, Result<String>)| {
            let (path, access) = handout.place(book);
            disk::cache(&path, text?, access)?;
            Ok(if let Handout::Packet(party) = handout { Some((party, path)) } else { None })
        };
        let written: Vec<Result<_>> = self.0.into_iter().map(write).collect();
        written.into_iter().filter_map(Result::transpose).collect()
    }
}

/// Makes and writes the [`Handouts`].
pub fn lay_out(book: &Book) -> Result<Vec<(Party, PathBuf)>> {
    Handouts::of(book).write(book)
}
