//! Starting a game from the desk: for practice, or as its host.

use std::path::PathBuf;

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::affairs::pasted_key;
use super::api::Nothing;
use super::kits::{Rows, kit_of};
use super::telling::{Told, in_a_line};
use super::{Desk, locked};
use fieldpost_engine::Level;
use fieldpost_engine::title;
use fieldpost_ledger::charter::{self, Deadlines, Miss};
use fieldpost_ledger::folder::Folder;
use fieldpost_ledger::{Party, Result};
use fieldpost_mail::settings::Settings;
use fieldpost_referee::founding::{Founding, Invitee};
use fieldpost_referee::practice::{Pace, PracticeGame, any_seed};
use fieldpost_referee::preferences::Preferences;
use fieldpost_referee::{Book, receipt};
use fieldpost_report::handouts;
use fieldpost_rules::{About, Choice, Components, Fault, Sorting};
use fieldpost_workshop::{checking, lists};

/// A game that can be started.
#[derive(Serialize, JsonSchema)]
pub struct Title {
    id: &'static str,
    name: &'static str,
    sides: Vec<Offered>,
    scenarios: Vec<Offered>,
    options: Vec<Offered>,
    /// Whether the host brings its decks and charts.
    takes_lists: bool,
}

#[derive(Serialize, JsonSchema)]
struct Offered {
    id: &'static str,
    name: &'static str,
}

