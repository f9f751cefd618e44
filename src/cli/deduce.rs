//! `deduce`: the mating games that fit some clues.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, anyhow};
use shogi_reach::analysis::{Analysis, DeduceOptions, Deduced, Status};

use super::early::Early;
use super::games::{self, Games};
use super::input::text_or_file;
use super::interrupt::Interrupt;
use super::options::{Threads, size};
use super::output::{self, note};
use super::question::Language;

/// Count the mating games that fit some clues (推理将棋), to see whether a problem is sound
#[derive(clap::Args)]
#[command(
    visible_alias = "suiri",
    after_help = "\
Examples:
  shogi-reach deduce 'mate 9; no promote; some B drop file=2; some B drop file=6'
  shogi-reach suiri '9手で詰み; 成る手なし' --lang ja
  shogi-reach deduce problem.txt --without-each --intended solution.kif

docs/deduce.md has the language. Up to 9 plies it takes under a second. The first problem of 10 plies
takes some minutes, and longer ones may take hours. On Ctrl-C or SIGTERM it prints what it has found.

Exit code: 2 if the clues cannot be read, else 3 if the count is incomplete, else 1 if no game fits,
else 0. A cook that is stopped by --stop-after gives 0."
)]
pub struct Args {
    /// The clues, or the name of a file of them [default: standard input]
    #[arg(value_name = "CLUES")]
    clues: Vec<String>,
    /// Also count the games without each clue, to show any that is needless
    #[arg(long)]
    without_each: bool,
    /// The intended game, or its file. If there are others, propose clues that leave only it
    #[arg(long, value_name = "GAME")]
    intended: Option<String>,
    #[command(flatten)]
    games: Games,
    /// The most memory to use, from 32M. Less makes a long problem slower
    #[arg(long, value_name = "SIZE", value_parser = size, default_value = "2G")]
    memory: u64,
    /// Where the mates in 10 plies are kept [default: SHOGI_REACH_CACHE, or the user's cache]
    #[arg(long, value_name = "FOLDER")]
    cache: Option<PathBuf>,
    #[command(flatten)]
    language: Language,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let (games, mut question) = (&args.games, args.language.options(!args.games.json));
    let (voice, mut options) = (question.voice(), DeduceOptions::default());
    let inputs = Vec::from_iter(args.clues.iter().chain(&args.intended).map(PathBuf::from));
    output::check_targets(&games.output, &inputs)?;
    if args.clues.is_empty() && io::stdin().is_terminal() {
        note(voice.clues_prompt());
    }
    let text = text_or_file(
        voice,
        &if args.clues.is_empty() {
            "-".into()
        } else {
            args.clues.join(" ")
        },
    )?;
    let intended = args
        .intended
        .as_deref()
        .map(|game| text_or_file(voice, game));
    options.intended =
        (intended.transpose()).map_err(|error| anyhow!(voice.in_intention(&error.to_string())))?;
    (options.listed, options.stop_after, options.max_nodes) =
        (games.list, games.stop_after, games.max_nodes);
    (options.memory, options.without_each) = (
        args.memory.try_into().unwrap_or(usize::MAX),
        args.without_each,
    );
    options.cache = args.cache.clone().or(options.cache);

    let (interrupt, spinner) = (Interrupt::catch()?, output::spinner(voice.solving_unit()));
    args.threads.start()?;
    let early = Early::new(spinner.clone(), games.is_text());
    question.watch = games::watch(&spinner, &interrupt, &early);
    let (analysis, mut status) = (Analysis::new(question)?, Status::Unknown);
    let mut is_restated = false;
    let tell = &mut |so_far: &Deduced| {
        // Someone who may wait for hours should see at once whether the clues were understood.
        if !std::mem::replace(&mut is_restated, true) && so_far.solved.plies > Some(10) {
            spinner.println(so_far.restatement());
        }
        if so_far.building == Some(0.0) {
            spinner.suspend(|| note(&voice.building_graph(so_far.solved.plies.unwrap_or(0))));
        }
        spinner.set_message(
            so_far
                .building
                .map_or(String::new(), |share| format!("{:.0}%", 100.0 * share)),
        );
        if !so_far.solved.is_settled() {
            games.offer(&early, &so_far.solved);
        }
    };
    interrupt.defer(|| {
        let deduced = analysis.deduce(&text, &options, tell)?;
        spinner.finish_and_clear();
        status = games::status(&deduced.solved);
        games.show(&deduced, &deduced.solved, voice, true)
    })?;
    Ok(super::check::exit_code(status))
}
