//! The moves that may lead to a mate at one ply.

use std::ops::Range;

use super::bound::{Bound, Goal};
use super::escort::MoveSet;
use crate::census::key::{Half, Key};
use crate::shogi::{Bitboard, Color, Move, Position, Variant};

/// The bound is first applied with this many plies left.
pub(super) const BOUNDED_PLIES: u32 = 4;

/// The mates that are looked for: at a ply, of a king on some squares.
pub(super) struct Pursuit<'a, V> {
    pub start: &'a Position<V>,
    pub plies: u32,
    goal: Goal<'a>,
    /// By ply, from the first, unless all moves are.
    allowed: &'a [MoveSet],
}

impl<'a, V: Variant> Pursuit<'a, V> {
    /// `plies` is at least 1.
    pub fn new(
        start: &'a Position<V>,
        plies: u32,
        squares: Bitboard,
        allowed: &'a [MoveSet],
    ) -> Self {
        Self {
            start,
            plies,
            goal: Goal::new::<V>(start.turn_after(plies), squares, allowed.last()),
            allowed,
        }
    }

    /// Whose tag a position has in a list for `ply`.
    ///
    /// It is the side that has moved, so that neighbours in a list have children in common. Where the
    /// bound works with the winner's pieces it is he.
    fn tagged(&self, ply: u32) -> Color {
        let has_moved = ply + BOUNDED_PLIES != self.plies + 1;
        self.start.turn_after(ply + u32::from(has_moved))
    }

    /// The key of `position` in a list for `ply`.
    pub fn key(&self, position: &Position<V>, ply: u32) -> Key {
        Key::new(position, Half::of(position, self.tagged(ply)).tag())
    }

    pub fn pursuer(&self) -> Pursuer<'_, V> {
        Pursuer {
            pursuit: self,
            bound: Bound::new(&self.goal),
            moves: Vec::new(),
        }
    }
}

/// One thread's share of a pursuit.
pub(super) struct Pursuer<'a, V> {
    pursuit: &'a Pursuit<'a, V>,
    bound: Bound<'a>,
    moves: Vec<Move>,
}

impl<V: Variant> Pursuer<'_, V> {
    /// Visits each move from a position at `ply` that a mate may follow, with the positions around it
    /// and the tag of the second, if that is one of these `tags`. A move to the last ply does mate.
    pub fn expand(
        &mut self,
        key: &Key,
        ply: u32,
        tags: &Range<u32>,
        visit: &mut impl FnMut(Move, [&Position<V>; 2], u32),
    ) {
        let Pursuit {
            start,
            plies,
            goal,
            allowed,
        } = self.pursuit;
        let (position, left) = (key.position::<V>(start.turn_after(ply)), plies - ply);
        self.bound
            .wanted(&position, left)
            .list(&position, &mut self.moves);
        if self.moves.is_empty() {
            return;
        }
        let side = self.pursuit.tagged(ply + 1);
        let (half, is_waiting) = (Half::of(&position, side), side != position.turn());
        let is_allowed = |played: Move| {
            allowed.get(ply as usize).is_none_or(|allowed| {
                let face = position.piece_moved(played).after(played);
                allowed.targets(face, played.from()).has(played.to())
            })
        };
        let mut after = position.clone();
        for played in self.moves.drain(..) {
            let tag = match (is_waiting, position.piece_at(played.to())) {
                (false, _) => half.after(&position, played).tag(),
                (true, Some(victim)) => half.without(played.to(), victim).tag(),
                (true, None) => half.tag(),
            };
            if tags.contains(&tag) && is_allowed(played) {
                let last = after.make(played);
                if goal.is_in_reach(&after, left - 1) && (left > 1 || after.is_mated()) {
                    visit(played, [&position, &after], tag);
                }
                after.unmake(last);
            }
        }
    }
}
