//! The reasons for verdicts, as data. Each displays as an English sentence.

use std::fmt;

use serde::Serialize;

use crate::notation::{JapaneseMove, Mistake};
use crate::shogi::fault::{list, name_pieces};
use crate::shogi::{Color, Fault, Handicap, Piece, Position, Rules, Square, UnMove, Variant};

/// Pieces with the squares that they stand on.
type Placed = Vec<(Square, Piece)>;

/// Why a position has its verdict. In JSON the name is the `code`, which is stable.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "code", rename_all = "kebab-case")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Cause {
    /// Legal play leads to it.
    LegalPlay { handicap: Option<Handicap> },
    /// The search used up its budget.
    OutOfBudget { nodes: u64 },
    /// The search was cancelled.
    Cancelled { nodes: u64 },
    /// It has faults that no completion mends.
    StaticFault { faults: Vec<Fault> },
    /// A missing king has no square; `faults` are those that it would have to mend.
    NoKingSquare { faults: Vec<Fault> },
    /// It leaves out a king or some pieces.
    Omissions { faults: Vec<Fault> },
    /// With these kings added, and the spare pieces in that hand, `then` holds.
    Completed {
        kings: Vec<(Color, Square)>,
        spares: Option<Color>,
        then: Box<Cause>,
    },
    /// No completion is reachable. With these kings, `example` is why.
    NoCompletion {
        kings: Vec<(Color, Square)>,
        example: Box<Cause>,
    },
    /// No move gives both checks.
    DoubleCheck { checkers: Placed },
    /// Three or more pieces give check.
    TooManyChecks { checkers: Placed },
    /// The only last move is the drop of a pawn that mates.
    PawnDropMate { color: Color, square: Square },
    /// No move gives this check, for all these reasons.
    ImpossibleCheck {
        square: Square,
        piece: Piece,
        obstacles: Vec<Obstacle>,
    },
    /// There is no check, and nothing of `color` can just have moved.
    NoLastMove {
        color: Color,
        king: Square,
        others: Placed,
    },
    /// The position before the only last move is unreachable; `before` says why, if that is short.
    OnlyLastMove {
        last: LastMove,
        before: Option<Box<Cause>>,
    },
    /// The position before each of the last moves is unreachable.
    EveryLastMove { count: usize },
    /// A tree of retractions shows this position elsewhere.
    Repeated,
    /// The text is no position. The code is the mistake's own.
    #[serde(untagged)]
    Invalid(Mistake),
}

/// One reason why a lone checker cannot have given its check.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(tag = "code", rename_all = "kebab-case")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Obstacle {
    #[error("it is promoted, so it was not dropped")]
    Promoted,
    #[error("before a drop, {} would have been giving check", name_pieces(behind))]
    Screens { behind: Placed },
    #[error("it has no free square to have come from")]
    NoOrigin,
    #[error("from {} it would already have been giving check", list(from))]
    AlreadyChecking { from: Vec<Square> },
    #[error("from {} it would have been a second pawn on the file", list(from))]
    DoubledPawn { from: Vec<Square> },
    #[error(
        "from {} only a capture would have kept {} blocked, and none is legal",
        list(from),
        name_pieces(behind)
    )]
    NoCapture { from: Vec<Square>, behind: Placed },
    #[error("no piece can have uncovered it")]
    NotUncovered,
}

/// A last move, with the way that Japanese writes it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LastMove {
    /// The move and its capture.
    #[serde(flatten)]
    pub unmove: UnMove,
    /// The move with its origin, such as ▲７六歩(77).
    pub japanese: JapaneseMove,
}