#[derive(Deserialize, JsonSchema)]
pub struct Chosen {
    title: String,
    scenario: Option<String>,
    options: Vec<String>,
    /// A set of components from the workshop.
    set: Option<String>,
    /// The user's own side; none for a neutral host.
    side: Option<String>,
    /// In a practice game, how well the computer plays.
    computer: Option<Level>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Start {
    chosen: Chosen,
    /// What the game is called.
    name: Option<String>,
    /// What the host is called, if they play.
    own_name: Option<String>,
    players: Vec<Player>,
    /// Where the host names the sides: all of them, in the order of play.
    #[serde(default)]
    order: Vec<String>,
    #[serde(default)]
    lists: Vec<Rows>,
    witness: Option<Person>,
    arbiter: Option<Person>,
    deadline_days: Option<u32>,
    miss: Miss,
    passphrase: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
struct Player {
    side: String,
    person: Person,
}

#[derive(Deserialize, JsonSchema)]
struct Person {
    /// The line that their desk shows them.
    key: String,
    name: Option<String>,
    address: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Started {
    folder: PathBuf,
    said: Vec<String>,
}

impl Title {
    pub fn of(about: About) -> Self {
        let offered =
            |all: &[Choice]| all.iter().map(|one| Offered { id: one.id, name: one.name }).collect();
        Self {
            id: about.id,
            name: about.title,
            sides: offered(about.sides),
            scenarios: offered(about.scenarios),
            options: offered(about.options),
            takes_lists: lists::kit(&about, &Components::built_in(&about)).is_some(),
        }
    }
}

fn named(name: Option<String>) -> charter::Person {
    charter::Person { name, id: None }
}

impl Person {
    fn invite(self, seat: &str) -> Result<Invitee, Fault> {
        let key = pasted_key(&self.key, self.name.as_deref().unwrap_or(seat))?;
        Ok(Invitee { person: named(self.name), ..Invitee::new(key, self.address) })
    }
}

impl Desk {
    fn founding(&self, chosen: &Chosen) -> Result<Founding> {
        let about = title(&chosen.title)?.about();
        let mut founding =
            Founding::new(about, about.terms(chosen.scenario.as_deref(), &chosen.options)?);
        if let Some(name) = &chosen.set {
            let set = self.set(name)?;
            if set.about.id != about.id {
                return Err(Fault::new(format!("that set is for {}", set.about.title)).into());
            }
            founding.components = set.playable()?;
            // A game that cannot be set up must not be begun.
            checking::opening(&about, &founding.components, &founding.terms).map_err(|error| {
                Fault::new(format!("the set {name} is not ready to play on: {error}"))
                    .help("open it in the workshop, where Share shows what to mend")
            })?;
        }
        Ok(founding)
    }

    pub(super) fn start_practice(&self, chosen: Chosen) -> Result<Started> {
        let founding = self.founding(&chosen)?;
        let side = founding.about.side(chosen.side.as_deref().unwrap_or_default())?;
        let shelving = locked(&self.shelving);
        let root = self.fresh_folder("practice", founding.about.id);
        let mut exercise = PracticeGame::found(&root, founding, any_seed()?, false, Pace::Live)?;
        drop(shelving);
        let computer = chosen.computer.or(Some(self.computer));
        Preferences { side: Some(side.into()), computer, ..Preferences::default() }
            .save(&Folder::at(&root))?;
        exercise.play_on(side).inspect_err(|_| drop(std::fs::remove_dir_all(&root)))?;
        Ok(Started { folder: exercise.copy_path(side.into()), said: Vec::new() })
    }

    pub(super) fn start_game(&self, start: Start) -> Result<Started> {
        let mut founding = self.founding(&start.chosen)?;
        let about = founding.about;
        founding.particulars.name = start.name;
        if !start.lists.is_empty() {
            let kit = kit_of(start.lists);
            founding.components = lists::take_in(&about, &founding.components, &kit)?;
        }
        for Player { side, person } in start.players {
            let side = about.side(&side)?;
            founding.players.push((side, person.invite(&about.side_name(side))?));
        }
        founding.witnesses.extend(start.witness.map(|one| one.invite("the witness")).transpose()?);
        founding.arbiter = start.arbiter.map(|one| one.invite("the arbiter")).transpose()?;
        founding.host_plays = start.chosen.side.map(|side| about.side(&side)).transpose()?;
        if let Some(side) = founding.host_plays {
            // The key is opened first, so that asking for its passphrase leaves no game behind.
            self.make_key(Nothing {})?;
            let key = self.open_key(&self.key_path(), start.passphrase.as_deref())?.public();
            if founding.players.iter().any(|(_, other)| other.key == key) {
                let fault = Fault::new("that is your own line");
                return Err(fault.help("paste the one that your friend's desk shows them").into());
            }
            founding
                .players
                .push((side, Invitee { person: named(start.own_name), ..Invitee::new(key, None) }));
        }
        founding.players.order_by(|(side, _)| {
            start.order.iter().position(|name| about.side(name) == Ok(*side))
        });
        founding.deadlines = start.deadline_days.filter(|days| *days > 0).map(|days| Deadlines {
            hours: days.min(3650) * 24,
            grace_hours: 24,
            remind_hours: if days > 1 { vec![24] } else { Vec::new() },
            absence_days: 30,
            miss: start.miss,
        });
        let (own, shelving) = (founding.host_plays.map(Party::from), locked(&self.shelving));
        let path = self.fresh_folder("hosted", about.id);
        founding.referee_address = Settings::find(&path)?.and_then(|settings| settings.address());
        let book = founding.found(&path, Timestamp::now())?;
        drop(shelving);
        let (folder, told) = match own {
            Some(own) => {
                let copy = self.home.join("games").join(book.game.as_str());
                let copy = receipt::receive(&copy, book.packet(Some(own), 0)?, false)?.book;
                let joined = copy
                    .template(own, None)
                    .and_then(|join| self.dispatch(&copy, &join, None, false));
                (copy.folder.root().to_owned(), joined)
            }
            None => (path, self.invite(&book)),
        };
        // The game exists now, and an error would have the user start another.
        let late = |error| vec![format!("The game is started, but {}.", in_a_line(&error))];
        Ok(Started { folder, said: told.map_or_else(late, |told| told.said) })
    }

    fn invite(&self, book: &Book) -> Result<Told> {
        book.folder.lock().and_then(|_lock| handouts::lay_out(book))?;
        Ok(Told { said: self.hand_out(book)?, file: None })
    }
}
