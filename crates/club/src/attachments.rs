//! The files that go with a member's own, such as a VASSAL log. They come before the file that names them.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::visit::Visit;
use crate::{limits, refusal};
use fieldpost_desk::enclosures::Fetched;
use fieldpost_desk::files::{Upload, with_attachments};
use fieldpost_ledger::Result;

#[derive(Deserialize, JsonSchema)]
pub struct Attaching {
    game: String,
    /// A file that is yet to be signed.
    text: String,
    attach: Vec<Upload>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Wanted {
    game: String,
    turn_file: u64,
    name: String,
}

impl Visit {
    /// Keeps the files, and gives the text with their names and hashes in it.
    pub fn attach(&self, Attaching { game, text, attach }: Attaching) -> Result<String> {
        let open = self.game_named(&game)?;
        if open.seat_of(self.key).is_none() || open.summary.ending.is_some() {
            return refusal("only someone with a seat in a running game can attach a file");
        }
        let kept =
            std::fs::read_dir(open.book.folder.root().join("attachments")).into_iter().flatten();
        // Each file takes a block of the disk, however small it is.
        let size: u64 =
            kept.filter_map(|file| Some(file.ok()?.metadata().ok()?.len().max(4096))).sum();
        if size >= limits::ATTACHED {
            return refusal(format!(
                "this game has {} MB of attachments, which is the most",
                limits::ATTACHED >> 20
            ));
        }
        with_attachments(&open.book, &text, &attach)
    }

    pub fn attachment(&self, Wanted { game, turn_file, name }: Wanted) -> Result<Fetched> {
        Fetched::of(&self.game_named(&game)?.book, turn_file, &name)
    }
}
