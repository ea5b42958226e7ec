//! Checking, adjudicating and auditing, for any game.
//!
//! This crate is a part of the `fieldpost` program. Its items may change in any release.

mod adjudication;
mod amendments;
mod annex;
pub mod attachments;
pub mod audit;
mod book;
mod choices;
pub mod chronicle;
#[cfg(test)]
mod deadline_tests;
pub mod events;
pub mod examination;
pub mod export;
#[cfg(test)]
mod forgeries;
pub mod founding;
mod history;
mod issuing;
mod loading;
mod next_turn;
pub mod notices;
mod overtaking;
pub mod overview;
pub mod parts;
pub mod practice;
pub mod preferences;
pub mod protocol;
pub mod receipt;
mod recent;
pub mod recovery;
mod retelling;
mod salvage;
mod seal_words;
mod seals;
pub mod signing;
mod stamps;
#[cfg(test)]
mod table_tests;
pub mod template;
mod traces;
mod whatif;
pub mod witness_links;

pub use adjudication::Referee;
pub use book::Book;
pub use history::Extent;
pub use loading::load;
pub use protocol::clock::in_zone;
