//! A position with the moves played from it.

use super::japanese_move::JapaneseMove;
use super::text::Line;
use super::{Format, Mistake, ParseError, collection, rules, usi};
use crate::shogi::{Handicap, IllegalMove, Move, Rules, Setup, Variant};

/// The headers of KIF and JKF that only a problem has.
pub(super) const PROBLEM_HEADERS: [&str; 5] = ["作者", "作品名", "作品番号", "発表誌", "完全性"];
/// Those that can serve as a title, best first.
pub(super) const TITLE_HEADERS: [&str; 3] = ["作品名", "表題", "棋戦"];

/// A game, a problem or a lone position. Of a game with variations, only the main line is kept.
///
/// ```
/// use shogi_reach::notation::{Record, sfen};
/// use shogi_reach::shogi::Shogi;
/// let record = Record::parse::<Shogi>("▲７六歩 △３四歩 ▲２二角成").remove(0)?;
/// assert_eq!(record.to_usi(), "position startpos moves 7g7f 3c3d 8h2b+");
/// assert!(sfen::write(&record.position()).ends_with(" w B 1"));
/// # Ok::<(), shogi_reach::notation::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub(super) format: Format,
    pub(super) line: usize,
    pub(super) title: Option<String>,
    pub(super) start: Setup,
    pub(super) first_number: u32,
    pub(super) moves: Vec<Move>,
    pub(super) handicap: Option<Handicap>,
    pub(super) is_problem: bool,
    pub(super) foul: Option<Box<ParseError>>,
    pub(super) rules: Rules,
    /// The position that a link points at.
    pub(super) shown_ply: Option<usize>,
    pub(super) turn: Turn,
}

/// How a record's side to move is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    Stated,
    /// A diagram in kanji names none, which by custom means sente.
    Customary,
    /// It is left open, and the start has sente only as a placeholder.
    Open,
}

impl From<Setup> for Record {
    fn from(start: Setup) -> Self {
        Self::at(Rules::of_board(&start), start)
    }
}

impl Record {
    /// A lone position.
    pub(crate) fn at(rules: Rules, start: Setup) -> Self {
        Self {
            format: Format::Usi,
            line: 1,
            title: None,
            start,
            first_number: 1,
            moves: Vec::new(),
            handicap: None,
            is_problem: false,
            foul: None,
            rules,
            shown_ply: None,
            turn: Turn::Stated,
        }
    }

    /// The game in which `moves` are played from `start`, by the rules of the built-in variant
    /// that has its board. For any other game use [`Record::with_rules`].
    pub fn new(start: Setup, moves: Vec<Move>) -> Result<Self, IllegalMove> {
        Self::with_rules(Rules::of_board(&start), start, moves)
    }

    /// The game in which `moves` are played from `start`.
    pub fn with_rules(rules: Rules, start: Setup, moves: Vec<Move>) -> Result<Self, IllegalMove> {
        let mut now = start.clone();
        for &played in &moves {
            let before = now.clone();
            if rules::apply(&mut now, played).is_err()
                || rules::foul(&rules, &before, played, &now).is_some()
            {
                return Err(IllegalMove(played));
            }
        }
        Ok(Self::of_legal(rules, start, moves))
    }

    /// The same, for moves that have been replayed already.
    pub(crate) fn of_legal(rules: Rules, start: Setup, moves: Vec<Move>) -> Self {
        Self {
            moves,
            ..Self::at(rules, start)
        }
    }

    /// Reads every record in `text`, in whichever [`Format`] it is. There is at least one result,
    /// and a mistake in one record does not hide the others.
    ///
    /// `V` gives the rules, and the start where the text shows none. A board of another size is
    /// read as [`Record::new`] would.
    pub fn parse<V: Variant>(text: &str) -> Vec<Result<Self, ParseError>> {
        collection::read(text, &Rules::of::<V>(), false)
    }

    /// Reads one line of SFEN, USI or bracket FEN, or a link that holds a position.
    pub fn parse_line<V: Variant>(line: &str) -> Result<Self, ParseError> {
        usi::read(Line::only(line), &Rules::of::<V>(), false)
    }

    /// The form in which it was written.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The line of the text on which it begins, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The name of the work or the event, or the text above a diagram.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The position before the first move.
    pub fn start(&self) -> &Setup {
        &self.start
    }

    /// The moves.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The handicap that the text names, or at whose start its game begins.
    pub fn handicap(&self) -> Option<Handicap> {
        self.handicap
    }

    /// Whether it is a problem, whose moves are the solution.
    pub fn is_problem(&self) -> bool {
        self.is_problem
    }

    /// Why the last move is illegal, if the game ended in a foul.
    pub fn foul(&self) -> Option<&str> {
        self.foul.as_ref().map(|foul| &*foul.cause)
    }

    /// The same as data. A move that cannot be carried out at all is not among the moves.
    pub fn foul_mistake(&self) -> Option<&Mistake> {
        self.foul.as_ref().map(|foul| &foul.mistake)
    }

    /// Reads one line by `rules`.
    pub(crate) fn of_line(
        number: usize,
        text: &str,
        rules: &Rules,
    ) -> Option<Result<Self, ParseError>> {
        super::list::List::new(rules.clone(), false).read(Line { number, text })
    }

    /// The position after `ply` moves, which is `setup`, as a record with no moves.
    pub(crate) fn snapshot(&self, ply: usize, setup: Setup) -> Self {
        Self {
            first_number: self.move_number(ply),
            handicap: self.handicap,
            ..Self::at(self.rules.clone(), setup)
        }
    }

    pub(crate) fn turn(&self) -> Turn {
        self.turn
    }

    /// The moves in Japanese notation.
    pub fn japanese_moves(&self) -> impl Iterator<Item = JapaneseMove> {
        let mut last = None;
        (self.moves.iter().zip(self.positions())).filter_map(move |(&played, before)| {
            JapaneseMove::new(&self.rules, &before, played, last.replace(played.to())).ok()
        })
    }

    /// The number that the move after `ply` moves has in the text.
    pub fn move_number(&self, ply: usize) -> u32 {
        (self.first_number).saturating_add(ply.try_into().unwrap_or(u32::MAX))
    }

    /// The start, and the position after each move.
    pub fn positions(&self) -> impl Iterator<Item = Setup> {
        let mut moves = self.moves.iter();
        std::iter::successors(Some(self.start.clone()), move |before| {
            let mut after = before.clone();
            rules::apply(&mut after, *moves.next()?).ok()?;
            Some(after)
        })
    }

    /// How many moves lead to the position meant: all of a game's, none of a problem's, or as many
    /// as a link says.
    pub fn ply(&self) -> usize {
        (self.shown_ply).unwrap_or(if self.is_problem { 0 } else { self.moves.len() })
    }

    /// A record with no moves for the start and for the position after each move, each with its
    /// move number, and with this record's handicap.
    pub fn snapshots(&self) -> impl Iterator<Item = Self> {
        (self.positions().enumerate()).map(|(ply, setup)| self.snapshot(ply, setup))
    }

    /// The position meant: the last of a game, or the first of a problem.
    pub fn position(&self) -> Setup {
        (self.positions().nth(self.ply())).expect("a record's moves have been replayed")
    }
}

/// The user's text as a title: on one line, and of a length that fits a heading.
pub(super) fn title(text: &str) -> Option<String> {
    let visible = text
        .trim()
        .chars()
        .map(|c| if c.is_control() { ' ' } else { c });
    Some(visible.take(200).collect()).filter(|title: &String| !title.is_empty())
}
