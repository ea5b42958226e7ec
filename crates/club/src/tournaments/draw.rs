//! Who meets whom. Entrants are known here by their seeds, from 0 for the best. Nothing is left to chance.

use serde::{Deserialize, Serialize};

use fieldpost_ledger::charter::System;
use fieldpost_rules::Sorting;

/// A knock-out tie that is still level after so many games goes to the better seed.
const GAMES_IN_A_TIE: usize = 3;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Round {
    /// Each with its players in the order of the sides.
    pub games: Vec<[usize; 2]>,
    pub byes: Vec<usize>,
}

/// Where a tournament stands when all its games have ended.
pub struct Results<'a> {
    pub entrants: usize,
    pub rounds: &'a [Round],
    /// The winner of each game of the last round.
    pub winners: &'a [Option<usize>],
    /// Every entrant, in the order of the table.
    pub table: &'a [usize],
}

#[derive(Debug, PartialEq)]
pub enum Next {
    Round(Round),
    /// More games in the last round.
    Replays(Vec<[usize; 2]>),
    Over,
}

pub fn next(system: System, results: &Results<'_>) -> Next {
    let (count, played) = (results.entrants, results.rounds.len());
    match system {
        System::RoundRobin if played == 0 => {
            let games = (0..count).flat_map(|one| {
                (0..count).filter(move |other| *other != one).map(move |other| [one, other])
            });
            Next::Round(Round { games: games.collect(), byes: Vec::new() })
        }
        System::Swiss if played < count.next_power_of_two().ilog2() as usize => {
            swiss(results).map_or(Next::Over, Next::Round)
        }
        System::KnockOut => knock_out(results),
        System::RoundRobin | System::Swiss => Next::Over,
    }
}

fn is_between(game: [usize; 2], one: usize, other: usize) -> bool {
    game == [one, other] || game == [other, one]
}

fn knock_out(&Results { entrants, rounds, winners, .. }: &Results<'_>) -> Next {
    let mut left: Vec<usize> =
        rounds.last().map_or_else(|| (0..entrants).collect(), |round| round.byes.clone());
    let (games, mut replays) = (rounds.last().map_or(&[][..], |round| &round.games), Vec::new());
    for (index, &[one, other]) in games.iter().enumerate() {
        let tie = || (0..games.len()).filter(|each| is_between(games[*each], one, other));
        match winners.get(index).copied().flatten() {
            _ if tie().next_back() != Some(index) => {}
            None if tie().count() < GAMES_IN_A_TIE => replays.push([other, one]),
            winner => left.push(winner.unwrap_or(one.min(other))),
        }
    }
    if !replays.is_empty() {
        return Next::Replays(replays);
    }
    if left.len() < 2 {
        return Next::Over;
    }
    left.put_in_order();
    let (byes, playing) = left.split_at(left.len().next_power_of_two() - left.len());
    let pairs = playing.iter().zip(playing.iter().rev()).take(playing.len() / 2);
    let games = pairs.map(|(&better, &worse)| with_sides(rounds, better, worse)).collect();
    Next::Round(Round { games, byes: byes.to_vec() })
}

/// The first side goes to whoever has had it less, and else to each in alternate rounds.
fn with_sides(rounds: &[Round], one: usize, other: usize) -> [usize; 2] {
    let firsts =
        |seed| rounds.iter().flat_map(|round| &round.games).filter(|game| game[0] == seed).count();
    let goes_first = firsts(one) < firsts(other)
        || firsts(one) == firsts(other) && rounds.len().is_multiple_of(2);
    if goes_first { [one, other] } else { [other, one] }
}

/// Each meets the next in the table whom they have not met. The bye is an entrant who comes last.
fn swiss(&Results { entrants, rounds, table, .. }: &Results<'_>) -> Option<Round> {
    let (bye, half) = (entrants, entrants / 2);
    let mut order = match rounds {
        // At first the top half meets the bottom half.
        [] => (0..half).flat_map(|seed| [seed, seed + half]).chain(2 * half..entrants).collect(),
        _ => table.to_vec(),
    };
    order.extend((entrants % 2 == 1).then_some(bye));
    let have_met = |one, other| {
        rounds.iter().any(|round| {
            other == bye && round.byes.contains(&one)
                || round.games.iter().any(|game| is_between(*game, one, other))
        })
    };
    let (byes, pairs): (Vec<_>, Vec<_>) =
        paired(&order, &have_met)?.into_iter().rev().partition(|(_, other)| *other == bye);
    let games = pairs.into_iter().map(|(one, other)| with_sides(rounds, one, other)).collect();
    Some(Round { games, byes: byes.into_iter().map(|(one, _)| one).collect() })
}

