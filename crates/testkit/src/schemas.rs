//! A game's `schemas.json`, made from its types.

use std::path::Path;

use fieldpost_engine::shape::Outline;
use fieldpost_rules::Rules;
use fieldpost_rules::words::join;
use schemars::{JsonSchema, Schema};

/// Compares what the game was built with to its types. `REWRITE=1` writes the file afresh.
pub fn check<G>(folder: &Path, components: Vec<(&str, Schema)>)
where
    G: Rules<Position: JsonSchema, Secrets: JsonSchema, Move: JsonSchema, Ruling: JsonSchema>,
{
    let tables = [
        ("position", Outline::of::<G::Position>().0),
        ("secrets", Outline::of::<G::Secrets>().0),
        ("move", Outline::of::<G::Move>().0),
        ("ruling", Outline::of::<G::Ruling>().0),
    ];
    let all: Vec<_> = components.into_iter().chain(tables).collect();
    let lines = all.iter().map(|(name, schema)| format!("\"{name}\": {}", schema.as_value()));
    let (path, text) = (folder.join("schemas.json"), format!("{{\n{}\n}}\n", join(lines, ",\n")));
    let is_current = G::ABOUT.schemas.lines().eq(text.lines());
    if !is_current && std::env::var_os("REWRITE").is_some() {
        std::fs::write(&path, text).unwrap();
        panic!("{} is written afresh: run the tests again, to build with it", path.display());
    }
    assert!(is_current, "{} is stale: run this test with REWRITE=1", path.display());
    for (name, schema) in all {
        assert_eq!(G::ABOUT.schema(name), schema, "{name}");
    }
}
