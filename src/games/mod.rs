//! Games that lead to a position: a short one, or all those of an exact length.
//!
//! [`Solver`]'s counts and [`Prover`]'s claims about lengths come from an exhaustive search, which
//! prunes only by proven bounds. To find a game both may use any guess, because the game is replayed.

mod best;
mod comparison;
mod cook;
mod ending;
mod exact;
mod finds;
mod heuristic;
mod list;
mod map;
mod prover;
mod run;
mod solver;
mod superseded;

pub use comparison::{Comparison, Cooks};
pub(crate) use ending::Ending;
pub(crate) use list::{Branching, Listing};
pub use prover::{Effort, Prover};
pub(crate) use run::{CountPlan, METHOD};
pub use solver::{Limits, MAX_PLIES, Solution, Solver};
#[allow(deprecated)]
pub use superseded::{ShortGame, short_game};

pub use crate::retro::Proof;

/// The longest game that is searched for.
const LONGEST: usize = 180;
