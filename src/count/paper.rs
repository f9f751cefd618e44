//! Sections 2 and 3 of Shinoda's paper, recomputed. docs/bounds.md follows the steps.

use std::ops::Range;

use num_bigint::BigUint;
use serde::Serialize;
use serde_with::{DisplayFromStr, SerializeAs};

use super::integer::{Integer, Stock, leaving};
use crate::shogi::{Kind, Shogi, Square, Variant};

/// Every figure in Shinoda's proof of his bounds, computed from the rules of shogi.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PaperBounds {
    /// The bound that tells all 40 pieces apart and lets them share squares.
    #[serde(serialize_with = "DisplayFromStr::serialize_as")]
    pub crude: BigUint,
    /// The ways to put no, one and two unpromoted pawns on an empty file.
    pub file_patterns: [u64; 3],
    /// The same for a file that holds both kings, over all their places on it.
    pub king_file_patterns: [u64; 3],
    /// The same for ranks c to i of a file, as the lower bound needs.
    pub short_file_patterns: [u64; 3],
    /// The positions free of faults A, B, D and E, with no dead pawn and no pawn attacking
    /// gote's king.
    #[serde(serialize_with = "DisplayFromStr::serialize_as")]
    pub before_front_check: BigUint,
    /// Those of them with at most 37 pieces on the board.
    #[serde(serialize_with = "DisplayFromStr::serialize_as")]
    pub at_most_37_pieces: BigUint,
    /// Those of them in which the piece in front of gote's king attacks it.
    #[serde(serialize_with = "DisplayFromStr::serialize_as")]
    pub front_check: BigUint,
    /// The upper bound: `before_front_check - front_check`.
    #[serde(serialize_with = "DisplayFromStr::serialize_as")]
    pub upper: BigUint,
    /// The lower bound.
    #[serde(serialize_with = "DisplayFromStr::serialize_as")]
    pub lower: BigUint,
}

const RANKS: Range<u8> = 0..9;

/// The kinds in the paper's order. Pawns come last, as tokins.
const ORDER: [Kind; 7] = {
    use Kind::*;
    [Rook, Bishop, Gold, Silver, Knight, Lance, Pawn]
};

/// The paper's list of front checks, as the forms of each kind that sente can give one with.
const FRONT_CHECKERS: [(Kind, i128); 7] = {
    use Kind::*;
    [
        (Rook, 2),
        (Bishop, 1),
        (Gold, 1),
        (Silver, 2),
        (Knight, 1),
        (Lance, 2),
        (Pawn, 1),
    ]
};

pub(super) fn recompute<I: Integer>() -> PaperBounds {
    let mut by_free = vec![I::default(); 80];
    for (pawns, count) in king_and_pawn_patterns(false).into_iter().enumerate() {
        let placed: Vec<I> = place_rest(79 - pawns, count, |kind| (stock(kind, pawns), 0));
        by_free
            .iter_mut()
            .zip(placed)
            .for_each(|(sum, n)| *sum += n);
    }
    let at_most_37_pieces: I = by_free[81 - 37..].iter().cloned().sum();
    let before_front_check: I = by_free.into_iter().sum();
    let front_check = front_check::<I>();
    let same_file = king_pairs().filter(|kings| kings.iter().all(|king| king.file() == 0));
    PaperBounds {
        crude: crude::<I>().publish(),
        file_patterns: pawn_patterns(RANKS, [None; 2], false),
        king_file_patterns: same_file.fold([0; 3], |sum, kings| {
            let patterns = pawn_patterns(RANKS, kings.map(|king| Some(king.rank())), false);
            std::array::from_fn(|pawns| sum[pawns] + patterns[pawns])
        }),
        short_file_patterns: pawn_patterns(2..9, [None; 2], false),
        at_most_37_pieces: at_most_37_pieces.publish(),
        before_front_check: before_front_check.publish(),
        front_check: front_check.publish(),
        upper: (before_front_check - front_check).publish(),
        lower: lower::<I>().publish(),
    }
}

/// Each piece has a square or none; all but the kings a side; all but kings and golds two faces.
fn crude<I: Integer>() -> I {
    let mut count = I::from(82 * 82);
    for kind in Kind::IN_HAND {
        for _ in 0..Shogi::PIECES[kind as usize] {
            count = count * (82 * if kind.promotes() { 4 } else { 2 });
        }
    }
    count
}

/// Sente's and gote's kings, not adjacent.
fn king_pairs() -> impl Iterator<Item = [Square; 2]> {
    (0..81 * 81)
        .map(|i| [i / 81, i % 81].map(Square::from_index))
        .filter(|[sente, gote]| sente.distance(*gote) > 1)
}

