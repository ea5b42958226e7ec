//! Checking, adjudicating and auditing, for any game.

pub mod play;
