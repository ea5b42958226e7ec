//! A member's mail address: asking for it to be confirmed, confirming it, and removing it.

use jiff::Timestamp;
use rusqlite::params;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::database::Tables;
use crate::members::MemberId;
use crate::refusal;
use crate::secrets::{fresh_secret, hash};
use crate::visit::Visit;
use fieldpost_desk::api::Nothing;
use fieldpost_ledger::Result;
use fieldpost_ledger::keys::PublicKey;
use fieldpost_mail::carrier::{Blame, Unsent};
use fieldpost_mail::outsiders::{Note, inbox_of, typed_address};
use fieldpost_rules::Fault;

/// How long a link works, and how long its mail counts against the limits.
const DAY: i64 = 24 * 3600;
/// The most requests to confirm in a day: from one member, to one inbox, and in all.
const FROM_A_MEMBER: usize = 5;
const TO_AN_INBOX: usize = 3;
const IN_ALL: usize = 500;

pub struct Confirmed {
    pub member: MemberId,
    pub key: PublicKey,
    pub address: String,
    pub stop: String,
}

/// It is shown to its owner alone.
#[derive(Serialize, JsonSchema)]
pub struct OwnMail {
    /// Whether the club can send mail at all.
    is_offered: bool,
    address: Option<String>,
    /// Why the last mail to it did not go.
    trouble: Option<String>,
    /// An address whose link has been mailed, and not yet opened.
    unconfirmed: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
pub struct NewAddress {
    address: String,
}

/// What a link in a mail holds. It is all the right that is needed, since mail is often read in another browser.
#[derive(Deserialize, JsonSchema)]
pub struct MailedSecret {
    secret: String,
}

impl Tables<'_> {
    pub fn confirmed(&self) -> Result<Vec<Confirmed>> {
        self.run(
            "DELETE FROM confirmations WHERE asked <= ?",
            [Timestamp::now().as_second() - DAY],
        )?;
        let sql = "SELECT id, key, address, stop FROM addresses JOIN members ON id = member";
        let rows = self.all(sql, [], |row| {
            let (member, address, stop) = (MemberId(row.get(0)?), row.get(2)?, row.get(3)?);
            Ok(row.get::<_, String>(1)?.parse().ok().map(|key| Confirmed {
                member,
                key,
                address,
                stop,
            }))
        })?;
        Ok(rows.into_iter().flatten().collect())
    }

    /// Gives the secret for the link.
    fn await_confirmation(&self, member: &MemberId, address: &str, now: i64) -> Result<String> {
        let (secret, inbox) = (fresh_secret()?, hash(&inbox_of(address)));
        self.run("DELETE FROM confirmations WHERE asked <= ?", [now - DAY])?;
        // One answer for all three, so that it does not say whether someone else has given the address.
        if self.count("SELECT count(*) FROM confirmations WHERE member = ?", [&member.0])?
            >= FROM_A_MEMBER
            || self.count("SELECT count(*) FROM confirmations WHERE inbox = ?", [&inbox])?
                >= TO_AN_INBOX
            || self.count("SELECT count(*) FROM confirmations", [])? >= IN_ALL
        {
            let fault = Fault::new("the club has sent as many of these links as it will for now");
            return Err(fault.help("look in your spam folder, or try again tomorrow").into());
        }
        self.run(
            "INSERT INTO confirmations VALUES (?, ?, ?, ?, ?)",
            params![hash(&secret), member.0, address, inbox, now],
        )?;
        Ok(secret)
    }

    fn confirm(&self, given: &str, now: i64) -> Result<()> {
        let sql = "SELECT member, address FROM confirmations WHERE hash = ? AND address IS NOT NULL AND asked > ?";
        let found = self.one(sql, params![hash(given), now - DAY], |row| {
            Ok((MemberId(row.get(0)?), row.get::<_, String>(1)?))
        })?;
        let spent = || {
            Fault::new("this link has been used, has expired or was not copied whole")
                .help("the page You shows your address, and sends a new link")
        };
        let (member, address) = found.ok_or_else(spent)?;
        self.forget_address(&member)?;
        self.run(
            "INSERT INTO addresses VALUES (?, ?, ?, NULL)",
            params![member.0, address, fresh_secret()?],
        )
        .map(drop)
    }

    fn forget_address(&self, MemberId(member): &MemberId) -> Result<()> {
        self.run("UPDATE confirmations SET address = NULL WHERE member = ?", [member])?;
        self.run("DELETE FROM told WHERE member = ?", [member])?;
        self.run("DELETE FROM addresses WHERE member = ?", [member]).map(drop)
    }
}

impl Visit {
    pub fn own_mail(&self, _: Nothing) -> Result<OwnMail> {
        let (me, since) = (&self.member()?.id.0, Timestamp::now().as_second() - DAY);
        self.club.database.with(|tables| {
            let kept = tables.one("SELECT address, trouble FROM addresses WHERE member = ?", [me], |row| Ok((row.get(0)?, row.get(1)?)))?;
            let sql = "SELECT address FROM confirmations WHERE member = ? AND address IS NOT NULL AND asked > ? ORDER BY rowid";
            let (address, trouble) = kept.unwrap_or_default();
            let unconfirmed = tables.one(sql, params![me, since], |row| row.get(0))?;
            Ok(OwnMail { is_offered: self.club.post_room.is_some(), address, trouble, unconfirmed })
        })
    }

