//! Lines of text are refused, or are records that read back, and merge into a result or an error.
//! Each line is also tried with its checksum made right, so that damage gets past it.
#![no_main]

use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use serde_json::Value;
use shogi_reach::estimate::{Estimator, Method, SamplingPlan};
use shogi_reach::runs::{Part, Plan, kind_of};
use shogi_reach::shogi::Minishogi;
use shogi_reach::solitaire::{Experiment, Summary};
use shogi_reach::stats::Confidence;

static ESTIMATORS: LazyLock<[Estimator<Minishogi>; 3]> =
    LazyLock::new(|| [Method::Sweep, Method::Plain, Method::Naive].map(Estimator::new));

fn with_right_checksum(line: &str) -> Option<String> {
    let mut record: Value = line.parse().ok()?;
    let part = record.get_mut("part")?;
    part.sort_all_objects();
    record["crc32"] = crc32fast::hash(part.to_string().as_bytes()).into();
    Some(record.to_string())
}

fn merged<P: Plan>(records: &[String]) -> Option<Part<P>> {
    let read = |record: &String| {
        let part = Part::<P>::from_record(record).ok()?;
        assert_eq!(kind_of(record).as_deref(), Ok(P::KIND));
        let written = part.to_record().unwrap();
        let again = Part::<P>::from_record(&written).unwrap();
        assert_eq!(again.to_record(), Ok(written));
        Some((String::new(), part))
    };
    Part::merge(records.iter().filter_map(read).collect()).ok()
}

fuzz_target!(|text: &str| {
    kind_of(text).ok();
    let records: Vec<String> = text.lines().filter_map(with_right_checksum).collect();
    let confidence = Confidence::default();
    if let Some(whole) = merged::<Experiment>(&records)
        && let Ok(summary) = Summary::new(whole.plan(), whole.tally(), confidence)
    {
        assert_eq!(
            summary.won + summary.lost + summary.undecided,
            summary.deals
        );
        let share = summary.won as f64 / summary.deals as f64;
        assert!(summary.interval.low - 1e-9 <= share && share <= summary.interval.high + 1e-9);
    }
    if let Some(whole) = merged::<SamplingPlan>(&records) {
        for estimator in &*ESTIMATORS {
            if estimator.accepts(whole.plan()).is_ok() {
                serde_json::to_string(&estimator.summarize(&whole, confidence)).unwrap();
                estimator.history(&whole, confidence);
            }
        }
    }
});
