//! Entering a printed game: editing component files without losing their comments, and spreadsheets of them.
//! Nothing here knows a game.
//!
//! This crate is a part of the `fieldpost` program. Its items may change in any release.

pub mod art;
pub mod bundle;
mod cells;
pub mod checking;
mod csv_text;
pub mod differences;
pub mod documents;
mod gaps;
pub mod grids;
mod history;
mod layers;
pub mod lists;
mod locating;
mod mentions;
pub mod mistakes;
pub mod renames;
mod revise;
pub mod set;
pub mod sheets;
pub mod spots;
pub mod spreadsheet;
pub mod vassal;

pub use cells::guard;

/// Makes the games known, as the program does, and lists them.
#[cfg(test)]
fn all_titles() -> &'static [&'static dyn fieldpost_engine::Title] {
    fieldpost_engine::install(&[
        fieldpost_back_to_iraq::TITLE,
        fieldpost_decision_iraq::TITLE,
        fieldpost_race_to_baghdad::TITLE,
        fieldpost_desert_one_war::TITLE,
        fieldpost_iraq_war_2003::TITLE,
    ]);
    fieldpost_engine::titles()
}
