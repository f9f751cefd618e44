//! Positions packed with nothing lost, and the tags that sort them into groups.

use crate::shogi::{Bitboard, Color, Kind, Move, Piece, Position, Square, Variant};

/// A position but for the side to move, under a tag. Keys sort by their tags.
///
/// The first word has the tag, the last 17 squares and four pieces, and the second the other
/// squares. The pieces are those on the occupied squares in order, and then those in hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Key([u64; 5]);

pub(super) const TAG_BITS: u32 = 27;
/// No piece has this index, so it is written as zero and ends the list.
const NO_PIECE: usize = 15;

impl Key {
    #[inline]
    pub fn new<V: Variant>(position: &Position<V>, tag: u32) -> Self {
        let (mut pieces, mut count) = ([0u8; 40], 0);
        let mut push = |piece: Piece| {
            pieces[count] = (piece.index() ^ NO_PIECE) as u8;
            count += 1;
        };
        let occupied = position.occupied();
        for (half, first) in [(occupied.0 as u64, 0), ((occupied.0 >> 64) as u64, 64)] {
            let mut rest = half;
            while rest != 0 {
                push(position.piece_on(Square::from_index(first + rest.trailing_zeros() as usize)));
                rest &= rest - 1;
            }
        }
        for color in Color::ALL {
            for kind in Kind::IN_HAND {
                (0..position.hand(color, kind)).for_each(|_| push(Piece::new(color, kind)));
            }
        }
        // Eight bytes are squeezed into 40 bits at once.
        let [a, b, c, d, e] = std::array::from_fn(|i| {
            let x = u64::from_le_bytes(pieces.as_chunks().0[i]);
            let x = x & 0x001f_001f_001f_001f | x >> 3 & 0x03e0_03e0_03e0_03e0;
            let x = x & 0x0000_03ff_0000_03ff | x >> 6 & 0x000f_fc00_000f_fc00;
            x & 0xf_ffff | x >> 12 & 0xff_fff0_0000
        });
        Self([
            u64::from(tag) << 37 | ((occupied.0 >> 64) as u64) << 20 | e >> 20,
            occupied.0 as u64,
            a | (b & 0xf_ffff) << 40,
            b >> 20 | c << 20,
            d | (e & 0xf_ffff) << 40,
        ])
    }

    #[inline]
    pub fn position<V: Variant>(&self, turn: Color) -> Position<V> {
        let [first, low, rest @ ..] = self.0;
        let mut squares =
            Bitboard(u128::from(first >> 20 & 0x1_ffff) << 64 | u128::from(low)).into_iter();
        let mut position = Position::blank(turn);
        for mut word in rest.into_iter().chain([first & 0xf_ffff]) {
            while word != 0 {
                let piece = Piece::from_index(word as usize & 31 ^ NO_PIECE);
                match squares.next() {
                    Some(square) => position.put(square, piece),
                    None => *position.hand_mut(piece.color(), piece.kind()) += 1,
                }
                word >>= 5;
            }
        }
        position
    }

    pub fn tag(&self) -> u32 {
        (self.0[0] >> 37) as u32
    }
}

/// A hash of one side's pieces and hand. The other side's moves change it only by capturing, so the
/// ways to a position mostly come from positions with the same half. Stored runs depend on it.
#[derive(Clone, Copy)]
pub(super) struct Half(u64);

const HAND: usize = 81;
/// By square, with the hand last, and by piece.
static WEIGHTS: [[u64; 16]; 82] = {
    let (mut weights, mut i) = ([[0; 16]; 82], 0);
    while i < 82 * 16 {
        // SplitMix64.
        let x = (i as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let x = (x ^ x >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let x = (x ^ x >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        weights[i / 16][i % 16] = x ^ x >> 31;
        i += 1;
    }
    weights
};

impl Half {
    #[inline]
    pub fn of<V: Variant>(position: &Position<V>, side: Color) -> Self {
        let held = Kind::IN_HAND.map(|kind| {
            WEIGHTS[HAND][kind as usize].wrapping_mul(position.hand(side, kind).into())
        });
        let placed = (position.pieces_on(position.side(side)))
            .map(|(square, piece)| WEIGHTS[square.index()][piece.index() % 16]);
        Self(placed.chain(held).fold(0, u64::wrapping_add))
    }

    /// The half of the side to move, once it has `played`.
    #[inline]
    pub fn after<V: Variant>(self, position: &Position<V>, played: Move) -> Self {
        let (piece, to) = (position.piece_moved(played), played.to());
        let (origin, face) = (
            played.from().map_or(HAND, Square::index),
            piece.after(played),
        );
        let gain =
            (position.piece_at(to)).map_or(0, |victim| WEIGHTS[HAND][victim.kind() as usize]);
        let lifted = self.0.wrapping_sub(WEIGHTS[origin][piece.index() % 16]);
        Self(
            lifted
                .wrapping_add(WEIGHTS[to.index()][face.index() % 16])
                .wrapping_add(gain),
        )
    }

    /// The half once `piece` is captured on `square`.
    #[inline]
    pub fn without(self, square: Square, piece: Piece) -> Self {
        Self((self.0).wrapping_sub(WEIGHTS[square.index()][piece.index() % 16]))
    }

    #[inline]
    pub fn tag(self) -> u32 {
        (self.0 >> (64 - TAG_BITS)) as u32
    }
}
