//! Estimates, bounds, censuses and experiments, whole or in shards.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use serde::Serialize;
use shogi_reach::analysis::{
    self, Bounds, BoundsOptions, Census, CensusOptions, Deduced, EstimateOptions, Estimated,
    Experimented, Finished, Merged, RunFailure, Solved, Source,
};
use shogi_reach::estimate::Estimate;
use shogi_reach::locale::Voice;
use shogi_reach::notation::Record;
use shogi_reach::runs::{Driver, InMemory, Store, files};
use shogi_reach::search::Watch;
use shogi_reach::solitaire::Summary;
use shogi_reach::stats::Confidence;

use crate::arguments::{self, keywords, parse, voice};
use crate::errors::Failure;
use crate::{json, solitaire, work};

/// The keywords that every long run has.
#[derive(FromPyObject)]
pub struct Run {
    shard: Option<String>,
    checkpoint: Option<PathBuf>,
    lang: String,
    pub threads: usize,
}

/// What Python makes a result from.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Outcome<'a> {
    Shard {
        record: &'a str,
    },
    Estimate {
        history: Vec<(&'a Estimate, String)>,
        warning: Option<String>,
        svg: String,
    },
    Bounds {
        data: &'a Bounds,
        text: String,
        best: Option<[String; 2]>,
        sources: Vec<Source>,
    },
    Census {
        data: &'a Census,
        text: String,
    },
    Experiment {
        data: &'a Summary,
        text: String,
        svg: Option<String>,
    },
    Solved {
        data: &'a Solved,
        text: String,
        summary: String,
        /// The listed games in USI, each with its start.
        games: Vec<String>,
    },
    Deduced {
        data: &'a Deduced,
        text: String,
        summary: String,
        games: Vec<String>,
    },
}

fn of_estimate(found: &Estimated, voice: Voice) -> Outcome<'_> {
    Outcome::Estimate {
        history: (found.history.iter().map(|at| (at, voice.estimate(at)))).collect(),
        warning: voice.estimate_warning(&found.estimate),
        svg: found.svg(voice.lang),
    }
}

fn of_bounds(data: &Bounds, voice: Voice) -> Outcome<'_> {
    Outcome::Bounds {
        data,
        text: data.text(voice.lang),
        best: data
            .best()
            .map(|(lower, upper)| [lower, upper].map(ToString::to_string)),
        sources: data.sources(voice.lang),
    }
}

fn of_census(data: &Census, voice: Voice) -> Outcome<'_> {
    Outcome::Census {
        data,
        text: voice.census(data),
    }
}

fn of_experiment(found: &Experimented, _: Voice) -> Outcome<'_> {
    Outcome::Experiment {
        data: &found.summary,
        text: found.summary.to_string(),
        svg: found.svg(),
    }
}

pub fn of_solved(data: &Solved, _: Voice) -> Outcome<'_> {
    Outcome::Solved {
        data,
        text: data.to_string(),
        summary: data.summary(),
        games: data.listed().iter().map(Record::to_usi).collect(),
    }
}

pub fn of_deduced(data: &Deduced) -> Outcome<'_> {
    Outcome::Deduced {
        data,
        text: data.to_string(),
        summary: data.solved.summary(),
        games: data.solved.listed().iter().map(Record::to_usi).collect(),
    }
}

/// A result or a shard's record, as JSON.
pub fn written<T>(
    finished: Finished<T>,
    voice: Voice,
    outcome: fn(&T, Voice) -> Outcome<'_>,
) -> String {
    match finished {
        Finished::Whole(result) => json(&outcome(&result, voice)),
        shard => json(&Outcome::Shard {
            record: shard.record().unwrap_or_default(),
        }),
    }
}

impl Run {
    pub fn driver(&self, watch: Watch, voice: Voice) -> Result<Driver, Failure> {
        files::check_outputs(&self.checkpoint, &[])
            .map_err(|error| Failure::of_file(error, voice))?;
        let mut driver = Driver::default();
        driver.shard = (self.shard.as_ref().map(|shard| parse("shard", shard))).transpose()?;
        driver.checkpoint = self.checkpoint.clone().map(|path| Arc::new(path) as _);
        driver.watch = watch;
        Ok(driver)
    }

