//! How a game stands for the user, for its own page and for its row on the first.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Serialize;

use super::affairs::{Affairs, in_the_post, person};
use super::following::club_of;
use super::hosting::Hosting;
use super::notes::{GameNotes, Notes};
use super::outgoing::{Outgoing, outgoing};
use super::practice::practice_root;
use super::shelf::kin;
use fieldpost_engine::Level;
use fieldpost_ledger::folder::Folder;
use fieldpost_ledger::keys::PublicKey;
use fieldpost_ledger::{Party, Result};
use fieldpost_referee::Book;
use fieldpost_referee::preferences::Preferences;
use fieldpost_referee::protocol::clock;
use fieldpost_rules::words::list;

/// How a game stands for the user. A row of the first page is made from it too.
#[derive(Serialize, JsonSchema)]
pub struct Standing {
    pub heading: Heading,
    pub practice: bool,
    /// Absent for someone without a seat.
    pub affairs: Option<Affairs>,
    /// Whether the seat's key is not on this desk.
    pub lacks_key: bool,
    pub outgoing: Vec<Outgoing>,
    pub hosting: Option<Hosting>,
    pub deadline: Option<Deadline>,
    pub club: Option<AtAClub>,
}

/// A game that the desk follows at a club.
#[derive(Serialize, JsonSchema)]
pub struct AtAClub {
    address: String,
    /// Why the copy may be behind.
    pub trouble: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Heading {
    /// The game's own name, or else its title.
    pub name: String,
    /// Its title, if it has a name besides.
    pub title: Option<String>,
    /// Who plays whom.
    pub players: String,
}

#[derive(Clone, Copy, Serialize, JsonSchema)]
pub struct Deadline {
    #[schemars(with = "String")]
    at: Timestamp,
    /// Whether it is the user's own.
    own: bool,
}

/// How well a practice game's computer plays, in the words of the menu.
fn level_in(book: &Book) -> &'static str {
    let kept = practice_root(book).and_then(|root| Preferences::of(&Folder::at(root)).ok());
    match kept.and_then(|kept| kept.computer).unwrap_or_default() {
        Level::Idle => " (idle)",
        Level::Autopilot => " (easy)",
        Level::Strong => " (strong)",
        Level::Expert => " (expert)",
    }
}

fn heading(book: &Book, seat: Option<Party>, practice: bool) -> Heading {
    let sides = || book.charter.sides().map(Party::from);
    let others: Vec<String> =
        sides().filter(|side| Some(*side) != seat).map(|side| person(book, side)).collect();
    let between = match &others[..] {
        [one, other] => format!("{one} against {other}"),
        all => list(all),
    };
    let players = match seat {
        Some(seat) if book.side(seat).is_none() => {
            format!("{between}; you are {}", book.name(seat).to_lowercase())
        }
        Some(seat) if others.is_empty() => format!("You play {}, solitaire", book.name(seat)),
        Some(seat) if practice => {
            format!("You play {} against the computer{}", book.name(seat), level_in(book))
        }
        Some(seat) => format!("You play {} against {}", book.name(seat), list(&others)),
        None if book.folder.is_referees() => format!("{between}; you referee"),
        None => format!("{between}; you watch"),
    };
    let title = book.charter.particulars.name.as_ref().map(|_| book.about.title.to_owned());
    Heading { name: book.called().to_owned(), title, players }
}

impl Standing {
    /// `all` has the game's other folders on this desk, and `keys` are the user's.
    pub fn of(book: &Book, all: &[Book], keys: &[PublicKey]) -> Result<Self> {
        let (seat, practice, record) =
            (book.preferences()?.side, practice_root(book).is_some(), book.record());
        let (referees, copies) = kin(book, all);
        let referees = referees.filter(|_| !practice);
        // A referee on this desk takes a file at once or not at all.
        let is_far = !practice && referees.is_none();
        let posted = seat
            .filter(|_| is_far)
            .map(|seat| in_the_post(book, seat))
            .transpose()?
            .unwrap_or_default();
        let held = seat
            .and_then(|seat| record.seat(seat))
            .filter(|_| !practice && record.ending.is_none());
        let deadline = |party: Party| {
            Some(Deadline {
                at: clock::due_at(&book.charter, record, party)?,
                own: Some(party) == seat,
            })
        };
        let notes = GameNotes::of(&book.folder);
        Ok(Self {
            heading: heading(book, seat, practice),
            practice,
            affairs: seat.map(|seat| Affairs::of(book, seat, &posted)).transpose()?,
            lacks_key: held.is_some_and(|seat| !keys.contains(&seat.key)),
            outgoing: outgoing(&notes, &posted),
            club: club_of(book).map(|club| AtAClub {
                address: club.to_string(),
                trouble: notes.club_trouble.filter(|_| record.ending.is_none()),
            }),
            hosting: referees.map(|referees| Hosting::of(referees, &copies)).transpose()?,
            deadline: record
                .awaited()
                .into_iter()
                .filter_map(deadline)
                .min_by_key(|one| (!one.own, one.at)),
        })
    }
}
