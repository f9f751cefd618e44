//! Telling forms and encodings by content.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use serde_with::SerializeDisplay;

use super::text::Line;
use super::{csa, jkf, kif, list};

/// A way of writing a position or a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, SerializeDisplay)]
#[strum(serialize_all = "UPPERCASE")]
#[non_exhaustive]
pub enum Format {
    /// One line: SFEN, a USI command, bracket FEN or a link, alone or in a row of a table.
    Usi,
    /// A diagram in kanji, with no moves.
    Bod,
    /// Numbered moves in kanji.
    Kif,
    /// Moves in kanji as books print them.
    Ki2,
    /// The Computer Shogi Association's format.
    Csa,
    /// JSON Kifu Format.
    Jkf,
}

impl Format {
    /// The form that this line belongs to, or `None` if it could be a title or a comment. BOD,
    /// KIF and KI2 share lines.
    ///
    /// ```
    /// use shogi_reach::notation::Format;
    /// assert_eq!(Format::of_line("PI82HI"), Some(Format::Csa));
    /// assert_eq!(Format::of_line("hello world"), None);
    /// ```
    pub fn of_line(line: &str) -> Option<Self> {
        let line = Line::only(line);
        let text = line.trimmed();
        // A comment in CSA may quote any other form.
        let is_csa_comment = text.starts_with('\'') && !text.ends_with('\'');
        if text.starts_with(['#', '*']) || is_csa_comment {
            None
        } else if list::is_meant(line) {
            Some(Self::Usi)
        } else if jkf::is_meant(line) {
            Some(Self::Jkf)
        } else if csa::is_meant(line) {
            Some(Self::Csa)
        } else {
            kif::format_of(line)
        }
    }
}

/// The forms that one reader takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Family {
    Line,
    Kanji,
    Csa,
    Json,
}

impl Family {
    pub fn of(line: Line) -> Option<Self> {
        Some(match Format::of_line(line.text)? {
            Format::Usi => Self::Line,
            Format::Bod | Format::Kif | Format::Ki2 => Self::Kanji,
            Format::Csa => Self::Csa,
            Format::Jkf => Self::Json,
        })
    }
}

/// Decodes a file, by its byte order mark or else as a browser would on a Japanese site.
///
/// ```
/// assert_eq!(shogi_reach::notation::decode(b"\x95\xe0"), "歩");
/// ```
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector
        .guess(Some(b"jp"), Utf8Detection::Allow)
        .decode(bytes)
        .0
}
