//! What the referee hands out after each turn file.

use std::path::PathBuf;

use crate::ledger::disk::{self, Access};
use crate::ledger::{Party, Result};
use crate::referee::{Book, Extent, cores};
use crate::report;

/// The text report of what is new to a reader; none is an observer.
pub fn text_report(book: &Book, reader: Option<Party>) -> Result<String> {
    let engine = book.engine()?;
    Ok(report::text::render(&book.chronicle(&*engine, reader, Extent::News)?)?)
}

/// Writes each seat's packet and report, and the public report. Returns the packets.
/// All of them can be made again from the turn files.
pub fn lay_out(book: &Book) -> Result<Vec<(Party, PathBuf)>> {
    let hand_out = |reader: &Option<Party>| {
        let Some(party) = *reader else {
            return disk::cache(
                &book.folder.path("reports/public.txt"),
                text_report(book, None)?,
                Access::Anyone,
            )
            .map(|()| None);
        };
        let path = book.folder.path(format!("packets/{party}.toml"));
        disk::cache(&path, book.packet_due(party)?.write(), Access::Owner)?;
        if book.side(party).is_some() {
            disk::cache(
                &book.folder.path(format!("reports/{party}.txt")),
                text_report(book, Some(party))?,
                Access::Owner,
            )?;
        }
        Ok(Some((party, path)))
    };
    let readers: Vec<Option<Party>> =
        book.record().seats.iter().map(|seat| Some(seat.side)).chain([None]).collect();
    cores::map(&readers, hand_out).into_iter().filter_map(Result::transpose).collect()
}
