//! A game as one reader may see it. Reports are drawn from this alone, so they cannot leak.

use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::Serialize;
use toml::Table;

use super::in_zone;
use fieldpost_engine::Engine;
use fieldpost_ledger::Error;
use fieldpost_ledger::digest::{Digest, Hash};
use fieldpost_ledger::error::Cause;
use fieldpost_rules::{Choice, Id, Outcome, Roll, Side, SortedMap, Terms};

pub struct Chronicle<'a> {
    pub engine: &'a dyn Engine,
    pub game: Id,
    /// What the players call it.
    pub name: Option<String>,
    pub terms: Terms,
    /// None for an observer.
    pub reader: Option<Side>,
    /// The reader's, in which every time is given.
    pub zone: TimeZone,
    /// The players whom the charter names.
    pub players: SortedMap<Side, String>,
    /// What every report must repeat, such as that the host plays or a seat was taken without consent.
    pub notices: Vec<String>,
    /// Who must do what now. Empty once the game is over.
    pub duties: Vec<Duty>,
    pub outcome: Option<Outcome>,
    /// Turn files in order, up to the latest. A text report needs only those from `news_from` on.
    pub chapters: Vec<Chapter>,
    /// The number of the turn file in which the reader last acted: the first that is news.
    pub news_from: u64,
    /// The public position before the first chapter, unless that is the charter.
    pub earlier: Option<Table>,
    /// The turn file that the game has come to, if this looks back to an older one.
    pub overtaken_by: Option<u64>,
}

/// Something that the game is waiting for.
#[derive(Clone, Debug)]
pub struct Duty {
    /// None for a witness who does not play.
    pub side: Option<Side>,
    /// The side's or witness's name.
    pub who: String,
    /// Completes "You must ...", as in "send orders".
    pub what: String,
    /// The deadline in the reader's time zone, in words.
    pub by: Option<String>,
}

/// One turn file.
#[derive(Clone, Debug)]
pub struct Chapter {
    pub number: u64,
    pub id: Hash,
    pub time: Timestamp,
    /// The side whose file it answers.
    pub author: Option<Side>,
    /// What it records besides play, in whole sentences: a join, a vote, an amendment.
    pub events: Vec<String>,
    /// The author's own words. They may hold anything.
    pub message: Option<String>,
    pub rulings: Vec<Table>,
    /// The words of each ruling that shows more than it stores, by its index in `rulings`.
    pub working: SortedMap<usize, Vec<String>>,
    pub dice: Option<Derivation>,
    /// The public position after it.
    pub position: Table,
    /// What the reader then knew of the secret state.
    pub known: Table,
    /// For the reader alone: lapsed orders, standing orders that fired, secret draws.
    /// A note's working follows it on indented lines.
    pub notes: Vec<String>,
}

/// Where one turn file's dice came from.
#[derive(Clone, Debug)]
pub struct Derivation {
    pub k: u64,
    pub link: Hash,
    pub digests: Vec<Digest>,
    pub witness_links: Vec<Hash>,
    pub key: Hash,
    pub rolls: Vec<Roll>,
    /// The index of the ruling that each roll went into, if the turn file was played again.
    pub went_into: Vec<usize>,
}

/// What an audit found.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Findings {
    pub ok: bool,
    pub turn_files: u64,
    pub rolls: u64,
    /// How many checks must wait for the reveal.
    pub deferred: u64,
    /// How many turn files an older rules revision made, and this one cannot reproduce.
    pub unverified: u64,
    /// What is still sealed, in words.
    pub sealed: Vec<String>,
    /// What the reader should know: who must be trusted, amendments, what older revisions changed.
    pub notices: Vec<String>,
    pub revealed: bool,
    /// Whether the host has stopped the clock.
    pub paused: bool,
    pub failure: Option<Breach>,
}

/// The first turn file that fails, and why.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Breach {
    pub turn_file: u64,
    pub reason: String,
    /// The way to mend a damaged or missing file.
    pub help: Option<String>,
}

