//! `merge`: the result of a run, from its shards.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use shogi_reach::count::TightestPlan;
use shogi_reach::estimate::SamplingPlan;
use shogi_reach::runs::{Plan, kind_of};

use shogi_reach::solitaire::Experiment;

use super::output::shown;
use super::question::Language;
use super::{bounds, estimate, long_run, solitaire};

/// Join the shards of an estimate, of the tightest bounds or of a solitaire experiment
#[derive(clap::Args)]
#[command(after_help = "Example:
  shogi-reach estimate --shard 1/2 > 1.json
  shogi-reach estimate --shard 2/2 > 2.json
  shogi-reach merge 1.json 2.json")]
pub struct Args {
    /// What each shard printed, or its finished checkpoint, in any order
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// Write one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    report: estimate::Report,

    #[command(flatten)]
    language: Language,

    #[command(flatten, next_help_heading = "For a solitaire experiment")]
    deals: solitaire::Files,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let first = &args.files[0];
    let kind = kind_of(&long_run::read_record(first)?).with_context(|| shown(first))?;
    match kind.as_str() {
        SamplingPlan::KIND => {
            ensure!(
                !args.deals.any(),
                "--csv, --jsonl and --svg are for solitaire experiments; an estimate takes --plot"
            );
            estimate::merge(
                &args.files,
                &args.report,
                args.json,
                args.language.voice(!args.json),
            )
        }
        Experiment::KIND => {
            ensure!(
                args.report.plot.is_none(),
                "--plot is for estimates; a solitaire experiment takes --svg"
            );
            solitaire::merge(&args.files, &args.deals, args.report.confidence, args.json)
        }
        TightestPlan::KIND => {
            ensure!(
                args.report.plot.is_none() && !args.deals.any(),
                "--plot, --csv, --jsonl and --svg are not for bounds"
            );
            bounds::merge(&args.files, args.json, args.language.voice(!args.json).lang)
        }
        _ => bail!("{} holds a run of an unknown kind, {kind:?}", shown(first)),
    }
}
