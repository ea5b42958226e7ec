//! One value as a cell of a spreadsheet, and back, whatever the spreadsheet has made of it.

use toml::Value;

use fieldpost_rules::words::check_line;
use fieldpost_rules::writing::inline;
use fieldpost_rules::{Fault, SizeLimit};

/// Spreadsheets save true and false in their user's language.
const TRUE: [&str; 10] =
    ["true", "yes", "x", "1", "wahr", "vrai", "verdadero", "vero", "waar", "sant"];
const FALSE: [&str; 10] =
    ["false", "no", "0", "falsch", "faux", "falso", "onwaar", "falskt", "usann", "falsk"];

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether text is two or more numbers with `separator` between them.
fn is_joined(text: &str, separator: char) -> bool {
    text.contains(separator) && text.split(separator).all(is_number)
}

fn is_hex(text: &str) -> bool {
    text.len() == 4 && is_number(text)
}

/// Text that a spreadsheet would take for a formula, a date, a time or a number gets an apostrophe.
pub fn guard(text: &str) -> String {
    let risky = text
        .starts_with(|c: char| "=+-@'".contains(c) || c.is_whitespace() || c.is_control())
        || text.starts_with(|c: char| c.is_ascii_digit())
            && (text.starts_with('0') || !is_number(text) && !text.contains(' '));
    if risky { format!("'{text}") } else { text.to_owned() }
}

/// A heading or a key, without its padding and its apostrophe.
pub fn label(cell: &str) -> &str {
    cell.trim().trim_start_matches('\'')
}

/// A fault, with the cell that it is in.
pub fn fault_at(row: u64, column: impl std::fmt::Display, fault: Fault) -> Fault {
    Fault { message: format!("row {row}, column {column}: {}", fault.message), ..fault }
}

fn is_word(value: &Value) -> bool {
    value.is_integer()
        || value.as_str().is_some_and(|text| {
            !text.is_empty() && !text.contains([',', ';', '[']) && text.trim() == text
        })
}

fn bare(value: &Value) -> String {
    value.as_str().map_or_else(|| inline(value), str::to_owned)
}

pub fn write(value: &Value) -> String {
    match value {
        Value::String(text) => guard(text),
        Value::Array(items) if !items.is_empty() && items.iter().all(is_word) => {
            guard(&fieldpost_rules::words::join(items.iter().map(bare), ", "))
        }
        _ => inline(value),
    }
}

/// Reads a cell that is not blank. `like` are the values that its column had, the cell's own first.
pub fn read(cell: &str, like: &[&Value]) -> Result<Value, Fault> {
    let value = interpret(cell, like)?;
    // The page sends a whole sheet at each edit, so what a file holds already must not bar the rest.
    if !like.contains(&&value) {
        check_characters(&value)?;
    }
    Ok(value)
}

/// Refuses text with a line break, a tab or any other control character.
fn check_characters(value: &Value) -> Result<(), Fault> {
    match value {
        Value::String(text) if !text.trim_matches(' ').is_empty() => {
            check_line("this cell", text, usize::MAX)
        }
        Value::Array(items) => items.iter().try_for_each(check_characters),
        Value::Table(table) => table.values().try_for_each(check_characters),
        _ => Ok(()),
    }
}

/// `5`, `5.0`, `5,00` or `5E+00`.
fn whole_number(text: &str) -> Option<i64> {
    let text = text.replace('−', "-");
    if text.contains("E+") || text.contains("e+") {
        let number: f64 = text.replace(',', ".").parse().ok()?;
        return (number.fract() == 0.0 && number.abs() < 1e15).then_some(number as i64);
    }
    [".0", ",0", ".00", ",00"]
        .iter()
        .fold(&*text, |text, zeros| text.trim_end_matches(zeros))
        .parse()
        .ok()
}

