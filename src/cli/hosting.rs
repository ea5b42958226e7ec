//! The host's commands: `adjudicate`, `host` and `recover`.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use jiff::Timestamp;
use serde_json::json;

use super::Console;
use super::attachments::Attaching;
use super::console::leave;
use super::mailing::{carrier_for, mail_if_set_up};
use super::status::say_duties;
use super::values::{hours, invitee};
use fieldpost_engine::cores;
use fieldpost_ledger::disk::{self, Access, LARGE_FILE, SMALL_FILE};
use fieldpost_ledger::folder::Folder;
use fieldpost_ledger::letter::check_address;
use fieldpost_ledger::packet::Packet;
use fieldpost_ledger::turn::Act;
use fieldpost_ledger::{Error, Result};
use fieldpost_referee::overview;
use fieldpost_referee::{Book, events, recovery};
use fieldpost_report::handouts::Handouts;
use fieldpost_rules::Fault;
use fieldpost_rules::words::{count, list};

/// Tells the host what now stands, and lays out what is to be sent.
/// The turn file is safe by now, so trouble here is not a refusal.
pub fn announce(console: &Console, book: &Book) -> Result<()> {
    announce_with(console, book, Handouts::of(book))
}

fn announce_with(console: &Console, book: &Book, handouts: Handouts) -> Result<()> {
    say_duties(console, book)?;
    let hand_out = || {
        let mut packets = handouts.write(book)?;
        let (mailed, contacts) = (mail_if_set_up(console, book)?, book.preferences()?.contacts);
        packets.retain(|(party, _)| {
            contacts
                .get(party)
                .and_then(|contact| contact.address.as_ref())
                .is_none_or(|address| !mailed.contains(address))
        });
        let lines = packets
            .iter()
            .map(|(party, path)| format!("\n  {}: {}", book.name(*party), path.display()));
        if packets.is_empty() {
            Ok(())
        } else {
            console.say(format!("Send each their own packet:{}", lines.collect::<String>()))
        }
    };
    if let Err(error) = hand_out() {
        console.remark(format!(
            "The turn file is safe, but {error}. `fieldpost export` makes the packets again."
        ));
    }
    console.data(overview::standing(book)?)
}

fn say_issued(console: &Console, book: &Book, made: Option<Handouts>) -> Result<()> {
    let turn = &book.latest.turn;
    let rolls = turn.dice.as_ref().map_or(String::new(), |dice| {
        format!(": {}, {}", count(turn.rulings.len(), "ruling"), count(dice.rolls.len(), "roll"))
    });
    console.say(format!("Issued turn file {} ({}){rolls}.", turn.number, turn.kind))?;
    let before = book.shared_turn(turn.number.saturating_sub(1))?;
    events::recorded_in(book, turn, &before.turn.record)
        .iter()
        .try_for_each(|event| console.say(event))?;
    announce_with(console, book, made.unwrap_or_else(|| Handouts::of(book)))
}

/// For a host who plays: what came of the order, and then what now stands.
pub fn say_played(console: &Console, book: &Book) -> Result<()> {
    let engine = book.engine()?;
    for ruling in &book.latest.turn.rulings {
        console.say(engine.tell(ruling)?.join("\n"))?;
    }
    say_issued(console, book, None)
}

/// Take a signed file, and issue the next turn file, the reports and a packet for each side
#[derive(Args)]
#[command(mut_arg("paths", |paths| paths.help("An attachment that the file names, if it does not lie beside it")))]
pub struct Adjudicate {
    file: PathBuf,
    #[command(flatten)]
    attaching: Attaching,
}

impl Adjudicate {
    pub fn run(self, console: &Console) -> Result<()> {
        let text = disk::read_text(&self.file, SMALL_FILE)?;
        let book = Book::at_charter(Folder::at(&console.folder))?;
        let adjudicate = || -> Result<_> {
            let mut referee = console.referee_of(book.clone())?;
            let carried = self.attaching.carried_with(&self.file, &text)?;
            let made = referee.adjudicate_beside((&text, &carried), Timestamp::now(), Handouts::of);
            Ok((made.map_err(|error| error.in_file(self.file.display()))?, referee))
        };
        let (handouts, referee) = cores::beside(|| book.read_ahead(), adjudicate).1?;
        say_issued(console, &referee.book, handouts)?;
        leave(referee.book);
        Ok(())
    }
}

/// Act as the host: deadlines, addresses, a lost player, abandoning a game
#[derive(Args)]
pub struct Host {
    #[command(subcommand)]
    deed: Deed,
}

#[derive(Subcommand)]
enum Deed {
    /// Give more time for the move at hand, counted from now if its deadline is past
    Extend {
        /// Such as 3d or 12h
        #[arg(value_parser = hours)]
        time: u32,
    },
    /// Stop the clock
    Pause,
    /// Start the clock afresh, keeping any extension
    Resume,
    /// Set the deadline afresh after this computer's clock was wrong
    ResetClock,
    /// Do what the charter says about a player who is late. A late third-party witness, or a player who never joined, ends the game with no result
    Late { side: String },
    /// Give a seat to another key without consent. Every later report and audit will say so
    Replace {
        seat: String,
        #[arg(value_name = "KEY.pub[,ADDRESS]")]
        newcomer: String,
        /// Confirm that neither the old key nor an arbiter can sign for it
        #[arg(long, required = true)]
        without_consent: bool,
    },
    /// End the game with no result, and reveal it. This cannot be undone
    Abandon {
        /// Confirm it
        #[arg(long, required = true)]
        yes: bool,
    },
    /// Mail a seat the whole game again
    Resend { seat: String },
    /// Set where a seat's mail goes; with the seat `observer`, add an observer
    Address { seat: String, address: String },
}

