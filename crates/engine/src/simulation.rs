//! Whole games played in memory, by computer players or at random.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU64, Ordering};

use serde::Serialize;

use super::Engine;
use super::computer::{Level, Plan, numbered};
use super::random::play_at_random;
use super::rehearsal::Stage;
use super::run::Run;
use crate::cores;
use fieldpost_rules::Stream;
use fieldpost_rules::{
    Game, Oracle, Outcome, Side, SortedMap, Sorting, Status, Tabletop, Viewpoint,
};

/// A game that takes more decisions or files than this counts as endless.
pub const MOST_DECISIONS: u64 = 500_000;
const MOST_FILES: u64 = 10_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Players {
    /// A side that is not listed has the autopilot.
    Computers(SortedMap<Side, Level>),
    Random,
}

/// One game that reached its end.
pub struct Finished {
    pub outcome: Outcome,
    pub decisions: u64,
    /// The order files that it took; none in random play.
    pub files: u64,
}

pub fn play<G: Game>(game: &G, players: &Players, seed: u64) -> Result<Finished, String> {
    let (mut dice, mut hidden) = (Stream::dummy("dice", seed), Stream::dummy("hidden", seed));
    let table = Tabletop::new(&mut dice, Oracle::Holding(G::Secrets::default(), &mut hidden));
    match players {
        Players::Computers(levels) => {
            let level = |side| levels.get(&side).copied().unwrap_or(Level::Autopilot);
            by_computer(Run::new(game, game.opening(), table), |stage| {
                stage.plan(level(stage.seat.side))
            })
        }
        Players::Random => play_at_random(game, table, &mut Stream::dummy("choices", seed)),
    }
}

pub fn known_to<G: Game>(game: &G, table: &Tabletop<'_, G>, side: Side) -> G::Secrets {
    table.unseal().map(|secrets| game.known_to(secrets, side)).unwrap_or_default()
}

/// An open-ended game is over once computer players would agree on its result.
pub fn status<G: Game>(run: &mut Run<'_, G>) -> Status {
    let status = run.status();
    run.game.agreed_result(&run.position).map_or(status, Status::Over)
}

/// Plays a game to its end, with each file written by `plan`.
pub fn by_computer<G: Game>(
    run: Run<'_, G>,
    plan: impl Fn(&Stage<'_, G>) -> Plan,
) -> Result<Finished, String> {
    let (game, mut run) = (run.game, run.seat_all());
    for files in 0..MOST_FILES {
        let side = match status(&mut run) {
            Status::Over(outcome) => {
                return Ok(Finished { outcome, decisions: run.moves.len() as u64, files });
            }
            Status::Waiting(decision) => decision.side,
        };
        let known = known_to(game, &run.table, side);
        let seat = Viewpoint { side, position: &run.position, known: &known };
        let player = run.players.entry(side).or_default();
        player.diary.clear();
        let seq = files << 16;
        let Plan { orders, standing } =
            plan(&Stage { game, seat, agenda: &player.agenda, standing: &player.standing, seq });
        player.standing = standing;
        let moves = run.moves.len();
        run.submit(side, seq, numbered(orders));
        run.go().map_err(|fault| fault.to_string())?;
        if run.moves.len() == moves {
            return Err(format!(
                "{}: the computer player makes no move",
                game.moment(&run.position)
            ));
        }
    }
    Err("the game does not end".to_owned())
}

/// A game that failed, and the seed that replays it.
#[derive(Clone, Debug, Serialize)]
pub struct Failure {
    pub seed: u64,
    pub reason: String,
}

/// The results of many games.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Tally {
    pub games: u64,
    pub decisions: u64,
    pub files: u64,
    pub wins: SortedMap<Side, u64>,
    /// Draws, and losses in a game for one.
    pub no_winner: u64,
    pub failed: Vec<Failure>,
}

impl Tally {
    fn add(&mut self, seed: u64, game: Result<Finished, String>) {
        self.games += 1;
        match game {
            Err(reason) => self.failed.push(Failure { seed, reason }),
            Ok(finished) => {
                self.decisions += finished.decisions;
                self.files += finished.files;
                self.no_winner += u64::from(finished.outcome.all_winners().next().is_none());
                for side in finished.outcome.all_winners() {
                    *self.wins.entry(side).or_default() += 1;
                }
            }
        }
    }
}

/// Plays one game for each seed. The tally does not depend on the number of threads.
pub fn simulate(
    engine: &dyn Engine,
    players: &Players,
    seeds: std::ops::Range<u64>,
    threads: usize,
    each_game: &(dyn Fn() + Sync),
) -> Tally {
    let wins = engine.sides().into_iter().map(|side| (side, 0)).collect();
    let tally = std::sync::Mutex::new(Tally { wins, ..Tally::default() });
    let next = AtomicU64::new(seeds.start);
    let work = || loop {
        let seed = next.fetch_add(1, Ordering::Relaxed);
        if !seeds.contains(&seed) {
            return;
        }
        let game = catch_unwind(AssertUnwindSafe(|| engine.simulate(players, seed)));
        if let Ok(mut tally) = tally.lock() {
            tally.add(seed, game.unwrap_or_else(|_| Err("the rules panicked".to_owned())));
        }
        each_game();
    };
    cores::together(threads, work);
    let mut tally = tally.into_inner().unwrap_or_default();
    tally.failed.order_by(|failure| failure.seed);
    tally
}
