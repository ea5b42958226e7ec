//! A seat's business besides its orders: what is due from it, proposals and votes.
//! Nothing here knows where a game is kept, or how a file is signed and sent.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use toml::{Table, Value};

use fieldpost_ledger::digest::Hash;
use fieldpost_ledger::keys::PublicKey;
use fieldpost_ledger::letter::{Business, Letter, Proposal, Replacement, Vote, check_address};
use fieldpost_ledger::record::{Motion, Topic};
use fieldpost_ledger::signed::Signed;
use fieldpost_ledger::{Error, Party, Result};
use fieldpost_referee::{Book, events};
use fieldpost_rules::seals::{SEAL, WITH};
use fieldpost_rules::{Fault, Side};

#[derive(Serialize, JsonSchema)]
pub struct Affairs {
    /// What play waits for from this seat, unless that is signed already.
    pub due: Option<Due>,
    pub motions: Vec<OpenMotion>,
    /// Whether the seat has a side, and has joined.
    plays: bool,
    /// Whether there is anyone to agree a draw with.
    opposed: bool,
    deadlines: bool,
    /// The first and last turn file that the seat may propose going back to.
    back: Option<[u64; 2]>,
    /// The sides that are still in the game, if no rule ends it and so its result is to be agreed.
    contenders: Vec<Contender>,
    /// Whether play would go on if this seat resigned.
    may_leave: bool,
}

#[derive(Serialize, JsonSchema)]
struct Contender {
    side: Side,
    name: String,
}

#[derive(Clone, Copy, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Due {
    Join,
    Link,
    Orders,
}

#[derive(Serialize, JsonSchema)]
pub struct OpenMotion {
    hash: Hash,
    /// Who proposes what, as a sentence.
    what: String,
    pub vote_due: bool,
}

/// A file that a seat sends, other than its orders.
#[derive(Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Deed {
    Join,
    Link,
    Vote {
        proposal: String,
        agree: bool,
    },
    OfferDraw,
    ProposeResult {
        winners: Vec<Side>,
        reason: Option<String>,
    },
    ProposeAbandoning,
    /// `with` is the sides whose seals of this id open together.
    Seal {
        id: String,
        text: String,
        with: Vec<String>,
    },
    /// A file that only carries its attachments.
    Note,
    GoBack {
        to: u64,
    },
    Resign,
    Away {
        days: u32,
    },
    Address {
        address: String,
    },
    HandOver {
        key: String,
        address: Option<String>,
    },
}

/// The files that a seat has signed, and that the referee may yet take.
pub fn in_the_post(book: &Book, seat: Party) -> Result<Vec<(Signed, Letter)>> {
    let record = book.record();
    let fresh: Vec<Hash> = book.unanswered(seat)?.iter().map(|(signed, _)| signed.id()).collect();
    let mut files = book.outstanding(seat)?;
    files.retain(|(signed, letter)| match &letter.business {
        _ if record.ending.is_some() => false,
        Business::Vote(vote) => record.motions.iter().any(|motion| motion.hash == vote.proposal),
        Business::Link { hold, .. } => {
            record.awaited().contains(&seat)
                && record
                    .hold
                    .as_ref()
                    .is_some_and(|open| open.id.unwrap_or(book.latest.id) == *hold)
        }
        Business::Sealed { orders: true, .. } => fresh.contains(&signed.id()),
        Business::Latest => false,
        _ => true,
    });
    Ok(files)
}

impl Affairs {
    /// `posted` is what the seat has [`in_the_post`].
    pub fn of(book: &Book, seat: Party, posted: &[(Signed, Letter)]) -> Result<Self> {
        let record = book.record();
        let has =
            |is_it: &dyn Fn(&Business) -> bool| posted.iter().any(|(_, one)| is_it(&one.business));
        let joined = record.seat(seat).is_some_and(|seat| seat.joined);
        let due = match () {
            () if !record.awaited().contains(&seat) || has(&|one| *one == Business::Resign) => None,
            () if !joined => {
                (!has(&|one| matches!(one, Business::Join { .. }))).then_some(Due::Join)
            }
            () if record.hold.is_some() => {
                (!has(&|one| matches!(one, Business::Link { .. }))).then_some(Due::Link)
            }
            () => posted.iter().all(|(_, one)| !one.has_orders()).then_some(Due::Orders),
        };
        let present: Vec<Side> =
            book.charter.sides().filter(|side| !record.has_left(*side)).collect();
        let plays = joined && present.contains(&Side(seat.0)) && record.ending.is_none();
        let is_open_ended = book.about.sides.is_empty();
        let contender = |side: &Side| Contender { side: *side, name: person(book, (*side).into()) };
        let open = |motion: &Motion| {
            let voted =
                has(&|one| matches!(one, Business::Vote(vote) if vote.proposal == motion.hash));
            let votes = plays
                || seat == Party::ARBITER && !matches!(motion.topic, Topic::Draw | Topic::Result);
            let who = match motion.agreed.first() {
                Some(proposer) if *proposer != seat => {
                    format!("{} proposes", person(book, *proposer))
                }
                _ => "You propose".to_owned(),
            };
            Ok(OpenMotion {
                hash: motion.hash,
                what: format!("{who} {}.", events::proposal(&book.proposal(motion.turn_file)?)),
                vote_due: votes && !voted && !motion.agreed.contains(&seat),
            })
        };
        let begun = |number: &u64| book.turn(*number).is_ok_and(|issued| issued.turn.record.k > 0);
        let first = plays.then(|| (0..record.last_change).find(begun)).flatten();
        Ok(Self {
            due,
            motions: record.motions.iter().map(open).collect::<Result<_>>()?,
            plays,
            opposed: book.charter.players.len() > 1,
            deadlines: book.charter.deadlines.is_some(),
            back: first.map(|first| [first, record.last_change - 1]),
            contenders: present.iter().filter(|_| is_open_ended).map(contender).collect(),
            may_leave: is_open_ended && present.len() > 2,
        })
    }
}

