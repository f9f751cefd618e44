//! Retro-perft.

use crate::search::Watch;
use crate::shogi::{Position, Variant};

/// The number of sequences of `depth` legal un-moves from `position`, whether or not they end
/// on a reachable position. It grows by a factor of up to several hundred a ply.
///
/// ```
/// use shogi_reach::{retro::count_histories, shogi::{Position, Shogi}};
/// assert_eq!(count_histories(&Position::<Shogi>::start(), 1), 39);
/// ```
pub fn count_histories<V: Variant>(position: &Position<V>, depth: u32) -> u64 {
    count_histories_watched(position, depth, &Watch::default()).expect("nothing cancels it")
}

/// The same, or `None` if it is cancelled.
pub(super) fn count_histories_watched<V: Variant>(
    position: &Position<V>,
    depth: u32,
    watch: &Watch,
) -> Option<u64> {
    let (mut count, mut nodes) = (0, 0);
    let mut pending = vec![(position.clone(), depth)];
    while let Some((position, depth)) = pending.pop() {
        if !watch.allows(nodes) {
            return None;
        }
        nodes += 1;
        match depth {
            0 => count += 1,
            1 => count += position.unmoves().len() as u64,
            _ => pending.extend(position.unmoves().into_iter().map(|last| {
                let mut before = position.clone();
                before.unmake(last);
                (before, depth - 1)
            })),
        }
    }
    watch.finish(nodes);
    Some(count)
}
