//! What the doors to long runs share: their outcome, their errors, and merging.

use std::fmt;

use super::{Bounds, Census, Estimated, Experimented, Invalid, Solved, solve};
use crate::census::{CensusError, CensusPlan};
use crate::count::{TightestError, TightestPlan};
use crate::estimate::{PlanError, SamplingPlan};
use crate::games::CountPlan;
use crate::locale::Voice;
use crate::runs::{
    Driver, FileError, InMemory, MergeError, Part, Plan, RecordError, RunError, Store, kind_of,
};
use crate::solitaire::{self, Experiment};
use crate::stats::Confidence;

/// What a long run gives.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Finished<T> {
    /// The result of the whole run.
    Whole(T),
    /// The record of the shard that was asked for: one line of JSON, for [`merge`].
    Shard(String),
}

impl<T> Finished<T> {
    /// The result, unless only a shard was run.
    pub fn whole(self) -> Option<T> {
        match self {
            Self::Whole(result) => Some(result),
            Self::Shard(_) => None,
        }
    }

    /// The record, if only a shard was run.
    pub fn record(&self) -> Option<&str> {
        match self {
            Self::Whole(_) => None,
            Self::Shard(record) => Some(record),
        }
    }

    pub(super) fn of<P: Plan>(
        driver: &Driver,
        part: Part<P>,
        conclude: impl FnOnce(Part<P>) -> Result<T, RunFailure>,
    ) -> Result<Self, RunFailure> {
        match driver.shard {
            Some(_) => Ok(Self::Shard(
                part.to_record()
                    .expect("our plans and tallies have a JSON form"),
            )),
            None => conclude(part).map(Self::Whole),
        }
    }
}

/// Why a long run has no result. It displays in English.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RunFailure {
    /// It was cancelled, or a record is at fault.
    Run(RunError),
    /// The estimate cannot be planned.
    Estimate(PlanError),
    /// The counts prove no bounds.
    Bounds(TightestError),
    /// The experiment cannot be run or summed up.
    #[non_exhaustive]
    Experiment {
        /// Why.
        error: solitaire::Error,
        /// Whether it keeps a list of its deals.
        is_listed: bool,
    },
    /// The problem cannot be solved as it is posed. This is in the language of its analysis.
    Problem(Box<Invalid>),
    /// The census cannot be taken.
    Census(CensusError),
}

impl RunFailure {
    /// Why, in a sentence, with what would mend it.
    pub fn reason(&self, voice: Voice) -> String {
        match self {
            Self::Run(error) => voice.run_error(error),
            Self::Estimate(error) => voice.plan_error(error),
            Self::Bounds(error) => voice.tightest_error(error),
            Self::Experiment { error, is_listed } => voice.experiment_error(error, *is_listed),
            Self::Problem(invalid) => invalid.to_string(),
            Self::Census(error) => voice.census_error(error),
        }
    }
}

impl fmt::Display for RunFailure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.reason(Voice::default()))
    }
}

impl From<RunError> for RunFailure {
    fn from(error: RunError) -> Self {
        Self::Run(error)
    }
}

impl From<FileError> for RunFailure {
    fn from(error: FileError) -> Self {
        Self::Run(error.into())
    }
}

impl From<Invalid> for RunFailure {
    fn from(invalid: Invalid) -> Self {
        Self::Problem(Box::new(invalid))
    }
}

impl From<PlanError> for RunFailure {
    fn from(error: PlanError) -> Self {
        match error {
            PlanError::Cancelled => Self::Run(RunError::Cancelled),
            _ => Self::Estimate(error),
        }
    }
}

impl From<CensusError> for RunFailure {
    fn from(error: CensusError) -> Self {
        match error {
            CensusError::Cancelled => Self::Run(RunError::Cancelled),
            _ => Self::Census(error),
        }
    }
}

/// The result of a run of any kind.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Merged {
    /// Of [`estimate`](super::estimate()).
    Estimate(Box<Estimated>),
    /// Of [`bounds`](super::bounds()).
    Bounds(Box<Bounds>),
    /// Of [`experiment`](super::experiment()).
    Experiment(Box<Experimented>),
    /// Of [`solve_in_batches`](super::Analysis::solve_in_batches), in English.
    Solved(Box<Solved>),
    /// Of [`census`](super::Analysis::census).
    Census(Box<Census>),
}

/// What one machine would have found, from the records or finished checkpoints of all the shards
/// of a run, in any order.
pub fn merge(records: &[&dyn Store], confidence: Confidence) -> Result<Merged, RunFailure> {
    let (first, others) = records
        .split_first()
        .ok_or(RunError::Merge(MergeError::Empty))?;
    // It may be a pipe, which can be read only once.
    let first = InMemory::new(first.name(), first.load().map_err(RunError::File)?);
    let unusable = |error| RunError::Record(first.name(), error);
    let records = &[&[&first as &dyn Store], others].concat();
    Ok(match &*kind_of(&first.record()).map_err(unusable)? {
        SamplingPlan::KIND => Merged::Estimate(Box::new(Estimated::of_run(
            &Part::merge_stored(records)?,
            confidence,
        )?)),
        TightestPlan::KIND => {
            let bounds = Bounds::of_run(&Part::merge_stored(records)?);
            Merged::Bounds(Box::new(bounds.map_err(RunFailure::Bounds)?))
        }
        Experiment::KIND => Merged::Experiment(Box::new(Experimented::of_run(
            Part::merge_stored(records)?,
            confidence,
        )?)),
        CountPlan::KIND => Merged::Solved(Box::new(solve::merged(
            &Part::merge_stored(records)?,
            first.name(),
        )?)),
        CensusPlan::KIND => {
            Merged::Census(Box::new(Census::of_run(&Part::merge_stored(records)?)?))
        }
        other => return Err(unusable(RecordError::UnknownKind(other.to_owned())).into()),
    })
}
