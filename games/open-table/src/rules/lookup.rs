//! Finding what a player means among names that the host made up.

use fieldpost_rules::names::{fold, suggest};
use fieldpost_rules::{Fault, Name};

/// Whether two names are the same but for letter case and the spaces around them.
pub fn same(one: &str, other: &str) -> bool {
    let (one, other) = (one.trim(), other.trim());
    one.eq_ignore_ascii_case(other) || !one.is_ascii() && one.to_lowercase() == other.to_lowercase()
}

/// Everything that has the name. Accents and punctuation count only where they tell two apart, as in "+1" and "-1".
pub fn all<'a, T: PartialEq>(
    what: &str,
    name: &Name,
    known: impl Iterator<Item = (&'a str, T)> + Clone,
) -> Result<Vec<T>, Fault> {
    let typed = name.as_str();
    let having = |test: &dyn Fn(&str) -> bool| {
        let mut found: Vec<T> =
            known.clone().filter(|(name, _)| test(name)).map(|(_, thing)| thing).collect();
        found.dedup();
        Some(found).filter(|found| !found.is_empty())
    };
    // A sign or a mark between digits is no slip of the pen: 3:1 is not 31.
    let folded = Some(fold(typed)).filter(|folded| folded.contains(char::is_alphabetic));
    having(&|name| same(name, typed))
        .or_else(|| having(&|name| folded.as_ref().is_some_and(|folded| fold(name) == *folded)))
        .ok_or_else(|| {
            let mut names: Vec<&str> = known.clone().map(|(name, _)| name).collect();
            names.dedup();
            Fault::new(format!("there is no {what} {typed:?}"))
                .help(suggest(typed, names))
                .word(name)
        })
}

/// The one thing that has the name.
pub fn one<'a, T: PartialEq>(
    what: &str,
    name: &Name,
    known: impl Iterator<Item = (&'a str, T)> + Clone,
) -> Result<T, Fault> {
    let mut found = all(what, name, known)?;
    found.pop().filter(|_| found.is_empty()).ok_or_else(|| {
        Fault::new(format!("{:?} could be more than one {what}", name.as_str()))
            .help("give its id")
            .word(name)
    })
}

/// The thing that has this id, or else the one that has this name. `known` gives each one's id and name.
pub fn by_id_or_name<'a, T: PartialEq + Copy>(
    what: &str,
    name: &Name,
    known: impl Iterator<Item = ([&'a str; 2], T)> + Clone,
) -> Result<T, Fault> {
    let exact = known.clone().find(|([id, _], _)| same(id, name.as_str())).map(|(_, thing)| thing);
    let names = known.flat_map(|(names, thing)| names.map(|name| (name, thing)));
    exact.map_or_else(|| one(what, name, names), Ok)
}
