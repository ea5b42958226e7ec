//! Where every game under the root stands. It is read from the records, and can always be made again.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use rusqlite::params;

use crate::database::{Database, Json, json};
use crate::summary::Summary;
use crate::{Club, held};
use fieldpost_ledger::Result;
use fieldpost_ledger::folder::Folder;
use fieldpost_referee::Book;
use fieldpost_referee::overview::game_folders;
use fieldpost_rules::{Fault, Id};

/// A game that is not known is looked for at most this often.
const SEARCH_EVERY: Duration = Duration::from_secs(3);

#[derive(Default)]
pub struct Catalogue {
    games: Mutex<BTreeMap<Id, Arc<Summary>>>,
    /// When the folders were last looked over, and those that could not be read.
    search: Mutex<(Option<Instant>, BTreeSet<PathBuf>)>,
}

impl Catalogue {
    /// A summary that an older release wrote, and this one cannot read, is made again.
    pub fn load(database: &Database) -> Result<Self> {
        let kept = database.with(|tables| {
            tables.all("SELECT json FROM summaries", [], |row| Ok(json::<Summary>(row).ok()))
        })?;
        let games =
            kept.into_iter().flatten().map(|summary| (summary.game, Arc::new(summary))).collect();
        Ok(Self { games: Mutex::new(games), ..Self::default() })
    }

    pub fn count(&self) -> usize {
        held(&self.games).len()
    }

    pub fn get(&self, game: Id) -> Option<Arc<Summary>> {
        held(&self.games).get(&game).cloned()
    }

    pub fn matching(&self, wanted: impl Fn(&Summary) -> bool) -> Vec<Arc<Summary>> {
        held(&self.games).values().filter(|summary| wanted(summary)).cloned().collect()
    }
}

impl Club {
    pub(crate) fn folder_of(&self, summary: &Summary) -> Folder {
        Folder::at(self.root.join(&summary.folder))
    }

    /// A game, by its id from a request. No path is ever made from that.
    pub(crate) fn find(&self, game: &str) -> Result<Arc<Summary>> {
        let unknown = || Fault::new("the club has no such game");
        let game: Id = game.parse().map_err(|_| unknown())?;
        let may_search = || {
            self.catalogue
                .search
                .try_lock()
                .is_ok_and(|search| search.0.is_none_or(|last| last.elapsed() > SEARCH_EVERY))
        };
        if self.catalogue.get(game).is_none() && may_search() {
            self.look_over_the_folders()?;
        }
        Ok(self.catalogue.get(game).ok_or_else(unknown)?)
    }

    /// Takes note of where a game stands.
    pub(crate) fn note(&self, book: &Book) -> Arc<Summary> {
        let folder = book.folder.root();
        let summary =
            Arc::new(Summary::of(book, folder.strip_prefix(&self.root).unwrap_or(folder)));
        {
            let mut games = held(&self.catalogue.games);
            let is_as_new = |known: &&Arc<Summary>| {
                known.folder == summary.folder && known.number >= summary.number
            };
            // Two threads may come here in either order. A restored folder really has gone back.
            match games.get(&book.game).filter(is_as_new) {
                Some(known)
                    if known.number == summary.number
                        || book.folder.last_turn().ok() != Some(Some(summary.number)) =>
                {
                    return known.clone();
                }
                _ => games.insert(book.game, summary.clone()),
            };
        }
        let keep = |tables: &crate::database::Tables<'_>| {
            let values = params![summary.folder.to_string_lossy(), Json(&*summary)];
            tables.run("INSERT OR REPLACE INTO summaries VALUES (?, ?)", values).map(drop)
        };
        self.guarded(book.game, || self.database.cache(keep));
        self.game_changed(&summary);
        summary
    }

    /// A summary as its folder now has it, since the command line and the mail issue turn files too.
    pub(crate) fn current(&self, summary: Arc<Summary>) -> Arc<Summary> {
        let folder = self.folder_of(&summary);
        match folder.last_turn().is_ok_and(|last| last == Some(summary.number)) {
            true => summary,
            false => Book::open(folder.root()).map_or(summary, |book| self.note(&book)),
        }
    }

    /// Finds the games that have been made, changed or removed by other commands.
    pub(crate) fn look_over_the_folders(&self) -> Result<()> {
        let mut search = held(&self.catalogue.search);
        let known = self.catalogue.matching(|_| true).into_iter();
        let mut known: BTreeMap<PathBuf, _> =
            known.map(|summary| (self.root.join(&summary.folder), summary)).collect();
        let mut changed = Vec::new();
        for folder in game_folders(&self.root)?.into_iter().map(Folder::at) {
            let number = known.remove(folder.root()).map(|summary| summary.number);
            if (number.is_none() || folder.last_turn().ok() != Some(number)) && folder.is_referees()
            {
                changed.push(folder);
            }
        }
        for gone in known.into_values() {
            held(&self.catalogue.games).remove(&gone.game);
            self.database.cache(|tables| {
                tables
                    .run("DELETE FROM summaries WHERE folder = ?", [gone.folder.to_string_lossy()])
                    .map(drop)
            })?;
        }
        for folder in changed {
            match Book::open(folder.root()).and_then(|book| self.check_single(book)) {
                Ok(book) => drop(self.note(&book)),
                Err(error) if search.1.insert(folder.root().to_owned()) => {
                    self.report(folder.root().display(), &error)
                }
                Err(_) => {}
            }
        }
        search.0 = Some(Instant::now());
        Ok(())
    }

    fn check_single(&self, book: Book) -> Result<Book> {
        match self.catalogue.get(book.game).map(|known| self.folder_of(&known)) {
            Some(other) if other.root() != book.folder.root() => crate::refusal(format!(
                "{} holds the same game, and is the one that is served",
                other.root().display()
            )),
            _ => Ok(book),
        }
    }
}
