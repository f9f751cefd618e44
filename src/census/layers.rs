//! Every position at every ply.
//!
//! A position's tag is that of the side to move, so a move changes it only by a capture. The
//! positions of one tag are a *group*: it is made from a few others, and counted in a small table
//! of its own. The first plies are stored, as far as the memory goes. The others are played out from
//! the last of those, once for each part of the tags.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::entry::{self, Entry};
use super::key::{Half, Key, TAG_BITS};
use super::{CensusError, Counts};
use crate::search::Watch;
use crate::shogi::{Bitboard, Geometry, Position, Variant, attacks};

/// One for each bit of a word. Stored runs depend on it.
pub(super) const PARTS: u32 = 64;
const PART_TAGS: u32 = (1 << TAG_BITS) / PARTS;
/// Further ahead than this, a position leads into nearly every part.
const MASKED_PLIES: u32 = 2;
const STORED_BYTES: usize = size_of::<Entry>() + MASKED_PLIES as usize * size_of::<u64>();

/// By part: the counts, and the entries in the order of their tags.
type Layer = Vec<(Counts, Vec<Entry>)>;

pub(super) struct Layers<'a, V> {
    start: &'a Position<V>,
    watch: &'a Watch,
    /// By ply.
    stored: Vec<Layer>,
    /// For each of the next plies, and each entry of the last that is stored: the parts it leads into.
    masks: Vec<Vec<Vec<u64>>>,
    /// The most entries in any list of one thread's.
    room: usize,
}

/// What is known of a position in a group.
struct Member {
    games: u64,
    is_mate: bool,
    is_new: bool,
}

fn tags_of(part: u32) -> Range<u32> {
    part * PART_TAGS..(part + 1) * PART_TAGS
}

/// Those of `entries` that have one of these `tags`.
fn within<'a>(entries: &'a [Entry], tags: &Range<u32>) -> &'a [Entry] {
    let [first, end] =
        [tags.start, tags.end].map(|tag| entries.partition_point(|entry| entry.key.tag() < tag));
    &entries[first..end]
}

impl<'a, V: Variant> Layers<'a, V> {
    /// Stores what it can of the plies before the last.
    pub fn new(
        start: &'a Position<V>,
        plies: u32,
        memory: usize,
        watch: &'a Watch,
    ) -> Result<Self, CensusError> {
        // A thread has its seeds, a group and the earlier plies at once.
        let room = |bytes: usize| bytes / rayon::current_num_threads() / size_of::<Entry>() / 2;
        let (tag, mates) = (Half::of(start, start.turn()).tag(), start.is_mated());
        let counts = Counts {
            games: 1,
            positions: 1,
            new_positions: 1,
            mates: mates.into(),
            mate_positions: mates.into(),
        };
        let mut first = vec![(Counts::default(), Vec::new()); PARTS as usize];
        first[(tag / PART_TAGS) as usize] = (counts, vec![Entry::new(Key::new(start, tag), 1)]);
        let mut layers = Self {
            start,
            watch,
            stored: vec![first],
            masks: Vec::new(),
            room: room(memory / 4),
        };
        let (mut free, mut sizes) = (memory / 4 * 3 / STORED_BYTES, [1.0, 1.0]);
        layers.add_masks()?;
        // The next ply is not begun if, at the present rate of growth, it would not fit.
        while layers.last_stored() + 1 < plies
            && sizes[1] * sizes[1] / sizes[0] <= 1.2 * free as f64
        {
            let Some(layer) = layers.next_layer(free)? else {
                break;
            };
            let size: usize = layer.iter().map(|(_, entries)| entries.len()).sum();
            (free, sizes) = (free - size, [sizes[1], size.max(1) as f64]);
            layers.stored.push(layer);
            layers.masks.clear();
            layers.add_masks()?;
        }
        while (layers.masks.len() as u32) < MASKED_PLIES.min(plies - layers.last_stored()) {
            layers.add_masks()?;
        }
        layers.room = room(memory / 4 + free * STORED_BYTES);
        Ok(layers)
    }

    fn last_stored(&self) -> u32 {
        self.stored.len() as u32 - 1
    }

    fn position(&self, key: &Key, ply: u32) -> Position<V> {
        key.position(self.start.turn_after(ply))
    }

