//! The tree of retractions that shows why a position is unreachable.

use rustc_hash::FxHashSet;

use super::{Cause, Checker, LastMove, Verdict, dead_end};
use crate::shogi::{Position, PositionKey, Square, UnMove, Variant};

/// About how many positions a tree shows. The verdict rests on all of them, shown or not.
const SHOWN: usize = 2_000;
const MAX_DEPTH: usize = 40;

/// Why a position is unreachable: it has no last move, or each leads back to a position that is
/// refuted in turn.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Refutation {
    /// The reason, in an English sentence.
    pub reason: String,
    /// The same as data.
    pub cause: Cause,
    /// The squares of the pieces that the reason is about.
    pub squares: Vec<Square>,
    /// Each legal last move, with the refutation of the position before it.
    pub branches: Vec<(UnMove, Refutation)>,
    /// How many last moves are left out of `branches`, to keep a large tree readable.
    pub omitted: usize,
}

impl Refutation {
    pub(super) fn leaf(cause: Cause, squares: Vec<Square>) -> Self {
        Self {
            reason: cause.to_string(),
            cause,
            squares,
            branches: Vec::new(),
            omitted: 0,
        }
    }

    /// The tree for a position that is proven unreachable.
    pub(crate) fn of<V: Variant>(position: &Position<V>) -> Self {
        tree(&mut position.clone(), SHOWN, 0, &mut FxHashSet::default())
    }
}

impl<V: Variant> Checker<V> {
    /// Why `position` is unreachable, or `None` if it is not proven so.
    pub fn refute(&self, position: &Position<V>) -> Option<Refutation> {
        if let Err(faults) = self.validate(&position.setup()) {
            return Some(Refutation::leaf(Cause::StaticFault { faults }, Vec::new()));
        }
        (self.check(position).verdict == Verdict::Unreachable).then(|| Refutation::of(position))
    }
}

/// `room` is the number of positions that may be shown below this one.
fn tree<V: Variant>(
    position: &mut Position<V>,
    room: usize,
    depth: usize,
    expanded: &mut FxHashSet<PositionKey>,
) -> Refutation {
    let unmoves = position.unmoves();
    if unmoves.is_empty() {
        return dead_end::explain(position);
    }
    if expanded.contains(&position.key()) {
        return Refutation::leaf(Cause::Repeated, Vec::new());
    }
    let mut squares: Vec<Square> = unmoves.iter().map(|last| last.played.to()).collect();
    squares.dedup();
    let shown = match depth {
        MAX_DEPTH.. => 0,
        // With no room for all, one line is still followed to its end.
        1.. if unmoves.len() > room => 1,
        _ => unmoves.len(),
    };
    let omitted = unmoves.len() - shown;
    if omitted == 0 {
        expanded.insert(position.key());
    }
    let share = room.saturating_sub(unmoves.len()) / unmoves.len();
    let mut branches = Vec::new();
    for &last in &unmoves[..shown] {
        position.unmake(last);
        branches.push((last, tree(position, share, depth + 1, expanded)));
        position.make(last.played);
    }
    let cause = match unmoves[..] {
        [only] => {
            let mut earlier = position.clone();
            earlier.unmake(only);
            let leaf = branches
                .first()
                .filter(|(_, before)| before.branches.is_empty());
            Cause::OnlyLastMove {
                last: LastMove::new(&earlier, only),
                before: leaf.map(|(_, before)| Box::new(before.cause.clone())),
            }
        }
        _ => Cause::EveryLastMove {
            count: unmoves.len(),
        },
    };
    Refutation {
        branches,
        omitted,
        ..Refutation::leaf(cause, squares)
    }
}
