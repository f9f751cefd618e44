//! The upper bound: A-F without checks that no last move gives. docs/research/bounds-upper.md has
//! the proof, and names the terms.

use super::engine::{Board, Contents, all_faces, near_attackers};
use super::exact::{DistantAttack, distant_attacks};
use super::symmetry::Kings;
use super::template::Template;
use crate::shogi::attacks::{between, sources};
use crate::shogi::{Bitboard, Color, Geometry, Piece, Position, Square, Variant};

/// Whether two or more of the pieces that check the side to move are knights or next to its king.
///
/// No move gives two such checks, so the position has no predecessor. These are the positions
/// that the tight upper bound removes from A-F.
pub fn has_two_near_checkers<V: Variant>(position: &Position<V>) -> bool {
    let turn = position.turn();
    // On a full board, only neighbours and knights attack.
    position
        .attackers(position.king(turn), !turn, V::BOARD)
        .len()
        >= 2
}

/// The positions of `board` in which one of `pieces` on `square` is the only near checker of
/// sente's `king`.
pub(super) fn with_checker(board: &Board, king: Square, square: Square, pieces: Contents) -> Board {
    let mut board = board.with(square, pieces);
    for (other, attackers) in near_attackers(king, Color::Gote).filter(|near| near.0 != square) {
        board.require(other, !attackers);
    }
    board
}

/// Groups the `pieces` that the game has by their `squares`.
pub(super) fn grouped<V: Variant>(
    pieces: Contents,
    squares: impl Fn(Piece) -> Option<Bitboard>,
) -> Vec<(Contents, Bitboard)> {
    let mut groups = Vec::<(Contents, Bitboard)>::new();
    let pieces = all_faces().filter(|&p| pieces.has(p) && V::PIECES[p.kind() as usize] > 0);
    for (piece, squares) in pieces.filter_map(|piece| Some((piece, squares(piece)?))) {
        match groups.iter_mut().find(|group| group.1 == squares) {
            Some(group) => group.0 = group.0 | Contents::of(piece),
            None => groups.push((Contents::of(piece), squares)),
        }
    }
    groups
}

/// The boards of each class for one placement of the kings. On all of them, gote's king has no
/// near attacker.
pub(super) struct Checks<V> {
    kings: Kings,
    all: Board,
    /// On sente's king, and on gote's.
    distant: [Vec<DistantAttack>; 2],
    variant: std::marker::PhantomData<V>,
}

impl<V: Variant> Checks<V> {
    pub fn new(kings: Kings) -> Self {
        let mut all = Template::board_of(kings, V::live);
        all.bar_near_attackers(kings[1], Color::Sente);
        Self {
            kings,
            all,
            distant: Color::ALL.map(|color| distant_attacks::<V>(kings[color as usize], !color)),
            variant: std::marker::PhantomData,
        }
    }

    /// `board`, less one for each distant attack on the king of each of `colors`.
    fn less_attacks(&self, board: Board, colors: &[Color]) -> Vec<Board> {
        let attacks = colors.iter().flat_map(|&c| &self.distant[c as usize]);
        let attacked = attacks.filter_map(|attack| attack.on(&board));
        let mut boards: Vec<_> = attacked.map(|board| board.times(-1)).collect();
        boards.push(board);
        boards
    }

    fn near(&self) -> impl Iterator<Item = (Square, Contents)> {
        near_attackers(self.kings[0], Color::Gote).filter(|near| V::BOARD.has(near.0))
    }

    /// The squares from which `piece` can have come to `square` on a board with only the kings,
    /// without those from which it would have attacked sente's king, given `blockers`.
    fn origins(&self, piece: Piece, square: Square, blockers: Bitboard) -> Bitboard {
        let kings = Bitboard::of(self.kings[0]).with(self.kings[1]);
        let of = |before| {
            let checking = sources(before, self.kings[0], blockers);
            sources(before, square, kings) & V::BOARD & !kings & !checking
        };
        let zone = V::zone(Color::Gote);
        let promoting = match piece.is_promoted() {
            true if zone.has(square) => V::BOARD,
            true => zone,
            false => Bitboard::EMPTY,
        };
        of(piece) | of(piece.unpromoted()) & promoting
    }