    /// `None` if it has more entries than are `free`.
    fn next_layer(&self, free: usize) -> Result<Option<Layer>, CensusError> {
        let free = AtomicUsize::new(free);
        let part = |part| {
            let mut entries = Vec::new();
            let counts = self.count(self.last_stored() + 1, tags_of(part), Some(&mut entries))?;
            entries.shrink_to_fit();
            (free.fetch_update(Relaxed, Relaxed, |free| free.checked_sub(entries.len())))
                .map_or(Err(CensusError::OutOfMemory), |_| Ok((counts, entries)))
        };
        match (0..PARTS).into_par_iter().map(part).collect() {
            Err(CensusError::OutOfMemory) => Ok(None),
            layer => layer.map(Some),
        }
    }

    fn add_masks(&mut self) -> Result<(), CensusError> {
        let (last, ahead) = (self.last_stored(), self.masks.len() as u32);
        let mask = |entry: &Entry| {
            let mut mask = 0;
            self.play_out(
                &mut self.position(&entry.key, last),
                ahead,
                &mut |position| {
                    next_tags(position, &(0..u32::MAX), &mut |tag| {
                        mask |= 1 << (tag / PART_TAGS)
                    });
                    Ok(())
                },
            )?;
            Ok(mask)
        };
        let masks = self.stored[last as usize].par_iter().map(|(_, entries)| {
            let mut masks = Vec::with_capacity(entries.len());
            entries
                .iter()
                .try_for_each(|entry| mask(entry).map(|mask| masks.push(mask)))?;
            Ok(masks)
        });
        let masks = masks.collect::<Result<_, CensusError>>()?;
        self.masks.push(masks);
        Ok(())
    }

    /// Visits the end of each game of `plies` from `position`.
    fn play_out(
        &self,
        position: &mut Position<V>,
        plies: u32,
        visit: &mut dyn FnMut(&Position<V>) -> Result<(), CensusError>,
    ) -> Result<(), CensusError> {
        if self.watch.is_cancelled() {
            return Err(CensusError::Cancelled);
        } else if plies == 0 {
            return visit(position);
        }
        position.legal_moves().into_iter().try_for_each(|played| {
            let last = position.make(played);
            let outcome = self.play_out(position, plies - 1, visit);
            position.unmake(last);
            outcome
        })
    }

    /// The counts of one part of a ply.
    pub fn part(&self, ply: u32, part: u32) -> Result<Counts, CensusError> {
        match self.stored.get(ply as usize) {
            Some(layer) => Ok(layer[part as usize].0),
            None => self.count(ply, tags_of(part), None),
        }
    }

    /// Counts the positions with some `tags` of one part, in as many passes as they need, and may
    /// keep them.
    fn count(
        &self,
        ply: u32,
        tags: Range<u32>,
        mut kept: Option<&mut Vec<Entry>>,
    ) -> Result<Counts, CensusError> {
        let (mut counts, mut first, mut width) = (Counts::default(), tags.start, tags.len() as u32);
        while first < tags.end {
            let pass = first..(first + width).min(tags.end);
            let gather = || {
                let earlier = (ply % 2..ply)
                    .step_by(2)
                    .map(|ply| self.entries(ply, &pass));
                Ok((
                    self.seeds(ply, &pass)?,
                    earlier.collect::<Result<Vec<_>, _>>()?,
                ))
            };
            let (seeds, earlier) = match gather() {
                Err(CensusError::OutOfMemory) if width > 1 => {
                    width /= 2;
                    continue;
                }
                gathered => gathered?,
            };
            for seeds in seeds.chunk_by(|a, b| a.key.tag() == b.key.tag()) {
                for (key, member) in self.group(ply, seeds, &earlier)? {
                    let Member {
                        games,
                        is_mate,
                        is_new,
                    } = member;
                    counts += Counts {
                        games: games.into(),
                        positions: 1,
                        new_positions: is_new.into(),
                        mates: if is_mate { games.into() } else { 0 },
                        mate_positions: is_mate.into(),
                    };
                    if let Some(kept) = &mut kept {
                        entry::push(kept, Entry::new(key, games), self.room)?;
                    }
                }
            }
            first = pass.end;
        }
        Ok(counts)
    }

