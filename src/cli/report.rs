//! `report`.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use serde_json::json;

use super::Console;
use fieldpost_ledger::disk::Access;
use fieldpost_ledger::{Error, Party, Result};
use fieldpost_referee::{Book, Extent};
use fieldpost_report::forum::{self, Markup};
use fieldpost_report::outline::Routine;
use fieldpost_report::{html, png, text};
use fieldpost_rules::Fault;

/// Whose view a report shows.
#[derive(Args)]
struct Reader {
    /// Show this side's view; the default is that of this copy's owner
    #[arg(long, conflicts_with = "public")]
    side: Option<String>,
    /// Show only what an observer may see
    #[arg(long)]
    public: bool,
}

impl Reader {
    fn party(&self, book: &Book) -> Result<Option<Party>> {
        let party = match &self.side {
            Some(side) => Some(book.party(side)?),
            None => book.preferences()?.side.filter(|_| !self.public),
        };
        book.check_holds_secrets(party)?;
        Ok(party)
    }
}

/// Show what you must do, what has happened and where everything stands
#[derive(Args)]
pub struct Report {
    #[command(flatten)]
    reader: Reader,
    /// The default follows the name given to -o, and is otherwise text
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// The file to write; without it the report is printed
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Count as news everything from this turn file on
    #[arg(long, value_name = "NUMBER")]
    since: Option<u64>,
    /// Show the game as it stood after this turn file
    #[arg(long, value_name = "NUMBER")]
    at: Option<u64>,
    /// Tell each routine move by itself, with its route and cost
    #[arg(long)]
    full: bool,
    /// What a PNG shows
    #[arg(long, value_enum, default_value_t)]
    view: png::View,
    /// In HTML, use the pictures of the map and counters in this folder of the workshop
    #[arg(long, value_name = "FOLDER")]
    scan: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Html,
    Png,
    /// For a forum: the whole game as an observer sees it, unless --since or --side says otherwise
    #[value(alias = "md")]
    Markdown,
    /// The same in BBCode
    Bbcode,
}

impl Format {
    /// The format that a file's name asks for.
    pub fn of(path: Option<&Path>) -> Self {
        let extension =
            path.and_then(Path::extension).map(|ending| ending.to_string_lossy().to_lowercase());
        match extension.as_deref() {
            Some("html" | "htm") => Self::Html,
            Some("png") => Self::Png,
            Some("md" | "markdown") => Self::Markdown,
            Some("bbcode" | "bb") => Self::Bbcode,
            _ => Self::Text,
        }
    }
}

impl Report {
    pub fn run(self, console: &Console) -> Result<()> {
        let format = self.format.unwrap_or(Format::of(self.output.as_deref()));
        if format == Format::Png
            && self.output.is_none()
            && (console.json || std::io::stdout().is_terminal())
        {
            return Err(Error::usage(
                Fault::new("a picture cannot be shown in a terminal or in JSON")
                    .help("name a file with -o"),
            ));
        }
        let book = console.book()?;
        let at = self.at.unwrap_or(book.number());
        for (flag, number, last) in
            [("at", at, book.number()), ("since", self.since.unwrap_or(0), at)]
        {
            if number > last && self.at.is_some() {
                let fault = Fault::new(format!("--{flag} {number} is past turn file {last}"));
                return Err(fault.help(format!("give a number from 0 to {last}")).into());
            }
        }
        // What is written for a forum holds no secrets unless they are asked for.
        let is_for_forum = matches!(format, Format::Markdown | Format::Bbcode);
        let reader =
            self.reader.party(&book)?.filter(|_| !is_for_forum || self.reader.side.is_some());
        let since = self.since.or(is_for_forum.then_some(0)).or(self.at);
        let extent = match since {
            _ if format == Format::Html => Extent::Whole(since),
            // The turn file before says under which heading the news begins, and where its arrows do.
            Some(since) => Extent::Since(since.saturating_sub(1)),
            None => Extent::News,
        };
        let engine = book.at(at)?.engine()?;
        let mut chronicle = book.chronicle_at(&*engine, reader, (at, extent))?;
        chronicle.news_from = since.map_or(chronicle.news_from, |since| since.min(at));
        let routine = if self.full { Routine::InFull } else { Routine::Grouped };
        let bytes = match format {
            Format::Text => text::render_with(&chronicle, routine)?.into_bytes(),
            Format::Markdown => forum::render(&chronicle, Markup::Markdown, routine)?.into_bytes(),
            Format::Bbcode => forum::render(&chronicle, Markup::BbCode, routine)?.into_bytes(),
            Format::Html => {
                let art = |folder: &std::path::Path| {
                    fieldpost_workshop::set::Set::at(folder, book.about)?.art(&engine.board())
                };
                html::render_over(&chronicle, self.scan.as_deref().map(art).transpose()?)?
                    .into_bytes()
            }
            Format::Png => png::render(&chronicle, self.view)?,
        };
        if console.json && self.output.is_none() {
            return console.data(json!({ "report": String::from_utf8_lossy(&bytes) }));
        }
        let access = if reader.is_some() { Access::Owner } else { Access::Anyone };
        let Some(path) = console.deliver(self.output.as_deref(), bytes, access)? else {
            return Ok(());
        };
        console.say(format!("Wrote {}.", path.display()))?;
        console.data(json!({ "file": path }))
    }
}
