//! Card lists and charts from spreadsheets, pasted or saved, for a game whose host makes up its components.

use super::revise::revise;
use super::sheets::Row;
use super::{cells, csv_text};
use fieldpost_engine::{Title, title};
use fieldpost_ledger::{Error, Result};
use fieldpost_rules::kit::{CARD_COUNT, CARD_NAME, Kit, List, ListKind};
use fieldpost_rules::{About, Components, Fault};

const CARD_TEXT: &str = "text";
/// The headings that mean something, each with the words that people use for it.
const HEADINGS: [(&str, &[&str]); 3] = [
    (CARD_NAME, &["name", "card name", "title", "card", "chit"]),
    (CARD_COUNT, &["count", "copies", "quantity", "qty"]),
    (CARD_TEXT, &["text", "effect", "description"]),
];
const DELIMITERS: [u8; 3] = *b"\t;,";

fn unguarded(cell: &str) -> &str {
    cell.trim().strip_prefix('\'').unwrap_or(cell.trim())
}

/// Reads a deck or a chart. Cells may be parted by tabs, as they are when pasted, or by semicolons or commas.
pub fn read(kind: ListKind, name: &str, text: &str) -> Result<List> {
    let text = text
        .strip_prefix("sep=")
        .and_then(|rest| rest.split_once('\n'))
        .map_or(text, |(_, rest)| rest);
    let readings = DELIMITERS.iter().map(|delimiter| csv_text::rows(text, *delimiter));
    let readings: Vec<Vec<Row>> = readings.collect::<Result<_>>()?;
    let rows = match kind {
        ListKind::Deck => deck(readings),
        ListKind::Chart => chart(readings)?,
    };
    if rows.len() < 2 && (kind == ListKind::Chart || rows.is_empty()) {
        return Err(Fault::new(format!("the {kind} {name:?} has no rows")).into());
    }
    csv_text::check_length(rows.len())?;
    Ok(List { kind, name: name.trim().to_owned(), rows })
}

fn cells_of(mut rows: Vec<Row>) -> Vec<Vec<String>> {
    csv_text::drop_blank_columns(&mut rows);
    rows.iter()
        .map(|(_, cells)| cells.iter().map(|cell| unguarded(cell).to_owned()).collect())
        .collect()
}

/// With no row of headings, each line is a card: its name, and after a tab its text.
fn deck(mut readings: Vec<Vec<Row>>) -> Vec<Vec<String>> {
    let means = |cell: &String, words: &[&str]| {
        words.iter().any(|word| unguarded(cell).eq_ignore_ascii_case(word))
    };
    let [(_, names), ..] = HEADINGS;
    let is_head = |(_, cells): &Row| cells.iter().any(|cell| means(cell, names));
    let width = |rows: &Vec<Row>, at: usize| rows.get(at).map_or(0, |(_, cells)| cells.len());
    // A title may stand above the headings.
    let headed =
        readings.iter().filter_map(|rows| Some((rows, rows.iter().take(5).position(is_head)?)));
    let headed = headed
        .filter(|(rows, at)| *at == 0 || width(rows, *at) > 1)
        .rev()
        .max_by_key(|(rows, at)| width(rows, *at));
    let Some((rows, at)) = headed else {
        let rows = cells_of(readings.swap_remove(0));
        let row = |cells: Vec<String>| {
            cells.split_first().map(|(name, rest)| vec![name.clone(), rest.join(" ")])
        };
        let head = (!rows.is_empty()).then(|| vec![CARD_NAME.to_owned(), CARD_TEXT.to_owned()]);
        return head.into_iter().chain(rows.into_iter().filter_map(row)).collect();
    };
    let mut rows = cells_of(rows.iter().skip(at).cloned().collect());
    let widest = rows.iter().map(Vec::len).max().unwrap_or(0);
    if let Some(head) = rows.first_mut() {
        for (heading, words) in HEADINGS {
            let column =
                words.iter().find_map(|word| head.iter().position(|cell| means(cell, &[word])));
            column
                .and_then(|at| head.get_mut(at))
                .into_iter()
                .for_each(|cell| *cell = heading.to_owned());
        }
        head.resize(widest, String::new());
        for (number, cell) in (1..).zip(head).filter(|(_, cell)| cell.is_empty()) {
            *cell = format!("column {number}");
        }
    }
    drop_total(&mut rows);
    rows
}

/// A last row called Total that adds up the counts is no card.
fn drop_total(rows: &mut Vec<Vec<String>>) {
    let [head, cards @ .., last] = &rows[..] else { return };
    let column = head.iter().position(|heading| heading == CARD_COUNT);
    let count = |row: &Vec<String>| row.get(column?)?.parse::<u32>().ok().map(u64::from);
    let is_total = |cell: &String| cell.to_lowercase().starts_with("total");
    let sum = cards.iter().map(|row| count(row).unwrap_or(1)).sum();
    if last.iter().any(is_total) && count(last) == Some(sum) && cards.len() > 1 {
        rows.pop();
    }
}

