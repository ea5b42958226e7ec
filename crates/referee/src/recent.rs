//! Keeping the last few costly answers, for threads that may ask at the same time.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

type Slot<V> = Arc<Mutex<Option<V>>>;

/// Up to `MOST` values. A key must say all that can make its value differ.
pub struct Recent<K, V, const MOST: usize>(Mutex<Vec<(K, Slot<V>)>>);

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<K: PartialEq, V: Clone, const MOST: usize> Recent<K, V, MOST> {
    pub const fn new() -> Self {
        Self(Mutex::new(Vec::new()))
    }

    /// If another thread is making the same value, this waits for it. A failure is not kept.
    pub fn get<E>(&self, key: K, make: impl FnOnce() -> Result<V, E>) -> Result<V, E> {
        let slot = self.slot(key);
        let mut value = locked(&slot);
        match &*value {
            Some(known) => Ok(known.clone()),
            None => Ok(value.insert(make()?).clone()),
        }
    }

    fn slot(&self, key: K) -> Slot<V> {
        let mut kept = locked(&self.0);
        let known = kept.iter().position(|(known, _)| *known == key);
        let slot = known.map(|at| kept.remove(at).1).unwrap_or_default();
        kept.insert(0, (key, slot.clone()));
        // The oldest is freed only once the others can be reached again.
        let oldest = (kept.len() > MOST).then(|| kept.pop());
        drop(kept);
        drop(oldest);
        slot
    }
}

impl<K: PartialEq, V: Clone, const MOST: usize> Default for Recent<K, V, MOST> {
    fn default() -> Self {
        Self::new()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_lately_used_is_made_again_and_so_is_a_failure() {
        let recent = Recent::<char, u8, 2>::new();
        let ask = |key, fresh: Result<u8, ()>| recent.get(key, || fresh);
        assert_eq!([ask('a', Ok(1)), ask('b', Ok(2)), ask('a', Ok(3))], [Ok(1), Ok(2), Ok(1)]);
        assert_eq!([ask('c', Err(())), ask('c', Ok(4))], [Err(()), Ok(4)]);
        assert_eq!([ask('a', Ok(5)), ask('b', Ok(6))], [Ok(1), Ok(6)]);
    }
}
