//! Putting a signed turn file on the disk, so that no other can take its number.
//!
//! `issued.toml` first takes the turn file and its annexes whole, and from then on they are
//! issued: if the program is killed, the next command lays them out. Once they are in place it
//! keeps only the number, as a high-water mark that shows if they ever go missing.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::book::read_turn;
use super::stamps::Stamps;
use super::{Book, Referee};
use fieldpost_ledger::digest::Hash;
use fieldpost_ledger::disk::{self, Access, LARGE_FILE};
use fieldpost_ledger::folder::{Entry, Folder};
use fieldpost_ledger::packet::Enclosure;
use fieldpost_ledger::turn::Issued;
use fieldpost_ledger::{Error, Result};
use fieldpost_rules::{Fault, writing};

pub const MARK: &str = "issued.toml";

/// The last turn file that was signed here.
#[derive(Serialize, Deserialize)]
pub struct HighWater {
    pub number: u64,
    pub id: Hash,
    pub time: Timestamp,
    /// See [`Turn::answers`](fieldpost_ledger::turn::Turn::answers).
    pub answers: Option<Hash>,
    #[serde(default, skip_serializing_if = "Stamps::is_empty")]
    pub plain: Stamps,
    /// Its files, until they are known to be in place.
    #[serde(default, rename = "file", skip_serializing_if = "Vec::is_empty")]
    files: Vec<Enclosure>,
}

impl HighWater {
    fn at(Issued { turn, id }: &Issued) -> Result<Self> {
        let (number, time, answers) = (turn.number, turn.time, turn.answers()?);
        Ok(Self { number, id: *id, time, answers, plain: Stamps::default(), files: Vec::new() })
    }

    /// A mark that cannot be read shows nothing.
    pub fn of(folder: &Folder) -> Option<Self> {
        fieldpost_rules::reading::exactly(&disk::read_text(&folder.path(MARK), LARGE_FILE).ok()?)
            .ok()
    }

    fn save(&self, folder: &Folder) -> Result<()> {
        disk::write(&folder.path(MARK), writing::document(self)?, Access::Owner)
    }
}

impl Book {
    /// The next turn file, if it is signed and not yet laid out, and a folder with its files staged.
    pub(crate) fn unfinished(&self) -> Option<(Folder, Issued)> {
        let files = HighWater::of(&self.folder)?.files;
        let next = files.iter().find(|file| file.path == Entry::Turn(self.number() + 1))?;
        let issued = read_turn(&next.text, Some(self.charter.referee)).ok()?;
        let mut folder = self.folder.clone();
        files.into_iter().for_each(|file| folder.stage(file.path, file.text));
        (issued.turn.prev == Some(self.latest.id)).then_some((folder, issued))
    }
}

impl Referee {
    /// `folder` has the turn file and its annexes staged.
    pub(super) fn commit(&mut self, folder: Folder, issued: Issued) -> Result<()> {
        self.clear_handouts()?;
        let enclose = |(path, text): (Entry, &str)| Enclosure { path, text: text.to_owned() };
        let files = folder.staged().map(enclose).collect();
        HighWater { files, ..HighWater::at(&issued)? }.save(&folder)?;
        self.lay_down(folder, issued)?;
        self.book.issued_here = self.whole.then_some(self.book.latest.id);
        Ok(())
    }

    /// The packets and reports go before a turn file comes, so they are current or absent at every instant.
    pub(super) fn clear_handouts(&self) -> Result<()> {
        let folder = &self.book.folder;
        let seats = || self.book.record().seats.iter().map(|seat| seat.side);
        disk::clear(&folder.path("packets"), seats().map(|seat| format!("{seat}.toml")))?;
        let reports = seats().map(|seat| format!("{seat}.txt")).chain(["public.txt".to_owned()]);
        disk::clear(&folder.path("reports"), reports)
    }

    /// Lays out a turn file that an earlier command signed. Returns whether there was one.
    pub(super) fn finish_issuing(&mut self) -> Result<bool> {
        let Some((folder, issued)) = self.book.unfinished() else { return Ok(false) };
        self.lay_down(folder, issued).map(|()| true)
    }

    fn lay_down(&mut self, mut folder: Folder, issued: Issued) -> Result<()> {
        let number = issued.turn.number;
        // A search vouches for one turn file, and only for the folders that have not changed since.
        let mut plain = std::mem::take(&mut self.plain);
        plain.drop_changed(&folder);
        folder.commit().map_err(|error| {
            let help = format!(
                "turn file {number} is signed and safe; run the command again to finish it"
            );
            Error::trouble(Fault::new(error.to_string()).help(help))
        })?;
        self.book.latest = issued.into();
        // If this fails, the mark with the files in it serves as well.
        let _ = self.mark_high_water(plain.after(&folder, number));
        Ok(())
    }

    pub(super) fn mark_high_water(&self, plain: Stamps) -> Result<()> {
        HighWater { plain, ..HighWater::at(&self.book.latest)? }.save(&self.book.folder)
    }
}
