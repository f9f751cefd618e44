//! What the loser would have to do for an attempt to be mate.

use super::attempt::{Attempt, DROPPED, Force, few};
use crate::shogi::{Bitboard, Geometry, Move, Piece, Position, Variant, attacks};

const EVERYWHERE: Bitboard = Bitboard(u128::MAX);

/// The moves worth trying: those from some squares, those of any piece but the king to others, and
/// perhaps every drop.
#[derive(Clone, Copy, Default)]
pub(super) struct Wanted {
    pub from: Bitboard,
    pub to: Bitboard,
    pub drops: bool,
}

impl Wanted {
    pub const ALL: Self = Self {
        from: EVERYWHERE,
        to: EVERYWHERE,
        drops: true,
    };

    pub fn is_all(self) -> bool {
        self.from == EVERYWHERE
    }

    pub fn add(&mut self, other: Self) {
        self.from |= other.from;
        self.to |= other.to;
        self.drops |= other.drops;
    }

    /// Puts those that are legal in the empty list `moves`.
    pub fn list<V: Variant>(self, position: &Position<V>, moves: &mut Vec<Move>) {
        let king = position.king(position.turn());
        if self.is_all() {
            return position.moves_to(V::BOARD, moves);
        } else if !self.from.is_empty() || self.drops {
            position.moves_to(V::BOARD, moves);
        } else if !self.to.is_empty() {
            position.moves_to(self.to, moves);
        }
        moves.retain(|played| match played.from() {
            Some(from) => self.from.has(from) || from != king && self.to.has(played.to()),
            None => self.drops || self.to.has(played.to()),
        });
    }
}

/// The loser's pieces, with what the winner's last move but one has asked of them.
#[derive(Clone, Copy)]
pub(super) struct Defence {
    /// All but his king, and but for those that are captured or gone.
    pub wall: Bitboard,
    /// Those that have had to make way.
    pub gone: Bitboard,
    /// Where one has had to come, to be captured.
    pub offer: Bitboard,
}

impl Defence {
    /// Whether there are moves enough to clear the path and to fill the flights. This turns nearly
    /// every attempt down, so it is asked first.
    #[inline(always)]
    pub fn may_allow(&self, attempt: &Attempt) -> bool {
        let staying = self.wall.without(attempt.to) & !attempt.path;
        few(attempt.flights & !staying) + self.offers(attempt) <= attempt.budget
            && few(self.gone | self.wall & attempt.path) <= attempt.budget
    }

    #[inline(always)]
    fn offers(&self, attempt: &Attempt) -> u8 {
        u8::from(!self.offer.is_empty()) + u8::from(attempt.is_recapture)
    }

    /// The loser's next moves that `attempt` allows, once it is charged for his guards too: the
    /// pieces that could capture the checker or come between. `None` if he has too few moves.
    pub fn charge<V: Variant>(&self, force: &Force<V>, attempt: &Attempt) -> Option<Wanted> {
        let (
            Attempt {
                from,
                to,
                end,
                budget,
                ..
            },
            position,
            loser,
        ) = (*attempt, force.position, !force.winner);
        let left = from.map_or(Bitboard::EMPTY, Bitboard::of);
        let (hard, mut leaving) = (force.hard & !left, self.gone | self.wall & attempt.path);
        // The drops that rid him of pieces, and a guard from afar, which may be blocked instead.
        let (mut drops, mut distant) = (0, None);
        if !attempt.is_discovery {
            let (line, staying) = (attacks::between(to, end), self.wall.without(to) & !leaving);
            let pinned = ((position.aimed_at(end, force.winner) & !left).into_iter())
                .map(|slider| attacks::between(slider, end))
                .filter(|&between| (between & hard).is_empty())
                .fold(Bitboard::EMPTY, |all, more| all | more);
            let occupied = (position.side(force.winner) & !left | staying)
                .with(end)
                .with(to);
            for square in line.with(to) {
                for guard in position.attackers(square, loser, occupied) & staying & !pinned {
                    match attacks::between(guard, square) {
                        Bitboard::EMPTY => leaving = leaving.with(guard),
                        between => distant = Some((guard, between)),
                    }
                }
                if few(leaving) > budget {
                    return None;
                }
            }
            for &kind in DROPPED {
                if !(line & V::live(Piece::new(loser, kind))).is_empty() {
                    drops += position.hand(loser, kind);
                }
            }
        }
        let (departures, staying) = (few(leaving) + drops, self.wall.without(to) & !leaving);
        let mut flights = attempt.flights;
        if departures == budget {
            // No other piece moves, so the rest of the wall blocks.
            let blockers = (hard | staying).with(to);
            let cover = force.cover(from, blockers) | attacks::attacks(attempt.piece, to, blockers);
            flights = attacks::neighbours(end) & V::BOARD & !cover;
        }
        let (open, king) = (
            flights & !staying,
            Bitboard::of(force.near.king).without(end),
        );
        let arrivals = few(open) + self.offers(attempt);
        if departures.max(arrivals).max(distant.is_some().into()) > budget || open.has(to) {
            return None;
        }
        let (from, to) = match distant {
            _ if departures == budget => (leaving, Bitboard::EMPTY),
            _ if arrivals == budget => {
                (Bitboard::EMPTY, open | self.offer | hard & Bitboard::of(to))
            }
            Some((guard, between)) if budget == 1 => (Bitboard::of(guard), between),
            _ => return Some(Wanted::ALL),
        };
        Some(Wanted {
            from: from | king,
            to,
            drops: drops > 0,
        })
    }
}
