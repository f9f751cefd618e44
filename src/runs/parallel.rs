//! Parallel work whose results arrive in order.

use std::collections::BTreeMap;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;

/// How far the workers may run ahead of a slow batch. This bounds the memory held.
const WINDOW: u64 = 1024;

/// Runs `work` on each number in rayon's pool and hands the results to `take` in order, on the
/// calling thread. An error from `take` stops the run.
///
/// With one thread, or none to spawn, the batches run one by one on the calling thread. So they do
/// inside a rayon worker, since waiting there could block the pool.
pub fn in_order<T: Send, E>(
    mut batches: Range<u64>,
    work: impl Fn(u64) -> T + Sync,
    mut take: impl FnMut(u64, T) -> Result<(), E>,
) -> Result<(), E> {
    if rayon::current_num_threads() == 1 || rayon::current_thread_index().is_some() {
        return batches.try_for_each(|batch| take(batch, work(batch)));
    }
    let stopped = AtomicBool::new(false);
    let (sender, receiver) = mpsc::channel();
    let (work, stopped, sender) = (&work, &stopped, &sender);
    rayon::in_place_scope_fifo(|scope| {
        let mut unstarted = batches.clone();
        let mut start = |count: u64| {
            for batch in unstarted.by_ref().take(count as usize) {
                scope.spawn_fifo(move |_| {
                    if !stopped.load(Ordering::Relaxed) {
                        let result = catch_unwind(AssertUnwindSafe(|| work(batch)));
                        sender.send((batch, result)).ok();
                    }
                });
            }
        };
        start(WINDOW);
        let mut early = BTreeMap::new();
        let outcome = batches.try_for_each(|batch| {
            let result = loop {
                match early.remove(&batch) {
                    Some(result) => break result,
                    None => early.extend(receiver.recv()),
                }
            };
            start(1);
            take(batch, result.unwrap_or_else(|panic| resume_unwind(panic)))
        });
        stopped.store(true, Ordering::Relaxed);
        outcome
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_come_in_order_until_an_error() {
        let mut seen = Vec::new();
        let outcome = in_order(
            5..u64::MAX,
            |n| n * n,
            |n, square| {
                seen.push(square);
                if n < 5000 { Ok(()) } else { Err(n) }
            },
        );
        assert_eq!(outcome, Err(5000));
        assert_eq!(seen, (5..=5000).map(|n| n * n).collect::<Vec<u64>>());
    }
}
