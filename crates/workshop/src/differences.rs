//! How one set of components differs from another, in an owner's words.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;
use toml::Value;

use super::{documents, layers};
use fieldpost_rules::Components;
use fieldpost_rules::words::{join, spoken};

#[derive(Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Difference {
    /// Such as "Map".
    pub part: String,
    /// Such as "terrain, hex 3131".
    pub what: String,
    pub was: Option<String>,
    pub now: Option<String>,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}: ", self.part, self.what)?;
        match (&self.was, &self.now) {
            (Some(was), Some(now)) => write!(f, "{was} becomes {now}"),
            (was, now) => write!(
                f,
                "{} {}",
                if was.is_some() { "loses" } else { "gains" },
                join(was.iter().chain(now), "")
            ),
        }
    }
}

/// The parts of a value, each under its name.
type Entries = Vec<(String, Value)>;

fn told(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => join(items.iter().map(told), ", "),
        Value::Table(table) => {
            join(table.iter().map(|(key, inner)| format!("{key} {}", told(inner))), "; ")
        }
        _ => value.to_string(),
    }
}

/// A layer of the map, hex by hex.
fn hexes(layer: &Value) -> Entries {
    let entry = |(hex, letter, word): (String, char, Option<&Value>)| {
        (format!("hex {hex}"), word.cloned().unwrap_or_else(|| letter.to_string().into()))
    };
    layers::hexes(layer).into_iter().map(entry).collect()
}

/// A table of results, cell by cell.
fn cells(table: &Value) -> Entries {
    let (columns, mut entries): (Vec<_>, _) =
        (documents::items(table.get("columns")).map(told).collect(), Vec::new());
    for (number, row) in (1..).zip(documents::items(table.get("rows"))) {
        for (index, cell) in super::sheets::cells_of(row).into_iter().enumerate() {
            let column = columns.get(index).cloned().unwrap_or((index + 1).to_string());
            entries.push((format!("row {number}, column {column}"), cell));
        }
    }
    entries
}

/// Roads and rivers, hexside by hexside, however they are cut into lines.
fn hexsides(lines: &[Value]) -> Entries {
    let mut sides = BTreeMap::<String, BTreeSet<String>>::new();
    for line in lines {
        let hexes: Vec<String> = documents::items(line.get("hexes")).map(told).collect();
        let pairs = hexes
            .windows(2)
            .map(|pair| pair.join("/"))
            .chain(documents::items(line.get("hexsides")).map(told));
        let what = ["kind", "name"].into_iter().filter_map(|key| line.get(key)).map(told);
        let what = join(what, " ");
        for pair in pairs {
            let ends: BTreeSet<String> = pair.split('/').map(|hex| format!("{hex:0>4}")).collect();
            sides.entry(join(ends, "/")).or_default().insert(what.clone());
        }
    }
    sides.into_iter().map(|(pair, all)| (pair, join(all, ", ").into())).collect()
}

/// Rows go by their ids or names if each has its own, and else by their numbers.
fn rows(items: &[Value]) -> Entries {
    let named = |key: &str| {
        let names: Vec<String> = items.iter().filter_map(|item| item.get(key).map(told)).collect();
        (names.iter().collect::<BTreeSet<_>>().len() == items.len()).then_some(names)
    };
    let names = ["id", "name", "hex"].into_iter().find_map(named);
    let names =
        names.unwrap_or_else(|| (1..=items.len()).map(|number| format!("row {number}")).collect());
    names.into_iter().zip(items.iter().cloned()).collect()
}

fn entries(value: &Value) -> Option<Entries> {
    let is_line = |item: &Value| item.get("hexes").or(item.get("hexsides")).is_some();
    match value {
        Value::Table(table) if table.contains_key("legend") => Some(hexes(value)),
        Value::Table(table) => {
            let is_cells = |key: &String, inner: &Value| key == "rows" && inner.is_array();
            let others = table.clone().into_iter().filter(|(key, inner)| !is_cells(key, inner));
            Some(others.chain(cells(value)).collect())
        }
        Value::Array(items) if items.iter().all(is_line) => Some(hexsides(items)),
        Value::Array(items) if items.iter().all(Value::is_table) => Some(rows(items)),
        _ => None,
    }
}

