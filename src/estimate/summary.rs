//! From sums to an estimate, its standard error and its interval.
//!
//! Each method estimates the size of a pool of positions, and the reachable share of a uniform
//! sample from that pool. The sweep's pool is the candidates; the others' are known exactly.

use std::array;

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use serde::Serialize;

use super::estimator::BOARDS_PER_SEARCH;
use super::plan::{BATCH, MAX_SAMPLES, Method, SamplingPlan};
use super::tally::{Counts, Fate};
use super::{By, Portion};
use crate::count;
use crate::shogi::Variant;
use crate::stats::{Confidence, Interval};

/// Below this many boards the normal approximation is not trusted.
const FEWEST_BOARDS: u64 = 100;

/// An estimate of L: the reachable positions with sente to move, mirror images told apart.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Estimate {
    /// L. Positions that the checker left unknown are not counted in it.
    pub estimate: f64,
    /// Its standard error.
    pub std_error: f64,
    /// The confidence interval. Unknown positions count as unreachable at its lower end and as
    /// reachable at its upper end.
    pub interval: Interval,
    /// The level of the interval.
    pub confidence: Confidence,
    /// The number of samples, whose nature depends on the method.
    pub samples: u64,
    /// The number of candidates that were searched in full.
    pub searched: u64,
    /// How many of those were unreachable.
    pub dead_ends: u64,
    /// How many of those ran out of budget.
    pub unknown: u64,
    /// L with mirror images counted once. It is L/2: too few positions are their own mirror
    /// image to show.
    pub up_to_mirror: f64,
    /// The seed.
    pub seed: u64,
    /// The method.
    pub method: Method,
    /// The name of the variant.
    pub variant: String,
    /// Where the placements of A-B go.
    pub shares: Shares,
    /// What L is split by, if it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(skip))]
    pub split: Option<By>,
    /// Its parts then. They come from samples of their own, so they add up to it only within their errors.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "typescript", ts(skip))]
    pub by: Vec<Portion>,
}

impl Estimate {
    /// Whether the figure and its standard error can be quoted. They leave the unknown positions
    /// out, so they cannot if those could move the figure by more than its error.
    pub fn is_meaningful(&self) -> bool {
        self.unknown == 0
            || self.estimate > 0.0
                && self.estimate * self.shares.unknown <= self.std_error * self.shares.reachable
    }
}

/// Shares of A-B, each placement under its first fault. They add up to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "UPPERCASE")]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Shares {
    /// A piece has no move left.
    pub c: f64,
    /// Two pawns on a file.
    pub d: f64,
    /// Adjacent kings.
    pub e: f64,
    /// The side not to move is in check.
    pub f: f64,
    /// The side to move is in a check that no last move gives.
    pub g: f64,
    /// Unreachable for any other reason.
    pub h: f64,
    /// Out of budget.
    #[serde(rename = "unknown")]
    pub unknown: f64,
    /// Reachable.
    #[serde(rename = "reachable")]
    pub reachable: f64,
}

/// The exact counts that estimates are scaled by.
pub(super) struct Sizes {
    /// A-B, A-C, A-D and A-E.
    sets: [f64; 4],
    /// The positions that `Pairs::control` counts.
    control: f64,
    /// Those that `Pairs::lightly_checked` counts.
    lightly_checked: f64,
    /// The positions that one king pair in a sweep's mean stands for.
    per_pair: f64,
}

fn float(count: &BigUint) -> f64 {
    count.to_f64().unwrap_or(f64::NAN)
}

impl Sizes {
    pub fn count<V: Variant>() -> Self {
        let controls = || {
            rayon::join(
                count::without_near_attack::<V>,
                count::with_one_near_attack_at_most::<V>,
            )
        };
        let (sets, (control, lightly_checked)) = rayon::join(count::stages::<V>, controls);
        Self {
            sets: sets.each_ref().map(float),
            control: float(&control),
            lightly_checked: float(&lightly_checked),
            per_pair: 0.0,
        }
    }

    pub fn set_boards(&mut self, boards: &BigUint) {
        // A sweep counts the pairs for both sides to move.
        self.per_pair = float(boards) / 2.0;
    }
}

impl Counts {
    /// The coefficients of the controls that leave the least variance, in thousandths.
    pub(super) fn best_slopes(&self) -> (u32, [i32; 2]) {
        // Gauss-Jordan elimination on the normal equations, with y's column as their right side.
        let (_, [_, mut rows @ ..]) = self.boards.moments(self.samples);
        let mut slopes = [0.0; 3];
        // A control that never varies, such as one that the sampler lacks, is left out.
        let used: Vec<_> = (0..3).filter(|&i| i == 0 || rows[i][i + 1] > 0.0).collect();
        for &i in &used {
            let pivot = rows[i];
            for &other in used.iter().filter(|&&other| other != i) {
                let factor = rows[other][i + 1] / pivot[i + 1];
                rows[other] = array::from_fn(|column| rows[other][column] - factor * pivot[column]);
            }
        }
        used.iter()
            .for_each(|&i| slopes[i] = (1000.0 * rows[i][0] / rows[i][i + 1]).round());
        (slopes[0] as u32, [slopes[1] as i32, slopes[2] as i32])
    }

