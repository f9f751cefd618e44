//! A census for any variant and start.

use serde::{Deserialize, Serialize};
use serde_with::{DisplayFromStr, serde_as, skip_serializing_none};

use super::{Analysis, Finished, RunFailure};
use crate::census::{CensusError, CensusPlan, Counts, METHOD};
use crate::notation::sfen;
use crate::runs::{Driver, Part, Progress};
use crate::shogi::{Position, VariantName};
use crate::with_variant;

/// What a census counts, and how. Start from the default and set fields.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct CensusOptions {
    /// The last ply.
    pub plies: u32,
    /// Whether to count only the mates of that ply, which goes about three plies deeper.
    pub mates: bool,
    /// The most bytes to use: 2 GiB by default, and 64 MiB at least. Fewer cost time, and never correctness.
    pub memory: usize,
    /// The shard, the checkpoint and the watch.
    #[serde(skip)]
    pub driver: Driver,
}

impl Default for CensusOptions {
    fn default() -> Self {
        Self {
            plies: 0,
            mates: false,
            memory: 2 << 30,
            driver: Driver::default(),
        }
    }
}

/// A finished census. [`Voice::census`](crate::locale::Voice::census) gives it as a table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Census {
    /// The game.
    pub variant: VariantName,
    /// The position at ply 0, in SFEN.
    pub start: String,
    /// One for each ply from 0, or for the last alone if only mates were counted.
    pub rows: Vec<CensusRow>,
}

/// The figures for one ply: a line of `census --json`. The rules on repetition are ignored.
#[serde_as]
#[skip_serializing_none]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CensusRow {
    /// How many moves have been made.
    pub ply: u32,
    /// The games of that length. This and the next two are left out if only mates were counted.
    #[serde_as(as = "Option<DisplayFromStr>")]
    pub games: Option<u128>,
    /// The positions that they end on.
    #[serde_as(as = "Option<DisplayFromStr>")]
    pub positions: Option<u64>,
    /// Those of them that no shorter game ends on.
    #[serde_as(as = "Option<DisplayFromStr>")]
    pub new_positions: Option<u64>,
    /// The games that end with the side to move in check and with no legal move.
    #[serde_as(as = "DisplayFromStr")]
    pub mates: u128,
    /// The positions that those end on.
    #[serde_as(as = "DisplayFromStr")]
    pub mate_positions: u64,
}

impl Analysis {
    /// Counts the games, positions and mates at each ply from this analysis's start, on rayon's
    /// current pool.
    ///
    /// ```
    /// use shogi_reach::analysis::{Analysis, CensusOptions, Options};
    ///
    /// let mut options = CensusOptions::default();
    /// options.plies = 3;
    /// let census = Analysis::new(Options::default())?.census(&options, |_| ())?.whole().unwrap();
    /// assert_eq!((census.rows[3].games, census.rows[3].positions), (Some(25_470), Some(13_560)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn census(
        &self,
        options: &CensusOptions,
        report: impl Fn(Progress) + Sync,
    ) -> Result<Finished<Census>, RunFailure> {
        self.take_census(options, &report)
    }

    /// Not generic, so that the searches are compiled once and not into every caller.
    fn take_census(
        &self,
        options: &CensusOptions,
        report: &(dyn Fn(Progress) + Sync),
    ) -> Result<Finished<Census>, RunFailure> {
        let start = self.starts.setup(&self.options);
        let plan = CensusPlan {
            method: METHOD,
            variant: self.options.variant,
            start: sfen::write(&start),
            plies: options.plies,
            mates: options.mates,
        };
        let part = with_variant!(plan.variant, V => {
            plan.run::<V, RunFailure>(&Position::unchecked(&start), options.memory, &options.driver, report)?
        });
        Finished::of(&options.driver, part, |whole| Ok(Census::of_run(&whole)?))
    }
}

impl Census {
    pub(super) fn of_run(whole: &Part<CensusPlan>) -> Result<Self, CensusError> {
        let CensusPlan {
            method,
            variant,
            ref start,
            plies,
            mates,
        } = *whole.plan();
        let first = if mates { plies } else { 0 };
        if method != METHOD {
            return Err(CensusError::Method(method));
        } else if whole.tally().len().checked_sub(1) != Some((plies - first) as usize) {
            return Err(CensusError::Incomplete);
        }
        let row = |(counts, ply): (&Counts, u32)| CensusRow {
            ply,
            games: (!mates).then_some(counts.games),
            positions: (!mates).then_some(counts.positions),
            new_positions: (!mates).then_some(counts.new_positions),
            mates: counts.mates,
            mate_positions: counts.mate_positions,
        };
        Ok(Self {
            variant,
            start: start.clone(),
            rows: whole.tally().iter().zip(first..=plies).map(row).collect(),
        })
    }
}
