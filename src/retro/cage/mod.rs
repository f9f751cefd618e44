//! Whether a side that can only un-drop gets free before it has nothing left to take back.
//!
//! That side is the prisoner, and the other the jailer. docs/research/cages.md proves that
//! [`Escape::Impossible`] is never said of a reachable position.

mod layout;
mod planner;
#[cfg(test)]
mod tests;

use planner::{Exit, Planner, Spent};

use crate::shogi::{Bitboard, Color, Geometry, Kind, Move, Position, Variant, attacks};

/// The most un-moves of the jailer that are planned.
const LONGEST: u32 = 11;

/// What is known of a side's way out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Escape {
    /// Every history ends before it gets free, so the position is unreachable.
    Impossible,
    /// The jailer can open the cage in time, beginning with this un-move.
    After(Move),
    /// It is caged, but the jailer can give it a piece by taking back a capture.
    Gift,
    /// It is free, or nothing is known.
    Open,
}

/// Looks for a way out for `prisoner`. It takes the plans that it weighs off `budget`.
pub(super) fn escape<V: Variant>(
    position: &Position<V>,
    start: &Position<V>,
    prisoner: Color,
    budget: &mut u64,
) -> Escape {
    let (king, own) = (position.king(prisoner), position.side(prisoner));
    let pieces = own.without(king);
    let walls = (pieces & position.promoted()).with(king);
    let mut sources = Bitboard::EMPTY;
    for (square, piece) in position.pieces_on(pieces) {
        let promoting = if V::zone(prisoner).has(square) {
            V::BOARD
        } else {
            V::zone(prisoner)
        };
        sources |= attacks::steps(piece.turned(), square)
            | attacks::steps(piece.unpromoted().turned(), square) & promoting;
    }
    sources &= V::BOARD & !walls;
    let (guards, doors) = (
        position.side(!prisoner),
        attacks::neighbours(king) & V::BOARD & !walls,
    );
    let is_open = |door| {
        !guards.has(door)
            && position
                .attackers(door, !prisoner, position.occupied())
                .is_empty()
    };
    // Un-drops alone might lead to a goal: to bare kings, or to the start.
    let is_near_goal = guards.len() <= 2
        || (start.side(prisoner) & !start.of_kind(Kind::King) & !pieces).is_empty();
    if !(sources & !guards).is_empty() || doors.into_iter().any(is_open) || is_near_goal {
        return Escape::Open;
    } else if Kind::IN_HAND
        .iter()
        .any(|&kind| position.hand(!prisoner, kind) > 0)
    {
        return Escape::Gift;
    }

    // The jailer's un-moves before the prisoner must make one on the board.
    let spare = (own & !walls).len() + u32::from(position.turn() == prisoner);
    let mut planner = Planner::new(position, prisoner, walls, budget);
    let mut exits = (0..=spare.min(LONGEST))
        .flat_map(|early| {
            let vacated = sources
                .into_iter()
                .map(move |square| (Exit::Vacate(square), early));
            let opened = doors.into_iter().map(move |door| (Exit::Door(door), early));
            vacated
                .chain(opened)
                .chain(early.checked_sub(1).map(|early| (Exit::Undrop, early)))
        })
        .chain(
            doors
                .into_iter()
                .map(|door| (Exit::DoorAfterUndrop(door), spare.min(LONGEST))),
        );
    match exits.find_map(|(exit, early)| planner.plan(exit, early).transpose()) {
        None if spare <= LONGEST => Escape::Impossible,
        Some(Ok(order)) => order
            .first()
            .map_or(Escape::Open, |&first| Escape::After(first)),
        None | Some(Err(Spent)) => Escape::Open,
    }
}
