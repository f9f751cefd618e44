//! Last moves, as a list or one at a time.

use std::sync::Mutex;

use pyo3::prelude::*;
use shogi_reach::analysis::{Analysis, Retraction, Status};
use shogi_reach::locale::Notice;

use crate::arguments::{self, Input};
use crate::errors::Failure;
use crate::work::{self, Stream};
use crate::{Shown, shown};

/// One for each side that may be to move.
fn retractions(input: &Input, analysis: &Analysis) -> Result<Vec<Retraction>, Failure> {
    let retractions = analysis.retract(&input.entry(analysis)?)?;
    // An empty list would say that no move leads to it.
    match (retractions.iter()).find(|found| found.answer.verdict == Status::Incomplete) {
        Some(incomplete) => Err(Failure::saying(incomplete.remark())),
        None => Ok(retractions),
    }
}

/// Every sequence of up to `depth` last moves. They are found only a little ahead of the reader.
#[pyclass(frozen, module = "shogi_reach._native")]
pub struct Predecessors(Mutex<Stream<Shown>>);

#[pymethods]
impl Predecessors {
    /// Refuses, before judging any, if there are more than `most`.
    #[new]
    fn new(
        py: Python<'_>,
        source: Input,
        options: String,
        depth: usize,
        most: Option<u64>,
        threads: usize,
    ) -> PyResult<Self> {
        let stream = Stream::start(py, threads, move |watch| {
            let analysis = arguments::analysis(&options, watch)?;
            let retractions = retractions(&source, &analysis)?;
            let size = |most| {
                retractions
                    .iter()
                    .map(|one| one.size(depth, most + 1))
                    .sum::<u64>()
            };
            if let Some(most) = most.filter(|&most| size(most) > most) {
                return Err(Failure::notice(
                    &analysis,
                    &Notice::TooManyPredecessors(most),
                ));
            }
            Ok(move |hand_over: &(dyn Fn(Shown) -> bool + Sync)| {
                let mut all = retractions.iter().flat_map(|one| one.predecessors(depth));
                all.all(|predecessor| hand_over(shown(&predecessor)));
            })
        })?;
        Ok(Self(Mutex::new(stream)))
    }

    /// Those that are ready, or none after the last.
    fn more(&self, py: Python<'_>) -> PyResult<Vec<Shown>> {
        // The generator around it lets in one thread at a time.
        self.0.try_lock().expect("one reader").more(py)
    }
}

/// The end of the history that every game shares.
#[pyfunction]
pub fn forced(py: Python<'_>, source: Input, options: String, threads: usize) -> PyResult<Shown> {
    work::run(py, threads, move |watch| {
        let analysis = arguments::analysis(&options, watch)?;
        match &retractions(&source, &analysis)?[..] {
            [retraction] => Ok(shown(&retraction.forced())),
            _ => Err(Failure::notice(&analysis, &Notice::NoSideToMove)),
        }
    })
}
