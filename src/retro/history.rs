//! Moves taken back from a diagram, for all its completions at once.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Completion, histories::count_histories_watched};
use crate::search::Watch;
use crate::shogi::{Color, Position, Square, UnMove, Variant};

/// Some last moves, and what comes before them in each completion that allows them all.
#[derive(Clone)]
pub(crate) struct History<V> {
    pub worlds: Vec<World<V>>,
    /// The latest move of the game first.
    pub path: Vec<UnMove>,
    /// A side that checks on every move, so that the other is in check whenever it is to move.
    attacker: Option<Color>,
}

#[derive(Clone)]
pub(crate) struct World<V> {
    pub position: Position<V>,
    /// The kings that were added to the diagram, on their squares in it.
    pub kings: Arc<[(Color, Square)]>,
}

impl<V: Variant> PartialEq for World<V> {
    fn eq(&self, other: &Self) -> bool {
        self.position == other.position
    }
}

impl<V: Variant> History<V> {
    pub fn new(position: Position<V>, attacker: Option<Color>) -> Self {
        Self::of_worlds(
            [World {
                position,
                kings: Arc::new([]),
            }]
            .into_iter(),
            attacker,
        )
    }

    pub fn of_completions(
        completions: impl Iterator<Item = Completion<V>>,
        attacker: Option<Color>,
    ) -> Self {
        let world = |Completion {
                         position, kings, ..
                     }| World {
            position,
            kings: kings.into(),
        };
        Self::of_worlds(completions.map(world), attacker)
    }

    fn of_worlds(worlds: impl Iterator<Item = World<V>>, attacker: Option<Color>) -> Self {
        let worlds = worlds
            .filter(|world| fits(&world.position, attacker))
            .collect();
        Self {
            worlds,
            path: Vec::new(),
            attacker,
        }
    }

    /// The histories that are one move longer.
    pub fn earlier(&self) -> Vec<Self> {
        let (mut earlier, mut index) = (Vec::new(), FxHashMap::default());
        for world in &self.worlds {
            for last in world.position.unmoves() {
                let mut before = world.clone();
                before.position.unmake(last);
                if !fits(&before.position, self.attacker) {
                    continue;
                }
                let at = *index.entry(last).or_insert_with(|| {
                    let path = [&self.path[..], &[last]].concat();
                    earlier.push(Self {
                        worlds: Vec::with_capacity(1),
                        path,
                        attacker: self.attacker,
                    });
                    earlier.len() - 1
                });
                earlier[at].worlds.push(before);
            }
        }
        earlier
    }

    /// How many histories are `depth` moves longer, or `None` if that is cancelled.
    pub fn count(&self, depth: u32, watch: &Watch) -> Option<u64> {
        match (&self.worlds[..], self.attacker) {
            _ if depth == 0 => Some(1),
            ([only], None) => count_histories_watched(&only.position, depth, watch),
            _ if !watch.advance(self.worlds.len() as u64) => None,
            _ => (self.earlier().iter())
                .map(|history| history.count(depth - 1, watch))
                .sum(),
        }
    }
}

fn fits<V: Variant>(position: &Position<V>, attacker: Option<Color>) -> bool {
    attacker != Some(!position.turn()) || position.in_check()
}
