//! A text of several records, which may be in several forms.

use super::format::Family;
use super::list::List;
use super::text::{Line, Result};
use super::{Mistake, ParseError, Record, csa, jkf, kif};
use crate::shogi::Rules;

/// Every record of `text`, or the mistake that stands in its place. With `open_turn`, an SFEN may
/// leave out the side to move.
pub(crate) fn read(text: &str, rules: &Rules, open_turn: bool) -> Vec<Result<Record>> {
    let mut lines: Vec<_> = Line::split(text).collect();
    let (mut rest, mut records) = (&mut lines[..], Vec::new());
    let mut list = List::new(rules.clone(), open_turn);
    while !rest.is_empty() {
        let first = (0..rest.len()).find_map(|index| Some((index, Family::of(rest[index])?)));
        let taken = match first {
            None => {
                records.extend(rest.iter().filter_map(|&line| list.read(line)));
                rest.len()
            }
            Some((first, Family::Line)) => {
                records.extend(list.open(&rest[..=first]));
                first + 1
            }
            Some((first, Family::Json)) => {
                records.extend(
                    rest[..first]
                        .iter()
                        .filter_map(|&line| kif::refuse_moves(line).err().map(Err)),
                );
                first + jkf::read(text, &mut rest[first..], rules, &mut records)
            }
            Some((first, family)) => {
                let end = block_end(rest, first, family);
                let read = if family == Family::Csa {
                    csa::read
                } else {
                    kif::read
                };
                records.extend(read(&rest[..end], rules));
                end
            }
        };
        rest = &mut rest[taken..];
    }
    if records.is_empty() {
        records.push(Err(ParseError::at(1, 1, Mistake::NoPosition)));
    }
    records
}

/// Where the records of `family` give way to those of another. Line `first` is one of theirs.
fn block_end(lines: &[Line], first: usize, family: Family) -> usize {
    let foreign = |index: usize| {
        let is_comment = family == Family::Csa && lines[index].trimmed().starts_with('\'');
        Family::of(lines[index]).filter(|&other| other != family && !is_comment)
    };
    let Some((next, other)) = (first..lines.len()).find_map(|index| Some((index, foreign(index)?)))
    else {
        return lines.len();
    };
    // The titles and headers just above belong to the next record, if its form has any.
    let is_own = |line: &Line| match (family, other) {
        (Family::Csa, _) => csa::is_statement(*line),
        (_, Family::Csa) => !csa::is_header(*line),
        _ => true,
    };
    (lines[..next].iter().rposition(is_own)).map_or(first, |own| own.max(first)) + 1
}
