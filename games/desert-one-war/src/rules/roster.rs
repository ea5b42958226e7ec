//! The counters by their ids, which the rules look up more than anything else.

use crate::rules::counters::Counter;
use fieldpost_rules::{SortedMap, UnitId};

/// Both lists are in id order.
pub struct Roster {
    ids: Vec<UnitId>,
    counters: Vec<Counter>,
}

impl From<SortedMap<UnitId, Counter>> for Roster {
    fn from(units: SortedMap<UnitId, Counter>) -> Self {
        let (ids, counters) = units.into_iter().unzip();
        Self { ids, counters }
    }
}

impl Roster {
    pub fn get(&self, id: &UnitId) -> Option<&Counter> {
        self.counters.get(self.ids.binary_search(id).ok()?)
    }

    pub fn keys(&self) -> impl Iterator<Item = &UnitId> {
        self.ids.iter()
    }

    pub fn values(&self) -> impl Iterator<Item = &Counter> {
        self.counters.iter()
    }

    /// Like [`Self::get`], for ids that come in order. It goes through the list only once.
    #[inline]
    pub fn in_order<'a>(&'a self) -> impl FnMut(&UnitId) -> Option<&'a Counter> {
        let mut at = 0;
        move |id| {
            at += self.ids.get(at..)?.iter().position(|known| known == id)? + 1;
            self.counters.get(at - 1)
        }
    }
}
