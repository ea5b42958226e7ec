//! A module's named regions as the spaces of a map.

use std::collections::BTreeSet;

use toml::{Table, Value};

use super::board::Region;
use crate::documents;
use crate::renames::id_for;
use fieldpost_rules::names::fold;

const LONGEST_SIDE: f64 = 10_000.0;
const MOST_SPACES: usize = 1_000;
const MOST_CORNERS: usize = 60;

fn numbers(pair: [f64; 2], zoom: f64) -> Value {
    pair.map(|one| (one * zoom).round() as i64).to_vec().into()
}

/// The parts of a chain of links that lie between spaces that are still there.
fn remains(chain: &Value, spaces: &Table) -> Vec<Value> {
    let is_gone = |id: &Value| id.as_str().is_none_or(|id| !spaces.contains_key(id));
    let parts = chain.as_array().into_iter().flat_map(|ids| ids.split(is_gone));
    parts.filter(|part| part.len() > 1).map(|part| part.to_vec().into()).collect()
}

/// Puts the regions in place of the map's spaces. One that has the name of a space keeps that space's facts and links.
/// Gives how many did, and the sheet's units to a pixel, which leave each space as much room as before.
pub fn lay_out(map: &mut Table, regions: &[Region], [width, height]: [f64; 2]) -> (usize, f64) {
    let old = map.get("area").and_then(Value::as_table).cloned().unwrap_or_default();
    let sides = documents::items(map.get("size")).filter_map(Value::as_integer);
    let room = sides.map(|side| side as f64).product::<f64>()
        * (regions.len() as f64 / old.len().max(1) as f64).max(1.0);
    let zoom = (room.max(1e6) / (width * height)).sqrt().min(LONGEST_SIDE / width.max(height));
    let (mut spaces, mut names, mut known) = (Table::new(), BTreeSet::new(), 0);
    for region in regions.iter().filter(|one| names.insert(fold(&one.name))).take(MOST_SPACES) {
        let is_it = |(id, space): &(&String, &Value)| {
            documents::names(space)
                .chain([id.as_str()])
                .any(|name| fold(name) == fold(&region.name))
        };
        let same = old
            .iter()
            .find(is_it)
            .and_then(|(id, space)| Some((id.clone(), space.as_table()?.clone())));
        let is_known = same.is_some();
        let (id, mut space) = same.unwrap_or_else(|| {
            let fields = [("name", region.name.clone().into()), ("facts", Table::new().into())];
            (
                id_for(&region.name),
                fields.into_iter().map(|(key, value)| (key.to_owned(), value)).collect(),
            )
        });
        space.insert("centre".to_owned(), numbers(region.centre, zoom));
        space.remove("outline");
        if !region.outline.is_empty() {
            let corners =
                region.outline.iter().step_by(region.outline.len().div_ceil(MOST_CORNERS));
            space.insert(
                "outline".to_owned(),
                corners.map(|point| numbers(*point, zoom)).collect::<Vec<_>>().into(),
            );
        }
        if !id.is_empty() && !spaces.contains_key(&id) {
            spaces.insert(id, space.into());
            known += usize::from(is_known);
        }
    }
    for (_, chains) in map.get_mut("links").and_then(Value::as_table_mut).into_iter().flatten() {
        *chains = chains
            .as_array()
            .into_iter()
            .flatten()
            .flat_map(|chain| remains(chain, &spaces))
            .collect::<Vec<_>>()
            .into();
    }
    map.insert("area".to_owned(), spaces.into());
    map.insert("size".to_owned(), numbers([width, height], zoom));
    map.insert("scenery".to_owned(), Value::Array(Vec::new()));
    (known, zoom)
}
