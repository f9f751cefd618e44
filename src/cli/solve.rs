//! `solve`: all the games of one length that lead to a diagram.

use std::process::ExitCode;

use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use shogi_reach::analysis::{
    Analysis, Entry, Extension, Invalid, Problem, RunFailure, Solved, Soundness, Status,
};
use shogi_reach::locale::Notice;
use shogi_reach::shogi::Square;

use super::early::Early;
use super::games::{self, Games, status};
use super::input::Input;
use super::interrupt::Interrupt;
use super::long_run::{self, LongRun};
use super::options::{Threads, size};
use super::output::{self, note};
use super::question::Start;

/// Count the games of exactly N plies to a diagram, to see whether a problem is sound
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  shogi-reach solve 'lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w -' --shortest
  shogi-reach solve problem.bod --plies 12 --lang ja
  shogi-reach solve problem.bod --plies 16 --freeze 1a,9a,1i,9i --output solutions.kif
  shogi-reach solve draft.kif --stop-after 2
  shogi-reach solve draft.kif --extend

Counts ignore the rules on repetition. On Ctrl-C or SIGTERM it prints what it has found so far, and
then ends by that signal.

Exit code: 2 if any diagram is invalid, else 3 if any count is incomplete, else 1 if any has no
game, else 0. A cook that is stopped by --stop-after gives 0.")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// The length of the games, up to 200 [default: by the diagram's move number]
    #[arg(long, short = 'n', value_name = "N")]
    plies: Option<u32>,
    /// Take the least length that has a game; --plies is then the most that is tried
    #[arg(long)]
    shortest: bool,
    /// List each next move after which the problem is sound
    #[arg(long, conflicts_with_all = ["stop_after", "list", "format", "output", "shard", "checkpoint"])]
    extend: bool,
    /// Assume that the pieces on these squares never moved, as in 1a,9a or 11,91
    #[arg(long, value_name = "SQUARES", value_parser = squares)]
    freeze: Vec<Vec<Square>>,
    #[command(flatten)]
    games: Games,
    #[command(flatten)]
    start: Start,
    /// The most memory to use, from 32M. Less only makes it slower
    #[arg(long, value_name = "SIZE", value_parser = size, default_value = "1G")]
    memory: u64,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    long_run: LongRun,
}

fn squares(text: &str) -> Result<Vec<Square>, String> {
    shogi_reach::notation::squares(text).map_err(|error| error.cause)
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let inputs: Vec<_> = (args.input.files().iter().cloned())
        .chain(args.start.file())
        .collect();
    output::check_targets(
        args.games.output.iter().chain(args.long_run.checkpoint()),
        &inputs,
    )?;
    let has_outputs = args.games.output.is_some() || args.games.format.is_some();
    ensure!(
        !(args.long_run.is_shard() && has_outputs),
        Notice::NoGamesOfShard
    );
    let mut options = args.input.options(!args.games.json);
    args.start.set(&mut options)?;
    let interrupt = Interrupt::catch()?;
    args.threads.start()?;
    let spinner = output::spinner(options.voice().solving_unit());
    let is_text = args.games.is_text() && !args.long_run.is_shard();
    let early = Early::new(spinner.clone(), is_text);
    options.watch = games::watch(&spinner, &interrupt, &early);
    let analysis = Analysis::new(options)?;
    let (mut worst, mut is_first) = (Status::Reachable, true);
    let mut solve = |entry: &Entry| {
        interrupt.defer(|| {
            let outcome = match args.extend {
                true => args.extend(&analysis, entry, &spinner),
                false => args.solve(&analysis, entry, &spinner, &early, &mut is_first),
            };
            // One bad diagram does not keep the others from being solved.
            worst = worst.max(outcome.or_else(|error| {
                let invalid = error.downcast::<Invalid>()?;
                spinner.suspend(|| note(&format!("error: {invalid}")));
                anyhow::Ok(Status::Invalid)
            })?);
            Ok(())
        })
    };
    let alone = [
        (args.games.output.is_some(), "--output"),
        (args.long_run.is_shard(), "--shard"),
        (args.long_run.checkpoint().is_some(), "--checkpoint"),
    ];
    match &Vec::from_iter(
        alone
            .into_iter()
            .filter_map(|(is_set, flag)| is_set.then_some(flag)),
    )[..]
    {
        [] => (args.input).batches(&analysis, &mut |batch| {
            batch.iter().try_for_each(&mut solve)
        })?,
        flags => solve(&args.input.only_for(&analysis, flags)?)?,
    }
    spinner.finish_and_clear();
    Ok(super::check::exit_code(worst))
}

impl Args {
    fn problem(&self) -> Problem {
        let mut problem = Problem::default();
        (problem.plies, problem.shortest) = (self.plies, self.shortest);
        (problem.freeze, problem.listed) = (self.freeze.concat(), self.games.list);
        (problem.memory, problem.max_nodes) = (
            self.memory.try_into().unwrap_or(usize::MAX),
            self.games.max_nodes,
        );
        problem.stop_after = self.games.stop_after;
        problem
    }

    fn solve(
        &self,
        analysis: &Analysis,
        entry: &Entry,
        spinner: &ProgressBar,
        early: &Early,
        is_first: &mut bool,
    ) -> Result<Status> {
        let problem = self.problem();
        let tell = &mut |so_far: &Solved| self.games.offer(early, so_far);
        let driver = self.long_run.driver();
        let finished =
            (analysis.solve_in_batches(entry, &problem, &driver, tell)).map_err(|failure| {
                match failure {
                    RunFailure::Problem(invalid) => anyhow::Error::from(*invalid),
                    failure => failure.into(),
                }
            })?;
        early.reset(analysis.options().watch.nodes());
        let mut worst = Status::Reachable;
        spinner.suspend(|| {
            long_run::finish(finished, |solved| {
                worst = status(solved);
                (self.games.show(
                    solved,
                    solved,
                    analysis.options().voice(),
                    std::mem::take(is_first),
                ))
                .map(|()| ExitCode::SUCCESS)
            })
        })?;
        Ok(worst)
    }

    fn extend(&self, analysis: &Analysis, entry: &Entry, spinner: &ProgressBar) -> Result<Status> {
        let (voice, mut written) = (analysis.options().voice(), Ok(()));
        let found = analysis.extend(entry, &self.problem(), &mut |next: &Extension| {
            if written.is_ok() {
                written = spinner.suspend(|| {
                    output::result(self.games.json, next, || next.line(voice.lang) + "\n")
                });
            }
        })?;
        written?;
        if !self.games.json {
            spinner.suspend(|| output::result(false, &(), || found.summary(voice) + "\n"))?;
        }
        Ok(
            match (
                found.count(Soundness::Unknown),
                found.count(Soundness::Sound),
            ) {
                (1.., _) => Status::Unknown,
                (0, 0) if !found.base.is_settled() => Status::Unknown,
                (0, 0) => Status::Unreachable,
                (0, 1..) => Status::Reachable,
            },
        )
    }
}
