//! Sharing work among the processor's cores.

use std::num::NonZeroUsize;
use std::panic::resume_unwind;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use fieldpost_rules::Sorting;

pub fn count() -> usize {
    static COUNT: OnceLock<usize> = OnceLock::new();
    *COUNT.get_or_init(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get))
}

/// Runs `share` on this many threads at once. If no other can be started, this one does it all.
pub fn together<R: Send>(threads: usize, share: impl Fn() -> R + Sync) -> Vec<R> {
    std::thread::scope(|scope| {
        let start = |_| std::thread::Builder::new().spawn_scoped(scope, &share).ok();
        let helpers: Vec<_> = (1..threads).filter_map(start).collect();
        let own = share();
        let theirs = helpers.into_iter().map(|helper| helper.join());
        let theirs = theirs.map(|done| done.unwrap_or_else(|panic| resume_unwind(panic)));
        theirs.chain([own]).collect()
    })
}

/// Does `work` while another thread does a `chore`. If none can be started, the chore is left undone.
pub fn beside<T, C: Send>(
    chore: impl FnOnce() -> C + Send,
    work: impl FnOnce() -> T,
) -> (Option<C>, T) {
    std::thread::scope(|scope| {
        let helper = std::thread::Builder::new().spawn_scoped(scope, chore).ok();
        let done = work();
        (helper.map(|helper| helper.join().unwrap_or_else(|panic| resume_unwind(panic))), done)
    })
}

/// Works on every item, and gives the results in the items' order.
pub fn map<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let claim = || {
        let at = next.fetch_add(1, Ordering::Relaxed);
        Some((at, work(items.get(at)?)))
    };
    let share = || std::iter::from_fn(claim).collect::<Vec<_>>();
    let mut done: Vec<_> =
        together(count().min(items.len()), share).into_iter().flatten().collect();
    done.order_by(|(at, _)| *at);
    done.into_iter().map(|(_, result)| result).collect()
}
