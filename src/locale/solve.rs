//! What is said about proof-game problems.

use super::{Lang, Voice};
use crate::analysis::{Extension, Extensions, Solved, Soundness};
use crate::games::{Comparison, Cooks, Ending};

impl Soundness {
    /// Its name for people.
    pub fn name(self, lang: Lang) -> String {
        let name = match self {
            Self::Sound => lang.pick("sound", "完全"),
            Self::Cooked => lang.pick("cooked", "余詰"),
            Self::Unsolvable => lang.pick("unsolvable", "解なし"),
            Self::Unknown => lang.pick("unknown", "不明"),
        };
        name.to_owned()
    }
}

impl Solved {
    /// The [`reason`](Self::reason) in any voice, with no new search.
    pub fn reason_in(&self, voice: Voice) -> String {
        let (lang, nodes) = (voice.lang, self.nodes);
        let stopped = || {
            say!(
                lang,
                "stopped after {nodes} positions",
                "{nodes}局面で探索を打ち切った"
            ) + &self.so_far(lang)
        };
        let mut text = match &self.ending {
            Ending::Unreachable(cause) => {
                let why = voice.cause(cause);
                say!(
                    lang,
                    "the diagram is unreachable: {why}",
                    "実現不可能な局面。{why}"
                )
            }
            Ending::Parity(turn) => {
                let (length, side) = (
                    lang.plies(self.plies.unwrap_or(0) as usize),
                    lang.side(*turn),
                );
                say!(
                    lang,
                    "the diagram has {side} to move, and no game of {length} does",
                    "図面は{side}番だが、{length}では{side}番にならない"
                )
            }
            Ending::Thawed(square) => {
                let square = lang.squares(&[*square]);
                say!(
                    lang,
                    "the diagram differs from the start on {square}",
                    "{square}の駒が初形と違う"
                )
            }
            Ending::Counted => self.counted(lang),
            Ending::UnderWay => {
                say!(lang, "searched {nodes} positions", "{nodes}局面を探索した")
                    + &self.so_far(lang)
            }
            Ending::Enough => {
                let (games, found) = (self.sought(lang), self.at_least.clone().unwrap_or_default());
                say!(
                    lang,
                    "stopped as asked; {games}: at least {found}",
                    "{games}は{found}通り以上。指定どおり探索を打ち切った"
                )
            }
            Ending::Cancelled => stopped(),
            Ending::OutOfBudget => stopped() + &voice.raise_budget(),
        };
        if self.list_cut {
            let listed = self.solutions.len();
            text += &say!(
                lang,
                "; the count is exact, but the list was cut short at {listed}",
                "。この数は正確だが、手順の列挙は{listed}通りで打ち切った"
            );
        }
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

    /// The games that are looked for.
    fn sought(&self, lang: Lang) -> String {
        let length = lang.plies(self.plies.unwrap_or(0) as usize);
        match self.answer {
            Some(_) => say!(lang, "games of exactly {length}", "ちょうど{length}の手順"),
            None => say!(lang, "fitting games", "条件に合う手順"),
        }
    }

    fn counted(&self, lang: Lang) -> String {
        let Some(plies) = self.plies else {
            let most = lang.plies(self.least_plies.unwrap_or(1) as usize - 1);
            return say!(
                lang,
                "no game has {most} or fewer",
                "{most}以内の手順はない"
            );
        };
        let (sought, games) = (self.sought(lang), self.games.clone().unwrap_or_default());
        let [one, several] = match self.answer {
            Some(_) => {
                ["has", "have"].map(|verb| format!("{verb} exactly {}", lang.plies(plies as usize)))
            }
            None => ["fits", "fit"].map(|verb| format!("{verb} the clues")),
        };
        let mut text = match self.verdict {
            Soundness::Unsolvable => say!(lang, "no game {one}", "{sought}はない"),
            Soundness::Sound => say!(lang, "one game {one}", "{sought}は1通り"),
            _ => say!(lang, "{games} games {several}", "{sought}は{games}通り"),
        };
        if self.least_plies.is_some() {
            text += lang.pick(", and none is shorter", "で、これが最短");
        }
        if let Some(ply) = self.parting {
            text += &say!(
                lang,
                "; they first part at ply {ply}",
                "。{ply}手目で最初に分かれる"
            );
        }
        text
    }

    fn so_far(&self, lang: Lang) -> String {
        let mut text = String::new();
        if self.plies.is_some() {
            let (games, found) = (self.sought(lang), self.at_least.clone().unwrap_or_default());
            text += &say!(
                lang,
                "; {games} found so far: {found}, and there may be more",
                "。{games}はそこまでに{found}通りで、ほかにもありうる"
            );
        }
        if let Some(least) = self.least_plies {
            text += &say!(
                lang,
                "; no game has fewer than {least} plies",
                "。{least}手未満の手順はない"
            );
        }
        text
    }
}

impl Comparison {
    /// The kinds that there are games of, each with its name and its count in words.
    pub fn kinds(&self, lang: Lang) -> Vec<(String, &Cooks)> {
        let kinds = [
            (
                lang.pick("only in the order of moves", "手順前後"),
                &self.order,
            ),
            (lang.pick("only in promoting", "成・不成"), &self.promotion),
            (
                lang.pick("in order and promoting", "手順前後と成・不成"),
                &self.order_and_promotion,
            ),
            (lang.pick("by another route", "別経路"), &self.route),
        ];
        let name = |(name, cooks): (&str, &'_ Cooks)| match (&cooks.games, &cooks.example) {
            (Some(games), _) if games.bits() > 0 => {
                Some(say!(lang, "{name}: {games}", "{name} {games}通り"))
            }
            (None, Some(_)) => Some(say!(lang, "{name}: some", "{name} あり")),
            _ => None,
        };
        kinds
            .into_iter()
            .filter_map(|kind| Some((name(kind)?, kind.1)))
            .collect()
    }
}

impl Solved {
    /// What the other games are compared with, unless they are not.
    pub fn compared_with(&self, lang: Lang) -> Option<&'static str> {
        Some(
            match self.solutions.first() == Some(&self.comparison.as_ref()?.game) {
                true => lang.pick("The others differ from game 1", "解1との違い"),
                false => lang.pick("The others differ from the given game", "作意との違い"),
            },
        )
    }
}

