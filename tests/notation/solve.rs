//! `solve`, and the games of `check --proof`, as users run them.

use serde_json::{Value, json};
use shogi_reach::notation::{Record, decode};
use shogi_reach::shogi::{Setup, Shogi};
use shogi_reach::stats::Stream;

use crate::support::*;

/// After 7g7f 3c3d 2g2f, whose first and last moves can change places.
const THREE: &str = "lnsgkgsnl/1r5b1/pppppp1pp/6p2/9/2P4P1/PP1PPPP1P/1B5R1/LNSGKGSNL";
const SEVEN: &str = "startpos moves 7g7f 3c3d 8h2b+ 3a2b B*4e 6a5b 4e3d";
const TEMPO: &str = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w -";

fn solve(position: &str, flags: &str) -> (i32, Value) {
    let run = run(&[
        &["solve", "--json", position],
        &flags.split_whitespace().collect::<Vec<_>>()[..],
    ]
    .concat());
    (
        run.code,
        run.json().pop().unwrap_or_else(|| run.err.clone().into()),
    )
}

fn keys(found: &Value, names: &str) -> Value {
    names.split(' ').map(|name| found[name].clone()).collect()
}

#[test]
fn a_cook_has_its_count_its_games_and_the_ply_at_which_they_part() {
    let (code, found) = solve(&format!("{THREE} w -"), "--plies 3");
    assert_eq!(
        (code, keys(&found, "plies games complete verdict parting")),
        (0, json!([3, "2", true, "cooked", 1]))
    );
    let mut games: Vec<_> = found["solutions"]
        .as_array()
        .unwrap()
        .iter()
        .map(usi_moves)
        .collect();
    games.sort();
    assert_eq!(games, ["2g2f 3c3d 7g7f", "7g7f 3c3d 2g2f"]);
    let (_, found) = solve("startpos moves 7g7f 3c3d", "");
    assert_eq!(
        keys(&found, "plies games verdict parting"),
        json!([2, "1", "sound", null])
    );
}

#[test]
fn the_length_gives_the_side_to_move_unless_it_is_stated() {
    let diagram = bod(&format!("{THREE} b -")).replace("先手番\n", "");
    for (text, flags) in [
        (THREE, "--plies 3"),
        (&diagram, "--plies 3"),
        (THREE, "--shortest"),
        (&format!("{THREE} w - 4"), ""),
    ] {
        let (_, found) = solve(text, flags);
        assert_eq!(keys(&found, "plies games"), json!([3, "2"]), "{text}");
        assert!(found["sfen"].as_str().unwrap().contains(" w "));
    }
    let (code, found) = solve(&format!("{THREE} b -"), "--plies 3");
    assert_eq!(
        (code, keys(&found, "games complete verdict")),
        (1, json!(["0", true, "unsolvable"]))
    );
    assert!(found["reason"].as_str().unwrap().contains("sente to move"));
}

#[test]
fn the_shortest_length_is_proven() {
    let (_, found) = solve(TEMPO, "--shortest");
    assert_eq!(
        keys(&found, "plies least_plies complete"),
        json!([5, 5, true])
    );
    let (code, found) = solve(TEMPO, "--shortest --plies 4");
    assert_eq!(
        (code, keys(&found, "plies games least_plies")),
        (1, json!([null, "0", 5]))
    );
    let (code, found) = solve(TWO_KNIGHTS, "--shortest");
    assert_eq!((code, keys(&found, "games nodes")), (1, json!(["0", 0])));
    assert!(found["cause"]["code"].is_string());
}

#[test]
fn other_starts_and_frozen_pieces_are_used_and_named() {
    let from = run(&[
        "solve", "--json", "--plies", "2", "--from", AFTER_7G7F, THREE,
    ])
    .json();
    assert_eq!(from[0]["solutions"], json!([["3c3d", "2g2f"]]));
    let (_, found) = solve(
        "lnsgkgsnl/1r7/pppppp1pp/6p2/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL",
        "--handicap bishop --shortest",
    );
    assert_eq!(found["solutions"], json!([["3c3d"]]));
    let games = |found: &Value| found["games"].as_str().unwrap().parse::<u32>().unwrap();
    let (free, held) = (
        solve(TEMPO, "--plies 5").1,
        solve(TEMPO, "--plies 5 --freeze 2h,82").1,
    );
    assert!(0 < games(&held) && games(&held) < games(&free));
    assert_eq!(held["frozen"], json!(["2h", "8b"]));
    assert!(held["reason"].as_str().unwrap().contains("assuming"));
    assert_eq!(solve(THREE, "--plies 3 --freeze ７七").1["games"], "0");
}

