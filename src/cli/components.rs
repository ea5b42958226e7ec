//! `components export` and `components check`.

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use serde_json::json;

use super::Console;
use crate::errands::proofing;
use crate::ledger::disk::{self, Access};
use crate::ledger::{Error, Result};
use crate::referee::play::title;
use crate::report::proof;
use crate::rules::words::list;
use crate::rules::{self, About, Fault};

/// Export a game's map, counters and charts, or check your own
#[derive(Args)]
pub struct Components {
    #[command(subcommand)]
    job: Job,
}

#[derive(Subcommand)]
enum Job {
    /// Write the built-in components as files that you can edit
    Export {
        game: String,
        #[arg(value_name = "FOLDER")]
        to: PathBuf,
    },
    /// Find the mistakes in edited components, and draw the map and counters
    Check {
        #[arg(value_name = "FOLDER")]
        path: PathBuf,
        /// The game that they are for, if that is not plain from the files
        #[arg(long)]
        game: Option<String>,
    },
}

fn about(game: &str) -> Result<About> {
    Ok(title(game).map_err(Error::usage)?.about())
}

impl Components {
    pub fn run(self, console: &Console) -> Result<()> {
        match self.job {
            Job::Export { game, to } => export(console, &about(&game)?, &to),
            Job::Check { path, game } => check(
                console,
                &game.map_or_else(|| proofing::recognise(&path), |game| about(&game))?,
                &path,
            ),
        }
    }
}

fn export(console: &Console, about: &About, to: &Path) -> Result<()> {
    let files = rules::Components::built_in(about).0;
    let edited = |(name, text): &(&String, &String)| {
        std::fs::read(to.join(name)).is_ok_and(|there| there != text.as_bytes())
    };
    if let Some((name, _)) = files.iter().find(edited) {
        return Err(Fault::new(format!(
            "{} is already there, and differs",
            to.join(name).display()
        ))
        .help("nothing was written; choose another folder")
        .into());
    }
    files.iter().try_for_each(|(name, text)| disk::cache(&to.join(name), text, Access::Anyone))?;
    console.say(format!(
        "Wrote {} in {1}.\nEdit them, then run `fieldpost components check {1}`.",
        list(files.keys()),
        to.display()
    ))?;
    console.data(json!({ "folder": to, "files": files.keys().collect::<Vec<_>>() }))
}

fn check(console: &Console, about: &About, path: &Path) -> Result<()> {
    let proofed = proofing::proof(about, &proofing::read_folder(about, path)?)?;
    let (page, stand_ins) = (path.join("proof.html"), proofed.engine.stand_ins());
    disk::cache(&page, proof::render(&*proofed.engine), Access::Anyone)?;
    proofed.warnings.iter().try_for_each(|warning| console.say(format!("Warning: {warning}")))?;
    console.say(format!("These components of {} load in every scenario.", about.title))?;
    if !stand_ins.is_empty() {
        console.say(format!("Still marked as stand-ins: the {}.", list(&stand_ins)))?;
    }
    console.say(format!(
        "Open {} to compare the map and counters with the printed ones.",
        page.display()
    ))?;
    console.data(json!({ "ok": true, "game": about.id, "stand_ins": stand_ins, "warnings": proofed.warnings, "proof": page }))
}
