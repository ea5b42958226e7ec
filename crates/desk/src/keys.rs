//! The user's keys: making one, backing it up, restoring it, and finding the one for a seat.

use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use zeroize::Zeroizing;

use super::api::Nothing;
use super::notes::{Notes, OwnNotes};
use super::shelf::own_seat;
use super::telling::Told;
use super::{Desk, locked};
use fieldpost_ledger::disk::{self, Access, SMALL_FILE};
use fieldpost_ledger::folder::Folder;
use fieldpost_ledger::keys::{PrivateKey, PublicKey, passphrase_from_environment};
use fieldpost_ledger::{Result, home};
use fieldpost_referee::Book;
use fieldpost_referee::preferences::Preferences;
use fieldpost_rules::Fault;

const BACKED_UP: &str = "key-backed-up.txt";
/// Where the keys are that the user has besides their present one.
const OTHERS: &str = "other-keys";

#[derive(Deserialize, JsonSchema)]
pub struct BackUp {
    /// Where to put a copy; absent if the user has made one themselves.
    folder: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Naming {
    name: String,
}

#[derive(Serialize, JsonSchema)]
pub struct OwnKey {
    /// The public key, with the user's name and mail address if they are known. A host pastes it.
    line: String,
    path: PathBuf,
    backed_up: bool,
}

/// A name for a key's file that tells it from the user's others.
fn file_name(key: PublicKey) -> String {
    let print = key.fingerprint();
    let start: String = print.chars().skip(7).filter(char::is_ascii_alphanumeric).take(8).collect();
    format!("fieldpost-{start}.key")
}

fn write_pair(path: &Path, private: &[u8], public: PublicKey) -> Result<()> {
    disk::write(path, private, Access::Owner)?;
    disk::write(&path.with_added_extension("pub"), format!("{public}\n"), Access::Anyone)
}

fn copy_pair(from: &Path, folder: &Path) -> Result<PathBuf> {
    let public = PublicKey::of_private_file(from)?;
    let to = folder.join(file_name(public));
    write_pair(&to, &Zeroizing::new(disk::read(from, SMALL_FILE)?), public).map(|()| to)
}

impl Desk {
    /// The key with which the user joins new games.
    pub(super) fn key_path(&self) -> PathBuf {
        self.key.clone().unwrap_or_else(|| self.home.join(home::KEY))
    }

    /// Every key that the user is known to have: the desk's, and those that have signed in its copies.
    pub(super) fn held_keys(&self) -> Vec<(PublicKey, PathBuf)> {
        let others = disk::list(&self.home.join(OTHERS)).unwrap_or_default();
        let others = others.iter().map(|name| self.home.join(OTHERS).join(name));
        let folders = self.folders();
        let remembered =
            folders.iter().filter_map(|path| Preferences::of(&Folder::at(path)).ok()?.key);
        let paths = [self.key_path(), self.home.join(home::KEY)]
            .into_iter()
            .chain(others)
            .chain(remembered);
        paths.filter_map(|path| Some((PublicKey::of_private_file(&path).ok()?, path))).collect()
    }

    pub(super) fn public_keys(&self) -> Vec<PublicKey> {
        self.held_keys().into_iter().map(|(key, _)| key).collect()
    }

    pub(super) fn own_key(&self, address: Option<&str>) -> Option<OwnKey> {
        let (path, name) = (self.key_path(), OwnNotes::of(&self.own_folder()).name);
        let key = PublicKey::of_private_file(&path).ok()?.to_string();
        let parts = [Some(key), name, address.map(|address| format!("<{address}>"))];
        let backed_up = self.key.is_some() || self.home.join(BACKED_UP).exists();
        Some(OwnKey {
            line: parts.into_iter().flatten().collect::<Vec<_>>().join(" "),
            path,
            backed_up,
        })
    }

    /// The key of a copy's seat.
    pub(super) fn key_for(&self, book: &Book, passphrase: Option<&str>) -> Result<PrivateKey> {
        let wanted = book.record().seat(own_seat(book)?).map(|seat| seat.key);
        let held = self.held_keys().into_iter().find(|(key, _)| Some(*key) == wanted);
        let (_, path) = held.ok_or_else(|| {
            Fault::new("the key of this seat is not on this desk")
                .help("drop its backup on this page")
        })?;
        self.open_key(&path, passphrase)
    }

