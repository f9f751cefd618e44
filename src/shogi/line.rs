//! Whole lines of play, whose moves are known to be legal.

use rustc_hash::FxHashMap;

use super::{Move, Position, Variant};

impl<V: Variant> Position<V> {
    /// The position that `game` ends on.
    pub(crate) fn after(&self, game: &[Move]) -> Self {
        let mut position = self.clone();
        game.iter().for_each(|&played| _ = position.make(played));
        position
    }

    /// Every position of `game`, the first and last included.
    pub(crate) fn along(&self, game: &[Move]) -> Vec<Self> {
        let mut position = self.clone();
        let later = game.iter().map(|&played| {
            position.make(played);
            position.clone()
        });
        std::iter::once(self.clone()).chain(later).collect()
    }

    /// `game` without whatever lies between two visits to a position.
    pub(crate) fn without_loops(&self, game: &[Move]) -> Vec<Move> {
        let positions = self.along(game);
        let last_visit: FxHashMap<_, _> = positions.iter().zip(0..).collect();
        let (mut kept, mut ply) = (Vec::new(), last_visit[self]);
        while let Some(&played) = game.get(ply) {
            kept.push(played);
            ply = last_visit[&positions[ply + 1]];
        }
        kept
    }
}
