//! The games that are open: reading one afresh would slow every click. Also issuing their turn files.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crate::drafts::Drafts;
use crate::summary::Summary;
use crate::{Club, held};
use fieldpost_desk::play::Sitting;
use fieldpost_ledger::error::Cause;
use fieldpost_ledger::keys::{PublicKey, passphrase_from_environment};
use fieldpost_ledger::{Error, Party, Result};
use fieldpost_referee::{Book, Referee};
use fieldpost_rules::{Fault, Id};

const MOST_OPEN: usize = 120;
/// How long a request waits for a game that something else is changing.
const LOCK_PATIENCE: Duration = Duration::from_secs(5);

/// One game at one turn file.
pub struct Open {
    pub book: Book,
    pub summary: Arc<Summary>,
    /// By reader. None is any observer.
    sittings: Mutex<Vec<(Option<Party>, Arc<Sitting>)>>,
}

/// The one that was used last comes first.
#[derive(Default)]
pub struct Library(Mutex<VecDeque<Arc<Open>>>);

impl Library {
    fn get(&self, game: Id) -> Option<Arc<Open>> {
        held(&self.0).iter().find(|open| open.book.game == game).cloned()
    }

    fn put(&self, open: Arc<Open>) -> Arc<Open> {
        let mut all = held(&self.0);
        all.retain(|other| other.book.game != open.book.game);
        all.push_front(open.clone());
        all.truncate(MOST_OPEN);
        open
    }
}

/// A game that cannot be opened is for the host to mend, whatever is wrong with it.
fn as_trouble(error: Error) -> Error {
    Error { cause: Cause::Trouble, ..error }
}

impl Club {
    /// A game at its last turn file.
    pub(crate) fn opened(&self, summary: &Summary) -> Result<Arc<Open>> {
        let folder = self.folder_of(summary);
        let book = match self
            .library
            .get(summary.game)
            .filter(|open| open.book.folder.root() == folder.root())
        {
            Some(open) if folder.last_turn()? == Some(open.book.number()) => {
                return Ok(self.library.put(open));
            }
            Some(open) => open.book.clone().refreshed()?,
            None => Book::open(folder.root()).map_err(as_trouble)?,
        };
        if book.game != summary.game {
            return Err(Error::trouble(Fault::new(format!(
                "{} now holds another game",
                folder.root().display()
            ))));
        }
        Ok(self.shelve(book))
    }

    fn shelve(&self, book: Book) -> Arc<Open> {
        self.library.put(Arc::new(Open {
            summary: self.note(&book),
            book,
            sittings: Mutex::default(),
        }))
    }

    /// The game as a key's holder may see it: from their own seat, or else as an observer.
    pub(crate) fn sitting(
        self: &Arc<Self>,
        open: &Open,
        key: Option<PublicKey>,
    ) -> Result<Arc<Sitting>> {
        let reader = open.seat_of(key).filter(|party| open.book.side(*party).is_some());
        let mut sittings = held(&open.sittings);
        if let Some((_, sitting)) = sittings.iter().find(|(whose, _)| *whose == reader) {
            return Ok(sitting.clone());
        }
        let drafts =
            Drafts { club: Arc::downgrade(self), game: open.book.game, key: reader.and(key) };
        let sitting = Sitting::new(open.book.clone(), reader, Box::new(drafts), None)?;
        let sitting = Arc::new(sitting.suggesting_at(self.computer.level));
        sittings.push((reader, sitting.clone()));
        Ok(sitting)
    }

    /// Has a game's referee do something. It is on the disk before anyone is told.
    pub(crate) fn issue(
        &self,
        summary: &Summary,
        work: impl FnOnce(&mut Referee) -> Result<()>,
    ) -> Result<Arc<Open>> {
        let (folder, began) = (self.folder_of(summary), Instant::now());
        while folder.try_lock()?.is_none() {
            if began.elapsed() > LOCK_PATIENCE {
                return Err(Error::trouble(Fault::new(format!(
                    "another command is at work in {}",
                    folder.root().display()
                ))));
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        let mut referee =
            Referee::open(folder.root(), &passphrase_from_environment).map_err(as_trouble)?;
        work(&mut referee)?;
        let book = referee.book.clone();
        drop(referee);
        Ok(self.shelve(book))
    }
}

impl Open {
    /// The seat that a key holds by this very turn file.
    pub fn seat_of(&self, key: Option<PublicKey>) -> Option<Party> {
        self.book.record().seats.iter().find(|seat| Some(seat.key) == key).map(|seat| seat.side)
    }
}
