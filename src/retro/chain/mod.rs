//! Chains of checks, with all the pieces that a move can have captured treated as one.
//!
//! A captured piece is put back as a *stone*, which stands for any of a set of pieces. The set is
//! split only where that decides a check. See docs/research/cages.md.

mod image;
mod stone;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use image::{Image, ImageKey};

use crate::shogi::{Position, PositionKey, Variant};

/// The steps that it costs to make an image, or to take one up.
const STEPS_PER_IMAGE: u64 = 16;
/// This many take up to 40 MB. A larger chain is left to the search, which takes it apart.
const MOST_IMAGES: usize = 1 << 16;

/// Follows chains of checks for all the attempts at one position.
pub(super) struct Chains<V> {
    /// The first that ran out of steps. The next attempt goes on with it.
    unfinished: Option<Chain<V>>,
}

impl<V: Variant> Chains<V> {
    pub fn new() -> Self {
        Self { unfinished: None }
    }

    /// Whether every position in every history of `position` has a check. If that is not shown
    /// within `steps`, the answer is no.
    pub fn is_all_checks(&mut self, position: &Position<V>, steps: &mut u64) -> bool {
        if !position.in_check() {
            return false;
        }
        let root = position.key();
        let mut chain =
            (self.unfinished.take_if(|chain| chain.root == root)).unwrap_or_else(|| Chain {
                root,
                seen: FxHashSet::default(),
                pending: VecDeque::from([Image::of(position)]),
            });
        chain.follow(steps).unwrap_or_else(|| {
            self.unfinished.get_or_insert(chain);
            false
        })
    }
}

/// A breadth-first search of images, since a way out is usually near.
struct Chain<V> {
    root: PositionKey,
    seen: FxHashSet<ImageKey>,
    pending: VecDeque<Image<V>>,
}

impl<V: Variant> Chain<V> {
    /// Whether every image has a check, or `None` if the steps run out first.
    fn follow(&mut self, steps: &mut u64) -> Option<bool> {
        while let Some(image) = self.pending.front() {
            let earlier = image.earlier();
            *steps = steps.checked_sub(STEPS_PER_IMAGE * (1 + earlier.len() as u64))?;
            if earlier.iter().any(|image| image.checkers().is_empty())
                || self.seen.len() > MOST_IMAGES
            {
                return Some(false);
            }
            self.pending.pop_front();
            let new = |image: &Image<V>| self.seen.insert(image.key());
            self.pending.extend(earlier.into_iter().filter(new));
        }
        Some(true)
    }
}
