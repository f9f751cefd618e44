//! What `solve` and `deduce` share: how they are stopped, and how they show and save their games.

use std::fmt::Display;
use std::io::Write;
use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::Result;
use indicatif::ProgressBar;
use serde::{Serialize, Serializer};
use shogi_reach::analysis::{GameFormat, Problem, Solved, Soundness, Status};
use shogi_reach::locale::Voice;
use shogi_reach::search::Watch;
use strum::VariantNames;

use super::early::Early;
use super::interrupt::Interrupt;
use super::options::positive_count;
use super::output::{self, note, shown};
use super::question::one_of;

#[derive(clap::Args)]
pub struct Games {
    /// Stop once N games are known; 2 decides whether the problem is cooked
    #[arg(long, value_name = "N", value_parser = positive_count)]
    pub stop_after: Option<u64>,
    /// How many games to print, up to 10000
    #[arg(long, value_name = "N", default_value_t = Problem::default().listed)]
    pub list: usize,
    /// Write just the games, in this format [default: by the name given to --output]
    #[arg(long, value_name = "FORMAT", value_parser = one_of::<GameFormat>(GameFormat::VARIANTS))]
    pub format: Option<GameFormat>,
    /// Save the games: .kif or .ki2 (Shift_JIS), .kifu or .ki2u (UTF-8), .csa, or else USI
    #[arg(long, short, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// One JSON object for each problem
    #[arg(long)]
    pub json: bool,
    /// Nodes to use for each count before giving up [default: no limit]
    #[arg(long, value_name = "N", value_parser = positive_count)]
    pub max_nodes: Option<u64>,
}

/// The verdict of `check` that has the same exit code.
pub fn status(solved: &Solved) -> Status {
    match solved.verdict {
        _ if !solved.is_settled() => Status::Unknown,
        Soundness::Unsolvable => Status::Unreachable,
        _ => Status::Reachable,
    }
}

/// Turns the spinner, prints an early verdict when it is due, and stops at a signal.
pub fn watch(spinner: &ProgressBar, interrupt: &Interrupt, early: &Early) -> Watch {
    let (spinner, interrupt, early) = (spinner.clone(), interrupt.clone(), early.clone());
    Watch::calling(move |nodes| {
        spinner.set_position(nodes);
        early.follow(nodes);
        if interrupt.has_come() {
            spinner.finish_and_clear();
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    })
}

/// What the library gives when it is asked for records, but with each made as it is written.
#[derive(Serialize)]
struct WithRecords<'a, T> {
    #[serde(flatten)]
    whole: &'a T,
    #[serde(serialize_with = "each_record")]
    records: (&'a Solved, GameFormat),
}

fn each_record<S: Serializer>(
    &(solved, format): &(&Solved, GameFormat),
    out: S,
) -> Result<S::Ok, S::Error> {
    out.collect_seq(solved.each_game_text(format))
}

impl Games {
    /// Whether standard output is text for people.
    pub fn is_text(&self) -> bool {
        !self.json && self.format.is_none()
    }

    /// Offers the verdict on a cook whose count goes on.
    pub fn offer(&self, early: &Early, so_far: &Solved) {
        if so_far.verdict == Soundness::Cooked && self.stop_after != Some(2) {
            early.offer(|| so_far.early_verdict());
        }
    }

    /// Saves the games of `solved`, and prints them or the `whole` result that has it.
    pub fn show(
        &self,
        whole: &(impl Serialize + Display),
        solved: &Solved,
        voice: Voice,
        is_first: bool,
    ) -> Result<()> {
        if let Some(path) = &self.output {
            let extension = path.extension().unwrap_or_default().to_string_lossy();
            let format = self.format.unwrap_or(GameFormat::of_extension(&extension));
            if solved.solutions.is_empty() {
                note(&voice.no_games_saved(solved, &shown(path)));
            } else {
                output::write_file_with(path, |file| solved.write_games(file, format, &extension))?;
            }
        }
        let mut out = output::stdout();
        match self.format {
            Some(format) if self.json && format != GameFormat::Usi => {
                let records = (solved, format);
                output::json_line(&mut out, &WithRecords { whole, records })?;
            }
            _ if self.json => output::json_line(&mut out, whole)?,
            Some(format) if self.output.is_none() => {
                // Games in the other formats carry it themselves.
                let comment = (solved.solutions.is_empty() || format == GameFormat::Usi)
                    .then(|| format.comment(&solved.summary()));
                let separator = if is_first { "" } else { format.separator() };
                write!(out, "{separator}{}", comment.unwrap_or_default())?;
                solved.write_games(&mut out, format, "")?;
            }
            _ => write!(out, "{}{whole}", if is_first { "" } else { "\n" })?,
        }
        Ok(out.flush()?)
    }
}
