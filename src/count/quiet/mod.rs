//! The lower bound: a family of positions without checks that all retract to bare kings.
//! docs/research/bounds-lower.md has the proof.

mod construction;
mod plan;
mod stuck;
mod symmetry;
mod terrain;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

use rayon::prelude::*;

use super::Sampler;
use super::engine::{self, Progress};
use super::integer::Integer;
use super::rejection::draw_until;
use crate::shogi::{Bitboard, Color, Position, Square, UnMove, Variant};
use crate::stats::Stream;
use plan::Plan;
use symmetry::{Symmetry, king_classes};

/// The positions behind the tight lower bound: a fifth of all the reachable ones in shogi.
///
/// No piece of a member would attack the enemy king even on an empty board, and each side has a
/// waiting move. A few more conditions depend on where the kings stand.
///
/// ```
/// use shogi_reach::{count::QuietFamily, shogi::Shogi, stats::Stream};
///
/// let family = QuietFamily::<Shogi>::new();
/// let mut position = family.sample(&mut Stream::new(1, 0, 0)).unwrap();
/// for unmove in family.retraction(&position).unwrap() {
///     position.retract(unmove).unwrap();
/// }
/// assert!(position.is_bare());
/// ```
pub struct QuietFamily<V> {
    /// By the squares of the kings. Each is made when it is first needed.
    plans: Vec<OnceLock<Option<Box<Plan>>>>,
    sampler: OnceLock<Sampler<V>>,
}

impl<V: Variant> Default for QuietFamily<V> {
    fn default() -> Self {
        Self::new()
    }
}

impl<V: Variant> QuietFamily<V> {
    /// The family of `V`.
    pub fn new() -> Self {
        Self {
            plans: vec![OnceLock::new(); 81 * 81],
            sampler: OnceLock::new(),
        }
    }

    /// Whether `position` is a member, whichever side is to move.
    pub fn contains(&self, position: &Position<V>) -> bool {
        self.opening(position).is_some()
    }

    /// A random member with sente to move, uniform to within 1e-13 for each position drawn on the
    /// way. It is `None` if ten million positions of A-E had no member among them.
    pub fn sample(&self, stream: &mut Stream) -> Option<Position<V>> {
        let sampler = self.sampler.get_or_init(|| Sampler::new(true));
        let stream = Stream::new(stream.bits(), 0, 0);
        draw_until(sampler, stream, 10_000_000, |position| {
            self.contains(position)
        })
    }

    /// If `position` is a member, the legal last moves that take it back to bare kings, in the
    /// order in which they are taken back. They come from the proof, not from a search.
    pub fn retraction(&self, position: &Position<V>) -> Option<Vec<UnMove>> {
        let (plan, shuttles) = self.opening(position)?;
        Some(
            construction::retract(plan, position, shuttles)
                .expect("the construction clears every member"),
        )
    }

    fn plan(&self, kings: [Square; 2]) -> Option<&Plan> {
        if kings[0].distance(kings[1]) < 2 {
            return None;
        }
        let make = || {
            let symmetry = Symmetry::to_least::<V>(kings);
            match symmetry.kings::<V>(kings) {
                least if least == kings => Plan::find::<V>(kings),
                least => self.plan(least).map(|plan| plan.image::<V>(symmetry)),
            }
        };
        self.plans[kings[0].index() * 81 + kings[1].index()]
            .get_or_init(|| make().map(Box::new))
            .as_deref()
    }

    /// The plan for a member, and the shuttles that it starts with.
    fn opening(&self, position: &Position<V>) -> Option<(&Plan, [Bitboard; 2])> {
        let plan = self.plan(Color::ALL.map(|color| position.king(color)))?;
        if !plan.template.fits(position, Bitboard::EMPTY) {
            None
        } else if plan.workshop.is_empty() {
            Some((plan, Color::ALL.map(|color| plan.king_shuttle(color))))
        } else {
            Some((plan, stuck::shuttles(plan, position)?))
        }
    }
}

/// The number of positions that fit a plan, and at least the number of those that are stuck.
pub(super) fn count<V: Variant, I: Integer>(progress: Progress) -> [I; 2] {
    let classes: Vec<_> = king_classes::<V>().collect();
    let plans: Vec<_> = (classes.into_par_iter())
        .filter_map(|(kings, images)| Some((Plan::find::<V>(kings)?, images)))
        .collect();
    let boards = plans
        .iter()
        .map(|(plan, images)| plan.template.board().times(*images));
    [
        engine::count(V::PIECES, boards, progress),
        stuck::count::<V, I>(&plans),
    ]
}
