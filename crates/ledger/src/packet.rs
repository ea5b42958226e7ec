//! Packets: files of a game folder, carried in one TOML file.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::digest::Hash;
use super::folder::Entry;
use super::{Format, Party};
use fieldpost_rules::{Fault, Id, SizeLimit};
use fieldpost_rules::{reading, writing};

const HEADING: &str = "# A Fieldpost packet.";

/// It needs no signature of its own: each file in it is signed, or named by hash in one that is.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Packet {
    pub format: Format,
    pub game: Id,
    /// Whose it is; absent for an observer.
    pub side: Option<Party>,
    /// In a packet for a recovering referee: its sender's signed word of the latest turn file.
    pub latest: Option<String>,
    /// In a packet that was too large for one mail: which share of its files this is.
    pub part: Option<Part>,
    #[serde(rename = "file")]
    pub files: Vec<Enclosure>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Part {
    /// From 1.
    pub number: u16,
    pub of: u16,
    /// Tells the parts of one packet from those of another.
    pub whole: Hash,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Enclosure {
    pub path: Entry,
    pub text: String,
}

/// The files that follow the first few thousand.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct More {
    file: Vec<Enclosure>,
}

/// The reveal of a long game has more files than may be parsed at once.
const FILES_AT_ONCE: usize = 5_000;

/// Parses text up to the start of some file, and gives the rest too.
/// What looks like such a start may be inside a string. The cut then fails, and others are tried.
fn read_some<T>(text: &str, parse: impl Fn(&str) -> Result<T, Fault>) -> Result<(T, &str), Fault> {
    let unreadable = |fault: Fault| Fault {
        message: format!("this packet cannot be read: {}", fault.message),
        help: fault
            .help
            .or(Some("it may have been cut short or changed on the way; ask for it again".into())),
        ..fault
    };
    let attempt = |files: usize| {
        let cut = text.match_indices("\n[[file]]\n").nth(files);
        let (head, rest) = text.split_at(cut.map_or(text.len(), |(at, _)| at + 1));
        SizeLimit::ISSUED.check(head)?;
        Ok((parse(head).map_err(unreadable)?, rest))
    };
    let may_cut = text.matches("\n[[file]]\n").nth(FILES_AT_ONCE).is_some();
    let others = [2, 3, 4].map(|times| times * FILES_AT_ONCE).into_iter().chain([usize::MAX]);
    others
        .filter(|_| may_cut)
        .fold(attempt(FILES_AT_ONCE), |read, files| read.or_else(|_: Fault| attempt(files)))
}

impl Packet {
    pub fn new(game: Id, side: Option<Party>, files: Vec<Enclosure>) -> Self {
        Self { format: Format::One, game, side, latest: None, part: None, files }
    }

    /// The same files in up to `count` parts of about one size.
    pub fn split(&self, count: u16) -> Vec<Self> {
        let size = |file: &Enclosure| file.text.len();
        let share = self.files.iter().map(size).sum::<usize>() / usize::from(count.max(1)) + 1;
        let (mut shares, mut before) = (BTreeMap::<usize, Vec<Enclosure>>::new(), 0);
        for file in &self.files {
            shares.entry(before / share).or_default().push(file.clone());
            before += size(file);
        }
        let of = shares.len() as u16;
        let (texts, many) = (self.files.iter().map(|file| file.text.as_bytes()), of.to_be_bytes());
        let whole = Hash::joining(texts.chain([many.as_slice()]));
        let part = |(number, files)| Self {
            format: Format::LATEST,
            part: Some(Part { number, of, whole }),
            ..Self::new(self.game, self.side, files)
        };
        (1..).zip(shares.into_values()).map(part).collect()
    }

    /// Drops the attachments that would take more than this many bytes of text. Those that come first are kept.
    pub fn keep_attachments_within(&mut self, mut room: usize) {
        self.files.retain(|file| {
            let Entry::Attachment(_) = file.path else { return true };
            room.checked_sub(file.text.len()).map(|left| room = left).is_some()
        });
    }

    /// Whether text starts as a packet does, however it goes on.
    pub fn looks_like(text: &str) -> bool {
        text.starts_with(HEADING)
    }

    pub fn read(text: &str) -> Result<Self, Fault> {
        if !text.contains("[[file]]") {
            let help = if text.contains("\nseq = ") {
                "it looks like an order file, which the referee takes with `fieldpost adjudicate`"
            } else {
                "the referee makes packets with `fieldpost export`"
            };
            return Err(Fault::new("this is not a packet").help(help));
        }
        if text.len() as u64 > SizeLimit::ISSUED.bytes() {
            SizeLimit::ISSUED.check(text)?;
        }
        let (mut packet, mut rest): (Self, _) = read_some(text, super::parse)?;
        while !rest.is_empty() {
            let (More { file }, after) =
                read_some(rest, |text| reading::exactly(text).map_err(|problem| problem.fault))?;
            packet.files.extend(file);
            rest = after;
        }
        for Enclosure { path, text } in &packet.files {
            let named = |fault| Fault::new(format!("{path} in this packet: {fault}"));
            SizeLimit::ISSUED.check(text).map_err(named)?;
        }
        Ok(packet)
    }

    /// All in ASCII, which survives a shell that changes the encoding, as Windows PowerShell's `>` does.
    pub fn write(&self) -> Result<String, Fault> {
        let mut text = format!("{HEADING} Open it with `fieldpost receive`.\n");
        // Any other character stands in a basic string, where TOML allows this escape.
        for c in writing::document(self)?.chars() {
            if c.is_ascii() { text.push(c) } else { text += &format!("\\U{:08X}", u32::from(c)) }
        }
        Ok(text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_packet_of_very_many_files_is_read_whatever_their_text_looks_like() {
        let file = |number: u64| Enclosure {
            path: Entry::Turn(number),
            text: "x\n[[file]]\n".repeat(if number == 4_990 { 100 } else { 0 }),
        };
        let packet = Packet::new(Id::of("g"), None, (0..30_000).map(file).collect());
        let text = packet.write().unwrap();
        assert!(SizeLimit::ISSUED.check(&text).is_err());
        assert_eq!(Packet::read(&text).unwrap().write().unwrap(), text);
    }
}
