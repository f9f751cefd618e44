//! Proof-game problems.

use pyo3::prelude::*;
use shogi_reach::analysis::{Analysis, GameFormat, Problem};
use shogi_reach::notation;
use shogi_reach::search::Watch;

use crate::arguments::{self, Input, keywords};
use crate::errors::Failure;
use crate::long_runs::{Run, of_solved, written};
use crate::{Shown, json, work};

fn posed(analysis: &Analysis, mut problem: Problem, freeze: &str) -> Result<Problem, Failure> {
    problem.freeze = notation::squares(freeze).map_err(|error| {
        let cause = analysis.options().voice().mistake(&error.mistake);
        Failure::saying(format!("freeze={freeze:?}: {cause}"))
    })?;
    Ok(problem)
}

/// The games of one length.
#[pyfunction]
pub fn solve(
    py: Python<'_>,
    source: Input,
    options: String,
    problem: &str,
    freeze: String,
    run: Run,
) -> PyResult<String> {
    let problem = keywords(problem)?;
    work::run(py, run.threads, move |watch| {
        let analysis = arguments::analysis(&options, watch.clone())?;
        let (problem, voice) = (
            posed(&analysis, problem, &freeze)?,
            analysis.options().voice(),
        );
        let (entry, driver) = (source.entry(&analysis)?, run.driver(watch, voice)?);
        let finished = (analysis.solve_in_batches(&entry, &problem, &driver, &mut |_| ()))
            .map_err(|failure| Failure::of_run(failure, voice))?;
        Ok(written(finished, voice, of_solved))
    })
}

/// The next moves after which the problem is sound.
#[pyfunction]
pub fn extend(
    py: Python<'_>,
    source: Input,
    options: String,
    problem: &str,
    freeze: String,
    threads: usize,
) -> PyResult<Vec<Shown>> {
    let problem = keywords(problem)?;
    work::run(py, threads, move |watch| {
        let analysis = arguments::analysis(&options, watch)?;
        let problem = posed(&analysis, problem, &freeze)?;
        let found = analysis.extend(&source.entry(&analysis)?, &problem, &mut |_| ())?;
        let lang = analysis.options().lang;
        Ok(found
            .moves
            .iter()
            .map(|next| (json(next), next.line(lang)))
            .collect())
    })
}

/// The file of some `games` in USI, in the form that `extension` asks for.
#[pyfunction]
pub fn games_file(
    games: Vec<String>,
    options: &str,
    comment: &str,
    extension: &str,
) -> PyResult<Vec<u8>> {
    let (analysis, mut file) = (arguments::analysis(options, Watch::default())?, Vec::new());
    let entries = analysis.read(&games.join("\n"));
    let games = Vec::from_iter(entries.iter().filter_map(|entry| entry.record().cloned()));
    GameFormat::of_extension(extension).write_games(&mut file, &games, comment, extension)?;
    Ok(file)
}
