//! Mail: telling players what the referee issued, and refereeing from a mailbox. None of it holds a rule.
//!
//! This crate is a part of the `fieldpost` program. Its items may change in any release.

mod address;
mod answers;
mod attached;
mod bounce;
pub mod carrier;
mod compose;
pub mod cursor;
mod deadlines;
mod due;
mod help;
mod journal;
pub mod mailbox;
mod news;
pub mod opening;
pub mod outsiders;
mod packing;
mod parts;
mod pasted;
pub mod post;
pub mod register;
pub mod returns;
pub mod secret;
pub mod sending;
pub mod service;
pub mod settings;
mod smtp;
pub mod spool;
#[cfg(test)]
mod tests;
mod turn_mail;
pub mod watch;
mod winmail;

use std::fmt::Display;

pub use due::Due;
use fieldpost_ledger::Error;
use fieldpost_rules::Fault;
pub use news::concerns;

/// Something went wrong that the same mail may get past later.
fn trouble(what: impl Display) -> Error {
    Error::trouble(Fault::new(what.to_string()))
}

/// A server's or a stranger's words, as one short line that is safe to show.
fn foreign(text: &str) -> String {
    let start: String = text.trim_start().chars().take(400).collect();
    fieldpost_report::plain(&start.split_whitespace().collect::<Vec<_>>().join(" "))
}
