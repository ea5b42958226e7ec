//! Entering a printed game: editing component files without losing their comments, and spreadsheets of them.
//! Nothing here knows a game.

pub mod bundle;
mod cells;
pub mod revise;
pub mod scan;
pub mod sheets;
pub mod spreadsheet;
