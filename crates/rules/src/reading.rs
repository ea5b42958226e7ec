//! Reads TOML that a person wrote, and finds all of its mistakes at once.

use std::ops::Range;

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

pub use crate::deserializer::Node;
use crate::mistakes::{Kind, Mistake, line_around, syntax};
use crate::{Fault, SizeLimit, Sorting, letter_case};

/// No file is told of more mistakes than this.
pub const MOST_PROBLEMS: usize = 40;

/// A fault, and where in the file it lies.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub span: Option<Range<usize>>,
    pub fault: Fault,
}

impl Problem {
    pub fn at(span: Range<usize>, fault: Fault) -> Self {
        Self { span: Some(span), fault }
    }
}

impl From<Mistake> for Problem {
    fn from(mistake: Mistake) -> Self {
        Self { span: mistake.span(), fault: mistake.fault() }
    }
}

impl From<Fault> for Problem {
    fn from(fault: Fault) -> Self {
        Self { span: None, fault }
    }
}

/// The text of a file in UTF-8, or in UTF-16 with a byte-order mark.
pub fn decode(bytes: &[u8]) -> Result<String, Fault> {
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) => Ok(text.into_owned()),
        (text, _, true) => {
            let line = text.lines().position(|line| line.contains('\u{fffd}')).unwrap_or(0) + 1;
            Err(Fault::new(format!("line {line} is not UTF-8 text"))
                .help("save the file as plain text with the encoding UTF-8"))
        }
    }
}

/// Parses a document, or gives the first syntax error of each line that has one.
pub fn parse(text: &str) -> Result<Spanned<DeTable<'_>>, Vec<Problem>> {
    SizeLimit::TYPED.check(text).map_err(|fault| vec![fault.into()])?;
    let (mut table, mut errors) = DeTable::parse_recoverable(text);
    if errors.is_empty() {
        letter_case::lower_keys(table.get_mut());
        return Ok(table);
    }
    let start = |error: &toml::de::Error| error.span().map_or(0, |span| span.start);
    errors.order_by(start);
    errors.truncate(MOST_PROBLEMS * 10);
    errors.dedup_by_key(|error| line_around(text, start(error)));
    let problem =
        |error: &toml::de::Error| Problem { span: error.span(), fault: syntax(text, error) };
    Err(errors.iter().take(MOST_PROBLEMS).map(problem).collect())
}

/// Reads a whole document into a type.
pub fn document<T: DeserializeOwned>(text: &str) -> Result<T, Vec<Problem>> {
    let mut problems = Vec::new();
    lenient(parse(text)?.into_inner(), 0..0, &mut problems).ok_or(problems)
}

/// Reads one value into a type.
pub fn value<T: DeserializeOwned>(written: &Spanned<DeValue<'_>>) -> Result<T, Problem> {
    Ok(Node::from(written).read()?)
}

/// Reads a document exactly as it is spelt, as far as its first mistake.
pub fn exactly<T: DeserializeOwned>(text: &str) -> Result<T, Problem> {
    let table = DeTable::parse(text)
        .map_err(|error| Problem { span: error.span(), fault: syntax(text, &error) })?;
    Ok(Node::table(table.get_ref(), table.span()).read()?)
}

/// Reads a table or value that is already in memory.
pub fn stored<'a, T: DeserializeOwned>(stored: impl Into<Node<'a>>) -> Result<T, Fault> {
    stored.into().read().map_err(|mistake| mistake.fault())
}

/// Reads a table into a type. After a mistake it drops that key and looks for the next.
pub fn lenient<T: DeserializeOwned>(
    table: DeTable<'_>,
    span: Range<usize>,
    problems: &mut Vec<Problem>,
) -> Option<T> {
    let mut read = None;
    let mut attempt = |node: Node<'_>| node.read().map(|value| read = Some(value));
    let mistakes = every_mistake(table, span, &mut attempt);
    let is_sound = mistakes.is_empty();
    problems.extend(mistakes.into_iter().map(Problem::from));
    read.filter(|_| is_sound)
}

fn every_mistake(
    mut table: DeTable<'_>,
    span: Range<usize>,
    attempt: &mut dyn FnMut(Node<'_>) -> Result<(), Mistake>,
) -> Vec<Mistake> {
    let (mut mistakes, mut dropped) = (Vec::<Mistake>::new(), Vec::<String>::new());
    while dropped.len() < MOST_PROBLEMS
        && let Err(mistake) = attempt(Node::table(&table, span.clone()))
    {
        // A key that is missing only because it was dropped or mistyped is not told of twice.
        if let Kind::MissingKey(key) = mistake.kind()
            && (dropped.iter().any(|gone| gone == key)
                || mistakes.iter().any(|one| one.mistypes(key)))
        {
            break;
        }
        let at = mistake.span().map_or(span.start, |at| at.start);
        let culprit = table.iter().find(|(key, value)| covers(key.span(), value, at));
        let culprit = culprit.map(|(key, _)| key.get_ref().to_string());
        mistakes.push(mistake);
        let Some(culprit) = culprit else { break };
        table.remove(culprit.as_str());
        dropped.push(culprit);
    }
    mistakes
}

fn covers(key: Range<usize>, value: &Spanned<DeValue<'_>>, at: usize) -> bool {
    key.contains(&at)
        || value.span().contains(&at)
        || match value.get_ref() {
            DeValue::Table(table) => table.iter().any(|(key, value)| covers(key.span(), value, at)),
            DeValue::Array(items) => items.iter().any(|item| covers(0..0, item, at)),
            _ => false,
        }
}

/// The span of the first key or value in a table that reads `word`.
pub fn find_word(table: &DeTable<'_>, word: &str) -> Option<Range<usize>> {
    fn in_value(value: &Spanned<DeValue<'_>>, word: &str) -> Option<Range<usize>> {
        let same = |text: &str| {
            text.trim_start_matches('0').eq_ignore_ascii_case(word.trim_start_matches('0'))
        };
        match value.get_ref() {
            DeValue::String(text) => same(text).then(|| value.span()),
            DeValue::Integer(number) => same(number.as_str()).then(|| value.span()),
            DeValue::Array(items) => items.iter().find_map(|item| in_value(item, word)),
            DeValue::Table(table) => find_word(table, word),
            _ => None,
        }
    }
    table.iter().find_map(|(key, value)| {
        if key.get_ref() == word { Some(key.span()) } else { in_value(value, word) }
    })
}
