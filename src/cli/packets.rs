//! `export` and `receive`.

use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::console::{Console, joined, load_key, typed};
use super::status::say_duties;
use fieldpost_follow::GameAddress;
use fieldpost_ledger::disk::{self, Access};
use fieldpost_ledger::folder::Folder;
use fieldpost_ledger::keys::{PrivateKey, PublicKey};
use fieldpost_ledger::packet::Packet;
use fieldpost_ledger::{Result, home};
use fieldpost_mail::opening;
use fieldpost_referee::overview;
use fieldpost_referee::preferences::Preferences;
use fieldpost_referee::receipt::Received;
use fieldpost_referee::witness_links;
use fieldpost_referee::{Book, notices, parts, receipt};
use fieldpost_rules::words::list;

/// Write a packet: the game so far, as one side or an observer may see it
#[derive(Args)]
#[command(group = clap::ArgGroup::new("reader").required(true))]
pub struct Export {
    /// The seat that it is for. It holds that side's secrets
    #[arg(long, group = "reader")]
    side: Option<String>,
    /// For an observer or auditor: no secrets until the game is over
    #[arg(long, group = "reader")]
    public: bool,
    /// Leave out the turn files before this one
    #[arg(long, value_name = "NUMBER", default_value_t = 0)]
    since: u64,
    /// The file to write; without it the packet is printed
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Export {
    pub fn run(self, console: &Console) -> Result<()> {
        let book = console.book()?;
        let reader = self.side.map(|side| book.party(&side)).transpose()?;
        let access = if reader.is_some() { Access::Owner } else { Access::Anyone };
        let Some(path) = console.deliver(
            self.output.as_deref(),
            book.packet(reader, self.since)?.write()?,
            access,
        )?
        else {
            return Ok(());
        };
        let whom =
            reader.map_or("anyone".to_owned(), |party| format!("{} alone", book.name(party)));
        console.say(format!(
            "Wrote {}, up to turn file {}. It is for {whom}.",
            path.display(),
            book.number()
        ))?;
        console.data(json!({ "file": path, "number": book.number(), "side": reader }))
    }
}

/// Check a packet from the referee, and make or update your copy of the game
#[derive(Args)]
pub struct Receive {
    /// A packet, or a saved mail that carries one
    #[arg(value_name = "PACKET", required = true)]
    packets: Vec<PathBuf>,
    /// Take turn files that an older rules revision made and this one cannot reproduce
    #[arg(long)]
    accept_older: bool,
    /// As a witness, sign any link that is due with this key; the default is the last one used here
    #[arg(long)]
    key: Option<PathBuf>,
}

impl Receive {
    pub fn run(self, console: &Console) -> Result<()> {
        let mut awaited = None;
        for path in &self.packets {
            let bytes = disk::read(path, disk::LARGE_FILE)?;
            let packet = opening::packet_in(&bytes)?;
            self.warn_if_astray(console, &packet);
            if packet.part.is_some() {
                awaited = parts::awaited(&console.folder, &packet)?;
                if awaited.is_some() {
                    continue;
                }
            }
            let received = receipt::receive(&console.folder, packet, self.accept_older)?;
            say_received(console, &received, &format!("in {}", path.display()))?;
            if let Some(first) = received.first_new {
                let files = opening::files_in(&bytes);
                super::attachments::receive(console, &received.book, first, path, files)?;
            }
        }
        if let Some(words) = awaited {
            console.say(format!("This packet comes in several mails: {words}."))?;
            return console.data(json!({ "awaited": words }));
        }
        let book = console.book()?;
        say_duties(console, &book)?;
        let remembered = || witness_links::remembered_key(&book);
        let key = || self.key.as_deref().map_or_else(remembered, |path| load_key(path).map(Some));
        let link = answer_hold(console, &book, key)?;
        console.data(joined(json!(overview::standing(&book)?), json!({ "link_file": link })))
    }

    /// Warns of a packet for a seat that is not the user's: their key was named and does not
    /// hold it, or the key of this copy or of their desk holds another seat of the game.
    fn warn_if_astray(&self, console: &Console, packet: &Packet) {
        let Some(side) = packet.side else { return };
        let remembered =
            Preferences::of(&Folder::at(&console.folder)).ok().and_then(|kept| kept.key);
        let path = self.key.clone().or(remembered).unwrap_or_else(home::key);
        let Ok(key) = PublicKey::of_private_file(&path) else { return };
        let seats = receipt::seats_in(packet);
        let whose = match seats.iter().find(|seat| seat.key == key) {
            _ if seats.iter().all(|seat| seat.side != side || seat.key == key) => return,
            Some(own) => format!("your key has the seat of {}", own.side),
            None if self.key.is_some() => "your key has no seat in its game".to_owned(),
            None => return,
        };
        console.remark(format!(
            "Warning: this packet is for {side}, and {whose}. Read no report of it, and {}.",
            receipt::ASTRAY
        ));
    }
}

/// `source` is such as "in packet.toml".
pub fn say_received(console: &Console, received: &Received, source: &str) -> Result<()> {
    let (book, last) = (&received.book, received.book.number());
    console.say(match received.first_new {
        None => format!("Nothing {source} is new; this copy is at turn file {last}."),
        Some(first) if first == last => {
            format!("Received and checked turn file {last} of {}.", book.game)
        }
        Some(first) => {
            format!("Received and checked turn files {first} to {last} of {}.", book.game)
        }
    })?;
    if !received.mended.is_empty() {
        console.say(format!("Put back {}.", list(&received.mended)))?;
    }
    if received.first_new == Some(0) {
        console.say(notices::terms(book).join("\n"))?;
    }
    if received.findings.revealed && received.first_new.is_some() {
        console
            .say("The seed and every sealed file are revealed, and the whole game checks out.")?;
    }
    Ok(())
}

/// Writes the link that is due from a copy, if one is, and gives its file.
pub fn answer_hold(
    console: &Console,
    book: &Book,
    key: impl FnOnce() -> Result<Option<PrivateKey>>,
) -> Result<Option<PathBuf>> {
    if witness_links::link_due(book)?.is_none() {
        return Ok(None);
    }
    let Some(link) = witness_links::prepare_link(book, key()?.as_ref())? else { return Ok(None) };
    let (path, program) = (book.folder.path("link.toml"), console.program());
    disk::write(&path, link.text, Access::Owner)?;
    console.say(match link.signed {
        true if GameAddress::of(&book.folder)?.is_some() => {
            format!("Your link is ready and signed: run `{program} send {}`.", typed(&path))
        }
        true => format!("Your link is ready and signed: send {} to the referee.", path.display()),
        false => format!(
            "Your link file is ready: run `{program} sign {} --key KEY` and send it to the referee.",
            typed(&path)
        ),
    })?;
    Ok(Some(path))
}
