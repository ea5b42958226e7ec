//! What every game is made of: the [`Game`] traits and the types they speak in.
//!
//! Code here and in `games` is pure. It has no files, clock or randomness
//! beyond what it is handed, no floats and no hash-map order.
//!
//! This crate is a part of the `fieldpost` program. Its items may change in any release.

pub mod about;
pub mod actions;
pub mod board;
pub mod chance;
pub mod components;
pub mod condition;
pub mod correction;
pub mod decision;
mod deserializer;
pub mod displays;
pub mod fault;
pub mod game;
pub mod id;
pub mod kit;
pub mod letter_case;
pub mod lexicon;
pub mod limits;
pub mod memo;
pub mod mistakes;
pub mod names;
pub mod orders;
pub mod reading;
pub mod scene;
pub mod seals;
pub mod sorted;
pub mod span;
pub mod stored;
pub mod strategy;
pub mod stream;
pub mod table;
pub mod words;
pub mod working;
pub mod writing;

pub use about::{About, Choice, MOST_SIDES, Terms};
pub use actions::{Action, Order};
pub use chance::{Better, Dice, Die, Roll};
pub use components::{Components, Flaw, Source};
pub use condition::{Condition, Subject, UnitFacts};
pub use decision::{Decision, Outcome, Played, PlayerTurn, Status};
pub use fault::{Fault, Rule};
pub use game::{Computer, Game, Narrator, Orders, Rules, Ruling, Viewpoint};
pub use id::{Id, Side, UnitId};
pub use lexicon::Lexicon;
pub use limits::SizeLimit;
pub use names::{Gazetteer, Name, Names};
pub use orders::{Instruction, Otherwise, Reading, Standing, Task, Timing, Trigger, Vocabulary};
pub use scene::Illustrator;
pub use sorted::{SortedMap, SortedSet, Sorting};
pub use stream::Stream;
pub use table::{Oracle, Tabletop};
pub use words::{Briefing, Gist, Preview, Section, Track};
