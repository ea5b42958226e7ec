//! Files that are dropped on the desk. Each gets its own answer, and their order does not matter.

use std::path::PathBuf;

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use zeroize::Zeroizing;

use super::Desk;
use super::affairs::person;
use super::files::Upload;
use super::shelf::own_seat;
use super::telling::{Complaint, Told, complaints};
use fieldpost_ledger::Result;
use fieldpost_ledger::attachment::Attachment;
use fieldpost_ledger::error::Cause;
use fieldpost_ledger::folder::Entry;
use fieldpost_ledger::keys::{Namespace, PublicKey};
use fieldpost_ledger::letter::Letter;
use fieldpost_ledger::packet::{Enclosure, Packet};
use fieldpost_ledger::signed::{self, Signed};
use fieldpost_mail::opening;
use fieldpost_referee::signing::kept_as;
use fieldpost_referee::{Book, attachments, parts};
use fieldpost_rules::{Fault, Sorting, reading};
use fieldpost_workshop::bundle;

#[derive(Deserialize, JsonSchema)]
pub struct Dropped {
    files: Vec<Upload>,
}

/// What came of one file, or of one of those in a saved mail.
#[derive(Serialize, JsonSchema)]
pub struct Verdict {
    name: String,
    /// Why it was refused. Empty if it was taken.
    errors: Vec<Complaint>,
    told: Told,
    leads_to: Option<Destination>,
}

#[derive(Serialize, JsonSchema)]
#[serde(tag = "page", rename_all = "kebab-case")]
enum Destination {
    /// The page asks before a `draft` replaces the one that it has.
    Game {
        folder: PathBuf,
        draft: Option<String>,
    },
    Workshop {
        set: String,
    },
}

enum Item {
    Key(Zeroizing<String>),
    Set(String),
    Packet(Packet),
    /// A player's file, signed or not.
    Letter(String),
}

type Taken = (Told, Option<Destination>);

impl Item {
    fn attachments(&self) -> Vec<Attachment> {
        if let Self::Letter(text) = self { attachments::named_in(text) } else { Vec::new() }
    }

    /// Keys come before the packets that need them, and a seat's files in the order that they were signed.
    fn rank(&self, all: &[Letter]) -> (u8, bool, u64) {
        match self {
            Self::Key(_) => (0, false, 0),
            Self::Set(_) => (1, false, 0),
            Self::Packet(packet) => {
                let number = |file: &Enclosure| match file.path {
                    Entry::Turn(number) => Some(number),
                    _ => None,
                };
                (
                    2,
                    packet.side.is_none(),
                    packet.files.iter().filter_map(number).max().unwrap_or(0),
                )
            }
            Self::Letter(text) => {
                let Some(letter) = letter_in(text) else { return (4, false, 0) };
                // Orders may start a hold, which would freeze another seat's standing orders out.
                let has_played = |other: &Letter| {
                    (other.game, other.side) == (letter.game, letter.side)
                        && other.seq <= letter.seq
                        && other.has_orders()
                };
                (3, all.iter().any(has_played), letter.seq)
            }
        }
    }
}

fn letter_in(text: &str) -> Option<Letter> {
    Letter::read(signed::split(text).0).ok()
}

fn not_ours() -> Fault {
    Fault::new("this is not a file that the desk knows")
        .help("it takes packets, signed files, saved mails, drafts, sets of components and the backup of a key; pictures, modules and spreadsheets go to a set in the workshop")
}

/// What a file is. A saved mail may carry several things.
fn items_in(bytes: &[u8]) -> Result<Vec<Item>> {
    let text = Zeroizing::new(reading::decode(bytes).unwrap_or_default());
    if text.trim_start().starts_with("-----BEGIN OPENSSH PRIVATE KEY") {
        return Ok(vec![Item::Key(text)]);
    } else if Packet::looks_like(&text) || opening::is_compressed(bytes) {
        return Ok(vec![Item::Packet(opening::packet_in(bytes)?)]);
    } else if bundle::looks_like(&text) {
        return Ok(vec![Item::Set(text.to_string())]);
    } else if text.parse::<PublicKey>().is_ok() {
        let help = "to restore your key, drop the file without .pub; to invite someone, paste their line when you start a game";
        return Err(Fault::new("this is only the public half of a key").help(help).into());
    }
    let Some(mail) = opening::open(bytes).filter(|mail| mail.from.is_some()) else {
        return Ok(vec![
            opening::game_named(&text)
                .map(|_| Item::Letter(text.to_string()))
                .ok_or_else(not_ours)?,
        ]);
    };
    let packets = mail.packets.iter().map(|text| Ok(Item::Packet(Packet::read(text)?)));
    let letters = mail.signed.iter().map(|signed| Ok(Item::Letter(signed.file())));
    let items: Vec<Item> = packets.chain(letters).collect::<Result<_>>()?;
    let empty = || Fault::new("this mail carries neither a packet nor a signed file");
    if items.is_empty() {
        Err(mail.spoilt.or(mail.closed).unwrap_or_else(empty).into())
    } else {
        Ok(items)
    }
}

fn game_page(book: &Book, draft: Option<&str>) -> Option<Destination> {
    Some(Destination::Game {
        folder: book.folder.root().to_owned(),
        draft: draft.map(str::to_owned),
    })
}

