//! Runs that were killed, by this release or an earlier one, and are taken up again.

use std::fs;
use std::path::Path;
use std::time::Duration;

use shogi_reach::analysis::{self, BoundsOptions, EstimateOptions, RunFailure, Tightness};
use shogi_reach::count::TightestPlan;
use shogi_reach::runs::{Part, RunError};
use shogi_reach::search::Watch;
use shogi_reach::shogi::VariantName;

use crate::commands::{command, refuse, succeed};

/// Each line of the table was run by the release that it names: killed, and then resumed.
#[test]
fn checkpoints_of_every_release_resume_to_the_same_bytes() {
    let folder = tempfile::tempdir().unwrap();
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/reach/stored");
    let read = |name: String| fs::read_to_string(stored.join(name)).unwrap();
    for row in read("killed.tsv".into()).lines() {
        let [name, _release, line] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        fs::write(
            folder.path().join("state"),
            read(format!("{name}-killed.json")),
        )
        .unwrap();
        refuse(folder.path(), "merge state", "unfinished");
        let result = succeed(folder.path(), &format!("{line} --json --checkpoint state"));
        assert_eq!(result, read(format!("{name}-result.json")), "{name}");
    }
}

#[test]
fn batches_that_end_behind_a_long_one_survive_a_kill() {
    let folder = tempfile::tempdir().unwrap();
    // Of this shard's batches, the first three take minutes and the last two no time.
    let line = "bounds --tightest --shard 3/7 --threads 4 --checkpoint state";
    let mut child = command(folder.path(), line).spawn().unwrap();
    let saved = || {
        let record = fs::read_to_string(folder.path().join("state")).ok()?;
        Some(Part::<TightestPlan>::from_record(&record).unwrap())
    };
    // One is enough: the worker of the other may be helping with a long one.
    while saved().is_none_or(|part| part.progress().done == 0) {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(10));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(saved().unwrap().done() < saved().unwrap().progress().done);
}

#[test]
fn a_default_watch_cancels_each_long_run() {
    let is_cancelled = |failure| matches!(failure, Some(RunFailure::Run(RunError::Cancelled)));
    for tightness in [Tightness::Tight, Tightness::Tightest] {
        let mut options = BoundsOptions::default();
        options.tightness = tightness;
        let watch = options.driver.watch.clone();
        let later = std::thread::spawn(move || {
            std::thread::sleep(Duration::from_millis(200));
            watch.cancel();
        });
        assert!(is_cancelled(analysis::bounds(&options, |_| ()).err()));
        later.join().unwrap();
    }
    let mut options = EstimateOptions::default();
    (options.variant, options.samples) = (VariantName::Minishogi, Some(1 << 49));
    options.driver.watch = Watch::default();
    let cancel = |_, _: &dyn Fn() -> _| options.driver.watch.cancel();
    assert!(is_cancelled(analysis::estimate(&options, cancel).err()));
    // It is cancelled already, so the pilot run stops.
    (options.samples, options.precision) = (None, Some(1e-6));
    assert!(is_cancelled(
        analysis::estimate(&options, |_, _| panic!()).err()
    ));
}

#[test]
fn errors_about_records_and_outputs_are_in_japanese_too() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, small) = (folder.path(), "estimate --variant minishogi --samples 9000");
    succeed(folder, &format!("{small} --shard 1/2 --checkpoint 1"));
    succeed(
        folder,
        &format!("{small} --shard 2/2 --checkpoint 2 --seed 2"),
    );
    for (line, cause) in [
        ("merge 1", "足りない分割（全2個）: 2"),
        ("merge 1 1", "どちらも分割 1/2 です"),
        ("merge 1 2", "seed（1 と 2）が違います"),
        (
            "merge 3",
            "3 を読めません: ファイルかフォルダーがありません",
        ),
        ("merge 1 --plot 1", "1 は入力なので"),
        ("check startpos --svg no/such", "no/such に書き込めません"),
        ("check startpos --svg a --html a", "二つの出力先"),
        (
            &format!("{small} --checkpoint 1"),
            "1/1 ではなく 1/2 の途中保存",
        ),
        (&format!("{small} --shard 1/2 --plot a"), "`merge` に指定"),
    ] {
        refuse(folder, &format!("{line} --lang ja"), cause);
    }
}
