//! `retract`: the moves that can have led to a position.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use serde::Serialize;
use shogi_reach::analysis::{Analysis, Retraction, Status};
use shogi_reach::shogi::Color;

use super::input::Input;
use super::output::{self, note};
use super::question::{Search, one_of};

/// List every legal last move, and whether the position before it is reachable
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  shogi-reach retract '8K/9/7Sk/7N1/9/9/9/9/9 b 2r2b4g3s3n4l18p'
  shogi-reach retract problem.kif --complete --attacker sente --depth 2
  shogi-reach retract problem.kif --forced
  shogi-reach retract startpos --count --depth 4

Exit code: 2 if any position is invalid, else 3 if any is incomplete or a verdict is unknown,
else 0.")]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// How many moves to take back, 1 to 64; each can multiply the work by hundreds
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=64))]
    depth: u32,
    /// Only count the sequences of last moves of each length, reachable or not
    #[arg(long)]
    count: bool,
    /// Follow the history while only one move leads from a reachable position
    #[arg(long, conflicts_with_all = ["count", "depth"])]
    forced: bool,
    /// Keep only histories in which this side checks on every move
    #[arg(long, value_name = "SIDE", value_parser = one_of::<Color>(["sente", "gote"]))]
    attacker: Option<Color>,
    /// Give spare pieces to the defender, and try a missing king on every square
    #[arg(long)]
    complete: bool,
    /// One JSON object for each predecessor; for each depth with --count; for each position with
    /// --forced
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    search: Search,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let mut options = args.input.options(!args.json);
    (options.complete, options.attacker) = (args.complete, args.attacker);
    args.search.set(&mut options)?;
    let analysis = Analysis::new(options)?;
    let (mut out, mut worst, mut first) = (output::stdout(), Status::Reachable, true);
    args.input.batches(&analysis, &mut |batch| {
        for entry in batch {
            let retractions = analysis.retract(entry).unwrap_or_else(|invalid| {
                note(&format!("error: {invalid}"));
                worst = Status::Invalid;
                Vec::new()
            });
            for retraction in retractions {
                if !(std::mem::take(&mut first) || args.json) {
                    writeln!(out)?;
                }
                worst = worst.max(args.show(&retraction, &mut out)?);
                out.flush()?;
            }
        }
        Ok(())
    })?;
    // An unreachable predecessor is an answer like any other.
    Ok(if worst > Status::Unreachable {
        super::check::exit_code(worst)
    } else {
        ExitCode::SUCCESS
    })
}

impl Args {
    /// Returns the worst verdict shown.
    fn show(&self, retraction: &Retraction, out: &mut impl Write) -> Result<Status> {
        if !self.json {
            write!(out, "{}", retraction.heading())?;
        } else if !retraction.is_position() {
            note(&retraction.remark());
        }
        if retraction.answer.verdict == Status::Incomplete {
            return Ok(Status::Incomplete);
        }
        let mut worst = Status::Reachable;
        if self.count {
            for count in (1..=self.depth).filter_map(|depth| retraction.count(depth)) {
                self.line(out, &count)?;
                out.flush()?;
            }
        } else if self.forced {
            let forced = retraction.forced();
            self.line(out, &forced)?;
            worst = if forced.complete {
                worst
            } else {
                Status::Unknown
            };
        } else if retraction.is_position() {
            let mut predecessors = retraction.predecessors(self.depth as usize);
            for predecessor in &mut predecessors {
                worst = worst.max(predecessor.verdict);
                self.line(out, &predecessor)?;
            }
            if !self.json {
                writeln!(out, "{}", predecessors.summary())?;
            }
        }
        Ok(worst)
    }

    fn line(&self, out: &mut impl Write, item: &(impl Serialize + Display)) -> io::Result<()> {
        if self.json {
            output::json_line(out, item)
        } else {
            writeln!(out, "{item}")
        }
    }
}
