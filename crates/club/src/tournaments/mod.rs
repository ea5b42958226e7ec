//! Tournaments: an officer announces one, members enter, and it then runs by itself.

pub mod director;
mod draw;

use rusqlite::params;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::database::{Json, Tables, json};
use crate::members::MemberId;
use crate::summary::Summary;
use crate::terms::Terms;
use crate::visit::Visit;
use crate::{limits, refusal};
use fieldpost_desk::api::Nothing;
use fieldpost_ledger::Result;
use fieldpost_ledger::charter::{Miss, System};
use fieldpost_ledger::digest::Hash;
use fieldpost_rules::Sorting;
use fieldpost_rules::words::{check_line, count};

/// The rating of someone who is on no ladder yet.
const NEWCOMER: i32 = 1500;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Stage {
    Open,
    Running,
    Over,
    CalledOff,
}

#[derive(Serialize, Deserialize)]
struct Event {
    id: String,
    name: String,
    system: System,
    terms: Terms,
    has_components: bool,
    stage: Stage,
    /// In the order of entry, and from the start in that of their seeds.
    entrants: Vec<MemberId>,
    rounds: Vec<draw::Round>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Announcing {
    name: String,
    system: System,
    terms: Terms,
    components: Option<String>,
    /// The page's own name for this, so that a request which is sent twice announces once.
    once: Hash,
}

#[derive(Deserialize, JsonSchema)]
pub struct Stepping {
    tournament: String,
    step: Step,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Step {
    Enter,
    Withdraw,
    /// These two are for officers.
    Start,
    CallOff,
}

#[derive(Serialize, JsonSchema)]
pub struct Announced {
    id: String,
    name: String,
    title: &'static str,
    system: System,
    terms: Vec<String>,
    stage: Stage,
    round: usize,
    entrants: Vec<String>,
    is_entered: bool,
}

impl Event {
    fn has(&self, game: &Summary) -> bool {
        game.particulars.tournament.as_ref().is_some_and(|mark| mark.id.as_ref() == Some(&self.id))
    }
}

impl Tables<'_> {
    /// The latest first.
    fn events(&self) -> Result<Vec<Event>> {
        self.all("SELECT json FROM tournaments ORDER BY rowid DESC", [], json)
    }

    pub fn tournaments_open_to(&self, member: &MemberId) -> Result<Vec<String>> {
        let open: Vec<Event> =
            self.all("SELECT json FROM tournaments WHERE json ->> 'stage' = 'open'", [], json)?;
        Ok(open
            .into_iter()
            .filter(|event| !event.entrants.contains(member))
            .map(|event| event.name)
            .collect())
    }

    /// Whether a member plays in the tournament that a game is a part of.
    pub fn is_rival(&self, member: &MemberId, game: &Summary) -> Result<bool> {
        let id = game.particulars.tournament.as_ref().and_then(|mark| mark.id.as_ref());
        let event: Option<Event> =
            self.one("SELECT json FROM tournaments WHERE id = ?", [id], json)?;
        Ok(event.is_some_and(|event| event.entrants.contains(member)))
    }

    fn event(&self, id: &str) -> Result<Event> {
        self.one("SELECT json FROM tournaments WHERE id = ?", [id], json)?
            .map_or_else(|| refusal("the club has no such tournament"), Ok)
    }

    fn save_event(&self, event: &Event) -> Result<()> {
        self.run("UPDATE tournaments SET json = ? WHERE id = ?", params![Json(event), event.id])
            .map(drop)
    }

    fn components_of(&self, id: &str) -> Result<Option<String>> {
        Ok(self
            .one("SELECT components FROM tournaments WHERE id = ?", [id], |row| row.get(0))?
            .flatten())
    }
}

impl Visit {
    pub fn tournaments(&self, _: Nothing) -> Result<Vec<Announced>> {
        self.check_may_watch()?;
        self.club.database.with(|tables| {
            let announced = |event: Event| {
                let names =
                    event.entrants.iter().filter_map(|id| tables.any_member(id).transpose());
                Ok(Announced {
                    title: event.terms.about()?.title,
                    terms: event.terms.in_words(event.has_components)?,
                    entrants: names.map(|member| Ok(member?.name)).collect::<Result<_>>()?,
                    is_entered: self.as_member().is_some_and(|me| event.entrants.contains(&me.id)),
                    round: event.rounds.len(),
                    id: event.id,
                    name: event.name,
                    system: event.system,
                    stage: event.stage,
                })
            };
            tables
                .events()?
                .into_iter()
                .filter(|event| event.stage != Stage::CalledOff || !event.rounds.is_empty())
                .map(announced)
                .collect()
        })
    }

