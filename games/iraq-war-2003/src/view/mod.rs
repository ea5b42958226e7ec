//! The game in words and pictures.

mod air_display;
mod battle;
mod briefing;
mod displays;
mod narration;
mod picture;
mod preview;
mod survey;
