//! Games that lead to a position: a short one, or all those of an exact length.
//!
//! [`Solver`] is exhaustive, and prunes only by a proven bound. [`short_game`] may use any guess,
//! because its game is replayed.

mod beam;
mod bound;
mod count;
mod matching;
mod outlook;
mod plan;
mod route;
mod short;
mod solver;
mod squad;

pub use short::{Effort, ShortGame, short_game};
pub use solver::{Limits, MAX_PLIES, Solution, Solver};
