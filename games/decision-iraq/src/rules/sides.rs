//! The two sides, and things that each of them has.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use fieldpost_rules::{Id, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Camp {
    Counterinsurgent,
    Insurgent,
}

impl Camp {
    pub const BOTH: [Self; 2] = [Self::Counterinsurgent, Self::Insurgent];

    pub fn enemy(self) -> Self {
        match self {
            Self::Counterinsurgent => Self::Insurgent,
            Self::Insurgent => Self::Counterinsurgent,
        }
    }

    /// What the side's one great effort is called (24.1).
    pub fn call_up(self) -> &'static str {
        match self {
            Self::Counterinsurgent => "Surge",
            Self::Insurgent => "Jihad",
        }
    }
}

impl From<Camp> for Side {
    fn from(camp: Camp) -> Self {
        Self(match camp {
            Camp::Counterinsurgent => Id::of("counterinsurgent"),
            Camp::Insurgent => Id::of("insurgent"),
        })
    }
}

impl From<Side> for Camp {
    fn from(side: Side) -> Self {
        if side == Self::Insurgent.into() { Self::Insurgent } else { Self::Counterinsurgent }
    }
}

/// One value for each side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, bound(deserialize = "T: Deserialize<'de> + Default"))]
#[cfg_attr(test, schemars(bound = "T: schemars::JsonSchema + Default + Serialize"))]
pub struct BySide<T> {
    #[serde(default)]
    pub counterinsurgent: T,
    #[serde(default)]
    pub insurgent: T,
}

impl<T> Index<Camp> for BySide<T> {
    type Output = T;

    fn index(&self, camp: Camp) -> &T {
        match camp {
            Camp::Counterinsurgent => &self.counterinsurgent,
            Camp::Insurgent => &self.insurgent,
        }
    }
}

impl<T> IndexMut<Camp> for BySide<T> {
    fn index_mut(&mut self, camp: Camp) -> &mut T {
        match camp {
            Camp::Counterinsurgent => &mut self.counterinsurgent,
            Camp::Insurgent => &mut self.insurgent,
        }
    }
}
