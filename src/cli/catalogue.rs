//! `games`, `schemas` and `completions`, and choosing a game on the command line.

use std::path::PathBuf;

use clap::{Args, CommandFactory};
use serde_json::json;

use super::{Arguments, Console};
use crate::schemas;
use fieldpost_engine::{title, titles};
use fieldpost_ledger::disk::{self, Access};
use fieldpost_ledger::{Error, Result};
use fieldpost_referee::founding::Founding;
use fieldpost_rules::{Choice, MOST_SIDES};
use fieldpost_workshop::{checking, lists};

#[derive(Args)]
pub struct GameChoice {
    /// The game; `fieldpost games` lists them. The default is the first
    #[arg(long)]
    pub game: Option<String>,
    /// The scenario; the default is the game's first
    #[arg(long)]
    pub scenario: Option<String>,
    /// An optional rule; repeat it for more, or give `all`
    #[arg(long = "option", value_name = "OPTION", value_delimiter = ',')]
    pub options: Vec<String>,
    /// Play with the components in this folder or shared file, in place of the built-in ones
    #[arg(long, value_name = "FOLDER")]
    pub components: Option<PathBuf>,
}

impl GameChoice {
    pub fn founding(&self) -> Result<Founding> {
        let first = titles().first().map_or("", |title| title.about().id);
        let about = title(self.game.as_deref().unwrap_or(first)).map_err(Error::usage)?.about();
        let mut founding = Founding::new(
            about,
            about.terms(self.scenario.as_deref(), &self.options).map_err(Error::usage)?,
        );
        if let Some(folder) = &self.components {
            founding.components = checking::read_components(&about, folder)?;
        }
        let named = lists::kit(&about, &founding.components).unwrap_or_default().sides;
        let named: Vec<_> = named.iter().filter_map(|side| about.side(side).ok()).collect();
        if about.check_sides(&named).is_ok() {
            founding.terms.sides = named;
        }
        Ok(founding)
    }
}

/// List the games, with their sides, scenarios and options
#[derive(Args)]
pub struct Games {}

impl Games {
    pub fn run(self, console: &Console) -> Result<()> {
        let ids = |choices: &[Choice]| choices.iter().map(|choice| choice.id).collect::<Vec<_>>();
        let mut listed = Vec::new();
        for about in titles().iter().map(|title| title.about()) {
            let mut text = format!(
                "{}{}  {}\n",
                if listed.is_empty() { "" } else { "\n" },
                about.id,
                about.title
            );
            if about.sides.is_empty() {
                text += &format!("  sides    from 1 to {MOST_SIDES}, named by the host\n");
            }
            for (what, choices) in
                [("side", about.sides), ("scenario", about.scenarios), ("option", about.options)]
            {
                text.extend(
                    choices
                        .iter()
                        .map(|choice| format!("  {what:<9}{:<27} {}\n", choice.id, choice.name)),
                );
            }
            console.say(text)?;
            listed.push(json!({
                "id": about.id,
                "title": about.title,
                "revision": about.revision(),
                "sides": ids(about.sides),
                "scenarios": ids(about.scenarios),
                "options": ids(about.options),
            }));
        }
        console.data(listed)
    }
}

/// Write the JSON Schemas of order files, turn files and components, for your editor
#[derive(Args)]
pub struct Schemas {
    /// The folder to write them in
    #[arg(value_name = "FOLDER")]
    to: PathBuf,
}

impl Schemas {
    pub fn run(self, console: &Console) -> Result<()> {
        let schemas = schemas::all();
        for (name, text) in &schemas {
            disk::cache(&self.to.join(name), text, Access::Anyone)?;
        }
        console.say(format!("Wrote {} schemas in {}.", schemas.len(), self.to.display()))?;
        console.data(schemas.iter().map(|(name, _)| name).collect::<Vec<_>>())
    }
}

/// Print a completion script for your shell
#[derive(Args)]
pub struct Completions {
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self, console: &Console) -> Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut <Arguments>::command(), "fieldpost", &mut script);
        console.deliver(None, script, Access::Anyone).map(drop)
    }
}
