//! What the clues that count moves still need, taken together. One move may serve several of them,
//! a drop needs a capture before it, and a count that is exact leaves no room for more.

use std::collections::BTreeSet;

use super::automaton::Machine;
use super::facts::Facts;
use super::{Amount, Position, Rule, Test, mover};
use crate::shogi::{Color, Kind, Move};

/// The most clues that are taken together, and the most combinations of what they lack.
const MOST_QUOTAS: usize = 6;
const MOST_NEEDS: usize = 256;
/// A hand of so many pieces is taken never to run out.
const PLENTY: usize = 3;
const HANDS: usize = (PLENTY + 1) * (PLENTY + 1);
const NEVER: u8 = u8::MAX;

/// A clue that wants at least some moves.
struct Quota<'a> {
    clue: usize,
    amount: Amount,
    /// Every move that counts passes it.
    test: &'a Test,
    /// Whether every move that passes it counts.
    is_plain: bool,
    /// What each move that it lacks adds to a *need*, which is what all of them lack as one number.
    stride: usize,
}

/// The quotas, as bits, that one move counts for, and whether it is made on the board.
type Effect = (u8, bool);

pub(super) struct Outlook {
    /// By clue, if it is one of the quotas.
    strides: Vec<Option<usize>>,
    /// By side: the kinds that it may drop for a quota that only drops can meet.
    kinds: [BTreeSet<Kind>; 2],
    /// By ply from 0, by need, and by how many of those each side holds: the fewest moves that count or capture.
    efforts: Vec<Vec<[u8; HANDS]>>,
}

fn quotas<'a>(machines: &[Machine<'a>]) -> (Vec<Quota<'a>>, usize) {
    let (mut quotas, mut stride) = (Vec::new(), 1);
    for (clue, machine) in machines.iter().enumerate() {
        let (amount, test, is_plain) = match &machine.clue.rule {
            Rule::Count { amount, steps } => (*amount, &steps[steps.len() - 1].1, steps.len() == 1),
            Rule::Distinct { amount, of, .. } => (*amount, of, false),
            _ => continue,
        };
        let needs = stride * (usize::from(amount.least) + 1);
        if amount.least > 0 && needs <= MOST_NEEDS && quotas.len() < MOST_QUOTAS {
            quotas.push(Quota {
                clue,
                amount,
                test,
                is_plain,
                stride,
            });
            stride = needs;
        }
    }
    (quotas, stride)
}

fn bits(quotas: &[Quota], is_set: impl Fn(&Quota) -> bool) -> u8 {
    (quotas.iter().rev()).fold(0, |bits, quota| bits << 1 | u8::from(is_set(quota)))
}

fn is_drop(facts: &Facts) -> bool {
    matches!(facts.stroke, Some((_, Move::Drop { .. })))
}

fn effects(quotas: &[Quota], prospects: &[Facts]) -> BTreeSet<Effect> {
    let bounds = BTreeSet::from_iter(prospects.iter().map(|facts| {
        let sure = bits(quotas, |it| it.is_plain && facts.passes(it.test, &[]));
        (
            sure,
            bits(quotas, |it| facts.may_pass(it.test)),
            !is_drop(facts),
        )
    }));
    let between = |(sure, possible, is_on_board): (u8, u8, bool)| {
        let counted = (sure..=possible).filter(move |it| it & sure == sure && it & !possible == 0);
        counted.map(move |counted| (counted, is_on_board))
    };
    bounds.into_iter().flat_map(between).collect()
}

/// What is left of `need` after a move that is `counted` for some quotas, unless that is one too many.
fn after(quotas: &[Quota], need: usize, counted: u8) -> Option<usize> {
    let mut counting = (0..).zip(quotas).filter(|(bit, _)| counted >> bit & 1 == 1);
    counting.try_fold(need, |left, (_, Quota { amount, stride, .. })| {
        match need / stride % (usize::from(amount.least) + 1) {
            0 => (amount.most != Some(amount.least)).then_some(left),
            _ => Some(left - stride),
        }
    })
}

/// What each piece in the hand of `side` adds to the number of the two hands.
fn hand_stride(side: Color) -> usize {
    [1, PLENTY + 1][side as usize]
}

impl Outlook {
    pub fn new(machines: &[Machine], prospects: &[Vec<Facts>]) -> Self {
        let ((quotas, needs), all) = (quotas(machines), || prospects.iter().flatten());
        let by_drops = bits(&quotas, |quota| {
            all().all(|facts| is_drop(facts) || !facts.may_pass(quota.test))
        });
        let mut kinds = <[BTreeSet<Kind>; 2]>::default();
        for facts in
            all().filter(|facts| bits(&quotas, |it| facts.may_pass(it.test)) & by_drops != 0)
        {
            kinds[mover(facts.ply) as usize].extend(facts.stroke.map(|(piece, _)| piece.kind()));
        }
        let mut efforts = vec![vec![[NEVER; HANDS]; needs]; prospects.len() + 1];
        efforts[prospects.len()][0] = [0; HANDS];
        for (ply, prospects) in prospects.iter().enumerate().rev() {
            let piece = hand_stride(mover(ply as u8 + 1));
            for (counted, is_on_board) in effects(&quotas, prospects) {
                for need in 0..needs {
                    let Some(left) = after(&quotas, need, counted) else {
                        continue;
                    };
                    let (later, work) = (efforts[ply + 1][left], u8::from(left < need));
                    for (hands, effort) in efforts[ply][need].iter_mut().enumerate() {
                        let kept = later[hands].saturating_add(work);
                        *effort = (*effort).min(match hands / piece % (PLENTY + 1) {
                            PLENTY => kept,
                            _ if is_on_board => kept.min(later[hands + piece].saturating_add(1)),
                            _ if counted & by_drops == 0 => kept,
                            0 => NEVER,
                            _ => later[hands - piece].saturating_add(work),
                        });
                    }
                }
            }
        }
        let mut strides = vec![None; machines.len()];
        (quotas.iter()).for_each(|quota| strides[quota.clue] = Some(quota.stride));
        Self {
            strides,
            kinds,
            efforts,
        }
    }

    /// What a clue that is `lacking` some moves adds to the need, if it is one of the quotas.
    pub fn need(&self, clue: usize, lacking: u8) -> Option<usize> {
        Some(self.strides[clue]? * usize::from(lacking))
    }

    /// The fewest moves after `ply` that have to count or to capture, if the `need` can be met at all.
    pub fn effort(&self, position: &Position, ply: u8, need: usize) -> Option<u8> {
        let hand = |side: Color| {
            let held = self.kinds[side as usize].iter();
            let held: u8 = held.map(|&kind| position.hand(side, kind)).sum();
            usize::from(held).min(PLENTY) * hand_stride(side)
        };
        let hands: usize = Color::ALL.into_iter().map(hand).sum();
        Some(self.efforts[usize::from(ply)][need][hands]).filter(|&effort| effort != NEVER)
    }
}
