//! A hex map as it is written in `map.toml`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use toml::Spanned;

use super::Hex;
use crate::{Id, SortedMap, Source};

/// The map of a hex game, with the game's own terrains `T` and countries `C`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MapFile<T, C> {
    pub source: Source,
    pub columns: u8,
    pub rows: u8,
    pub terrain: Layer<T>,
    pub country: Layer<C>,
    #[serde(default)]
    pub place: Vec<Place>,
    #[serde(default)]
    pub road: Vec<Road>,
    #[serde(default)]
    pub edge: Vec<Edge>,
    /// Named sets of hexes that the rules refer to.
    #[serde(default)]
    #[schemars(with = "SortedMap<Id, Vec<Hex>>")]
    pub areas: SortedMap<Id, Vec<Spanned<Hex>>>,
}

/// One value for every hex, drawn in letters.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Layer<T> {
    pub legend: SortedMap<char, T>,
    /// One string per row, one letter per column. Spaces are ignored.
    #[schemars(with = "Vec<String>")]
    pub rows: Spanned<Vec<Spanned<String>>>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Place {
    pub name: String,
    #[schemars(with = "Hex")]
    pub hex: Spanned<Hex>,
    pub kind: PlaceKind,
    /// Other names that orders may use.
    #[serde(default)]
    pub aliases: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum PlaceKind {
    Town,
    City,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Road {
    #[serde(default)]
    pub name: String,
    pub kind: RoadKind,
    /// Each hex is adjacent to the next.
    #[schemars(with = "Vec<Hex>")]
    pub hexes: Vec<Spanned<Hex>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum RoadKind {
    Road,
    Highway,
}

/// A feature that runs along hexsides.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Edge {
    #[serde(default)]
    pub name: String,
    pub kind: EdgeKind,
    /// Pairs of adjacent hexes, such as "2516/2616".
    #[schemars(with = "Vec<String>")]
    pub hexsides: Vec<Spanned<String>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum EdgeKind {
    River,
    Escarpment,
    /// All sea or lake, between two land hexes.
    Water,
}
