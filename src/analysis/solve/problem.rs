//! What is asked about a diagram.

use serde::Deserialize;

use crate::games::Limits;
#[cfg(doc)]
use crate::games::MAX_PLIES;
use crate::notation::Mistake;
use crate::shogi::{Move, Square};

/// The most games that are listed.
const MAX_LISTED: usize = 10_000;
/// In MiB.
const LEAST_MEMORY: usize = 32;

/// What is asked about a diagram. Start from the default and set fields.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Problem {
    /// The length of the games, up to [`MAX_PLIES`]. By default the diagram's move number tells.
    pub plies: Option<u32>,
    /// Whether to take the least length that has a game. `plies` is then the most that is tried.
    pub shortest: bool,
    /// Squares whose pieces are assumed never to have moved.
    pub freeze: Vec<Square>,
    /// How many games to list, up to 10,000.
    pub listed: usize,
    /// The most bytes to use, 32 MiB or more. Too few cost time, and never correctness.
    pub memory: usize,
    /// How many nodes to use before giving up.
    pub max_nodes: Option<u64>,
    /// Stop once this many games are known. Two decide whether it is cooked.
    pub stop_after: Option<u64>,
    /// A game to the diagram, to start looking from and to compare the others with. By default the
    /// input's own moves. It is ignored unless it leads there.
    pub game: Option<Vec<Move>>,
}

impl Default for Problem {
    fn default() -> Self {
        let Limits { listed, memory, .. } = Limits::default();
        Self {
            plies: None,
            shortest: false,
            freeze: Vec::new(),
            listed,
            memory,
            max_nodes: None,
            stop_after: None,
            game: None,
        }
    }
}

impl Problem {
    pub(in crate::analysis) fn check(&self) -> Result<(), Mistake> {
        if self.listed > MAX_LISTED {
            Err(Mistake::TooManyListed { most: MAX_LISTED })
        } else if self.memory < LEAST_MEMORY << 20 {
            Err(Mistake::LittleMemory {
                mebibytes: LEAST_MEMORY,
            })
        } else {
            Ok(())
        }
    }
}
