//! `attachments`, and the `--attach` of the commands that write or take a file.

use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;

use super::Console;
use super::console::{joined, typed};
use fieldpost_ledger::Result;
use fieldpost_referee::Book;
use fieldpost_referee::attachments::{self, Attached};
use fieldpost_rules::Fault;
use fieldpost_rules::words::list;

#[derive(Args, Default)]
pub struct Attaching {
    /// A log, saved game or photo to go with it, for everyone who follows the game: up to 5 MB in all
    #[arg(long = "attach", global = true, value_name = "FILE")]
    paths: Vec<PathBuf>,
}

impl Attaching {
    pub fn is_empty(&self) -> bool {
        self.paths.is_empty()
    }

    fn read(&self) -> Result<Vec<(String, Vec<u8>)>> {
        self.paths.iter().map(|path| attachments::read(path)).collect()
    }

    /// A draft that names these files.
    pub fn add_to(&self, book: &Book, draft: &str) -> Result<String> {
        book.attach(draft, &self.read()?)
    }

    /// These files, and those that a signed file names and that lie beside it.
    pub fn carried_with(&self, path: &Path, text: &str) -> Result<Vec<Vec<u8>>> {
        let names = attachments::named_in(text).into_iter().map(|one| one.name);
        let beside = attachments::read_among(path.parent().unwrap_or(path), names);
        Ok(self.read()?.into_iter().map(|(_, contents)| contents).chain(beside).collect())
    }
}

/// What a player must do with a signed file.
pub fn sending(file: &str) -> String {
    match attachments::named_in(file).as_slice() {
        [] => "Send it to the referee.".to_owned(),
        named => format!(
            "Send it to the referee together with {}.",
            list(named.iter().map(|one| &one.name))
        ),
    }
}

/// Takes the attachments of new turn files that came in a saved mail or lie beside a packet, and tells of each.
pub fn receive(
    console: &Console,
    book: &Book,
    since: u64,
    packet: &Path,
    mut carried: Vec<Vec<u8>>,
) -> Result<()> {
    let all = book.attachments(since)?;
    let lacking = all.iter().filter(|one| !one.held).map(Attached::file_name);
    carried.extend(attachments::read_among(packet.parent().unwrap_or(packet), lacking));
    book.adopt_attachments(since, &carried)?;
    if !all.is_empty() {
        let names = list(all.iter().map(|one| one.attachment.label()));
        console.say(format!(
            "Attached: {names}. `{} attachments --save FOLDER` writes them out.",
            console.program()
        ))?;
    }
    Ok(())
}

/// List the logs, saved games and photos that players have attached, or save them
#[derive(Args)]
pub struct Attachments {
    /// Write them in this folder, each under its turn file's number and its own name
    #[arg(long, value_name = "FOLDER")]
    save: Option<PathBuf>,
    /// Leave out those before this turn file
    #[arg(long, value_name = "NUMBER", default_value_t = 0)]
    since: u64,
    /// Check a file that came some other way against the record, and keep it in this copy
    #[arg(long, value_name = "FILE")]
    add: Vec<PathBuf>,
}

impl Attachments {
    pub fn run(self, console: &Console) -> Result<()> {
        let book = console.book()?;
        for path in &self.add {
            if book.adopt_attachments(0, &[attachments::read(path)?.1])?.is_empty() {
                let fault = Fault::new(format!(
                    "{} is not a file that any player attached",
                    path.display()
                ));
                return Err(fault
                    .help("it may have been changed, or its turn file is not received yet")
                    .into());
            }
        }
        let (all, mut listed) = (book.attachments(self.since)?, Vec::new());
        for one in &all {
            let saved = self
                .save
                .as_ref()
                .map(|folder| book.save_attachment(one, folder))
                .transpose()?
                .flatten();
            let fate = match &saved {
                Some(path) => format!(", saved as {}", typed(path)),
                None if one.held => String::new(),
                None => {
                    ", which this copy lacks: ask the host for it, and give it to --add".to_owned()
                }
            };
            console.say(format!(
                "Turn file {}, from {}: {}{fate}.",
                one.turn_file,
                book.name(one.side),
                one.attachment.label()
            ))?;
            listed.push(joined(json!(one), json!({ "saved": saved })));
        }
        if all.is_empty() {
            console.say("Nothing has been attached.")?;
        }
        console.data(listed)
    }
}
