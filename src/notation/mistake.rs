//! What can be wrong with a text, as data.

use serde::Serialize;

use super::{Illegality, text::quote};
use crate::shogi::{Color, Fault, Move, Piece, Square, VariantName, fault};

/// Why text is not a position or a game, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {cause}")]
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
    #[error("expected {expected}, found {}", quote(found))]
    Unexpected { expected: Expected, found: String },
    #[error("there is no position")]
    NoPosition,
    #[error(
        "{} is neither a move such as 7g7f or P*5e nor part of the position",
        quote(found)
    )]
    StrayWord { found: String },
    #[error("these moves may continue the line above; join the two, or begin with startpos")]
    LooseMoves,
    #[error("this row has several positions; name one column sfen in a header")]
    SeveralPositions,
    #[error("this is not text in the encoding of the rest; were files of two encodings joined?")]
    Undecodable,
    #[error("a NUL byte: this is binary, or UTF-16 without a byte order mark")]
    Binary,
    #[error("the line is longer than the limit of {mebibytes} MiB{}", if *ends_input { ", so much so that reading stops here" } else { "" })]
    LongLine { mebibytes: usize, ends_input: bool },
    #[error("the text is larger than the limit of {mebibytes} MiB for game records; split it")]
    TooLarge { mebibytes: usize },

    #[error("a board has at most 9 ranks")]
    TooManyRanks,
    #[error("rank {rank} has {found} squares, not {files}")]
    RankWidth {
        rank: usize,
        found: usize,
        files: usize,
    },
    #[error("the board has {} files and {} ranks, not {}x{}", found.0, found.1, expected.0, expected.1)]
    BoardSize {
        found: (u8, u8),
        expected: (u8, u8),
        variant: Option<VariantName>,
    },
    #[error("a {} cannot promote", piece.name())]
    NoSuchPromotion { piece: Piece },
    #[error("a piece in hand cannot be promoted")]
    PromotedInHand,
    #[error("a hand holds at most 255 of a kind")]
    HandTooLarge,
    #[error("a count in hand comes before its piece, as in 2P; empty hands are -")]
    CountAfterPiece,
    #[error("there is a hand but no board")]
    HandWithoutBoard,
    #[error("{color}'s hand is given twice")]
    HandTwice { color: Color },
    #[error("only one hand can take all the rest")]
    RestTwice,
    #[error("this is off the board")]
    OffBoard,
    #[error("the square is taken")]
    SquareTaken,
    #[error("the start has no such piece to remove")]
    NothingToRemove,

    #[error("there is no diagram and no move")]
    EmptyRecord,
    #[error("there is no starting position, such as PI or P1 to P9")]
    NoStart,
    #[error("the side to move, + or - on a line of its own, is missing after this line")]
    NoTurn,
    #[error("{} is no standard start, and there is no diagram", quote(name))]
    UnknownStart { name: String },
    #[error("{} has other rules", quote(name))]
    OtherRules { name: String },
    #[error("this link holds no position, and nothing is downloaded; export the record")]
    EmptyLink,

    #[error("not JKF: {message}")]
    NotJkf { message: String },
    #[error("the preset {} needs a board", quote(name))]
    PresetWithoutBoard { name: String },
    #[error("the piece on {square} needs a color and a kind")]
    HalfPiece { square: Square },
    #[error("({x}, {y}) is off the board")]
    NoSuchSquare { x: u32, y: u32 },
    #[error("the move has neither \"to\" nor \"same\"")]
    NoDestination,
    #[error("{letter:?} is not a relative position")]
    UnknownRelative { letter: char },

    #[error("the number of plies is not given, and the position has no move number to go by")]
    NoLength,
    #[error("a second position begins here, and only one is taken")]
    SecondPosition,
    #[error("a game can have at most {most} plies here, not {plies}")]
    TooManyPlies { plies: u32, most: u32 },
    #[error("at most {most} games can be listed")]
    TooManyListed { most: usize },
    #[error("solving needs at least {mebibytes} MiB of memory")]
    LittleMemory { mebibytes: usize },
    #[error("there is no piece to freeze on {square}, at the start or in the diagram")]
    NothingToFreeze { square: Square },

    #[error("expected move {due}, found {found}")]
    MoveNumber { due: u32, found: u32 },
    #[error("a move comes after the end of the game")]
    MoveAfterEnd,
    #[error("move {ply}{}: {why}", played.map(|played| format!(", {played}, is illegal")).unwrap_or_default())]
    IllegalMove {
        ply: usize,
        #[serde(rename = "move")]
        played: Option<Move>,
        why: Illegality,
    },
    #[error("ply {ply} is past the last, {last}")]
    PlyPastEnd { ply: usize, last: usize },

    #[error("a rank is written in full in decimal digits, without {found:?}")]
    RankDigits { found: char },
    #[error("the ranks of {variant} end at {last}")]
    RankTooLarge { variant: VariantName, last: String },
    #[error("gote is to move, and only positions with sente to move have a rank")]
    GoteToMove,
    #[error("{}", fault::list(faults))]
    Faulty { faults: Vec<Fault> },
    #[error("{variant} has no handicaps")]
    NoHandicaps { variant: VariantName },
    #[error("the start is one position, given in place of a handicap")]
    SeveralStarts,
    #[error("cannot decide {sfen}")]
    Undecided { sfen: String },
    #[error("{text}")]
    Other { text: String },
}

/// What should have come where a [`Mistake::Unexpected`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Expected {
    #[error("a position (SFEN, startpos or a link) or a KIF, KI2, BOD, CSA or JKF record")]
    Position,
    #[error("an SFEN")]
    Sfen,
    #[error("the end of the position")]
    EndOfPosition,
    #[error("the side to move, b or w")]
    Turn,
    #[error("the pieces in hand, or -")]
    Hands,
    #[error("] after the pieces in hand")]
    ClosingBracket,
    #[error("a piece, one of PLNSGBRK")]
    PieceLetter,
    #[error("the word \"moves\" before the moves")]
    MovesKeyword,
    #[error("a piece or ・")]
    PieceOrDot,
    #[error("the label of rank {0}")]
    RankLabel(usize),
    #[error("the end of the rank")]
    EndOfRank,
    #[error("a piece in hand, or なし")]
    PieceInHand,
    #[error("先手の持駒 or 後手の持駒")]
    HandLabel,
    #[error("a diagram whose ranks begin with |")]
    Ranks,
    #[error("a header, a diagram or a move")]
    HeaderDiagramOrMove,
    #[error("a move such as ７六歩")]
    JapaneseMove,
    #[error("a piece")]
    Piece,
    #[error("the square that the piece leaves, as in (77)")]
    Origin,
    #[error("a square such as 7f or 76")]
    Square,
    #[error("a time in brackets")]
    Time,
    #[error("a move, the end of the game or a * comment")]
    MoveOrEnding,
    #[error("the end of the move")]
    EndOfMove,
    #[error("a move such as +7776FU")]
    CsaMove,
    #[error("a move, a time, an ending or a ' comment")]
    CsaStatement,
    #[error("rank P{0}")]
    CsaRank(usize),
    #[error("more pieces, or the side to move")]
    CsaPiecesOrTurn,
    #[error("a piece such as +FU, or *")]
    CsaCell,
    #[error("a square and a piece, such as 82HI")]
    CsaPlacement,
    #[error("a piece such as FU")]
    PieceCode,
}
