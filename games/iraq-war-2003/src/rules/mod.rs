//! The rules of play, a file to a chapter. They know nothing of orders, words or the computer.

pub mod air_combat;
pub mod air_groups;
pub mod bombing;
pub mod charts;
pub mod combat;
pub mod correction;
pub mod counters;
pub mod field;
pub mod geography;
pub mod movement;
pub mod moves;
pub mod operations;
pub mod options;
pub mod play;
pub mod position;
pub mod retreat;
pub mod rulings;
pub mod sequence;
pub mod set_up;
pub mod stacking;
pub mod supply;
pub mod victory;
pub mod weather;
