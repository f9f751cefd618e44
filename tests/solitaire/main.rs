//! The solitaires, through the library and the command line.

mod commands;
mod deals;
mod experiments;
mod library;
mod other_programs;
mod reading;
mod records;
mod second_search;
mod solutions;
#[path = "../support/reference.rs"]
mod support;
mod verdicts;

use std::io::Write;
use std::process::{Command, Stdio};

use shogi_reach::solitaire::{Game, Position};

fn example_path(name: &str) -> String {
    format!(
        "{}/positions/solitaire/{name}.txt",
        env!("CARGO_MANIFEST_DIR")
    )
}

fn example(name: &str) -> String {
    std::fs::read_to_string(example_path(name)).unwrap()
}

fn board(game: Game, name: &str) -> Position {
    Position::parse(game, &example(name)).unwrap()
}

/// A file of tests/solitaire.
fn fixture(name: &str) -> String {
    format!("{}/tests/solitaire/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// A scratch folder, and the path of a name in it.
fn folder() -> (tempfile::TempDir, impl Fn(&str) -> String) {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path().to_str().unwrap().to_owned();
    (folder, move |name: &str| format!("{root}/{name}"))
}

fn program(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_shogi-reach"));
    command.args(args).stdin(Stdio::piped());
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// The exit code, and standard output followed by standard error.
fn run(args: &[&str], input: &str) -> (i32, String) {
    let mut child = program(args).spawn().unwrap();
    // The program may refuse its input before reading it all.
    child.stdin.take().unwrap().write_all(input.as_bytes()).ok();
    let output = child.wait_with_output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), text)
}

/// Runs `solitaire` with the words of `line`, then `paths`.
fn solitaire(line: &str, paths: &[&str], input: &str) -> (i32, String) {
    run(&arguments(line, paths), input)
}

fn arguments<'a>(line: &'a str, paths: &[&'a str]) -> Vec<&'a str> {
    let words = ["solitaire"].into_iter().chain(line.split(' '));
    words.chain(paths.iter().copied()).collect()
}

fn json(line: &str, input: &str) -> serde_json::Value {
    let (code, text) = solitaire(line, &["--json"], input);
    assert_eq!(code, 0, "{text}");
    serde_json::from_str(&text).unwrap()
}
