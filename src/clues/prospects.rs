//! The moves that the clues leave for each ply, whatever the position.

use super::automaton::{Automaton, Machine};
use super::facts::Facts;
use super::{Amount, Position, Rule, mover};
use crate::shogi::{Bitboard, Color, Geometry, Kind, Move, Piece, Shogi, attacks};

/// Every move that a piece of `color` has on an empty board.
pub(super) fn strokes(color: Color) -> Vec<(Piece, Move)> {
    let mut strokes = Vec::new();
    for kind in Kind::ALL {
        let plain = Piece::new(color, kind);
        for piece in [plain].into_iter().chain(plain.promoted()) {
            for from in Shogi::live(piece) {
                let targets = attacks::attacks(piece, from, Bitboard::EMPTY);
                for (face, targets) in attacks::faces::<Shogi>(piece, from, targets) {
                    let promote = face != piece;
                    let moves = targets.into_iter();
                    strokes.extend(moves.map(|to| (piece, Move::Board { from, to, promote })));
                }
            }
        }
        let drops = Shogi::live(plain)
            .into_iter()
            .filter(|_| kind != Kind::King);
        strokes.extend(drops.map(|to| (plain, Move::Drop { kind, to })));
    }
    strokes
}

/// By ply, from the first. A move is there once as a check and once as none, as far as it may be either.
pub(super) fn prospects(automaton: &Automaton) -> Vec<Vec<Facts<'static>>> {
    let of_ply = |ply: u8| {
        let (side, mut prospects) = (mover(ply), Vec::new());
        let king = Position::start().king(!side);
        let kings = Shogi::BOARD.into_iter();
        let kings: Bitboard = kings.filter(|it| it.distance(king) <= ply / 2).collect();
        for stroke @ (piece, played) in strokes(side) {
            // Any other move may uncover one.
            let may_check = played.from().is_some()
                || !(attacks::attacks(piece, played.to(), Bitboard::EMPTY) & kings).is_empty();
            let ways = [(false, ply < automaton.plies), (true, may_check)];
            for (is_check, _) in ways.into_iter().filter(|(_, is_possible)| *is_possible) {
                let facts = Facts {
                    stroke: Some(stroke),
                    is_check: Some(is_check),
                    ..Facts::of_ply(ply)
                };
                if automaton.machines.iter().all(|it| it.allows(&facts)) {
                    prospects.push(facts);
                }
            }
        }
        prospects
    };
    (1..=automaton.plies).map(of_ply).collect()
}

impl Machine<'_> {
    /// Whether the clue can hold in any game that has this move.
    fn allows(&self, facts: &Facts) -> bool {
        let is_sure = |test| facts.passes(test, &[]);
        match &self.clue.rule {
            Rule::Run { nth: None, of, run } => !is_sure(of) || facts.may_pass(&run[0]),
            // With one chance, the ply of each move of the run is known.
            Rule::Run { of, run, .. } if self.chances.count_ones() == 1 => {
                let step = u32::from(facts.ply).checked_sub(self.chances.trailing_zeros());
                let due = step.and_then(|step| run.get(step as usize));
                due.is_none_or(|test| facts.may_pass(test))
                    && (step != Some(0) || facts.may_pass(of))
            }
            Rule::Count {
                amount: Amount::NO,
                steps,
            } => steps.len() > 1 || !is_sure(&steps[0].1),
            Rule::Either(_) => (self.alternatives.iter())
                .any(|group| group.iter().all(|machine| machine.allows(facts))),
            _ => true,
        }
    }
}
