//! Arguments, files, progress, text and JSON: the only place that prints.

mod bounds;
mod census;
mod check;
mod completions;
mod convert;
mod deduce;
#[cfg(windows)]
mod desktop;
mod early;
mod estimate;
mod games;
mod input;
mod interrupt;
mod long_run;
mod merge;
mod options;
mod output;
mod question;
mod rank;
mod retract;
mod sample;
mod solitaire;
mod solve;

use std::io;
use std::process::ExitCode;

use anyhow::Result;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};
use shogi_reach::analysis::RunFailure;
use shogi_reach::locale::{Lang, Notice, Voice};
use shogi_reach::runs::FileError;

/// The exit code for input that cannot be used.
const BAD_INPUT: u8 = 2;
/// What a shell reports for a tool that a closed pipe has ended.
const CLOSED_PIPE: u8 = 141;

/// How many shogi positions can arise in play, and can this one?
#[derive(Parser)]
#[command(name = "shogi-reach", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Bounds(bounds::Args),
    Estimate(estimate::Args),
    Census(census::Args),
    Check(check::Args),
    Retract(retract::Args),
    Solve(solve::Args),
    Deduce(deduce::Args),
    Convert(convert::Args),
    Sample(sample::Args),
    /// Number positions that have sente to move and are free of faults A to E
    #[command(after_help = "Example:\n  shogi-reach rank startpos")]
    Rank(rank::Args),
    /// Turn numbers from `rank` back into positions
    #[command(after_help = "Example:\n  shogi-reach unrank --variant minishogi 123456789")]
    Unrank(rank::Args),
    Solitaire(solitaire::Args),
    Merge(merge::Args),
    Completions(completions::Args),
}

fn run(command: Command) -> Result<ExitCode> {
    match command {
        Command::Bounds(args) => bounds::run(&args),
        Command::Census(args) => census::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Retract(args) => retract::run(&args),
        Command::Solve(args) => solve::run(&args),
        Command::Deduce(args) => deduce::run(&args),
        Command::Convert(args) => convert::run(&args),
        Command::Estimate(args) => estimate::run(&args),
        Command::Sample(args) => sample::run(&args),
        Command::Rank(args) => rank::run(&args, rank::Direction::Rank),
        Command::Unrank(args) => rank::run(&args, rank::Direction::Unrank),
        Command::Solitaire(args) => solitaire::run(&args),
        Command::Merge(args) => merge::run(&args),
        Command::Completions(args) => completions::run(&args),
    }
}

/// The voice of whichever command was given. One that has no `--lang` goes by the locale.
fn voice(matches: &ArgMatches) -> Voice {
    if let Some((_, inner)) = matches.subcommand() {
        return voice(inner);
    }
    let is_set = |flag| matches!(matches.try_get_one(flag), Ok(Some(&true)));
    let lang = matches.try_get_one::<Lang>("lang").ok().flatten().copied();
    question::Language { lang }.voice(!is_set("json") && !is_set("brief"))
}

/// The library's errors are data until they are shown.
fn explain(error: &anyhow::Error, voice: Voice) -> String {
    (error
        .downcast_ref::<RunFailure>()
        .map(|failure| failure.reason(voice)))
    .or_else(|| Some(voice.file_error(error.downcast_ref()?)))
    .or_else(|| Some(voice.notice(error.downcast_ref::<Notice>()?)))
    .or_else(|| Some(voice.solitaire_error(error.downcast_ref()?)))
    .unwrap_or_else(|| format!("{error:#}"))
}

fn is_closed_pipe(error: &io::Error) -> bool {
    /// Windows has three codes for it, and Rust knows two.
    const PIPE_NOT_CONNECTED: i32 = 233;
    error.kind() == io::ErrorKind::BrokenPipe
        || cfg!(windows) && error.raw_os_error() == Some(PIPE_NOT_CONNECTED)
}

pub fn main() -> ExitCode {
    // On Unix a closed pipe then ends the program by its signal, as it does any other tool.
    sigpipe::reset();
    #[cfg(windows)]
    if let Some(files) = desktop::dropped_files() {
        return desktop::converse(&files).unwrap_or(ExitCode::from(BAD_INPUT));
    }
    // Windows' shells leave `*.kif` for the program to expand.
    let matches = Cli::command().get_matches_from(wild::args_os());
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    run(cli.command).unwrap_or_else(|error| {
        let cause = match error.downcast_ref() {
            Some(FileError::Write(_, cause)) => Some(cause),
            _ => error.downcast_ref::<io::Error>(),
        };
        if cause.is_some_and(is_closed_pipe) {
            return ExitCode::from(CLOSED_PIPE);
        }
        output::note(&format!("error: {}", explain(&error, voice(&matches))));
        ExitCode::from(BAD_INPUT)
    })
}
