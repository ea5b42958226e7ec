//! Looking a roll up in a chart (3).

use fieldpost_rules::span::Span;
use fieldpost_rules::words::{check_line, count};
use fieldpost_rules::{Better, Fault, Name, Sorting};
use serde::{Deserialize, Serialize};

use super::table_file::ChartEntry;
use super::{CHARTS, lookup};

const LONGEST_CELL: usize = 500;
/// What a blank cell reads as.
const BLANK: &str = "-";

pub struct Chart {
    pub id: String,
    pub name: String,
    pub better: Option<Better>,
    /// One blank heading if the file gives none.
    pub columns: Vec<String>,
    /// From the lowest roll up.
    pub rows: Vec<Row>,
}

pub struct Row {
    pub heading: String,
    rolls: Span,
    pub cells: Vec<String>,
}

/// Where in a chart a roll is to be looked up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Lookup {
    pub chart: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub column: String,
    /// Columns to the right, or to the left if below zero.
    #[serde(default, skip_serializing_if = "fieldpost_rules::stored::is_default")]
    pub shift: i32,
}

/// What a chart gave.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Cell {
    /// After any shift.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub column: String,
    pub row: String,
    pub result: String,
}

impl Row {
    fn read(cells: &[Name], columns: usize) -> Result<Self, Fault> {
        let (heading, cells) = cells.split_first().ok_or_else(|| Fault::new("a row is empty"))?;
        let rolls = heading.as_str().parse().map_err(|why| {
            Fault::new(format!("a row must start with its roll: {why}")).word(heading)
        })?;
        if cells.len() != columns {
            let (has, wanted) = (count(cells.len(), "result"), count(columns, "column"));
            return Err(
                Fault::new(format!("the row for {heading} has {has}, for {wanted}")).word(heading)
            );
        }
        let cell = |cell: &Name| match cell.as_str().trim() {
            "" => Ok(BLANK.to_owned()),
            text => check_line("a result", text, LONGEST_CELL).map(|()| text.to_owned()),
        };
        let cells = cells.iter().map(cell).collect::<Result<_, _>>()?;
        Ok(Self { heading: heading.as_str().trim().to_owned(), rolls, cells })
    }
}

impl Chart {
    pub fn read(entry: &ChartEntry) -> Result<Self, Fault> {
        let mut columns: Vec<String> = Vec::new();
        for column in &entry.columns {
            check_line("a column's heading", column.as_str(), LONGEST_CELL)?;
            if columns.iter().any(|other| lookup::same(other, column.as_str())) {
                return Err(Fault::new(format!("two columns are headed {column}")).word(column));
            }
            columns.push(column.as_str().trim().to_owned());
        }
        columns.resize(columns.len().max(1), String::new());
        let rows = entry.rows.iter().map(|cells| Row::read(cells, columns.len()));
        let mut rows: Vec<Row> = rows.collect::<Result<_, _>>()?;
        rows.order_by(|row| row.rolls.least);
        if let Some([one, other]) =
            rows.array_windows().find(|[one, other]| one.rolls.most >= other.rolls.least)
        {
            let fault =
                Fault::new(format!("the rows for {} and {} overlap", one.heading, other.heading));
            return Err(fault.word(&other.heading));
        }
        if rows.is_empty() {
            return Err(Fault::new("it has no rows"));
        }
        let id = entry.id.as_str().trim().to_owned();
        Ok(Self {
            name: entry.name.clone().unwrap_or(id.clone()),
            id,
            better: entry.better,
            columns,
            rows,
        })
    }

    /// A column by its heading, or by a number within it, as 7 is within "6-8".
    pub fn column(&self, name: Option<&Name>) -> Result<&str, Fault> {
        let name = match (name, self.columns.as_slice()) {
            (Some(name), _) => name,
            (None, [only]) => return Ok(only),
            (None, _) => {
                let fault =
                    Fault::against(CHARTS, format!("the chart {} needs a `column`", self.name));
                return Err(fault.help(format!("choose from {}", self.columns.join(", "))));
            }
        };
        let headings = self.columns.iter().map(|heading| (heading.as_str(), heading.as_str()));
        lookup::one(&format!("column of {} headed", self.name), name, headings).or_else(|fault| {
            let within =
                self.columns.iter().find(|heading| Name::of(heading).covers(name.as_str().trim()));
            within.map(String::as_str).ok_or(fault)
        })
    }

    /// A shift stops at the edge of the chart. A roll that has no row reads the nearest below it, or else the lowest.
    pub fn read_off(&self, lookup: &Lookup, roll: i64) -> Option<Cell> {
        let start = self.columns.iter().position(|heading| *heading == lookup.column)?;
        let at = start.saturating_add_signed(lookup.shift as isize).min(self.columns.len() - 1);
        let row = self.rows.iter().rfind(|row| row.rolls.least <= roll).or(self.rows.first())?;
        let (column, result) = (self.columns.get(at)?.clone(), row.cells.get(at)?.clone());
        Some(Cell { column, row: row.heading.clone(), result })
    }
}
