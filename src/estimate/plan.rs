//! Everything that decides an estimate.

use serde::{Deserialize, Serialize};

use super::Tally;
use super::split::Split;
use crate::runs::Plan;

/// Samples in a batch. Each batch has its own random streams.
pub(super) const BATCH: u64 = 4096;
pub(crate) const MAX_SAMPLES: u64 = 1_000_000_000_000_000;

/// How samples are drawn and judged.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", parse_err_ty = PlanError, parse_err_fn = no_such_method)]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Method {
    /// A sample is a board without kings, on which hundreds of king placements are classified at
    /// once. A second, smaller sample of positions is searched in full.
    #[default]
    Sweep,
    /// A sample is a position of A-E, searched in full.
    Plain,
    /// Shinoda's proposal: a sample is any placement, cancelled on a fault or searched in full.
    Naive,
}

impl Method {
    /// The latest version of the way in which its seeds become an estimate.
    pub(super) fn latest_sampler(self) -> u32 {
        if self == Self::Sweep { 2 } else { 1 }
    }
}

fn no_such_method(_: &str) -> PlanError {
    PlanError::Method
}

/// How long a run is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Size {
    /// This many samples.
    Samples(u64),
    /// Enough for this relative standard error, going by a pilot run that is then discarded.
    Precision(f64),
}

impl Size {
    /// About five seconds' worth on two cores.
    pub fn usual(method: Method) -> Self {
        Self::Samples(if method == Method::Plain {
            1_000_000
        } else {
            2_000_000
        })
    }

    /// Refuses a size that is out of range.
    pub fn validate(self) -> Result<Self, PlanError> {
        match self {
            Self::Samples(1..=MAX_SAMPLES) => Ok(self),
            Self::Samples(_) => Err(PlanError::Samples),
            Self::Precision(precision) if precision > 0.0 && precision < 1.0 => Ok(self),
            Self::Precision(_) => Err(PlanError::Precision),
        }
    }
}

/// Why there is no such plan, or why it cannot be carried out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlanError {
    /// The name is no method's.
    Method,
    /// The number of samples, given or needed, is out of range.
    Samples,
    /// The precision is not between 0 and 1.
    Precision,
    /// A stored plan has this setting, of another variant, method or release.
    Foreign(String),
    /// The method has no sampler of this version.
    Sampler(u32),
    /// Both a number of samples and a precision are given.
    TwoSizes,
    /// The pilot run was cancelled.
    Cancelled,
    /// The name is that of no way to split L.
    By,
}

/// A run of an estimator, fixed before its first sample. Get one from
/// [`Estimator::plan`](super::Estimator::plan).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SamplingPlan {
    pub(super) variant: String,
    pub(super) method: Method,
    pub(super) sampler: u32,
    pub(super) seed: u64,
    pub(super) samples: u64,
    pub(super) max_nodes: u64,
    /// The coefficient of the control variate, in thousandths.
    pub(super) slope: u32,
    /// Those of sampler 2's further controls.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) more_slopes: Option<[i32; 2]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) split: Option<Split>,
}

impl SamplingPlan {
    /// The name of the variant.
    pub fn variant(&self) -> &str {
        &self.variant
    }

    /// The version of the sampler.
    pub fn sampler(&self) -> u32 {
        self.sampler
    }

    /// The method.
    pub fn method(&self) -> Method {
        self.method
    }
}

impl Plan for SamplingPlan {
    const KIND: &'static str = "estimate";
    type Tally = Tally;

    fn batches(&self) -> u64 {
        (self.samples.div_ceil(BATCH)).saturating_add(self.split.as_ref().map_or(0, Split::batches))
    }

    fn add(&self, tally: &mut Tally, later: Tally) {
        tally.add(later);
    }
}
