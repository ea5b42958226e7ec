//! The desk: a page in the player's browser that writes the same files as the command line.
//! The page holds no rule and never sees a private key; it asks this side for everything.
//!
//! This crate is a part of the `fieldpost` program. Its items may change in any release.

mod address;
pub mod affairs;
pub mod api;
mod correspondence;
mod courier;
mod dropping;
pub mod enclosures;
pub mod files;
mod following;
mod game_list;
mod hosting;
mod keys;
mod kits;
mod mail_setup;
mod notes;
mod outgoing;
pub mod page;
mod papers;
pub mod play;
mod posting;
mod postman;
mod practice;
mod receiving;
mod requests;
pub mod server;
mod shelf;
mod sittings;
mod standing;
mod starting;
pub mod telling;
mod witnessing;
mod workshop;

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde_json::Value;

use fieldpost_engine::Level;
use fieldpost_ledger::keys::PrivateKey;
use fieldpost_ledger::{Error, Result};
use fieldpost_rules::Fault;

pub struct Desk {
    /// Holds the user's key, games and outbox.
    pub home: PathBuf,
    /// A game folder that was named on the command line.
    pub named: Option<PathBuf>,
    pub key: Option<PathBuf>,
    /// The level that suggests orders, and that a practice game is first offered at.
    computer: Level,
    /// The keys that have been opened, so that a passphrase is asked for once.
    open_keys: Mutex<Vec<PrivateKey>>,
    /// Held while a game's folder is chosen and made, or deleted.
    shelving: Mutex<()>,
    postman: postman::Postman,
    courier: courier::Courier,
    /// To the clubs whose games are followed.
    lines: Mutex<Vec<Arc<fieldpost_follow::Line>>>,
}

/// Nothing that the desk keeps under a lock is left half changed by a panic.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Desk {
    pub fn new(
        home: PathBuf,
        named: Option<PathBuf>,
        key: Option<PathBuf>,
        computer: Level,
    ) -> Self {
        let (open_keys, shelving, postman, courier, lines) = Default::default();
        Self { home, named, key, computer, open_keys, shelving, postman, courier, lines }
    }

    /// Answers one request of the page.
    pub fn answer(&self, name: &str, body: &[u8]) -> Result<Value> {
        if let Some(answer) = requests::answer(self, name, body) {
            return answer;
        }
        match name.strip_prefix("play.") {
            Some(name) => self.play(name, body),
            None => Err(Error::usage(Fault::new(format!("the desk has no request {name:?}")))),
        }
    }
}
