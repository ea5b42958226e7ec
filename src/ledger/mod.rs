//! Signed files, keys, dice and the game folder. Nothing here knows a game.

pub mod dice;
pub mod digest;
pub mod reading;
pub mod writing;
