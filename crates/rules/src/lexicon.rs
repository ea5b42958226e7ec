//! The names that a game's stored tables may hold, so that a misspelt one can be refused.

use std::borrow::Cow;
use std::fmt::Display;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{DeserializeOwned, value};

use crate::names::suggest;
use crate::{Fault, SortedMap, SortedSet};

/// The schema of a type that is stored as text. A map's schema keeps nothing of its keys but their
/// pattern, so in the schemas of what the referee writes the pattern carries the type's name.
pub fn text_schema(generator: &SchemaGenerator, name: &str, pattern: &str) -> Schema {
    let pattern = match generator.contract().is_serialize() {
        true => format!("(?<{name}>{pattern})"),
        false => pattern.to_owned(),
    };
    json_schema!({ "type": "string", "pattern": pattern })
}

/// What may be written for one type that is stored as text.
pub struct Words {
    /// What players call such a thing.
    pub noun: &'static str,
    read: fn(&str) -> Option<String>,
    /// Without a list, anything that can be read will do.
    known: Option<SortedSet<String>>,
}

impl Words {
    /// The text as the referee would store it.
    pub fn stored(&self, text: &str) -> Result<String, Fault> {
        let is_known = |read: &String| self.known.as_ref().is_none_or(|all| all.contains(read));
        (self.read)(text).filter(is_known).ok_or_else(|| Fault {
            help: self.known.as_ref().map(|all| suggest(text, all.iter().map(String::as_str))),
            ..Fault::new(format!("there is no {} {text:?}", self.noun))
        })
    }
}

/// The words for each type that a game stores as text, and the names of its decisions.
pub struct Lexicon {
    /// The decisions that take orders. The others are the triggers of its vocabulary.
    pub phases: &'static [&'static str],
    types: SortedMap<Cow<'static, str>, Words>,
}

fn reread<T: DeserializeOwned + Display>(text: &str) -> Option<String> {
    let text = value::StrDeserializer::<value::Error>::new(text);
    T::deserialize(text).ok().as_ref().map(T::to_string)
}

impl Lexicon {
    pub fn new(phases: &'static [&'static str]) -> Self {
        Self { phases, types: SortedMap::new() }
    }

    /// Adds a type whose values are exactly these, such as the units.
    pub fn listed<T: JsonSchema + DeserializeOwned + Display>(
        mut self,
        noun: &'static str,
        all: impl IntoIterator<Item = T>,
    ) -> Self {
        let known = Some(all.into_iter().map(|one| one.to_string()).collect());
        self.types.insert(T::schema_name(), Words { noun, read: reread::<T>, known });
        self
    }

    /// Adds a type that may have any value that it can read, such as odds.
    pub fn open<T: JsonSchema + DeserializeOwned + Display>(mut self, noun: &'static str) -> Self {
        self.types.insert(T::schema_name(), Words { noun, read: reread::<T>, known: None });
        self
    }

    /// The words for the type whose [`text_schema`] has this pattern.
    pub fn words(&self, pattern: &str) -> Option<&Words> {
        let (name, _) = pattern.strip_prefix("(?<")?.split_once('>')?;
        self.types.get(name)
    }
}
