//! What a forward search knows in advance: the moves that the clues rule out at each ply, and how
//! far a position is from the moves that they ask for. docs/research/clues.md shows that no game is lost.

use super::automaton::{Automaton, Machine, State};
use super::facts::Facts;
use super::{Amount, Position, Rule, Test};
use crate::census::{Escort, MoveSet};
use crate::shogi::{Bitboard, Color, Geometry, Kind, Move, Piece, Shogi, attacks};

/// More moves than a side has.
const FAR: u8 = 100;
/// A mate hardly ever takes more pieces.
const MENACE: u8 = 3;

pub(super) struct Guide<'a> {
    automaton: &'a Automaton<'a>,
    allowed: Vec<MoveSet>,
    /// By clue.
    errands: Vec<Option<Errand>>,
}

/// A move that a clue has yet to see.
struct Errand {
    /// The plies, as bits from 1, at which it may come.
    plies: u64,
    /// Whether each move that the clue lacks is such a one, and not only the last.
    is_each: bool,
    /// By piece and by square, with the hand last: its side's moves up to and with that one, on an empty board.
    distances: Box<[[u8; 82]; 32]>,
}

/// Every move that a piece of `color` has on an empty board.
fn strokes(color: Color) -> Vec<(Piece, Move)> {
    let (mut strokes, zone) = (Vec::new(), Shogi::zone(color));
    for kind in Kind::ALL {
        let plain = Piece::new(color, kind);
        for piece in [plain].into_iter().chain(plain.promoted()) {
            for from in Shogi::live(piece) {
                for to in attacks::attacks(piece, from, Bitboard::EMPTY) & Shogi::BOARD {
                    let may_promote =
                        piece.promoted().is_some() && (zone.has(from) || zone.has(to));
                    let ways = [(false, Shogi::live(piece).has(to)), (true, may_promote)];
                    let ways = ways.into_iter().filter(|(_, is_legal)| *is_legal);
                    strokes.extend(
                        ways.map(|(promote, _)| (piece, Move::Board { from, to, promote })),
                    );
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

fn place(played: Move) -> usize {
    played.from().map_or(81, |from| from.index())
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

    fn errand(&self, plies: u8, strokes: &[Vec<(Piece, Move)>; 2]) -> Option<Errand> {
        let (tests, is_each): (Vec<&Test>, _) = match &self.clue.rule {
            Rule::Run {
                nth: Some(_),
                of,
                run,
            } => (vec![of, &run[0]], false),
            Rule::Count { amount, steps } if amount.least > 0 => (vec![&steps.last()?.1], true),
            Rule::Distinct { amount, of, .. } if amount.least > 0 => (vec![of], true),
            _ => return None,
        };
        let mut errand = Errand {
            plies: 0,
            is_each,
            distances: Box::new([[FAR; 82]; 32]),
        };
        for ply in (1..=plies).filter(|ply| self.chances >> ply & 1 == 1) {
            for &stroke @ (piece, played) in &strokes[usize::from(1 - ply % 2)] {
                let facts = Facts {
                    ply,
                    stroke: Some(stroke),
                    scene: None,
                };
                if tests.iter().all(|test| facts.may_pass(test)) {
                    errand.plies |= 1 << ply;
                    errand.distances[piece.index()][place(played)] = 1;
                }
            }
        }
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
}

impl Errand {
    /// The fewest moves in which a side can run it after `ply`, if one can do so while there are
    /// still plies for all that are `lacking`.
    fn distance(&self, position: &Position, ply: u8, lacking: u8) -> Option<u8> {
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

impl<'a> Guide<'a> {
    pub fn new(automaton: &'a Automaton<'a>) -> Self {
        let (
            Automaton {
                plies, machines, ..
            },
            strokes,
        ) = (automaton, &Color::ALL.map(strokes));
        let allowed = |ply: u8| {
            let mut allowed = MoveSet::empty();
            for &stroke @ (piece, played) in &strokes[usize::from(1 - ply % 2)] {
                let facts = Facts {
                    ply,
                    stroke: Some(stroke),
                    scene: None,
                };
                if machines.iter().all(|machine| machine.allows(&facts)) {
                    allowed.add(piece.after(played), played.from(), played.to());
                }
            }
            allowed
        };
        Self {
            automaton,
            allowed: (1..=*plies).map(allowed).collect(),
            errands: machines
                .iter()
                .map(|machine| machine.errand(*plies, strokes))
                .collect(),
        }
    }
}

impl Guide<'_> {
    /// The winner's pieces that are in hand or within three ranks of the other king. It only orders the search.
    fn menace(&self, position: &Position) -> u8 {
        let winner = Color::ALL[usize::from(1 - self.automaton.plies % 2)];
        let rank = position.king(!winner).rank();
        let near = Bitboard::rectangle(9, rank.saturating_sub(3), (rank + 4).min(9))
            & position.side(winner);
        let held: u8 = Kind::IN_HAND
            .iter()
            .map(|&kind| position.hand(winner, kind))
            .sum();
        (near.len() as u8 + held).min(MENACE)
    }
}

impl Escort<Shogi> for Guide<'_> {
    type State = State;

    fn first(&self) -> State {
        self.automaton.first()
    }

    fn step(
        &self,
        state: &State,
        ply: u32,
        played: Move,
        positions: [&Position; 2],
    ) -> Option<State> {
        let (ply, mut rank) = (ply as u8, Some(0u8));
        let mut next =
            self.automaton
                .step(state, (ply, played), positions, &mut |clue, lacking| {
                    rank = rank.and_then(|rank| {
                        let errand = self.errands[clue].as_ref();
                        let distance = errand.map_or(Some(0), |errand| {
                            errand.distance(positions[1], ply, lacking)
                        })?;
                        Some(
                            rank.saturating_add(lacking.saturating_mul(2))
                                .saturating_add(distance),
                        )
                    });
                })?;
        next[0] = rank?
            .saturating_mul(MENACE + 1)
            .saturating_add(MENACE - self.menace(positions[1]));
        Some(next)
    }

    fn allowed(&self) -> &[MoveSet] {
        &self.allowed
    }

    /// The more is lacking and the further off, the higher. Among equals, the less menace the higher.
    fn rank(state: &State) -> u8 {
        state[0]
    }

    fn heap_bytes(&self) -> usize {
        let width = self.automaton.width();
        if width > State::new().inline_size() {
            2 * width
        } else {
            0
        }
    }
}
