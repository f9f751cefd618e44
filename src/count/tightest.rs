//! The tightest bounds as a long run: one batch for each term, or for each part of a large one.

use std::any::TypeId;
use std::collections::BTreeMap;
use std::sync::Mutex;

use num_bigint::BigInt;
use serde::{Deserialize, Deserializer, Serialize, de::Error};
use serde_with::{DisplayFromStr, SerializeAs};

use super::engine::Pace;
use super::exact::Exact;
use super::family::plan::RetractionPlans;
use super::integer::{Int, convert};
use super::term::Term;
use super::tight::TightBounds;
use crate::runs::{Part, Plan};
use crate::search::{Watch, lock};
use crate::shogi::{Square, Variant, VariantName};
use crate::with_variant;

/// Names the terms, the plans and the batches. Counts made by different methods do not add up to
/// a proof, so any change to one of those needs a new number.
pub(crate) const METHOD: u32 = 1;

/// The run that proves the tightest bounds of a variant.
///
/// ```no_run
/// use shogi_reach::count::TightestPlan;
/// use shogi_reach::runs::{Part, Shard};
/// use shogi_reach::shogi::VariantName;
///
/// let plan = TightestPlan::new(VariantName::Minishogi);
/// let mut run = Part::new(plan.clone(), Shard::WHOLE);
/// run.remaining().for_each(|batch| run.advance(plan.count(batch)));
/// let (bounds, _terms) = TightestPlan::conclude(&run).unwrap();
/// assert!(bounds.lower < bounds.upper);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TightestPlan {
    variant: VariantName,
    method: u32,
}

/// The result of one batch.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Subtotal {
    /// What is counted.
    pub term: Term,
    /// The least and the greatest distance between the files of the kings.
    pub files_apart: [u8; 2],
    /// The term's sum over those placements of the kings.
    #[serde(
        serialize_with = "DisplayFromStr::serialize_as",
        deserialize_with = "short_integer"
    )]
    pub count: BigInt,
    /// For a term of the lower bound, the SHA-256 of the plans as `bounds --plans` writes them.
    /// Batches of releases that did not write it have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub plans: Option<String>,
}

/// The plans of the releases that wrote no digest.
pub(super) fn implied_digest(variant: VariantName) -> &'static str {
    match variant {
        VariantName::Shogi => "5a01b565a045e3455d46b4df1257170d644474245a27d02cfb45ce128fd82666",
        VariantName::Minishogi => {
            "2f5cc92a093f3c46d6fe5e298f794b71e2000e67ada58693b8ed6bd85360b709"
        }
        VariantName::GoroGoro => "3037ed4623dfc09cb50949f0cfbe15e75fbee2f08f009bf5bd2c237880cca3a2",
        VariantName::Judkins => "ea82157ef47c43ef9f259f6393f82e486532dacd3263d603d1d032fe571d5fa7",
    }
}

/// Reading an integer takes quadratic time, and no count has more than 72 digits.
fn short_integer<'de, D: Deserializer<'de>>(deserializer: D) -> Result<BigInt, D::Error> {
    let digits = String::deserialize(deserializer)?;
    if digits.len() > 100 {
        return Err(D::Error::custom("a count has more than 100 digits"));
    }
    digits.parse().map_err(D::Error::custom)
}

/// Why a run proves no bounds.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TightestError {
    /// It was made by another release.
    Method(u32),
    /// It is unfinished, one shard of several, or altered.
    Incomplete,
    /// Its counts were altered.
    Contradictory,
    /// A shard or a checkpoint was given for other bounds than the tightest.
    NotAskedFor,
    /// These two batches of the lower bound, numbered from 1, were counted with different plans.
    MixedPlans(usize, usize),
    /// The kings of a placement are adjacent, on one square, or off the board.
    Kings([Square; 2]),
}

/// Boards share little unless their kings are equally many files apart, so parting them by that
/// costs little.
fn batches() -> impl Iterator<Item = (Term, [u8; 2])> {
    Term::ALL.iter().flat_map(|&term| {
        use Term::*;
        let parts: &[_] = match term {
            AB | AD | AE | AF | Fitting | Crowded | NoShuttle => &[[0, 8]],
            _ => &[[0, 0], [1, 1], [2, 2], [3, 3], [4, 8]],
        };
        parts.iter().map(move |&files_apart| (term, files_apart))
    })
}

