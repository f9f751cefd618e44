//! Reading KIF, KI2 and BOD. They share their headers and diagrams, so one reader takes all three.

mod lines;
mod opening;
mod split;

use super::japanese::{begins_move, eat_mark, eat_move};
use super::replay::Replay;
use super::text::{Line, Result, digit, eat, eat_number, is_space};
use super::{Expected, Format, Mistake, Record, bod};
use crate::shogi::{Move, Rules};
pub(super) use lines::tells_of_foul;
use lines::{Content, Lines};

pub(super) fn format_of(line: Line) -> Option<Format> {
    match lines::classify(line)? {
        Content::Hand(..) => Some(Format::Bod),
        Content::Rank if bod::row(line, 1).is_ok_and(|row| row.squares.len() > 1) => {
            Some(Format::Bod)
        }
        Content::Heading | Content::Header("手合割", _) => Some(Format::Kif),
        Content::Numbered(_, mut text) => eat_move(line, &mut text).ok().and(Some(Format::Kif)),
        Content::Moves => eat_move(line, &mut line.trimmed())
            .ok()
            .and(Some(Format::Ki2)),
        _ => None,
    }
}

pub(super) fn read(lines: &[Line], rules: &Rules) -> Vec<Result<Record>> {
    let mut records = Vec::new();
    for lines in split::records(lines) {
        let is_play = |(_, content): &(Line, Content)| {
            matches!(
                content,
                Content::Heading | Content::Numbered(..) | Content::Moves
            )
        };
        let (head, play) = lines.split_at(lines.iter().position(is_play).unwrap_or(lines.len()));
        let whole = record(head, play, rules);
        // A diagram and then headers and moves are one record or two. The moves tell which.
        let apart = split::after_diagram(head)
            .filter(|&(_, begins)| begins || whole.is_err())
            .and_then(|(cut, _)| {
                let (diagram, game) = (
                    record(&head[..cut], &[], rules),
                    record(&head[cut..], play, rules).ok()?,
                );
                let is_its_start = diagram
                    .as_ref()
                    .is_ok_and(|diagram| diagram.start.pieces().eq(game.start.pieces()));
                (!game.moves.is_empty() && !is_its_start).then_some([diagram, Ok(game)])
            });
        match apart {
            Some(both) => records.extend(both),
            None => records.push(whole),
        }
        // A mistake in what is left over does not cost the record before it.
        let skipped = lines
            .iter()
            .filter(|(_, content)| split::is_heading(content));
        let stray = skipped.filter_map(|&(line, content)| match content {
            Content::Header(key, _) if key.chars().all(char::is_alphabetic) => None,
            _ => refuse_moves(line).err(),
        });
        if records.last().is_some_and(Result::is_ok) {
            records.extend(stray.take(1).map(Err));
        }
    }
    records
}

/// Titles and remarks are skipped, but not a line that may be part of a record in another form or
/// encoding.
pub(super) fn refuse_moves(line: Line) -> Result<()> {
    let text = line.trimmed();
    let is_csa_move = matches!(text.as_bytes(), [b'+' | b'-', a, b, c, d, ..] if [a, b, c, d].iter().all(|byte| byte.is_ascii_digit()));
    let is_origin = |part: &[u8]| matches!(part, [b'(', b'1'..=b'9', b'1'..=b'9', b')']);
    let mut rest = text;
    let is_numbered = eat_number(&mut rest).is_some() && rest.starts_with([' ', '.']);
    let is_western = |word: &str| {
        word.parse::<Move>().is_ok()
            || matches!(
                word.as_bytes(),
                [.., b'A'..=b'Z', b'-' | b'x' | b'*', b'1'..=b'9', _]
            )
    };
    if text.starts_with(['#', '*']) {
        Ok(())
    } else if usize::from(is_numbered) + text.matches(is_garbled).count() > 1 {
        Err(line.error(text, Mistake::Undecodable))
    } else if is_csa_move
        || is_numbered
            && (text.as_bytes().windows(4).any(is_origin) || rest.split(is_space).any(is_western))
    {
        Err(line.expected(text, Expected::HeaderDiagramOrMove))
    } else {
        Ok(())
    }
}

