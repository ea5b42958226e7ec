//! The first page: a row for each game, and the ways to start one.

use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::Serialize;

use super::Desk;
use super::affairs::{Due, person};
use super::api::Nothing;
use super::hosting::Lack;
use super::keys::OwnKey;
use super::notes::{GameNotes, Notes, OwnNotes, Passage};
use super::postman::Report;
use super::practice::practice_root;
use super::shelf::kin;
use super::standing::{Deadline, Heading, Standing};
use super::starting::Title;
use super::telling::in_a_line;
use super::workshop::ListedSet;
use fieldpost_engine::titles;
use fieldpost_ledger::folder::Folder;
use fieldpost_ledger::keys::PublicKey;
use fieldpost_ledger::turn::Kind;
use fieldpost_ledger::{Error, Party, Result};
use fieldpost_mail::settings::Settings;
use fieldpost_referee::Book;
use fieldpost_referee::preferences::Preferences;
use fieldpost_rules::words::list;

#[derive(Serialize, JsonSchema)]
pub struct Home {
    home: PathBuf,
    /// The game that was named when the desk was started.
    named: Option<PathBuf>,
    name: Option<String>,
    key: Option<OwnKey>,
    /// The user's mail address, if mail is set up.
    address: Option<String>,
    mail: Report,
    games: Vec<Row>,
    titles: Vec<Title>,
    sets: Vec<ListedSet>,
    /// The level at which a practice game is first offered.
    computer: fieldpost_engine::Level,
}

#[derive(Serialize, JsonSchema)]
pub struct Row {
    folder: PathBuf,
    heading: Heading,
    /// Where play stands, or how it ended.
    detail: String,
    /// At least one. What is due from the user comes first.
    states: Vec<State>,
    /// Whether any of them asks something of the user.
    due: bool,
    deadline: Option<Deadline>,
    archived: bool,
    deletable: bool,
}

#[derive(Clone, Copy, PartialEq, PartialOrd, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum State {
    Invited,
    YourMove,
    LinkDue,
    VoteDue,
    /// A round of seals waits for the user's.
    SealDue,
    FileToSend,
    PacketToSend,
    /// This one and those below ask nothing of the user.
    Sent,
    /// The user has the signed file, and only they know whether it is sent.
    Signed,
    Waiting,
    Won,
    Lost,
    Drawn,
    Over,
    NoKey,
    /// The last call at its club failed, so the rest may be out of date.
    OutOfTouch,
    Damaged,
}

fn ending(book: &Book, seat: Option<Party>) -> Option<State> {
    let (outcome, kind) = (book.record().ending.as_ref()?, book.latest.turn.kind);
    let Some(side) = seat.and_then(|seat| book.side(seat)) else { return Some(State::Over) };
    let resigned = kind == Kind::Resignation
        && book.latest.turn.submissions.iter().any(|file| Some(file.side) == seat);
    Some(match (outcome.all_winners().next(), kind) {
        _ if outcome.all_winners().any(|winner| winner == side) => State::Won,
        (Some(_), _) => State::Lost,
        (None, Kind::Abandonment) => State::Over,
        (None, _) if resigned || book.charter.players.len() == 1 => State::Lost,
        (None, Kind::Play | Kind::Vote) => State::Drawn,
        (None, _) => State::Over,
    })
}

