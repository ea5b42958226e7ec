//! What a map that loads may still lack. A picture under the sheet hides such gaps, and a game would be ruled wrongly.

use std::collections::BTreeSet;

use toml::{Table, Value};

use crate::documents::{self, MAP, items};
use crate::layers;
use crate::renames::some_of;
use fieldpost_rules::words::{count, spoken};
use fieldpost_rules::{About, Components};

const NO_COUNTRY: &str = "none";
const WATER: [&str; 3] = ["sea", "water", "lake"];

fn entries<'a>(map: &'a Table, key: &str) -> impl Iterator<Item = (&'a String, &'a Value)> {
    map.get(key).and_then(Value::as_table).into_iter().flatten()
}

/// The word of each hex in a layer, row by row.
fn layer<'a>(map: &'a Table, name: &str) -> Vec<(String, &'a str)> {
    let hexes = map.get(name).into_iter().flat_map(layers::hexes);
    hexes.map(|(hex, _, word)| (hex, word.and_then(Value::as_str).unwrap_or(NO_COUNTRY))).collect()
}

fn stateless_land(map: &Table) -> Vec<String> {
    let both = layer(map, "country").into_iter().zip(layer(map, "terrain"));
    let lost = both
        .filter(|((_, country), (_, ground))| *country == NO_COUNTRY && !WATER.contains(ground));
    lost.map(|((hex, _), _)| hex).collect()
}

fn countries(map: &Table) -> BTreeSet<&str> {
    layer(map, "country")
        .into_iter()
        .map(|(_, word)| word)
        .filter(|word| *word != NO_COUNTRY)
        .collect()
}

fn areas(map: &Table) -> BTreeSet<&str> {
    let filled = entries(map, "areas").filter(|(_, hexes)| items(Some(hexes)).next().is_some());
    filled.map(|(name, _)| name.as_str()).collect()
}

fn unlinked_spaces(map: &Table) -> BTreeSet<&str> {
    let chains = entries(map, "links").flat_map(|(_, chains)| items(Some(chains)));
    let linked: BTreeSet<&str> =
        chains.flat_map(|chain| items(Some(chain))).filter_map(Value::as_str).collect();
    entries(map, "area").map(|(id, _)| id.as_str()).filter(|id| !linked.contains(id)).collect()
}

/// A warning for each kind of thing that the built-in map has and this one lacks.
pub fn warnings(about: &About, components: &Components) -> Vec<String> {
    let (Ok(own), Ok(model)) =
        (documents::one(components, MAP), documents::one(&Components::built_in(about), MAP))
    else {
        return Vec::new();
    };
    let (mut warnings, land) = (Vec::new(), stateless_land(&own));
    if land.len() > stateless_land(&model).len() {
        let many = count(land.len(), "place");
        warnings.push(format!("The map has land in no country in {many}: {}.", some_of(land)));
    }
    for (words, lacking) in [
        ("No hex is in", &countries(&model) - &countries(&own)),
        ("No hex is marked for", &areas(&model) - &areas(&own)),
        ("No link leads to", &unlinked_spaces(&own) - &unlinked_spaces(&model)),
    ] {
        let names: Vec<String> = lacking.into_iter().map(spoken).collect();
        warnings.extend((!names.is_empty()).then(|| format!("{words} {}.", some_of(names))));
    }
    warnings
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(title: &str, change: impl Fn(&mut Value)) -> Vec<String> {
        let about =
            crate::all_titles().iter().map(|one| one.about()).find(|one| one.id == title).unwrap();
        let mut components = Components::built_in(&about);
        let mut map = documents::one(&components, MAP).unwrap().into();
        change(&mut map);
        documents::write(&mut components, MAP, map).unwrap();
        warnings(&about, &components)
    }

    #[test]
    fn a_missing_country_an_empty_area_and_a_lone_space_are_named() {
        crate::all_titles().iter().for_each(|one| assert_eq!(of(one.about().id, |_| {}), [""; 0]));
        let found = of("back-to-iraq", |map| {
            let legend = map["country"]["legend"].as_table_mut().unwrap();
            *legend.iter_mut().find(|(_, word)| word.as_str() == Some("iran")).unwrap().1 =
                "none".into();
            map["areas"]["road-exits"] = Value::Array(Vec::new());
        });
        assert!(found[0].starts_with("The map has land in no country"), "{found:?}");
        assert_eq!(found[1..], ["No hex is in Iran.", "No hex is marked for Road exits."]);
        let found = of("race-to-baghdad", |map| {
            let copy = map["area"]["basrah"].clone();
            map["area"].as_table_mut().unwrap().insert("atlantis".to_owned(), copy);
        });
        assert_eq!(found, ["No link leads to Atlantis."]);
    }
}
