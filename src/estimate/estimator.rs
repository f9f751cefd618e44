//! Draws and judges the samples of a run.

use rayon::prelude::*;

use super::naive::Naive;
use super::plan::{BATCH, MAX_SAMPLES, Method, PlanError, SamplingPlan, Size};
use super::split::{By, Splitter};
use super::summary::{Estimate, Sizes};
use super::sweep::{is_candidate, sweep};
use super::tally::{Counts, Fate, Tally};
use crate::count::Sampler;
use crate::retro::{Checker, Verdict};
use crate::runs::{Driver, Part};
use crate::search::Watch;
use crate::shogi::cpu::{Cpu, Kernel, Portable, dispatch};
use crate::shogi::{Fault, Position, Variant};
use crate::stats::{Confidence, Stream};

/// The sweep searches one candidate in full for this many boards.
pub(super) const BOARDS_PER_SEARCH: u64 = 32;

/// The purposes of the random streams: for the samples, and for the sweep's searches.
const RUN: [u64; 2] = [0x101, 0x102];
const PILOT: [u64; 2] = [0x103, 0x104];
/// A pilot run grows until it is this small a part of the run, or has the most batches.
const RUN_PER_PILOT: u64 = 64;
const PILOT_BATCHES: [u64; 2] = [2, 512];

enum Samplers<V> {
    Sweep {
        boards: Sampler<V>,
        positions: Sampler<V>,
    },
    Plain(Sampler<V>),
    Naive(Naive<V>),
}

/// Estimates how many positions of `V` with sente to move are reachable.
pub struct Estimator<V> {
    method: Method,
    samplers: Samplers<V>,
    sizes: Sizes,
    checker: Checker<V>,
    portable: bool,
    sampler: u32,
    splitter: Option<Splitter<V>>,
}

impl<V: Variant> Estimator<V> {
    /// Builds the tables, in about a tenth of a second for shogi.
    pub fn new(method: Method) -> Self {
        let samplers = || match method {
            Method::Sweep => {
                let (boards, positions) =
                    rayon::join(|| Sampler::new(false), || Sampler::new(true));
                Samplers::Sweep { boards, positions }
            }
            Method::Plain => Samplers::Plain(Sampler::new(true)),
            Method::Naive => Samplers::Naive(Naive::new()),
        };
        let (samplers, mut sizes) = rayon::join(samplers, Sizes::count::<V>);
        if let Samplers::Sweep { boards, .. } = &samplers {
            sizes.set_boards(boards.size());
        }
        Self {
            method,
            samplers,
            sizes,
            checker: Checker::new(),
            portable: false,
            sampler: method.latest_sampler(),
            splitter: None,
        }
    }

    /// Sets the budget of each full search.
    #[must_use]
    pub fn with_max_nodes(self, max_nodes: u64) -> Self {
        Self {
            checker: self.checker.with_max_nodes(max_nodes),
            ..self
        }
    }

    /// Lets `watch` cancel the pilot run and the searches. A batch that it cuts short is not to be kept.
    #[must_use]
    pub(crate) fn with_watch(self, watch: Watch) -> Self {
        Self {
            checker: self.checker.with_watch(watch),
            ..self
        }
    }

    /// Uses no instructions that are chosen at run time. The results are the same.
    #[must_use]
    pub fn portable(self) -> Self {
        Self {
            portable: true,
            ..self
        }
    }

    /// Also estimates the parts of L, from further samples: so many in all, or enough for each part
    /// to have that precision.
    #[must_use]
    pub fn with_split(self, by: By, size: Size) -> Self {
        Self {
            splitter: Some(Splitter::new(by, size)),
            ..self
        }
    }

    /// Plans with an earlier version of the sampler, to repeat or extend a run that was made with it.
    pub fn with_sampler(self, sampler: u32) -> Result<Self, PlanError> {
        match self.has_sampler(sampler) {
            true => Ok(Self { sampler, ..self }),
            false => Err(PlanError::Sampler(sampler)),
        }
    }

    fn has_sampler(&self, sampler: u32) -> bool {
        (1..=self.method.latest_sampler()).contains(&sampler)
    }

    /// Fixes a run. What has to be learnt from samples is learnt from a pilot run on other random
    /// streams, so it cannot bias the estimate or spoil its interval.
    pub fn plan(&self, seed: u64, size: Size) -> Result<SamplingPlan, PlanError> {
        size.validate()?;
        let mut pilot = Counts::default();
        let mut batches = 0..PILOT_BATCHES[0];
        let samples = loop {
            let counts = batches
                .clone()
                .into_par_iter()
                .filter(|_| !self.checker.watch().is_cancelled())
                .map(|batch| self.counts(self.sampler, seed, PILOT, batch, BATCH));
            counts
                .collect::<Vec<_>>()
                .iter()
                .for_each(|counts| pilot.add(counts));
            if self.checker.watch().is_cancelled() {
                return Err(PlanError::Cancelled);
            }
            let samples = match size {
                Size::Samples(samples) => break samples,
                Size::Precision(precision) => {
                    pilot.samples_for(self.method, &self.sizes, precision)
                }
            };
            if samples > MAX_SAMPLES {
                return Err(PlanError::Samples);
            } else if samples <= pilot.samples * RUN_PER_PILOT || batches.end >= PILOT_BATCHES[1] {
                break samples;
            }
            batches = batches.end..2 * batches.end;
        };
        let (slope, more_slopes) = pilot.best_slopes();
        Ok(SamplingPlan {
            variant: V::NAME.to_owned(),
            method: self.method,
            sampler: self.sampler,
            seed,
            samples,
            max_nodes: self.checker.max_nodes(),
            slope,
            more_slopes: (self.sampler > 1).then_some(more_slopes),
            split: (self.splitter.as_ref())
                .map(|splitter| splitter.plan(seed, &self.checker, self.portable))
                .transpose()?,
        })
    }

