//! Writing positions and moves, in forms that the readers take back.

use std::fmt;

use crate::solitaire::card::rank_letter;
use crate::solitaire::position::Target;
use crate::solitaire::{Game, IllegalMove, Move, Place, Position, Suit};

/// fc-solve's board format.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Foundations:")?;
        for suit in [Suit::Hearts, Suit::Clubs, Suit::Diamonds, Suit::Spades] {
            let rank = rank_letter(self.foundation(suit));
            write!(f, " {}-{rank}", suit.letter())?;
        }
        writeln!(f)?;
        for (number, row) in self.rows().enumerate() {
            let (hidden, shown) = row.split_at(self.face_down(number));
            let words: Vec<String> = (hidden.iter().map(|card| format!("<{card}>")))
                .chain(shown.iter().map(|card| card.to_string()))
                .chain(row.is_empty().then(|| ":".to_owned()))
                .collect();
            writeln!(f, "{}", words.join(" "))?;
        }
        Ok(())
    }
}

/// The card, its row, and its new row or `F`: `JC 2 0`.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.to {
            Place::Foundation => write!(f, "{} {} F", self.card, self.from),
            Place::Row(row) => write!(f, "{} {} {row}", self.card, self.from),
        }
    }
}

/// A way to write a list of moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MoveStyle {
    /// Numbered lines: `1. JC from row 2 to row 0 (on QD)`.
    Words,
    /// As in the papers, the last move first: `025<=020`, or in Yukon `S3.04S4<-S5.09T3`.
    Paper,
}

impl Position {
    /// Writes moves that are played from this position. Fails if one is illegal.
    pub fn write_moves(&self, moves: &[Move], style: MoveStyle) -> Result<String, IllegalMove> {
        let mut position = self.clone();
        let mut written = Vec::new();
        for (number, &step) in (1..).zip(moves) {
            let before = position.clone();
            position.play(step)?;
            written.push(match style {
                MoveStyle::Words => format!("{number:3}. {}\n", before.in_words(step)),
                MoveStyle::Paper => before.as_in_the_papers(step),
            });
        }
        if style == MoveStyle::Words || moves.is_empty() {
            return Ok(written.concat());
        }
        written.reverse();
        let arrow = if self.game() == Game::Yukon {
            "<-"
        } else {
            "<="
        };
        let lines: Vec<String> = written.chunks(8).map(|line| line.join(arrow)).collect();
        Ok(lines.join(&format!("{arrow}\n")) + "\n")
    }

    pub(super) fn in_words(&self, Move { card, from, to }: Move) -> String {
        let place = match (to, self.target_at(to)) {
            (Place::Row(row), Target::Onto(top)) => format!("row {row} (on {top})"),
            (Place::Row(row), _) => format!("row {row} (empty)"),
            (Place::Foundation, _) => "the foundation".to_owned(),
        };
        format!("{card} from row {from} to {place}")
    }

    fn as_in_the_papers(&self, Move { card, from, to }: Move) -> String {
        let (castle_mark, yukon_mark, to) = match to {
            Place::Row(row) => ('0', 'S', usize::from(row)),
            Place::Foundation => {
                let earlier = Suit::ALPHABETICAL.iter().take_while(|&&s| s != card.suit());
                ('-', 'T', earlier.count())
            }
        };
        if self.game() != Game::Yukon {
            return format!("{castle_mark}{from}{to}");
        }
        let under = self.row(from.into()).iter().take_while(|&&c| c != card);
        format!("S{from}.{:02}{yukon_mark}{to}", under.count())
    }
}
