//! `bounds`: Shinoda's bounds recomputed, and tighter ones.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use shogi_reach::analysis::Bounds;
use shogi_reach::count::{Stage, TightestPlan};
use shogi_reach::locale::Lang;

use super::long_run::{self, LongRun};
use super::options::Threads;
use super::output;
use super::question::Game;

/// Prove bounds on L, the number of reachable positions with sente to move
#[derive(clap::Args)]
#[command(after_help = "Examples:
  shogi-reach bounds
  shogi-reach bounds --tight --json
  shogi-reach bounds --tight --variant minishogi
  shogi-reach bounds --tightest --checkpoint bounds.json")]
pub struct Args {
    /// Also prove tight bounds, which takes about a minute on two cores
    #[arg(long)]
    tight: bool,

    /// Prove the tightest bounds: for shogi, about 90 minutes of CPU time and 3 GB for each thread
    #[arg(long, conflicts_with = "tight")]
    tightest: bool,

    /// Write one JSON object, with the integers in full
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    game: Game,

    #[command(flatten)]
    threads: Threads,

    #[command(flatten, next_help_heading = "With --tightest")]
    long_run: LongRun,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let (mut bounds, lang) = (
        Bounds::of(args.game.variant),
        args.game.language.voice(!args.json).lang,
    );
    if args.tightest {
        return tightest(args, lang);
    }
    ensure!(
        !args.long_run.is_shard() && args.long_run.checkpoint().is_none(),
        lang.pick(
            "--shard and --checkpoint need --tightest",
            "--shard と --checkpoint には --tightest が必要です"
        )
    );
    ensure!(
        bounds.paper.is_some() || args.tight,
        lang.pick(
            "Shinoda's paper covers only shogi; add --tight for bounds on this variant",
            "篠田の論文が扱うのは本将棋だけです。--tight を付けてください"
        )
    );
    let mut out = output::stdout();
    if let Some(paper) = bounds.paper_text(lang).filter(|_| !args.json) {
        let advice = lang.pick(
            "\nFor tighter bounds, add --tight.",
            "\n--tight を付けると、より狭い範囲を証明します。",
        );
        writeln!(out, "{paper}{}", if args.tight { "" } else { advice })?;
        out.flush()?;
    }
    if args.tight {
        bounds = prove(bounds, &args.threads)?;
    }
    if args.json {
        output::json_line(&mut out, &bounds)?;
    } else {
        write!(out, "{}", bounds.tight_text(lang).unwrap_or_default())?;
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}

fn tightest(args: &Args, lang: Lang) -> Result<ExitCode> {
    output::check_targets(args.long_run.checkpoint(), &[])?;
    args.threads.start()?;
    let plan = TightestPlan::new(args.game.variant);
    match args
        .long_run
        .run("bounds", plan.clone(), |batch| plan.count(batch))?
    {
        Some(whole) => show(&Bounds::of_run(&whole)?, args.json, lang),
        None => Ok(ExitCode::SUCCESS),
    }
}

/// Joins the shards of `--tightest` and shows the result.
pub fn merge(files: &[PathBuf], json: bool, lang: Lang) -> Result<ExitCode> {
    show(&Bounds::of_run(&long_run::merge(files)?)?, json, lang)
}

fn show(bounds: &Bounds, json: bool, lang: Lang) -> Result<ExitCode> {
    let mut out = output::stdout();
    if json {
        output::json_line(&mut out, bounds)?;
    } else {
        let tables = [bounds.paper_text(lang), bounds.tight_text(lang)];
        write!(
            out,
            "{}",
            Vec::from_iter(tables.into_iter().flatten()).join("\n")
        )?;
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}

fn prove(bounds: Bounds, threads: &Threads) -> Result<Bounds> {
    threads.start()?;
    let bar = output::progress("bounds", 1000);
    Ok(bounds.with_tight(|stage, share| {
        // Each stage has about the part of the bar that it has of the time.
        let (label, from, to) = match stage {
            Stage::Exact => ("(A-F)", 0.0, 40.0),
            Stage::Upper => ("(upper bound)", 40.0, 350.0),
            _ => ("(lower bound)", 350.0, 970.0),
        };
        let position = (from + (to - from) * share) as u64;
        if position > bar.position() {
            bar.set_message(label);
            bar.set_position(position);
        }
    }))
}
