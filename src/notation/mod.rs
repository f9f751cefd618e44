//! Reading and writing positions and games.
//!
//! [`Record::parse`] reads any supported form, which it tells by content. [`sfen`] reads and
//! writes a bare position, [`JapaneseMove`] a move, and [`picture`] draws a position.

// Imports point one way. `stream` and `read` use `family` to choose among the `forms`; those build
// a `record`, through `replay`; and that rests on the words and rules that all forms share.

pub(crate) mod bod;
mod codes;
mod diagram;
mod family;
mod format;
mod forms;
mod fragment;
pub(crate) mod japanese;
mod japanese_move;
mod lines;
mod mistake;
mod names;
pub mod picture;
mod prose;
mod read;
mod record;
mod replay;
mod rows;
mod rules;
pub mod sfen;
mod square_list;
mod stream;
pub(crate) mod text;
mod write;
mod written;

pub use format::Format;
pub(crate) use fragment::{Fragment, promotion};
pub use japanese_move::JapaneseMove;
pub use lines::decode;
pub(crate) use lines::{Lines, RawLine};
pub use mistake::{ClueLimit, Expected, Illegality, Mistake, ParseError};
pub use names::handicap;
pub use prose::steers_terminal;
pub use record::{Record, Terms, Turn};
pub use square_list::{square, squares};
pub use stream::ReadError;
pub(crate) use stream::{Records, read_text};
pub(crate) use text::{SHOWN, is_blank};
