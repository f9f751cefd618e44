//! The backward search towards bare kings.
//!
//! A piece leaves the board by being un-dropped. A promoted one must first walk back to the
//! promotion zone and be un-promoted. An un-move is left out only if the position before it has
//! no last move, or if a cage or a chain of checks is proven to end every history. Everything else
//! here merely orders them.

use super::Checker;
use super::cage::{Escape, escape};
use super::chain::Chains;
use super::ledger::{Ledger, STEPS_PER_NODE};
use super::rush::rush;
use crate::search::{Outcome, Problem, Report, Stage, search_watched};
use crate::shogi::{Geometry, Kind, Move, Piece, Position, PositionKey, Square, UnMove, Variant};
use crate::stats::Stream;

/// Where a straight run fails, un-captures are tried first once in this many times. A side that is
/// short of un-moves may need one at once.
const CAPTURES_FIRST: u64 = 2;
/// A plan's un-move loses its first place once in this many times. It may lead to another cage, and
/// every attempt would follow it there.
const PLAN_IGNORED: u64 = 4;

impl<V: Variant> Checker<V> {
    /// One complete search within `max_nodes`, with an order of un-moves of its own.
    pub(super) fn search_back(
        &self,
        position: &Position<V>,
        max_nodes: u64,
        ledger: &mut Ledger,
        chains: &mut Chains<V>,
    ) -> Report<UnMove> {
        let steps = max_nodes.saturating_mul(STEPS_PER_NODE);
        let random = Stream::new(0, 0, ledger.open(steps));
        let mut retraction = Retraction {
            position: position.clone(),
            checker: self,
            ledger,
            chains,
            random,
            rest: None,
        };
        let mut report = search_watched(&mut retraction, &mut &*ledger, u64::MAX, self.watch());
        if let Outcome::Found(path) = &mut report.outcome {
            path.extend(retraction.rest.into_iter().flatten());
        }
        let nodes = (steps - ledger.steps_left()).div_ceil(STEPS_PER_NODE);
        self.watch().advance(nodes - report.nodes);
        Report { nodes, ..report }
    }
}

struct Retraction<'a, V> {
    position: Position<V>,
    checker: &'a Checker<V>,
    ledger: &'a Ledger,
    chains: &'a mut Chains<V>,
    random: Stream,
    /// Once a straight run has arrived: all of it but its first un-move, which the search makes.
    rest: Option<Vec<UnMove>>,
}

impl<V: Variant> Retraction<'_, V> {
    /// Adds the un-moves that are worth trying before all others, unless none can be of use.
    fn look_ahead(&mut self, out: &mut Vec<UnMove>) -> Stage {
        let (position, start, ledger) = (&self.position, self.checker.start(), self.ledger);
        let escape = |prisoner| ledger.lend(|steps| escape(position, start, prisoner, steps));
        if !start.in_check() && ledger.lend(|steps| self.chains.is_all_checks(position, steps)) {
            return Stage::Last;
        }
        let theirs = escape(position.turn());
        if theirs == Escape::Impossible || escape(!position.turn()) == Escape::Impossible {
            return Stage::Last;
        }
        match theirs {
            Escape::After(played) if self.random.below(PLAN_IGNORED) > 0 => {
                // A plan ignores some of the rules.
                let last = UnMove {
                    played,
                    captured: None,
                };
                out.extend(position.clone().retract(last).is_ok().then_some(last));
            }
            Escape::Gift => self.list(true, out),
            _ => {
                let run = self
                    .checker
                    .bare_kings_connect()
                    .then(|| ledger.lend(|steps| rush(position, steps, &mut self.random)));
                if let Some(mut path) = run.flatten() {
                    out.push(path.remove(0));
                    self.rest = Some(path);
                } else if self.random.below(CAPTURES_FIRST) == 0 {
                    self.list(true, out);
                }
            }
        }
        Stage::More
    }

    /// Adds the un-moves with a capture, or those without, the most promising first.
    fn list(&mut self, with_captures: bool, out: &mut Vec<UnMove>) {
        // Most of a large refutation is leaves, which need not take up room in the table.
        let (first, mut all) = (out.len(), Vec::new());
        self.position.unmoves_to(V::BOARD, with_captures, &mut all);
        out.extend(
            all.into_iter()
                .filter(|&last| last.captured.is_some() == with_captures && self.leads_on(last)),
        );
        out[first..]
            .sort_by_cached_key(|&last| self.setback(last) * 16 + self.random.below(24) as i32);
    }

    /// Roughly the number of un-moves that it takes to get `piece` off the board.
    fn work(piece: Piece, square: Square) -> i32 {
        let depth = i32::from(V::depth(piece.color(), square));
        match (piece.kind(), piece.is_promoted()) {
            (Kind::King, _) => 0,
            (_, false) => 1,
            (Kind::Rook | Kind::Bishop, true) => 2 + depth.min(1),
            (_, true) => 2 + depth,
        }
    }

    /// Whether the position before `last` is a goal or has a last move itself.
    fn leads_on(&mut self, last: UnMove) -> bool {
        self.position.unmake(last);
        let leads_on = self.position.has_predecessor() || self.is_goal();
        self.position.make(last.played);
        leads_on
    }

    /// The work that `last` adds, kept within a range that noise can sometimes overcome.
    fn setback(&self, last: UnMove) -> i32 {
        let to = last.played.to();
        let Some(piece) = self.position.piece_at(to) else {
            return 0;
        };
        let before = match last.played {
            Move::Board {
                from,
                promote: false,
                ..
            } => Self::work(piece, from),
            Move::Board { .. } => 1,
            Move::Drop { .. } => 0,
        };
        (before - Self::work(piece, to)).signum()
            + last
                .captured
                .map_or(0, |victim| Self::work(victim, to).min(3))
    }
}

impl<V: Variant> Problem for Retraction<'_, V> {
    type Key = PositionKey;
    type Move = UnMove;
    /// The doubts before the un-move.
    type Undo = u64;

    #[inline]
    fn key(&self) -> PositionKey {
        self.position.key()
    }

    #[inline]
    fn is_goal(&self) -> bool {
        self.rest.is_some()
            || self.checker.bare_kings_connect() && self.position.is_bare()
            || self.position == *self.checker.start()
    }

    fn moves(&mut self, stage: u32, out: &mut Vec<UnMove>) -> Stage {
        if stage == 0 {
            return self.look_ahead(out);
        }
        self.list(stage == 2, out);
        if stage == 2 { Stage::Last } else { Stage::More }
    }

    fn play(&mut self, last: UnMove) -> u64 {
        self.position.unmake(last);
        self.ledger.doubts()
    }

    /// The search also comes back this way once it has arrived or is cancelled, but then the ledger
    /// is not used again.
    fn undo(&mut self, last: UnMove, doubts: u64) {
        self.ledger.leave(self.key(), doubts);
        self.position.make(last.played);
    }
}
