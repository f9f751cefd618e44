//! Moves and un-moves as values.

use std::{fmt, str::FromStr};

use serde::Serialize;
use serde_with::{DeserializeFromStr, SerializeDisplay};

use super::{Bitboard, Kind, Piece, Square};

/// A move. It is written and read in USI notation, such as `7g7f`, `8h2b+` or `P*5e`.
///
/// ```
/// let played: shogi_reach::shogi::Move = "8h2b+".parse()?;
/// assert_eq!(played.to().to_string(), "2b");
/// # Ok::<(), shogi_reach::shogi::InvalidMove>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, SerializeDisplay, DeserializeFromStr)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string"))]
pub enum Move {
    /// A move on the board.
    Board {
        /// Where the piece stood.
        from: Square,
        /// Where it goes.
        to: Square,
        /// Whether it promotes.
        promote: bool,
    },
    /// A drop from the hand.
    Drop {
        /// What is dropped.
        kind: Kind,
        /// Where it goes.
        to: Square,
    },
}

impl Move {
    /// The square on which the piece ends.
    #[inline(always)]
    pub fn to(self) -> Square {
        let (Self::Board { to, .. } | Self::Drop { to, .. }) = self;
        to
    }

    /// The square that the piece leaves, unless it is dropped.
    #[inline(always)]
    pub fn from(self) -> Option<Square> {
        match self {
            Self::Board { from, .. } => Some(from),
            Self::Drop { .. } => None,
        }
    }

    /// Whether it leaves or enters one of these `squares`.
    pub(crate) fn touches(self, squares: Bitboard) -> bool {
        squares.has(self.to()) || self.from().is_some_and(|from| squares.has(from))
    }
}

impl Piece {
    /// This piece once it has made the legal move `played`.
    #[inline(always)]
    pub(crate) fn after(self, played: Move) -> Self {
        let promotes = matches!(played, Move::Board { promote: true, .. });
        self.promoted().filter(|_| promotes).unwrap_or(self)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Board { from, to, promote } => {
                write!(f, "{from}{to}{}", if promote { "+" } else { "" })
            }
            Self::Drop { kind, to } => write!(f, "{}*{to}", kind.letter()),
        }
    }
}

/// Text that is no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct InvalidMove;

impl FromStr for Move {
    type Err = InvalidMove;

    /// Letters may be in either case, and `=` may mark a promotion that is declined.
    fn from_str(text: &str) -> Result<Self, InvalidMove> {
        let square =
            |text: Option<&str>| text.and_then(|text| text.parse().ok()).ok_or(InvalidMove);
        let to = square(text.get(2..4))?;
        match *text.as_bytes() {
            [letter, b'*', _, _] => {
                let kind = Kind::from_letter(letter.into()).ok_or(InvalidMove)?;
                Ok(Self::Drop { kind, to })
            }
            [_, _, _, _, ref suffix @ ..] if matches!(suffix, [] | [b'+' | b'=']) => {
                let (from, promote) = (square(text.get(..2))?, suffix == b"+");
                Ok(Self::Board { from, to, promote })
            }
            _ => Err(InvalidMove),
        }
    }
}

/// A last move with all that is needed to take it back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct UnMove {
    /// The move as it was played.
    #[serde(rename = "move")]
    pub played: Move,
    /// The piece that it captured, as that stood on the board.
    pub captured: Option<Piece>,
}

impl fmt::Display for UnMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.captured {
            Some(piece) => write!(f, "{} taking a {}", self.played, piece.name()),
            None => self.played.fmt(f),
        }
    }
}
