//! `simulate`.

use crate::referee::play::simulation::{Players, simulate};
use crate::referee::play::title;
use crate::rules::Components;

#[derive(clap::Args)]
pub struct Simulate {
    #[arg(long)]
    game: String,
    #[arg(long)]
    scenario: Option<String>,
    #[arg(long)]
    option: Vec<String>,
    #[arg(long, default_value_t = 100)]
    games: u64,
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[arg(long, default_value_t = 1)]
    threads: usize,
    #[arg(long)]
    random: bool,
}

impl Simulate {
    pub fn run(self) -> std::process::ExitCode {
        let play = || {
            let title = title(&self.game).map_err(|fault| fault.to_string())?;
            let terms = title
                .about()
                .terms(self.scenario.as_deref(), &self.option)
                .map_err(|fault| fault.to_string())?;
            let engine = title
                .load(&Components::built_in(&title.about()), &terms)
                .map_err(|flaws| format!("{flaws:?}"))?;
            let players = if self.random { Players::Random } else { Players::Computer };
            Ok::<_, String>(simulate(
                &*engine,
                players,
                self.seed..self.seed + self.games,
                self.threads,
                &|| (),
            ))
        };
        let start = std::time::Instant::now();
        println!("{:?} in {:?}", play(), start.elapsed());
        std::process::ExitCode::SUCCESS
    }
}