fn states(book: &Book, seat: Option<Party>, standing: &Standing) -> Vec<State> {
    if standing.lacks_key {
        return vec![State::NoKey];
    }
    let affairs = standing.affairs.as_ref();
    let due = affairs.and_then(|affairs| affairs.due).map(|due| match due {
        Due::Join => State::Invited,
        Due::Link => State::LinkDue,
        Due::Orders => State::YourMove,
    });
    let vote = affairs.is_some_and(|affairs| affairs.motions.iter().any(|motion| motion.vote_due));
    let passages = || standing.outgoing.iter().map(|file| &file.passage);
    let unsent = passages().any(|passage| {
        matches!(passage, Passage::Unsent | Passage::Failed(_) | Passage::Refused(_))
    });
    let mut guests = standing.hosting.iter().flat_map(|hosting| &hosting.guests);
    let chores = [
        (vote, State::VoteDue),
        (
            book.seals_due().iter().any(|(_, side)| Some(Party::from(*side)) == seat)
                && standing.outgoing.is_empty(),
            State::SealDue,
        ),
        (unsent, State::FileToSend),
        (guests.any(|guest| guest.lacks == Some(Lack::News)), State::PacketToSend),
    ];
    let chores = chores.into_iter().filter_map(|(is_so, state)| is_so.then_some(state));
    let mut states: Vec<State> = due.into_iter().chain(chores).chain(ending(book, seat)).collect();
    if states.is_empty() {
        states.push(match standing.outgoing.is_empty() {
            true => State::Waiting,
            false if passages().all(|passage| matches!(passage, Passage::Mailed(_))) => State::Sent,
            false => State::Signed,
        });
    }
    states.extend(
        standing.club.iter().filter_map(|club| club.trouble.as_ref().map(|_| State::OutOfTouch)),
    );
    states
}

fn detail(book: &Book, seat: Option<Party>) -> Result<String> {
    let record = book.record();
    if let Some(ending) = &record.ending {
        return Ok(ending.summary.clone());
    }
    let moment = match record.k {
        0 => "Not yet begun".to_owned(),
        _ => book.engine()?.moment(&book.latest.turn.position)?,
    };
    let mut letters = moment.chars();
    let moment: String =
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    Ok(match record.awaited() {
        awaited if seat.is_some_and(|seat| awaited.contains(&seat)) => moment,
        awaited => format!(
            "{moment}; waiting for {}",
            list(awaited.iter().map(|party| person(book, *party)))
        ),
    })
}

fn damaged(path: &Path, error: &Error) -> Row {
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    Row {
        folder: path.to_owned(),
        heading: Heading { name, title: None, players: String::new() },
        detail: in_a_line(error),
        states: vec![State::Damaged],
        due: false,
        deadline: None,
        archived: GameNotes::of(&Folder::at(path)).archived_at.is_some(),
        deletable: false,
    }
}

impl Desk {
    pub(super) fn survey(&self, _: Nothing) -> Result<Home> {
        let (all, keys) = (self.books(), self.public_keys());
        let row = |path: &PathBuf| {
            self.row(path, &all, &keys).unwrap_or_else(|error| Some(damaged(path, &error)))
        };
        let address =
            Settings::find(&self.home).ok().flatten().and_then(|settings| settings.address());
        Ok(Home {
            home: self.home.clone(),
            named: self.named.clone(),
            name: OwnNotes::of(&self.own_folder()).name,
            key: self.own_key(address.as_deref()),
            address,
            mail: self.postman.report(),
            games: self.folders().iter().filter_map(row).collect(),
            titles: titles().iter().map(|title| Title::of(title.about())).collect(),
            sets: self.sets()?,
            computer: self.computer,
        })
    }

    /// None for a folder that another row stands for.
    fn row(&self, path: &Path, all: &[Book], keys: &[PublicKey]) -> Result<Option<Row>> {
        let book = Book::at_charter(Folder::at(path))?;
        let seat = book.preferences()?.side;
        let is_spoken_for = match practice_root(&book) {
            Some(root) => seat.is_none() || Preferences::of(&Folder::at(root))?.side != seat,
            None => book.folder.is_referees() && !kin(&book, all).1.is_empty(),
        };
        if is_spoken_for && self.named.as_deref() != Some(path) {
            return Ok(None);
        }
        let book = book.refreshed()?;
        let standing = Standing::of(&book, all, keys)?;
        let states = states(&book, seat, &standing);
        let due = states.iter().any(|state| *state < State::Sent);
        // A game comes out of the archive when something new is due in it.
        let archived =
            GameNotes::of(&book.folder).archived_at.is_some_and(|at| !due || at >= book.number());
        Ok(Some(Row {
            folder: path.to_owned(),
            heading: standing.heading,
            detail: detail(&book, seat)?,
            states,
            due,
            deadline: standing.deadline,
            archived,
            deletable: self.deletable(&book).is_some(),
        }))
    }
}
