//! The roster as members see it, and changing one's own name on it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::invitations::Outstanding;
use crate::members::Member;
use crate::minutes::Minute;
use crate::visit::Visit;
use fieldpost_desk::api::Nothing;
use fieldpost_ledger::Result;

#[derive(Serialize, JsonSchema)]
pub struct Roster {
    members: Vec<Member>,
    minutes: Vec<Minute>,
    /// For officers alone.
    invitations: Vec<Outstanding>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Paging {
    /// So many of the latest minutes.
    #[serde(default)]
    skipping: u32,
}

#[derive(Deserialize, JsonSchema)]
pub struct Renaming {
    name: String,
}

impl Visit {
    pub fn roster(&self, Paging { skipping }: Paging) -> Result<Roster> {
        let is_officer = self.member()?.is_officer;
        self.club.database.with(|tables| {
            let invitations = if is_officer { tables.invitations()? } else { Vec::new() };
            Ok(Roster {
                members: tables.members()?,
                minutes: tables.minutes(skipping)?,
                invitations,
            })
        })
    }

    pub fn rename(&self, Renaming { name }: Renaming) -> Result<Nothing> {
        let me = self.member()?;
        self.club.database.with(|tables| {
            let name = tables.free_name(&name, Some(&me.id))?;
            tables.minute(format!("{} is now called {name}.", me.name))?;
            tables.save_member(&Member { name, ..tables.member(&me.id)? }).map(|()| Nothing {})
        })
    }
}
