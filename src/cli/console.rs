//! The terminal: what every command reads from it and prints to it.

use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};
use zeroize::Zeroizing;

use fieldpost_ledger::disk::{self, Access, SMALL_FILE};
use fieldpost_ledger::error::Cause;
use fieldpost_ledger::folder::Folder;
use fieldpost_ledger::keys::{Namespace, PrivateKey, passphrase_from_environment};
use fieldpost_ledger::signed::Signed;
use fieldpost_ledger::{Error, Party, Result};
use fieldpost_referee::{Book, Referee};
use fieldpost_report::diagnosis::{self, Ink};
use fieldpost_report::plain;
use fieldpost_rules::Fault;
use fieldpost_rules::reading::Problem;

pub struct Console {
    pub folder: PathBuf,
    pub json: bool,
}

fn ink() -> Ink {
    if std::io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none() {
        Ink::Colour
    } else {
        Ink::Plain
    }
}

fn to_stderr(text: &str) {
    // There is nowhere left to complain.
    let _ = std::io::stderr().write_all(text.as_bytes());
}

/// A path as it must be typed in a command, for hints.
pub fn typed(path: &Path) -> String {
    let path = path.display().to_string();
    let is_plain = |c: char| c.is_alphanumeric() || "-_.:/\\".contains(c);
    if path.chars().all(is_plain) { path } else { format!("\"{path}\"") }
}

/// Leaves a game for the system to free, at the end of a command. Freeing it piece by piece takes a millisecond.
pub fn leave(book: Book) {
    std::mem::forget(book);
}

/// One JSON object with the keys of two.
pub fn joined(mut data: Value, mut more: Value) -> Value {
    if let Some((fields, more)) = data.as_object_mut().zip(more.as_object_mut()) {
        fields.append(more);
    }
    data
}

/// Asks at the terminal, if there is one.
pub fn ask_secretly(question: &str) -> Option<Zeroizing<String>> {
    std::io::stdin()
        .is_terminal()
        .then(|| rpassword::prompt_password(question).ok())?
        .map(Zeroizing::new)
}

pub fn load_key(path: &Path) -> Result<PrivateKey> {
    let ask = || {
        passphrase_from_environment()
            .or_else(|| ask_secretly(&format!("Passphrase for {}: ", path.display())))
    };
    PrivateKey::load(path, &ask)
}

impl Console {
    pub fn book(&self) -> Result<Book> {
        Book::open(&self.folder)
    }

    pub fn referee(&self) -> Result<Referee> {
        self.referee_of(Book::at_charter(Folder::at(&self.folder))?)
    }

    /// `book` is the game at its charter.
    pub fn referee_of(&self, book: Book) -> Result<Referee> {
        Referee::of(book, &|| {
            passphrase_from_environment()
                .or_else(|| ask_secretly("Passphrase for the referee's key: "))
        })
    }

    /// The start of a command line for this folder, for hints.
    pub fn program(&self) -> String {
        if self.folder == Path::new(".") {
            "fieldpost".to_owned()
        } else {
            format!("fieldpost -C {}", typed(&self.folder))
        }
    }

    /// The seat named, or else the one whose copy this is.
    pub fn seat(&self, book: &Book, named: Option<&str>) -> Result<Party> {
        let own = book.preferences()?.side.or(book
            .charter
            .host_plays
            .map(Party::from)
            .filter(|_| book.folder.is_referees()));
        let unknown = || {
            Error::usage(
                Fault::new("this folder is not one seat's copy").help("name the seat with --side"),
            )
        };
        named.map_or_else(|| own.ok_or_else(unknown), |name| Ok(book.party(name)?))
    }

    /// The key named, or else the one that last signed here.
    pub fn key(&self, book: &Book, named: Option<&Path>) -> Result<(PrivateKey, PathBuf)> {
        let path = named.map(Path::to_owned).or(book.preferences()?.key);
        let path = path.ok_or_else(|| {
            Error::usage(
                Fault::new("no key has signed in this folder yet").help("name yours with --key"),
            )
        })?;
        Ok((load_key(&path)?, std::path::absolute(&path).unwrap_or(path)))
    }

