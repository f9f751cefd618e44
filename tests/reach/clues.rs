//! `deduce`, as a composer uses it.

use std::fs;

use rsshogi::board::{MoveList, position_from_sfen};
use rsshogi::movegen::generate_legal_all;
use serde_json::Value;
use shogi_reach::analysis::{Analysis, DeduceOptions, Deduced, Options, Soundness};

use crate::commands::{refuse, run};
use crate::support::clue_problems;

const COOKED: &str = "mate 8; #1: G; last: promote";
const INTENDED: &str = "4i5h 8c8d 5i6h 8d8e 6h7h 8e8f 5h6h 8f8g+";

fn deduce(text: &str, set: impl FnOnce(&mut DeduceOptions)) -> Deduced {
    let mut options = DeduceOptions::default();
    options.cache = None;
    set(&mut options);
    let deduced = Analysis::new(Options::default())
        .unwrap()
        .deduce(text, &options, &mut |_| ());
    deduced.unwrap_or_else(|error| panic!("{text}: {error}"))
}

/// The exit code, standard output and standard error, for clues on standard input.
fn command(flags: &str, clues: &str) -> (i32, String, String) {
    run(
        tempfile::tempdir().unwrap().path(),
        format!("deduce {flags}").trim_end(),
        clues,
    )
}

#[test]
#[ignore = "reads ../shared"]
fn the_shared_problems_have_their_counts_and_their_solutions_fit() {
    for problem in clue_problems() {
        let deduced = deduce(&problem.clues, |options| {
            options.max_nodes = (problem.plies > 9).then_some(1);
            options.intended = Some(problem.solution.clone()).filter(|game| !game.is_empty());
        });
        let games = deduced
            .solved
            .games
            .map_or(String::new(), |games| games.to_string());
        assert_eq!(
            (games, deduced.solved.plies),
            (problem.games, Some(problem.plies)),
            "{}",
            problem.id
        );
    }
}

/// The count is Pontamon's.
#[test]
fn with_no_clue_every_mate_fits() {
    assert_eq!(
        deduce("9手で詰み", |_| ()).solved.games,
        Some(657_904u32.into())
    );
    assert_eq!(
        deduce("mate 6", |_| ()).solved.verdict,
        Soundness::Unsolvable
    );
}

#[test]
fn the_count_without_a_clue_is_that_of_the_shorter_problem() {
    let clues = ["#1: G", "some promote", "last: promote", "no drop"];
    let deduced = deduce(&format!("mate 8; {}", clues.join("; ")), |options| {
        options.without_each = true
    });
    for (reading, clue) in deduced.clues.iter().zip(clues) {
        let others = Vec::from_iter(clues.into_iter().filter(|&other| other != clue)).join("; ");
        assert_eq!(
            reading.games_without,
            deduce(&format!("mate 8; {others}"), |_| ()).solved.games
        );
        assert_eq!(
            reading.needless,
            reading.games_without == deduced.solved.games
        );
    }
    assert!(deduced.clues[1].needless && !deduced.clues[0].needless);
}

#[test]
fn each_proposal_leaves_only_the_intended_game_in_either_language() {
    for lang in ["en", "ja"] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("game"), INTENDED).unwrap();
        let (_, json, _) = run(
            folder.path(),
            &format!("deduce --json --intended game --lang {lang}"),
            COOKED,
        );
        let found: Value = json.parse().unwrap();
        assert_eq!(found["proposals"].as_array().unwrap().len(), 10);
        for proposal in found["proposals"].as_array().unwrap() {
            let text = proposal["text"].as_str().unwrap();
            assert_eq!(text.is_ascii(), lang == "en");
            let mended = deduce(&format!("{COOKED}; {text}"), |_| ()).solved;
            assert_eq!(
                (mended.verdict, mended.listed()[0].to_usi()),
                (
                    Soundness::Sound,
                    format!("position startpos moves {INTENDED}")
                )
            );
        }
        for (clues, cause) in [
            ("mate 8; #1: G; no promote", "breaks clue 2"),
            ("mate 9", "not a mate in 9 plies"),
        ] {
            assert!(
                run(folder.path(), "deduce --intended game", clues)
                    .2
                    .contains(cause)
            );
        }
    }
}

#[test]
fn a_long_problem_has_games_that_another_library_finds_to_be_mates() {
    let text =
        "mate 12; #1: 58金右, 84歩, 68玉, 85歩, 78玉, 86歩, P; no capture ply<12; 3 piece of gote";
    let solved = deduce(text, |options| {
        (options.listed, options.stop_after) = (50, Some(50))
    })
    .solved;
    assert_eq!(
        (solved.verdict, solved.solutions.len()),
        (Soundness::Cooked, 50)
    );
    for game in solved.listed() {
        let sfen = shogi_reach::notation::sfen::write(&game.position());
        let (mut board, mut legal) = (position_from_sfen(&sfen).unwrap(), MoveList::new());
        board.init_stack();
        generate_legal_all(&board, &mut legal);
        assert!(
            board.is_in_check() && legal.is_empty() && game.moves().len() == 12,
            "{sfen}"
        );
        assert!(
            deduce(text, |options| (options.intended, options.max_nodes) =
                (Some(game.to_usi()), Some(1)))
            .solved
            .games
            .is_none()
        );
    }
}

