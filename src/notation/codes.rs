//! The two-letter names that CSA and JKF give to pieces.

use crate::shogi::{Color, Piece};

/// The pieces by [`Piece::index`].
const CODES: [&str; 15] = [
    "FU", "KY", "KE", "GI", "KI", "KA", "HI", "OU", "TO", "NY", "NK", "NG", "", "UM", "RY",
];

pub(super) fn code(piece: Piece) -> &'static str {
    CODES[piece.index() % 16]
}

pub(super) fn from_code(color: Color, code: &str) -> Option<Piece> {
    let index = CODES
        .iter()
        .position(|&known| known == code && !code.is_empty())?;
    Some(Piece::of_face(color, index))
}
