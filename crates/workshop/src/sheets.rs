//! The tables in a component file, each as rows of cells.

use std::collections::BTreeSet;
use std::rc::Rc;

use toml::{Table, Value};

use super::cells::{self, fault_at};
use super::documents::{Step, extended, keys};
use fieldpost_rules::reading::MOST_PROBLEMS;
use fieldpost_rules::words::join;
use fieldpost_rules::{Fault, Sorting};

/// The heading of the column that holds each row's own key.
const KEY: &str = "(key)";

/// A table of results names itself in its corner, since those of two sides may look alike.
const CORNER: &str = "row of ";

/// A heading is copied into every row, and each dot in it makes a table within a table.
const LONGEST_HEADING: usize = 64;

/// A row with its number in the spreadsheet.
pub type Row = (u64, Vec<String>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(rename = "SheetForm")]
pub enum Form {
    /// A list of tables, such as counters: a row each.
    List,
    /// A table of tables: a row each, under its key.
    Keyed,
    /// A table's `rows`, under its `columns` if it has them.
    Grid,
    /// Every value that no other sheet has.
    Rest,
}

#[derive(Clone, Debug)]
pub struct Sheet {
    pub file: String,
    pub path: Vec<String>,
    pub form: Form,
    /// The built-in file, which has the columns and kinds of value that the owner's may not use yet.
    model: Rc<Table>,
}

type Leaves = Vec<(Vec<String>, Value)>;

fn is_grid(table: &Table) -> bool {
    let is_row = |row: &Value| {
        row.is_str()
            || row
                .as_array()
                .is_some_and(|cells| cells.iter().all(|cell| !cell.is_table() && !cell.is_array()))
    };
    table
        .get("rows")
        .and_then(Value::as_array)
        .is_some_and(|rows| !rows.is_empty() && rows.iter().all(is_row))
        && !table.contains_key("legend")
}

/// A table that is one row of a keyed sheet.
fn is_record(value: &Value) -> bool {
    value.as_table().is_some_and(|table| {
        !table.contains_key("source")
            && !is_grid(table)
            && table.values().any(|inner| !inner.is_table())
    })
}

/// Finds the sheets in a table, and the values that are left over.
fn explore(file: &str, path: &[String], table: &Table, sheets: &mut Vec<Sheet>, rest: &mut Leaves) {
    let sheet = |path: &[String], form| Sheet {
        file: file.to_owned(),
        path: path.to_vec(),
        form,
        model: Rc::default(),
    };
    let (grid, keyed) = (
        is_grid(table),
        !path.is_empty() && table.values().filter(|value| is_record(value)).count() > 2,
    );
    sheets
        .extend(grid.then(|| sheet(path, Form::Grid)).or(keyed.then(|| sheet(path, Form::Keyed))));
    for (key, value) in table.iter().filter(|(key, _)| *key != "source" && *key != "scenery") {
        let path = [path, std::slice::from_ref(key)].concat();
        match value {
            _ if grid && (key == "rows" || key == "columns")
                || !grid && keyed && is_record(value) => {}
            Value::Table(inner) if inner.contains_key("legend") => {}
            Value::Table(inner) => explore(file, &path, inner, sheets, rest),
            Value::Array(items)
                if !items.is_empty()
                    && items
                        .iter()
                        .all(|item| item.as_table().is_some_and(|table| !table.is_empty())) =>
            {
                sheets.push(sheet(&path, Form::List))
            }
            _ => rest.push((path, value.clone())),
        }
    }
}

/// Every sheet of a component file.
pub fn of(file: &str, document: &Table, model: Table) -> Vec<Sheet> {
    let (mut sheets, mut rest, model) = (Vec::new(), Vec::new(), Rc::new(model));
    explore(file, &[], document, &mut sheets, &mut rest);
    let other =
        Sheet { file: file.to_owned(), path: Vec::new(), form: Form::Rest, model: Rc::default() };
    sheets.extend((!rest.is_empty()).then_some(other));
    sheets.into_iter().map(|sheet| Sheet { model: model.clone(), ..sheet }).collect()
}

