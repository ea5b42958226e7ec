//! The game in words and pictures.

mod advanced_briefing;
mod advanced_narration;
mod battle;
mod briefing;
mod displays;
mod narration;
mod picture;
mod preview;
mod survey;
