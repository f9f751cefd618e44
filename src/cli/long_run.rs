//! `--shard` and `--checkpoint`, for any command that runs in batches.

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Args;
use shogi_reach::runs::{self, MergeError, Part, Plan, Shard};

use super::output;

/// The most work that a kill can lose, besides batches under way.
const SAVE_EVERY: Duration = Duration::from_secs(2);
const MAX_RECORD_BYTES: u64 = 256 << 20;

#[derive(Args)]
pub struct LongRun {
    /// Run only shard I of N (I from 1) and print its record, for `merge`
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,

    /// Save progress to FILE every few seconds, and resume from it if it exists
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
}

impl LongRun {
    /// Whether only a shard was asked for, so that there will be no result to show.
    pub fn is_shard(&self) -> bool {
        self.shard.is_some()
    }

    /// The file that will be written, for [`output::check_targets`].
    pub fn checkpoint(&self) -> Option<&PathBuf> {
        self.checkpoint.as_ref()
    }

    /// Runs the batches of `plan` that are left. Returns the whole run, or prints the shard's
    /// record and returns `None`.
    pub fn run<P: Plan>(
        &self,
        label: &'static str,
        plan: P,
        batch: impl Fn(u64) -> P::Tally + Sync,
    ) -> Result<Option<Part<P>>> {
        let mut part = self.resume(Part::new(plan, self.shard.unwrap_or(Shard::WHOLE)))?;
        // Saving first shows an unwritable path now, not after the work.
        self.save(&part)?;
        let remaining = part.remaining();
        let bar = output::progress(label, remaining.end - remaining.start);
        let mut saved = Instant::now();
        runs::in_order(remaining, batch, |_, tally| {
            part.advance(tally);
            bar.inc(1);
            if saved.elapsed() >= SAVE_EVERY {
                self.save(&part)?;
                saved = Instant::now();
            }
            anyhow::Ok(())
        })?;
        bar.finish_and_clear();
        self.save(&part)?;
        if !self.is_shard() {
            return Ok(Some(part));
        }
        let mut out = output::stdout();
        writeln!(out, "{}", part.to_record()?)?;
        out.flush()?;
        Ok(None)
    }

    /// What the checkpoint holds, if there is one yet.
    pub fn stored<P: Plan>(&self) -> Result<Option<Part<P>>> {
        let read = |path: &Path| {
            Part::from_record(&read_record(path)?).with_context(|| output::shown(path))
        };
        (self.checkpoint.as_deref().filter(|path| path.exists()))
            .map(read)
            .transpose()
    }

    fn resume<P: Plan>(&self, fresh: Part<P>) -> Result<Part<P>> {
        let (Some(path), Some(stored)) = (&self.checkpoint, self.stored::<P>()?) else {
            return Ok(fresh);
        };
        let name = output::shown(path);
        if let Some(setting) = stored.difference(&fresh) {
            bail!("{name} is the checkpoint of another run: it differs in {setting}");
        }
        ensure!(
            stored.shard() == fresh.shard(),
            "{name} is the checkpoint of shard {}, not of {}",
            stored.shard(),
            fresh.shard()
        );
        Ok(stored)
    }

    fn save<P: Plan>(&self, part: &Part<P>) -> Result<()> {
        match &self.checkpoint {
            Some(path) => output::write_file(path, (part.to_record()? + "\n").as_bytes()),
            None => Ok(()),
        }
    }
}

/// The text of a checkpoint or shard result.
pub fn read_record(path: &Path) -> Result<String> {
    let name = output::shown(path);
    let cannot_read = || format!("cannot read {name}");
    let too_large = || format!("{name} is over the limit of {} MiB", MAX_RECORD_BYTES >> 20);
    let file = File::open(path).with_context(cannot_read)?;
    ensure!(
        file.metadata().with_context(cannot_read)?.len() <= MAX_RECORD_BYTES,
        too_large()
    );
    let mut bytes = Vec::new();
    file.take(MAX_RECORD_BYTES + 1)
        .read_to_end(&mut bytes)
        .with_context(cannot_read)?;
    ensure!(bytes.len() as u64 <= MAX_RECORD_BYTES, too_large());
    // PowerShell's `>` writes UTF-16, which the byte order mark gives away.
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// Reads the shard results in `files` and joins them.
pub fn merge<P: Plan>(files: &[PathBuf]) -> Result<Part<P>> {
    let read = |path: &PathBuf| {
        let name = output::shown(path);
        let part = Part::from_record(&read_record(path)?).with_context(|| name.clone())?;
        Ok((name, part))
    };
    Part::merge(files.iter().map(read).collect::<Result<_>>()?).map_err(|error| match error {
        MergeError::Unfinished(..) => anyhow!("{error}, giving it as --checkpoint"),
        _ => error.into(),
    })
}
