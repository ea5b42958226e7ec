//! The files that are not orders: `resign`, `propose`, `vote`, `replace`, `away` and `note`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use clap::{Args, Subcommand, ValueEnum};
use serde_json::json;
use toml::{Table, Value};

use super::Console;
use super::attachments::{Attaching, sending};
use super::console::typed;
use super::playing::Signing;
use super::values::invitee;
use fieldpost_ledger::disk::{self, SMALL_FILE};
use fieldpost_ledger::letter::{self, Proposal, Replacement};
use fieldpost_ledger::{Error, Result};
use fieldpost_referee::Book;
use fieldpost_referee::examination::Examined;
use fieldpost_rules::Fault;
use fieldpost_rules::words::list;
use fieldpost_rules::writing;

#[derive(Args)]
pub struct Outgoing {
    /// The file to write; without it the file is printed
    #[arg(short, long, global = true, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Sign it at once with this key
    #[arg(long, global = true)]
    key: Option<PathBuf>,
    /// Words to go with it, for everyone who follows the game
    #[arg(short, long, global = true)]
    message: Option<String>,
    /// The seat that it is from; the default is this copy's owner
    #[arg(long, global = true)]
    side: Option<String>,
    /// Sign although you have signed another file for this position. The referee may then choose between them
    #[arg(long, global = true)]
    replace: bool,
    #[command(flatten)]
    attaching: Attaching,
}

/// A file that is ready to go.
pub struct Made {
    pub text: String,
    pub signed: bool,
    pub examined: Examined,
}

impl Outgoing {
    /// Signs with the key that last signed here, unless another is named.
    pub fn with_remembered_key(self, book: &Book) -> Result<Self> {
        Ok(Self { key: self.key.or(book.preferences()?.key), ..self })
    }

    pub fn has_output(&self) -> bool {
        self.output.is_some()
    }

    pub fn make(
        &self,
        console: &Console,
        book: &Book,
        body: impl serde::Serialize,
    ) -> Result<Made> {
        let mut keys = Table::from_iter(
            self.message.clone().map(|message| ("message".to_owned(), message.into())),
        );
        keys.extend(writing::table(&body)?);
        let party = console.seat(book, self.side.as_deref())?;
        let text = self.attaching.add_to(book, &book.letter(party, &keys)?)?;
        if self.key.is_none() {
            return Ok(Made { examined: book.check(&text)?, signed: false, text });
        }
        let text = book.as_signed_before(party, &text)?.unwrap_or(text);
        let signing = Signing {
            key: self.key.clone(),
            replace: self.replace,
            attaching: Attaching::default(),
        };
        let sealed = signing.sign(console, book, &text)?;
        Ok(Made { text: sealed.file, signed: true, examined: sealed.examined })
    }

    pub fn hand_over(&self, console: &Console, made: &Made) -> Result<()> {
        let Some(path) = console.deliver_draft(self.output.as_deref(), &made.text)? else {
            if made.signed {
                console
                    .remark("Send that to the referee. With `-o FILE`, the same command saves it.");
            }
            return Ok(());
        };
        console.say(made.examined.checked.reading.join("\n"))?;
        console.say(match made.signed {
            true => format!("{} is signed. {}", path.display(), sending(&made.text)),
            false => format!(
                "Wrote {0}. Run `{1} sign {0} --key KEY` and send it to the referee.",
                typed(path),
                console.program()
            ),
        })?;
        console.data(json!({ "file": path, "signed": made.signed }))
    }

    fn write(self, console: &Console, book: &Book, body: impl serde::Serialize) -> Result<()> {
        self.hand_over(console, &self.make(console, book, body)?)
    }
}

