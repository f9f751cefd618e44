//! Verdicts and last moves, with the words that the page shows beside them.

use serde::Serialize;
use shogi_reach::analysis::{Answer, Predecessor, Tree};
use shogi_reach::locale::Lang;
use shogi_reach::shogi::{Move, Square};

use crate::games::Game;
use crate::{Outcome, Question};

#[derive(Serialize)]
pub struct Checked {
    /// As `check --json` writes it.
    answer: Answer,
    /// Its verdict for people.
    name: String,
    /// Its refutation, each position before those behind it.
    steps: Vec<Retracted>,
    game: Option<Game>,
}

/// A position in a refutation.
#[derive(Serialize)]
struct Retracted {
    sfen: String,
    depth: usize,
    /// The move that was taken back to get here.
    #[serde(rename = "move")]
    played: Option<Move>,
    label: String,
    reason: String,
    squares: Vec<Square>,
    omitted: usize,
}

pub fn check(question: Question) -> Outcome<Vec<Checked>> {
    let (analysis, entries) = question.open()?;
    let lang = analysis.options().lang;
    let checked = |entry| {
        let (answer, mut steps) = (analysis.answer(entry), Vec::new());
        if let (Some(tree), Some(sfen)) = (&answer.refutation, &answer.sfen) {
            steps.push(Retracted::new(tree, sfen, 0));
            add_branches(lang, tree, 1, &mut steps);
        }
        Checked {
            name: answer.verdict.name(lang),
            game: Game::of_answer(lang, &answer),
            answer,
            steps,
        }
    };
    Ok(entries.iter().map(checked).collect())
}

impl Retracted {
    fn new(tree: &Tree, sfen: &str, depth: usize) -> Self {
        Self {
            sfen: sfen.to_owned(),
            depth,
            played: None,
            label: String::new(),
            reason: tree.reason.clone(),
            squares: tree.squares.clone(),
            omitted: tree.omitted,
        }
    }
}

fn add_branches(lang: Lang, tree: &Tree, depth: usize, steps: &mut Vec<Retracted>) {
    for branch in &tree.branches {
        steps.push(Retracted {
            played: Some(branch.last.unmove.played),
            label: lang.last_move(&branch.last),
            ..Retracted::new(&branch.before, &branch.sfen, depth)
        });
        add_branches(lang, &branch.before, depth + 1, steps);
    }
}

#[derive(Serialize)]
pub struct LastMoves {
    moves: Vec<LastMove>,
    /// `None` if the position has a static fault or is incomplete.
    summary: Option<String>,
}

#[derive(Serialize)]
struct LastMove {
    /// As `retract --json` writes it.
    predecessor: Predecessor,
    /// Its verdict for people.
    name: String,
    label: String,
}

pub fn retract(question: Question) -> Outcome<LastMoves> {
    let (analysis, entries) = question.open()?;
    let lang = analysis.options().lang;
    let retraction = analysis.retract(&entries[0])?.remove(0);
    let mut predecessors = retraction.predecessors(1);
    let labelled = |predecessor: Predecessor| LastMove {
        name: predecessor.verdict.name(lang),
        label: lang.last_move(&predecessor.last),
        predecessor,
    };
    Ok(LastMoves {
        moves: predecessors.by_ref().map(labelled).collect(),
        summary: retraction.is_position().then(|| predecessors.summary()),
    })
}
