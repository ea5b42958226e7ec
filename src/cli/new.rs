//! `keygen` and `new`.

use std::path::PathBuf;

use clap::Args;
use jiff::Timestamp;
use serde_json::json;

use super::catalogue::GameChoice;
use super::console::{Console, ask_secretly, load_key};
use super::hosting::announce;
use super::values::{hours, invitee};
use fieldpost_ledger::charter::{Deadlines, Miss, Particulars, Person, Tournament};
use fieldpost_ledger::disk::{self, SMALL_FILE};
use fieldpost_ledger::keys::{PrivateKey, passphrase_from_environment};
use fieldpost_ledger::{Error, Result};
use fieldpost_mail::settings::Settings;
use fieldpost_referee::founding::Founding;
use fieldpost_referee::notices;
use fieldpost_rules::Fault;

/// Make a key to sign with. An existing Ed25519 SSH key works too
#[derive(Args)]
pub struct Keygen {
    /// Where to keep it; its public half gets `.pub` added
    path: PathBuf,
    /// Protect it with a passphrase, asked for or taken from FIELDPOST_PASSPHRASE
    #[arg(long)]
    passphrase: bool,
}

impl Keygen {
    pub fn run(self, console: &Console) -> Result<()> {
        let ask = || {
            let first = ask_secretly("Passphrase: ")?;
            (ask_secretly("The same again: ")? == first).then_some(first)
        };
        let missing = || {
            Fault::new("no passphrase was given, or the two differ")
                .help("run in a terminal, or set FIELDPOST_PASSPHRASE")
        };
        let passphrase = self.passphrase.then(|| {
            passphrase_from_environment()
                .or_else(ask)
                .filter(|text| !text.is_empty())
                .ok_or_else(missing)
        });
        let key = PrivateKey::generate()?;
        let public =
            key.save(&self.path, passphrase.transpose()?.as_ref().map(|text| text.as_str()))?;
        console.say(format!(
            "Made the key {}.\nKeep {} to yourself, and back it up. Send {} to your host.",
            key.public().fingerprint(),
            self.path.display(),
            public.display()
        ))?;
        console.data(json!({ "key": key.public(), "fingerprint": key.public().fingerprint() }))
    }
}

/// Start a game, as its host
#[derive(Args)]
#[command(mut_arg("game", |game| game.required(true).help("The game; `fieldpost games` lists them")))]
pub struct New {
    /// The referee's folder, which will be made
    #[arg(value_name = "FOLDER")]
    path: PathBuf,
    #[command(flatten)]
    game: GameChoice,
    /// A side's player; repeat it for each side
    #[arg(long = "player", value_name = "SIDE=KEY.pub[,ADDRESS]", required = true)]
    players: Vec<String>,
    /// A player or third party whose links go into the dice; repeat it for more
    #[arg(long = "witness", value_name = "KEY.pub[,ADDRESS]")]
    witnesses: Vec<String>,
    /// Someone who alone can amend the game or replace a player
    #[arg(long, value_name = "KEY.pub[,ADDRESS]")]
    arbiter: Option<String>,
    /// Someone who is mailed the public report; repeat it for more
    #[arg(long = "observer", value_name = "ADDRESS")]
    observers: Vec<String>,
    /// The side that you play yourself. Your opponent is then a witness, unless you name another
    #[arg(long, value_name = "SIDE")]
    host_plays: Option<String>,
    /// The referee's private key, which is copied into the folder; without it a new one is made
    #[arg(long)]
    key: Option<PathBuf>,
    /// The start of the game's id
    #[arg(long)]
    name: Option<String>,
    #[command(flatten)]
    particulars: ParticularsChoice,
    #[command(flatten)]
    deadlines: DeadlineChoice,
}

#[derive(Args)]
#[command(next_help_heading = "Names and terms, all published in the charter")]
struct ParticularsChoice {
    /// What the players call this game
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// The name of a side's player; repeat it for more
    #[arg(long = "player-name", value_name = "SIDE=NAME")]
    names: Vec<String>,
    /// What you know a side's player by in every game, such as a member's number
    #[arg(long = "player-id", value_name = "SIDE=ID")]
    ids: Vec<String>,
    /// Sides that see each other's secrets, where you name the sides; repeat it for more
    #[arg(long = "team", value_name = "SIDE,SIDE")]
    teams: Vec<String>,
    /// Something that the players agree to by joining; repeat it for more
    #[arg(long = "house-rule", value_name = "TEXT")]
    house_rules: Vec<String>,
    /// Mark the game as one that counts towards ratings
    #[arg(long)]
    rated: bool,
    /// The tournament that the game is a part of
    #[arg(long, value_name = "NAME")]
    tournament: Option<String>,
    /// Its round of that tournament
    #[arg(long, value_name = "NUMBER", requires = "tournament")]
    round: Option<u32>,
}

