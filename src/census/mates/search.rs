//! The search for mates: ply by ply, in as many pieces as the memory needs.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rayon::prelude::*;

use super::children::{Children, Overflow};
use super::escort::Escort;
use super::pursuit::{BOUNDED_PLIES, Pursuit};
use crate::census::CensusError;
use crate::census::entry::{self, Entry};
use crate::census::key::{Key, TAG_BITS};
use crate::search::lock;
use crate::shogi::Variant;

pub(super) const ALL_TAGS: Range<u32> = 0..1 << TAG_BITS;
/// The most positions that a thread takes at a time. Their children are merged while they are in the cache.
pub(super) const HANDFUL: usize = 4096;
/// Nearly every position has fewer moves.
const MOVES: usize = 128;

/// Some sorted positions of one ply, and all those that they were made from.
pub(super) struct Trail<'a, S> {
    pub entries: &'a [Entry<S>],
    pub ply: u32,
    pub earlier: Option<&'a Self>,
}

/// Is given the positions before the last move, some at a time.
type Finish<'a, S> = &'a mut dyn FnMut(&Trail<S>) -> Result<(), CensusError>;

type Visit<'a, S> = &'a mut dyn FnMut(&[Entry<S>]);

type Keep<'a> = &'a (dyn Fn(u32, &[Key]) -> Result<(), CensusError> + Sync);

pub(super) struct Search<'a, V, E> {
    pub pursuit: &'a Pursuit<'a, V>,
    pub escort: &'a E,
    /// Hears of more nodes, and says whether to go on.
    pub tick: &'a (dyn Fn(u64) -> bool + Sync),
    /// Hears what share of the work is done.
    pub report: &'a (dyn Fn(f64) + Sync),
    /// Hears of the positions of a ply that have a move worth trying. One may come up again.
    pub keep: Option<Keep<'a>>,
    /// The most positions to follow at each ply before the bound applies, if not all.
    pub width: Option<usize>,
    /// Whether the width has cost it any.
    pub has_lost: AtomicBool,
}

impl<'a, V: Variant, E: Escort<V>> Search<'a, V, E> {
    pub fn new(
        pursuit: &'a Pursuit<'a, V>,
        escort: &'a E,
        tick: &'a (dyn Fn(u64) -> bool + Sync),
    ) -> Self {
        Self {
            pursuit,
            escort,
            tick,
            report: &|_| (),
            keep: None,
            width: None,
            has_lost: false.into(),
        }
    }

    /// Visits all the mates, each once, in one or more lists.
    pub fn run(&self, memory: usize, visit: Visit<E::State>) -> Result<(), CensusError> {
        let (room, mut tags) = (memory / size_of::<Entry<E::State>>(), ALL_TAGS);
        while !tags.is_empty() {
            let mut mates = Children::new(tags, room / 4, Overflow::Narrows);
            self.set_out(room / 8 * 5, &mut |last| {
                // Mates that are in two lists could not be told apart.
                let is_whole =
                    self.expand(last.entries, last.ply, &mut mates)? == last.entries.len();
                is_whole.then_some(()).ok_or(CensusError::OutOfMemory)
            })?;
            mates.settle()?;
            visit(&mates.entries);
            tags = mates.tags.end..ALL_TAGS.end;
        }
        Ok(())
    }

    /// Goes from the start to the last ply but one, with lists that have `room` in all.
    pub fn set_out(&self, room: usize, finish: Finish<E::State>) -> Result<(), CensusError> {
        let entries = &[Entry {
            key: self.pursuit.key(self.pursuit.start, 0),
            state: self.escort.first(),
            games: 1,
        }];
        self.descend(
            &Trail {
                entries,
                ply: 0,
                earlier: None,
            },
            room,
            0.0..1.0,
            finish,
        )
    }

