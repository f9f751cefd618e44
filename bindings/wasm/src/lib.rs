//! The engine of the browser page: requests in JSON go to `shogi_reach::analysis`, and what comes
//! back is laid out for the page. web/src/engine/protocol.ts has the same types in TypeScript.

mod catalog;
mod counting;
mod games;
mod host;
mod reading;
mod verdicts;

use std::ops::ControlFlow;

use serde::Deserialize;
use shogi_reach::analysis::{Analysis, Entry, Invalid, Options, Problem};
use shogi_reach::locale::Lang;
use shogi_reach::search::Watch;

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "lowercase")]
enum Request {
    Catalog {
        lang: Lang,
    },
    Read {
        options: Options,
    },
    Check(Question),
    Retract(Question),
    Solve {
        question: Question,
        problem: Problem,
    },
    Bounds {
        lang: Lang,
    },
    Estimate {
        samples: u64,
        seed: u64,
    },
}

/// Positions as text, and how to judge them.
#[derive(Deserialize)]
struct Question {
    text: String,
    options: Options,
}

impl Question {
    /// An analysis that reports its nodes as progress, and the entries to give it.
    fn open(mut self) -> Result<(Analysis, Vec<Entry>), Invalid> {
        self.options.watch = Watch::calling(|nodes| {
            host::progress(&nodes);
            ControlFlow::Continue(())
        });
        let analysis = Analysis::new(self.options)?;
        let entries = analysis.read(&self.text);
        Ok((analysis, entries))
    }
}

/// A request fails with a sentence for the user.
type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

/// Answers one request. `file` holds the bytes that `read` reads.
fn serve(request: &[u8], file: &[u8]) -> Outcome<()> {
    match serde_json::from_slice(request)? {
        Request::Catalog { lang } => host::done(&catalog::catalog(lang)),
        Request::Read { options } => host::done(&reading::read(file, &options)?),
        Request::Check(question) => host::done(&verdicts::check(question)?),
        Request::Retract(question) => host::done(&verdicts::retract(question)?),
        Request::Solve { question, problem } => host::done(&games::solve(question, &problem)?),
        Request::Bounds { lang } => host::done(&counting::bounds(lang)),
        Request::Estimate { samples, seed } => host::done(&counting::estimate(samples, seed)?),
    }
    Ok(())
}
