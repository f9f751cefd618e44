//! Says in a composer's terms why a position has no last move.

use super::{Cause, Obstacle, Refutation};
use crate::shogi::{Bitboard, Geometry, Piece, Position, Square, Variant, attacks};

/// `position` must have no legal last move.
pub(super) fn explain<V: Variant>(position: &Position<V>) -> Refutation {
    let checkers: Vec<_> = position.pieces_on(position.checkers()).collect();
    let cause = match checkers[..] {
        [] => return nothing_to_take_back(position),
        [(square, piece)] => single_check(position, square, piece),
        [_, _] => Cause::DoubleCheck { checkers },
        _ => Cause::TooManyChecks { checkers },
    };
    let squares = position
        .checkers()
        .into_iter()
        .chain([position.king(position.turn())]);
    Refutation::leaf(cause, squares.collect())
}

fn nothing_to_take_back<V: Variant>(position: &Position<V>) -> Refutation {
    let color = !position.turn();
    let (king, own) = (position.king(color), position.side(color));
    let others = position.pieces_on(own.without(king)).collect();
    Refutation::leaf(
        Cause::NoLastMove {
            color,
            king,
            others,
        },
        own.into_iter().collect(),
    )
}

fn single_check<V: Variant>(position: &Position<V>, square: Square, piece: Piece) -> Cause {
    let (king, color) = (position.king(position.turn()), piece.color());
    let vacated = position.occupied().without(square);
    let behind = position.attackers(king, color, vacated).without(square);
    let behind: Vec<_> = position.pieces_on(behind).collect();
    let mut obstacles = vec![match behind[..] {
        _ if piece.is_promoted() => Obstacle::Promoted,
        // Nothing else forbids the drop of a lone unpromoted checker.
        [] => return Cause::PawnDropMate { color, square },
        _ => Obstacle::Screens {
            behind: behind.clone(),
        },
    }];

    let free = |before| attacks::sources(before, square, vacated) & V::BOARD & !vacated;
    let checking = |before| attacks::sources(before, king, vacated);
    let mut sources = free(piece);
    let mut harmless = sources & !checking(piece);
    if piece.is_promoted() {
        let zone = V::zone(color);
        let promoting = free(piece.unpromoted()) & if zone.has(square) { V::BOARD } else { zone };
        sources |= promoting;
        harmless |= promoting & !checking(piece.unpromoted());
    }
    let listed = |squares: Bitboard| squares.into_iter().collect();
    if sources.is_empty() {
        obstacles.push(Obstacle::NoOrigin);
    }
    if sources != harmless {
        obstacles.push(Obstacle::AlreadyChecking {
            from: listed(sources & !harmless),
        });
    }
    if !harmless.is_empty() {
        let from = listed(harmless);
        obstacles.push(match behind[..] {
            [] => Obstacle::DoubledPawn { from },
            _ => Obstacle::NoCapture { from, behind },
        });
    }
    if !attacks::between(square, king).is_empty() {
        obstacles.push(Obstacle::NotUncovered);
    }
    Cause::ImpossibleCheck {
        square,
        piece,
        obstacles,
    }
}