#[test]
fn a_search_that_is_stopped_has_no_count() {
    for (clues, flags, code) in [
        ("mate 11; no promote", "--max-nodes 5000", 3),
        ("mate 9; some drop", "--max-nodes 5000", 3),
        (COOKED, "--stop-after 2", 0),
    ] {
        let (exit, json, _) = command(&format!("{flags} --json"), clues);
        let found: Value = json.parse().unwrap();
        assert_eq!(
            (exit, &found["games"], &found["complete"]),
            (code, &Value::Null, &false.into()),
            "{clues}"
        );
        assert!(
            found["at_least"].is_string()
                && found["reason"].as_str().unwrap().starts_with("stopped")
        );
    }
}

#[test]
fn a_file_as_people_save_it_has_the_same_games() {
    let folder = tempfile::tempdir().unwrap();
    let games = |line: &str| {
        run(
            folder.path(),
            &format!("{line} --format usi --list 200"),
            COOKED,
        )
        .1
    };
    let utf16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    for contents in [
        b"\xef\xbb\xbf# A title\r\n\r\nMATE IN 8\r\n- #1: Gold // a remark\r\n- LAST: Promote;\r\n"
            .to_vec(),
        encoding_rs::SHIFT_JIS
            .encode("※ 第１問\r\n・初手は金\r\n・８手で詰んだ。\r\n・最終手は、成る手\r\n")
            .0
            .into(),
        utf16("\u{feff}ｍａｔｅ　８；＃１：Ｇ；＃８：ｐｒｏｍｏｔｅ"),
    ] {
        fs::write(folder.path().join("問題.txt"), contents).unwrap();
        assert_eq!(games("suiri 問題.txt"), games("deduce"));
    }
    assert_eq!(games("deduce").lines().count(), 1 + 91);
    assert_eq!(
        run(folder.path(), "deduce 問題.txt --output games.kif", "").0,
        0
    );
    assert!(
        run(folder.path(), "convert games.kif", "")
            .1
            .ends_with(" 9\n")
    );
    refuse(folder.path(), "deduce 問題.txt --output 問題.txt", "input");
}

#[test]
fn a_mistake_is_placed_and_named() {
    let (deep, many) = (
        format!("mate 9; some {}P", "(".repeat(900)),
        "; some P".repeat(41),
    );
    for (clues, cause) in [
        (
            "mate 9\nno promotion",
            "line 2, column 4: expected a test of a move",
        ),
        ("A title\nmate 9", "a title or a remark begins with //"),
        ("no promote", "do not give the length"),
        ("", "do not give the length"),
        ("mate 9; mate 7", "column 9: the length is given twice"),
        ("mate 9; #10: check", "plies of this problem are 1 to 9"),
        ("mate 9; #2: file=file@3", "@ looks only at earlier moves"),
        (
            "mate 9; some file=12",
            "column 19: expected a number from 1 to 9",
        ),
        ("mate 9; some piece=55", "on which a piece starts"),
        ("mate 9; some (B drop", "expected )"),
        (
            "mate 9; some \"77角x\"",
            "column 18: expected part of a move",
        ),
        ("mate 9; end: diagram(\"4k4/9\")", "nine ranks of SFEN"),
        ("mate 9; no \u{1b}[2J", "found \"\\u{1b}[2J\""),
        // A reader could take each of these in two ways.
        (
            "9手で詰み; 先手の角または飛なし",
            "column 12: expected brackets",
        ),
        ("9手で詰み; 2筋の角打ち以外あり", "expected brackets"),
        ("9手で詰み; 後手の角を取る手あり", "expected brackets"),
        ("9手で詰み; 角打ちは2筋", "how often"),
        ("9手で詰み; 角と飛なし", "found \"と飛なし\""),
        ("mate 41", "1 to 40 plies"),
        (&deep, "at most 8 deep"),
        (&format!("mate 9{many}"), "at most 40 clues"),
        (
            &format!("mate 9{}", " ".repeat(4000)),
            "at most 4000 characters",
        ),
    ] {
        let (code, out, error) = command("", clues);
        assert!(
            code == 2 && out.is_empty() && error.contains(cause),
            "{clues}: {error}"
        );
    }
    assert!(
        command("--lang ja", "9手で詰み\n成る手")
            .2
            .contains("2行目4文字目")
    );
}

#[test]
fn a_cache_that_cannot_be_written_is_refused_before_the_build() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("file"), "").unwrap();
    refuse(
        folder.path(),
        "deduce mate 10 --cache file/cache",
        "cannot write",
    );
}

/// The count is Pontamon's.
#[test]
#[ignore = "takes ten minutes of CPU"]
fn the_graph_of_ten_plies_is_built_once_and_again_if_it_is_damaged() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("mates-10.v1"), "damaged").unwrap();
    for notice in ["Finding all the mates in 10 plies", ""] {
        let (_, out, error) = run(folder.path(), "deduce mate 10 --cache .", "");
        assert!(
            out.contains("cooked: 42154478 games")
                && error.starts_with(notice)
                && error.is_empty() == notice.is_empty()
        );
    }
}
