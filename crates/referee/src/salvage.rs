//! The part of a recovery that draws on what is left in the referee's own folder.

use std::collections::BTreeMap;

use jiff::Timestamp;

use super::Referee;
use super::annex::Annex;
use super::book::read_turn;
use super::issuing::HighWater;
use super::recovery::ASIDE;
use super::traces::Permit;
use fieldpost_ledger::digest::{Digest, Hash};
use fieldpost_ledger::disk::{self, LARGE_FILE};
use fieldpost_ledger::folder::Entry;
use fieldpost_ledger::keys::Namespace;
use fieldpost_ledger::packet::{Enclosure, Packet};
use fieldpost_ledger::signed::Signed;
use fieldpost_ledger::turn::Act;
use fieldpost_ledger::{self as ledger, Result};

impl Referee {
    /// The turn files and annexes in packets, conflict copies and the like.
    pub(super) fn remains(&self) -> Result<Vec<Enclosure>> {
        let mut files = Vec::new();
        for trace in self.book.shortfall()?.traces {
            let path = self.book.folder.path(&trace.name);
            let Ok(text) = disk::read_text(&path, LARGE_FILE) else { continue };
            if Packet::looks_like(&text) {
                files.extend(Packet::read(&text).into_iter().flat_map(|packet| packet.files));
            } else if let Ok(annex) = ledger::parse::<Annex>(&text) {
                files.push(Enclosure { path: Entry::Annex(annex.number, annex.owner), text });
            } else {
                files.push(Enclosure { path: Entry::Turn(trace.number), text });
            }
        }
        Ok(files)
    }

    /// Puts back each turn file that is missing below the last, which the next one vouches for.
    pub(super) fn fill_gaps(&mut self, files: &[&Enclosure]) -> Result<u64> {
        let mut filled = 0;
        for gap in self.book.shortfall()?.gaps.into_iter().rev() {
            let wanted = self.book.turn(gap + 1).ok().and_then(|next| next.turn.prev);
            let is_wanted = |file: &&&Enclosure| {
                let read = || read_turn(&file.text, Some(self.book.charter.referee));
                file.path == Entry::Turn(gap) && read().is_ok_and(|read| Some(read.id) == wanted)
            };
            if let Some(file) = files.iter().find(is_wanted) {
                self.book.folder.stage(file.path, file.text.clone());
                self.book.folder.commit()?;
                filled += 1;
            }
        }
        Ok(filled)
    }

    /// Issues again each lost turn file that nobody brought, if it is known what it answered.
    /// Its link may have been seen, and this way it gives the same dice.
    pub(super) fn issue_again(&mut self, files: &[&Enclosure], now: Timestamp) {
        let mut lost: BTreeMap<u64, (Hash, Timestamp)> = BTreeMap::new();
        for file in files.iter().filter(|file| matches!(file.path, Entry::Annex(..))) {
            if matches!(file.path, Entry::Annex(number, _) if number > self.book.number())
                && let Ok(annex) = ledger::parse::<Annex>(&file.text)
            {
                let sealed = annex.contents.file.map(|text| Digest::of(&text).fingerprint());
                lost.extend(annex.answers.or(sealed).map(|answers| (annex.number, (answers, now))));
            }
        }
        let mark = HighWater::of(&self.book.folder);
        lost.extend(mark.and_then(|mark| Some((mark.number, (mark.answers?, mark.time)))));
        let signed = files.iter().filter(|file| matches!(file.path, Entry::Signed(_)));
        let signed: Vec<Signed> =
            signed.filter_map(|file| Signed::read(&file.text, Namespace::Orders).ok()).collect();
        while let Some(&(answers, time)) = lost.get(&(self.book.number() + 1)) {
            let file = signed.iter().find(|file| file.digest.fingerprint() == answers);
            let mut calls =
                self.book.record().awaited().into_iter().map(|side| Act::Deadline { side });
            let issued = match (file, calls.find(|act| act.fingerprint() == Ok(answers))) {
                (Some(file), _) => (self.accept(file, None, time, Permit::Any))
                    .and_then(|(unsigned, input)| self.issue(unsigned, &input))
                    .is_ok(),
                (None, Some(act)) => self.take_act(act, time, Permit::Any).is_ok(),
                (None, None) => false,
            };
            if !issued {
                break;
            }
        }
    }

    /// Moves away whatever still speaks of other turn files, and returns its names.
    pub(super) fn set_aside(&self, code: &str) -> Result<Vec<String>> {
        let (folder, shortfall) = (&self.book.folder, self.book.shortfall()?);
        if let Some(gap) = shortfall.gaps.first() {
            return Err(folder.damaged(Entry::Turn(*gap), "is missing, and no answer brings it"));
        }
        let names: Vec<String> = shortfall.traces.into_iter().map(|trace| trace.name).collect();
        for name in &names {
            disk::shift(&folder.path(name), &folder.path(format!("{ASIDE}/{code}/{name}")))?;
        }
        self.mark_high_water(Default::default())?;
        Ok(names)
    }
}
