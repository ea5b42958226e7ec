//! What officers decree for the club. All of it goes in the minutes.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::database::Tables;
use crate::invitations::Invitation;
use crate::members::{Member, MemberId};
use crate::settings::Settings;
use crate::summary::Summary;
use crate::visit::Visit;
use crate::{held, refusal};
use fieldpost_ledger::Result;
use fieldpost_rules::Fault;
use fieldpost_rules::words::{check_line, count};

#[derive(Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Decree {
    Settle {
        settings: Settings,
    },
    Invite {
        uses: u32,
    },
    Uninvite {
        hash: String,
    },
    /// A link by which a member who has lost their key comes back with another.
    LetBackIn {
        member: MemberId,
    },
    Appoint {
        member: MemberId,
        is_officer: bool,
    },
    Remove {
        member: MemberId,
    },
    Restore {
        member: MemberId,
    },
    /// Says who runs the server. Only the one who does can say that they no longer do.
    Host {
        member: Option<MemberId>,
    },
}

#[derive(Default, Serialize, JsonSchema)]
pub struct Decreed {
    link: Option<String>,
}

impl Tables<'_> {
    /// Carries a decree out, and gives the rest of its line in the minutes, with the secret of any link.
    fn carry_out(&self, officer: &Member, decree: Decree) -> Result<(String, Option<String>)> {
        let change =
            |member: Member, line: String| self.save_member(&member).map(|()| (line, None));
        match decree {
            Decree::Settle { settings } => {
                check_line("the club's name", &settings.name, 60)?;
                let joining =
                    if settings.open_sign_up { "anyone may join" } else { "members are invited" };
                let watching = if settings.members_only { "only members" } else { "anyone" };
                let line = format!(
                    "set the club's name as {}: {joining}, and {watching} may watch",
                    settings.name
                );
                self.save_settings(&settings).map(|()| (line, None))
            }
            Decree::Invite { uses } => {
                let uses = uses.clamp(1, 100);
                let secret = self.invite(&Invitation::Member { by: officer.name.clone() }, uses)?;
                Ok((format!("made an invitation for {}", count(uses, "new member")), Some(secret)))
            }
            Decree::Uninvite { hash } => self
                .run("DELETE FROM invitations WHERE hash = ?", [hash])
                .map(|_| ("withdrew an invitation".to_owned(), None)),
            Decree::LetBackIn { member } => {
                let Member { id, name, .. } = self.member(&member)?;
                let line = format!("made a link by which {name} can come back with a new key");
                Ok((line, Some(self.invite(&Invitation::NewKey { member: id, name }, 1)?)))
            }
            Decree::Appoint { member, is_officer } => {
                let member = Member { is_officer, ..self.member(&member)? };
                let line = format!(
                    "made {} {}",
                    member.name,
                    if is_officer { "an officer" } else { "an ordinary member" }
                );
                change(member, line)
            }
            Decree::Remove { member } => {
                for (id, offer, _) in self.offers()? {
                    self.leave_offer(id, offer, &member)?;
                }
                let member =
                    Member { is_removed: true, is_officer: false, ..self.member(&member)? };
                change(member.clone(), format!("removed {}", member.name))
            }
            Decree::Restore { member } => {
                let member = self
                    .any_member(&member)?
                    .ok_or_else(|| Fault::new("there has been no such member"))?;
                change(
                    Member { is_removed: false, ..member.clone() },
                    format!("took {} back as a member", member.name),
                )
            }
            Decree::Host { member } => {
                if let Some(host) =
                    self.members()?.into_iter().find(|one| one.runs_server && one.id != officer.id)
                {
                    return refusal(format!(
                        "only {} can say that they no longer run the server",
                        host.name
                    ));
                }
                self.run("UPDATE members SET runs_server = 0", [])?;
                let Some(member) = member else {
                    return Ok(("said that no member runs the server".to_owned(), None));
                };
                let member = Member { runs_server: true, ..self.member(&member)? };
                change(member.clone(), format!("said that {} runs the server", member.name))
            }
        }
    }
}

impl Visit {
    pub fn decree(&self, decree: Decree) -> Result<Decreed> {
        let (club, officer) = (&self.club, self.officer()?);
        let _alone = held(&club.founding);
        if let Decree::Remove { member } = &decree {
            let is_shared = |game: &Summary| {
                game.seat_for(officer).is_some()
                    && game.seats.iter().any(|seat| seat.member.as_ref() == Some(member))
            };
            if !club.catalogue.matching(|game| game.ending.is_none() && is_shared(game)).is_empty()
            {
                return refusal(
                    "you have a game running with them, so that is for another officer to do",
                );
            }
        }
        club.database.with(|tables| {
            let (line, secret) = tables.carry_out(officer, decree)?;
            if tables.officers()? == 0 {
                return refusal("that would leave the club with no officer");
            }
            tables.minute(format!("{} {line}.", officer.name))?;
            Ok(Decreed { link: secret.map(|secret| club.invitation_link(&secret)) })
        })
    }
}
