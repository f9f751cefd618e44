//! A web page that steps through moves, with the cards drawn.

use serde::Serialize;

use crate::solitaire::{Card, IllegalMove, Move, Position, Suit};

/// What the page's script draws.
#[derive(Serialize)]
struct Play<'a> {
    title: &'a str,
    summary: &'a str,
    frames: Vec<Frame>,
}

#[derive(Serialize)]
struct Frame {
    /// The move that led here.
    caption: String,
    moved: Option<String>,
    /// In the order clubs, diamonds, hearts, spades.
    foundations: [u8; 4],
    rows: Vec<String>,
    face_down: Vec<usize>,
    won: bool,
}

impl Frame {
    fn new(position: &Position, caption: String, moved: Option<Card>) -> Self {
        let names = |row: &[Card]| row.iter().map(Card::to_string).collect();
        Self {
            caption,
            moved: moved.map(|card| card.to_string()),
            foundations: Suit::ALPHABETICAL.map(|suit| position.foundation(suit)),
            rows: position.rows().map(names).collect(),
            face_down: (0..position.rows().len())
                .map(|row| position.face_down(row))
                .collect(),
            won: position.is_won(),
        }
    }
}

impl Position {
    /// A page that needs no other file, and shows this position and each of `moves` in turn.
    /// Fails if one is illegal.
    pub fn write_page(
        &self,
        moves: &[Move],
        title: &str,
        summary: &str,
    ) -> Result<String, IllegalMove> {
        let mut position = self.clone();
        let mut frames = vec![Frame::new(self, "Start".to_owned(), None)];
        for &step in moves {
            let before = position.clone();
            position.play(step)?;
            frames.push(Frame::new(
                &position,
                before.in_words(step),
                Some(step.card),
            ));
        }
        let play = Play {
            title,
            summary,
            frames,
        };
        let play = serde_json::to_string(&play).expect("strings and numbers have a JSON form");
        Ok(format!(
            include_str!("page.html"),
            style = include_str!("page.css"),
            script = include_str!("page.js"),
            // No text of the caller's can then end the script element.
            play = play.replace('<', "\\u003c"),
        ))
    }
}
