//! The bound on mates, four plies from the end or fewer.
//!
//! The winner's moves are tried in earnest. The loser's are never played: each attempt at mate is
//! charged with the moves that it needs of him. docs/research/census.md shows that no mate is lost.

use rustc_hash::FxHashMap;

use super::attempt::{Attempt, DROPPED, Force, Surroundings, few};
use super::defence::{Defence, Wanted};
use super::escort::MoveSet;
use super::repertoire::{Preparation, Repertoire};
use crate::shogi::{Bitboard, Color, Kind, Position, Square, Variant, attacks};

/// The tables for mates of one side's king on some squares.
pub(super) struct Goal<'a> {
    loser: Color,
    /// By his moves, and by his king's square.
    surroundings: [Vec<Surroundings<'a>>; 3],
    /// By square: the king's steps to the nearest one.
    steps: [u8; 81],
}

impl<'a> Goal<'a> {
    pub fn new<V: Variant>(
        loser: Color,
        squares: Bitboard,
        last_moves: Option<&'a MoveSet>,
    ) -> Self {
        let kings = || (0..81).map(Square::from_index);
        let mut steps = kings().map(|king| squares.into_iter().map(|end| end.distance(king)).min());
        Self {
            loser,
            surroundings: [0, 1, 2].map(|moves| {
                kings()
                    .map(|king| Surroundings::new::<V>(king, moves, squares, last_moves))
                    .collect()
            }),
            steps: std::array::from_fn(|_| steps.next().flatten().unwrap_or(u8::MAX)),
        }
    }

    /// Whether the king can get there with this many plies `left`.
    pub fn is_in_reach<V: Variant>(&self, position: &Position<V>, left: u32) -> bool {
        u32::from(self.steps[position.king(self.loser).index()]) <= left / 2
    }
}

/// The winner's pieces by kind, his promoted ones, and his hand.
type Army = ([Bitboard; 8], Bitboard, [u8; 7]);

/// One thread's bound. It is quickest on a run of positions in which the winner's pieces are the same.
pub(super) struct Bound<'a> {
    goal: &'a Goal<'a>,
    army: Army,
    /// For that army: by the loser's king and moves, and by what he can capture.
    repertoires: FxHashMap<(Square, u8, Bitboard), Repertoire<'a>>,
    attempts: Vec<Attempt>,
}

impl<'a> Bound<'a> {
    pub fn new(goal: &'a Goal<'a>) -> Self {
        Self {
            goal,
            army: Army::default(),
            repertoires: FxHashMap::default(),
            attempts: Vec::new(),
        }
    }

    /// The moves that a mate may follow, if there are this many plies `left`.
    pub fn wanted<V: Variant>(&mut self, position: &Position<V>, left: u32) -> Wanted {
        let loser = self.goal.loser;
        let king = position.king(loser);
        let Some(near) = self
            .goal
            .surroundings
            .get(left as usize / 2)
            .filter(|_| left <= 4)
        else {
            return Wanted::ALL;
        };
        let near = &near[king.index()];
        let defence = Defence {
            wall: position.side(loser).without(king),
            gone: Bitboard::EMPTY,
            offer: Bitboard::EMPTY,
        };
        if left > 2 {
            return self.prepare(position, near, defence);
        }
        let (force, mut wanted) = (
            Force::new(position, near, !loser, near.ends),
            Wanted::default(),
        );
        self.attempts.clear();
        force.attempts(&mut self.attempts);
        for attempt in self
            .attempts
            .iter()
            .filter(|attempt| defence.may_allow(attempt))
        {
            match defence.charge(&force, attempt) {
                Some(moves) if left == 2 => wanted.add(moves),
                Some(_) => wanted.add(one_move(position, attempt.from, attempt.to)),
                None => {}
            }
        }
        wanted
    }

