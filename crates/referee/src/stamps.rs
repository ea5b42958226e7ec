//! Knowing that a folder of numbered files has not changed, without listing it.
//!
//! Before it signs, the referee searches for [traces](super::traces) of later turn files. A long
//! game has tens of thousands of annexes, so the high-water mark keeps the time at which each of
//! those folders last changed. No tool can set that time back, and a copy does not have it.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Book;
use super::issuing::HighWater;
use fieldpost_ledger::Result;
use fieldpost_ledger::folder::{Entry, Folder};

/// A shorter game is always listed, since that costs next to nothing.
pub const LONG_GAME: u64 = 200;
/// A file that comes while the referee is writing its own may change no stamp, so none lasts longer than this.
const LISTED_EVERY: u64 = 50;

pub const TURNS: &str = "turns/";

/// A folder's inode, and the seconds and nanoseconds of its last change.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp(i64, i64, i64);

impl Stamp {
    #[cfg(unix)]
    pub fn of(folder: &Path) -> Option<Self> {
        use std::os::unix::fs::MetadataExt;
        let about = folder.metadata().ok()?;
        Some(Self(about.ino().cast_signed(), about.ctime(), about.ctime_nsec()))
    }

    /// Other systems show only times that a tool can set.
    #[cfg(not(unix))]
    pub fn of(_: &Path) -> Option<Self> {
        None
    }
}

/// The folders that held nothing but the numbered files of the game so far, as `annexes/iraq/`.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Stamps(BTreeMap<String, Stamp>);

impl Book {
    /// Like [`Self::refreshed`], with no listing if the stamps say which turn file is the last.
    pub(crate) fn refreshed_by_stamps(self) -> Result<Self> {
        match Stamps::kept_in(&self.folder) {
            Some((last, _)) => self.refreshed_to(last),
            None => self.refreshed(),
        }
    }
}

impl Stamps {
    /// The last turn file, and the stamps that still hold. None unless that of `turns` is one.
    pub fn kept_in(folder: &Folder) -> Option<(u64, Self)> {
        let HighWater { number, mut plain, .. } = HighWater::of(folder)?;
        let is_followed = |name: &str| {
            let next = Entry::Turn(number.saturating_add(1)).to_string();
            folder.path(next.replacen(TURNS, name, 1)).exists()
        };
        plain.drop_changed(folder);
        plain.0.retain(|name, _| !is_followed(name));
        plain.has(TURNS).then_some((number, plain))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub fn add(&mut self, name: &str, stamp: Option<Stamp>) {
        self.0.extend(stamp.map(|stamp| (name.to_owned(), stamp)));
    }

    pub fn drop_changed(&mut self, folder: &Folder) {
        self.0.retain(|name, kept| Stamp::of(&folder.path(name)) == Some(*kept));
    }

    /// The stamps to keep, once turn file `number` and its annexes are in these folders.
    /// One that did not change for that proves nothing.
    pub fn after(self, folder: &Folder, number: u64) -> Self {
        let mut kept = Self::default();
        if number >= LONG_GAME && !number.is_multiple_of(LISTED_EVERY) {
            for (name, before) in self.0 {
                kept.add(&name, Stamp::of(&folder.path(&name)).filter(|now| *now != before));
            }
        }
        kept
    }
}
