//! Takes boards apart into numbered files, so that equal files and equal boards are met once.

use rustc_hash::FxHashMap;

use super::board::{Board, Cell, Style};
use super::contents::Contents;
use super::file::{Factor, File};
use super::horner::Numbering;
use super::monomial::{Monomial, Polynomial, Var};

/// The part of a board that belongs to no file.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Seed {
    /// The squares that are settled, other than by being empty.
    settled: Vec<u32>,
    empty: usize,
    /// Whether positions count that have no marked piece, and that have one.
    marks: [bool; 2],
}

/// What a file of a board comes to.
#[derive(Clone)]
struct Parts {
    file: u32,
    settled: Vec<u32>,
    empty: usize,
    has_marks: bool,
}

/// Boards, each as the numbers of its seed and of its files, with the sum of their weights.
pub(super) struct Catalogue {
    squares: Numbering<Factor>,
    files: Numbering<Vec<u32>>,
    seeds: Numbering<Seed>,
    known: FxHashMap<([Cell; 9], Style), Parts>,
    pub weights: FxHashMap<(u32, [u32; 9]), i64>,
}

impl Catalogue {
    pub fn new(boards: impl IntoIterator<Item = Board>) -> Self {
        let mut catalogue = Self {
            squares: Numbering::new(),
            files: Numbering::new(),
            seeds: Numbering::new(),
            known: FxHashMap::default(),
            weights: FxHashMap::default(),
        };
        for board in boards.into_iter().filter(|board| !board.is_void()) {
            catalogue.add(&board);
        }
        catalogue.weights.retain(|_, weight| *weight != 0);
        catalogue
    }

    fn add(&mut self, board: &Board) {
        let mut seed = Seed {
            settled: Vec::new(),
            empty: 0,
            marks: [!board.needs_mark, false],
        };
        let mut files = [0; 9];
        for (file, &cells) in files.iter_mut().zip(board.cells.as_chunks().0) {
            let key = (cells, board.style);
            let parts = match self.known.get(&key) {
                Some(parts) => parts,
                None => {
                    let parts = self.take_apart(cells, board.style);
                    self.known.entry(key).or_insert(parts)
                }
            };
            *file = parts.file;
            seed.settled.extend(&parts.settled);
            seed.empty += parts.empty;
            seed.marks[1] |= parts.has_marks;
        }
        files.sort_unstable();
        seed.settled.sort_unstable();
        let sum = (self.weights.entry((self.seeds.number(seed), files))).or_default();
        *sum = sum.checked_add(board.weight).expect("a weight is small");
    }

    /// Neither the order of a file's squares nor the sides of its pawns affect its count.
    fn take_apart(&mut self, cells: [Cell; 9], style: Style) -> Parts {
        let factors = cells.map(|cell| Factor::new(cell, style)).into_iter();
        let (mut settled, open): (Vec<_>, Vec<_>) = factors.partition(Factor::is_settled);
        let nothing = Polynomial::of(Var::Empty);
        let empty = settled.extract_if(.., |f| f.pieces == nothing).count();
        let mut swapped = open.clone();
        swapped.iter_mut().for_each(|square| square.pawns.reverse());
        let [settled, open, swapped] = [settled, open, swapped].map(|squares| {
            let mut numbers: Vec<_> =
                (squares.into_iter().map(|s| self.squares.number(s))).collect();
            numbers.sort_unstable();
            numbers
        });
        Parts {
            file: self.files.number(open.min(swapped)),
            settled,
            empty,
            has_marks: cells.iter().any(|cell| cell.marked != Contents::VOID),
        }
    }

    /// The files, by their numbers.
    pub fn files(&self, limit: Monomial) -> Vec<File> {
        let square = |&number: &u32| &self.squares.all[number as usize];
        (self
            .files
            .all
            .iter()
            .map(|file| File::new(file.iter().map(square), limit)))
        .collect()
    }

    /// The seeds, by their numbers. The positions that count end up with one mark: those that
    /// have no marked piece get it here.
    pub fn seeds(&self, limit: Monomial) -> Vec<Polynomial> {
        let polynomial = |seed: &Seed| {
            let empty = Monomial::power(Var::Empty, seed.empty);
            let marks = [empty + Var::Mark.into(), empty].into_iter();
            let start: Polynomial = marks.zip(seed.marks.map(i64::from)).collect();
            (seed.settled.iter()).fold(start, |product, &square| {
                product.times(&self.squares.all[square as usize].pieces, limit)
            })
        };
        self.seeds.all.iter().map(polynomial).collect()
    }
}
