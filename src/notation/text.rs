//! Numbered lines, the small steps of reading one, and errors that point into it.

use super::{Expected, Mistake, ParseError};

pub(super) type Result<T, E = ParseError> = std::result::Result<T, E>;

/// A numbered line. Readers cut slices from its text, and a slice tells its own column.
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

    /// An error at the start of `at`, which is a slice of this line.
    pub fn error(self, at: &str, mistake: Mistake) -> ParseError {
        let before = self.text.get(..offset(self.text, at)).unwrap_or_default();
        ParseError::at(self.number, before.chars().count() + 1, mistake)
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
    text.is_empty() || text.starts_with('#') || text.starts_with("```")
}

/// Where the slice `part` begins in `whole`, in bytes.
pub(super) fn offset(whole: &str, part: &str) -> usize {
    part.as_ptr().addr().wrapping_sub(whole.as_ptr().addr())
}

/// Blank space, with the invisible characters that pasting and joining files leave behind.
pub(super) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// How many characters of the user's text a message shows.
const SHOWN: usize = 24;

/// As much of the user's text as [`quote`] needs.
pub(super) fn excerpt(text: &str) -> String {
    text.chars().take(SHOWN + 1).collect()
}

/// The start of the user's text, made safe to show in a message.
pub(crate) fn quote(text: &str) -> String {
    if text.is_empty() {
        return "nothing".to_owned();
    }
    let shown: String = text.chars().take(SHOWN).collect();
    let more = if shown.len() < text.len() { "..." } else { "" };
    format!("{shown:?}{more}")
}

/// Removes the first of `prefixes` that `text` starts with, and returns its index.
pub(super) fn eat(text: &mut &str, prefixes: &[&str]) -> Option<usize> {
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
pub(super) fn eat_number(text: &mut &str) -> Option<u32> {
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
