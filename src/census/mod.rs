//! Exact counts of the games, positions and mates at each ply. docs/research/census.md has the methods.
//!
//! [`Analysis::census`](crate::analysis::Analysis::census) gives the figures for any variant and
//! start, and a [`MateGraph`] the mating games themselves.

mod counts;
mod entry;
mod key;
mod layers;
mod mates;
mod run;
#[cfg(test)]
mod tests;

pub(crate) use counts::Counts;
pub use mates::MateGraph;
pub(crate) use mates::{Chase, Escort, MoveSet};
pub(crate) use run::{CensusPlan, METHOD};

use crate::games::MAX_PLIES;
use crate::shogi::{Position, Variant};
use crate::stats::Stream;

/// The least memory for a census, in MiB.
pub(crate) const LEAST_MEMORY: usize = 64;

/// Why there is no count. It displays in English.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CensusError {
    /// The watch was cancelled.
    Cancelled,
    /// The memory allowed is under the least, or too little for this count.
    OutOfMemory,
    /// It has 2⁶⁴ games or more, or is likely to.
    TooManyGames,
    /// It has more than [`MAX_PLIES`].
    TooManyPlies,
    /// Its record is of this method, which this release does not know.
    Method(u32),
    /// Its record does not hold a count for each ply.
    Incomplete,
}

/// Refuses at once what would overflow only after days. The product of the numbers of moves along a
/// random game is on average the number of games, as Knuth showed.
fn admit<V: Variant>(start: &Position<V>, plies: u32) -> Result<(), CensusError> {
    const GAMES: u32 = 256;
    if plies > MAX_PLIES {
        return Err(CensusError::TooManyPlies);
    }
    let random = &mut Stream::new(0, 0, 0);
    let product = |_| {
        let mut position = start.clone();
        (0..plies).fold(1.0, |games, _| {
            let moves = position.legal_moves();
            if !moves.is_empty() {
                position.make(moves[random.below(moves.len() as u64) as usize]);
            }
            games * moves.len() as f64
        })
    };
    let games = (0..GAMES).map(product).sum::<f64>() / f64::from(GAMES);
    if games < u64::MAX as f64 {
        Ok(())
    } else {
        Err(CensusError::TooManyGames)
    }
}
