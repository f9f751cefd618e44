//! `sample`: uniformly random positions.

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use serde::Serialize;
use shogi_reach::analysis::{Analysis, Numbering};
use shogi_reach::runs::in_order;

use super::options::{Threads, count};
use super::output;
use super::question::Game;

const BATCH: u64 = 16;

/// Print uniformly random positions with sente to move, free of faults A to E
#[derive(clap::Args)]
#[command(after_help = "Example:
  shogi-reach sample -n 10 --seed 7 --reachable")]
pub struct Args {
    /// How many positions
    #[arg(short, long = "count", value_name = "N", default_value = "1", value_parser = count)]
    n: u64,

    /// The seed
    #[arg(long, value_name = "S", default_value = "1", value_parser = count)]
    seed: u64,

    /// Draw from the reachable positions only
    #[arg(long)]
    reachable: bool,

    /// Write a JSON object for each position
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    game: Game,
    #[command(flatten)]
    threads: Threads,
}

#[derive(Serialize)]
struct Sample {
    sfen: String,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    args.threads.start()?;
    let numbering = Numbering::new(Analysis::new(args.game.options(!args.json))?);
    let batch = |batch: u64| -> Result<Vec<String>, _> {
        let indices = (batch * BATCH..args.n).take(BATCH as usize);
        indices
            .map(|index| numbering.sample(args.seed, index, args.reachable))
            .collect()
    };
    let mut out = output::stdout();
    in_order(0..args.n.div_ceil(BATCH), batch, |_, lines| {
        for sfen in lines? {
            if args.json {
                output::json_line(&mut out, &Sample { sfen })?;
            } else {
                writeln!(out, "{sfen}")?;
            }
        }
        anyhow::Ok(())
    })?;
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}
