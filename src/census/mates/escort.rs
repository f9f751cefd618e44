//! What narrows a search for mates to some of the games.

use crate::shogi::{Bitboard, Move, Piece, Position, Square};

/// Follows each game, and may turn a move down. Games that come to one position in one state are
/// taken together.
pub(crate) trait Escort<V>: Sync {
    type State: Clone + Ord + Send + Sync;

    fn first(&self) -> Self::State;

    /// The state after the move of this `ply`, from 1, unless the game is not wanted.
    fn step(
        &self,
        state: &Self::State,
        ply: u32,
        played: Move,
        positions: [&Position<V>; 2],
    ) -> Option<Self::State>;

    /// By ply, from the first: moves outside these are sure to be turned down. Empty if none is known to be.
    fn allowed(&self) -> &[MoveSet] {
        &[]
    }

    /// Where a list is thinned, the lowest ranks stay.
    fn rank(_: &Self::State) -> u8 {
        0
    }

    /// The most that a state holds on the heap.
    fn heap_bytes(&self) -> usize {
        0
    }
}

/// Wants every game.
impl<V> Escort<V> for () {
    type State = ();

    fn first(&self) {}

    fn step(&self, _: &(), _: u32, _: Move, _: [&Position<V>; 2]) -> Option<()> {
        Some(())
    }
}

/// Moves of one side, by the piece as it is afterwards and by where it comes from.
#[derive(Clone)]
pub(crate) struct MoveSet(Box<[[Bitboard; 82]; 16]>);

impl MoveSet {
    pub fn empty() -> Self {
        Self(Box::new([[Bitboard::EMPTY; 82]; 16]))
    }

    pub fn add(&mut self, piece: Piece, from: Option<Square>, to: Square) {
        self.0[piece.index() % 16][from.map_or(81, Square::index)] |= Bitboard::of(to);
    }

    #[inline(always)]
    pub fn targets(&self, piece: Piece, from: Option<Square>) -> Bitboard {
        self.0[piece.index() % 16][from.map_or(81, Square::index)]
    }
}
