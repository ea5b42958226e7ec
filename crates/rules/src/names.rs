//! Names as players type them, and finding what they mean.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{self, Deserializer, SeqAccess, Visitor};
use serde::{Deserialize, Serialize};

use super::Fault;

const MOST_NAMES: usize = 500;

/// A name, word or hex number from a player's file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Name(String);

impl Name {
    pub fn of(text: impl ToString) -> Self {
        Self(text.to_string())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether this is `word`, in any letter case.
    pub fn is(&self, word: &str) -> bool {
        self.0.trim().eq_ignore_ascii_case(word)
    }

    /// Whether this is `result`, or a range such as `7+` that holds it.
    pub fn covers(&self, result: &str) -> bool {
        let range = || self.0.parse::<crate::span::Span>().ok().zip(result.parse().ok());
        self.is(result) || range().is_some_and(|(range, number)| range.contains(number))
    }

    /// Checks that this is one of `words`, which are names for a `what`.
    pub fn among<'a>(
        &self,
        what: &str,
        words: impl IntoIterator<Item = &'a str> + Clone,
    ) -> Result<&'a str, Fault> {
        words.clone().into_iter().find(|word| self.is(word)).ok_or_else(|| {
            Fault::new(format!("there is no {what} {:?}", self.0))
                .help(suggest(&self.0, words))
                .word(self)
        })
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// A list of names. A single name may stand without brackets.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Names(pub Vec<Name>);

impl Names {
    pub fn of<T: ToString>(items: impl IntoIterator<Item = T>) -> Self {
        Self(items.into_iter().map(Name::of).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> std::slice::Iter<'_, Name> {
        self.0.iter()
    }

    /// Looks up every name, dropping repeats.
    pub fn resolve<T: PartialEq>(
        &self,
        find: impl Fn(&Name) -> Result<T, Fault>,
    ) -> Result<Vec<T>, Fault> {
        let mut found = Vec::new();
        for name in self.iter() {
            let one = find(name)?;
            if !found.contains(&one) {
                found.push(one);
            }
        }
        Ok(found)
    }

    /// The fault of each name that cannot be looked up.
    pub fn faults<T>(&self, find: impl Fn(&Name) -> Result<T, Fault>) -> Vec<Fault> {
        self.iter().filter_map(|name| find(name).err()).collect()
    }
}

/// The first choice that works, or else the fault of the first.
pub fn first_that_works<T>(
    choices: &Names,
    attempt: impl Fn(&Name) -> Result<T, Fault>,
) -> Result<T, Fault> {
    let mut first = None;
    for name in choices.iter() {
        match attempt(name) {
            Ok(done) => return Ok(done),
            Err(fault) => drop(first.get_or_insert(Fault {
                word: fault.word.clone().or(Some(name.to_string())),
                ..fault
            })),
        }
    }
    Err(first.unwrap_or_else(|| Fault::new("the order lists no choices")))
}

struct NameVisitor;

impl Visitor<'_> for NameVisitor {
    type Value = Name;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("one name in quotes, or a number")
    }

    fn visit_str<E>(self, text: &str) -> Result<Name, E> {
        Ok(Name::of(text))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Name, E> {
        Ok(Name::of(number))
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(NameVisitor)
    }
}

struct NamesVisitor;

impl<'de> Visitor<'de> for NamesVisitor {
    type Value = Names;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a name, or a list of names in square brackets")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Names, E> {
        Ok(Names::of([text]))
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Names, E> {
        Ok(Names::of([number]))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Names, A::Error> {
        let names = Vec::deserialize(de::value::SeqAccessDeserializer::new(list))?;
        if names.len() > MOST_NAMES {
            return Err(de::Error::custom(format!("a list may hold at most {MOST_NAMES} names")));
        }
        Ok(Names(names))
    }
}

impl<'de> Deserialize<'de> for Names {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(NamesVisitor)
    }
}

impl JsonSchema for Name {
    fn schema_name() -> Cow<'static, str> {
        "Name".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["string", "integer"] })
    }
}