impl Extension {
    /// Its move in words.
    pub fn name(&self, lang: Lang) -> String {
        lang.moves_in_words(&self.step).concat()
    }

    /// One line for people.
    pub fn line(&self, lang: Lang) -> String {
        let (verdict, sfen) = (self.verdict.name(lang), &self.sfen);
        let played = lang.pick(self.played.to_string(), self.name(lang));
        format!("{verdict}: {played}\t{sfen}")
    }
}

impl Extensions {
    /// The outcome in a sentence.
    pub fn summary(&self, voice: Voice) -> String {
        let (lang, tried) = (voice.lang, self.tried);
        let (sound, unknown) = (self.count(Soundness::Sound), self.count(Soundness::Unknown));
        if self.base.verdict == Soundness::Cooked {
            return say!(
                lang,
                "the problem is cooked, and stays so after any move",
                "余詰があるので、どの手を加えても完全にならない"
            );
        } else if tried == 0 {
            let reason = self.base.reason_in(voice);
            return say!(
                lang,
                "there is no move to try: {reason}",
                "試せる手がない。{reason}"
            );
        }
        let text = say!(
            lang,
            "moves after which it is sound: {sound} of {tried}",
            "{tried}手のうち、加えて完全になる手は{sound}手"
        );
        match unknown {
            0 => text,
            _ => text + &say!(lang, "; not decided: {unknown}", "。{unknown}手は不明"),
        }
    }
}

impl Voice {
    /// What the progress of `solve` is counted in.
    pub fn solving_unit(self) -> &'static str {
        self.lang.pick("positions", "局面")
    }

    /// Why the file `name` gets none of the games of `solved`, which lists none.
    pub fn no_games_saved(self, solved: &Solved, name: &str) -> String {
        match solved.verdict {
            Soundness::Unsolvable => say!(
                self.lang,
                "no game, so {name} is not written",
                "手順がないので {name} は書き出しません"
            ),
            Soundness::Sound | Soundness::Cooked | Soundness::Unknown => say!(
                self.lang,
                "the list of games is empty, so {name} is not written",
                "列挙した手順がないので {name} は書き出しません"
            ),
        }
    }
}

impl Lang {
    /// One listed game, after its number.
    pub(crate) fn solution(self, number: usize, moves: &str) -> String {
        say!(self, "game {number}: {moves}", "解{number}:\n{moves}")
    }

    /// One way in which games differ, with an example if there is one.
    pub(crate) fn difference(self, kind: &str, example: Option<String>) -> String {
        match example {
            Some(moves) => say!(self, "- {kind}, such as {moves}", "・{kind}。例:\n{moves}"),
            None => say!(self, "- {kind}", "・{kind}"),
        }
    }

    pub(crate) fn count_goes_on(self) -> &'static str {
        self.pick(
            "two games are known; the count goes on",
            "手順が2通り見つかった。数え上げを続ける",
        )
    }

    /// What a published diagram asks for.
    pub fn stipulation(self, plies: u32) -> String {
        let length = self.plies(plies as usize);
        say!(self, "Proof game in {length}", "プルーフゲーム {length}")
    }

    pub(crate) fn repetition_is_ignored(self) -> &'static str {
        self.pick(
            "The count ignores the rules on repetition.",
            "千日手の規定は考えずに数えています。",
        )
    }
}
