//! The exhaustive search between two positions, in steps that each have a budget.

use std::sync::{Mutex, PoisonError};

use num_bigint::BigUint;
use rayon::prelude::*;

use super::bound::{Bound, THREAD_BYTES, Target};
use super::count::{Counter, Shared};
use super::meter::Meter;
use super::scenario::Drafted;
use super::table::Games;
use crate::games::{Listing, MAX_PLIES};
use crate::search::{Memo, Watch, lock};
use crate::shogi::{Bitboard, Move, Position, Variant};

/// The work is cut into at least this many tasks for each thread, if the tree has as many.
const TASKS: usize = 64;

/// How far the scenarios of a length have come.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::games) enum Drafts {
    /// There is more to do, on about this many casts in all.
    UnderWay(f64),
    /// They are drawn up, or are too many ever to be.
    Settled,
}

/// Hears of the games counted so far and of the first ones met, and says whether to go on.
type Progress<'a> = &'a mut (dyn FnMut(&BigUint, &[Vec<Move>], u64) -> bool + Send);

pub(in crate::games) struct Search<V> {
    start: Position<V>,
    target: Target<V>,
    shared: Shared,
    /// How many threads the memory allows.
    threads: usize,
    /// The bytes for the table and the scenarios.
    memory: usize,
    /// Those of them that the scenarios may have.
    script_bytes: usize,
    /// The scenarios, and the length that they are for.
    drafted: Option<(u32, Drafted<V>)>,
    /// Whether the two have the same pieces, and the same on the frozen squares.
    is_possible: bool,
}

impl<V: Variant> Search<V> {
    pub fn new(
        start: &Position<V>,
        target: &Position<V>,
        frozen: Bitboard,
        memory: usize,
        watch: Watch,
    ) -> Self {
        let threads = rayon::current_num_threads()
            .min(memory / 2 / THREAD_BYTES)
            .max(1);
        let memory = memory.saturating_sub(threads * THREAD_BYTES);
        let script_bytes = memory / 3;
        Self {
            threads,
            memory,
            script_bytes,
            is_possible: start.piece_set() == target.piece_set()
                && (start.changed_squares(target) & frozen).is_empty(),
            start: start.clone(),
            target: Target::new(target.clone(), frozen),
            drafted: None,
            shared: Shared {
                table: Memo::new(memory - script_bytes),
                meter: Meter::new(watch),
                met: Mutex::default(),
                wanted: 0,
            },
        }
    }

    pub fn nodes(&self) -> u64 {
        self.shared.meter.nodes()
    }

    pub fn least_plies(&self) -> Option<u32> {
        self.is_possible
            .then(|| Bound::new(&self.target).least_plies(&self.start, MAX_PLIES))?
    }

    /// Whether the bound by pieces allows a game of this length. The other steps need that.
    pub fn allows(&self, plies: u32) -> bool {
        self.least_plies()
            .is_some_and(|least| least <= plies && least % 2 == plies % 2)
    }

    /// Begins a step of up to `nodes`, which keeps the first `wanted` games that it meets.
    pub fn allow(&mut self, nodes: u64, wanted: usize) {
        self.shared.meter.allow(self.nodes().saturating_add(nodes));
        self.shared.met().clear();
        self.shared.wanted = wanted;
    }

    pub fn is_stopped(&self) -> bool {
        self.shared.meter.is_stopped()
    }

    /// Goes on with the scenarios. Once they are drawn up, every step for this length follows them.
    pub fn draft(&mut self, plies: u32, nodes: u64) -> Drafts {
        self.allow(nodes, 0);
        let script_bytes = self.script_bytes;
        let drafted = match self.drafted.take().filter(|(length, _)| *length == plies) {
            Some((_, drafted)) => drafted,
            None => Drafted::begin(&self.start, &self.target, plies, self.threads, script_bytes),
        };
        // A table that is too small costs exponential time, so no room is held back in vain.
        self.shared.table.allow(match drafted {
            Drafted::TooLarge => self.memory,
            _ => self.memory - script_bytes,
        });
        let (_, drafted) = self
            .drafted
            .insert((plies, drafted.advance(&self.shared.meter)));
        drafted.casts().map_or(Drafts::Settled, Drafts::UnderWay)
    }

