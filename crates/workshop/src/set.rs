//! A set in the workshop: a folder of components, with the owner's pictures and the history of the work.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::art::{Faces, Fit};
use super::bundle;
use super::history::{Entry, Pile, Texts};
use fieldpost_engine::title;
use fieldpost_ledger::digest::Hash;
use fieldpost_ledger::disk::{self, Access, SMALL_FILE};
use fieldpost_ledger::{Error, Result, component_folder};
use fieldpost_rules::{About, Components, Fault};

const TITLE: &str = "game.txt";
const FIT: &str = "scan.json";
const FACES: &str = "faces.json";
const EXAMPLES: &str = "examples.json";
const OFFERED: &str = "offered.components.toml";

/// What the owner has marked on the picture, from which the rest is proposed.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Examples {
    /// The terrain of some hexes.
    hexes: BTreeMap<String, String>,
    /// What runs along some hexsides. Empty text says that nothing does.
    hexsides: BTreeMap<String, String>,
}

#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Way {
    Undo,
    Redo,
}

pub struct Set {
    pub folder: PathBuf,
    pub about: About,
    pub components: Components,
    pub fit: Option<Fit>,
    pub faces: Faces,
    pub examples: Examples,
    /// Its files as they were last read or written.
    saved: Texts,
}

pub(crate) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

pub(crate) fn read_json<T: DeserializeOwned + Default>(path: &Path) -> T {
    let bytes = disk::read(path, disk::LARGE_FILE).unwrap_or_default();
    serde_json::from_slice(&bytes).unwrap_or_default()
}

/// The game that a folder is a set for.
pub fn title_of(folder: &Path) -> Result<About> {
    Ok(title(disk::read_text(&folder.join(TITLE), SMALL_FILE)?.trim())?.about())
}

impl Set {
    /// Makes a set in a folder that is empty or not there. If `fill` fails, nothing is left.
    pub fn start<T>(
        folder: &Path,
        about: About,
        fill: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        if !disk::list_hidden_too(folder)?.is_empty() {
            let fault = Fault::new(format!("{} is already there", folder.display()));
            return Err(fault.help("nothing was written; choose another name").into());
        }
        let make = || {
            let mut set = Self::at(folder, about)?;
            let filled = fill(&mut set)?;
            set.write(&set.texts())?;
            disk::write(&folder.join(TITLE), format!("{}\n", about.id), Access::Anyone)?;
            Ok(filled)
        };
        make().inspect_err(|_| drop(std::fs::remove_dir_all(folder)))
    }

    pub fn open(folder: &Path) -> Result<Self> {
        Self::at(folder, title_of(folder)?)
    }

    /// It opens whatever is in the files, so that no mistake in them can lock the owner out.
    pub fn at(folder: &Path, about: About) -> Result<Self> {
        let mut components = Components::built_in(&about);
        for (name, text) in components.0.iter_mut().filter(|(name, _)| folder.join(name).is_file())
        {
            let bytes = disk::read(&folder.join(name), disk::LARGE_FILE)?;
            *text = encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n");
        }
        let mut set = Self {
            folder: folder.to_owned(),
            about,
            components,
            fit: read_json(&folder.join(FIT)),
            faces: read_json(&folder.join(FACES)),
            examples: read_json(&folder.join(EXAMPLES)),
            saved: Texts::new(),
        };
        set.saved = set.texts();
        Ok(set)
    }

    fn texts(&self) -> Texts {
        let own =
            [(FIT, json(&self.fit)), (FACES, json(&self.faces)), (EXAMPLES, json(&self.examples))];
        self.components
            .0
            .clone()
            .into_iter()
            .chain(own.map(|(name, text)| (name.to_owned(), text)))
            .collect()
    }

    fn write(&self, files: &Texts) -> Result<()> {
        let mut known = files.iter().filter(|(name, _)| self.saved.contains_key(*name));
        known
            .try_for_each(|(name, text)| disk::write(&self.folder.join(name), text, Access::Anyone))
    }

    /// Differs whenever any file does. A change made from an older one would overwrite someone's work.
    pub fn revision(&self) -> Hash {
        Hash::of(self.saved.values().map(String::as_str).collect::<Vec<_>>().join("\0"))
    }

    /// The components as a game would read them, or why it would not.
    pub fn playable(&self) -> Result<Components> {
        component_folder::read(&self.about, &self.folder)
    }

    fn piles(&self, way: Way) -> (Pile, Pile) {
        let (undo, redo) = (Pile::at(&self.folder, "undo"), Pile::at(&self.folder, "redo"));
        match way {
            Way::Undo => (undo, redo),
            Way::Redo => (redo, undo),
        }
    }

    /// Writes files, after putting what they held on a pile.
    fn replace(&mut self, what: String, files: Texts, pile: &Pile) -> Result<()> {
        let mut before = self.saved.clone();
        before.retain(|name, _| files.contains_key(name));
        pile.push(&Entry { what, files: before })?;
        self.write(&files)?;
        *self = Self::at(&self.folder, self.about)?;
        Ok(())
    }

    /// Keeps what has changed, as one step to undo.
    pub fn save(&mut self, what: &str) -> Result<()> {
        let (mut files, (undo, redo)) = (self.texts(), self.piles(Way::Undo));
        files.retain(|name, text| self.saved.get(name) != Some(text));
        if files.is_empty() {
            return Ok(());
        }
        self.replace(what.to_owned(), files, &undo)?;
        redo.clear()
    }

    /// What would be undone or redone.
    pub fn next(&self, way: Way) -> Option<String> {
        Some(self.piles(way).0.top()?.what)
    }

    pub fn step(&mut self, way: Way) -> Result<()> {
        let (from, to) = self.piles(way);
        let Some(Entry { what, files }) = from.top() else { return Ok(()) };
        self.replace(what, files, &to)?;
        from.pop()
    }

    /// Someone else's version of these components, which waits to be taken or refused.
    pub fn offered(&self) -> Option<Components> {
        let (about, components) =
            bundle::read(&disk::read_text(&self.folder.join(OFFERED), SMALL_FILE).ok()?).ok()?;
        (about.id == self.about.id).then_some(components)
    }

    pub fn offer(&self, components: &Components) -> Result<()> {
        disk::write(
            &self.folder.join(OFFERED),
            bundle::write(&self.about, components)?,
            Access::Anyone,
        )
    }

    pub fn close_offer(&self) -> Result<()> {
        disk::remove(&self.folder.join(OFFERED))
    }

    pub fn delete(self) -> Result<()> {
        std::fs::remove_dir_all(&self.folder)
            .map_err(|error| Error::io("delete", &self.folder, &error))
    }
}
