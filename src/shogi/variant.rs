//! Board sizes and piece sets, fixed at compile time.

use std::fmt::Debug;

use super::{Bitboard, Color, Kind, Piece, Square};

/// A game with shogi's rules on a board of up to 9x9.
///
/// Give a name, a start and a promotion zone; the other constants follow from the start.
///
/// ```
/// use shogi_reach::shogi::{Position, Variant};
///
/// #[derive(Clone, Copy, Debug)]
/// struct Tiny;
///
/// impl Variant for Tiny {
///     const NAME: &str = "tiny";
///     const START: &[&str] = &["k.p", "...", "...", "P.K"];
///     const ZONE: u8 = 1;
/// }
///
/// assert_eq!(Position::<Tiny>::start().legal_moves().len(), 4);
/// ```
pub trait Variant: Copy + Debug + Send + Sync + 'static {
    /// The name used on the command line and in stored results.
    const NAME: &'static str;
    /// The start, with sente to move: a string for each rank from gote's side, in SFEN letters
    /// with `.` for an empty square. It must be free of faults, and hold no more of any kind
    /// than shogi does.
    const START: &'static [&'static str];
    /// The depth of the promotion zone, in ranks.
    const ZONE: u8;

    /// The number of files.
    const FILES: u8 = Self::START[0].len() as u8;
    /// The number of ranks.
    const RANKS: u8 = Self::START.len() as u8;
    /// How many there are of each of [`Kind::IN_HAND`], for both sides together.
    const PIECES: [u8; 7] = count_pieces(Self::START);
}

/// Standard shogi.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shogi;

impl Variant for Shogi {
    const NAME: &'static str = "shogi";
    #[rustfmt::skip]
    const START: &'static [&'static str] = &[
        "lnsgkgsnl",
        ".r.....b.",
        "ppppppppp",
        ".........",
        ".........",
        ".........",
        "PPPPPPPPP",
        ".B.....R.",
        "LNSGKGSNL",
    ];
    const ZONE: u8 = 3;
}

/// Minishogi, on 5x5.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Minishogi;

impl Variant for Minishogi {
    const NAME: &'static str = "minishogi";
    const START: &'static [&'static str] = &["rbsgk", "....p", ".....", "P....", "KGSBR"];
    const ZONE: u8 = 1;
}

/// Goro goro shogi, on 5x6 with generals and pawns alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GoroGoro;

impl Variant for GoroGoro {
    const NAME: &'static str = "gorogoro";
    const START: &'static [&'static str] = &["sgkgs", ".....", ".ppp.", ".PPP.", ".....", "SGKGS"];
    const ZONE: u8 = 2;
}

/// Judkins shogi, on 6x6.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Judkins;

impl Variant for Judkins {
    const NAME: &'static str = "judkins";
    const START: &'static [&'static str] =
        &["rbnsgk", ".....p", "......", "......", "P.....", "KGSNBR"];
    const ZONE: u8 = 2;
}

const fn count_pieces(mut ranks: &[&str]) -> [u8; 7] {
    let mut counts = [0; 8];
    while let [rank, later @ ..] = ranks {
        let mut letters = rank.as_bytes();
        while let [letter, rest @ ..] = letters {
            if let Some(kind) = Kind::from_letter(*letter as char) {
                counts[kind as usize] += 1;
            }
            letters = rest;
        }
        ranks = later;
    }
    *counts.first_chunk().unwrap()
}

/// The regions of a variant's board.
pub(crate) trait Geometry: Variant {
    const BOARD: Bitboard = Bitboard::rectangle(Self::FILES, 0, Self::RANKS);
    const ZONES: [Bitboard; 2] = far_ranks::<Self>(Self::ZONE);
    /// By `Piece::index`: where the piece would have a move on an empty board.
    const LIVE: [Bitboard; 32] = {
        let mut live = [Self::BOARD; 32];
        let mut i = 0;
        while i < 6 {
            let piece = Piece::new(Color::ALL[i / 3], Kind::ALL[i % 3]);
            let depth = if matches!(piece.kind(), Kind::Knight) {
                2
            } else {
                1
            };
            live[piece.index()].0 &= !far_ranks::<Self>(depth)[i / 3].0;
            i += 1;
        }
        live
    };

    /// The promotion zone of `color`.
    #[inline(always)]
    fn zone(color: Color) -> Bitboard {
        Self::ZONES[color as usize]
    }

    /// How many ranks `square` is short of that zone.
    #[inline(always)]
    fn depth(color: Color, square: Square) -> u8 {
        let rank = match color {
            Color::Sente => square.rank(),
            Color::Gote => Self::RANKS - 1 - square.rank(),
        };
        (rank + 1).saturating_sub(Self::ZONE)
    }

    /// The squares on which `piece` may stand.
    #[inline(always)]
    fn live(piece: Piece) -> Bitboard {
        (&Self::LIVE)[piece.index()]
    }
}

impl<V: Variant> Geometry for V {}

/// The last `depth` ranks as each side sees them.
const fn far_ranks<V: Variant>(depth: u8) -> [Bitboard; 2] {
    [
        Bitboard::rectangle(V::FILES, 0, depth),
        Bitboard::rectangle(V::FILES, V::RANKS - depth, V::RANKS),
    ]
}
