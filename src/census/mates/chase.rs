//! The mating games that an escort lets through: how many, and some of them.

use std::sync::atomic::Ordering::Relaxed;

use super::children::{Children, Overflow};
use super::escort::Escort;
use super::pursuit::Pursuit;
use super::search::{ALL_TAGS, Search, Trail};
use crate::census::CensusError;
use crate::census::entry::Entry;
use crate::shogi::{Bitboard, Move, Position, Variant};

pub(crate) struct Chase<'a, V, E> {
    pub start: &'a Position<V>,
    /// At least 1.
    pub plies: u32,
    pub escort: &'a E,
    pub memory: usize,
    /// Hears of more nodes, and says whether to go on.
    pub tick: &'a (dyn Fn(u64) -> bool + Sync),
}

impl<V: Variant, E: Escort<V>> Chase<'_, V, E> {
    /// How many positions the memory holds.
    pub fn room(&self) -> usize {
        self.memory / (size_of::<Entry<E::State>>() + self.escort.heap_bytes())
    }

    /// Looks for mates of a king on these `squares`, and says whether it missed none. With a `width`
    /// it follows only so many positions at each ply.
    ///
    /// `hear` is told of each further number of games, and is given the first `wanted` in all. It
    /// says whether to go on.
    pub fn run(
        &self,
        squares: Bitboard,
        width: Option<usize>,
        mut wanted: usize,
        hear: &mut dyn FnMut(u128, Vec<Vec<Move>>) -> bool,
    ) -> Result<bool, CensusError> {
        let pursuit = &Pursuit::new(self.start, self.plies, squares, self.escort.allowed());
        let search = Search {
            width,
            ..Search::new(pursuit, self.escort, self.tick)
        };
        search.set_out(self.room() / 4 * 3, &mut |last| {
            let mut rest = last.entries;
            while !rest.is_empty() {
                let mut mates = Children::new(ALL_TAGS, self.room() / 16, Overflow::Stays);
                let (entries, others) = rest.split_at(search.expand(rest, last.ply, &mut mates)?);
                mates.settle()?;
                let (trail, mut games) = (Trail { entries, ..*last }, Vec::new());
                for mate in &mates.entries {
                    search.retrace(mate, Some(&trail), &[], wanted, &mut games);
                }
                (rest, wanted) = (others, wanted - games.len());
                let count = mates
                    .entries
                    .iter()
                    .map(|mate| u128::from(mate.games))
                    .sum();
                if count > 0 && !hear(count, games) {
                    return Err(CensusError::Cancelled);
                }
            }
            Ok(())
        })?;
        Ok(!search.has_lost.load(Relaxed))
    }
}

impl<V: Variant, E: Escort<V>> Search<'_, V, E> {
    /// Adds the games that come along `trail` to `entry` and go on with `sequel`, until there are `wanted`.
    fn retrace(
        &self,
        entry: &Entry<E::State>,
        trail: Option<&Trail<E::State>>,
        sequel: &[Move],
        wanted: usize,
        games: &mut Vec<Vec<Move>>,
    ) {
        if games.len() >= wanted {
            return;
        }
        let Some(&Trail {
            entries,
            ply,
            earlier,
        }) = trail
        else {
            return games.push(sequel.to_vec());
        };
        let after = entry
            .key
            .position::<V>(self.pursuit.start.turn_after(ply + 1));
        for last in after.unmoves() {
            let mut before = after.clone();
            before.unmake(last);
            let key = self.pursuit.key(&before, ply);
            let parents = &entries[entries.partition_point(|parent| parent.key < key)..];
            for parent in parents.iter().take_while(|parent| parent.key == key) {
                let state =
                    self.escort
                        .step(&parent.state, ply + 1, last.played, [&before, &after]);
                if state.as_ref() == Some(&entry.state) {
                    self.retrace(
                        parent,
                        earlier,
                        &[&[last.played], sequel].concat(),
                        wanted,
                        games,
                    );
                }
            }
        }
    }
}
