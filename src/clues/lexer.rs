//! Text as tokens, each with its place.

use std::ops::Range;

use super::tokens::{Token, VOCABULARY, Word};
use super::{Amount, Attribute, square_number};
use crate::notation::Fragment;
use crate::notation::japanese::{eat_count, eat_square};
use crate::notation::text::{eat, eat_number, is_space, offset};
use crate::shogi::Square;

/// What may head an item of a list.
const BULLETS: [&str; 6] = ["・", "･", "•", "●", "- ", "* "];
const QUOTES: [(&str, &str); 4] = [("\"", "\""), ("「", "」"), ("“", "”"), ("'", "'")];

/// `text` with each full-width sign, letter and digit in its usual form, so that columns stay as they are.
pub(super) fn narrowed(text: &str) -> String {
    let narrow = |c| match c {
        '！'..='～' => char::from((u32::from(c) - 0xfee0) as u8),
        '−' | '–' => '-',
        '〜' => '~',
        _ => c,
    };
    text.chars().map(narrow).collect()
}

/// The tokens of text that is [`narrowed`]. The last is the end.
pub(super) fn tokens(text: &str) -> Vec<(Token, Range<usize>)> {
    let (mut rest, mut tokens) = (text, Vec::<(Token, _)>::new());
    loop {
        rest = rest.trim_start_matches(|c| is_space(c) && !matches!(c, '\n' | '\r'));
        let before = tokens.last().map(|(token, _)| token);
        let is_first = matches!(before, None | Some(Token::Word(Word::Separator)));
        let is_note =
            |note: &str| is_first && !note.trim_start().starts_with(|c: char| c.is_ascii_digit());
        if rest.starts_with("//")
            || rest.starts_with('※')
            || rest.strip_prefix('#').is_some_and(is_note)
        {
            rest = rest.trim_start_matches(|c| !matches!(c, '\n' | '\r'));
            continue;
        } else if is_first && eat(&mut rest, &BULLETS).is_some() {
            continue;
        }
        let first = offset(text, rest);
        let token = (quoted(&mut rest, first).or_else(|| written(&mut rest)))
            .or_else(|| number(&mut rest))
            .or_else(|| word(&mut rest))
            .unwrap_or_else(|| other(&mut rest));
        let is_end = token == Token::End;
        if token != Token::Word(Word::Pause) || before != Some(&Token::Word(Word::Colon)) {
            tokens.push((token, first..offset(text, rest)));
        }
        if is_end {
            return tokens;
        }
    }
}

fn quoted(text: &mut &str, place: usize) -> Option<Token> {
    let (open, close) = QUOTES
        .into_iter()
        .find(|(open, _)| text.starts_with(open))?;
    let (inside, rest) = text[open.len()..].split_once(close)?;
    *text = rest;
    Some(Token::Quoted(place + open.len(), inside.len()))
}

/// A move that needs no quotes. The verb in 77角打つ is left, since it is not the 打 of notation.
fn written(text: &mut &str) -> Option<Token> {
    let verbs = [
        "打つ",
        "打ち",
        "成る",
        "成り",
        "上がる",
        "引く",
        "寄る",
        "行先",
        "行き先",
    ];
    let end = verbs.iter().filter_map(|verb| text.find(verb)).min();
    let mut rest = &text[..end.unwrap_or(text.len())];
    let fragment = Fragment::eat(&mut rest).filter(Fragment::is_move)?;
    *text = &text[offset(text, rest)..];
    Some(Token::Written(fragment))
}

/// A number, a range or a square, with any word that belongs to it.
fn number(text: &mut &str) -> Option<Token> {
    let one = |text: &mut &str| match text.as_bytes() {
        &[file @ b'1'..=b'9', rank @ b'a'..=b'i', ref more @ ..]
            if !more.first().is_some_and(u8::is_ascii_alphabetic) =>
        {
            *text = &text[2..];
            Square::new(file - b'1', rank - b'a').map(|square| square_number(square).into())
        }
        [b'0'..=b'9', b'0'..=b'9', ..] => eat_number(text),
        _ => (eat_square(text, false).map(|square| square_number(square).into()))
            .or_else(|| eat_count(text)),
    };
    let low = one(text)?;
    let mut rest = *text;
    let high = (eat(&mut rest, &["-", "~"]).and_then(|_| one(&mut rest))).inspect(|_| *text = rest);
    let amount = |text: &mut &str| {
        let [least, most] =
            [low, high.unwrap_or(low)].map(|count| count.try_into().unwrap_or(u8::MAX));
        match eat(text, &["以上", "以下"]) {
            Some(0) => Amount { least, most: None },
            Some(_) => Amount {
                least: 0,
                most: Some(most),
            },
            None => Amount {
                least,
                most: Some(most),
            },
        }
    };
    let is = |attribute| Token::Is(attribute, low, high.unwrap_or(low));
    let lengths = [
        "手で詰み",
        "手で詰んだ",
        "手で詰む",
        "手詰み",
        "手詰め",
        "手詰",
    ];
    let ordinal = |text: &mut &str| {
        let suffix = text.get(..2).map(str::to_ascii_lowercase);
        matches!(suffix.as_deref(), Some("st" | "nd" | "rd" | "th")).then(|| *text = &text[2..])
    };
    Some(if high.is_none() && eat(text, &lengths).is_some() {
        Token::Length(low)
    } else if high.is_none()
        && (eat(text, &["回目の", "度目の"]).is_some() || ordinal(text).is_some())
    {
        Token::Nth(low)
    } else if let Some(suffix) = eat(text, &["手目", "筋", "段目", "段", "地点"]) {
        is([
            Attribute::Ply,
            Attribute::File,
            Attribute::Rank,
            Attribute::Rank,
            Attribute::To,
        ][suffix])
    } else if eat(text, &["回", "度"]).is_some() {
        Token::Times(amount(text))
    } else if eat(text, &["枚"]).is_some() {
        Token::Pieces(amount(text))
    } else if eat(text, &["種類", "通り"]).is_some() {
        Token::Sorts(amount(text))
    } else {
        Token::Range(low, high.unwrap_or(low))
    })
}

fn word(text: &mut &str) -> Option<Token> {
    let is_letter = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_alphabetic);
    let fits = |(_, spelling): &(_, &&str)| {
        let is_cut =
            is_letter(spelling.as_bytes().last()) && is_letter(text.as_bytes().get(spelling.len()));
        (text.get(..spelling.len())).is_some_and(|start| start.eq_ignore_ascii_case(spelling))
            && !is_cut
    };
    let spellings = (VOCABULARY.iter())
        .flat_map(|(token, spellings)| spellings.iter().map(move |spelling| (token, spelling)));
    let (token, spelling) = spellings
        .filter(fits)
        .max_by_key(|(_, spelling)| spelling.len())?;
    *text = &text[spelling.len()..];
    Some(token.clone())
}

fn other(text: &mut &str) -> Token {
    let mut chars = text.chars();
    let token = match chars.next() {
        None => Token::End,
        Some(sign) if "(){}@^+-.#".contains(sign) => Token::Sign(sign),
        Some(_) => Token::Unknown,
    };
    *text = chars.as_str();
    token
}
