//! Games that are played at a club: posting their signed files and fetching their packets.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::affairs::in_the_post;
use super::notes::{GameNotes, Notes, Passage};
use super::outgoing::{note_passage, passage_of, to_send, what};
use super::posting::Sender;
use super::shelf::own_seat;
use super::telling::{Told, in_a_line};
use super::{Desk, locked};
use fieldpost_follow::{GameAddress, Line, recorded_in};
use fieldpost_ledger::error::Cause;
use fieldpost_ledger::keys::PrivateKey;
use fieldpost_ledger::letter::Letter;
use fieldpost_ledger::signed::Signed;
use fieldpost_ledger::{Error, Result};
use fieldpost_referee::Book;
use fieldpost_rules::{Fault, Sorting};

#[derive(Deserialize, JsonSchema)]
pub struct Following {
    /// That of the game's page at its club.
    address: String,
    passphrase: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Followed {
    folder: PathBuf,
    told: Told,
}

/// The club that a copy follows. An address that cannot be read counts as none.
pub fn club_of(book: &Book) -> Option<GameAddress> {
    GameAddress::of(&book.folder).ok().flatten()
}

impl Desk {
    /// The key that holds a seat in a copy's game, or else the user's own, which may be given one.
    fn key_at_the_club(
        &self,
        copy: Option<&Book>,
        passphrase: Option<&str>,
    ) -> Result<Option<PrivateKey>> {
        if let Some(copy) = copy.filter(|copy| own_seat(copy).is_ok()) {
            return self.key_for(copy, passphrase).map(Some);
        }
        let seats = copy.map_or(&[][..], |copy| &copy.record().seats);
        let seated =
            self.held_keys().into_iter().find(|(key, _)| seats.iter().any(|seat| seat.key == *key));
        let path =
            seated.map(|(_, path)| path).or(Some(self.key_path()).filter(|path| path.exists()));
        path.map(|path| self.open_key(&path, passphrase)).transpose()
    }

    /// A line is kept, so that the desk need not sign in for each look.
    fn line(&self, address: GameAddress, key: Option<PrivateKey>) -> Arc<Line> {
        let mut lines = locked(&self.lines);
        if let Some(line) = lines.iter().find(|line| line.is_for(&address, key.as_ref())) {
            return line.clone();
        }
        let line = Arc::new(Line::new(address, key));
        lines.push(line.clone());
        line
    }

    /// Takes up a game by its address, or fetches one that is here.
    pub(super) fn follow(&self, Following { address, passphrase }: Following) -> Result<Followed> {
        let (address, passphrase): (GameAddress, _) = (address.parse()?, passphrase.as_deref());
        let _one_at_a_time = self.own_folder().lock_for("follow")?;
        let (hosted, mut copies): (Vec<Book>, Vec<Book>) =
            self.books_of(address.game()).into_iter().partition(|book| book.folder.is_referees());
        if !hosted.is_empty() {
            return Err(Fault::new("this desk hosts that game, so it has all of it").into());
        }
        copies.order_by(|copy| own_seat(copy).is_err());
        let path = copies
            .first()
            .map_or_else(|| self.folder_for(address.game()), |copy| copy.folder.root().to_owned());
        let update = |copy: Option<&Book>| {
            self.line(address.clone(), self.key_at_the_club(copy, passphrase)?)
                .update(&path)
                .map(|received| received.book)
        };
        let mut book = update(copies.first())?;
        // Only now is it known whether another of the user's keys has a seat.
        if own_seat(&book).is_err()
            && book.record().seats.iter().any(|seat| self.public_keys().contains(&seat.key))
        {
            book = update(Some(&book))?;
        }
        GameNotes::amend(&book.folder, |notes| notes.club_trouble = None)?;
        self.courier.hurry(&path);
        let origin = address.origin();
        let said = match own_seat(&book) {
            Ok(seat) => format!("Every roll and ruling checks out. You play {}, and your files go to {origin}.", book.name(seat)),
            Err(_) => "Every roll and ruling checks out. No key on this desk has a seat in this game, so you watch it.".to_owned(),
        };
        Ok(Followed { folder: path, told: Told::saying(said) })
    }

    /// Posts the files of a copy that wait, and fetches the news. What goes wrong is noted for its page.
    pub(super) fn call_at_the_club(&self, path: &Path) -> Result<Book> {
        let book = Book::open(path)?;
        let address =
            club_of(&book).ok_or_else(|| Fault::new("this game is not played at a club"))?;
        let _lock = book.folder.lock_for("send")?;
        let line = self.key_at_the_club(Some(&book), None).map(|key| self.line(address, key));
        let posted = post_what_waits(&book.clone().refreshed()?, &line)?;
        let fetched = line.and_then(|line| line.update(path)).map(|received| received.book);
        // A file that the club has really taken is no longer in the post, and its note is never read.
        let unproven = fetched.as_ref().map_or_else(in_a_line, |_| {
            "the club says that it has taken it, but no turn file shows that".to_owned()
        });
        for signed in &posted {
            note_passage(&book, signed, Passage::Failed(unproven.clone()))?;
        }
        GameNotes::amend(&book.folder, |notes| {
            notes.club_trouble = fetched.as_ref().err().map(in_a_line)
        })?;
        fetched
    }

    /// Gets a file that has just been signed, or that the user wants sent again, to the club.
    pub(super) fn post_to_the_club(
        &self,
        book: &Book,
        (signed, letter): (&Signed, &Letter),
        sender: Sender,
    ) -> Result<Told> {
        let path = book.folder.root();
        let answer = (sender == Sender::User).then(|| self.call_at_the_club(path));
        self.courier.hurry(path);
        let Some(answer) = answer else { return Ok(Told::default()) };
        let is_recorded = answer.is_ok_and(|now| matches!(recorded_in(&now, signed), Ok(Some(_))));
        Ok(Told::saying(match passage_of(&GameNotes::of(&book.folder), signed) {
            _ if is_recorded => {
                format!("The club has taken {}, and its answer checks out.", what(letter))
            }
            Passage::Refused(_) => {
                format!("Signed {}, but the club has refused that.", what(letter))
            }
            _ => format!(
                "Signed {}, but no answer shows that the club has it. The desk will keep trying.",
                what(letter)
            ),
        }))
    }
}

/// Gives the files that the club says it has taken. The caller holds the copy's lock for sending.
fn post_what_waits(book: &Book, line: &Result<Arc<Line>>) -> Result<Vec<Signed>> {
    let Ok(seat) = own_seat(book) else { return Ok(Vec::new()) };
    let (notes, mut posted, mut stuck) = (GameNotes::of(&book.folder), Vec::new(), None::<Error>);
    for (signed, _) in to_send(&in_the_post(book, seat)?) {
        if matches!(
            passage_of(&notes, signed),
            Passage::Saved | Passage::Mailed(_) | Passage::Refused(_)
        ) {
            continue;
        }
        // A later file must not overtake one that has had no answer.
        match stuck.clone().map_or_else(|| line.clone()?.post(book, &signed.file()), Err) {
            Ok(()) => posted.push(signed.clone()),
            Err(error) if error.cause == Cause::Refused && line.is_ok() => {
                note_passage(book, signed, Passage::Refused(in_a_line(&error)))?
            }
            Err(error) => {
                note_passage(book, signed, Passage::Failed(in_a_line(&error)))?;
                stuck = Some(error);
            }
        }
    }
    Ok(posted)
}
