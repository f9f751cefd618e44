//! Reading and writing positions and games.
//!
//! [`Record::parse`] reads any supported form, which it tells by content. [`sfen`] reads and
//! writes a bare position, [`JapaneseMove`] a move, and [`picture`] draws a position.

pub(crate) mod bod;
mod collection;
mod csa;
mod diagram;
mod format;
pub(crate) mod japanese;
mod japanese_move;
mod jkf;
mod kif;
mod lines;
mod link;
mod list;
mod mistake;
pub mod picture;
mod record;
mod replay;
mod rules;
pub mod sfen;
mod square_list;
mod stream;
mod text;
mod usi;
mod write;
mod written;

pub use format::{Format, decode};
pub use japanese_move::JapaneseMove;
pub(crate) use lines::{Lines, RawLine};
pub use mistake::{Expected, Mistake, ParseError};
pub use record::Record;
pub(crate) use record::Turn;
pub use rules::Illegality;
pub use square_list::squares;
pub use stream::ReadError;
pub(crate) use stream::{Records, read_text};
pub(crate) use text::{is_blank, quote};
