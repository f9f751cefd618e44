//! The games that end in mate at one ply, without the positions that cannot lead to one in time.

mod attempt;
mod bound;
mod chase;
mod children;
mod defence;
mod escort;
mod graph;
mod packing;
mod pursuit;
mod repertoire;
mod search;
#[cfg(test)]
mod witnesses;

pub(crate) use chase::Chase;
pub(crate) use escort::{Escort, MoveSet};
pub use graph::MateGraph;

use super::{CensusError, Counts};
use crate::search::Watch;
use crate::shogi::{Bitboard, Position, Variant};
use pursuit::Pursuit;
use search::Search;

/// The mates after `plies`, of a king on one of these `squares`. `report` hears what share is done.
pub(super) fn count<V: Variant>(
    start: &Position<V>,
    plies: u32,
    squares: Bitboard,
    memory: usize,
    watch: &Watch,
    report: &(dyn Fn(f64) + Sync),
) -> Result<Counts, CensusError> {
    let mut counts = Counts::default();
    if plies == 0 || squares.is_empty() {
        counts.mate_positions = (start.is_mated() && squares.has(start.king(start.turn()))).into();
        counts.mates = counts.mate_positions.into();
        return Ok(counts);
    }
    let (pursuit, tick) = (&Pursuit::new(start, plies, squares, &[]), &|nodes| {
        watch.advance(nodes)
    });
    Search {
        report,
        ..Search::new(pursuit, &(), tick)
    }
    .run(memory, &mut |mates| {
        counts.mate_positions += mates.len() as u64;
        counts.mates += mates
            .iter()
            .map(|mate| u128::from(mate.games))
            .sum::<u128>();
    })?;
    Ok(counts)
}
