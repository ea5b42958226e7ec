//! Writing `table.toml`.

use fieldpost_rules::words::join;
use fieldpost_rules::writing::string;
use fieldpost_rules::{Better, Name};

use super::table_file::TableFile;

fn value(name: &Name) -> String {
    let number = name.as_str().parse::<i32>().ok().map(|number| number.to_string());
    number.filter(|number| number == name.as_str()).unwrap_or_else(|| string(name.as_str()))
}

fn row(cells: &[Name]) -> String {
    format!("[{}]", join(cells.iter().map(value), ", "))
}

fn key(name: &str) -> String {
    let is_bare = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric());
    if is_bare { name.to_owned() } else { string(name) }
}

/// A list with one item to a line.
fn column(key: &str, items: impl Iterator<Item = String>) -> String {
    let items: String = items.map(|item| format!("\n  {item},")).collect();
    format!("{key} = [{items}{}]", if items.is_empty() { "" } else { "\n" })
}

fn block(kind: &str, id: &Name, name: Option<&String>) -> Vec<String> {
    let name = name.map(|name| format!("name = {}", string(name)));
    [format!("\n[[{kind}]]"), format!("id = {}", string(id.as_str()))]
        .into_iter()
        .chain(name)
        .collect()
}

/// The file, laid out for a person to edit.
pub fn write(file: &TableFile) -> String {
    let mut lines = vec!["# An open table. docs/games/open-table.md explains each key.".to_owned()];
    lines.extend(file.title.iter().map(|title| format!("title = {}", string(title))));
    if !file.sides.is_empty() {
        lines.push(format!("sides = [{}]", join(file.sides.iter().map(|side| string(side)), ", ")));
    }
    for deck in &file.deck {
        lines.extend(block("deck", &deck.id, deck.name.as_ref()));
        lines.extend(deck.reshuffle.then(|| "reshuffle = true".to_owned()));
        lines.push(column("cards", deck.cards.iter().map(|card| string(card.as_str()))));
        lines.extend((!deck.details.is_empty()).then(|| "\n[deck.details]".to_owned()));
        lines.extend(deck.details.iter().map(|(card, details)| {
            let pairs =
                details.iter().map(|(name, given)| format!("{} = {}", key(name), value(given)));
            format!("{} = {{ {} }}", key(card), join(pairs, ", "))
        }));
    }
    for die in &file.die {
        lines.extend(block("die", &die.id, None));
        lines.push(format!("faces = {}", row(&die.faces)));
    }
    for chart in &file.chart {
        lines.extend(block("chart", &chart.id, chart.name.as_ref()));
        let end = |end| if end == Better::Low { "better = \"low\"" } else { "better = \"high\"" };
        lines.extend(chart.better.map(end).map(str::to_owned));
        lines.push(format!("columns = {}", row(&chart.columns)));
        lines.push(column("rows", chart.rows.iter().map(|cells| row(cells))));
    }
    for track in &file.track {
        lines.extend(block("track", &track.id, track.name.as_ref()));
        let levels = [("start", Some(track.start)), ("least", track.least), ("most", track.most)];
        lines.extend(
            levels.iter().filter_map(|(key, level)| Some(format!("{key} = {}", (*level)?))),
        );
        lines.extend(track.each_seat.then(|| "each_seat = true".to_owned()));
    }
    lines.join("\n") + "\n"
}