impl LastMove {
    /// `before` is the position in which `unmove` was played.
    pub(crate) fn new<V: Variant>(before: &Position<V>, unmove: UnMove) -> Self {
        let piece = before.piece_moved(unmove.played);
        let japanese = JapaneseMove::in_full(&Rules::of::<V>(), piece, unmove.played);
        Self { unmove, japanese }
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let king = |(color, square): &(Color, Square)| format!("{color}'s king on {square}");
        let clauses = |faults: &[Fault]| faults.iter().map(Fault::to_string).collect::<Vec<_>>();
        match self {
            Self::LegalPlay { handicap: None } => {
                write!(f, "legal play from the start leads to it")
            }
            Self::LegalPlay {
                handicap: Some(name),
            } => write!(f, "legal play from the {name} handicap start leads to it"),
            Self::OutOfBudget { nodes } => write!(f, "the search stopped at {nodes} positions"),
            Self::Cancelled { nodes } => {
                write!(f, "the search was cancelled after {nodes} positions")
            }
            Self::StaticFault { faults } => f.write_str(&clauses(faults).join("; ")),
            Self::NoKingSquare { faults } => {
                clauses(faults)
                    .iter()
                    .try_for_each(|clause| write!(f, "{clause}; "))?;
                write!(
                    f,
                    "a missing king has no square that leaves the position legal"
                )
            }
            Self::Omissions { faults } => {
                let (pieces, kings): (Vec<_>, Vec<_>) =
                    faults.iter().partition(|fault| fault.spare().is_some());
                let spare =
                    |(kind, count)| format!("{count} {kind}{}", if count == 1 { "" } else { "s" });
                let pieces: Vec<_> = pieces
                    .into_iter()
                    .filter_map(Fault::spare)
                    .map(spare)
                    .collect();
                let pieces = (!pieces.is_empty())
                    .then(|| format!("the diagram leaves out {}", pieces.join(", ")));
                let all: Vec<_> = kings
                    .into_iter()
                    .map(Fault::to_string)
                    .chain(pieces)
                    .collect();
                f.write_str(&all.join("; "))
            }
            Self::Completed {
                kings,
                spares,
                then,
            } => {
                let spares = spares.map(|color| format!("the spare pieces in {color}'s hand"));
                let supplied: Vec<_> = kings.iter().map(king).chain(spares).collect();
                write!(f, "with {}, {then}", supplied.join(" and "))
            }
            Self::NoCompletion { kings, example } => {
                let instance: String = kings
                    .iter()
                    .map(|placed| format!(", with {}", king(placed)))
                    .collect();
                write!(
                    f,
                    "no completion is reachable; for example{instance}: {example}"
                )
            }
            Self::DoubleCheck { checkers } => write!(
                f,
                "double check by {}: no move gives both",
                name_pieces(checkers)
            ),
            Self::TooManyChecks { checkers } => match (checkers.len(), name_pieces(checkers)) {
                (3, named) => write!(
                    f,
                    "triple check by {named}: no move gives more than two checks"
                ),
                (count, named) => write!(
                    f,
                    "{count} checks at once, by {named}: no move gives more than two"
                ),
            },
            Self::PawnDropMate { square, .. } => {
                write!(f, "the only last move, P*{square}, is pawn-drop mate")
            }
            Self::ImpossibleCheck {
                square,
                piece,
                obstacles,
            } => {
                let obstacles: Vec<_> = obstacles.iter().map(Obstacle::to_string).collect();
                write!(
                    f,
                    "no move gives the check by the {} on {square}: {}",
                    piece.name(),
                    obstacles.join("; ")
                )
            }
            Self::NoLastMove {
                color,
                king,
                others,
            } => {
                write!(
                    f,
                    "{color} has no last move: the king on {king} has no square to have come from, and "
                )?;
                match others[..] {
                    [] => write!(f, "{color} has no other piece on the board"),
                    _ => write!(
                        f,
                        "{} cannot just have moved or been dropped",
                        name_pieces(others)
                    ),
                }
            }
            Self::OnlyLastMove { last, before } => {
                write!(f, "the only last move is {}, and ", last.unmove)?;
                match before {
                    Some(before) => write!(f, "before it: {before}"),
                    None => write!(f, "the position before it is unreachable"),
                }
            }
            Self::EveryLastMove { count } => write!(
                f,
                "each of the {count} last moves comes from an unreachable position"
            ),
            Self::Repeated => write!(f, "this position is already shown above"),
            Self::Invalid(mistake) => mistake.fmt(f),
        }
    }
}