    fn entries(&self, ply: u32, tags: &Range<u32>) -> Result<Cow<'_, [Entry]>, CensusError> {
        if let Some(layer) = self.stored.get(ply as usize) {
            return Ok(within(&layer[(tags.start / PART_TAGS) as usize].1, tags).into());
        }
        let mut entries = Vec::new();
        self.count(ply, tags.clone(), Some(&mut entries))?;
        (entries.len() <= self.room / 4)
            .then_some(entries.into())
            .ok_or(CensusError::OutOfMemory)
    }

    /// The positions one ply earlier that may lead to these `tags`, each under the tag that it leads to.
    fn seeds(&self, ply: u32, tags: &Range<u32>) -> Result<Vec<Entry>, CensusError> {
        let (last, mut seeds, mut found) = (self.last_stored(), Vec::new(), Vec::new());
        let (ahead, bit) = (ply - 1 - last, 1 << (tags.start / PART_TAGS));
        for (part, (_, entries)) in self.stored[last as usize].iter().enumerate() {
            let masks = self.masks.get(ahead as usize).map(|masks| &masks[part]);
            for (index, entry) in entries.iter().enumerate() {
                if masks.is_some_and(|masks| masks[index] & bit == 0) {
                    continue;
                }
                self.play_out(
                    &mut self.position(&entry.key, last),
                    ahead,
                    &mut |position| {
                        next_tags(position, tags, &mut |tag| found.push(tag));
                        // Two captures may give one tag, and their games must not count twice.
                        found.sort_unstable();
                        found.dedup();
                        found.drain(..).try_for_each(|tag| {
                            entry::push(
                                &mut seeds,
                                Entry::new(Key::new(position, tag), entry.games),
                                self.room,
                            )
                        })
                    },
                )?;
            }
        }
        entry::merge(&mut seeds)?;
        Ok(seeds)
    }

    /// The group that `seeds`, which have one tag, lead to.
    fn group(
        &self,
        ply: u32,
        seeds: &[Entry],
        earlier: &[Cow<[Entry]>],
    ) -> Result<FxHashMap<Key, Member>, CensusError> {
        let (tag, mut moves) = (seeds[0].key.tag(), Vec::new());
        let most = self.room / 5;
        let mut group =
            FxHashMap::with_capacity_and_hasher((8 * seeds.len()).min(most), Default::default());
        for seed in seeds {
            if self.watch.is_cancelled() {
                return Err(CensusError::Cancelled);
            } else if group.len() > most {
                return Err(CensusError::OutOfMemory);
            }
            let mut position = self.position(&seed.key, ply - 1);
            let waiting = !position.turn();
            let half = Half::of(&position, waiting);
            let victims = (position.pieces_on(position.side(waiting)))
                .filter(|&(square, piece)| half.without(square, piece).tag() == tag);
            let mut targets: Bitboard = victims.map(|(square, _)| square).collect();
            if half.tag() == tag {
                targets |= V::BOARD & !position.occupied();
            }
            position.moves_to(targets, &mut moves);
            for played in moves.drain(..) {
                let last = position.make(played);
                let member = (group.entry(Key::new(&position, tag))).or_insert_with(|| Member {
                    games: 0,
                    is_mate: position.is_mated(),
                    is_new: true,
                });
                entry::add(&mut member.games, seed.games)?;
                position.unmake(last);
            }
        }
        for entry in earlier
            .iter()
            .flat_map(|entries| within(entries, &(tag..tag + 1)))
        {
            if let Some(member) = group.get_mut(&entry.key) {
                member.is_new = false;
            }
        }
        Ok(group)
    }
}

/// Visits those of `tags` that a move from `position` may lead to, and no tag that one does is missed.
#[inline]
fn next_tags<V: Variant>(position: &Position<V>, tags: &Range<u32>, visit: &mut impl FnMut(u32)) {
    let (waiting, mut attacked) = (!position.turn(), None);
    let half = Half::of(position, waiting);
    if tags.contains(&half.tag()) {
        visit(half.tag());
    }
    let attacks = || {
        (position.pieces_on(position.side(!waiting))).fold(Bitboard::EMPTY, |all, (from, piece)| {
            all | attacks::attacks(piece, from, position.occupied())
        })
    };
    for (square, piece) in position.pieces_on(position.side(waiting)) {
        let tag = half.without(square, piece).tag();
        if tags.contains(&tag) && attacked.get_or_insert_with(attacks).has(square) {
            visit(tag);
        }
    }
}
