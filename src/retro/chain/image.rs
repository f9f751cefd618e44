//! Many positions as one, and the un-moves of them all.

use super::stone::Stone;
use crate::shogi::{
    Bitboard, Color, Geometry, Kind, Piece, Position, PositionKey, Square, Variant, attacks,
};

pub(super) type ImageKey = (PositionKey, Vec<Stone>);

/// It stands for each choice of pieces for its stones that the hands can supply. All those
/// positions have the same checkers.
#[derive(Clone)]
pub(super) struct Image<V> {
    /// All but the stones. A hand still has the pieces that the other side's stones came from.
    pub known: Position<V>,
    pub stones: Vec<Stone>,
    /// The stones that give check.
    checking: Bitboard,
}

impl<V: Variant> Image<V> {
    pub fn of(position: &Position<V>) -> Self {
        Self {
            known: position.clone(),
            stones: Vec::new(),
            checking: Bitboard::EMPTY,
        }
    }

    pub fn key(&self) -> ImageKey {
        (self.known.key(), self.stones.clone())
    }

    fn occupied(&self) -> Bitboard {
        let squares = self.stones.iter().map(|stone| stone.square);
        squares.fold(self.known.occupied(), Bitboard::with)
    }

    pub fn checkers(&self) -> Bitboard {
        let color = self.known.turn();
        (self.known).attackers(self.known.king(color), !color, self.occupied()) | self.checking
    }

    /// What can have come before this, which has a check.
    pub fn earlier(&self) -> Vec<Self> {
        let (checked, mover) = (self.known.turn(), !self.known.turn());
        let (checkers, occupied) = (self.checkers(), self.occupied());
        let known = (self.known.pieces_on(self.known.side(mover)))
            .filter_map(|(square, piece)| Stone::new(square, [piece]));
        let stones = self.stones.iter().filter(|stone| stone.color == mover);
        let mut earlier = Vec::new();
        for moved in known.chain(stones.copied()) {
            // It must have left the line of each other checker.
            let (to, king) = (moved.square, self.known.king(checked));
            let lines = (checkers.without(to).into_iter())
                .fold(V::BOARD & !occupied, |lines, checker| {
                    lines & attacks::between(checker, king)
                });
            if lines.is_empty() && checkers != Bitboard::of(to) {
                continue;
            }
            let mut lifted = self.clone();
            lifted.stones.retain(|stone| stone.square != to);
            let is_stone = lifted.known.take(to).is_none();
            if checkers == Bitboard::of(to) {
                lifted.undrop(moved, is_stone, &mut earlier);
            }
            let origins = origins::<V>(moved, occupied, lines);
            let squares = (origins.iter()).fold(Bitboard::EMPTY, |all, &(_, from)| all | from);
            for from in squares {
                let pieces = (origins.iter())
                    .filter(|&&(piece, squares)| squares.has(from) && lifted.allows(piece, from))
                    .map(|&(piece, _)| piece);
                if is_stone {
                    let Some(stone) = Stone::new(from, pieces) else {
                        continue;
                    };
                    lifted.clone().with(stone).uncapture(to, &mut earlier);
                } else {
                    for piece in pieces {
                        let mut image = lifted.clone();
                        image.known.put(from, piece);
                        image.uncapture(to, &mut earlier);
                    }
                }
            }
        }
        earlier
    }

    fn with(mut self, stone: Stone) -> Self {
        let index = (self.stones).partition_point(|other| other.square < stone.square);
        self.stones.insert(index, stone);
        self
    }

    fn allows(&self, piece: Piece, square: Square) -> bool {
        V::live(piece).has(square)
            && !(piece.is_pawn() && self.known.has_pawn_on_file(piece.color(), square))
    }

    /// Adds the images in which `lifted` is back in its owner's hand.
    fn undrop(&self, lifted: Stone, is_stone: bool, out: &mut Vec<Self>) {
        for piece in lifted.pieces().filter(|piece| !piece.is_promoted()) {
            let (mut image, color, kind) = (self.clone(), piece.color(), piece.kind());
            let Some(rest) = (image.known.hand(!color, kind)).checked_sub(is_stone.into()) else {
                continue;
            };
            *image.known.hand_mut(!color, kind) = rest;
            *image.known.hand_mut(color, kind) += 1;
            image.pass_back(out);
        }
    }

    /// Adds the images in which the move to `square` took nothing, and those in which it took a piece.
    fn uncapture(self, square: Square, out: &mut Vec<Self>) {
        if let Some(stone) = Stone::new(square, self.known.victims(square)) {
            self.clone().with(stone).pass_back(out);
        }
        self.pass_back(out);
    }

    /// Ends an un-move: the side that was to move has no check, and the other's checkers are settled.
    fn pass_back(mut self, out: &mut Vec<Self>) {
        let (checked, mover) = (self.known.turn(), !self.known.turn());
        self.checking = Bitboard::EMPTY;
        if !self.checkers().is_empty() {
            return;
        }
        let occupied = self.occupied();
        for stone in self.stones.iter_mut().filter(|stone| stone.color == mover) {
            let Some(harmless) = stone.split(self.known.king(checked), occupied).1 else {
                return;
            };
            *stone = harmless;
        }
        self.known.set_turn(mover);
        if self.is_supplied(mover) {
            self.settle(0, occupied, out);
        }
    }

    /// Adds an image for each choice of the checkers among the stones from `first` on.
    fn settle(mut self, first: usize, occupied: Bitboard, out: &mut Vec<Self>) {
        let checked = self.known.turn();
        for index in first..self.stones.len() {
            let stone = self.stones[index];
            if stone.color == checked {
                continue;
            }
            let (Some(checking), harmless) = stone.split(self.known.king(checked), occupied) else {
                continue;
            };
            if let Some(harmless) = harmless {
                let mut image = self.clone();
                image.stones[index] = harmless;
                image.settle(index + 1, occupied, out);
            }
            (self.stones[index], self.checking) = (checking, self.checking.with(stone.square));
        }
        if self.is_supplied(!checked) {
            out.push(self);
        }
    }

    /// Whether the other side's hand has a piece for each stone of `color`. By Hall's theorem it has,
    /// unless some kinds are too few for the stones that can be nothing else.
    fn is_supplied(&self, color: Color) -> bool {
        let stones = || (self.stones.iter()).filter(|stone| stone.color == color);
        let held = |kinds: u8| -> usize {
            (Kind::IN_HAND.into_iter())
                .filter(|&kind| kinds >> kind as u8 & 1 != 0)
                .map(|kind| usize::from(self.known.hand(!color, kind)))
                .sum()
        };
        let (count, all) = stones().fold((0, 0), |(n, all), stone| (n + 1, all | stone.kinds()));
        stones().all(|stone| held(stone.kinds()) >= count)
            || (1..=all).filter(|kinds| kinds & !all == 0).all(|kinds| {
                stones().filter(|stone| stone.kinds() & !kinds == 0).count() <= held(kinds)
            })
    }
}

/// Each piece that `moved` can have been before its move, and the squares in `area` that it came from.
fn origins<V: Variant>(moved: Stone, occupied: Bitboard, area: Bitboard) -> Vec<(Piece, Bitboard)> {
    let (to, zone) = (moved.square, V::zone(moved.color));
    let promoting = if zone.has(to) { area } else { area & zone };
    let promoted = moved.pieces().filter(|piece| piece.is_promoted());
    (moved.pieces().map(|piece| (piece, area)))
        .chain(promoted.map(|piece| (piece.unpromoted(), promoting)))
        .map(|(piece, area)| (piece, attacks::sources(piece, to, occupied) & area))
        .collect()
}
