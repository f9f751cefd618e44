//! What a problem says.

use crate::notation::Fragment;
use crate::shogi::{Color, Piece, Square};

/// The most different references in one clue.
pub(super) const REFERENCES: usize = 8;
/// The value of an attribute that a move lacks. It compares with nothing.
pub(super) const NONE: u8 = u8::MAX;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Clues {
    pub plies: u8,
    /// Each with its text.
    pub list: Vec<(String, Clue)>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Clue {
    pub rule: Rule,
    /// What its tests need to have remembered, by [`Value::Recalled`].
    pub references: Vec<(Attribute, Moment)>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Rule {
    /// The `nth` move that passes `of`, or else every one, begins this run of moves.
    Run {
        nth: Option<u8>,
        of: Test,
        run: Vec<Test>,
    },
    /// So many plies end this sequence.
    Count {
        amount: Amount,
        steps: Vec<(Link, Test)>,
    },
    /// The moves that pass `of` have so many different values.
    Distinct {
        amount: Amount,
        attribute: Attribute,
        of: Test,
    },
    /// All the clues of one of these hold.
    Either(Vec<Vec<Clue>>),
}

/// When a step of a sequence comes, after the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Link {
    Next,
    Later,
}

/// Both ends count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Amount {
    pub least: u8,
    pub most: Option<u8>,
}

impl Amount {
    pub const NO: Self = Self::exactly(0);
    pub const SOME: Self = Self {
        least: 1,
        most: None,
    };

    pub const fn exactly(count: u8) -> Self {
        Self {
            least: count,
            most: Some(count),
        }
    }

    pub fn contains(self, count: u8) -> bool {
        count >= self.least && self.most.is_none_or(|most| count <= most)
    }
}

/// Something that is so of a move or not. Inside a [`Test::Look`] it is about a piece.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Test {
    /// With none, it always holds.
    All(Vec<Self>),
    Any(Vec<Self>),
    Not(Box<Self>),
    Side(Color),
    Flag(Flag),
    Compare(Attribute, Relation, Value),
    Written(Fragment),
    /// Looks at some pieces, and tests each.
    Look(Look, Box<Self>),
    /// What stands on some squares after the move.
    Diagram(Vec<(Square, Option<Piece>)>),
}

impl Test {
    pub const ANY: Self = Self::All(Vec::new());

    pub fn is(attribute: Attribute, value: u8) -> Self {
        Self::Compare(attribute, Relation::Equal, Value::Range(value, value))
    }

    /// The one value that it asks of `attribute`, if that is all it asks.
    pub fn only(&self, attribute: Attribute) -> Option<u8> {
        match *self {
            Self::Compare(own, Relation::Equal, Value::Range(low, high)) => {
                (own == attribute && low == high).then_some(low)
            }
            _ => None,
        }
    }

    /// Whether it joins several tests, or denies such a one.
    pub fn is_compound(&self) -> bool {
        match self {
            Self::All(tests) | Self::Any(tests) => !tests.is_empty(),
            Self::Not(test) => test.is_compound(),
            _ => false,
        }
    }

    /// Whether it or any test inside it is `sought`.
    pub fn has(&self, sought: &dyn Fn(&Self) -> bool) -> bool {
        sought(self)
            || match self {
                Self::All(tests) | Self::Any(tests) => tests.iter().any(|test| test.has(sought)),
                Self::Not(test) | Self::Look(_, test) => test.has(sought),
                _ => false,
            }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flag {
    Drop,
    Capture,
    Promote,
    Decline,
    Check,
    Up,
    Back,
    Sideways,
    Major,
    Promoted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Look {
    /// One of them has the move's destination, or else its origin, in this direction.
    Near { is_to: bool, direction: Direction },
    /// One of the other side's comes under attack, by the piece that moved or else in any way.
    Attacked { is_direct: bool },
    /// So many of those on the board pass, or have so many different values.
    Board(Amount, Option<Attribute>),
    /// The same for those in hand.
    Held(Amount, Option<Attribute>),
}

/// As the owner of a piece sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Head,
    Tail,
    Left,
    Right,
    Beside,
}

/// A small number. A square is its file and rank, as 76, and a kind is by [`kind_number`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Attribute {
    Ply,
    File,
    Rank,
    To,
    From,
    Kind,
    /// The square on which the piece began the game.
    Piece,
    Takes,
    Distance,
    Hand,
}

impl Attribute {
    pub fn is_kind(self) -> bool {
        matches!(self, Self::Kind | Self::Takes)
    }

    pub fn is_square(self) -> bool {
        matches!(self, Self::To | Self::From | Self::Piece)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    Equal,
    Unequal,
    Less,
    Greater,
    AtMost,
    AtLeast,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Value {
    /// Both ends count, and they differ only after [`Relation::Equal`].
    Range(u8, u8),
    /// Of the move itself, with this added.
    Own(Attribute, i8),
    /// One of the clue's references, with this added.
    Recalled(usize, i8),
}

/// An earlier move.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Moment {
    /// So many plies back.
    Ago(u8),
    /// The nth that passes a test.
    Nth(u8, Test),
    /// The first of the run or the sequence.
    Opening,
}

/// In the order P L N S G B R K from 1, and 8 more if promoted.
pub(crate) fn kind_number(piece: Piece) -> u8 {
    piece.index() as u8 % 16 + 1
}

/// Sente's piece with that number.
pub(crate) fn numbered_kind(number: u8) -> Piece {
    Piece::of_face(Color::Sente, usize::from(number) - 1)
}

/// The side that plays a ply, from 1.
pub(crate) fn mover(ply: u8) -> Color {
    Color::ALL[usize::from(ply.is_multiple_of(2))]
}

pub(crate) fn square_number(square: Square) -> u8 {
    10 * square.file() + square.rank() + 11
}

pub(crate) fn numbered_square(number: u8) -> Option<Square> {
    Square::new((number / 10).checked_sub(1)?, (number % 10).checked_sub(1)?)
}