    /// A passphrase is asked for once, and the key then stays open until the desk closes.
    pub(super) fn open_key(&self, path: &Path, passphrase: Option<&str>) -> Result<PrivateKey> {
        let public = PublicKey::of_private_file(path)?;
        if let Some(open) = locked(&self.open_keys).iter().find(|key| key.public() == public) {
            return Ok(open.clone());
        }
        let given = || passphrase.map(|text| Zeroizing::new(text.to_owned()));
        let key = PrivateKey::load(path, &|| given().or_else(passphrase_from_environment))?;
        locked(&self.open_keys).push(key.clone());
        Ok(key)
    }

    /// Makes the user a key, unless they have one.
    pub(super) fn make_key(&self, _: Nothing) -> Result<Nothing> {
        let _lock = self.own_folder().lock_for("key")?;
        if self.key.is_none() && !self.key_path().exists() {
            disk::clear(&self.home, [BACKED_UP.to_owned()].into_iter())?;
            let key = PrivateKey::generate()?;
            write_pair(&self.key_path(), key.to_openssh(None)?.as_bytes(), key.public())?;
        }
        PublicKey::of_private_file(&self.key_path()).map(|_| Nothing {})
    }

    pub(super) fn set_name(&self, Naming { name }: Naming) -> Result<Nothing> {
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        OwnNotes::amend(&self.own_folder(), |notes| {
            notes.name = Some(name).filter(|name| !name.is_empty())
        })?;
        Ok(Nothing {})
    }

    pub(super) fn back_up_key(&self, request: BackUp) -> Result<Told> {
        let Some(typed) = request.folder else {
            return self.note_backup("You have a copy of your key.");
        };
        // Windows copies a path in quotes.
        let folder = Path::new(typed.trim().trim_matches('"'));
        let in_home = folder.strip_prefix("~").ok().zip(std::env::home_dir());
        let folder = in_home.map_or(folder.to_owned(), |(rest, home)| home.join(rest));
        if !folder.is_absolute() || !folder.is_dir() {
            let fault = Fault::new(format!("there is no folder {:?}", typed.trim()));
            return Err(fault.help("give the whole path of one, such as a USB stick").into());
        }
        let path = copy_pair(&self.key_path(), &folder)?;
        self.note_backup(&format!("Your key is copied to {}.", path.display()))
    }

    fn note_backup(&self, note: &str) -> Result<Told> {
        disk::write(&self.home.join(BACKED_UP), format!("{note}\n"), Access::Anyone)?;
        Ok(Told::saying(note))
    }

    /// Takes a key back from its backup. No key is ever lost by this, and one that is in use stays the user's own.
    pub(super) fn restore_key(&self, text: &str) -> Result<Told> {
        let (public, own) = (PublicKey::of_private(text)?, self.home.join(home::KEY));
        let _lock = self.own_folder().lock_for("key")?;
        if self.held_keys().iter().any(|(key, _)| *key == public) {
            return Ok(Told::saying("This key is already on the desk."));
        }
        let present = PublicKey::of_private_file(&own).ok();
        let is_seated =
            |book: &Book| book.record().seats.iter().any(|seat| Some(seat.key) == present);
        if self.books().iter().any(is_seated) {
            write_pair(&self.home.join(OTHERS).join(file_name(public)), text.as_bytes(), public)?;
            return Ok(Told::saying(
                "The key is restored, for the games that you joined with it. Your present key stays too.",
            ));
        }
        if present.is_some() {
            copy_pair(&own, &self.home.join(OTHERS))?;
        } else if own.exists() {
            disk::shift(&own, &self.fresh_folder(OTHERS, "damaged"))?;
        }
        write_pair(&own, text.as_bytes(), public)?;
        self.note_backup(
            "Your key is restored. To get a game back, ask its host for the whole game.",
        )
    }
}
