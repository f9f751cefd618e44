//! Positions that are free of static faults, on bitboards.

use std::hash::{Hash, Hasher};
use std::marker::PhantomData;

use super::{
    Bitboard, Color, Fault, Kind, Move, Piece, Setup, Square, UnMove, Variant, attacks, fault,
};

/// A placement of `V` with one king a side and none of the faults C to F. It may lack pieces,
/// as in a handicap game, and it need not be reachable.
///
/// ```
/// use shogi_reach::shogi::{Position, Shogi};
/// let mut position = Position::<Shogi>::start();
/// let first = position.legal_moves()[0];
/// let last = position.play(first)?;
/// assert!(position.unmoves().contains(&last));
/// # Ok::<(), shogi_reach::shogi::IllegalMove>(())
/// ```
#[derive(Clone, Debug)]
pub struct Position<V> {
    board: [Option<Piece>; 81],
    hands: [[u8; 7]; 2],
    turn: Color,
    colors: [Bitboard; 2],
    kinds: [Bitboard; 8],
    promoted: Bitboard,
    variant: PhantomData<V>,
}

/// A whole position in 96 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PositionKey([u8; 96]);

impl Hash for PositionKey {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write(&self.0);
    }
}

impl<V: Variant> Position<V> {
    /// Validates `setup`, and lists every fault if it has any.
    pub fn new(setup: &Setup) -> Result<Self, Vec<Fault>> {
        fault::validate(setup, None)
    }

    /// The start of an even game.
    ///
    /// # Panics
    /// If [`Variant::START`] has a fault.
    pub fn start() -> Self {
        Self::new(&Setup::start::<V>()).expect("a variant's start is free of faults")
    }

    /// The same placement as a [`Setup`].
    pub fn setup(&self) -> Setup {
        let mut setup = Setup::empty::<V>();
        for square in self.occupied() {
            setup.set(square, self.piece_at(square));
        }
        for color in Color::ALL {
            for kind in Kind::IN_HAND {
                setup.set_hand(color, kind, self.hand(color, kind));
            }
        }
        setup.set_turn(self.turn);
        setup
    }

    /// The side to move.
    #[inline(always)]
    pub fn turn(&self) -> Color {
        self.turn
    }

    /// The side to move after so many more plies.
    #[inline(always)]
    pub(crate) fn turn_after(&self, plies: u32) -> Color {
        if plies.is_multiple_of(2) {
            self.turn
        } else {
            !self.turn
        }
    }

