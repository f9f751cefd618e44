//! `check` as its users run it.

use std::fs;
use std::io::{BufRead, BufReader, Write};

use rsshogi::records::formats as peer;
use serde_json::json;
use shogi_reach::notation::{decode, sfen};
use shogi_reach::shogi::{Setup, Shogi};
use shogi_reach::stats::Stream;

use crate::support::*;

const NO_BISHOP: &str = "4k4/9/9/9/9/9/9/9/4K4 b 2rb4g4s4n4l18p 1";

#[test]
fn the_worst_verdict_sets_the_exit_code() {
    for (lines, code) in [
        (&[BARE_KINGS, "startpos"][..], 0),
        (&[BARE_KINGS, TWO_KNIGHTS], 1),
        (&[TSUME, TWO_KNIGHTS], 3),
        (&[TSUME, "hello world", TWO_KNIGHTS], 2),
    ] {
        assert_eq!(feed(&["check"], lines.join("\n")).code, code, "{lines:?}");
    }
    let starved = run(&[
        "check",
        "--json",
        "--max-nodes",
        "1",
        "4k4/9/9/pppp5/9/9/9/9/4K4 b 2r2b4g4s4n4l14p",
    ]);
    assert_eq!(
        (starved.code, &*starved.column("verdict")[0]),
        (3, "unknown")
    );
}

#[test]
fn many_lines_are_answered_in_order_around_a_bad_one() {
    let random = &mut Stream::new(1, 0, 0);
    let games: Vec<_> = (0..8)
        .map(|_| random_game::<Shogi>(Setup::start::<Shogi>(), 200, random))
        .collect();
    let positions = games.iter().flat_map(|game| game.positions());
    let mut lines: Vec<_> = positions.map(|setup| sfen::write(&setup)).collect();
    assert!(lines.len() > 1100, "more than one batch");
    lines[1050] = "4k4/9/4x4/9/9/9/9/9/4K4 b -".to_owned();
    let input = format!("# a comment\n\n{}", lines.join("\n"));
    let answers = feed(&["check", "--json", "--threads", "3"], &input);
    assert_eq!(
        answers.out,
        feed(&["check", "--json", "--threads", "1"], &input).out
    );
    let bad = &answers.json()[1050];
    assert_eq!(
        [&bad["verdict"], &bad["line"], &bad["column"]],
        [&json!("invalid"), &json!(1053), &json!(8)]
    );
    assert!(answers.err.contains("line 1053, column 8"));
    lines[1050].clear();
    assert_eq!(answers.column("sfen"), lines);
    let verdicts = answers.column("verdict");
    assert_eq!(
        verdicts
            .iter()
            .filter(|verdict| *verdict == "reachable")
            .count(),
        lines.len() - 1
    );
}

#[test]
fn a_line_is_answered_before_the_next_is_sent_and_a_closed_pipe_ends_quietly() {
    let mut child = spawn(&["check", "--brief"]);
    let mut stdin = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (line, verdict) in [(BARE_KINGS, "reachable\t"), (TWO_KNIGHTS, "unreachable\t")] {
        write!(stdin, "{line}\r\n").unwrap();
        assert!(answers.next().unwrap().unwrap().starts_with(verdict));
    }
    drop(answers);
    while writeln!(stdin, "{BARE_KINGS}").is_ok() {}
    let output = child.wait_with_output().unwrap();
    // No exit code may claim a verdict for lines that were never answered.
    assert!(matches!(output.status.code(), None | Some(141)));
    assert_eq!(output.stderr, b"");
}

#[test]
fn text_shows_the_board_and_the_reason() {
    let words: Vec<_> = ["check"]
        .into_iter()
        .chain(TWO_KNIGHTS.split(' '))
        .collect();
    let text = run(&words).out;
    for part in [
        ".  [N]  .  [N]  .",
        "double check by knights on 4c and 6c",
        "legal predecessor: no",
    ] {
        assert!(text.contains(part), "{text}");
    }
    let text = run(&["check", SHINODA_FIRST]).out;
    assert!(
        text.contains("legal predecessor: yes") && text.contains("\n  8a9a: "),
        "{text}"
    );
}

#[test]
fn json_has_the_faults_and_the_tree() {
    let doubled = run(&["check", "--json", awkward("nifu.bod").to_str().unwrap()])
        .json()
        .remove(0);
    assert_eq!(doubled["faults"][0]["code"], "D");
    assert_eq!(doubled["faults"][0]["squares"], json!(["5e", "5g"]));
    let dead_end = run(&["check", "--json", SHINODA_FIRST]).json().remove(0);
    assert_eq!(dead_end["has_predecessor"], true);
    let branches = dead_end["refutation"]["branches"].as_array().unwrap();
    let mut moves: Vec<_> = branches
        .iter()
        .map(|branch| branch["move"].as_str().unwrap())
        .collect();
    moves.sort();
    assert_eq!(moves, ["8a9a", "8b9a", "9b9a"]);
}

