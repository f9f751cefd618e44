//! A position as it was written, and the checks that make it a real one.

use super::{MAX_BOARD_BYTES, ReadError, board_json, board_lines, check_size};
use crate::solitaire::card::{DECK, KING};
use crate::solitaire::{Card, Deals, Game, Position, Suit};

#[derive(Clone, Default)]
pub(super) struct Row {
    /// `None` in JSON.
    pub line: Option<usize>,
    pub label: Option<usize>,
    pub cards: Vec<Card>,
    pub face_down: usize,
}

#[derive(Default)]
pub(super) struct Board {
    pub foundations: Option<[u8; 4]>,
    pub rows: Vec<Row>,
}

impl Position {
    /// Reads a deal or a later position of `game`. [`Display`](std::fmt::Display) writes one.
    ///
    /// ```
    /// use shogi_reach::solitaire::{Deals, Game, Position};
    /// let text = Deals::new(Game::Yukon, 1).deal(0).to_string();
    /// let error = Position::parse(Game::Yukon, &text.replace("QS", "QC")).unwrap_err();
    /// assert!(error.cause.contains("QC appears twice") && error.cause.contains("QS is missing"));
    /// ```
    pub fn parse(game: Game, text: &str) -> Result<Self, ReadError> {
        check_size(text, MAX_BOARD_BYTES)?;
        let text = text.trim_start_matches('\u{feff}');
        if text.trim_start().starts_with('{') {
            board_json::read(game, text)
        } else {
            board_lines::read(game, text)
        }
    }

    /// Whether this has the shape of a new Yukon deal, but no face-down card. Its writer may have
    /// forgotten to mark them, which makes it easier to win.
    pub fn may_lack_face_down_marks(&self) -> bool {
        let fresh = Deals::new(Game::Yukon, 0).deal(0);
        (self.rows().map(<[_]>::len)).eq(fresh.rows().map(<[_]>::len))
            && (0..self.rows().len()).all(|row| self.face_down(row) == 0)
    }
}

impl Row {
    pub fn push(&mut self, card: Card, face_down: bool) -> Result<(), String> {
        if face_down && self.face_down < self.cards.len() {
            return Err(format!("{card} is face down, but lies on a face-up card"));
        } else if self.cards.len() == DECK {
            return Err("a row of more than 52 cards".to_owned());
        }
        self.cards.push(card);
        self.face_down += usize::from(face_down);
        Ok(())
    }

    fn place(&self, number: usize) -> String {
        (self.line).map_or(format!("in row {number}"), |line| format!("on line {line}"))
    }
}

impl Board {
    pub fn into_position(mut self, game: Game) -> Result<Position, ReadError> {
        self.check_rows(game)?;
        let foundations = (self.foundations).unwrap_or_else(|| self.implied_foundations(game));
        self.check_deck(foundations)?;
        let mut position = Position::bare(game, game.rows());
        for (suit, rank) in Suit::ALL.into_iter().zip(foundations) {
            position.set_foundation(suit, rank);
        }
        for (number, row) in self.rows.iter().enumerate() {
            for (height, &card) in row.cards.iter().enumerate() {
                position.put(number, card, height < row.face_down);
            }
        }
        Ok(position)
    }

    /// Checks the number of rows and their face-down cards, and puts labelled rows in order.
    fn check_rows(&mut self, game: Game) -> Result<(), ReadError> {
        let (found, wanted) = (self.rows.len(), game.rows());
        if found != wanted {
            return Err(ReadError::whole(format!(
                "{game} has {wanted} rows, but the text has {found}; \
                 write a row on each line, and `:` for an empty one"
            )));
        }
        self.rows.sort_by_key(|row| row.label);
        let first = self.rows[0].label;
        for (number, row) in self.rows.iter().enumerate() {
            let cause = if row.label != first.map(|first| first.min(1) + number) {
                "number all rows or none, from 0 or 1, each number once"
            } else if row.face_down > 0 && game != Game::Yukon {
                "only yukon has face-down cards"
            } else if row.face_down > 0 && row.face_down == row.cards.len() {
                "the top card of a row is never face down"
            } else {
                continue;
            };
            return Err(match row.line {
                Some(line) => ReadError::at(line, cause.to_owned()),
                None => ReadError::whole(format!("row {number}: {cause}")),
            });
        }
        Ok(())
    }

    fn places_of(&self, card: Card) -> impl Iterator<Item = String> {
        (self.rows.iter().enumerate()).flat_map(move |(number, row)| {
            let copies = row.cards.iter().filter(move |&&other| other == card);
            copies.map(move |_| row.place(number))
        })
    }

    /// The lowest cards of each suit that are absent, as far as the deal can have put them up.
    fn implied_foundations(&self, game: Game) -> [u8; 4] {
        let highest = match game {
            Game::BeleagueredCastle => 1,
            Game::Citadel => KING,
            _ => 0,
        };
        Suit::ALL.map(|suit| {
            let cards = (1..=highest).filter_map(|rank| Card::new(rank, suit));
            let absent = cards.take_while(|&card| self.places_of(card).next().is_none());
            absent.count() as u8
        })
    }

    fn check_deck(&self, foundations: [u8; 4]) -> Result<(), ReadError> {
        let (mut faults, mut missing) = (Vec::new(), Vec::new());
        for card in Card::deck() {
            let up = card.rank() <= foundations[card.suit() as usize];
            let mut places = (up.then(|| "on its foundation".to_owned()).into_iter())
                .chain(self.places_of(card));
            match (places.next(), places.next()) {
                (None, _) => missing.push(card.to_string()),
                (Some(a), Some(b)) => faults.push(format!("{card} appears twice, {a} and {b}")),
                (Some(_), None) => {}
            }
        }
        if !missing.is_empty() {
            let verb = if missing.len() == 1 { "is" } else { "are" };
            faults.push(format!("{} {verb} missing", missing.join(", ")));
            if self.foundations.is_none() && missing[0].starts_with(['A', '2']) {
                let hint =
                    "list cards already played in a line like `Foundations: H-A C-0 D-5 S-0`";
                faults.push(hint.to_owned());
            }
        }
        if faults.is_empty() {
            return Ok(());
        }
        Err(ReadError::whole(faults.join("; ")))
    }
}
