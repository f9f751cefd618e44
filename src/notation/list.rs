//! A position a line: a plain list, a column of a table, or lines of JSON.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::record::Turn;
use super::text::{self, Line, Result, is_space};
use super::{Expected, Mistake, Record, usi};
use crate::shogi::{Handicap, Move, Rules};

const SEPARATORS: [char; 5] = ['\t', ',', ';', '|', '：'];
/// What a header calls the column of positions, best first.
const COLUMN_NAMES: [&str; 7] = ["sfen", "position", "局面", "usi", "fen", "link", "url"];

/// Reads one line after another, and remembers what a header said.
pub(crate) struct List {
    rules: Rules,
    open_turn: bool,
    /// The separator and the index of the positions.
    column: Option<(char, usize)>,
    /// Whether the line before gave a start, so that moves alone might continue it.
    after_start: bool,
}

impl List {
    /// With `open_turn`, an SFEN may leave out the side to move.
    pub fn new(rules: Rules, open_turn: bool) -> Self {
        Self {
            rules,
            open_turn,
            column: None,
            after_start: false,
        }
    }

    /// Reads `lines`, of which only the last is meant as a position. The others may be the title
    /// and the header of a table.
    pub fn open(&mut self, lines: &[Line]) -> Vec<Result<Record>> {
        let mut lines: Vec<_> = lines
            .iter()
            .copied()
            .filter(|&line| !is_blank(line))
            .collect();
        if let [above @ .., header, row] = &lines[..]
            && !is_attempt(*header)
            && let Some(column) = header_column(*header, *row)
        {
            self.column = Some(column);
            lines = above
                .iter()
                .copied()
                .filter(|&line| is_attempt(line))
                .chain([*row])
                .collect();
        }
        lines
            .into_iter()
            .filter_map(|line| self.read(line))
            .collect()
    }

    /// The record on `line`, unless that is blank or a comment.
    pub fn read(&mut self, line: Line) -> Option<Result<Record>> {
        if is_blank(line) {
            return None;
        } else if let Some(index) = line.text.find('\0') {
            return Some(Err(line.error(&line.text[index..], Mistake::Binary)));
        }
        let is_loose = usi::is_moves_alone(line, line.text);
        if std::mem::replace(&mut self.after_start, !is_loose) && is_loose {
            self.after_start = true;
            return Some(Err(line.error(line.trimmed(), Mistake::LooseMoves)));
        }
        Some(if let Some(row) = json_row(line) {
            let cell = usi::read_cell(line, row.sfen.get(), &self.rules, self.open_turn);
            cell.map(|record| Record {
                handicap: row.handicap.or(record.handicap),
                ..record
            })
        } else if let Some((separator, index)) = self.column {
            let cell = cells(line, separator)
                .nth(index)
                .unwrap_or(&line.text[line.text.len()..]);
            usi::read_cell(line, cell, &self.rules, self.open_turn)
        } else {
            usi::read(line, &self.rules, self.open_turn)
                .or_else(|error| self.row(line).unwrap_or(Err(error)))
        })
    }

    /// The position in a row that has no header, if `line` is one.
    fn row(&self, line: Line) -> Option<Result<Record>> {
        let (separator, index) = position_column(line)?;
        let mut cells = cells(line, separator).skip(index);
        let (cell, later): (_, Vec<_>) = (cells.next()?, cells.collect());
        // The separator may only be a space inside a position that has a mistake.
        let next = later
            .first()
            .and_then(|next| next.split(is_space).find(|word| !word.is_empty()));
        if next.is_some_and(|word| {
            word == "moves" || cell.contains("moves") && word.parse::<Move>().is_ok()
        }) {
            return None;
        } else if let Some(other) = later.iter().find(|other| usi::is_position(line, other)) {
            return Some(Err(line.error(other, Mistake::SeveralPositions)));
        }
        match usi::read_cell(line, cell, &self.rules, true) {
            Ok(record) if record.turn == Turn::Open => {
                (index > 0).then(|| Err(line.expected(&cell[cell.len()..], Expected::Turn)))
            }
            outcome => Some(outcome),
        }
    }
}

