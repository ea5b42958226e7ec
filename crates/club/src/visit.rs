//! Who makes a request, and what their place in the club is.

use std::sync::Arc;

use crate::members::Member;
use crate::{Club, refusal};
use fieldpost_ledger::Result;
use fieldpost_ledger::keys::PublicKey;

/// One request, and who makes it.
pub struct Visit {
    pub club: Arc<Club>,
    pub key: Option<PublicKey>,
    member: Option<Member>,
    /// Whether the key is that of a member who has been removed.
    pub is_removed: bool,
}

impl Visit {
    pub fn new(club: Arc<Club>, key: Option<PublicKey>) -> Result<Self> {
        let member =
            key.map(|key| club.database.with(|tables| tables.claim(key))).transpose()?.flatten();
        let is_removed = member.as_ref().is_some_and(|member| member.is_removed);
        Ok(Self { club, key, member: member.filter(|_| !is_removed), is_removed })
    }

    pub fn as_member(&self) -> Option<&Member> {
        self.member.as_ref()
    }

    pub fn member(&self) -> Result<&Member> {
        self.as_member().map_or_else(|| refusal("only a member of the club can do that"), Ok)
    }

    pub fn officer(&self) -> Result<&Member> {
        let officer = self.as_member().filter(|member| member.is_officer);
        officer.map_or_else(|| refusal("only an officer of the club can do that"), Ok)
    }
}
