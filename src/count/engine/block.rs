//! Polynomials in pawns, lances and knights, with a coefficient for every monomial.

use super::monomial::{Monomial, Var};
use super::wide::{Addition, joined};
use crate::shogi::cpu;

const VARS: [Var; 3] = [Var::Pawn, Var::Lance, Var::Knight];

/// Where the blocks of one game keep each coefficient: by pawns, then lances, then knights.
pub(super) struct Layout {
    /// Monomials beyond this are dropped: they need pieces that the game lacks.
    pub limit: Monomial,
    /// One more than the most pawns, lances and knights.
    sizes: [usize; 3],
    /// For each monomial in lances and knights: -1 at the places that it keeps within the limit.
    masks: Vec<Vec<i8>>,
}

impl Layout {
    pub fn new(limit: Monomial) -> Self {
        let sizes = VARS.map(|var| limit.exponent(var) + 1);
        let mut layout = Self {
            limit,
            sizes,
            masks: Vec::new(),
        };
        let mask = |shift| {
            let stays = |place| (layout.monomial(place) + layout.monomial(shift)).within(limit);
            (0..sizes.iter().product())
                .map(|place| -i8::from(stays(place)))
                .collect()
        };
        layout.masks = (0..sizes[1] * sizes[2]).map(mask).collect();
        layout
    }

    fn monomial(&self, place: usize) -> Monomial {
        let [_, height, depth] = self.sizes;
        let powers = VARS.into_iter().zip([
            place / depth / height,
            place / depth % height,
            place % depth,
        ]);
        powers.fold(Monomial::ONE, |m, (var, e)| m + Monomial::power(var, e))
    }
}

/// Its arithmetic cannot overflow unseen: each operation first proves, from the operands'
/// `bound`s and in checked arithmetic, that its results fit.
pub(super) struct Block<'a> {
    layout: &'a Layout,
    /// No coefficient is larger in size.
    bound: u128,
    /// The low and the high halves of the coefficients. Those beyond the end are zero.
    halves: [Vec<u64>; 2],
}

impl<'a> Block<'a> {
    pub fn zero(layout: &'a Layout) -> Self {
        Self {
            layout,
            bound: 0,
            halves: Default::default(),
        }
    }

    pub fn one(layout: &'a Layout) -> Self {
        Self {
            layout,
            bound: 1,
            halves: [vec![1], vec![0]],
        }
    }

    pub fn clear(&mut self) {
        self.halves.iter_mut().for_each(Vec::clear);
        self.bound = 0;
    }

    /// Makes it equal to `source`.
    pub fn copy(&mut self, source: &Self) {
        (self.halves.iter_mut().zip(&source.halves)).for_each(|(to, from)| to.clone_from(from));
        self.bound = source.bound;
    }

    /// Replaces the bound, which operations inflate, by one within a factor of two of the truth.
    pub fn tighten(&mut self) {
        self.bound = self.close_bound();
    }

    fn close_bound(&self) -> u128 {
        let [low, high] = &self.halves;
        // Flipping the bits of a negative number gives one less than its size.
        let (low, high) = low.iter().zip(high).fold((0, 0), |bits, (&low, &high)| {
            let sign = (high as i64 >> 63) as u64;
            (bits.0 | low ^ sign, bits.1 | high ^ sign)
        });
        joined(low, high).unsigned_abs() + 1
    }

    /// Adds `source` times `shift` and `factor`.
    pub fn add(&mut self, source: &Self, shift: Monomial, factor: i64) {
        let [pawns, lances, knights] = VARS.map(|var| shift.exponent(var));
        let [width, height, depth] = self.layout.sizes;
        let start = (pawns * height + lances) * depth + knights;
        let len = source.halves[0]
            .len()
            .min((width * height * depth).saturating_sub(start));
        if len == 0 || factor == 0 || lances >= height || knights >= depth {
            return;
        }
        let fitting = |own: u128, added: u128| {
            let bound = added.checked_mul(factor.unsigned_abs().into())?;
            (bound.checked_add(own)).filter(|&bound| i128::try_from(bound).is_ok())
        };
        self.bound = fitting(self.bound, source.bound)
            .or_else(|| fitting(self.close_bound(), source.close_bound()))
            .expect("a coefficient fits in 128 bits");
        let [low, high] = &mut self.halves;
        if low.len() < start + len {
            for half in [&mut *low, &mut *high] {
                half.reserve_exact((start + len).next_multiple_of(height * depth) - half.len());
                half.resize(start + len, 0);
            }
        }
        let addition = Addition {
            target: [&mut low[start..start + len], &mut high[start..start + len]],
            source: [&source.halves[0][..len], &source.halves[1][..len]],
            mask: &self.layout.masks[lances * depth + knights][..len],
            factor,
        };
        // The blocks of small games are too short for vectors.
        cpu::dispatch(addition, len < 16);
        // Masked places may have been added at the end, and must not pile up.
        while low.last() == Some(&0) && high.last() == Some(&0) {
            low.pop();
            high.pop();
        }
    }

    /// Multiplies by 1 + `lances` l + `knights` n. `spare` is overwritten.
    pub fn multiply(&mut self, [lances, knights]: [i64; 2], spare: &mut Self) {
        spare.copy(self);
        self.add(spare, Var::Lance.into(), lances);
        self.add(spare, Var::Knight.into(), knights);
    }

    /// The terms that are not zero.
    pub fn terms(&self) -> impl Iterator<Item = (Monomial, i128)> {
        let [low, high] = &self.halves;
        let all = low
            .iter()
            .zip(high)
            .map(|(&low, &high)| joined(low, high))
            .enumerate();
        all.filter(|term| term.1 != 0)
            .map(|(place, count)| (self.layout.monomial(place), count))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[should_panic(expected = "fits in 128 bits")]
    fn an_overflow_stops_the_count() {
        let layout = Layout::new(Monomial::limit([1; 7]));
        let (mut block, spare) = (Block::zero(&layout), &mut Block::zero(&layout));
        block.add(&Block::one(&layout), Monomial::ONE, i64::MAX);
        block.multiply([i64::MAX, 0], spare);
        block.multiply([0, 4], spare);
    }

    #[test]
    fn terms_that_cancel_are_no_overflow() {
        let layout = Layout::new(Monomial::limit([1; 7]));
        let (mut large, mut sum) = (Block::zero(&layout), Block::zero(&layout));
        large.add(&Block::one(&layout), Monomial::ONE, 1 << 62);
        for sign in [1, -1].repeat(50) {
            sum.add(&large, Monomial::ONE, sign << 62);
        }
        assert_eq!(sum.terms().count(), 0);
    }
}
