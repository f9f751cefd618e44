//! The two control variates that sampler 2 adds: figures of a board whose means are known exactly.

use super::sweep::Cover;
use crate::shogi::{Bitboard, Color, Geometry, Kind, Position, Variant};

const STRAIGHT: [(i8, i8); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
const DIAGONAL: [(i8, i8); 4] = [(1, 1), (1, -1), (-1, -1), (-1, 1)];

/// `squares`, each moved by one step. Those that leave the grid's ranks are dropped.
#[inline(always)]
fn shifted(squares: Bitboard, (files, ranks): (i8, i8)) -> Bitboard {
    let staying = match ranks {
        1 => const { Bitboard::rectangle(9, 0, 8) },
        -1 => const { Bitboard::rectangle(9, 1, 9) },
        _ => !Bitboard::EMPTY,
    };
    let (bits, by) = ((squares & staying).0, 9 * files + ranks);
    Bitboard(if by > 0 { bits << by } else { bits >> -by })
}

/// The ways to add two kings that are not adjacent, with at most one neighbour or knight attacking
/// the first. `near` is each side's cover, and both sides count.
#[inline(always)]
pub(super) fn lightly_checked_pairs(empty: Bitboard, near: &[Cover; 2]) -> i64 {
    let mut pairs = 0;
    for cover in near {
        let kings = empty & !cover.twice;
        pairs += kings.len() * empty.len().saturating_sub(1);
        for step in [STRAIGHT, DIAGONAL].as_flattened() {
            pairs -= (kings & shifted(empty, *step)).len();
        }
    }
    pairs.into()
}

/// A sum of figures that chance is as likely to raise as to lower, so that its mean is zero.
///
/// Any weights would keep it so. These are about the ones that leave the least variance in shogi.
#[inline(always)]
pub(super) fn luck<V: Variant>(board: &Position<V>) -> i64 {
    let confined =
        board.of_kind(Kind::Pawn) | board.of_kind(Kind::Lance) | board.of_kind(Kind::Knight);
    let anywhere = board.occupied() & (board.promoted() | !confined);
    // A coin decides who owns each of those, so the square of sente's lead has their number as its mean.
    let imbalance = lead(anywhere, board.side(Color::Sente)).pow(2) - i64::from(anywhere.len());
    surplus_reach(board, anywhere)
        + imbalance
        + surplus_in_hand(board)
        + 12 * surplus_lance_reach(board)
        + 4 * lead(
            anywhere & !confined & !board.of_kind(Kind::Gold),
            board.promoted(),
        )
}

/// How many more of `pieces` are on `squares` than off them.
#[inline(always)]
fn lead(pieces: Bitboard, squares: Bitboard) -> i64 {
    2 * i64::from((pieces & squares).len()) - i64::from(pieces.len())
}

/// Rises with the pieces in hand. For each kind, putting one from a hand onto an empty square as
/// a gold or a promoted piece is undone by taking it back, so both can be done equally often.
#[inline(always)]
fn surplus_in_hand<V: Variant>(board: &Position<V>) -> i64 {
    let empty = i64::from((V::BOARD & !board.occupied()).len());
    let unconfined = board.promoted() | board.of_kind(Kind::Gold);
    let mut surplus = 0;
    for kind in Kind::IN_HAND {
        let held = i64::from(board.hand(Color::Sente, kind) + board.hand(Color::Gote, kind));
        let placed = i64::from((board.of_kind(kind) & unconfined).len());
        surplus += 2 * empty * held - placed * (held + 2);
    }
    surplus
}

/// How far the lances see, less how far the promoted ones would. A coin decides which is which.
#[inline(always)]
fn surplus_lance_reach<V: Variant>(board: &Position<V>) -> i64 {
    let (empty, mut surplus) = (V::BOARD & !board.occupied(), 0);
    for (color, ranks) in [(Color::Sente, -1), (Color::Gote, 1)] {
        // One on its last rank sees nothing either way.
        let lances = board.of_kind(Kind::Lance) & board.side(color);
        let reach = |lances| i64::from(reach(lances, empty, [(0, ranks)]));
        surplus += reach(lances & !board.promoted()) - reach(lances & board.promoted());
    }
    surplus
}

/// How much further the rooks and bishops see than they would from the squares of other pieces.
/// Those that may stand `anywhere` are equally likely in every arrangement on their squares.
#[inline(always)]
fn surplus_reach<V: Variant>(board: &Position<V>, anywhere: Bitboard) -> i64 {
    let empty = V::BOARD & !board.occupied();
    let mut surplus = 0;
    for (kind, steps) in [(Kind::Rook, STRAIGHT), (Kind::Bishop, DIAGONAL)] {
        let pieces = board.of_kind(kind);
        surplus += i64::from(anywhere.len() * reach(pieces, empty, steps))
            - i64::from(pieces.len() * reach(anywhere, empty, steps));
    }
    surplus
}

/// The empty squares, two to four steps away, that each of `origins` sees. Few see further.
#[inline(always)]
fn reach<const N: usize>(origins: Bitboard, empty: Bitboard, steps: [(i8, i8); N]) -> u32 {
    let mut count = 0;
    for step in steps {
        let (mut front, mut seen) = (shifted(origins, step) & empty, Bitboard::EMPTY);
        for _ in 2..=4 {
            front = shifted(front, step) & empty;
            seen |= front;
        }
        count += seen.len();
    }
    count
}

#[cfg(test)]
mod tests {
    use num_traits::ToPrimitive;

    use super::*;
    use crate::count::{self, Sampler};
    use crate::estimate::sweep::near_cover;
    use crate::shogi::cpu::Portable;
    use crate::stats::Stream;

    #[derive(Clone, Copy, Debug)]
    struct Tiny;

    impl Variant for Tiny {
        const NAME: &'static str = "tiny";
        const START: &'static [&'static str] = &["kr.", "...", "l..", ".BK"];
        const ZONE: u8 = 1;
    }

    #[test]
    fn their_sums_over_every_board_are_the_exact_ones() {
        let sampler = Sampler::<Tiny>::new(false);
        let (mut draws, mut boards) = (
            sampler.draws(Stream::new(1, 0, 0)),
            rustc_hash::FxHashSet::default(),
        );
        while boards.len() < sampler.size().to_usize().unwrap() {
            boards.insert(draws.draw(Portable));
        }
        let pairs = |board: &Position<Tiny>| {
            lightly_checked_pairs(
                Tiny::BOARD & !board.occupied(),
                &Color::ALL.map(|color| near_cover(board, color)),
            )
        };
        assert_eq!(
            Some(boards.iter().map(pairs).sum()),
            (count::with_one_near_attack_at_most::<Tiny>() * 2u8).to_i64()
        );
        assert!(boards.iter().any(|board| luck(board) != 0));
        assert_eq!(boards.iter().map(luck).sum::<i64>(), 0);
    }
}