impl JsonSchema for Names {
    fn schema_name() -> Cow<'static, str> {
        "Names".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let name = generator.subschema_for::<Name>();
        json_schema!({ "anyOf": [name, { "type": "array", "items": name }] })
    }
}

/// A name without its letter case, accents, spaces and punctuation.
pub fn fold(name: &str) -> String {
    let mut plain = deunicode::deunicode(name);
    plain.retain(|letter| letter.is_ascii_alphanumeric());
    plain.make_ascii_lowercase();
    plain
}

/// "Did you mean" the nearest of `known`, or the whole list if it is short.
pub fn suggest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const LONGEST_LIST: usize = 16;
    suggest_among(typed, known.into_iter().collect(), LONGEST_LIST)
}

/// Like [`suggest`], for the words of a file format, which no report lists.
pub fn suggest_key<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    suggest_among(typed, known.into_iter().collect(), usize::MAX)
}

/// The one of `known` that a slip of the pen could have turned into `typed`.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_NAME: usize = 64;
    let typed: String = fold(typed).chars().take(LONGEST_NAME).collect();
    let distance = |name: &&str| {
        let name = fold(name);
        let edits = strsim::damerau_levenshtein(&typed, &name);
        if typed.len() >= 3 && name.contains(&typed) { edits.min(2) } else { edits }
    };
    known.into_iter().min_by_key(distance).filter(|name| distance(name) <= (typed.len() / 3).max(2))
}

fn suggest_among(typed: &str, known: Vec<&str>, longest_list: usize) -> String {
    match nearest(typed, known.iter().copied()) {
        Some(name) => format!("did you mean {name:?}?"),
        None if known.is_empty() => "there are none".to_owned(),
        None if known.len() <= longest_list => format!("choose from {}", known.join(", ")),
        None => "`fieldpost report` lists the names in this game".to_owned(),
    }
}

/// Finds things by any of their names, however the name is spelled.
#[derive(Clone, Debug)]
pub struct Gazetteer<T> {
    what: &'static str,
    entries: BTreeMap<String, (String, T)>,
}

impl<T: Copy + PartialEq> Gazetteer<T> {
    /// An empty index of things called a `what` in messages.
    pub fn new(what: &'static str) -> Self {
        Self { what, entries: BTreeMap::new() }
    }

    /// Adds a name. Returns false if it already means something else.
    pub fn add(&mut self, name: &str, thing: T) -> bool {
        self.entries.entry(fold(name)).or_insert_with(|| (name.to_owned(), thing)).1 == thing
    }

    pub fn get(&self, name: &Name) -> Option<T> {
        self.entries.get(&fold(name.as_str())).map(|(_, thing)| *thing)
    }

    /// Like [`Self::get`], with the nearest name in its fault.
    pub fn find(&self, name: &Name) -> Result<T, Fault> {
        self.get(name).ok_or_else(|| {
            let known = self.entries.values().map(|(name, _)| name.as_str());
            Fault::new(format!("there is no {} called {:?}", self.what, name.as_str()))
                .help(suggest(name.as_str(), known))
                .word(name)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn places() -> Gazetteer<u8> {
        let mut places = Gazetteer::new("place");
        places.add("Basrah", 1);
        places.add("Ar Ramadi", 2);
        places
    }

    #[test]
    fn case_accents_and_punctuation_do_not_matter() {
        assert_eq!(places().find(&Name::of("BAṢRAH")), Ok(1));
        assert_eq!(places().find(&Name::of("ar-ramādī")), Ok(2));
        assert_eq!(places().find(&Name::of("Ar Rama\u{304}di\u{304}")), Ok(2));
    }

    #[test]
    fn a_near_miss_gets_a_suggestion() {
        for (typed, meant) in [("Basrha", "Basrah"), ("Ramadi", "Ar Ramadi")] {
            let fault = places().find(&Name::of(typed)).unwrap_err();
            assert_eq!(fault.help, Some(format!("did you mean {meant:?}?")));
        }
    }
}
