//! `experiment`, alone, in shards and interrupted.

use std::fs;
use std::time::Duration;

use serde_json::Value;

use crate::{arguments, folder, json, program, run, solitaire};

#[test]
fn totals_tables_and_lists_tell_one_story() {
    let (_folder, path) = folder();
    let line = "experiment yukon --deals 61 --max-states 40000";
    let files = [
        "--csv",
        &path("a"),
        "--jsonl",
        &path("b"),
        "--svg",
        &path("c"),
    ];
    let (_, text) = solitaire(line, &files, "");
    assert!(text.contains("786  78.60%"), "{text}");
    let total = json(line, "");
    let list = fs::read_to_string(path("b")).unwrap();
    let deals: Vec<Value> = list.lines().map(|line| line.parse().unwrap()).collect();
    assert!(
        deals
            .iter()
            .map(|deal| deal["deal"].as_u64().unwrap())
            .eq(0..61)
    );
    let count = |verdict: &str| {
        deals
            .iter()
            .filter(|deal| deal["verdict"] == verdict)
            .count()
    };
    let (csv, svg) = (
        fs::read_to_string(path("a")).unwrap(),
        fs::read_to_string(path("c")).unwrap(),
    );
    for verdict in ["won", "lost", "undecided"] {
        assert!(
            count(verdict) > 0 && total[verdict] == count(verdict),
            "{total}"
        );
        assert_eq!(csv.matches(verdict).count(), count(verdict));
    }
    for verdict in ["won", "lost"] {
        for (rows, found) in total["max_empty"][verdict]
            .as_array()
            .unwrap()
            .iter()
            .enumerate()
        {
            let same = |deal: &&Value| deal["verdict"] == verdict && deal["max_empty"] == rows;
            assert_eq!(*found, deals.iter().filter(same).count());
        }
    }
    assert!(svg.contains(&format!("won ({})", count("won"))));
    let [low, high] = [0, 1].map(|end| total["interval"][end].as_f64().unwrap() * 61.0);
    assert!(low < count("won") as f64 && high > (count("won") + count("undecided")) as f64);
    let alone = json("solve yukon --seed 1 --deal 60 --max-states 40000", "");
    assert!(
        ["verdict", "states", "max_empty"]
            .iter()
            .all(|&key| alone[key] == deals[60][key])
    );
}

#[test]
fn threads_memory_and_shards_change_nothing() {
    let (_folder, path) = folder();
    let line = "experiment citadel --dealing refill --deals 100 --max-states 2e4";
    let whole = solitaire(line, &["--threads", "1", "--csv", &path("whole")], "");
    assert_eq!(whole.0, 0);
    assert_eq!(
        solitaire(line, &["--threads", "5", "--memory", "13M"], ""),
        whole
    );
    for shard in ["1", "2", "3"] {
        let (_, record) = solitaire(line, &["--shard", &format!("{shard}/3")], "");
        fs::write(path(shard), record).unwrap();
    }
    let merge = [
        "merge",
        &path("3"),
        &path("1"),
        &path("2"),
        "--csv",
        &path("merged"),
    ];
    assert_eq!(run(&merge, ""), whole);
    assert_eq!(
        fs::read(path("merged")).unwrap(),
        fs::read(path("whole")).unwrap()
    );

    let other = line.replace("refill", "skip");
    fs::write(path("2"), solitaire(&other, &["--shard", "2/3"], "").1).unwrap();
    let (code, text) = run(&merge, "");
    assert!(code == 2 && text.contains("differ in dealing"), "{text}");
}

#[test]
fn a_killed_run_resumes_to_the_same_result() {
    let (_folder, path) = folder();
    let (line, state) = (
        "experiment fortress --deals 20000 --threads 1",
        path("state"),
    );
    let checkpoint = ["--checkpoint", &state];
    let mut child = program(&arguments(line, &checkpoint)).spawn().unwrap();
    let has_progress =
        || fs::read_to_string(&state).is_ok_and(|text| !text.contains(r#""done":0,"#));
    while !has_progress() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(20));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(has_progress());
    assert_eq!(solitaire(line, &checkpoint, ""), solitaire(line, &[], ""));
}

#[test]
fn verdicts_only_gives_the_same_verdicts_and_no_empty_rows() {
    let (_folder, path) = folder();
    for game in ["yukon", "streets-and-alleys", "fortress"] {
        let line = format!("experiment {game} --deals 40");
        let column = |more: &str, column: usize| {
            assert_eq!(
                solitaire(&(line.clone() + more), &["--csv", &path("a")], "").0,
                0
            );
            let csv = fs::read_to_string(path("a")).unwrap();
            let cell = |row: &str| row.split(',').nth(column).unwrap().to_owned();
            csv.lines().skip(1).map(cell).collect::<Vec<_>>()
        };
        let verdicts = column("", 1);
        assert!(verdicts.contains(&"lost".to_owned()));
        assert_eq!(column(" --verdicts-only", 1), verdicts);
        assert_eq!(column(" --verdicts-only", 2), [""; 40]);
        let total = json(&format!("{line} --verdicts-only"), "");
        assert!(total.get("max_empty").is_none() && total.get("lost_with_three_empty").is_none());
        assert_eq!(
            total["won"],
            verdicts.iter().filter(|v| *v == "won").count()
        );
    }
}

/// The least that is accepted is what the refusal names.
#[test]
fn memory_that_cannot_be_held_is_refused() {
    let (_folder, path) = folder();
    let needed = |more: &[&str]| {
        let line = "experiment fortress --deals 1e5 --max-states 1";
        let (code, text) = solitaire(&format!("{line} --memory 2M"), more, "");
        assert_eq!(code, 2, "{text}");
        let number = text.split(' ').find_map(|word| word.parse::<u64>().ok());
        let code = |mib| solitaire(&format!("{line} --memory {mib}M"), more, "").0;
        assert_eq!((code(number.unwrap() - 1), code(number.unwrap())), (2, 0));
        number.unwrap()
    };
    let least = needed(&["--threads", "1"]);
    assert!(needed(&["--threads", "32"]) > least + 2);
    assert!(needed(&["--threads", "1", "--csv", &path("a")]) > least + 10);
}

#[test]
fn no_file_is_overwritten_by_another_use_of_its_path() {
    let (_folder, path) = folder();
    let (a, also_a) = (path("a"), path("./a"));
    let record = solitaire("experiment fortress --deals 8 --shard 1/1", &[], "").1;
    fs::write(&a, &record).unwrap();
    // Each would take hours if it were not refused first.
    for other in ["--jsonl", "--svg", "--checkpoint"] {
        let (code, text) = solitaire(
            "experiment yukon -n 1e6",
            &["--csv", &a, other, &also_a],
            "",
        );
        assert!(code == 2 && text.contains("two outputs"), "{text}");
    }
    for flag in ["--csv", "--jsonl", "--svg", "--checkpoint"] {
        let (code, text) = solitaire("experiment yukon -n 1e6", &[flag, &path("no/a")], "");
        assert!(code == 2 && text.contains("cannot write"), "{text}");
    }
    for (code, text) in [
        run(&["merge", &a, "--csv", &also_a], ""),
        solitaire("solve yukon", &[&a, "--html", &also_a], ""),
    ] {
        assert!(code == 2 && text.contains("is the input"), "{text}");
    }
    assert_eq!(fs::read_to_string(a).unwrap(), record);
}
