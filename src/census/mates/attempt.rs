//! The mating moves that the winner might have, wherever the loser's pieces stand.

use super::escort::MoveSet;
use crate::shogi::attacks::{self, faces};
use crate::shogi::{Bitboard, Color, Geometry, Kind, Piece, Position, Square, Variant};

/// What may mate with a drop: all that can be held, but the pawn.
pub(super) const DROPPED: &[Kind] = Kind::IN_HAND.split_at(1).1;

/// How many squares there are, or 3 for more. The loser never has that many moves.
#[inline(always)]
pub(super) fn few(squares: Bitboard) -> u8 {
    let fewer = squares.0 & squares.0.wrapping_sub(1);
    u8::from(squares.0 != 0) + u8::from(fewer != 0) + u8::from(fewer & fewer.wrapping_sub(1) != 0)
}

/// Where pieces can matter to a king that has some moves left.
pub(super) struct Surroundings<'a> {
    pub king: Square,
    pub moves: u8,
    /// The squares on which it may be mated.
    pub ends: Bitboard,
    /// By piece: where it would check one of those on an empty board.
    checking: [Bitboard; 32],
    /// By piece: where it is a move from that, or attacks a square next to one.
    pub active: [Bitboard; 32],
    /// The mating moves that are wanted, if not all.
    last_moves: Option<&'a MoveSet>,
}

impl<'a> Surroundings<'a> {
    pub fn new<V: Variant>(
        king: Square,
        moves: u8,
        goal: Bitboard,
        last_moves: Option<&'a MoveSet>,
    ) -> Self {
        let ends: Bitboard = (goal.into_iter())
            .filter(|end| end.distance(king) <= moves)
            .collect();
        let flights = (ends.into_iter()).fold(ends, |near, end| near | attacks::neighbours(end));
        let aiming = |piece: Piece, squares| {
            attacks::from_any(piece.turned(), squares & V::BOARD, Bitboard::EMPTY) & V::BOARD
        };
        let checking = std::array::from_fn(|index| aiming(Piece::from_index(index), ends));
        let active = std::array::from_fn(|index| {
            let piece = Piece::from_index(index);
            let promoted = piece.promoted().unwrap_or(piece);
            aiming(
                piece,
                checking[index] | checking[promoted.index()] | flights,
            )
        });
        Self {
            king,
            moves,
            ends,
            checking,
            active,
            last_moves,
        }
    }

    /// Those of `targets` on which a mate by `piece` is wanted.
    #[inline(always)]
    fn wanted(&self, piece: Piece, from: Option<Square>, targets: Bitboard) -> Bitboard {
        (self.last_moves).map_or(targets, |moves| moves.targets(piece, from) & targets)
    }
}

/// A last move, and the square of the king that it would mate.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Attempt {
    /// The squares that the loser's other pieces must be off: the way there, the line of the check,
    /// and the king's.
    pub path: Bitboard,
    /// The king's neighbours that nothing can attack.
    pub flights: Bitboard,
    pub from: Option<Square>,
    pub to: Square,
    /// As it is after the move.
    pub piece: Piece,
    pub end: Square,
    /// The loser's moves that are not needed to take his king there.
    pub budget: u8,
    /// Whether a piece of the winner's own has first to be captured on `to`.
    pub is_recapture: bool,
    pub is_discovery: bool,
}

/// The winner's pieces before the last move. It takes no notice of the loser's.
pub(super) struct Force<'a, V> {
    pub position: &'a Position<V>,
    pub near: &'a Surroundings<'a>,
    pub winner: Color,
    /// Those that block for certain. The others may be gone, with nothing in their place.
    pub hard: Bitboard,
    active: Bitboard,
}

impl<'a, V: Variant> Force<'a, V> {
    #[inline]
    pub fn new(
        position: &'a Position<V>,
        near: &'a Surroundings<'a>,
        winner: Color,
        soft: Bitboard,
    ) -> Self {
        let own = position.side(winner);
        let active = (position.pieces_on(own)).fold(Bitboard::EMPTY, |active, (square, piece)| {
            active | near.active[piece.index()] & Bitboard::of(square)
        });
        Self {
            position,
            near,
            winner,
            hard: own & !soft,
            active,
        }
    }

