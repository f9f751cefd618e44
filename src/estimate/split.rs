//! L split into parts: by the pieces in hand, by those that are promoted, or by check.
//!
//! The first two are strata of A-E with exact sizes, and each is sampled by itself, however small. A
//! part is its stratum's size, times the share of that which is candidates of the part, times the
//! share of those which is reachable.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock};

use num_bigint::BigUint;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use serde_with::{DeserializeFromStr, DisplayFromStr, SerializeDisplay, serde_as};

use super::estimator::has_fault_f;
use super::plan::{BATCH, MAX_SAMPLES, PlanError, Size};
use super::portion::{Class, Draws, Portion, SEARCH_EVERY};
use super::sweep::is_candidate;
use crate::count::{Sampler, Stratum};
use crate::retro::{Checker, Verdict};
use crate::search::lock;
use crate::shogi::cpu::{Cpu, Kernel, dispatch};
use crate::shogi::{Kind, Variant};
use crate::stats::{Confidence, Stream};

/// Samples in a batch, and in the pilot run of a stratum.
const SPLIT_BATCH: u64 = 1 << 15;
/// The purposes of the random streams, to which the stratum is added.
const RUN: u64 = 0x200;
const PILOT: u64 = 0x300;

/// What tells the parts of L apart.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    SerializeDisplay,
    DeserializeFromStr,
    strum::Display,
    strum::EnumString,
)]
#[strum(serialize_all = "kebab-case", parse_err_ty = PlanError, parse_err_fn = no_such_split)]
#[non_exhaustive]
pub enum By {
    /// How many pieces both sides hold.
    InHand,
    /// How many pieces on the board are promoted.
    Promoted,
    /// Whether the side to move is in check, or mated.
    Check,
}

fn no_such_split(_: &str) -> PlanError {
    PlanError::By
}

impl By {
    /// The relative standard error of each part, if no size is asked for.
    pub(crate) const USUAL: Size = Size::Precision(1e-3);

    fn strata<V: Variant>(self) -> u8 {
        let pieces = Kind::IN_HAND.into_iter().zip(V::PIECES);
        let most = pieces
            .filter(|(kind, _)| self == Self::InHand || self == Self::Promoted && kind.promotes());
        1 + most.map(|(_, count)| count).sum::<u8>()
    }

    /// The parts in a stratum, each with its number in a tally.
    fn classes(self, stratum: u8) -> Vec<(u8, Class)> {
        match self {
            Self::Check => vec![(0, Class::None), (1, Class::Check), (2, Class::Mate)],
            _ => vec![(stratum, Class::Pieces(stratum))],
        }
    }
}

/// The part of a plan that is for the split. Its batches come after the others.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Split {
    pub by: By,
    strata: Vec<Share>,
}

/// A stratum's placements, and how many are drawn.
#[serde_as]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Share {
    #[serde_as(as = "DisplayFromStr")]
    size: BigUint,
    samples: u64,
}

/// By part.
pub(super) type SplitTally = BTreeMap<u8, Draws>;

impl Split {
    pub fn batches(&self) -> u64 {
        (self.strata.iter()).fold(0, |sum, share| {
            sum.saturating_add(share.samples.div_ceil(SPLIT_BATCH))
        })
    }

    /// The stratum of a batch, its number within that, and its samples.
    fn locate(&self, mut batch: u64) -> Option<(u8, u64, u64)> {
        (0..=u8::MAX)
            .zip(&self.strata)
            .find_map(|(stratum, share)| {
                let Some(later) = batch.checked_sub(share.samples.div_ceil(SPLIT_BATCH)) else {
                    return Some((
                        stratum,
                        batch,
                        SPLIT_BATCH.min(share.samples - batch * SPLIT_BATCH),
                    ));
                };
                batch = later;
                None
            })
    }

    pub fn portions(&self, tally: &SplitTally, confidence: Confidence) -> Vec<Portion> {
        let of_stratum = |(stratum, share): (u8, &Share)| {
            let portion = |(number, class)| {
                tally.get(&number).copied().unwrap_or_default().portion(
                    class,
                    &share.size,
                    confidence,
                )
            };
            Vec::from_iter(self.by.classes(stratum).into_iter().map(portion))
        };
        (0..=u8::MAX)
            .zip(&self.strata)
            .flat_map(of_stratum)
            .collect()
    }
}

type LazySampler<V> = Arc<OnceLock<Sampler<V>>>;

/// Draws and judges the samples of a split.
pub(super) struct Splitter<V> {
    pub by: By,
    size: Size,
    /// The samplers of the latest strata. They are too large to keep them all.
    samplers: Mutex<Vec<(u8, LazySampler<V>)>>,
}

impl<V: Variant> Splitter<V> {
    pub fn new(by: By, size: Size) -> Self {
        Self {
            by,
            size,
            samplers: Mutex::default(),
        }
    }

