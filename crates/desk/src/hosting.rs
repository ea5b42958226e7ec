//! The host's work: adjudicating, and getting each seat what it lacks.

use std::path::PathBuf;

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Desk;
use super::affairs::{pasted_key, person};
use super::mail_setup::carrier_for;
use super::notes::{GameNotes, Notes};
use super::posting::Sender;
use super::shelf::kin;
use super::telling::{Told, in_a_line, plain};
use fieldpost_ledger::error::Cause;
use fieldpost_ledger::keys::passphrase_from_environment;
use fieldpost_ledger::letter::check_address;
use fieldpost_ledger::record::Seat;
use fieldpost_ledger::turn::Act;
use fieldpost_ledger::{Error, Party, Result};
use fieldpost_mail::carrier::{Carrier, Moment};
use fieldpost_mail::post::{self, Post};
use fieldpost_mail::settings::Settings;
use fieldpost_referee::protocol::clock;
use fieldpost_referee::{Book, Referee, receipt};
use fieldpost_report::handouts;
use fieldpost_rules::Fault;
use fieldpost_rules::words::list;

#[derive(Serialize, JsonSchema)]
pub struct Hosting {
    /// The seats whose copies are on other desks.
    pub guests: Vec<Guest>,
    running: bool,
    /// Absent in a game without deadlines.
    paused: Option<bool>,
    /// Whether mail is set up.
    mails: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct Guest {
    seat: Party,
    name: String,
    address: Option<String>,
    /// What the host has yet to hand them.
    pub lacks: Option<Lack>,
    /// Why their mail has not reached them.
    trouble: Option<String>,
    awaited: bool,
    /// Whether they can be called late.
    late: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Lack {
    /// The answer to a file of theirs, news of play, or word that something is due from them.
    News,
    /// Only turn files that ask nothing of them.
    Trifles,
}

#[derive(Deserialize, JsonSchema)]
pub struct HostRequest {
    folder: PathBuf,
    task: Task,
}

#[derive(Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Task {
    /// Save what a seat lacks, or the whole game.
    Packet {
        seat: String,
        whole: bool,
    },
    MailWholeGame {
        seat: String,
    },
    /// Try again the mail that waits or bounced.
    Retry,
    Address {
        seat: String,
        address: String,
    },
    Extend {
        days: u32,
    },
    Pause,
    Resume,
    CallLate {
        seat: String,
    },
    /// Give a seat to another key, for a player who has lost theirs.
    Reseat {
        seat: String,
        key: String,
    },
    Abandon,
}

fn lack(book: &Book, seat: &Seat, handed: Option<u64>) -> Result<Option<Lack>> {
    let Some(held) = seat.seen.max(handed) else { return Ok(Some(Lack::News)) };
    for number in (held.saturating_add(1)..=book.number()).rev() {
        if fieldpost_mail::concerns(book, &book.turn(number)?.turn, Some(seat.side)) {
            return Ok(Some(Lack::News));
        }
    }
    Ok((held < book.number()).then_some(Lack::Trifles))
}

impl Hosting {
    /// `book` is the referee's, and `copies` are those on this desk.
    pub fn of(book: &Book, copies: &[&Book]) -> Result<Self> {
        let here: Vec<Party> =
            copies.iter().filter_map(|copy| copy.preferences().ok()?.side).collect();
        let (notes, post) = (GameNotes::of(&book.folder), Post::of(&book.folder));
        let (record, contacts) = (book.record(), book.preferences()?.contacts);
        let mails = matches!(Settings::find(book.folder.root()), Ok(Some(_)));
        let guest = |seat: &Seat| {
            let party = seat.side;
            let address = contacts.get(&party).and_then(|contact| contact.address.clone());
            let cursor = post
                .readers
                .get(party.0.as_str())
                .filter(|one| Some(&one.address) == address.as_ref());
            let trouble = cursor.and_then(|cursor| cursor.trouble()).map(plain);
            let mailed = cursor.filter(|_| trouble.is_none()).and_then(|cursor| cursor.mailed);
            let is_mailed = mails && address.is_some() && trouble.is_none();
            let handed = notes.handed.get(&party).copied().max(mailed);
            let is_late = clock::late_at(&book.charter, record, party)
                .is_some_and(|at| at <= Timestamp::now());
            Ok(Guest {
                seat: party,
                name: person(book, party),
                lacks: if is_mailed { None } else { lack(book, seat, handed)? },
                awaited: record.awaited().contains(&party),
                late: is_late && clock::penalty(&book.charter, record, party).is_some(),
                address,
                trouble,
            })
        };
        let elsewhere = record.seats.iter().filter(|seat| !here.contains(&seat.side));
        Ok(Self {
            guests: elsewhere.map(guest).collect::<Result<_>>()?,
            running: record.ending.is_none(),
            paused: book.charter.deadlines.as_ref().map(|_| record.clock.paused),
            mails,
        })
    }
}

fn mail_report(outcome: &post::Despatched) -> Vec<String> {
    let sent = (!outcome.sent.is_empty()).then(|| format!("Mailed {}.", list(&outcome.sent)));
    let failed = outcome.failed.iter();
    let failed =
        failed.map(|(to, error)| format!("The mail to {to} has not gone: {}.", in_a_line(error)));
    sent.into_iter().chain(failed).collect()
}

impl Desk {
    /// Has the referee issue a turn file, and hands that out.
    pub(super) fn adjudicate(
        &self,
        book: &Book,
        work: impl FnOnce(&mut Referee) -> Result<()>,
    ) -> Result<Told> {
        // The page would ask for the passphrase of the player's key, which is of no use here.
        let explain = |error: Error| {
            match error.cause {
            Cause::Locked => Fault::new("the referee's key of this game has a passphrase, and the desk was started without it").into(),
            _ => error,
        }
        };
        let mut referee =
            Referee::open(book.folder.root(), &passphrase_from_environment).map_err(explain)?;
        work(&mut referee)?;
        let (book, laid_out) = (referee.book.clone(), handouts::lay_out(&referee.book));
        drop(referee);
        let said = self.hand_out(&book).and_then(|said| laid_out.map(|_| said));
        let late = |error| vec![format!("That is on the record, but {}.", in_a_line(&error))];
        Ok(Told { said: said.unwrap_or_else(late), file: None })
    }

