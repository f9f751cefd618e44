//! A stretch of a move as Japanese notation writes it, such as 同歩, 金右 or ７七角打.

use std::fmt;

use super::japanese::{self, CLUES};
use super::japanese_move::clues;
use super::text::{eat, eat_space};
use super::written::Clue;
use crate::shogi::{Color, Geometry, Move, Piece, Position, Square, Variant};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Part {
    Square(Square),
    Same,
    /// As sente's.
    Piece(Piece),
    Clue(Clue),
    Promotes(bool),
    Drop,
}

/// A move matches if it is written with these parts side by side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fragment {
    color: Option<Color>,
    parts: Vec<Part>,
}

impl Fragment {
    /// Removes the longest one that `text` begins with.
    pub fn eat(text: &mut &str) -> Option<Self> {
        let mut rest = *text;
        let color = japanese::eat_mark(&mut rest);
        let mut parts = Vec::from_iter(match japanese::eat_same(&mut rest) {
            true => Some(Part::Same),
            false => japanese::eat_square(&mut rest, color.is_some()).map(Part::Square),
        });
        let mut named = rest;
        // KIF pads 同 with a space.
        if parts == [Part::Same] {
            eat_space(&mut named);
        }
        if let Some(piece) = japanese::eat_name(&mut named) {
            parts.push(Part::Piece(piece));
            rest = named;
        }
        if !matches!(parts[..], [Part::Same | Part::Square(_)]) {
            parts.extend(std::iter::from_fn(|| japanese::eat_clue(&mut rest)).map(Part::Clue));
            let promotes = japanese::eat_promotion(&mut rest).map(Part::Promotes);
            parts.extend(promotes.or_else(|| eat(&mut rest, &["打"]).map(|_| Part::Drop)));
        }
        (!parts.is_empty()).then(|| {
            *text = rest;
            Self { color, parts }
        })
    }

    /// Whether it says both where and what, or is 同, so that it needs no quotes to be told from a number.
    pub fn is_move(&self) -> bool {
        matches!(
            self.parts[..],
            [Part::Same, ..] | [Part::Square(_), Part::Piece(_), ..]
        )
    }

    /// Whether it depends on where the move before ended.
    pub fn has_place(&self) -> bool {
        matches!(self.parts[0], Part::Same | Part::Square(_))
    }

    /// Whether `piece` making this move matches in any position.
    pub fn may_match<V: Variant>(&self, piece: Piece, played: Move) -> bool {
        self.color.is_none_or(|color| color == piece.color())
            && self.parts.iter().all(|&part| match part {
                Part::Square(to) => to == played.to(),
                Part::Same | Part::Clue(_) => played.from().is_some(),
                Part::Piece(named) => named.index() % 16 == piece.index() % 16,
                Part::Promotes(promotes) => promotion::<V>(piece, played) == Some(promotes),
                Part::Drop => played.from().is_none(),
            })
    }

    /// Whether a legal move from `before` matches. It `is_same` if it ends where the one before did.
    pub fn matches<V: Variant>(&self, before: &Position<V>, played: Move, is_same: bool) -> bool {
        let (piece, to) = (before.piece_moved(played), played.to());
        if !self.may_match::<V>(piece, played) {
            return false;
        }
        let attackers = before.pieces_on(before.attackers(to, piece.color(), before.occupied()));
        let rivals =
            attackers.filter(|&(from, other)| other == piece && Some(from) != played.from());
        let rivals = Vec::from_iter(rivals.map(|(from, _)| from));
        let name = if piece.color() == Color::Sente {
            piece
        } else {
            piece.turned()
        };
        let mut parts = vec![
            if is_same {
                Part::Same
            } else {
                Part::Square(to)
            },
            Part::Piece(name),
        ];
        match played.from() {
            Some(from) => parts.extend(clues(piece, from, to, &rivals).into_iter().map(Part::Clue)),
            None => parts.extend(rivals.first().map(|_| Part::Drop)),
        }
        parts.extend(promotion::<V>(piece, played).map(Part::Promotes));
        parts
            .windows(self.parts.len())
            .any(|parts| parts == self.parts)
    }
}

/// Whether the move promotes, if it could.
pub(crate) fn promotion<V: Variant>(piece: Piece, played: Move) -> Option<bool> {
    let Move::Board { promote, .. } = played else {
        return None;
    };
    (piece.promoted().is_some() && played.touches(V::zone(piece.color()))).then_some(promote)
}

impl fmt::Display for Fragment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.color.map_or("", |color| ["▲", "△"][color as usize]))?;
        self.parts.iter().try_for_each(|&part| match part {
            Part::Square(square) => f.write_str(&japanese::square(square)),
            Part::Same => f.write_str("同"),
            Part::Piece(piece) => f.write_str(japanese::name(piece)),
            Part::Clue(clue) => f.write_str(CLUES[clue as usize]),
            Part::Promotes(promotes) => f.write_str(["不成", "成"][usize::from(promotes)]),
            Part::Drop => f.write_str("打"),
        })
    }
}
