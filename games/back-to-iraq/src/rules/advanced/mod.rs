//! The Advanced Game. Its changes to movement, supply and combat are in those chapters.

pub mod airstrikes;
pub mod charts;
pub mod command;
pub mod deployment;
pub mod flights;
pub mod missions;
pub mod rulings;
pub mod scuds;
pub mod special_forces;
pub mod sway;
pub mod targets;
pub mod wing;
