//! What a test may have to do without: the reference data beside the checkout, and other programs.
#![allow(dead_code)]

use std::io::Write;
use std::path::{Path, PathBuf};

/// Says that a check was left out. It is written past the harness's capture, so that a passing run
/// still shows it.
pub fn skipped(why: &str) {
    writeln!(std::io::stderr(), "SKIPPED: {why}").ok();
}

/// A file or folder of the reference data. Says so if it is absent.
pub fn shared_path(name: &str) -> Option<PathBuf> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../shared")
        .join(name);
    if !path.exists() {
        skipped(&format!("../shared/{name} is absent"));
    }
    path.exists().then_some(path)
}

/// The text of a file of the reference data. Says so if it is absent.
pub fn shared(name: &str) -> Option<String> {
    shared_path(name).map(|path| std::fs::read_to_string(path).unwrap())
}