/// What a long list has lost and gained, unless only its order has changed.
fn members(old: &Value, new: &Value) -> Option<[Option<String>; 2]> {
    let set = |value: &Value| {
        let all: BTreeSet<String> = value.as_array()?.iter().map(told).collect();
        (all.len() == value.as_array()?.len()).then_some(all)
    };
    let (old, new) =
        set(old).zip(set(new)).filter(|(old, new)| old != new && old.len().max(new.len()) > 6)?;
    let only = |one: &BTreeSet<String>, other| {
        Some(join(one.difference(other), "; ")).filter(|all| !all.is_empty())
    };
    Some([only(&old, &new), only(&new, &old)])
}

fn compare(
    part: &str,
    path: &[String],
    old: Option<&Value>,
    new: Option<&Value>,
    found: &mut Vec<Difference>,
) {
    let mut note = |was, now| {
        found.push(Difference { part: part.to_owned(), what: path.join(", "), was, now })
    };
    let both = old.zip(new);
    if old == new {
    } else if let Some((old, new)) = both.and_then(|(old, new)| entries(old).zip(entries(new))) {
        let [was, is] = [&old, &new]
            .map(|all| all.iter().map(|(key, one)| (key, one)).collect::<BTreeMap<_, _>>());
        for (key, _) in old.iter().chain(new.iter().filter(|(key, _)| !was.contains_key(key))) {
            let (old, new) = (was.get(key).copied(), is.get(key).copied());
            if old != new {
                compare(part, &[path, &[key.replace('_', " ")]].concat(), old, new, found);
            }
        }
    } else if let Some([lost, gained]) = both.and_then(|(old, new)| members(old, new)) {
        lost.into_iter().for_each(|lost| note(Some(lost), None));
        gained.into_iter().for_each(|gained| note(None, Some(gained)));
    } else {
        note(old.map(told), new.map(told));
    }
}

/// Comments and layout make no difference.
pub fn between(old: &Components, new: &Components) -> Vec<Difference> {
    let (before, after, mut found) = (documents::of(old), documents::of(new), Vec::new());
    for (file, text) in old.0.iter().filter(|(file, text)| new.0.get(*file) != Some(text)) {
        let part = spoken(file.trim_end_matches(".toml"));
        match before.get(file).zip(after.get(file)) {
            Some((old, new)) => compare(&part, &[], Some(old), Some(new), &mut found),
            None => {
                let state = |is_read: bool| {
                    Some(
                        if is_read { "a sound file" } else { "a file that is not TOML" }.to_owned(),
                    )
                };
                let (was, now) =
                    (state(before.contains_key(file)), state(after.contains_key(file)));
                found.push(Difference {
                    part,
                    what: format!("all {} lines", text.lines().count()),
                    was,
                    now,
                });
            }
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_correction_is_told_by_hex_counter_and_cell() {
        let set = |map: &str, counters: &str, charts: &str| {
            let files = [("map.toml", map), ("counters.toml", counters), ("charts.toml", charts)];
            Components(files.map(|(name, text)| (name.to_owned(), text.to_owned())).into())
        };
        let map = "road = [{ kind = 'road', hexes = ['0101', '0102', '0202'] }]\n\
            [terrain]\nlegend = { '.' = 'clear', r = 'rough' }\nrows = ['..', '..']";
        let counters = "unit = [{ id = 'A', full = '1-2-3' }, { id = 'B', full = '4-4-4' }]";
        let charts = "[attack]\ncolumns = ['1:1', '2:1']\nrows = [['AE', 'DR'], ['DR', 'DE']]";
        let new = set(
            &map.replace("'..']", "'r .']").replace("'0101', '0102', '0202'", "'0202', '0102'"),
            "# Turned round.\nunit = [{ id = 'B', full = '4-4-5' }, { id = 'A', full = '1-2-3' }]",
            &charts.replace("'DE'", "'EX'"),
        );
        let told: Vec<String> =
            between(&set(map, counters, charts), &new).iter().map(ToString::to_string).collect();
        assert_eq!(
            told,
            [
                "Charts: attack, row 2, column 2:1: DE becomes EX",
                "Counters: unit, B, full: 4-4-4 becomes 4-4-5",
                "Map: road, 0101/0102: loses road",
                "Map: terrain, hex 0102: clear becomes rough",
            ]
        );
    }
}
