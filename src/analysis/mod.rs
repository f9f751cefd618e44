//! One door to the answers about shogi: text or a position in, a serde value out, for any variant
//! and start. The command line and the bindings only pass on what this returns.
//!
//! ```
//! use shogi_reach::analysis::{Analysis, Options, Status};
//! use shogi_reach::locale::Lang;
//!
//! let mut options = Options::default();
//! options.lang = Lang::Ja;
//! let answers = Analysis::new(options)?.check("6G1k/8P/8K/9/9/9/9/9/9 w 2r2b3g4s4n4l17p");
//! assert_eq!(answers[0].verdict, Status::Unreachable);
//! assert_eq!(answers[0].reason, "最終手は▲１二歩打しかなく、打ち歩詰め");
//! # Ok::<(), shogi_reach::analysis::Invalid>(())
//! ```

mod answer;
mod bounds;
mod census;
mod check;
mod convert;
mod deduce;
mod entry;
mod estimating;
mod experimenting;
mod game_format;
mod long_run;
mod numbering;
mod options;
mod proving;
mod recall;
mod recorded;
mod retract;
mod show;
mod solve;
mod starts;

pub use answer::{Answer, Branch, Completions, Flaw, Invalid, SideVerdict, Sides, Status, Tree};
pub use bounds::{Bounds, BoundsOptions, Source, Tightness, bounds};
pub use census::{Census, CensusOptions, CensusRow};
pub use convert::{Converted, Form};
pub use deduce::{DeduceOptions, Deduced, Reading};
pub use entry::{Entry, Reader};
pub use estimating::{EstimateOptions, Estimated, estimate};
pub use experimenting::{ExperimentOptions, Experimented, experiment};
pub use game_format::GameFormat;
pub use long_run::{Finished, Merged, RunFailure, merge};
pub use numbering::{Numbering, Ranked, Ranks};
pub use options::{Options, Ply};
pub use recall::Recollection;
pub use retract::{Count, Forced, Predecessor, Predecessors, Retraction};
pub use solve::{Extension, Extensions, Problem, Solved, Soundness};

use std::io::Read;

use rayon::prelude::*;

use crate::locale::Voice;
use starts::Starts;

/// Answers questions under one set of [`Options`]. It is cheap to make, and threads can share it.
pub struct Analysis {
    options: Options,
    starts: Starts,
}

impl Analysis {
    /// Fails if the options name a start that the variant does not have.
    pub fn new(options: Options) -> Result<Self, Invalid> {
        let options = options.in_game_of_start();
        let starts = Starts::new(&options)?;
        Ok(Self { options, starts })
    }

    /// The options.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The answer for each position in `text`, in any form that is read. There is at least one.
    pub fn check(&self, text: &str) -> Vec<Answer> {
        self.answer_all(&self.read(text))
    }

    /// The answer for each entry, found in parallel.
    pub fn answer_all(&self, entries: &[Entry]) -> Vec<Answer> {
        entries.par_iter().map(|entry| self.answer(entry)).collect()
    }

    /// The positions in `text`, each with its place or else with its mistake.
    pub fn read(&self, text: &str) -> Vec<Entry> {
        entry::read(text, &self.options)
    }

    /// The same for bytes in any usual encoding, a few at a time. `file` is named in the answers.
    pub fn reader<R: Read>(&self, source: R, file: Option<&str>) -> Reader<R> {
        Reader::new(source, file, &self.options)
    }

    fn voice(&self) -> Voice {
        self.options.voice()
    }
}
