//! Chains of checks, with all the pieces that a move can have captured treated as one.
//!
//! A captured piece is put back as a *stone*, which blocks but attacks nothing. Every real un-move
//! has its like here; see docs/research/cages.md.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use crate::shogi::{Bitboard, Color, Geometry, Kind, Position, Square, Variant, attacks};

/// Whether every position in every history of `position` has a check. If that is not shown within
/// `steps`, the answer is no.
pub(super) fn is_all_checks<V: Variant>(position: &Position<V>, steps: &mut u64) -> bool {
    if !position.in_check() {
        return false;
    }
    // Breadth first, since a way out is usually near.
    let (mut seen, mut pending) = (FxHashSet::default(), VecDeque::from([Link::of(position)]));
    while let Some(link) = pending.pop_front() {
        let earlier = link.earlier();
        let Some(left) = steps.checked_sub(4 + 4 * earlier.len() as u64) else {
            return false;
        };
        *steps = left;
        if earlier
            .iter()
            .any(|link| link.checks_on(link.pieces.turn()).is_empty())
        {
            return false;
        }
        pending.extend(
            earlier
                .into_iter()
                .filter(|link| seen.insert((link.pieces.key(), link.stones, link.held))),
        );
    }
    true
}

#[derive(Clone)]
struct Link<V> {
    /// The board and the turn. Its hands are not kept up.
    pieces: Position<V>,
    stones: [Bitboard; 2],
    /// How many pieces each side holds.
    held: [u8; 2],
}

impl<V: Variant> Link<V> {
    fn of(position: &Position<V>) -> Self {
        let held = |color| {
            Kind::IN_HAND
                .iter()
                .map(|&kind| position.hand(color, kind))
                .sum()
        };
        Self {
            pieces: position.clone(),
            stones: Default::default(),
            held: Color::ALL.map(held),
        }
    }

    fn occupied(&self) -> Bitboard {
        self.pieces.occupied() | self.stones[0] | self.stones[1]
    }

    fn checks_on(&self, color: Color) -> Bitboard {
        self.pieces
            .attackers(self.pieces.king(color), !color, self.occupied())
    }

    /// What can have come before this, which has a check.
    fn earlier(&self) -> Vec<Self> {
        let (checked, mover) = (self.pieces.turn(), !self.pieces.turn());
        let (checkers, occupied, zone) = (self.checks_on(checked), self.occupied(), V::zone(mover));
        // Any other piece than a checker must have left the line of each.
        let line = |checker| attacks::between(checker, self.pieces.king(checked));
        let lines = |but: Square| {
            checkers
                .without(but)
                .into_iter()
                .fold(V::BOARD & !occupied, |lines, checker| lines & line(checker))
        };
        let mut earlier = Vec::new();
        let mut add = |mut link: Self, vacated: Option<Square>| {
            link.pieces.set_turn(mover);
            let capture = vacated
                .filter(|_| link.held[mover as usize] > 0)
                .map(|square| {
                    let mut link = link.clone();
                    link.held[mover as usize] -= 1;
                    link.stones[checked as usize] |= Bitboard::of(square);
                    link
                });
            earlier.extend(
                [Some(link), capture]
                    .into_iter()
                    .flatten()
                    .filter(|link| link.checks_on(checked).is_empty()),
            );
        };
        for (to, piece) in self.pieces.pieces_on(self.pieces.last_movers(checkers)) {
            let promoting = if zone.has(to) { V::BOARD } else { zone };
            for (before, area) in [(piece, V::BOARD), (piece.unpromoted(), promoting)]
                .into_iter()
                .take(1 + usize::from(piece.is_promoted()))
            {
                for from in attacks::sources(before, to, occupied) & area & lines(to) {
                    let mut link = self.clone();
                    link.pieces.take(to);
                    link.pieces.put(from, before);
                    add(link, Some(to));
                }
            }
            if checkers == Bitboard::of(to) && !piece.is_promoted() {
                let mut link = self.clone();
                link.pieces.take(to);
                link.held[mover as usize] += 1;
                add(link, None);
            }
        }
        for to in self.stones[mover as usize] {
            for from in lines(to) {
                let mut link = self.clone();
                link.stones[mover as usize] = link.stones[mover as usize].without(to).with(from);
                add(link, Some(to));
            }
        }
        earlier
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shogi::{Minishogi, Piece, Shogi};
    use crate::stats::Stream;

    /// `position` with stones for the pieces on `squares`.
    fn image<V: Variant>(position: &Position<V>, squares: Bitboard) -> Link<V> {
        let mut link = Link::of(position);
        link.stones = Color::ALL.map(|color| position.side(color) & squares);
        (position.occupied() & squares)
            .into_iter()
            .for_each(|square| _ = link.pieces.take(square));
        link
    }

    fn shown<V: Variant>(link: &Link<V>) -> (Vec<(Square, Piece)>, [Bitboard; 2], [u8; 2]) {
        (
            link.pieces.pieces_on(link.pieces.occupied()).collect(),
            link.stones,
            link.held,
        )
    }

    /// Returns how many of the un-moves were a stone's.
    fn compare<V: Variant>(position: &Position<V>, stones: Bitboard) -> usize {
        let link = image(position, stones);
        if link.checks_on(position.turn()).is_empty() {
            return 0;
        }
        let (earlier, mut by_stones) = (link.earlier().iter().map(shown).collect::<Vec<_>>(), 0);
        for last in position.unmoves() {
            let (mut before, to) = (position.clone(), last.played.to());
            before.unmake(last);
            let moved = last.played.from().filter(|_| stones.has(to));
            let stones = moved.into_iter().fold(stones.with(to), Bitboard::with);
            assert!(
                earlier.contains(&shown(&image(&before, stones))),
                "{last:?} in {:?}",
                position.setup()
            );
            by_stones += usize::from(moved.is_some());
        }
        by_stones
    }

    fn every_unmove_has_an_image<V: Variant>() {
        let (random, mut by_stones) = (&mut Stream::new(1, 0, 0), 0);
        for _ in 0..300 {
            let mut position = Position::<V>::start();
            for _ in 0..400 {
                let moves = position.legal_moves();
                let Some(&played) = moves.get(random.below(moves.len().max(1) as u64) as usize)
                else {
                    break;
                };
                position.make(played);
                if position.in_check() {
                    let pieces = position.occupied() & !position.of_kind(Kind::King);
                    by_stones += compare(
                        &position,
                        pieces
                            .into_iter()
                            .filter(|_| random.below(3) == 0)
                            .collect(),
                    );
                }
            }
        }
        assert!(by_stones > 100, "{by_stones}");
    }

    #[test]
    fn every_real_unmove_has_its_like_among_stones() {
        every_unmove_has_an_image::<Shogi>();
        every_unmove_has_an_image::<Minishogi>();
    }
}
