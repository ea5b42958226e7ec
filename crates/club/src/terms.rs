//! What the players of a game agree to.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::refusal;
use fieldpost_engine::title;
use fieldpost_ledger::Result;
use fieldpost_ledger::charter::{Charter, Deadlines, Miss, Particulars};
use fieldpost_referee::founding::Founding;
use fieldpost_referee::notices;
use fieldpost_rules::words::list;
use fieldpost_rules::{About, Components, Side};
use fieldpost_workshop::bundle;

const LONGEST_DEADLINE: u32 = 365;

#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Terms {
    pub title: String,
    pub scenario: Option<String>,
    pub options: Vec<String>,
    /// For a title whose players name the seats.
    pub seats: Vec<String>,
    pub name: Option<String>,
    pub house_rules: Vec<String>,
    /// The time for each move. None is no deadline.
    pub days: Option<u32>,
    pub miss: Miss,
    pub rated: bool,
}

impl Terms {
    pub fn about(&self) -> Result<About> {
        Ok(title(&self.title)?.about())
    }

    pub fn sides(&self) -> Result<Vec<Side>> {
        let about = self.about()?;
        let sides = match about.sides {
            [] => self
                .seats
                .iter()
                .map(|name| about.side(&name.trim().replace(' ', "-")))
                .collect::<Result<_, _>>()?,
            _ => about.side_ids().collect::<Vec<_>>(),
        };
        about.check_sides(&sides)?;
        Ok(sides)
    }

    /// Those of an earlier game, for a rematch.
    pub fn of(charter: &Charter) -> Self {
        Self {
            title: charter.title.to_string(),
            scenario: Some(charter.scenario.to_string()),
            options: charter.options.iter().map(ToString::to_string).collect(),
            seats: charter.sides().map(|side| side.to_string()).collect(),
            name: None,
            house_rules: charter
                .particulars
                .house_rules
                .iter()
                .filter(|rule| !crate::sides::is_account(rule))
                .cloned()
                .collect(),
            days: charter.deadlines.as_ref().map(|deadlines| deadlines.hours.div_ceil(24)),
            miss: charter.deadlines.as_ref().map(|deadlines| deadlines.miss).unwrap_or_default(),
            rated: charter.particulars.rated,
        }
    }

    /// All but the players. It is a fault if no game could be made on these terms.
    pub fn founding(&self, components: Option<&str>) -> Result<Founding> {
        let about = self.about()?;
        let mut terms = about.terms(self.scenario.as_deref(), &self.options)?;
        terms.sides = self.sides()?;
        if self.days.is_some_and(|days| !(1..=LONGEST_DEADLINE).contains(&days)) {
            return refusal(format!("a move may take from 1 to {LONGEST_DEADLINE} days"));
        }
        if self.rated && terms.sides.len() < 2 {
            return refusal("a game for one cannot be rated");
        }
        let mut founding = Founding::new(about, terms);
        if let Some(text) = components {
            founding.components = read_components(&about, text)?;
        }
        founding.particulars = Particulars {
            name: self.name.clone(),
            house_rules: self.house_rules.clone(),
            rated: self.rated,
            tournament: None,
        };
        founding.deadlines = self.days.map(|days| Deadlines {
            hours: days * 24,
            grace_hours: 24,
            remind_hours: if days > 1 { vec![24] } else { Vec::new() },
            absence_days: 30,
            miss: self.miss,
        });
        founding.check_terms()?;
        Ok(founding)
    }

    /// In a few lines, for someone who might take a seat.
    pub fn in_words(&self, has_components: bool) -> Result<Vec<String>> {
        let about = self.about()?;
        let terms = about.terms(self.scenario.as_deref(), &self.options)?;
        let scenario = about
            .scenarios
            .iter()
            .find(|one| one.id == terms.scenario.as_str() && about.scenarios.len() > 1);
        let options: Vec<&str> =
            about.options.iter().filter(|one| terms.has(one.id)).map(|one| one.name).collect();
        let late = match self.miss {
            Miss::Wait => "the game waits",
            Miss::Pass => "the player passes",
            Miss::Autopilot => "the computer moves",
            Miss::Forfeit => "the player forfeits",
        };
        let deadline = self
            .days
            .map(|days| format!("{} for a move; after that {late}.", notices::span(days * 24)));
        let lines = [
            scenario.map(|one| format!("Scenario: {}.", one.name)),
            (!options.is_empty()).then(|| format!("Options: {}.", list(options))),
            has_components.then(|| "Played with components of the poster's own.".to_owned()),
            Some(deadline.unwrap_or_else(|| "No deadlines.".to_owned())),
            Some(if self.rated { "Rated." } else { "Not rated." }.to_owned()),
        ];
        let rules = self.house_rules.iter().map(|rule| format!("House rule: {rule}"));
        Ok(lines.into_iter().flatten().chain(rules).collect())
    }
}

fn read_components(about: &About, text: &str) -> Result<Components> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    if let ([(name, _)], false) = (about.components, bundle::looks_like(&text)) {
        return Ok(Components([((*name).to_owned(), text)].into()));
    }
    match bundle::read(&text)? {
        (its, components) if its.id == about.id => Ok(components),
        (its, _) => {
            refusal(format!("those are components of {}, not of {}", its.title, about.title))
        }
    }
}
