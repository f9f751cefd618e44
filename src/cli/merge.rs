//! `merge`: the result of a run, from its shards.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use shogi_reach::analysis::{self, Merged};
use shogi_reach::locale::Notice;
use shogi_reach::runs::Store;

use super::question::Language;
use super::{bounds, census, check, estimate, games, output, solitaire};

/// Join the shards of an estimate, of the tightest bounds, of a census, of a count of games or of a solitaire experiment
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
    let (voice, plot) = (args.language.voice(!args.json), &args.report.plot);
    output::check_targets(plot.iter().chain(args.deals.paths()), &args.files)?;
    let records = Vec::from_iter(args.files.iter().map(|path| path as &dyn Store));
    match analysis::merge(&records, args.report.confidence)? {
        Merged::Estimate(found) => {
            ensure!(!args.deals.any(), Notice::NotForEstimates);
            args.report.show(&found, args.json, voice)
        }
        Merged::Experiment(found) => {
            ensure!(plot.is_none(), Notice::NotForExperiments);
            args.deals.check(found.plan())?;
            args.deals.show(&found, args.json)
        }
        Merged::Bounds(found) => {
            ensure!(plot.is_none() && !args.deals.any(), Notice::NotForBounds);
            bounds::show(&found, args.json, voice.lang, "")
        }
        Merged::Solved(found) => {
            ensure!(plot.is_none() && !args.deals.any(), Notice::NotForGames);
            let solved = found.in_voice(voice);
            output::result(args.json, &solved, || solved.to_string())?;
            Ok(check::exit_code(games::status(&solved)))
        }
        Merged::Census(found) => {
            ensure!(plot.is_none() && !args.deals.any(), Notice::NotForCensus);
            census::show(&found, args.json, voice)
        }
        _ => unreachable!("the command is built with its library"),
    }
}
