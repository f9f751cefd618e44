//! The passes over one position, each a call of the search core.
//!
//! Most wins are found by short passes that restart in a new order. Most losses are proven by one
//! pass over the relaxed game. The two take turns, with growing budgets, and look at the
//! game more closely each time the relaxed one settles nothing.

use super::Solver;
use super::engine::{Engine, Order, View};
use super::memory::{self, Visited};
use crate::search::{Outcome, Problem, Stage, search_watched};
use crate::solitaire::position::Step;
use crate::solitaire::{IllegalMove, Position};

const FIRST_FIND: u64 = 400;
const FIRST_PROOF: u64 = 1 << 18;
/// Large, because a proof that runs out of states is wasted.
const PROOF_GROWTH: u64 = 16;
/// Before each proof, the restarts get its budget divided by this.
const FINDER_SHARE: u64 = 16;
/// Which states a lossy key hides depends on the order, so exhausting one order is not enough.
const DEAD_ENDS: u32 = 2;

/// What the passes have established.
#[derive(Default)]
pub(super) struct Findings {
    pub states: u64,
    /// A solution, not yet shortened.
    pub win: Option<Vec<Step>>,
    /// Real play empties this many rows.
    pub empty_reached: u8,
    /// The position is lost, and no play empties more rows than this.
    pub empty_limit: Option<u8>,
}

/// An engine with a limit on depth and, once it is known to be lost, a number of rows to empty.
struct Pass<E> {
    engine: E,
    depth_left: u64,
    rows_wanted: u8,
}

impl<E: Engine> Problem for Pass<E> {
    type Key = u128;
    type Move = E::Move;
    type Undo = E::Undo;

    #[inline]
    fn key(&self) -> u128 {
        self.engine.key()
    }

    #[inline]
    fn is_goal(&self) -> bool {
        self.engine.is_goal() || self.engine.most_empty() >= self.rows_wanted
    }

    #[inline]
    fn moves(&mut self, stage: u32, out: &mut Vec<E::Move>) -> Stage {
        match self.depth_left {
            0 => Stage::Incomplete,
            _ => self.engine.moves(stage, out),
        }
    }

    #[inline]
    fn play(&mut self, step: E::Move) -> E::Undo {
        self.depth_left -= 1;
        self.engine.play(step)
    }

    #[inline]
    fn undo(&mut self, step: E::Move, undo: E::Undo) {
        self.depth_left += 1;
        self.engine.undo(step, undo);
    }
}

pub(super) struct Passes<'a> {
    solver: &'a Solver,
    start: &'a Position,
    count: u64,
    findings: Findings,
}

impl<'a> Passes<'a> {
    pub fn new(solver: &'a Solver, start: &'a Position) -> Self {
        Self {
            solver,
            start,
            count: 0,
            findings: Findings::default(),
        }
    }

    fn states_left(&self) -> u64 {
        self.solver.max_states - self.findings.states
    }

    fn is_over(&self) -> bool {
        let findings = &self.findings;
        let is_measured = |limit| self.solver.verdicts_only || limit == findings.empty_reached;
        findings.win.is_some()
            || findings.empty_limit.is_some_and(is_measured)
            || self.states_left() == 0
            || self.solver.watch.is_cancelled()
    }

    /// Runs one pass of at most `limit` states. Returns whether it ran to its end.
    fn run<E: Engine>(&mut self, view: View, limit: u64) -> Result<bool, IllegalMove> {
        let limit = limit.min(self.states_left());
        let _loan = self.solver.borrow_for(limit);
        let findings = &mut self.findings;
        let mut pass = Pass {
            engine: E::new(self.start, view, Order::of_pass(self.count)),
            depth_left: memory::max_depth(limit),
            rows_wanted: findings.empty_limit.unwrap_or(u8::MAX),
        };
        let watch = &self.solver.watch;
        let report = search_watched(&mut pass, &mut Visited::new(limit), limit, watch);
        self.count += 1;
        findings.states += report.nodes;
        let most_empty = pass.engine.most_empty();
        if view.is_real() {
            findings.empty_reached = findings.empty_reached.max(most_empty);
        }
        match report.outcome {
            Outcome::OutOfBudget => return Ok(false),
            Outcome::Exhausted if view.is_complete() => findings.empty_limit = Some(most_empty),
            Outcome::Found(path) if view.is_real() && findings.empty_limit.is_none() => {
                findings.win = Some(pass.engine.spell_out(self.start, &path)?);
            }
            Outcome::Exhausted | Outcome::Found(_) => {}
        }
        Ok(true)
    }

    /// Runs passes until the position is settled or the states are spent.
    pub fn settle<E: Engine>(&mut self) -> Result<(), IllegalMove> {
        if self.solver.single_pass {
            return self.run::<E>(View::EXACT, u64::MAX).map(drop);
        }
        let mut find_limit = FIRST_FIND;
        let mut prove_limit = FIRST_PROOF;
        for &detail in E::DETAILS {
            let view = |relaxed| View { detail, relaxed };
            let mut turn_began = self.findings.states;
            let (mut dead_ends, mut prover_done) = (0, false);
            // More detail costs far more states, so it waits until neither side can use this much.
            while !(prover_done && dead_ends >= DEAD_ENDS) {
                let spent = self.findings.states - turn_began;
                if self.is_over() {
                    return Ok(());
                } else if !prover_done && (dead_ends > 0 || spent >= prove_limit / FINDER_SHARE) {
                    // A pass that left less than its own size to the next would waste the rest.
                    if prove_limit > self.states_left() / 3 {
                        prove_limit = self.states_left();
                    }
                    prover_done = self.run::<E>(view(true), prove_limit)?;
                    if !prover_done {
                        prove_limit = prove_limit.saturating_mul(PROOF_GROWTH);
                    }
                    turn_began = self.findings.states;
                } else if self.run::<E>(view(false), find_limit)? {
                    dead_ends += 1;
                } else {
                    find_limit += find_limit / 2;
                }
            }
        }
        Ok(())
    }

    pub fn into_findings(self) -> Findings {
        self.findings
    }
}
