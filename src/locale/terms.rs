//! The names of sides, squares, pieces and moves.

use unicode_width::UnicodeWidthStr;

use super::Lang;
use crate::notation::picture::Words;
use crate::notation::{japanese, steers_terminal};
use crate::retro::LastMove;
use crate::shogi::{Color, Kind, Piece, Square, VariantName};

pub(super) fn side(color: Color) -> &'static str {
    ["先手", "後手"][color as usize]
}

pub(super) fn piece(piece: Piece) -> &'static str {
    match japanese::name(piece) {
        "と" => "と金",
        name => name,
    }
}

pub(super) fn kind(kind: Kind) -> &'static str {
    piece(Piece::new(Color::Sente, kind))
}

/// Items as ＡとＢ, or as Ａ・Ｂ・Ｃ.
pub(super) fn list(items: impl IntoIterator<Item = String>) -> String {
    let items: Vec<_> = items.into_iter().collect();
    items.join(if items.len() == 2 { "と" } else { "・" })
}

pub(super) fn squares(squares: &[Square]) -> String {
    list(squares.iter().copied().map(japanese::square))
}

/// Pieces as ４三桂と６三桂.
pub(super) fn placed(pieces: &[(Square, Piece)]) -> String {
    list(
        pieces
            .iter()
            .map(|&(at, what)| japanese::square(at) + piece(what)),
    )
}

/// `text` and enough spaces to fill `columns` of a terminal, where a kanji takes two.
pub(crate) fn pad(text: &str, columns: usize) -> String {
    text.to_owned() + &" ".repeat(columns.saturating_sub(text.width_cjk()))
}

/// A number with a comma between its thousands.
pub(super) fn grouped(number: u128) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// Lines whose cells are set to the right of their columns.
pub(super) fn table(rows: Vec<Vec<String>>) -> String {
    let width = |column: usize| {
        rows.iter()
            .map(|row| row[column].width_cjk())
            .max()
            .unwrap_or(0)
    };
    let line = |row: &Vec<String>| {
        let cells = (row.iter().enumerate())
            .map(|(column, cell)| pad("", 2 + width(column) - cell.width_cjk()) + cell);
        cells.chain(["\n".to_owned()]).collect::<String>()
    };
    rows.iter().map(line).collect()
}

/// The user's `text`, such as a file's name, with whatever could steer a terminal spelt out.
pub fn plain_text(text: &str) -> String {
    let shown = |c: char| {
        if steers_terminal(c) {
            c.escape_default().to_string()
        } else {
            c.to_string()
        }
    };
    text.chars().map(shown).collect()
}

impl Lang {
    pub(crate) fn side(self, color: Color) -> &'static str {
        self.pick(["sente", "gote"][color as usize], side(color))
    }

    pub(crate) fn squares(self, squares: &[Square]) -> String {
        let name = |&square: &Square| self.pick(square.to_string(), japanese::square(square));
        squares.iter().map(name).collect::<Vec<_>>().join(" ")
    }

    pub(crate) fn variant(self, variant: VariantName) -> &'static str {
        self.pick(variant.name(), variant.japanese())
    }

    /// A last move with its capture.
    pub fn last_move(self, last: &LastMove) -> String {
        match (self, last.unmove.captured) {
            (Self::En, _) => last.unmove.to_string(),
            (Self::Ja, None) => last.japanese.to_string(),
            (Self::Ja, Some(captured)) => format!("{}［{}を取る］", last.japanese, piece(captured)),
        }
    }

    pub(crate) fn picture_words(self) -> Words {
        let japanese = Words {
            lang: "ja",
            to_move: "手番",
            board: "盤面",
            buttons: ["最初", "戻る", "進む", "最後"],
            rank_letters: false,
        };
        self.pick(Words::ENGLISH, japanese)
    }
}

impl Words {
    pub const ENGLISH: Self = Self {
        lang: "en",
        to_move: "to move",
        board: "The board",
        buttons: ["First", "Back", "Next", "Last"],
        rank_letters: true,
    };
}

/// Items as "a, b and c".
pub(super) fn english_list(items: impl IntoIterator<Item = impl ToString>) -> String {
    let words: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match words.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => words.concat(),
    }
}
