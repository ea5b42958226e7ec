//! Sharing work among the processor's cores.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};

pub fn count() -> usize {
    std::thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

/// Works on every item, and gives the results in the items' order.
pub fn map<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let share = || {
        let claim = || {
            Some(next.fetch_add(1, Ordering::Relaxed))
                .and_then(|at| Some((at, work(items.get(at)?))))
        };
        std::iter::from_fn(claim).collect::<Vec<_>>()
    };
    let mut done = std::thread::scope(|scope| {
        // If no thread can be started, this one does it all.
        let helpers: Vec<_> = (1..count().min(items.len()))
            .filter_map(|_| std::thread::Builder::new().spawn_scoped(scope, share).ok())
            .collect();
        let mut done = share();
        done.extend(helpers.into_iter().flat_map(|helper| {
            helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        }));
        done
    });
    done.sort_by_key(|(at, _)| *at);
    done.into_iter().map(|(_, result)| result).collect()
}
