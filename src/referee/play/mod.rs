//! Playing orders on a position. This part is generic over the game and
//! knows no files; [`Engine`] hides the game's types from the rest.

mod agenda;
pub mod cases;
mod conditions;
#[cfg(test)]
mod conformance;
pub mod engine;
mod erased;
pub mod outlook;
mod planner;
mod random;
pub mod rehearsal;
mod run;
mod schemas;
#[cfg(test)]
mod secrecy;
mod sheet;
pub mod simulation;
pub mod sparring;
mod vetting;

pub use engine::{Engine, title, titles};
