//! The tracks and the journal (6).

use fieldpost_rules::Fault;
use fieldpost_rules::words::check_text;

use super::moves::Turn;
use super::rulings::Ruling;

pub const LONGEST_ENTRY: usize = 4_000;

impl Turn<'_, '_> {
    pub(super) fn track(&mut self, track: &str, to: i32) -> Result<(), Fault> {
        let marker = self.game.equipment.marker(track)?;
        marker.check_level(to)?;
        let from = self.position.tracks.insert(track.to_owned(), to).unwrap_or(marker.start);
        self.table.rule(Ruling::Tracked { side: self.side, track: track.to_owned(), from, to });
        Ok(())
    }

    pub(super) fn say(&mut self, text: &str) -> Result<(), Fault> {
        check_text("an entry in the journal", text, LONGEST_ENTRY)?;
        self.table.rule(Ruling::Said { side: self.side, text: text.to_owned() });
        Ok(())
    }
}
