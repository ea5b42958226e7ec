//! Rows of cells as CSV, written for spreadsheets and read as spreadsheets save them.

use super::sheets::Row;
use fieldpost_ledger::{Error, Result};
use fieldpost_rules::Fault;
use fieldpost_rules::reading;

/// More rows than this could not fit in a component file.
pub const MOST_ROWS: usize = 10_000;

/// It starts with a byte-order mark, without which Excel does not read UTF-8.
pub fn write(rows: &[Vec<String>]) -> Result<String> {
    let mut writer = csv::WriterBuilder::new()
        .flexible(true)
        .terminator(csv::Terminator::CRLF)
        .quote_style(csv::QuoteStyle::NonNumeric)
        .from_writer(Vec::new());
    let failed = |error: csv::Error| Error::trouble(Fault::new(error.to_string()));
    rows.iter().try_for_each(|row| writer.write_record(row)).map_err(failed)?;
    Ok(format!("\u{feff}{}", String::from_utf8_lossy(&writer.into_inner().unwrap_or_default())))
}

/// The rows that are not blank, without their trailing blank cells, and numbered as a spreadsheet shows them.
pub fn rows(text: &str, delimiter: u8) -> Result<Vec<Row>> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text.as_bytes());
    let (mut rows, mut record, mut number) = (Vec::new(), csv::StringRecord::new(), 0);
    while reader.read_record(&mut record).map_err(|error| Fault::new(error.to_string()))? {
        // The reader passes over empty lines, and a record's position is where it began to look.
        let start = record.position().map_or(0, |position| position.byte() as usize);
        number += line_breaks_around(text, start) + u64::from(number == 0);
        let filled = record.iter().enumerate().filter(|(_, cell)| !cell.trim().is_empty());
        if let Some((last, _)) = filled.last() {
            rows.push((number, record.iter().take(last + 1).map(str::to_owned).collect()));
        }
    }
    Ok(rows)
}

/// The length of the run of line breaks at a place in a text.
fn line_breaks_around(text: &str, at: usize) -> u64 {
    const BREAKS: [char; 2] = ['\r', '\n'];
    let (before, after) = text.split_at_checked(at).unwrap_or_default();
    let run =
        before.trim_end_matches(BREAKS).len()..text.len() - after.trim_start_matches(BREAKS).len();
    text.get(run).map_or(0, |run| run.len() - run.matches("\r\n").count()) as u64
}

/// Takes out the columns that are blank from top to bottom, such as a margin.
pub fn drop_blank_columns(rows: &mut [Row]) {
    let mut filled = vec![false; rows.iter().map(|(_, cells)| cells.len()).max().unwrap_or(0)];
    for (_, cells) in rows.iter() {
        filled.iter_mut().zip(cells).for_each(|(any, cell)| *any |= !cell.trim().is_empty());
    }
    for (_, cells) in rows {
        let mut columns = filled.iter();
        cells.retain(|_| columns.next() == Some(&true));
    }
}

/// The text of a saved sheet.
pub fn decode(bytes: &[u8]) -> Result<String, Fault> {
    let text = match bytes.starts_with(b"PK\x03\x04") {
        true => Err(Fault::new("this is a workbook, not a CSV file")),
        false => reading::decode(bytes),
    };
    text.map_err(|fault| fault.help("save it as \"CSV UTF-8\""))
}

pub fn check_length(rows: usize) -> Result<(), Fault> {
    if rows > MOST_ROWS {
        return Err(Fault::new(format!("this sheet has values in more than {MOST_ROWS} rows"))
            .help("clear any column that was filled down below the table"));
    }
    Ok(())
}
