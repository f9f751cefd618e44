//! Whether a move passes a test, as far as can be told from what is known of it.

use std::cmp::Ordering;

use super::names::{self, Names};
use super::{
    Amount, Attribute, Direction, Flag, Look, NONE, Position, Relation, Test, Value, kind_number,
    mover, square_number,
};
use crate::notation::promotion;
use crate::shogi::{Color, Kind, Move, Piece, Shogi, Square};

/// What is known of a move. With all of it, every test has an answer.
#[derive(Clone, Copy)]
pub(super) struct Facts<'a> {
    /// From 1.
    pub ply: u8,
    /// The piece as it was, and its move.
    pub stroke: Option<(Piece, Move)>,
    /// What is supposed where there is no scene.
    pub is_check: Option<bool>,
    pub scene: Option<&'a Scene<'a>>,
}

/// The game around a move: before it, and after it.
pub(super) struct Scene<'a> {
    pub positions: [&'a Position; 2],
    pub names: [&'a Names; 2],
    /// Whether it ends where the one before did.
    pub is_same: bool,
}

/// A piece that is looked at. One in hand has no square.
#[derive(Clone, Copy)]
struct Sighted {
    piece: Piece,
    square: Option<Square>,
    name: u8,
}

impl Sighted {
    fn attribute(self, attribute: Attribute) -> u8 {
        match (attribute, self.square) {
            (Attribute::Kind, _) => kind_number(self.piece),
            (Attribute::Piece, _) => self.name,
            (Attribute::File, Some(square)) => square.file() + 1,
            (Attribute::Rank, Some(square)) => square.rank() + 1,
            (Attribute::To, Some(square)) => square_number(square),
            _ => NONE,
        }
    }
}

impl Scene<'_> {
    fn sighted(&self, is_after: bool, square: Square) -> Option<Sighted> {
        let when = usize::from(is_after);
        Some(Sighted {
            piece: self.positions[when].piece_at(square)?,
            square: Some(square),
            name: names::on(self.names[when], square),
        })
    }
}

/// The plies, as bits from 1, at which `test` may hold.
pub(super) fn chances(test: &Test, plies: u8) -> u64 {
    (1..=plies)
        .filter(|&ply| Facts::of_ply(ply).may_pass(test))
        .fold(0, |chances, ply| chances | 1 << ply)
}

impl Facts<'_> {
    /// Nothing more is known.
    pub fn of_ply(ply: u8) -> Self {
        Self {
            ply,
            stroke: None,
            is_check: None,
            scene: None,
        }
    }

    pub fn attribute(&self, attribute: Attribute) -> Option<u8> {
        if attribute == Attribute::Ply {
            return Some(self.ply);
        }
        let (piece, played) = self.stroke?;
        let (from, to) = (played.from(), played.to());
        Some(match attribute {
            Attribute::From => from.map_or(NONE, square_number),
            Attribute::Distance => from.map_or(NONE, |from| from.distance(to)),
            Attribute::Piece => names::on(self.scene?.names[1], to),
            Attribute::Takes if from.is_none() => NONE,
            Attribute::Takes => self.scene?.positions[0]
                .piece_at(to)
                .map_or(NONE, kind_number),
            Attribute::Hand => {
                let after = self.scene?.positions[1];
                Kind::IN_HAND
                    .iter()
                    .map(|&kind| after.hand(piece.color(), kind))
                    .sum()
            }
            _ => Sighted {
                piece,
                square: Some(to),
                name: NONE,
            }
            .attribute(attribute),
        })
    }

    /// `recalled` has the values of the clue's references, or none if they are not known.
    pub fn passes(&self, test: &Test, recalled: &[u8]) -> bool {
        self.judge(test, recalled, None) == Some(true)
    }

    pub fn may_pass(&self, test: &Test) -> bool {
        self.judge(test, &[], None) != Some(false)
    }

    /// The test is of the move, unless it is `about` a piece.
    fn judge(&self, test: &Test, recalled: &[u8], about: Option<&Sighted>) -> Option<bool> {
        match test {
            Test::All(tests) | Test::Any(tests) => {
                let decisive = matches!(test, Test::Any(_));
                let mut verdict = Some(!decisive);
                for test in tests {
                    match self.judge(test, recalled, about) {
                        Some(passes) if passes == decisive => return Some(decisive),
                        Some(_) => {}
                        None => verdict = None,
                    }
                }
                verdict
            }
            Test::Not(test) => self.judge(test, recalled, about).map(|passes| !passes),
            Test::Side(side) => Some(*side == about.map_or(mover(self.ply), |it| it.piece.color())),
            Test::Flag(flag) => self.flag(*flag, about),
            &Test::Compare(attribute, relation, value) => {
                let own = about.map_or_else(
                    || self.attribute(attribute),
                    |it| Some(it.attribute(attribute)),
                )?;
                let (other, shift) = match value {
                    Value::Range(low, high) => (own.clamp(low, high), 0),
                    Value::Own(attribute, shift) => (self.attribute(attribute)?, shift),
                    Value::Recalled(index, shift) => (*recalled.get(index)?, shift),
                };
                let order = i16::from(own).cmp(&(i16::from(other) + i16::from(shift)));
                Some(own != NONE && other != NONE && relation.holds(order))
            }
            Test::Written(fragment) => {
                let (piece, played) = self.stroke?;
                match self.scene {
                    Some(scene) => {
                        Some(fragment.matches(scene.positions[0], played, scene.is_same))
                    }
                    None => (!fragment.may_match::<Shogi>(piece, played)).then_some(false),
                }
            }
            Test::Look(look, test) => {
                let passes = |it: &Sighted| self.judge(test, recalled, Some(it)) == Some(true);
                Some(look.finds(self.scene?, self.stroke?.1, &passes))
            }
            Test::Diagram(squares) => {
                let after = self.scene?.positions[1];
                Some(
                    squares
                        .iter()
                        .all(|&(square, piece)| after.piece_at(square) == piece),
                )
            }
        }
    }

    fn flag(&self, flag: Flag, about: Option<&Sighted>) -> Option<bool> {
        let (moved, played) = self.stroke?;
        let piece = about.map_or(moved, |it| it.piece);
        let advance = || {
            let order = played.from()?.rank().cmp(&played.to().rank());
            Some(if moved.color() == Color::Sente {
                order
            } else {
                order.reverse()
            })
        };
        Some(match flag {
            Flag::Drop => played.from().is_none(),
            Flag::Capture => self.attribute(Attribute::Takes)? != NONE,
            Flag::Promote => promotion::<Shogi>(moved, played) == Some(true),
            Flag::Decline => promotion::<Shogi>(moved, played) == Some(false),
            Flag::Check => (self.is_check).or_else(|| Some(self.scene?.positions[1].in_check()))?,
            Flag::Up => advance() == Some(Ordering::Greater),
            Flag::Back => advance() == Some(Ordering::Less),
            Flag::Sideways => advance() == Some(Ordering::Equal),
            Flag::Major => matches!(piece.kind(), Kind::Bishop | Kind::Rook),
            Flag::Promoted => piece.is_promoted(),
        })
    }
}

