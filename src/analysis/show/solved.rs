//! A solved problem as text, and its games as files.

use std::fmt;
use std::io::{self, Write};

use crate::analysis::{GameFormat, Solved};
use crate::notation::Record;

impl Solved {
    /// The listed games, each with its start.
    pub fn listed(&self) -> &[Record] {
        &self.listed
    }

    /// The verdict and the reason.
    pub fn summary(&self) -> String {
        format!("{}: {}", self.verdict.name(self.lang), self.reason)
    }

    /// For a cook whose count goes on: the verdict, and the two games that show it.
    pub fn early_verdict(&self) -> String {
        let lang = self.lang;
        let games = (1..=2)
            .zip(&self.listed)
            .map(|(number, game)| lang.solution(number, &lang.game(game)) + "\n");
        format!(
            "{}: {}\n{}",
            self.verdict.name(lang),
            lang.count_goes_on(),
            games.collect::<String>()
        )
    }

    /// Each listed game in UTF-8, with the summary as its comment.
    pub fn game_texts(&self, format: GameFormat) -> Vec<String> {
        self.each_game_text(format).collect()
    }

    /// The same one at a time, as ten thousand can take more memory than the search.
    pub fn each_game_text(&self, format: GameFormat) -> impl Iterator<Item = String> {
        let summary = self.summary();
        (self.listed.iter()).map(move |game| format.write(game, &summary))
    }

    /// All of them as the contents of one file; see [`GameFormat::write_games`].
    pub fn games_file(&self, format: GameFormat, extension: &str) -> Vec<u8> {
        let mut file = Vec::new();
        (self.write_games(&mut file, format, extension)).expect("a vector takes any bytes");
        file
    }

    /// Writes that file to `out`, one game at a time.
    pub fn write_games(
        &self,
        out: &mut dyn Write,
        format: GameFormat,
        extension: &str,
    ) -> io::Result<()> {
        format.write_games(out, &self.listed, &self.summary(), extension)
    }
}

impl fmt::Display for Solved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lang = self.lang;
        if let Some(answer) = &self.answer {
            let board = answer.setup().map(|setup| lang.diagram(setup, &[]));
            write!(f, "{}{}", answer.heading(), board.unwrap_or_default())?;
        }
        writeln!(f, "{}", self.summary())?;
        for (number, game) in (1..).zip(&self.listed) {
            writeln!(f, "{}", lang.solution(number, &lang.game(game)))?;
        }
        if let (Some(comparison), Some(heading)) = (&self.comparison, self.compared_with(lang)) {
            writeln!(f, "{heading}:")?;
            for (kind, cooks) in comparison.kinds(lang) {
                let example = cooks.example.as_ref().and_then(|moves| self.game(moves));
                writeln!(
                    f,
                    "{}",
                    lang.difference(&kind, example.map(|game| lang.game(&game)))
                )?;
            }
        }
        writeln!(f, "{}", lang.repetition_is_ignored())
    }
}
