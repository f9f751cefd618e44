//! Shortest games between two positions that are close together.

use super::opening::Opening;
use crate::search::{HashTable, Outcome, Problem, Report, Stage, Watch, search_watched};
use crate::shogi::{Color, Geometry, Kind, Move, Position, PositionKey, UnMove, Variant};

/// No game from `from` to `to` has fewer plies than this, and all have its parity.
#[inline]
pub(super) fn least_plies<V: Variant>(from: &Position<V>, to: &Position<V>) -> u32 {
    let [first, second] = [from.turn(), !from.turn()].map(|color| least_moves(from, to, color));
    if from.turn() == to.turn() {
        2 * first.max(second)
    } else {
        2 * first.saturating_sub(1).max(second) + 1
    }
}

/// A move takes the king one step or puts one other piece on a new square, and it changes the
/// mover's hand by at most one.
#[inline]
fn least_moves<V: Variant>(from: &Position<V>, to: &Position<V>, color: Color) -> u32 {
    let traded =
        Kind::IN_HAND.map(|kind| u32::from(from.hand(color, kind).abs_diff(to.hand(color, kind))));
    placements(from, to, color).max(traded.iter().sum())
}

#[inline]
fn placements<V: Variant>(from: &Position<V>, to: &Position<V>, color: Color) -> u32 {
    let king = to.king(color);
    let misplaced = from.changed_squares(to) & to.side(color);
    misplaced.without(king).len() + u32::from(king.distance(from.king(color)))
}

/// Searches backwards from `to` for a game of at most `plies` from `from`. With the opening of
/// `from`, the two searches meet in the middle.
pub(super) fn link<V: Variant>(
    from: &Position<V>,
    opening: Option<&Opening>,
    to: &Position<V>,
    plies: u32,
    max_nodes: u64,
    watch: &Watch,
) -> Report<Move> {
    let mut link = Link {
        from,
        opening,
        position: to.clone(),
        plies,
    };
    let Report { outcome, nodes } =
        search_watched(&mut link, &mut HashTable::new(usize::MAX), max_nodes, watch);
    let outcome = match outcome {
        Outcome::Found(path) => {
            path.iter().for_each(|&last| link.play(last));
            let first_half = link.first_half().unwrap_or_default().iter().copied();
            Outcome::Found(
                first_half
                    .chain(path.iter().rev().map(|last| last.played))
                    .collect(),
            )
        }
        Outcome::Exhausted => Outcome::Exhausted,
        Outcome::OutOfBudget => Outcome::OutOfBudget,
    };
    Report { outcome, nodes }
}

struct Link<'a, V> {
    from: &'a Position<V>,
    opening: Option<&'a Opening>,
    position: Position<V>,
    /// How many more may be taken back.
    plies: u32,
}

impl<V: Variant> Link<'_, V> {
    /// The game up to the current position, if it is known and short enough.
    fn first_half(&self) -> Option<&[Move]> {
        match self.opening {
            Some(opening) => opening
                .game_to(&self.position)
                .filter(|game| game.len() <= self.plies as usize),
            None => (self.position == *self.from).then_some(&[]),
        }
    }
}

impl<V: Variant> Problem for Link<'_, V> {
    type Key = (PositionKey, u32);
    type Move = UnMove;
    type Undo = ();

    fn key(&self) -> Self::Key {
        (self.position.key(), self.plies)
    }

    fn is_goal(&self) -> bool {
        self.first_half().is_some()
    }

    fn moves(&mut self, _: u32, out: &mut Vec<UnMove>) -> Stage {
        if self.plies <= self.opening.map_or(0, |_| Opening::PLIES) {
            return Stage::Last;
        }
        // A side with no move to spare must take back a piece that is out of place.
        let mover = !self.position.turn();
        let misplaced = self.from.changed_squares(&self.position) & self.position.side(mover);
        let spare = |color, moves| placements(self.from, &self.position, color) < moves;
        let targets = if spare(mover, self.plies.div_ceil(2)) {
            V::BOARD
        } else {
            misplaced
        };
        let mut candidates = Vec::new();
        self.position.unmoves_to(targets, true, &mut candidates);
        if !spare(!mover, self.plies / 2) {
            candidates.retain(|last| {
                last.captured.is_none() || last.captured == self.from.piece_at(last.played.to())
            });
        }

        let mut viable: Vec<(u32, UnMove)> = Vec::new();
        for last in candidates {
            self.position.unmake(last);
            if least_plies(self.from, &self.position) < self.plies {
                viable.push((self.from.changed_squares(&self.position).len(), last));
            }
            self.position.make(last.played);
        }
        viable.sort_by_key(|&(changed, _)| changed);
        out.extend(viable.iter().map(|&(_, last)| last));
        Stage::Last
    }

    fn play(&mut self, last: UnMove) {
        self.position.unmake(last);
        self.plies -= 1;
    }

    fn undo(&mut self, last: UnMove, (): ()) {
        self.position.make(last.played);
        self.plies += 1;
    }
}
