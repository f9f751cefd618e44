//! The upper bound: A-F without the positions in which two near pieces give check.
//! docs/research/bounds-upper.md has the proof.

use super::engine::{self, Board, Progress, Var};
use super::exact::{distant_attacks, gote_kings};
use super::integer::Integer;
use crate::shogi::{Color, Geometry, Position, Square, Variant};

/// A distant attack across at most this many squares is corrected for exactly. Beyond it the
/// correction is generous, which is far cheaper and gives away little.
pub(super) const EXACT_PATH: u32 = 1;

/// Whether two or more of the pieces that check the side to move are knights or next to its king.
///
/// No move gives two such checks, so the position has no predecessor. These are the positions
/// that the upper bound removes from A-F.
pub fn has_two_near_checkers<V: Variant>(position: &Position<V>) -> bool {
    let turn = position.turn();
    // On a full board, only neighbours and knights attack.
    position
        .attackers(position.king(turn), !turn, V::BOARD)
        .len()
        >= 2
}

/// At most the number of A-F positions with two near checkers.
pub(super) fn removed<V: Variant, I: Integer>(progress: Progress) -> I {
    let boards = gote_kings::<V>().flat_map(|(king, board)| {
        let mut all = board.clone();
        all.part_kings(king);
        let mut boards = bonferroni::<V>(king, &all);
        for own in V::BOARD.into_iter().filter(|own| own.distance(king) > 1) {
            let mut at_most_one = board.clone().times(-1);
            at_most_one.put(own, Var::King);
            at_most_one.limit_near_attackers(own, Color::Gote);
            boards.extend(bonferroni::<V>(king, &at_most_one));
        }
        boards
    });
    let removed: I = engine::count(V::PIECES, boards, progress);
    if removed > I::default() {
        removed
    } else {
        I::default()
    }
}

/// Gives a position of `board` the weight 1 if gote's `king` is not attacked, and else at most 0.
fn bonferroni<V: Variant>(king: Square, board: &Board) -> Vec<Board> {
    let mut no_near = board.clone();
    no_near.bar_near_attackers(king, Color::Sente);
    let corrections = distant_attacks::<V>(king).filter_map(|attack| {
        attack.on(if attack.path.len() <= EXACT_PATH {
            &no_near
        } else {
            board
        })
    });
    let mut boards: Vec<_> = corrections.map(|board| board.times(-1)).collect();
    boards.push(no_near);
    boards
}
