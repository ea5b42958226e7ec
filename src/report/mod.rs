//! Text, HTML and maps, drawn from one reader's view of a game.

pub mod audit;
pub mod diagnosis;
pub mod document;
pub mod html;
mod luck;
pub mod map;
mod page;
mod plot;
pub mod png;
pub mod proof;
pub mod story;
#[cfg(test)]
mod tests;
pub mod text;

pub use page::plain;
