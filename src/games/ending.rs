//! How a question about the games of one length was left.

use super::Solution;
use crate::retro::Cause;
use crate::shogi::{Color, Square};

#[derive(Clone, Debug)]
pub(crate) enum Ending {
    /// No game of any length leads to the diagram.
    Unreachable(Box<Cause>),
    /// The diagram has this side to move, and the length gives the move to the other.
    Parity(Color),
    /// The diagram differs from the start on this frozen square.
    Thawed(Square),
    /// The count ran to its end.
    Counted,
    UnderWay,
    /// As many games are known as were asked for.
    Enough,
    Cancelled,
    OutOfBudget,
}

impl Ending {
    /// Of a search that has ended with `solution`.
    pub fn of(solution: &Solution, stop_after: Option<u64>, is_cancelled: bool) -> Self {
        if solution.complete {
            Self::Counted
        } else if stop_after.is_some_and(|enough| solution.found >= enough.into()) {
            Self::Enough
        } else if is_cancelled {
            Self::Cancelled
        } else {
            Self::OutOfBudget
        }
    }
}
