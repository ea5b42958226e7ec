//! Fieldpost referees board wargames played by mail.

mod board;
mod cli;
mod desk;
mod errands;
mod games;
mod ledger;
mod mail;
mod referee;
mod report;
mod rules;
mod workshop;

pub use cli::main as run_command_line;

#[cfg(fuzzing)]
pub mod readers;
#[cfg(all(test, not(fuzzing)))]
mod readers;
