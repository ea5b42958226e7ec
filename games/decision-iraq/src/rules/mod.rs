//! The rules, a file to a chapter. Nothing here knows of orders, reports or the computer.

pub mod answers;
pub mod battle;
pub mod chaos;
pub mod charts;
pub mod chits;
pub mod conflict;
pub mod control;
pub mod correction;
pub mod counters;
pub mod events;
pub mod field;
pub mod hands;
pub mod hyperwar;
pub mod levels;
pub mod mobilization;
pub mod movement;
pub mod moves;
pub mod netwar;
pub mod position;
pub mod regions;
pub mod retreat;
pub mod rulings;
pub mod scenario;
pub mod sequence;
pub mod set_up;
pub mod sides;
