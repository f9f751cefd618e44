//! The squares that a piece attacks on the 9x9 grid. Callers mask them to a smaller board.

use super::{Bitboard, Color, Geometry, Kind, Piece, Square, Variant};

/// Steps as (file, rank). The first four raise a square's index; `i + 4` is the opposite of `i`.
const DIRECTIONS: [(i8, i8); 8] = [
    (0, 1),
    (1, 0),
    (1, 1),
    (1, -1),
    (0, -1),
    (-1, 0),
    (-1, -1),
    (-1, 1),
];

const fn offset(square: usize, files: i8, ranks: i8) -> u128 {
    let (file, rank) = ((square / 9) as i8 + files, (square % 9) as i8 + ranks);
    if file >= 0 && file < 9 && rank >= 0 && rank < 9 {
        1 << (file * 9 + rank)
    } else {
        0
    }
}

/// The moves of a sente piece that nothing can block.
const fn steps_of(piece: Piece) -> &'static [(i8, i8)] {
    match (piece.kind(), piece.is_promoted()) {
        (Kind::Pawn | Kind::Lance, false) => &[(0, -1)],
        (Kind::Knight, false) => &[(-1, -2), (1, -2)],
        (Kind::Silver, false) => &[(-1, -1), (0, -1), (1, -1), (-1, 1), (1, 1)],
        (Kind::Bishop, false) => &[(-1, -1), (1, -1), (-1, 1), (1, 1)],
        (Kind::Rook, false) => &[(0, -1), (-1, 0), (1, 0), (0, 1)],
        (Kind::Bishop | Kind::Rook | Kind::King, _) => &DIRECTIONS,
        _ => &[(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (0, 1)],
    }
}

static STEPS: [[u128; 81]; 32] = {
    let mut table = [[0; 81]; 32];
    let mut entry = 0;
    while entry < 32 * 81 {
        let (piece, square) = (Piece::from_index(entry / 81), entry % 81);
        let sign = 1 - 2 * piece.color() as i8;
        let mut rest = steps_of(piece);
        while let [(files, ranks), others @ ..] = rest {
            table[piece.index()][square] |= offset(square, *files, *ranks * sign);
            rest = others;
        }
        entry += 1;
    }
    table
};

static RAYS: [[u128; 8]; 81] = {
    let mut table = [[0; 8]; 81];
    let mut entry = 0;
    while entry < 81 * 8 * 8 {
        let (square, direction, length) = (entry / 64, entry / 8 % 8, (entry % 8 + 1) as i8);
        let (files, ranks) = DIRECTIONS[direction];
        table[square][direction] |= offset(square, files * length, ranks * length);
        entry += 1;
    }
    table
};

/// The ray from `from` up to and including its first occupied square.
#[inline(always)]
fn ray(from: Square, direction: usize, occupied: Bitboard) -> Bitboard {
    let ray = RAYS[from.index()][direction];
    let blockers = ray & occupied.0;
    Bitboard(if direction < 4 {
        ray & (blockers ^ blockers.wrapping_sub(1))
    } else {
        ray & (u128::MAX << (blockers | 1).ilog2())
    })
}

/// The attacks of `piece` on neighbouring squares, or of a knight.
#[inline(always)]
pub(crate) fn steps(piece: Piece, from: Square) -> Bitboard {
    Bitboard(STEPS[piece.index()][from.index()])
}

/// The squares next to `square`.
#[inline(always)]
pub(crate) fn neighbours(square: Square) -> Bitboard {
    steps(Piece::new(Color::Sente, Kind::King), square)
}

#[inline(always)]
pub(crate) fn lance(color: Color, from: Square, occupied: Bitboard) -> Bitboard {
    match color {
        Color::Sente => ray(from, 4, occupied),
        Color::Gote => ray(from, 0, occupied),
    }
}

#[inline(always)]
pub(crate) fn rook(from: Square, occupied: Bitboard) -> Bitboard {
    ray(from, 0, occupied)
        | ray(from, 1, occupied)
        | ray(from, 4, occupied)
        | ray(from, 5, occupied)
}

#[inline(always)]
pub(crate) fn bishop(from: Square, occupied: Bitboard) -> Bitboard {
    ray(from, 2, occupied)
        | ray(from, 3, occupied)
        | ray(from, 6, occupied)
        | ray(from, 7, occupied)
}

/// Every square that `piece` attacks from `from`.
#[inline(always)]
pub(crate) fn attacks(piece: Piece, from: Square, occupied: Bitboard) -> Bitboard {
    let near = steps(piece, from);
    match piece.kind() {
        Kind::Rook => near | rook(from, occupied),
        Kind::Bishop => near | bishop(from, occupied),
        Kind::Lance if !piece.is_promoted() => lance(piece.color(), from, occupied),
        _ => near,
    }
}