    /// The piece on `square`.
    #[inline(always)]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.board[square.index()]
    }

    /// How many of `kind` are in the hand of `color`.
    #[inline(always)]
    pub fn hand(&self, color: Color, kind: Kind) -> u8 {
        self.hands[color as usize]
            .get(kind as usize)
            .map_or(0, |&count| count)
    }

    /// Where the king of `color` stands.
    #[inline(always)]
    pub fn king(&self, color: Color) -> Square {
        Square::from_index(
            (self.of_kind(Kind::King) & self.side(color))
                .0
                .trailing_zeros() as usize,
        )
    }

    /// Whether the side to move is in check.
    #[inline(always)]
    pub fn in_check(&self) -> bool {
        !self.checkers().is_empty()
    }

    /// Whether the kings are alone on the board.
    #[inline(always)]
    pub fn is_bare(&self) -> bool {
        self.occupied() == self.of_kind(Kind::King)
    }

    /// An empty board. The caller must build a valid position on it.
    #[inline(always)]
    pub(crate) fn blank(turn: Color) -> Self {
        Self {
            board: [None; 81],
            hands: [[0; 7]; 2],
            turn,
            colors: [Bitboard::EMPTY; 2],
            kinds: [Bitboard::EMPTY; 8],
            promoted: Bitboard::EMPTY,
            variant: PhantomData,
        }
    }

    /// Copies `setup` with no validation.
    pub(crate) fn unchecked(setup: &Setup) -> Self {
        let mut position = Self::blank(setup.turn());
        for (square, piece) in setup.pieces() {
            position.put(square, piece);
        }
        position.hands = Color::ALL.map(|color| Kind::IN_HAND.map(|kind| setup.hand(color, kind)));
        position
    }

    #[inline(always)]
    pub(crate) fn key(&self) -> PositionKey {
        let mut bytes = [0; 96];
        for (byte, piece) in bytes.iter_mut().zip(self.board) {
            *byte = Piece::byte(piece);
        }
        bytes[81..95].copy_from_slice(self.hands.as_flattened());
        bytes[95] = self.turn as u8;
        PositionKey(bytes)
    }

    /// How many there are of each kind but the king, on the board and in hand.
    pub(crate) fn piece_set(&self) -> [u8; 7] {
        Kind::IN_HAND.map(|kind| {
            self.of_kind(kind).len() as u8
                + self.hand(Color::Sente, kind)
                + self.hand(Color::Gote, kind)
        })
    }

    /// The squares whose contents differ in `other`.
    #[inline]
    pub(crate) fn changed_squares(&self, other: &Self) -> Bitboard {
        let changed = (self.colors[0] ^ other.colors[0]) | (self.promoted ^ other.promoted);
        (0..8).fold(changed, |changed, i| {
            changed | (self.kinds[i] ^ other.kinds[i])
        })
    }

    #[inline(always)]
    pub(crate) fn occupied(&self) -> Bitboard {
        self.colors[0] | self.colors[1]
    }

    #[inline(always)]
    pub(crate) fn side(&self, color: Color) -> Bitboard {
        self.colors[color as usize]
    }

    /// The pieces of `kind`, of both sides, promoted or not.
    #[inline(always)]
    pub(crate) fn of_kind(&self, kind: Kind) -> Bitboard {
        self.kinds[kind as usize]
    }

    #[inline(always)]
    pub(crate) fn promoted(&self) -> Bitboard {
        self.promoted
    }

    /// The unpromoted pieces of `kind` that `color` has on the board.
    #[inline(always)]
    pub(crate) fn plain(&self, color: Color, kind: Kind) -> Bitboard {
        self.of_kind(kind) & self.side(color) & !self.promoted
    }

    /// Whether `color` has an unpromoted pawn on the file of `square`.
    #[inline(always)]
    pub(crate) fn has_pawn_on_file(&self, color: Color, square: Square) -> bool {
        !(self.plain(color, Kind::Pawn) & Bitboard::file(square.file())).is_empty()
    }

    /// The piece on `square`, which must be occupied.
    #[inline(always)]
    pub(crate) fn piece_on(&self, square: Square) -> Piece {
        debug_assert!(self.piece_at(square).is_some());
        Piece::from_index(usize::from(Piece::byte(self.piece_at(square))))
    }

    /// The piece that a legal move moves or drops.
    #[inline(always)]
    pub(crate) fn piece_moved(&self, played: Move) -> Piece {
        match played {
            Move::Board { from, .. } => self.piece_on(from),
            Move::Drop { kind, .. } => Piece::new(self.turn, kind),
        }
    }

    /// The pieces on `squares`, which must all be occupied.
    #[inline(always)]
    pub(crate) fn pieces_on(
        &self,
        squares: Bitboard,
    ) -> impl Iterator<Item = (Square, Piece)> + '_ {
        squares
            .into_iter()
            .map(|square| (square, self.piece_on(square)))
    }

    /// The pieces of `by` that would attack `target` if the squares `occupied` were the ones
    /// that block.
    #[inline(always)]
    pub(crate) fn attackers(&self, target: Square, by: Color, occupied: Bitboard) -> Bitboard {
        let from = |kind| attacks::steps(Piece::new(!by, kind), target);
        let majors = self.of_kind(Kind::Rook) | self.of_kind(Kind::Bishop);
        let plain = from(Kind::Pawn) & self.of_kind(Kind::Pawn)
            | from(Kind::Knight) & self.of_kind(Kind::Knight)
            | from(Kind::Silver) & self.of_kind(Kind::Silver);
        let near = plain & !self.promoted
            | from(Kind::Gold) & (self.of_kind(Kind::Gold) | self.promoted)
            | from(Kind::King) & (self.of_kind(Kind::King) | majors & self.promoted);
        let mut attackers = near & self.side(by);
        for slider in self.aimed_at(target, by) {
            if (attacks::between(slider, target) & occupied).is_empty() {
                attackers = attackers.with(slider);
            }
        }
        attackers
    }

    /// The long-range pieces of `by` that would attack `target` on an empty board.
    #[inline(always)]
    pub(crate) fn aimed_at(&self, target: Square, by: Color) -> Bitboard {
        let (straight, diagonal) = attacks::lines(target);
        (straight & self.of_kind(Kind::Rook) | diagonal & self.of_kind(Kind::Bishop))
            & self.side(by)
            | attacks::lance(!by, target, Bitboard::EMPTY) & self.plain(by, Kind::Lance)
    }

    /// The pieces, of either side, that alone shield the king of `color` from a long-range piece.
    #[inline(always)]
    pub(crate) fn shields(&self, color: Color) -> Bitboard {
        let king = self.king(color);
        let mut shields = Bitboard::EMPTY;
        for slider in self.aimed_at(king, !color) {
            let blockers = attacks::between(slider, king) & self.occupied();
            if blockers.len() == 1 {
                shields |= blockers;
            }
        }
        shields
    }

    /// The pieces that check the side to move.
    #[inline(always)]
    pub(crate) fn checkers(&self) -> Bitboard {
        self.attackers(self.king(self.turn), !self.turn, self.occupied())
    }

    /// Puts `piece` on the empty `square`.
    #[inline(always)]
    pub(crate) fn put(&mut self, square: Square, piece: Piece) {
        self.board[square.index()] = Some(piece);
        self.toggle(square, piece);
    }

    /// Clears `square`, and returns what stood there.
    #[inline(always)]
    pub(crate) fn take(&mut self, square: Square) -> Option<Piece> {
        let piece = self.board[square.index()].take()?;
        self.toggle(square, piece);
        Some(piece)
    }

    #[inline(always)]
    fn toggle(&mut self, square: Square, piece: Piece) {
        let bit = Bitboard::of(square);
        self.colors[piece.color() as usize] ^= bit;
        self.kinds[piece.kind() as usize] ^= bit;
        self.promoted ^= Bitboard(bit.0 * u128::from(piece.is_promoted()));
    }

    #[inline(always)]
    pub(crate) fn hand_mut(&mut self, color: Color, kind: Kind) -> &mut u8 {
        &mut self.hands[color as usize][kind as usize]
    }

    #[inline(always)]
    pub(crate) fn set_turn(&mut self, turn: Color) {
        self.turn = turn;
    }

    /// Plays a move that is known to be legal.
    #[inline]
    pub(crate) fn make(&mut self, played: Move) -> UnMove {
        let captured = self.take(played.to());
        if let Some(victim) = captured {
            *self.hand_mut(self.turn, victim.kind()) += 1;
        }
        let piece = match played {
            Move::Board { from, promote, .. } => self.take(from).and_then(|piece| {
                if promote {
                    piece.promoted()
                } else {
                    Some(piece)
                }
            }),
            Move::Drop { kind, .. } => {
                *self.hand_mut(self.turn, kind) -= 1;
                Some(Piece::new(self.turn, kind))
            }
        };
        self.put(played.to(), piece.expect("a legal move has a piece"));
        self.turn = !self.turn;
        UnMove { played, captured }
    }

    /// Takes back a last move that is known to be legal.
    #[inline(always)]
    pub(crate) fn unmake(&mut self, last: UnMove) {
        self.turn = !self.turn;
        let piece = self
            .take(last.played.to())
            .expect("a last move left a piece");
        match last.played {
            Move::Board { from, promote, .. } => {
                self.put(from, if promote { piece.unpromoted() } else { piece });
            }
            Move::Drop { kind, .. } => *self.hand_mut(self.turn, kind) += 1,
        }
        if let Some(victim) = last.captured {
            *self.hand_mut(self.turn, victim.kind()) -= 1;
            self.put(last.played.to(), victim);
        }
    }
}

impl<V: Variant> PartialEq for Position<V> {
    fn eq(&self, other: &Self) -> bool {
        self.colors == other.colors && self.key() == other.key()
    }
}

impl<V: Variant> Eq for Position<V> {}

impl<V: Variant> Hash for Position<V> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.key().hash(hasher);
    }
}