    /// The mail holds nothing that the member wrote, so that it can carry no message to a stranger.
    pub fn give_address(&self, NewAddress { address }: NewAddress) -> Result<OwnMail> {
        let (club, me, address) = (&self.club, self.member()?, typed_address(&address)?);
        let Some(room) = &club.post_room else { return refusal("this club sends no mail") };
        let (carrier, origin) = (room.carrier()?, club.address.origin());
        let secret = club.database.with(|tables| {
            tables.await_confirmation(&me.id, &address, Timestamp::now().as_second())
        })?;
        let note = Note {
            to: &address,
            topic: "Confirm your address".to_owned(),
            words: vec![
                format!(
                    "A member of the wargame club at {origin} has asked to be told here when it is their move. If that was you, open this link within a day:"
                ),
                format!("{origin}/#confirm-mail={secret}"),
            ],
            footer: vec![
                "If it was not you, do nothing. The club then forgets this address.".to_owned(),
            ],
        };
        let (sql, outcome) = match note.send(&carrier) {
            // An earlier link may have gone to a mistyped address.
            Ok(()) => {
                ("UPDATE confirmations SET address = NULL WHERE member = ? AND hash != ?", Ok(()))
            }
            Err(Unsent { blame: Blame::Ours, error }) => {
                club.report("mail to a member", &error);
                (
                    "DELETE FROM confirmations WHERE member = ? AND hash = ?",
                    refusal("the club cannot send mail just now; try again later"),
                )
            }
            Err(Unsent { error, .. }) => (
                "UPDATE confirmations SET address = NULL WHERE member = ? AND hash = ?",
                refusal(format!("the mail did not go: {error}")),
            ),
        };
        club.database.with(|tables| tables.run(sql, [&me.id.0, &hash(&secret)]))?;
        outcome.and_then(|()| self.own_mail(Nothing {}))
    }

    pub fn confirm_address(&self, MailedSecret { secret }: MailedSecret) -> Result<Nothing> {
        self.club
            .database
            .with(|tables| tables.confirm(&secret, Timestamp::now().as_second()))
            .map(|()| Nothing {})
    }

    pub fn remove_address(&self, _: Nothing) -> Result<OwnMail> {
        let me = self.member()?;
        self.club.database.with(|tables| tables.forget_address(&me.id))?;
        self.own_mail(Nothing {})
    }

    pub fn stop_mail(&self, MailedSecret { secret }: MailedSecret) -> Result<Nothing> {
        self.club.database.with(|tables| {
            let member = tables.one("SELECT member FROM addresses WHERE stop = ?", [secret], |row| row.get(0).map(MemberId))?;
            let gone = || Fault::new("this link's address has been removed or given afresh, or the link was not copied whole").help("if mail still comes, use the link in the latest");
            tables.forget_address(&member.ok_or_else(gone)?).map(|()| Nothing {})
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::database::Database;
    use crate::members::Member;
    use fieldpost_ledger::keys::PrivateKey;

    fn with_members(test: impl FnOnce(&Tables<'_>, [Member; 2], i64)) {
        let folder = tempfile::tempdir().unwrap();
        let member = |tables: &Tables<'_>, name| {
            tables.add_member(name, PrivateKey::generate().unwrap().public(), false).unwrap()
        };
        let run = |tables: &Tables<'_>| {
            test(
                tables,
                ["Ann", "Bob"].map(|name| member(tables, name)),
                Timestamp::now().as_second(),
            );
            Ok(())
        };
        Database::open(&folder.path().join("club.sqlite")).unwrap().with(run).unwrap();
    }

    #[test]
    fn a_link_works_once_for_a_day_and_a_new_key_does_not_inherit_the_address() {
        with_members(|tables, [ann, _], now| {
            let secret = tables.await_confirmation(&ann.id, "ann@example.org", now).unwrap();
            assert!(tables.confirmed().unwrap().is_empty());
            assert!(tables.confirm(&secret, now + DAY).is_err());
            tables.confirm(&secret, now + DAY - 1).unwrap();
            assert!(tables.confirm(&secret, now).is_err());
            tables.save_member(&Member { name: "Anne".to_owned(), ..ann.clone() }).unwrap();
            assert_eq!(tables.confirmed().unwrap()[0].address, "ann@example.org");
            tables
                .save_member(&Member { key: PrivateKey::generate().unwrap().public(), ..ann })
                .unwrap();
            assert!(tables.confirmed().unwrap().is_empty());
        });
    }

    #[test]
    fn nobody_can_be_pestered_by_other_spellings_other_members_or_starting_over() {
        with_members(|tables, [ann, bob], now| {
            let asks = |member: &Member, address, at| {
                tables.await_confirmation(&member.id, address, at).is_ok()
            };
            for address in ["cat@example.org", "Cat+1@example.org", "c.at@EXAMPLE.org"] {
                assert!(asks(&ann, address, now));
                tables.forget_address(&ann.id).unwrap();
            }
            assert!(!asks(&bob, "cat@example.org", now));
            assert_eq!(
                ["a@example.org", "b@example.org", "c@example.org"].map(|to| asks(&ann, to, now)),
                [true, true, false]
            );
            assert!(asks(&ann, "cat@example.org", now + DAY));
        });
    }
}
