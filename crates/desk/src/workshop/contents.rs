//! A set as the workshop's page is shown it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Serialize;

use super::SetName;
use crate::Desk;
use crate::starting::Title;
use fieldpost_ledger::Result;
use fieldpost_ledger::digest::Hash;
use fieldpost_report::map::Atlas;
use fieldpost_rules::Components;
use fieldpost_workshop::art::{self, Faces, Fit};
use fieldpost_workshop::differences::{self, Difference};
use fieldpost_workshop::documents::{self, Documents, MAP, Part};
use fieldpost_workshop::grids::{self, Grid};
use fieldpost_workshop::mistakes::{self, Mistake};
use fieldpost_workshop::set::{Examples, Set, Way};
use fieldpost_workshop::spots::{self, Spot};

/// TOML or a JSON Schema, whose shape is the title's own.
type AnyTable = BTreeMap<String, serde_json::Value>;

#[derive(Serialize, JsonSchema)]
pub struct Opened {
    title: Title,
    folder: PathBuf,
    /// The JSON Schema of each file.
    #[schemars(with = "BTreeMap<String, AnyTable>")]
    schemas: BTreeMap<&'static str, schemars::Schema>,
    /// The built-in map.
    #[schemars(with = "AnyTable")]
    stand_in: toml::Table,
    /// Where the built-in values come from.
    parts: Vec<Part>,
    contents: Contents,
}

#[derive(Serialize, JsonSchema)]
pub struct Contents {
    revision: Hash,
    files: BTreeMap<String, String>,
    /// Those of the files that are TOML.
    #[schemars(with = "BTreeMap<String, AnyTable>")]
    documents: Documents,
    grids: Vec<Grid>,
    parts: Vec<Part>,
    mistakes: Vec<Mistake>,
    spots: Vec<Spot>,
    /// Empty while the counters have a mistake.
    counters: Vec<Specimen>,
    fit: Option<Fit>,
    faces: Faces,
    examples: Examples,
    /// What would be undone, and redone.
    undo: Option<String>,
    redo: Option<String>,
    /// How a shared file that waits to be taken differs from this set.
    offered: Option<Vec<Difference>>,
}

/// One side of a counter.
#[derive(Serialize, JsonSchema)]
struct Specimen {
    /// Its key among the faces.
    key: String,
    id: String,
    name: String,
    side: Option<String>,
    /// As Fieldpost draws it, in SVG.
    drawing: String,
}

fn specimens(set: &Set) -> Vec<Specimen> {
    let Some(engine) = set.with_own_counters() else { return Vec::new() };
    let sides = engine.sides().into_iter().map(|side| (side, String::new())).collect();
    let atlas = Atlas::new(Default::default(), sides);
    let specimen = |(key, counter): (String, fieldpost_rules::scene::Counter)| Specimen {
        key,
        id: counter.id.to_string(),
        side: counter.side.map(|side| side.to_string()),
        drawing: atlas.specimen(&counter).into_string(),
        name: counter.name,
    };
    art::sides(&*engine).into_iter().map(specimen).collect()
}

impl Contents {
    pub fn of(set: Set) -> Self {
        let (about, documents) = (set.about, documents::of(&set.components));
        Self {
            revision: set.revision(),
            grids: grids::all(&about, &set.components, &documents),
            parts: documents::parts(&documents),
            mistakes: mistakes::all(&about, &set.components),
            spots: spots::all(&about, &documents),
            counters: specimens(&set),
            undo: set.next(Way::Undo),
            redo: set.next(Way::Redo),
            offered: set.offered().map(|offered| differences::between(&set.components, &offered)),
            documents,
            files: set.components.0,
            fit: set.fit,
            faces: set.faces,
            examples: set.examples,
        }
    }
}

impl Desk {
    pub(crate) fn open_set(&self, SetName { set }: SetName) -> Result<Opened> {
        let set = self.set(&set)?;
        Ok(Opened {
            title: Title::of(set.about),
            folder: set.folder.clone(),
            schemas: set.about.component_schemas().collect(),
            stand_in: documents::one(&Components::built_in(&set.about), MAP)?,
            parts: documents::parts(&documents::of(&Components::built_in(&set.about))),
            contents: Contents::of(set),
        })
    }
}
