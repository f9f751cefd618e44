//! The one search loop, shared by retro-analysis and the solitaires.
//!
//! The search is depth-first and iterative. It knows no game: a [`Problem`] supplies keys, the
//! goal and moves, and the caller owns the [`Table`] of visited states.

mod lock;
mod memo;
mod table;
mod watch;

pub(crate) use lock::lock;
pub(crate) use memo::{Costly, Memo, OnHeap};
pub use table::{HashTable, NoTable, Table, Visit};
pub use watch::Watch;

/// A single-player puzzle whose state changes in place.
pub trait Problem {
    /// Identifies a state. Two states may share a key only if both or neither can reach a goal,
    /// so a lossy hash will not do.
    type Key;
    /// One step from a state.
    type Move: Copy;
    /// What [`Problem::undo`] needs besides the move.
    type Undo;

    /// The key of the current state.
    fn key(&self) -> Self::Key;

    /// Whether the current state ends the search.
    fn is_goal(&self) -> bool;

    /// Appends one stage of the current state's moves, best first, and leaves the rest of `out`
    /// alone. Stages count from 0; the next is asked for only once these moves have all failed.
    /// A later stage may repeat a move.
    fn moves(&mut self, stage: u32, out: &mut Vec<Self::Move>) -> Stage;

    /// Makes a move.
    fn play(&mut self, step: Self::Move) -> Self::Undo;

    /// Takes back the latest move.
    fn undo(&mut self, step: Self::Move, undo: Self::Undo);
}

/// What follows a stage of moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Another stage.
    More,
    /// Nothing, and any move left out is provably not needed.
    Last,
    /// Nothing, but moves were left out on a guess. The search can no longer prove exhaustion.
    Incomplete,
}

/// How a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome<M> {
    /// These moves lead to a goal.
    Found(Vec<M>),
    /// No goal can be reached, except through states that were in the table beforehand.
    Exhausted,
    /// Nothing is proven: the budget ran out, the table filled up, moves were left out, or the
    /// search was cancelled.
    OutOfBudget,
}

/// The outcome of a search and its cost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report<M> {
    /// How the search ended.
    pub outcome: Outcome<M>,
    /// The number of distinct states expanded.
    pub nodes: u64,
}

/// A state on the current path. Its moves are `moves[first..]` while it is the deepest.
struct Frame {
    first: usize,
    next: usize,
    /// The stage to ask for when the moves run out, if there is one.
    pending: Option<u32>,
}

/// Searches for a goal, expanding at most `max_nodes` states.
///
/// `problem` is back in its first state on return. States already in `table` are taken to have
/// no way to a goal, so reuse one only if every earlier search on it was exhausted.
pub fn search<P: Problem>(
    problem: &mut P,
    table: &mut impl Table<P::Key>,
    max_nodes: u64,
) -> Report<P::Move> {
    search_watched(problem, table, max_nodes, &Watch::default())
}

/// [`search`], which reports its progress to `watch` and stops if that is cancelled.
pub fn search_watched<P: Problem>(
    problem: &mut P,
    table: &mut impl Table<P::Key>,
    max_nodes: u64,
    watch: &Watch,
) -> Report<P::Move> {
    let mut moves: Vec<P::Move> = Vec::with_capacity(128);
    let mut frames: Vec<Frame> = Vec::with_capacity(128);
    let mut path: Vec<(P::Move, P::Undo)> = Vec::with_capacity(128);
    let mut nodes = 0;
    let mut complete = true;

    let outcome = 'search: loop {
        if problem.is_goal() {
            break Outcome::Found(path.iter().map(|(step, _)| *step).collect());
        }
        match table.visit(problem.key()) {
            Visit::New if nodes < max_nodes && watch.allows(nodes) => {
                nodes += 1;
                frames.push(Frame {
                    first: moves.len(),
                    next: moves.len(),
                    pending: Some(0),
                });
            }
            Visit::New | Visit::Full => break Outcome::OutOfBudget,
            Visit::Seen => back_up(problem, &mut path),
        }
        let step = loop {
            let Some(frame) = frames.last_mut() else {
                break 'search if complete {
                    Outcome::Exhausted
                } else {
                    Outcome::OutOfBudget
                };
            };
            if let Some(&step) = moves.get(frame.next) {
                frame.next += 1;
                break step;
            }
            moves.truncate(frame.first);
            frame.next = frame.first;
            if let Some(stage) = frame.pending {
                let after = problem.moves(stage, &mut moves);
                frame.pending = (after == Stage::More).then_some(stage + 1);
                complete &= after != Stage::Incomplete;
            } else {
                frames.pop();
                back_up(problem, &mut path);
            }
        };
        path.push((step, problem.play(step)));
    };

    while !path.is_empty() {
        back_up(problem, &mut path);
    }
    watch.finish(nodes);
    Report { outcome, nodes }
}

fn back_up<P: Problem>(problem: &mut P, path: &mut Vec<(P::Move, P::Undo)>) {
    if let Some((step, undo)) = path.pop() {
        problem.undo(step, undo);
    }
}

#[cfg(test)]
mod tests;
