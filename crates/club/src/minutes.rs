//! The minutes, in which every member can read what officers have done.

use jiff::Timestamp;
use rusqlite::{Row, params};
use schemars::JsonSchema;
use serde::Serialize;

use crate::database::Tables;
use fieldpost_ledger::Result;

#[derive(Serialize, JsonSchema)]
pub struct Minute {
    /// In seconds since 1970.
    time: i64,
    line: String,
}

impl Tables<'_> {
    pub fn minute(&self, line: String) -> Result<()> {
        self.run(
            "INSERT INTO minutes (time, line) VALUES (?, ?)",
            params![Timestamp::now().as_second(), line],
        )
        .map(drop)
    }

    /// The latest 200 before an offset, newest first.
    pub fn minutes(&self, skipping: u32) -> Result<Vec<Minute>> {
        let read = |row: &Row<'_>| Ok(Minute { time: row.get(0)?, line: row.get(1)? });
        self.all(
            "SELECT time, line FROM minutes ORDER BY id DESC LIMIT 200 OFFSET ?",
            [skipping],
            read,
        )
    }
}
