//! The figures for one ply.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};
use serde_with::{DisplayFromStr, serde_as};

/// Of a ply, or of a part of its positions.
#[serde_as]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Counts {
    #[serde_as(as = "DisplayFromStr")]
    pub games: u128,
    pub positions: u64,
    pub new_positions: u64,
    #[serde_as(as = "DisplayFromStr")]
    pub mates: u128,
    pub mate_positions: u64,
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        // Only a record that was tampered with could overflow.
        self.games = self.games.saturating_add(other.games);
        self.positions = self.positions.saturating_add(other.positions);
        self.new_positions = self.new_positions.saturating_add(other.new_positions);
        self.mates = self.mates.saturating_add(other.mates);
        self.mate_positions = self.mate_positions.saturating_add(other.mate_positions);
    }
}
