//! A set's sheets as files: finding, exporting and importing them.

use std::collections::BTreeSet;

use toml::Table;

use super::cells;
pub use super::csv_text::decode;
use super::csv_text::{check_length, drop_blank_columns, rows, write};
use super::documents::{self, one as document};
use super::locating::Imported;
use super::renames::{self, Followed};
use super::sheets::{self, Row, Sheet};
use fieldpost_engine::title;
use fieldpost_ledger::{Error, Result};
use fieldpost_rules::names::suggest;
use fieldpost_rules::reading::MOST_PROBLEMS;
use fieldpost_rules::{About, Components, Fault};

pub fn all(about: &About, components: &Components) -> Result<Vec<Sheet>> {
    let of = |file: &String| Ok(of_file(about, file, &document(components, file)?));
    Ok(components.0.keys().map(of).collect::<Result<Vec<_>>>()?.concat())
}

pub(crate) fn of_file(about: &About, file: &str, document: &Table) -> Vec<Sheet> {
    let built_in = about.components.iter().find(|(name, _)| *name == file);
    sheets::of(file, document, built_in.and_then(|(_, text)| text.parse().ok()).unwrap_or_default())
}

/// The sheets of the files that can be read.
fn readable(about: &About, components: &Components) -> Vec<Sheet> {
    let of = |file: &String| Some(of_file(about, file, &document(components, file).ok()?));
    components.0.keys().filter_map(of).flatten().collect()
}

/// The sheet that a file is named for, whatever a browser or a person has added to the end of that name.
pub fn find(about: &About, components: &Components, name: &str) -> Result<Sheet> {
    let sheets = readable(about, components);
    let names: Vec<String> = sheets.iter().map(Sheet::name).collect();
    let found = sheets
        .into_iter()
        .filter(|sheet| name.to_lowercase().starts_with(&sheet.name().to_lowercase()))
        .max_by_key(|sheet| sheet.name().len());
    Ok(found.ok_or_else(|| {
        Fault::new(format!("{name} is not named for one of the sheets"))
            .help(suggest(name.trim_end_matches(".csv"), names.iter().map(String::as_str)))
    })?)
}

pub fn export(components: &Components, sheet: &Sheet) -> Result<String> {
    write(&sheet.rows(&document(components, &sheet.file)?))
}

/// The rows from the headings on. Finding those settles the delimiter, and passes over any title above them.
fn from_headings(text: &str, known: &[String]) -> Result<Vec<Row>> {
    let bare = |cell: &String| cells::label(cell).to_lowercase();
    let wanted: BTreeSet<String> = known.iter().map(bare).collect();
    let is_head = |(_, cells): &Row| {
        cells.len() >= known.len().min(2) && cells.iter().any(|cell| wanted.contains(&bare(cell)))
    };
    for delimiter in *b",;\t" {
        let mut rows = rows(text, delimiter)?;
        if let Some(at) = rows.iter().position(is_head) {
            rows.drain(..at);
            drop_blank_columns(&mut rows);
            return Ok(rows);
        }
    }
    let headings = fieldpost_rules::words::list(known.iter().map(bare));
    Err(Fault::new("this file has no row of headings")
        .help(format!("keep the first row of the exported sheet: {headings}"))
        .into())
}

fn refuse(faults: Vec<Fault>) -> Error {
    Error::refused(faults.into_iter().take(MOST_PROBLEMS).map(Into::into).collect())
}

/// Refuses a file whose corner, name or headings are those of another sheet.
fn check_identity(
    about: &About,
    components: &Components,
    sheet: &Sheet,
    name: &str,
    head: &[String],
) -> Result<()> {
    let bare = |cells: &[String]| -> BTreeSet<String> {
        let mended = cells.iter().map(|cell| cells::heading(cell).unwrap_or_default());
        let all = mended.map(|cell| cell.trim_start_matches('\'').to_lowercase());
        all.filter(|cell| !cell.starts_with("row")).collect()
    };
    let fits = |one: &Sheet| {
        document(components, &one.file)
            .is_ok_and(|file| bare(&one.rows(&file).swap_remove(0)) == bare(head))
    };
    let by_headings =
        || (!fits(sheet)).then(|| readable(about, components).into_iter().find(fits)).flatten();
    let named = sheets::named_in(head)
        .or_else(|| find(about, components, name).ok().or_else(by_headings).map(|one| one.name()));
    match named.filter(|named| !named.eq_ignore_ascii_case(&sheet.name())) {
        Some(other) => {
            let fault = Fault::new(format!("this is the sheet {other}, not {}", sheet.name()));
            Err(fault.help("import it there; nothing was changed").into())
        }
        None => Ok(()),
    }
}

/// Gives a sheet these rows, and carries any renaming through the other files.
pub fn fill(
    about: &About,
    components: &mut Components,
    sheet: &Sheet,
    rows: &[Row],
) -> Result<Followed> {
    let (head, body) = rows
        .split_first()
        .filter(|(_, body)| !body.is_empty())
        .ok_or_else(|| Fault::new("this sheet has no rows under its headings"))?;
    check_length(body.len())?;
    let new = sheet.read(&document(components, &sheet.file)?, head, body).map_err(refuse)?;
    let mut changed = components.clone();
    documents::write(&mut changed, &sheet.file, new.into())?;
    let followed = renames::follow(about, components, &mut changed)?;
    *components = changed;
    Ok(followed)
}

