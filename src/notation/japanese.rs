//! Pieces, numbers and moves in kanji.

use super::Expected;
use super::diagram;
use super::text::{Line, Result, digit, eat, eat_char, eat_number, eat_space};
use super::written::{Clue, Origin, Written, is_pass};
use crate::shogi::{Color, Piece, Square};

/// Each piece in one character, by [`Piece::index`]. Golds and kings do not promote.
const LETTERS: [&str; 15] = [
    "歩", "香", "桂", "銀", "金", "角", "飛", "玉", "と", "杏", "圭", "全", "", "馬", "龍",
];
const NUMERALS: [&str; 10] = ["一", "二", "三", "四", "五", "六", "七", "八", "九", "十"];

pub(super) fn letter(piece: Piece) -> &'static str {
    LETTERS[piece.index() % 16]
}

/// The name of `piece` in a move.
pub(crate) fn name(piece: Piece) -> &'static str {
    match letter(piece) {
        "杏" => "成香",
        "圭" => "成桂",
        "全" => "成銀",
        other => other,
    }
}

/// A number from 1 in kanji, or in digits past 19.
pub(crate) fn numeral(number: u8) -> String {
    match usize::from(number) {
        n @ 1..=10 => NUMERALS[n - 1].to_owned(),
        n @ 11..=19 => format!("十{}", NUMERALS[n - 11]),
        n => n.to_string(),
    }
}

/// The full-width digit of a file counted from 0.
pub(super) fn file_digit(file: u8) -> char {
    ('１'..='９').nth(file.into()).unwrap_or('?')
}

/// A square as ７六.
pub(crate) fn square(square: Square) -> String {
    format!(
        "{}{}",
        file_digit(square.file()),
        numeral(square.rank() + 1)
    )
}

pub(super) fn eat_piece(text: &mut &str, color: Color) -> Option<Piece> {
    const OTHER_NAMES: [&str; 7] = ["成香", "成桂", "成銀", "成歩", "王", "竜", "个"];
    let index = match eat(text, &OTHER_NAMES) {
        Some(other) => [9, 10, 11, 8, 7, 14, 8][other],
        None => eat_char(text, |c| {
            LETTERS.iter().position(|name| name.starts_with(c))
        })?,
    };
    Some(Piece::of_face(color, index))
}

/// Removes a number below 100 in kanji, or any in digits.
pub(crate) fn eat_count(text: &mut &str) -> Option<u32> {
    let units = |text: &mut &str| eat(text, &NUMERALS[..9]).map(|index| index as u32 + 1);
    let first = units(text);
    match eat(text, &["十"]) {
        Some(_) => Some(first.unwrap_or(1) * 10 + units(text).unwrap_or(0)),
        None => first.or_else(|| eat_number(text)),
    }
}

/// Removes the mark that says whose move it is.
pub(crate) fn eat_mark(text: &mut &str) -> Option<Color> {
    eat(text, &["▲", "△", "▼", "▽", "☗", "☖", "⛊", "⛉"]).map(|index| Color::ALL[index % 2])
}

/// Removes a square. Old books give the file in kanji too, which only a mark tells from a word.
pub(crate) fn eat_square(text: &mut &str, after_mark: bool) -> Option<Square> {
    let kanji = |text: &mut &str| eat(text, &NUMERALS).map(|index| index as u32 + 1);
    let mut rest = *text;
    let file = eat_char(&mut rest, digit).or_else(|| kanji(&mut rest).filter(|_| after_mark))?;
    let square = diagram::square(
        file,
        kanji(&mut rest).or_else(|| eat_char(&mut rest, digit))?,
    )?;
    *text = rest;
    Some(square)
}

/// Whether `text` begins as a move does: with a square or 同, after any mark.
pub(super) fn begins_move(mut text: &str) -> bool {
    let marked = eat_mark(&mut text).is_some();
    eat_space(&mut text);
    eat_square(&mut text, marked).is_some() || text.starts_with(['同', '仝'])
}

