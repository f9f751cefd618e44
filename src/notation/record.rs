//! A position with the moves played from it.

use std::sync::LazyLock;

use serde::Serialize;

use super::japanese_move::JapaneseMove;
use super::{Format, Mistake, ParseError, rules};
use crate::shogi::{Handicap, IllegalMove, Move, Rules, Setup, Square, VariantName};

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
    pub(super) variant: Option<VariantName>,
    pub(super) terms: Option<Box<Terms>>,
}

/// What a link or a problem file asks about its position. The caller's own options come first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Terms {
    /// The position that games to it begin at, if that is no standard start.
    pub start: Option<Setup>,
    /// The length of those games.
    pub plies: Option<u32>,
    /// The squares whose pieces never move in them.
    pub frozen: Vec<Square>,
    /// Whether a missing king and the spare pieces are to be supplied.
    pub complete: bool,
    /// Where the missing king stands.
    pub king: Option<Square>,
}

/// How a record's side to move is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Turn {
    /// The text gives it.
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
            variant: None,
            terms: None,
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

    /// The game that the text names, if the board is that game's.
    pub fn variant(&self) -> Option<VariantName> {
        self.variant
    }

    pub(super) fn name_variant(&mut self, named: Option<VariantName>) {
        self.variant = named.filter(|variant| variant.rules().fits(&self.start));
    }

    /// What the text asks about its position.
    pub fn terms(&self) -> &Terms {
        static NONE: LazyLock<Terms> = LazyLock::new(Terms::default);
        self.terms.as_deref().unwrap_or(&NONE)
    }

    pub(super) fn set_terms(&mut self, terms: Terms) {
        self.terms = (terms != Terms::default()).then(|| Box::new(terms));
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

    /// The position after `ply` moves, which is `setup`, as a record with no moves.
    pub(crate) fn snapshot(&self, ply: usize, setup: Setup) -> Self {
        Self {
            first_number: self.move_number(ply),
            handicap: self.handicap,
            variant: self.variant,
            ..Self::at(self.rules.clone(), setup)
        }
    }

    /// Other moves from the same start.
    pub(crate) fn with_moves(&self, moves: &[Move]) -> Result<Self, IllegalMove> {
        Self::with_rules(self.rules.clone(), self.start.clone(), moves.to_vec())
    }

    /// The same, for moves that have been replayed already.
    pub(crate) fn with_legal_moves(&self, moves: Vec<Move>) -> Self {
        Self::of_legal(self.rules.clone(), self.start.clone(), moves)
    }

    /// How the side to move is known.
    pub fn turn(&self) -> Turn {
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
