//! `solitaire experiment`: many seeded deals, and the papers' tables.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, anyhow, ensure};
use shogi_reach::runs::Part;
use shogi_reach::solitaire::{Error, Experiment, Summary, Tally};
use shogi_reach::stats::Confidence;

use super::options::{GameArg, Settings, advise};
use super::{histogram, tables};
use crate::cli::long_run::{self, LongRun};
use crate::cli::options::{Threads, count, positive_count};
use crate::cli::output;

/// Solve many seeded deals, and print the papers' tables beside the published ones
#[derive(clap::Args)]
#[command(after_help = "Examples:
  shogi-reach solitaire experiment citadel --deals 1e4 --dealing refill
  shogi-reach solitaire experiment yukon --deals 1000 --csv deals.csv --svg rows.svg
  shogi-reach solitaire experiment yukon --deals 1e6 --verdicts-only --shard 3/8 --checkpoint 3.state > 3.json")]
pub struct Args {
    #[command(flatten)]
    game: GameArg,

    /// The number of deals
    #[arg(short = 'n', long, value_name = "N", default_value = "1000", value_parser = positive_count)]
    deals: u64,

    /// The seed. It gives the same result on any number of threads or shards
    #[arg(long, value_name = "S", default_value = "1", value_parser = count)]
    seed: u64,

    #[command(flatten)]
    settings: Settings,

    /// Leave out the most empty rows. Yukon is then solved many times faster
    #[arg(long)]
    verdicts_only: bool,

    /// Keep no list of the deals, so that a checkpoint or a shard's record stays small
    #[arg(long)]
    totals_only: bool,

    /// The level of the intervals
    #[arg(long, value_name = "LEVEL", default_value_t)]
    confidence: Confidence,

    /// Write one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    long_run: LongRun,
}

/// The files that a finished experiment can write.
#[derive(clap::Args)]
pub struct Files {
    /// Write each deal's result to FILE as CSV (at most 1e6 deals)
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,

    /// Write each deal's result to FILE as JSON, an object a line (at most 1e6 deals)
    #[arg(long, value_name = "FILE")]
    jsonl: Option<PathBuf>,

    /// Draw the most empty rows of won and lost deals in FILE, as SVG
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

impl Files {
    fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.csv, &self.jsonl, &self.svg].into_iter().flatten()
    }

    /// Whether any file was asked for.
    pub fn any(&self) -> bool {
        self.paths().next().is_some()
    }

    fn list_deals(&self) -> bool {
        self.csv.is_some() || self.jsonl.is_some()
    }

    /// Refuses files that this experiment cannot fill.
    fn check(&self, experiment: &Experiment) -> Result<()> {
        ensure!(
            experiment.is_listed() || !self.list_deals(),
            "--csv and --jsonl need a run of at most {} deals, without --totals-only",
            Experiment::MAX_LISTED
        );
        ensure!(
            !experiment.is_verdicts_only() || self.svg.is_none(),
            "--svg draws the most empty rows, which --verdicts-only leaves out"
        );
        Ok(())
    }

    fn write(&self, summary: &Summary, tally: &Tally) -> Result<()> {
        if let Some(path) = &self.csv {
            let mut text = b"deal,verdict,max_empty,moves,states\n".to_vec();
            (tally.list()).try_for_each(|row| writeln!(text, "{row}"))?;
            output::write_file(path, &text)?;
        }
        if let Some(path) = &self.jsonl {
            let mut text = Vec::new();
            (tally.list()).try_for_each(|row| output::json_line(&mut text, &row))?;
            output::write_file(path, &text)?;
        }
        if let (Some(path), Some(rows)) = (&self.svg, &summary.max_empty) {
            output::write_file(path, histogram::svg(summary, rows)?.as_bytes())?;
        }
        Ok(())
    }
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let mut options = args.settings.options();
    options.verdicts_only = args.verdicts_only;
    let mut experiment = Experiment::with_options(args.game.name, args.seed, args.deals, &options)
        .map_err(advise)?;
    let checkpoint = args.long_run.checkpoint();
    let may_need_a_list =
        args.files.list_deals() || checkpoint.is_some() || args.long_run.is_shard();
    if args.totals_only || !may_need_a_list {
        experiment = experiment.totals_only();
    }
    ensure!(
        !(args.long_run.is_shard() && args.files.any()),
        "a shard prints its record only; give --csv, --jsonl and --svg to `merge`"
    );
    args.files.check(&experiment)?;
    output::check_targets(args.files.paths().chain(checkpoint), &[])?;
    args.threads.start()?;
    let solver = experiment.solver(&options).map_err(|error| match error {
        Error::Memory { .. } if experiment.is_listed() => {
            anyhow!("{} or --threads, or add --totals-only", advise(error))
        }
        Error::Memory { .. } => anyhow!("{} or --threads", advise(error)),
        _ => advise(error),
    })?;
    let batch = |batch| experiment.run_batch(&solver, batch);
    match args.long_run.run("solving", experiment.clone(), batch)? {
        Some(whole) => show(&whole, &args.files, args.confidence, args.json),
        None => Ok(ExitCode::SUCCESS),
    }
}

/// Prints what `experiment` would have, from the records of its shards.
pub fn merge(
    records: &[PathBuf],
    files: &Files,
    confidence: Confidence,
    json: bool,
) -> Result<ExitCode> {
    output::check_targets(files.paths(), records)?;
    let whole = long_run::merge(records)?;
    files.check(whole.plan())?;
    show(&whole, files, confidence, json)
}

fn show(
    whole: &Part<Experiment>,
    files: &Files,
    confidence: Confidence,
    json: bool,
) -> Result<ExitCode> {
    let summary = Summary::new(whole.plan(), whole.tally(), confidence)?;
    // Neither a file that cannot be written nor a closed pipe may cost the other its result.
    let written = files.write(&summary, whole.tally());
    let mut out = output::stdout();
    let printed = if json {
        output::json_line(&mut out, &summary)
    } else {
        tables::text(&mut out, &summary)
    };
    let printed = printed.and_then(|()| out.flush());
    written?;
    printed?;
    Ok(ExitCode::SUCCESS)
}