/// The player that `SIDE=TEXT` is about, and the text.
fn about_player<'a>(
    founding: &'a mut Founding,
    given: &str,
) -> Result<(&'a mut Person, String), Fault> {
    let unparted = || Fault::new(format!("{given:?} names no side")).help("write SIDE=TEXT");
    let (side, text) = given.split_once('=').ok_or_else(unparted)?;
    let side = founding.about.side(side.trim())?;
    let player = founding.players.iter_mut().find(|(seated, _)| *seated == side);
    let (_, invitee) =
        player.ok_or_else(|| Fault::new(format!("no --player is given for {side}")))?;
    Ok((&mut invitee.person, text.trim().to_owned()))
}

impl ParticularsChoice {
    fn enter(self, founding: &mut Founding) -> Result<(), Fault> {
        let Self { title, names, ids, teams, house_rules, rated, tournament, round } = self;
        for given in names {
            let (person, name) = about_player(founding, &given)?;
            person.name = Some(name);
        }
        for given in ids {
            let (person, id) = about_player(founding, &given)?;
            person.id = Some(id);
        }
        for team in teams {
            let sides = team.split(',').map(|side| founding.about.side(side.trim()));
            founding.terms.teams.push(sides.collect::<Result<_, _>>()?);
        }
        let tournament = tournament.map(|name| Tournament {
            name,
            id: None,
            round,
            system: None,
            byes: Vec::new(),
        });
        founding.particulars = Particulars { name: title, house_rules, rated, tournament };
        Ok(())
    }
}

#[derive(Args)]
#[command(next_help_heading = "Deadlines")]
struct DeadlineChoice {
    /// The time for each decision, such as 7d or 36h. Without it there are no deadlines
    #[arg(long, value_name = "TIME", value_parser = hours)]
    deadline: Option<u32>,
    /// How long after the deadline a player is called late
    #[arg(long, value_name = "TIME", value_parser = hours, default_value = "1d", requires = "deadline")]
    grace: u32,
    /// Remind a player this long before the deadline; repeat it for more
    #[arg(long, value_name = "TIME", value_parser = hours, default_value = "1d", requires = "deadline")]
    remind: Vec<u32>,
    /// The days that each player may be away
    #[arg(long, value_name = "DAYS", default_value_t = 30, requires = "deadline")]
    absence: u32,
    /// What a missed deadline does: wait, pass, autopilot or forfeit
    #[arg(long, value_name = "WHAT", default_value_t, requires = "deadline")]
    on_miss: Miss,
}

impl New {
    pub fn run(self, console: &Console) -> Result<()> {
        let mut founding = self.game.founding()?;
        let about = founding.about;
        for player in &self.players {
            let unparted = || {
                Error::usage(
                    Fault::new(format!("--player {player} names no side"))
                        .help("write --player SIDE=KEY.pub"),
                )
            };
            let (side, rest) = player.split_once('=').ok_or_else(unparted)?;
            founding.players.push((about.side(side).map_err(Error::usage)?, invitee(rest)?));
        }
        self.particulars.enter(&mut founding).map_err(Error::usage)?;
        founding.witnesses =
            self.witnesses.iter().map(|witness| invitee(witness)).collect::<Result<_>>()?;
        founding.arbiter = self.arbiter.as_deref().map(invitee).transpose()?;
        founding.host_plays =
            self.host_plays.map(|side| about.side(&side)).transpose().map_err(Error::usage)?;
        (founding.observers, founding.name) = (self.observers, self.name);
        let DeadlineChoice { deadline, grace, mut remind, absence, on_miss } = self.deadlines;
        if deadline == Some(0) {
            return Err(Error::usage(Fault::new("a deadline must be at least an hour")));
        }
        remind.retain(|before| Some(*before) < deadline);
        founding.deadlines = deadline.map(|hours| Deadlines {
            hours,
            grace_hours: grace,
            remind_hours: remind,
            absence_days: absence,
            miss: on_miss,
        });
        if let Some(path) = &self.key {
            founding.key = Some((load_key(path)?, disk::read_text(path, SMALL_FILE)?.into()));
        }
        founding.referee_address =
            Settings::find(&self.path)?.and_then(|settings| settings.address());
        let book = founding.found(&self.path, Timestamp::now())?;
        console.say(format!(
            "Started game {} of {} in {}.",
            book.game,
            about.title,
            self.path.display()
        ))?;
        console.say(notices::terms(&book).join("\n"))?;
        announce(console, &book)
    }
}
