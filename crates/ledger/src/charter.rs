//! The terms of one game, fixed in its first turn file.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Party;
use super::digest::Hash;
use super::keys::PublicKey;
use fieldpost_rules::words::{check_line, check_text};
use fieldpost_rules::{Fault, Id, Side, SortedSet, Terms};

const LONGEST_NAME: usize = 100;
const LONGEST_HOUSE_RULE: usize = 4_000;
const MOST_HOUSE_RULES: usize = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Charter {
    /// Which game is played, such as `back-to-iraq`.
    pub title: Id,
    pub scenario: Id,
    pub options: SortedSet<Id>,
    /// Whether the seed was chosen, so that the dice can be foreseen.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub practice: bool,
    #[serde(flatten)]
    pub particulars: Particulars,
    /// Sides that see each other's secrets.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub teams: Vec<Vec<Side>>,
    pub referee: PublicKey,
    /// Where players mail their files, if the host had set up mail.
    pub referee_address: Option<String>,
    /// The side that the host plays, if any.
    pub host_plays: Option<Side>,
    pub arbiter: Option<PublicKey>,
    #[serde(rename = "player")]
    pub players: Vec<Member>,
    /// A witness who also plays has the name of their side.
    #[serde(rename = "witness", default, skip_serializing_if = "Vec::is_empty")]
    pub witnesses: Vec<Member>,
    /// Who was invited to each seat, as far as the host said.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub people: BTreeMap<Party, Person>,
    pub deadlines: Option<Deadlines>,
    /// The SHA-256 of each component file.
    pub components: BTreeMap<String, Hash>,
}

impl Charter {
    pub fn terms(&self, revision: u32) -> Terms {
        Terms {
            scenario: self.scenario,
            options: self.options.clone(),
            sides: self.sides().collect(),
            teams: self.teams.clone(),
            revision,
        }
    }

    pub fn sides(&self) -> impl Iterator<Item = Side> + Clone {
        self.players.iter().map(|player| Side(player.side.0))
    }

    /// Whether it says anything that format 1 could not.
    pub fn needs_format_2(&self) -> bool {
        self.particulars != Particulars::default()
            || !self.teams.is_empty()
            || !self.people.is_empty()
    }

    /// Checks the parts that a host writes freely. A host does this, and so does every auditor.
    pub fn check(&self) -> Result<(), Fault> {
        self.particulars.check()?;
        if self.practice && self.particulars.rated {
            return Err(Fault::new("a practice game cannot be rated"));
        }
        self.check_people()?;
        let mut free: Vec<Side> = self.sides().collect();
        for team in &self.teams {
            if team.len() < 2 {
                return Err(Fault::new("a team needs at least two sides"));
            }
            for side in team {
                free.extract_if(.., |one| one == side).next().ok_or_else(|| {
                    Fault::new(format!("{side} is in two teams, or is not a side of this game"))
                })?;
            }
        }
        Ok(())
    }

    fn check_people(&self) -> Result<(), Fault> {
        let mut ids = SortedSet::new();
        for (party, Person { name, id }) in &self.people {
            let is_seated =
                self.players.iter().chain(&self.witnesses).any(|one| one.side == *party)
                    || *party == Party::ARBITER && self.arbiter.is_some();
            if !is_seated {
                return Err(Fault::new(format!("{party} is named, but has no seat")));
            }
            for (what, text) in [("name", name), ("id", id)] {
                let what = format!("the {what} of the player of {party}");
                text.iter().try_for_each(|text| check_line(&what, text, LONGEST_NAME))?;
            }
            if let Some(id) = id.as_ref().filter(|id| !ids.insert(*id) && self.particulars.rated) {
                return Err(Fault::new(format!("{id:?} has two seats in a rated game")));
            }
        }
        Ok(())
    }
}

/// What the players agree to besides the rules. Fieldpost shows it, and enforces none of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Particulars {
    /// What the players call this game, such as "Spring campaign".
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub house_rules: Vec<String>,
    /// Whether the result counts towards the players' ratings.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub rated: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tournament: Option<Tournament>,
}

impl Particulars {
    pub fn check(&self) -> Result<(), Fault> {
        let tournament = self.tournament.as_ref();
        let lines = [
            ("the game's name", self.name.as_ref()),
            ("the tournament's name", tournament.map(|one| &one.name)),
            ("the tournament's id", tournament.and_then(|one| one.id.as_ref())),
        ];
        let byes = tournament.iter().flat_map(|one| &one.byes);
        let byes = byes.flat_map(|one| [&one.name, &one.id].map(|text| ("a name", text.as_ref())));
        for (what, text) in lines.into_iter().chain(byes) {
            text.into_iter().try_for_each(|text| check_line(what, text, LONGEST_NAME))?;
        }
        if self.house_rules.len() > MOST_HOUSE_RULES {
            return Err(Fault::new(format!("a game has at most {MOST_HOUSE_RULES} house rules")));
        }
        self.house_rules
            .iter()
            .try_for_each(|rule| check_text("a house rule", rule, LONGEST_HOUSE_RULE))
    }
}

/// The tournament that a game is a part of.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Tournament {
    pub name: String,
    /// What tells it from another of the same name.
    pub id: Option<String>,
    pub round: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub system: Option<System>,
    /// Who sits this round out, so that the table follows from the games alone.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub byes: Vec<Person>,
}

/// How a tournament's players are paired.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum System {
    RoundRobin,
    KnockOut,
    Swiss,
}

/// Someone with a seat. All of it is public, so none of it is a mail address.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Person {
    pub name: Option<String>,
    /// What the host knows them by in every game, whatever their name and key.
    pub id: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Member {
    pub side: Party,
    pub key: PublicKey,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Deadlines {
    /// The time for each decision.
    pub hours: u32,
    /// How long after the deadline a player is called late.
    pub grace_hours: u32,
    /// Reminders go out this long before the deadline.
    pub remind_hours: Vec<u32>,
    /// The days that each player may be away in the whole game.
    pub absence_days: u32,
    pub miss: Miss,
}

/// What happens to a player who is late.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    JsonSchema,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Miss {
    #[default]
    Wait,
    /// The player turn is played with every default.
    Pass,
    /// The computer plays the player turn.
    Autopilot,
    Forfeit,
}
