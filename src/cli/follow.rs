//! `follow`, and sending to a club.

use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::{Value, json};

use super::console::{Console, joined, load_key, typed};
use super::packets::{answer_hold, say_received};
use super::playing::Signing;
use super::status::say_duties;
use fieldpost_follow::{GameAddress, Line, recorded_in};
use fieldpost_ledger::disk::{self, SMALL_FILE};
use fieldpost_ledger::error::Cause;
use fieldpost_ledger::folder::Folder;
use fieldpost_ledger::keys::{Namespace, PrivateKey};
use fieldpost_ledger::letter::{Business, Letter};
use fieldpost_ledger::signed::Signed;
use fieldpost_ledger::{Error, Result};
use fieldpost_referee::preferences::Preferences;
use fieldpost_referee::{Book, overview};
use fieldpost_report::handouts;
use fieldpost_rules::Fault;

/// Fetch a game from a club, check it, and make or update your copy. `send` then posts to that club
#[derive(Args)]
pub struct Follow {
    /// The address of the game's page, such as https://club.example.org/games/ID. It is remembered
    #[arg(value_name = "URL")]
    address: Option<String>,
    /// Your private key; the default is the last one used here. If it holds no seat, the copy is the public one
    #[arg(long)]
    key: Option<PathBuf>,
}

impl Follow {
    pub fn run(self, console: &Console) -> Result<()> {
        let folder = Folder::at(&console.folder);
        let unknown = || {
            Fault::new("this folder follows no club yet")
                .help("give the address of the game's page")
        };
        let address = match &self.address {
            Some(text) => text.parse().map_err(Error::usage)?,
            None => GameAddress::of(&folder)?.ok_or_else(unknown).map_err(Error::usage)?,
        };
        let kept = Preferences::of(&folder)?;
        let path = self.key.clone().or(kept.key);
        if let (None, Some(side)) = (&path, kept.side) {
            return Err(Error::usage(
                Fault::new(format!("this is the copy of {side}")).help("name its key with --key"),
            ));
        }
        let key = path.as_deref().map(load_key).transpose()?;
        let line = Line::new(address, key.clone());
        let received = line.update(&console.folder)?;
        let (book, path) =
            (&received.book, path.map(|path| std::path::absolute(&path).unwrap_or(path)));
        book.update_preferences(|kept| kept.key = path)?;
        say_received(console, &received, &format!("at {}", line.address.origin()))?;
        let side = book.preferences()?.side;
        if self.address.is_some() || self.key.is_some() || side != kept.side {
            console.say(match (side, &key) {
                (Some(side), _) => format!(
                    "This is the copy of {}. `send` posts to {}.",
                    book.name(side),
                    line.address.origin()
                ),
                (None, Some(_)) => {
                    "That key holds no seat in this game, so this is the public copy.".to_owned()
                }
                (None, None) => {
                    "This is the public copy. For a seat's, name its key with --key.".to_owned()
                }
            })?;
        }
        let standing = serde_json::to_value(overview::standing(book)?).unwrap_or_default();
        let more = json!({ "address": line.address.to_string(), "side": side, "link_file": what_is_due(console, book, key)? });
        console.data(joined(standing, more))
    }
}

/// Says who must act. Gives the file of any link that is due, which is for its owner to send.
fn what_is_due(console: &Console, book: &Book, key: Option<PrivateKey>) -> Result<Option<PathBuf>> {
    say_duties(console, book)?;
    answer_hold(console, book, || Ok(key))
}

/// Signs a file in place and posts it.
pub fn send(
    console: &Console,
    book: &Book,
    address: GameAddress,
    path: &Path,
    signing: &Signing,
) -> Result<()> {
    let text = disk::read_text(path, SMALL_FILE)?;
    if let Ok(signed) = Signed::read(&text, Namespace::Orders)
        && let Some(number) = recorded_in(book, &signed)?
    {
        console.say(format!("{} was accepted before, as turn file {number}.", path.display()))?;
        return console.data(json!({ "ok": true, "accepted_as": number }));
    }
    let key = console.key(book, signing.key.as_deref())?;
    let (sealed, data) = signing.sign_in_place_with(console, book, path, &key)?;
    let again = format!(
        "{} is signed; to send the same bytes again, run `{} send {0}`",
        typed(path),
        console.program()
    );
    console.data(joined(data, post(console, address, &sealed.file, key.0, &again)?))
}

/// Posts a signed file, takes the answer, and gives the command's JSON. `again` says how to repeat that.
pub fn post(
    console: &Console,
    address: GameAddress,
    file: &str,
    key: PrivateKey,
    again: &str,
) -> Result<Value> {
    let (signed, line) =
        (Signed::read(file, Namespace::Orders)?, Line::new(address, Some(key.clone())));
    let advising = |mut error: Error| {
        if error.cause == Cause::Trouble
            && let Some(problem) = error.problems.last_mut()
        {
            problem.fault.help = Some(again.to_owned());
        }
        error
    };
    line.post(&console.book()?, file).map_err(advising)?;
    let gives_up_seat = Letter::read(&signed.text).is_ok_and(
        |letter| matches!(letter.business, Business::Replace(to) if to.seat == letter.side),
    );
    if gives_up_seat {
        console.say("The club says that the seat is handed over. Follow the game with the new key to check that.")?;
        return Ok(json!({ "accepted_as": null }));
    }
    let received = line.update(&console.folder).map_err(advising)?;
    let book = &received.book;
    let missing = || {
        Error::trouble(
            Fault::new("the club says that it has taken the file, but no turn file shows it")
                .help(again),
        )
    };
    let number = recorded_in(book, &signed)?.ok_or_else(missing)?;
    console.say(format!("{} accepted it, as turn file {number}.", line.address.origin()))?;
    say_received(console, &received, "at the club")?;
    if book.turn(number)?.turn.dice.is_some() {
        console.say(format!("\n{}", handouts::text_report(book, book.preferences()?.side)?))?;
    }
    Ok(
        json!({ "accepted_as": number, "number": book.number(), "link_file": what_is_due(console, book, Some(key))? }),
    )
}