impl Breach {
    pub fn of(turn_file: u64, error: &Error) -> Self {
        let damage = error.problems.first().filter(|_| error.cause == Cause::Trouble);
        Self {
            turn_file,
            reason: error.to_string(),
            help: damage.and_then(|one| one.fault.help.clone()),
        }
    }

    pub fn headline(&self) -> String {
        let help = self.help.as_ref().map_or(String::new(), |help| format!(" What to do: {help}."));
        let reason = self.reason.trim_end_matches('.');
        format!("The audit FAILS at turn file {}: {reason}.{help}", self.turn_file)
    }
}

fn name_of(choices: &[Choice], id: Id) -> String {
    let known = choices.iter().find(|choice| choice.id == id.as_str());
    known.map_or_else(|| id.to_string(), |choice| choice.name.to_owned())
}

impl Chronicle<'_> {
    /// "Back to Iraq: On to Baghdad". A game whose rules are kept elsewhere goes by its own name.
    pub fn title(&self) -> String {
        let about = self.engine.about();
        match about.scenarios {
            _ if self.engine.is_open_ended() => self.name.as_deref().unwrap_or(about.title).into(),
            [] | [_] => about.title.to_owned(),
            scenarios => format!("{}: {}", about.title, name_of(scenarios, self.terms.scenario)),
        }
    }

    /// Which game this is, how far it has come and who is reading.
    pub fn byline(&self) -> String {
        let number = self.chapters.last().map_or(0, |latest| latest.number);
        let reader = match self.reader {
            Some(side) => self.who(side),
            None => "an observer".to_owned(),
        };
        format!("Game {}, turn file {number}, as seen by {reader}", self.game)
    }

    pub fn is_readers(&self, duty: &Duty) -> bool {
        self.reader.is_some() && duty.side == self.reader
    }

    /// Each duty as a sentence, the reader's own first.
    pub fn duty_lines(&self) -> Vec<String> {
        if let Some(latest) = self.overtaken_by {
            return vec![format!("The game has since come to turn file {latest}.")];
        }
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

    pub fn duty_heading(&self) -> &'static str {
        match (&self.outcome, self.reader) {
            _ if self.overtaken_by.is_some() => "Looking back",
            (Some(_), _) => "The game is over",
            (None, Some(_)) => "What you must do",
            (None, None) => "What is due",
        }
    }

    pub fn news(&self) -> impl Iterator<Item = &Chapter> {
        self.chapters.iter().filter(|chapter| chapter.number >= self.news_from)
    }

    /// The news, and the chapter before it, which says how things stood.
    pub fn recent(&self) -> &[Chapter] {
        let first = self.chapters.iter().rposition(|one| one.number < self.news_from);
        &self.chapters[first.unwrap_or(0)..]
    }

    /// The public position from which the news starts.
    pub fn before_news(&self) -> Option<&Table> {
        let older = self.chapters.iter().rfind(|one| one.number < self.news_from);
        let charter = self.chapters.first().map(|one| &one.position);
        older.map(|one| &one.position).or(self.earlier.as_ref()).or(charter)
    }

    /// "Ann (Coalition)", or "the Coalition side" if the charter has no name for its player.
    pub fn who(&self, side: Side) -> String {
        let name = self.engine.about().side_name(side);
        match self.players.get(&side) {
            Some(player) => format!("{player} ({name})"),
            None => format!("the {name} side"),
        }
    }

    /// "Turn file 7, from Ann (Coalition), Sunday 1 March 2026, 14:05 CET".
    pub fn dateline(&self, chapter: &Chapter) -> String {
        let from = chapter.author.map(|side| format!(", from {}", self.who(side)));
        let time = in_zone(chapter.time, &self.zone);
        format!("Turn file {}{}, {time}", chapter.number, from.unwrap_or_default())
    }
}