/// Whether `text` begins with a pass, after any mark.
pub(super) fn begins_pass(mut text: &str) -> bool {
    eat_mark(&mut text);
    eat_space(&mut text);
    (text.split(|c: char| !c.is_alphanumeric()).next()).is_some_and(is_pass)
}

/// The clues by `Clue as usize`, and then other words for the last two.
pub(super) const CLUES: [&str; 9] = ["左", "右", "直", "上", "寄", "引", "下", "行", "入"];

/// Names that a move may spell out. In a diagram or a hand each would be two pieces.
const LONG_NAMES: [(&str, &str); 8] = [
    ("香車", "香"),
    ("桂馬", "桂"),
    ("飛車", "飛"),
    ("と金", "と"),
    ("龍王", "龍"),
    ("竜王", "龍"),
    ("龍馬", "馬"),
    ("竜馬", "馬"),
];

/// Removes the name of a piece in a move, and gives it as sente's.
pub(crate) fn eat_name(text: &mut &str) -> Option<Piece> {
    match LONG_NAMES
        .iter()
        .find(|(name, _)| eat(text, &[name]).is_some())
    {
        Some(&(_, short)) => eat_piece(&mut { short }, Color::Sente),
        None => eat_piece(text, Color::Sente),
    }
}

pub(super) fn eat_same(text: &mut &str) -> bool {
    eat(text, &["同じく", "同", "仝"]).is_some()
}

pub(super) fn eat_clue(text: &mut &str) -> Option<Clue> {
    use Clue::*;
    let clues = [
        Left, Right, Straight, Forward, Sideways, Back, Back, Forward, Forward,
    ];
    eat(text, &CLUES).map(|index| clues[index])
}

/// Removes the word that says whether a move promotes.
pub(super) fn eat_promotion(text: &mut &str) -> Option<bool> {
    eat(text, &["不成", "生", "成らず", "ナラズ", "成", "ナル"]).map(|index| index >= 4)
}

/// Removes a move such as `７六歩(77)`, `△同　銀左不成`, `▲55角打` or `同成`.
pub(super) fn eat_move(line: Line, text: &mut &str) -> Result<Written> {
    let color = eat_mark(text);
    eat_space(text);
    let to = eat_square(text, color.is_some());
    let same = eat_same(text);
    if to.is_none() && !same {
        return Err(line.expected(text, Expected::JapaneseMove));
    }
    eat_space(text);
    let piece = eat_name(text);
    if piece.is_none() && !(same && eat_promotion(&mut { *text }).is_some()) {
        return Err(line.expected(text, Expected::Piece));
    }
    let mut written = Written {
        color,
        piece,
        ..Written::new(Origin::Unstated, to)
    };
    written.clues.extend(std::iter::from_fn(|| eat_clue(text)));
    written.promote = eat_promotion(text);
    if written.promote.is_none() && eat(text, &["打", "合"]) == Some(0) {
        written.from = Origin::Hand;
    }
    let mut rest = *text;
    eat_space(&mut rest);
    // A time such as (12:34/00:12:34) or a remark such as （第１図） also stands in brackets.
    if eat(&mut rest, &["(", "（"]).is_some()
        && rest.starts_with(|c| digit(c).is_some())
        && !is_time(rest)
        && !is_remark(rest)
    {
        let at = rest;
        let from = match eat(&mut rest, &["00"]) {
            Some(_) => Some(Origin::Hand),
            None => eat_square(&mut rest, false)
                .filter(|_| written.from != Origin::Hand)
                .map(Origin::Square),
        };
        let from = from.filter(|_| eat(&mut rest, &[")", "）"]).is_some());
        written.from = from.ok_or_else(|| line.expected(at, Expected::Origin))?;
        *text = rest;
    }
    Ok(written)
}

/// Whether `text` is a number and then a word, as in （1図） or （15分）.
fn is_remark(mut text: &str) -> bool {
    eat_number(&mut text);
    text.starts_with(['図', '分', '秒', '時', '手'])
}

/// Whether `text`, which follows an opening bracket, is a time.
pub(super) fn is_time(mut text: &str) -> bool {
    eat_space(&mut text);
    eat_number(&mut text).is_some() && text.starts_with([':', '：'])
}
