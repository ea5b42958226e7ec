//! The game in words and pictures.

mod battle;
mod briefing;
mod displays;
mod examples;
mod narration;
mod picture;
mod preview;
mod survey;
mod veil;
