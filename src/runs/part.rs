//! The progress of one shard, and merging shards into a whole.

use std::ops::Range;

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};

use super::Shard;

/// Everything that decides the result of a run.
pub trait Plan: Clone + PartialEq + Serialize + DeserializeOwned {
    /// Names this sort of run in stored records.
    const KIND: &'static str;

    /// What the batches add up to.
    type Tally: Default + Send + Serialize + DeserializeOwned;

    /// The number of batches.
    fn batches(&self) -> u64;

    /// Adds the tally of later batches to `tally`. This must be exactly associative, so keep
    /// sums in integers.
    fn add(&self, tally: &mut Self::Tally, later: Self::Tally);
}

/// The first batches of one shard: a checkpoint or, once finished, a shard's result.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub struct Part<P: Plan> {
    plan: P,
    shard: Shard,
    done: u64,
    tally: P::Tally,
}

/// Why some parts do not make up one run. Parts are named as the caller named them.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MergeError {
    /// There are no parts.
    #[error("there is nothing to merge")]
    Empty,
    /// Two parts differ in the setting given last.
    #[error("{0} and {1} belong to different runs: they differ in {2}")]
    Mismatched(String, String, String),
    /// Two parts are the same shard.
    #[error("{0} and {1} are both shard {2}")]
    Duplicate(String, String, Shard),
    /// A part has this many batches left.
    #[error("{0} is unfinished, with {1} batches to go; run it again to resume it")]
    Unfinished(String, u64),
    /// These shards, out of this many, are absent.
    #[error("missing shards (of {1}): {list}", list = ranges(.0))]
    Missing(Vec<u32>, u32),
}

impl<P: Plan> Part<P> {
    /// A shard with no batch done.
    pub fn new(plan: P, shard: Shard) -> Self {
        Self {
            plan,
            shard,
            done: 0,
            tally: P::Tally::default(),
        }
    }

    /// The plan of the whole run.
    pub fn plan(&self) -> &P {
        &self.plan
    }

    /// The shard that this is.
    pub fn shard(&self) -> Shard {
        self.shard
    }

    /// The number of batches done.
    pub fn done(&self) -> u64 {
        self.done
    }

    /// The sum of the batches done.
    pub fn tally(&self) -> &P::Tally {
        &self.tally
    }

    /// The batches still to do.
    pub fn remaining(&self) -> Range<u64> {
        let all = self.shard.batches(self.plan.batches());
        all.start.saturating_add(self.done).min(all.end)..all.end
    }

    /// Adds the tally of the first remaining batch.
    pub fn advance(&mut self, batch: P::Tally) {
        self.plan.add(&mut self.tally, batch);
        self.done += 1;
    }

    /// The setting in which the two parts' plans differ, if any, with both values.
    pub fn difference(&self, other: &Self) -> Option<String> {
        if self.plan == other.plan {
            return None;
        }
        let [ours, theirs] =
            [self, other].map(|p| serde_json::to_value(&p.plan).unwrap_or_default());
        let names = [&ours, &theirs]
            .into_iter()
            .filter_map(Value::as_object)
            .flat_map(Map::keys);
        let differing = names.filter(|&name| ours[name] != theirs[name]);
        // A setting that only one plan has explains any other difference.
        let name = differing.min_by_key(|&name| ours.get(name).and(theirs.get(name)).is_some());
        let shown =
            |plan: &Value, name| plan.get(name).map_or("absent".to_owned(), Value::to_string);
        Some(name.map_or("their settings".to_owned(), |name| {
            format!(
                "{name} ({} against {})",
                shown(&ours, name),
                shown(&theirs, name)
            )
        }))
    }

    /// Joins all the finished shards of a run, each with a name for messages, into the part
    /// that one machine would have made.
    pub fn merge(mut parts: Vec<(String, Self)>) -> Result<Self, MergeError> {
        parts.sort_by_key(|(_, part)| part.shard.index());
        let (first_name, first) = parts.first().ok_or(MergeError::Empty)?;
        let count = first.shard.count();
        for (name, part) in &parts {
            let split = (part.shard.count() != count).then(|| {
                format!(
                    "the number of shards ({count} against {})",
                    part.shard.count()
                )
            });
            if let Some(setting) = first.difference(part).or(split) {
                return Err(MergeError::Mismatched(
                    first_name.clone(),
                    name.clone(),
                    setting,
                ));
            }
            let left = part.remaining();
            if !left.is_empty() {
                return Err(MergeError::Unfinished(name.clone(), left.end - left.start));
            }
        }
        if let Some([(a, part), (b, _)]) = parts.windows(2).find(|w| w[0].1.shard == w[1].1.shard) {
            return Err(MergeError::Duplicate(a.clone(), b.clone(), part.shard));
        }
        let missing: Vec<u32> = (1..=count)
            .filter(|i| {
                parts
                    .binary_search_by_key(i, |(_, part)| part.shard.index())
                    .is_err()
            })
            .collect();
        if !missing.is_empty() {
            return Err(MergeError::Missing(missing, count));
        }
        let mut whole = Self::new(first.plan.clone(), Shard::WHOLE);
        for (_, part) in parts {
            whole.plan.add(&mut whole.tally, part.tally);
        }
        whole.done = whole.plan.batches();
        Ok(whole)
    }
}

/// Rising numbers as "1, 4-7".
fn ranges(numbers: &[u32]) -> String {
    let runs = numbers.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    runs.collect::<Vec<_>>().join(", ")
}
