//! Games to step through and to save.

use serde::Serialize;
use shogi_reach::analysis::{Answer, GameFormat, Problem, Solved};
use shogi_reach::locale::Lang;
use shogi_reach::notation::{Record, sfen};
use shogi_reach::shogi::Move;

use crate::{Outcome, Question};

#[derive(Serialize)]
pub struct Game {
    /// The start, and the position after each move.
    steps: Vec<Step>,
    summary: String,
    usi: String,
    /// The bytes of a `.kif` file.
    kif: Vec<u8>,
    csa: String,
}

#[derive(Serialize)]
struct Step {
    sfen: String,
    #[serde(rename = "move")]
    played: Option<Move>,
    label: String,
}

impl Game {
    /// `summary` is also the comment in its files.
    pub fn new(lang: Lang, game: &Record, summary: String) -> Self {
        Self {
            steps: steps(lang, game),
            usi: game.to_usi(),
            kif: GameFormat::Kif.file(game, &summary, "kif"),
            csa: GameFormat::Csa.write(game, &summary),
            summary,
        }
    }

    pub fn of_answer(lang: Lang, answer: &Answer) -> Option<Self> {
        Some(Self::new(lang, answer.game()?, answer.game_summary()?))
    }
}

#[derive(Serialize)]
pub struct Solutions {
    /// As `solve --json` writes it.
    solved: Solved,
    /// Its verdict for people.
    name: String,
    games: Vec<Game>,
}

pub fn solve(question: Question, problem: &Problem) -> Outcome<Solutions> {
    let (analysis, entries) = question.open()?;
    let (lang, solved) = (
        analysis.options().lang,
        analysis.solve_entry(&entries[0], problem)?,
    );
    let game = |game| Game::new(lang, game, solved.summary());
    Ok(Solutions {
        name: solved.verdict.name(lang),
        games: solved.listed().iter().map(game).collect(),
        solved,
    })
}

fn steps(lang: Lang, game: &Record) -> Vec<Step> {
    let moves = (game.moves().iter().zip(game.japanese_moves())).map(|(&played, japanese)| {
        let label = lang.pick(played.to_string(), japanese.to_string());
        (Some(played), label)
    });
    let step = |(setup, (played, label))| Step {
        sfen: sfen::write(&setup),
        played,
        label,
    };
    let start = (None, String::new());
    (game.positions().zip([start].into_iter().chain(moves)))
        .map(step)
        .collect()
}