/// The sheet that a row of headings says it is of.
pub fn named_in(head: &[String]) -> Option<String> {
    Some(head.first()?.trim().to_lowercase().strip_prefix(CORNER)?.to_owned())
}

/// The order in which to take rows or columns that are numbered from 1, if each number is there once.
fn by_number<'a>(labels: impl Iterator<Item = Option<&'a str>>) -> Option<Vec<usize>> {
    let number = |label: Option<&str>| cells::read(cells::label(label?), &[]).ok()?.as_integer();
    let mut order: Vec<(i64, usize)> =
        labels.zip(0..).map(|(label, at)| Some((number(label)?, at))).collect::<Option<_>>()?;
    order.put_in_order();
    order
        .into_iter()
        .zip(1..)
        .map(|((number, at), wanted)| (number == wanted).then_some(at))
        .collect()
}

fn leaves(table: &Table) -> Leaves {
    let one = |(key, value): (&String, &Value)| match value {
        Value::Table(inner) if !inner.is_empty() => leaves(inner)
            .into_iter()
            .map(|(path, leaf)| ([vec![key.clone()], path].concat(), leaf))
            .collect(),
        _ => vec![(vec![key.clone()], value.clone())],
    };
    table.iter().flat_map(one).collect()
}

fn at<'a>(table: &'a Table, path: &[String]) -> Option<&'a Value> {
    let (first, rest) = path.split_first()?;
    rest.iter().try_fold(table.get(first)?, |value, key| value.get(key))
}

fn put(table: &mut Table, path: &[String], value: Value) {
    match path {
        [] => {}
        [last] => drop(table.insert(last.clone(), value)),
        [first, rest @ ..] => table
            .entry(first)
            .or_insert(Table::new().into())
            .as_table_mut()
            .into_iter()
            .for_each(|inner| put(inner, rest, value.clone())),
    }
}

pub fn cells_of(row: &Value) -> Vec<Value> {
    row.as_array().cloned().unwrap_or_else(|| {
        row.as_str().unwrap_or_default().split_whitespace().map(Value::from).collect()
    })
}

fn check_headings(row: u64, headings: &[String]) -> Result<(), Fault> {
    let mut seen = BTreeSet::new();
    for heading in headings {
        let trouble = match heading.as_str() {
            "" => "no heading for a column that has values".to_owned(),
            _ if heading.len() > LONGEST_HEADING => "a heading that is too long".to_owned(),
            _ if !seen.insert(heading) => format!("the heading {heading:?} twice"),
            _ => continue,
        };
        return Err(Fault::new(format!("row {row} has {trouble}")));
    }
    Ok(())
}

impl Sheet {
    /// Such as `counters.unit`.
    pub fn name(&self) -> String {
        let last = (self.form == Form::Rest).then(|| "other".to_owned());
        join(
            [self.file.trim_end_matches(".toml").to_owned()]
                .into_iter()
                .chain(self.path.clone())
                .chain(last),
            ".",
        )
    }

