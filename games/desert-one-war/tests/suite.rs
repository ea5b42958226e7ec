//! The rule cases and the conformance suite.

use std::path::Path;

use fieldpost_desert_one_war::DesertOneWar;
use fieldpost_engine::TitleOf;
use fieldpost_engine::cases::CaseFile;
use fieldpost_rules::{Components, Rules};
use fieldpost_testkit::picking;

#[cfg(test)]
mod strong;

fieldpost_testkit::suite!(DesertOneWar);

/// An owner's own counters may have numbers for ids, and a number may also be a hex.
#[test]
fn a_unit_whose_id_looks_like_a_hex_is_moved_and_offered() {
    let renamed = |text: &str| text.replace("\"INF\"", "\"0909\"").replace("INF =", "0909 =");
    let small = Path::new(env!("CARGO_MANIFEST_DIR")).join("cases/small");
    let mut components = Components::built_in(&DesertOneWar::ABOUT);
    for (name, text) in &mut components.0 {
        *text = renamed(&std::fs::read_to_string(small.join(name)).unwrap());
    }
    let cases = renamed(include_str!("../cases/movement.toml"));
    let file: CaseFile = toml::from_str(&cases).unwrap();
    let title = TitleOf::<DesertOneWar> { watcher: Some(picking::can_be_picked) };
    for (case, trial) in file.cases.iter().zip(file.try_all(&title, &components)) {
        let unmet = case.expect.as_ref().unwrap().unmet(&trial.unwrap());
        assert_eq!(unmet.join("\n"), "", "{}", case.name);
    }
    assert!(cases.contains("move = [\"0909\"]"));
    assert_eq!(picking::unreached().join("\n"), "");
}
