//! From a monomial to a number of positions: the other pieces go anywhere, or into the hands.

use rustc_hash::FxHashMap;

use super::monomial::{Monomial, Var};
use crate::count::integer::{Integer, binomial};
use crate::shogi::Kind;

/// Who may hold pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hands {
    Both,
    SenteOnly,
}

/// Counts of partly filled boards. A key's power of [`Var::Empty`] is here the number of free
/// squares, which may still take any piece but an unpromoted pawn.
type Counts<I> = FxHashMap<Monomial, I>;

fn free(squares: usize) -> Monomial {
    Monomial::power(Var::Empty, squares)
}

/// Kinds that are placed alike can exchange their exponents, so those are put in order.
fn sorted(pieces: [u8; 7], mut monomial: Monomial) -> Monomial {
    use Kind::*;
    for kinds in [
        [Lance, Knight],
        [Knight, Silver],
        [Lance, Knight],
        [Bishop, Rook],
    ] {
        let [a, b] = kinds.map(|kind| Var::of_kind(kind).expect("it is no gold"));
        let excess = monomial.exponent(a).saturating_sub(monomial.exponent(b));
        if pieces[kinds[0] as usize] == pieces[kinds[1] as usize] {
            monomial = monomial - Monomial::power(a, excess) + Monomial::power(b, excess);
        }
    }
    monomial
}

/// The weighted number of positions for `terms`, which have no shorthand and no mark. The
/// squares of the 9x9 grid that a monomial leaves out are free.
pub fn complete<I: Integer>(
    pieces: [u8; 7],
    hands: Hands,
    terms: impl Iterator<Item = (Monomial, I)>,
) -> I {
    let mut counts = Counts::<I>::default();
    for (taken, mut count) in terms {
        let mut left = 81 - taken.squares();
        if taken.exponent(Var::King) == 0 {
            count = count * left as i128;
            left = left.saturating_sub(1);
        }
        let key = sorted(pieces, taken.without(Var::King).without(Var::Empty)) + free(left);
        *counts.entry(key).or_default() += count;
    }
    // Golds and pawns have many squares to choose from, so they wait until few states are left.
    use Kind::*;
    for kind in [Rook, Bishop, Silver, Knight, Lance, Gold, Pawn] {
        counts = place(kind, pieces[kind as usize].into(), hands, counts);
    }
    let filled = (counts.into_iter()).filter(|(key, _)| key.without(Var::Empty) == Monomial::ONE);
    filled.map(|(_, count)| count).sum()
}

/// Puts every piece of `kind` on a square kept for its class, on a free square or in a hand.
fn place<I: Integer>(kind: Kind, total: usize, hands: Hands, before: Counts<I>) -> Counts<I> {
    // Its faces on a gold-like square, on an "other" square and on a free one.
    let (as_gold, as_other, faces) = match kind {
        Kind::Pawn | Kind::Gold => (true, 0, 2_i128),
        Kind::Bishop | Kind::Rook => (false, 4, 4),
        _ => (true, 2_i128, 4),
    };
    let mut after = Counts::<I>::default();
    for (key, count) in before {
        let (used, key) =
            Var::of_kind(kind).map_or((0, key), |v| (key.exponent(v), key.without(v)));
        let Some(left) = total.checked_sub(used) else {
            continue;
        };
        let gold_pool = key.exponent(Var::GoldLike) * usize::from(as_gold);
        let other_pool = key.exponent(Var::Other) * usize::from(as_other > 0);
        let free_pool = key.exponent(Var::Empty);
        for golds in 0..=left.min(gold_pool) {
            for others in 0..=(left - golds).min(other_pool) {
                for placed in 0..=(left - golds - others).min(free_pool) {
                    let shares = match hands {
                        Hands::Both => left - golds - others - placed + 1,
                        Hands::SenteOnly => 1,
                    };
                    let factors = [
                        binomial(gold_pool, golds),
                        binomial(other_pool, others),
                        binomial(free_pool, placed),
                        as_other.pow(others as u32) * faces.pow(placed as u32),
                    ];
                    let ways = factors
                        .into_iter()
                        .try_fold(shares as i128, i128::checked_mul);
                    let next = key
                        - Monomial::power(Var::GoldLike, golds)
                        - Monomial::power(Var::Other, others)
                        - free(placed);
                    *after.entry(next).or_default() +=
                        count.clone() * ways.expect("the ways for one kind fit in 128 bits");
                }
            }
        }
    }
    after
}
