//! A diagram that says what stands on some squares, and nothing of the others.

use crate::notation::japanese::{eat_mark, eat_name, eat_square};
use crate::notation::text::{eat, is_space};
use crate::shogi::{Color, Kind, Piece, Square};

type Squares = Vec<(Square, Option<Piece>)>;

/// The error is the rest of the text, from what cannot be read.
pub(super) fn read(text: &str) -> Result<Squares, &str> {
    let text = text.trim_matches(is_space);
    let squares = if text.contains('/') {
        ranks(text)?
    } else {
        list(text)?
    };
    if squares.is_empty() {
        Err(text)
    } else {
        Ok(squares)
    }
}

/// As in `▲58玉 △57金 59空`.
fn list(mut text: &str) -> Result<Squares, &str> {
    let mut squares = Squares::new();
    while !text.is_empty() {
        let (item, color) = (text, eat_mark(&mut text));
        let square = eat_square(&mut text, color.is_some()).ok_or(item)?;
        let piece = match color {
            None => eat(&mut text, &["空"]).map(|_| None),
            Some(Color::Sente) => eat_name(&mut text).map(Some),
            Some(Color::Gote) => eat_name(&mut text).map(|piece| Some(piece.turned())),
        };
        let is_new = squares.iter().all(|(other, _)| *other != square);
        squares.push((square, piece.filter(|_| is_new).ok_or(item)?));
        text = text.trim_start_matches(|c| is_space(c) || "、,・".contains(c));
    }
    Ok(squares)
}

/// As in `???1k1*/*/*/*/*/*/*/*/*`.
fn ranks(text: &str) -> Result<Squares, &str> {
    let mut squares = Squares::new();
    if text.split('/').count() != 9 {
        return Err(text);
    }
    for (rank, whole) in (0..).zip(text.split('/')) {
        let (mut files, mut rest) = ((0..9).rev(), whole);
        while !rest.is_empty() && rest != "*" {
            let (item, is_promoted) = (rest, eat(&mut rest, &["+"]).is_some());
            let mut chars = rest.chars();
            let (width, content) = match chars.next().ok_or(item)? {
                '?' if !is_promoted => (1, None),
                digit @ '1'..='9' if !is_promoted => (digit as u8 - b'0', Some(None)),
                letter => {
                    let kind = Kind::from_letter(letter.to_ascii_uppercase()).ok_or(item)?;
                    let piece = Piece::new(Color::ALL[usize::from(letter.is_lowercase())], kind);
                    (
                        1,
                        Some(Some(if is_promoted {
                            piece.promoted().ok_or(item)?
                        } else {
                            piece
                        })),
                    )
                }
            };
            for _ in 0..width {
                let square = files
                    .next()
                    .and_then(|file| Square::new(file, rank))
                    .ok_or(item)?;
                squares.extend(content.map(|content| (square, content)));
            }
            rest = chars.as_str();
        }
        if rest.is_empty() && files.next().is_some() {
            return Err(whole);
        }
    }
    Ok(squares)
}