    /// The promoted ones of `pieces` as the only near checker, with all their gates occupied.
    fn boxed(&self, board: &Board, square: Square, pieces: Contents) -> Vec<Board> {
        let gates = |piece: Piece| {
            let origins = self.origins(piece, square, !Bitboard::EMPTY);
            let is_nearest = |&from: &Square| (between(from, square) & origins).is_empty();
            (piece.is_promoted()).then(|| origins.into_iter().filter(is_nearest).collect())
        };
        let boards = grouped::<V>(pieces, gates)
            .into_iter()
            .map(|(pieces, gates)| {
                let mut board = with_checker(board, self.kings[0], square, pieces);
                board.keep_occupied(gates);
                board
            });
        boards.collect()
    }

    /// With two or more near checkers: 1 - d.
    pub fn two_near(&self) -> Vec<Board> {
        let mut at_most_one = self.all.clone().times(-1);
        at_most_one.limit_near_attackers(self.kings[0], Color::Gote);
        let boards = [self.all.clone(), at_most_one].into_iter();
        (boards.flat_map(|board| self.less_attacks(board, &[Color::Gote]))).collect()
    }

    /// At most that: an attack across two or more squares is subtracted even if gote's king has a
    /// near attacker too. Boards that bar nothing around that king are far cheaper.
    pub fn two_near_quickly(&self) -> Vec<Board> {
        let any = Template::board_of(self.kings, V::live);
        let corrections = self.distant[Color::Gote as usize]
            .iter()
            .filter_map(|attack| {
                let board = if attack.path.len() == 1 {
                    &self.all
                } else {
                    &any
                };
                Some(attack.on(board)?.times(-1))
            });
        let boards = corrections.chain([self.all.clone()]).flat_map(|board| {
            let mut at_most_one = board.clone().times(-1);
            at_most_one.limit_near_attackers(self.kings[0], Color::Gote);
            [board, at_most_one]
        });
        boards.collect()
    }

    /// O (1 - d - D).
    pub fn boxed_in(&self) -> Vec<Board> {
        let boxed =
            (self.near()).flat_map(|(square, pieces)| self.boxed(&self.all, square, pieces));
        (boxed.flat_map(|board| self.less_attacks(board, &Color::ALL))).collect()
    }

    /// With one near checker: B - D (D - 1) / 2 - d D.
    pub fn near_and_distant(&self) -> Vec<Board> {
        let mut single = self.all.clone();
        single.limit_near_attackers(self.kings[0], Color::Gote);
        single.require_mark();
        let [checks, on_gote] = &self.distant;
        let reaches: Vec<_> = (self.near())
            .flat_map(|(square, pieces)| {
                let origins = |piece| Some(self.origins(piece, square, Bitboard::EMPTY));
                (grouped::<V>(pieces, origins).into_iter()).map(move |group| (square, group))
            })
            .collect();
        let mut boards = Vec::new();
        for (i, check) in checks.iter().enumerate() {
            let Some(mut board) = check.on(&single) else {
                continue;
            };
            let others = checks[..i].iter().chain(on_gote);
            boards.extend(others.filter_map(|other| Some(other.on(&board)?.times(-1))));
            for &(square, (pieces, origins)) in &reaches {
                if !(origins & check.path).is_empty() {
                    board.require(square, !pieces);
                }
            }
            boards.push(board);
        }
        boards
    }

    /// X (1 - O - d - D), but for the condition on gote's hand.
    pub fn screening(&self) -> Vec<Board> {
        let mut boards = Vec::new();
        for (square, pieces) in self.near() {
            let is_behind = |attack: &&DistantAttack| attack.path == Bitboard::of(square);
            if let Some(behind) = self.distant[0].iter().find(is_behind) {
                let screened = self.all.with(behind.from, behind.pieces);
                let boxed = self.boxed(&screened, square, pieces).into_iter();
                boards.extend(boxed.map(|board| board.times(-1)));
                let checked = with_checker(&screened, self.kings[0], square, pieces);
                boards.extend(self.less_attacks(checked, &Color::ALL));
            }
        }
        boards
    }
}
