//! A variant's rules as a value, for code that is not generic.

use super::{Color, Kind, Setup, Shogi, Square, Variant, VariantName};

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

    /// For callers that name no game: the rules of the built-in variant with the board of `setup`.
    /// Any other board gets shogi's pieces, and a third of its ranks as the zone.
    pub(crate) fn of_board(setup: &Setup) -> Self {
        let built_in = VariantName::with_board(setup).map(VariantName::rules);
        built_in.unwrap_or_else(|| {
            let (mut start, shogi) = (
                Setup::of_size(setup.files(), setup.ranks()),
                Setup::start::<Shogi>(),
            );
            for kind in Kind::IN_HAND {
                start.set_hand(Color::Sente, kind, shogi.count(kind) as u8);
            }
            let zone = (setup.ranks() / 3).max(1);
            Self { start, zone }
        })
    }

    /// These rules if they fit `setup`. A board of another size is still read, so that whoever
    /// asked can be told which game it belongs to.
    pub(crate) fn or_those_of(&self, setup: &Setup) -> Self {
        if self.fits(setup) {
            self.clone()
        } else {
            Self::of_board(setup)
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
