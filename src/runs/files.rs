//! Writing files so that nothing is lost: never half-written, and never over an input.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use same_file::Handle;
use tempfile::NamedTempFile;

use super::FileError;

/// Refuses, before any work is done, outputs that cannot be written or that would overwrite one
/// another, one of `inputs`, or the file that standard input comes from.
pub fn check_outputs(
    outputs: impl IntoIterator<Item = impl AsRef<Path>>,
    inputs: &[PathBuf],
) -> Result<(), FileError> {
    let mut targets = Vec::new();
    for path in outputs {
        let path = path.as_ref();
        if path.is_dir() {
            return Err(FileError::Folder(path.into()));
        } else if is_device(path) {
            continue;
        }
        let target = (target(path))
            .and_then(|target| tempfile::tempfile_in(folder(&target)).map(|_| target))
            .map_err(|error| FileError::Write(path.into(), error))?;
        if fs::metadata(&target).is_ok_and(|old| old.permissions().readonly()) {
            return Err(FileError::ReadOnly(path.into()));
        } else if is_input(&target, inputs) {
            return Err(FileError::Input(path.into()));
        } else if targets.contains(&target) {
            return Err(FileError::Twice(path.into()));
        }
        remove_drafts(&target);
        targets.push(target);
    }
    Ok(())
}

/// Replaces the file at `path` in one step. If that fails, the file is as it was.
pub fn write(path: &Path, contents: &[u8]) -> Result<(), FileError> {
    write_with(path, |file| file.write_all(contents))
}

/// The same for contents that are made as they are written.
pub fn write_with(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), FileError> {
    replace(path, fill).map_err(|error| FileError::Write(path.into(), error))
}

fn is_input(target: &Path, inputs: &[PathBuf]) -> bool {
    let Ok(target) = Handle::from_path(target) else {
        return false;
    };
    // Opening a pipe would wait for its writer.
    let files = inputs.iter().filter(|path| path.is_file());
    (files.map(Handle::from_path).chain([Handle::stdin()]))
        .any(|input| input.is_ok_and(|input| input == target))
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
        if (file.file_name().as_encoded_bytes()).starts_with(prefix.as_bytes()) {
            fs::remove_file(file.path()).ok();
        }
    }
}

fn replace(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let write = |file: &fs::File| {
        let mut buffered = BufWriter::new(file);
        fill(&mut buffered).and_then(|()| buffered.flush())
    };
    if is_device(path) {
        return write(&fs::File::create(path)?);
    }
    let target = target(path)?;
    let prefix = draft_prefix(&target);
    let file = (tempfile::Builder::new().prefix(&prefix))
        .make_in(folder(&target), |name| fs::File::create_new(name))?;
    write(file.as_file())?;
    if let Ok(old) = fs::metadata(&target) {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file().sync_all()?;
    rename(file, &target)
}

/// Windows renames over no file that is open. A viewer or a virus scanner that looks at a
/// checkpoint must not end the run, so it gets five seconds to let go.
fn rename(mut draft: NamedTempFile, target: &Path) -> io::Result<()> {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    let is_open = |error: &io::Error| {
        cfg!(windows)
            && matches!(
                error.raw_os_error(),
                Some(ACCESS_DENIED | SHARING_VIOLATION)
            )
    };
    for _ in 0..100 {
        match draft.persist(target) {
            Ok(_) => return Ok(()),
            Err(refusal) if is_open(&refusal.error) => draft = refusal.file,
            Err(refusal) => return Err(refusal.error),
        }
        thread::sleep(Duration::from_millis(50));
    }
    draft.persist(target)?;
    Ok(())
}
