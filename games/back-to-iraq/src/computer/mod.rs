//! The computer players: the autopilot, and the doctrines that the `strong` player chooses among.

mod advanced;
mod appraisal;
mod plans;
mod staff;
mod strong;