/// The last pair comes first.
fn paired(order: &[usize], have_met: &dyn Fn(usize, usize) -> bool) -> Option<Vec<(usize, usize)>> {
    let Some((&one, rest)) = order.split_first() else { return Some(Vec::new()) };
    rest.iter().filter(|other| !have_met(one, **other)).find_map(|&other| {
        let mut pairs = paired(
            &rest.iter().copied().filter(|each| *each != other).collect::<Vec<_>>(),
            have_met,
        )?;
        pairs.push((one, other));
        Some(pairs)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn played(
        system: System,
        entrants: usize,
        winner: impl Fn([usize; 2]) -> Option<usize>,
    ) -> Vec<Round> {
        let mut rounds: Vec<Round> = Vec::new();
        loop {
            let winners: Vec<_> = rounds
                .last()
                .iter()
                .flat_map(|round| &round.games)
                .map(|game| winner(*game))
                .collect();
            let points = |seed: usize| -> usize {
                let of = |round: &Round| {
                    round.games.iter().filter(|game| winner(**game) == Some(seed)).count()
                        + usize::from(round.byes.contains(&seed))
                };
                rounds.iter().map(of).sum()
            };
            let mut table: Vec<usize> = (0..entrants).collect();
            table.order_by(|seed| std::cmp::Reverse(points(*seed)));
            match next(
                system,
                &Results { entrants, rounds: &rounds, winners: &winners, table: &table },
            ) {
                Next::Round(round) => rounds.push(round),
                Next::Replays(games) => rounds.last_mut().unwrap().games.extend(games),
                Next::Over => return rounds,
            }
        }
    }

    #[test]
    fn in_a_round_robin_each_pair_plays_both_sides() {
        let rounds = played(System::RoundRobin, 3, |_| None);
        assert_eq!(
            rounds,
            [Round { games: vec![[0, 1], [0, 2], [1, 0], [1, 2], [2, 0], [2, 1]], byes: vec![] }]
        );
    }

    #[test]
    fn a_knock_out_gives_byes_to_the_best_and_pairs_the_best_with_the_worst() {
        let rounds = played(System::KnockOut, 5, |game| game.into_iter().max());
        assert_eq!(rounds[0], Round { games: vec![[3, 4]], byes: vec![0, 1, 2] });
        assert_eq!(rounds[1].games, [[4, 0], [2, 1]]);
        assert_eq!((rounds.len(), &rounds[2].games), (3, &vec![[2, 4]]));
    }

    #[test]
    fn a_level_tie_is_replayed_with_the_sides_changed_and_ends() {
        let rounds = played(System::KnockOut, 4, |_| None);
        assert_eq!(rounds[0].games, [[0, 3], [1, 2], [3, 0], [2, 1], [0, 3], [1, 2]]);
        assert_eq!((rounds.len(), &rounds[1].games), (2, &vec![[1, 0], [0, 1], [1, 0]]));
    }

    #[test]
    fn in_a_swiss_everyone_has_a_part_in_each_round_and_nothing_is_repeated() {
        for (entrants, upsets) in (2..=64).flat_map(|entrants| [(entrants, 1), (entrants, 3)]) {
            let rounds = played(System::Swiss, entrants, |[one, other]| {
                Some(if (one + other) % upsets == 1 { one.max(other) } else { one.min(other) })
            });
            assert!(entrants <= 1 << rounds.len() && entrants > 1 << (rounds.len() - 1));
            let mut seen = std::collections::BTreeSet::new();
            for round in rounds {
                let mut all = [round.games.concat(), round.byes.clone()].concat();
                all.put_in_order();
                assert_eq!(all, (0..entrants).collect::<Vec<_>>());
                let meetings =
                    round.games.iter().map(|&[one, other]| (one.min(other), one.max(other)));
                assert!(
                    meetings
                        .chain(round.byes.iter().map(|seed| (*seed, *seed)))
                        .all(|meeting| seen.insert(meeting))
                );
            }
        }
    }
}