    #[cfg(test)]
    pub fn has_script(&self) -> bool {
        matches!(self.drafted, Some((_, Drafted::Whole(_))))
    }

    pub(super) fn counter(&self, plies: u32) -> Counter<'_, V> {
        let script = match &self.drafted {
            Some((length, Drafted::Whole(script))) if *length == plies => Some(script),
            _ => None,
        };
        Counter::new(&self.shared, &self.start, &self.target, plies, script)
    }

    /// The games of `plies`, unless it is stopped. What it has finished until then is in the table,
    /// and shortens the next attempt.
    pub fn count(&self, plies: u32, progress: Progress) -> Option<BigUint> {
        let news = Mutex::new((Games::NONE, progress));
        let tell = |games: &Games| {
            if *games != Games::NONE {
                let (sum, progress) = &mut *lock(&news);
                *sum += games;
                if !progress(&sum.clone().into(), &self.shared.met(), self.nodes()) {
                    self.shared.meter.stop();
                }
            }
        };
        let tasks = Mutex::new(self.tasks(plies).into_iter());
        let next = || lock(&tasks).next();
        let work = |_| {
            let mut counter = self.counter(plies);
            counter.listener = Some(&tell);
            while let Some(path) = next().filter(|_| !self.is_stopped()) {
                counter.go_to(&path);
                counter.count();
            }
            counter.report();
        };
        (0..self.threads).into_par_iter().for_each(work);
        let (sum, _) = news.into_inner().unwrap_or_else(PoisonError::into_inner);
        (!self.is_stopped()).then(|| sum.into())
    }

    /// Paths that every game begins with one of.
    fn tasks(&self, plies: u32) -> Vec<Vec<Move>> {
        let mut tasks = vec![Vec::new()];
        if self.threads > 1 {
            let mut splitter = self.counter(plies);
            for _ in 1..plies {
                if tasks.len() >= TASKS * self.threads {
                    break;
                }
                let longer = |path: &Vec<Move>| {
                    splitter.go_to(path);
                    Vec::from_iter(
                        splitter
                            .candidates()
                            .into_iter()
                            .map(|played| [path, &[played][..]].concat()),
                    )
                };
                tasks = tasks.iter().flat_map(longer).collect();
            }
        }
        tasks
    }

    /// The first `most` games of `plies`, and whether those are all that it was asked for. It runs on
    /// one thread, so that running out of `nodes` always happens at the same place.
    pub fn find(&mut self, plies: u32, most: usize, nodes: u64) -> (Vec<Vec<Move>>, bool) {
        self.allow(nodes, most);
        let stop_in_time = |_: &Games| {
            if self.shared.met().len() == most {
                self.shared.meter.stop();
            }
        };
        let mut counter = self.counter(plies);
        counter.listener = Some(&stop_in_time);
        counter.count();
        let games = std::mem::take(&mut *self.shared.met());
        let is_settled = games.len() == most || !self.is_stopped();
        (games, is_settled)
    }

    /// Counts on this thread alone, and lists `wanted` games that differ early. With a `batch`, only
    /// its games count. If it is stopped, the games listed until then hold.
    pub fn list(&self, plies: u32, wanted: usize, batch: Option<u32>) -> (BigUint, Listing) {
        let (mut counter, mut listing) = (self.counter(plies), Listing::default());
        counter.batch = batch;
        let games = counter.count();
        if games != Games::NONE {
            listing.extend(&mut counter, wanted);
        }
        (games.into(), listing)
    }

    /// A game that is not among those `accounted` for, which says how many of them begin with a path.
    pub fn another(
        &self,
        plies: u32,
        accounted: &mut dyn FnMut(&[Move]) -> Option<BigUint>,
    ) -> Option<Vec<Move>> {
        let mut counter = self.counter(plies);
        for _ in 0..plies {
            let (path, openings) = (counter.path(), counter.openings(usize::MAX)?);
            let has_another = |(played, games): &(Move, Games)| {
                accounted(&[&path, &[*played][..]].concat())
                    .is_some_and(|known| known < games.clone().into())
            };
            counter.enter(openings.into_iter().find(has_another)?.0);
        }
        Some(counter.path())
    }
}
