//! What to try next.

use super::{Lang, Voice};
use crate::shogi::{Handicap, VariantName};

/// Something that advice may ask the user to set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Setting {
    /// The budget of a search.
    MaxNodes,
    /// Completing a diagram.
    Complete,
    /// This handicap.
    Handicap(Handicap),
    /// This variant.
    Variant(VariantName),
    /// The position after this many moves of a record.
    Ply(usize),
    /// The length of the games to find.
    Plies,
    /// Finding the least length.
    Shortest,
}

#[derive(Clone, Debug)]
pub(crate) enum Hint {
    Complete,
    /// The position has the pieces of these handicaps.
    Handicaps(Vec<Handicap>),
    NoProof,
    /// The line is above the first position, so it may be a title.
    Title,
}

impl Voice {
    pub(crate) fn setting(self, setting: Setting) -> String {
        let lang = self.lang;
        match (self.naming, setting) {
            (Some(name), _) => lang.pick(name(setting), format!(" {} ", name(setting))),
            (None, Setting::MaxNodes) => say!(lang, "the budget", "探索の上限"),
            (None, Setting::Complete) => say!(lang, "completing", "補完"),
            (None, Setting::Handicap(handicap)) => lang.pick(
                format!("the {handicap} handicap"),
                handicap.japanese().to_owned(),
            ),
            (None, Setting::Variant(variant)) => {
                lang.pick("that variant", variant.japanese()).to_owned()
            }
            (None, Setting::Plies) => say!(lang, "a length", "手数"),
            (None, Setting::Shortest) => say!(lang, "ask for the shortest", "最短"),
            (None, Setting::Ply(ply)) => say!(lang, "ply {ply}", "{ply}手目"),
        }
    }

    pub(crate) fn raise_budget(self) -> String {
        let budget = self.setting(Setting::MaxNodes);
        say!(
            self.lang,
            "; raise {budget}",
            "。{budget}を増やしてください"
        )
    }

    pub(crate) fn hint(self, hint: &Hint) -> String {
        let lang = self.lang;
        match hint {
            Hint::Complete => {
                let complete = self.setting(Setting::Complete);
                say!(
                    lang,
                    "{complete} tries the ways of supplying what is left out",
                    "{complete}を使うと、省略された玉と駒を補って調べます"
                )
                .trim_start()
                .to_owned()
            }
            Hint::Handicaps(handicaps) => {
                let names: Vec<_> = handicaps
                    .iter()
                    .map(|&handicap| self.setting(Setting::Handicap(handicap)))
                    .collect();
                let names = names.join(Lang::pick(lang, " or ", "か"));
                say!(
                    lang,
                    "these are the pieces of a handicap game; try {names}",
                    "駒の数は駒落ちと一致します。{names}を試してください"
                )
            }
            Hint::NoProof => {
                say!(
                    lang,
                    "no proof game was found",
                    "手順は見つかりませんでした"
                ) + &self.raise_budget()
            }
            Hint::Title => say!(
                lang,
                "if this line is a title, begin it with #",
                "この行が題名なら、先頭に # を付けてください"
            ),
        }
    }
}
