//! The members, and their names.

use std::fmt;

use jiff::Timestamp;
use rusqlite::{Row, params};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::database::Tables;
use crate::summary::Seated;
use crate::{Club, limits, refusal};
use fieldpost_ledger::charter::Person;
use fieldpost_ledger::keys::PublicKey;
use fieldpost_ledger::{Result, dice};
use fieldpost_rules::words::check_line;

/// What the computer player is called in charters. No member may be.
pub const COMPUTER: &str = "The computer";

/// Names a member in every charter, whatever their name and key.
#[derive(
    Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(transparent)]
pub struct MemberId(pub String);

impl fmt::Display for MemberId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// All of it may be shown to any other member.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Member {
    pub id: MemberId,
    pub name: String,
    pub key: PublicKey,
    pub is_officer: bool,
    /// Their games are marked as ones in which the host plays.
    pub runs_server: bool,
    pub is_removed: bool,
}

impl Member {
    fn read(row: &Row<'_>) -> rusqlite::Result<Self> {
        let key = row.get::<_, String>("key")?.parse().map_err(|why: String| {
            rusqlite::Error::FromSqlConversionFailure(0, rusqlite::types::Type::Text, why.into())
        })?;
        Ok(Self {
            id: MemberId(row.get("id")?),
            name: row.get("name")?,
            key,
            is_officer: row.get("is_officer")?,
            runs_server: row.get("runs_server")?,
            is_removed: row.get("is_removed")?,
        })
    }

    pub fn person(&self) -> Person {
        Person { name: Some(self.name.clone()), id: Some(self.id.0.clone()) }
    }
}

fn fold(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

impl Tables<'_> {
    /// One who has been removed is still found.
    pub fn member_with(&self, key: PublicKey) -> Result<Option<Member>> {
        self.one("SELECT * FROM members WHERE key = ?", [key.to_string()], Member::read)
    }

    pub fn any_member(&self, id: &MemberId) -> Result<Option<Member>> {
        self.one("SELECT * FROM members WHERE id = ?", [&id.0], Member::read)
    }

    pub fn member(&self, id: &MemberId) -> Result<Member> {
        let member = self.any_member(id)?.filter(|member| !member.is_removed);
        member.map_or_else(|| refusal("that is not a member of the club"), Ok)
    }

    /// By name, with those who have been removed.
    pub fn members(&self) -> Result<Vec<Member>> {
        self.all("SELECT * FROM members ORDER BY folded", [], Member::read)
    }

    pub fn officers(&self) -> Result<usize> {
        self.count("SELECT count(*) FROM members WHERE is_officer AND NOT is_removed", [])
    }

    /// A name as it is kept, if `owner` may have it.
    pub fn free_name(&self, name: &str, owner: Option<&MemberId>) -> Result<String> {
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        check_line("a name", &name, limits::LONGEST_NAME)?;
        let holder = self.one("SELECT id FROM members WHERE folded = ?", [fold(&name)], |row| {
            row.get(0).map(MemberId)
        })?;
        match () {
            () if fold(&name).is_empty() => refusal("a name needs a letter or a digit"),
            () if name.contains('@') => refusal("a name is public, so it cannot be a mail address"),
            () if fold(&name) == fold(COMPUTER)
                || holder.is_some_and(|holder| Some(&holder) != owner) =>
            {
                refusal(format!(
                    "someone here is already called {name}; add an initial or a surname"
                ))
            }
            () => Ok(name),
        }
    }

    /// The first officer is taken to be whoever runs the server.
    pub fn add_member(&self, name: &str, key: PublicKey, is_first_officer: bool) -> Result<Member> {
        if self.count("SELECT count(*) FROM members WHERE NOT is_removed", [])? >= limits::MEMBERS {
            return refusal(format!("the club is full: it takes {} members", limits::MEMBERS));
        }
        let (name, id) =
            (self.free_name(name, None)?, MemberId(format!("{:.16}", dice::fresh_bytes()?)));
        if is_first_officer {
            self.run("UPDATE members SET runs_server = 0", [])?;
        }
        self.run(
            "INSERT INTO members (id, name, folded, key, is_officer, runs_server, joined) VALUES (?1, ?2, ?3, ?4, ?5, ?5, ?6)",
            params![id.0, name, fold(&name), key.to_string(), is_first_officer, Timestamp::now().as_second()],
        )?;
        self.member(&id)
    }

    pub fn save_member(&self, member: &Member) -> Result<()> {
        let Member { id, name, key, is_officer, runs_server, is_removed } = member;
        self.run(
            "UPDATE members SET name = ?, folded = ?, key = ?, is_officer = ?, runs_server = ?, is_removed = ? WHERE id = ?",
            params![name, fold(name), key.to_string(), is_officer, runs_server, is_removed, id.0],
        )
        .map(drop)
    }
}

impl Club {
    /// The member to whom a seat was given, even if they have been removed.
    pub(crate) fn member_in(&self, seat: &Seated) -> Result<Option<Member>> {
        let Some(id) = &seat.member else { return Ok(None) };
        self.database.with(|tables| tables.any_member(id))
    }
}
