//! The exact counts that an estimate is scaled by. All are quick, unlike A-F.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::engine::{self, Board};
use super::exact::{a_b, a_e, parted_kings, stock};
use super::integer::{Int, Integer, leaving};
use crate::shogi::{Color, Geometry, Kind, Piece, Variant};

/// The sizes of A-B, A-C, A-D and A-E.
pub(crate) fn stages<V: Variant>() -> [BigUint; 4] {
    let boards = V::BOARD.into_iter().map(Board::with_gote_king::<V>);
    let a_d = engine::count(V::PIECES, boards, &|_| ());
    [a_b::<V, Int>(), a_c::<V>(), a_d, a_e::<V, Int>()].map(|count| count.publish())
}

/// The positions of A-E in which no neighbour and no knight attacks gote's king.
pub(crate) fn without_near_attack<V: Variant>() -> BigUint {
    let boards = parted_kings::<V>().map(|(king, mut board)| {
        board.bar_near_attackers(king, Color::Sente);
        board
    });
    engine::count::<Int>(V::PIECES, boards, &|_| ()).publish()
}

/// Those in which at most one does.
pub(crate) fn with_one_near_attack_at_most<V: Variant>() -> BigUint {
    let boards = parted_kings::<V>().map(|(king, mut board)| {
        board.limit_near_attackers(king, Color::Sente);
        board
    });
    engine::count::<Int>(V::PIECES, boards, &|_| ()).publish()
}

/// Inclusion-exclusion over the squares that hold a piece with no move left.
fn a_c<V: Variant>() -> Int {
    // The signed ways to place dead pieces, by the pieces that they leave.
    let mut terms = BTreeMap::from([(V::PIECES, 1i128)]);
    for square in V::BOARD {
        let pieces = Color::ALL
            .into_iter()
            .flat_map(|color| Kind::IN_HAND.map(|kind| Piece::new(color, kind)));
        let before = terms.clone();
        for dead in pieces.filter(|&piece| !V::live(piece).has(square)) {
            for (&(mut left), ways) in before
                .iter()
                .filter(|(left, _)| left[dead.kind() as usize] > 0)
            {
                left[dead.kind() as usize] -= 1;
                *terms.entry(left).or_default() -= ways;
            }
        }
    }
    let total = |pieces: [u8; 7]| usize::from(pieces.iter().sum::<u8>());
    let completions = terms.into_iter().filter_map(|(left, ways)| {
        let free = (V::BOARD.len() as usize - (total(V::PIECES) - total(left))).checked_sub(2)?;
        let kings = leaving::<Int>(free, ways * ((free + 2) * (free + 1)) as i128);
        Some(
            Kind::IN_HAND
                .into_iter()
                .fold(kings, |by_free, kind| stock(left, kind).place(&by_free, 0)),
        )
    });
    completions.flatten().sum()
}
