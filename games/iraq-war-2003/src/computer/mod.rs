//! The computer players: the autopilot, and the doctrines that the `strong` player chooses among.

mod plans;
mod strong;
mod suppose;
