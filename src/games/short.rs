//! A short game to a position, within a budget of nodes.

use serde_with::DeserializeFromStr;

use super::beam::{Beam, Run};
use super::outlook::Taste;
use super::solver::{Limits, MAX_PLIES, Solver};
use crate::search::Watch;
use crate::shogi::{Move, Position, Variant, cpu};
use crate::stats::Stream;

/// The longest game that is looked for.
const LONGEST: usize = 180;
/// Positions from real games have a proven bound far below this, and random ones above it. Only a
/// deep search goes on there.
const HOPELESS_PLIES: u32 = 64;
/// A position that the exact solver expands costs about as much as this many weighed by a beam.
const EXACT_NODE: u64 = 5;
/// What it costs to survey the routes for a run, in positions weighed.
const SURVEY: u64 = 1500;

/// How hard to look for a short game. Each is a number of nodes, so results repeat.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    DeserializeFromStr,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[non_exhaustive]
pub enum Effort {
    /// No search beyond the checker's own, which takes milliseconds.
    Quick,
    /// About a second.
    #[default]
    Normal,
    /// About thirty times as much.
    Deep,
}

impl Effort {
    /// About how many nodes it reports to a [`Watch`], at most.
    pub fn nodes(self) -> u64 {
        match self {
            Self::Quick => 0,
            Self::Normal => 1_200_000,
            Self::Deep => 36_000_000,
        }
    }
}

/// What a search for a short game has found and proven.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ShortGame {
    /// The shortest game known. It has been replayed, and no position occurs in it twice.
    pub moves: Option<Vec<Move>>,
    /// It is proven that no game has fewer plies.
    pub least_plies: u32,
}

/// Looks for a game from `start` to `target` that is shorter than `known`. Moves that are no such
/// game count as none.
///
/// ```
/// use shogi_reach::games::{Effort, short_game};
/// use shogi_reach::{notation::Record, search::Watch, shogi::{Position, Shogi}};
///
/// let game = Record::parse_line::<Shogi>("startpos moves 7g7f 3c3d 8h2b+ 3a2b B*4e 6a5b 4e3d")?;
/// let target = Position::<Shogi>::new(&game.position()).unwrap();
/// let found = short_game(&Position::start(), &target, &[], Effort::Normal, &Watch::default());
/// assert_eq!((found.moves.unwrap().len(), found.least_plies), (7, 7));
/// # Ok::<(), shogi_reach::notation::ParseError>(())
/// ```
pub fn short_game<V: Variant>(
    start: &Position<V>,
    target: &Position<V>,
    known: &[Move],
    effort: Effort,
    watch: &Watch,
) -> ShortGame {
    let limits = Limits {
        memory: 64 << 20,
        listed: 1,
        watch: watch.clone(),
        ..Limits::default()
    };
    let solver = Solver::new(start, target, &[], limits);
    let least = solver.least_plies();
    let mut hunt = Hunt {
        start,
        target,
        watch,
        solver,
        best: None,
        least: least.unwrap_or(MAX_PLIES + 1),
        spent: 0,
        random: Stream::new(0, 0x106, 0),
    };
    hunt.offer(known);
    if least.is_some_and(|least| least <= HOPELESS_PLIES || effort == Effort::Deep) {
        hunt.run(effort.nodes());
    }
    ShortGame {
        moves: hunt.best,
        least_plies: hunt.least,
    }
}

struct Hunt<'a, V> {
    start: &'a Position<V>,
    target: &'a Position<V>,
    watch: &'a Watch,
    solver: Solver<V>,
    best: Option<Vec<Move>>,
    least: u32,
    spent: u64,
    random: Stream,
}

