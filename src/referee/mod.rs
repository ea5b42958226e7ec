//! Checking, adjudicating and auditing, for any game.

pub mod chronicle;
pub mod play;
