//! The referee at work: taking a file or an act of the host, and issuing the next turn file.

use std::path::Path;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::annex::{Annex, Contents};
use super::examination::Depth;
use super::next_turn::{Drafter, Sight};
use super::overtaking::Posted;
use super::preferences::Contact;
use super::protocol::{Effect, Input, Transition, clock};
use super::stamps::Stamps;
use super::traces::Permit;
use super::{Book, recovery};
use fieldpost_engine::cores;
use fieldpost_ledger::dice::{self, Seed};
use fieldpost_ledger::digest::Hash;
use fieldpost_ledger::disk::{self, SMALL_FILE};
use fieldpost_ledger::error::Cause;
use fieldpost_ledger::folder::{Entry, Folder, Lock};
use fieldpost_ledger::keys::{Namespace, Passphrase, PrivateKey};
use fieldpost_ledger::letter::{Business, Letter};
use fieldpost_ledger::signed::Signed;
use fieldpost_ledger::turn::{Act, DiceLog, Issued, Turn};
use fieldpost_ledger::{self as ledger, Edition, Error, Format, Party, Result};
use fieldpost_rules::writing;
use fieldpost_rules::{Fault, SortedMap};

pub const KEY_FILE: &str = "secret/referee.key";
pub const SEED_FILE: &str = "secret/seed.toml";

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SeedFile {
    pub format: Format,
    pub seed: Seed,
}

/// A referee's folder, locked against other processes.
pub struct Referee {
    pub book: Book,
    pub(super) key: PrivateKey,
    pub(super) seed: Seed,
    /// Whether the folder has been found whole since it was locked.
    pub(super) whole: bool,
    /// What that search found, until the next turn file is laid down.
    pub(super) plain: Stamps,
    _lock: Lock,
}

/// A turn file and its annexes, not yet signed.
pub struct Unsigned {
    pub turn: Turn,
    pub annexes: SortedMap<Party, Contents>,
}

impl Unsigned {
    /// Whether an annex was made for this very turn file. One of format 1 does not say what it
    /// answers, and is no proof of an act of the host.
    fn agrees_with(&self, annex: &Annex) -> bool {
        let is_file = self.turn.act.is_none();
        annex.answers.map_or(is_file, |answers| Ok(Some(answers)) == self.turn.answers())
            && self.annexes.get(&annex.owner) == Some(&annex.contents)
    }

    /// Stages the annexes and the signed turn file.
    pub fn stage(mut self, folder: &mut Folder, seed: &Seed, key: &PrivateKey) -> Result<Issued> {
        let Turn { format, game, number, .. } = self.turn;
        let answers = self.turn.answers()?.filter(|_| format > Format::One);
        for (owner, contents) in self.annexes {
            let salt = seed.annex_salt(number, owner.0);
            let text =
                writing::document(&Annex { format, game, number, owner, salt, answers, contents })?;
            self.turn.annexes.insert(owner, Hash::of(&text));
            folder.stage(Entry::Annex(number, owner), text);
        }
        let signed = Signed::new(&writing::document(&self.turn)?, key, Namespace::Turn)?;
        folder.stage(Entry::Turn(number), signed.file());
        Ok(Issued { turn: self.turn, id: signed.id() })
    }
}

/// In a folder that is behind even a refusal may be wrong, so the folder is blamed for it.
fn permitted<T>(prepared: Result<(Unsigned, T)>, permit: Permit) -> Result<(Unsigned, T)> {
    let Permit::Only { annexes, refusal } = permit else { return prepared };
    let agrees = |(new, _): &(Unsigned, T)| annexes.iter().all(|annex| new.agrees_with(annex));
    prepared.ok().filter(agrees).ok_or(refusal)
}

impl Referee {
    pub fn open(path: &Path, passphrase: Passphrase<'_>) -> Result<Self> {
        Self::of(Book::at_charter(Folder::at(path))?, passphrase)
    }

