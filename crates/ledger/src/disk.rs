//! Reading and writing whole files. A file is there whole, or not at all.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;
use std::time::Duration;

use super::{Error, Result};
use fieldpost_rules::{Fault, SizeLimit, Sorting};

/// The most bytes in an order file, a key or a component.
pub const SMALL_FILE: u64 = SizeLimit::TYPED.bytes();
/// The most bytes in a packet.
pub const LARGE_FILE: u64 = SizeLimit::ISSUED.bytes();

/// How the `tempfile` crate starts the names that it makes.
const TEMPORARY: &str = ".tmp";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Anyone,
    /// Mode 0600.
    Owner,
}

#[cfg(unix)]
impl Access {
    fn mode(self) -> u32 {
        if self == Self::Owner { 0o600 } else { 0o666 }
    }
}

pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let too_large = || {
        let megabytes = limit >> 20;
        Fault::new(format!(
            "{} is larger than {megabytes} MB, the limit for such a file",
            path.display()
        ))
    };
    let failed = |error| Error::io("read", path, &error);
    let file = File::open(path).map_err(failed)?;
    let about = file.metadata().map_err(failed)?;
    if about.len() > limit {
        return Err(too_large().into());
    }
    // A pipe does not say how much it holds, and growing by doubles would take several times the limit.
    let expected = if about.is_file() { about.len() } else { limit };
    let mut bytes = Vec::with_capacity(expected as usize + 1);
    file.take(limit + 1).read_to_end(&mut bytes).map_err(failed)?;
    if bytes.len() as u64 > limit { Err(too_large().into()) } else { Ok(bytes) }
}

/// Reads a file that a person may have saved.
pub fn read_text(path: &Path, limit: u64) -> Result<String> {
    let named =
        |fault: Fault| Fault { message: format!("{}: {}", path.display(), fault.message), ..fault };
    Ok(fieldpost_rules::reading::decode(&read(path, limit)?).map_err(named)?)
}

/// Writes a file in place of any other, and waits until it is on the disk.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>, access: Access) -> Result<()> {
    put(path, bytes.as_ref(), access, Mode::Replace)
}

/// Like [`write`], but fails if the file exists.
pub fn create(path: &Path, bytes: impl AsRef<[u8]>, access: Access) -> Result<()> {
    put(path, bytes.as_ref(), access, Mode::New)
}

/// Writes a file that can be made again, without waiting for the disk.
pub fn cache(path: &Path, bytes: impl AsRef<[u8]>, access: Access) -> Result<()> {
    put(path, bytes.as_ref(), access, Mode::Cache)
}

/// Writes to a path that a person named, which may be a link or a device.
pub fn put_out(path: &Path, bytes: impl AsRef<[u8]>, access: Access) -> Result<()> {
    refuse_to_lose_a_key(path)?;
    let mut options = File::options();
    options.write(true).create(true).truncate(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, access.mode());
    #[cfg(not(unix))]
    let _ = access;
    let written = options.open(path).and_then(|mut file| file.write_all(bytes.as_ref()));
    written.map_err(|error| Error::io("write", path, &error))
}

pub fn refuse_to_lose_a_key(path: &Path) -> Result<()> {
    let old = path.is_file().then(|| read_text(path, SMALL_FILE).ok()).flatten();
    if old
        .as_ref()
        .and_then(|old| old.lines().next())
        .is_some_and(|line| line.contains("PRIVATE KEY-----"))
    {
        let fault =
            Fault::new(format!("{} is a private key, and was left as it is", path.display()));
        return Err(fault.help("name another file to write").into());
    }
    Ok(())
}

/// Writes files for a person to edit, unless that would overwrite their work.
pub fn lay_out(folder: &Path, files: &BTreeMap<String, String>) -> Result<()> {
    let edited = |(name, text): &(&String, &String)| {
        fs::read(folder.join(name)).is_ok_and(|there| there != text.as_bytes())
    };
    if let Some((name, _)) = files.iter().find(edited) {
        let path = folder.join(name);
        let fault = Fault::new(format!("{} is already there, and differs", path.display()));
        return Err(fault.help("nothing was written; choose another name").into());
    }
    files.iter().try_for_each(|(name, text)| cache(&folder.join(name), text, Access::Anyone))
}

