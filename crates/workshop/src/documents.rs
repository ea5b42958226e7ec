//! Component files as values, and the way to one value in them.

use std::collections::BTreeMap;
use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use toml::de::DeValue;
use toml::{Table, Value};

use super::revise::revise;
use fieldpost_ledger::{Error, Result};
use fieldpost_rules::{Components, Fault, Source, reading};

pub const MAP: &str = "map.toml";
pub const COUNTERS: &str = "counters.toml";
const SOURCE: &str = "source";

/// Each file that is TOML, as a table.
pub type Documents = BTreeMap<String, Value>;

/// One step down into a file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Step {
    Index(usize),
    Key(String),
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Index(index) => (index + 1).fmt(f),
            Self::Key(key) => key.fmt(f),
        }
    }
}

impl From<&str> for Step {
    fn from(key: &str) -> Self {
        Self::Key(key.to_owned())
    }
}

pub fn keys(path: &[String]) -> Vec<Step> {
    path.iter().cloned().map(Step::Key).collect()
}

pub fn extended(path: &[Step], step: impl Into<Step>) -> Vec<Step> {
    path.iter().cloned().chain([step.into()]).collect()
}

pub fn of(components: &Components) -> Documents {
    let parsed = |(file, text): (&String, &String)| {
        Some((file.clone(), Value::Table(reading::document(text).ok()?)))
    };
    components.0.iter().filter_map(parsed).collect()
}

pub fn one(components: &Components, file: &str) -> Result<Table> {
    let text = components.0.get(file).map_or("", String::as_str);
    reading::document(text).map_err(|problems| Error::refused(problems).in_text(text).in_file(file))
}

pub fn at<'a>(value: &'a Value, path: &[Step]) -> Option<&'a Value> {
    path.iter().try_fold(value, |value, step| match step {
        Step::Index(index) => value.get(index),
        Step::Key(key) => value.get(key),
    })
}

/// The items of a list. Any other value has none.
pub(crate) fn items(list: Option<&Value>) -> impl Iterator<Item = &Value> {
    list.and_then(Value::as_array).into_iter().flatten()
}

/// A place's name, and then its aliases.
pub(crate) fn names(place: &Value) -> impl Iterator<Item = &str> {
    place.get("name").into_iter().chain(items(place.get("aliases"))).filter_map(Value::as_str)
}

pub fn at_mut<'a>(value: &'a mut Value, path: &[Step]) -> Option<&'a mut Value> {
    path.iter().try_fold(value, |value, step| match step {
        Step::Index(index) => value.get_mut(index),
        Step::Key(key) => value.get_mut(key),
    })
}

/// Sets a value, making the tables above it, or takes it out. False if the path leads nowhere.
pub fn put(document: &mut Value, path: &[Step], new: Option<Value>) -> bool {
    match (document, path, new) {
        (document, [], Some(new)) => *document = new,
        (Value::Table(table), [Step::Key(key)], None) => drop(table.remove(key)),
        (Value::Array(items), [Step::Index(index)], None) if *index < items.len() => {
            items.remove(*index);
        }
        (Value::Table(table), [Step::Key(key), rest @ ..], new) => {
            return put(table.entry(key).or_insert(Table::new().into()), rest, new);
        }
        (Value::Array(items), [Step::Index(index), rest @ ..], new) => {
            return items.get_mut(*index).is_some_and(|item| put(item, rest, new));
        }
        _ => return false,
    }
    true
}

/// Makes a file hold a document, and keeps its comments.
pub fn write(components: &mut Components, file: &str, document: Value) -> Result<()> {
    match (components.0.get_mut(file), document) {
        (Some(text), Value::Table(table)) => *text = revise(text, table)?,
        _ => return Err(Fault::new(format!("{file:?} is no component that can hold this")).into()),
    }
    Ok(())
}

/// Changes one value of a file.
pub fn change(
    components: &mut Components,
    file: &str,
    path: &[Step],
    new: Option<Value>,
) -> Result<()> {
    let mut document = Value::Table(one(components, file)?);
    if !put(&mut document, path, new) {
        return Err(Fault::new(format!("{file} no longer has what was to be changed")).into());
    }
    write(components, file, document)
}

/// A file or table that says where its values come from.
#[derive(Serialize, JsonSchema)]
pub struct Part {
    pub file: String,
    pub path: Vec<String>,
    pub source: Source,
}

impl Part {
    pub fn mark(&self, components: &mut Components, source: Source) -> Result<()> {
        let path = extended(&keys(&self.path), SOURCE);
        change(components, &self.file, &path, Value::try_from(source).ok())
    }
}

pub fn parts(documents: &Documents) -> Vec<Part> {
    fn gather(file: &str, path: Vec<String>, value: &Value, found: &mut Vec<Part>) {
        let source = value.get(SOURCE).and_then(|source| source.clone().try_into().ok());
        found.extend(source.map(|source| Part {
            file: file.to_owned(),
            path: path.clone(),
            source,
        }));
        for (key, inner) in value.as_table().into_iter().flatten().filter(|(_, one)| one.is_table())
        {
            gather(file, [path.clone(), vec![key.clone()]].concat(), inner, found);
        }
    }
    let mut found = Vec::new();
    documents.iter().for_each(|(file, document)| gather(file, Vec::new(), document, &mut found));
    found
}

/// The path of the innermost key or value at a place in a file's text.
pub fn path_at(text: &str, offset: usize) -> Vec<Step> {
    fn search(value: &DeValue<'_>, offset: usize) -> Option<Vec<Step>> {
        let inside = |step: Step, holds: bool, inner: &DeValue<'_>| {
            let rest = search(inner, offset).or(holds.then(Vec::new))?;
            Some([vec![step], rest].concat())
        };
        match value {
            DeValue::Table(table) => table.iter().find_map(|(key, inner)| {
                let holds = key.span().contains(&offset) || inner.span().contains(&offset);
                inside(Step::Key(key.get_ref().to_string()), holds, inner.get_ref())
            }),
            DeValue::Array(items) => items.iter().enumerate().find_map(|(index, item)| {
                inside(Step::Index(index), item.span().contains(&offset), item.get_ref())
            }),
            _ => None,
        }
    }
    let table = reading::parse(text).ok().map(|table| DeValue::Table(table.into_inner()));
    table.and_then(|table| search(&table, offset)).unwrap_or_default()
}
