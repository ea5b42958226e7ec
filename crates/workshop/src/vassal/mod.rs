//! Reading a VASSAL module: a zip archive whose build file is a tree of components. Nothing in it is run.

mod board;
mod grid;
mod import;
mod kit;
mod piece;
mod regions;
mod tree;

use std::io::{Read, Seek};

use zip::ZipArchive;
use zip::result::ZipError;

use self::tree::Element;
use fieldpost_rules::Fault;
use fieldpost_rules::words::join;

/// A module is mostly pictures, and only the files that are asked for are unpacked.
const LARGEST_MODULE: u64 = 1 << 30;
const LARGEST_BUILD_FILE: u64 = 48 << 20;
/// Its name since VASSAL 3.5, and before.
const BUILD_FILES: [&str; 2] = ["buildFile.xml", "buildFile"];
const LONGEST_NAME: usize = 80;
pub struct Module<R> {
    archive: ZipArchive<R>,
    /// The `GameModule`, with its maps, boards, grids and pieces under it.
    root: Element,
}

fn damaged(why: impl std::fmt::Display) -> Fault {
    Fault::new(format!("this module is damaged: {why}"))
        .help("download it again, or save it again from VASSAL")
}

/// A file of an archive, or none if it has none of that name. The size that the archive declares is not believed.
fn unpack<R: Read + Seek>(
    archive: &mut ZipArchive<R>,
    name: &str,
    limit: u64,
) -> Result<Option<Vec<u8>>, Fault> {
    let file = match archive.by_name(name) {
        Err(ZipError::FileNotFound) => return Ok(None),
        file => file.map_err(damaged)?,
    };
    let too_large = || {
        Fault::new(format!(
            "the {name} in this module is larger than {} MB, the limit",
            limit >> 20
        ))
    };
    if file.size() > limit {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    file.take(limit + 1).read_to_end(&mut bytes).map_err(damaged)?;
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(Some(bytes)) }
}

/// Text on one line, without what a terminal would act on, and short enough for a name.
fn tidy(text: &str) -> String {
    let words = join(fieldpost_report::plain(text).split_whitespace(), " ");
    words.chars().take(LONGEST_NAME).collect::<String>().trim_end().to_owned()
}

impl<R: Read + Seek> Module<R> {
    pub fn open(mut file: R) -> Result<Self, Fault> {
        let mut start = [0; 2];
        if file.read_exact(&mut start).is_err() || start != *b"PK" {
            return Err(Fault::new("this is not a VASSAL module, which is a zip archive")
                .help("give the .vmod file"));
        }
        if file.seek(std::io::SeekFrom::End(0)).map_err(damaged)? > LARGEST_MODULE {
            return Err(Fault::new(format!(
                "this module is larger than {} MB, the limit",
                LARGEST_MODULE >> 20
            )));
        }
        let mut archive = ZipArchive::new(file).map_err(damaged)?;
        let found = BUILD_FILES
            .iter()
            .find_map(|name| unpack(&mut archive, name, LARGEST_BUILD_FILE).transpose());
        let absent = || {
            Fault::new("this archive has no build file, so it is not a VASSAL module").help(
                "give the .vmod file: not a saved game, a log, or a zip that holds the module",
            )
        };
        let root = Element::read(&found.ok_or_else(absent)??).map_err(damaged)?;
        match root.class() {
            "ModuleExtension" => {
                Err(Fault::new("this is an extension to a module").help("give the .vmod file"))
            }
            "GameModule" | "BasicModule" => Ok(Self { archive, root }),
            _ => Err(damaged("its build file describes no game")),
        }
    }

    /// One of its pictures, by the name that a board or a piece gives.
    fn picture(&mut self, name: &str, limit: u64) -> Result<Option<Vec<u8>>, Fault> {
        unpack(&mut self.archive, &format!("images/{name}"), limit)
    }
}