    /// Prints bytes as they are. A reader that has gone away is no error.
    fn print(&self, bytes: &[u8]) -> Result<()> {
        let mut out = std::io::stdout();
        match out.write_all(bytes).and_then(|()| out.flush()) {
            Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
                Err(Error::io("write", Path::new("the output"), &error))
            }
            _ => Ok(()),
        }
    }

    /// Prints lines for a person, unless JSON was asked for.
    pub fn say(&self, text: impl AsRef<str>) -> Result<()> {
        if self.json {
            Ok(())
        } else {
            self.print(format!("{}\n", plain(text.as_ref()).trim_end()).as_bytes())
        }
    }

    /// Prints the command's JSON, if that was asked for.
    pub fn data(&self, value: impl serde::Serialize) -> Result<()> {
        let value = || serde_json::to_value(&value).unwrap_or(Value::Null);
        if self.json { self.print(format!("{:#}\n", value()).as_bytes()) } else { Ok(()) }
    }

    pub fn remark(&self, text: impl AsRef<str>) {
        to_stderr(&format!("{}\n", plain(text.as_ref())));
    }

    pub fn warn(&self, problems: &[Problem], path: &Path, text: &str) {
        if !self.json {
            to_stderr(&diagnosis::warnings(problems, (&path.display().to_string(), text), ink()));
        }
    }

    /// Writes to the file named, or else to the output. Returns the file.
    pub fn deliver<'a>(
        &self,
        to: Option<&'a Path>,
        bytes: impl AsRef<[u8]>,
        access: Access,
    ) -> Result<Option<&'a Path>> {
        match to.filter(|path| *path != Path::new("-")) {
            Some(path) => disk::put_out(path, bytes, access).map(|()| Some(path)),
            None if self.json => {
                self.data(json!({ "text": String::from_utf8_lossy(bytes.as_ref()) })).map(|()| None)
            }
            None => self.print(bytes.as_ref()).map(|()| None),
        }
    }

    /// Like [`Console::deliver`], but first moves aside a draft that would be lost.
    pub fn deliver_draft<'a>(&self, to: Option<&'a Path>, text: &str) -> Result<Option<&'a Path>> {
        // A signed file is kept in the game folder, unless it has been edited since.
        let is_kept = |old: String| {
            old.is_empty() || old == text || Signed::read(&old, Namespace::Orders).is_ok()
        };
        let is_draft =
            |path: &&Path| path.is_file() && !disk::read_text(path, SMALL_FILE).is_ok_and(is_kept);
        if let Some(path) = to.filter(is_draft) {
            disk::refuse_to_lose_a_key(path)?;
            let mut names = (1..).map(|number| path.with_added_extension(format!("old{number}")));
            let aside = names.find(|name| !name.exists()).unwrap_or_default();
            std::fs::copy(path, &aside).map_err(|error| Error::io("write", &aside, &error))?;
            self.remark(format!("What {} held is kept as {}.", path.display(), aside.display()));
        }
        self.deliver(to, text, Access::Owner)
    }

    /// A bar that shows only on a terminal.
    pub fn progress(&self, length: u64, what: &'static str) -> ProgressBar {
        let style = ProgressStyle::with_template("{bar:40} {pos}/{len} {msg}")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        ProgressBar::new(length)
            .with_style(style)
            .with_message(what)
            .with_finish(indicatif::ProgressFinish::AndClear)
    }

    pub fn fail(&self, error: &Error) -> ExitCode {
        to_stderr(&diagnosis::error(error, ink()));
        let text = error.source.as_deref().map_or("", |(_, text)| text);
        let _ =
            self.data(json!({ "ok": false, "errors": diagnosis::findings(&error.problems, text) }));
        ExitCode::from(if error.cause == Cause::Usage { 2 } else { 1 })
    }
}
