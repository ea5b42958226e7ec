//! Where a game stands, and finding every game under a folder.

use std::path::{Path, PathBuf};

use jiff::Timestamp;
use serde::Serialize;

use crate::protocol::clock;
use crate::{Book, notices, recovery};
use fieldpost_ledger::digest::Hash;
use fieldpost_ledger::record::Motion;
use fieldpost_ledger::seal::Seal;
use fieldpost_ledger::{Party, Result, disk};
use fieldpost_rules::{Id, Outcome, Side};

/// The fields of `status --json`.
#[derive(Clone, Debug, Serialize)]
pub struct Standing {
    pub game: Id,
    pub title: Id,
    pub number: u64,
    pub id: Hash,
    pub over: bool,
    pub waiting_for: Vec<Party>,
    pub result: Option<Outcome>,
    /// Whether play is held for witnesses' links.
    pub held: bool,
    pub waiting_since: Timestamp,
    /// The first deadline that is running.
    pub deadline: Option<Timestamp>,
    pub proposals: Vec<Motion>,
    /// The statements that are still sealed.
    pub seals: Vec<Seal>,
    /// The sides that have left a game which went on.
    pub left: Vec<Side>,
    pub recovering: bool,
    /// Whether the host has stopped the clock.
    pub paused: bool,
    /// Why nothing can be signed, if the referee's folder is behind the game.
    pub behind: Option<String>,
    /// What every report repeats, such as that a seat was given away.
    pub notices: Vec<String>,
}

pub fn standing(book: &Book) -> Result<Standing> {
    let record = book.record();
    let waiting_for = record.awaited();
    Ok(Standing {
        game: book.game,
        title: book.charter.title,
        number: book.number(),
        id: book.latest.id,
        over: record.ending.is_some(),
        result: record.ending.clone(),
        held: record.hold.is_some(),
        waiting_since: record.clock.since,
        deadline: waiting_for
            .iter()
            .filter_map(|party| clock::due_at(&book.charter, record, *party))
            .min(),
        proposals: record.motions.clone(),
        seals: record.seals.clone(),
        left: record.departed(),
        recovering: recovery::under_way(book)?.is_some(),
        paused: record.is_paused(),
        behind: book.behind()?.map(|fault| fault.with_help()),
        notices: notices::lasting(book, record),
        waiting_for,
    })
}

/// Every game folder at or under `root`, to a depth of three, in order of name.
pub fn game_folders(root: &Path) -> Result<Vec<PathBuf>> {
    fn search(folder: &Path, depth: u32, found: &mut Vec<PathBuf>) {
        if folder.join("turns").is_dir() {
            found.push(folder.to_owned());
        } else if depth > 0 {
            // A file, or a folder that cannot be listed, holds no game.
            for name in disk::list(folder).unwrap_or_default() {
                search(&folder.join(name), depth - 1, found);
            }
        }
    }
    std::fs::read_dir(root).map_err(|error| fieldpost_ledger::Error::io("list", root, &error))?;
    let mut found = Vec::new();
    search(root, 3, &mut found);
    Ok(found)
}
