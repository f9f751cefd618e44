//! What the searches for one position have seen, proven and spent.

use std::cell::{Cell, RefCell};
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::search::{Table, Visit};
use crate::shogi::PositionKey;

/// A position that the search expands takes about as long as this many steps of a quick look
/// ahead, so that many count as one node.
pub(super) const STEPS_PER_NODE: u64 = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    /// Every history of it ends. Later attempts need not search it again.
    Refuted,
    SeenIn(u64),
}

/// The search and its table both hold one, so it changes through cells.
#[derive(Default)]
pub(super) struct Ledger {
    marks: RefCell<FxHashMap<PositionKey, Mark>>,
    attempt: u64,
    /// What is left of this attempt's budget.
    steps: Cell<u64>,
    /// How often the search has turned back from a position that is not refuted.
    doubts: Cell<u64>,
}

impl Ledger {
    /// Begins an attempt, and returns its number.
    pub fn open(&mut self, steps: u64) -> u64 {
        (self.steps, self.attempt) = (steps.into(), self.attempt + 1);
        self.attempt
    }

    pub fn steps_left(&self) -> u64 {
        self.steps.get()
    }

    /// Lets `work` take steps off half of the budget, so that the search can go on if it fails.
    pub fn lend<T>(&self, work: impl FnOnce(&mut u64) -> T) -> T {
        let mut lent = self.steps.get() / 2;
        let kept = self.steps.get() - lent;
        let result = work(&mut lent);
        self.steps.set(kept + lent);
        result
    }

    pub fn doubts(&self) -> u64 {
        self.doubts.get()
    }

    /// The search leaves a position that it entered with `doubts`. With none since, that is refuted.
    pub fn leave(&self, key: PositionKey, doubts: u64) {
        if doubts == self.doubts.get() {
            self.marks.borrow_mut().insert(key, Mark::Refuted);
        }
    }
}

impl Table<PositionKey> for &Ledger {
    fn visit(&mut self, key: PositionKey) -> Visit {
        let (mut marks, now) = (self.marks.borrow_mut(), Mark::SeenIn(self.attempt));
        let visit = match (
            marks.entry(key),
            self.steps.get().checked_sub(STEPS_PER_NODE),
        ) {
            (Entry::Occupied(mark), _) if *mark.get() == Mark::Refuted => return Visit::Seen,
            (Entry::Occupied(mark), _) if *mark.get() == now => Visit::Seen,
            (_, None) => Visit::Full,
            (entry, Some(left)) => {
                entry.insert_entry(now);
                self.steps.set(left);
                return Visit::New;
            }
        };
        self.doubts.set(self.doubts.get() + 1);
        visit
    }
}
