//! Which piece is which: each is named by the square on which it began the game.

use smallvec::SmallVec;

use super::{Position, square_number};
use crate::shogi::{Color, Kind, Move, Square};

/// The place and the name of each piece that is not where it began, by place. Those of one kind in
/// a hand are in the order in which they were taken.
pub(super) type Names = [[u8; 2]];

fn hand(color: Color, kind: Kind) -> u8 {
    81 + 7 * color as u8 + kind as u8
}

pub(super) fn on(names: &Names, square: Square) -> u8 {
    let entry = names
        .iter()
        .find(|[place, _]| usize::from(*place) == square.index());
    entry.map_or(square_number(square), |[_, name]| *name)
}

pub(super) fn held(names: &Names, color: Color, kind: Kind) -> impl Iterator<Item = u8> {
    (names
        .iter()
        .filter(move |[place, _]| *place == hand(color, kind)))
    .map(|[_, name]| *name)
}

/// Of two alike in hand, the one that was taken last is dropped.
pub(super) fn after(names: &Names, before: &Position, played: Move) -> SmallVec<[[u8; 2]; 24]> {
    let (mut after, to, side) = (
        SmallVec::<[_; 24]>::from_slice(names),
        played.to(),
        before.turn(),
    );
    let mut take =
        |place: u8| Some(after.remove(after.iter().rposition(|entry| entry[0] == place)?)[1]);
    let moved = match played {
        Move::Board { from, .. } => take(from.index() as u8).unwrap_or(square_number(from)),
        Move::Drop { kind, .. } => {
            take(hand(side, kind)).expect("a piece in hand has left its square")
        }
    };
    let victim = (before.piece_at(to)).map(|victim| {
        [
            hand(side, victim.kind()),
            take(to.index() as u8).unwrap_or(square_number(to)),
        ]
    });
    let arrival = (moved != square_number(to)).then_some([to.index() as u8, moved]);
    for entry in victim.into_iter().chain(arrival) {
        after.insert(after.partition_point(|other| other[0] <= entry[0]), entry);
    }
    after
}
