//! BOD: a diagram in kanji, alone or at the head of a KIF or KI2 record.

use std::fmt::Write;

use super::Expected;
use super::diagram::{self, Row};
use super::japanese::{self, eat_count, eat_piece};
use super::text::{Line, Result, eat, eat_space, is_space};
use crate::shogi::{Color, Piece, Setup, Square};

/// Reads rank number `rank`, from 1, which is written as `| ・v玉 歩|一`.
pub(super) fn row(line: Line<'_>, rank: usize) -> Result<Row<'_>> {
    const BARS: [&str; 3] = ["|", "｜", "│"];
    let (at, mut squares) = (line.trimmed(), Vec::new());
    let mut rest = at;
    eat(&mut rest, &BARS);
    loop {
        eat_space(&mut rest);
        if rest.is_empty() || eat(&mut rest, &BARS).is_some() {
            break;
        } else if eat(&mut rest, &["・", "･", "·", "."]).is_some() {
            squares.push(None);
            continue;
        }
        let gote = eat(&mut rest, &["^", "*", "v", "V", "ｖ"]).is_some_and(|mark| mark > 1);
        let piece = eat_piece(&mut rest, Color::ALL[usize::from(gote)]);
        squares.push(Some(
            piece.ok_or_else(|| line.expected(rest, Expected::PieceOrDot))?,
        ));
    }
    eat_space(&mut rest);
    let label = rest;
    if eat_count(&mut rest).is_some_and(|number| number as usize != rank) {
        return Err(line.expected(label, Expected::RankLabel(rank)));
    } else if !rest.is_empty() {
        return Err(line.expected(rest, Expected::EndOfRank));
    }
    Ok(Row { line, at, squares })
}

/// Adds the pieces listed in `text` to a hand. Returns whether it also takes all the rest.
pub(super) fn hand(line: Line, mut text: &str, color: Color, setup: &mut Setup) -> Result<bool> {
    let mut takes_rest = false;
    loop {
        text = text.trim_start_matches(|c| is_space(c) || "、，,・".contains(c));
        let at = text;
        if text.is_empty() {
            return Ok(takes_rest);
        } else if eat(&mut text, &["残り全部", "残全部", "残り駒全部", "残駒全部"]).is_some()
        {
            takes_rest = true;
        } else if eat(&mut text, &["なし", "無し", "ナシ", "無"]).is_none() {
            let piece = eat_piece(&mut text, color);
            let piece = piece.ok_or_else(|| line.expected(at, Expected::PieceInHand))?;
            let count = eat_count(&mut text).unwrap_or(1);
            eat(&mut text, &["枚"]);
            diagram::hold(setup, piece, count).map_err(|cause| line.error(at, cause))?;
        }
    }
}

/// Writes `setup`, which arose after `played` moves. A `*` stands before each `marked` piece of
/// sente's, and `V` in place of `v` before each of gote's.
pub(crate) fn write(setup: &Setup, played: u32, marked: &[Square]) -> String {
    let hand = |color| {
        let items: Vec<_> = diagram::held(setup, color)
            .map(
                |(kind, count)| match japanese::letter(Piece::new(color, kind)) {
                    letter if count == 1 => letter.to_owned(),
                    letter => format!("{letter}{}", japanese::numeral(count)),
                },
            )
            .collect();
        if items.is_empty() {
            "なし".to_owned()
        } else {
            items.join("　")
        }
    };
    let border = format!("+{}+", "---".repeat(setup.files().into()));
    let mut text = format!("後手の持駒：{}\n ", hand(Color::Gote));
    for file in (0..setup.files()).rev() {
        write!(text, " {}", japanese::file_digit(file)).ok();
    }
    writeln!(text, "\n{border}").ok();
    for rank in 0..setup.ranks() {
        text.push('|');
        for square in diagram::rank_squares(setup, rank) {
            let piece = setup.piece_at(square);
            let signs = if marked.contains(&square) {
                ['*', 'V']
            } else {
                [' ', 'v']
            };
            text.push(piece.map_or(' ', |piece| signs[piece.color() as usize]));
            text.push_str(piece.map_or("・", japanese::letter));
        }
        writeln!(text, "|{}", japanese::numeral(rank + 1)).ok();
    }
    writeln!(text, "{border}\n先手の持駒：{}", hand(Color::Sente)).ok();
    if played > 0 {
        writeln!(text, "手数＝{played}").ok();
    }
    text + ["先手番\n", "後手番\n"][setup.turn() as usize]
}
