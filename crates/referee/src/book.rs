//! A game, opened from its folder.

use std::convert::Infallible;
use std::path::Path;
use std::sync::Arc;

use super::annex::Annex;
use super::load;
use super::recent::Recent;
use fieldpost_engine::{self as play, Engine};
use fieldpost_ledger::charter::Charter;
use fieldpost_ledger::digest::Hash;
use fieldpost_ledger::error::UPGRADE;
use fieldpost_ledger::folder::{Entry, Folder};
use fieldpost_ledger::keys::{Namespace, PublicKey};
use fieldpost_ledger::letter::{Business, Letter, Proposal};
use fieldpost_ledger::record::Record;
use fieldpost_ledger::signed::{self, Signed};
use fieldpost_ledger::turn::{Issued, Turn};
use fieldpost_ledger::{self as ledger, Edition, Error, Format, Party, Result};
use fieldpost_rules::{About, Components, Fault, Id, MOST_SIDES, Side, SizeLimit};

/// A game's charter and its turn files. Everything read through it is checked against its signature or hash.
#[derive(Clone)]
pub struct Book {
    pub folder: Folder,
    pub game: Id,
    pub charter: Charter,
    pub charter_id: Hash,
    pub about: About,
    pub latest: Arc<Issued>,
    /// A turn file that was signed in this folder, which was found whole, since the book was last refreshed.
    pub(crate) issued_here: Option<Hash>,
    memo: Arc<Memo>,
}

/// The corrections to the components, and the revision of the rules.
type Loading = (std::collections::BTreeMap<String, u64>, u32);

/// What has been read and checked already, since one command asks for the same things many times.
#[derive(Default)]
struct Memo {
    /// By their texts.
    turns: Recent<String, Arc<Issued>, TURNS_KEPT>,
    /// By their hashes.
    annexes: Recent<Hash, Annex, { 2 * TURNS_KEPT }>,
    /// A side's notes as its report tells them, by the id of their turn file.
    notes: Recent<(Hash, Side), Vec<String>, TURNS_KEPT>,
    engine: Recent<Loading, Arc<dyn Engine>, 1>,
}

/// Each report reads back to its reader's last turn, which may be a round of every side ago.
const TURNS_KEPT: usize = MOST_SIDES + 2;

/// Reads a turn file that must be signed by `referee`, or, for a charter, by the key that it names.
pub fn read_turn(file: &str, referee: Option<PublicKey>) -> Result<Issued, Fault> {
    let signed =
        Signed::read(file, Namespace::Turn).map_err(|fault| Fault { help: None, ..fault })?;
    SizeLimit::ISSUED.check(&signed.text)?;
    let turn: Turn = ledger::parse(&signed.text)?;
    match referee.or(turn.charter.as_ref().map(|charter| charter.referee)) {
        Some(key) if key == signed.key => Ok(Issued { turn, id: signed.id() }),
        Some(_) => Err(Fault::new("it is not signed by this game's referee")),
        None => Err(Fault::new("it is not a charter")),
    }
}

impl Book {
    pub fn open(path: &Path) -> Result<Self> {
        Self::at_charter(Folder::at(path))?.refreshed()
    }

    /// The game as it stood at turn file 0.
    pub fn at_charter(folder: Folder) -> Result<Self> {
        if !folder.has(Entry::Turn(0)) && folder.last_turn()?.is_none() {
            return Err(Fault::new(format!("{} is not a game folder", folder.root().display()))
                .help("name the folder with `-C FOLDER`; `fieldpost new` or `fieldpost receive` makes one")
                .into());
        }
        let latest = read_turn(&folder.read(Entry::Turn(0))?, None)
            .map_err(|fault| unreadable(&folder, 0, fault))?;
        let charter = latest
            .turn
            .charter
            .clone()
            .ok_or_else(|| folder.damaged(Entry::Turn(0), "is not a charter"))?;
        let title = play::title(charter.title.as_str()).map_err(|fault| fault.help(UPGRADE))?;
        Ok(Self {
            folder,
            game: latest.turn.game,
            charter,
            charter_id: latest.id,
            about: title.about(),
            latest: Arc::new(latest),
            issued_here: None,
            memo: Arc::default(),
        })
    }

