//! A variant's rules as a value, for code that is not generic.

use super::{Color, Setup, Square, Variant};

/// What a reader must be told of a game: its start, and so its board and pieces, and its
/// promotion zone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    start: Setup,
    zone: u8,
}

impl Rules {
    /// The rules of `V`.
    pub fn of<V: Variant>() -> Self {
        Self {
            start: Setup::start::<V>(),
            zone: V::ZONE,
        }
    }

    /// The start of an even game.
    pub fn start(&self) -> &Setup {
        &self.start
    }

    /// Whether `setup` has this game's board.
    pub fn fits(&self, setup: &Setup) -> bool {
        (setup.files(), setup.ranks()) == (self.start.files(), self.start.ranks())
    }

    /// Whether `square` is in the promotion zone of `color`.
    pub fn in_zone(&self, color: Color, square: Square) -> bool {
        match color {
            Color::Sente => square.rank() < self.zone,
            Color::Gote => square.rank() + self.zone >= self.start.ranks(),
        }
    }
}