fn under<T>(key: &'static str, value: T) -> BTreeMap<&'static str, T> {
    BTreeMap::from([(key, value)])
}

/// Write a file that gives up the game. With two or more players left it goes on without you
#[derive(Args)]
pub struct Resign {
    #[command(flatten)]
    outgoing: Outgoing,
}

impl Resign {
    pub fn run(self, console: &Console) -> Result<()> {
        self.outgoing.write(console, &console.book()?, under("resign", true))
    }
}

/// Write a file that proposes a result, a draw, an amendment or abandoning the game
#[derive(Args)]
pub struct Propose {
    #[command(subcommand)]
    what: What,
    #[command(flatten)]
    outgoing: Outgoing,
}

#[derive(Subcommand)]
enum What {
    /// Offer a draw
    Draw,
    /// End the game with this result, if every player agrees
    Result {
        /// The sides that win; give none if nobody does
        #[arg(value_name = "SIDE", value_delimiter = ',')]
        winners: Vec<String>,
        /// Why, such as "Paris has fallen"
        #[arg(long, value_name = "TEXT")]
        reason: Option<String>,
    },
    /// End the game with no result, and reveal it
    Abandon,
    /// Go back to the position after an earlier turn file, and play on with fresh dice
    GoBack { number: u64 },
    /// Correct the public position, keeping every roll
    Position {
        /// A key of the latest turn file's [position] and its value, such as units.US-3ID=2030 or mipps=4; `absent` removes a key
        #[arg(value_name = "KEY=VALUE", required = true)]
        changes: Vec<String>,
    },
    /// Correct the map, counters or a chart
    Component {
        /// The corrected files, under their own names
        #[arg(value_name = "FILE", required = true)]
        files: Vec<PathBuf>,
    },
}

/// `a.b=c` as a table. The value is text if the one it replaces is, or if it is not TOML.
fn change(text: &str, position: &Table) -> Result<Table> {
    let (path, value) = text
        .split_once('=')
        .ok_or_else(|| Error::usage(Fault::new(format!("{text:?} is not KEY=VALUE"))))?;
    let (mut here, mut keys) = (Some(Value::from(position.clone())), Vec::new());
    for key in path.split('.').map(|key| key.trim().trim_matches('"')) {
        let table = here.as_ref().and_then(Value::as_table);
        let known =
            table.and_then(|table| table.iter().find(|(known, _)| known.eq_ignore_ascii_case(key)));
        keys.push(known.map_or(key, |(known, _)| known).to_owned());
        here = known.map(|(_, value)| value.clone());
    }
    let value = value.trim();
    let parsed = value
        .parse::<Value>()
        .ok()
        .filter(|parsed| parsed.is_str() || !here.as_ref().is_some_and(Value::is_str));
    let nested =
        keys.into_iter().rev().fold(parsed.unwrap_or_else(|| value.into()), |inner, key| {
            Table::from_iter([(key, inner)]).into()
        });
    Ok(writing::table(&nested)?)
}

impl Propose {
    pub fn run(self, console: &Console) -> Result<()> {
        let book = console.book()?;
        let proposal = match self.what {
            What::Draw => Proposal::Draw,
            What::Result { winners, reason } => {
                let side =
                    |name: &String| book.party(name).map(|party| fieldpost_rules::Side(party.0));
                Proposal::Result {
                    winners: winners.iter().map(side).collect::<Result<_, _>>()?,
                    reason,
                }
            }
            What::Abandon => Proposal::Abandon,
            What::GoBack { number } => Proposal::GoBack(number),
            What::Position { changes } => {
                let mut all = Table::new();
                for text in &changes {
                    gather(&mut all, change(text, &book.latest.turn.position)?);
                }
                Proposal::Position(all)
            }
            What::Component { files } => {
                let read = |path: &PathBuf| {
                    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
                    Ok((name, disk::read_text(path, SMALL_FILE)?.replace("\r\n", "\n")))
                };
                Proposal::Components(files.iter().map(read).collect::<Result<_>>()?)
            }
        };
        self.outgoing.write(console, &book, under("propose", proposal))
    }
}

/// Merges two sets of changes.
fn gather(all: &mut Table, more: Table) {
    for (key, value) in more {
        match (all.get_mut(&key), value) {
            (Some(Value::Table(all)), Value::Table(more)) => gather(all, more),
            (_, value) => drop(all.insert(key, value)),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Answer {
    Yes,
    No,
}

/// Write a file that accepts or declines a proposal
#[derive(Args)]
pub struct Vote {
    #[arg(ignore_case = true)]
    answer: Answer,
    /// The start of the proposal's hash, if more than one is open
    proposal: Option<String>,
    #[command(flatten)]
    outgoing: Outgoing,
}

impl Vote {
    pub fn run(self, console: &Console) -> Result<()> {
        let book = console.book()?;
        let voter = console.seat(&book, self.outgoing.side.as_deref())?;
        let open = &book.record().motions;
        let meant: Vec<_> = open
            .iter()
            .filter(|motion| match &self.proposal {
                Some(start) => motion.hash.to_string().starts_with(&start.to_lowercase()),
                None => !motion.agreed.contains(&voter),
            })
            .collect();
        let [motion] = meant[..] else {
            let help = format!(
                "those open are: {}",
                list(open.iter().map(|motion| format!("{:.8}", motion.hash)))
            );
            return Err(Fault::new("there is not exactly one such proposal to vote on")
                .help(help)
                .into());
        };
        self.outgoing.write(
            console,
            &book,
            under(
                "vote",
                letter::Vote { proposal: motion.hash, agree: self.answer == Answer::Yes },
            ),
        )
    }
}

/// Write a file that hands a seat to another key: your own seat, or any if you are the arbiter
#[derive(Args)]
pub struct Replace {
    seat: String,
    /// The new key, and for a new player their address, which is published
    #[arg(value_name = "KEY.pub[,ADDRESS]")]
    newcomer: String,
    #[command(flatten)]
    outgoing: Outgoing,
}

impl Replace {
    pub fn run(self, console: &Console) -> Result<()> {
        let (book, newcomer) = (console.book()?, invitee(&self.newcomer)?);
        let replacement = Replacement {
            seat: book.party(&self.seat)?,
            key: newcomer.key,
            address: newcomer.address,
        };
        self.outgoing.write(console, &book, under("replace", replacement))
    }
}

/// Write a file that stops your clock for some days
#[derive(Args)]
pub struct Away {
    days: u32,
    #[command(flatten)]
    outgoing: Outgoing,
}

impl Away {
    pub fn run(self, console: &Console) -> Result<()> {
        self.outgoing.write(console, &console.book()?, under("away_days", self.days))
    }
}

/// Write a file with only a message, attachments, a new mail address or your time zone
#[derive(Args)]
pub struct Note {
    /// Where the referee is to mail you from now on
    #[arg(long)]
    address: Option<String>,
    /// The time zone for your deadlines, such as Europe/Paris
    #[arg(long)]
    zone: Option<String>,
    #[command(flatten)]
    outgoing: Outgoing,
}

impl Note {
    pub fn run(self, console: &Console) -> Result<()> {
        let keys = BTreeMap::from([("address", self.address), ("zone", self.zone)]);
        if self.outgoing.message.is_none()
            && self.outgoing.attaching.is_empty()
            && keys.values().all(Option::is_none)
        {
            return Err(Error::usage(
                Fault::new("this note would say nothing")
                    .help("give --message, --attach, --address or --zone"),
            ));
        }
        self.outgoing.write(console, &console.book()?, keys)
    }
}
