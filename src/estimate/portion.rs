//! One part of L, from the samples of its stratum.

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use serde::{Deserialize, Serialize};
use serde_with::{DisplayFromStr, serde_as};

use super::summary::{norm, samples_to_reach};
use crate::stats::{Confidence, Interval};

/// One candidate in this many is searched in full. Nearly all are reachable.
pub(super) const SEARCH_EVERY: u64 = 16;

/// What the positions of a part have in common. In JSON it is a number or a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Class {
    /// The side to move is not in check.
    None,
    /// It is in check, and has a legal move.
    Check,
    /// It is in check, and has none.
    Mate,
    /// So many pieces are in hand, or promoted.
    #[serde(untagged)]
    Pieces(u8),
}

/// An estimate of one part of L.
#[serde_as]
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Portion {
    /// Which part.
    pub value: Class,
    /// Its reachable positions. Those that the checker left unknown are not counted.
    pub estimate: f64,
    /// The standard error.
    pub std_error: f64,
    /// The confidence interval, in which unknown positions count against both ends.
    pub interval: Interval,
    /// The exact size of the stratum of A-E that it was drawn from.
    #[serde_as(as = "DisplayFromStr")]
    pub placements: BigUint,
    /// How many were drawn.
    pub samples: u64,
    /// How many of the searches ran out of budget.
    pub unknown: u64,
}

/// The samples of a stratum, and what became of those of one part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Draws {
    pub samples: u64,
    pub candidates: u64,
    pub searched: u64,
    pub reachable: u64,
    pub unknown: u64,
}

/// A share and its standard error. Laplace's rule keeps that above zero when every trial agrees.
fn share(hits: u64, trials: u64) -> (f64, f64) {
    let (hits, trials) = (hits as f64, trials.max(1) as f64);
    let smoothed = (hits + 1.0) / (trials + 2.0);
    (hits / trials, (smoothed * (1.0 - smoothed) / trials).sqrt())
}

impl Draws {
    pub fn add(&mut self, other: &Self) {
        self.samples = self.samples.saturating_add(other.samples);
        self.candidates = self.candidates.saturating_add(other.candidates);
        self.searched = self.searched.saturating_add(other.searched);
        self.reachable = self.reachable.saturating_add(other.reachable);
        self.unknown = self.unknown.saturating_add(other.unknown);
    }

    /// The samples that a run needs for `precision`, if this is its pilot and has met the part.
    pub fn samples_for(&self, precision: f64) -> Option<u64> {
        let odds = |hits: u64, trials: u64| (trials - hits) as f64 / hits as f64;
        let per_search = SEARCH_EVERY as f64 * self.samples as f64 / self.candidates as f64;
        let linear =
            odds(self.candidates, self.samples) + per_search * odds(self.reachable, self.searched);
        let margin = 1.05 + 3.0 / (self.candidates as f64).sqrt();
        (self.reachable > 0)
            .then(|| samples_to_reach(precision, margin * linear, 4.0 * per_search * per_search))
    }

    pub fn portion(&self, value: Class, placements: &BigUint, confidence: Confidence) -> Portion {
        let size = placements.to_f64().unwrap_or(f64::NAN);
        let ((pool, pool_error), (least, error)) = (
            share(self.candidates, self.samples),
            share(self.reachable, self.searched),
        );
        let most = least + share(self.unknown, self.searched).0;
        let pools = confidence.share(self.candidates, 0, self.samples);
        let shares = confidence.share(self.reachable, self.unknown, self.searched);
        // The margins of two independent factors add in squares. With no candidate, any may be reachable.
        let most = if self.searched == 0 { 1.0 } else { most };
        let interval = Interval {
            low: (pool * least - norm((pool - pools.low) * least, pool * (least - shares.low)))
                .max(0.0),
            high: (pool * most + norm((pools.high - pool) * most, pool * (shares.high - most)))
                .min(1.0),
        };
        Portion {
            value,
            estimate: size * pool * least,
            std_error: size * norm(pool_error * least, pool * error),
            interval: interval.scaled(size),
            placements: placements.clone(),
            samples: self.samples,
            unknown: self.unknown,
        }
    }
}
