//! Looking for games of an exact length, since two of them cook a problem. It proves nothing more.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::exact::Search;
use super::finds::Finds;
use super::prover::{EXACT_NODE, Proving};
use crate::search::Watch;
use crate::shogi::{Bitboard, Move, Position, Variant};

/// The longest stretch of a game that is searched for other ways through it.
const WIDEST: usize = 9;
/// What one stretch may cost, and what it costs to begin, in nodes.
const STRETCH_NODES: u64 = 400;
const SETTING_UP: u64 = 30;
/// The positions that the beam weighs in its first round.
const FIRST_ROUND: u64 = 20_000;

/// Whether `game` is legal, leads from `start` to `target`, and leaves the `frozen` squares alone.
pub(super) fn connects<V: Variant>(
    start: &Position<V>,
    game: &[Move],
    target: &Position<V>,
    frozen: Bitboard,
) -> bool {
    let mut position = start.clone();
    let is_fine = |&played: &Move| !played.touches(frozen) && position.play(played).is_ok();
    game.iter().all(is_fine) && position == *target
}

/// A game to the target that is not too long, and the stretches of it that are left to try.
struct Lead {
    game: Vec<Move>,
    /// The first ply and the length of each, the next one last.
    stretches: Vec<(usize, usize)>,
}

pub(super) struct Cook<'a, V> {
    ends: (&'a Position<V>, &'a Position<V>),
    frozen: Bitboard,
    plies: usize,
    watch: &'a Watch,
    proving: Proving<'a, V>,
    round: u64,
    leads: VecDeque<Lead>,
    followed: FxHashSet<Vec<Move>>,
    /// The nodes spent on stretches, and all that it has been allowed. A round of the beam may
    /// overrun, and is paid for later.
    nodes: u64,
    allowed: u64,
}

impl<'a, V: Variant> Cook<'a, V> {
    pub fn new(
        ends: (&'a Position<V>, &'a Position<V>),
        frozen: Bitboard,
        plies: u32,
        given: &[Vec<Move>],
        watch: &'a Watch,
    ) -> Self {
        let mut cook = Self {
            ends,
            frozen,
            plies: plies as usize,
            watch,
            proving: Proving::new(ends.0, ends.1, watch, None),
            round: FIRST_ROUND,
            leads: VecDeque::new(),
            followed: FxHashSet::default(),
            nodes: 0,
            allowed: 0,
        };
        for game in given {
            match game.len() > cook.plies {
                true => cook.proving.offer(game),
                false => cook.follow(game.clone()),
            }
        }
        cook
    }

    /// Spends about `nodes` more on adding to `finds`. The search has used `searched`.
    pub fn hunt(&mut self, nodes: u64, finds: &mut Finds, searched: u64) {
        self.allowed = self.allowed.saturating_add(nodes);
        finds
            .games
            .iter()
            .for_each(|game| self.follow(game.clone()));
        while self.nodes + self.proving.spent() / EXACT_NODE < self.allowed
            && finds.want_more()
            && !self.watch.is_cancelled()
        {
            let games = self.vary().unwrap_or_else(|| {
                let size = self.round;
                self.round += size / 2;
                self.proving
                    .look_within(self.plies as u32, size)
                    .into_iter()
                    .collect()
            });
            for game in games {
                if connects(self.ends.0, &game, self.ends.1, self.frozen) {
                    if game.len() == self.plies {
                        finds.add(&game, searched);
                    }
                    self.follow(game);
                }
            }
        }
    }

    /// A game that is nearer the right length comes before the others.
    fn follow(&mut self, game: Vec<Move>) {
        if self.followed.insert(game.clone()) {
            let lengths = (0..=WIDEST.min(game.len()))
                .rev()
                .filter(|&length| length > 2 || game.len() < self.plies);
            let stretches = lengths
                .flat_map(|length| (0..=game.len() - length).map(move |first| (first, length)))
                .collect();
            let place = self
                .leads
                .partition_point(|lead| lead.game.len() >= game.len());
            self.leads.insert(place, Lead { game, stretches });
        }
    }

    /// Searches the next stretch again: for other orders and routes, or for longer ones where the game
    /// is too short. `None` if no stretch is left.
    fn vary(&mut self) -> Option<Vec<Vec<Move>>> {
        let lead = self.leads.front_mut()?;
        let Some((first, length)) = lead.stretches.pop() else {
            self.leads.pop_front();
            return Some(Vec::new());
        };
        let (before, rest) = lead.game.split_at(first);
        let (stretch, after) = rest.split_at(length);
        let from = self.ends.0.after(before);
        let mut search = Search::new(
            &from,
            &from.after(stretch),
            self.frozen,
            0,
            self.watch.clone(),
        );
        // Two sides can lose four plies almost anywhere, six by a triangle each, and two only here
        // and there.
        let (longer, most) = match self.plies - lead.game.len() {
            0 => (0, 3),
            short @ 6.. if short % 4 == 2 && length == 0 => (6, 1),
            short if short % 4 == 2 => (2, 1),
            _ => (4, 1),
        };
        let (ways, _) = search.find((length + longer) as u32, most, STRETCH_NODES);
        self.nodes += search.nodes() + SETTING_UP;
        Some(
            ways.iter()
                .map(|way| [before, way, after].concat())
                .collect(),
        )
    }
}