impl Relation {
    fn holds(self, order: Ordering) -> bool {
        match self {
            Self::Equal => order.is_eq(),
            Self::Unequal => order.is_ne(),
            Self::Less => order.is_lt(),
            Self::Greater => order.is_gt(),
            Self::AtMost => order.is_le(),
            Self::AtLeast => order.is_ge(),
        }
    }
}

impl Direction {
    /// The files and ranks from a piece of sente's to those squares.
    fn steps(self) -> &'static [(i8, i8)] {
        match self {
            Self::Head => &[(0, -1)],
            Self::Tail => &[(0, 1)],
            Self::Left => &[(1, 0)],
            Self::Right => &[(-1, 0)],
            Self::Beside => &[(1, 0), (-1, 0)],
        }
    }
}

impl Look {
    fn finds(self, scene: &Scene, played: Move, passes: &dyn Fn(&Sighted) -> bool) -> bool {
        let [before, after] = scene.positions;
        let side = before.turn();
        match self {
            Self::Near { is_to, direction } => {
                let owner_at = |color, (files, ranks): (i8, i8)| {
                    let square = if is_to { played.to() } else { played.from()? };
                    let back = if color == Color::Sente { -1 } else { 1 };
                    let file = square.file().checked_add_signed(back * files)?;
                    let rank = square.rank().checked_add_signed(back * ranks)?;
                    scene
                        .sighted(is_to, Square::new(file, rank)?)
                        .filter(|it| it.piece.color() == color)
                };
                (Color::ALL.into_iter()).any(|color| {
                    (direction
                        .steps()
                        .iter()
                        .filter_map(|&step| owner_at(color, step)))
                    .any(|it| passes(&it))
                })
            }
            Self::Attacked { is_direct } => after.side(!side).into_iter().any(|square| {
                let is_attacked = || {
                    let attackers = after.attackers(square, side, after.occupied());
                    attackers.has(played.to())
                        || !is_direct
                            && !(attackers & !before.attackers(square, side, before.occupied()))
                                .is_empty()
                };
                scene.sighted(true, square).is_some_and(|it| passes(&it)) && is_attacked()
            }),
            Self::Board(amount, attribute) => {
                let pieces = after
                    .occupied()
                    .into_iter()
                    .filter_map(|square| scene.sighted(true, square));
                amount.counts(pieces.filter(passes), attribute)
            }
            Self::Held(amount, attribute) => {
                let held = |piece: Piece| {
                    // The names are followed only if a clue asks for them.
                    let names = names::held(scene.names[1], piece.color(), piece.kind())
                        .chain(std::iter::repeat(NONE));
                    let count = after.hand(piece.color(), piece.kind());
                    names.take(count.into()).map(move |name| Sighted {
                        piece,
                        square: None,
                        name,
                    })
                };
                let pieces = Color::ALL
                    .into_iter()
                    .flat_map(|color| Kind::IN_HAND.map(|kind| Piece::new(color, kind)));
                amount.counts(pieces.flat_map(held).filter(passes), attribute)
            }
        }
    }
}

impl Amount {
    /// Whether there are so many `pieces`, or else so many different values among them.
    fn counts(self, pieces: impl Iterator<Item = Sighted>, attribute: Option<Attribute>) -> bool {
        self.contains(match attribute {
            None => pieces.count() as u8,
            Some(attribute) => pieces
                .fold(0u128, |values, it| {
                    values | 1 << it.attribute(attribute).min(127)
                })
                .count_ones() as u8,
        })
    }
}
