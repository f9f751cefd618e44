//! Where a piece is harmless, and how it is taken back off the board.

use crate::shogi::attacks::{attacks, sources};
use crate::shogi::{Bitboard, Color, Geometry, Kind, Move, Piece, Square, Variant};

/// The board as one travelling piece finds it.
#[derive(Clone, Copy)]
pub struct Terrain {
    /// The squares on which each side's king may stand meanwhile.
    pub posts: [Bitboard; 2],
    /// The empty squares that the piece may use and cross.
    pub open: Bitboard,
    /// The files that may still have a pawn on them, so that no other can appear there.
    pub pawn_files: Bitboard,
}

impl Terrain {
    /// Where `piece` may stand and would not attack the enemy king even on an empty board.
    pub fn harmless<V: Variant>(&self, piece: Piece) -> Bitboard {
        let squares = V::live(piece) & !(self.posts[0] | self.posts[1]);
        let posts = self.posts[!piece.color() as usize].into_iter();
        posts.fold(squares, |squares, king| {
            squares & !sources(piece, king, Bitboard::EMPTY)
        })
    }

    /// Where the unpromoted `piece` may reappear.
    fn landings<V: Variant>(&self, piece: Piece) -> Bitboard {
        let doubling = if piece.is_pawn() {
            self.pawn_files
        } else {
            Bitboard::EMPTY
        };
        self.harmless::<V>(piece) & !doubling
    }

    /// The squares that `piece` can reach from `starts`, which it has come to, by harmless moves
    /// and a last one that need not be.
    pub fn reach<V: Variant>(&self, piece: Piece, starts: Bitboard) -> Bitboard {
        let stops = self.open & self.harmless::<V>(piece);
        let (mut reached, mut fresh) = (starts, starts);
        while !fresh.is_empty() {
            let next = (fresh & stops).into_iter();
            fresh =
                next.fold(reached, |all, from| all | attacks(piece, from, !self.open)) ^ reached;
            reached |= fresh;
        }
        reached
    }

    /// Squares from which the promoted `piece` has an exit, all found at once. It misses the
    /// exits that come back to their first square.
    pub fn exits<V: Variant>(&self, piece: Piece) -> Bitboard {
        let (plain, zone) = (piece.unpromoted(), V::zone(piece.color()));
        let promotions = (self.open & self.landings::<V>(plain))
            .into_iter()
            .map(|from| {
                attacks(plain, from, !self.open) & if zone.has(from) { V::BOARD } else { zone }
            });
        self.reach::<V>(piece, promotions.fold(Bitboard::EMPTY, |a, b| a | b))
    }

    /// The squares from which `piece` on `to` can have come by promoting. `open` are empty.
    pub fn promoted_from<V: Variant>(&self, piece: Piece, to: Square, open: Bitboard) -> Bitboard {
        let (plain, zone) = (piece.unpromoted(), V::zone(piece.color()));
        let origins = sources(plain, to, !open) & open & self.landings::<V>(plain);
        origins & if zone.has(to) { V::BOARD } else { zone }
    }

    /// The moves that brought `piece` to `square` from the hand, last first: moves from harmless
    /// squares, a promotion and a drop.
    pub fn exit<V: Variant>(&self, piece: Piece, square: Square) -> Option<Vec<Move>> {
        let kind = piece.kind();
        if !piece.is_promoted() {
            return Some(vec![Move::Drop { kind, to: square }]);
        }
        let open = self.open.with(square);
        let origin = |to| self.promoted_from::<V>(piece, to, open).first();
        let (mut moves, to) = self.walk::<V>(piece, square, |to| origin(to).is_some())?;
        moves.extend(promotion(kind, origin(to)?, to));
        Some(moves)
    }

    /// The fewest moves from harmless squares that brought `piece` to `square` from one that is a
    /// `goal`, last first, and that square.
    pub fn walk<V: Variant>(
        &self,
        piece: Piece,
        square: Square,
        goal: impl Fn(Square) -> bool,
    ) -> Option<(Vec<Move>, Square)> {
        let open = self.open.with(square);
        let origins = |to| sources(piece, to, !open);
        let mut unseen = self.open.without(square) & self.harmless::<V>(piece);
        let mut layers = vec![Bitboard::of(square)];
        let end = loop {
            let layer = layers.last()?.into_iter();
            if let Some(end) = layers.last()?.into_iter().find(|&square| goal(square)) {
                break end;
            }
            let next = layer.fold(Bitboard::EMPTY, |all, to| all | origins(to)) & unseen;
            next.first()?;
            unseen ^= next;
            layers.push(next);
        };
        let (mut moves, mut from) = (Vec::new(), end);
        for layer in layers.into_iter().rev().skip(1) {
            let to = layer.into_iter().find(|&to| origins(to).has(from))?;
            moves.push(step(from, to));
            from = to;
        }
        moves.reverse();
        Some((moves, end))
    }

    /// The same while the king of `color` may also stand on `spare`.
    pub fn sparing(mut self, color: Color, spare: Square) -> Self {
        self.posts[color as usize] |= Bitboard::of(spare);
        self.open = self.open.without(spare);
        self
    }
}

/// A move without promotion.
pub fn step(from: Square, to: Square) -> Move {
    Move::Board {
        from,
        to,
        promote: false,
    }
}

/// A move with promotion, and before it the drop of the piece.
pub fn promotion(kind: Kind, from: Square, to: Square) -> [Move; 2] {
    let promote = true;
    [
        Move::Board { from, to, promote },
        Move::Drop { kind, to: from },
    ]
}
