//! Text, HTML and maps, drawn from one reader's view of a game.

pub mod audit;
mod luck;
mod page;
mod story;
pub mod text;

pub use page::plain;
