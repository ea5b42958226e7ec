//! One title's ladder. Each game is a Glicko-2 rating period for its own players.

use std::collections::BTreeMap;

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2_rating_period};

use super::{Line, members_of, placed};
use crate::members::MemberId;
use crate::summary::Summary;

/// Each player's rating after a game. Every winner has beaten every other player; with no winner, all have drawn.
fn after(players: &[(Glicko2Rating, bool)]) -> Vec<Glicko2Rating> {
    let is_draw = players.iter().all(|(_, won)| *won) || players.iter().all(|(_, won)| !won);
    let rate = |(index, (own, won)): (usize, &(Glicko2Rating, bool))| {
        let others = players
            .iter()
            .enumerate()
            .filter(|(other, (_, also))| *other != index && (is_draw || also != won));
        let outcome = if is_draw {
            Outcomes::DRAW
        } else if *won {
            Outcomes::WIN
        } else {
            Outcomes::LOSS
        };
        let results: Vec<_> = others.map(|(_, (rating, _))| (*rating, outcome)).collect();
        glicko2_rating_period(own, &results, &Glicko2Config::new())
    };
    players.iter().enumerate().map(rate).collect()
}

/// `games` have ended, and come in that order.
pub fn lines(games: &[&Summary]) -> Vec<Line> {
    let mut ladder = BTreeMap::<&MemberId, (Glicko2Rating, Line)>::new();
    for game in games {
        let members = members_of(game).unwrap_or_default();
        let before: Vec<_> = members
            .iter()
            .map(|(member, seat)| (ladder.entry(member).or_default().0, game.is_won_by(seat)))
            .collect();
        let is_draw = before.windows(2).all(|pair| pair[0].1 == pair[1].1);
        for (((member, seat), (_, won)), rating) in members.iter().zip(&before).zip(after(&before))
        {
            let (kept, line) = ladder.entry(member).or_default();
            (*kept, line.member, line.name) =
                (rating, (*member).clone(), seat.name.clone().unwrap_or_default());
            *(if is_draw {
                &mut line.drawn
            } else if *won {
                &mut line.won
            } else {
                &mut line.lost
            }) += 1;
        }
    }
    let rounded = |(Glicko2Rating { rating, deviation, .. }, line): (_, Line)| {
        let [rating, deviation] = [rating, deviation].map(|figure| Some(figure.round() as i32));
        (rating, Line { rating, deviation, ..line })
    };
    placed(ladder.into_values().map(rounded).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rounded(players: &[(f64, f64, bool)]) -> Vec<(f64, f64)> {
        let players: Vec<_> = players
            .iter()
            .map(|&(rating, deviation, won)| ((rating, deviation, 0.06).into(), won))
            .collect();
        after(&players).iter().map(|one| (one.rating.round(), one.deviation.round())).collect()
    }

    /// By steps 3 to 8 of Glickman's paper: g = 0.6691, E = 0.5, v = 8.935, so the deviation is 290.3 and the change 162.3.
    #[test]
    fn two_newcomers_part_by_as_much_as_glickman_says() {
        assert_eq!(
            rounded(&[(1500.0, 350.0, true), (1500.0, 350.0, false)]),
            [(1662.0, 290.0), (1338.0, 290.0)]
        );
        assert_eq!(
            rounded(&[(1500.0, 350.0, false), (1500.0, 350.0, false)]),
            [(1500.0, 290.0); 2]
        );
    }

    #[test]
    fn two_who_win_together_are_rated_against_the_loser_alone() {
        let rated =
            rounded(&[(1500.0, 350.0, true), (1500.0, 350.0, true), (1500.0, 350.0, false)]);
        assert_eq!(rated[..2], [(1662.0, 290.0); 2]);
        assert!(rated[2].0 < 1338.0);
    }
}
