//! The computer as an opponent. It has a thread of its own, so its thinking holds up nobody else.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::{Condvar, Mutex, PoisonError};

use jiff::Timestamp;
use toml::Table;

use crate::summary::Summary;
use crate::{Club, held};
use fieldpost_engine::Level;
use fieldpost_ledger::Result;
use fieldpost_ledger::keys::{PrivateKey, PublicKey};
use fieldpost_ledger::letter::Vote;
use fieldpost_ledger::record::Topic;
use fieldpost_rules::{Id, writing};

pub struct Computer {
    key: PrivateKey,
    /// How well it plays, and suggests.
    pub level: Level,
    /// The games that wait for it. Each gets one file, and then goes to the back.
    due: Mutex<VecDeque<Id>>,
    woken: Condvar,
}

impl Computer {
    pub fn new(key_file: &Path, level: Level) -> Result<Self> {
        if !key_file.exists() {
            PrivateKey::generate()?.save(key_file, None)?;
        }
        Ok(Self {
            key: PrivateKey::load(key_file, &|| None)?,
            level,
            due: Mutex::default(),
            woken: Condvar::new(),
        })
    }

    pub fn key(&self) -> PublicKey {
        self.key.public()
    }

    pub fn consider(&self, summary: &Summary) {
        let is_due =
            summary.seat_of(Some(self.key())).is_some_and(|seat| seat.is_awaited || seat.must_vote);
        let mut due = held(&self.due);
        if is_due && !due.contains(&summary.game) {
            due.push_back(summary.game);
            self.woken.notify_one();
        }
    }

    fn next(&self) -> Option<Id> {
        self.woken
            .wait_while(held(&self.due), |due| due.is_empty())
            .unwrap_or_else(PoisonError::into_inner)
            .pop_front()
    }
}

pub fn work(club: &Club) {
    while let Some(game) = club.computer.next() {
        club.guarded(game, || {
            club.catalogue.get(game).map_or(Ok(()), |summary| send_one_file(club, &summary))
        });
    }
}

/// It sees only its own seat, like any player. It agrees to whatever is proposed, but for a draw.
fn send_one_file(club: &Club, summary: &Summary) -> Result<()> {
    let open = club.opened(summary)?;
    let (book, record, key) = (&open.book, open.book.record(), &club.computer.key);
    let Some(seat) = open.seat_of(Some(key.public())).filter(|_| record.ending.is_none()) else {
        return Ok(());
    };
    let text = match record.motions.iter().find(|motion| !motion.agreed.contains(&seat)) {
        Some(motion) if record.hold.is_none() || !record.awaited().contains(&seat) => {
            let vote = Vote { proposal: motion.hash, agree: motion.topic != Topic::Draw };
            book.letter(
                seat,
                &Table::from_iter([("vote".to_owned(), writing::table(&vote)?.into())]),
            )?
        }
        _ if record.awaited().contains(&seat) => book.template(seat, Some(club.computer.level))?,
        _ => return Ok(()),
    };
    let file = book.sign_as_computer(&text, key)?;
    club.issue(summary, |referee| referee.adjudicate(&file, Timestamp::now())).map(drop)
}
