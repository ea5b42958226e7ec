//! What every kind of report says, before it is laid out.

use toml::Value;

use crate::referee::chronicle::{Chapter, Chronicle, Duty};
use crate::referee::play::Engine;
use crate::rules::words::list;
use crate::rules::{Choice, Fault, Id};

/// The mark on a ruling that rests on an interpretation.
pub const OUR_READING: &str = "our reading";

/// One ruling in words.
pub struct Passage {
    /// Which of its chapter's rulings it is.
    pub index: usize,
    pub heading: Option<String>,
    /// Whether it follows from the ruling before, as a retreat does from a battle.
    pub follows: bool,
    pub line: String,
    /// Each with its own indent.
    pub details: Vec<String>,
    pub rule: String,
    pub is_interpretation: bool,
}

impl Passage {
    /// "11.10", or "11.10, our reading".
    pub fn citation(&self) -> String {
        match self.is_interpretation {
            true => format!("{}, {OUR_READING}", self.rule),
            false => self.rule.clone(),
        }
    }
}

/// The passages of each chapter. A heading goes with the first ruling under it, which is often in
/// a later turn file, so one with nothing under it yet is left out.
pub fn tell(engine: &dyn Engine, chapters: &[Chapter]) -> Result<Vec<Vec<Passage>>, Fault> {
    let (mut told, mut heading) = (Vec::new(), None);
    for chapter in chapters {
        let mut passages = Vec::new();
        for (index, ruling) in chapter.rulings.iter().enumerate() {
            let mut lines = engine.tell(ruling)?.into_iter().peekable();
            if let Some(line) = lines.next_if(|line| line.starts_with("# ")) {
                heading = Some(line.trim_start_matches("# ").to_owned());
            }
            let Some(line) = lines.next() else { continue };
            passages.push(Passage {
                index,
                heading: heading.take(),
                follows: line.starts_with("  "),
                line: line.trim_start().to_owned(),
                details: lines.collect(),
                rule: ruling.get("rule").and_then(Value::as_str).unwrap_or_default().to_owned(),
                is_interpretation: ruling.get("interpretation") == Some(&Value::Boolean(true)),
            });
        }
        told.push(passages);
    }
    Ok(told)
}

fn name_of(choices: &[Choice], id: Id) -> String {
    let known = choices.iter().find(|choice| choice.id == id.as_str());
    known.map_or_else(|| id.to_string(), |choice| choice.name.to_owned())
}

impl Chronicle<'_> {
    /// "Back to Iraq: On to Baghdad".
    pub(super) fn title(&self) -> String {
        let about = self.engine.about();
        match about.scenarios {
            [] | [_] => about.title.to_owned(),
            scenarios => format!("{}: {}", about.title, name_of(scenarios, self.terms.scenario)),
        }
    }

    /// Which game this is, how far it has come and who is reading.
    pub(super) fn byline(&self) -> String {
        let number = self.chapters.last().map_or(0, |latest| latest.number);
        let reader = match self.reader {
            Some(side) => format!("the {} side", self.engine.about().side_name(side)),
            None => "an observer".to_owned(),
        };
        format!("Game {}, turn file {number}, as seen by {reader}", self.game)
    }

    pub(super) fn is_readers(&self, duty: &Duty) -> bool {
        self.reader.is_some() && duty.side == self.reader
    }

    /// Each duty as a sentence, the reader's own first.
    pub fn duty_lines(&self) -> Vec<String> {
        let sentence = |duty: &Duty| {
            let who = if self.is_readers(duty) { "You" } else { &duty.who };
            let by = duty.by.as_ref().map(|by| format!(" by {by}")).unwrap_or_default();
            format!("{who} must {}{by}.", duty.what.trim_end_matches('.'))
        };
        let (own, others): (Vec<&Duty>, _) =
            self.duties.iter().partition(|duty| self.is_readers(duty));
        let idle = self.reader.is_some() && own.is_empty() && self.outcome.is_none();
        let idle = idle.then(|| "Nothing is due from you now.".to_owned());
        let result = self.outcome.iter().map(|outcome| outcome.summary.clone());
        result.chain(idle).chain(own.into_iter().chain(others).map(sentence)).collect()
    }

    pub(super) fn duty_heading(&self) -> &'static str {
        match (&self.outcome, self.reader) {
            (Some(_), _) => "The game is over",
            (None, Some(_)) => "What you must do",
            (None, None) => "What is due",
        }
    }

    pub(super) fn news(&self) -> impl Iterator<Item = &Chapter> {
        self.chapters.iter().filter(|chapter| chapter.number >= self.news_from)
    }

    /// The news, and the chapter before it, which says how things stood.
    pub(super) fn recent(&self) -> &[Chapter] {
        let first = self.chapters.iter().rposition(|one| one.number < self.news_from);
        &self.chapters[first.unwrap_or(0)..]
    }

    fn author_of(&self, chapter: &Chapter) -> Option<&'static str> {
        chapter.author.map(|side| self.engine.about().side_name(side))
    }

    /// "Turn file 7, from the Coalition side, 2026-03-01 14:05 UTC".
    pub fn dateline(&self, chapter: &Chapter) -> String {
        let from = self.author_of(chapter).map(|name| format!(", from the {name} side"));
        let time = chapter.time.strftime("%Y-%m-%d %H:%M UTC");
        format!("Turn file {}{}, {time}", chapter.number, from.unwrap_or_default())
    }

    /// What every report repeats at its foot.
    pub(super) fn small_print(&self, told: &[Vec<Passage>]) -> Vec<String> {
        let (about, stand_ins) = (self.engine.about(), self.engine.stand_ins());
        let mut lines = self.notices.clone();
        if !self.terms.options.is_empty() {
            lines.push(format!("Options: {}.", list(&self.terms.options)));
        }
        if !stand_ins.is_empty() {
            lines.push(format!(
                "Stand-ins are in use for the {}. They are Fieldpost's own design, not the printed \
                 components.",
                list(stand_ins)
            ));
        }
        if told.iter().flatten().any(|passage| passage.is_interpretation) {
            lines.push(format!(
                "\"{OUR_READING}\" marks a ruling where the rulebook is unclear. Fieldpost's \
                 docs/games/{}.md gives each reading.",
                about.id
            ));
        }
        lines
    }
}