#[test]
fn an_unfinished_count_does_not_look_final() {
    for flags in ["--plies 21 --max-nodes 500", "--shortest --max-nodes 2"] {
        let (code, found) = solve(TEMPO, flags);
        assert_eq!(
            (code, keys(&found, "games complete")),
            (3, json!([null, false]))
        );
        assert!(found["at_least"].is_string() && found["verdict"] != "sound");
    }
}

#[cfg(unix)]
#[test]
fn an_interrupt_prints_what_was_found() {
    use std::io::{BufRead, BufReader, Write};
    let mut child = spawn(&["solve", "--json", "--memory", "64M"]);
    write!(child.stdin.take().unwrap(), "{AFTER_7G7F}\n{TEMPO} 62\n").unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    // The first answer shows that the handler is in place. The second would take years.
    assert!(lines.next().unwrap().unwrap().contains("\"sound\""));
    std::thread::sleep(std::time::Duration::from_millis(500));
    let kill = format!("kill -INT {}", child.id());
    assert!(
        std::process::Command::new("sh")
            .args(["-c", &kill])
            .status()
            .unwrap()
            .success()
    );
    let found: Value = lines.next().unwrap().unwrap().parse().unwrap();
    assert_eq!(keys(&found, "games complete"), json!([null, false]));
    assert_eq!(child.wait().unwrap().code(), Some(3));
}

#[test]
fn a_question_that_cannot_be_answered_is_refused_with_its_cause() {
    for (position, flags, cause) in [
        (THREE, "", "give --plies or --shortest"),
        (THREE, "--plies 201", "at most 200"),
        (THREE, "--plies 3 --memory 1M", "at least 32 MiB"),
        (THREE, "--plies 3 --list 10001", "at most 10000"),
        (THREE, "--plies 3 --freeze 5e", "no piece to freeze on 5e"),
        (THREE, "--plies 3 --freeze 1a,x", "expected a square"),
        (TSUME, "--plies 9", "king"),
        ("startpos moves 7g7e", "--plies 1", "line 1, column"),
    ] {
        let (code, found) = solve(position, flags);
        assert!(
            code == 2 && found.as_str().unwrap().contains(cause),
            "{flags}: {found}"
        );
    }
}

#[test]
fn saved_games_read_back_in_every_format() {
    let folder = tempfile::tempdir().unwrap();
    for extension in ["kif", "kifu", "ki2", "csa", "usi"] {
        let path = folder.path().join("games").with_extension(extension);
        let saved = run(&[
            "solve",
            THREE,
            "--plies",
            "3",
            "--lang",
            "ja",
            "--output",
            path.to_str().unwrap(),
        ]);
        assert!(
            saved
                .out
                .contains("余詰: ちょうど3手の手順は2通り。1手目で最初に分かれる"),
            "{}",
            saved.out
        );
        let printed = run(&["solve", THREE, "--plies", "3", "--format", &extension[..3]]).out;
        for text in [decode(&std::fs::read(path).unwrap()).into_owned(), printed] {
            let ends: Vec<_> = Record::parse::<Shogi>(&text)
                .into_iter()
                .map(|game| meant(&game.unwrap()))
                .collect();
            assert_eq!(ends, vec![format!("{THREE} w - 4"); 2], "{text}");
        }
    }
}

#[test]
fn a_proof_heads_straight_for_the_position() {
    let found = run(&["check", "--proof", "--json", &meant(&read(SEVEN))])
        .json()
        .remove(0);
    assert_eq!(found["proof"].as_array().unwrap().len(), 7);
    assert_eq!(keys(&found, "shortest least_plies"), json!([true, 7]));
}

#[test]
fn a_proof_is_never_longer_than_the_game_that_was_given() {
    let random = &mut Stream::new(4, 0, 0);
    for plies in [7, 20, 45, 70] {
        let game = random_game::<Shogi>(Setup::start::<Shogi>(), plies, random).to_usi();
        let found = run(&["check", "--proof", "--effort", "quick", "--json", &game])
            .json()
            .remove(0);
        let (length, least) = (
            found["proof"].as_array().unwrap().len(),
            found["least_plies"].as_u64().unwrap() as usize,
        );
        assert!(least <= length && length <= plies, "{game}");
        assert_eq!(found["shortest"], least == length);
    }
}

#[test]
fn a_proof_is_the_same_on_any_number_of_threads() {
    let game = random_game::<Shogi>(Setup::start::<Shogi>(), 26, &mut Stream::new(5, 0, 0));
    let [one, three] = ["1", "3"].map(|threads| {
        run(&[
            "check",
            "--proof",
            "--json",
            "--threads",
            threads,
            &meant(&game),
        ])
        .out
    });
    assert!(
        one == three && one.contains("\"proof\":[\""),
        "{one}{three}"
    );
}
