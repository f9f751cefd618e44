//! Estimates of the number of reachable positions. docs/estimate.md derives the estimators.
//!
//! ```
//! use shogi_reach::estimate::{Estimator, Method, Size};
//! use shogi_reach::{shogi::Minishogi, stats::Confidence};
//!
//! let estimator = Estimator::<Minishogi>::new(Method::Sweep);
//! let plan = estimator.plan(1, Size::Samples(20_000))?;
//! let estimate = estimator.summarize(&estimator.run(plan), Confidence::default());
//! assert!((4.6e18..4.9e18).contains(&estimate.estimate));
//! # Ok::<(), shogi_reach::estimate::PlanError>(())
//! ```

mod controls;
mod estimator;
mod naive;
mod plan;
mod portion;
mod published;
mod split;
mod summary;
mod sums;
mod sweep;
mod tally;

pub use estimator::Estimator;
pub(crate) use plan::MAX_SAMPLES;
pub use plan::{Method, PlanError, SamplingPlan, Size};
pub use portion::{Class, Portion};
pub use published::Published;
pub use split::By;
pub use summary::{Estimate, Shares};
pub use tally::Tally;
