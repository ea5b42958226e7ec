//! A set's mistakes, as the page points at them.

use schemars::JsonSchema;
use serde::Serialize;

use super::documents::{self, Step};
use fieldpost_engine::title;
use fieldpost_rules::{About, Components, Flaw};

#[derive(PartialEq, Serialize, JsonSchema)]
pub struct Mistake {
    file: String,
    line: Option<usize>,
    /// The value that it is about.
    path: Vec<Step>,
    message: String,
}

/// What keeps any scenario from loading, with every option.
pub fn all(about: &About, components: &Components) -> Vec<Mistake> {
    let flaws = |scenario: &fieldpost_rules::Choice| {
        let terms = about.terms(Some(scenario.id), &["all".to_owned()]).ok()?;
        title(about.id).ok()?.load(components, &terms).err()
    };
    let mut found = Vec::new();
    for Flaw { file, span, message } in about
        .scenarios
        .iter()
        .filter_map(flaws)
        .flatten()
        .take(fieldpost_rules::reading::MOST_PROBLEMS)
    {
        let place = components.0.get(&file).zip(span).map(|(text, span)| (text, span.start));
        let line = place.and_then(|(text, at)| Some(text.get(..at)?.matches('\n').count() + 1));
        let path = place.map(|(text, at)| documents::path_at(text, at)).unwrap_or_default();
        let mistake = Mistake { file, line, path, message };
        found.extend((!found.contains(&mistake)).then_some(mistake));
    }
    found
}
