//! What players are shown: reports, briefings and the picture.

mod briefing;
mod conflict;
mod displays;
mod narration;
mod picture;
mod preview;
mod survey;