/// The first row that is as wide as any has the headings, and each row below it starts with its roll.
fn chart(readings: Vec<Vec<Row>>) -> Result<Vec<Vec<String>>> {
    let filled = |rows: &Vec<Row>| rows.iter().filter(|(_, cells)| cells.len() > 1).count();
    let mut rows = readings.into_iter().rev().max_by_key(filled).unwrap_or_default();
    let widest = rows.iter().map(|(_, cells)| cells.len()).max().unwrap_or(0);
    rows.drain(..rows.iter().position(|(_, cells)| cells.len() == widest).unwrap_or(0));
    for (index, (number, row)) in rows.iter_mut().enumerate() {
        for (column, cell) in
            row.iter_mut().enumerate().filter(|(column, _)| index == 0 || *column == 0)
        {
            *cell = cells::heading(cell)
                .map_err(|fault| cells::fault_at(*number, column + 1, fault))?;
        }
    }
    Ok(cells_of(rows))
}

/// The kind and the name in `deck.events.csv`, whatever a browser has added to it, as in `deck.events (1).csv`.
pub fn named_by(file: &str) -> Option<(ListKind, &str)> {
    let (kind, rest) = file.split_once('.')?;
    let stem = rest.rsplit_once('.').map_or(rest, |(stem, _)| stem);
    let is_copy = |(_, tail): &(&str, &str)| {
        tail.strip_suffix(')').is_some_and(|number| number.parse::<u8>().is_ok())
    };
    Some((
        kind.to_lowercase().parse().ok()?,
        stem.rsplit_once(" (").filter(is_copy).map_or(stem, |(name, _)| name),
    ))
}

/// The name and the text of a list's CSV file.
pub fn export(list: &List) -> Result<(String, String)> {
    let rows: Vec<Vec<String>> =
        list.rows.iter().map(|row| row.iter().map(|cell| cells::guard(cell)).collect()).collect();
    let name = list.name.replace(|letter: char| "\\:*?\"<>|".contains(letter), "_");
    Ok((format!("{}.{name}.csv", list.kind), csv_text::write(&rows)?))
}

/// What these components hold, if their game takes lists.
pub fn kit(about: &About, components: &Components) -> Option<Kit> {
    title(about.id).ok()?.kit(components)
}

/// The first game that takes lists.
pub fn taker() -> Result<About> {
    let mut all = fieldpost_engine::titles().iter().map(|title| title.about());
    let found = all.find(|about| kit(about, &Components::built_in(about)).is_some());
    found.ok_or_else(|| Error::usage(Fault::new("no game takes decks and charts of your own")))
}

/// Takes a kit into the components. A file that someone has laid out or commented keeps that.
pub fn take_in(about: &About, components: &Components, kit: &Kit) -> Result<Components> {
    let title: &dyn Title = title(about.id)?;
    let (mut new, built_in) = (title.with_kit(components, kit)?, Components::built_in(about));
    let plain = title.with_kit(components, &Kit::default()).unwrap_or_default();
    for (name, text) in &mut new.0 {
        let old = components
            .0
            .get(name)
            .filter(|old| ![&plain, &built_in].iter().any(|made| made.0.get(name) == Some(old)));
        if let Some(old) = old {
            let unreadable = |error: toml::de::Error| Fault::new(error.message());
            *text = revise(old, text.parse().map_err(unreadable)?)?;
        }
    }
    Ok(new)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rows(kind: ListKind, text: &str) -> String {
        read(kind, "x", text)
            .unwrap()
            .rows
            .iter()
            .map(|row| row.join("|"))
            .collect::<Vec<_>>()
            .join("\n")
    }

    #[test]
    fn a_card_list_reads_the_same_however_it_was_saved() {
        let wanted = "name|count|text|Ops\nParis, at last|2|Hold; or not|4";
        for text in [
            "Card\tQty\tEffect\tOps\r\nParis, at last\t2\tHold; or not\t4\r\n",
            "Our cards,,,\n\n,Name,Copies,Text,Ops\n,\"Paris, at last\",2,Hold; or not,4\n,,,,\n",
            "sep=;\nTITLE;count;description;Ops\nParis, at last;2;\"Hold; or not\";4",
        ] {
            assert_eq!(rows(ListKind::Deck, text), wanted, "{text:?}");
        }
        assert_eq!(
            rows(ListKind::Deck, "Rain, heavy\n\nMud\tNo roads\n"),
            "name|text\nRain, heavy|\nMud|No roads"
        );
        assert_eq!(rows(ListKind::Deck, "name,qty\na,2\nb,1\nTotal,3"), "name|count\na|2\nb|1");
    }

    #[test]
    fn a_chart_is_found_under_its_title_and_its_odds_are_mended() {
        let text = "Combat;;\n;01:02;3:01:00 AM\n'1-2;AE;\n3+;EX;DE, advance\n";
        assert_eq!(rows(ListKind::Chart, text), "|1:2|3:1\n1-2|AE\n3+|EX|DE, advance");
        let dated = read(ListKind::Chart, "x", "roll,1:1\n2-Jan,AE\n").unwrap_err().to_string();
        assert!(
            dated.starts_with("row 2, column 1: the spreadsheet has turned this cell into a date"),
            "{dated}"
        );
    }

    #[test]
    fn a_file_is_named_for_its_list() {
        assert_eq!(named_by("Deck.events (1).CSV"), Some((ListKind::Deck, "events")));
        assert_eq!(named_by("events.csv"), None);
    }
}
