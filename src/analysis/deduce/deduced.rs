//! What is found about some clues.

use std::fmt;

use num_bigint::BigUint;
use serde::Serialize;
use serde_with::{DisplayFromStr, serde_as, skip_serializing_none};

use crate::analysis::Solved;
use crate::clues::Clue;
use crate::locale::{Lang, Voice};

/// The games that fit some clues. It serializes as `deduce --json`, and displays as text for people.
#[skip_serializing_none]
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Deduced {
    /// The count, the verdict and the games, as for a diagram. An intended game is listed first.
    #[serde(flatten)]
    pub solved: Solved,
    /// The clues, in order.
    pub clues: Vec<Reading>,
    /// For a cook whose games are all known: single clues that leave only the intended one, the simplest first.
    pub proposals: Option<Vec<Reading>>,
    /// While a graph of mates is built: what share of that is done.
    #[serde(skip)]
    pub building: Option<f64>,
    #[serde(skip)]
    pub(crate) has_intention: bool,
}

/// A clue, and what it was taken to mean.
#[serde_as]
#[skip_serializing_none]
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[cfg_attr(
    feature = "typescript",
    derive(ts_rs::TS),
    ts(optional_fields, rename = "ClueReading")
)]
pub struct Reading {
    /// As it is typed.
    pub text: String,
    /// As a sentence.
    pub meaning: String,
    /// How many games fit the other clues, if that was asked and they were all counted.
    #[serde_as(as = "Option<DisplayFromStr>")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<String>"))]
    pub games_without: Option<BigUint>,
    /// How many were found, if that count was stopped.
    #[serde_as(as = "Option<DisplayFromStr>")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<String>"))]
    pub at_least_without: Option<BigUint>,
    /// Whether the games are known to be the same without it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<_>", optional))]
    pub needless: bool,
    /// The text in English and in Japanese. A user's own is the same in both.
    #[serde(skip)]
    spellings: [String; 2],
    #[serde(skip)]
    clue: Clue,
}

impl Reading {
    pub(super) fn new(spellings: [String; 2], clue: &Clue, lang: Lang) -> Self {
        Self {
            text: lang.spelling(&spellings),
            meaning: lang.clue(clue),
            games_without: None,
            at_least_without: None,
            needless: false,
            spellings,
            clue: clue.clone(),
        }
    }
}

impl Deduced {
    /// The same result, with its text in another voice.
    #[must_use]
    pub fn in_voice(mut self, voice: Voice) -> Self {
        for reading in self
            .clues
            .iter_mut()
            .chain(self.proposals.iter_mut().flatten())
        {
            reading.text = voice.lang.spelling(&reading.spellings);
            reading.meaning = voice.lang.clue(&reading.clue);
        }
        Self {
            solved: self.solved.in_voice(voice),
            ..self
        }
    }

    /// What the clues were taken to mean, as text for people.
    pub fn restatement(&self) -> String {
        let lang = self.solved.lang;
        let clues = (1..)
            .zip(&self.clues)
            .map(|(number, clue)| lang.reading(number, clue));
        format!(
            "{}\n{}",
            lang.mate_in(self.solved.plies.unwrap_or(0)),
            clues.collect::<String>()
        )
    }
}

impl fmt::Display for Deduced {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lang = self.solved.lang;
        write!(f, "{}\n{}", self.restatement(), self.solved)?;
        if let Some(advice) = self.advice(lang) {
            writeln!(f, "\n{advice}")?;
        }
        let mut proposals = (1..).zip(self.proposals.iter().flatten());
        proposals.try_for_each(|(number, clue)| f.write_str(&lang.reading(number, clue)))
    }
}
