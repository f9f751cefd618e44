//! Numbered lines, the small steps of reading one, and errors that point into it.

use super::{Expected, Mistake, ParseError};

pub(super) type Result<T, E = ParseError> = std::result::Result<T, E>;

/// A numbered line, or a row of a table that has several. Readers cut slices from its text, and a slice tells its own column.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

impl<'a> Line<'a> {
    pub fn only(text: &'a str) -> Self {
        Self { number: 1, text }
    }

    /// The lines of `text`, which may end in LF, CRLF or CR, less the fences of Markdown.
    pub fn split(text: &'a str) -> impl Iterator<Item = Self> {
        let lines = text.lines().flat_map(|line| line.split('\r'));
        let numbered = (1..).zip(lines).map(|(number, text)| Self { number, text });
        numbered.filter(|line| !line.text.starts_with("```"))
    }

    /// The text without the blank space around it.
    pub fn trimmed(self) -> &'a str {
        self.text.trim_matches(is_space)
    }

    /// The rest of this row, from the line on which its slice `at` begins.
    pub fn narrowed(self, at: &str) -> Self {
        let before = self.text.get(..offset(self.text, at)).unwrap_or_default();
        let Some(last) = before.rfind(['\n', '\r']) else {
            return self;
        };
        let breaks = before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
        Self {
            number: self.number + breaks,
            text: &self.text[last + 1..],
        }
    }

    /// An error at the start of `at`, which is a slice of this line.
    pub fn error(self, at: &str, mistake: Mistake) -> ParseError {
        let Self { number, text } = self.narrowed(at);
        let before = text.get(..offset(text, at)).unwrap_or_default();
        ParseError::at(number, before.chars().count() + 1, mistake)
    }

    /// The error for a line that is no text.
    pub fn binary(self) -> Option<ParseError> {
        Some(self.error(&self.text[self.text.find('\0')?..], Mistake::Binary))
    }

    /// An error that says what should have come in place of `at`.
    pub fn expected(self, at: &str, expected: Expected) -> ParseError {
        let found = excerpt(at);
        self.error(at, Mistake::Unexpected { expected, found })
    }
}

/// Whether `line` is blank, a `#` comment or a fence of Markdown.
pub(crate) fn is_blank(line: &str) -> bool {
    let text = line.trim_start_matches(is_space);
    text.is_empty() || is_comment(text) || text.starts_with("```")
}

/// Whether `text` begins with `#`, and is not the end of a link to our page.
pub(super) fn is_comment(text: &str) -> bool {
    text.starts_with('#') && (!text.starts_with("#sfen=") || text.trim_end().contains(is_space))
}

/// Where the slice `part` begins in `whole`, in bytes.
pub(crate) fn offset(whole: &str, part: &str) -> usize {
    part.as_ptr().addr().wrapping_sub(whole.as_ptr().addr())
}

/// Blank space, with the invisible characters that pasting and joining files leave behind.
pub(crate) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// How many characters of the user's text a message shows.
pub(crate) const SHOWN: usize = 24;

/// As much of the user's text as a message needs to show it, and whether there is more.
pub(super) fn excerpt(text: &str) -> String {
    text.chars().take(SHOWN + 1).collect()
}

/// Removes the first of `prefixes` that `text` starts with, and returns its index.
pub(crate) fn eat(text: &mut &str, prefixes: &[&str]) -> Option<usize> {
    let index = prefixes.iter().position(|p| text.starts_with(p))?;
    *text = &text[prefixes[index].len()..];
    Some(index)
}

/// Removes the first character of `text` if `read` makes something of it.
pub(super) fn eat_char<T>(text: &mut &str, read: impl FnOnce(char) -> Option<T>) -> Option<T> {
    let mut chars = text.chars();
    let value = read(chars.next()?)?;
    *text = chars.as_str();
    Some(value)
}

pub(super) fn eat_space(text: &mut &str) {
    *text = text.trim_start_matches(is_space);
}

/// Removes a number in ASCII or full-width digits. One that is too large reads as `u32::MAX`.
pub(crate) fn eat_number(text: &mut &str) -> Option<u32> {
    let mut number = eat_char(text, digit)?;
    while let Some(next) = eat_char(text, digit) {
        number = number.saturating_mul(10).saturating_add(next);
    }
    Some(number)
}

pub(super) fn digit(c: char) -> Option<u32> {
    match c {
        '０'..='９' => Some(c as u32 - '０' as u32),
        _ => c.to_digit(10),
    }
}