fn interpret(cell: &str, like: &[&Value]) -> Result<Value, Fault> {
    let guarded = cell.trim_start().strip_prefix('\'');
    let text = guarded.unwrap_or(cell.trim());
    let is_text = guarded.is_none() && like.first().is_some_and(|value| value.is_str())
        || guarded.is_some() && !like.iter().any(|value| value.is_array());
    let lower = text.to_lowercase();
    let any = |test: fn(&Value) -> bool| like.iter().any(|value| test(value));
    Ok(match whole_number(text) {
        _ if text.starts_with(['[', '{']) && !is_text => {
            SizeLimit::TYPED.check(text)?;
            text.parse().map_err(|error: toml::de::Error| {
                Fault::new(format!("{text:?} is not a list as TOML writes it: {}", error.message()))
            })?
        }
        _ if like.first().is_some_and(|value| value.is_array()) => {
            let items: Vec<&Value> =
                like.iter().filter_map(|value| value.as_array()).flatten().collect();
            let parts = text.split([',', ';']).map(str::trim).filter(|part| !part.is_empty());
            Value::Array(parts.map(|part| interpret(part, &items)).collect::<Result<_, _>>()?)
        }
        _ if any(Value::is_bool) && TRUE.contains(&lower.as_str())
            || like.is_empty() && lower == "true" =>
        {
            true.into()
        }
        _ if any(Value::is_bool) && FALSE.contains(&lower.as_str())
            || like.is_empty() && lower == "false" =>
        {
            false.into()
        }
        Some(number)
            if guarded.is_none()
                && (any(Value::is_integer) || like.is_empty())
                && like.first().is_none_or(|own| own.as_str() != Some(text)) =>
        {
            number.into()
        }
        _ if !like.is_empty() && like.iter().all(|value| value.is_bool()) => {
            return Err(Fault::new(format!("{text:?} is neither TRUE nor FALSE")));
        }
        _ if guarded.is_some() => text.into(),
        _ => {
            mend(text, &like.iter().filter_map(|value| value.as_str()).collect::<Vec<_>>())?.into()
        }
    })
}

/// Undoes what a spreadsheet does to text, where that can be done for certain.
fn mend(text: &str, like: &[&str]) -> Result<String, Fault> {
    let most = |test: &dyn Fn(&str) -> bool| {
        like.iter().filter(|known| test(known)).count() * 2 > like.len()
    };
    let lost = |what: &str| {
        let sample = like.first().copied().unwrap_or_default();
        Fault::new(format!("the spreadsheet has turned this cell into {what}, {text}"))
            .help(format!("format the column as text and type it again, or start it with an apostrophe, as '{sample}"))
    };
    let decimal = text.replacen(',', ".", 1);
    match () {
        () if like.contains(&text) => Ok(text.to_owned()),
        // A spreadsheet may give a keyword a capital as it is typed.
        () if like.contains(&text.to_ascii_lowercase().as_str()) => Ok(text.to_ascii_lowercase()),
        () if text.len() == 3 && is_number(text) && most(&is_hex) => Ok(format!("0{text}")),
        () if most(&|known| is_joined(known, ':')) && is_joined(&decimal, '.') => {
            Err(lost("a fraction of a day"))
        }
        () if most(&|known| is_joined(known, ':')) => {
            Ok(odds_from_time(text).unwrap_or_else(|| text.to_owned()))
        }
        () if most(&|known| is_joined(known, '-')) && is_date(text) => Err(lost("a date")),
        () if is_joined(&decimal, '.') => Ok(decimal),
        () => Ok(text.to_owned()),
    }
}

/// The heading of a chart's row or column, where no earlier values say what it should look like.
pub fn heading(cell: &str) -> Result<String, Fault> {
    let text = cell.trim();
    let has_month = || {
        const MONTHS: &str = "jan feb mar apr may jun jul aug sep oct nov dec mär mrz mai okt dez";
        let mut words = text.split(|c: char| !c.is_alphabetic());
        words.any(|word| MONTHS.split(' ').any(|month| month == word.to_lowercase()))
    };
    let has_year = || text.split(['/', '.', '-']).filter(|part| is_number(part)).count() == 3;
    match () {
        () if text.starts_with('\'') => Ok(text.to_owned()),
        () if text.contains(|c: char| c.is_ascii_digit()) && (has_month() || has_year()) => {
            Err(Fault::new(format!("the spreadsheet has turned this cell into a date, {text}"))
                .help(
                    "format it as text and type it again, or start it with an apostrophe, as '1-2",
                ))
        }
        () => Ok(odds_from_time(text).unwrap_or_else(|| text.to_owned())),
    }
}

