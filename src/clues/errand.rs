//! How far a position is from a move that one clue asks for.

use super::automaton::Machine;
use super::facts::Facts;
use super::prospects::strokes;
use super::{Position, Rule, Test};
use crate::shogi::{Color, Kind, Move, Piece};

/// More moves than a side has.
const FAR: u8 = 100;

/// A move that a clue has yet to see.
pub(super) struct Errand {
    /// The plies, as bits from 1, at which it may come.
    plies: u64,
    /// Whether each move that the clue lacks is such a one, and not only the last.
    is_each: bool,
    /// By piece and by square, with the hand last: its side's moves up to and with that one, on an empty board.
    distances: Box<[[u8; 82]; 32]>,
}

fn place(played: Move) -> usize {
    played.from().map_or(81, |from| from.index())
}

impl Errand {
    pub fn new(machine: &Machine, prospects: &[Vec<Facts>]) -> Option<Self> {
        let (tests, is_each): (Vec<&Test>, _) = match &machine.clue.rule {
            Rule::Run {
                nth: Some(_),
                of,
                run,
            } => (vec![of, &run[0]], false),
            Rule::Count { amount, steps } if amount.least > 0 => (vec![&steps.last()?.1], true),
            Rule::Distinct { amount, of, .. } if amount.least > 0 => (vec![of], true),
            _ => return None,
        };
        let mut errand = Self {
            plies: 0,
            is_each,
            distances: Box::new([[FAR; 82]; 32]),
        };
        for facts in prospects.iter().flatten() {
            if machine.chances >> facts.ply & 1 == 1 && tests.iter().all(|it| facts.may_pass(it)) {
                let (piece, played) = facts.stroke?;
                errand.plies |= 1 << facts.ply;
                errand.distances[piece.index()][place(played)] = 1;
            }
        }
        let strokes = Color::ALL.map(strokes);
        let mut is_shorter = true;
        while std::mem::take(&mut is_shorter) {
            for &(piece, played) in strokes.iter().flatten() {
                let by_this =
                    errand.distances[piece.after(played).index()][played.to().index()] + 1;
                let known = &mut errand.distances[piece.index()][place(played)];
                is_shorter |= by_this < *known;
                *known = by_this.min(*known);
            }
        }
        Some(errand)
    }

    /// The fewest moves in which a side can run it after `ply`, if one can do so while there are
    /// still plies for all that are `lacking`.
    pub fn distance(&self, position: &Position, ply: u8, lacking: u8) -> Option<u8> {
        let mut plies = self.plies >> ply >> 1;
        for _ in 1..if self.is_each { lacking } else { 1 } {
            plies ^= 1 << plies.checked_ilog2()?;
        }
        let of_side = |(side, own): (Color, u64)| {
            let moves = (plies & own).checked_ilog2()? as u8 / 2 + 1;
            let placed = position.pieces_on(position.side(side));
            let placed =
                placed.map(|(square, piece)| self.distances[piece.index()][square.index()]);
            // What is not in hand has first to be captured.
            let held = Kind::IN_HAND.map(|kind| {
                self.distances[Piece::new(side, kind).index()][81]
                    + u8::from(position.hand(side, kind) == 0)
            });
            placed
                .chain(held)
                .min()
                .filter(|&distance| distance <= moves)
        };
        const EVEN: u64 = u64::MAX / 3;
        [(position.turn(), EVEN), (!position.turn(), !EVEN)]
            .into_iter()
            .filter_map(of_side)
            .min()
    }
}
