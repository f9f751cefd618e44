//! Legal moves.

use std::ops::ControlFlow::{self, Break, Continue};

use super::{Bitboard, Geometry, Kind, Move, Piece, Position, Square, UnMove, Variant, attacks};

/// A move, or a last move, that the rules do not allow in the position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub struct IllegalMove(pub Move);

impl<V: Variant> Position<V> {
    /// Every legal move, including those that decline a promotion.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(128);
        self.moves_to(V::BOARD, &mut moves);
        moves
    }

    /// Whether `candidate` is a legal move.
    pub fn is_legal(&self, candidate: Move) -> bool {
        let mut find = |legal| {
            if legal == candidate {
                Break(())
            } else {
                Continue(())
            }
        };
        let target = Bitboard::of(candidate.to()) & V::BOARD;
        match candidate {
            Move::Board { from, .. } => self.board_moves(Bitboard::of(from), target, &mut find),
            Move::Drop { .. } => self.drops(target, &mut find),
        }
        .is_break()
    }

    /// Plays `candidate` if it is legal, and returns what takes it back.
    pub fn play(&mut self, candidate: Move) -> Result<UnMove, IllegalMove> {
        if self.is_legal(candidate) {
            Ok(self.make(candidate))
        } else {
            Err(IllegalMove(candidate))
        }
    }

    /// Appends the legal moves that end on `targets`.
    pub(crate) fn moves_to(&self, targets: Bitboard, out: &mut Vec<Move>) {
        let mut push = |legal| {
            out.push(legal);
            Continue(())
        };
        let _ = self.board_moves(V::BOARD, targets, &mut push);
        let _ = self.drops(targets, &mut push);
    }

    /// Whether the side to move is in check and has no legal move.
    pub fn is_mated(&self) -> bool {
        let (king, stop) = (self.king(self.turn()), &mut |_| Break(()));
        self.in_check()
            && (self.board_moves(Bitboard::of(king), V::BOARD, stop)).is_continue()
            && (self.board_moves(V::BOARD.without(king), V::BOARD, stop)).is_continue()
            && self.drops(V::BOARD, stop).is_continue()
    }

    /// Whether the side to move is mated by a pawn. No drop can answer that check.
    #[inline(always)]
    pub(crate) fn is_mated_by_pawn(&self, pawn: Square) -> bool {
        let king = self.king(self.turn());
        attacks::steps(Piece::new(!self.turn(), Kind::Pawn), pawn).has(king)
            && !self.can_move_next_to(king)
    }

    #[inline(never)]
    fn can_move_next_to(&self, king: Square) -> bool {
        // The king nearly always has a move, so it is asked first.
        let targets = attacks::neighbours(king) & V::BOARD;
        [Bitboard::of(king), V::BOARD.without(king)]
            .into_iter()
            .any(|movers| {
                self.board_moves(movers, targets, &mut |_| Break(()))
                    .is_break()
            })
    }

    /// Where a piece other than the king must land to answer any check.
    fn defences(&self) -> Bitboard {
        let king = self.king(self.turn());
        self.checkers()
            .into_iter()
            .fold(V::BOARD, |squares, checker| {
                squares & attacks::between(checker, king).with(checker)
            })
    }

    fn board_moves(
        &self,
        movers: Bitboard,
        targets: Bitboard,
        visit: &mut impl FnMut(Move) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (us, occupied) = (self.turn(), self.occupied());
        let (king, defences, pinned) = (self.king(us), self.defences(), self.shields(us));
        for (from, piece) in self.pieces_on(movers & self.side(us)) {
            let allowed = if from == king {
                targets
            } else {
                targets & defences
            };
            for to in attacks::attacks(piece, from, occupied) & allowed & !self.side(us) {
                if from == king || pinned.has(from) {
                    let guarded = if from == king { to } else { king };
                    let after = occupied.without(from).with(to);
                    if !self.attackers(guarded, !us, after).without(to).is_empty() {
                        continue;
                    }
                }
                if piece.promoted().is_some() && (V::zone(us).has(from) || V::zone(us).has(to)) {
                    visit(Move::Board {
                        from,
                        to,
                        promote: true,
                    })?;
                }
                if V::live(piece).has(to) {
                    visit(Move::Board {
                        from,
                        to,
                        promote: false,
                    })?;
                }
            }
        }
        Continue(())
    }

    fn drops(
        &self,
        targets: Bitboard,
        visit: &mut impl FnMut(Move) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let us = self.turn();
        let targets = targets & self.defences() & !self.occupied();
        for kind in Kind::IN_HAND
            .into_iter()
            .filter(|&kind| self.hand(us, kind) > 0)
        {
            for to in targets & V::live(Piece::new(us, kind)) {
                if kind != Kind::Pawn
                    || !(self.has_pawn_on_file(us, to) || self.pawn_drop_mates(to))
                {
                    visit(Move::Drop { kind, to })?;
                }
            }
        }
        Continue(())
    }

    fn pawn_drop_mates(&self, to: Square) -> bool {
        attacks::steps(Piece::new(self.turn(), Kind::Pawn), to).has(self.king(!self.turn())) && {
            let mut after = self.clone();
            after.make(Move::Drop {
                kind: Kind::Pawn,
                to,
            });
            after.is_mated_by_pawn(to)
        }
    }
}
