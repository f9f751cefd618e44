//! Both tight bounds together.

use num_bigint::BigUint;
use serde::Serialize;
use serde_with::{DisplayFromStr, SerializeAs};

use super::exact::{self, Exact};
use super::integer::Integer;
use super::{quiet, upper};
use crate::retro::Checker;
use crate::shogi::Variant;

/// Proven bounds on the number of reachable positions with sente to move, and their parts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TightBounds {
    /// The exact counts, of which A-F is the start of the upper bound.
    pub exact: Exact,
    /// At least this many A-F positions have [two near checkers](super::has_two_near_checkers).
    #[serde(serialize_with = "DisplayFromStr::serialize_as")]
    pub removed: BigUint,
    /// The upper bound: `exact.a_f - removed`, plus one if the start itself may be removed.
    #[serde(serialize_with = "DisplayFromStr::serialize_as")]
    pub upper: BigUint,
    /// Exactly this many positions have every piece where the [family](super::QuietFamily)
    /// allows it.
    #[serde(serialize_with = "DisplayFromStr::serialize_as")]
    pub fitting: BigUint,
    /// At most this many of them are not members, for want of a first move.
    #[serde(serialize_with = "DisplayFromStr::serialize_as")]
    pub stuck: BigUint,
    /// The lower bound: `fitting - stuck`, or 0 in a game whose bare-king positions are not all
    /// shown to be reachable.
    #[serde(serialize_with = "DisplayFromStr::serialize_as")]
    pub lower: BigUint,
}

/// The long parts of the proof, in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Counting A-F.
    Exact,
    /// Counting what the upper bound removes.
    Upper,
    /// Counting the lower bound's family.
    Lower,
}

pub(super) fn prove<V: Variant, I: Integer>(progress: &(dyn Fn(Stage, f64) + Sync)) -> TightBounds {
    let exact = exact::count::<V, I>(&|share| progress(Stage::Exact, share));
    let removed = upper::removed::<V, I>(&|share| progress(Stage::Upper, share)).publish();
    let [fitting, stuck] =
        quiet::count::<V, I>(&|share| progress(Stage::Lower, share)).map(|count| count.publish());
    let checker = Checker::<V>::new();
    let is_proven = fitting > stuck && checker.bare_kings_connect();
    TightBounds {
        // The start is reachable without a last move.
        upper: &exact.a_f - &removed + u8::from(upper::has_two_near_checkers(checker.start())),
        lower: if is_proven {
            &fitting - &stuck
        } else {
            BigUint::ZERO
        },
        exact,
        removed,
        fitting,
        stuck,
    }
}
