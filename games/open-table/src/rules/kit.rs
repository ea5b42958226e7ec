//! `table.toml` as lists of rows, and back: how spreadsheets and modules get in.

use std::collections::BTreeMap;

use fieldpost_rules::kit::{CARD_NAME, Kit, List, ListKind};
use fieldpost_rules::names::fold;
use fieldpost_rules::words::join;
use fieldpost_rules::{Components, Fault, Flaw, Name, SortedMap, SortedSet};

use super::cards::{Deck, MOST_CARDS};
use super::equipment::Equipment;
use super::lookup::same;
use super::table_file::{COUNT, ChartEntry, DeckEntry, FILE, TEXT, TableFile};
use super::table_text::write;

const LONGEST_ID: usize = 28;

/// A name as a short id: "AP Deck" gives "ap-deck".
fn slug(name: &str, otherwise: &str) -> String {
    let words = name.split(|letter: char| !letter.is_alphanumeric()).map(fold);
    let id: String =
        join(words.filter(|word| !word.is_empty()), "-").chars().take(LONGEST_ID).collect();
    Some(id.trim_end_matches('-')).filter(|id| !id.is_empty()).unwrap_or(otherwise).to_owned()
}

fn fresh_id<'a>(name: &str, kind: ListKind, taken: impl Iterator<Item = &'a Name> + Clone) -> Name {
    let stem = slug(name, &kind.to_string());
    let numbered = (2..).map(|number: u32| format!("{stem}-{number}"));
    let mut ids = [stem.clone()].into_iter().chain(numbered);
    Name::of(ids.find(|id| taken.clone().all(|other| !other.is(id))).unwrap_or_default())
}

pub fn of(components: &Components) -> Option<Kit> {
    let file: TableFile = components.parse(FILE).ok()?;
    let decks =
        file.deck.iter().filter_map(|entry| Deck::read(entry).ok()).map(|deck| deck_list(&deck));
    let sides = file.sides.iter().map(|side| slug(side, "side")).collect();
    let lists = decks.chain(file.chart.iter().map(chart_list)).collect();
    Some(Kit { title: file.title, sides, lists })
}

fn deck_list(deck: &Deck) -> List {
    let keys: SortedSet<&str> =
        deck.faces.values().flat_map(|face| face.numbers.keys()).map(String::as_str).collect();
    let head = [CARD_NAME, COUNT, TEXT].into_iter().chain(keys.iter().copied()).map(str::to_owned);
    let rows = deck.kinds.iter().filter_map(|card| {
        let face = deck.faces.get(card)?;
        let numbers = keys.iter().map(|key| face.numbers.get(*key).cloned().unwrap_or_default());
        Some(
            [card.name().to_owned(), face.copies.to_string(), face.text.clone()]
                .into_iter()
                .chain(numbers)
                .collect(),
        )
    });
    List {
        kind: ListKind::Deck,
        name: deck.id.to_string(),
        rows: [head.collect()].into_iter().chain(rows).collect(),
    }
}

fn chart_list(chart: &ChartEntry) -> List {
    let cells = |cells: &[Name]| cells.iter().map(Name::to_string).collect::<Vec<_>>();
    let columns =
        if chart.columns.is_empty() { vec!["result".to_owned()] } else { cells(&chart.columns) };
    let head = [vec!["roll".to_owned()], columns].concat();
    let rows = [head].into_iter().chain(chart.rows.iter().map(|row| cells(row))).collect();
    List { kind: ListKind::Chart, name: chart.id.to_string(), rows }
}

pub fn take_in(components: &Components, kit: &Kit) -> Result<Components, Fault> {
    let flawed = |flaws: Vec<Flaw>| Fault::new(join(flaws.iter().map(|flaw| &flaw.message), "; "));
    let mut file: TableFile = components.parse(FILE).map_err(flawed)?;
    file.title = kit.title.clone().or(file.title);
    if !kit.sides.is_empty() {
        file.sides.clone_from(&kit.sides);
    }
    for list in &kit.lists {
        let named = |fault: Fault| Fault {
            message: format!("the {} {:?}: {fault}", list.kind, list.name),
            ..fault
        };
        match list.kind {
            ListKind::Deck => take_deck(&mut file.deck, list).map_err(named)?,
            ListKind::Chart => take_chart(&mut file.chart, list),
        }
    }
    let components = Components([(FILE.to_owned(), write(&file))].into());
    Equipment::load(&components, false, &[]).map_err(flawed)?;
    Ok(components)
}

