//! Moves as Japanese books and magazines print them.

use std::{fmt, str::FromStr};

use serde_with::{DeserializeFromStr, SerializeDisplay};

use super::text::{Line, eat_space};
use super::written::{self, Clue, Origin, Written};
use super::{Expected, Illegality, ParseError, japanese, rules};
use crate::shogi::{Color, Kind, Move, Piece, Rules, Setup, Square};

/// A move in Japanese notation, such as ▲７六歩, △同銀左不成 or ▲５五角打. It says no more than is
/// needed in its position, so it takes the position to turn it into a [`Move`].
///
/// ```
/// use shogi_reach::{notation::JapaneseMove, shogi::VariantName};
///
/// let rules = VariantName::Shogi.rules();
/// let written: JapaneseMove = "▲58金右".parse()?;
/// let played = written.to_move(&rules, rules.start(), None)?;
/// assert_eq!(played.to_string(), "4i5h");
/// assert_eq!(JapaneseMove::new(&rules, rules.start(), played, None)?.to_string(), "▲５八金右");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, SerializeDisplay, DeserializeFromStr)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string"))]
pub struct JapaneseMove(Written);

impl JapaneseMove {
    /// How `played` is written in `before`. `last` is the square on which the move before it
    /// ended, for 同. The move need not be legal, but it must have a piece to move.
    pub fn new(
        rules: &Rules,
        before: &Setup,
        played: Move,
        last: Option<Square>,
    ) -> Result<Self, Illegality> {
        rules::apply(&mut before.clone(), played)?;
        let (piece, to) = (piece_moved(before, played), played.to());
        let Self(mut written) = Self::in_full(rules, piece, played);
        let mut others = written::attackers(before, Some(piece), to);
        match played.from() {
            // A piece that cannot go there is told by nothing but its square.
            Some(from) if !others.contains(&from) => {}
            Some(from) => {
                others.retain(|&other| other != from);
                (written.from, written.clues) = (Origin::Unstated, clues(piece, from, to, &others));
            }
            None if others.is_empty() => written.from = Origin::Unstated,
            None => {}
        }
        written.to = Some(to).filter(|_| last != Some(to));
        Ok(Self(written))
    }

    /// The move of `piece` with its origin, as in ▲７六歩(77) or ▲５五角打. That is how a move to be
    /// taken back is written, since the position after it does not show where the piece was.
    pub fn in_full(rules: &Rules, piece: Piece, played: Move) -> Self {
        let mut written = Written {
            color: Some(piece.color()),
            ..played.into()
        };
        written.piece = Some(Piece::of_face(Color::Sente, piece.index() % 16));
        if let Move::Board {
            from,
            to,
            promote: false,
        } = played
        {
            let in_zone = [from, to]
                .iter()
                .any(|&square| rules.in_zone(piece.color(), square));
            written.promote = (in_zone && piece.promoted().is_some()).then_some(false);
        }
        Self(written)
    }

    /// The legal move that this means in `before`. `last` is as for [`JapaneseMove::new`].
    pub fn to_move(
        &self,
        rules: &Rules,
        before: &Setup,
        last: Option<Square>,
    ) -> Result<Move, Illegality> {
        let (played, mut after) = (self.0.resolve(rules, before, last)?, before.clone());
        rules::apply(&mut after, played)?;
        rules::foul(rules, before, played, &after).map_or(Ok(played), Err)
    }
}

/// The piece that `played` moves or drops, which `before` must have.
pub(super) fn piece_moved(before: &Setup, played: Move) -> Piece {
    match played {
        Move::Board { from, .. } => before
            .piece_at(from)
            .expect("the move has been carried out"),
        Move::Drop { kind, .. } => Piece::new(before.turn(), kind),
    }
}

/// What tells the piece on `from` from the `others`, by the Japan Shogi Association's rules: the
/// direction if that does, else the side, else both.
pub(super) fn clues(piece: Piece, from: Square, to: Square, others: &[Square]) -> Vec<Clue> {
    let color = piece.color();
    let advance = |from| Clue::of_advance(color, from, to);
    let side = |from, of| match written::leftness(color, from) - written::leftness(color, of) {
        0 => Clue::Straight,
        1.. => Clue::Left,
        _ => Clue::Right,
    };
    let Some(&rival) = others
        .iter()
        .find(|&&other| advance(other) == advance(from))
    else {
        return others.first().map(|_| advance(from)).into_iter().collect();
    };
    if piece.is_promoted() && matches!(piece.kind(), Kind::Rook | Kind::Bishop) {
        // Dragons and horses never take 直, so they are placed against each other.
        return vec![side(from, rival)];
    }
    let own = side(from, to);
    if own != Clue::Straight && others.iter().any(|&other| side(other, to) == own) {
        vec![own, advance(from)]
    } else {
        vec![own]
    }
}

impl FromStr for JapaneseMove {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let line = Line::only(text);
        let mut rest = line.trimmed();
        let written = japanese::eat_move(line, &mut rest)?;
        eat_space(&mut rest);
        match rest {
            "" => Ok(Self(written)),
            _ => Err(line.expected(rest, Expected::EndOfMove)),
        }
    }
}

impl fmt::Display for JapaneseMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(written) = self;
        f.write_str(written.color.map_or("", |color| ["▲", "△"][color as usize]))?;
        f.write_str(&written.to.map_or("同".to_owned(), japanese::square))?;
        f.write_str(written.piece.map_or("", japanese::name))?;
        for &clue in &written.clues {
            f.write_str(japanese::CLUES[clue as usize])?;
        }
        f.write_str(
            written
                .promote
                .map_or("", |promote| ["不成", "成"][usize::from(promote)]),
        )?;
        match written.from {
            Origin::Square(from) => write!(f, "({}{})", from.file() + 1, from.rank() + 1),
            Origin::Hand => f.write_str("打"),
            Origin::Unstated | Origin::Omitted | Origin::Board => Ok(()),
        }
    }
}
