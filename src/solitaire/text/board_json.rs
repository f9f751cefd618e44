//! Reading a position from JSON: a deal of Solvitaire's, or an object that we printed.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::board::{Board, Row};
use super::{ReadError, board_lines, not_a_card, quote, whole_card};
use crate::solitaire::{Card, Game, Position};

/// The other places where Solvitaire can have cards.
const OTHER_PILES: [&str; 7] = [
    "cells",
    "stock",
    "waste",
    "reserve",
    "hole",
    "sequences",
    "accordion",
];

#[derive(Deserialize)]
struct Object {
    #[serde(rename = "tableau piles")]
    piles: Option<Vec<Vec<String>>>,
    foundations: Option<Vec<String>>,
    board: Option<String>,
    game: Option<Game>,
    #[serde(flatten)]
    others: BTreeMap<String, Value>,
}

pub(super) fn read(game: Game, text: &str) -> Result<Position, ReadError> {
    let object: Object = serde_json::from_str(text).map_err(|error| {
        let cause = error.to_string().replace(char::is_control, " ");
        ReadError::whole(format!("not one deal in JSON: {cause}"))
    })?;
    match (object.game, &object.board) {
        (Some(named), _) if named != game => Err(ReadError::whole(format!(
            "this is a deal of {named}, not of {game}"
        ))),
        (_, Some(board)) if object.piles.is_none() => board_lines::read(game, board),
        _ => (object.into_board(game).map_err(ReadError::whole)?).into_position(game),
    }
}

fn card(word: &str) -> Result<Card, String> {
    whole_card(&word.to_ascii_uppercase()).ok_or_else(|| not_a_card(word))
}

impl Object {
    fn into_board(self, game: Game) -> Result<Board, String> {
        let is_used = |pile: &Value| pile.to_string().contains(|c: char| c.is_alphanumeric());
        let mut names = OTHER_PILES.into_iter();
        if let Some(name) = names.find(|&name| self.others.get(name).is_some_and(is_used)) {
            return Err(format!("{game} has no {}", quote(name)));
        }
        let piles = self.piles.ok_or("the JSON has no \"tableau piles\"")?;
        if piles.len() != game.rows() {
            let (wanted, found) = (game.rows(), piles.len());
            return Err(format!(
                "{game} has {wanted} rows, but the JSON has {found}"
            ));
        }
        let mut board = Board::default();
        for (number, pile) in piles.iter().enumerate() {
            let mut row = Row::default();
            for word in pile {
                // Solvitaire heeds the case of the suit only in a game with face-down cards.
                let face_down = game == Game::Yukon && word.ends_with(['c', 'd', 'h', 's']);
                (card(word).and_then(|card| row.push(card, face_down)))
                    .map_err(|cause| format!("row {number}: {cause}"))?;
            }
            board.rows.push(row);
        }
        for word in self.foundations.iter().flatten() {
            let card = card(word).map_err(|cause| format!("foundations: {cause}"))?;
            let top = &mut board.foundations.get_or_insert_default()[card.suit() as usize];
            *top = card.rank().max(*top);
        }
        Ok(board)
    }
}