/// `03:01`, `3:01:00` or `3:01:00 AM` is `3:1`.
fn odds_from_time(text: &str) -> Option<String> {
    let lower = text.to_lowercase();
    let parts: Option<Vec<u32>> = lower
        .trim_end_matches(['a', 'p', 'm', '.', ' '])
        .split(':')
        .map(|part| part.parse().ok())
        .collect();
    let ([hours, minutes] | [hours, minutes, 0]) = parts?[..] else { return None };
    Some(format!("{}:{minutes}", if lower.contains('p') { hours % 12 + 12 } else { hours }))
}

/// Whether text that should be numbers with dashes looks like `2-Jan`, `9/8/2009`, `09-08-09` or a day's serial number.
fn is_date(text: &str) -> bool {
    let mut parts = text.split(|c: char| !c.is_alphanumeric()).filter(|part| !part.is_empty());
    let padded =
        |part: &str| is_number(part) && (part.len() > 3 || part.len() > 1 && part.starts_with('0'));
    let month = |part: &str| part.chars().count() >= 3 && part.chars().all(char::is_alphabetic);
    text.contains(|c: char| c.is_ascii_digit())
        && (text.contains(['/', '.']) || parts.any(|part| padded(part) || month(part)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn like(cell: &str, sample: &str) -> Result<String, String> {
        read(cell, &[&sample.parse().unwrap()])
            .map(|value| inline(&value))
            .map_err(|fault| fault.message)
    }

    #[test]
    fn what_a_spreadsheet_changed_is_put_back() {
        let cases = [
            ("607", "\"2516\"", "\"0607\""),
            ("607, 2516", "[\"0101\"]", "[\"0607\", \"2516\"]"),
            ("03:01", "\"1:2\"", "\"3:1\""),
            ("3:01:00 AM", "\"1:2\"", "\"3:1\""),
            ("12:01:00 PM", "\"1:2\"", "\"12:1\""),
            ("0,25", "\"0.5\"", "\"0.25\""),
            ("Division", "\"division\"", "\"division\""),
            ("4.0", "1", "4"),
            ("WAHR", "false", "true"),
            ("'9-8-9", "\"1-3-2\"", "\"9-8-9\""),
            ("10-12-9", "\"1-3-2\"", "\"10-12-9\""),
        ];
        for (cell, sample, wanted) in cases {
            assert_eq!(like(cell, sample).as_deref(), Ok(wanted));
        }
    }

    #[test]
    fn a_whole_number_may_have_an_exponent() {
        for (cell, wanted) in [("5E+00", "5"), ("1,20E+01", "12"), ("-3.0e+00", "-3")] {
            assert_eq!(like(cell, "1").as_deref(), Ok(wanted));
        }
        for (cell, sample) in [("2.5E+00", "1"), ("1E+99", "1"), ("5E+00", "\"a name\"")] {
            assert_eq!(like(cell, sample), Ok(format!("{cell:?}")));
        }
    }

    #[test]
    fn a_date_is_refused_since_day_and_month_may_have_changed_places() {
        for cell in
            ["2-Jan", "01. Feb", "9/8/2009", "09.08.2009", "2009-08-09", "09-08-09", "40064"]
        {
            assert!(like(cell, "\"1-2\"").unwrap_err().contains("a date"), "{cell}");
        }
    }

    #[test]
    fn text_never_becomes_a_formula_and_reads_back() {
        for text in ["=1+1", "+1", "-A1", "@SUM(A1)", "\t=1", " =1", "'x", "0607", "1-2", "3:1"] {
            let value = Value::from(text);
            assert_eq!(
                (write(&value), read(&write(&value), &[&value])),
                (format!("'{text}"), Ok(value))
            );
        }
    }
}
