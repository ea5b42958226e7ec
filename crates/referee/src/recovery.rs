//! Recovering after the referee's folder was restored from a backup.
//!
//! The players may hold turn files that the backup lacks, and those show links.
//! Playing on without them would roll a known link again. So the referee takes no
//! file until every player has signed the latest id that they hold.

use std::collections::BTreeSet;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::book::read_turn;
use super::preferences::read_local;
use super::protocol::Input;
use super::{Book, Referee};
use fieldpost_ledger::digest::{Digest, Hash};
use fieldpost_ledger::disk::{self, Access};
use fieldpost_ledger::folder::Entry;
use fieldpost_ledger::keys::{Namespace, PrivateKey};
use fieldpost_ledger::letter::{Business, Letter};
use fieldpost_ledger::packet::{Enclosure, Packet};
use fieldpost_ledger::signed::Signed;
use fieldpost_ledger::turn::Issued;
use fieldpost_ledger::{self as ledger, Error, Party, Result, dice};
use fieldpost_rules::Fault;
use fieldpost_rules::words::list;
use fieldpost_rules::writing;

const STATE: &str = "recovering.toml";
/// The folder that keeps the players' answers until all are in.
pub(crate) const ANSWERS: &str = "recovery";
/// The folder for files that speak of turn files which nobody holds.
pub const ASIDE: &str = "set-aside";

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Recovering {
    /// Players sign this too, so that an answer to an earlier recovery cannot pass for one to this.
    code: String,
    answered: BTreeSet<Party>,
}

/// How far a recovery has got.
pub struct Progress {
    pub code: String,
    /// The players who have yet to answer. When there are none, play goes on.
    pub awaited: Vec<Party>,
    pub restored: u64,
    /// The files that were moved to [`ASIDE`].
    pub set_aside: Vec<String>,
}

/// The code, and the players who have yet to answer, if a recovery is under way.
pub fn under_way(book: &Book) -> Result<Option<(String, Vec<Party>)>> {
    if !book.folder.path(STATE).exists() {
        return Ok(None);
    }
    let state: Recovering = read_local(&book.folder, STATE)?;
    let players =
        book.charter.sides().map(Party::from).filter(|side| !book.record().has_left(*side));
    Ok(Some((state.code, players.filter(|player| !state.answered.contains(player)).collect())))
}

pub fn refuse_while_recovering(book: &Book) -> Result<()> {
    let Some((code, awaited)) = under_way(book)? else { return Ok(()) };
    Err(Fault::new(format!("the referee is recovering from a backup, and waits to hear from {}", list(awaited)))
        .help(format!("each player runs `fieldpost recover --code {code} --key KEY -o answer.toml` in their copy, and sends that file to the host"))
        .into())
}

impl Book {
    /// A player's answer: every turn file, their annexes, what they signed, and their word on the latest id.
    pub fn recovery_packet(&self, party: Party, code: &str, key: &PrivateKey) -> Result<Packet> {
        if self.record().seat(party).is_none_or(|seat| seat.key != key.public()) {
            return Err(Fault::new(format!("this is not the key of {party}")).into());
        }
        let mut packet = self.packet(Some(party), 1)?;
        packet.keep_attachments_within(0);
        for path in self.folder.list("signed")? {
            packet.files.push(Enclosure { path, text: self.folder.read(path)? });
        }
        let keys = toml::toml! { latest = true message = code };
        packet.latest =
            Some(Signed::new(&self.letter(party, &keys)?, key, Namespace::Orders)?.file());
        Ok(packet)
    }
}

impl Referee {
    /// Begins a recovery if none is under way, and takes the players' answers.
    pub fn recover(&mut self, answers: Vec<Packet>, now: Timestamp) -> Result<Progress> {
        self.finish_issuing()?;
        let path = self.book.folder.path(STATE);
        let mut state: Recovering = read_local(&self.book.folder, STATE)?;
        if state.code.is_empty() {
            state.code = format!("{:.8}", dice::fresh_bytes()?);
            disk::write(&path, writing::document(&state)?, Access::Anyone)?;
        }
        let (start, mut set_aside) = (self.book.number(), Vec::new());
        let mut kept = self.kept_answers()?;
        let filled =
            self.fill_gaps(&answers.iter().flat_map(|answer| &answer.files).collect::<Vec<_>>())?;
        for answer in answers {
            let party = self.vouched_for(&answer, &state.code)?;
            disk::write(
                &self.book.folder.path(format!("{ANSWERS}/{party}.toml")),
                answer.write()?,
                Access::Owner,
            )?;
            state.answered.insert(party);
            kept.push(answer);
        }
        let files: Vec<&Enclosure> = kept.iter().flat_map(|answer| &answer.files).collect();
        let remains = self.remains()?;
        let all: Vec<&Enclosure> = files.iter().copied().chain(&remains).collect();
        let taken = self.take_back_all(&files, &all);
        disk::write(&path, writing::document(&state)?, Access::Anyone)?;
        let awaited = under_way(&self.book)?.map(|(_, awaited)| awaited).unwrap_or_default();
        if awaited.is_empty() {
            taken?;
            // The folder's own remains come last, since they may be of a branch that no player holds.
            let _ = self.take_back_all(&all, &all);
            self.issue_again(&all, now);
            set_aside = self.set_aside(&state.code)?;
            for name in disk::list(&self.book.folder.path(ANSWERS))? {
                disk::remove(&self.book.folder.path(ANSWERS).join(name))?;
            }
            disk::remove(&path)?;
        }
        Ok(Progress {
            code: state.code,
            awaited,
            restored: filled + self.book.number() - start,
            set_aside,
        })
    }

