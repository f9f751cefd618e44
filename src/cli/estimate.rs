//! `estimate`: how many positions are reachable.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use shogi_reach::analysis::{self, EstimateOptions, Estimated, Status};
use shogi_reach::estimate::{By, Method};
use shogi_reach::locale::{Notice, Voice};
use shogi_reach::retro::DEFAULT_MAX_NODES;
use shogi_reach::stats::Confidence;

use super::long_run::{self, LongRun};
use super::options::{Threads, count, positive_count};
use super::output;
use super::question::{Game, one_of};

/// Estimate the number of reachable positions by sampling
#[derive(clap::Args)]
#[command(after_help = "Examples:
  shogi-reach estimate
  shogi-reach estimate --precision 1.5e-4 --seed 7 --plot estimate.svg
  shogi-reach estimate --by in-hand --plot hands.svg
  shogi-reach estimate --samples 1e9 --shard 3/8 --checkpoint 3.state > 3.json")]
pub struct Args {
    /// The number of samples, at most 1e15 [default: about five seconds' worth on two cores]
    #[arg(long, value_name = "N", value_parser = positive_count)]
    samples: Option<u64>,

    /// Take enough samples for this relative standard error
    #[arg(long, value_name = "R", conflicts_with = "samples")]
    precision: Option<f64>,

    /// Also split the positions into parts, each with an interval. --samples or --precision holds for
    /// them too [default for each part: a precision of 1e-3]
    #[arg(long, value_name = "WHAT", value_parser = one_of::<By>(["in-hand", "promoted", "check"]))]
    by: Option<By>,

    /// The seed. It gives the same result on any number of threads or shards
    #[arg(long, value_name = "S", default_value = "1", value_parser = count)]
    seed: u64,

    /// sweep (all king placements on each board), plain (a full search of each position) or
    /// naive (Shinoda's sampler)
    #[arg(long, default_value_t)]
    method: Method,

    /// The version of the sampler, to repeat an earlier run [default: the checkpoint's, or the latest]
    #[arg(long, value_name = "VERSION")]
    sampler: Option<u32>,

    /// The budget of each full search
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_NODES, value_parser = positive_count)]
    max_nodes: u64,

    /// Use no processor-specific instructions. The result is the same
    #[arg(long)]
    portable: bool,

    /// Write one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    report: Report,
    #[command(flatten)]
    game: Game,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    long_run: LongRun,
}

/// How a finished estimate is shown.
#[derive(clap::Args)]
pub struct Report {
    /// The level of the interval
    #[arg(long, value_name = "LEVEL", default_value_t)]
    pub confidence: Confidence,

    /// Draw the estimate converging, or its parts, as SVG
    #[arg(long, value_name = "FILE")]
    pub plot: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let (report, voice) = (&args.report, args.game.language.voice(!args.json));
    ensure!(
        !(args.long_run.is_shard() && report.plot.is_some()),
        Notice::OutputsOfShard("--plot")
    );
    output::check_targets(report.plot.iter().chain(args.long_run.checkpoint()), &[])?;
    args.threads.start()?;
    let mut options = EstimateOptions::default();
    (options.variant, options.seed) = (args.game.variant, args.seed);
    (options.samples, options.precision) = (args.samples, args.precision);
    options.by = args.by;
    (options.method, options.sampler) = (args.method, args.sampler);
    (options.max_nodes, options.portable) = (args.max_nodes, args.portable);
    (options.confidence, options.driver) = (report.confidence, args.long_run.driver());
    let bar = output::long_progress();
    let finished = analysis::estimate(&options, move |progress, _| bar(progress))?;
    long_run::finish(finished, |found| report.show(found, args.json, voice))
}

impl Report {
    pub fn show(&self, found: &Estimated, json: bool, voice: Voice) -> Result<ExitCode> {
        // The figures go out first, so that an unwritable picture does not lose them.
        output::result(json, &found.estimate, || voice.estimate(&found.estimate))?;
        if let Some(path) = &self.plot {
            output::write_file(path, found.svg(voice.lang).as_bytes())?;
        }
        let Some(warning) = voice.estimate_warning(&found.estimate) else {
            return Ok(ExitCode::SUCCESS);
        };
        output::note(&format!("warning: {warning}"));
        Ok(super::check::exit_code(Status::Unknown))
    }
}
