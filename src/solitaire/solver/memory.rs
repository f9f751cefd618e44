//! A limit on the memory of all searches together.

use std::sync::{Condvar, Mutex, PoisonError};

use crate::search::{HashTable, Table, Visit, lock};

/// A table that doubles holds its old slots until the new ones are filled. So that of a pass of
/// more than this many states is kept in parts, which double one at a time.
const MAX_UNSPLIT: u64 = 1 << 22;
const PARTS: usize = 16;

/// The states that a pass has seen.
pub(super) struct Visited(Vec<HashTable<u128>>);

impl Visited {
    pub fn new(states: u64) -> Self {
        let parts = if states > MAX_UNSPLIT { PARTS } else { 1 };
        Self(vec![HashTable::new(usize::MAX); parts])
    }
}

impl Table<u128> for Visited {
    #[inline]
    fn visit(&mut self, key: u128) -> Visit {
        const MIX: u64 = 0x9e37_79b9_7f4a_7c15;
        let folded = ((key >> 64) as u64).wrapping_mul(MIX).rotate_left(32) ^ key as u64;
        let part = (folded.wrapping_mul(MIX) >> 60) as usize & (self.0.len() - 1);
        self.0[part].visit(key)
    }
}

/// The deepest path that a pass of `states` states may follow. It bounds the stack's memory.
pub(super) fn max_depth(states: u64) -> u64 {
    (states / 16).max(states.min(1 << 21))
}

/// The memory set aside for a pass of `states` states. It never falls as they rise.
pub(super) fn bytes_for(states: u64) -> u64 {
    // A slot is a key and a control byte, and a table doubles when it is 7/8 full.
    const SLOT: u128 = 17;
    const STACK_LEVEL: u128 = 128;
    let slots = |keys: u128| (keys * 8 / 7).next_power_of_two();
    let whole = slots(u128::from(states.min(MAX_UNSPLIT)) + 1) * 3 / 2;
    // The hash shares the keys out evenly, to far better than the sixteenth allowed here.
    let part = slots(u128::from(states) / PARTS as u128 * 17 / 16);
    let split = u128::from(states > MAX_UNSPLIT) * (part * PARTS as u128 + part / 2);
    let bytes = whole.max(split) * SLOT + u128::from(max_depth(states)) * STACK_LEVEL;
    bytes.try_into().unwrap_or(u64::MAX)
}

/// Bytes that passes borrow while they run. A pass waits for its share and never shrinks, so the
/// limit changes how long a run takes, and nothing else.
#[derive(Debug)]
pub(super) struct Pool {
    free: Mutex<u64>,
    returned: Condvar,
}

/// Gives its bytes back when dropped.
pub(super) struct Loan<'a>(&'a Pool, u64);

impl Pool {
    pub fn new(bytes: u64) -> Self {
        Self {
            free: Mutex::new(bytes),
            returned: Condvar::new(),
        }
    }

    /// Waits for `bytes`, which must be no more than the whole pool.
    pub fn borrow(&self, bytes: u64) -> Loan<'_> {
        let free = lock(&self.free);
        let free = self.returned.wait_while(free, |free| *free < bytes);
        *free.unwrap_or_else(PoisonError::into_inner) -= bytes;
        Loan(self, bytes)
    }
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        let Self(pool, bytes) = *self;
        *lock(&pool.free) += bytes;
        pool.returned.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU64, Ordering::SeqCst};

    use super::*;

    #[test]
    fn loans_never_exceed_the_pool() {
        let (pool, lent) = (Pool::new(10), AtomicU64::new(0));
        std::thread::scope(|scope| {
            for bytes in [3, 4, 6, 10] {
                let (pool, lent) = (&pool, &lent);
                scope.spawn(move || {
                    for _ in 0..20 {
                        let _loan = pool.borrow(bytes);
                        assert!(lent.fetch_add(bytes, SeqCst) + bytes <= 10);
                        std::thread::sleep(std::time::Duration::from_micros(100));
                        lent.fetch_sub(bytes, SeqCst);
                    }
                });
            }
        });
    }
}