    fn with_sampler<T>(&self, stratum: u8, work: impl FnOnce(&Sampler<V>) -> T) -> T {
        let mut samplers = lock(&self.samplers);
        let known = samplers.iter().position(|(other, _)| *other == stratum);
        let (_, cell) = known.map_or_else(Default::default, |known| samplers.remove(known));
        samplers.insert(0, (stratum, cell.clone()));
        samplers.truncate(2);
        drop(samplers);
        work(cell.get_or_init(|| {
            Sampler::of_stratum(match self.by {
                By::InHand => Some(Stratum::InHand(stratum)),
                By::Promoted => Some(Stratum::Promoted(stratum)),
                By::Check => None,
            })
        }))
    }

    /// Shares the samples out so that the parts are about equally precise, going by a pilot run.
    pub fn plan(
        &self,
        seed: u64,
        checker: &Checker<V>,
        portable: bool,
    ) -> Result<Split, PlanError> {
        // Mates are too few for one batch to tell how few.
        let samples = if self.by == By::Check {
            16 * SPLIT_BATCH
        } else {
            SPLIT_BATCH
        };
        let pilot = |stratum: u8| {
            let random = Stream::new(seed, PILOT + u64::from(stratum), 0);
            (!checker.watch().is_cancelled()).then(|| {
                let size = self.with_sampler(stratum, |sampler| sampler.size().clone());
                let samples = if size == BigUint::ZERO { 0 } else { samples };
                (size, self.draw(stratum, random, samples, checker, portable))
            })
        };
        let pilots: Option<Vec<_>> = (0..self.by.strata::<V>())
            .into_par_iter()
            .map(pilot)
            .collect();
        let pilots = pilots
            .filter(|_| !checker.watch().is_cancelled())
            .ok_or(PlanError::Cancelled)?;
        // A part that the pilot never met may be empty, and then no number of samples would do.
        let needed = |tally: &SplitTally, precision| {
            let met = tally
                .values()
                .filter_map(|draws| draws.samples_for(precision));
            met.max().unwrap_or(SPLIT_BATCH)
        };
        let (precision, total) = match self.size.validate()? {
            Size::Precision(precision) => (precision, None),
            Size::Samples(samples) => (1e-3, Some(samples)),
        };
        let all: f64 = pilots
            .iter()
            .map(|(_, tally)| needed(tally, precision) as f64)
            .sum();
        let share = |(size, tally): (BigUint, SplitTally)| {
            let needed = needed(&tally, precision);
            let samples = total.map_or(needed, |total| (needed as f64 * total as f64 / all) as u64);
            let samples = if size == BigUint::ZERO {
                0
            } else {
                samples.max(BATCH)
            };
            (samples <= MAX_SAMPLES)
                .then_some(Share { size, samples })
                .ok_or(PlanError::Samples)
        };
        Ok(Split {
            by: self.by,
            strata: pilots.into_iter().map(share).collect::<Result<_, _>>()?,
        })
    }

    pub fn batch(
        &self,
        split: &Split,
        seed: u64,
        batch: u64,
        checker: &Checker<V>,
        portable: bool,
    ) -> SplitTally {
        let Some((stratum, batch, samples)) = split.locate(batch) else {
            return SplitTally::new();
        };
        let random = Stream::new(seed, RUN + u64::from(stratum), batch);
        self.draw(stratum, random, samples, checker, portable)
    }

    fn draw(
        &self,
        stratum: u8,
        random: Stream,
        samples: u64,
        checker: &Checker<V>,
        portable: bool,
    ) -> SplitTally {
        self.with_sampler(stratum, |sampler| {
            dispatch(
                Batch {
                    by: self.by,
                    stratum,
                    sampler,
                    checker,
                    random,
                    samples,
                },
                portable,
            )
        })
    }
}

struct Batch<'a, V> {
    by: By,
    stratum: u8,
    sampler: &'a Sampler<V>,
    checker: &'a Checker<V>,
    random: Stream,
    samples: u64,
}

impl<V: Variant> Kernel for Batch<'_, V> {
    type Output = SplitTally;

    #[inline(always)]
    fn run(self, cpu: impl Cpu) -> SplitTally {
        let mut positions = self.sampler.draws(self.random);
        let mut parts = [Draws {
            samples: self.samples,
            ..Draws::default()
        }; 3];
        for _ in 0..self.samples {
            let position = positions.draw(cpu);
            if has_fault_f(&position) || !is_candidate(&position, cpu) {
                continue;
            }
            let is_checked = self.by == By::Check && position.in_check();
            let part = &mut parts
                [usize::from(is_checked) + usize::from(is_checked && position.is_mated())];
            if part.candidates % SEARCH_EVERY == 0 {
                let verdict = self.checker.check(&position).verdict;
                part.searched += 1;
                part.reachable += u64::from(verdict == Verdict::Reachable);
                part.unknown += u64::from(verdict == Verdict::Unknown);
            }
            part.candidates += 1;
        }
        let numbers = self
            .by
            .classes(self.stratum)
            .into_iter()
            .map(|(number, _)| number);
        numbers.zip(parts).collect()
    }
}
