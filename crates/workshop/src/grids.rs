//! A set's sheets as the page edits them.

use schemars::JsonSchema;
use serde::Serialize;

use super::documents::{Documents, Step};
use super::sheets::{Form, Sheet};
use super::spreadsheet;
use fieldpost_rules::words::join;
use fieldpost_rules::{About, Components};

#[derive(Serialize, JsonSchema)]
pub struct Grid {
    name: String,
    file: String,
    path: Vec<String>,
    form: Form,
    /// The comment above it in its file.
    about: String,
    /// The headings, then the rows, as a spreadsheet would get them.
    cells: Vec<Vec<String>>,
    /// Where each row is in the file.
    rows: Vec<Vec<Step>>,
    /// Where each column is in a row. A column of keys or of numbers is nowhere.
    columns: Vec<Option<Vec<Step>>>,
}

/// The comment above a sheet's table, or else the one at the top of its file.
fn comment(text: &str, sheet: &Sheet) -> String {
    let (lines, header): (Vec<&str>, _) =
        (text.lines().collect(), format!("[{}]", sheet.path.join(".")));
    let above = lines
        .iter()
        .position(|line| *line == header)
        .and_then(|at| lines.get(..at))
        .unwrap_or_default();
    let mut own: Vec<&str> =
        above.iter().rev().copied().take_while(|line| line.starts_with('#')).collect();
    own.reverse();
    if own.is_empty() {
        own.extend(lines.iter().take_while(|line| line.starts_with('#')));
    }
    join(own.iter().map(|line| line.strip_prefix("# ").unwrap_or_default()), "\n")
}

pub fn all(about: &About, components: &Components, documents: &Documents) -> Vec<Grid> {
    let mut grids = Vec::new();
    for (file, document) in documents.iter().filter_map(|(file, one)| Some((file, one.as_table()?)))
    {
        for sheet in spreadsheet::of_file(about, file, document) {
            let ((rows, columns), cells) = (sheet.paths(document), sheet.rows(document));
            let about =
                components.0.get(file).map(|text| comment(text, &sheet)).unwrap_or_default();
            let (name, Sheet { file, path, form, .. }) = (sheet.name(), sheet);
            grids.push(Grid { name, file, path, form, about, cells, rows, columns });
        }
    }
    grids
}
