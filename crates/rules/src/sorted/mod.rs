//! Maps, sets and sorting for rules code, in the order that the standard library's would have.
//!
//! A game's collections are small, and are copied and walked far more often than they grow, so a
//! sorted list is quicker than a tree. The standard trees and sorts also compile to some ten
//! kilobytes for each type and closure, and the games have hundreds of those.
//!
//! Each `insert` moves all that follows it. Where a file says how many keys there are, `collect` them or use a tree.

mod map;
mod set;

use std::cmp::Ordering;

pub use map::SortedMap;
pub use set::SortedSet;

/// Stable sorts that share one copy of the standard library's.
pub trait Sorting<T> {
    fn put_in_order(&mut self)
    where
        T: Ord;

    /// Each key is worked out once, first to last, unless there is nothing to sort.
    fn order_by<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> Sorting<T> for [T] {
    fn put_in_order(&mut self)
    where
        T: Ord,
    {
        let swaps = swaps(self.len(), &|one, other| self[one].cmp(&self[other]));
        make_swaps(self, swaps);
    }

    fn order_by<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        if self.len() > 1 {
            let mut keys = Vec::with_capacity(self.len());
            for item in &*self {
                keys.push(key(item));
            }
            make_swaps(self, swaps_for(&keys));
        }
    }
}

fn swaps_for<K: Ord>(keys: &[K]) -> Vec<usize> {
    swaps(keys.len(), &|one, other| keys[one].cmp(&keys[other]))
}

/// For each place in turn, the place to swap it with so that a list comes to be in order.
#[inline(never)]
fn swaps(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources: Vec<usize> = (0..length).collect();
    sources.sort_by(|one, other| compare(*one, *other));
    for place in 0..length {
        // An item that stood earlier has been swapped away by now, perhaps more than once.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}

fn make_swaps<T>(items: &mut [T], swaps: Vec<usize>) {
    for (place, source) in swaps.into_iter().enumerate() {
        items.swap(place, source);
    }
}

/// Sorts items by their keys, and keeps the last of any that share one.
fn settle<T, K: Ord>(items: &mut Vec<T>, key: impl Fn(&T) -> &K) {
    if items.is_sorted_by(|one, next| key(one) < key(next)) {
        return;
    }
    let later_first =
        |one: usize, other: usize| key(&items[one]).cmp(key(&items[other])).then(other.cmp(&one));
    let swaps = swaps(items.len(), &later_first);
    make_swaps(items, swaps);
    items.dedup_by(|next, one| key(next) == key(one));
}

#[cfg(test)]
mod tests;