    /// Brings the copies on this desk up to date, and mails the others if mail is set up.
    pub(super) fn hand_out(&self, book: &Book) -> Result<Vec<String>> {
        self.update_copies(book)?;
        let Some(settings) = Settings::find(book.folder.root())? else { return Ok(Vec::new()) };
        Ok(mail_report(&post::despatch(book, &Carrier::new(&settings)?, Moment::asked_now())?.1))
    }

    /// Gives the copies on this desk what its referee has issued, and has them give any link that is due.
    pub(super) fn update_copies(&self, referees: &Book) -> Result<()> {
        let all = self.books_of(referees.game);
        for copy in
            kin(referees, &all).1.into_iter().filter(|copy| copy.number() < referees.number())
        {
            let packet = referees.packet(copy.preferences()?.side, copy.number() + 1)?;
            self.give_link(
                &receipt::receive(copy.folder.root(), packet, false)?.book,
                Sender::Desk,
            );
        }
        Ok(())
    }

    pub(super) fn host(&self, request: HostRequest) -> Result<Told> {
        let book = self.referees_folder(&self.book(&request.folder)?);
        let (book, now) =
            (book.ok_or_else(|| Fault::new("you do not host this game"))?, Timestamp::now());
        let act = match request.task {
            Task::Packet { seat, whole } => {
                return self.save_packet(&book, book.party(&seat)?, whole);
            }
            Task::MailWholeGame { seat } => {
                let to = post::resend(&book, book.party(&seat)?, &carrier_for(&book)?, now)?;
                return Ok(Told::saying(format!("Mailed the whole game to {to}.")));
            }
            Task::Retry => {
                return Ok(Told {
                    said: mail_report(&post::retry(&book, &carrier_for(&book)?, now)?),
                    file: None,
                });
            }
            Task::Address { seat, address } => {
                let (seat, address) = (book.party(&seat)?, address.trim().to_owned());
                check_address(&address)?;
                book.update_preferences(|kept| {
                    kept.contacts.entry(seat).or_default().address = Some(address)
                })?;
                return Ok(Told { said: self.hand_out(&book)?, file: None });
            }
            Task::Extend { days } => Act::Extend { hours: days.saturating_mul(24) },
            Task::Pause => Act::Pause,
            Task::Resume => Act::Resume,
            Task::CallLate { seat } => Act::Deadline { side: book.party(&seat)? },
            Task::Reseat { seat, key } => {
                Act::Seize { seat: book.party(&seat)?, key: pasted_key(&key, "that seat")? }
            }
            Task::Abandon => Act::Abandon,
        };
        self.adjudicate(&book, |referee| referee.act(act, now))
    }

    fn save_packet(&self, book: &Book, seat: Party, whole: bool) -> Result<Told> {
        let packet = if whole { book.packet(Some(seat), 0)? } else { book.packet_due(seat)? };
        let name = format!("{}-{:04}-for-{seat}.toml", book.game, book.number());
        let file = self.hand_over(&name, packet.write()?)?;
        GameNotes::amend(&book.folder, |notes| notes.handed.extend([(seat, book.number())]))?;
        Ok(Told::saying(format!("Send this packet to {}, and to nobody else.", person(book, seat)))
            .with(file))
    }
}