    /// The same game at its last turn file.
    pub fn refreshed(self) -> Result<Self> {
        let last = self.folder.last_turn()?.unwrap_or(0);
        self.refreshed_to(last)
    }

    pub(crate) fn refreshed_to(mut self, last: u64) -> Result<Self> {
        self.latest = self.shared_turn(last)?;
        self.issued_here = None;
        self.check_revision(&self.latest.turn)?;
        Ok(self)
    }

    pub fn check_revision(&self, turn: &Turn) -> Result<(), Fault> {
        let (theirs, ours) = (turn.revision, self.about.revision());
        if theirs <= ours {
            return Ok(());
        }
        let (title, version) = (self.about.title, env!("CARGO_PKG_VERSION"));
        Err(Fault::new(format!("turn file {} uses revision {theirs} of the rules of {title}, and Fieldpost {version} has revision {ours}", turn.number))
            .help(UPGRADE))
    }

    pub fn record(&self) -> &Record {
        &self.latest.turn.record
    }

    pub fn number(&self) -> u64 {
        self.latest.turn.number
    }

    pub fn side(&self, party: Party) -> Option<Side> {
        self.charter.sides().find(|side| Party::from(*side) == party)
    }

    /// The seat with this name, in any letter case.
    pub fn party(&self, name: &str) -> Result<Party, Fault> {
        let seats = self.record().seats.iter().map(|seat| seat.side.0.as_str());
        Ok(Party(Id::of(fieldpost_rules::Name::of(name).among("seat in this game called", seats)?)))
    }

    pub fn name(&self, party: impl Into<Party>) -> String {
        super::protocol::name(&self.about, party.into())
    }

    /// The name that the charter gives for the person invited to a seat.
    pub fn player_name(&self, party: impl Into<Party>) -> Option<&str> {
        self.charter.people.get(&party.into())?.name.as_deref()
    }

    /// The seat, and its player if the charter names one: "Coalition (Ann Smith)".
    pub fn full_name(&self, party: impl Into<Party>) -> String {
        let party = party.into();
        let player = self.player_name(party).map(|name| format!(" ({name})"));
        self.name(party) + &player.unwrap_or_default()
    }

    /// What the players call this game, or else its title.
    pub fn called(&self) -> &str {
        self.charter.particulars.name.as_deref().unwrap_or(self.about.title)
    }

    pub fn turn(&self, number: u64) -> Result<Issued> {
        self.shared_turn(number).map(Arc::unwrap_or_clone)
    }

    /// Like [`Self::turn`], without the cost of a copy.
    pub fn shared_turn(&self, number: u64) -> Result<Arc<Issued>> {
        if number == self.number() {
            return Ok(self.latest.clone());
        }
        let text = self.folder.read(Entry::Turn(number))?;
        let read = || read_turn(&text, Some(self.charter.referee)).map(Arc::new);
        let issued = self.memo.turns.get(text.clone(), read);
        let issued = issued.map_err(|fault| unreadable(&self.folder, number, fault))?;
        let Turn { game, number: given, .. } = issued.turn;
        if (game, given) != (self.game, number) {
            let how = format!("is turn file {given} of game {game}");
            return Err(self.folder.damaged(Entry::Turn(number), how));
        }
        Ok(issued)
    }

    /// A turn file's id, without the cost of verifying it.
    pub fn id_of(&self, number: u64) -> Result<Hash> {
        let file = self.folder.read(Entry::Turn(number))?;
        Ok(Hash::of(signed::normal_form(signed::split(&file).0)?))
    }