    /// The size of the pool, and the variance that one sample would leave in it.
    fn pool(&self, method: Method, sizes: &Sizes, (slope, more): (u32, [i32; 2])) -> (f64, f64) {
        match method {
            Method::Naive => (sizes.sets[0], 0.0),
            Method::Plain => (sizes.sets[3], 0.0),
            Method::Sweep => {
                // The letters are those of docs/research/estimate.md, in the order of `Figure`.
                let ([y, c, t, z], [[yy, yc, yt, yz], [_, cc, ct, cz], [_, _, tt, tz], [.., zz]]) =
                    self.boards.moments(self.samples);
                let (slope, [of_t, of_z]) = (
                    f64::from(slope) / 1000.0,
                    more.map(|slope| f64::from(slope) / 1000.0),
                );
                // The further controls come last, so that sampler 1 rounds as it always has.
                let further = of_t * (of_t * tt + 2.0 * (slope * ct - yt + of_z * tz))
                    + of_z * (of_z * zz + 2.0 * (slope * cz - yz));
                let variance = (yy - 2.0 * slope * yc + slope * slope * cc + further).max(0.0);
                (
                    sizes.per_pair * (y - slope * c - of_t * t - of_z * z)
                        + slope * sizes.control
                        + of_t * sizes.lightly_checked,
                    sizes.per_pair * sizes.per_pair * variance,
                )
            }
        }
    }

    /// The samples that a run needs for `precision`, if this is its pilot. It errs on the safe
    /// side, since the run will not be extended.
    pub(super) fn samples_for(&self, method: Method, sizes: &Sizes, precision: f64) -> u64 {
        let (pool, variance) = self.pool(method, sizes, self.best_slopes());
        let reached = self.of(Fate::Reachable).max(1) as f64;
        let odds = (self.judged() as f64 - reached) / reached;
        // The relative variance of a run of n samples is about linear / n + square / n^2. The
        // second term allows for four dead ends more than the pilot promised.
        let (linear, square) = match method {
            Method::Sweep => {
                let thinning = BOARDS_PER_SEARCH as f64;
                (
                    1.1 * (variance / (pool * pool) + thinning * odds),
                    4.0 * thinning * thinning,
                )
            }
            _ => (odds * (1.05 + 2.0 / reached.sqrt()), 0.0),
        };
        samples_to_reach(precision, linear, square)
    }

    pub(super) fn estimate(
        &self,
        plan: &SamplingPlan,
        sizes: &Sizes,
        confidence: Confidence,
    ) -> Estimate {
        let (pool, variance) = self.pool(
            plan.method,
            sizes,
            (plan.slope, plan.more_slopes.unwrap_or_default()),
        );
        let pool_error = (variance / self.samples.max(1) as f64).sqrt();
        let (reached, unknown, judged) = (
            self.of(Fate::Reachable),
            self.of(Fate::Unknown),
            self.judged(),
        );
        let trials = judged.max(1) as f64;
        let [least, most] =
            [reached as f64, reached as f64 + unknown as f64].map(|count| count / trials);

        // Laplace's rule keeps the error above zero when no search has failed.
        let smoothed = (reached as f64 + 1.0) / (trials + 2.0);
        let share_error = (smoothed * (1.0 - smoothed) / trials).sqrt();

        // The margins of two independent factors add in squares.
        let share = confidence.share(reached, unknown, judged);
        let margin = |centre: f64, end: f64| {
            norm(confidence.z() * pool_error * centre, pool * (end - centre))
        };
        let interval = if plan.method == Method::Sweep && self.samples < FEWEST_BOARDS {
            Interval {
                low: 0.0,
                high: sizes.sets[3],
            }
        } else {
            Interval {
                low: (pool * least - margin(least, share.low)).max(0.0),
                high: pool * most + margin(most, share.high),
            }
        };
        Estimate {
            estimate: pool * least,
            std_error: norm(pool_error * least, pool * share_error),
            interval,
            confidence,
            samples: self.samples,
            searched: self
                .of(Fate::H)
                .saturating_add(unknown)
                .saturating_add(reached),
            dead_ends: self.of(Fate::H),
            unknown,
            up_to_mirror: pool * least / 2.0,
            seed: plan.seed,
            method: plan.method,
            variant: plan.variant.clone(),
            shares: self.shares(plan.method, sizes, pool),
            split: plan.split.as_ref().map(|split| split.by),
            by: (plan.split.as_ref())
                .map_or(Vec::new(), |split| split.portions(&self.parts, confidence)),
        }
    }

    fn shares(&self, method: Method, sizes: &Sizes, pool: f64) -> Shares {
        let mut counts = self
            .fates
            .map(|count| pool * count as f64 / self.judged().max(1) as f64);
        if method != Method::Naive {
            for fault in [Fate::C, Fate::D, Fate::E].map(|fate| fate as usize) {
                counts[fault] = sizes.sets[fault] - sizes.sets[fault + 1];
            }
        }
        if method == Method::Sweep {
            let a_f = pool * self.boards.legal() / self.boards.candidates().max(1.0);
            counts[Fate::F as usize] = sizes.sets[3] - a_f;
            counts[Fate::G as usize] = a_f - pool;
        }
        let [c, d, e, f, g, h, unknown, reachable] = counts.map(|count| count / sizes.sets[0]);
        Shares {
            c,
            d,
            e,
            f,
            g,
            h,
            unknown,
            reachable,
        }
    }
}

/// The samples n, in whole batches, at which a relative variance of `linear` / n + `square` / n² is
/// that of `precision`.
pub(super) fn samples_to_reach(precision: f64, linear: f64, square: f64) -> u64 {
    let target = precision * precision;
    let samples = (linear + (linear * linear + 4.0 * target * square).sqrt()) / (2.0 * target);
    (samples.min(2.0 * MAX_SAMPLES as f64) as u64)
        .max(1)
        .next_multiple_of(BATCH)
}

/// Unlike `hypot`, this rounds alike on every platform.
pub(super) fn norm(a: f64, b: f64) -> f64 {
    (a * a + b * b).sqrt()
}
