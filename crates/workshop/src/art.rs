//! An owner's pictures of the printed map and counters. They stay in the set's folder, and are never part of a game.

use std::collections::BTreeMap;

use base64::Engine as _;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use toml::Value;

use super::documents::{self, COUNTERS, MAP};
use super::set::{Set, json, read_json};
use fieldpost_engine::Engine;
use fieldpost_ledger::Result;
use fieldpost_ledger::digest::Hash;
use fieldpost_ledger::disk::{self, Access, LARGE_FILE};
use fieldpost_referee::load;
use fieldpost_report::map::{Art, Scan};
use fieldpost_rules::scene::{Board, Counter};
use fieldpost_rules::{Components, Fault, Id, Sorting};

const POOL: &str = "pool.json";
/// Where the first release kept a set's one picture.
const FIRST_SCAN: &str = "scan.jpg";
const MEDIA: [(&str, &str); 6] = [
    ("jpg", "jpeg"),
    ("jpeg", "jpeg"),
    ("png", "png"),
    ("gif", "gif"),
    ("webp", "webp"),
    ("svg", "svg+xml"),
];

/// The name of a picture in a set. It follows from the picture, so Undo never finds another under it.
#[derive(Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
pub struct Picture(String);

impl Default for Picture {
    fn default() -> Self {
        Self(FIRST_SCAN.to_owned())
    }
}

impl TryFrom<String> for Picture {
    type Error = Fault;

    fn try_from(name: String) -> Result<Self, Fault> {
        let is_plain = name.split_once('.').is_some_and(|(stem, _)| stem.parse::<Id>().is_ok());
        let known = is_plain && media(&name).is_some() && name.matches('.').count() == 1;
        known.then_some(Self(name)).ok_or_else(|| Fault::new("this is not the name of a picture"))
    }
}

/// The ending of a picture's name, and its media type.
pub(crate) fn media(name: &str) -> Option<(&'static str, &'static str)> {
    let (_, ending) = name.rsplit_once('.')?;
    MEDIA.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(ending))
}

/// How the picture of the map lies on the sheet.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct Fit {
    #[serde(default)]
    pub picture: Picture,
    pub size: [u32; 2],
    /// From its pixels to the sheet, as SVG's `matrix(a b c d e f)`.
    pub matrix: [f64; 6],
    /// Whether the desk shows it under the games that are played on this map.
    pub background: bool,
    /// The photo from which it was straightened.
    #[serde(default)]
    pub original: Option<Picture>,
    /// It has only been laid on the sheet so far.
    #[serde(default)]
    pub loose: bool,
    /// The print has its even columns low, so each of its columns has the next number here.
    #[serde(default)]
    pub shifted: bool,
}

/// The picture of each side of a counter, under the key that [`sides`] gives it.
pub type Faces = BTreeMap<String, Picture>;

/// A picture from a module or a counter sheet, for the owner to give to a counter.
#[derive(Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Pooled {
    pub name: String,
    pub front: Picture,
    pub back: Option<Picture>,
}

/// Each side of each counter, under its key: `US-1AD`, and `US-1AD/2` for its back.
pub fn sides(engine: &dyn Engine) -> Vec<(String, Counter)> {
    let mut seen = BTreeMap::new();
    let keyed = |counter: Counter| match *seen
        .entry(counter.id)
        .and_modify(|times| *times += 1)
        .or_insert(1)
    {
        1 => (counter.id.to_string(), counter),
        side => (format!("{}/{side}", counter.id), counter),
    };
    engine.counter_sheet().into_iter().map(keyed).collect()
}

/// Map units to one unit of the sheet. A game may draw its spaces larger than its file has them.
fn scale(map: &Value, board: &Board) -> f64 {
    let both = |place: &fieldpost_rules::scene::Place| {
        let written =
            map.get("area")?.get(place.id.as_str())?.get("centre")?.get(0)?.as_integer()?;
        (written > 0).then_some((written, place.centre.x))
    };
    let farthest = board.places.iter().filter_map(both).max();
    farthest
        .map_or(1.0, |(written, drawn)| (f64::from(drawn) / written as f64 * 10.0).round() / 10.0)
}

/// A map, whatever it says of its source.
fn terrain(components: &Components) -> Option<toml::Table> {
    let mut map = documents::one(components, MAP).ok()?;
    map.remove("source");
    Some(map)
}

impl Set {
    fn picture_path(&self, Picture(name): &Picture) -> std::path::PathBuf {
        if name == FIRST_SCAN {
            self.folder.join(name)
        } else {
            self.folder.join("pictures").join(name)
        }
    }

