//! The club: the referee behind a web address, for people who install nothing.
//!
//! Its games are ordinary game folders, and their records are the truth. Members sign in their own
//! browsers, and no private key of theirs ever comes here.
//!
//! This crate is a part of the `fieldpost` program. Its items may change in any release.

mod address;
mod admission;
mod attachments;
mod catalogue;
mod computer;
mod database;
mod door;
mod drafts;
mod founding;
mod games;
mod invitations;
mod library;
pub mod limits;
mod lobby;
mod lost_keys;
mod mail;
mod members;
mod minutes;
mod offers;
mod office;
mod powers;
mod requests;
mod roster;
mod routes;
mod secrets;
pub mod server;
mod settings;
mod sides;
pub mod standings;
mod summary;
mod terms;
mod timekeeper;
mod tournaments;
mod visit;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use address::Address;
use fieldpost_engine::Level;
use fieldpost_ledger::folder::{Folder, Lock};
use fieldpost_ledger::{Error, Result};
use fieldpost_rules::Fault;
pub use requests::answer;
pub use visit::Visit;

/// Where the club keeps all that is in no game's record.
const OWN_FOLDER: &str = "club";

pub struct Club {
    root: PathBuf,
    address: Address,
    database: database::Database,
    door: door::Door,
    catalogue: catalogue::Catalogue,
    library: library::Library,
    computer: computer::Computer,
    /// None without mail settings.
    post_room: Option<mail::PostRoom>,
    director: tournaments::director::Director,
    /// Held while an offer is taken up, so that each seat goes once and each game starts once.
    founding: Mutex<()>,
    /// For the host's log.
    log: Box<dyn Fn(String) + Send + Sync>,
    _lock: Lock,
}

impl Club {
    /// Opens the club under a folder, or starts one there.
    pub fn open(
        root: &Path,
        address: Address,
        level: Level,
        log: Box<dyn Fn(String) + Send + Sync>,
    ) -> Result<Arc<Self>> {
        let own = Folder::at(root.join(OWN_FOLDER));
        let busy = || Fault::new(format!("another club is at work in {}", root.display()));
        let _lock = own.try_lock()?.ok_or_else(busy)?;
        let database = database::Database::open(&own.path("club.sqlite"))?;
        let club = Self {
            root: root.to_owned(),
            address,
            catalogue: catalogue::Catalogue::load(&database)?,
            database,
            door: door::Door::new()?,
            library: library::Library::default(),
            computer: computer::Computer::new(&own.path("computer.key"), level)?,
            director: tournaments::director::Director::default(),
            post_room: mail::PostRoom::of(root)?,
            founding: Mutex::default(),
            log,
            _lock,
        };
        club.look_over_the_folders()?;
        club.resume_offers()?;
        Ok(Arc::new(club))
    }

    /// Starts all that goes on without a request.
    pub fn start_work(self: &Arc<Self>) {
        for job in [
            computer::work,
            timekeeper::work,
            mail::referee_by_mail,
            mail::tell_of_moves,
            tournaments::director::work,
        ] {
            let club = self.clone();
            std::thread::spawn(move || job(&club));
        }
    }

    /// Called whenever a game is found to have a new turn file, whoever issued it.
    fn game_changed(&self, summary: &summary::Summary) {
        self.computer.consider(summary);
        self.post_room.iter().for_each(|room| room.consider(summary.game));
        self.director.consider(summary);
    }

    fn report(&self, what: impl std::fmt::Display, error: &Error) {
        (self.log)(format!("trouble with {what}: {}", fieldpost_report::plain(&error.to_string())));
    }

    /// Does one job, so that neither an error nor a bug in it can stop the others.
    fn guarded<T>(
        &self,
        what: impl std::fmt::Display,
        job: impl FnOnce() -> Result<T>,
    ) -> Option<T> {
        let bug = |_| Err(Error::trouble(Fault::new("a bug in Fieldpost; please report it")));
        let outcome =
            std::panic::catch_unwind(std::panic::AssertUnwindSafe(job)).unwrap_or_else(bug);
        outcome.map_err(|error| self.report(what, &error)).ok()
    }
}

/// What is kept under these locks is whole after any panic.
fn held<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn refusal<T>(message: impl Into<String>) -> Result<T> {
    Err(Fault::new(message).into())
}
