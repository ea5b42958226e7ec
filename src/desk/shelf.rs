//! The user's key, and the games on their desk.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::{Value, json};
use zeroize::Zeroizing;

use super::Desk;
use crate::errands::overview::game_folders;
use crate::ledger::disk::{self, Access, SMALL_FILE};
use crate::ledger::folder::Folder;
use crate::ledger::keys::{PrivateKey, PublicKey, passphrase_from_environment};
use crate::ledger::{Error, Party, Result};
use crate::referee::play::titles;
use crate::referee::preferences::Preferences;
use crate::referee::{Book, notices};
use crate::rules::{Choice, Fault, Id};

const BACKED_UP: &str = "key-backed-up.txt";

/// A game, as the page names it.
#[derive(Deserialize)]
pub struct Named {
    pub folder: PathBuf,
}

#[derive(Deserialize)]
pub struct BackUp {
    /// Where to put a copy; absent if the user has made one themselves.
    folder: Option<PathBuf>,
}

/// The folder of the practice game that a copy belongs to.
pub fn practice_root(book: &Book) -> Option<&Path> {
    book.folder.root().parent().filter(|root| {
        book.charter.practice && root.join("referee").is_dir() && root.join("keys").is_dir()
    })
}

impl Desk {
    pub(super) fn folders(&self) -> Vec<PathBuf> {
        let mut folders = game_folders(&self.home).unwrap_or_default();
        folders.extend(self.named.clone().filter(|named| !folders.contains(named)));
        folders
    }

    /// The page may open only the games on this desk.
    pub(super) fn book(&self, folder: &Path) -> Result<Book> {
        if !self.folders().iter().any(|known| known == folder) {
            return Err(
                Fault::new(format!("{} is not a game on this desk", folder.display())).into()
            );
        }
        Book::open(folder)
    }

    /// Every folder here that holds a game, be it the referee's or a copy.
    pub(super) fn books_of(&self, game: Id) -> Vec<Book> {
        let charters =
            self.folders().into_iter().filter_map(|path| Book::at_charter(Folder::at(path)).ok());
        charters
            .filter(|book| book.game == game)
            .map(|book| book.clone().refreshed().unwrap_or(book))
            .collect()
    }

    pub(super) fn key_path(&self) -> PathBuf {
        self.key.clone().unwrap_or_else(|| self.home.join("me.key"))
    }

    pub(super) fn public_key(&self) -> Result<PublicKey> {
        PublicKey::load(&self.key_path().with_added_extension("pub").to_string_lossy())
    }

    /// The key for one copy: the one named at the start, else the one that last signed there, else the desk's own.
    pub(super) fn key_for(&self, book: &Book, passphrase: Option<&str>) -> Result<PrivateKey> {
        let path = self.key.clone().or(book.preferences()?.key).unwrap_or_else(|| self.key_path());
        if !path.exists() {
            return Err(Fault::new(format!("there is no key at {}", path.display()))
                .help("put your backup there, or start the desk with --key")
                .into());
        }
        PrivateKey::load(&path, &|| {
            passphrase
                .map(|text| Zeroizing::new(text.to_owned()))
                .or_else(passphrase_from_environment)
        })
    }

    pub(super) fn make_key(&self) -> Result<Value> {
        PrivateKey::generate()?.save(&self.key_path(), None).map(|_| json!({}))
    }

    pub(super) fn back_up_key(&self, request: BackUp) -> Result<Value> {
        let mut note = "You said that you have a copy.".to_owned();
        if let Some(folder) = request.folder {
            if !folder.is_absolute() || !folder.is_dir() {
                return Err(Fault::new(format!("{} is not a folder", folder.display()))
                    .help("give the whole path of one that exists, such as a USB stick")
                    .into());
            }
            let name: String = self
                .public_key()?
                .fingerprint()
                .chars()
                .skip(7)
                .filter(char::is_ascii_alphanumeric)
                .take(8)
                .collect();
            let (path, key) = (
                folder.join(format!("fieldpost-{name}.key")),
                Zeroizing::new(disk::read(&self.key_path(), SMALL_FILE)?),
            );
            disk::write(&path, &*key, Access::Owner)?;
            disk::write(
                &path.with_added_extension("pub"),
                format!("{}\n", self.public_key()?),
                Access::Anyone,
            )?;
            note = format!("Your key is copied to {}.", path.display());
        }
        disk::write(&self.home.join(BACKED_UP), format!("{note}\n"), Access::Anyone)?;
        Ok(json!({ "said": [note] }))
    }

    /// All that the first page shows.
    pub(super) fn survey(&self) -> Result<Value> {
        let choices = |choices: &[Choice]| {
            choices
                .iter()
                .map(|choice| json!({ "id": choice.id, "name": choice.name }))
                .collect::<Vec<_>>()
        };
        let title = |about: crate::rules::About| json!({ "id": about.id, "name": about.title, "sides": choices(about.sides), "scenarios": choices(about.scenarios), "options": choices(about.options) });
        let key = self.public_key().ok().map(|key| json!({ "public": key, "path": self.key_path(), "backed_up": self.key.is_some() || self.home.join(BACKED_UP).exists() }));
        let row = |path: &PathBuf| {
            self.row(path).unwrap_or_else(|error| {
                Some(json!({ "folder": path, "title": path, "error": error.to_string() }))
            })
        };
        Ok(json!({
            "home": self.home,
            "key": key,
            "named": self.named,
            "games": self.folders().iter().filter_map(row).collect::<Vec<_>>(),
            "titles": titles().iter().map(|one| title(one.about())).collect::<Vec<_>>(),
            "sets": self.sets()?,
        }))
    }

    /// None for a folder that another row stands for.
    fn row(&self, path: &Path) -> Result<Option<Value>, Error> {
        let book = Book::open(path)?;
        let seat = book.preferences()?.side;
        let human = practice_root(&book)
            .map(|root| Preferences::of(&Folder::at(root)))
            .transpose()?
            .map(|kept| kept.side);
        let hosts_and_plays = book.folder.is_referees()
            && book.charter.host_plays.is_some()
            && self.books_of(book.game).len() > 1;
        if self.named.as_deref() != Some(path)
            && (human.is_some_and(|human| seat.is_none() || human != seat) || hosts_and_plays)
        {
            return Ok(None);
        }
        let role = seat.map_or(
            if book.folder.is_referees() { "Host" } else { "Observer" }.to_owned(),
            |seat| book.name(seat),
        );
        let must_vote = |seat: Party| {
            book.side(seat).is_some()
                && book.record().motions.iter().any(|motion| !motion.agreed.contains(&seat))
        };
        Ok(Some(json!({
            "folder": path,
            "title": book.about.title,
            "game": if human.is_some() { "practice".to_owned() } else { book.game.to_string() },
            "role": role,
            "headline": notices::headline(&book)?,
            "due": seat.is_some_and(|seat| book.record().awaited().contains(&seat) || must_vote(seat)),
        })))
    }
}
