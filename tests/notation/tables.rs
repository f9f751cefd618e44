//! Positions in a column of a table, our own output included.

use crate::support::*;

#[test]
fn a_column_reads_as_a_plain_list_does() {
    let (a, b) = (TWO_KNIGHTS, AFTER_7G7F);
    for table in [
        format!("sfen\tverdict\n{a}\tno\n{b}\tyes"),
        format!("1\t{a}\n2\t{b}"),
        format!("Problems of 2026/12/25\n\nNo.;SFEN;Note\n1;{a};\n;;\n2;{b};x"),
        format!("\"name\",\"position\"\r\n\"Smith, \"\"A\"\"\",\"{a}\"\r\n\"Ito\",\"{b}\"\r\n"),
        format!("| 番号 | 図 |\n|---|:--|\n| 1 | `{a}` |\n| 2 | `{b}` |"),
        format!("before,sfen\nstartpos,{a}\nstartpos,{b}"),
        format!("SFEN\n{a}\n{b}"),
        format!("{a},first\n{b},second"),
        format!("sfen;note\n{a};two knights, one check\n{b};easy"),
        format!("{a};two knights, one check\n{b},easy; one move"),
        format!("第1問：{a}\n第2問：{b}"),
    ] {
        let found = feed(&["convert"], &table);
        assert_eq!(
            (found.code, found.out),
            (0, format!("{a}\n{b}\n")),
            "{table}\n{}",
            found.err
        );
    }
}

#[test]
fn our_own_output_reads_back() {
    let studies = concat!(env!("CARGO_MANIFEST_DIR"), "/positions/studies.tsv");
    let rows = include_str!("../../positions/studies.tsv").lines().skip(1);
    let verdicts: Vec<_> = rows.map(|row| row.split('\t').nth(1).unwrap()).collect();
    for form in ["--brief", "--json"] {
        let again = feed(&["check", "--json"], run(&["check", form, studies]).out);
        assert_eq!(again.column("verdict"), verdicts);
        let with_mistake = feed(&["check", form], "nonsense\nstartpos").out;
        assert_eq!(
            feed(&["check", "--json"], with_mistake).column("verdict"),
            ["invalid", "reachable"]
        );
    }
    let handicap = feed(&["check", "--json"], "手合割：角落ち\n1 ３四歩(33)").out;
    assert_eq!(
        feed(&["check", "--json"], handicap).column("verdict"),
        ["reachable"]
    );
    let last_moves = run(&["retract", "--json", AFTER_7G7F]);
    assert_eq!(
        feed(&["check", "--json"], &last_moves.out).column("verdict"),
        last_moves.column("verdict")
    );
}

#[test]
fn a_row_that_could_mean_two_things_is_refused() {
    for (table, cause) in [
        (format!("{TWO_KNIGHTS}\t{AFTER_7G7F}"), "several positions"),
        ("startpos moves 7g7f,3c3d".to_owned(), "7g7f,3c3d"),
        ("startpos\tmoves 7g7f 3c3".to_owned(), "3c3"),
        ("id,sfen\n1,startpos\n2".to_owned(), "line 3"),
        ("1,4k4/9/9/9/9/9/9/9/4K4,b,-".to_owned(), "side to move"),
    ] {
        let found = feed(&["convert"], &table);
        assert!(
            found.code == 2 && found.err.contains(cause),
            "{table}\n{}",
            found.err
        );
    }
    let titled = feed(&["check", "--json"], "My positions\nstartpos");
    assert_eq!(titled.column("verdict"), ["invalid", "reachable"]);
    assert!(titled.column("hint")[0].contains("begin it with #"));
}
