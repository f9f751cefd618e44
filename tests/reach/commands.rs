//! `estimate`, `merge`, `sample`, `rank` and `unrank`, as a user runs them.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{fs, thread, time::Duration};

use serde_json::Value;

pub fn command(folder: &Path, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_shogi-reach"));
    command
        .current_dir(folder)
        .args(line.split(' '))
        .env("LANGUAGE", "en");
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

/// The exit code, standard output and standard error.
pub fn run(folder: &Path, line: &str, input: &str) -> (i32, String, String) {
    let mut child = command(folder, line).spawn().unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(input.as_bytes())
        .unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (
        output.status.code().unwrap(),
        text(output.stdout),
        text(output.stderr),
    )
}

pub fn succeed(folder: &Path, line: &str) -> String {
    let (code, out, err) = run(folder, line, "");
    assert_eq!((code, err.as_str()), (0, ""), "{line}");
    out
}

pub fn refuse(folder: &Path, line: &str, cause: &str) {
    let (code, out, err) = run(folder, line, "");
    assert_eq!((code, out.as_str()), (2, ""), "{line}");
    assert!(err.contains(cause), "{line}: {err}");
}

const SMALL: &str = "estimate --variant minishogi --precision 1e-3 --seed 9";

#[test]
fn threads_and_shards_do_not_change_a_result() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let whole = succeed(
        folder,
        &format!("{SMALL} --json --threads 1 --plot whole.svg"),
    );
    assert_eq!(
        whole,
        succeed(folder, &format!("{SMALL} --json --threads 5"))
    );
    let fields: Value = serde_json::from_str(&whole).unwrap();
    for key in [
        "estimate",
        "std_error",
        "confidence",
        "samples",
        "unknown",
        "up_to_mirror",
        "seed",
    ] {
        assert!(fields[key].is_number(), "{key}");
    }
    assert!(fields["interval"][0].as_f64() < fields["interval"][1].as_f64());

    for i in 1..=4 {
        fs::write(
            folder.join(i.to_string()),
            succeed(folder, &format!("{SMALL} --shard {i}/4")),
        )
        .unwrap();
    }
    assert_eq!(
        whole,
        succeed(folder, "merge --json --plot merged.svg 3 1 4 2")
    );
    assert_eq!(
        fs::read(folder.join("whole.svg")).unwrap(),
        fs::read(folder.join("merged.svg")).unwrap()
    );

    refuse(folder, "merge 1", "missing shards (of 4): 2-4");
    refuse(folder, "merge 1 2 3 4 2", "2 and 2 are both shard 2/4");
    let fourth = fs::read_to_string(folder.join("4")).unwrap();
    let spoilt = [
        (
            succeed(folder, &format!("{SMALL}0 --shard 4/4")),
            "seed (9 against 90)",
        ),
        (
            succeed(folder, &format!("{SMALL} --shard 4/5")),
            "number of shards (4 against 5)",
        ),
        (fourth.replace("\"fates\":[0", "\"fates\":[1"), "4: damaged"),
        (
            fourth[..fourth.len() / 2].to_owned(),
            "4: not a checkpoint or shard result",
        ),
        (
            fourth.replace("\"version\":1", "\"version\":3"),
            "version 3 is not known",
        ),
        (whole, "4: not a checkpoint or shard result"),
    ];
    for (contents, cause) in spoilt {
        fs::write(folder.join("4"), contents).unwrap();
        refuse(folder, "merge 1 2 3 4", cause);
    }
}

#[test]
fn a_killed_run_resumes_to_the_same_result() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, line) = (
        folder.path(),
        "estimate --variant minishogi --samples 3e6 --json",
    );
    let resumable = format!("{line} --checkpoint state");
    let done = || {
        let record: Value =
            serde_json::from_str(&fs::read_to_string(folder.join("state")).ok()?).unwrap();
        record["part"]["done"].as_u64()
    };
    let mut child = command(folder, &format!("{resumable} --threads 1 --portable"))
        .spawn()
        .unwrap();
    while done().unwrap_or(0) == 0 {
        assert!(child.try_wait().unwrap().is_none() || done() > Some(0));
        thread::sleep(Duration::from_millis(5));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(done() < Some(3_000_000 / 4096));
    refuse(folder, "merge state", "state is unfinished");
    refuse(
        folder,
        &format!("{resumable} --seed 2"),
        "checkpoint of another run",
    );

    let uninterrupted = succeed(folder, line);
    assert_eq!(succeed(folder, &resumable), uninterrupted);
    assert_eq!(succeed(folder, "merge --json state"), uninterrupted);
}

/// Both files were written by the first release.
#[test]
fn a_checkpoint_of_sampler_1_resumes_to_the_same_digits() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, line) = (
        folder.path(),
        "estimate --variant minishogi --samples 3e6 --json --checkpoint state",
    );
    fs::write(
        folder.join("state"),
        include_str!("stored/estimate-1-killed.json"),
    )
    .unwrap();
    refuse(
        folder,
        &format!("{line} --sampler 2"),
        "checkpoint of another run",
    );
    assert_eq!(
        succeed(folder, line),
        include_str!("stored/estimate-1-result.json")
    );
}

#[test]
fn a_checkpoint_never_overwrites_another_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("notes"), "my notes").unwrap();
    refuse(
        folder.path(),
        &format!("{SMALL} --checkpoint notes"),
        "notes: not a checkpoint",
    );
    assert_eq!(
        fs::read_to_string(folder.path().join("notes")).unwrap(),
        "my notes"
    );
    refuse(
        folder.path(),
        &format!("{SMALL} --checkpoint no/such"),
        "cannot write no/such",
    );
}

#[test]
fn samples_are_reachable_and_survive_ranking() {
    let here = Path::new(".");
    let samples = succeed(here, "sample -n 40 --seed 1 --reachable");
    assert!(samples.starts_with(&succeed(here, "sample -n 17 --reachable --threads 1")));
    assert_eq!(run(here, "check", &samples).0, 0);
    let ranks = run(here, "rank", &samples).1;
    assert_eq!(run(here, "unrank", &ranks), (0, samples, String::new()));

    let pinned = include_str!("stored/order-1-shogi.tsv")
        .lines()
        .map(|line| line.split_once('\t').unwrap().1);
    assert!(succeed(here, "sample -n 10").lines().eq(pinned));
}

#[test]
fn a_bad_rank_keeps_its_line() {
    let (code, out, err) = run(
        Path::new("."),
        "unrank --variant minishogi",
        &format!("0\n1.5e3\n{}\n1\n", "9".repeat(30)),
    );
    assert_eq!(code, 2);
    assert_eq!(
        out.lines()
            .map(|line| line == "invalid")
            .collect::<Vec<_>>(),
        [false, true, true, false]
    );
    assert!(
        err.contains("line 2, column 2")
            && err.contains("line 3, column 1: the ranks of minishogi end at")
    );
}