/// What bytes become when they are decoded in the wrong encoding.
fn is_garbled(c: char) -> bool {
    matches!(c, char::REPLACEMENT_CHARACTER | '\u{80}'..='\u{9f}')
}

fn record(head: &Lines, play: &Lines, rules: &Rules) -> Result<Record> {
    let mut replay = opening::read(head, play, rules)?;
    let reading = game(play, &mut replay);
    replay.finish(reading)
}

fn game(play: &Lines, replay: &mut Replay) -> Result<()> {
    let mut over = false;
    for &(line, content) in play {
        let text = line.trimmed();
        match content {
            Content::Numbered(..) | Content::Moves if over => {
                return Err(line.error(text, Mistake::MoveAfterEnd));
            }
            Content::Numbered(found, _) if found != replay.due() => {
                let due = replay.due();
                return Err(line.error(text, Mistake::MoveNumber { due, found }));
            }
            Content::Numbered(_, rest) => over = moves(line, rest, replay)?,
            Content::Moves => over = moves(line, text, replay)?,
            Content::Foul => replay.declares_foul = true,
            Content::Heading => {}
            Content::Header(key, _) if key.chars().all(char::is_alphabetic) => {
                replay.declares_foul |= tells_of_foul(text)
            }
            Content::Text | Content::Header(..) if over => {}
            _ if matches!(content, Content::End | Content::Variation)
                || lines::is_other_ending(text, replay.due()) =>
            {
                over = true;
                replay.declares_foul |= tells_of_foul(text);
            }
            _ => return Err(line.expected(text, Expected::MoveOrEnding)),
        }
    }
    Ok(())
}

/// Plays the moves in `text`. Returns whether the line also ends the game.
fn moves(line: Line, mut text: &str, replay: &mut Replay) -> Result<bool> {
    while !text.is_empty() {
        if text.starts_with("まで") || lines::is_ending(text) {
            replay.declares_foul |= tells_of_foul(text);
            // Whatever follows the ending on its line is not read, so it must not be more moves.
            let mut later = text.char_indices().map(|(at, _)| &text[at..]);
            return match later.find(|&rest| eat_mark(&mut { rest }).is_some() && begins_move(rest))
            {
                Some(rest) => Err(line.error(rest, Mistake::MoveAfterEnd)),
                None => Ok(true),
            };
        }
        let at = text;
        let written = eat_move(line, &mut text)?;
        replay.play(written, |mistake| line.error(at, mistake))?;
        skip_asides(line, &mut text, replay)?;
    }
    Ok(false)
}

/// Removes what stands between two moves: times, remarks in brackets, punctuation, a move number.
fn skip_asides(line: Line, text: &mut &str, replay: &mut Replay) -> Result<()> {
    loop {
        *text = text.trim_start_matches(|c| is_space(c) || "+、，,。．.!?！？…→".contains(c));
        let mut rest = *text;
        if eat(&mut rest, &["(", "（"]).is_some() {
            let (remark, after) = (rest.split_once([')', '）']))
                .ok_or_else(|| line.expected(rest, Expected::Time))?;
            if remark
                .trim_matches(is_space)
                .chars()
                .all(|c| digit(c).is_some())
            {
                // It could be the square that the piece leaves.
                return Err(line.expected(rest, Expected::Time));
            }
            replay.declares_foul |= tells_of_foul(remark);
            *text = after;
        } else if eat_number(&mut rest) == Some(replay.due())
            && eat_mark(&mut rest.trim_start_matches(['.', ' '])).is_some()
        {
            *text = rest;
        } else {
            return Ok(());
        }
    }
}
