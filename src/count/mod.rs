//! Exact counts of positions, and proven bounds on how many are reachable.
//!
//! Every count is of positions with sente to move, with mirror images told apart. With the
//! feature `gmp` the same code runs on GMP's integers; the results are [`BigUint`]s either way.

mod corners;
mod engine;
mod exact;
mod family;
mod integer;
mod paper;
mod placement;
mod rejection;
mod scatter;
mod space;
mod stages;
mod symmetry;
mod template;
mod term;
#[cfg(test)]
mod tests;
mod tight;
mod tightest;
mod upper;

pub use corners::ShinodaFamily;
pub use exact::Exact;
pub use family::{Family, QuietFamily};
pub use num_bigint::{BigInt, BigUint};
pub use paper::PaperBounds;
pub use placement::Placement;
pub(crate) use placement::{check_kings, export_plans};
pub use space::{RankError, Space};
pub(crate) use space::{Sampler, Stratum};
pub(crate) use stages::{stages, with_one_near_attack_at_most, without_near_attack};
pub use term::Term;
pub use tight::{Stage, TightBounds};
pub(crate) use tightest::METHOD;
pub use tightest::{Subtotal, TightestError, TightestPlan};
pub use upper::has_two_near_checkers;

use crate::search::Watch;
use crate::shogi::Variant;
use engine::Pace;
use integer::Int;

/// Recomputes the bounds in Shinoda's paper, in a few milliseconds.
///
/// ```
/// let bounds = shogi_reach::count::paper();
/// assert_eq!(bounds.file_patterns, [1, 16, 57]);
/// assert!(bounds.lower.to_string().starts_with("465"));
/// ```
pub fn paper() -> PaperBounds {
    paper::recompute::<Int>()
}

/// Counts the positions of `V` that are free of faults A-B, A-D, A-E and A-F.
///
/// It runs on rayon's pool, and takes some seconds for shogi.
///
/// ```
/// use shogi_reach::{count, shogi::Minishogi};
/// let counts = count::exact::<Minishogi>();
/// assert!(counts.a_f < counts.a_e);
/// ```
pub fn exact<V: Variant>() -> Exact {
    exact::count::<V, Int>(&Pace::parallel(&|_| ()))
}

/// Proves the tight bounds on the number of reachable positions of `V`.
///
/// It runs on rayon's pool, and takes about a minute on two cores for shogi. `progress` is told
/// the stage and the share of it that is done.
///
/// ```
/// use shogi_reach::{count, shogi::Minishogi};
/// let bounds = count::tight::<Minishogi>(|_, _| ());
/// assert!(bounds.lower < bounds.upper && bounds.upper < bounds.exact.a_f);
/// ```
pub fn tight<V: Variant>(progress: impl Fn(Stage, f64) + Sync) -> TightBounds {
    tight_watched::<V>(&progress, &Watch::new()).expect("nothing cancels it")
}

/// The same, or `None` if `watch` is cancelled.
pub(crate) fn tight_watched<V: Variant>(
    progress: &(dyn Fn(Stage, f64) + Sync),
    watch: &Watch,
) -> Option<TightBounds> {
    tight::prove::<V, Int>(progress, watch)
}
