//! All the mates at one ply, as a graph of positions.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::pursuit::Pursuit;
use super::search::{ALL_TAGS, HANDFUL, Search};
use crate::census::CensusError;
use crate::census::key::Key;
use crate::search::{Watch, lock};
use crate::shogi::{Geometry, Move, Position, Variant};

/// Every game that ends in mate at one ply. A node is a position at a ply of such a game, and a path
/// from the start is a game.
///
/// ```
/// use shogi_reach::census::MateGraph;
/// use shogi_reach::{search::Watch, shogi::{Position, Shogi}};
///
/// let graph = MateGraph::new(&Position::<Shogi>::start(), 7, 1 << 28, &Watch::new())?;
/// assert_eq!((graph.games().count(), graph.positions(7)), (29, 11));
/// # Ok::<(), shogi_reach::census::CensusError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MateGraph {
    /// By ply, the last included.
    pub(super) layers: Vec<Layer>,
}

/// The nodes of one ply.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Layer {
    /// By node: where its edges end.
    pub ends: Vec<u32>,
    /// A move, and the node of the next ply that it leads to.
    pub edges: Vec<(Move, u32)>,
}

impl Layer {
    fn edges(&self, node: u32) -> &[(Move, u32)] {
        let first = node
            .checked_sub(1)
            .map_or(0, |before| self.ends[before as usize]);
        &self.edges[first as usize..self.ends[node as usize] as usize]
    }
}

impl MateGraph {
    /// Searches for the mates after `plies`, on rayon's current pool and within `memory` bytes.
    pub fn new<V: Variant>(
        start: &Position<V>,
        plies: u32,
        memory: usize,
        watch: &Watch,
    ) -> Result<Self, CensusError> {
        Self::reporting(start, plies, memory, watch, &|_| ())
    }

    /// The same, while `report` hears what share of the work is done.
    pub(crate) fn reporting<V: Variant>(
        start: &Position<V>,
        plies: u32,
        memory: usize,
        watch: &Watch,
        report: &(dyn Fn(f64) + Sync),
    ) -> Result<Self, CensusError> {
        /// The share that goes to finding the mates. The rest goes to linking the positions.
        const SEARCH: f64 = 0.7;
        crate::census::admit(start, plies)?;
        let pursuit = &Pursuit::new(start, plies, V::BOARD, &[]);
        // By ply: the positions that the bound lets through, and at the last the mates.
        let candidates = Mutex::new(vec![Vec::new(); plies as usize + 1]);
        let keep = &|ply: u32, keys: &[Key]| {
            let mut candidates = lock(&candidates);
            candidates[ply as usize].extend_from_slice(keys);
            let bytes = candidates.iter().map(Vec::len).sum::<usize>() * size_of::<Key>();
            if bytes > memory / 2 {
                Err(CensusError::OutOfMemory)
            } else {
                Ok(())
            }
        };
        let mut alive = Vec::new();
        if plies > 0 {
            let (tick, report) = (&|nodes| watch.advance(nodes), &|share| {
                report(SEARCH * share)
            });
            let search = Search {
                report,
                keep: Some(keep),
                ..Search::new(pursuit, &(), tick)
            };
            search.run(memory / 2, &mut |mates| {
                alive.extend(mates.iter().map(|mate| mate.key))
            })?;
        } else if start.is_mated() {
            alive.push(Key::new(start, 0));
        }
        let mut candidates = candidates
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner);
        for keys in &mut candidates {
            keys.sort_unstable();
            keys.dedup();
        }
        let (all, mut linked) = (candidates.iter().map(Vec::len).sum::<usize>(), 0);
        let mut layers = vec![Layer {
            ends: vec![0; alive.len()],
            edges: Vec::new(),
        }];
        for ply in (0..plies).rev() {
            let (keys, mut layer) = (
                std::mem::take(&mut candidates[ply as usize]),
                Layer::default(),
            );
            let link = |keys: &[Key]| {
                let (mut pursuer, mut edges) = (pursuit.pursuer(), Vec::new());
                for key in keys.iter().take_while(|_| watch.advance(1)) {
                    pursuer.expand(key, ply, &ALL_TAGS, &mut |played, [_, after], tag| {
                        edges.extend(
                            alive
                                .binary_search(&Key::new(after, tag))
                                .map(|node| (*key, played, node as u32)),
                        );
                    });
                }
                edges
            };
            let mut parents = Vec::new();
            for handfuls in keys.chunks(64 * HANDFUL) {
                let edges: Vec<_> = handfuls.par_chunks(HANDFUL).flat_map_iter(link).collect();
                linked += handfuls.len();
                report(SEARCH + (1.0 - SEARCH) * linked as f64 / all as f64);
                for edges in edges.chunk_by(|a, b| a.0 == b.0) {
                    parents.push(edges[0].0);
                    layer
                        .edges
                        .extend(edges.iter().map(|&(_, played, node)| (played, node)));
                    layer.ends.push(
                        layer
                            .edges
                            .len()
                            .try_into()
                            .map_err(|_| CensusError::OutOfMemory)?,
                    );
                }
            }
            alive = parents;
            layers.push(layer);
        }
        layers.reverse();
        if watch.is_cancelled() {
            Err(CensusError::Cancelled)
        } else {
            Ok(Self { layers })
        }
    }

    /// How many positions the games pass through at `ply`.
    pub fn positions(&self, ply: u32) -> usize {
        self.layers
            .get(ply as usize)
            .map_or(0, |layer| layer.ends.len())
    }

    /// The moves from a node of `ply`, each with the node that it leads to. The start is node 0.
    pub(crate) fn edges(&self, ply: u32, node: u32) -> &[(Move, u32)] {
        self.layers[ply as usize].edges(node)
    }

    /// The games, one at a time.
    pub fn games(&self) -> impl Iterator<Item = Vec<Move>> + '_ {
        let mut pending = Vec::from_iter((self.positions(0) > 0).then(|| (Vec::new(), 0)));
        std::iter::from_fn(move || {
            loop {
                let (game, node): (Vec<Move>, _) = pending.pop()?;
                if game.len() + 1 == self.layers.len() {
                    return Some(game);
                }
                let edges = self.layers[game.len()].edges(node).iter().rev();
                pending
                    .extend(edges.map(|&(played, next)| ([&game, &[played][..]].concat(), next)));
            }
        })
    }
}
