//! `cargo bench --bench games -- NAME...` runs the parts named, or all.
//!
//! - `exact`: `solve` beside a plain search in C++, on the published problems.
//! - `hard`: `solve` beside the release e7234c1, on the hard problems and on the short ones.
//! - `drafts`: how soon `solve --stop-after 2` finds a cook.
//! - `reach`: how far `solve` gets on positions from real games.
//! - `short`: `check --proof` on those, beside an estimate by the first release.
//! - `deep`: the same, and `--effort deep` wherever the default falls short.
//! - `uniform`: `check --proof` on sampled positions, beside the first release.

#[path = "support/mod.rs"]
mod programs;
#[path = "../tests/support/reference.rs"]
mod support;

use std::collections::BTreeMap;

use programs::{PROGRAM, baseline, compiled, is_wanted, release, timed};
use rsshogi::board::{MoveList, position_from_sfen};
use rsshogi::movegen::generate_legal_all;
use serde_json::Value;
use shogi_reach::notation::sfen;
use shogi_reach::shogi::{Setup, Shogi};

/// The nodes that `solve` may use for a verdict, and for a whole count in the part `reach`.
const VERDICT_NODES: &str = "1e7";
const REACH_NODES: &str = "1e6";

/// The objects that `line` prints for `positions` on one thread, and its CPU seconds.
fn answers(program: &str, line: &str, positions: &[&str]) -> (Vec<Value>, f64) {
    let args: Vec<_> = line
        .split(' ')
        .chain(["--json", "--threads", "1"])
        .collect();
    let (text, seconds) = timed(program, &args, &positions.join("\n"));
    (
        text.lines().map(|line| line.parse().unwrap()).collect(),
        seconds,
    )
}

fn exact(table: &str) {
    let plain = compiled(&support::shared_path("tools/plain_proof_games.cpp"));
    let (mut ours, mut theirs) = (0.0, 0.0);
    for row in table
        .lines()
        .skip(1)
        .filter(|row| !row.ends_with("made up"))
    {
        let cells: Vec<_> = row.split('\t').collect();
        let (found, our_time) =
            answers(PROGRAM, &format!("solve --plies {}", cells[1]), &cells[..1]);
        let (text, their_time) = timed(plain.to_str().unwrap(), &cells[..2], "");
        assert!(
            found[0]["games"] == cells[2] && text.contains(&format!("count={} ", cells[2])),
            "{row}"
        );
        println!(
            "{} plies: {our_time:.2} s, {} nodes; plain {their_time:.2} s",
            cells[1], found[0]["nodes"]
        );
        (ours, theirs) = (ours + our_time, theirs + their_time);
    }
    println!(
        "published problems: {:.1} times less CPU (target 10)",
        theirs / ours
    );
}

/// The diagram, the length and the other cells of each row.
fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().skip(1).map(|row| row.split('\t').collect())
}

fn hard() {
    let earlier = release("e7234c1");
    // The short ones take milliseconds, so each is started many times.
    for (name, starts, target) in [("hard-proof-games", 1, 20), ("proof-games", 20, 1)] {
        let (table, mut seconds) = (support::shared(&format!("games/{name}.tsv")), [0.0; 2]);
        for cells in rows(&table).filter(|cells| starts == 1 || cells[4] != "made up") {
            let times = [PROGRAM, &earlier].map(|program| {
                let once = |_| {
                    let (found, seconds) =
                        answers(program, &format!("solve --plies {}", cells[1]), &cells[..1]);
                    assert_eq!(found[0]["games"], cells[2]);
                    seconds
                };
                (0..starts).map(once).sum::<f64>() / f64::from(starts)
            });
            println!(
                "{} plies, {} games: {:.3} s; e7234c1 {:.3} s",
                cells[1], cells[2], times[0], times[1]
            );
            seconds = [0, 1].map(|side| seconds[side] + times[side]);
        }
        println!(
            "{name}: {:.2} s, {:.1} times less CPU (target {target})",
            seconds[0],
            seconds[1] / seconds[0]
        );
    }
}

/// The CPU seconds to a verdict, if there is one. The games of a cook are replayed.
fn verdict_time(position: &str, plies: &str) -> Option<f64> {
    let line = format!("solve --plies {plies} --stop-after 2 --max-nodes {VERDICT_NODES}");
    let (found, seconds) = answers(PROGRAM, &line, &[position]);
    let games = found[0]["solutions"].as_array().unwrap();
    for game in games {
        let mut board = position_from_sfen(&sfen::write(&Setup::start::<Shogi>())).unwrap();
        board.init_stack();
        for name in game.as_array().unwrap() {
            let mut legal = MoveList::new();
            generate_legal_all(&board, &mut legal);
            let played = legal.iter().find(|played| *name == played.to_usi());
            board.apply_move(*played.expect("a legal move"));
        }
        assert!(
            board
                .to_sfen(None)
                .split(' ')
                .take(3)
                .eq(position.split(' ').take(3))
        );
    }
    assert!(found[0]["verdict"] != "cooked" || games[0] != games[1]);
    (found[0]["verdict"] != "unknown").then_some(seconds)
}

