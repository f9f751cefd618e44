//! Sides, kinds of piece, and pieces.

use std::{fmt, num::NonZeroU8, ops::Not};

use serde_with::{DeserializeFromStr, SerializeDisplay};

/// One of the two sides.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    SerializeDisplay,
    DeserializeFromStr,
    strum::Display,
    strum::EnumString,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[cfg_attr(
    feature = "typescript",
    derive(ts_rs::TS),
    ts(rename_all = "lowercase")
)]
pub enum Color {
    /// The side that moves first in an even game, up the board. Upper case and `b` in SFEN.
    Sente,
    /// The other side. Lower case and `w` in SFEN.
    Gote,
}

impl Color {
    /// Both sides, sente first.
    pub const ALL: [Self; 2] = [Self::Sente, Self::Gote];
}

impl Not for Color {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        match self {
            Self::Sente => Self::Gote,
            Self::Gote => Self::Sente,
        }
    }
}

/// What a piece is, apart from its side and promotion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, SerializeDisplay)]
#[allow(missing_docs)]
pub enum Kind {
    Pawn,
    Lance,
    Knight,
    Silver,
    Gold,
    Bishop,
    Rook,
    King,
}

impl Kind {
    /// Every kind, in the order of `kind as usize`.
    pub const ALL: [Self; 8] = {
        use Kind::*;
        [Pawn, Lance, Knight, Silver, Gold, Bishop, Rook, King]
    };

    /// The kinds that can be held in hand: all but the king.
    pub const IN_HAND: [Self; 7] = *Self::ALL.first_chunk().unwrap();

    /// Whether this kind has a promoted form.
    #[inline(always)]
    pub const fn promotes(self) -> bool {
        !matches!(self, Self::Gold | Self::King)
    }

    /// The upper-case letter of SFEN and USI.
    pub const fn letter(self) -> char {
        b"PLNSGBRK"[self as usize] as char
    }

    /// The kind with this letter, in either case.
    pub const fn from_letter(letter: char) -> Option<Self> {
        // A table, since the letters of a board are too irregular for branches to be predicted.
        const KINDS: &[Option<Kind>; 128] = &{
            let (mut kinds, mut i) = ([None; 128], 0);
            while i < Kind::ALL.len() {
                let kind = Kind::ALL[i];
                kinds[kind.letter() as usize] = Some(kind);
                kinds[kind.letter().to_ascii_lowercase() as usize] = Some(kind);
                i += 1;
            }
            kinds
        };
        if letter.is_ascii() {
            KINDS[letter as usize]
        } else {
            None
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Piece::new(Color::Sente, *self).name())
    }
}

/// A piece on the board. It displays as in SFEN.
///
/// ```
/// use shogi_reach::shogi::{Color, Kind, Piece};
/// let tokin = Piece::new(Color::Gote, Kind::Pawn).promoted().unwrap();
/// assert_eq!((tokin.to_string().as_str(), tokin.name()), ("+p", "tokin"));
/// assert_eq!(Piece::new(Color::Gote, Kind::Gold).promoted(), None);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, SerializeDisplay)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string"))]
pub struct Piece(NonZeroU8);

const PROMOTED: u8 = 8;
const GOTE: u8 = 16;
/// Always set, so that an `Option<Piece>` takes one byte.
const PRESENT: u8 = 32;

impl Piece {
    /// An unpromoted piece.
    #[inline(always)]
    pub const fn new(color: Color, kind: Kind) -> Self {
        Self::from_index(color as usize * GOTE as usize + kind as usize)
    }

    /// The side that owns it.
    #[inline(always)]
    pub const fn color(self) -> Color {
        if self.0.get() & GOTE == 0 {
            Color::Sente
        } else {
            Color::Gote
        }
    }

    /// Its kind.
    #[inline(always)]
    pub const fn kind(self) -> Kind {
        Kind::ALL[self.index() % 8]
    }

    /// Whether it is promoted.
    #[inline(always)]
    pub const fn is_promoted(self) -> bool {
        self.0.get() & PROMOTED != 0
    }

    /// The piece that this one promotes to, unless it is a gold, a king or promoted already.
    #[inline(always)]
    pub const fn promoted(self) -> Option<Self> {
        if self.kind().promotes() && !self.is_promoted() {
            Some(Self::from_index(self.index() | PROMOTED as usize))
        } else {
            None
        }
    }

    /// The same piece, not promoted.
    #[inline(always)]
    pub const fn unpromoted(self) -> Self {
        Self::from_index(self.index() & !PROMOTED as usize)
    }

    /// Its English name, such as "dragon" or "promoted silver".
    pub const fn name(self) -> &'static str {
        [
            "pawn",
            "lance",
            "knight",
            "silver",
            "gold",
            "bishop",
            "rook",
            "king",
            "tokin",
            "promoted lance",
            "promoted knight",
            "promoted silver",
            "",
            "horse",
            "dragon",
            "",
        ][self.index() % 16]
    }

    /// Below 32: the kind, plus 8 if promoted, plus 16 for gote.
    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        self.0.get() as usize % 32
    }

    #[inline(always)]
    pub(crate) const fn from_index(index: usize) -> Self {
        Self(NonZeroU8::new(index as u8 | PRESENT).unwrap())
    }

    /// The piece at `face` in a table of one side's that is laid out as [`Piece::index`] is.
    pub(crate) fn of_face(color: Color, face: usize) -> Self {
        Self::from_index(Self::new(color, Kind::Pawn).index() + face)
    }

    /// The same piece of the other side. It attacks the squares that this one attacks from.
    #[inline(always)]
    pub(crate) const fn turned(self) -> Self {
        Self::from_index(self.index() ^ GOTE as usize)
    }

    /// Whether it is an unpromoted pawn.
    #[inline(always)]
    pub(crate) const fn is_pawn(self) -> bool {
        self.index().is_multiple_of(16)
    }

    /// One byte, which is 0 for no piece.
    #[inline(always)]
    pub(crate) fn byte(piece: Option<Self>) -> u8 {
        piece.map_or(0, |piece| piece.0.get())
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = match self.color() {
            Color::Sente => self.kind().letter(),
            Color::Gote => self.kind().letter().to_ascii_lowercase(),
        };
        write!(f, "{}{letter}", if self.is_promoted() { "+" } else { "" })
    }
}

impl fmt::Debug for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
