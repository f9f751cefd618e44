//! How many positions of shogi are reachable: the bounds, and an estimate as it runs.

use serde::Serialize;
use shogi_reach::analysis::{Bounds, Source};
use shogi_reach::estimate::{Estimate, Estimator, Method, Published, Size};
use shogi_reach::locale::Lang;
use shogi_reach::runs::{Part, Shard};
use shogi_reach::shogi::{Shogi, Variant, VariantName};
use shogi_reach::stats::Confidence;

use crate::{Outcome, host};

#[derive(Serialize)]
pub struct Figures {
    sources: Vec<Source>,
    published: Option<Published>,
}

/// The bounds that take no time, and the citations.
pub fn bounds(lang: Lang) -> Figures {
    Figures {
        sources: Bounds::of(VariantName::Shogi).sources(lang),
        published: Published::of(Shogi::NAME),
    }
}

/// Reports the estimate after every batch. The last is that of `estimate --json`.
pub fn estimate(samples: u64, seed: u64) -> Outcome<Estimate> {
    let estimator = Estimator::<Shogi>::new(Method::Sweep);
    let plan = estimator.plan(seed, Size::Samples(samples))?;
    let mut part = Part::new(plan.clone(), Shard::WHOLE);
    for batch in part.remaining() {
        part.advance(estimator.batch(&plan, batch));
        host::progress(&estimator.summarize(&part, Confidence::default()));
    }
    Ok(estimator.summarize(&part, Confidence::default()))
}