/// Every square that `piece` attacks from any of `squares`.
#[inline(always)]
pub(crate) fn from_any(piece: Piece, squares: Bitboard, occupied: Bitboard) -> Bitboard {
    /// From this many squares on, sliding them all at once is quicker.
    const CROWD: u32 = 4;
    let is_major = matches!(piece.kind(), Kind::Rook | Kind::Bishop);
    if !is_major || squares.len() < CROWD {
        let each = squares
            .into_iter()
            .map(|from| attacks(piece, from, occupied));
        return each.fold(Bitboard::EMPTY, |all, more| all | more);
    }
    let open = !occupied.0;
    let (straight, diagonal) = match (piece.kind(), piece.is_promoted()) {
        (Kind::Rook, promoted) => (Some(open), promoted.then_some(0)),
        (_, promoted) => (promoted.then_some(0), Some(open)),
    };
    let straight = straight.map_or(0, |open| {
        slide::<0>(squares.0, open) | slide::<1>(squares.0, open)
    });
    let diagonal = diagonal.map_or(0, |open| {
        slide::<2>(squares.0, open) | slide::<3>(squares.0, open)
    });
    Bitboard(straight | diagonal)
}

/// Where `squares` lead along a direction and its opposite, going on only through `open` ones.
#[inline(always)]
fn slide<const DIRECTION: usize>(squares: u128, open: u128) -> u128 {
    let (files, ranks) = DIRECTIONS[DIRECTION];
    let shift = (9 * files + ranks) as u32;
    // A step past the end of a file would come in at the other end of the next.
    let entered = |ranks: i8| Bitboard::rectangle(9, (ranks > 0) as u8, 9 - (ranks < 0) as u8).0;
    let (mut up, mut down, mut all) = (squares, squares, 0);
    while up | down != 0 {
        (up, down) = (
            up << shift & entered(ranks),
            down >> shift & entered(-ranks),
        );
        all |= up | down;
        (up, down) = (up & open, down & open);
    }
    all
}

/// Every square from which `piece` would attack `target`.
#[inline(always)]
pub(crate) fn sources(piece: Piece, target: Square, occupied: Bitboard) -> Bitboard {
    attacks(piece.turned(), target, occupied)
}

/// The squares strictly between two on a line; none if they are not on one.
#[inline(always)]
pub(crate) fn between(a: Square, b: Square) -> Bitboard {
    let (low, high) = (&RAYS[a.min(b).index()], &RAYS[a.max(b).index()]);
    Bitboard(low[0] & high[4] | low[1] & high[5] | low[2] & high[6] | low[3] & high[7])
}

/// The file and rank through `square`, and its two diagonals, on an empty grid.
#[inline(always)]
pub(crate) fn lines(square: Square) -> (Bitboard, Bitboard) {
    let rays = &RAYS[square.index()];
    (
        Bitboard(rays[0] | rays[1] | rays[4] | rays[5]),
        Bitboard(rays[2] | rays[3] | rays[6] | rays[7]),
    )
}

/// The faces that `piece` can have after a move from a square, each with those of `targets` that allow it.
#[inline(always)]
pub(crate) fn faces<V: Variant>(
    piece: Piece,
    from: Square,
    targets: Bitboard,
) -> [(Piece, Bitboard); 2] {
    let zone = V::zone(piece.color());
    let promoting = if zone.has(from) {
        targets
    } else {
        targets & zone
    };
    [
        (piece, targets & V::live(piece)),
        (piece.promoted()).map_or((piece, Bitboard::EMPTY), |promoted| {
            (promoted, promoting & V::BOARD)
        }),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::Stream;

    #[test]
    fn many_pieces_attack_what_each_does() {
        let random = &mut Stream::new(1, 0, 0);
        let mut some = |draws| -> Bitboard {
            (0..draws)
                .map(|_| Square::from_index(random.below(81) as usize))
                .collect()
        };
        for case in 0..20_000 {
            let (squares, occupied) = (some(case % 13), some(case % 47));
            let plain = Piece::new(Color::ALL[case % 2], Kind::ALL[case / 2 % 8]);
            for piece in [Some(plain), plain.promoted()].into_iter().flatten() {
                let each = squares
                    .into_iter()
                    .flat_map(|from| attacks(piece, from, occupied));
                assert_eq!(from_any(piece, squares, occupied), each.collect());
            }
        }
    }
}
