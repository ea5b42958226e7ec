//! Becoming a member, and getting back in with a new key.

use jiff::Timestamp;
use rusqlite::params;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::database::{Json, Tables, json};
use crate::members::{Member, MemberId};
use crate::secrets::{fresh_secret, hash};
use crate::visit::Visit;
use crate::{Club, limits, refusal};
use fieldpost_ledger::Result;
use fieldpost_rules::Fault;

const VALID_SECONDS: i64 = 14 * 24 * 3600;

#[derive(Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Invitation {
    /// The host's own, printed by the program.
    FirstOfficer,
    Member {
        by: String,
    },
    /// For a member who has lost their key.
    NewKey {
        member: MemberId,
        name: String,
    },
}

/// An invitation that can still be used. Its link cannot be shown again.
#[derive(Serialize, JsonSchema)]
pub struct Outstanding {
    hash: String,
    invitation: Invitation,
    uses_left: u32,
    /// In seconds since 1970.
    expires: i64,
}

#[derive(Deserialize, JsonSchema)]
pub struct Presented {
    secret: String,
}

#[derive(Deserialize, JsonSchema)]
pub struct Joining {
    /// None where anyone may join.
    secret: Option<String>,
    name: String,
}

impl Tables<'_> {
    /// Gives the secret for its link.
    pub fn invite(&self, invitation: &Invitation, uses: u32) -> Result<String> {
        let (secret, now) = (fresh_secret()?, Timestamp::now().as_second());
        self.run("DELETE FROM invitations WHERE uses_left = 0 OR expires <= ?", [now])?;
        if !matches!(invitation, Invitation::Member { .. }) {
            self.run("DELETE FROM invitations WHERE json = ?", [Json(invitation)])?;
        } else if self.count("SELECT count(*) FROM invitations", [])? >= limits::INVITATIONS {
            return refusal(format!(
                "{} invitations are open, which is the most; withdraw some",
                limits::INVITATIONS
            ));
        }
        let values = params![hash(&secret), Json(invitation), uses, now + VALID_SECONDS];
        self.run("INSERT INTO invitations VALUES (?, ?, ?, ?)", values).map(|_| secret)
    }

    pub fn invitations(&self) -> Result<Vec<Outstanding>> {
        self.all(
            "SELECT json, hash, uses_left, expires FROM invitations WHERE uses_left > 0 AND expires > ? ORDER BY expires",
            [Timestamp::now().as_second()],
            |row| Ok(Outstanding { invitation: json(row)?, hash: row.get(1)?, uses_left: row.get(2)?, expires: row.get(3)? }),
        )
    }

    fn invitation(&self, secret: &str) -> Result<Invitation> {
        let values = params![hash(secret), Timestamp::now().as_second()];
        let found = self.one(
            "SELECT json FROM invitations WHERE hash = ? AND uses_left > 0 AND expires > ?",
            values,
            json,
        )?;
        let spent =
            || Fault::new("this invitation has been used, has expired or was not copied whole");
        Ok(found.ok_or_else(|| spent().help("ask an officer of the club for another"))?)
    }
}

impl Club {
    pub fn invitation_link(&self, secret: &str) -> String {
        format!("{}/#invitation={secret}", self.address.origin())
    }

    /// A link that makes an officer, if the club has none or if `anyway`. Any earlier one lapses.
    pub fn first_officers_link(&self, anyway: bool) -> Result<Option<String>> {
        self.database.with(|tables| {
            let secret = (anyway || tables.officers()? == 0)
                .then(|| tables.invite(&Invitation::FirstOfficer, 1));
            Ok(secret.transpose()?.map(|secret| self.invitation_link(&secret)))
        })
    }
}

fn minute_appointment(tables: &Tables<'_>, officer: &Member) -> Result<()> {
    tables.minute(format!("{} became an officer by the host's link.", officer.name))
}

impl Visit {
    pub fn invitation(&self, Presented { secret }: Presented) -> Result<Invitation> {
        self.club.database.with(|tables| tables.invitation(&secret))
    }

    /// It can be asked twice, so that a lost answer spends no second invitation.
    pub fn join(&self, Joining { secret, name }: Joining) -> Result<Member> {
        let key = self.key.ok_or_else(|| Fault::new("sign in with your key first"))?;
        self.club.database.with(|tables| {
            let invitation = secret.as_deref().map(|secret| tables.invitation(secret)).transpose();
            let member = match (tables.member_with(key)?, invitation) {
                (Some(member), _) if member.is_removed => {
                    return refusal("this key's member has been removed from the club");
                }
                (Some(member), Ok(Some(Invitation::FirstOfficer))) => {
                    let officer = Member { is_officer: true, ..member };
                    minute_appointment(tables, &officer)?;
                    tables.save_member(&officer).map(|()| officer)?
                }
                (Some(member), _) => return Ok(member),
                (None, invitation) => match invitation? {
                    Some(Invitation::NewKey { member, .. }) => {
                        tables.change_key(tables.member(&member)?, key)?
                    }
                    Some(Invitation::FirstOfficer) => {
                        let officer = tables.add_member(&name, key, true)?;
                        minute_appointment(tables, &officer).map(|()| officer)?
                    }
                    None if !tables.settings()?.open_sign_up => {
                        return refusal("this club is joined by invitation");
                    }
                    _ => tables.add_member(&name, key, false)?,
                },
            };
            tables.run(
                "UPDATE invitations SET uses_left = uses_left - 1 WHERE hash = ?",
                [secret.as_deref().map(hash)],
            )?;
            Ok(member)
        })
    }
}