impl Desk {
    pub(super) fn take_dropped(&self, Dropped { files }: Dropped) -> Result<Vec<Verdict>> {
        let (mut waiting, mut done, mut carried) = (Vec::new(), Vec::new(), Vec::new());
        for (at, upload) in files.iter().enumerate() {
            let bytes = upload.bytes().map(Zeroizing::new);
            carried.extend(bytes.iter().flat_map(|bytes| opening::files_in(bytes)));
            match bytes.and_then(|bytes| items_in(&bytes)) {
                Ok(items) => waiting.extend(items.into_iter().map(|item| (at, item))),
                Err(error) => done.push((at, Err(error))),
            }
        }
        let named: Vec<_> = waiting.iter().flat_map(|(_, item)| item.attachments()).collect();
        done.retain(|(at, _)| {
            let bytes = files.get(*at).and_then(|file| file.bytes().ok());
            let attached = bytes.filter(|bytes| named.iter().any(|one| one.is(bytes)));
            attached.map(|bytes| carried.push(bytes)).is_none()
        });
        let letter = |(_, item): &(usize, Item)| {
            if let Item::Letter(text) = item { letter_in(text) } else { None }
        };
        let letters: Vec<Letter> = waiting.iter().filter_map(letter).collect();
        waiting.order_by(|(_, item)| item.rank(&letters));
        // One that is refused may only be waiting for another, such as orders for a witness's join.
        while !waiting.is_empty() {
            let (before, mut refused) = (done.len(), Vec::new());
            for (at, item) in std::mem::take(&mut waiting) {
                match self.take(&item, &carried) {
                    Ok(taken) => done.push((at, Ok(taken))),
                    Err(error) => refused.push((at, item, error)),
                }
            }
            match done.len() == before {
                true => done.extend(refused.into_iter().map(|(at, _, error)| (at, Err(error)))),
                false => waiting.extend(refused.into_iter().map(|(at, item, _)| (at, item))),
            }
        }
        done.order_by(|(at, _)| *at);
        let verdict = |(at, taken): (usize, Result<Taken>)| {
            let errors = taken.as_ref().err().map(complaints).unwrap_or_default();
            let (told, leads_to) = taken.unwrap_or_default();
            Verdict {
                name: files.get(at).map(|file| file.name.clone()).unwrap_or_default(),
                errors,
                told,
                leads_to,
            }
        };
        Ok(done.into_iter().map(verdict).collect())
    }

    /// `carried` has whatever came with it that may be an attachment.
    fn take(&self, item: &Item, carried: &[Vec<u8>]) -> Result<Taken> {
        Ok(match item {
            Item::Key(text) => (self.restore_key(text)?, None),
            Item::Set(text) => {
                let (told, set) = self.take_set(text)?;
                (told, Some(Destination::Workshop { set }))
            }
            Item::Packet(packet) if let Some(words) = parts::awaited(&self.home, packet)? => {
                (Told::saying(format!("This packet is in parts: {words}.")), None)
            }
            Item::Packet(packet) => {
                let (folder, told) = self.take_packet(packet.clone(), carried)?;
                (told, Some(Destination::Game { folder, draft: None }))
            }
            Item::Letter(text) => self.take_letter(text, carried)?,
        })
    }

    /// A signed file for a game hosted here is adjudicated. The user's own is offered as their draft.
    /// Of any other, only the lines that say whose it is are looked at.
    fn take_letter(&self, text: &str, carried: &[Vec<u8>]) -> Result<Taken> {
        let (game, side) =
            opening::game_named(text).zip(opening::side_named(text)).ok_or_else(not_ours)?;
        let (hosted, copies): (Vec<Book>, Vec<Book>) =
            self.books_of(game).into_iter().partition(|book| book.folder.is_referees());
        let (body, armour) = signed::split(text);
        let own = copies.iter().find(|copy| own_seat(copy).is_ok_and(|seat| seat == side));
        let shown = copies.first().or(hosted.first());
        let shown = shown.ok_or_else(|| {
            Fault::new(format!(
                "this file is for the game {game}, which is not on this desk, and it was not opened"
            ))
            .help("if it is yours, drop the game's packet first; if not, tell whoever sent it")
        })?;
        let whose = person(shown, side);
        match (hosted.first(), own, armour) {
            (Some(referees), _, Some(_)) => {
                let told = match self.adjudicate(referees, |referee| {
                    referee.adjudicate_with(text, carried, Timestamp::now())
                }) {
                    Ok(told) => Told {
                        said: [vec![format!("Accepted, from {whose}.")], told.said].concat(),
                        ..told
                    },
                    Err(error) if matches!(error.cause, Cause::Duplicate(_)) => {
                        Told::saying(format!(
                            "This file from {whose} was accepted before, so nothing has changed."
                        ))
                    }
                    Err(error) => return Err(error),
                };
                Ok((told, game_page(shown, None)))
            }
            (_, Some(copy), _) if is_signed_in(copy, text) => Ok((
                Told::saying("This is a file that you signed. It is for your host."),
                game_page(copy, None),
            )),
            (_, Some(copy), _) if letter_in(text).is_none_or(|letter| letter.is_sealed()) => {
                Ok((Told::saying("This is a draft of your orders."), game_page(copy, Some(body))))
            }
            (_, Some(_), _) => Err(Fault::new("this file of yours holds no orders")
                .help("the game's page has a button for what it does")
                .into()),
            (Some(_), None, None) => {
                Err(Fault::new(format!("this file from {whose} is not signed"))
                    .help("ask them to sign it")
                    .into())
            }
            (None, None, _) => Err(Fault::new(format!(
                "this file is from {whose}, for the host alone, and was not opened"
            ))
            .help("delete it, and warn the host that it has gone astray")
            .into()),
        }
    }
}

fn is_signed_in(copy: &Book, text: &str) -> bool {
    let file = Signed::read(text, Namespace::Orders).ok().zip(letter_in(text));
    file.is_some_and(|(signed, letter)| copy.folder.has(kept_as(&signed, &letter)))
}
