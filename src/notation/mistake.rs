//! What can be wrong with a text, as data.

use serde::Serialize;

use crate::shogi::{Color, Fault, Handicap, Kind, Move, Piece, Square, VariantName};

/// Why text is not a position or a game, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct ParseError {
    /// The line, from 1.
    pub line: usize,
    /// The character in that line, from 1.
    pub column: usize,
    /// What is wrong there, in English.
    pub cause: String,
    /// The same as data.
    pub mistake: Mistake,
}

impl ParseError {
    /// An error at a place counted from 1.
    pub fn new(line: usize, column: usize, cause: impl Into<String>) -> Self {
        Self::at(line, column, Mistake::Other { text: cause.into() })
    }

    pub(crate) fn at(line: usize, column: usize, mistake: Mistake) -> Self {
        let cause = mistake.to_string();
        Self {
            line,
            column,
            cause,
            mistake,
        }
    }
}

/// The cause of a [`ParseError`]. Each displays as a sentence that explains it. In JSON its name
/// is the `code`. `found` and `name` are the start of the user's text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(tag = "code", rename_all = "kebab-case")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Mistake {
    Unexpected {
        expected: Expected,
        found: String,
    },
    NoPosition,
    StrayWord {
        found: String,
    },
    LooseMoves,
    SeveralPositions,
    Undecodable,
    Binary,
    LongLine {
        mebibytes: usize,
        ends_input: bool,
    },
    TooLarge {
        mebibytes: usize,
    },

    TooManyRanks,
    RankWidth {
        rank: usize,
        found: usize,
        files: usize,
    },
    BoardSize {
        found: (u8, u8),
        expected: (u8, u8),
        variant: Option<VariantName>,
    },
    NoSuchPromotion {
        piece: Piece,
    },
    PromotedInHand,
    HandTooLarge,
    CountAfterPiece,
    HandWithoutBoard,
    HandTwice {
        color: Color,
    },
    RestTwice,
    OffBoard,
    SquareTaken,
    NothingToRemove,

    EmptyRecord,
    NoStart,
    NoTurn,
    UnknownStart {
        name: String,
    },
    OtherRules {
        name: String,
    },
    EmptyLink,

    NotJkf {
        message: String,
    },
    PresetWithoutBoard {
        name: String,
    },
    HalfPiece {
        square: Square,
    },
    NoSuchSquare {
        x: u32,
        y: u32,
    },
    NoDestination,
    UnknownRelative {
        letter: char,
    },

    NoLength,
    SecondPosition,
    TooManyPlies {
        plies: u32,
        most: u32,
    },
    TooManyListed {
        most: usize,
    },
    LittleMemory {
        mebibytes: usize,
    },
    NothingToFreeze {
        square: Square,
    },

    MoveNumber {
        due: u32,
        found: u32,
    },
    MoveAfterEnd,
    IllegalMove {
        ply: usize,
        #[serde(rename = "move")]
        played: Option<Move>,
        why: Illegality,
    },
    PlyPastEnd {
        ply: usize,
        last: usize,
    },

    RankDigits {
        found: char,
    },
    RankTooLarge {
        variant: VariantName,
        last: String,
    },
    GoteToMove,
    Faulty {
        faults: Vec<Fault>,
    },
    NoHandicaps {
        variant: VariantName,
    },
    SeveralStarts,
    Undecided {
        sfen: String,
    },
    Other {
        text: String,
    },

    Unclosed {
        bracket: char,
    },
    NoKey {
        key: &'static str,
    },
    KeyTwice {
        key: &'static str,
    },
    NoRectangle,
    NoSuchColor,
    Pass {
        ply: usize,
    },
    NoKingMissing,
    BothKingsMissing,
    NoRoomForKing {
        square: Square,
    },
    FaultyStart {
        faults: Vec<Fault>,
    },
    UnknownHandicap,
    AmbiguousHandicap {
        name: String,
        choices: Vec<Handicap>,
    },
    EvenIsNoHandicap,
    NotALongRun,

    NoMateLength,
    MateLengthTwice,
    CluesPastLimit {
        limit: ClueLimit,
        most: usize,
    },
    NoSuchPly {
        plies: u32,
    },
    LaterPly,
    CluesNeedShogi,
    /// The intended game is no mate of that length, or else breaks this clue.
    NotIntended {
        plies: u32,
        clue: Option<usize>,
    },
}

/// What should have come where a [`Mistake::Unexpected`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Expected {
    Position,
    Sfen,
    EndOfPosition,
    Turn,
    Hands,
    ClosingBracket,
    PieceLetter,
    MovesKeyword,
    PieceOrDot,
    RankLabel(usize),
    EndOfRank,
    PieceInHand,
    HandLabel,
    Ranks,
    HeaderDiagramOrMove,
    JapaneseMove,
    Piece,
    Origin,
    Square,
    Time,
    MoveOrEnding,
    EndOfMove,
    CsaMove,
    CsaStatement,
    CsaRank(usize),
    CsaPiecesOrTurn,
    CsaCell,
    CsaPlacement,
    PieceCode,
    WesternMove,
    Plies,
    YesOrNo,
    Clue,
    EndOfClue,
    MoveTest,
    PieceTest,
    Amount,
    Comparison,
    Attribute,
    Number,
    FileOrRank,
    FirstSquare,
    Moment,
    Direction,
    Brackets,
    Notation,
    PartialDiagram,
    Symbol(char),
}

/// What a problem of clues has too much of, in a [`Mistake::CluesPastLimit`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum ClueLimit {
    Characters,
    Plies,
    Clues,
    Depth,
    References,
}

/// Why a move cannot be played as it is written. Each displays as a sentence that explains it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(tag = "code", rename_all = "kebab-case")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Illegality {
    Movement,
    Promotion,
    DeadPiece,
    DoubledPawn,
    KingInCheck,
    PawnDropMate,

    OffBoard,
    NotInHand {
        color: Color,
        kind: Kind,
    },
    Occupied {
        square: Square,
    },
    NoPiece {
        color: Color,
        piece: Option<Piece>,
        square: Square,
    },
    NoSuchPromotion {
        piece: Piece,
    },
    OwnPiece {
        color: Color,
        square: Square,
    },
    TakesKing,
    HandTooLarge,
    OutOfTurn {
        turn: Color,
    },
    PromotedDrop,
    NoOrigin {
        piece: Option<Piece>,
        square: Square,
    },

    NoMoveBefore,
    Ambiguous {
        piece: Option<Piece>,
        origins: Vec<Square>,
        square: Square,
    },
}
