//! Starting a tournament's games. A round is stored before its games are made, so after a kill the same ones are.

use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

use super::draw::{self, Next, Results};
use super::{Event, Stage};
use crate::founding::{Pairing, Player};
use crate::standings::{self, Score};
use crate::summary::Summary;
use crate::{Club, held};
use fieldpost_ledger::Result;
use fieldpost_ledger::charter::Tournament;
use fieldpost_rules::{Fault, Sorting};

/// Whatever failed is tried again this often.
const EVERY: Duration = Duration::from_secs(300);

#[derive(Default)]
pub struct Director {
    is_called: Mutex<bool>,
    woken: Condvar,
}

impl Director {
    pub fn call(&self) {
        *held(&self.is_called) = true;
        self.woken.notify_one();
    }

    pub fn consider(&self, game: &Summary) {
        if game.ending.is_some() && game.particulars.tournament.is_some() {
            self.call();
        }
    }

    fn wait(&self) {
        let waited =
            self.woken.wait_timeout_while(held(&self.is_called), EVERY, |is_called| !*is_called);
        *waited.unwrap_or_else(PoisonError::into_inner).0 = false;
    }
}

pub fn work(club: &Club) {
    loop {
        let events =
            club.guarded("the tournaments", || club.database.with(|tables| tables.events()));
        for event in events.into_iter().flatten().filter(|event| event.stage == Stage::Running) {
            club.guarded(event.name.clone(), || club.advance(event));
        }
        club.director.wait();
    }
}

impl Club {
    fn advance(&self, mut event: Event) -> Result<()> {
        loop {
            let games = self.games_of_last_round(&event)?;
            if games.iter().any(|game| game.ending.is_none()) {
                return Ok(());
            }
            let seed = |member: &_| event.entrants.iter().position(|one| one == member);
            let winner = |game: &Arc<Summary>| {
                seed(
                    game.seats
                        .iter()
                        .find(|seat| {
                            seat.plays && standings::score(game, seat) == Some(Score::Won)
                        })?
                        .member
                        .as_ref()?,
                )
            };
            let all = self.catalogue.matching(|game| event.has(game));
            let lines = standings::table_lines(&all.iter().map(|game| &**game).collect::<Vec<_>>());
            let mut table: Vec<usize> = (0..event.entrants.len()).collect();
            table.order_by(|one| {
                lines.iter().find(|line| seed(&line.member) == Some(*one)).map(|line| line.place)
            });
            let winners: Vec<_> = games.iter().map(winner).collect();
            match draw::next(
                event.system,
                &Results {
                    entrants: table.len(),
                    rounds: &event.rounds,
                    winners: &winners,
                    table: &table,
                },
            ) {
                Next::Round(round) => event.rounds.push(round),
                Next::Replays(games) => {
                    event.rounds.last_mut().into_iter().for_each(|round| round.games.extend(&games))
                }
                Next::Over => event.stage = Stage::Over,
            }
            // An officer may have called it off meanwhile.
            let is_kept = self.database.with(|tables| match tables.event(&event.id)?.stage {
                Stage::Running => tables.save_event(&event).map(|()| true),
                _ => Ok(false),
            })?;
            if !is_kept || event.stage == Stage::Over {
                return Ok(());
            }
        }
    }

    /// Makes those that are not there yet.
    fn games_of_last_round(&self, event: &Event) -> Result<Vec<Arc<Summary>>> {
        let Some(round) = event.rounds.last() else { return Ok(Vec::new()) };
        let (number, made) = (event.rounds.len(), self.catalogue.matching(|game| event.has(game)));
        // One who has been removed keeps their place, as they keep their seats.
        let member = |seed: &usize| -> Result<_> {
            let found = event
                .entrants
                .get(*seed)
                .map(|id| self.database.with(|tables| tables.any_member(id)))
                .transpose()?;
            Ok(found
                .flatten()
                .ok_or_else(|| Fault::new("an entrant is missing from the roster"))?)
        };
        let game = |(index, seeds): (usize, &[usize; 2])| {
            let folder = format!("{}-{number}-{}", event.id, index + 1);
            if let Some(game) = made.iter().find(|game| game.folder.ends_with(&folder)) {
                return Ok(game.clone());
            }
            let byes =
                round.byes.iter().map(|seed| Ok(member(seed)?.person())).collect::<Result<_>>()?;
            let (name, id) = (event.name.clone(), Some(event.id.clone()));
            let tournament = Some(Tournament {
                name,
                id,
                round: Some(number as u32),
                system: Some(event.system),
                byes,
            });
            let seated = event.terms.sides()?.into_iter().zip(seeds);
            let players = seated
                .map(|(side, seed)| Ok((side, Player::Member(member(seed)?))))
                .collect::<Result<_>>()?;
            let components = self.database.with(|tables| tables.components_of(&event.id))?;
            self.found(
                &folder,
                Pairing { terms: event.terms.clone(), components, players, tournament },
            )
        };
        round.games.iter().enumerate().map(game).collect()
    }
}
