//! Estimates for any variant.

use serde::Deserialize;

use super::show::{convergence, portions};
use super::{Finished, RunFailure};
use crate::estimate::{By, Estimate, Estimator, Method, PlanError, Published, SamplingPlan, Size};
use crate::locale::Lang;
use crate::retro::DEFAULT_MAX_NODES;
use crate::runs::{Driver, Part, Progress};
use crate::shogi::{Variant, VariantName};
use crate::stats::Confidence;
use crate::with_variant;

/// What to estimate, and how. Start from the default and set fields.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct EstimateOptions {
    /// The game.
    pub variant: VariantName,
    /// How many samples. By default about five seconds' worth on two cores.
    pub samples: Option<u64>,
    /// The relative standard error to reach, in place of that.
    pub precision: Option<f64>,
    /// What to split L by. Each part gets that precision too, or they share as many samples again. With
    /// neither, each has a relative standard error of 1e-3.
    pub by: Option<By>,
    /// The seed, 1 by default.
    pub seed: u64,
    /// How samples are drawn and judged.
    pub method: Method,
    /// The version of that method. By default the checkpoint's, or else the latest.
    pub sampler: Option<u32>,
    /// The budget of each full search.
    pub max_nodes: u64,
    /// Whether to use no instructions that are chosen at run time. The result is the same.
    pub portable: bool,
    /// The level of the interval.
    pub confidence: Confidence,
    /// The shard, the checkpoint and the watch.
    #[serde(skip)]
    pub driver: Driver,
}

impl Default for EstimateOptions {
    fn default() -> Self {
        Self {
            variant: VariantName::default(),
            samples: None,
            precision: None,
            by: None,
            seed: 1,
            method: Method::default(),
            sampler: None,
            max_nodes: DEFAULT_MAX_NODES,
            portable: false,
            confidence: Confidence::default(),
            driver: Driver::default(),
        }
    }
}

/// A finished estimate.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Estimated {
    /// The figures: what `estimate --json` prints.
    pub estimate: Estimate,
    /// They as they stood at intervals during the run, ending with the final ones.
    pub history: Vec<Estimate>,
}

/// Estimates the number of reachable positions, on rayon's current pool.
///
/// `report` is called at the start and after each batch. Its second argument works out the
/// estimate so far, for a caller that wants it.
///
/// ```
/// use shogi_reach::analysis::{EstimateOptions, estimate};
/// use shogi_reach::shogi::VariantName;
///
/// let mut options = EstimateOptions::default();
/// (options.variant, options.samples) = (VariantName::Minishogi, Some(20_000));
/// let found = estimate(&options, |_, _| ())?.whole().unwrap();
/// assert!((4.6e18..4.9e18).contains(&found.estimate.estimate));
/// # Ok::<(), shogi_reach::analysis::RunFailure>(())
/// ```
pub fn estimate(
    options: &EstimateOptions,
    report: impl Fn(Progress, &dyn Fn() -> Estimate) + Sync,
) -> Result<Finished<Estimated>, RunFailure> {
    options.run(&report)
}

type Report<'a> = &'a (dyn Fn(Progress, &dyn Fn() -> Estimate) + Sync);

impl EstimateOptions {
    /// Not generic, so that the samplers are compiled once and not into every caller.
    fn run(&self, report: Report) -> Result<Finished<Estimated>, RunFailure> {
        let size = match (self.samples, self.precision) {
            (Some(_), Some(_)) => return Err(PlanError::TwoSizes.into()),
            (None, Some(precision)) => Size::Precision(precision),
            (samples, None) => samples.map_or(Size::usual(self.method), Size::Samples),
        };
        let size = size.validate()?;
        with_variant!(self.variant, V => self.sample::<V>(size, report))
    }

    fn sample<V: Variant>(
        &self,
        size: Size,
        report: Report,
    ) -> Result<Finished<Estimated>, RunFailure> {
        let stored = self.driver.stored::<SamplingPlan>()?;
        let mut estimator = (Estimator::<V>::new(self.method))
            .with_max_nodes(self.max_nodes)
            .with_watch(self.driver.watch.clone());
        if self.portable {
            estimator = estimator.portable();
        }
        if let Some(by) = self.by {
            let is_given = self.samples.is_some() || self.precision.is_some();
            estimator = estimator.with_split(by, if is_given { size } else { By::USUAL });
        }
        let stored = stored.filter(|part| estimator.accepts(part.plan()).is_ok());
        if let Some(sampler) = self.sampler.or(stored.map(|part| part.plan().sampler())) {
            estimator = estimator.with_sampler(sampler)?;
        }
        let plan = estimator.plan(self.seed, size)?;
        let part = self.driver.run(
            &plan,
            |batch| estimator.batch(&plan, batch),
            |part| {
                report(part.progress(), &|| {
                    estimator.summarize(part, self.confidence)
                })
            },
        )?;
        Finished::of(&self.driver, part, |whole| {
            Ok(Estimated::new(&estimator, &whole, self.confidence))
        })
    }
}

impl Estimated {
    fn new<V: Variant>(
        estimator: &Estimator<V>,
        whole: &Part<SamplingPlan>,
        confidence: Confidence,
    ) -> Self {
        Self {
            estimate: estimator.summarize(whole, confidence),
            history: estimator.history(whole, confidence),
        }
    }

    pub(super) fn of_run(
        whole: &Part<SamplingPlan>,
        confidence: Confidence,
    ) -> Result<Self, PlanError> {
        let plan = whole.plan();
        let variant: VariantName = (plan.variant().parse())
            .map_err(|_| PlanError::Foreign(format!("variant={}", plan.variant())))?;
        with_variant!(variant, V => {
            let estimator = Estimator::<V>::new(plan.method());
            estimator.accepts(plan).map(|()| Self::new(&estimator, whole, confidence))
        })
    }

    /// A plot of the estimate converging, over the published interval, or of its parts if it is split.
    pub fn svg(&self, lang: Lang) -> String {
        if let Some(by) = self.estimate.split {
            return portions::svg(lang, by, &self.estimate);
        }
        convergence::svg(lang, &self.history, Published::of(&self.estimate.variant))
    }
}
