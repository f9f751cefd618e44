//! Clues as plain sentences, so that a composer sees what was understood.

mod english;
mod japanese;

use super::{Lang, Voice};
use crate::analysis::{Deduced, Reading};
use crate::clues::{Amount, Clue, MOST_RIVALS, numbered_square};

impl Lang {
    pub(crate) fn clue(self, clue: &Clue) -> String {
        match self {
            Self::En => english::sentence(clue),
            Self::Ja => japanese::sentence(clue),
        }
    }

    /// Of a clue that can be typed in either language.
    pub(crate) fn spelling(self, [english, japanese]: &[String; 2]) -> String {
        self.pick(english, japanese).clone()
    }

    /// What every game must be.
    pub(crate) fn mate_in(self, plies: u32) -> String {
        let side = self.side(crate::clues::mover(plies as u8));
        say!(
            self,
            "At ply {plies}, {side} gives mate.",
            "{plies}手目に{side}が詰ます。"
        )
    }

    /// A clue under its number, with what it means and what it is worth.
    pub(crate) fn reading(self, number: usize, reading: &Reading) -> String {
        let (text, meaning) = (super::plain_text(&reading.text), &reading.meaning);
        let worth = reading
            .worth(self)
            .map_or(String::new(), |worth| format!("    {worth}\n"));
        format!("{number:>2}. {text}\n    {meaning}\n{worth}")
    }

    /// A square as it is numbered, or any other number as it stands.
    fn numbered(self, number: u8) -> String {
        let square = numbered_square(number).filter(|_| self == Self::Ja);
        square.map_or(number.to_string(), crate::notation::japanese::square)
    }

    /// With the Japanese word for what is counted.
    fn amount(self, Amount { least, most }: Amount, unit: &str) -> String {
        match most {
            None => say!(self, "at least {least}", "{least}{unit}以上"),
            Some(most) if most == least => say!(self, "exactly {least}", "ちょうど{least}{unit}"),
            Some(most) if least == 0 => say!(self, "at most {most}", "{most}{unit}以下"),
            Some(most) => say!(self, "{least} to {most}", "{least}〜{most}{unit}"),
        }
    }
}

impl Reading {
    /// How many games there are without this clue, if that was asked.
    pub fn worth(&self, lang: Lang) -> Option<String> {
        Some(match (&self.games_without, &self.at_least_without) {
            (Some(_), _) if self.needless => say!(
                lang,
                "Needless: the games are the same without it.",
                "不要: この条件がなくても手順は変わらない。"
            ),
            (Some(games), _) => say!(
                lang,
                "Games without it: {games}.",
                "この条件がないと{games}通り。"
            ),
            (None, Some(games)) => say!(
                lang,
                "Games without it: at least {games}; the search was stopped.",
                "この条件がないと{games}通り以上（探索を打ち切った）。"
            ),
            (None, None) => return None,
        })
    }
}

impl Deduced {
    /// What heads the proposals or stands in their place, if there is an intended game.
    pub fn advice(&self, lang: Lang) -> Option<String> {
        let games = self.solved.games.as_ref().filter(|_| self.has_intention);
        Some(match (&self.proposals, games) {
            _ if !self.has_intention => return None,
            (Some(proposals), _) if proposals.is_empty() => say!(
                lang,
                "No simple clue leaves only the intended game.",
                "作意だけを残せる簡単な条件は見つからない。"
            ),
            (Some(_), _) => say!(
                lang,
                "Any one of these clues leaves only the intended game:",
                "次のどれか一つを加えると、作意だけが残る:"
            ),
            (None, Some(games)) if *games == 1u8.into() => {
                say!(lang, "That is the intended game.", "作意どおり。")
            }
            (None, Some(_)) => say!(
                lang,
                "Clues are proposed only for up to {MOST_RIVALS} games; add one first.",
                "条件を提案できるのは{MOST_RIVALS}通りまで。先に条件を加えてください。"
            ),
            (None, None) => say!(
                lang,
                "No clue is proposed, since not all the games are known.",
                "手順を数え終えていないので、条件は提案できない。"
            ),
        })
    }
}

impl Voice {
    /// What a terminal is told before clues are read from it.
    pub fn clues_prompt(self) -> &'static str {
        match cfg!(windows) {
            true => self.lang.pick(
                "Type the clues, and then Ctrl-Z and Enter.",
                "条件を入力し、最後に Ctrl-Z と Enter を押してください。",
            ),
            false => self.lang.pick(
                "Type the clues, and then Ctrl-D.",
                "条件を入力し、最後に Ctrl-D を押してください。",
            ),
        }
    }

    /// A `cause` that lies in the intended game.
    pub fn in_intention(self, cause: &str) -> String {
        say!(
            self.lang,
            "in the intended game, {cause}",
            "作意の誤り: {cause}"
        )
    }

    /// What is said while the graph for `plies` is built.
    pub fn building_graph(self, plies: u32) -> String {
        say!(
            self.lang,
            "Finding all the mates in {plies} plies. This takes some minutes, and only the first time.",
            "{plies}手で詰む手順をすべて求めています。数分かかりますが、初回だけです。"
        )
    }
}
