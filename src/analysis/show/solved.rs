//! A solved problem as text.

use std::fmt;

use super::board::diagram;
use super::text::{moves, plies};
use crate::analysis::solve::Hindrance;
use crate::analysis::{GameFormat, Solved, Soundness};
use crate::locale::{Lang, Voice, say};
use crate::notation::Record;

impl Soundness {
    /// Its name for people.
    pub fn name(self, lang: Lang) -> String {
        let japanese = match self {
            Self::Sound => "完全",
            Self::Cooked => "余詰",
            Self::Unsolvable => "解なし",
            Self::Unknown => "不明",
        };
        lang.pick(self.to_string(), japanese.to_owned())
    }
}

impl Solved {
    /// The listed games, each with its start.
    pub fn listed(&self) -> &[Record] {
        &self.listed
    }

    /// The verdict and the reason.
    pub fn summary(&self) -> String {
        format!("{}: {}", self.verdict.name(self.answer.lang), self.reason)
    }

    /// Each listed game in UTF-8, with the summary as its comment.
    pub fn game_texts(&self, format: GameFormat) -> Vec<String> {
        self.listed
            .iter()
            .map(|game| format.write(game, &self.summary()))
            .collect()
    }

    /// All of them as the contents of one file; see [`GameFormat::file`].
    pub fn games_file(&self, format: GameFormat, extension: &str) -> Vec<u8> {
        let files: Vec<_> = self
            .listed
            .iter()
            .map(|game| format.file(game, &self.summary(), extension))
            .collect();
        files.join(format.separator().as_bytes())
    }

    pub(in crate::analysis) fn explain(
        &self,
        voice: Voice,
        hindrance: Option<&Hindrance>,
        is_cancelled: bool,
    ) -> String {
        let lang = voice.lang;
        let mut text = match hindrance {
            Some(hindrance) => self.hindered(lang, hindrance),
            None if self.complete => self.counted(lang),
            None => self.stopped(voice, is_cancelled),
        };
        if !self.frozen.is_empty() {
            let squares = lang.squares(&self.frozen);
            text += &say!(
                lang,
                " (assuming that the pieces on {squares} never moved)",
                "（{squares} の駒は不動と仮定）"
            );
        }
        text
    }

    fn hindered(&self, lang: Lang, hindrance: &Hindrance) -> String {
        match hindrance {
            Hindrance::Unreachable => {
                let why = &self.answer.reason;
                say!(
                    lang,
                    "the diagram is unreachable: {why}",
                    "実現不可能な局面。{why}"
                )
            }
            Hindrance::Parity => {
                let length = plies(lang, self.plies.unwrap_or(0) as usize);
                let side = self
                    .answer
                    .setup()
                    .map_or("", |setup| lang.side(setup.turn()));
                say!(
                    lang,
                    "the diagram has {side} to move, and no game of {length} does",
                    "図面は{side}番だが、{length}では{side}番にならない"
                )
            }
            Hindrance::Thawed(square) => {
                let square = lang.squares(&[*square]);
                say!(
                    lang,
                    "the diagram differs from the start on {square}",
                    "{square}の駒が初形と違う"
                )
            }
        }
    }

    fn counted(&self, lang: Lang) -> String {
        let Some(length) = self.plies else {
            let most = plies(lang, self.least_plies.unwrap_or(1) as usize - 1);
            return say!(
                lang,
                "no game has {most} or fewer",
                "{most}以内の手順はない"
            );
        };
        let (length, games) = (
            plies(lang, length as usize),
            self.games.clone().unwrap_or_default(),
        );
        let mut text = match self.verdict {
            Soundness::Unsolvable => say!(
                lang,
                "no game has exactly {length}",
                "ちょうど{length}の手順はない"
            ),
            Soundness::Sound => say!(
                lang,
                "one game has exactly {length}",
                "ちょうど{length}の手順は1通り"
            ),
            _ => say!(
                lang,
                "{games} games have exactly {length}",
                "ちょうど{length}の手順は{games}通り"
            ),
        };
        text.extend(
            self.least_plies
                .map(|_| say!(lang, ", and none is shorter", "で、これが最短")),
        );
        text.extend(self.parting.map(|ply| {
            say!(
                lang,
                "; they first part at ply {ply}",
                "。{ply}手目で最初に分かれる"
            )
        }));
        text
    }

    fn stopped(&self, voice: Voice, is_cancelled: bool) -> String {
        let (lang, nodes, found) = (
            voice.lang,
            self.nodes,
            self.at_least.clone().unwrap_or_default(),
        );
        let mut text = say!(
            lang,
            "stopped after {nodes} positions",
            "{nodes}局面で探索を打ち切った"
        );
        if let Some(length) = self.plies {
            let length = plies(lang, length as usize);
            text += &say!(
                lang,
                "; games of exactly {length} found so far: {found}, and there may be more",
                "。ちょうど{length}の手順はそこまでに{found}通りで、ほかにもありうる"
            );
        }
        text.extend(self.least_plies.map(|least| {
            say!(
                lang,
                "; no game has fewer than {least} plies",
                "。{least}手未満の手順はない"
            )
        }));
        text.extend((!is_cancelled).then(|| voice.raise_budget()));
        text
    }
}

impl fmt::Display for Solved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lang = self.answer.lang;
        let board = self.answer.setup().map(|setup| diagram(lang, setup, &[]));
        writeln!(
            f,
            "{}{}{}",
            self.answer.heading(),
            board.unwrap_or_default(),
            self.summary()
        )?;
        for (number, game) in (1..).zip(&self.listed) {
            let moves = moves(lang, game);
            f.write_str(&say!(
                lang,
                "game {number}: {moves}\n",
                "解{number}:\n{moves}\n"
            ))?;
        }
        f.write_str(lang.pick(
            "The count ignores the rules on repetition.\n",
            "千日手の規定は考えずに数えています。\n",
        ))
    }
}
