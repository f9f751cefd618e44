//! The exact numbers of positions that are free of Shinoda's faults.

use num_bigint::BigUint;
use serde::Serialize;
use serde_with::{DisplayFromStr, SerializeAs};

use super::engine::{self, Board, Form, Monomial, Progress, Var};
use super::integer::{Integer, Stock, leaving};
use crate::shogi::attacks::{between, neighbours, sources};
use crate::shogi::{Bitboard, Color, Geometry, Kind, Square, Variant};

/// How many positions with sente to move are free of each run of Shinoda's faults.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Exact {
    /// A-B: all placements, with like pieces not told apart.
    #[serde(serialize_with = "DisplayFromStr::serialize_as", rename = "A-B")]
    pub a_b: BigUint,
    /// A-D: no piece without a move, and no two pawns of one side on a file.
    #[serde(serialize_with = "DisplayFromStr::serialize_as", rename = "A-D")]
    pub a_d: BigUint,
    /// A-E: nor are the kings adjacent.
    #[serde(serialize_with = "DisplayFromStr::serialize_as", rename = "A-E")]
    pub a_e: BigUint,
    /// A-F: nor is the side that is not to move in check.
    #[serde(serialize_with = "DisplayFromStr::serialize_as", rename = "A-F")]
    pub a_f: BigUint,
}

pub(super) fn count<V: Variant, I: Integer>(progress: Progress) -> Exact {
    Exact {
        a_b: a_b::<V, I>().publish(),
        a_d: engine::count::<I>(
            V::PIECES,
            gote_kings::<V>().map(|(_, board)| board),
            &|_| (),
        )
        .publish(),
        a_e: a_e::<V, I>().publish(),
        a_f: a_f::<V, I>(progress).publish(),
    }
}

/// All the pieces of `kind` out of `pieces`, in every face.
pub(super) fn stock(pieces: [u8; 7], kind: Kind) -> Stock {
    Stock {
        pieces: pieces[kind as usize].into(),
        faces: if kind.promotes() { 4 } else { 2 },
    }
}

pub(super) fn a_b<V: Variant, I: Integer>() -> I {
    let squares = V::BOARD.len() as usize;
    let kings = leaving(squares - 2, (squares * (squares - 1)) as i128);
    let place = |by_free: Vec<I>, kind| stock(V::PIECES, kind).place(&by_free, 0);
    Kind::IN_HAND
        .into_iter()
        .fold(kings, place)
        .into_iter()
        .sum()
}

pub(super) fn a_e<V: Variant, I: Integer>() -> I {
    engine::count(
        V::PIECES,
        parted_kings::<V>().map(|(_, board)| board),
        &|_| (),
    )
}

/// Inclusion-exclusion over the lines of attack on gote's king. They share no square, and each
/// has at most one attacker, so a term is a choice of none or one for each line.
fn a_f<V: Variant, I: Integer>(progress: Progress) -> I {
    let boards = parted_kings::<V>().flat_map(|(king, mut board)| {
        board.bar_near_attackers(king, Color::Sente);
        let limit = Monomial::limit(V::PIECES);
        let mut terms = vec![(board, Monomial::ONE)];
        for attack in distant_attacks::<V>(king) {
            for i in 0..terms.len() {
                let used = terms[i].1 + attack.piece.into();
                if used.within(limit)
                    && let Some(board) = attack.on(&terms[i].0)
                {
                    terms.push((board.times(-1), used));
                }
            }
        }
        terms.into_iter().map(|(board, _)| board)
    });
    engine::count(V::PIECES, boards, progress)
}

/// A-D, split by the square of gote's king. One of two mirror images stands for both.
pub(super) fn gote_kings<V: Variant>() -> impl Iterator<Item = (Square, Board)> {
    V::BOARD.into_iter().filter_map(|king| {
        let mirrored = V::FILES - 1 - king.file();
        let images = 1 + i128::from(king.file() != mirrored);
        (king.file() <= mirrored).then(|| (king, Board::with_gote_king::<V>(king).times(images)))
    })
}

/// A-E, split likewise.
pub(super) fn parted_kings<V: Variant>() -> impl Iterator<Item = (Square, Board)> {
    gote_kings::<V>().map(|(king, mut board)| {
        board.part_kings(king);
        (king, board)
    })
}

/// A long-range piece of sente's that attacks gote's king across empty squares.
pub(super) struct DistantAttack {
    from: Square,
    pub path: Bitboard,
    piece: Var,
    faces: u8,
}

impl DistantAttack {
    /// The positions of `board` that have this attack, unless its squares are taken.
    pub fn on(&self, board: &Board) -> Option<Board> {
        board.is_open(self.path.with(self.from)).then(|| {
            let mut board = board.clone().times(self.faces.into());
            board.keep_empty(self.path);
            board.put(self.from, self.piece);
            board
        })
    }
}

pub(super) fn distant_attacks<V: Variant>(king: Square) -> impl Iterator<Item = DistantAttack> {
    let distant = (V::BOARD & !neighbours(king)).into_iter();
    distant.flat_map(move |from| {
        let path = between(from, king);
        let attacks = |piece| !path.is_empty() && sources(piece, king, Bitboard::EMPTY).has(from);
        let terms = Form::of(Color::Sente, attacks).terms();
        terms.map(move |(piece, faces)| DistantAttack {
            from,
            path,
            piece,
            faces,
        })
    })
}