/// Whether `line` is meant as a position, a row with one, or a line of our JSON.
pub(super) fn is_meant(line: Line) -> bool {
    // A header of KIF may quote an SFEN.
    let is_row = || position_column(line).is_some_and(|(separator, _)| separator != '：');
    usi::is_position(line, line.text)
        || json_row(line).is_some()
        || !line.text.starts_with('{') && !is_kif_header(line) && is_row()
}

fn is_kif_header(line: Line) -> bool {
    (line.trimmed().split_once(['：', ':']))
        .is_some_and(|(key, _)| !key.is_ascii() && key.chars().all(char::is_alphabetic))
}

/// Blank, a comment, an empty row or the rule under a header in Markdown.
fn is_blank(line: Line) -> bool {
    let is_filler = |c| is_space(c) || SEPARATORS.contains(&c) || "-:\"".contains(c);
    text::is_blank(line.text) || line.text.chars().all(is_filler) && line.text.contains(SEPARATORS)
}

/// Whether `line` may be a position with a mistake, which must not pass for a title.
fn is_attempt(line: Line) -> bool {
    let mut words = line.text.split(|c| is_space(c) || SEPARATORS.contains(&c));
    words.any(|word| {
        word.matches('/').count() > 2 || word.parse::<Move>().is_ok() || word == "invalid"
    })
}

/// The cells of `line`. A separator inside double quotes parts nothing.
fn cells(line: Line<'_>, separator: char) -> impl Iterator<Item = &str> {
    let (mut quoted, mut at_start) = (false, true);
    line.text.split(move |c| {
        if c == '"' && (quoted || at_start) {
            // Two in a row are one inside the cell, so the second opens it again.
            (quoted, at_start) = (!quoted, true);
            return false;
        }
        at_start = c == separator || at_start && c == ' ';
        c == separator && !quoted
    })
}

/// The separator of `row`, and the first cell that is meant as a position. Any separator but a tab
/// may also be the punctuation of a note, so the one that ends the position first is taken.
fn position_column(row: Line) -> Option<(char, usize)> {
    SEPARATORS
        .into_iter()
        .filter(|&separator| row.text.contains(separator))
        .filter_map(|separator| {
            let mut cells = cells(row, separator).enumerate();
            let (index, cell) = cells.find(|(_, cell)| usi::is_position(row, cell))?;
            Some((separator, index, cell.len()))
        })
        .min_by_key(|&(separator, _, length)| (separator != '\t', length))
        .map(|(separator, index, _)| (separator, index))
}

/// Where the positions are, if `header` is that of a table whose first row is `row`.
fn header_column(header: Line, row: Line) -> Option<(char, usize)> {
    let (separator, first) = position_column(row).unwrap_or(('\n', 0));
    let names: Vec<_> = cells(header, separator)
        .map(|name| {
            name.trim_matches(|c| is_space(c) || c == '"')
                .to_lowercase()
        })
        .collect();
    let named = COLUMN_NAMES
        .iter()
        .find_map(|known| names.iter().position(|name| name == known));
    let values: Vec<_> = cells(row, separator).collect();
    let named = named.filter(|&index| {
        values
            .get(index)
            .is_some_and(|cell| usi::is_position(row, cell))
    });
    let is_header = names.len() > 1 && names.len() == values.len() && !names[first].is_empty();
    let is_alone = values
        .iter()
        .filter(|cell| usi::is_position(row, cell))
        .count()
        == 1;
    Some((
        separator,
        named.or((is_header && is_alone).then_some(first))?,
    ))
}

#[derive(Deserialize)]
struct JsonRow<'a> {
    #[serde(borrow)]
    sfen: &'a RawValue,
    handicap: Option<Handicap>,
}

fn json_row(line: Line<'_>) -> Option<JsonRow<'_>> {
    let text = line.trimmed();
    text.starts_with('{')
        .then(|| serde_json::from_str(text).ok())?
}
