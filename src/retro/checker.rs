//! Verdicts.

use std::sync::{Arc, OnceLock};

use super::{bridge::Bridge, opening::Opening, retraction::Retraction};
use crate::search::{HashTable, NoTable, Outcome, Report, Watch, search_watched};
use crate::shogi::{Fault, Position, Setup, UnMove, Variant, fault};

/// How many positions one check may expand, unless told otherwise.
pub const DEFAULT_MAX_NODES: u64 = 2_000_000;

/// The budget of a first attempt: about three times what a crowded board needs.
const FIRST_ATTEMPT: u64 = 400;

/// Whether legal play from the start leads to a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Verdict {
    /// It does.
    Reachable,
    /// It does not: every history was followed to its end.
    Unreachable,
    /// The budget ran out, or the search was cancelled.
    Unknown,
}

impl<M> From<&Outcome<M>> for Verdict {
    fn from(outcome: &Outcome<M>) -> Self {
        match outcome {
            Outcome::Found(_) => Self::Reachable,
            Outcome::Exhausted => Self::Unreachable,
            Outcome::OutOfBudget => Self::Unknown,
        }
    }
}

/// A verdict and its cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The verdict.
    pub verdict: Verdict,
    /// The number of positions expanded.
    pub nodes: u64,
}

/// Decides reachability from one start. Build it once; clones are cheap, and threads can share it.
#[derive(Clone, Debug)]
pub struct Checker<V> {
    pub(super) origin: Arc<Origin<V>>,
    max_nodes: u64,
    watch: Watch,
}

/// What is worked out once for a start.
#[derive(Debug)]
pub(super) struct Origin<V> {
    start: Position<V>,
    pieces: [u8; 7],
    pub bridge: Option<Bridge<V>>,
    pub opening: OnceLock<Opening>,
}

impl<V: Variant> Checker<V> {
    /// A checker for even games.
    pub fn new() -> Self {
        Self::from_start(Position::start())
    }

    /// A checker for games from `start`, such as a handicap.
    pub fn from_start(start: Position<V>) -> Self {
        Self {
            origin: Arc::new(Origin {
                pieces: start.piece_set(),
                bridge: Bridge::build(&start),
                opening: OnceLock::new(),
                start,
            }),
            watch: Watch::default(),
            max_nodes: DEFAULT_MAX_NODES,
        }
    }

    /// Sets how many positions one check may expand. Each takes up to 400 bytes.
    #[must_use]
    pub fn with_max_nodes(self, max_nodes: u64) -> Self {
        Self { max_nodes, ..self }
    }

    /// Lets `watch` follow and cancel its searches.
    #[must_use]
    pub fn with_watch(self, watch: Watch) -> Self {
        Self { watch, ..self }
    }

    pub(crate) fn watch(&self) -> &Watch {
        &self.watch
    }

    /// How many positions one check may expand.
    pub fn max_nodes(&self) -> u64 {
        self.max_nodes
    }

    /// The position that games start from.
    pub fn start(&self) -> &Position<V> {
        &self.origin.start
    }

    /// Whether every position with bare kings was shown to be reachable from this start. If not,
    /// a check has to go all the way back to the start, which suits only tiny boards.
    pub fn bare_kings_connect(&self) -> bool {
        self.origin.bridge.is_some()
    }

    /// Validates `setup` against the pieces of the start. Any fault makes it unreachable.
    pub fn validate(&self, setup: &Setup) -> Result<Position<V>, Vec<Fault>> {
        fault::validate(setup, Some(self.origin.pieces))
    }

    /// Decides whether `position` is reachable.
    pub fn check(&self, position: &Position<V>) -> Finding {
        let Report { outcome, nodes } = self.retrace(position);
        let verdict = Verdict::from(&outcome);
        Finding { verdict, nodes }
    }

    /// Searches for un-moves from `position` to one that is known to be reachable.
    ///
    /// A depth-first search can lose itself behind one bad early choice, so it starts afresh
    /// with another move order and a larger budget. Each attempt is a complete search.
    pub(crate) fn retrace(&self, position: &Position<V>) -> Report<UnMove> {
        if position.piece_set() != self.origin.pieces {
            return Report {
                outcome: Outcome::Exhausted,
                nodes: 0,
            };
        }
        let (mut spent, mut allowance, mut attempt) = (0, FIRST_ATTEMPT, 0);
        loop {
            let left = self.max_nodes - spent;
            let budget = if left / 4 < allowance {
                left
            } else {
                allowance
            };
            let mut retraction = Retraction::new(
                position.clone(),
                self.start(),
                self.bare_kings_connect(),
                attempt,
            );
            let Report { outcome, nodes } = if attempt == 0 && budget < left {
                // Nearly every position falls to a straight run of progress, which needs no table.
                search_watched(&mut retraction, &mut NoTable, budget, &self.watch)
            } else {
                search_watched(
                    &mut retraction,
                    &mut HashTable::new(usize::MAX),
                    budget,
                    &self.watch,
                )
            };
            spent += nodes;
            if outcome != Outcome::OutOfBudget || budget == left || self.watch.is_cancelled() {
                return Report {
                    outcome,
                    nodes: spent,
                };
            }
            allowance += allowance / 2;
            attempt += 1;
        }
    }
}

impl<V: Variant> Default for Checker<V> {
    fn default() -> Self {
        Self::new()
    }
}