    fn kept_answers(&self) -> Result<Vec<Packet>> {
        let folder = self.book.folder.path(ANSWERS);
        let read = |name: String| {
            Ok(Packet::read(&disk::read_text(&folder.join(name), disk::LARGE_FILE)?)?)
        };
        disk::list(&folder)?.into_iter().map(read).collect()
    }

    /// Checks an answer's signature against the seat's key in the latest turn file that
    /// either of us holds, and that it brings every turn file up to the id that it names.
    fn vouched_for(&self, answer: &Packet, code: &str) -> Result<Party> {
        let refuse = |why: String| {
            Error::from(Fault::new(why).help(format!("the player makes an answer with `fieldpost recover --code {code} --key KEY -o answer.toml`")))
        };
        let word = answer
            .latest
            .as_ref()
            .ok_or_else(|| refuse("this packet is not an answer to a recovery".to_owned()))?;
        let signed = Signed::read(word, Namespace::Orders)?;
        let letter = Letter::read(&signed.text).map_err(Error::refused)?;
        if letter.business != Business::Latest
            || letter.game != self.book.game
            || letter.message.as_deref() != Some(code)
        {
            return Err(refuse("this answer is for another game or another recovery".to_owned()));
        }
        let mut latest = Issued::clone(&self.book.latest);
        let mut named = self.book.number_of(letter.after)?.is_some();
        while let Some(file) =
            answer.files.iter().find(|file| file.path == Entry::Turn(latest.turn.number + 1))
        {
            let next = read_turn(&file.text, Some(self.book.charter.referee))?;
            if next.turn.prev != Some(latest.id) {
                return Err(Fault::new(format!(
                    "{} does not follow from this folder's turn files: the record has forked",
                    file.path
                ))
                .into());
            }
            named |= next.id == letter.after;
            latest = next;
        }
        if latest.turn.record.seat(letter.side).is_none_or(|seat| seat.key != signed.key) {
            return Err(refuse(format!(
                "this answer is not signed with the key of {}",
                letter.side
            )));
        }
        if named {
            Ok(letter.side)
        } else {
            Err(refuse("this answer names a turn file that it does not bring".to_owned()))
        }
    }

    /// Takes back each turn file among `turns` that follows, with the help of `files`.
    fn take_back_all(&mut self, turns: &[&Enclosure], files: &[&Enclosure]) -> Result<()> {
        while let Some((issued, text)) = self.next_among(turns)? {
            self.take_back(issued, text, files)?;
        }
        Ok(())
    }

    fn next_among(&self, files: &[&Enclosure]) -> Result<Option<(Issued, String)>> {
        let wanted = Entry::Turn(self.book.number() + 1);
        let read = |file: &&Enclosure| {
            Some((read_turn(&file.text, Some(self.book.charter.referee)).ok()?, file.text.clone()))
        };
        let mut found = files.iter().filter(|file| file.path == wanted).filter_map(read);
        Ok(found.find(|(issued, _)| issued.turn.prev == Some(self.book.latest.id)))
    }

    /// Rebuilds a turn file's annexes by adjudicating it again.
    fn take_back(&mut self, issued: Issued, text: String, files: &[&Enclosure]) -> Result<()> {
        let (turn, number) = (&issued.turn, issued.turn.number);
        let lacking =
            |what: &str| Fault::new(format!("turn file {number} cannot be taken back: {what}"));
        let (input, sealed) = match (turn.submissions.first(), turn.act) {
            (Some(file), _) => {
                let text = file.text.clone().or_else(|| find_sealed(files, number, file.digest));
                let text = text.ok_or_else(|| {
                    lacking(&format!("no answer brings the file of {}", file.side))
                })?;
                let letter = Letter::read(&text).map_err(Error::refused)?;
                let input = Input::File(Box::new(file.clone()), letter.business.clone());
                self.note_contact(&letter, &input)?;
                (input, file.text.is_none().then_some(text))
            }
            (None, act) => (Input::Act(act.ok_or_else(|| lacking("it answers nothing"))?), None),
        };
        self.book.check_revision(turn)?;
        let unsigned = self.prepare_as(
            turn.edition(),
            &input,
            sealed.as_deref(),
            turn.message.clone(),
            turn.time,
        )?;
        let mut folder = self.book.folder.clone();
        unsigned.stage(&mut folder, &self.seed, &self.key)?;
        for (owner, hash) in &turn.annexes {
            let entry = Entry::Annex(number, *owner);
            if let Some(given) =
                files.iter().find(|file| file.path == entry && Hash::of(&file.text) == *hash)
            {
                folder.stage(entry, given.text.clone());
            } else if Hash::of(folder.read(entry)?) != *hash {
                return Err(lacking("this build rules it otherwise")
                    .help("recover with the release that issued it")
                    .into());
            }
        }
        self.note_replacement(&input)?;
        // Packets that are ahead of the folder may hold the only copy of a later turn file.
        if !self.book.shortfall()?.traces.iter().any(|trace| trace.name.starts_with("packets/")) {
            self.clear_handouts()?;
        }
        folder.stage(Entry::Turn(number), text);
        folder.commit()?;
        self.book.latest = issued.into();
        Ok(())
    }
}

/// A sealed file is in its author's annex, or among the files that they signed.
fn find_sealed(files: &[&Enclosure], number: u64, digest: Digest) -> Option<String> {
    let text = |file: &&Enclosure| match file.path {
        Entry::Annex(to, _) if to == number => {
            ledger::parse::<super::annex::Annex>(&file.text).ok()?.contents.file
        }
        Entry::Signed(_) => Some(Signed::read(&file.text, Namespace::Orders).ok()?.text),
        _ => None,
    };
    files.iter().filter_map(text).find(|text| Digest::of(text) == digest)
}
