//! Standard output, output files and progress bars.

use std::fs;
use std::io::{self, BufWriter, StdoutLock, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;
use shogi_reach::locale::plain_text;

/// Buffered standard output. Unlike `println!`, it reports a closed pipe as an error.
/// Flush it before returning, or a failed write goes unnoticed.
pub fn stdout() -> BufWriter<StdoutLock<'static>> {
    BufWriter::new(io::stdout().lock())
}

/// Writes `value` as one line of JSON.
pub fn json_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn note(message: &str) {
    writeln!(io::stderr(), "{message}").ok();
}

/// The name of a file, made safe to show on a terminal.
pub fn shown(path: &Path) -> String {
    plain_text(&path.to_string_lossy())
}

/// Refuses, before any work is done, outputs that cannot be written or that would overwrite one
/// another or an input.
pub fn check_targets(
    outputs: impl IntoIterator<Item = impl AsRef<Path>>,
    inputs: &[PathBuf],
) -> Result<()> {
    let inputs: Vec<_> = inputs
        .iter()
        .filter_map(|path| fs::canonicalize(path).ok())
        .collect();
    let mut targets = Vec::new();
    for path in outputs {
        let (path, name) = (path.as_ref(), shown(path.as_ref()));
        ensure!(!path.is_dir(), "cannot write {name}: it is a folder");
        if is_device(path) {
            continue;
        }
        let target =
            target(path).and_then(|target| Ok((tempfile::tempfile_in(folder(&target))?, target)));
        let (_, target) = target.with_context(|| format!("cannot write {name}"))?;
        let is_read_only = fs::metadata(&target).is_ok_and(|old| old.permissions().readonly());
        ensure!(!is_read_only, "cannot write {name}: it is read-only");
        ensure!(
            !inputs.contains(&target),
            "{name} is the input, and would be overwritten"
        );
        ensure!(
            !targets.contains(&target),
            "{name} is given for two outputs, and one would be overwritten"
        );
        remove_drafts(&target);
        targets.push(target);
    }
    Ok(())
}

/// Replaces the file at `path` in one step, so that it is never seen half-written.
pub fn write_file(path: &Path, contents: &[u8]) -> Result<()> {
    replace(path, contents).with_context(|| format!("cannot write {}", shown(path)))
}

/// A device or a pipe must be written to, not renamed over.
fn is_device(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|old| !old.is_file())
}

fn folder(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

/// Where `path` leads, whether or not the file exists yet.
fn target(path: &Path) -> io::Result<PathBuf> {
    let name = path.file_name().unwrap_or_default();
    fs::canonicalize(path).or_else(|_| Ok(fs::canonicalize(folder(path))?.join(name)))
}

/// How the name of a temporary file for `target` begins.
fn draft_prefix(target: &Path) -> String {
    let name = target.file_name().unwrap_or_default();
    format!(
        ".shogi-reach-{:08x}-",
        crc32fast::hash(name.as_encoded_bytes())
    )
}

/// Removes what a run that was killed while saving `target` has left beside it.
fn remove_drafts(target: &Path) {
    let (prefix, files) = (draft_prefix(target), fs::read_dir(folder(target)));
    for file in files.into_iter().flatten().flatten() {
        if file
            .file_name()
            .as_encoded_bytes()
            .starts_with(prefix.as_bytes())
        {
            fs::remove_file(file.path()).ok();
        }
    }
}

fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    if is_device(path) {
        return fs::write(path, contents);
    }
    let target = target(path)?;
    let prefix = draft_prefix(&target);
    let mut file = (tempfile::Builder::new().prefix(&prefix))
        .make_in(folder(&target), |name| fs::File::create_new(name))?;
    file.write_all(contents)?;
    if let Ok(old) = fs::metadata(&target) {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file().sync_all()?;
    file.persist(target)?;
    Ok(())
}

/// A bar of `steps` steps on standard error. It shows only on a terminal.
pub fn progress(label: &'static str, steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} {wide_bar} {percent:>3}% {eta} left {msg}")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(steps)
        .with_style(style)
        .with_prefix(label)
        .with_finish(ProgressFinish::AndClear)
}

/// The same for work of unknown size, which counts its `units`.
pub fn spinner(units: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {human_pos} {prefix}, {elapsed}")
        .unwrap_or_else(|_| ProgressStyle::default_spinner());
    ProgressBar::no_length()
        .with_style(style)
        .with_prefix(units)
        .with_finish(ProgressFinish::AndClear)
}