pub fn remove(path: &Path) -> Result<()> {
    fs::remove_file(path).map_err(|error| Error::io("remove", path, &error))
}

/// Moves a file, making its new folder if need be.
pub fn shift(from: &Path, to: &Path) -> Result<()> {
    let moved = make_folder(folder_of(to)).and_then(|()| fs::rename(from, to));
    moved.map_err(|error| Error::io("move", from, &error))
}

/// Removes whichever of these files a folder has, and waits until they are gone from the disk.
pub fn clear(folder: &Path, names: impl Iterator<Item = String>) -> Result<()> {
    let paths: Vec<_> = names.map(|name| folder.join(name)).filter(|path| path.is_file()).collect();
    if paths.is_empty() {
        return Ok(());
    }
    paths.iter().try_for_each(|path| remove(path))?;
    sync_folder(folder).map_err(|error| Error::io("write", folder, &error))
}

/// The names in a folder, sorted. A folder that is not there has none.
pub fn list(folder: &Path) -> Result<Vec<String>> {
    list_those(folder, &|name| !name.starts_with('.'))
}

/// Leaves out only the temporary files of an interrupted write.
pub fn list_hidden_too(folder: &Path) -> Result<Vec<String>> {
    list_those(folder, &|_| true)
}

/// Like [`list_hidden_too`], for the names that are wanted.
pub fn list_those(folder: &Path, is_wanted: &dyn Fn(&str) -> bool) -> Result<Vec<String>> {
    let names = fs::read_dir(folder).and_then(|entries| {
        entries.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned())).collect()
    });
    let mut names: Vec<String> = match names {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        other => other.map_err(|error| Error::io("list", folder, &error))?,
    };
    names.retain(|name| !name.starts_with(TEMPORARY) && is_wanted(name));
    names.put_in_order();
    Ok(names)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Replace,
    New,
    Cache,
}

fn put(path: &Path, bytes: &[u8], access: Access, mode: Mode) -> Result<()> {
    let folder = folder_of(path);
    let attempt = || {
        make_folder(folder)?;
        let mut file = temporary(folder, access)?;
        file.as_file_mut().write_all(bytes)?;
        if mode != Mode::Cache {
            file.as_file().sync_all()?;
        }
        let file = rename(file, path, mode)?;
        match mode {
            Mode::Cache => Ok(()),
            // Windows cannot sync a folder, so the file is synced again under its new name.
            _ if cfg!(windows) => file.sync_all(),
            _ => sync_folder(folder),
        }
    };
    attempt().map_err(|error| Error::io("write", path, &error))
}

/// On Windows a virus scanner or a reader can hold either file for a moment.
fn rename(mut file: tempfile::NamedTempFile, path: &Path, mode: Mode) -> io::Result<File> {
    let mut retries = if cfg!(windows) { 20 } else { 0 };
    loop {
        match if mode == Mode::New { file.persist_noclobber(path) } else { file.persist(path) } {
            Err(failed) if retries > 0 && failed.error.kind() != io::ErrorKind::AlreadyExists => {
                (file, retries) = (failed.file, retries - 1);
                std::thread::sleep(Duration::from_millis(100));
            }
            done => return Ok(done?),
        }
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub fn make_folder(folder: &Path) -> io::Result<()> {
    if folder.is_dir() {
        return Ok(());
    }
    let missing: Vec<&Path> =
        folder.ancestors().take_while(|one| !one.exists() && one.file_name().is_some()).collect();
    fs::create_dir_all(folder)?;
    missing.into_iter().try_for_each(|made| sync_folder(folder_of(made)))
}

#[cfg(unix)]
fn temporary(folder: &Path, access: Access) -> io::Result<tempfile::NamedTempFile> {
    use std::os::unix::fs::PermissionsExt;
    tempfile::Builder::new()
        .permissions(fs::Permissions::from_mode(access.mode()))
        .tempfile_in(folder)
}

/// On Windows a file has the access rights of its folder.
#[cfg(not(unix))]
fn temporary(folder: &Path, _: Access) -> io::Result<tempfile::NamedTempFile> {
    tempfile::NamedTempFile::new_in(folder)
}

/// Only Unix lets a folder be opened and synced.
fn sync_folder(folder: &Path) -> io::Result<()> {
    if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
}
