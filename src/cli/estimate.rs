//! `estimate`: how many positions are reachable.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use shogi_reach::analysis::Status;
use shogi_reach::estimate::{Estimator, Method, Published, SamplingPlan, Size};
use shogi_reach::locale::Voice;
use shogi_reach::retro::DEFAULT_MAX_NODES;
use shogi_reach::runs::Part;
use shogi_reach::shogi::{Variant, VariantName};
use shogi_reach::stats::Confidence;
use shogi_reach::with_variant;

use super::long_run::{self, LongRun};
use super::options::{Threads, count, positive_count};
use super::question::Game;
use super::{convergence, output};

/// Estimate the number of reachable positions by sampling
#[derive(clap::Args)]
#[command(after_help = "Examples:
  shogi-reach estimate
  shogi-reach estimate --precision 1.5e-4 --seed 7 --plot estimate.svg
  shogi-reach estimate --samples 1e9 --shard 3/8 --checkpoint 3.state > 3.json")]
pub struct Args {
    /// The number of samples, at most 1e15 [default: about five seconds' worth on two cores]
    #[arg(long, value_name = "N", value_parser = positive_count)]
    samples: Option<u64>,

    /// Take enough samples for this relative standard error
    #[arg(long, value_name = "R", conflicts_with = "samples")]
    precision: Option<f64>,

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

    /// Draw the estimate converging, as SVG
    #[arg(long, value_name = "FILE")]
    pub plot: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    anyhow::ensure!(
        !(args.long_run.is_shard() && args.report.plot.is_some()),
        "one shard has nothing to plot; give --plot to `merge`"
    );
    let size = match (args.precision, args.samples) {
        (Some(precision), _) => Size::Precision(precision),
        (None, samples) => samples.map_or(Size::usual(args.method), Size::Samples),
    };
    let size = size.validate()?;
    output::check_targets(
        args.report.plot.iter().chain(args.long_run.checkpoint()),
        &[],
    )?;
    args.threads.start()?;
    with_variant!(args.game.variant, V => estimate::<V>(args, size))
}

fn estimate<V: Variant>(args: &Args, size: Size) -> Result<ExitCode> {
    let mut estimator = Estimator::<V>::new(args.method).with_max_nodes(args.max_nodes);
    if args.portable {
        estimator = estimator.portable();
    }
    let stored = args
        .long_run
        .stored::<SamplingPlan>()?
        .filter(|part| estimator.accepts(part.plan()).is_ok());
    if let Some(sampler) = args.sampler.or(stored.map(|part| part.plan().sampler())) {
        estimator = estimator.with_sampler(sampler)?;
    }
    let plan = estimator.plan(args.seed, size)?;
    match args.long_run.run("sampling", plan.clone(), |batch| {
        estimator.batch(&plan, batch)
    })? {
        Some(whole) => show(
            &estimator,
            &whole,
            &args.report,
            args.json,
            args.game.language.voice(!args.json),
        ),
        None => Ok(ExitCode::SUCCESS),
    }
}

/// Joins the shards of an estimate and shows the result.
pub fn merge(files: &[PathBuf], report: &Report, json: bool, voice: Voice) -> Result<ExitCode> {
    output::check_targets(&report.plot, files)?;
    let whole: Part<SamplingPlan> = long_run::merge(files)?;
    let name = whole.plan().variant();
    let variant = name
        .parse::<VariantName>()
        .ok()
        .with_context(|| format!("the shards are of an unknown variant, {name:?}"))?;
    with_variant!(variant, V => {
        let estimator = Estimator::<V>::new(whole.plan().method());
        estimator.accepts(whole.plan())?;
        show(&estimator, &whole, report, json, voice)
    })
}

fn show<V: Variant>(
    estimator: &Estimator<V>,
    whole: &Part<SamplingPlan>,
    report: &Report,
    json: bool,
    voice: Voice,
) -> Result<ExitCode> {
    let estimate = estimator.summarize(whole, report.confidence);
    let published = Published::of(V::NAME);
    let mut out = output::stdout();
    if json {
        output::json_line(&mut out, &estimate)?;
    } else {
        write!(out, "{}", voice.estimate(&estimate))?;
    }
    // The figures go out first, so that an unwritable picture does not lose them.
    out.flush()?;
    if let Some(path) = &report.plot {
        let history = estimator.history(whole, report.confidence);
        output::write_file(path, convergence::svg(&history, published).as_bytes())?;
    }
    Ok(voice
        .estimate_warning(&estimate)
        .map_or(ExitCode::SUCCESS, |warning| {
            output::note(&format!("warning: {warning}"));
            super::check::exit_code(Status::Unknown)
        }))
}
