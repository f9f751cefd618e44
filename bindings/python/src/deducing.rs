//! Problems of clues.

use pyo3::prelude::*;
use shogi_reach::analysis::{DeduceOptions, Deduced};

use crate::arguments::{self, keywords};
use crate::errors::Failure;
use crate::json;
use crate::long_runs::of_deduced;
use crate::work::Stream;

enum News {
    Notice(String),
    Done(Result<String, Failure>),
}

/// The games that fit the clues. `say` is given what a user should know while a graph is built.
#[pyfunction]
pub fn deduce(
    py: Python<'_>,
    text: String,
    options: String,
    settings: &str,
    threads: usize,
    say: Bound<'_, PyAny>,
) -> PyResult<String> {
    let settings: DeduceOptions = keywords(settings)?;
    let mut stream = Stream::start(py, threads, move |watch| {
        let analysis = arguments::analysis(&options, watch)?;
        Ok(move |hand_over: &(dyn Fn(News) -> bool + Sync)| {
            let (voice, mut tenths) = (analysis.options().voice(), None);
            let outcome = analysis.deduce(&text, &settings, &mut |so_far: &Deduced| {
                let now = so_far.building.map(|share| (10.0 * share) as u32);
                match std::mem::replace(&mut tenths, now) {
                    None if now.is_some() => hand_over(News::Notice(
                        voice.building_graph(so_far.solved.plies.unwrap_or(0)),
                    )),
                    before if now > before => {
                        hand_over(News::Notice(format!("{}0%", now.unwrap_or(0))))
                    }
                    _ => true,
                };
            });
            let written = outcome.map(|deduced| json(&of_deduced(&deduced)));
            hand_over(News::Done(
                written.map_err(|failure| Failure::of_run(failure, voice)),
            ));
        })
    })?;
    let mut result = String::new();
    loop {
        let all = stream.more(py)?;
        if all.is_empty() {
            return Ok(result);
        }
        for news in all {
            match news {
                News::Notice(notice) => _ = say.call1((notice,))?,
                News::Done(written) => result = written?,
            }
        }
    }
}
