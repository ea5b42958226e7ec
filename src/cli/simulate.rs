//! `simulate`.

use std::num::NonZeroUsize;
use std::time::Instant;

use clap::Args;
use serde::Serialize;
use serde_json::json;

use super::catalogue::GameChoice;
use super::{Console, Ending};
use fieldpost_engine::simulation::{Players, Tally, simulate};
use fieldpost_engine::{Engine, Level};
use fieldpost_ledger::{Error, Result};
use fieldpost_referee::load;
use fieldpost_rules::words::count;
use fieldpost_rules::{Fault, Name, Side, SortedMap};

/// Play many whole games in memory, and count wins, draws and failures
#[derive(Args)]
pub struct Simulate {
    #[command(flatten)]
    game: GameChoice,
    /// How many games to play
    #[arg(long, default_value_t = 100)]
    games: u32,
    /// Make random legal moves, in place of the computer player's
    #[arg(long)]
    random: bool,
    /// A side's player: idle, autopilot (the default), strong or expert. A level alone is for every side
    #[arg(long, value_name = "SIDE=LEVEL", conflicts_with = "random")]
    computer: Vec<String>,
    /// The default is one for each core
    #[arg(long)]
    threads: Option<NonZeroUsize>,
    /// The first game's seed; each game after it takes the next
    #[arg(long, default_value_t = 0)]
    seed: u32,
}

/// A side's share of the points, a draw counting half, with Wilson's 95% interval.
#[derive(Serialize)]
struct Score {
    score: f64,
    low: f64,
    high: f64,
}

impl Score {
    fn of(points: f64, games: f64) -> Self {
        const Z: f64 = 1.96;
        let (score, pull) = (points / games, Z * Z / games);
        let reach = (pull * score * (1.0 - score) + pull * pull / 4.0).sqrt();
        let end = |reach: f64| ((score + pull / 2.0 + reach) / (1.0 + pull)).clamp(0.0, 1.0);
        Self { score, low: end(-reach), high: end(reach) }
    }
}

/// A lone player who does not win has lost.
fn draws(tally: &Tally) -> u64 {
    if tally.wins.len() > 1 { tally.no_winner } else { 0 }
}

/// Over the games that ended; none if none did.
fn scores(tally: &Tally) -> SortedMap<Side, Score> {
    let (ended, halves) = (tally.games - tally.failed.len() as u64, draws(tally) as f64 / 2.0);
    let score =
        |(side, wins): (&Side, &u64)| (*side, Score::of(*wins as f64 + halves, ended as f64));
    tally.wins.iter().filter(|_| ended > 0).map(score).collect()
}

impl Simulate {
    /// A level for one side overrides a level for all.
    fn levels(&self, engine: &dyn Engine) -> Result<SortedMap<Side, Level>, Fault> {
        let (mut usual, mut own, sides) = (Level::Autopilot, SortedMap::new(), engine.sides());
        for given in &self.computer {
            match given.split_once('=') {
                None => usual = Level::named(given)?,
                Some((side, level)) => {
                    let side =
                        Name::of(side).among("side", sides.iter().map(|side| side.0.as_str()))?;
                    own.insert(side, Level::named(level)?);
                }
            }
        }
        let level = |side: &Side| (*side, own.get(side.0.as_str()).copied().unwrap_or(usual));
        Ok(sides.iter().map(level).collect())
    }

    pub fn run(self, console: &Console) -> Result<Ending> {
        let chosen = self.game.founding()?;
        let engine = load(chosen.about.id, &chosen.components, &chosen.terms)?;
        let threads = self.threads.map_or_else(fieldpost_engine::cores::count, NonZeroUsize::get);
        let levels = self.levels(&*engine).map_err(Error::usage)?;
        let levels = (!self.random).then_some(levels);
        let players = levels.clone().map_or(Players::Random, Players::Computers);
        let (first, games) = (u64::from(self.seed), u64::from(self.games));
        let (bar, start) = (console.progress(games, "games"), Instant::now());
        let tally = simulate(
            &*engine,
            &players,
            first..first + games,
            threads.min(self.games as usize).min(256),
            &|| bar.inc(1),
        );
        let seconds = start.elapsed().as_secs_f64();
        drop(bar);
        let (rate, pace) = (games as f64 / seconds, tally.decisions as f64 / seconds);
        console.say(format!(
            "{} of {} in {seconds:.1} s: {rate:.1} games and {pace:.0} decisions a second.",
            count(games, "game"),
            chosen.about.title
        ))?;
        let share = |number: u64| {
            format!("{number:>6}  {:>3.0}%", number as f64 * 100.0 / games.max(1) as f64)
        };
        let scores = scores(&tally);
        for (side, wins) in &tally.wins {
            let level = levels.as_ref().and_then(|levels| levels.get(side));
            let score = scores.get(side).map(|Score { score, low, high }| {
                let [score, low, high] = [score, low, high].map(|share| share * 100.0);
                let player = level.map_or("random play", |level| level.word());
                format!("  {player} scores {score:.0}% (95% interval {low:.0} to {high:.0})")
            });
            console.say(format!(
                "  {:<24}{}{}",
                format!("{side} wins"),
                share(*wins),
                score.unwrap_or_default()
            ))?;
        }
        console.say(format!(
            "  {:<24}{}\n  {:<24}{}",
            if tally.wins.len() > 1 { "draws" } else { "no winner" },
            share(tally.no_winner),
            "failures",
            share(tally.failed.len() as u64)
        ))?;
        if tally.files > 0 {
            console.say(format!(
                "A game took {:.1} order files.",
                tally.files as f64 / games as f64
            ))?;
        }
        for failure in &tally.failed {
            console.say(format!("--seed {} --games 1 fails: {}", failure.seed, failure.reason))?;
        }
        console.data(json!({
            "games": tally.games,
            "decisions": tally.decisions,
            "seconds": seconds,
            "failures": tally.failed.len(),
            "wins": tally.wins,
            "no_winner": tally.no_winner,
            "draws": draws(&tally),
            "scores": scores,
            "computers": levels,
            "files": tally.files,
            "failed": tally.failed,
        }))?;
        Ok(Ending::of(tally.failed.is_empty()))
    }
}

#[cfg(test)]
mod tests {
    use super::Score;

    /// Newcombe (1998), "Two-sided confidence intervals for the single proportion", table II.
    #[test]
    fn the_interval_is_wilsons() {
        for (points, games, ends) in [(81, 263, "0.2553 0.3662"), (0, 20, "0.0000 0.1611")] {
            let Score { low, high, .. } = Score::of(points.into(), games.into());
            assert_eq!(format!("{low:.4} {high:.4}"), ends);
        }
    }
}
