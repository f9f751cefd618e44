//! A piece that was put back on the board, and whose kind is still open.

use crate::shogi::{Bitboard, Color, Kind, Piece, Square, attacks};

/// It is one of a set of pieces of one colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Stone {
    pub square: Square,
    pub color: Color,
    /// A bit for each kind, and a byte for unpromoted and for promoted pieces.
    forms: [u8; 2],
}

impl Stone {
    /// The stone that is any of `pieces`, unless there is none.
    pub fn new(square: Square, pieces: impl IntoIterator<Item = Piece>) -> Option<Self> {
        let (mut color, mut forms) = (None, [0; 2]);
        for piece in pieces {
            forms[usize::from(piece.is_promoted())] |= 1 << piece.kind() as u8;
            color = Some(piece.color());
        }
        color.map(|color| Self {
            square,
            color,
            forms,
        })
    }

    pub fn pieces(self) -> impl Iterator<Item = Piece> {
        let mut left = u16::from_le_bytes(self.forms);
        std::iter::from_fn(move || {
            let bit = (left != 0).then(|| left.trailing_zeros() as usize)?;
            left &= left - 1;
            let plain = Piece::new(self.color, Kind::ALL[bit % 8]);
            Some(plain.promoted().filter(|_| bit >= 8).unwrap_or(plain))
        })
    }

    /// A bit for each kind that it may be.
    pub fn kinds(self) -> u8 {
        self.forms[0] | self.forms[1]
    }

    /// The part of it that attacks `king`, and the part that does not.
    pub fn split(self, king: Square, occupied: Bitboard) -> (Option<Self>, Option<Self>) {
        let checks = |&piece: &Piece| attacks::attacks(piece, self.square, occupied).has(king);
        let checking = Self::new(self.square, self.pieces().filter(checks));
        let taken = checking.map_or([0; 2], |stone| stone.forms);
        let forms = [0, 1].map(|side| self.forms[side] & !taken[side]);
        (
            checking,
            (forms != [0; 2]).then_some(Self { forms, ..self }),
        )
    }
}