    /// The same where the winner has two moves.
    fn prepare<V: Variant>(
        &mut self,
        position: &Position<V>,
        near: &'a Surroundings<'a>,
        defence: Defence,
    ) -> Wanted {
        let (winner, own) = (!self.goal.loser, position.side(!self.goal.loser));
        // Whether the loser moves first, and where that move can put each kind.
        let (is_led, mut offers) = (position.turn() != winner, [Bitboard::EMPTY; 8]);
        if is_led {
            for (square, piece) in position.pieces_on(position.side(!winner)) {
                offers[piece.kind() as usize] |=
                    attacks::attacks(piece, square, position.occupied());
            }
        }
        let capturable = offers.iter().fold(Bitboard::EMPTY, |all, &more| all | more) & own;
        let mut offered = Bitboard::EMPTY;
        for &kind in DROPPED.iter().filter(|_| is_led) {
            if position.hand(!winner, kind) > 0 {
                offers[kind as usize] |= !position.occupied();
            }
            offers[kind as usize] &= !defence.wall;
            offered |= offers[kind as usize];
        }

        let army = (
            Kind::ALL.map(|kind| position.of_kind(kind) & own),
            position.promoted() & own,
            Kind::IN_HAND.map(|kind| position.hand(winner, kind)),
        );
        if self.army != army {
            self.repertoires.clear();
            self.army = army;
        }
        let repertoire = (self.repertoires.entry((near.king, near.moves, capturable)))
            .or_insert_with(|| Repertoire::new(position, near, winner, capturable));
        let (soft, mut wanted) = (repertoire.soft, Wanted::default());
        // If no attempt that is ready gets this far, only a capture can help it.
        let is_close = repertoire
            .ready()
            .iter()
            .any(|attempt| defence.may_allow(attempt));
        for index in 0..repertoire.preparations.len() {
            let preparation = repertoire.preparations[index];
            let Preparation { from, to, path, .. } = preparation;
            let gone = defence.wall & path;
            if few(gone) > u8::from(is_led) {
                continue;
            }
            let captured = (defence.wall & !gone)
                .has(to)
                .then(|| position.piece_on(to).kind());
            let defence = Defence {
                wall: defence.wall.without(to) & !gone,
                gone,
                offer: own & Bitboard::of(to),
            };
            let mut weigh = |defence: Defence, attempts: &[Attempt]| {
                let mut attempts = attempts
                    .iter()
                    .filter(|attempt| defence.may_allow(attempt))
                    .peekable();
                if attempts.peek().is_some() {
                    let after = preparation.after(position);
                    let force = Force::new(&after, near, winner, soft);
                    let mut allowed =
                        attempts.filter_map(|attempt| defence.charge(&force, attempt));
                    if is_led {
                        allowed.for_each(|moves| wanted.add(moves));
                    } else if allowed.next().is_some() {
                        wanted.add(one_move(position, from, to));
                    }
                }
            };
            weigh(
                defence,
                repertoire.sequels(position, index, is_close || captured.is_some()),
            );
            if let Some(kind) = captured.filter(|&kind| kind != Kind::Pawn) {
                weigh(defence, repertoire.drops(position, index, kind));
            } else if from.is_some() && offered.has(to) {
                let defence = Defence {
                    offer: Bitboard::of(to),
                    ..defence
                };
                for &kind in DROPPED
                    .iter()
                    .filter(|&&kind| offers[kind as usize].has(to))
                {
                    weigh(defence, repertoire.drops(position, index, kind));
                }
            }
            if wanted.is_all() {
                break;
            }
        }
        wanted
    }
}

/// A set with this move of the side to move in it.
fn one_move<V: Variant>(position: &Position<V>, from: Option<Square>, to: Square) -> Wanted {
    let king = position.king(position.turn());
    Wanted {
        from: from
            .filter(|&from| from == king)
            .map_or(Bitboard::EMPTY, Bitboard::of),
        to: Bitboard::of(to),
        drops: false,
    }
}
