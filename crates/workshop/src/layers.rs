//! A layer of a hex map, such as its terrain: rows of letters under a legend.

use toml::Value;

use super::documents::items;

/// Each hex's number and letter, row by row, with the word that the legend has for that letter.
pub fn hexes(layer: &Value) -> Vec<(String, char, Option<&Value>)> {
    let (legend, mut hexes) = (layer.get("legend"), Vec::new());
    for (row, written) in (1..).zip(items(layer.get("rows"))) {
        let text = written.as_str().map_or_else(|| written.to_string(), str::to_owned);
        for (column, letter) in (1..).zip(text.chars().filter(|letter| !letter.is_whitespace())) {
            let word = legend.and_then(|legend| legend.get(letter.to_string()));
            hexes.push((format!("{column:02}{row:02}"), letter, word));
        }
    }
    hexes
}
