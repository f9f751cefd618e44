//! What is found about a diagram.

use std::sync::Arc;

use num_bigint::BigUint;
use serde::Serialize;
use serde_with::{DisplayFromStr, SerializeDisplay, serde_as, skip_serializing_none};

use crate::analysis::{Answer, GameFormat, Options};
use crate::games::{Comparison, Ending, Solution};
use crate::locale::{Lang, Voice};
use crate::notation::Record;
use crate::retro::Cause;
use crate::shogi::{Handicap, Move, Square, VariantName};

/// What a composer wants to know of a problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, SerializeDisplay)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
#[cfg_attr(
    feature = "typescript",
    derive(ts_rs::TS),
    ts(rename_all = "lowercase")
)]
pub enum Soundness {
    /// There is exactly one game.
    Sound,
    /// There are two or more.
    Cooked,
    /// There is none.
    Unsolvable,
    /// The search stopped before it could tell.
    Unknown,
}

impl Soundness {
    pub(super) fn of(solution: &Solution) -> Self {
        match (u8::try_from(&solution.found), solution.complete) {
            (Ok(0), true) => Self::Unsolvable,
            (Ok(1), true) => Self::Sound,
            (Ok(0 | 1), false) => Self::Unknown,
            _ => Self::Cooked,
        }
    }
}

/// The games of one length to a diagram, with repetition rules ignored. The fields are the keys of
/// `solve --json`, and it displays as text for people.
#[serde_as]
#[skip_serializing_none]
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Solved {
    /// The diagram, with the side to move that was used. For clues, the end of game 1 or else the start.
    pub sfen: String,
    /// The length. `None` if the least was asked for, and no game was found.
    #[serialize_always]
    #[cfg_attr(feature = "typescript", ts(optional = false))]
    pub plies: Option<u32>,
    /// How many games there are, if they were all counted.
    #[serialize_always]
    #[serde_as(as = "Option<DisplayFromStr>")]
    #[cfg_attr(feature = "typescript", ts(type = "string | null", optional = false))]
    pub games: Option<BigUint>,
    /// Whether the search ran to its end.
    pub complete: bool,
    /// A few of the games.
    pub solutions: Vec<Vec<Move>>,
    /// Whether it was cancelled while it listed them. It is then not complete, but `games` is exact.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<_>", optional))]
    pub list_cut: bool,
    /// The verdict.
    pub verdict: Soundness,
    /// The result in a sentence, with what it assumes.
    pub reason: String,
    /// How many games were found before the search stopped, if it did.
    #[serde_as(as = "Option<DisplayFromStr>")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<String>"))]
    pub at_least: Option<BigUint>,
    /// The first ply, from 1, at which two games differ, if the search is complete.
    pub parting: Option<u32>,
    /// For a cook: how the other games differ from the given one, or else from the first listed.
    pub comparison: Option<Comparison>,
    /// If the least length was asked for: it is proven that no game has fewer plies than this.
    pub least_plies: Option<u32>,
    /// Why no game of any length leads to the diagram, if that was seen.
    #[cfg_attr(feature = "typescript", ts(type = "Cause", optional))]
    pub cause: Option<Cause>,
    /// The squares whose pieces were assumed never to have moved.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<_>", optional))]
    pub frozen: Vec<Square>,
    /// The game, unless it is standard shogi.
    pub variant: Option<VariantName>,
    /// The start that was used, if it is a handicap.
    pub handicap: Option<Handicap>,
    /// The listed games as the texts of files, if a format other than USI was asked for.
    pub records: Option<Vec<String>>,
    /// The positions expanded and the scenarios weighed. With several threads it varies a little.
    pub nodes: u64,
    /// Where the diagram is in the input.
    pub line: usize,
    /// The name that the source was given.
    pub file: Option<Arc<str>>,

    /// What is known of the diagram. A problem of clues has none.
    #[serde(skip)]
    pub(crate) answer: Option<Box<Answer>>,
    #[serde(skip)]
    pub(in crate::analysis) lang: Lang,
    #[serde(skip)]
    pub(in crate::analysis) listed: Vec<Record>,
    /// The start of every game.
    #[serde(skip)]
    pub(in crate::analysis) start: Record,
    #[serde(skip)]
    pub(crate) ending: Ending,
}

impl Solved {
    /// With nothing yet of the question, and no words.
    pub(in crate::analysis) fn new(
        start: Record,
        solution: Solution,
        nodes: u64,
        ending: Ending,
    ) -> Self {
        let complete = solution.complete && !solution.list_cut;
        let record = |game: &Vec<Move>| start.with_legal_moves(game.clone());
        Self {
            sfen: String::new(),
            plies: None,
            games: solution.complete.then(|| solution.found.clone()),
            complete,
            list_cut: solution.list_cut,
            verdict: Soundness::of(&solution),
            reason: String::new(),
            parting: solution.parting,
            comparison: None,
            least_plies: None,
            cause: None,
            frozen: Vec::new(),
            variant: None,
            handicap: None,
            records: None,
            nodes,
            line: 1,
            file: None,
            ending,
            answer: None,
            lang: Lang::default(),
            listed: solution.games.iter().map(record).collect(),
            start,
            at_least: (!complete).then_some(solution.found),
            solutions: solution.games,
        }
    }

    /// With its reason and its records, as `options` want them.
    pub(in crate::analysis) fn told(self, options: &Options) -> Self {
        let mut solved = self.in_voice(options.voice());
        let format = options.format.filter(|&format| format != GameFormat::Usi);
        solved.records = format.map(|format| solved.game_texts(format));
        solved
    }

    /// Whether all that was asked for is known: the whole count, or a cook and enough of its games.
    pub fn is_settled(&self) -> bool {
        self.complete || matches!(self.ending, Ending::Enough) && self.verdict == Soundness::Cooked
    }

    /// The same result, with its text in another voice.
    #[must_use]
    pub fn in_voice(mut self, voice: Voice) -> Self {
        (self.reason, self.lang) = (self.reason_in(voice), voice.lang);
        self
    }

    /// Legal `moves` from its start, such as an example in its [`comparison`](Self::comparison).
    pub fn game(&self, moves: &[Move]) -> Option<Record> {
        self.start.with_moves(moves).ok()
    }
}
