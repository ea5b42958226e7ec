//! Finding the row and the column of a saved sheet from which a flaw in its file came.

use toml::{Table, Value};

use super::cells::{self, label};
use super::documents::{self, Step};
use super::sheets::{Form, Row, Sheet};
use fieldpost_rules::{Fault, Flaw};

/// A sheet that has been taken into its file.
pub struct Imported<'a> {
    pub sheet: &'a Sheet,
    /// Those under the headings, as they were saved.
    pub rows: &'a [Row],
    /// The file before.
    pub old: Table,
    /// The file now, and its text.
    pub new: Table,
    pub text: &'a str,
}

fn has_number(value: &Value) -> bool {
    value.is_integer() || documents::items(Some(value)).any(has_number)
}

impl Imported<'_> {
    /// A flaw with its row, and with its column if that holds numbers. Wrong text is quoted, and so is easy to find.
    pub fn locate(&self, flaw: &Flaw) -> Fault {
        let fault = Fault::new(&flaw.message);
        let Some(offset) = flaw.span.as_ref().map(|span| span.start) else { return fault };
        match (self.cell_of_numbers(offset), self.likeliest_row(offset)) {
            (Some((row, column)), _) => cells::fault_at(row, column, fault),
            (None, Some(row)) => Fault::new(format!("row {row}: {}", flaw.message)),
            (None, None) => fault,
        }
    }

    /// The row that has the most in common with a line of the file.
    fn likeliest_row(&self, offset: usize) -> Option<u64> {
        let line = self.text.lines().nth(self.text.get(..offset)?.matches('\n').count())?;
        let shared = |(_, cells): &&Row| {
            cells.iter().filter(|cell| line.contains(&format!("\"{}\"", label(cell)))).count()
        };
        self.rows.iter().max_by_key(shared).filter(|row| shared(row) > 0).map(|row| row.0)
    }

    /// The row and the heading of the cell that gave a place in the file, if its column holds numbers.
    fn cell_of_numbers(&self, offset: usize) -> Option<(u64, String)> {
        let (path, (rows, columns)) =
            (documents::path_at(self.text, offset), self.sheet.paths(&self.new));
        let (down, within) = rows
            .iter()
            .enumerate()
            .find_map(|(at, row)| Some((at, path.strip_prefix(&row[..])?)))?;
        let (across, column) = columns.iter().enumerate().find_map(|(at, column)| {
            Some((at, column.as_deref().filter(|column| within.starts_with(column))?))
        })?;
        // The values that are left over share a column, and nothing else.
        let alike = if self.sheet.form == Form::Rest { rows.get(down..=down)? } else { &rows };
        let files = [&self.old, &self.new].map(|file| Value::Table(file.clone()));
        let is_number = |row: &Vec<Step>| {
            let path = [row, column].concat();
            files.iter().filter_map(|file| documents::at(file, &path)).any(has_number)
        };
        if !alike.iter().any(is_number) {
            return None;
        }
        let shown = self.sheet.rows(&self.new);
        let first = label(shown.get(down + 1)?.first()?);
        // Only a list keeps the order in which it was saved. Any other row starts with its key or its number.
        let saved = match self.sheet.form {
            Form::List => self.rows.get(down),
            _ => self.rows.iter().find(|(_, cells)| {
                cells.first().is_some_and(|cell| label(cell).eq_ignore_ascii_case(first))
            }),
        };
        let row = saved.map(|row| row.0).or_else(|| self.likeliest_row(offset))?;
        Some((row, label(shown.first()?.get(across)?).to_owned()))
    }
}
