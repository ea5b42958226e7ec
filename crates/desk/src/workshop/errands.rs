//! What the workshop's page asks of a set without changing its components: checks, files and pictures.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::SetName;
use crate::Desk;
use crate::api::Nothing;
use crate::files::Upload;
use crate::telling::Told;
use fieldpost_ledger::Result;
use fieldpost_report::proof;
use fieldpost_workshop::art::{Picture, Pooled};
use fieldpost_workshop::{bundle, checking, spreadsheet};

#[derive(Deserialize, JsonSchema)]
pub struct Asking {
    set: String,
    errand: Errand,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Errand {
    /// A sheet, by its name.
    Export(String),
    /// The whole check. What it says are warnings.
    Check,
    Proof,
    Share,
}

#[derive(Deserialize, JsonSchema)]
pub struct Rehearsing {
    set: String,
    scenario: Option<String>,
    options: Vec<String>,
}

/// Where each counter stands once the computer has set a scenario up.
#[derive(Serialize, JsonSchema)]
pub struct Deployed(BTreeMap<String, String>);

#[derive(Deserialize, JsonSchema)]
pub struct Showing {
    set: String,
    pictures: Vec<Picture>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Storing {
    set: String,
    pictures: Vec<Upload>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Pooling {
    set: String,
    more: Vec<Pooled>,
}

impl Desk {
    pub(crate) fn run_errand(&self, Asking { set: name, errand }: Asking) -> Result<Told> {
        let set = self.set(&name)?;
        let check = || checking::check(&set.about, &set.playable()?);
        Ok(match errand {
            Errand::Export(sheet) => {
                let sheet = spreadsheet::find(&set.about, &set.components, &sheet)?;
                let text = spreadsheet::export(&set.components, &sheet)?;
                Told::default().with(self.hand_over(&format!("{}.csv", sheet.name()), text)?)
            }
            Errand::Check => Told { said: check()?.warnings, file: None },
            Errand::Proof => {
                let page = self
                    .hand_over(&format!("{name}-proof.html"), proof::render(&*check()?.engine))?;
                Told::saying("This page shows the map and counters as other players will see them.")
                    .with(page)
            }
            Errand::Share => {
                let mut said = check()?.warnings;
                said.insert(
                    0,
                    "Share this file with your club. It holds none of your pictures.".to_owned(),
                );
                let text = bundle::write(&set.about, &set.components)?;
                Told { said, file: Some(self.hand_over(&format!("{name}.components.toml"), text)?) }
            }
        })
    }

    pub(crate) fn deploy(
        &self,
        Rehearsing { set, scenario, options }: Rehearsing,
    ) -> Result<Deployed> {
        let set = self.set(&set)?;
        let counters = checking::opening(
            &set.about,
            &set.components,
            &set.about.terms(scenario.as_deref(), &options)?,
        )?;
        Ok(Deployed(
            counters
                .iter()
                .filter_map(|one| Some((one.id.to_string(), one.place?.to_string())))
                .collect(),
        ))
    }

    /// The URL of each picture, or none for one that is lost.
    pub(crate) fn show_pictures(
        &self,
        Showing { set, pictures }: Showing,
    ) -> Result<Vec<Option<String>>> {
        let set = self.set(&set)?;
        Ok(pictures.iter().map(|picture| set.picture_url(picture).ok()).collect())
    }

    pub(crate) fn store_pictures(
        &self,
        Storing { set, pictures }: Storing,
    ) -> Result<Vec<Picture>> {
        let set = self.set(&set)?;
        pictures.iter().map(|one| set.keep_picture(&one.name, &one.bytes()?)).collect()
    }

    pub(crate) fn pool(&self, SetName { set }: SetName) -> Result<Vec<Pooled>> {
        Ok(self.set(&set)?.pool())
    }

    pub(crate) fn add_to_pool(&self, Pooling { set, more }: Pooling) -> Result<Nothing> {
        let (set, _lock) = (self.set(&set)?, self.lock_sets()?);
        set.add_to_pool(more).map(|()| Nothing {})
    }
}
