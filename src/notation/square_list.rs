//! Squares as people list them.

use super::japanese::eat_square;
use super::text::{Line, is_space};
use super::{Expected, ParseError};
use crate::shogi::Square;

/// Reads squares such as `1a,9a`, `11 91` or `１一・９一`.
///
/// ```
/// use shogi_reach::notation::squares;
/// assert_eq!(squares("7F, 34")?, squares("７六３四")?);
/// # Ok::<(), shogi_reach::notation::ParseError>(())
/// ```
pub fn squares(text: &str) -> Result<Vec<Square>, ParseError> {
    let (mut rest, mut squares) = (text, Vec::new());
    loop {
        rest = rest.trim_start_matches(|c| is_space(c) || ",;、，・".contains(c));
        if rest.is_empty() {
            return Ok(squares);
        }
        let lettered = rest.get(..2).and_then(|name| name.parse().ok());
        let square = lettered
            .inspect(|_| rest = &rest[2..])
            .or_else(|| eat_square(&mut rest, true));
        squares.push(square.ok_or_else(|| Line::only(text).expected(rest, Expected::Square))?);
    }
}
