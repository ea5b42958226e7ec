//! All that a game's page shows besides play.

use schemars::JsonSchema;
use serde::Serialize;

use super::Desk;
use super::affairs::Due;
use super::enclosures::Enclosures;
use super::notes::{GameNotes, Notes};
use super::posting::{Sender, mailed_to};
use super::shelf::{Named, kin};
use super::standing::Standing;
use super::telling::plain;
use super::witnessing::holds_the_pledge;
use fieldpost_ledger::Result;
use fieldpost_mail::sending;
use fieldpost_referee::{Book, notices};
use fieldpost_rules::Id;

#[derive(Serialize, JsonSchema)]
pub struct Post {
    standing: Standing,
    game: Id,
    /// That of its latest turn file.
    number: u64,
    terms: Vec<String>,
    /// Whom a player must trust, which they should read before joining.
    trust: Vec<String>,
    /// What has been done outside the rules.
    incidents: Vec<String>,
    /// What needs mending.
    troubles: Vec<String>,
    /// Whether a link is due that another copy may already have given.
    link_in_doubt: bool,
    host_address: Option<String>,
    /// Whether the desk mails the user's files there.
    mails: bool,
    deletable: bool,
    enclosures: Enclosures,
}

impl Desk {
    pub(super) fn post(&self, request: Named) -> Result<Post> {
        let mut book = self.book(&request.folder)?;
        self.courier.stir(&request.folder);
        // A packet may have come from the command line, or the key may only now be open.
        if self.give_link(&book, Sender::Desk).is_some() {
            book = book.refreshed()?;
        }
        let all = self.books_of(book.game);
        let standing = Standing::of(&book, &all, &self.public_keys())?;
        let link_due =
            standing.affairs.as_ref().is_some_and(|affairs| affairs.due == Some(Due::Link));
        let witness = book.preferences()?.side.filter(|_| link_due);
        let behind = kin(&book, &all).0.map(Book::behind).transpose()?.flatten();
        let behind = behind.map(|fault| {
            format!("This game's folder needs mending: {}.", plain(&fault.with_help()))
        });
        let refused = GameNotes::of(&book.folder).refused_packet;
        let refused = refused.map(|why| format!("A packet that came by mail was refused: {why}."));
        let particulars = notices::particulars(&book);
        let besides = |lines: Vec<String>, told: &[String]| {
            lines.into_iter().filter(|line| !told.contains(line)).collect()
        };
        let trust: Vec<String> = besides(notices::about_trust(&book, book.record()), &particulars);
        let incidents = besides(notices::lasting(&book, book.record()), &particulars);
        Ok(Post {
            game: book.game,
            number: book.number(),
            terms: besides(notices::terms(&book), &trust),
            trust,
            incidents: if standing.practice { Vec::new() } else { incidents },
            troubles: behind.into_iter().chain(refused).collect(),
            link_in_doubt: witness.map(|seat| holds_the_pledge(&book, seat)).transpose()?
                == Some(false),
            host_address: sending::referee_address(&book).ok(),
            mails: mailed_to(&book).is_some(),
            deletable: self.deletable(&book).is_some(),
            enclosures: Enclosures::of(&book, book.preferences()?.side)?,
            standing,
        })
    }
}
