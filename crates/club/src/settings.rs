//! What officers have set for the whole club.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::database::{Json, Tables, json};
use fieldpost_ledger::Result;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Settings {
    pub name: String,
    /// Whether anyone may join, with no invitation.
    pub open_sign_up: bool,
    /// Whether only members and a game's own seats may watch it.
    pub members_only: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { name: "Fieldpost club".to_owned(), open_sign_up: false, members_only: false }
    }
}

impl Tables<'_> {
    pub fn settings(&self) -> Result<Settings> {
        Ok(self.one("SELECT json FROM settings", [], json)?.unwrap_or_default())
    }

    pub fn save_settings(&self, settings: &Settings) -> Result<()> {
        self.run("INSERT OR REPLACE INTO settings VALUES (1, ?)", [Json(settings)]).map(drop)
    }
}
