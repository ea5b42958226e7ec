//! Signing a player's file, and getting it to the referee.

use std::path::PathBuf;

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Deserialize;

use super::Desk;
use super::affairs::{Deed, in_the_post};
use super::files::{Upload, with_attachments};
use super::following::club_of;
use super::mail_setup::carrier_for;
use super::notes::{GameNotes, Notes, Passage};
use super::outgoing::{note_passage, passage_of, to_send, what};
use super::practice::{practice_root, practise};
use super::shelf::own_seat;
use super::telling::{Told, in_a_line};
use super::witnessing::note_pledge;
use fieldpost_ledger::Result;
use fieldpost_ledger::keys::{Namespace, PrivateKey};
use fieldpost_ledger::letter::{Letter, check_address};
use fieldpost_ledger::signed::Signed;
use fieldpost_mail::sending;
use fieldpost_mail::settings::Settings;
use fieldpost_referee::Book;
use fieldpost_referee::examination::Depth;
use fieldpost_referee::signing::Pen;
use fieldpost_rules::Fault;
use fieldpost_rules::words::list;

#[derive(Deserialize, JsonSchema)]
pub struct Signing {
    folder: PathBuf,
    deed: Deed,
    passphrase: Option<String>,
    #[serde(default)]
    replace: bool,
    #[serde(default)]
    attach: Vec<Upload>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Draft {
    folder: PathBuf,
    text: String,
    passphrase: Option<String>,
    #[serde(default)]
    replace: bool,
    #[serde(default)]
    attach: Vec<Upload>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Passing {
    folder: PathBuf,
    /// That of an [`Outgoing`] file.
    id: String,
    by_mail: bool,
}

#[derive(Deserialize, JsonSchema)]
pub struct HostAddress {
    folder: PathBuf,
    address: String,
}

/// Who is sending a file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sender {
    /// The user, whose page will save it if it cannot be mailed.
    User,
    /// The desk by itself.
    Desk,
}

/// Where a copy's files are mailed, if mail is set up and the host's address is known,
/// and it follows no club.
/// Settings that cannot be read count as set up, so that their fault is told.
pub fn mailed_to(book: &Book) -> Option<String> {
    let is_set_up = !matches!(Settings::find(book.folder.root()), Ok(None));
    sending::referee_address(book).ok().filter(|_| is_set_up && club_of(book).is_none())
}

/// The caller holds the copy's lock for sending.
fn mail(book: &Book, signed: &Signed) -> Result<Result<String, String>> {
    let attempt = || sending::send(book, signed.file(), &carrier_for(book)?);
    let sent = attempt().map_err(|error| in_a_line(&error));
    note_passage(book, signed, sent.clone().map_or_else(Passage::Failed, Passage::Mailed))?;
    Ok(sent)
}

/// Mails the files of a copy that the desk meant to, and could not. Returns whether all have gone.
pub fn mail_what_waits(book: &Book) -> Result<bool> {
    let Some(seat) = book.preferences()?.side.filter(|_| mailed_to(book).is_some()) else {
        return Ok(true);
    };
    let _lock = book.folder.lock_for("send")?;
    let notes = GameNotes::of(&book.folder);
    for (signed, _) in to_send(&in_the_post(book, seat)?) {
        let waits = !matches!(passage_of(&notes, signed), Passage::Saved | Passage::Mailed(_));
        // A later file must not overtake it.
        if waits && mail(book, signed)?.is_err() {
            return Ok(false);
        }
    }
    Ok(true)
}

impl Desk {
    pub(super) fn sign(&self, request: Draft) -> Result<Told> {
        let book = self.book(&request.folder)?;
        let text = with_attachments(&book, &request.text, &request.attach)?;
        self.dispatch(&book, &text, request.passphrase.as_deref(), request.replace)
    }

    pub(super) fn sign_deed(&self, request: Signing) -> Result<Told> {
        let book = self.book(&request.folder)?;
        // Of two tabs that vote at once, the second must see the first's file.
        let _lock = book.folder.lock_for("deed")?;
        let (seat, book) = (own_seat(&book)?, book.refreshed()?);
        let text = request.deed.write(&book, seat, &in_the_post(&book, seat)?)?;
        let text = with_attachments(&book, &text, &request.attach)?;
        self.dispatch(&book, &text, request.passphrase.as_deref(), request.replace)
    }