    fn carry_out<T: 'static>(
        self,
        py: Python<'_>,
        door: impl FnOnce(Driver) -> Result<Finished<T>, RunFailure> + Send + 'static,
        outcome: fn(&T, Voice) -> Outcome<'_>,
    ) -> PyResult<String> {
        let voice = voice(&self.lang)?;
        work::run(py, self.threads, move |watch| {
            let finished = door(self.driver(watch, voice)?)
                .map_err(|failure| Failure::of_run(failure, voice))?;
            Ok(written(finished, voice, outcome))
        })
    }
}

/// The estimate as it stood during the run and at its end.
#[pyfunction]
pub fn estimate(py: Python<'_>, options: &str, run: Run) -> PyResult<String> {
    let mut options: EstimateOptions = keywords(options)?;
    let door = move |driver| {
        options.driver = driver;
        analysis::estimate(&options, |_, _| ())
    };
    run.carry_out(py, door, of_estimate)
}

/// The bounds, and the comparison with others'.
#[pyfunction]
pub fn bounds(py: Python<'_>, options: &str, run: Run) -> PyResult<String> {
    let mut options: BoundsOptions = keywords(options)?;
    let door = move |driver| {
        options.driver = driver;
        analysis::bounds(&options, |_| ())
    };
    run.carry_out(py, door, of_bounds)
}

/// The counts for each ply from the start that `options` name.
#[pyfunction]
pub fn census(py: Python<'_>, options: &str, settings: &str, run: Run) -> PyResult<String> {
    let analysis = arguments::analysis(options, Watch::default())?;
    let mut settings: CensusOptions = keywords(settings)?;
    let door = move |driver| {
        settings.driver = driver;
        analysis.census(&settings, |_| ())
    };
    run.carry_out(py, door, of_census)
}

/// The project's deepest census of a game.
#[pyfunction]
pub fn recorded_census(variant: &str, lang: &str) -> PyResult<String> {
    let census = Census::recorded(parse("variant", variant)?);
    Ok(json(&of_census(&census, voice(lang)?)))
}

/// The project's long run that splits L `by` something.
#[pyfunction]
pub fn recorded_estimate(by: &str, lang: &str) -> PyResult<String> {
    let found = Estimated::recorded(parse("by", by)?, Confidence::default());
    Ok(json(&of_estimate(&found, voice(lang)?)))
}

/// The totals of an experiment.
#[pyfunction]
pub fn solitaire_experiment(
    py: Python<'_>,
    game: &str,
    settings: &str,
    run: Run,
) -> PyResult<String> {
    let mut options = solitaire::experiment_options(game, settings)?;
    let door = move |driver| {
        options.driver = driver;
        analysis::experiment(&options, |_| ())
    };
    run.carry_out(py, door, of_experiment)
}

/// A record with its name for messages, or a file.
#[derive(FromPyObject)]
pub enum Stored {
    Record(String, String),
    File(PathBuf),
}

/// The result of a run, from all its shards.
#[pyfunction]
pub fn merge(
    py: Python<'_>,
    shards: Vec<Stored>,
    confidence: Option<f64>,
    lang: &str,
) -> PyResult<String> {
    let confidence: Option<Confidence> = confidence
        .map(|level| parse("confidence", &level.to_string()))
        .transpose()?;
    let voice = voice(lang)?;
    work::run(py, 0, move |_| {
        let stores = Vec::from_iter(shards.into_iter().map(|stored| match stored {
            Stored::Record(name, record) => Box::new(InMemory::new(name, record)) as Box<dyn Store>,
            Stored::File(path) => Box::new(path),
        }));
        let merged = analysis::merge(
            &Vec::from_iter(stores.iter().map(|store| &**store)),
            confidence.unwrap_or_default(),
        );
        Ok(
            match merged.map_err(|failure| Failure::of_run(failure, voice))? {
                Merged::Estimate(found) => json(&of_estimate(&found, voice)),
                Merged::Bounds(found) => json(&of_bounds(&found, voice)),
                Merged::Experiment(found) => json(&of_experiment(&found, voice)),
                Merged::Solved(found) => json(&of_solved(&found.in_voice(voice), voice)),
                Merged::Census(found) => json(&of_census(&found, voice)),
                _ => unreachable!("the package is built with its library"),
            },
        )
    })
}