#[test]
fn proofs_open_in_rsshogi_and_claim_only_what_is_proven() {
    let folder = tempfile::tempdir().unwrap();
    for (position, claim) in [
        (BARE_KINGS, "not claimed to be the shortest"),
        (AFTER_7G7F, "no game is shorter"),
    ] {
        let proof = run(&["check", "--json", "--proof", position])
            .json()
            .remove(0)["proof"]
            .take();
        for name in ["proof.kif", "proof.kifu", "proof.csa"] {
            let path = folder.path().join(name);
            assert_eq!(
                run(&["check", position, "--output", path.to_str().unwrap()]).code,
                0
            );
            let bytes = fs::read(&path).unwrap();
            assert_eq!(
                str::from_utf8(&bytes).is_err(),
                name == "proof.kif",
                "only .kif is Shift_JIS"
            );
            let text = decode(&bytes);
            let theirs = match name {
                "proof.csa" => peer::parse_csa_str(&text).unwrap(),
                _ => peer::parse_kif_str(&text).unwrap(),
            };
            let moves: Vec<_> = theirs
                .main_moves()
                .map(|entry| entry.mv().to_usi())
                .collect();
            assert_eq!(json!(moves), proof);
            assert!(text.contains(claim));
        }
    }
}

#[test]
fn games_alone_on_standard_output_read_back() {
    for format in ["usi", "kif", "csa"] {
        let games = feed(
            &["check", "--format", format],
            [BARE_KINGS, AFTER_7G7F].join("\n"),
        )
        .out;
        let ends: Vec<_> = feed(&["convert"], games).out.lines().map(setup).collect();
        assert_eq!(ends, [BARE_KINGS, AFTER_7G7F].map(setup), "{format}");
    }
}

#[test]
fn other_starts_are_hinted_at_and_can_be_chosen() {
    let hinted = run(&["check", "--json", NO_BISHOP]);
    assert_eq!(hinted.column("verdict"), ["incomplete"]);
    assert!(hinted.column("hint")[0].contains("--handicap bishop"));
    let game = run(&[
        "check",
        "--handicap",
        "角落ち",
        "--format",
        "kif",
        NO_BISHOP,
    ])
    .out;
    assert!(game.contains("手合割：角落ち"));
    let replayed = feed(&["check", "--json"], game);
    assert_eq!(
        (replayed.code, &*replayed.column("handicap")[0]),
        (0, "bishop")
    );
    assert_eq!(setup(&replayed.column("sfen")[0]), setup(NO_BISHOP));
    assert_eq!(run(&["check", "--handicap", "bishop", BARE_KINGS]).code, 1);

    let small = "rbsgk/4p/5/P4/KGSBR w -";
    assert!(run(&["check", small]).out.contains("--variant minishogi"));
    assert_eq!(
        run(&["check", "--variant", "minishogi", "--proof", small]).code,
        0
    );
    assert_eq!(
        run(&[
            "check",
            "--variant",
            "minishogi",
            "--handicap",
            "rook",
            small
        ])
        .code,
        2
    );
}

#[test]
fn the_position_used_is_named_and_can_be_picked() {
    let game = awkward("ends-in-foul.kifu");
    let check = |more: &[&str]| run(&[&["check", "--json", game.to_str().unwrap()], more].concat());
    assert!(check(&[]).column("used")[0].contains("last position of a KIF game"));
    assert!(check(&[]).column("foul")[0].contains("king in check"));
    assert_eq!(check(&["--ply", "1"]).column("sfen"), [AFTER_7G7F]);
    let verdicts = check(&["--ply", "all"]).column("verdict");
    assert_eq!(
        verdicts,
        [
            "reachable",
            "reachable",
            "reachable",
            "reachable",
            "unreachable"
        ]
    );
}

#[test]
fn existing_files_are_kept_when_there_is_nothing_to_write() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.kifu");
    let (name, old) = (path.to_str().unwrap(), "▲７六歩");
    fs::write(&path, old).unwrap();
    assert_eq!(run(&["check", "--output", name, TWO_KNIGHTS]).code, 1);
    assert_eq!(run(&["check", "--svg", name, "hello world"]).code, 2);
    assert_eq!(
        feed(&["check", "--html", name], "startpos\nstartpos").code,
        2
    );
    assert_eq!(run(&["check", "--output", name, name]).code, 2);
    assert_eq!(fs::read_to_string(&path).unwrap(), old);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn every_command_has_an_example_and_completes() {
    let (help, script) = (run(&["--help"]).out, run(&["completions", "bash"]).out);
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands: Vec<_> = listed
        .map_while(|line| line.split_whitespace().next())
        .collect();
    assert!(commands.contains(&"check") && script.contains("--handicap"));
    for command in commands.into_iter().filter(|command| *command != "help") {
        let help = run(&[command, "--help"]).out;
        let examples = help
            .split_once("Example")
            .map_or("", |(_, examples)| examples);
        assert!(
            examples.contains(&format!("shogi-reach {command}")),
            "{command}"
        );
        assert!(script.contains(command));
    }
}

#[cfg(unix)]
#[test]
fn bash_completes_the_value_of_an_option() {
    let typing = "COMP_WORDS=(shogi-reach check --handicap ro); COMP_CWORD=3
        read -r -a registered < <(complete -p shogi-reach)
        \"${registered[@]: -2:1}\" shogi-reach ro --handicap; echo \"${COMPREPLY[@]}\"";
    let script = run(&["completions", "bash"]).out + typing;
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("typing.bash");
    fs::write(&path, script).unwrap();
    let offered = std::process::Command::new("bash")
        .arg(path)
        .output()
        .unwrap();
    assert_eq!(
        String::from_utf8_lossy(&offered.stdout),
        "rook rook-lance\n"
    );
}
