//! The result of each deal, and the one string in which a record stores them all.

use std::{fmt, str::FromStr};

use serde::Serialize;
use serde_with::{DeserializeFromStr, SerializeDisplay};

use crate::solitaire::Verdict;
use crate::solitaire::position::MAX_ROWS;

/// One deal of an experiment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct DealResult {
    /// Its number in the series.
    pub deal: u64,
    /// Whether it can be won.
    pub verdict: Verdict,
    /// As in [`Answer::max_empty`](crate::solitaire::Answer::max_empty).
    pub max_empty: Option<u8>,
    /// The length of the solution, or 0.
    pub moves: u64,
    /// The states expanded.
    pub states: u64,
}

/// Its fields as a line of CSV: `deal,verdict,max_empty,moves,states`.
impl fmt::Display for DealResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{},", self.deal, self.verdict)?;
        self.max_empty.map_or(Ok(()), |rows| write!(f, "{rows}"))?;
        write!(f, ",{},{}", self.moves, self.states)
    }
}

impl DealResult {
    fn read(entry: &str) -> Option<Self> {
        let mut fields = entry.strip_suffix(';')?.split(',');
        let result = Self {
            deal: fields.next()?.parse().ok()?,
            verdict: fields.next()?.parse().ok()?,
            max_empty: match fields.next()? {
                "" => None,
                rows => Some(rows.parse().ok().filter(|&rows| rows <= MAX_ROWS as u8)?),
            },
            moves: fields.next()?.parse().ok()?,
            states: fields.next()?.parse().ok()?,
        };
        fields.next().is_none().then_some(result)
    }
}

/// Stored with `;` after each deal. One string is far cheaper to save every few seconds than a
/// million objects.
#[derive(Clone, Debug, Default, PartialEq, Eq, SerializeDisplay, DeserializeFromStr)]
pub(super) struct List(pub Vec<DealResult>);

impl fmt::Display for List {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|result| write!(f, "{result};"))
    }
}

impl FromStr for List {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let read = |(number, entry): (u64, &str)| {
            DealResult::read(entry).ok_or_else(|| {
                let start: String = entry.chars().take(40).collect();
                format!("entry {number} of the list of deals, {start:?}, is not a result")
            })
        };
        let entries = (1..).zip(text.split_inclusive(';'));
        entries.map(read).collect::<Result<_, _>>().map(Self)
    }
}
