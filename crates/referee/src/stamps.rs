//! Knowing that a folder of numbered files has not changed, without listing it.
//!
//! Before it signs, the referee searches for [traces](super::traces) of later turn files. A long
//! game has tens of thousands of annexes, so the high-water mark keeps the time at which each of
//! those folders last changed. No tool can set that time back, and a copy does not have it.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::issuing::HighWater;
use fieldpost_ledger::folder::{Entry, Folder};

/// A shorter game is always listed, since that costs next to nothing.
pub const LONG_GAME: u64 = 200;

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

impl Stamps {
    /// The last turn file, and the stamps that still hold. None unless that of `turns` is one.
    pub fn kept_in(folder: &Folder) -> Option<(u64, Self)> {
        let HighWater { number, mut plain, .. } = HighWater::of(folder)?;
        // A file that comes within a tick of the referee's own changes no stamp.
        let is_followed = |name: &str| {
            let next = Entry::Turn(number.saturating_add(1)).to_string();
            folder.path(next.replacen(TURNS, name, 1)).exists()
        };
        plain.0.retain(|name, kept| {
            Stamp::of(&folder.path(name)) == Some(*kept) && !is_followed(name)
        });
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

    /// After the referee has put a file in each. A stamp that did not change for that proves nothing.
    pub fn restamp(&mut self, folder: &Folder) {
        for (name, before) in std::mem::take(&mut self.0) {
            self.add(&name, Stamp::of(&folder.path(&name)).filter(|now| *now != before));
        }
    }
}