    /// `book` is the game at its charter.
    pub fn of(book: Book, passphrase: Passphrase<'_>) -> Result<Self> {
        if !book.folder.is_referees() {
            let fault = Fault::new(format!(
                "{} is a copy of the game, not the referee's folder",
                book.folder.root().display()
            ));
            return Err(fault.help("send your signed file to the host").into());
        }
        let restore = |error: Error| {
            Error::trouble(
                Fault::new(error.to_string()).help("only a backup can restore the folder `secret`"),
            )
        };
        let key = PrivateKey::load(&book.folder.path(KEY_FILE), passphrase);
        let key =
            key.map_err(|error| if error.cause == Cause::Locked { error } else { restore(error) })?;
        let seed = disk::read_text(&book.folder.path(SEED_FILE), SMALL_FILE).map_err(restore)?;
        let seed = ledger::parse::<SeedFile>(&seed)
            .map_err(|fault| {
                restore(Fault::new(format!("{SEED_FILE} is damaged: {fault}")).into())
            })?
            .seed;
        let commitment = book.latest.turn.dice.as_ref().and_then(|dice| dice.commitment);
        if key.public() != book.charter.referee || commitment != Some(seed.commitment()) {
            return Err(restore(
                Fault::new(format!("{KEY_FILE} or {SEED_FILE} is not the one in the charter"))
                    .into(),
            ));
        }
        let _lock = book.folder.lock()?;
        let book = book.refreshed_by_stamps()?;
        Ok(Self { book, key, seed, whole: false, plain: Stamps::default(), _lock })
    }

    /// Takes a signed file. On a refusal nothing has changed or been rolled.
    pub fn adjudicate(&mut self, file: &str, now: Timestamp) -> Result<()> {
        self.adjudicate_with(file, &[], now)
    }

    /// The same for a file that may name attachments, which must be among `carried`.
    pub fn adjudicate_with(
        &mut self,
        file: &str,
        carried: &[Vec<u8>],
        now: Timestamp,
    ) -> Result<()> {
        let Some((unsigned, input)) = self.answer(file, carried, now)? else { return Ok(()) };
        self.issue(unsigned, &input)
    }

    /// The same, while another thread does a `chore` on the game as it will stand. Nothing that
    /// the chore makes may be shown to anyone before this has returned it.
    pub fn adjudicate_beside<T: Send>(
        &mut self,
        (file, carried): (&str, &[Vec<u8>]),
        now: Timestamp,
        chore: impl FnOnce(&Book) -> T + Send,
    ) -> Result<Option<T>> {
        let Some((unsigned, input)) = self.answer(file, carried, now)? else { return Ok(None) };
        let (folder, issued) = self.sign(unsigned, &input)?;
        let ahead = self.book.with_staged(folder.clone(), issued.clone());
        let (made, committed) = cores::beside(|| chore(&ahead), || self.commit(folder, issued));
        committed.map(|()| made)
    }

    fn answer(
        &mut self,
        file: &str,
        carried: &[Vec<u8>],
        now: Timestamp,
    ) -> Result<Option<(Unsigned, Input)>> {
        let signed = Signed::read(file, Namespace::Orders)?;
        let permit = self.get_ready(signed.digest.fingerprint())?;
        permit.map(|permit| self.accept(&signed, Some(carried), now, permit)).transpose()
    }

    pub fn act(&mut self, act: Act, now: Timestamp) -> Result<()> {
        self.get_ready(act.fingerprint()?)?.map_or(Ok(()), |permit| self.take_act(act, now, permit))
    }

    /// Outside a recovery, all that is signed passes here. None if an interrupted command had
    /// already answered the same file or act, and its turn file is now in place.
    fn get_ready(&mut self, answers: Hash) -> Result<Option<Permit>> {
        recovery::refuse_while_recovering(&self.book)?;
        if self.finish_issuing()? && self.book.latest.turn.answers()? == Some(answers) {
            return Ok(None);
        }
        if self.whole {
            return Ok(Some(Permit::Any));
        }
        let shortfall = self.book.shortfall_since_issuing()?;
        let permit = shortfall.permit(&self.book)?;
        if let Permit::Any = permit {
            (self.whole, self.plain) = (true, shortfall.plain);
        }
        Ok(Some(permit))
    }

    /// A file that is being recovered carries nothing, and is taken without its attachments.
    pub(super) fn accept(
        &self,
        signed: &Signed,
        carried: Option<&[Vec<u8>]>,
        now: Timestamp,
        permit: Permit,
    ) -> Result<(Unsigned, Input)> {
        let prepared =
            self.book.examine(&signed.text, Some(signed), Depth::Verdict).and_then(|file| {
                let sealed = file.letter.is_sealed().then_some(signed.text.as_str());
                Ok((self.prepare(&file.input, sealed, file.letter.message.clone(), now)?, file))
            });
        let (unsigned, examined) = permitted(prepared, permit)?;
        if let Some(carried) = carried {
            self.book.take_attachments(&examined.letter.attachments, carried)?;
        }
        self.note_contact(&examined.letter, &examined.input)?;
        Ok((unsigned, examined.input))
    }

    pub(super) fn take_act(&mut self, act: Act, now: Timestamp, permit: Permit) -> Result<()> {
        let input = Input::Act(act);
        let prepared = self.prepare(&input, None, None, now).map(|unsigned| (unsigned, input));
        let (unsigned, input) = permitted(prepared, permit)?;
        self.issue(unsigned, &input)
    }

