//! Making a game once its terms and its players are settled.

use std::path::Path;
use std::sync::Arc;

use jiff::Timestamp;

use crate::members::{COMPUTER, Member};
use crate::summary::Summary;
use crate::terms::Terms;
use crate::{Club, limits, refusal};
use fieldpost_ledger::Result;
use fieldpost_ledger::charter::{Person, Tournament};
use fieldpost_referee::Book;
use fieldpost_referee::founding::{Founding, Invitee};
use fieldpost_rules::{Fault, Side};

/// Who takes a seat.
pub enum Player {
    Member(Member),
    Computer,
}

/// A game that is ready to be made.
pub struct Pairing {
    pub terms: Terms,
    /// A shared set, or a title's one component file.
    pub components: Option<String>,
    /// In the order of the sides.
    pub players: Vec<(Side, Player)>,
    pub tournament: Option<Tournament>,
}

impl Club {
    /// It is a fault if a member can start no more games.
    pub(crate) fn check_room(&self, member: &Member) -> Result<()> {
        let running = self
            .catalogue
            .matching(|game| game.ending.is_none() && game.seat_for(member).is_some());
        match () {
            () if self.catalogue.count() >= limits::GAMES => {
                refusal(format!("the club has {} games, which is the most", limits::GAMES))
            }
            () if running.len() >= limits::RUNNING_GAMES_EACH => refusal(format!(
                "{} has {} games running, which is the most",
                member.name,
                limits::RUNNING_GAMES_EACH
            )),
            () => Ok(()),
        }
    }

    /// Makes a game in `games/<folder>`, or finds the one that is there. So after a kill it can be asked again.
    pub(crate) fn found(&self, folder: &str, pairing: Pairing) -> Result<Arc<Summary>> {
        let path = self.root.join("games").join(folder);
        let book = match has_a_charter(&path)? {
            true => Book::open(&path)?,
            false => self.founding_of(pairing)?.found(&path, Timestamp::now())?,
        };
        Ok(self.note(&book))
    }

    fn founding_of(
        &self,
        Pairing { terms, components, players, tournament }: Pairing,
    ) -> Result<Founding> {
        let mut founding = terms.founding(components.as_deref())?;
        founding.particulars.tournament = tournament;
        for (side, player) in players {
            let (key, person) = match player {
                Player::Member(member) => {
                    founding.host_plays =
                        founding.host_plays.or(Some(side).filter(|_| member.runs_server));
                    (member.key, member.person())
                }
                Player::Computer if terms.rated => {
                    return Err(Fault::new("a game against the computer cannot be rated").into());
                }
                Player::Computer => {
                    (self.computer.key(), Person { name: Some(COMPUTER.to_owned()), id: None })
                }
            };
            founding.players.push((side, Invitee { person, ..Invitee::new(key, None) }));
        }
        Ok(founding)
    }
}

fn has_a_charter(path: &Path) -> Result<bool> {
    Ok(fieldpost_ledger::folder::Folder::at(path).last_turn()?.is_some())
}
