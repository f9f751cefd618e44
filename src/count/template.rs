//! Families of positions that fix the kings and say where each other piece may stand.

use super::engine::{Board, all_faces};
use crate::shogi::{Bitboard, Color, Kind, Piece, Position, Square, Variant};

#[derive(Clone)]
pub(super) struct Template {
    pub kings: [Square; 2],
    allowed: [Bitboard; 32],
}

impl Template {
    /// `allowed` must keep every piece off the kings' squares and off those where it has no move.
    pub fn new(kings: [Square; 2], allowed: impl Fn(Piece) -> Bitboard) -> Self {
        let mut template = Self {
            kings,
            allowed: [Bitboard::EMPTY; 32],
        };
        for piece in all_faces() {
            template.allowed[piece.index()] = allowed(piece);
        }
        template
    }

    pub fn allowed(&self, piece: Piece) -> Bitboard {
        self.allowed[piece.index()]
    }

    pub fn bar(&mut self, piece: Piece, square: Square) {
        self.allowed[piece.index()] &= !Bitboard::of(square);
    }

    /// Whether `position` fits, apart from the pieces on `ignored`.
    pub fn fits<V: Variant>(&self, position: &Position<V>, ignored: Bitboard) -> bool {
        let others = position.occupied() & !position.of_kind(Kind::King) & !ignored;
        Color::ALL.map(|color| position.king(color)) == self.kings
            && position
                .pieces_on(others)
                .all(|(square, piece)| self.allowed(piece).has(square))
    }

    /// The same family, for the engine to count.
    pub fn board(&self) -> Board {
        Self::board_of(self.kings, |piece| self.allowed(piece))
    }

    /// The positions with these `kings` in which each other piece stands where it is `allowed`.
    pub fn board_of([sente, gote]: [Square; 2], allowed: impl Fn(Piece) -> Bitboard) -> Board {
        let mut board = Board::new(gote, Bitboard::of(sente), allowed);
        board.put_king(sente);
        board
    }
}
