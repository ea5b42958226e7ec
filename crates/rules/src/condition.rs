//! The `if` and `unless` that every game shares.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Id, Name, Names, SortedMap};
use crate::board::Odds;

/// Tests that must all hold. They see only what the player could see at the table.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Condition {
    /// The battle's odds, after shifts, are at least these.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub odds_at_least: Option<Odds>,
    /// The battle's odds, after shifts, are at most these.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub odds_at_most: Option<Odds>,
    /// At least this many points are at stake.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub points_at_least: Option<i32>,
    /// It is happening in one of these places.
    #[serde(skip_serializing_if = "Names::is_empty")]
    pub place: Names,
    /// Each of these places has no units.
    #[serde(skip_serializing_if = "Names::is_empty")]
    pub empty: Names,
    /// Each of these places has a unit of yours.
    #[serde(skip_serializing_if = "Names::is_empty")]
    pub held: Names,
    /// Each of these places has an enemy unit.
    #[serde(skip_serializing_if = "Names::is_empty")]
    pub enemy_held: Names,
    /// Each unit is in one of the places listed for it.
    #[serde(skip_serializing_if = "SortedMap::is_empty")]
    pub unit_at: SortedMap<Name, Names>,
    /// Each unit is in one of the states listed for it.
    #[serde(skip_serializing_if = "SortedMap::is_empty")]
    pub unit_is: SortedMap<Name, Names>,
    /// Each track stands at this level or higher.
    #[serde(skip_serializing_if = "SortedMap::is_empty")]
    pub track_at_least: SortedMap<Name, i32>,
    /// Each track stands at this level or lower.
    #[serde(skip_serializing_if = "SortedMap::is_empty")]
    pub track_at_most: SortedMap<Name, i32>,
    /// Each earlier order, named by its `id`, had one of the results listed for it.
    #[serde(skip_serializing_if = "SortedMap::is_empty")]
    pub result: SortedMap<Name, Names>,
}

impl Condition {
    pub fn tests_odds(&self) -> bool {
        self.odds_at_least.is_some() || self.odds_at_most.is_some()
    }
}

/// The move or event that a condition is asked about. It holds public facts only.
#[derive(Clone, Copy, Debug, Default)]
pub struct Subject {
    pub place: Option<Id>,
    pub odds: Option<Odds>,
    pub points: Option<i32>,
}

/// What anyone can see of a unit.
#[derive(Clone, Debug, Default)]
pub struct UnitFacts {
    pub place: Option<Id>,
    /// Words from [`Vocabulary::unit_states`](super::Vocabulary::unit_states).
    pub states: Vec<&'static str>,
}
