//! Refusing the keys, kinds and names that a game does not have, in tables that people write.

use toml::{Table, Value};

use super::shape::{Outline, Shape};
use fieldpost_rules::names::suggest_key;
use fieldpost_rules::writing::inline;
use fieldpost_rules::{About, Fault, Game, Lexicon, Side, Sorting};

/// Laid over a table, this word removes a key. In a pattern it matches a key that is not there.
pub const ABSENT: &str = "absent";

/// The keys that a turn file adds to each ruling.
#[derive(schemars::JsonSchema)]
#[expect(dead_code, reason = "only its schema is used")]
struct Citation {
    rule: String,
    interpretation: bool,
}

/// All that one game's tables may hold.
pub struct Spelling {
    pub about: About,
    pub sides: Vec<Side>,
    pub position: Outline,
    pub secrets: Outline,
    pub moves: Outline,
    pub rulings: Outline,
    citation: Outline,
    pub lexicon: Lexicon,
    pub decisions: Vec<&'static str>,
}

/// What a table is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Usage {
    /// The game reads it, so `729` will do for the hex `"0729"`.
    Input,
    /// It is compared with what the game wrote, so only the stored form can match.
    Pattern,
}

impl Spelling {
    pub fn of<G: Game>(game: &G) -> Self {
        let lexicon = game.lexicon();
        let triggers = G::VOCABULARY.triggers.iter().map(|trigger| trigger.on);
        let triggers = triggers.filter(|on| !lexicon.phases.contains(on));
        Self {
            about: G::ABOUT,
            sides: game.sides(),
            position: Outline(G::ABOUT.schema("position")),
            secrets: Outline(G::ABOUT.schema("secrets")),
            moves: Outline(G::ABOUT.schema("move")),
            rulings: Outline(G::ABOUT.schema("ruling")),
            citation: Outline::of::<Citation>(),
            decisions: lexicon.phases.iter().copied().chain(triggers).collect(),
            lexicon,
        }
    }

    /// Each mistake in a table, which may leave keys out. `path` is what messages call the table.
    pub fn check(&self, path: &str, table: &Table, outline: &Outline, usage: Usage) -> Vec<Fault> {
        Proofreader { lexicon: &self.lexicon, usage }.table(path, table, outline.shape())
    }

    /// The same for a pattern of rulings.
    pub fn check_ruling(&self, path: &str, pattern: &Table) -> Vec<Fault> {
        let is_cited = |(key, _): &(String, Value)| self.citation.shape().key(key).is_some();
        let (cited, own): (Table, Table) = pattern.clone().into_iter().partition(is_cited);
        let mut faults = self.check(path, &own, &self.rulings, Usage::Pattern);
        faults.extend(self.check(path, &cited, &self.citation, Usage::Pattern));
        faults
    }
}

/// Refuses a word that is not one of those known.
pub fn check_word(path: &str, noun: &str, word: &str, known: &[&str]) -> Option<Fault> {
    (!known.contains(&word)).then(|| unknown(path, noun, word, known.iter().copied()))
}

fn unknown<'a>(path: &str, noun: &str, word: &str, known: impl Iterator<Item = &'a str>) -> Fault {
    let mut known: Vec<&str> = known.collect();
    known.put_in_order();
    known.dedup();
    let fault = Fault::new(format!("there is no {noun} {word:?}")).help(suggest_key(word, known));
    within(path, fault.word(word))
}

fn within(path: &str, fault: Fault) -> Fault {
    Fault { message: format!("in `{path}`, {}", fault.message), ..fault }
}

fn misshapen(path: &str, value: &Value, shape: Shape<'_>) -> Fault {
    let nouns = [
        ("object", "a table"),
        ("array", "a list"),
        ("string", "text in quotes"),
        ("integer", "a whole number"),
        ("boolean", "true or false"),
    ];
    let forms = shape.forms();
    let wanted = nouns.iter().find(|(json_type, _)| forms.iter().any(|form| form.is(json_type)));
    let wanted = wanted.map_or("something else", |(_, noun)| noun);
    Fault::new(format!("`{path}` takes {wanted}, not {}", inline(value)))
}

struct Proofreader<'a> {
    lexicon: &'a Lexicon,
    usage: Usage,
}

