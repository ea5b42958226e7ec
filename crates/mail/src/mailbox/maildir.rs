//! A Maildir, as a mail server or a fetching program fills it.

use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::{Arrival, Fate, Journal, Mailbox, Taker, folder_names};
use crate::parts::{LARGEST_MAIL, LONGEST_HEADERS};
use crate::trouble;
use fieldpost_ledger::{Error, Result, disk};
use fieldpost_rules::Sorting;

const POLL: Duration = Duration::from_millis(500);
/// What parts a mail's name from its flags. Windows allows no colon in a name.
const FLAGS: &str = if cfg!(windows) { ";2," } else { ":2," };

pub struct Maildir {
    root: PathBuf,
    journal: Journal,
    /// The new mail that was there after the last drain.
    left: Vec<String>,
}

impl Maildir {
    pub(super) fn new(root: PathBuf, journal: Journal) -> Self {
        Self { root, journal, left: Vec::new() }
    }

    fn new_mail(&self) -> Vec<String> {
        disk::list(&self.root.join("new")).unwrap_or_default()
    }

    fn folders(&self) -> Result<Vec<PathBuf>> {
        if !self.root.join("new").is_dir() {
            return Err(trouble(format!(
                "{} is not a Maildir: it has no folder called new",
                self.root.display()
            )));
        }
        let entries =
            std::fs::read_dir(&self.root).map_err(|error| Error::io("list", &self.root, &error))?;
        let spam = entries
            .flatten()
            .filter(|entry| folder_names::is_spam(&entry.file_name().to_string_lossy()))
            .map(|entry| entry.path())
            .filter(|path| !path.is_file());
        Ok(std::iter::once(self.root.clone()).chain(spam).collect())
    }

    fn offer(&mut self, folder: &Path, path: &Path, name: &str, take: Taker<'_>) -> Result<()> {
        let (unique, flags) = name.split_once(FLAGS).unwrap_or((name, ""));
        let read = || {
            let file = std::fs::File::open(path)?;
            let whole = file.metadata()?.len() <= LARGEST_MAIL;
            let mut raw = Vec::new();
            file.take(if whole { LARGEST_MAIL } else { LONGEST_HEADERS })
                .read_to_end(&mut raw)
                .map(|_| (raw, whole))
        };
        let (raw, whole) = read().map_err(|error| Error::io("read", path, &error))?;
        let fate = take(&Arrival { raw: &raw, whole, seen: flags.contains('S') });
        if fate != Fate::Later {
            self.journal.add(key(path, name))?;
        }
        if fate == Fate::Handled && !flags.contains('S') {
            let mut flags: Vec<char> = flags.chars().chain(['S']).collect();
            flags.put_in_order();
            let to =
                folder.join("cur").join(format!("{unique}{FLAGS}{}", String::from_iter(flags)));
            match disk::make_folder(&folder.join("cur")).and_then(|()| std::fs::rename(path, to)) {
                Err(error) if error.kind() != ErrorKind::NotFound => {
                    return Err(Error::io("move", path, &error));
                }
                _ => {}
            }
        }
        Ok(())
    }
}

/// What stays the same as a mail is moved and flagged. People who fill a Maildir by hand reuse names.
fn key(path: &Path, name: &str) -> String {
    let stamp = path.metadata().and_then(|data| {
        Ok((data.len(), data.modified()?.duration_since(std::time::UNIX_EPOCH).unwrap_or_default()))
    });
    let (length, time) = stamp.unwrap_or_default();
    format!("{} {length} {}", name.split(FLAGS).next().unwrap_or(name), time.as_nanos())
}

impl Mailbox for Maildir {
    fn drain(&mut self, take: Taker<'_>) -> Vec<Error> {
        let (mut waiting, mut troubles, before) = (Vec::new(), Vec::new(), self.new_mail());
        for folder in self.folders().map_err(|error| troubles.push(error)).unwrap_or_default() {
            for part in ["new", "cur"].map(|part| folder.join(part)) {
                for name in
                    disk::list(&part).map_err(|error| troubles.push(error)).unwrap_or_default()
                {
                    let path = part.join(&name);
                    match path.metadata() {
                        Ok(data) if data.is_file() && !self.journal.has(key(&path, &name)) => {
                            waiting.push((data.modified().ok(), name, path, folder.clone()));
                        }
                        Ok(_) => {}
                        Err(error) => troubles.push(Error::io("read", &path, &error)),
                    }
                }
            }
        }
        waiting.put_in_order();
        for (_, name, path, folder) in &waiting {
            troubles.extend(self.offer(folder, path, name, take).err());
        }
        self.left = before;
        troubles
    }

    fn wait(&mut self, longest: Duration) {
        let began = Instant::now();
        while began.elapsed() < longest
            && self.new_mail().iter().all(|name| self.left.binary_search(name).is_ok())
        {
            std::thread::sleep(POLL);
        }
    }

    fn try_folders(&mut self) -> Vec<Result<String>> {
        let list = |folder: PathBuf| {
            disk::list(&folder.join("new")).and(disk::list(&folder.join("cur")))?;
            Ok(folder.display().to_string())
        };
        self.folders()
            .map_or_else(|error| vec![Err(error)], |all| all.into_iter().map(list).collect())
    }
}