    /// Keeps a picture. `name` need only end as its kind of file does.
    pub fn keep_picture(&self, name: &str, bytes: &[u8]) -> Result<Picture> {
        let unknown = || Fault::new(format!("{name} is not a picture that a browser can show"));
        let picture =
            Picture(format!("{:.20}.{}", Hash::of(bytes), media(name).ok_or_else(unknown)?.0));
        disk::cache(&self.picture_path(&picture), bytes, Access::Anyone).map(|()| picture)
    }

    pub fn picture_url(&self, picture: &Picture) -> Result<String> {
        let bytes = disk::read(&self.picture_path(picture), LARGE_FILE)?;
        let (_, kind) = media(&picture.0).unwrap_or_default();
        Ok(format!(
            "data:image/{kind};base64,{}",
            base64::engine::general_purpose::STANDARD.encode(bytes)
        ))
    }

    pub fn pool(&self) -> Vec<Pooled> {
        read_json(&self.folder.join(POOL))
    }

    /// A picture that is there already is replaced, since it may have gained a back.
    pub fn add_to_pool(&self, more: Vec<Pooled>) -> Result<()> {
        let mut pool = self.pool();
        pool.retain(|old| !more.iter().any(|new| new.front == old.front && new.name == old.name));
        pool.extend(more);
        disk::write(&self.folder.join(POOL), json(&pool), Access::Anyone)
    }

    /// A game with this set's counters. While other files have mistakes, it has the built-in ones in their place.
    pub fn with_own_counters(&self) -> Option<std::sync::Arc<dyn Engine>> {
        let terms = self.about.terms(None, &[]).ok()?;
        load(self.about.id, &self.components, &terms).ok().or_else(|| {
            let mut components = Components::built_in(&self.about);
            components.0.insert(COUNTERS.to_owned(), self.components.0.get(COUNTERS)?.clone());
            load(self.about.id, &components, &terms).ok()
        })
    }

    pub fn rename_faces(&mut self, renames: &BTreeMap<String, String>) {
        let renamed = |(key, picture): (String, Picture)| {
            let id = key.split('/').next().unwrap_or_default();
            (renames.get(id).map_or_else(|| key.clone(), |new| key.replacen(id, new, 1)), picture)
        };
        self.faces = std::mem::take(&mut self.faces).into_iter().map(renamed).collect();
    }

    /// The scan, as it lies on a game's board.
    fn scan(&self, board: &Board) -> Result<Scan> {
        let missing = || {
            Fault::new(format!("{} holds no aligned scan", self.folder.display()))
                .help("add one in the desk's workshop")
        };
        let fit = self.fit.as_ref().filter(|fit| !fit.loose).ok_or_else(missing)?;
        let scale = scale(&documents::one(&self.components, MAP)?.into(), board);
        Ok(Scan {
            url: self.picture_url(&fit.picture)?,
            size: fit.size,
            matrix: fit.matrix.map(|one| one * scale),
        })
    }

    /// All its pictures, for an owner who asks for them by name.
    pub fn art(&self, board: &Board) -> Result<Art> {
        let (scan, faces) = (self.scan(board), self.pictured_counters());
        Ok(Art { scan: if faces.is_empty() { Some(scan?) } else { scan.ok() }, faces })
    }

    fn pictured_counters(&self) -> Vec<(Counter, String)> {
        let engine =
            Some(self).filter(|set| !set.faces.is_empty()).and_then(Self::with_own_counters);
        let pictured =
            |(key, counter)| Some((counter, self.picture_url(self.faces.get(&key)?).ok()?));
        engine.iter().flat_map(|engine| sides(&**engine)).filter_map(pictured).collect()
    }
}

/// What a game shows of its owner's sets for that title. A scan lies only under the very map that was entered from it.
pub fn for_game(mut sets: Vec<Set>, components: &Components, engine: &dyn Engine) -> Art {
    let shared = |set: &Set| {
        set.components.0.iter().filter(|(name, text)| components.0.get(*name) == Some(text)).count()
    };
    sets.order_by(|set| std::cmp::Reverse(shared(set)));
    let is_its_map = |set: &&Set| {
        let map = || terrain(&set.components);
        set.fit.as_ref().is_some_and(|fit| fit.background)
            && map() == terrain(components)
            && map() != terrain(&Components::built_in(&set.about))
    };
    let scan = sets.iter().filter(is_its_map).find_map(|set| set.scan(&engine.board()).ok());
    let faces = sets.iter().map(Set::pictured_counters).find(|faces| !faces.is_empty());
    Art { scan, faces: faces.unwrap_or_default() }
}
