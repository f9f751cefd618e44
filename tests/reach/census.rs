//! `census`, against published figures and against another library.

use std::collections::{HashMap, HashSet};
use std::fs;

use rsshogi::board::{MoveList, position_from_sfen};
use rsshogi::movegen::generate_legal_all;
use serde_json::{Value, json};
use shogi_reach::analysis::{Census, CensusRow};
use shogi_reach::census::MateGraph;
use shogi_reach::notation::sfen;
use shogi_reach::search::Watch;
use shogi_reach::shogi::{Handicap, Position, Shogi, VariantName};

use crate::commands::{refuse, succeed};

fn rows(line: &str, start: &str) -> Vec<Value> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("start"), start).unwrap();
    let text = succeed(folder.path(), &format!("census --json {line}"));
    text.lines().map(|line| line.parse().unwrap()).collect()
}

/// The rows, with rsshogi's moves and its text for each position.
fn brute_force(start: &str, plies: u32) -> Vec<Value> {
    let (mut layer, mut seen) = (HashMap::from([(start.to_owned(), 1u64)]), HashSet::new());
    let row = |ply| {
        let (mut next, mut mates) = (HashMap::new(), Vec::new());
        for (text, &games) in &layer {
            let (mut board, mut legal) = (
                position_from_sfen(&format!("{text} 1")).unwrap(),
                MoveList::new(),
            );
            board.init_stack();
            generate_legal_all(&board, &mut legal);
            mates.extend((legal.is_empty() && board.is_in_check()).then_some(games));
            for &played in legal.iter().filter(|_| ply < plies) {
                let mut after = board.clone();
                after.apply_move(played);
                *next
                    .entry(after.to_sfen(None).rsplit_once(' ').unwrap().0.to_owned())
                    .or_default() += games;
            }
        }
        let layer = std::mem::replace(&mut layer, next);
        json!({
            "ply": ply,
            "games": layer.values().sum::<u64>().to_string(),
            "positions": layer.len().to_string(),
            "new_positions": layer.into_keys().filter(|text| seen.insert(text.clone())).count().to_string(),
            "mates": mates.iter().sum::<u64>().to_string(),
            "mate_positions": mates.len().to_string(),
        })
    };
    (0..=plies).map(row).collect()
}

#[test]
fn small_cases_equal_a_brute_force_in_another_library() {
    for (start, plies) in [
        ("8k/9/6GSP/9/9/9/9/9/K8 w -", 5),
        ("7lk/9/6NGp/9/9/9/9/9/K8 b Ps", 3),
        ("4k4/4p4/4G1B2/9/9/9/9/4L4/4K4 w -", 4),
    ] {
        let expected = brute_force(start, plies);
        assert!(expected.iter().any(|row| row["mates"] != "0"), "{start}");
        assert_eq!(
            rows(&format!("--plies {plies} --from start"), start),
            expected,
            "{start}"
        );
        for row in &expected {
            let mates = json!({"ply": row["ply"], "mates": row["mates"], "mate_positions": row["mate_positions"]});
            assert_eq!(
                rows(
                    &format!("--plies {} --mates --from start", row["ply"]),
                    start
                ),
                [mates],
                "{start}"
            );
        }
    }
    let start = sfen::write(&"two-piece".parse::<Handicap>().unwrap().setup());
    assert_eq!(
        rows("--plies 3 --handicap 二枚落ち", ""),
        brute_force(start.rsplit_once(' ').unwrap().0, 3)
    );
}

/// The games are the published perft, and the mates are Pontamon's.
#[test]
fn shogi_has_the_published_figures() {
    let last = rows("--plies 5", "").pop().unwrap();
    assert_eq!(
        [&last["games"], &last["positions"]],
        ["19861490", "2104540"]
    );
    assert_eq!(
        rows("--plies 8 --mates", ""),
        [json!({"ply": 8, "mates": "3420", "mate_positions": "365"})]
    );
}

#[test]
#[ignore = "takes a minute of CPU"]
fn the_graph_of_nine_plies_has_the_published_mates() {
    let graph = MateGraph::new(&Position::<Shogi>::start(), 9, 2 << 30, &Watch::new()).unwrap();
    assert_eq!(
        (graph.games().count(), graph.positions(9)),
        (657_904, 34_873)
    );
    // This figure leaves out the start.
    assert_eq!(
        (1..=9).map(|ply| graph.positions(ply)).sum::<usize>(),
        171_900
    );
}

#[test]
fn threads_memory_shards_and_checkpoints_change_no_count() {
    for line in [
        "census --variant minishogi --plies 6",
        "census --variant minishogi --plies 7 --mates",
    ] {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        let whole = succeed(folder, &format!("{line} --threads 1"));
        assert_eq!(
            whole,
            succeed(
                folder,
                &format!("{line} --threads 3 --memory 64M --checkpoint state")
            )
        );
        assert_eq!(
            whole,
            succeed(folder, &format!("{line} --checkpoint state"))
        );
        for shard in 1..=3 {
            fs::write(
                folder.join(shard.to_string()),
                succeed(folder, &format!("{line} --shard {shard}/3")),
            )
            .unwrap();
        }
        assert_eq!(whole, succeed(folder, "merge 3 1 2"));
        refuse(folder, "merge 1 2", "missing shards");
        refuse(
            folder,
            "census --plies 6 --checkpoint state",
            "differs in variant",
        );
    }
}

#[test]
fn what_cannot_be_counted_is_refused_at_once() {
    let folder = tempfile::tempdir().unwrap();
    for (line, cause) in [
        ("--plies 20", "too many games"),
        ("--plies 20 --mates", "too many games"),
        ("--plies 4000000000", "at most 200 plies"),
        ("--plies 3 --memory 1M", "raise --memory"),
        (
            "--plies 3 --variant minishogi --handicap 角落ち",
            "handicap",
        ),
        ("--plies 20 --lang ja", "手順が多すぎます"),
    ] {
        refuse(folder.path(), &format!("census {line}"), cause);
    }
}

/// The games are the published perft, and the mates to ply 10 are Pontamon's.
#[test]
fn the_records_have_the_published_figures_and_the_manual_has_theirs() {
    let shogi = Census::recorded(VariantName::Shogi).rows;
    assert_eq!(
        [shogi[7].games, shogi[8].games],
        [Some(15_086_269_607), Some(416_062_133_009)]
    );
    let mates = Vec::from_iter(
        shogi[7..=10]
            .iter()
            .map(|row| (row.mates, row.mate_positions)),
    );
    assert_eq!(
        mates,
        [
            (29, 11),
            (3420, 365),
            (657_904, 34_873),
            (42_154_478, 598_733),
        ]
    );
    let page = include_str!("../../docs/research/census.md").replace([',', ' '], "");
    for &variant in VariantName::ALL {
        for row in &Census::recorded(variant).rows[1..] {
            let CensusRow {
                ply,
                mates,
                mate_positions,
                ..
            } = row;
            let counts = [
                row.games,
                row.positions.map(u128::from),
                row.new_positions.map(u128::from),
            ];
            let counts = counts.map(|count| count.map_or(String::new(), |count| count.to_string()));
            let line = format!("\n|{ply}|{}|{mates}|{mate_positions}|\n", counts.join("|"));
            assert!(page.contains(&line), "{variant}: {line}");
        }
    }
}
