//! The changes that the workshop's page makes to a set. Each is one step to undo.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::contents::Contents;
use super::take_module;
use crate::Desk;
use crate::files::Upload;
use fieldpost_ledger::digest::Hash;
use fieldpost_ledger::{Error, Result};
use fieldpost_rules::{Fault, reading};
use fieldpost_workshop::art::{Faces, Fit};
use fieldpost_workshop::documents::{self, Step};
use fieldpost_workshop::renames::{self, Followed};
use fieldpost_workshop::set::{Examples, Set, Way};
use fieldpost_workshop::spreadsheet;

#[derive(Deserialize, JsonSchema)]
pub struct Work {
    set: String,
    /// That of the set as the page last saw it.
    revision: Hash,
    /// What Undo is to call it.
    what: String,
    job: Job,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Job {
    /// Changes nothing, but finds whether the page is out of date.
    Look,
    Edit(Box<Edit>),
    /// A sheet's headings and rows.
    Cells {
        sheet: String,
        cells: Vec<Vec<String>>,
    },
    Import {
        sheet: String,
        upload: Upload,
    },
    Text {
        file: String,
        text: String,
    },
    Module(Upload),
    Step(Way),
    Offer(Decision),
}

#[derive(Deserialize, JsonSchema)]
struct Edit {
    #[serde(default)]
    puts: Vec<Put>,
    fit: Option<Fit>,
    faces: Option<Faces>,
    examples: Option<Examples>,
}

#[derive(Deserialize, JsonSchema)]
struct Put {
    file: String,
    path: Vec<Step>,
    /// Without one, what is there is taken out.
    #[schemars(with = "Option<serde_json::Value>", extend("tsType" = "unknown"))]
    value: Option<toml::Value>,
}

/// What to do with a shared file that was offered to a set.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Decision {
    Take,
    KeepApart,
    Refuse,
}

#[derive(Serialize, JsonSchema)]
pub struct Worked {
    /// The set was changed from elsewhere, so the job was not done.
    stale: bool,
    said: Vec<String>,
    /// Absent if the page only looked, and has them already.
    contents: Option<Contents>,
}

fn edit(set: &mut Set, Edit { puts, fit, faces, examples }: Edit) -> Result<Followed> {
    let before = set.components.clone();
    for Put { file, path, value } in puts {
        documents::change(&mut set.components, &file, &path, value)?;
    }
    set.fit = fit.or(set.fit.take());
    faces.into_iter().for_each(|faces| set.faces = faces);
    examples.into_iter().for_each(|examples| set.examples = examples);
    renames::follow(&set.about, &before, &mut set.components)
}

fn retype(set: &mut Set, file: &str, text: String) -> Result<Followed> {
    reading::document::<toml::Table>(&text)
        .map_err(|problems| Error::refused(problems).in_text(&text))?;
    let unknown = || Fault::new(format!("there is no component {file:?}"));
    *set.components.0.get_mut(file).ok_or_else(unknown)? = text;
    Ok(Followed::default())
}

fn saying(said: Vec<String>) -> Followed {
    Followed { said, ..Followed::default() }
}

impl Desk {
    fn decide(&self, set: &mut Set, decision: Decision, what: &str) -> Result<Followed> {
        let offered = set.offered().ok_or_else(|| Fault::new("no shared file is waiting"))?;
        let said = match decision {
            Decision::Take => {
                set.components = offered;
                set.save(what)?;
                "Taken. Undo puts your own back.".to_owned()
            }
            Decision::KeepApart => {
                format!("It is in your workshop as {}.", self.copy_set(set.about, offered)?)
            }
            Decision::Refuse => "Your set is as it was.".to_owned(),
        };
        set.close_offer().map(|()| saying(vec![said]))
    }

    pub(crate) fn workshop(&self, Work { set, revision, what, job }: Work) -> Result<Worked> {
        let _lock = self.lock_sets()?;
        let mut set = Set::open(&self.set_path(&set)?)?;
        if set.revision() != revision {
            return Ok(Worked { stale: true, said: Vec::new(), contents: Some(Contents::of(set)) });
        }
        let about = set.about;
        let followed = match job {
            Job::Look => return Ok(Worked { stale: false, said: Vec::new(), contents: None }),
            Job::Edit(change) => edit(&mut set, *change)?,
            Job::Cells { sheet, cells } => {
                let (sheet, rows): (_, Vec<_>) = (
                    spreadsheet::find(&about, &set.components, &sheet)?,
                    (0..).zip(cells).collect(),
                );
                spreadsheet::fill(&about, &mut set.components, &sheet, &rows)?
            }
            Job::Import { sheet, upload } => {
                let sheet = spreadsheet::find(&about, &set.components, &sheet)?;
                let mut followed = spreadsheet::import(
                    &about,
                    &mut set.components,
                    &sheet,
                    (&upload.name, &upload.bytes()?),
                )?;
                followed.said.insert(0, format!("Imported {} as {}.", upload.name, sheet.name()));
                followed
            }
            Job::Text { file, text } => retype(&mut set, &file, text)?,
            Job::Module(module) => saying(take_module(&mut set, &module)?),
            Job::Step(way) => set.step(way).map(|()| Followed::default())?,
            Job::Offer(decision) => self.decide(&mut set, decision, &what)?,
        };
        set.rename_faces(&followed.counters);
        set.save(&what)?;
        Ok(Worked { stale: false, said: followed.said, contents: Some(Contents::of(set)) })
    }
}
