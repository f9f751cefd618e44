//! A move as it is written, and the move that it means.

use std::cmp::Ordering;

use super::{Illegality, rules};
use crate::shogi::{Color, Move, Piece, Rules, Setup, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    Square(Square),
    Hand,
    /// To be worked out from the piece and the clues.
    Unstated,
    /// Left out by a writer that gives every square, so the hand if that is possible.
    Omitted,
    /// To be worked out, but known to be on the board.
    Board,
}

/// What tells like pieces apart in Japanese notation, as the mover sees the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Clue {
    Left,
    Right,
    Straight,
    Forward,
    Sideways,
    Back,
}

impl Clue {
    /// Which way a piece of `color` goes along the file.
    pub fn of_advance(color: Color, from: Square, to: Square) -> Self {
        match (to.rank().cmp(&from.rank()), color) {
            (Ordering::Equal, _) => Self::Sideways,
            (Ordering::Less, Color::Sente) | (Ordering::Greater, Color::Gote) => Self::Forward,
            _ => Self::Back,
        }
    }
}

/// How far to the left `square` is, as `color` sees it.
pub(super) fn leftness(color: Color, square: Square) -> i32 {
    [1, -1][color as usize] * i32::from(square.file())
}

/// The pieces of the side to move that attack `to`, of one kind and face if `piece` is given.
pub(super) fn attackers(now: &Setup, piece: Option<Piece>, to: Square) -> Vec<Square> {
    let is_meant = |other: Piece| piece.map_or(other.color() == now.turn(), |piece| piece == other);
    (now.pieces())
        .filter(|&(from, other)| is_meant(other) && rules::reach(now, from).has(to))
        .map(|(from, _)| from)
        .collect()
}

/// Whether `word` is how some form writes a pass.
pub(super) fn is_pass(word: &str) -> bool {
    let passes = ["pass", "パス", "ﾊﾟｽ", "null", "0000", "--", "@@@@"];
    passes.iter().any(|pass| pass.eq_ignore_ascii_case(word))
}

/// As much of a move as a notation gives.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Written {
    pub color: Option<Color>,
    pub from: Origin,
    /// `None` is the square of the move before.
    pub to: Option<Square>,
    /// The piece before it moves, of either colour.
    pub piece: Option<Piece>,
    /// `Some(false)` if it is said to decline.
    pub promote: Option<bool>,
    pub clues: Vec<Clue>,
}

impl From<Move> for Written {
    fn from(played: Move) -> Self {
        match played {
            Move::Board { from, to, promote } => Self {
                promote: promote.then_some(true),
                ..Self::new(Origin::Square(from), Some(to))
            },
            Move::Drop { kind, to } => Self {
                piece: Some(Piece::new(Color::Sente, kind)),
                ..Self::new(Origin::Hand, Some(to))
            },
        }
    }
}

impl Written {
    pub fn new(from: Origin, to: Option<Square>) -> Self {
        Self {
            color: None,
            from,
            to,
            piece: None,
            promote: None,
            clues: Vec::new(),
        }
    }

    /// The move meant in `now`, which need not be legal. `last` is where the move before ended.
    pub fn resolve(
        &self,
        rules: &Rules,
        now: &Setup,
        last: Option<Square>,
    ) -> Result<Move, Illegality> {
        let color = now.turn();
        if self.color.is_some_and(|stated| stated != color) {
            return Err(Illegality::OutOfTurn { turn: color });
        }
        let to = self.to.or(last).ok_or(Illegality::NoMoveBefore)?;
        let piece = (self.piece).map(|piece| Piece::of_face(color, piece.index() % 16));
        let promote = self.promote == Some(true);
        let from = match self.from {
            Origin::Square(from) => Some(from),
            Origin::Hand => None,
            Origin::Unstated | Origin::Omitted | Origin::Board => {
                self.origin(rules, now, piece, to)?
            }
        };
        match (from, piece) {
            (Some(square), Some(_)) if now.piece_at(square) != piece => Err(Illegality::NoPiece {
                color,
                piece,
                square,
            }),
            (Some(from), _) => Ok(Move::Board { from, to, promote }),
            (None, Some(piece)) if !(promote || piece.is_promoted()) => Ok(Move::Drop {
                kind: piece.kind(),
                to,
            }),
            (None, _) => Err(Illegality::PromotedDrop),
        }
    }

    /// The square from which the piece comes to `to`, or `None` if it is dropped.
    fn origin(
        &self,
        rules: &Rules,
        now: &Setup,
        piece: Option<Piece>,
        to: Square,
    ) -> Result<Option<Square>, Illegality> {
        let (color, clues) = (now.turn(), &self.clues);
        let mut origins = attackers(now, piece, to);
        origins.retain(|&from| {
            let advance = Clue::of_advance(color, from, to);
            // 同成 names no piece, so it means one that can promote.
            let promotes = now.piece_at(from).and_then(Piece::promoted).is_some();
            (piece.is_some() || promotes)
                && clues.iter().all(|&clue| match clue {
                    Clue::Straight => from.file() == to.file() && advance == Clue::Forward,
                    Clue::Left | Clue::Right => true,
                    _ => advance == clue,
                })
        });
        for (clue, side) in [(Clue::Left, 1), (Clue::Right, -1)] {
            if clues.contains(&clue) {
                let outermost = origins
                    .iter()
                    .map(|&from| side * leftness(color, from))
                    .max();
                origins.retain(|&from| Some(side * leftness(color, from)) == outermost);
            }
        }
        // Some writers give no clue, nor 打, where only one of the pieces may legally move.
        let promote = self.promote == Some(true);
        let is_legal =
            |&from: &Square| rules::is_legal(rules, now, Move::Board { from, to, promote });
        let legal: Vec<_> = origins.iter().copied().filter(is_legal).collect();
        let held = piece.filter(|piece| !piece.is_promoted() && now.hand(color, piece.kind()) > 0);
        let may_be_held = clues.is_empty() && self.from != Origin::Board;
        if let Some(kind) = held.filter(|_| may_be_held).map(Piece::kind) {
            let is_likelier = legal.is_empty() || self.from == Origin::Omitted;
            let may_drop =
                || self.promote.is_none() && rules::is_legal(rules, now, Move::Drop { kind, to });
            if origins.is_empty() || is_likelier && may_drop() {
                return Ok(None);
            }
        }
        match (&origins[..], &legal[..]) {
            ([], _) => Err(Illegality::NoOrigin { piece, square: to }),
            (&[from], _) | (_, &[from]) => Ok(Some(from)),
            _ => Err(Illegality::Ambiguous {
                piece,
                origins,
                square: to,
            }),
        }
    }
}
