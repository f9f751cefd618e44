//! Stored experiments: those of the first release, and damaged ones.

use std::fs;

use serde_json::{Value, json};
use shogi_reach::runs::Part;
use shogi_reach::solitaire::Experiment;

use crate::{fixture, folder, run, solitaire};

fn stored(name: &str) -> String {
    fs::read_to_string(fixture(&format!("stored/{name}.json"))).unwrap()
}

/// The files were written by 3657878: a checkpoint of a killed run, and the whole run.
#[test]
fn checkpoints_of_solver_1_resume_to_the_same_bytes() {
    let (_folder, path) = folder();
    for (game, settings) in [
        ("yukon", "--deals 64 --max-states 2e5"),
        (
            "citadel",
            "--deals 200 --max-states 1e5 --dealing refill --seed 5",
        ),
    ] {
        let [checkpoint, whole, summary] =
            ["checkpoint", "whole", "summary"].map(|name| stored(&format!("{game}-{name}")));
        let part = Part::<Experiment>::from_record(&checkpoint).unwrap();
        assert!(part.done() > 0 && !part.remaining().is_empty());
        let state = path(game);
        fs::write(&state, &checkpoint).unwrap();
        let line = format!("experiment {game} {settings} --json");
        for other in ["--verdicts-only", "--totals-only"] {
            let (code, text) = solitaire(&line, &[other, "--checkpoint", &state], "");
            assert!(code == 2 && text.contains("another run"), "{text}");
        }
        let resumed = solitaire(&line, &["--checkpoint", &state], "");
        assert_eq!(resumed, (0, summary.clone()));
        assert_eq!(fs::read_to_string(&state).unwrap(), whole);
        assert_eq!(run(&["merge", &state, "--json"], ""), (0, summary));
    }
}

/// The record is this release's own. Later ones must give the same from the same plan.
#[test]
fn solver_2_gives_its_stored_record() {
    let line = "experiment yukon --deals 200 --max-states 2e4 --verdicts-only --shard 1/1";
    assert_eq!(solitaire(line, &[], ""), (0, stored("yukon-verdicts")));
}

#[test]
fn shards_of_totals_merge_but_list_no_deals() {
    let (_folder, path) = folder();
    let line = "experiment yukon --deals 50 --verdicts-only --totals-only";
    for shard in ["1", "2"] {
        let (_, record) = solitaire(line, &["--shard", &format!("{shard}/2")], "");
        assert!(record.contains(r#""list":"""#));
        fs::write(path(shard), record).unwrap();
    }
    let merge = |more: &[&str]| run(&[&["merge", &path("1"), &path("2")], more].concat(), "");
    assert_eq!(merge(&[]), solitaire(line, &[], ""));
    for (flag, cause) in [("--csv", "--totals-only"), ("--svg", "--verdicts-only")] {
        let (code, text) = merge(&[flag, &path("out")]);
        assert!(code == 2 && text.contains(cause), "{text}");
    }
}

#[test]
fn a_record_with_a_right_checksum_and_wrong_contents_is_refused() {
    let (_folder, path) = folder();
    let whole: Value = stored("yukon-whole").parse().unwrap();
    let list = whole["part"]["tally"]["list"].as_str().unwrap();
    let (first, rest) = list.split_once(';').unwrap();
    for (key, value, cause) in [
        ("list", json!(list.replacen("won", "wan", 1)), "entry 1 of"),
        ("list", json!(format!("{first},7;{rest}")), "entry 1 of"),
        ("list", json!(format!("0,won,x,1,1;{rest}")), "entry 1 of"),
        ("list", json!(format!("0,won,11,1,1;{rest}")), "entry 1 of"),
        ("list", json!(list[..list.len() - 1]), "entry 64 of"),
        ("list", json!(rest), "does not give the totals"),
        ("list", json!(format!("{rest}{first};")), "does not give"),
        ("list", json!(""), "does not give the totals"),
        ("states", json!(1), "does not give the totals"),
        ("undecided", json!(u64::MAX), "do not add up"),
    ] {
        let mut record = whole.clone();
        record["part"]["tally"][key] = value;
        record["part"].sort_all_objects();
        record["crc32"] = crc32fast::hash(record["part"].to_string().as_bytes()).into();
        fs::write(path("a"), record.to_string()).unwrap();
        let (code, text) = run(&["merge", &path("a")], "");
        assert!(code == 2 && text.contains(cause), "{text}");
    }
}