/// Takes a saved sheet, which is called `name`, into the components. Nothing changes unless its file still loads.
pub fn import(
    about: &About,
    components: &mut Components,
    sheet: &Sheet,
    (name, bytes): (&str, &[u8]),
) -> Result<Followed> {
    let saved = decode(bytes)?;
    let rows =
        from_headings(&saved, &sheet.rows(&document(components, &sheet.file)?).swap_remove(0));
    let head = rows.iter().flatten().next().map_or(&[][..], |(_, cells)| cells);
    check_identity(about, components, sheet, name, head)?;
    let (rows, mut changed) = (rows?, components.clone());
    let followed = fill(about, &mut changed, sheet, &rows)?;
    let imported = Imported {
        sheet,
        rows: rows.get(1..).unwrap_or_default(),
        old: document(components, &sheet.file)?,
        new: document(&changed, &sheet.file).unwrap_or_default(),
        text: changed.0.get(&sheet.file).map_or("", String::as_str),
    };
    let (title, terms) = (title(about.id)?, about.terms(None, &[])?);
    let own_flaws = |components: &Components| {
        title
            .load(components, &terms)
            .err()
            .unwrap_or_default()
            .into_iter()
            .filter(|flaw| flaw.file == sheet.file)
    };
    let before: Vec<String> = own_flaws(components).map(|flaw| flaw.message).collect();
    let faults: Vec<Fault> = own_flaws(&changed)
        .filter(|flaw| !before.contains(&flaw.message))
        .take(MOST_PROBLEMS)
        .map(|flaw| imported.locate(&flaw))
        .collect();
    if !faults.is_empty() {
        return Err(refuse(faults));
    }
    *components = changed;
    Ok(followed)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::csv_text::MOST_ROWS;

    #[test]
    fn every_sheet_of_every_game_comes_back_unchanged() {
        for about in crate::all_titles().iter().map(|title| title.about()) {
            let components = Components::built_in(&about);
            for sheet in all(&about, &components).unwrap() {
                let (old, rows) = (
                    document(&components, &sheet.file).unwrap(),
                    rows(&export(&components, &sheet).unwrap()[3..], b',').unwrap(),
                );
                let new = sheet
                    .read(&old, &rows[0], &rows[1..])
                    .unwrap_or_else(|faults| panic!("{}: {faults:?}", sheet.name()));
                let differs = old
                    .iter()
                    .find(|(key, value)| new.get(*key) != Some(value))
                    .map(|(key, _)| key);
                assert_eq!(differs, None, "{} of {}", sheet.name(), about.id);
            }
        }
    }

    fn imported(name: &str, edit: impl Fn(String) -> String) -> Result<String, String> {
        let about = crate::all_titles()[0].about();
        let mut components = Components::built_in(&about);
        let sheet = find(&about, &components, name).unwrap();
        let saved = edit(export(&components, &sheet).unwrap());
        import(&about, &mut components, &sheet, ("saved.csv", saved.as_bytes()))
            .map_err(|error| error.to_string())?;
        Ok(components.0.remove(&sheet.file).unwrap())
    }

    #[test]
    fn a_table_saved_with_semicolons_blank_rows_and_times_reads_the_same() {
        let mangle = |text: String| {
            text.replace('"', "")
                .replace(',', ";")
                .replace("'1:2", "01:02")
                .replace("'3:1", "3:01:00 AM")
                .replace("\r\n", ";;\r\n;;;\r\n\r\n")
                .replace('\u{feff}', "sep=;\r\nOur chart, as printed\r\n")
        };
        assert_eq!(
            imported("charts.coalition (1).CSV", mangle),
            imported("charts.coalition", |text| text)
        );
    }

    #[test]
    fn a_table_sorted_the_other_way_reads_the_same() {
        let unchanged = imported("charts.coalition", |text| text);
        let upside_down = |text: String| {
            let (head, body) = text.split_once("\r\n").unwrap();
            [head].into_iter().chain(body.lines().rev()).collect::<Vec<_>>().join("\n")
        };
        assert_eq!(imported("charts.coalition", upside_down), unchanged);
        let mirrored = |text: String| {
            let row = |line: &str| {
                let (label, cells) = line.split_once(',').unwrap();
                format!("{label},{}\n", cells.rsplit(',').collect::<Vec<_>>().join(","))
            };
            text.lines().map(row).collect()
        };
        assert_eq!(imported("charts.coalition", mirrored), unchanged);
        let twice = imported("charts.coalition", |text| text.replace("\n6,", "\n5,"));
        assert!(twice.unwrap_err().contains("from 1 to 6, each once"));
    }

    #[test]
    fn one_sides_table_is_refused_as_the_others() {
        let about = crate::all_titles()[0].about();
        let components = Components::built_in(&about);
        let theirs =
            export(&components, &find(&about, &components, "charts.militant").unwrap()).unwrap();
        // The first release wrote only "row" in the corner.
        for text in [theirs.clone(), theirs.replace("row of charts.militant", "row")] {
            let refusal = imported("charts.coalition", |_| text.clone()).unwrap_err();
            assert!(refusal.starts_with("this is the sheet charts.militant"), "{refusal}");
        }
    }

    /// At a cost for each row that grows with the rows before it, each of these takes minutes.
    #[test]
    fn padding_changes_nothing_and_takes_no_time() {
        let wanted = imported("counters.unit", |text| text);
        let started = std::time::Instant::now();
        for blank in ["\r\n", "\r", ",,,,,,,,\r\n", "\"\", ,\"\"\n"] {
            let padding = blank.repeat(65_536);
            let pad = |text: String| format!("{padding}{}{padding}", &text[3..]);
            assert_eq!(imported("counters.unit", pad), wanted, "{blank:?}");
        }
        for sheet in ["counters.unit", "charts.coalition", "charts.other"] {
            let margin = ",".repeat(1024);
            let pad = |text: String| {
                text[3..].lines().map(|row| format!("{margin}{row}{margin}\n")).collect()
            };
            assert_eq!(imported(sheet, pad), imported(sheet, |text| text), "{sheet}");
        }
        assert!(started.elapsed().as_secs() < 60);
    }

    #[test]
    fn rows_are_numbered_as_a_spreadsheet_shows_them() {
        for end in ["\n", "\r\n", "\r"] {
            let text = "|a||\"two|lines\"|,,|b".replace('|', end);
            let numbers: Vec<u64> = rows(&text, b',').unwrap().iter().map(|row| row.0).collect();
            assert_eq!(numbers, [2, 4, 6], "{end:?}");
        }
    }

    #[test]
    fn a_vast_or_deep_sheet_is_refused() {
        let wide: String = (0..16_000).map(|column| format!(",h{column}")).collect();
        let rows: String = (1..=MOST_ROWS).map(|row| format!("{row}\n")).collect();
        let vast = |_| format!("row of charts.coalition{wide}\n{}", rows);
        assert!(imported("charts.coalition", vast).unwrap_err().contains("this cell is blank"));
        let long = |text| format!("{text}{}", ",,,0\n".repeat(65_536));
        assert!(imported("counters.unit", long).unwrap_err().contains("more than 10000 rows"));
        let deep = |_| format!("id,{}z\nX,1\n", "a.".repeat(50_000));
        assert!(imported("counters.unit", deep).unwrap_err().contains("too long"));
    }

    #[test]
    fn one_edited_counter_leaves_the_comments_and_the_rest_a_stand_in() {
        let text = imported("counters.unit", |text| text.replacen("'9-8-9", "7-7-7", 1)).unwrap();
        assert!(
            text.contains("full = \"7-7-7\"")
                && text.contains("source = \"stand-in\"")
                && text.contains("# Iran: Revolutionary Guards")
        );
    }

    #[test]
    fn a_control_character_is_refused_by_row_and_column() {
        for odd in ["\u{1b}[2J", "\0", "\t", "\n", "\u{202e}"] {
            let edit = |text: String| text.replacen("1st Armored", &format!("1st{odd}Armored"), 1);
            let refusal = imported("counters.unit", edit).unwrap_err();
            assert!(refusal.starts_with("row 2, column name: this cell "), "{refusal:?}");
        }
    }

    #[test]
    fn a_bad_number_is_refused_by_row_and_column() {
        let about = crate::all_titles()[3].about();
        let components = Components::built_in(&about);
        let sheet = find(&about, &components, "counters.unit").unwrap();
        let mut cells = sheet.rows(&document(&components, &sheet.file).unwrap());
        let column = cells[0].iter().position(|heading| heading == "combat").unwrap();
        let mut with = |cell: &str| {
            cells[2][column] = cell.to_owned();
            let saved = write(&cells).unwrap();
            import(&about, &mut components.clone(), &sheet, ("saved.csv", saved.as_bytes()))
        };
        for bad in ["four", "2.5", "99999999999"] {
            let refusal = with(bad).err().unwrap().to_string();
            assert!(refusal.starts_with("row 3, column combat: "), "{refusal}");
        }
        assert!(with("5E+00").is_ok());
    }

    #[test]
    fn mistakes_are_named_by_row() {
        let date = imported("counters.unit", |text| {
            text.replacen("\r\n", "\r\n\r\n", 1).replacen("'9-8-9", "09/08/2009", 1)
        })
        .unwrap_err();
        assert!(
            date.starts_with(
                "row 3, column full: the spreadsheet has turned this cell into a date"
            ),
            "{date}"
        );
        let nation =
            imported("counters.unit", |text| text.replacen("\"us\"", "usa", 1)).unwrap_err();
        assert!(nation.starts_with("row 2: \"usa\" is not one of the choices"), "{nation}");
    }
}
