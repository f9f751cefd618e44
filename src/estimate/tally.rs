//! What samples add up to. All sums are integers, so their order does not matter.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::split::SplitTally;
use super::sums::{Pairs, Sums};

/// What became of one sampled placement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fate {
    C,
    D,
    E,
    F,
    /// In check, with no last move.
    G,
    /// Any other unreachable position.
    H,
    Unknown,
    Reachable,
}

/// The sums over some batches.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Counts {
    pub samples: u64,
    /// Placements judged one by one, by `Fate`.
    pub fates: [u64; 8],
    /// Over the swept boards.
    #[serde(flatten)]
    pub boards: Sums,
    /// The samples for a split.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub parts: SplitTally,
}

impl Counts {
    #[inline(always)]
    pub fn record_board(&mut self, pairs: Pairs) {
        self.boards.record(pairs);
    }

    /// As sampler 1 keeps them.
    pub fn without_further_controls(mut self) -> Self {
        self.boards.forget_further_controls();
        self
    }

    pub fn record(&mut self, fate: Fate) {
        self.fates[fate as usize] += 1;
    }

    pub fn of(&self, fate: Fate) -> u64 {
        self.fates[fate as usize]
    }

    /// The number of placements judged one by one.
    pub fn judged(&self) -> u64 {
        self.fates
            .iter()
            .fold(0, |sum, &count| count.saturating_add(sum))
    }

    pub fn add(&mut self, other: &Self) {
        self.samples = self.samples.saturating_add(other.samples);
        self.fates
            .iter_mut()
            .zip(other.fates)
            .for_each(|(a, b)| *a = a.saturating_add(b));
        self.boards.add(&other.boards);
        for (&part, draws) in &other.parts {
            self.parts.entry(part).or_default().add(draws);
        }
    }
}

/// The result of some batches of an estimate.
///
/// It is kept by stretches of batches, eight to each doubling, which is enough to plot the
/// estimate converging and never more than a few hundred.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally(BTreeMap<u64, Counts>);

impl Tally {
    pub(super) fn of_batch(batch: u64, counts: Counts) -> Self {
        let dropped_bits = (batch | 8).ilog2() - 3;
        Self(BTreeMap::from([(
            batch >> dropped_bits << dropped_bits,
            counts,
        )]))
    }

    pub(super) fn add(&mut self, other: Self) {
        for (first_batch, counts) in other.0 {
            self.0.entry(first_batch).or_default().add(&counts);
        }
    }

    /// The sums up to the end of each stretch.
    pub(super) fn running_totals(&self) -> impl Iterator<Item = Counts> {
        self.0.values().scan(Counts::default(), |total, counts| {
            total.add(counts);
            Some(total.clone())
        })
    }
}
