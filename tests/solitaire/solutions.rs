//! `--short` and `--html`.

use std::fs;
use std::process::Command;

use shogi_reach::solitaire::{Deals, Game, Solver, Verdict};

use crate::{example, example_path, folder, json, solitaire, support};

#[test]
fn short_solutions_win_and_are_never_longer() {
    for &game in Game::ALL {
        let (mut plain_total, mut short_total) = (0, 0);
        for start in (0..12).map(|number| Deals::new(game, 6).deal(number)) {
            let plain = Solver::new(100_000).solve(&start);
            let short = Solver::new(100_000).short().solve(&start);
            assert_eq!(short.verdict, plain.verdict);
            assert!(short.moves.len() <= plain.moves.len() && short.states <= 100_000);
            let moves: String = short.moves.iter().map(|step| format!("{step}\n")).collect();
            let replay = start.replay(&moves).unwrap();
            assert_eq!(replay.position.is_won(), short.verdict == Verdict::Won);
            if short.verdict == Verdict::Won {
                assert_eq!(short.max_empty, Some(replay.max_empty));
            }
            plain_total += plain.moves.len();
            short_total += short.moves.len();
        }
        assert!(
            short_total < plain_total * 19 / 20,
            "{game}: {short_total} {plain_total}"
        );
    }
}

#[test]
fn verify_accepts_a_short_solution() {
    let deal = example_path("citadel-paper-fig1");
    let (_, moves) = solitaire("solve citadel --short", &[&deal], "");
    assert_eq!(solitaire("verify citadel", &[&deal], &moves).0, 0);
}

/// Runs in the page after its own script: steps to the end, and reports what is drawn each time.
const PROBE: &str = r##"<style>.card { transition: none !important }</style><script>
const drawn = () => {
  const at = (element) => element.getBoundingClientRect();
  return [...document.querySelectorAll(".label")].map((label) =>
    [...document.querySelectorAll(".card")]
      .filter((card) => Math.abs(at(card).x - at(label).x) < 1 && at(card).y > at(label).y)
      .sort((a, b) => at(a).y - at(b).y)
      .map((card) => card.firstChild.data + (card.classList.contains("down") ? "*" : ""))
      .join(" ")).join("/");
};
const boards = [document.querySelector("h1").textContent, drawn()];
while (!document.querySelector("#next").disabled) {
  document.querySelector("#next").click();
  boards.push(drawn());
}
dispatchEvent(new KeyboardEvent("keydown", { key: "Home" }));
document.body.textContent = ["", ...boards, drawn(), ""].join("|");
</script>"##;

#[test]
#[cfg_attr(windows, ignore = "Windows allows no < in the name of a file")]
fn the_page_draws_each_position_of_the_solution_in_a_browser() {
    let (_folder, path) = folder();
    let (deal, page) = (path("<!--<script>&amp;"), path("page.html"));
    fs::write(&deal, example("yukon-paper-fig1")).unwrap();
    assert_eq!(solitaire("solve yukon", &[&deal, "--html", &page], "").0, 0);
    let html = fs::read_to_string(&page).unwrap();
    assert!(!html.contains("<!--") && html.matches("<script").count() == 2);
    fs::write(&page, html + PROBE).unwrap();

    let mut browser = Command::new("chromium");
    browser.args([
        "--headless",
        "--disable-gpu",
        "--disable-background-networking",
    ]);
    browser.args(["--disable-component-update", "--no-first-run", "--dump-dom"]);
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::uid(&fs::metadata(&page).unwrap()) == 0 {
        browser.arg("--no-sandbox");
    }
    browser.arg(format!("--user-data-dir={}", path("profile")));
    let Ok(output) = browser.arg(format!("file://{page}")).output() else {
        return support::skipped("chromium is not installed");
    };
    let dom = String::from_utf8(output.stdout).unwrap();
    let seen: Vec<&str> = dom.split('|').collect();

    let start = crate::board(Game::Yukon, "yukon-paper-fig1");
    let answer = json("solve yukon", &start.to_string());
    let moves: Vec<&str> = (answer["moves"].as_array().unwrap().iter())
        .map(|step| step.as_str().unwrap())
        .collect();
    let as_drawn = |played: usize| {
        let position = start.replay(&moves[..played].join("\n")).unwrap().position;
        let text = position.to_string();
        let rows = text.lines().skip(1).collect::<Vec<_>>().join("/");
        let signs = ["T10", "C♣", "D♦", "H♥", "S♠", ">*", "<", ":"];
        signs
            .iter()
            .fold(rows, |rows, sign| rows.replace(&sign[..1], &sign[1..]))
    };
    let expected: Vec<String> = (0..=moves.len()).chain([0]).map(as_drawn).collect();
    assert!(
        seen[1].ends_with("/&lt;!--&lt;script&gt;&amp;amp;"),
        "{dom}"
    );
    assert_eq!(seen[2..seen.len() - 1], expected);
}