    pub fn announce(
        &self,
        Announcing { name, system, terms, components, once }: Announcing,
    ) -> Result<Nothing> {
        let officer = self.officer()?;
        check_line("a tournament's name", &name, 60)?;
        crate::sides::check_rules(&terms.house_rules)?;
        if terms.founding(components.as_deref())?.terms.sides.len() != 2 {
            return refusal("a tournament needs a game for two");
        }
        if terms.days.is_none() || terms.miss == Miss::Wait {
            return refusal(
                "a tournament needs a deadline with a penalty, so that no one player can hold it up",
            );
        }
        if terms.about()?.sides.is_empty() && terms.miss != Miss::Forfeit {
            return refusal(
                "this game has no end of its own, so in a tournament a late player must forfeit",
            );
        }
        let (id, has_components) = (
            format!("tournament-{:.12}", Hash::of(format!("{} {once}", officer.id))),
            components.is_some(),
        );
        let event = Event {
            id,
            name,
            system,
            terms,
            has_components,
            stage: Stage::Open,
            entrants: Vec::new(),
            rounds: Vec::new(),
        };
        self.club.database.with(|tables| {
            if tables
                .events()?
                .iter()
                .filter(|one| matches!(one.stage, Stage::Open | Stage::Running))
                .count()
                >= limits::TOURNAMENTS
            {
                return refusal(format!(
                    "the club has {} tournaments under way, which is the most",
                    limits::TOURNAMENTS
                ));
            }
            match tables.run(
                "INSERT OR IGNORE INTO tournaments VALUES (?, ?, ?)",
                params![event.id, Json(&event), components],
            )? {
                0 => Ok(()),
                _ => tables
                    .minute(format!("{} announced the tournament {}.", officer.name, event.name)),
            }
        })?;
        Ok(Nothing {})
    }

    pub fn step(&self, Stepping { tournament, step }: Stepping) -> Result<Nothing> {
        let me = if matches!(step, Step::Enter | Step::Withdraw) {
            self.member()?
        } else {
            self.officer()?
        };
        let ladders = if matches!(step, Step::Start) {
            self.standings(Nothing {})?.ladders
        } else {
            Vec::new()
        };
        if matches!(step, Step::Enter | Step::Start) {
            self.club.check_room(me)?;
        }
        self.club.database.with(|tables| {
            let mut event = tables.event(&tournament)?;
            let most = if event.system == System::RoundRobin {
                limits::IN_A_ROUND_ROBIN
            } else {
                limits::ENTRANTS
            };
            match (step, event.stage) {
                (Step::CallOff, Stage::Running) if event.entrants.contains(&me.id) => {
                    return refusal("an officer cannot call off a tournament in which they play");
                }
                (Step::CallOff, Stage::Open | Stage::Running) => {
                    event.stage = Stage::CalledOff;
                    tables
                        .minute(format!("{} called off the tournament {}.", me.name, event.name))?;
                }
                (_, Stage::Running) => return refusal("that tournament has begun"),
                (_, Stage::Over | Stage::CalledOff) => return refusal("that tournament is over"),
                (Step::Enter, _) if event.entrants.contains(&me.id) => {}
                (Step::Enter, _) if event.entrants.len() >= most => {
                    return refusal(format!("that tournament is full, with {most} players"));
                }
                (Step::Enter, _) => event.entrants.push(me.id.clone()),
                (Step::Withdraw, _) => event.entrants.retain(|one| *one != me.id),
                (Step::Start, _) => {
                    event.entrants.retain(|one| tables.member(one).is_ok());
                    if event.entrants.len() < 2 {
                        return refusal("a tournament needs two players or more");
                    }
                    let title = event.terms.about()?.id;
                    let lines = || {
                        ladders
                            .iter()
                            .filter(|ladder| ladder.id == title)
                            .flat_map(|ladder| &ladder.lines)
                    };
                    event.entrants.order_by(|one| {
                        -lines()
                            .find(|line| line.member == *one)
                            .and_then(|line| line.rating)
                            .unwrap_or(NEWCOMER)
                    });
                    event.stage = Stage::Running;
                    tables.minute(format!(
                        "{} started the tournament {} with {}.",
                        me.name,
                        event.name,
                        count(event.entrants.len(), "player")
                    ))?;
                }
            }
            tables.save_event(&event)
        })?;
        self.club.director.call();
        Ok(Nothing {})
    }
}
