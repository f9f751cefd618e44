//! Shintani's solitaires.

use pyo3::prelude::*;
use rayon::prelude::*;
use serde::Deserialize;
use shogi_reach::notation::decode;
use shogi_reach::runs::Plan;
use shogi_reach::search::Watch;
use shogi_reach::solitaire::{self, Deal, Dealing, Experiment, Game, Options, Summary, Tally};
use shogi_reach::stats::Confidence;

use crate::arguments::{keywords, parse};
use crate::errors::Failure;
use crate::json;
use crate::work::{self, go_on};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    seed: u64,
    deal: u64,
    deals: u64,
    pysol: Option<u128>,
    ms: Option<u128>,
    dealing: Option<Dealing>,
    max_states: Option<u64>,
    memory: Option<u64>,
    verdicts_only: bool,
    short: bool,
    confidence: Confidence,
}

impl Settings {
    fn options(&self, watch: Watch) -> Options {
        let mut options = Options::default();
        (options.dealing, options.watch) = (self.dealing, watch);
        (options.verdicts_only, options.short) = (self.verdicts_only, self.short);
        options.max_states = self.max_states.unwrap_or(options.max_states);
        options.memory = self.memory.unwrap_or(options.memory);
        options
    }
}

/// The report on `board`, or else on the deal that the settings name, as JSON.
#[pyfunction]
pub fn solitaire_solve(
    py: Python<'_>,
    game: &str,
    board: Option<&[u8]>,
    settings: &str,
) -> PyResult<String> {
    let (game, settings): (Game, Settings) = (parse("game", game)?, keywords(settings)?);
    let deal = (board.map(|bytes| Deal::Text(decode(bytes).into_owned())))
        .or(settings.pysol.map(Deal::PySol))
        .or(settings.ms.map(Deal::Microsoft))
        .unwrap_or(Deal::Seeded {
            seed: settings.seed,
            number: settings.deal,
        });
    work::run(py, 0, move |watch| {
        let report = solitaire::solve(game, &deal, &settings.options(watch))?;
        Ok(json(&report))
    })
}

/// The summary as JSON.
#[pyfunction]
pub fn solitaire_experiment(
    py: Python<'_>,
    game: &str,
    settings: &str,
    threads: usize,
) -> PyResult<String> {
    let (game, settings): (Game, Settings) = (parse("game", game)?, keywords(settings)?);
    work::run(py, threads, move |watch| -> Result<_, Failure> {
        // `solitaire::experiment` is parallel only on rayon's global pool.
        let options = settings.options(watch.clone());
        let plan = Experiment::with_options(game, settings.seed, settings.deals, &options)?;
        let plan = plan.totals_only();
        let solver = plan.solver(&options)?;
        let tally = (0..plan.batches())
            .into_par_iter()
            .map(|batch| go_on(&watch).map(|()| plan.run_batch(&solver, batch)))
            .try_reduce(Tally::default, |mut tally, later| {
                plan.add(&mut tally, later);
                Ok(tally)
            })?;
        Ok(json(&Summary::new(&plan, &tally, settings.confidence)?))
    })
}
