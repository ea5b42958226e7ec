//! The workshop's sets. Each is a folder under `workshop` at home.

pub mod bench;
pub mod contents;
pub mod errands;

use std::io::Cursor;
use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::api::Nothing;
use super::files::Upload;
use super::telling::Told;
use super::{Desk, locked};
use fieldpost_engine::title;
use fieldpost_ledger::disk;
use fieldpost_ledger::folder::{Folder, Lock};
use fieldpost_ledger::{Error, Result};
use fieldpost_referee::Book;
use fieldpost_report::map::Art;
use fieldpost_rules::words::count;
use fieldpost_rules::{About, Components, Fault, Id};
use fieldpost_workshop::renames::id_for;
use fieldpost_workshop::set::{self, Set};
use fieldpost_workshop::vassal::Module;
use fieldpost_workshop::{art, bundle, differences};

const WORKSHOP: &str = "workshop";

#[derive(Serialize, JsonSchema)]
pub struct ListedSet {
    name: String,
    /// The id of its title.
    title: &'static str,
}

#[derive(Deserialize, JsonSchema)]
pub struct NewSet {
    title: String,
    /// A VASSAL module to start from.
    module: Option<Upload>,
}

#[derive(Serialize, JsonSchema)]
pub struct MadeSet {
    name: String,
    said: Vec<String>,
}

#[derive(Deserialize, JsonSchema)]
pub struct SetName {
    set: String,
}

#[derive(Deserialize, JsonSchema)]
pub struct Renaming {
    set: String,
    to: String,
}

fn take_module(set: &mut Set, module: &Upload) -> Result<Vec<String>> {
    Module::open(Cursor::new(module.bytes()?))?.enter(set)
}

impl Desk {
    fn set_path(&self, name: &str) -> Result<PathBuf> {
        let path = name.parse::<Id>().ok().map(|name| self.home.join(WORKSHOP).join(name.as_str()));
        let missing = || {
            Fault::new(format!("the workshop has no set {name:?}"))
                .help("it may have been renamed or deleted")
        };
        Ok(path.filter(|path| set::title_of(path).is_ok()).ok_or_else(missing)?)
    }

    /// One lock serves every set, since a set's folder may be moved or deleted under it.
    fn lock_sets(&self) -> Result<Lock> {
        Folder::at(self.home.join(WORKSHOP)).lock()
    }

    pub(super) fn set(&self, name: &str) -> Result<Set> {
        let _lock = self.lock_sets()?;
        Set::open(&self.set_path(name)?)
    }

    pub(super) fn sets(&self) -> Result<Vec<ListedSet>> {
        let row = |name: String| {
            Some(ListedSet { title: set::title_of(&self.set_path(&name).ok()?).ok()?.id, name })
        };
        Ok(disk::list(&self.home.join(WORKSHOP))?.into_iter().filter_map(row).collect())
    }

    fn sets_of(&self, about: &About) -> Vec<(String, Set)> {
        let listed =
            self.sets().unwrap_or_default().into_iter().filter(|one| one.title == about.id);
        listed.filter_map(|one| self.set(&one.name).ok().map(|set| (one.name, set))).collect()
    }

    /// The owner's pictures for a game.
    pub(super) fn art(&self, book: &Book) -> Option<Art> {
        let sets: Vec<Set> = self.sets_of(&book.about).into_iter().map(|(_, set)| set).collect();
        let sets = Some(sets).filter(|sets| !sets.is_empty())?;
        Some(art::for_game(sets, &book.components(book.record()).ok()?, &*book.engine().ok()?))
    }

    fn add_set(
        &self,
        about: About,
        fill: impl FnOnce(&mut Set) -> Result<Vec<String>>,
    ) -> Result<MadeSet> {
        let _shelving = locked(&self.shelving);
        let folder = self.fresh_folder(WORKSHOP, about.id);
        let said = Set::start(&folder, about, fill)?;
        Ok(MadeSet {
            name: folder.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            said,
        })
    }

    fn copy_set(&self, about: About, components: Components) -> Result<String> {
        let fill = |set: &mut Set| {
            set.components = components;
            Ok(Vec::new())
        };
        Ok(self.add_set(about, fill)?.name)
    }

    /// Takes a shared file. If the owner has sets of that title, it is only offered to the one most like it. Gives that set's name.
    pub(super) fn take_set(&self, text: &str) -> Result<(Told, String)> {
        let (about, components) = bundle::read(text)?;
        let unlike = |(name, set): (String, Set)| {
            (differences::between(&set.components, &components).len(), name, set)
        };
        match self
            .sets_of(&about)
            .into_iter()
            .map(unlike)
            .min_by_key(|(differences, ..)| *differences)
        {
            None => Ok((
                Told::saying("The set is in your workshop."),
                self.copy_set(about, components)?,
            )),
            Some((0, name, _)) => {
                Ok((Told::saying(format!("Your set {name} already says the same.")), name))
            }
            Some((differences, name, set)) => {
                set.offer(&components)?;
                let words = format!(
                    "It has {} from your set {name}. Nothing is changed until you take it.",
                    count(differences, "difference")
                );
                Ok((Told::saying(words), name))
            }
        }
    }

    /// Starts a set from a title's built-in components.
    pub(super) fn new_set(&self, NewSet { title: id, module }: NewSet) -> Result<MadeSet> {
        self.add_set(title(&id)?.about(), |set| {
            module.map_or(Ok(Vec::new()), |module| take_module(set, &module))
        })
    }

    pub(super) fn rename_set(&self, Renaming { set, to }: Renaming) -> Result<MadeSet> {
        let _lock = self.lock_sets()?;
        let (from, name) = (self.set_path(&set)?, id_for(&to));
        let to = self.home.join(WORKSHOP).join(&name);
        if name.is_empty() {
            return Err(Fault::new("a set's name needs a letter or a digit").into());
        } else if name != set && to.exists() {
            return Err(Fault::new(format!("the workshop already has a set {name}")).into());
        }
        std::fs::rename(&from, to).map_err(|error| Error::io("rename", &from, &error))?;
        Ok(MadeSet { name, said: Vec::new() })
    }

    /// Games keep their own copies of their components, so none is harmed.
    pub(super) fn delete_set(&self, SetName { set }: SetName) -> Result<Nothing> {
        let _lock = self.lock_sets()?;
        Set::open(&self.set_path(&set)?)?.delete().map(|()| Nothing {})
    }
}