    /// Goes on from the end of `trail`, which is this `share` of the work.
    fn descend(
        &self,
        trail: &Trail<E::State>,
        room: usize,
        share: Range<f64>,
        finish: Finish<E::State>,
    ) -> Result<(), CensusError> {
        let Trail { entries, ply, .. } = *trail;
        let left = self.pursuit.plies - ply;
        if left == 1 {
            return finish(trail);
        }
        // The bound is quick only if all the positions with one tag meet, so they are made by passes
        // over the tags. Elsewhere a list that is cut in two merely has some positions twice.
        let (overflow, most) = match (left.saturating_sub(BOUNDED_PLIES), self.width) {
            (1.., Some(width)) => (Overflow::Thins(E::rank), (2 * width).min(room / 2)),
            (1, _) => (Overflow::Narrows, room / 8 * 7),
            (2, _) => (Overflow::Stays, room / 2),
            _ => (Overflow::Stays, room / left as usize),
        };
        let (mut tags, mut rest, mut done) = (ALL_TAGS, entries, share.start);
        while !entries.is_empty() && !tags.is_empty() {
            let mut children = Children::new(tags.clone(), most.max(MOVES), overflow.clone());
            let (expanded, others) = rest.split_at(self.expand(rest, ply, &mut children)?);
            let Range { start, end } = children.tags;
            let parents = 1.0 - others.len() as f64 / entries.len() as f64;
            let reached =
                (f64::from(start) + parents * f64::from(end - start)) / f64::from(ALL_TAGS.end);
            (tags, rest) = match others {
                [] => (end..(3 * end - 2 * start).min(ALL_TAGS.end), entries),
                _ => (start..end, others),
            };
            let reached = share.start + reached * (share.end - share.start);
            children.settle()?;
            children.entries.shrink_to_fit();
            self.has_lost.fetch_or(children.has_lost, Relaxed);
            let next = Trail {
                entries: &children.entries,
                ply: ply + 1,
                earlier: Some(&Trail {
                    entries: expanded,
                    ..*trail
                }),
            };
            self.descend(
                &next,
                room.saturating_sub(next.entries.len()),
                done..reached,
                finish,
            )?;
            done = reached;
            (self.report)(done);
        }
        Ok(())
    }

    /// Expands the first of `entries` until `children` is full, and returns how many they were.
    pub fn expand(
        &self,
        entries: &[Entry<E::State>],
        ply: u32,
        children: &mut Children<E::State>,
    ) -> Result<usize, CensusError> {
        let threads = rayon::current_num_threads();
        let handful = (children.room / threads / MOVES)
            .min(entries.len() / threads)
            .clamp(1, HANDFUL);
        // Most of the work is at one ply, which pauses now and then so that progress is heard of.
        let most = match self.pursuit.plies - ply {
            BOUNDED_PLIES => 64 * HANDFUL * threads,
            _ => usize::MAX,
        };
        let shared = Mutex::new((0, children));
        let take = || {
            let (taken, children) = &mut *lock(&shared);
            let first = *taken;
            (first < entries.len().min(most) && !children.is_full()).then(|| {
                *taken = (first + handful).min(entries.len());
                (&entries[first..*taken], children.tags.clone())
            })
        };
        (0..threads).into_par_iter().try_for_each(|_| {
            let (mut pursuer, mut found, mut alive) =
                (self.pursuit.pursuer(), Vec::new(), Vec::new());
            while let Some((handful, tags)) = take() {
                if !(self.tick)(handful.len() as u64) {
                    return Err(CensusError::Cancelled);
                }
                for alike in handful.chunk_by(|a, b| a.key == b.key) {
                    let before = found.len();
                    pursuer.expand(&alike[0].key, ply, &tags, &mut |played, positions, tag| {
                        found.extend(alike.iter().filter_map(|entry| {
                            let state =
                                self.escort.step(&entry.state, ply + 1, played, positions)?;
                            Some(Entry {
                                key: Key::new(positions[1], tag),
                                state,
                                games: entry.games,
                            })
                        }))
                    });
                    if self.keep.is_some() && found.len() > before {
                        alive.push(alike[0].key);
                    }
                }
                self.keep.map_or(Ok(()), |keep| keep(ply, &alive))?;
                alive.clear();
                entry::merge(&mut found)?;
                lock(&shared).1.add(&mut found)?;
            }
            Ok(())
        })?;
        Ok(lock(&shared).0)
    }
}
