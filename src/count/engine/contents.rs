//! Sets of what a square can hold, and the same sets as sums of variables.

use std::ops::{BitAnd, BitOr, Not};

use super::monomial::{Polynomial, Var};
use crate::shogi::{Color, Kind, Piece};

/// Whether `piece` moves as a gold.
pub fn is_gold_like(piece: Piece) -> bool {
    piece.kind() == Kind::Gold || piece.is_promoted() && piece.kind() < Kind::Gold
}

/// Every piece of `color` but the king, in each of its faces.
pub fn faces(color: Color) -> impl Iterator<Item = Piece> {
    (Kind::IN_HAND.into_iter())
        .map(move |kind| Piece::new(color, kind))
        .flat_map(|piece| [Some(piece), piece.promoted()])
        .flatten()
}

/// The faces of both sides.
pub fn all_faces() -> impl Iterator<Item = Piece> {
    Color::ALL.into_iter().flat_map(faces)
}

/// A set of pieces, which may also have "nothing" in it. There is a bit for each piece's index.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Contents(u32);

impl Contents {
    /// The set that no square fits.
    pub const VOID: Self = Self(0);
    /// An empty square. Its bit would be that of a promoted king.
    pub const NOTHING: Self = Self(1 << 15);

    pub fn of(piece: Piece) -> Self {
        Self(1 << piece.index())
    }

    pub fn king(color: Color) -> Self {
        Self::of(Piece::new(color, Kind::King))
    }

    /// The pieces other than kings that are a `member`.
    pub fn matching(member: impl Fn(Piece) -> bool) -> Self {
        (all_faces().filter(|&piece| member(piece))).fold(Self::VOID, |set, p| set | Self::of(p))
    }

    pub fn has(self, piece: Piece) -> bool {
        self & Self::of(piece) != Self::VOID
    }

    /// The sum that counts its members, apart from unpromoted pawns and gote's king.
    pub(super) fn sum(self) -> Polynomial {
        let mut terms = Vec::new();
        for piece in all_faces().filter(|&piece| self.has(piece) && !piece.is_pawn()) {
            match Var::of_kind(piece.kind()) {
                Some(var) => terms.push((var, 1)),
                // A gold is a gold-like piece that is none of the four promoted ones.
                None => {
                    terms.push((Var::GoldLike, 1));
                    terms
                        .extend([Var::Pawn, Var::Lance, Var::Knight, Var::Silver].map(|v| (v, -1)));
                }
            }
        }
        for (content, var) in [
            (Self::NOTHING, Var::Empty),
            (Self::king(Color::Sente), Var::King),
        ] {
            terms.push((var, i64::from(self & content != Self::VOID)));
        }
        (terms.into_iter().map(|(var, c)| (var.into(), c))).collect()
    }
}

impl BitAnd for Contents {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Contents {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// The complement has bits that are no piece's, which count as nothing.
impl Not for Contents {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}
