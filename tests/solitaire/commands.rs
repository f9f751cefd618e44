//! `solve`, `verify` and `deal`.

use crate::{example, example_path, folder, json, solitaire};

#[test]
fn verify_accepts_whatever_solve_prints() {
    for game in ["citadel", "yukon"] {
        let deal = example_path(&format!("{game}-paper-fig1"));
        for notation in ["words", "paper"] {
            let (code, text) =
                solitaire(&format!("solve {game} --notation {notation}"), &[&deal], "");
            assert!(code == 0 && text.starts_with("won in "), "{text}");
            let (code, text) = solitaire(&format!("verify {game}"), &[&deal], &text);
            assert!(code == 0 && text.starts_with("won: "), "{text}");
        }
    }
}

#[test]
fn verify_names_the_first_illegal_move() {
    let deal = example_path("citadel-paper-fig1");
    for (moves, exit, start) in [
        (
            "020\n\nQH 3 F",
            1,
            "illegal: move 2, on line 3: QH is not the next",
        ),
        ("020", 1, "unfinished: after 1 legal move "),
        ("020\nresign", 2, "error: standard input: line 2: "),
    ] {
        let (code, text) = solitaire("verify citadel", &[&deal], moves);
        assert!(code == exit && text.starts_with(start), "{text}");
    }
}

#[test]
fn solve_gives_all_three_verdicts_as_json() {
    let lost = example("counterexample-beleaguered-castle-3empty-position");
    let answer = json("solve beleaguered-castle", &lost);
    assert_eq!(
        (&answer["verdict"], &answer["max_empty"]),
        (&"lost".into(), &3.into())
    );
    let answer = json("solve yukon --max-states 5", &example("yukon-paper-fig1"));
    assert_eq!(
        (&answer["verdict"], &answer["states"]),
        (&"undecided".into(), &5.into())
    );
    assert!(answer["max_empty"].is_null());
    let answer = json("solve yukon", &example("yukon-paper-fig2"));
    assert_eq!(answer["verdict"], "won");
    assert_eq!(answer["moves"].as_array().unwrap().len(), 0);
}

#[test]
fn deal_can_keep_to_winnable_deals() {
    let (_, lines) = solitaire("deal fortress --seed 3 -n 4 --winnable --json", &[], "");
    let mut next = 0;
    for line in lines.lines() {
        let deal: serde_json::Value = serde_json::from_str(line).unwrap();
        let number = deal["deal"].as_u64().unwrap();
        let seeded = |number| json(&format!("solve fortress --seed 3 --deal {number}"), "");
        assert!((next..number).all(|skipped| seeded(skipped)["verdict"] == "lost"));
        let answer = json("solve fortress", deal["board"].as_str().unwrap());
        assert_eq!(
            (&answer["verdict"], &answer),
            (&"won".into(), &seeded(number))
        );
        next = number + 1;
    }
    assert!(lines.lines().count() == 4 && next > 4);
}