    /// Whether a stored plan is one of this estimator's. Ask before passing it to another method.
    pub fn accepts(&self, plan: &SamplingPlan) -> Result<(), PlanError> {
        let foreign = if plan.variant != V::NAME {
            format!("variant={}", plan.variant)
        } else if plan.method != self.method {
            format!("method={}", plan.method)
        } else if !self.has_sampler(plan.sampler)
            || plan.more_slopes.is_some() != (plan.sampler > 1)
        {
            format!("sampler={}", plan.sampler)
        } else {
            return Ok(());
        };
        Err(PlanError::Foreign(foreign))
    }

    /// Runs one batch of `plan`.
    pub fn batch(&self, plan: &SamplingPlan, batch: u64) -> Tally {
        if let (Some(split), Some(batch)) =
            (&plan.split, batch.checked_sub(plan.samples.div_ceil(BATCH)))
        {
            // A stored plan may be run by an estimator that was not made for its split.
            let other = Splitter::new(split.by, By::USUAL);
            let splitter = self
                .splitter
                .as_ref()
                .filter(|splitter| splitter.by == split.by)
                .unwrap_or(&other);
            let parts = splitter.batch(split, plan.seed, batch, &self.checker, self.portable);
            return Tally::of_batch(
                0,
                Counts {
                    parts,
                    ..Counts::default()
                },
            );
        }
        let samples = plan
            .samples
            .saturating_sub(batch.saturating_mul(BATCH))
            .min(BATCH);
        Tally::of_batch(
            batch,
            self.counts(plan.sampler, plan.seed, RUN, batch, samples),
        )
    }

    /// Runs all of `plan` on rayon's pool.
    pub fn run(&self, plan: SamplingPlan) -> Part<SamplingPlan> {
        let run = Driver::default().run(&plan, |batch| self.batch(&plan, batch), |_| ());
        run.expect("nothing cancels it, and nothing is saved")
    }

    /// The estimate from the batches that `part` has done.
    pub fn summarize(&self, part: &Part<SamplingPlan>, confidence: Confidence) -> Estimate {
        let total = part.tally().running_totals().last().unwrap_or_default();
        total.estimate(part.plan(), &self.sizes, confidence)
    }

    /// The estimate as it stood at intervals during the run, ending with the final one.
    pub fn history(&self, part: &Part<SamplingPlan>, confidence: Confidence) -> Vec<Estimate> {
        part.tally()
            .running_totals()
            .map(|total| total.estimate(part.plan(), &self.sizes, confidence))
            .collect()
    }

    fn counts(
        &self,
        sampler: u32,
        seed: u64,
        purposes: [u64; 2],
        batch: u64,
        samples: u64,
    ) -> Counts {
        let streams = purposes.map(|purpose| Stream::new(seed, purpose, batch));
        let counts = dispatch(
            Batch {
                estimator: self,
                streams,
                samples,
            },
            self.portable,
        );
        // The two draw the same boards.
        match sampler {
            1 => counts.without_further_controls(),
            _ => counts,
        }
    }

    /// The fate of a position of A-F.
    #[inline(never)]
    fn judge(&self, position: &Position<V>) -> Fate {
        match self.checker.check(position).verdict {
            Verdict::Reachable => Fate::Reachable,
            Verdict::Unknown => Fate::Unknown,
            Verdict::Unreachable if is_candidate(position, Portable) => Fate::H,
            Verdict::Unreachable => Fate::G,
        }
    }
}

struct Batch<'a, V> {
    estimator: &'a Estimator<V>,
    streams: [Stream; 2],
    samples: u64,
}

impl<V: Variant> Kernel for Batch<'_, V> {
    type Output = Counts;

    #[inline(always)]
    fn run(self, cpu: impl Cpu) -> Counts {
        let Self {
            estimator,
            streams: [mut random, second],
            samples,
        } = self;
        let mut counts = Counts {
            samples,
            ..Counts::default()
        };
        match &estimator.samplers {
            Samplers::Sweep { boards, positions } => {
                let (mut boards, mut positions) = (boards.draws(random), positions.draws(second));
                for _ in 0..samples {
                    counts.record_board(sweep(&mut boards.draw(cpu), cpu, &mut boards.random));
                }
                while counts.judged() < samples.div_ceil(BOARDS_PER_SEARCH) {
                    let position = positions.draw(cpu);
                    if !has_fault_f(&position) && is_candidate(&position, cpu) {
                        counts.record(estimator.judge(&position));
                    }
                }
            }
            Samplers::Plain(positions) => {
                let mut positions = positions.draws(random);
                for _ in 0..samples {
                    let position = positions.draw(cpu);
                    counts.record(if has_fault_f(&position) {
                        Fate::F
                    } else {
                        estimator.judge(&position)
                    });
                }
            }
            Samplers::Naive(naive) => {
                for _ in 0..samples {
                    counts.record(match Position::new(&naive.draw(&mut random)) {
                        Ok(position) => estimator.judge(&position),
                        Err(faults) => match faults[0] {
                            Fault::DeadPiece(..) => Fate::C,
                            Fault::DoubledPawns(..) => Fate::D,
                            Fault::AdjacentKings(..) => Fate::E,
                            _ => Fate::F,
                        },
                    });
                }
            }
        }
        counts
    }
}

#[inline(always)]
pub(super) fn has_fault_f<V: Variant>(position: &Position<V>) -> bool {
    let mover = !position.turn();
    !position
        .attackers(position.king(mover), !mover, position.occupied())
        .is_empty()
}
