//! Proof games: finding one, shortening it and replaying it.

use rustc_hash::FxHashSet;

use super::link::{least_plies, link};
use super::{Checker, opening::Opening};
use crate::search::{Outcome, Watch};
use crate::shogi::{Move, Position, UnMove, Variant};

/// Games up to this long are always found, whatever the search costs.
const SURE_PLIES: u32 = 6;
/// Longer ones are looked for up to this length, within a budget.
const SHORT_PLIES: u32 = 24;
const SHORT_GAME_NODES: u64 = 10_000;
/// The longest shortcut, and the budget for finding one.
const SHORTCUT_PLIES: u32 = 3;
const SHORTCUT_NODES: u64 = 8;
/// The longest stretch that one shortcut replaces. It keeps the work linear in the game.
const SHORTCUT_REACH: usize = 400;

/// A legal game from the start to a position, in which no position occurs twice.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Proof {
    /// The moves.
    pub moves: Vec<Move>,
    /// Whether it is proven that no shorter game leads there.
    pub shortest: bool,
    /// It is proven that no game has fewer plies than this.
    pub least_plies: u32,
}

impl<V: Variant> Checker<V> {
    /// A game that leads to `position`, unless it is unreachable or the budget runs out. The
    /// game has been replayed under the forward rules.
    ///
    /// ```
    /// use shogi_reach::{notation::sfen, retro::Checker, shogi::Shogi};
    ///
    /// let checker = Checker::<Shogi>::new();
    /// let start_with_gote_to_move = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w -";
    /// let position = checker.validate(&sfen::parse(start_with_gote_to_move).unwrap()).unwrap();
    /// let proof = checker.prove(&position).unwrap();
    /// assert_eq!((proof.moves.len(), proof.shortest), (5, true));
    /// ```
    pub fn prove(&self, position: &Position<V>) -> Option<Proof> {
        self.prove_along(position, None)
    }

    /// The same, for a caller that may have the checker's `path` back from `position` already.
    pub(crate) fn prove_along(
        &self,
        position: &Position<V>,
        path: Option<Vec<UnMove>>,
    ) -> Option<Proof> {
        let (short_game, least) = self.short_game(position);
        let moves = match short_game {
            Some(moves) => moves,
            None => shorten(self.start(), &self.long_game(position, path)?),
        };
        let sound = is_proof(self.start(), &moves, position);
        debug_assert!(sound, "a proof game failed its replay");
        sound.then_some(Proof {
            shortest: moves.len() <= least as usize,
            least_plies: least,
            moves,
        })
    }

    /// Tries each length in turn. Also returns the least length that was not ruled out.
    fn short_game(&self, position: &Position<V>) -> (Option<Vec<Move>>, u32) {
        let mut plies = least_plies(self.start(), position);
        let mut budget = SHORT_GAME_NODES;
        while plies <= SHORT_PLIES {
            let opening = self
                .origin
                .opening
                .get_or_init(|| Opening::build(self.start()));
            let max_nodes = if plies <= SURE_PLIES {
                u64::MAX
            } else {
                budget
            };
            let report = link(
                self.start(),
                Some(opening),
                position,
                plies,
                max_nodes,
                self.watch(),
            );
            match report.outcome {
                Outcome::Found(moves) => return (Some(moves), plies),
                Outcome::Exhausted => plies += 2,
                Outcome::OutOfBudget => break,
            }
            budget = budget.saturating_sub(report.nodes);
        }
        (None, plies)
    }

    /// The game by way of bare kings.
    fn long_game(&self, position: &Position<V>, path: Option<Vec<UnMove>>) -> Option<Vec<Move>> {
        let path = path.or_else(|| match self.retrace(position).outcome {
            Outcome::Found(path) => Some(path),
            _ => None,
        })?;
        let mut earliest = position.clone();
        path.iter().for_each(|&last| earliest.unmake(last));
        let mut game = if earliest == *self.start() {
            Vec::new()
        } else {
            self.origin.bridge.as_ref()?.game_to(&earliest)?
        };
        game.extend(path.iter().rev().map(|last| last.played));
        Some(game)
    }
}

fn shorten<V: Variant>(start: &Position<V>, game: &[Move]) -> Vec<Move> {
    let game = start.without_loops(game);
    let positions = start.along(&game);
    let (mut shorter, mut ply) = (Vec::new(), 0);
    while ply < game.len() {
        let mut ends = (ply + 3..positions.len().min(ply + SHORTCUT_REACH)).rev();
        let found = ends
            .find_map(|end| Some((shortcut(&positions[ply], &positions[end], end - ply)?, end)));
        let (moves, end) = found.unwrap_or_else(|| (vec![game[ply]], ply + 1));
        shorter.extend(moves);
        ply = end;
    }
    start.without_loops(&shorter)
}

/// A game from `from` to `to` of fewer than `plies`.
fn shortcut<V: Variant>(from: &Position<V>, to: &Position<V>, plies: usize) -> Option<Vec<Move>> {
    if (from.occupied() ^ to.occupied()).len() > 2 * SHORTCUT_PLIES {
        return None;
    }
    let lengths = (least_plies(from, to)..=SHORTCUT_PLIES).step_by(2);
    lengths
        .take_while(|&length| (length as usize) < plies)
        .find_map(|length| {
            match link(from, None, to, length, SHORTCUT_NODES, &Watch::default()).outcome {
                Outcome::Found(moves) => Some(moves),
                _ => None,
            }
        })
}

/// Whether `game` is legal, never repeats a position and ends on `target`.
fn is_proof<V: Variant>(start: &Position<V>, game: &[Move], target: &Position<V>) -> bool {
    let mut position = start.clone();
    let mut seen = FxHashSet::from_iter([position.key()]);
    game.iter()
        .all(|&step| position.play(step).is_ok() && seen.insert(position.key()))
        && position == *target
}
