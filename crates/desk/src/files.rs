//! Files that the page sends, and files that it is handed.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use schemars::JsonSchema;
use serde::Deserialize;

use super::Desk;
use super::telling::Handed;
use fieldpost_ledger::disk::{self, Access};
use fieldpost_ledger::{Error, Result};
use fieldpost_referee::Book;
use fieldpost_rules::Fault;

/// A file from the page, in base64.
#[derive(Deserialize, JsonSchema)]
pub struct Upload {
    pub(crate) name: String,
    bytes: String,
}

impl Upload {
    pub(crate) fn bytes(&self) -> Result<Vec<u8>> {
        let decoded = BASE64_STANDARD.decode(&self.bytes);
        decoded.map_err(|_| Error::usage(Fault::new(format!("{} did not arrive whole", self.name))))
    }
}

pub fn with_attachments(book: &Book, text: &str, uploads: &[Upload]) -> Result<String> {
    let read = |upload: &Upload| Ok((upload.name.clone(), upload.bytes()?));
    book.attach(text, &uploads.iter().map(read).collect::<Result<Vec<_>>>()?)
}

impl Desk {
    /// Saves a file in the outbox. The page offers it as a download too.
    pub(super) fn hand_over(&self, name: &str, text: String) -> Result<Handed> {
        let path = self.home.join("outbox").join(name);
        disk::write(&path, &text, Access::Owner)?;
        Ok(Handed { name: name.to_owned(), path, text })
    }
}
