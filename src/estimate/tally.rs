//! What samples add up to. All sums are integers, so their order does not matter.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_with::{DisplayFromStr, serde_as};

/// What became of one sampled placement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fate {
    C,
    D,
    E,
    F,
    /// In check, with no last move.
    G,
    /// Any other unreachable position.
    H,
    Unknown,
    Reachable,
}

/// Numbers of ways to add the two kings to one board.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pairs {
    /// Those in A-E with no near attacker of the mover's king. Its mean is known exactly.
    pub control: u64,
    /// Those in A-F.
    pub legal: u64,
    pub candidates: u64,
    /// The further controls; see `controls`.
    pub more: [i64; 2],
}

/// The sums over some batches.
#[serde_as]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Counts {
    pub samples: u64,
    /// Placements judged one by one, by `Fate`.
    pub fates: [u64; 8],
    /// Over swept boards, with y the candidates and c the control: y, c, yy, yc, cc, and the
    /// legal pairs.
    #[serde_as(as = "[DisplayFromStr; 6]")]
    pub sums: [u128; 6],
    /// With t and z the further controls: t, z, yt, yz, ct, cz, tt, tz and zz. Sampler 1 has none.
    #[serde_as(as = "[DisplayFromStr; 9]")]
    #[serde(default, skip_serializing_if = "is_zero")]
    pub more: [i128; 9],
}

fn is_zero(sums: &[i128; 9]) -> bool {
    *sums == [0; 9]
}

impl Counts {
    #[inline(always)]
    pub fn record_board(
        &mut self,
        Pairs {
            control: c,
            legal,
            candidates: y,
            more: [t, z],
        }: Pairs,
    ) {
        for (sum, term) in self.sums.iter_mut().zip([y, c, y * y, y * c, c * c, legal]) {
            *sum += u128::from(term);
        }
        let (y, c) = (y as i64, c as i64);
        for (sum, term) in
            self.more
                .iter_mut()
                .zip([t, z, y * t, y * z, c * t, c * z, t * t, t * z, z * z])
        {
            *sum += i128::from(term);
        }
    }

    pub fn record(&mut self, fate: Fate) {
        self.fates[fate as usize] += 1;
    }

    pub fn of(&self, fate: Fate) -> u64 {
        self.fates[fate as usize]
    }

    /// The number of placements judged one by one.
    pub fn judged(&self) -> u64 {
        self.fates
            .iter()
            .fold(0, |sum, &count| count.saturating_add(sum))
    }

    pub fn add(&mut self, other: &Self) {
        self.samples = self.samples.saturating_add(other.samples);
        self.fates
            .iter_mut()
            .zip(other.fates)
            .for_each(|(a, b)| *a = a.saturating_add(b));
        self.sums
            .iter_mut()
            .zip(other.sums)
            .for_each(|(a, b)| *a = a.saturating_add(b));
        (self.more.iter_mut().zip(other.more)).for_each(|(a, b)| *a = a.saturating_add(b));
    }
}

/// The result of some batches of an estimate.
///
/// It is kept by stretches of batches, eight to each doubling, which is enough to plot the
/// estimate converging and never more than a few hundred.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally(BTreeMap<u64, Counts>);

impl Tally {
    pub(super) fn of_batch(batch: u64, counts: Counts) -> Self {
        let dropped_bits = (batch | 8).ilog2() - 3;
        Self(BTreeMap::from([(
            batch >> dropped_bits << dropped_bits,
            counts,
        )]))
    }

    pub(super) fn add(&mut self, other: Self) {
        for (first_batch, counts) in other.0 {
            self.0.entry(first_batch).or_default().add(&counts);
        }
    }

    /// The sums up to the end of each stretch.
    pub(super) fn running_totals(&self) -> impl Iterator<Item = Counts> {
        self.0.values().scan(Counts::default(), |total, counts| {
            total.add(counts);
            Some(total.clone())
        })
    }
}
