//! Running programs side by side. CPU time is read from /proc, so this needs Linux.
#![allow(dead_code)]

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_shogi-reach");

/// The CPU seconds of all children that have ended.
pub fn child_seconds() -> f64 {
    let stat = fs::read_to_string("/proc/self/stat").unwrap();
    let fields = stat.rsplit_once(") ").unwrap().1.split(' ');
    let ticks = fields.skip(13).take(2).map(|n| n.parse::<f64>().unwrap());
    ticks.sum::<f64>() / 100.0
}

/// The path of the first release's command, which is built if need be.
pub fn baseline() -> String {
    release("3657878")
}

/// The same for the command at any `commit`.
pub fn release(commit: &str) -> String {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/baseline.sh");
    let built = Command::new(script)
        .arg(commit)
        .stderr(Stdio::inherit())
        .output()
        .unwrap();
    assert!(built.status.success(), "{script} failed");
    String::from_utf8(built.stdout).unwrap().trim().to_owned()
}

/// A program in C++, built into a file that goes when it is dropped.
pub fn compiled(source: &Path) -> tempfile::TempPath {
    let program = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    let built = Command::new("g++")
        .args(["-O2", "-o"])
        .args([&program, source])
        .status();
    assert!(built.is_ok_and(|status| status.success()), "g++ failed");
    program
}

/// What `program` prints for `input`, and its CPU seconds.
pub fn timed(program: &str, args: &[&str], input: &str) -> (String, f64) {
    let (file, before) = (tempfile::NamedTempFile::new().unwrap(), child_seconds());
    fs::write(&file, input).unwrap();
    let mut command = Command::new(program);
    command
        .args(args)
        .stdin(file.reopen().unwrap())
        .stderr(Stdio::inherit());
    let output = command.output().unwrap();
    (
        String::from_utf8(output.stdout).unwrap(),
        child_seconds() - before,
    )
}

/// Whether the command line names this part, or none.
pub fn is_wanted(part: &str) -> bool {
    let named: Vec<_> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    named.is_empty() || named.iter().any(|name| name == part)
}