    pub(super) fn prepare(
        &self,
        input: &Input,
        sealed: Option<&str>,
        message: Option<String>,
        now: Timestamp,
    ) -> Result<Unsigned> {
        let time = clock::stamp(&self.book.latest.turn, now);
        self.prepare_as(self.book.edition(), input, sealed, message, time)
    }

    /// Only a turn file that is being recovered is made under an earlier edition.
    pub(super) fn prepare_as(
        &self,
        edition: Edition,
        input: &Input,
        sealed: Option<&str>,
        message: Option<String>,
        time: Timestamp,
    ) -> Result<Unsigned> {
        let (book, seed) = (&self.book, &self.seed);
        let (prev, engine) = (&book.latest, book.engine_for(book.record(), edition.revision)?);
        let occasion = book.occasion(&prev.turn, input, edition.format, time)?;
        let transition = Transition::new(book.about, &book.charter, prev, input, occasion)?;
        let drafter = Drafter {
            book,
            engine: &*engine,
            edition,
            prev: &prev.turn,
            sight: Sight::All(seed),
            input,
            sealed,
        };
        let mut draft = drafter.draft(&transition)?;
        let mut log = None;
        if let Effect::Play { digests, witness_links, .. } = transition.effect {
            let k = draft.record.k;
            let (link, next) = (Some(seed.link(k)), dice::commit(seed.link(k + 1)));
            draft.record.next = next;
            log = Some(DiceLog {
                commitment: None,
                k: Some(k),
                link,
                next,
                digests,
                witness_links,
                rolls: draft.rolls,
            });
        }
        let (submissions, act) = match input {
            Input::File(submission, _) => (vec![(**submission).clone()], None),
            Input::Act(act) => (Vec::new(), Some(*act)),
        };
        let turn = Turn {
            format: edition.format,
            game: book.game,
            number: prev.turn.number + 1,
            kind: transition.kind,
            prev: Some(prev.id),
            time,
            revision: edition.revision,
            charter: None,
            message,
            act,
            seed: draft.record.ending.as_ref().map(|_| seed.0),
            submissions,
            dice: log,
            moves: draft.moves,
            rulings: draft.rulings,
            facts: draft.facts,
            seals: draft.seals,
            position: draft.position,
            record: draft.record,
            annexes: SortedMap::new(),
        };
        Ok(Unsigned { turn, annexes: draft.annexes })
    }

    /// Keeps the address and time zone that a file gives, unless later word has overtaken it.
    pub(super) fn note_contact(&self, letter: &Letter, input: &Input) -> Result<()> {
        let mut given = Contact { address: letter.address.clone(), zone: letter.zone.clone() };
        if given == Contact::default() {
            return Ok(());
        }
        if let Input::File(file, _) = input
            && let Some(orders) = Posted::of(file)
        {
            if self.book.key_for(letter)? != self.book.record().seat(file.side).map(|seat| seat.key)
            {
                return Ok(());
            }
            for later in self.book.overtaking(orders, self.book.number() + 1)? {
                given.address = given.address.filter(|_| later.address.is_none());
                given.zone = given.zone.filter(|_| later.zone.is_none());
            }
        }
        self.book
            .update_preferences(|kept| kept.contacts.entry(letter.side).or_default().update(given))
    }

    /// Stops mail to the old holder of a seat that changes hands.
    pub(super) fn note_replacement(&self, input: &Input) -> Result<()> {
        let replaced = match input {
            Input::Act(Act::Seize { seat, .. }) => Some(*seat),
            Input::File(file, Business::Replace(new))
                if file.side != new.seat || new.address.is_some() =>
            {
                Some(new.seat)
            }
            _ => None,
        };
        if let Some(seat) = replaced {
            // The seat's secrets must not go on to the old address.
            let address = if let Input::File(_, Business::Replace(new)) = input {
                new.address.clone()
            } else {
                None
            };
            self.book.update_preferences(|kept| {
                drop(kept.contacts.insert(seat, Contact { address, zone: None }))
            })?;
        }
        Ok(())
    }

    pub(super) fn issue(&mut self, unsigned: Unsigned, input: &Input) -> Result<()> {
        let (folder, issued) = self.sign(unsigned, input)?;
        self.commit(folder, issued)
    }

    /// Gives the turn file, and a folder in which it is staged with its annexes.
    fn sign(&self, unsigned: Unsigned, input: &Input) -> Result<(Folder, Issued)> {
        self.note_replacement(input)?;
        let mut folder = self.book.folder.clone();
        let issued = unsigned.stage(&mut folder, &self.seed, &self.key)?;
        Ok((folder, issued))
    }
}