    /// Signs a file and gets it to the referee: here, at a club, by mail, or as a file for the player to send.
    pub(super) fn dispatch(
        &self,
        book: &Book,
        text: &str,
        passphrase: Option<&str>,
        replace: bool,
    ) -> Result<Told> {
        match practice_root(book) {
            Some(root) => practise(root, own_seat(book)?, text),
            None => {
                self.send(book, text, (&self.key_for(book, passphrase)?, replace), Sender::User)
            }
        }
    }

    pub(super) fn send(
        &self,
        book: &Book,
        text: &str,
        (key, replace): (&PrivateKey, bool),
        sender: Sender,
    ) -> Result<Told> {
        let lock = book.folder.lock_for("send")?;
        let sealed = book.sign(text, Pen { replace, depth: Depth::Verdict, ..Pen::new(key) })?;
        let (signed, letter) =
            (Signed::read(&sealed.file, Namespace::Orders)?, &sealed.examined.letter);
        match (sealed.again, sender) {
            (false, _) => note_pledge(book, &signed, letter)?,
            (true, Sender::Desk) => return Ok(Told::default()),
            (true, Sender::User) => {}
        }
        if let Some(referees) = self.referees_folder(book) {
            // What comes of it may be a link to sign in this same copy.
            drop(lock);
            let attached = book.attachments_of(&sealed.file)?.into_iter();
            let carried: Vec<Vec<u8>> = attached.map(|(_, contents)| contents).collect();
            return self.adjudicate(&referees, |referee| {
                referee.adjudicate_with(&sealed.file, &carried, Timestamp::now())
            });
        }
        if club_of(book).is_some() {
            note_passage(book, &signed, Passage::Mailing)?;
            drop(lock);
            return self.post_to_the_club(book, (&signed, letter), sender);
        }
        let passage = passage_of(&GameNotes::of(&book.folder), &signed);
        match (passage, mailed_to(book), sender) {
            (Passage::Mailed(to), ..) => {
                Ok(Told::saying(format!("That has already been mailed to {to}.")))
            }
            (_, Some(_), _) => {
                note_passage(book, &signed, Passage::Mailing)?;
                drop(lock);
                self.mail_now(book, letter)
            }
            (_, None, Sender::User) => self.save_signed(book, &signed, letter),
            (_, None, Sender::Desk) => {
                note_passage(book, &signed, Passage::Unsent).map(|()| Told::default())
            }
        }
    }

    fn mail_now(&self, book: &Book, letter: &Letter) -> Result<Told> {
        Ok(Told::saying(match (mail_what_waits(book)?, mailed_to(book)) {
            (true, Some(to)) => format!("Mailed {} to {to}.", what(letter)),
            _ => format!(
                "Signed {}, but the mail has not gone. The desk will keep trying.",
                what(letter)
            ),
        }))
    }

    fn save_signed(&self, book: &Book, signed: &Signed, letter: &Letter) -> Result<Told> {
        let name = format!("{}-from-{}-{}.toml", book.game, letter.side, letter.seq);
        let file = self.hand_over(&name, signed.file())?;
        note_passage(book, signed, Passage::Saved)?;
        let with = match &letter.attachments[..] {
            [] => String::new(),
            all => format!(" together with {}", list(all.iter().map(|one| &one.name))),
        };
        Ok(Told::saying(format!("This file holds {}. Send it to your host{with}.", what(letter)))
            .with(file))
    }

    /// Saves or sends a signed file again: the same bytes, so that the dice are the same.
    pub(super) fn pass_on(&self, request: Passing) -> Result<Told> {
        let book = self.book(&request.folder)?;
        let posted = in_the_post(&book, own_seat(&book)?)?;
        let file = to_send(&posted).find(|(signed, _)| request.id.parse() == Ok(signed.id()));
        let (signed, letter) =
            file.ok_or_else(|| Fault::new("that file no longer needs sending"))?;
        if !request.by_mail {
            return self.save_signed(&book, signed, letter);
        }
        note_passage(&book, signed, Passage::Mailing)?;
        match club_of(&book) {
            Some(_) => self.post_to_the_club(&book, (signed, letter), Sender::User),
            None => self.mail_now(&book, letter),
        }
    }

    pub(super) fn set_host_address(&self, request: HostAddress) -> Result<Told> {
        let address = request.address.trim().to_owned();
        check_address(&address)?;
        let told = Told::saying(format!("Your files for this game now go to {address}."));
        self.book(&request.folder)?
            .update_preferences(|kept| kept.referee_address = Some(address))?;
        Ok(told)
    }
}
