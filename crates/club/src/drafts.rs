//! Members' drafts, kept in the database.

use std::sync::Weak;

use rusqlite::params;

use crate::Club;
use fieldpost_desk::play::DraftStore;
use fieldpost_ledger::Result;
use fieldpost_ledger::keys::PublicKey;
use fieldpost_rules::Id;

/// One key's draft for one game. An observer has none.
pub struct Drafts {
    pub club: Weak<Club>,
    pub game: Id,
    pub key: Option<PublicKey>,
}

impl DraftStore for Drafts {
    fn get(&self) -> Result<Option<(u64, String)>> {
        let Some((club, key)) = self.club.upgrade().zip(self.key) else { return Ok(None) };
        let (sql, values) = (
            "SELECT position, text FROM drafts WHERE game = ? AND key = ?",
            [self.game.to_string(), key.to_string()],
        );
        club.database.with(|tables| {
            tables.one(sql, values, |row| Ok((row.get::<_, u32>(0)?.into(), row.get(1)?)))
        })
    }

    fn set(&self, draft: Option<(u64, &str)>) -> Result<()> {
        let Some((club, key)) = self.club.upgrade().zip(self.key) else { return Ok(()) };
        club.keep_draft(self.game, key, draft)
    }
}

impl Club {
    pub(crate) fn keep_draft(
        &self,
        game: Id,
        key: PublicKey,
        draft: Option<(u64, &str)>,
    ) -> Result<()> {
        let (game, key) = (game.to_string(), key.to_string());
        self.database.cache(|tables| {
            match draft {
                Some((position, text)) => tables.run(
                    "INSERT OR REPLACE INTO drafts VALUES (?, ?, ?, ?)",
                    params![game, key, position as i64, text],
                ),
                None => tables.run("DELETE FROM drafts WHERE game = ? AND key = ?", [&game, &key]),
            }
            .map(drop)
        })
    }
}
