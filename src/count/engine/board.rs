//! Conditions on single squares, which is all that the engine can count.

use std::sync::LazyLock;

use super::contents::{Contents, all_faces};
use crate::shogi::attacks::{neighbours, sources};
use crate::shogi::{Bitboard, Color, Geometry, Kind, Piece, Square, Variant};

/// The condition on one square.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cell {
    pub allowed: Contents,
    /// The allowed pieces of which the whole board may have only one.
    pub marked: Contents,
}

/// How the cells of a board are written as polynomials.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Style {
    /// Whether the square of sente's king is given, as that of gote's always is.
    pub has_king: bool,
    pub has_shorthands: bool,
}

/// The positions that meet a condition on each square, times a signed weight.
#[derive(Clone)]
pub struct Board {
    pub(super) weight: i64,
    /// By the index of the square. Those that the game lacks stay empty.
    pub(super) cells: [Cell; 81],
    /// Whether there must be a marked piece.
    pub(super) needs_mark: bool,
    pub(super) style: Style,
}

/// The squares from which a piece attacks `king` whatever else is on the board, each with the
/// pieces of `by` that do.
pub fn near_attackers(king: Square, by: Color) -> impl Iterator<Item = (Square, Contents)> {
    type Attackers = Vec<(Square, Contents)>;
    static ALL: LazyLock<Vec<[Attackers; 2]>> = LazyLock::new(|| {
        let around = |king, by| {
            let near = |piece: Piece| sources(piece, king, !Bitboard::EMPTY);
            let squares = neighbours(king) | near(Piece::new(by, Kind::Knight));
            let pieces = |square| Contents::matching(|p| p.color() == by && near(p).has(square));
            (squares.into_iter().map(|square| (square, pieces(square)))).collect()
        };
        let kings = (0..81).map(Square::from_index);
        kings
            .map(|king| Color::ALL.map(|by| around(king, by)))
            .collect()
    });
    ALL[king.index()][by as usize].iter().copied()
}

impl Board {
    /// Gote's king is on `king`, sente's is on one of `posts`, and any other piece may stand
    /// where `allowed` says.
    pub fn new(king: Square, posts: Bitboard, allowed: impl Fn(Piece) -> Bitboard) -> Self {
        let mut cells = [Cell {
            allowed: Contents::NOTHING,
            marked: Contents::VOID,
        }; 81];
        let sente = (Piece::new(Color::Sente, Kind::King), posts);
        for (piece, squares) in all_faces().map(|p| (p, allowed(p))).chain([sente]) {
            for square in squares {
                let cell = &mut cells[square.index()];
                cell.allowed = cell.allowed | Contents::of(piece);
            }
        }
        cells[king.index()].allowed = Contents::king(Color::Gote);
        Self {
            weight: 1,
            cells,
            needs_mark: false,
            style: Style {
                has_king: false,
                has_shorthands: true,
            },
        }
    }

    /// The positions free of faults A to D with gote's king on `king`.
    pub fn with_gote_king<V: Variant>(king: Square) -> Self {
        Self::new(king, V::BOARD, V::live)
    }

    pub fn times(mut self, factor: i64) -> Self {
        self.weight = self.weight.checked_mul(factor).expect("a weight is small");
        self
    }

    /// The same positions. They are counted faster so if few cells bar just a king's attackers.
    pub fn without_shorthands(mut self) -> Self {
        self.style.has_shorthands = false;
        self
    }

    pub fn cell(&self, square: Square) -> Cell {
        self.cells[square.index()]
    }

    /// Whether some square can meet its condition in no way, so that it has no position.
    pub fn is_void(&self) -> bool {
        self.cells.iter().any(|cell| cell.allowed == Contents::VOID)
    }

    /// Requires `square` to hold one of `contents`, besides what it requires already.
    pub fn require(&mut self, square: Square, contents: Contents) {
        let cell = &mut self.cells[square.index()];
        cell.allowed = cell.allowed & contents;
        cell.marked = cell.marked & contents;
    }

    /// A copy that also requires that.
    pub fn with(&self, square: Square, contents: Contents) -> Self {
        let mut board = self.clone();
        board.require(square, contents);
        board
    }

    pub fn keep_empty(&mut self, squares: Bitboard) {
        (squares.into_iter()).for_each(|square| self.require(square, Contents::NOTHING));
    }

    pub fn keep_occupied(&mut self, squares: Bitboard) {
        (squares.into_iter()).for_each(|square| self.require(square, !Contents::NOTHING));
    }

    /// Requires sente's king to stand on `square`.
    pub fn put_king(&mut self, square: Square) {
        self.require(square, Contents::king(Color::Sente));
        self.style.has_king = true;
    }

    /// Keeps sente's king away from gote's on `king`.
    pub fn part_kings(&mut self, king: Square) {
        for square in neighbours(king) {
            self.require(square, !Contents::king(Color::Sente));
        }
    }

    /// Allows no neighbour or knight of `by` to attack `king`.
    pub fn bar_near_attackers(&mut self, king: Square, by: Color) {
        for (square, attackers) in near_attackers(king, by) {
            self.require(square, !attackers);
        }
    }

    /// Allows at most one neighbour or knight of `by` to attack `king`, by marking them.
    pub fn limit_near_attackers(&mut self, king: Square, by: Color) {
        for (square, attackers) in near_attackers(king, by) {
            let cell = &mut self.cells[square.index()];
            cell.marked = cell.marked | cell.allowed & attackers;
        }
    }

    /// Requires one of the marked pieces to be there.
    pub fn require_mark(&mut self) {
        self.needs_mark = true;
    }
}
