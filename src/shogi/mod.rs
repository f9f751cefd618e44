//! The rules of shogi, forwards and backwards, on boards up to 9x9.
//!
//! A [`Setup`] is any placement, however illegal. A [`Position`] is one that is free of static
//! [`Fault`]s; it has legal [`Move`]s and [`UnMove`]s.

pub(crate) mod attacks;
pub(crate) mod bitboard;
pub(crate) mod cpu;
pub(crate) mod fault;
mod handicap;
mod legal;
mod line;
mod moves;
mod piece;
mod position;
mod rules;
mod setup;
mod square;
mod unmoves;
mod variant;
mod variant_name;

pub(crate) use bitboard::Bitboard;
pub use fault::Fault;
pub use handicap::{Handicap, UnknownHandicap};
pub use legal::IllegalMove;
pub use moves::{InvalidMove, Move, UnMove};
pub use piece::{Color, Kind, Piece};
pub use position::Position;
pub(crate) use position::PositionKey;
pub use rules::Rules;
pub use setup::Setup;
pub use square::{InvalidSquare, Square};
pub(crate) use variant::Geometry;
pub use variant::{GoroGoro, Judkins, Minishogi, Shogi, Variant};
pub use variant_name::VariantName;
