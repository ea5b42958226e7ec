//! The game folders on the desk: finding them, archiving them and deleting them.

use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::api::Nothing;
use super::notes::{self, GameNotes, Notes, OwnNotes};
use super::practice::practice_root;
use super::{Desk, locked};
use fieldpost_ledger::digest::Hash;
use fieldpost_ledger::folder::Folder;
use fieldpost_ledger::{Error, Party, Result};
use fieldpost_referee::Book;
use fieldpost_referee::overview::game_folders;
use fieldpost_referee::preferences::Preferences;
use fieldpost_rules::{Fault, Id};

/// A game, as the page names it.
#[derive(Deserialize, JsonSchema)]
pub struct Named {
    pub folder: PathBuf,
}

#[derive(Deserialize, JsonSchema)]
pub struct Archiving {
    folder: PathBuf,
    archived: bool,
}

/// Changes whenever a page may have something new to show.
#[derive(Serialize, JsonSchema, PartialEq)]
pub struct Pulse(Hash);

pub fn own_seat(book: &Book) -> Result<Party> {
    Ok(book.preferences()?.side.ok_or_else(|| Fault::new("you have no seat in this game"))?)
}

/// Whether a copy's owner has never signed anything for its game.
pub fn is_invitation(book: &Book) -> bool {
    let seat = book.preferences().ok().and_then(|kept| book.record().seat(kept.side?));
    seat.is_some_and(|seat| !seat.joined)
        && book.folder.list("signed").is_ok_and(|all| all.is_empty())
}

/// One game's folders among some: its referee's, and the copies.
pub fn kin<'a>(book: &Book, all: &'a [Book]) -> (Option<&'a Book>, Vec<&'a Book>) {
    let same = all.iter().filter(|other| other.charter_id == book.charter_id);
    let (referees, copies): (Vec<_>, Vec<_>) = same.partition(|one| one.folder.is_referees());
    let itself = referees.iter().find(|one| one.folder.root() == book.folder.root());
    (itself.or(referees.first()).copied(), copies)
}

impl Desk {
    pub(super) fn own_folder(&self) -> Folder {
        Folder::at(&self.home)
    }

    pub(super) fn folders(&self) -> Vec<PathBuf> {
        let mut folders = game_folders(&self.home).unwrap_or_default();
        folders.extend(self.named.clone().filter(|named| !folders.contains(named)));
        folders
    }

    fn known(&self, folder: &Path) -> Result<()> {
        if self.folders().iter().any(|known| known == folder) {
            return Ok(());
        }
        Err(Fault::new(format!("{} is not a game on this desk", folder.display())).into())
    }

    /// The page may open only the games on this desk.
    pub(super) fn book(&self, folder: &Path) -> Result<Book> {
        self.known(folder).and_then(|()| Book::open(folder))
    }

    /// Whether a folder is the referee's or the computer's in one of the desk's practice games.
    fn is_the_computers(&self, path: &Path) -> bool {
        let side = |path: &Path| Preferences::of(&Folder::at(path)).ok().and_then(|kept| kept.side);
        path.starts_with(self.home.join("practice"))
            && (side(path).is_none() || side(path) != path.parent().and_then(side))
    }

    fn books_where(&self, wanted: impl Fn(&Book) -> bool) -> Vec<Book> {
        let folders = self.folders().into_iter().filter(|path| !self.is_the_computers(path));
        let charters = folders.filter_map(|path| Book::at_charter(Folder::at(path)).ok());
        charters.filter(wanted).map(|book| book.clone().refreshed().unwrap_or(book)).collect()
    }

    /// Every folder here, be it a referee's or a copy, but for those of practice games.
    pub(super) fn books(&self) -> Vec<Book> {
        self.books_where(|book| practice_root(book).is_none())
    }

    pub(super) fn books_of(&self, game: Id) -> Vec<Book> {
        self.books_where(|book| book.game == game)
    }

    pub(super) fn referees_folder(&self, book: &Book) -> Option<Book> {
        kin(book, &self.books_of(book.game)).0.cloned()
    }

    /// Where a new copy of a game goes.
    pub(super) fn folder_for(&self, game: Id) -> PathBuf {
        let usual = self.home.join("games").join(game.as_str());
        if usual.exists() { self.fresh_folder("games", game.as_str()) } else { usual }
    }

    /// `parent/stem-1`, or the next number that is free.
    pub(super) fn fresh_folder(&self, parent: &str, stem: &str) -> PathBuf {
        (1..)
            .map(|number: u64| self.home.join(parent).join(format!("{stem}-{number}")))
            .find(|path| !path.exists())
            .unwrap_or_default()
    }

    /// It reads no file, so a page can ask for it every few seconds.
    pub(super) fn pulse(&self, _: Nothing) -> Result<Pulse> {
        let mut signs = format!("{:?}", self.postman.report());
        for folder in self.folders() {
            let changed = |name| folder.join(name).metadata().and_then(|data| data.modified()).ok();
            let times = ["turns", "signed", notes::FILE, "post.toml", "local.toml"].map(changed);
            signs += &format!("{folder:?}{times:?}");
        }
        Ok(Pulse(Hash::of(signs)))
    }

    pub(super) fn archive(&self, request: Archiving) -> Result<Nothing> {
        self.known(&request.folder)?;
        let folder = Folder::at(request.folder);
        let at = folder.last_turn()?.filter(|_| request.archived);
        GameNotes::amend(&folder, |notes| notes.archived_at = at).map(|()| Nothing {})
    }

    /// What deleting a game would remove. Only the desk's own practice games and invitations can go.
    pub(super) fn deletable<'a>(&self, book: &'a Book) -> Option<&'a Path> {
        let is_in = |path: &Path, parent| path.parent() == Some(&self.home.join(parent));
        let invitation =
            Some(book.folder.root()).filter(|path| is_in(path, "games") && is_invitation(book));
        invitation.or(practice_root(book).filter(|root| is_in(root, "practice")))
    }

    pub(super) fn delete(&self, request: Named) -> Result<Nothing> {
        let _shelving = locked(&self.shelving);
        let book = self.book(&request.folder)?;
        let doomed = self.deletable(&book).ok_or_else(|| {
            Fault::new("only a practice game or an invitation can be deleted")
                .help("archive it instead")
        })?;
        if is_invitation(&book) {
            OwnNotes::amend(&self.own_folder(), |notes| notes.declined.push(book.game))?;
        }
        std::fs::remove_dir_all(doomed).map_err(|error| Error::io("delete", doomed, &error))?;
        Ok(Nothing {})
    }
}
