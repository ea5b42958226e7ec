//! `audit` and `revisions`.

use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::console::leave;
use super::report::Format;
use super::{Console, Ending};
use fieldpost_ledger::Result;
use fieldpost_ledger::disk::{self, Access};
use fieldpost_ledger::folder::Folder;
use fieldpost_referee::audit::{Auditor, audit};
use fieldpost_referee::chronicle::{Breach, Findings};
use fieldpost_referee::overview::game_folders;
use fieldpost_referee::{Book, Extent};
use fieldpost_report as report;
use fieldpost_rules::words::{count, list};

/// Check every signature, roll and ruling in a game folder
#[derive(Args)]
pub struct Audit {
    /// Pass turn files that an older rules revision made and this one cannot reproduce
    #[arg(long)]
    accept_older: bool,
    /// Show each roll with its derivation
    #[arg(long)]
    rolls: bool,
    /// Also write the audit report to this file; a name that ends in .html makes it a page
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Audit {
    pub fn run(self, console: &Console) -> Result<Ending> {
        let folder = Folder::at(&console.folder);
        let bar = console.progress(folder.last_turn()?.map_or(0, |last| last + 1), "turn files");
        let (book, verdict) = audit(folder, self.accept_older, &|| bar.inc(1))?;
        drop(bar);
        let findings = verdict.findings;
        // A broken record is told as far as it is sound. It may be past telling; its failure never is.
        let sound = || book.as_ref()?.at(findings.failure.as_ref()?.turn_file.checked_sub(1)?).ok();
        let tell = |format| {
            let tell = |book: &Book| self.tell(book, &findings, format).ok();
            let told = book.as_ref().and_then(tell).or_else(|| tell(&sound()?));
            told.unwrap_or_else(|| match format {
                Format::Html => {
                    report::audit::verdict_page(&console.folder.display().to_string(), &findings)
                }
                _ => report::plain(
                    &findings.failure.iter().map(Breach::headline).collect::<String>(),
                ),
            })
        };
        if !console.json {
            console.say(tell(Format::Text))?;
        }
        if let Some(path) = &self.output {
            disk::put_out(path, tell(Format::of(Some(path))), Access::Anyone)?;
        }
        console.data(&findings)?;
        book.into_iter().for_each(leave);
        Ok(Ending::of(findings.ok))
    }

    fn tell(&self, book: &Book, findings: &Findings, format: Format) -> Result<String> {
        let engine = book.engine()?;
        let extent =
            if self.rolls || format == Format::Html { Extent::Rolls } else { Extent::Dice };
        let chronicle = book.chronicle(&*engine, None, extent)?;
        Ok(if format == Format::Html {
            report::audit::html(&chronicle, findings)
        } else {
            report::audit::text(&chronicle, findings, self.rolls)
        })
    }
}

/// Before an upgrade, list the running games that this build would rule differently
#[derive(Args)]
pub struct Revisions {
    /// A game folder, or a folder of them. Nothing in it is changed
    #[arg(default_value = ".")]
    root: PathBuf,
}

impl Revisions {
    pub fn run(self, console: &Console) -> Result<Ending> {
        let (mut rows, mut well) = (Vec::new(), true);
        let folders = game_folders(&self.root)?;
        for path in console.progress(folders.len() as u64, "games").wrap_iter(folders.iter()) {
            let row = Book::open(path).and_then(|book| {
                let running = book.record().ending.is_none();
                running
                    .then(|| {
                        Ok((
                            Auditor::under_latest_rules(&book)?.audit_from(0, &|| ())?,
                            book.clone(),
                        ))
                    })
                    .transpose()
            });
            let (verdict, book) = match row {
                Ok(None) => continue,
                Ok(Some(row)) => row,
                Err(error) => {
                    well = false;
                    rows.push(json!({ "folder": path, "error": error.to_string() }));
                    console.say(format!("{}: {error}", path.display()))?;
                    continue;
                }
            };
            let (theirs, ours) = (book.latest.turn.revision, book.about.revision());
            let changes = book.about.revisions.get(theirs as usize..).unwrap_or_default();
            let state = match (&verdict.findings.failure, verdict.ruled_otherwise.as_slice()) {
                (Some(breach), _) => {
                    format!("fails its audit at turn file {}: {}", breach.turn_file, breach.reason)
                }
                (None, []) => "every turn file so far is ruled the same".to_owned(),
                (None, numbers) => format!("would rule otherwise in turn file {}", list(numbers)),
            };
            console.say(format!(
                "{} ({}, revision {theirs}; this build has {ours}): {state}.",
                path.display(),
                book.game
            ))?;
            changes
                .iter()
                .try_for_each(|change| console.say(format!("  From now on: {change}")))?;
            well &= verdict.findings.ok;
            rows.push(json!({
                "folder": path,
                "game": book.game,
                "revision": theirs,
                "build_revision": ours,
                "changes": changes,
                "ruled_otherwise": verdict.ruled_otherwise,
                "failure": verdict.findings.failure,
            }));
        }
        console.say(format!("Looked at {}.", count(rows.len(), "running game")))?;
        console.data(rows)?;
        Ok(Ending::of(well))
    }
}