    /// What the pieces attack, but for the one on `from`.
    #[inline]
    pub fn cover(&self, from: Option<Square>, blockers: Bitboard) -> Bitboard {
        let others = from.map_or(self.active, |from| self.active.without(from));
        (self.position.pieces_on(others)).fold(Bitboard::EMPTY, |cover, (square, piece)| {
            cover | attacks::attacks(piece, square, blockers)
        })
    }

    #[inline(always)]
    fn attempt(
        &self,
        from: Option<Square>,
        (to, piece): (Square, Piece),
        end: Square,
        path: Bitboard,
        cover: Bitboard,
    ) -> Attempt {
        Attempt {
            path: path.with(end),
            flights: attacks::neighbours(end) & V::BOARD & !cover,
            from,
            to,
            piece,
            end,
            budget: self.near.moves - end.distance(self.near.king),
            is_recapture: self.hard.has(to),
            is_discovery: false,
        }
    }

    /// Appends every attempt.
    pub fn attempts(&self, list: &mut Vec<Attempt>) {
        for (from, piece) in self.position.pieces_on(self.active) {
            self.checks(from, piece, list);
            if self.near.checking[piece.index()].has(from) {
                self.discoveries(from, piece, list);
            }
        }
        for &kind in DROPPED {
            if self.position.hand(self.winner, kind) > 0 {
                self.drops(kind, list);
            }
        }
    }

    #[inline]
    fn checks(&self, from: Square, piece: Piece, list: &mut Vec<Attempt>) {
        let (blockers, mut others) = (self.hard.without(from), None);
        for (face, targets) in faces::<V>(piece, from, attacks::attacks(piece, from, blockers)) {
            for to in self.near.wanted(face, Some(from), targets) & self.near.checking[face.index()]
            {
                let attacked = attacks::attacks(face, to, blockers);
                for end in attacked & self.near.ends {
                    let others = *others.get_or_insert_with(|| self.cover(Some(from), blockers));
                    if others.has(to) || !attacks::neighbours(end).has(to) {
                        let path = attacks::between(from, to) | attacks::between(to, end);
                        list.push(self.attempt(
                            Some(from),
                            (to, face),
                            end,
                            path,
                            others | attacked,
                        ));
                    }
                }
            }
        }
    }

    /// The moves that uncover a check by the `slider` on `square`.
    fn discoveries(&self, square: Square, slider: Piece, list: &mut Vec<Attempt>) {
        for end in attacks::attacks(slider, square, Bitboard::EMPTY) & self.near.ends {
            let line = attacks::between(square, end);
            let screens = match few(line & self.hard) {
                0 => line & self.position.side(self.winner),
                1 => line & self.hard,
                _ => continue,
            };
            for (from, piece) in self.position.pieces_on(screens) {
                let blockers = self.hard.without(from);
                let targets = attacks::attacks(piece, from, blockers) & !line.with(end);
                for (face, targets) in faces::<V>(piece, from, targets) {
                    for to in self.near.wanted(face, Some(from), targets) {
                        let cover =
                            self.cover(Some(from), blockers) | attacks::attacks(face, to, blockers);
                        let path = line | attacks::between(from, to);
                        list.push(Attempt {
                            is_discovery: true,
                            ..self.attempt(Some(from), (to, face), end, path, cover)
                        });
                    }
                }
            }
        }
    }

    /// Appends the attempts that drop a piece of this `kind`.
    pub fn drops(&self, kind: Kind, list: &mut Vec<Attempt>) {
        let piece = Piece::new(self.winner, kind);
        let wanted =
            self.near.wanted(piece, None, V::live(piece)) & self.near.checking[piece.index()];
        if wanted.is_empty() {
            return;
        }
        let others = self.cover(None, self.hard);
        for end in self.near.ends {
            let barred = self.hard | attacks::neighbours(end) & !others;
            for to in attacks::sources(piece, end, self.hard) & wanted & !barred {
                let cover = others | attacks::attacks(piece, to, self.hard);
                list.push(self.attempt(
                    None,
                    (to, piece),
                    end,
                    attacks::between(to, end).with(to),
                    cover,
                ));
            }
        }
    }
}
