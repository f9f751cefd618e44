//! `cargo bench --bench census -- NAME...` runs the parts named, or all.
//!
//! - `mates`: the mates at ply 8, beside a plain search in C++.
//! - `positions`: the whole census to ply 7, in 4 GB.

#[path = "support/mod.rs"]
mod programs;
#[path = "../tests/support/reference.rs"]
mod support;

use programs::{PROGRAM, compiled, is_wanted, timed};
use serde_json::Value;

/// The last object that `line` prints on one thread, and its CPU seconds.
fn census(line: &str) -> (Value, f64) {
    let args = Vec::from_iter(line.split(' ').chain(["--json", "--threads", "1"]));
    let (text, seconds) = timed(PROGRAM, &args, "");
    (text.lines().last().unwrap().parse().unwrap(), seconds)
}

fn main() {
    if is_wanted("mates") {
        let plain = compiled(&support::shared_path("tools/plain_mates.cpp"));
        let (games, theirs) = timed(plain.to_str().unwrap(), &["8", "--games"], "");
        let (row, ours) = census("census --plies 8 --mates");
        assert_eq!(row["mates"], games.lines().count().to_string());
        println!(
            "mates at ply 8: {ours:.2} s, plain {theirs:.1} s; {:.0} times less CPU (target 50)",
            theirs / ours
        );
    }
    if is_wanted("positions") {
        let (row, seconds) = census("census --plies 7 --memory 4G");
        println!(
            "{} positions at ply 7: {seconds:.0} s (target 300)",
            row["positions"]
        );
    }
}
