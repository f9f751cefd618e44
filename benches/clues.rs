//! `cargo bench --bench clues -- NAME...` solves the published problems named, or all, on one thread.
//!
//! A name is a row's id, or `short`, `ten` or `long`. The targets are in CPU time: a second up to 9
//! plies, and 20 s for 10 once the graph is built. A longer problem is stopped after 30 minutes.

#[path = "support/mod.rs"]
mod programs;
#[path = "../tests/support/reference.rs"]
mod support;

use programs::{PROGRAM, is_wanted, timed};
use serde_json::Value;

fn main() {
    for problem in support::clue_problems() {
        let (group, target) = match problem.plies {
            ..=9 => ("short", 1),
            10 => ("ten", 20),
            _ => ("long", 1800),
        };
        if !is_wanted(group) && !is_wanted(&problem.id) {
            continue;
        } else if group == "ten" {
            timed(PROGRAM, &["deduce", "mate 10; no any"], "");
        }
        let limit = [
            "1800",
            PROGRAM,
            "deduce",
            "--json",
            "--threads=1",
            "--memory=8G",
            "--list=1000",
        ];
        let (text, seconds) = timed("timeout", &limit, &problem.clues);
        let found: Value = text.parse().unwrap();
        let solution = Value::from_iter(problem.solution.split(' '));
        let is_found = found["solutions"].as_array().unwrap().contains(&solution);
        assert!(problem.games.is_empty() || found["games"] == problem.games);
        println!(
            "{:<20} {:>2} plies {seconds:>7.2} s (target {target}): {}; the solution is {}",
            problem.id,
            problem.plies,
            found["reason"].as_str().unwrap(),
            if is_found { "listed" } else { "not listed" }
        );
    }
}
