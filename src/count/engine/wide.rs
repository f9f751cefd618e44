//! Runs of 128-bit integers, stored in halves so that vector instructions can add them.
//! The arithmetic wraps: the caller shows that its results fit.

use crate::shogi::cpu::{Cpu, Kernel};

/// `target += factor * source`, wherever `mask` is -1 and not 0. Each run is given as its low
/// halves and its high ones, and is as long as `mask`.
pub(super) struct Addition<'a> {
    pub target: [&'a mut [u64]; 2],
    pub source: [&'a [u64]; 2],
    pub mask: &'a [i8],
    pub factor: i64,
}

pub(super) fn joined(low: u64, high: u64) -> i128 {
    i128::from(high as i64) << 64 | i128::from(low)
}

#[inline(always)]
fn plus([a, a_high]: [u64; 2], [b, b_high]: [u64; 2]) -> [u64; 2] {
    let low = a.wrapping_add(b);
    [
        low,
        a_high.wrapping_add(b_high).wrapping_add((low < b).into()),
    ]
}

#[inline(always)]
fn minus([a, a_high]: [u64; 2], [b, b_high]: [u64; 2]) -> [u64; 2] {
    [
        a.wrapping_sub(b),
        a_high.wrapping_sub(b_high).wrapping_sub((a < b).into()),
    ]
}

#[inline(always)]
fn times([low, high]: [u64; 2], factor: u32) -> [u64; 2] {
    let factor = u64::from(factor);
    let first = (low & 0xffff_ffff).wrapping_mul(factor);
    let second = (low >> 32).wrapping_mul(factor).wrapping_add(first >> 32);
    [
        second << 32 | first & 0xffff_ffff,
        high.wrapping_mul(factor).wrapping_add(second >> 32),
    ]
}

impl Addition<'_> {
    #[inline(always)]
    fn each(self, sum: impl Fn([u64; 2], [u64; 2]) -> [u64; 2]) {
        let ([low, high], [term_low, term_high]) = (self.target, self.source);
        let pairs = (low.iter_mut().zip(high)).zip(term_low.iter().zip(term_high));
        for (((low, high), (term_low, term_high)), &mask) in pairs.zip(self.mask) {
            [*low, *high] = sum(
                [*low, *high],
                [term_low & mask as u64, term_high & mask as u64],
            );
        }
    }
}

impl Kernel for Addition<'_> {
    type Output = ();

    #[inline(always)]
    fn run(self, _: impl Cpu) {
        let factor = self.factor;
        match (u32::try_from(factor.unsigned_abs()), factor > 0) {
            (Ok(1), true) => self.each(plus),
            (Ok(1), false) => self.each(minus),
            (Ok(size), true) => self.each(|sum, term| plus(sum, times(term, size))),
            (Ok(size), false) => self.each(|sum, term| minus(sum, times(term, size))),
            (Err(_), _) => self.each(|sum, [low, high]| {
                let term = joined(low, high).wrapping_mul(factor.into());
                plus(sum, [term as u64, (term >> 64) as u64])
            }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shogi::cpu::dispatch;
    use crate::stats::Stream;

    #[test]
    fn every_route_agrees_with_i128() {
        let mut stream = Stream::new(1, 0, 0);
        for factor in [1, -1, 2, -7, 0xffff_ffff, -0xffff_ffff, 1 << 32, i64::MIN] {
            for portable in [false, true] {
                // Carries need halves that are all ones or all zeros.
                let mut half = |_| [0, u64::MAX, stream.bits()][stream.below(3) as usize];
                let [a, b, c, d, bits]: [Vec<_>; 5] =
                    [(); 5].map(|()| (0..203).map(&mut half).collect());
                let mask: Vec<_> = bits.iter().map(|bits| -((bits & 1) as i8)).collect();
                let (mut low, mut high) = (a.clone(), b.clone());
                dispatch(
                    Addition {
                        target: [&mut low, &mut high],
                        source: [&c, &d],
                        mask: &mask,
                        factor,
                    },
                    portable,
                );
                for i in 0..203 {
                    let term = joined(c[i], d[i]).wrapping_mul(factor.into()) & i128::from(mask[i]);
                    assert_eq!(
                        joined(low[i], high[i]),
                        joined(a[i], b[i]).wrapping_add(term)
                    );
                }
            }
        }
    }
}
