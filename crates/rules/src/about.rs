//! What a game offers before anyone plays it, and the terms players choose.

use schemars::Schema;

use super::names::suggest;
use super::words::list;
use super::{Fault, Id, Side, SortedSet};

pub const MOST_SIDES: usize = 12;
/// The word for every side, where an order names several.
pub const EVERY_SIDE: &str = "all";

/// A side, scenario or option.
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub id: &'static str,
    pub name: &'static str,
}

/// The facts about a game that need no components.
#[derive(Clone, Copy, Debug)]
pub struct About {
    pub id: &'static str,
    pub title: &'static str,
    /// What each rules revision changed, from revision 1 on. Add a line
    /// whenever the same moves or orders would be ruled otherwise.
    pub revisions: &'static [&'static str],
    /// The revision that turn files of format 2 were first released with. None may claim an older one.
    pub format_2_revision: u32,
    /// None means that the host names them, up to [`MOST_SIDES`].
    pub sides: &'static [Choice],
    /// The first is the default.
    pub scenarios: &'static [Choice],
    pub options: &'static [Choice],
    /// Options that `all` leaves out, because they exclude others.
    pub not_in_all: &'static [&'static str],
    /// The built-in component files: name and text.
    pub components: &'static [(&'static str, &'static str)],
    /// The text of the game's `schemas.json`: see [`Self::schema`].
    pub schemas: &'static str,
}

/// The scenario, options and sides of one game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terms {
    pub scenario: Id,
    pub options: SortedSet<Id>,
    /// Who plays, in the order of the charter.
    pub sides: Vec<Side>,
    /// Sides that see each other's secrets. Only a title whose host names the sides has any.
    pub teams: Vec<Vec<Side>>,
    /// The revision of the rules to play by. A game keeps each released ruling for its revision.
    pub revision: u32,
}

impl Terms {
    pub fn has(&self, option: &str) -> bool {
        self.options.contains(&Id::of(option))
    }
}

/// Whether two sides are the same, or in one of these teams.
pub fn allied(teams: &[Vec<Side>], one: Side, other: Side) -> bool {
    one == other || teams.iter().any(|team| team.contains(&one) && team.contains(&other))
}

impl About {
    pub fn revision(&self) -> u32 {
        self.revisions.len() as u32
    }

    /// The schema of a component file, or of a stored `position`, `secrets`, `move` or `ruling`.
    ///
    /// A game's test derives them from its types and keeps them in a file, a line to each.
    /// The code that derives them would be a tenth of the program.
    pub fn schema(&self, name: &str) -> Schema {
        let start = format!("\"{name}\": ");
        let line = self.schemas.lines().find_map(|line| line.strip_prefix(&start));
        line.and_then(|line| serde_json::from_str(line.trim_end_matches(',')).ok())
            .unwrap_or_default()
    }

    pub fn component_schemas(&self) -> impl Iterator<Item = (&'static str, Schema)> {
        self.components.iter().map(|(name, _)| (*name, self.schema(name)))
    }

    /// The sides that the title itself names. Those of a game are in its [`Terms`].
    pub fn side_ids(&self) -> impl Iterator<Item = Side> + use<> {
        self.sides.iter().map(|side| Side(Id::of(side.id)))
    }

    pub fn side(&self, name: &str) -> Result<Side, Fault> {
        if !self.sides.is_empty() {
            return self.find("side", self.sides, name).map(Side);
        }
        let id = name.to_ascii_lowercase();
        let taken = ["referee", "arbiter", "observer", "public", EVERY_SIDE].contains(&id.as_str());
        if taken || id.starts_with("witness-") {
            return Err(Fault::new(format!("a side cannot be called {name:?}")).word(name));
        }
        id.parse().map(Side).map_err(|why| Fault::new(why).word(name))
    }

    /// Whether a game of this title can have these sides, in this order.
    pub fn check_sides(&self, sides: &[Side]) -> Result<(), Fault> {
        let is_named = |side: &Side| self.side(side.0.as_str()) == Ok(*side);
        let distinct = sides.iter().filter(|side| is_named(side)).collect::<SortedSet<_>>().len();
        let (fits, wanted) = match self.sides {
            [] => (
                distinct == sides.len() && (1..=MOST_SIDES).contains(&distinct),
                format!("from 1 to {MOST_SIDES} sides, each with its own name"),
            ),
            _ => (
                self.side_ids().eq(sides.iter().copied()),
                format!("the sides {}", list(self.side_ids())),
            ),
        };
        fits.then_some(()).ok_or_else(|| Fault::new(format!("{} takes {wanted}", self.title)))
    }

    /// A side that the host named goes by its id.
    pub fn side_name(&self, side: Side) -> String {
        let known = self.sides.iter().find(|choice| choice.id == side.0.as_str());
        known.map_or_else(|| side.to_string(), |choice| choice.name.to_owned())
    }

    /// Checks a choice of scenario and options. `all` stands for every option that combines.
    /// Where the host names the sides, these terms have two until then.
    pub fn terms(&self, scenario: Option<&str>, options: &[String]) -> Result<Terms, Fault> {
        let default = self.scenarios.first().map_or("", |first| first.id);
        let scenario = self.find("scenario", self.scenarios, scenario.unwrap_or(default))?;
        let mut chosen = SortedSet::new();
        for option in options {
            if option.eq_ignore_ascii_case("all") {
                let all = self.options.iter().filter(|one| !self.not_in_all.contains(&one.id));
                chosen.extend(all.map(|one| Id::of(one.id)));
            } else {
                chosen.insert(self.find("option", self.options, option)?);
            }
        }
        let sides = match self.sides {
            [] => ["first", "second"].map(|id| Side(Id::of(id))).to_vec(),
            _ => self.side_ids().collect(),
        };
        Ok(Terms { scenario, options: chosen, sides, teams: Vec::new(), revision: self.revision() })
    }

    fn find(&self, what: &str, choices: &[Choice], name: &str) -> Result<Id, Fault> {
        let found = choices.iter().find(|choice| choice.id.eq_ignore_ascii_case(name));
        found.map(|choice| Id::of(choice.id)).ok_or_else(|| {
            Fault::new(format!("{} has no {what} {name:?}", self.title))
                .help(suggest(name, choices.iter().map(|choice| choice.id)))
                .word(name)
        })
    }
}
