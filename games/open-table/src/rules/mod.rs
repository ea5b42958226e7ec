//! What lies on the table, and what each move does to it.

pub mod cards;
pub mod charts;
mod correction;
pub mod decks;
pub mod equipment;
mod guessing;
mod hands;
pub mod journal;
pub mod kit;
pub mod lookup;
pub mod moves;
pub mod notation;
pub mod position;
pub mod rolling;
pub mod rulings;
pub mod secrets;
pub mod table_file;
mod table_text;
pub mod turns;

/// The sections of the manual, which rulings and refusals cite.
pub const THE_TABLE: &str = "1";
pub const DICE: &str = "2";
pub const CHARTS: &str = "3";
pub const DECKS: &str = "4";
pub const HANDS: &str = "5";
pub const TRACKS: &str = "6";