fn verdicts(name: &str, times: impl Iterator<Item = Option<f64>>) {
    let mut times = Vec::from_iter(times.map(|seconds| seconds.unwrap_or(f64::INFINITY)));
    times.sort_by(f64::total_cmp);
    let [soon, ever] =
        [3.0, f64::MAX].map(|most| times.partition_point(|&seconds| seconds <= most));
    let (all, median) = (times.len(), times[times.len() / 2]);
    println!(
        "{name}: {soon} of {all} judged within 3 s, and {ever} at all; median {median:.2} s, slowest {:.2?}",
        &times[all - 5..]
    );
}

fn reach(real: &BTreeMap<usize, Vec<&str>>) {
    verdicts(
        "ply 20",
        real[&20]
            .iter()
            .map(|position| verdict_time(position, "20")),
    );
    // The table has no positions from plies 16 and 24, so take those of games to its positions.
    let games = answers(PROGRAM, "check --proof", &real[&40][..10]).0;
    for plies in [16, 20, 24] {
        let cut = |answer: &Value| {
            let moves = answer["proof"].as_array().unwrap().iter().take(plies);
            moves.fold("startpos moves".to_owned(), |game, played| {
                game + " " + played.as_str().unwrap()
            })
        };
        let cuts: Vec<_> = games.iter().map(cut).collect();
        let positions = real.get(&plies).map_or_else(
            || cuts.iter().map(String::as_str).collect(),
            |real| real[..10].to_vec(),
        );
        let line = format!("solve --plies {plies} --max-nodes {REACH_NODES}");
        let (found, seconds) = answers(PROGRAM, &line, &positions);
        let counted = found
            .iter()
            .filter(|found| found["complete"] == true)
            .count();
        println!(
            "ply {plies}: {counted} of {} counted within {REACH_NODES} nodes; {seconds:.1} s in all",
            found.len()
        );
    }
}

/// Those of `positions` that get no game within `plies`, and the mean CPU seconds.
fn misses<'a>(effort: &str, positions: &[&'a str], plies: usize) -> (Vec<&'a str>, f64) {
    let (found, seconds) = answers(
        PROGRAM,
        &format!("check --proof --effort {effort}"),
        positions,
    );
    assert_eq!(found.len(), positions.len());
    let is_long = |answer: &Value| answer["proof"].as_array().unwrap().len() > plies;
    let long = positions
        .iter()
        .zip(&found)
        .filter(|(_, answer)| is_long(answer));
    (
        long.map(|(&position, _)| position).collect(),
        seconds / positions.len() as f64,
    )
}

fn short(real: &BTreeMap<usize, Vec<&str>>, deep: bool) {
    let (baseline, mut ours, mut theirs) = (baseline(), 0.0, 0.0);
    for (&plies, positions) in real {
        let (missed, seconds) = misses("normal", positions, plies);
        let all = positions.len();
        println!(
            "ply {plies}: {} of {all} no longer than the real game, {seconds:.2} s each (target 80%)",
            all - missed.len()
        );
        // A deep search begins with the same rounds, so it only has to be run on these.
        if deep && !missed.is_empty() {
            let (missed, seconds) = misses("deep", &missed, plies);
            println!(
                "  deep: {} of {all}, {seconds:.1} s for each of the rest (target 95%)",
                all - missed.len()
            );
        }
        ours += seconds;
        theirs += timed(&baseline, &["estimate", "--samples", "2e5"], "").1;
    }
    println!(
        "default effort: {:.2} times the first release's estimate of 2e5 samples (target 1)",
        ours / theirs
    );
}

fn uniform() {
    let sampled = timed(PROGRAM, &["sample", "-n", "1000", "--seed", "1"], "").0;
    let positions: Vec<_> = sampled.lines().collect();
    let [ours, theirs] =
        [PROGRAM, &baseline()].map(|program| answers(program, "check --proof", &positions).1);
    println!(
        "sampled positions: {ours:.2} s, first release {theirs:.2} s; {:.2} times the CPU (target 10)",
        ours / theirs
    );
}

fn main() {
    if is_wanted("exact") {
        exact(&support::shared("games/proof-games.tsv"));
    }
    if is_wanted("hard") {
        hard();
    }
    if is_wanted("drafts") {
        let table = support::shared("games/drafts.tsv");
        verdicts(
            "drafts (target 90%)",
            rows(&table).map(|cells| verdict_time(cells[0], cells[1])),
        );
    }
    if ["reach", "short", "deep"].into_iter().any(is_wanted) {
        let table = support::shared("games/real-positions.tsv");
        let mut real: BTreeMap<usize, Vec<&str>> = BTreeMap::new();
        for (sfen, plies) in table.lines().skip(1).filter_map(|row| row.split_once('\t')) {
            real.entry(plies.parse().unwrap()).or_default().push(sfen);
        }
        if is_wanted("reach") {
            reach(&real);
        }
        if is_wanted("short") || is_wanted("deep") {
            short(&real, is_wanted("deep"));
        }
    }
    if is_wanted("uniform") {
        uniform();
    }
}
