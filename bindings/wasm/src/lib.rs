//! The engine of the browser page and of the npm package: requests in JSON go to
//! `shogi_reach::analysis`, and what comes back is laid out for JavaScript.

mod catalog;
mod counting;
mod deducing;
mod games;
mod host;
mod last_moves;
#[cfg(test)]
mod protocol;
mod reading;
mod solving;
mod verdicts;

use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};
use shogi_reach::analysis::{Analysis, Entry, Invalid, Options, Problem};
use shogi_reach::locale::Lang;
use shogi_reach::search::Watch;
use shogi_reach::shogi::{Handicap, VariantName};

/// What the engine can be asked.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "op", rename_all = "snake_case")]
enum Request {
    Catalog,
    /// The positions in the request's file. `variant` and `handicap` are those on the page.
    Read {
        variant: VariantName,
        handicap: Option<Handicap>,
        most: usize,
    },
    /// What `check --json` writes for the request's file.
    Check {
        #[cfg_attr(test, ts(type = "Partial<Options>"))]
        options: Options,
    },
    /// What `retract --json` writes, or the first `most` of it.
    Retract {
        question: Question,
        depth: usize,
        most: usize,
    },
    Solve(Posed),
    Extend(Posed),
    Deduce(deducing::Case),
    /// The request's file as text.
    Decode,
    /// A diagram to publish, with the stipulation for `plies`.
    Figure {
        question: Question,
        plies: Option<u32>,
    },
    Judge(Question),
    LastMoves(Question),
    /// `known` is a game in USI to improve on.
    Prove {
        question: Question,
        known: Option<String>,
    },
    Replay {
        usi: String,
        variant: VariantName,
        lang: Lang,
        comment: String,
    },
    Bounds {
        variant: VariantName,
        lang: Lang,
    },
    Estimate {
        variant: VariantName,
        samples: u64,
        seed: u64,
    },
}

/// A position as text, and how to judge it.
#[derive(Clone, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Question {
    text: String,
    #[cfg_attr(test, ts(type = "Partial<Options>"))]
    options: Options,
}

/// A problem, and a game in USI that may lead to its diagram.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Posed {
    question: Question,
    #[cfg_attr(test, ts(type = "Partial<Problem>"))]
    problem: Problem,
    known: Option<String>,
}

impl Question {
    /// An analysis, and the one entry to give it.
    fn open(self) -> Result<(Analysis, Entry), Invalid> {
        let analysis = watched(self.options)?;
        let entry = analysis.read_one(&self.text)?;
        Ok((analysis, entry))
    }
}

/// An analysis that reports its nodes.
fn watched(mut options: Options) -> Result<Analysis, Invalid> {
    options.watch = Watch::calling(|nodes| {
        host::nodes(nodes);
        ControlFlow::Continue(())
    });
    Analysis::new(options)
}

/// Text that the page keeps, and so needs in whichever language it is switched to.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Translated<T> {
    en: T,
    ja: T,
}

impl<T> Translated<T> {
    fn by(mut say: impl FnMut(Lang) -> T) -> Self {
        Self {
            en: say(Lang::En),
            ja: say(Lang::Ja),
        }
    }
}

/// An error is already in the language that was asked for.
impl<E: std::error::Error> From<E> for Translated<String> {
    fn from(error: E) -> Self {
        Self::by(|_| error.to_string())
    }
}

/// A request fails with a sentence for the user.
type Outcome<T> = Result<T, Translated<String>>;

/// Answers one request. `file` holds the bytes that `read`, `check` and `decode` read.
fn serve(request: &[u8], file: &[u8]) -> Outcome<()> {
    match serde_json::from_slice(request)? {
        Request::Catalog => host::done(&catalog::catalog()),
        Request::Read {
            variant,
            handicap,
            most,
        } => host::done(&reading::read(file, variant, handicap, most)?),
        Request::Check { options } => host::done(&verdicts::check(file, options)?),
        Request::Retract {
            question,
            depth,
            most,
        } => host::done(&last_moves::retract(question, depth, most)?),
        Request::Solve(posed) => host::done(&solving::solve(&posed)?),
        Request::Extend(posed) => host::done(&solving::extend(&posed)?),
        Request::Deduce(case) => host::done(&deducing::deduce(&case)?),
        Request::Decode => host::done(&shogi_reach::notation::decode(file)),
        Request::Figure { question, plies } => host::done(&solving::figure(question, plies)?),
        Request::Judge(question) => host::done(&verdicts::judge(question)?),
        Request::LastMoves(question) => host::done(&last_moves::grouped(question)?),
        Request::Prove { question, known } => host::done(&games::prove(question, known)?),
        Request::Replay {
            usi,
            variant,
            lang,
            comment,
        } => host::done(&games::replay(usi, variant, lang, &comment)?),
        Request::Bounds { variant, lang } => host::done(&counting::bounds(variant, lang)),
        Request::Estimate {
            variant,
            samples,
            seed,
        } => host::done(&counting::estimate(variant, samples, seed)?),
    }
    Ok(())
}