fn is_called(list: &List, id: &Name, name: Option<&String>) -> bool {
    same(name.map_or(id.as_str(), String::as_str), &list.name) || id.as_str() == list.name
}

/// Rows of one name that differ are different cards, so the later ones are numbered: "Reserves (2)".
fn take_deck(decks: &mut Vec<DeckEntry>, list: &List) -> Result<(), Fault> {
    let (head, rows) =
        list.rows.split_first().map_or((&[][..], &[][..]), |(head, rows)| (&head[..], rows));
    let (mut cards, mut kinds) =
        (Vec::new(), BTreeMap::<String, Vec<(String, SortedMap<String, Name>)>>::new());
    for row in rows {
        let filled = head.iter().zip(row).filter(|(_, cell)| !cell.trim().is_empty());
        let mut details: SortedMap<String, Name> =
            filled.map(|(key, cell)| (key.trim().to_owned(), Name::of(cell.trim()))).collect();
        let nameless = || Fault::new(format!("the row {:?} has no {CARD_NAME}", join(row, ", ")));
        let name = details.remove(CARD_NAME).ok_or_else(nameless)?.to_string();
        let copies = details.remove(COUNT).map_or(Ok(1), |count| {
            count.as_str().parse::<usize>().map_err(|_| {
                Fault::new(format!("the {COUNT} of {name:?} is {:?}, not a number", count.as_str()))
            })
        })?;
        if copies.saturating_add(cards.len()) > MOST_CARDS {
            return Err(Fault::new(format!("a table may have at most {MOST_CARDS} cards")));
        }
        let alike = kinds.entry(name.to_lowercase()).or_default();
        let label = match (alike.iter().find(|(_, other)| *other == details), alike.len()) {
            (Some((label, _)), _) => label.clone(),
            (None, 0) => name,
            (None, before) => format!("{name} ({})", before + 1),
        };
        cards.extend(std::iter::repeat_n(Name::of(&label), copies));
        if copies > 0 && alike.iter().all(|(other, _)| *other != label) {
            alike.push((label, details));
        }
    }
    let details =
        kinds.into_values().flatten().filter(|(_, details)| !details.is_empty()).collect();
    match decks.iter_mut().find(|deck| is_called(list, &deck.id, deck.name.as_ref())) {
        Some(deck) => (deck.cards, deck.details) = (cards, details),
        None => {
            let id = fresh_id(&list.name, list.kind, decks.iter().map(|deck| &deck.id));
            let name = Some(list.name.clone()).filter(|name| name != id.as_str());
            decks.push(DeckEntry { id, name, cards, reshuffle: false, details });
        }
    }
    Ok(())
}

fn take_chart(charts: &mut Vec<ChartEntry>, list: &List) {
    let width = list.rows.first().map_or(0, Vec::len);
    // A spreadsheet leaves off the blank cells at the end of a row.
    let cells = |row: &Vec<String>| -> Vec<Name> {
        let blanks = std::iter::repeat_n("", width.saturating_sub(row.len()));
        row.iter().map(|cell| cell.trim()).chain(blanks).map(Name::of).collect()
    };
    let columns = list.rows.iter().take(1).flat_map(cells).skip(1).collect();
    let rows = list.rows.iter().skip(1).map(cells).collect();
    match charts.iter_mut().find(|chart| is_called(list, &chart.id, chart.name.as_ref())) {
        Some(chart) => (chart.columns, chart.rows) = (columns, rows),
        None => {
            let id = fresh_id(&list.name, list.kind, charts.iter().map(|chart| &chart.id));
            let name = Some(list.name.clone()).filter(|name| name != id.as_str());
            charts.push(ChartEntry { id, name, columns, rows, better: None });
        }
    }
}
