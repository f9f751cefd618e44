//! Diagrams that leave out a king or the spare pieces, as problems do.

use std::cmp::Reverse;

use super::{Cause, Checker, Refutation, Verdict};
use crate::shogi::{Color, Fault, Geometry, Kind, Piece, Position, Setup, Square, Variant};

/// How far back a diagram is followed with its spare pieces in both hands.
const GENEROUS_PLIES: u32 = 4;

/// A diagram with its missing kings placed, and its spare pieces in the defender's hand.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Completion<V> {
    /// The whole position. It is free of static faults.
    pub position: Position<V>,
    /// The side that got the spare pieces.
    pub defender: Color,
    /// The kings that were added.
    pub kings: Vec<(Color, Square)>,
}

impl Fault {
    /// Whether this says only that a king or some pieces are left out.
    pub fn is_omission(&self) -> bool {
        match self {
            Self::KingCount(_, squares) => squares.is_empty(),
            _ => self.spare().is_some(),
        }
    }
}

impl<V: Variant> Checker<V> {
    /// Every completion of `diagram` that is free of static faults, those with the new kings
    /// furthest from other pieces first.
    ///
    /// The defender is the side that alone has a king, or else the side not to move.
    ///
    /// ```
    /// use shogi_reach::{notation::sfen, retro::Checker, shogi::Shogi};
    /// let tsume = sfen::parse("4k4/9/4P4/9/9/9/9/9/9 b G")?;
    /// // 81 squares, less two that are taken and five next to gote's king.
    /// assert_eq!(Checker::<Shogi>::new().completions(&tsume).count(), 74);
    /// # Ok::<(), shogi_reach::notation::ParseError>(())
    /// ```
    pub fn completions(&self, diagram: &Setup) -> impl Iterator<Item = Completion<V>> {
        let has_king = |color| (diagram.pieces()).any(|(_, p)| p == Piece::new(color, Kind::King));
        let defender = match Color::ALL.map(has_king) {
            [true, false] => Color::Sente,
            [false, true] => Color::Gote,
            _ => !diagram.turn(),
        };
        let filled = self.give_spares(diagram, &[defender]);
        let mut free: Vec<Square> = (V::BOARD.into_iter())
            .filter(|&square| diagram.has_square(square) && diagram.piece_at(square).is_none())
            .collect();
        free.sort_by_cached_key(|square| {
            Reverse(
                diagram
                    .pieces()
                    .map(|(other, _)| square.distance(other))
                    .min(),
            )
        });
        let [sente, gote] = Color::ALL.map(|color| match has_king(color) {
            true => vec![None],
            false => free.iter().map(|&square| Some((color, square))).collect(),
        });
        (0..sente.len() * gote.len()).filter_map(move |index| {
            let kings = [sente[index / gote.len()], gote[index % gote.len()]];
            let (kings, mut setup): (Vec<_>, _) =
                (kings.into_iter().flatten().collect(), filled.clone());
            for &(color, square) in &kings {
                setup.set(square, Some(Piece::new(color, Kind::King)));
            }
            Some(Completion {
                position: self.validate(&setup).ok()?,
                defender,
                kings,
            })
        })
    }

    /// Why `diagram` is unreachable wherever its missing kings stand and whoever holds its spare
    /// pieces, or `None` if that is not proven.
    pub fn refute_diagram(&self, diagram: &Setup) -> Option<Refutation> {
        self.refute_diagram_by(diagram, |position| self.check(position).verdict)
    }

    /// The same, for a caller that has the `verdict` on each completion already.
    pub(crate) fn refute_diagram_by(
        &self,
        diagram: &Setup,
        verdict: impl Fn(&Position<V>) -> Verdict,
    ) -> Option<Refutation> {
        let mut faults = match self.validate(diagram) {
            Ok(position) => return self.refute(&position),
            Err(faults) => faults,
        };
        let lacks_king = faults
            .iter()
            .any(|f| f.is_omission() && matches!(f, Fault::KingCount(..)));
        faults.retain(|fault| !fault.is_omission());
        // The missing king could stand in the way of a check from afar.
        let curable = |fault: &Fault| lacks_king && matches!(fault, Fault::OpponentInCheck { .. });
        if !faults.iter().all(curable) {
            faults.retain(|fault| !curable(fault));
            let squares = faults.iter().flat_map(Fault::squares).collect();
            return Some(Refutation::leaf(Cause::StaticFault { faults }, squares));
        }

        let has_spares = self.give_spares(diagram, &[Color::Sente]) != *diagram;
        let mut example = None;
        for completion in self.completions(diagram) {
            let position = &completion.position;
            let possible = if has_spares {
                // A hand only ever adds un-captures, so this has every history of any split.
                let mut generous = self.give_spares(diagram, &Color::ALL);
                for &(_, square) in &completion.kings {
                    generous.set(square, position.piece_at(square));
                }
                self.has_history(&mut Position::unchecked(&generous), GENEROUS_PLIES)
            } else {
                verdict(position) != Verdict::Unreachable
            };
            if possible {
                return None;
            }
            example.get_or_insert(completion);
        }
        let Some(Completion {
            position, kings, ..
        }) = example
        else {
            let squares = faults.iter().flat_map(Fault::squares).collect();
            return Some(Refutation::leaf(Cause::NoKingSquare { faults }, squares));
        };
        let Refutation {
            cause, mut squares, ..
        } = Refutation::of(&position);
        squares.retain(|&square| diagram.piece_at(square).is_some());
        let example = Box::new(cause);
        Some(Refutation::leaf(
            Cause::NoCompletion { kings, example },
            squares,
        ))
    }

    /// Whether `plies` moves in a row can be taken back, or fewer that reach the start's board.
    fn has_history(&self, position: &mut Position<V>, plies: u32) -> bool {
        plies == 0
            || position.occupied() == self.start().occupied()
            || position.unmoves().into_iter().any(|last| {
                position.unmake(last);
                let found = self.has_history(position, plies - 1);
                position.make(last.played);
                found
            })
    }

    /// `diagram` with all the pieces that it lacks added to each of `hands`.
    fn give_spares(&self, diagram: &Setup, hands: &[Color]) -> Setup {
        let (mut setup, set) = (diagram.clone(), self.start().piece_set());
        for (kind, total) in Kind::IN_HAND.into_iter().zip(set) {
            let spare = u32::from(total).saturating_sub(diagram.count(kind)) as u8;
            for &color in hands {
                setup.set_hand(color, kind, diagram.hand(color, kind) + spare);
            }
        }
        setup
    }
}
