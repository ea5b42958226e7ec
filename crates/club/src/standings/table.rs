//! One tournament's table.

use std::collections::{BTreeMap, BTreeSet};

use super::{Line, members_of, placed};
use crate::members::MemberId;
use crate::summary::{Seated, Summary};
use fieldpost_ledger::charter::System;

/// What a game gave one player, in half points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    Lost = 0,
    Drawn = 1,
    Won = 2,
}

/// None while the game runs, and if it was abandoned. But whoever came beats someone who never joined.
pub fn score(game: &Summary, seat: &Seated) -> Option<Score> {
    let mut players = game.seats.iter().filter(|seat| seat.plays);
    match game.ending.as_ref()?.all_winners().count() {
        _ if game.is_abandoned => players.any(|one| !one.joined).then_some(if seat.joined {
            Score::Won
        } else {
            Score::Lost
        }),
        winners if winners == 0 || winners == players.count() => Some(Score::Drawn),
        _ => Some(if game.is_won_by(seat) { Score::Won } else { Score::Lost }),
    }
}

#[derive(Default)]
struct Entrant<'a> {
    line: Line,
    byes: BTreeSet<u32>,
    against: Vec<(&'a MemberId, Score)>,
    /// The last round that they reached, and whether they are through it.
    reached: (u32, bool),
}

impl Entrant<'_> {
    fn half_points(&self) -> u32 {
        2 * (self.line.won + self.byes.len() as u32) + self.line.drawn
    }
}

/// By points and then the Sonneborn-Berger score; in a knock-out, by how far each has come.
pub fn lines(games: &[&Summary]) -> Vec<Line> {
    let (mut entrants, mut is_knock_out) = (BTreeMap::<MemberId, Entrant<'_>>::new(), false);
    for (game, mark) in
        games.iter().filter_map(|game| Some((game, game.particulars.tournament.as_ref()?)))
    {
        let (members, round) = (members_of(game).unwrap_or_default(), mark.round.unwrap_or(1));
        is_knock_out |= mark.system == Some(System::KnockOut);
        for (id, name) in
            mark.byes.iter().filter_map(|person| person.id.clone().zip(person.name.clone()))
        {
            let entrant = entrants.entry(MemberId(id)).or_default();
            (entrant.line.name, entrant.reached) = (name, entrant.reached.max((round, true)));
            entrant.byes.insert(round);
        }
        for (member, seat) in &members {
            let (entrant, score) =
                (entrants.entry((*member).clone()).or_default(), score(game, seat));
            entrant.line.name = seat.name.clone().unwrap_or_default();
            entrant.reached = entrant.reached.max((round, score == Some(Score::Won)));
            let Some(score) = score else { continue };
            entrant.against.extend(
                members
                    .iter()
                    .filter(|(other, _)| other != member)
                    .map(|(other, _)| (*other, score)),
            );
            *match score {
                Score::Won => &mut entrant.line.won,
                Score::Drawn => &mut entrant.line.drawn,
                Score::Lost => &mut entrant.line.lost,
            } += 1;
        }
    }
    let line = |(member, entrant): (&MemberId, &Entrant<'_>)| {
        let worth = |(other, score): &(&MemberId, Score)| {
            *score as u32 * entrants.get(*other).map_or(0, Entrant::half_points)
        };
        let (halves, quarters) =
            (entrant.half_points(), entrant.against.iter().map(worth).sum::<u32>());
        let (points, tie_break) =
            (Some(f64::from(halves) / 2.0), (!is_knock_out).then(|| f64::from(quarters) / 4.0));
        let merit = if is_knock_out {
            (entrant.reached.0, entrant.reached.1.into())
        } else {
            (halves, quarters)
        };
        (
            merit,
            Line {
                member: member.clone(),
                byes: Some(entrant.byes.len() as u32),
                points,
                tie_break,
                ..entrant.line.clone()
            },
        )
    };
    placed(entrants.iter().map(line).collect())
}