    /// The number of the turn file with this id, looking back from the latest.
    pub fn number_of(&self, id: Hash) -> Result<Option<u64>> {
        if id == self.latest.id {
            return Ok(Some(self.number()));
        }
        for number in (0..self.number()).rev() {
            if self.id_of(number)? == id {
                return Ok(Some(number));
            }
        }
        Ok(None)
    }

    /// The same game as it stood at an earlier turn file.
    pub fn at(&self, number: u64) -> Result<Self> {
        Ok(Self { latest: self.shared_turn(number)?, ..self.clone() })
    }

    /// The same game with a turn file that is staged in `folder`.
    pub(crate) fn with_staged(&self, folder: Folder, issued: Issued) -> Self {
        Self { folder, latest: issued.into(), ..self.clone() }
    }

    pub fn has_annex(&self, number: u64, owner: impl Into<Party>) -> bool {
        self.folder.has(Entry::Annex(number, owner.into()))
    }

    pub fn annex(&self, turn: &Turn, owner: impl Into<Party>) -> Result<Annex> {
        let owner = owner.into();
        let entry = Entry::Annex(turn.number, owner);
        let text = self.folder.read(entry)?;
        let hash = Hash::of(&text);
        if turn.annexes.get(&owner) != Some(&hash) {
            return Err(self.folder.damaged(entry, "is not the annex that its turn file names"));
        }
        let annex = self.memo.annexes.get(hash, || ledger::parse(&text));
        annex.map_err(|fault| self.folder.damaged(entry, format!("cannot be read: {fault}")))
    }

    /// What `tell` gives, which may have been asked for already.
    pub(crate) fn notes(
        &self,
        turn: Hash,
        side: Side,
        tell: impl FnOnce() -> Vec<String>,
    ) -> Vec<String> {
        let Ok(notes) = self.memo.notes.get((turn, side), || Ok::<_, Infallible>(tell()));
        notes
    }

    /// The proposal that a turn file publishes.
    pub fn proposal(&self, number: u64) -> Result<Proposal> {
        let text =
            self.turn(number)?.turn.submissions.into_iter().find_map(|submission| submission.text);
        match text.map(|text| Letter::read(&text)) {
            Some(Ok(Letter { business: Business::Propose(proposal), .. })) => Ok(proposal),
            _ => Err(Fault::new(format!("turn file {number} holds no proposal")).into()),
        }
    }

    /// The components in force under a record: the charter's, as amended.
    pub fn components(&self, record: &Record) -> Result<Components> {
        let mut components = Components::default();
        for (name, hash) in &self.charter.components {
            let entry = Entry::component(name)?;
            let text = self.folder.read(entry)?;
            if Hash::of(&text) != *hash {
                return Err(self
                    .folder
                    .damaged(entry, "is not the component that the charter names"));
            }
            components.0.insert(name.clone(), text);
        }
        for (name, proposed_in) in &record.corrected {
            if let Proposal::Components(mut texts) = self.proposal(*proposed_in)? {
                components.0.extend(texts.remove_entry(name));
            }
        }
        Ok(components)
    }

    /// The format and the revision of new play.
    pub fn edition(&self) -> Edition {
        Edition { format: Format::LATEST, revision: self.about.revision() }
    }

    /// The engine for new play.
    pub fn engine(&self) -> Result<Arc<dyn Engine>> {
        self.engine_for(self.record(), self.about.revision())
    }

    /// The engine with a record's components, under one revision of the rules.
    pub fn engine_for(&self, record: &Record, revision: u32) -> Result<Arc<dyn Engine>> {
        self.memo.engine.get((record.corrected.clone(), revision), || {
            load(self.about.id, &self.components(record)?, &self.charter.terms(revision))
        })
    }
}

fn unreadable(folder: &Folder, number: u64, fault: Fault) -> Error {
    match fault.help {
        Some(ref help) if help == UPGRADE => fault.into(),
        _ => folder.damaged(Entry::Turn(number), format!("fails: {fault}")),
    }
}
