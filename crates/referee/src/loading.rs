//! Turning a game's components into an engine.

use std::sync::Arc;

use super::recent::Recent;
use fieldpost_engine::{self as play, Engine};
use fieldpost_ledger::{Error, Result};
use fieldpost_rules::{Components, Fault, Flaw, Terms};

/// Loads a game's components, or takes one of the last few that this process loaded.
pub fn load(title: &str, components: &Components, terms: &Terms) -> Result<Arc<dyn Engine>> {
    type Loading = (String, Terms, Components);
    static ENGINES: Recent<Loading, Arc<dyn Engine>, 8> = Recent::new();
    ENGINES.get((title.to_owned(), terms.clone(), components.clone()), || {
        let loaded = play::title(title)?.load(components, terms);
        Ok(loaded.map_err(|flaws| flawed(components, flaws))?.into())
    })
}

/// Points at the flaws in the first flawed file, and names the others.
fn flawed(components: &Components, flaws: Vec<Flaw>) -> Error {
    let first = flaws.first().map(|flaw| flaw.file.clone()).unwrap_or_default();
    let problem = |flaw: Flaw| fieldpost_rules::reading::Problem {
        fault: Fault::new(format!("{}: {}", flaw.file, flaw.message)),
        span: flaw.span.filter(|_| flaw.file == first),
    };
    let text = components.0.get(&first).map_or("", String::as_str);
    Error::refused(flaws.into_iter().map(problem).collect()).in_text(text).in_file(&first)
}