/// Lists the ways to put no, one and two pawns on `ranks` of a file that holds `kings`.
fn pawn_patterns(ranks: Range<u8>, kings: [Option<u8>; 2], keep_front: bool) -> [u64; 3] {
    let front = kings[1].map(|rank| rank + 1);
    let open = |rank: &u8| !(kings.contains(&Some(*rank)) || keep_front && front == Some(*rank));
    let places = || ranks.clone().filter(open);
    let sente = places().filter(|&rank| rank != 0 && Some(rank) != front);
    let mut patterns = [0; 3];
    for sente in sente.map(Some).chain([None]) {
        let gote = places().filter(|&rank| rank != 8 && Some(rank) != sente);
        for gote in gote.map(Some).chain([None]) {
            patterns[usize::from(sente.is_some()) + usize::from(gote.is_some())] += 1;
        }
    }
    patterns
}

/// The ways to fill all of `files`, by the number of pawns.
fn combine(files: impl Iterator<Item = [u64; 3]>) -> [i128; 19] {
    let mut by_pawns = [0; 19];
    by_pawns[0] = 1;
    for patterns in files {
        for total in (1..19).rev() {
            for pawns in 1..=total.min(2) {
                by_pawns[total] += by_pawns[total - pawns] * i128::from(patterns[pawns]);
            }
        }
    }
    by_pawns
}

/// The ways to place kings and unpromoted pawns, by the number of pawns. With `keep_front`, only
/// those that leave an empty square in front of gote's king.
fn king_and_pawn_patterns(keep_front: bool) -> [i128; 19] {
    let plain = pawn_patterns(RANKS, [None; 2], false);
    let mut sum = [0; 19];
    for kings in king_pairs() {
        let front = Square::new(kings[1].file(), kings[1].rank() + 1);
        if keep_front && front.is_none() {
            continue;
        }
        let files = (0..9).map(|file| {
            match kings.map(|king| (king.file() == file).then_some(king.rank())) {
                [None, None] => plain,
                ranks => pawn_patterns(RANKS, ranks, keep_front),
            }
        });
        sum.iter_mut()
            .zip(combine(files))
            .for_each(|(s, n)| *s += n);
    }
    sum
}

/// What is left of `kind` once `pawns` unpromoted pawns stand on the board.
fn stock(kind: Kind, pawns: usize) -> Stock {
    let total = usize::from(Shogi::PIECES[kind as usize]);
    let (pieces, faces) = match kind {
        Kind::Pawn => (total - pawns, 2),
        Kind::Gold => (total, 2),
        _ => (total, 4),
    };
    Stock { pieces, faces }
}

/// The paper's product of binomials. `rule` gives each kind's stock and its barred squares.
fn place_rest<I: Integer>(
    free: usize,
    patterns: i128,
    rule: impl Fn(Kind) -> (Stock, usize),
) -> Vec<I> {
    (ORDER.into_iter().map(rule)).fold(leaving(free, patterns), |by_free, (stock, barred)| {
        stock.place(&by_free, barred)
    })
}

fn front_check<I: Integer>() -> I {
    let mut sum = I::default();
    for (pawns, patterns) in king_and_pawn_patterns(true).into_iter().enumerate() {
        for (checker, forms) in FRONT_CHECKERS {
            if stock(checker, pawns).pieces > 0 {
                let placed: Vec<I> = place_rest(78 - pawns, patterns * forms, |kind| {
                    let mut left = stock(kind, pawns);
                    left.pieces -= usize::from(kind == checker);
                    (left, 0)
                });
                sum += placed.into_iter().sum();
            }
        }
    }
    sum
}

fn lower<I: Integer>() -> I {
    let [long, short] = [RANKS, 2..9].map(|ranks| pawn_patterns(ranks, [None; 2], false));
    let by_pawns = combine([long; 5].into_iter().chain([short; 4]));
    // Two pawns are the kings' tokins, and the two corners take eight squares.
    let members = (0..=16).flat_map(|pawns| {
        place_rest::<I>(73 - pawns, by_pawns[pawns], |kind| {
            let left = stock(kind, pawns + 2);
            match kind {
                Kind::Rook => (left, 26),
                Kind::Bishop => (left, 5),
                // On any square, at least three of the four faces have a move.
                Kind::Knight | Kind::Lance => (Stock { faces: 3, ..left }, 0),
                _ => (left, 0),
            }
        })
    });
    // Three squares for each tokin, and the mirror image.
    members.sum::<I>() * (3 * 3 * 2)
}
