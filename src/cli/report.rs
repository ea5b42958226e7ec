//! `report`.

use std::path::PathBuf;

use clap::Args;

use super::Console;
use crate::errands::delivery;
use crate::ledger::disk::Access;
use crate::ledger::{Party, Result};
use crate::referee::Book;

/// Whose view a report or audit shows.
#[derive(Args)]
pub struct Reader {
    /// Show this side's view; the default is that of this copy's owner
    #[arg(long, conflicts_with = "public")]
    side: Option<String>,
    /// Show only what an observer may see
    #[arg(long)]
    public: bool,
}

impl Reader {
    pub fn party(&self, book: &Book) -> Result<Option<Party>> {
        let party = match &self.side {
            Some(side) => Some(book.party(side)?),
            None => book.preferences()?.side.filter(|_| !self.public),
        };
        match party.and_then(|party| book.side(party)).filter(|side| !book.has_annex(book.number(), *side) && !book.folder.is_referees()) {
            Some(side) => Err(crate::rules::Fault::new(format!("this copy does not hold the secrets of {side}")).into()),
            None => Ok(party),
        }
    }
}

/// Show what you must do, what has happened and where everything stands
#[derive(Args)]
pub struct Report {
    #[command(flatten)]
    reader: Reader,
    /// The file to write; without it the report is printed
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Report {
    pub fn run(self, console: &Console) -> Result<()> {
        let book = console.book()?;
        let text = delivery::text_report(&book, self.reader.party(&book)?)?;
        console.deliver(self.output.as_deref(), text, Access::Owner).map(drop)
    }
}
