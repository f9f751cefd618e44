//! `census`: the games, positions and mates at each ply.

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use shogi_reach::analysis::{Analysis, Census, CensusOptions};
use shogi_reach::locale::Voice;

use super::long_run::{self, LongRun};
use super::options::{Threads, size};
use super::output;
use super::question::{Game, Start};

/// Count exactly the games, the positions and the mates at each ply
#[derive(clap::Args)]
#[command(after_help = "Examples:
  shogi-reach census --plies 6
  shogi-reach census --plies 9 --mates
  shogi-reach census --plies 8 --memory 16G --checkpoint census.json")]
pub struct Args {
    /// The last ply
    #[arg(long, value_name = "N")]
    plies: u32,

    /// Count only the mates of that ply, which goes about three plies deeper
    #[arg(long)]
    mates: bool,

    /// The most memory to use, from 64M. Less makes it slower
    #[arg(long, value_name = "SIZE", value_parser = size, default_value = "2G")]
    memory: u64,

    /// Write a JSON object for each ply
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    game: Game,
    #[command(flatten)]
    start: Start,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    long_run: LongRun,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let mut question = args.game.options(!args.json);
    args.start.set(&mut question)?;
    output::check_targets(args.long_run.checkpoint(), args.start.file().as_slice())?;
    args.threads.start()?;
    let (voice, mut options) = (question.voice(), CensusOptions::default());
    (options.plies, options.mates) = (args.plies, args.mates);
    options.memory = args.memory.try_into().unwrap_or(usize::MAX);
    options.driver = args.long_run.driver();
    let finished = Analysis::new(question)?.census(&options, output::long_progress())?;
    long_run::finish(finished, |census| show(census, args.json, voice))
}

pub fn show(census: &Census, json: bool, voice: Voice) -> Result<ExitCode> {
    let mut out = output::stdout();
    match json {
        true => (census.rows.iter()).try_for_each(|row| output::json_line(&mut out, row))?,
        false => out.write_all(voice.census(census).as_bytes())?,
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}
