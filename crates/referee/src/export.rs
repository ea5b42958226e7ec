//! Making packets.

use super::Book;
use fieldpost_ledger::folder::Entry;
use fieldpost_ledger::packet::{Enclosure, Packet};
use fieldpost_ledger::{Party, Result};
use fieldpost_rules::Fault;

/// The most bytes of attachments in a packet. The latest are taken first.
const ROOM_FOR_ATTACHMENTS: u64 = 16 << 20;

impl Book {
    /// Turn files from `since` on, with the annexes of `reader`. From 0 it has the
    /// components too. Once the game is over it has every annex: that is the reveal.
    pub fn packet(&self, reader: Option<Party>, since: u64) -> Result<Packet> {
        let own = reader.filter(|party| self.side(*party).is_some());
        self.check_holds_secrets(reader)?;
        let turns = since.min(self.number())..=self.number();
        let mut entries: Vec<Entry> = turns.clone().map(Entry::Turn).collect();
        if self.record().ending.is_some() {
            let owners = self.latest.turn.annexes.keys();
            entries.extend(
                owners.flat_map(|owner| {
                    (0..=self.number()).map(|number| Entry::Annex(number, *owner))
                }),
            );
        } else if let Some(own) = own {
            entries.extend(turns.map(|number| Entry::Annex(number, own)));
        }
        if since == 0 {
            for name in self.charter.components.keys() {
                entries.push(Entry::component(name)?);
            }
        }
        entries.extend(self.attachments_that_fit(since.min(self.number()))?);
        let enclose = |path| Ok(Enclosure { path, text: self.folder.read(path)? });
        Ok(Packet::new(self.game, reader, entries.into_iter().map(enclose).collect::<Result<_>>()?))
    }

    /// It is a fault if `reader` is a side, and this copy is another's.
    pub fn check_holds_secrets(&self, reader: Option<Party>) -> Result<(), Fault> {
        match reader.and_then(|party| self.side(party)) {
            Some(side) if !self.folder.is_referees() && !self.has_annex(self.number(), side) => {
                Err(Fault::new(format!("this copy does not hold the secrets of {side}")))
            }
            _ => Ok(()),
        }
    }

    fn attachments_that_fit(&self, since: u64) -> Result<Vec<Entry>> {
        let (mut entries, mut room) = (Vec::new(), ROOM_FOR_ATTACHMENTS);
        if !self.folder.path("attachments").is_dir() {
            return Ok(entries);
        }
        for attached in self.attachments(since)?.iter().rev() {
            let entry = Entry::Attachment(attached.attachment.sha256);
            if let Some(left) = room.checked_sub(attached.attachment.bytes)
                && !entries.contains(&entry)
                && self.attachment(&attached.attachment).is_ok_and(|kept| kept.is_some())
            {
                room = left;
                entries.push(entry);
            }
        }
        Ok(entries)
    }

    /// All that a seat is not known to hold.
    pub fn packet_due(&self, reader: Party) -> Result<Packet> {
        let seen = self.record().seat(reader).and_then(|seat| seat.seen);
        self.packet(Some(reader), seen.map_or(0, |seen| seen + 1))
    }
}
