//! What lies beside the play of any game: sealed statements and attached files.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Desk;
use super::affairs::person;
use super::shelf::Named;
use super::telling::Told;
use fieldpost_ledger::seal::Seal;
use fieldpost_ledger::{Party, Result, attachment};
use fieldpost_referee::Book;
use fieldpost_referee::attachments::Attached;
use fieldpost_rules::words::count;
use fieldpost_rules::{Fault, Side};

/// A page lists the attachments of so many turn files.
const RECENT: u64 = 100;

#[derive(Serialize, JsonSchema)]
pub struct Enclosures {
    seals: Vec<Sealed>,
    /// The rounds of seals that wait for the reader's.
    rounds: Vec<Round>,
    /// The latest first.
    files: Vec<Listed>,
    /// Whether earlier turn files may have more.
    is_partial: bool,
}

#[derive(Serialize, JsonSchema)]
struct Sealed {
    id: String,
    owner: String,
    is_own: bool,
    /// If the reader may see it.
    text: Option<String>,
    /// Whose seals it waits for.
    lacking: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
struct Round {
    id: String,
    with: Vec<Side>,
    begun_by: String,
}

#[derive(Serialize, JsonSchema)]
struct Listed {
    turn_file: u64,
    name: String,
    label: String,
    from: String,
    held: bool,
}

#[derive(Deserialize, JsonSchema)]
pub struct Wanted {
    folder: PathBuf,
    turn_file: u64,
    name: String,
}

#[derive(Serialize, JsonSchema)]
pub struct Fetched {
    name: String,
    /// In base64.
    bytes: String,
}

impl Enclosures {
    pub fn of(book: &Book, seat: Option<Party>) -> Result<Self> {
        let reader = seat.and_then(|seat| book.side(seat));
        let called = |side: Side| person(book, side.into());
        let sealed = |seal: &Seal| Sealed {
            id: seal.id.clone(),
            owner: called(seal.side),
            is_own: reader == Some(seal.side),
            text: reader.and_then(|reader| book.sealed_text(seal, reader).ok().flatten()),
            lacking: book.record().lacking(seal).into_iter().map(called).collect(),
        };
        let round = |(seal, side): (&Seal, Side)| {
            let (id, with) = (seal.id.clone(), seal.with.clone());
            (reader == Some(side)).then(|| Round { id, with, begun_by: called(seal.side) })
        };
        let listed = |one: Attached| Listed {
            turn_file: one.turn_file,
            label: one.attachment.label(),
            name: one.attachment.name,
            from: person(book, one.side),
            held: one.held,
        };
        let since = book.number().saturating_sub(RECENT);
        Ok(Self {
            seals: book.record().seals.iter().map(sealed).collect(),
            rounds: book.seals_due().into_iter().filter_map(round).collect(),
            files: book.attachments(since)?.into_iter().rev().map(listed).collect(),
            is_partial: since > 0,
        })
    }
}

impl Fetched {
    /// The file of this name that came with a turn file.
    pub fn of(book: &Book, turn_file: u64, name: &str) -> Result<Self> {
        let is_it = |one: &Attached| one.turn_file == turn_file && one.attachment.name == name;
        let lacking =
            || Fault::new("this copy of the game lacks that file").help("ask the host for it");
        let found = book.attachments(turn_file)?.into_iter().find(is_it).ok_or_else(lacking)?;
        let contents = book.attachment(&found.attachment)?.ok_or_else(lacking)?;
        Ok(Self { name: found.file_name(), bytes: attachment::to_text(&contents) })
    }
}

impl Desk {
    pub(super) fn fetch_attachment(&self, wanted: Wanted) -> Result<Fetched> {
        Fetched::of(&self.book(&wanted.folder)?, wanted.turn_file, &wanted.name)
    }

    pub(super) fn save_attachments(&self, request: Named) -> Result<Told> {
        let book = self.book(&request.folder)?;
        let (folder, mut saved) = (self.home.join("outbox").join(book.game.as_str()), 0);
        for one in book.attachments(0)? {
            saved += usize::from(book.save_attachment(&one, &folder)?.is_some());
        }
        Ok(Told::saying(format!("Saved {} in {}.", count(saved, "file"), folder.display())))
    }
}