impl Host {
    pub fn run(self, console: &Console) -> Result<()> {
        let mut referee = console.referee()?;
        let book = &referee.book;
        let mut newcomer = None;
        let act = match self.deed {
            Deed::Extend { time } => Act::Extend { hours: time },
            Deed::Pause => Act::Pause,
            Deed::Resume => Act::Resume,
            Deed::ResetClock => Act::Reset,
            Deed::Late { side } => Act::Deadline { side: book.party(&side)? },
            Deed::Abandon { .. } => Act::Abandon,
            Deed::Resend { seat } => {
                let address = fieldpost_mail::post::resend(
                    book,
                    book.party(&seat)?,
                    &carrier_for(&console.folder)?,
                    Timestamp::now(),
                )?;
                console.data(json!({ "seat": seat, "address": address }))?;
                return console.say(format!("Mailed the whole game to {address}."));
            }
            Deed::Address { seat, address } => {
                set_address(book, &seat, &address)?;
                console.data(json!({ "seat": seat, "address": address }))?;
                return console.say(format!("Mail for {seat} goes to {address}."));
            }
            Deed::Replace { seat, newcomer: given, .. } => {
                let given = invitee(&given)?;
                newcomer = given
                    .address
                    .map(|address| check_address(&address).map(|()| (seat.clone(), address)))
                    .transpose()?;
                Act::Seize { seat: book.party(&seat)?, key: given.key }
            }
        };
        referee.act(act, Timestamp::now())?;
        newcomer.map_or(Ok(()), |(seat, address)| set_address(&referee.book, &seat, &address))?;
        say_issued(console, &referee.book, None)
    }
}

fn set_address(book: &Book, seat: &str, address: &str) -> Result<()> {
    check_address(address)?;
    let address = address.to_owned();
    if seat == "observer" {
        return book.update_preferences(|kept| {
            kept.observers.retain(|known| *known != address);
            kept.observers.push(address);
        });
    }
    let party = book.party(seat)?;
    book.update_preferences(|kept| kept.contacts.entry(party).or_default().address = Some(address))
}

/// After the referee's folder was restored from a backup or has lost files, take back the turn files that it lacks
///
/// The host runs it once to begin, and gives the players the code that it prints. Each player
/// runs it in their copy with that code, and sends the answer. The host runs it on the answers.
#[derive(Args)]
pub struct Recover {
    /// As the host: the players' answers
    #[arg(value_name = "ANSWER", conflicts_with = "code")]
    answers: Vec<PathBuf>,
    /// As a player: the code that the host gave you
    #[arg(long)]
    code: Option<String>,
    /// As a player: your private key
    #[arg(long, requires = "code")]
    key: Option<PathBuf>,
    /// As a player: the file to write your answer in
    #[arg(short, long, value_name = "FILE", requires = "code")]
    output: Option<PathBuf>,
}

impl Recover {
    pub fn run(self, console: &Console) -> Result<()> {
        let book = console.book()?;
        if let Some(code) = &self.code {
            let (key, _) = console.key(&book, self.key.as_deref())?;
            let answer =
                book.recovery_packet(console.seat(&book, None)?, code.trim(), &key)?.write()?;
            let Some(path) = console.deliver(self.output.as_deref(), answer, Access::Owner)? else {
                return Ok(());
            };
            console.data(json!({ "file": path }))?;
            return console.say(format!(
                "Wrote {}. It holds your secrets: send it to the host alone.",
                path.display()
            ));
        }
        if !book.folder.is_referees() {
            return Err(Error::usage(
                Fault::new("in a player's copy, `recover` needs --code")
                    .help("the host's `fieldpost recover` prints the code"),
            ));
        }
        let read = |path: &PathBuf| Ok(Packet::read(&disk::read_text(path, LARGE_FILE)?)?);
        let mut referee = console.referee()?;
        let progress = referee
            .recover(self.answers.iter().map(read).collect::<Result<_>>()?, Timestamp::now())?;
        if !self.answers.is_empty() {
            console.say(format!("Took back {}.", count(progress.restored, "turn file")))?;
        }
        if !progress.set_aside.is_empty() {
            console.say(format!(
                "These speak of turn files that no player holds, and were moved to {}: {}.",
                referee.book.folder.path(recovery::ASIDE).display(),
                list(&progress.set_aside)
            ))?;
        }
        if progress.awaited.is_empty() {
            console.say("Every player has answered, and play goes on.")?;
            return announce(console, &referee.book);
        }
        console.say(format!(
            "The referee takes no files until it hears from {}. Each runs this in their copy:\n  \
             fieldpost recover --code {} --key KEY -o answer.toml\nThen run `{} recover answer.toml` on each answer.",
            list(&progress.awaited),
            progress.code,
            console.program()
        ))?;
        console.data(
            json!({ "recovering": true, "code": progress.code, "waiting_for": progress.awaited }),
        )
    }
}