/// Whoever holds a seat, by their own name if the charter gives one.
pub fn person(book: &Book, seat: Party) -> String {
    book.player_name(seat).map_or_else(|| book.name(seat), str::to_owned)
}

/// A public key as people paste it: perhaps broken over lines, or with words around it.
pub fn pasted_key(text: &str, whose: &str) -> Result<PublicKey, Fault> {
    let words: Vec<&str> = text.split_whitespace().filter(|word| *word != ">").collect();
    let found = words.windows(2).find_map(|pair| pair.join(" ").parse().ok());
    found.ok_or_else(|| {
        match text.contains("PRIVATE KEY") {
            true => Fault::new(format!(
                "what you pasted for {whose} is a private key, which only its owner should have"
            )),
            false => Fault::new(format!("what you pasted for {whose} is not a whole key")),
        }
        .help("their own desk shows them a line to send you, which starts with ssh-ed25519")
    })
}

fn single(key: &str, value: impl Serialize) -> Result<Table> {
    let value =
        Value::try_from(value).map_err(|error| Error::usage(Fault::new(error.to_string())))?;
    Ok(Table::from_iter([(key.to_owned(), value)]))
}

impl Deed {
    /// The file to sign. One that the seat has already sent is refused.
    pub fn write(self, book: &Book, seat: Party, posted: &[(Signed, Letter)]) -> Result<String> {
        let affairs = Affairs::of(book, seat, posted)?;
        let if_due = |due, otherwise: &str| match affairs.due == Some(due) {
            true => book.template(seat, None),
            false => Err(Fault::new(otherwise).into()),
        };
        let keys = match self {
            Self::Join => return if_due(Due::Join, "you have already joined"),
            Self::Link => return if_due(Due::Link, "no link is due from you now"),
            Self::Vote { proposal, agree } => {
                let open =
                    affairs.motions.iter().find(|motion| proposal.parse() == Ok(motion.hash));
                let open = open.ok_or_else(|| Fault::new("that proposal is no longer open"))?;
                if !open.vote_due {
                    return Err(Fault::new("you have already voted on that proposal").into());
                }
                single("vote", Vote { proposal: open.hash, agree })?
            }
            Self::OfferDraw => single("propose", Proposal::Draw)?,
            Self::ProposeResult { winners, reason } => {
                single("propose", Proposal::Result { winners, reason })?
            }
            Self::Seal { id, text, with } => {
                let mut order =
                    Table::from_iter([(SEAL.into(), text.into()), ("id".into(), id.into())]);
                order.extend((!with.is_empty()).then(|| (WITH.to_owned(), with.into())));
                return book.letter(seat, &single("order", [order])?);
            }
            Self::Note => return book.letter(seat, &Table::new()),
            Self::ProposeAbandoning => single("propose", Proposal::Abandon)?,
            Self::GoBack { to } => single("propose", Proposal::GoBack(to))?,
            Self::Resign => single("resign", true)?,
            Self::Away { days } => single("away_days", days)?,
            Self::Address { address } => {
                check_address(address.trim())?;
                single("address", address.trim())?
            }
            Self::HandOver { key, address } => single(
                "replace",
                Replacement { seat, key: pasted_key(&key, "the new player")?, address },
            )?,
        };
        let text = book.letter(seat, &keys)?;
        let letter = Letter::read(&text).map_err(Error::refused)?;
        let is_posted = posted.iter().any(|(_, sent)| {
            (&sent.business, &sent.address) == (&letter.business, &letter.address)
        });
        let own = book.record().motions.iter().find(|motion| motion.agreed.first() == Some(&seat));
        let open = own.map(|motion| book.proposal(motion.turn_file)).transpose()?;
        if is_posted || open.map(Business::Propose) == Some(letter.business) {
            return Err(Fault::new("you have already signed that, and it awaits its answer").into());
        }
        Ok(text)
    }
}
