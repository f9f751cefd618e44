//! The winner's last two moves. They are worked out once for all the positions in which his pieces
//! stand alike, and only as far as those need.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::attempt::{Attempt, Force, Surroundings};
use crate::shogi::{Bitboard, Color, Geometry, Kind, Piece, Position, Square, Variant, attacks};

/// The last move but one.
#[derive(Clone, Copy)]
pub(super) struct Preparation {
    pub from: Option<Square>,
    pub to: Square,
    /// As it is after the move.
    pub piece: Piece,
    /// The squares that the loser must be off.
    pub path: Bitboard,
}

impl Preparation {
    /// The winner's pieces after it, but for what it captures.
    pub fn after<V: Variant>(&self, position: &Position<V>) -> Position<V> {
        let mut after = position.clone();
        match self.from {
            Some(from) => _ = after.take(from),
            None => *after.hand_mut(self.piece.color(), self.piece.kind()) -= 1,
        }
        after.take(self.to);
        after.put(self.to, self.piece);
        after
    }
}

/// Where the attempts after a preparation are listed.
#[derive(Clone, Default)]
struct Sequels {
    /// With the pieces that are held now, and where those begin that are there without it too.
    held: Option<(Range<u32>, u32)>,
    /// By kind: with a piece that it captures.
    gained: [Option<Range<u32>>; 7],
}

pub(super) struct Repertoire<'a> {
    pub near: &'a Surroundings<'a>,
    pub winner: Color,
    pub soft: Bitboard,
    pub preparations: Vec<Preparation>,
    sequels: Vec<Sequels>,
    attempts: Vec<Attempt>,
    /// Those that need no preparation. They are listed first.
    ready: FxHashSet<Attempt>,
    ready_count: usize,
}

impl<'a> Repertoire<'a> {
    /// The `capturable` pieces of the winner's may be captured before he moves.
    pub fn new<V: Variant>(
        position: &Position<V>,
        near: &'a Surroundings<'a>,
        winner: Color,
        capturable: Bitboard,
    ) -> Self {
        let (own, mut preparations) = (position.side(winner), Vec::new());
        for (from, piece) in position.pieces_on(own) {
            let targets = attacks::attacks(piece, from, own) & (!own | capturable);
            for (piece, targets) in attacks::faces::<V>(piece, from, targets) {
                preparations.extend(targets.into_iter().map(|to| Preparation {
                    from: Some(from),
                    to,
                    piece,
                    path: attacks::between(from, to),
                }));
            }
        }
        for kind in Kind::IN_HAND
            .into_iter()
            .filter(|&kind| position.hand(winner, kind) > 0)
        {
            let piece = Piece::new(winner, kind);
            preparations.extend((V::live(piece) & !own).into_iter().map(|to| Preparation {
                from: None,
                to,
                piece,
                path: Bitboard::of(to),
            }));
        }
        let (soft, mut attempts) = (capturable | near.ends, Vec::new());
        Force::new(position, near, winner, soft).attempts(&mut attempts);
        Self {
            near,
            winner,
            soft,
            sequels: vec![Sequels::default(); preparations.len()],
            preparations,
            ready: attempts.iter().copied().collect(),
            ready_count: attempts.len(),
            attempts,
        }
    }

    /// The attempts that need no preparation.
    pub fn ready(&self) -> &[Attempt] {
        &self.attempts[..self.ready_count]
    }

    /// The attempts after a preparation: all, or only those that are not among the ready ones.
    #[inline]
    pub fn sequels<V: Variant>(
        &mut self,
        position: &Position<V>,
        index: usize,
        all: bool,
    ) -> &[Attempt] {
        if self.sequels[index].held.is_none() {
            let listed = self.list(position, index, None);
            let attempts = &mut self.attempts[listed.start as usize..];
            attempts.sort_by_cached_key(|attempt| self.ready.contains(attempt));
            let new = attempts.partition_point(|attempt| !self.ready.contains(attempt));
            self.sequels[index].held = Some((listed.clone(), listed.start + new as u32));
        }
        let (listed, stale) = self.sequels[index].held.clone().unwrap_or_default();
        &self.attempts[listed.start as usize..if all { listed.end } else { stale } as usize]
    }

    /// The attempts that drop the piece of this `kind` that a preparation captures.
    pub fn drops<V: Variant>(
        &mut self,
        position: &Position<V>,
        index: usize,
        kind: Kind,
    ) -> &[Attempt] {
        if self.sequels[index].gained[kind as usize].is_none() {
            self.sequels[index].gained[kind as usize] =
                Some(self.list(position, index, Some(kind)));
        }
        let listed = self.sequels[index].gained[kind as usize]
            .clone()
            .unwrap_or_default();
        &self.attempts[listed.start as usize..listed.end as usize]
    }

    #[cold]
    fn list<V: Variant>(
        &mut self,
        position: &Position<V>,
        index: usize,
        gained: Option<Kind>,
    ) -> Range<u32> {
        let (after, first) = (
            self.preparations[index].after(position),
            self.attempts.len(),
        );
        let force = Force::new(&after, self.near, self.winner, self.soft);
        match gained {
            Some(kind) => force.drops(kind, &mut self.attempts),
            None => force.attempts(&mut self.attempts),
        }
        first as u32..self.attempts.len() as u32
    }
}
