//! Serving the game page from the desk's own copies.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use serde::Deserialize;
use serde_json::Value;

use super::play::{self, DraftFolder, Sitting};
use super::{Desk, locked};
use fieldpost_ledger::{Error, Result};
use fieldpost_rules::Fault;

/// The games that were last looked at. Opening one afresh would slow every click.
static KEPT: Mutex<Vec<(PathBuf, Arc<Sitting>)>> = Mutex::new(Vec::new());
const MOST_KEPT: usize = 4;

#[derive(Deserialize)]
struct Addressed {
    folder: PathBuf,
    request: Value,
}

impl Desk {
    pub(super) fn play(&self, name: &str, body: &[u8]) -> Result<Value> {
        crate::api::call(body, |Addressed { folder, request }| {
            let sitting = self.sitting(folder, name == "board")?;
            let unknown =
                || Err(Error::usage(Fault::new(format!("the game page has no request {name:?}"))));
            play::answer(&sitting, name, request.to_string().as_bytes()).unwrap_or_else(unknown)
        })
    }

    /// A page that is opening gets the owner's pictures as they are now.
    fn sitting(&self, folder: PathBuf, is_opening: bool) -> Result<Arc<Sitting>> {
        let kept =
            locked(&KEPT).iter().find(|(path, _)| *path == folder).map(|(_, one)| one.clone());
        if let Some(sitting) = kept.filter(|sitting| !is_opening && sitting.is_current()) {
            return Ok(sitting);
        }
        let book = self.book(&folder)?;
        let (reader, drafts) = (book.preferences()?.side, DraftFolder(book.folder.path("drafts")));
        let art = self.art(&book);
        let sitting = Arc::new(
            Sitting::new(book, reader, Box::new(drafts), art)?.suggesting_at(self.computer),
        );
        let mut kept = locked(&KEPT);
        kept.retain(|(path, _)| *path != folder);
        kept.insert(0, (folder, sitting.clone()));
        kept.truncate(MOST_KEPT);
        Ok(sitting)
    }
}
