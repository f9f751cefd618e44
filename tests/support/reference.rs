//! What a test may have to do without: the reference data beside the checkout, and other programs.
#![allow(dead_code)]

use std::io::Write;
use std::path::{Path, PathBuf};

/// Says that a check was left out. It is written past the harness's capture, so that a passing run
/// still shows it.
pub fn skipped(why: &str) {
    writeln!(std::io::stderr(), "SKIPPED: {why}").ok();
}

/// A file or folder of the reference data. A test that asks for one is ignored unless asked for.
pub fn shared_path(name: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../shared")
        .join(name);
    assert!(path.exists(), "../shared/{name} is absent");
    path
}

/// A published problem of clues.
pub struct ClueProblem {
    pub id: String,
    pub plies: u32,
    pub clues: String,
    /// Either may be empty.
    pub games: String,
    pub solution: String,
}

/// The reference data's, with our own clues for the rows that it has none for.
pub fn clue_problems() -> Vec<ClueProblem> {
    let problem = |row: &str| {
        let [id, _, _, plies, _, games, solution, clues] = row.split('\t').collect::<Vec<_>>()[..]
        else {
            panic!("{row}")
        };
        let clues = match id {
            "toybox-143-2-before" => {
                "mate 9; some gote !K attacks(B) .. last promoted to.beside(piece=piece@^)"
            }
            "toybox-143-2" => "mate 9; last: promoted to.beside(piece=piece@(1st attacks(B)))",
            "toybox-150-2" => {
                "mate 10; some board(at least 2 kind of major file=6); 3 S; no gote S; no promote"
            }
            _ => clues,
        };
        let [id, clues, games, solution] = [id, clues, games, solution].map(String::from);
        ClueProblem {
            id,
            plies: plies.parse().unwrap(),
            clues,
            games,
            solution,
        }
    };
    shared("games/clue-problems.tsv")
        .lines()
        .skip(1)
        .map(problem)
        .collect()
}

/// The text of a file of the reference data.
pub fn shared(name: &str) -> String {
    std::fs::read_to_string(shared_path(name)).unwrap()
}
