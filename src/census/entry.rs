//! Positions with the number of games to each, and lists of them that keep to a size.

use super::CensusError;
use super::key::Key;

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry<S = ()> {
    pub key: Key,
    /// What else those games have in common.
    pub state: S,
    pub games: u64,
}

impl Entry {
    pub fn new(key: Key, games: u64) -> Self {
        Self {
            key,
            state: (),
            games,
        }
    }
}

pub(super) fn add(sum: &mut u64, games: u64) -> Result<(), CensusError> {
    *sum = sum.checked_add(games).ok_or(CensusError::TooManyGames)?;
    Ok(())
}

/// Sorts `entries`, and adds up those of one key and state.
pub(super) fn merge<S: Ord>(entries: &mut Vec<Entry<S>>) -> Result<(), CensusError> {
    entries.sort_unstable_by(|a, b| a.key.cmp(&b.key).then_with(|| a.state.cmp(&b.state)));
    let mut outcome = Ok(());
    entries.dedup_by(|later, kept| {
        let is_same = later.key == kept.key && later.state == kept.state;
        if is_same {
            outcome = outcome.and(add(&mut kept.games, later.games));
        }
        is_same
    });
    outcome
}

/// Appends to a list that never has room for more than `most`.
#[inline]
pub(super) fn push<S>(
    entries: &mut Vec<Entry<S>>,
    entry: Entry<S>,
    most: usize,
) -> Result<(), CensusError> {
    if entries.len() == entries.capacity() {
        if entries.len() >= most {
            return Err(CensusError::OutOfMemory);
        }
        let more = (entries.len() / 2 + 64).min(most - entries.len());
        (entries.try_reserve_exact(more)).map_err(|_| CensusError::OutOfMemory)?;
    }
    entries.push(entry);
    Ok(())
}
