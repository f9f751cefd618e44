//! What the deals of an experiment add up to.

use serde::{Deserialize, Serialize};

use super::list::{DealResult, List};
use crate::solitaire::Verdict;
use crate::solitaire::position::MAX_ROWS;
use crate::stats::{Confidence, Interval};

/// Shintani's hypothesis: a deal in which this many rows can be emptied can be won.
const PROMISING_ROWS: u8 = 3;
const COUNTEREXAMPLES_KEPT: usize = 10;

/// The results of consecutive deals.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tally {
    won: [u64; MAX_ROWS + 1],
    lost: [u64; MAX_ROWS + 1],
    #[serde(default, skip_serializing_if = "super::is_default")]
    won_unmeasured: u64,
    lost_unmeasured: u64,
    undecided: u64,
    states: u64,
    counterexamples: Vec<u64>,
    list: List,
}

/// Only a damaged record comes near the limit, and a summary refuses it.
fn sum(counts: &[u64], more: u64) -> u64 {
    counts.iter().copied().fold(more, u64::saturating_add)
}

impl Tally {
    /// Adds a deal to the totals and, if `listed`, to the list.
    pub(super) fn count(&mut self, result: DealResult, listed: bool) {
        match (result.verdict, result.max_empty) {
            (Verdict::Won, Some(rows)) => self.won[usize::from(rows)] += 1,
            (Verdict::Lost, Some(rows)) => {
                self.lost[usize::from(rows)] += 1;
                if rows >= PROMISING_ROWS && self.counterexamples.len() < COUNTEREXAMPLES_KEPT {
                    self.counterexamples.push(result.deal);
                }
            }
            (Verdict::Won, None) => self.won_unmeasured += 1,
            (Verdict::Lost, None) => self.lost_unmeasured += 1,
            (Verdict::Undecided, _) => self.undecided += 1,
        }
        self.states = self.states.saturating_add(result.states);
        self.list.0.extend(listed.then_some(result));
    }

    pub(super) fn add(&mut self, mut later: Self) {
        for (total, more) in self.totals().zip(later.totals()) {
            *total = total.saturating_add(*more);
        }
        self.counterexamples.extend(later.counterexamples);
        self.counterexamples.truncate(COUNTEREXAMPLES_KEPT);
        self.list.0.extend(later.list.0);
    }

    fn totals(&mut self) -> impl Iterator<Item = &mut u64> {
        self.won.iter_mut().chain(&mut self.lost).chain([
            &mut self.won_unmeasured,
            &mut self.lost_unmeasured,
            &mut self.undecided,
            &mut self.states,
        ])
    }

    /// Whether the list has deals 0, 1, 2... and adds up to the totals.
    pub(super) fn matches_its_list(&self) -> bool {
        let mut recount = Self::default();
        self.list().for_each(|result| recount.count(result, false));
        let totals = Self {
            counterexamples: self.counterexamples.clone(),
            list: List::default(),
            ..*self
        };
        totals == recount && self.list().zip(0..).all(|(result, n)| result.deal == n)
    }

    /// The number of deals won.
    pub fn won(&self) -> u64 {
        sum(&self.won, self.won_unmeasured)
    }

    /// The number of deals lost.
    pub fn lost(&self) -> u64 {
        sum(&self.lost, self.lost_unmeasured)
    }

    /// The number of deals on which the states ran out.
    pub fn undecided(&self) -> u64 {
        self.undecided
    }

    /// The states expanded in all.
    pub fn states(&self) -> u64 {
        self.states
    }

    /// How many won deals had 0, 1, 2... as their most empty rows.
    pub fn won_by_max_empty(&self) -> &[u64] {
        &self.won
    }

    /// How many lost deals had 0, 1, 2... as their most empty rows.
    pub fn lost_by_max_empty(&self) -> &[u64] {
        &self.lost
    }

    /// The lost deals whose most empty rows are not known.
    pub fn lost_unmeasured(&self) -> u64 {
        self.lost_unmeasured
    }

    pub(super) fn deals(&self) -> u64 {
        sum(&[self.won(), self.lost()], self.undecided)
    }

    /// The share of all deals that can be won. Undecided deals count both ways.
    pub fn winnable(&self, confidence: Confidence) -> Interval {
        confidence.share(self.won(), self.undecided, self.deals())
    }

    /// The number of lost deals in which three or more rows can be emptied.
    pub fn counterexamples(&self) -> u64 {
        sum(&self.lost[PROMISING_ROWS.into()..], 0)
    }

    /// The numbers of the first ten of them.
    pub fn first_counterexamples(&self) -> &[u64] {
        &self.counterexamples
    }

    /// Their share of all deals. Undecided and unmeasured deals count both ways.
    pub fn counterexample_share(&self, confidence: Confidence) -> Interval {
        let unknown = self.undecided.saturating_add(self.lost_unmeasured);
        confidence.share(self.counterexamples(), unknown, self.deals())
    }

    /// Each deal in order, or none if the experiment keeps its totals only.
    pub fn list(&self) -> impl Iterator<Item = DealResult> {
        self.list.0.iter().copied()
    }
}
