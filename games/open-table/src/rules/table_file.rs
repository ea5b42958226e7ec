//! `table.toml`, as a host writes it.

use fieldpost_rules::{Better, Name, SortedMap};
use serde::Deserialize;

pub const FILE: &str = "table.toml";
/// The keys of a card's details that are not its numbers.
pub const TEXT: &str = "text";
pub const COUNT: &str = fieldpost_rules::kit::CARD_COUNT;

/// All that lies on an open table. With none of it, the table is a plain dice server.
#[derive(Clone, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct TableFile {
    /// What the players call the game.
    pub title: Option<String>,
    /// The sides of the printed game, which the desk and `demo` take as the seats.
    pub sides: Vec<String>,
    pub deck: Vec<DeckEntry>,
    pub die: Vec<DieEntry>,
    pub chart: Vec<ChartEntry>,
    /// With none, there is one for the turn and one for each seat's score.
    pub track: Vec<TrackEntry>,
}

/// A deck of cards, or a cup of chits.
#[derive(Clone, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct DeckEntry {
    pub id: Name,
    /// What reports call it, if not its id.
    pub name: Option<String>,
    /// A name may repeat.
    #[serde(default)]
    pub cards: Vec<Name>,
    /// Whether its discards are shuffled back by themselves when it runs out.
    #[serde(default)]
    pub reshuffle: bool,
    /// By a card's name: its `text`, a `count` of copies, and any numbers or words that it shows.
    #[serde(default)]
    pub details: SortedMap<String, SortedMap<String, Name>>,
}

/// A die with faces of its own.
#[derive(Clone, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct DieEntry {
    /// One word of letters.
    pub id: Name,
    /// Words, or else numbers, which add up.
    pub faces: Vec<Name>,
}

#[derive(Clone, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct ChartEntry {
    pub id: Name,
    /// What reports call it, if not its id.
    pub name: Option<String>,
    /// Its headings, from the left. A chart of one column needs none.
    #[serde(default)]
    pub columns: Vec<Name>,
    /// Each starts with its roll or range of rolls, such as 3, "4-5" or "7+".
    pub rows: Vec<Vec<Name>>,
    /// Which rolls are the lucky ones. The default is high.
    pub better: Option<Better>,
}

#[derive(Clone, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct TrackEntry {
    pub id: Name,
    /// What reports call it, if not its id.
    pub name: Option<String>,
    #[serde(default)]
    pub start: i32,
    /// The marker goes no lower than this.
    pub least: Option<i32>,
    /// The marker goes no higher than this.
    pub most: Option<i32>,
    /// Whether each seat has a marker of its own.
    #[serde(default)]
    pub each_seat: bool,
}
