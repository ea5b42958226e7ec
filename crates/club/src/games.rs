//! One game: who may see it, its page apart from play, and taking signed files.

use std::sync::Arc;

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::library::Open;
use crate::lobby::Row;
use crate::powers::Powers;
use crate::visit::Visit;
use crate::{limits, refusal};
use fieldpost_desk::affairs::{Affairs, Deed};
use fieldpost_desk::enclosures::Enclosures;
use fieldpost_desk::play;
use fieldpost_ledger::digest::Hash;
use fieldpost_ledger::error::Cause;
use fieldpost_ledger::keys::Namespace;
use fieldpost_ledger::letter::Letter;
use fieldpost_ledger::signed::Signed;
use fieldpost_ledger::{Error, Party, Result};
use fieldpost_referee::{Extent, audit, notices, receipt};
use fieldpost_rules::Fault;

#[derive(Deserialize, JsonSchema)]
pub struct Named {
    pub game: String,
}

#[derive(Serialize, JsonSchema)]
pub struct Game {
    row: Row,
    /// The seat that the visitor's key holds.
    seat: Option<Party>,
    affairs: Option<Affairs>,
    enclosures: Enclosures,
    terms: Vec<String>,
    /// Whom a player must trust, and all else that is on the record.
    notices: Vec<String>,
    /// For an officer who has no seat.
    powers: Option<Powers>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Doing {
    game: String,
    deed: Deed,
}

/// A file for the page to complete and sign.
#[derive(Serialize, JsonSchema)]
pub struct Unsigned {
    text: String,
    /// For a witness: what its links are worked out from.
    witness: Option<Witness>,
}

#[derive(Serialize, JsonSchema)]
struct Witness {
    charter: Hash,
    /// The `seq` of the file that committed to the link which is due.
    pledged: Option<u64>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Sending {
    pub game: String,
    pub file: String,
}

#[derive(Serialize, JsonSchema)]
pub struct Accepted {
    /// The turn file that records it.
    number: u64,
    /// Whether it had been accepted before.
    again: bool,
}

#[derive(Deserialize)]
pub struct Playing {
    game: String,
    request: Value,
}

impl Visit {
    pub fn check_may_watch(&self) -> Result<()> {
        match self.as_member().is_some()
            || !self.club.database.with(|tables| tables.settings())?.members_only
        {
            true => Ok(()),
            false => refusal("only members can watch this club's games"),
        }
    }

    /// A game that the visitor has a seat in, or may watch.
    pub fn game_named(&self, game: &str) -> Result<Arc<Open>> {
        let open = self.club.opened(&*self.club.find(game)?)?;
        if open.seat_of(self.key).is_none() {
            self.check_may_watch()?;
        }
        Ok(open)
    }

    pub fn game(&self, Named { game }: Named) -> Result<Game> {
        let open = self.game_named(&game)?;
        let (book, seat) = (&open.book, open.seat_of(self.key));
        let terms = notices::terms(book);
        Ok(Game {
            row: self.row(&open.summary),
            seat,
            affairs: seat.map(|seat| Affairs::of(book, seat, &[])).transpose()?,
            notices: notices::lasting(book, book.record())
                .iter()
                .map(|line| fieldpost_desk::telling::plain(line))
                .collect(),
            terms: terms.iter().map(|line| fieldpost_desk::telling::plain(line)).collect(),
            enclosures: Enclosures::of(book, seat)?,
            powers: self.powers(&open)?,
        })
    }

    /// Answers the game page from the visitor's own seat, or else as an observer.
    pub fn play(&self, name: &str, Playing { game, request }: Playing) -> Result<Value> {
        let sitting = self.club.sitting(&*self.game_named(&game)?, self.key)?;
        let unknown = || Err(Error::usage(Fault::new("the game page has no such request")));
        play::answer(&sitting, name, request.to_string().as_bytes()).unwrap_or_else(unknown)
    }

    pub fn deed(&self, Doing { game, deed }: Doing) -> Result<Unsigned> {
        let open = self.game_named(&game)?;
        let (book, seat) = (
            &open.book,
            open.seat_of(self.key).ok_or_else(|| Fault::new("you hold no seat in this game"))?,
        );
        if matches!(deed, Deed::Address { .. } | Deed::HandOver { address: Some(_), .. }) {
            return refusal(
                "a signed file becomes public, so the club puts no mail address in one",
            );
        }
        let is_witness = book.charter.witnesses.iter().any(|witness| witness.side == seat);
        let pledged =
            book.record().seat(seat).and_then(|seat| seat.pledge).map(|pledge| pledge.seq);
        let witness = is_witness.then_some(Witness { charter: book.charter_id, pledged });
        Ok(Unsigned { text: deed.write(book, seat, &[])?, witness })
    }

    /// Takes a signed file. Its signature is all the right that it needs.
    pub fn send(&self, Sending { game, file }: Sending) -> Result<Accepted> {
        let (club, signed) = (&self.club, Signed::read(&file, Namespace::Orders)?);
        let open = club.opened(&*club.find(&game)?)?;
        // A key that a file has just handed its seat to another may still ask whether that was taken.
        let was_seated = || {
            open.book.turn(open.book.number().saturating_sub(1)).is_ok_and(|before| {
                before.turn.record.seats.iter().any(|seat| seat.key == signed.key)
            })
        };
        if open.seat_of(Some(signed.key)).is_none() && !was_seated() {
            return refusal("this file is not signed with the key of any seat in this game");
        }
        let letter = Letter::read(&signed.text).ok();
        limits::check_room_for(
            letter.as_ref(),
            open.book.number(),
            open.book.record().last_change,
        )?;
        match club.issue(&open.summary, |referee| referee.adjudicate(&file, Timestamp::now())) {
            Err(Error { cause: Cause::Duplicate(number), .. }) => {
                Ok(Accepted { number, again: true })
            }
            Err(error) => Err(error),
            Ok(open) => {
                if letter.is_some_and(|letter| letter.has_orders()) {
                    club.guarded(&game, || club.keep_draft(open.book.game, signed.key, None));
                }
                Ok(Accepted { number: open.book.number(), again: false })
            }
        }
    }

    /// The seat's packet if the visitor's key holds one, and otherwise the public one.
    pub fn packet(&self, game: &str, since: u64, public: bool) -> Result<String> {
        let open = self.game_named(game)?;
        Ok(open.book.packet(open.seat_of(self.key).filter(|_| !public), since)?.write()?)
    }

    /// It is made from the public packet alone, as anyone else would make it.
    pub fn audit_page(&self, game: &str) -> Result<String> {
        let (packet, own) =
            (self.game_named(game)?.book.packet(None, 0)?, self.club.root.join(crate::OWN_FOLDER));
        let scratch = tempfile::Builder::new()
            .prefix(".audit")
            .tempdir_in(&own)
            .map_err(|error| Error::io("write in", &own, &error))?;
        let copy = receipt::receive(&scratch.path().join("copy"), packet, false)?.book;
        let (engine, findings) =
            (copy.engine()?, audit::audit(copy.folder.clone(), false, &|| ())?.1.findings);
        Ok(fieldpost_report::audit::html(
            &copy.chronicle(&*engine, None, Extent::Whole(None))?,
            &findings,
        ))
    }
}