#[test]
fn bad_input_exits_2_and_says_why() {
    let huge = "QS ".repeat(100_000);
    for (line, input, cause) in [
        (
            "solve yukon",
            "hello world",
            "line 1: \"HELLO\" is not a card",
        ),
        ("solve yukon", "", "yukon has 7 rows, but the text has 0"),
        ("solve yukon", &huge, "over the limit of 64 KiB"),
        ("solve yukon no-such-file", "", "cannot read no-such-file"),
        ("solve klondike", "", "streets-and-alleys"),
        (
            "solve yukon --seed 1 --memory 1G",
            "",
            "raise --memory or lower --max-states",
        ),
        (
            "solve yukon --seed 1 --max-states 18446744073709551615",
            "",
            "raise --memory",
        ),
        ("solve yukon --deal 1", "", "--seed"),
        ("deal yukon --dealing skip", "", "citadel only"),
        (
            "deal yukon --winnable --max-states 1",
            "",
            "raise --max-states",
        ),
        (
            "solve yukon --pysol 0",
            "",
            "from 1 to 99999999999999999999",
        ),
        ("solve yukon --pysol 100000000000000000000", "", "no deal"),
        ("solve yukon --ms 8589934592", "", "from 1 to 8589934591"),
        ("deal yukon --ms 8589934591 -n 2", "", "no deal 8589934592"),
        ("solve yukon --pysol=-5", "", "up to 20 digits"),
        ("solve fortress --pysol 1", "", "no numbered deals"),
        (
            "deal citadel --ms 1 --dealing skip",
            "",
            "leave out --dealing",
        ),
        ("solve yukon --pysol 1 --ms 1", "", "cannot be used with"),
        ("solve yukon --pysol 1 --seed 1", "", "cannot be used with"),
        ("solve yukon --pysol 1 --deal 1", "", "cannot be used with"),
        ("deal yukon --ms 1 --first 1", "", "cannot be used with"),
        ("solve yukon --ms 1 --html no/a.html", "", "cannot write"),
        (
            "experiment yukon --verdicts-only --svg a.svg",
            "",
            "leaves out",
        ),
        (
            "experiment yukon --totals-only --csv a.csv",
            "",
            "--totals-only",
        ),
        ("verify yukon - -", "", "cannot both"),
        ("experiment yukon --deals 0", "", "at least 1"),
        (
            "experiment yukon --csv no/such/folder.csv",
            "",
            "cannot write no/such/folder.csv",
        ),
        (
            "experiment yukon --deals 2e6 --csv a.csv",
            "",
            "at most 1000000 deals",
        ),
        ("experiment yukon --shard 1/2 --svg a.svg", "", "to `merge`"),
    ] {
        let (code, text) = solitaire(line, &[], input);
        assert!(code == 2 && text.contains(cause), "{line}: {text}");
    }
}

#[test]
fn numbered_deals_are_solved_and_can_be_kept_to_winnable_ones() {
    for (flag, key) in [("--pysol", "pysol"), ("--ms", "ms")] {
        let line = format!("deal streets-and-alleys {flag} 40000 -n 5 --winnable --json");
        let solved = |number| json(&format!("solve streets-and-alleys {flag} {number}"), "");
        let (lines, mut next) = (solitaire(&line, &[], "").1, 40_000);
        for line in lines.lines() {
            let deal: serde_json::Value = line.parse().unwrap();
            let number: u64 = deal[key].as_str().unwrap().parse().unwrap();
            assert!((next..number).all(|skipped| solved(skipped)["verdict"] == "lost"));
            assert_eq!(solved(number)["verdict"], "won");
            assert_eq!(json("solve streets-and-alleys", line), solved(number));
            next = number + 1;
        }
        assert!(lines.lines().count() == 5 && next > 40_005);
    }
    assert_eq!(
        json("deal yukon --pysol 0000-0000-0123-4567-8901", ""),
        json("deal yukon --pysol 12345678901", "")
    );
}

#[test]
fn names_and_contents_of_files_reach_the_terminal_as_text() {
    let (_folder, path) = folder();
    let (odd, deal) = (path("a\x1b[2J\nb"), example_path("yukon-paper-fig1"));
    let (missing, unwritable) = (format!("{odd}c"), format!("{odd}c/d"));
    // On Windows such a name can be typed, but no file can have it.
    let name = if cfg!(windows) { path("a") } else { odd };
    for contents in [
        "\x1b[2J",
        r#"{"game": "\u001b[2J"}"#,
        r#"{"tableau piles": "\u001b"}"#,
    ] {
        std::fs::write(&name, contents).unwrap();
        for (code, text) in [
            solitaire("solve yukon", &[&name], ""),
            solitaire("solve yukon", &[&missing], ""),
            solitaire("verify yukon", &[&deal, &name], ""),
            solitaire("solve yukon --seed 1 --html", &[&unwritable], ""),
            solitaire("experiment yukon --csv", &[&unwritable], ""),
            solitaire("experiment yukon --checkpoint", &[&name], ""),
        ] {
            assert!(
                code == 2 && !text.trim_end().contains(char::is_control),
                "{text:?}"
            );
        }
    }
}
