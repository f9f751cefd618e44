//! Counts the positions that meet a condition on each square. docs/research/bounds-counting.md derives it.
//!
//! A square is "anything or nothing, minus what is barred there". Multiplying these out file by
//! file, with at most one pawn a side on each, gives a polynomial in classes of pieces. Each of its
//! monomials is then completed with the pieces left over.

mod board;
mod completion;
mod horner;
mod monomial;
mod series;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

pub(super) use board::Board;
use board::File;
pub(super) use completion::{Partial, complete};
pub(super) use horner::{Factors, Product, Ring};
pub(super) use monomial::{Form, Monomial, Var, faces, is_gold_like};
use series::Series;

use super::integer::Integer;

/// Told the share of a count that is done.
pub(super) type Progress<'a> = &'a (dyn Fn(f64) + Sync);

/// The weighted number of positions on `boards`, in a game with `pieces` of each kind.
pub(super) fn count<I: Integer>(
    pieces: [u8; 7],
    boards: impl IntoIterator<Item = Board>,
    progress: Progress,
) -> I {
    let limit = Monomial::limit(pieces);
    let mut files = Factors::new();
    let mut weights = FxHashMap::<_, i128>::default();
    for board in boards {
        *weights
            .entry((board.room, board.settled, files.number(board.files())))
            .or_default() += board.weight;
    }
    let growth = |file: &File| file.iter().map(|cell| cell.growth()).max().unwrap_or(0);
    let mut ring = Files {
        limit,
        growth: files.all.iter().map(growth).collect(),
        files: files.all,
        plain: FxHashMap::default(),
        products: weights.len(),
        done: AtomicUsize::new(0),
        progress,
    };
    let mut by_room = BTreeMap::<_, Vec<_>>::new();
    for ((room, settled, all), weight) in weights {
        let (plain, factors): (Vec<_>, _) =
            all.into_iter().partition(|&file| ring.priority(file) == 0);
        ring.remember(&plain);
        let seed = Seed {
            weight,
            settled,
            plain,
        };
        by_room
            .entry(room)
            .or_default()
            .push(Product { seed, factors });
    }
    (by_room.into_par_iter())
        .map(|(room, products)| finish::<I>(pieces, room, ring.sum(products)))
        .sum()
}

fn finish<I: Integer>(pieces: [u8; 7], room: usize, series: Series) -> I {
    let expand = |series: Series, (var, form)| series.substitute(var, form);
    let series = Var::SHORTHANDS
        .into_iter()
        .fold(series.forget(Var::Mark), expand);
    let partials = series.rows().flat_map(|(taken, row)| {
        let nonzero = row.iter().enumerate().filter(|(_, count)| **count != 0);
        nonzero.map(move |(pawns, &count)| {
            let free = room - taken.squares() - pawns;
            (Partial { taken, pawns, free }, I::from(count))
        })
    });
    complete(pieces, partials)
}

/// The part of a board that needs no multiplying of its own.
struct Seed {
    weight: i128,
    settled: Monomial,
    /// The files that bar only knights, lances and pawns.
    plain: Vec<u16>,
}

struct Files<'a> {
    limit: Monomial,
    files: Vec<File>,
    growth: Vec<u32>,
    /// Products of plain files, which are small and recur.
    plain: FxHashMap<Vec<u16>, Series>,
    products: usize,
    done: AtomicUsize,
    progress: Progress<'a>,
}

impl Files<'_> {
    fn remember(&mut self, plain: &[u16]) {
        if !self.plain.contains_key(plain) {
            let product = match plain.split_last() {
                None => Series::one(self.limit),
                Some((&last, rest)) => {
                    self.remember(rest);
                    self.plain[rest].times_file(&self.files[usize::from(last)])
                }
            };
            self.plain.insert(plain.to_vec(), product);
        }
    }
}

impl Ring for Files<'_> {
    type Seed = Seed;
    type Value = Series;

    fn priority(&self, file: u16) -> u32 {
        self.growth[usize::from(file)]
    }

    fn sum_seeds(&self, seeds: Vec<Seed>) -> Series {
        let width = seeds
            .iter()
            .map(|seed| self.plain[&seed.plain].width())
            .max();
        let mut sum = Series::zero(self.limit, width.unwrap_or(1));
        for seed in &seeds {
            sum.add_multiple(&self.plain[&seed.plain], seed.settled, seed.weight);
        }
        let done = self.done.fetch_add(seeds.len(), Ordering::Relaxed) + seeds.len();
        (self.progress)(done as f64 / self.products as f64);
        sum
    }

    fn multiply(&self, series: Series, file: u16) -> Series {
        series.times_file(&self.files[usize::from(file)])
    }

    fn add(&self, a: Series, b: Series) -> Series {
        a.plus(b)
    }
}
