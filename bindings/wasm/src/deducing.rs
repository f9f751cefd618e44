//! Problems of clues.

use serde::{Deserialize, Serialize};
use shogi_reach::analysis::{DeduceOptions, Deduced, Options, Reading, RunFailure};

use crate::solving::Solutions;
use crate::{Outcome, Translated, host, watched};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Case {
    text: String,
    #[cfg_attr(test, ts(type = "Partial<Options>"))]
    options: Options,
    #[cfg_attr(test, ts(type = "Partial<DeduceOptions>"))]
    settings: DeduceOptions,
    /// A problem of more plies is only read.
    longest: Option<u32>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Deduction {
    solutions: Solutions,
    clues: Translated<Vec<Reading>>,
    /// By clue: how many games there are without it, in words.
    worths: Translated<Vec<Option<String>>>,
    advice: Translated<Option<String>>,
    proposals: Translated<Option<Vec<Reading>>>,
}

impl From<&Deduced> for Deduction {
    fn from(deduced: &Deduced) -> Self {
        let Translated { en, ja } = Translated::by(|lang| deduced.clone().in_voice(lang.into()));
        Self {
            solutions: deduced.solved.clone().into(),
            clues: Translated {
                en: en.clues,
                ja: ja.clues,
            },
            worths: Translated::by(|lang| {
                deduced.clues.iter().map(|clue| clue.worth(lang)).collect()
            }),
            advice: Translated::by(|lang| deduced.advice(lang)),
            proposals: Translated {
                en: en.proposals,
                ja: ja.proposals,
            },
        }
    }
}

/// Reports what is known so far.
pub fn deduce(case: &Case) -> Outcome<Deduction> {
    let answer_in = |lang| {
        let mut options = case.options.clone();
        options.lang = lang;
        let analysis = watched(options)?;
        analysis.deduce(&case.text, &case.settings, &mut |so_far| {
            if case
                .longest
                .is_some_and(|longest| so_far.solved.plies > Some(longest))
            {
                analysis.options().watch.cancel();
            }
            host::progress(&Deduction::from(so_far));
        })
    };
    match answer_in(case.options.lang) {
        Ok(deduced) => Ok((&deduced).into()),
        // Such a problem is refused before any search, so asking again costs nothing.
        Err(RunFailure::Problem(_)) => Err(Translated::by(|lang| {
            answer_in(lang)
                .err()
                .map_or(String::new(), |failure| failure.reason(lang.into()))
        })),
        Err(failure) => Err(Translated::by(|lang| failure.reason(lang.into()))),
    }
}
