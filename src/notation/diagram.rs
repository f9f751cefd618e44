//! What every reader of a board and hands has to do.

use super::Mistake;
use super::text::{Line, Result};
use crate::shogi::{Color, Kind, Piece, Rules, Setup, Square};

/// A rank as written, from the highest file down, and where it was written.
pub(super) struct Row<'a> {
    pub line: Line<'a>,
    pub at: &'a str,
    pub squares: Vec<Option<Piece>>,
}

/// The board that `rows` show, from gote's side. There must be at least one.
pub(super) fn board(rows: &[Row]) -> Result<Setup> {
    if let Some(extra) = rows.get(9) {
        return Err(extra.line.error(extra.at, Mistake::TooManyRanks));
    }
    // The odd rank out is the likely mistake, so the commonest width counts as the right one.
    let widths = || rows.iter().map(|row| row.squares.len());
    let votes = |&width: &usize| {
        (
            widths().filter(|&w| w == width).count(),
            width == rows.len(),
        )
    };
    let files = widths().max_by_key(votes).unwrap_or(0).clamp(1, 9);
    let mut setup = Setup::of_size(files as u8, rows.len() as u8);
    for (rank, row) in rows.iter().enumerate() {
        if row.squares.len() != files {
            let (rank, found) = (rank + 1, row.squares.len());
            return Err(row
                .line
                .error(row.at, Mistake::RankWidth { rank, found, files }));
        }
        for (file, &piece) in row.squares.iter().rev().enumerate() {
            setup.set(Square::from_index(file * 9 + rank), piece);
        }
    }
    Ok(setup)
}

/// The square with this file and rank, counted from 1.
pub(super) fn square(file: u32, rank: u32) -> Option<Square> {
    let index = |n: u32| u8::try_from(n.checked_sub(1)?).ok();
    Square::new(index(file)?, index(rank)?)
}

/// The squares of a rank in the order in which they are written.
pub(super) fn rank_squares(setup: &Setup, rank: u8) -> impl Iterator<Item = Square> {
    (0..setup.files())
        .rev()
        .filter_map(move |file| Square::new(file, rank))
}

/// What `color` holds, most valuable first.
pub(crate) fn held(setup: &Setup, color: Color) -> impl Iterator<Item = (Kind, u8)> {
    let counts = Kind::ALL.map(|kind| (kind, setup.hand(color, kind)));
    counts.into_iter().rev().filter(|&(_, count)| count > 0)
}

/// Adds `count` of `piece` to its owner's hand.
pub(super) fn hold(setup: &mut Setup, piece: Piece, count: u32) -> Result<(), Mistake> {
    if piece.is_promoted() {
        return Err(Mistake::PromotedInHand);
    }
    let (color, kind) = (piece.color(), piece.kind());
    let total = count.saturating_add(setup.hand(color, kind).into());
    let total = u8::try_from(total).map_err(|_| Mistake::HandTooLarge)?;
    setup.set_hand(color, kind, total);
    Ok(())
}

/// Gives `color` every piece of the set that is nowhere else, kings aside.
pub(super) fn hold_rest(setup: &mut Setup, color: Color, rules: &Rules) {
    let rules = rules.or_those_of(setup);
    for kind in Kind::IN_HAND {
        let spare = rules.start().count(kind).saturating_sub(setup.count(kind));
        setup.set_hand(color, kind, setup.hand(color, kind) + spare as u8);
    }
}