impl Plan for TightestPlan {
    const KIND: &'static str = "bounds";

    type Tally = Vec<Subtotal>;

    fn batches(&self) -> u64 {
        batches().count() as u64
    }

    fn add(&self, tally: &mut Self::Tally, later: Self::Tally) {
        tally.extend(later);
    }
}

/// For shogi it takes a minute, so the batches of one process share it.
fn digest<V: Variant>(plans: &RetractionPlans<V>, watch: &Watch) -> Option<String> {
    static KNOWN: Mutex<BTreeMap<TypeId, String>> = Mutex::new(BTreeMap::new());
    let known = || lock(&KNOWN);
    let earlier = known().get(&TypeId::of::<V>()).cloned();
    let digest = earlier.or_else(|| plans.digest(watch))?;
    known().insert(TypeId::of::<V>(), digest.clone());
    Some(digest)
}

pub(super) fn count<V: Variant>(batch: u64, watch: &Watch) -> Option<Subtotal> {
    let (term, files_apart @ [least, most]) = batches().nth(batch.try_into().ok()?)?;
    let mut classes = term.classes::<V>();
    classes
        .retain(|([sente, gote], _)| (least..=most).contains(&sente.file().abs_diff(gote.file())));
    let plans = RetractionPlans::<V>::new();
    let count: Int = term.count(&plans, &classes, &Pace::ALONE.watched(watch));
    let digest = term.uses_plans().then(|| digest(&plans, watch)).flatten();
    (!watch.is_cancelled()).then(|| Subtotal {
        term,
        files_apart,
        count: convert(count),
        plans: digest,
    })
}

impl TightestPlan {
    /// The run for `variant`.
    pub fn new(variant: VariantName) -> Self {
        Self {
            variant,
            method: METHOD,
        }
    }

    /// The game.
    pub fn variant(&self) -> VariantName {
        self.variant
    }

    /// The tally of one batch, computed on this thread. For shogi it takes up to some minutes.
    pub fn count(&self, batch: u64) -> Vec<Subtotal> {
        self.count_watched(batch, &Watch::new())
    }

    /// The same, or nothing if `watch` is cancelled.
    pub(crate) fn count_watched(&self, batch: u64, watch: &Watch) -> Vec<Subtotal> {
        Vec::from_iter(with_variant!(self.variant, V => count::<V>(batch, watch)))
    }

    /// The bounds that a whole, finished run proves, and the total of each term. It takes the
    /// counts on trust: to check one, [`count`](Self::count) its batch again.
    pub fn conclude(
        run: &Part<Self>,
    ) -> Result<(TightBounds, BTreeMap<Term, BigInt>), TightestError> {
        if run.plan().method != METHOD {
            return Err(TightestError::Method(run.plan().method));
        }
        if !(run.tally().iter().map(|part| (part.term, part.files_apart))).eq(batches()) {
            return Err(TightestError::Incomplete);
        }
        let implied = implied_digest(run.plan().variant);
        let digests = (run.tally().iter().take_while(|part| part.term.uses_plans()))
            .map(|part| part.plans.as_deref().unwrap_or(implied));
        let digests = Vec::from_iter(digests);
        if let Some(other) = digests.iter().position(|digest| *digest != digests[0]) {
            return Err(TightestError::MixedPlans(1, other + 1));
        }
        let mut terms = BTreeMap::<Term, BigInt>::new();
        for part in run.tally() {
            *terms.entry(part.term).or_default() += &part.count;
        }
        use Term::*;
        let sum = |some: &[Term]| some.iter().map(|term| &terms[term]).sum::<BigInt>();
        let size = |some: &[Term]| sum(some).to_biguint().ok_or(TightestError::Contradictory);
        let exact = Exact {
            a_b: size(&[AB])?,
            a_d: size(&[AD])?,
            a_e: size(&[AE])?,
            a_f: size(&[AF])?,
        };
        let removed = sum(&[TwoNear, BoxedIn, NearAndDistant, Screening]);
        if removed > terms[&AF] {
            return Err(TightestError::Contradictory);
        }
        let lower = [
            size(&[Fitting])?,
            size(&[Unguarded, NoRefuge, Crowded, NoShuttle])?,
        ];
        let bounds =
            with_variant!(run.plan().variant, V => TightBounds::new::<V>(exact, removed, lower));
        Ok((bounds, terms))
    }
}