    /// Each row's key and table.
    fn records<'a>(&self, document: &'a Table) -> Vec<(Option<&'a String>, &'a Table)> {
        match at(document, &self.path) {
            Some(Value::Array(items)) => {
                items.iter().filter_map(|item| Some((None, item.as_table()?))).collect()
            }
            Some(Value::Table(table)) => table
                .iter()
                .filter(|(_, value)| is_record(value))
                .filter_map(|(key, value)| Some((Some(key), value.as_table()?)))
                .collect(),
            _ => Vec::new(),
        }
    }

    fn columns(&self, document: &Table) -> Vec<Vec<String>> {
        let mut columns = Vec::new();
        let records = [document, &self.model].into_iter().flat_map(|one| self.records(one));
        for (path, _) in records.flat_map(|(_, record)| leaves(record)) {
            columns.extend((!columns.contains(&path)).then_some(path));
        }
        columns
    }

    fn rest(&self, document: &Table) -> Leaves {
        let mut rest = Vec::new();
        explore(&self.file, &[], document, &mut Vec::new(), &mut rest);
        rest
    }

    fn grid<'a>(&self, document: &'a Table, key: &str) -> Option<&'a Vec<Value>> {
        at(document, &[self.path.clone(), vec![key.to_owned()]].concat())?.as_array()
    }

    /// The path of each row in its file, and that of each column within a row. A column of keys or numbers has none.
    pub fn paths(&self, document: &Table) -> (Vec<Vec<Step>>, Vec<Option<Vec<Step>>>) {
        let (own, records) = (keys(&self.path), self.records(document));
        let columns = self.columns(document).into_iter().map(|path| Some(keys(&path)));
        let row = |(index, (key, _)): (usize, &(Option<&String>, &Table))| {
            extended(&own, key.map_or(Step::Index(index), |key| Step::Key(key.clone())))
        };
        match self.form {
            Form::List => (records.iter().enumerate().map(row).collect(), columns.collect()),
            Form::Keyed => (
                records.iter().enumerate().map(row).collect(),
                [None].into_iter().chain(columns).collect(),
            ),
            Form::Rest => (
                self.rest(document).iter().map(|(path, _)| keys(path)).collect(),
                vec![None, Some(Vec::new())],
            ),
            Form::Grid => {
                let rows = self.grid(document, "rows").map_or(&[][..], Vec::as_slice);
                let width = rows.iter().map(|row| cells_of(row).len()).max().unwrap_or(0);
                let row = |index| extended(&extended(&own, "rows"), Step::Index(index));
                let columns = (0..width).map(|index| Some(vec![Step::Index(index)]));
                ((0..rows.len()).map(row).collect(), [None].into_iter().chain(columns).collect())
            }
        }
    }

    /// The headings, then the rows.
    pub fn rows(&self, document: &Table) -> Vec<Vec<String>> {
        let heading = |path: &Vec<String>| cells::guard(&path.join("."));
        let (head, body): (Vec<String>, Vec<Vec<String>>) = match self.form {
            Form::Rest => (
                vec![KEY.to_owned(), "value".to_owned()],
                self.rest(document)
                    .iter()
                    .map(|(path, value)| vec![heading(path), cells::write(value)])
                    .collect(),
            ),
            Form::Grid => {
                let rows: Vec<Vec<Value>> =
                    self.grid(document, "rows").into_iter().flatten().map(cells_of).collect();
                let numbered = || {
                    (1..=rows.first().map_or(0, Vec::len))
                        .map(|number| format!("column {number}"))
                        .collect()
                };
                let columns: Vec<String> = self
                    .grid(document, "columns")
                    .map_or_else(numbered, |columns| columns.iter().map(cells::write).collect());
                let row = |(number, cells): (u32, &Vec<Value>)| {
                    [number.to_string()].into_iter().chain(cells.iter().map(cells::write)).collect()
                };
                (
                    [vec![format!("{CORNER}{}", self.name())], columns].concat(),
                    (1..).zip(&rows).map(row).collect(),
                )
            }
            Form::List | Form::Keyed => {
                let columns = self.columns(document);
                let row = |(key, record): (Option<&String>, &Table)| {
                    let cell = |path: &Vec<String>| {
                        at(record, path)
                            .filter(|value| value.as_table().is_none_or(Table::is_empty))
                            .map_or(String::new(), cells::write)
                    };
                    key.map(|key| cells::guard(key))
                        .into_iter()
                        .chain(columns.iter().map(cell))
                        .collect()
                };
                let head = (self.form == Form::Keyed)
                    .then(|| KEY.to_owned())
                    .into_iter()
                    .chain(columns.iter().map(heading));
                (head.collect(), self.records(document).into_iter().map(row).collect())
            }
        };
        [vec![head], body].concat()
    }

    /// The document with this sheet's values replaced, or every cell that cannot be read.
    pub fn read(&self, document: &Table, head: &Row, rows: &[Row]) -> Result<Table, Vec<Fault>> {
        let (mut new, mut faults) = (document.clone(), Vec::new());
        for (number, cells) in rows.iter().filter(|(_, cells)| cells.len() > head.1.len()) {
            faults.push(Fault::new(format!(
                "row {number} has {} cells, and there are {} headings",
                cells.len(),
                head.1.len()
            )));
        }
        match self.form {
            Form::Rest => self.read_rest(&mut new, rows, &mut faults),
            Form::Grid => match self.in_order(document, head, rows) {
                Ok((head, rows)) if faults.is_empty() => {
                    self.read_grid(&mut new, &head, &rows, &mut faults)
                }
                other => faults.extend(other.err()),
            },
            Form::List | Form::Keyed => self.read_records(&mut new, head, rows, &mut faults),
        }
        if faults.is_empty() { Ok(new) } else { Err(faults) }
    }

    /// A table of results with its rows and columns put back in order, however it was sorted.
    fn in_order(
        &self,
        document: &Table,
        head: &Row,
        rows: &[Row],
    ) -> Result<(Row, Vec<Row>), Fault> {
        let down = by_number(rows.iter().map(|(_, cells)| cells.first().map(String::as_str)))
            .ok_or_else(|| {
                Fault::new(format!(
                    "the first column must number the rows from 1 to {}, each once",
                    rows.len()
                ))
                .help("they may be in any order")
            })?;
        let bare = |cell: &String| {
            cells::heading(cell).unwrap_or_default().trim_start_matches('\'').to_lowercase()
        };
        let (given, known): (Vec<String>, Vec<String>) = (
            head.1.iter().skip(1).map(bare).collect(),
            self.rows(document).swap_remove(0).iter().skip(1).map(bare).collect(),
        );
        let as_before = known.iter().map(|one| given.iter().position(|other| other == one));
        let across = by_number(given.iter().map(|one| one.strip_prefix("column ")))
            .filter(|order| !order.is_sorted())
            .or(as_before.collect::<Option<Vec<_>>>().filter(|all| all.len() == given.len()));
        let arranged = |(number, cells): &Row| match &across {
            Some(order) => {
                let order = [0].into_iter().chain(order.iter().map(|at| at + 1));
                (*number, order.map(|at| cells.get(at).cloned().unwrap_or_default()).collect())
            }
            None => (*number, cells.clone()),
        };
        Ok((arranged(head), down.iter().filter_map(|at| rows.get(*at)).map(arranged).collect()))
    }

    fn read_rest(&self, document: &mut Table, rows: &[Row], faults: &mut Vec<Fault>) {
        let known = self.rest(document);
        for (number, cells) in rows {
            let key = cells.first().map_or("", |key| cells::label(key));
            let read = match (
                known.iter().find(|(path, _)| path.join(".").eq_ignore_ascii_case(key)),
                cells.get(1),
            ) {
                (Some((path, old)), Some(cell)) => {
                    cells::read(cell, &[old]).map(|value| put(document, path, value))
                }
                (Some(_), None) => Err(Fault::new(format!("{key} has no value"))),
                (None, _) => Err(Fault::new(format!("there is no {key:?} in {}", self.file))),
            };
            faults.extend(read.err().map(|fault| fault_at(*number, "value", fault)));
        }
    }

    fn read_grid(
        &self,
        document: &mut Table,
        (top, head): &Row,
        rows: &[Row],
        faults: &mut Vec<Fault>,
    ) {
        let (old_rows, old_columns) = (
            self.grid(document, "rows").cloned().unwrap_or_default(),
            self.grid(document, "columns").cloned(),
        );
        let old_cells: Vec<Value> = old_rows.iter().flat_map(cells_of).collect();
        let mut read = |number: u64, cells: &[String], like: &[Value]| -> Vec<Value> {
            // Each blank cell is a fault, so a few long rows could make billions of them.
            if faults.len() >= MOST_PROBLEMS {
                return Vec::new();
            }
            let like: Vec<&Value> = like.iter().collect();
            let one = |index: usize| {
                let cell = cells
                    .get(index)
                    .filter(|cell| !cell.trim().is_empty())
                    .ok_or_else(|| Fault::new("this cell is blank"));
                let heading =
                    head.get(index).map_or("", |heading| heading.trim_start_matches('\''));
                cell.and_then(|cell| cells::read(cell, &like))
                    .map_err(|fault| faults.push(fault_at(number, heading, fault)))
                    .ok()
            };
            (1..head.len()).filter_map(one).collect()
        };
        let key = |key: &str| [self.path.clone(), vec![key.to_owned()]].concat();
        if let Some(old) = old_columns {
            put(document, &key("columns"), read(*top, head, &old).into());
        }
        let row = |(index, (number, cells)): (usize, &Row)| match (
            read(*number, cells, &old_cells),
            old_rows.get(index),
        ) {
            (cells, Some(old)) if cells == cells_of(old) => old.clone(),
            (cells, _) if old_rows.iter().all(Value::is_str) => {
                join(cells.iter().filter_map(Value::as_str), " ").into()
            }
            (cells, _) => cells.into(),
        };
        let rows: Vec<Value> = rows.iter().enumerate().map(row).collect();
        put(document, &key("rows"), rows.into());
    }

    fn read_records(
        &self,
        document: &mut Table,
        (top, head): &Row,
        rows: &[Row],
        faults: &mut Vec<Fault>,
    ) {
        let old = document.clone();
        let (records, known) = (self.records(&old), self.columns(&old));
        let models = self.records(&self.model);
        let head: Vec<String> =
            head.iter().map(|heading| cells::label(heading).to_lowercase()).collect();
        if let Err(fault) = check_headings(*top, &head) {
            return faults.push(fault);
        }
        let path_of = |heading: &String| {
            known
                .iter()
                .find(|path| path.join(".").eq_ignore_ascii_case(heading))
                .cloned()
                .unwrap_or_else(|| heading.split('.').map(str::to_owned).collect())
        };
        let paths: Vec<Vec<String>> = head.iter().map(path_of).collect();
        let (mut list, mut keyed) = (
            Vec::new(),
            at(&old, &self.path).and_then(Value::as_table).cloned().unwrap_or_default(),
        );
        keyed.retain(|_, value| !is_record(value));
        for (index, (number, cells)) in rows.iter().enumerate() {
            let (mut record, mut key) = (Table::new(), None);
            for ((heading, path), cell) in
                head.iter().zip(&paths).zip(cells).filter(|(_, cell)| !cell.trim().is_empty())
            {
                if heading == KEY {
                    key = Some(cells::label(cell).to_owned());
                    continue;
                }
                let like: Vec<&Value> = records
                    .get(index)
                    .into_iter()
                    .chain(&records)
                    .chain(&models)
                    .filter_map(|(_, record)| at(record, path))
                    .collect();
                match cells::read(cell, &like) {
                    Ok(value) => put(&mut record, path, value),
                    Err(fault) => faults.push(fault_at(*number, heading, fault)),
                }
            }
            match key {
                _ if known.contains(&vec!["id".to_owned()]) && !record.contains_key("id") => {
                    faults.push(fault_at(*number, "id", Fault::new("each row needs an id")))
                }
                _ if self.form == Form::List => list.push(Value::Table(record)),
                Some(key) if !keyed.contains_key(&key) => drop(keyed.insert(key, record.into())),
                _ => faults.push(fault_at(
                    *number,
                    KEY,
                    Fault::new("each row needs a key of its own"),
                )),
            }
        }
        put(document, &self.path, if self.form == Form::List { list.into() } else { keyed.into() });
    }
}
