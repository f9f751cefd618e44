//! What proves: an exhaustive search, and the bounds that it prunes by. Nothing here guesses.

mod bound;
mod count;
mod matching;
mod meter;
mod scenario;
mod search;
mod squad;
mod table;
#[cfg(test)]
mod tests;

pub(super) use count::BATCHES;
pub(super) use matching::{Matching, NEVER};
pub(super) use search::{Drafts, Search};
pub(super) use squad::Squad;
pub(super) use table::{Games, Key};
