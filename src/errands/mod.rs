//! Jobs that the command line, the desk and the mail service share.

pub mod delivery;
pub mod exercise;
pub mod home;
pub mod overview;
pub mod proofing;
pub mod witnessing;
