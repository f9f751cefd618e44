//! Searches on for a shorter solution, move by move among the most promising positions.
//!
//! It only ever looks for a win, which is replayed, so its scores and hashes may be guesses.

use rustc_hash::FxHashSet;

use super::Solver;
use super::shorten::shorten;
use crate::solitaire::card::KING;
use crate::solitaire::position::Step;
use crate::solitaire::{Card, Game, IllegalMove, Move, Place, Position, Suit};

/// The positions kept after each move, in one pass after another.
const WIDTHS: [usize; 3] = [32, 256, 2048];
/// A pass has this many states for each position of its width, and the memory that goes with them.
const STATES_PER_WIDTH: u64 = 256;

/// The shortest of `best` and the solutions found. Adds the positions expanded to `states`.
pub(super) fn improve(
    solver: &Solver,
    start: &Position,
    mut best: Vec<Step>,
    states: &mut u64,
) -> Result<Vec<Step>, IllegalMove> {
    for width in WIDTHS {
        let limit = width as u64 * STATES_PER_WIDTH;
        if limit > solver.max_states - *states {
            break;
        }
        let _loan = solver.borrow_for(limit);
        let last_state = *states + limit;
        let mut beam = Beam::new(start, width);
        while beam.trail.len() + 1 < best.len() && !beam.positions.is_empty() {
            let expanded = beam.positions.len() as u64;
            if *states + expanded > last_state || solver.watch.is_cancelled() {
                break;
            }
            *states += expanded;
            solver.watch.advance(expanded);
            beam.advance(best.len() - beam.trail.len() - 2)?;
            if let Some(winner) = beam.positions.iter().position(Position::is_won) {
                best = shorten(start, beam.steps_to(winner))?;
            }
        }
    }
    Ok(best)
}

struct Beam {
    width: usize,
    positions: Vec<Position>,
    /// For each move so far and each position kept after it: the position before, and the step.
    trail: Vec<Vec<(u16, Step)>>,
    seen: FxHashSet<u64>,
}

impl Beam {
    fn new(start: &Position, width: usize) -> Self {
        Self {
            width,
            positions: vec![start.clone()],
            trail: Vec::new(),
            seen: FxHashSet::from_iter([likeness(start)]),
        }
    }

    /// Makes one more move, keeping the best positions that might be won in `spare` more.
    fn advance(&mut self, spare: usize) -> Result<(), IllegalMove> {
        let mut candidates = Vec::new();
        for (index, position) in (0..).zip(&self.positions) {
            for step in useful_moves(position) {
                let mut next = position.clone();
                next.play(step)?;
                let (least_moves, effort) = distance(&next);
                if least_moves <= spare {
                    candidates.push((effort, likeness(&next), index, step));
                }
            }
        }
        candidates.sort_by_key(|&(effort, likeness, ..)| (effort, likeness));
        let fresh =
            (candidates.into_iter()).filter(|&(_, likeness, ..)| self.seen.insert(likeness));
        let (mut positions, mut links) = (Vec::new(), Vec::new());
        for (_, _, index, step) in fresh.take(self.width) {
            let mut position = self.positions[usize::from(index)].clone();
            links.push((index, (step.card, position.target_at(step.to))));
            position.play(step)?;
            positions.push(position);
        }
        self.positions = positions;
        self.trail.push(links);
        Ok(())
    }

    fn steps_to(&self, mut index: usize) -> Vec<Step> {
        let mut steps = Vec::new();
        for links in self.trail.iter().rev() {
            let (before, step) = links[index];
            steps.push(step);
            index = before.into();
        }
        steps.reverse();
        steps
    }
}

/// The legal moves, less those to any empty row but the first.
fn useful_moves(position: &Position) -> Vec<Move> {
    let (game, mut moves) = (position.game(), Vec::new());
    let first_empty = position.rows().position(<[_]>::is_empty);
    for (from, row) in position.rows().enumerate() {
        let lowest = match game {
            Game::Yukon => position.face_down(from),
            _ => row.len().saturating_sub(1),
        };
        for (height, &card) in row.iter().enumerate().skip(lowest) {
            let takes = |&(to, onto): &(usize, &[_])| match onto.last() {
                Some(&top) => to != from && game.building().allows(card, top),
                None if game == Game::Yukon && card.rank() != KING => false,
                None => height > 0 && first_empty == Some(to),
            };
            let rows = position.rows().enumerate().filter(takes);
            let goes_up = height + 1 == row.len() && position.is_next(card);
            let places = (rows.map(|(to, _)| Place::Row(to as u8)))
                .chain(goes_up.then_some(Place::Foundation));
            let from = from as u8;
            moves.extend(places.map(|to| Move { card, from, to }));
        }
    }
    moves
}

/// The fewest moves that a win can take, and a guess at the effort, which is least for a win.
fn distance(position: &Position) -> (usize, i32) {
    let game = position.game();
    let (mut least_moves, mut effort) = (0, 0);
    for row in position.rows() {
        effort += if row.is_empty() {
            -15
        } else {
            8 * row.len() as i32
        };
        let mut lowest = KING;
        for (&under, &card) in row.iter().zip(row.iter().skip(1)) {
            lowest = lowest.min(under.rank());
            // In Yukon a card can be carried away from a lower one further down.
            let must_leave = if game == Game::Yukon {
                under.rank()
            } else {
                lowest
            };
            least_moves += usize::from(card.rank() > must_leave);
            effort += 10 * i32::from(card.rank() > lowest);
            effort += 2 * i32::from(!game.building().allows(card, under));
        }
    }
    (
        least_moves,
        if least_moves == 0 { i32::MIN } else { effort },
    )
}

/// A hash that ignores the order of the rows and the suits in them, which keeps a beam varied. It
/// is the same on every machine.
fn likeness(position: &Position) -> u64 {
    let stir = |hash: u64, rank: u8| {
        let product = (hash ^ u64::from(rank)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        product ^ product >> 29
    };
    let row = |row: &[Card]| row.iter().map(|card| card.rank()).fold(1 << 8, stir);
    let foundations = Suit::ALL.map(|suit| position.foundation(suit));
    (position.rows().map(row)).fold(
        foundations.into_iter().fold(1 << 9, stir),
        u64::wrapping_add,
    )
}
