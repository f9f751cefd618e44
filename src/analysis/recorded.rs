//! The results of the project's own long runs, from their records in docs/research.

use super::{Census, Estimated};
use crate::estimate::By;
use crate::runs::{Part, Plan};
use crate::shogi::VariantName;
use crate::stats::Confidence;

macro_rules! record {
    ($name:literal) => {
        include_str!(concat!("../../docs/research/", $name, ".json"))
    };
}

const IS_SOUND: &str = "a test opens every record";

fn open<P: Plan>(record: &str) -> Part<P> {
    Part::from_record(record).expect(IS_SOUND)
}

impl Census {
    /// The deepest census of a game that the project has taken. Nothing is counted now. For shogi the
    /// last rows have only mates.
    pub fn recorded(variant: VariantName) -> Self {
        let (whole, mates): (_, &[_]) = match variant {
            VariantName::Shogi => (
                record!("census-shogi"),
                &[
                    record!("census-mates-9"),
                    record!("census-mates-10"),
                    record!("census-mates-11"),
                ],
            ),
            VariantName::Minishogi => (record!("census-minishogi"), &[]),
            VariantName::GoroGoro => (record!("census-gorogoro"), &[]),
            VariantName::Judkins => (record!("census-judkins"), &[]),
        };
        let of = |record| Self::of_run(&open(record)).expect(IS_SOUND);
        let mut census = of(whole);
        (census.rows).extend(mates.iter().flat_map(|record| of(record).rows));
        census
    }
}

impl Estimated {
    /// The project's long run that splits shogi's L in this way. Nothing is sampled now.
    pub fn recorded(by: By, confidence: Confidence) -> Self {
        let record = match by {
            By::InHand => record!("estimate-in-hand"),
            By::Promoted => record!("estimate-promoted"),
            By::Check => record!("estimate-check"),
        };
        Self::of_run(&open(record), confidence).expect(IS_SOUND)
    }
}
