//! The positions of the next ply, in a list that keeps to its room.

use std::ops::Range;

use crate::census::CensusError;
use crate::census::entry::{self, Entry};

/// What a list does when it is full.
#[derive(Clone)]
pub(super) enum Overflow<S> {
    /// Nothing. The parents that are left go into another list.
    Stays,
    /// It gives up tags, which a later pass must take, and stays once it has only one.
    Narrows,
    /// It gives up for good the half that this ranks highest.
    Thins(fn(&S) -> u8),
}

/// The children of some positions, as far as they have some tags.
pub(super) struct Children<S> {
    pub entries: Vec<Entry<S>>,
    pub tags: Range<u32>,
    pub room: usize,
    pub overflow: Overflow<S>,
    pub has_lost: bool,
}

impl<S: Ord> Children<S> {
    pub fn new(tags: Range<u32>, room: usize, overflow: Overflow<S>) -> Self {
        Self {
            entries: Vec::new(),
            tags,
            room,
            overflow,
            has_lost: false,
        }
    }

    pub fn is_full(&self) -> bool {
        self.entries.len() >= self.room
    }

    /// Empties `more` into it.
    pub fn add(&mut self, more: &mut Vec<Entry<S>>) -> Result<(), CensusError> {
        // What each thread has in hand when the list fills up goes in too.
        let most = self.room.max(self.entries.len()) + more.len();
        for entry in more
            .drain(..)
            .filter(|entry| self.tags.contains(&entry.key.tag()))
        {
            entry::push(&mut self.entries, entry, most)?;
        }
        match self.overflow {
            Overflow::Narrows if self.is_full() => self.narrow(),
            Overflow::Thins(_) if self.is_full() => self.settle(),
            _ => Ok(()),
        }
    }

    fn narrow(&mut self) -> Result<(), CensusError> {
        entry::merge(&mut self.entries)?;
        if let Some(first_out) = self.entries.get(self.room / 4 * 3) {
            self.tags.end = first_out.key.tag();
            if self.tags.is_empty() {
                (self.tags.end, self.overflow) = (self.tags.start + 1, Overflow::Stays);
            }
            let kept = (self.entries).partition_point(|entry| entry.key.tag() < self.tags.end);
            self.entries.truncate(kept);
        }
        Ok(())
    }

    /// Sorts and merges the entries, and thins them if it does that.
    pub fn settle(&mut self) -> Result<(), CensusError> {
        entry::merge(&mut self.entries)?;
        if let Overflow::Thins(rank) = self.overflow
            && self.entries.len() > self.room / 2
        {
            let mut ranked = [0; 256];
            (self.entries.iter()).for_each(|entry| ranked[usize::from(rank(&entry.state))] += 1);
            let mut free = self.room / 2;
            for count in &mut ranked {
                *count = free.min(*count);
                free -= *count;
            }
            self.entries.retain(|entry| {
                let places = &mut ranked[usize::from(rank(&entry.state))];
                std::mem::replace(places, places.saturating_sub(1)) > 0
            });
            self.has_lost = true;
        }
        Ok(())
    }
}
