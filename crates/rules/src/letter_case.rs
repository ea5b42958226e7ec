//! Reading TOML whose keys and fixed words are in another letter case. Names and ids are left as typed.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::Range;

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::deserializer::Node;
use crate::mistakes::{Kind, Mistake};

/// Each costs one more reading of the file.
const MOST_SPELLINGS: usize = 100;

/// Lowers the keys of a player's file: those at the top, in its orders, and in their conditions.
pub fn lower_keys(table: &mut DeTable<'_>) {
    rename_keys(table, &|key| key.contains(char::is_uppercase).then(|| key.to_lowercase()));
    for (key, value) in table.iter_mut() {
        match (key.get_ref().as_ref(), value.get_mut()) {
            ("if" | "unless", DeValue::Table(condition)) => lower_keys(condition),
            ("order" | "standing", DeValue::Array(blocks)) => {
                for block in blocks.iter_mut() {
                    if let DeValue::Table(block) = block.get_mut() {
                        lower_keys(block);
                    }
                }
            }
            _ => {}
        }
    }
}

/// Reads a component, correcting each key or choice that `T` knows in another letter case.
pub fn read<T: DeserializeOwned>(mut table: Spanned<DeTable<'_>>) -> Result<T, Mistake> {
    let mut tries = 0..MOST_SPELLINGS;
    loop {
        match Node::table(table.get_ref(), table.span()).read() {
            Err(mistake) if tries.next().is_some() && corrects(table.get_mut(), &mistake) => {}
            read => return read,
        }
    }
}

/// Mends a mistake, if it is only one of letter case.
fn corrects(table: &mut DeTable<'_>, mistake: &Mistake) -> bool {
    let (Kind::UnknownKey { typed, known } | Kind::UnknownChoice { typed, known }) = mistake.kind()
    else {
        return false;
    };
    let meant = known.iter().find(|word| typed.eq_ignore_ascii_case(word));
    meant.map(|meant| respell(table, typed, meant, mistake.span().unwrap_or_default())).is_some()
}

/// Corrects a word wherever it is a key, and wherever it is a value of the same key as at `found`.
fn respell(table: &mut DeTable<'_>, typed: &str, meant: &str, found: Range<usize>) {
    let mut keys = Vec::new();
    each_value(table, &mut |key, value| {
        if value.get_ref().as_str() == Some(typed) && found.contains(&value.span().start) {
            keys.push(key.to_owned());
        }
    });
    let rename = |key: &str| (key == typed).then(|| meant.to_owned());
    rename_keys(table, &rename);
    each_value(table, &mut |key, value| match value.get_mut() {
        DeValue::Table(inner) => rename_keys(inner, &rename),
        DeValue::String(text) if text == typed && keys.iter().any(|one| one == key) => {
            *text = Cow::Owned(meant.to_owned());
        }
        _ => {}
    });
}

type Visit<'v, 'a> = &'v mut dyn FnMut(&str, &mut Spanned<DeValue<'a>>);

fn each_value<'a>(table: &mut DeTable<'a>, visit: Visit<'_, 'a>) {
    fn within<'a>(key: &str, value: &mut Spanned<DeValue<'a>>, visit: Visit<'_, 'a>) {
        visit(key, value);
        match value.get_mut() {
            DeValue::Table(table) => each_value(table, visit),
            DeValue::Array(items) => items.iter_mut().for_each(|item| within(key, item, visit)),
            _ => {}
        }
    }
    table.iter_mut().for_each(|(key, value)| within(key.get_ref(), value, visit));
}

/// A key keeps its spelling if the table has the new one too, so that no value is lost.
fn rename_keys(table: &mut DeTable<'_>, rename: &dyn Fn(&str) -> Option<String>) {
    if table.keys().all(|key| rename(key.get_ref()).is_none()) {
        return;
    }
    let mut taken: BTreeSet<String> = table.keys().map(|key| key.get_ref().to_string()).collect();
    for (mut key, value) in std::mem::take(table) {
        if let Some(new) = rename(key.get_ref()).filter(|new| taken.insert(new.clone())) {
            *key.get_mut() = Cow::Owned(new);
        }
        table.insert(key, value);
    }
}