impl Proofreader<'_> {
    fn value(&self, path: &str, value: &Value, shape: Shape<'_>) -> Vec<Fault> {
        let forms = shape.forms();
        let taking = |json_type| forms.iter().copied().find(|form| form.is(json_type));
        match value {
            Value::Table(table) if taking("object").is_some() => self.table(path, table, shape),
            Value::Array(items) if let Some(item) = taking("array").and_then(Shape::items) => {
                items.iter().flat_map(|one| self.value(path, one, item)).collect()
            }
            Value::String(text) if taking("string").is_some() => {
                self.text(path, text, &forms).into_iter().collect()
            }
            Value::Integer(_) if taking("integer").is_some() => Vec::new(),
            Value::Integer(number) if self.usage == Usage::Input && taking("string").is_some() => {
                self.text(path, &number.to_string(), &forms).into_iter().collect()
            }
            Value::Boolean(_) if taking("boolean").is_some() => Vec::new(),
            _ => vec![misshapen(path, value, shape)],
        }
    }

    fn text(&self, path: &str, text: &str, forms: &[Shape<'_>]) -> Option<Fault> {
        if let Some(pattern) = forms.iter().find_map(|form| form.pattern()) {
            return self.name(path, text, pattern, self.usage == Usage::Pattern);
        }
        let words: Vec<&str> = forms.iter().flat_map(|form| form.words()).collect();
        check_word(path, "word", text, &words).filter(|_| !words.is_empty())
    }

    /// Looks up a unit, a place or the like. With `exact`, it must be written as it is stored.
    fn name(&self, path: &str, text: &str, pattern: &str, exact: bool) -> Option<Fault> {
        let fault = match self.lexicon.words(pattern).map(|words| words.stored(text)) {
            Some(Ok(stored)) if stored == text || !exact => return None,
            Some(Ok(stored)) => Fault::new(format!("{text:?} is not written as it is stored"))
                .help(format!("did you mean {stored:?}?")),
            Some(Err(fault)) => fault,
            None => Fault::new(format!("the game's lexicon lacks the type of {text:?}")),
        };
        Some(within(path, fault.word(text)))
    }

    /// A table that does not say which variant it is may be any that has all its keys.
    fn table(&self, path: &str, table: &Table, shape: Shape<'_>) -> Vec<Fault> {
        let mut forms = shape.forms();
        forms.retain(|form| form.is("object"));
        let tags: Vec<(&str, &str)> = forms.iter().filter_map(|form| form.tag()).collect();
        if let Some((key, given)) = tags.first().and_then(|(key, _)| table.get_key_value(*key)) {
            let given = given.as_str().map_or_else(|| inline(given), str::to_owned);
            forms.retain(|form| form.tag().is_some_and(|(_, word)| word == given));
            if forms.is_empty() {
                return vec![unknown(path, key, &given, tags.iter().map(|(_, word)| *word))];
            }
        }
        let has = |form: &Shape<'_>, key: &str| form.key(key).is_some() || form.map().is_some();
        let keys = || forms.iter().flat_map(|form| form.keys()).map(|(key, _)| key);
        let (known, strange): (Vec<_>, Vec<_>) =
            table.iter().partition(|(key, _)| forms.iter().any(|form| has(form, key)));
        let fitting = forms.iter().filter(|form| known.iter().all(|(key, _)| has(form, key)));
        let proofread = |form: &Shape<'_>| -> Vec<Fault> {
            known.iter().flat_map(|(key, value)| self.entry(path, key, value, *form)).collect()
        };
        let mixed = || vec![within(path, Fault::new("no one kind has all these keys"))];
        let inner = fitting.map(proofread).min_by_key(Vec::len).unwrap_or_else(mixed);
        strange.iter().map(|(key, _)| unknown(path, "key", key, keys())).chain(inner).collect()
    }

    fn entry(&self, path: &str, key: &str, value: &Value, form: Shape<'_>) -> Vec<Fault> {
        let Some((keys, shape)) = form.key(key).map(|shape| (None, shape)).or(form.map()) else {
            return Vec::new();
        };
        let stands_for_nothing = match value {
            Value::String(word) => word == ABSENT,
            Value::Array(items) => items.is_empty() && self.usage == Usage::Pattern,
            Value::Boolean(set) => !set && self.usage == Usage::Pattern,
            _ => false,
        };
        // Tables are laid over one another by the text of their keys, so those are always exact.
        let mut faults = Vec::from_iter(keys.and_then(|keys| self.name(path, key, keys, true)));
        if !stands_for_nothing {
            faults.extend(self.value(&format!("{path}.{key}"), value, shape));
        }
        faults
    }
}