impl<V: Variant> Hunt<'_, V> {
    /// Rounds of growing size, so that a deeper search begins as a lighter one does.
    fn run(&mut self, budget: u64) {
        let mut size = 20_000;
        while self.spent < budget && !self.is_over() {
            let (round, before) = (size.min(budget - self.spent), self.spent);
            self.prove(round / 8);
            // A beam weighs some thirty moves for each position that it keeps.
            let plies = self
                .best
                .as_ref()
                .map_or(60, Vec::len)
                .min(3 * self.least as usize)
                .max(8);
            let width = |percent: u64| (round * percent / 100 / 35 / plies as u64).max(4) as usize;
            self.head_for_target(width(50));
            while self.spent - before < round && !self.is_over() && self.best.is_some() {
                self.shorten_a_stretch(width(12));
            }
            size += size / 2;
        }
    }

    fn is_over(&self) -> bool {
        self.best
            .as_ref()
            .is_some_and(|best| best.len() <= self.least as usize)
            || self.watch.is_cancelled()
    }

    /// Rules out one length after another, until a game is found or the budget is spent.
    fn prove(&mut self, budget: u64) {
        let (before, nodes) = (self.solver.nodes(), budget / EXACT_NODE);
        while !self.is_over() && self.least as usize <= LONGEST {
            match self.solver.find(
                self.least,
                nodes.saturating_sub(self.solver.nodes() - before),
            ) {
                Some(Some(game)) => self.offer(&game),
                Some(None) => self.least += 2,
                None => break,
            }
        }
        self.spent += (self.solver.nodes() - before) * EXACT_NODE;
    }

    /// A run that gets stuck starts again from a little earlier, with the routes as they are there.
    fn head_for_target(&mut self, mut width: usize) {
        let (most, mut game) = (
            self.best
                .as_ref()
                .map_or(LONGEST, |best| best.len().min(LONGEST)),
            Vec::new(),
        );
        for _ in 0..3 {
            let from = self.start.after(&game);
            let run = self.beam(&from, self.target, width, most - game.len(), false);
            game.extend(run.moves);
            if run.arrives {
                return self.offer(&game);
            } else if game.len() + 4 > most {
                return;
            }
            game.truncate(
                game.len()
                    .saturating_sub(2 + self.random.below(12) as usize),
            );
            width = width.div_ceil(2);
        }
    }

    /// Searches again between two positions of the best game. One as long is taken too, since it
    /// may be easier to shorten.
    fn shorten_a_stretch(&mut self, width: usize) {
        let Some(best) = self.best.clone() else {
            return;
        };
        let length = (8 + self.random.below(32) as usize).min(best.len());
        let slack = best.len() - length;
        let first = (self.random.below(slack as u64 + 8) as usize)
            .saturating_sub(4)
            .min(slack);
        let from = self.start.after(&best[..first]);
        let backwards = self.random.below(100) < 20;
        let run = self.beam(
            &from,
            &from.after(&best[first..first + length]),
            width,
            length,
            backwards,
        );
        if run.arrives {
            self.offer(&[&best[..first], &run.moves, &best[first + length..]].concat());
        }
    }

    fn beam(
        &mut self,
        from: &Position<V>,
        to: &Position<V>,
        width: usize,
        most: usize,
        backwards: bool,
    ) -> Run {
        let mut between =
            |low: i32, high: i32| low + self.random.below((high - low + 1) as u64) as i32;
        let lean = between(-3, 3);
        let taste = Taste {
            backwards,
            sides: [8 + lean, 8 - lean],
            capture: between(6, 14),
            pending: between(3, 8),
            hurry: between(0, 3),
            idle: between(2, 7),
        };
        let run = cpu::dispatch(
            &Beam {
                from,
                to,
                taste,
                width,
                most,
                seed: self.random.bits(),
                watch: self.watch,
            },
            false,
        );
        self.spent += run.nodes + SURVEY;
        run
    }

    /// Keeps `game` if it replays to the target and is no longer than the best.
    fn offer(&mut self, game: &[Move]) {
        let mut position = self.start.clone();
        if game.iter().all(|&played| position.play(played).is_ok()) && position == *self.target {
            let game = self.start.without_loops(game);
            if self
                .best
                .as_ref()
                .is_none_or(|best| game.len() <= best.len())
            {
                self.best = Some(game);
            }
        }
    }
}
