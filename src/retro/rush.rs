//! A straight run back to bare kings, which settles nearly every position.
//!
//! It keeps no table and never turns back, so it can only show that a position is reachable.

use crate::shogi::cpu::{Cpu, Kernel, dispatch};
use crate::shogi::{
    Bitboard, Color, Geometry, Kind, Move, Piece, Position, Square, UnMove, Variant, attacks,
};
use crate::stats::Stream;

/// A run gives up after this many un-moves, which is eight times what a crowded board needs,
const LONGEST: u64 = 1000;
/// or after this many in which no piece was un-dropped or un-promoted,
const PATIENCE: usize = 60;
/// or once it has had to list all un-moves this often. Checks can go round in a circle.
const DETOURS: u64 = 12;
/// What such a list costs, in steps.
const DETOUR_STEPS: u64 = 8;

/// The un-moves to bare kings, if one run gets there. It takes each off `steps`.
pub(super) fn rush<V: Variant>(
    position: &Position<V>,
    steps: &mut u64,
    random: &mut Stream,
) -> Option<Vec<UnMove>> {
    let most = LONGEST.min(*steps) as usize;
    let (path, detours, is_bare) = dispatch(
        Rush {
            position,
            most,
            random,
        },
        false,
    );
    *steps = steps.saturating_sub(path.len() as u64 + detours * DETOUR_STEPS);
    is_bare.then_some(path)
}

struct Rush<'a, V> {
    position: &'a Position<V>,
    most: usize,
    random: &'a mut Stream,
}

impl<V: Variant> Kernel for Rush<'_, V> {
    /// The un-moves made, the detours among them, and whether they lead to bare kings.
    type Output = (Vec<UnMove>, u64, bool);

    #[inline(always)]
    fn run(self, cpu: impl Cpu) -> Self::Output {
        let (mut position, mut path) = (self.position.clone(), Vec::with_capacity(200));
        let (mut is_calm, mut detours, mut advanced) = (!position.in_check(), 0, 0);
        while !position.is_bare()
            && path.len() < self.most.min(advanced + PATIENCE)
            && detours < DETOURS
        {
            let calm = if is_calm {
                calm_unmove(&position, cpu, self.random)
            } else {
                None
            };
            let last = match calm {
                Some(played) => UnMove {
                    played,
                    captured: None,
                },
                None => match cpu.outlined(
                    #[inline(always)]
                    || any_unmove(&mut position, self.random),
                ) {
                    Some(last) => last,
                    None => break,
                },
            };
            debug_assert!(position.clone().retract(last).is_ok());
            position.unmake(last);
            path.push(last);
            detours += u64::from(calm.is_none());
            if !matches!(last.played, Move::Board { promote: false, .. }) {
                advanced = path.len();
            }
            is_calm = calm.is_some() || !position.in_check();
        }
        (path, detours, position.is_bare())
    }
}

/// From a position with no check, an un-move to another such. It brings bare kings closer if it can.
#[inline(always)]
fn calm_unmove<V: Variant>(
    position: &Position<V>,
    cpu: impl Cpu,
    random: &mut Stream,
) -> Option<Move> {
    let (mover, kings) = (!position.turn(), position.of_kind(Kind::King));
    let free = position.side(mover) & !(position.shields(mover) | position.shields(!mover));
    if let Some(to) = (free & !(position.promoted() | kings)).first() {
        return Some(Move::Drop {
            kind: position.piece_on(to).kind(),
            to,
        });
    }
    let (zone, other_king) = (V::zone(mover), position.king(!mover));
    for (to, piece) in position.pieces_on(free & !kings) {
        let before = piece.unpromoted();
        // Only these three can have moved backwards, out of the zone.
        let may_have_left = matches!(before.kind(), Kind::Silver | Kind::Bishop | Kind::Rook);
        if (zone.has(to) || may_have_left)
            && !(before.is_pawn() && position.has_pawn_on_file(mover, to))
        {
            let area = if zone.has(to) { V::BOARD } else { zone };
            if let Some(from) = origins(position, before, to, area, other_king).first() {
                return Some(Move::Board {
                    from,
                    to,
                    promote: true,
                });
            }
        }
        if !zone.has(to)
            && let Some(from) =
                origins(position, piece, to, ahead::<V>(mover, to), other_king).first()
        {
            return Some(Move::Board {
                from,
                to,
                promote: false,
            });
        }
    }
    // A piece that is stuck steps aside, and a side with nothing to do waits with its king.
    let mut movers = free;
    while !movers.is_empty() {
        let to = cpu.nth(movers, random.below(movers.len().into()) as u32);
        let mut squares = origins(position, position.piece_on(to), to, V::BOARD, other_king);
        while !squares.is_empty() {
            let from = cpu.nth(squares, random.below(squares.len().into()) as u32);
            if !kings.has(to)
                || position
                    .attackers(from, !mover, position.occupied().without(to))
                    .is_empty()
            {
                return Some(Move::Board {
                    from,
                    to,
                    promote: false,
                });
            }
            squares = squares.without(from);
        }
        movers = movers.without(to);
    }
    None
}

/// The empty squares of `area` from which `piece` can have come to `to`, without having checked.
#[inline(always)]
fn origins<V: Variant>(
    position: &Position<V>,
    piece: Piece,
    to: Square,
    area: Bitboard,
    king: Square,
) -> Bitboard {
    let occupied = position.occupied();
    let squares = attacks::sources(piece, to, occupied) & area & !occupied;
    if squares.is_empty() {
        return squares;
    }
    squares & !attacks::sources(piece, king, occupied.without(to))
}

/// The ranks in front of `square`, as `color` sees the board.
#[inline(always)]
fn ahead<V: Variant>(color: Color, square: Square) -> Bitboard {
    let first_rank = const { Bitboard::rectangle(V::FILES, 0, 1).0 };
    let above = |rank: u8| Bitboard((first_rank << rank) - first_rank);
    match color {
        Color::Sente => above(square.rank()),
        Color::Gote => V::BOARD & !above(square.rank() + 1),
    }
}

/// An un-move to a position with no check, or else to one that has a last move itself.
#[inline(always)]
fn any_unmove<V: Variant>(position: &mut Position<V>, random: &mut Stream) -> Option<UnMove> {
    let mut unmoves = Vec::new();
    for with_captures in [false, true] {
        position.unmoves_to(V::BOARD, with_captures, &mut unmoves);
        let (mut fallback, first) = (None, random.below(unmoves.len() as u64) as usize);
        for &last in unmoves[first..].iter().chain(&unmoves[..first]) {
            position.unmake(last);
            let is_calm = !position.in_check();
            if !is_calm && fallback.is_none() && position.has_predecessor() {
                fallback = Some(last);
            }
            position.make(last.played);
            if is_calm {
                return Some(last);
            }
        }
        if fallback.is_some() {
            return fallback;
        }
        unmoves.clear();
    }
    None
}
