//! A census as a long run, with a checkpoint and shards.

use serde::{Deserialize, Serialize};

use super::layers::{Layers, PARTS};
use super::{CensusError, Counts, LEAST_MEMORY, mates};
use crate::runs::{Driver, Part, Plan, Progress, RunError};
use crate::shogi::{Bitboard, Geometry, Position, Variant, VariantName, attacks};

/// The way in which positions are split into batches.
pub(crate) const METHOD: u32 = 1;
/// Mates are split by where the king ends: where it began, on each square next to that, or further off.
const KING_BATCHES: u64 = 10;
/// The memory that is set aside for the program and for what the allocator keeps, in MiB.
const OVERHEAD: usize = 24;

/// What is counted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CensusPlan {
    pub method: u32,
    pub variant: VariantName,
    /// In SFEN.
    pub start: String,
    pub plies: u32,
    /// Whether only the mates of the last ply are.
    pub mates: bool,
}

impl Plan for CensusPlan {
    const KIND: &'static str = "census";

    /// For each ply that is counted.
    type Tally = Vec<Counts>;

    fn batches(&self) -> u64 {
        if self.mates {
            KING_BATCHES
        } else {
            PARTS.into()
        }
    }

    fn add(&self, tally: &mut Vec<Counts>, later: Vec<Counts>) {
        tally.resize(tally.len().max(later.len()), Counts::default());
        (tally.iter_mut().zip(later)).for_each(|(sum, counts)| *sum += counts);
    }
}

impl CensusPlan {
    /// Carries it out from `start`, which must be its own, within `memory` bytes.
    pub fn run<V: Variant, E: From<CensusError> + From<RunError> + Send>(
        &self,
        start: &Position<V>,
        memory: usize,
        driver: &Driver,
        report: &(dyn Fn(Progress) + Sync),
    ) -> Result<Part<Self>, E> {
        super::admit(start, self.plies)?;
        if memory < LEAST_MEMORY << 20 {
            return Err(CensusError::OutOfMemory.into());
        } else if let Some(part) = driver.finished(self)? {
            return Ok(part);
        }
        let (memory, plies, watch) = (memory - (OVERHEAD << 20), self.plies, &driver.watch);
        let tell = |part: &Part<Self>| report(part.progress());
        if !self.mates {
            report(Progress {
                done: 0,
                total: self.batches(),
            });
            let layers = Layers::new(start, plies, memory, watch)?;
            let batch = |part| {
                (0..=plies)
                    .map(|ply| Ok(layers.part(ply, part as u32)?))
                    .collect()
            };
            return driver.try_run(self, batch, tell);
        }
        let under_way = (driver.shard)
            .map_or(0..KING_BATCHES, |shard| shard.batches(KING_BATCHES))
            .count();
        if under_way as u64 == KING_BATCHES && driver.checkpoint.is_none() {
            // The batches would share much of their work, so with nothing to save they are done as one.
            let share = |share: f64| {
                report(Progress {
                    done: (1000.0 * share) as u64,
                    total: 1000,
                })
            };
            let counts = mates::count(start, plies, V::BOARD, memory, watch, &share)?;
            return driver.try_run(
                self,
                |batch| Ok(Vec::from_iter((batch == 0).then_some(counts))),
                |_| (),
            );
        }
        let memory = memory / rayon::current_num_threads().min(under_way.max(1));
        let batch = |batch| {
            let squares = king_squares(start, plies, batch);
            Ok(vec![mates::count(
                start,
                plies,
                squares,
                memory,
                watch,
                &|_| (),
            )?])
        };
        driver.try_run(self, batch, tell)
    }
}

fn king_squares<V: Variant>(start: &Position<V>, plies: u32, batch: u64) -> Bitboard {
    let king = start.king(start.turn_after(plies));
    let around = attacks::neighbours(king) & V::BOARD;
    match batch {
        0 => Bitboard::of(king),
        1 => V::BOARD.without(king) & !around,
        _ => around
            .into_iter()
            .skip(batch as usize - 2)
            .take(1)
            .collect(),
    }
}
