//! The rules of play, a file to a chapter. They know nothing of orders, words or the computer.

pub mod battle;
pub mod chaos;
pub mod charts;
pub mod command;
pub mod control;
pub mod correction;
pub mod counterattack;
pub mod counters;
pub mod engineers;
pub mod field;
pub mod fog;
pub mod logistics;
pub mod missions;
pub mod mobilization;
pub mod movement;
pub mod moves;
pub mod position;
pub mod pursuit;
pub mod routes;
pub mod rulings;
pub mod sequence;
pub mod set_up;
pub mod spaces;
pub mod victory;
pub mod withdrawal;
