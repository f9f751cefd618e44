//! First what each piece can have done, and only then the order of the moves.
//!
//! A *scenario* says of every piece where it ends, and which pieces it takes on the way, where and in
//! which order. docs/research/games.md shows that every game follows one of those drawn up here.

mod atlas;
mod cast;
mod life;
mod order;
mod plot;
mod script;

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use atlas::Atlas;
use cast::Casts;
use life::Life;
use plot::{Audience, Plotter};
use rayon::prelude::*;
pub(super) use script::{Reader, Script};

use super::bound::Target;
use super::meter::{Meter, Odometer};
use crate::search::lock;
use crate::shogi::{Bitboard, Position, Variant};

/// A longer game can have more legs than a script can number.
const MOST_PLIES: u32 = 80;
/// This many casts that fail at a glance cost as much as a node.
const GLANCES: u32 = 32;

/// The drawing up of a script. It can be interrupted, and goes on where it was.
pub(super) struct Drafting<V> {
    start: Position<V>,
    frozen: Bitboard,
    casts: Casts,
    /// The branches of the casts that are not done, the next one last.
    waiting: Mutex<Vec<usize>>,
    script: Mutex<Script>,
    threads: usize,
    memory: usize,
    is_too_large: AtomicBool,
}

/// How far a script has come.
pub(super) enum Drafted<V> {
    Whole(Script),
    Unfinished(Box<Drafting<V>>),
    TooLarge,
}

impl<V: Variant> Drafted<V> {
    /// The bound by pieces must allow a game of `plies`.
    pub fn begin(
        start: &Position<V>,
        target: &Target<V>,
        plies: u32,
        threads: usize,
        memory: usize,
    ) -> Self {
        let Some(casts) = (plies <= MOST_PLIES)
            .then(|| Casts::new(start, target, plies))
            .flatten()
        else {
            return Self::TooLarge;
        };
        Self::Unfinished(Box::new(Drafting {
            start: start.clone(),
            frozen: target.frozen,
            waiting: Mutex::new((0..casts.branches()).rev().collect()),
            casts,
            script: Mutex::default(),
            threads,
            memory,
            is_too_large: false.into(),
        }))
    }

    /// How many casts there are, if some are left to do.
    pub fn casts(&self) -> Option<f64> {
        match self {
            Self::Unfinished(drafting) => Some(drafting.casts.count()),
            _ => None,
        }
    }

    /// Goes on until `meter` stops it.
    pub fn advance(self, meter: &Meter) -> Self {
        let Self::Unfinished(drafting) = self else {
            return self;
        };
        (0..drafting.threads)
            .into_par_iter()
            .for_each(|_| drafting.work(meter));
        if drafting.is_too_large.load(Relaxed) {
            Self::TooLarge
        } else if lock(&drafting.waiting).is_empty() {
            Self::Whole(std::mem::take(&mut lock(&drafting.script)))
        } else {
            Self::Unfinished(drafting)
        }
    }
}

impl<V: Variant> Drafting<V> {
    fn work(&self, meter: &Meter) {
        let (mut plotter, mut glances) = (Plotter::new(&self.start, self.frozen), 0);
        let mut scribe = Scribe {
            drafting: self,
            odometer: Odometer::new(meter),
        };
        let next = || lock(&self.waiting).pop();
        while let Some(branch) = next() {
            let outcome = self.casts.each(branch, &mut |cast| match cast {
                Some((lives, spare)) => plotter.plot(lives, spare, &mut scribe),
                None => {
                    glances = (glances + 1) % GLANCES;
                    if glances == 0 {
                        scribe.step()
                    } else {
                        Continue(())
                    }
                }
            });
            if outcome.is_break() {
                // What it has added is added again, which changes no count.
                lock(&self.waiting).push(branch);
                break;
            }
        }
    }
}

/// Counts one thread's steps, and writes its scenarios down.
struct Scribe<'a, V> {
    drafting: &'a Drafting<V>,
    odometer: Odometer<'a>,
}

impl<V: Variant> Audience<V> for Scribe<'_, V> {
    fn step(&mut self) -> ControlFlow<()> {
        match self.odometer.step() && !self.drafting.is_too_large.load(Relaxed) {
            true => Continue(()),
            false => Break(()),
        }
    }

    fn scenario(
        &mut self,
        atlas: &mut Atlas<V>,
        lives: &[Life],
        spare: [u8; 2],
    ) -> ControlFlow<()> {
        let (drafting, mut script) = (self.drafting, lock(&self.drafting.script));
        script.add(&drafting.start, atlas, lives, spare);
        let is_too_large = script.bytes(drafting.threads) > drafting.memory;
        drafting.is_too_large.fetch_or(is_too_large, Relaxed);
        drop(script);
        self.step()
    }
}
