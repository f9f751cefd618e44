//! The planner against a search of every un-move, on cages that are shaken at random.

use rustc_hash::FxHashSet;

use super::*;
use crate::shogi::{Judkins, Piece, Setup, Shogi, Square};
use crate::stats::Stream;

/// Whether the prisoner makes an un-move on the board that can be answered, or is given a piece.
fn gets_free<V: Variant>(
    position: &Position<V>,
    prisoner: Color,
    seen: &mut FxHashSet<Position<V>>,
) -> bool {
    seen.insert(position.clone())
        && position.unmoves().into_iter().any(|last| {
            let mut before = position.clone();
            before.unmake(last);
            match (before.turn() == prisoner, last.played) {
                (true, Move::Board { to, .. }) => {
                    to != position.king(prisoner) || before.has_predecessor()
                }
                (false, _) if last.captured.is_some() => true,
                _ => gets_free(&before, prisoner, seen),
            }
        })
}

/// Gote's king among sente's pieces, with up to `spare` pawns that can only be un-dropped.
fn cage<V: Variant>(spare: u64, random: &mut Stream) -> Option<Position<V>> {
    let mut below = |bound: u8| random.below(bound.into()) as u8;
    let (mut setup, mut left) = (Setup::empty::<V>(), V::PIECES);
    let king = Square::new(below(3), V::RANKS - 1 - below(2) * below(V::RANKS))?;
    let mut near: Vec<_> = V::BOARD
        .into_iter()
        .filter(|&square| square != king && square.distance(king) <= 3)
        .collect();
    setup.set(king, Some(Piece::new(Color::Gote, Kind::King)));
    for file in 0..below(spare as u8 + 1) {
        let kind = [Kind::Pawn, Kind::Lance, Kind::Knight]
            .into_iter()
            .find(|&kind| left[kind as usize] > 0)?;
        let square = Square::new(V::FILES - 1 - file, 0).filter(|&square| square != king)?;
        setup.set(square, Some(Piece::new(Color::Gote, kind)));
        left[kind as usize] -= 1;
    }
    for _ in 0..3 + below(40) {
        let square = near.swap_remove(usize::from(below(near.len() as u8)));
        let kind = [Kind::Pawn, Kind::IN_HAND[usize::from(below(7))]][usize::from(below(3) > 0)];
        let piece = Piece::new(
            [Color::Sente, Color::Gote][usize::from(below(30) == 0)],
            kind,
        );
        let piece = piece
            .promoted()
            .filter(|_| below(30) > 0)
            .or((below(10) == 0).then_some(piece));
        let checks =
            piece.is_some_and(|piece| attacks::steps(piece, square).has(king)) && below(8) > 0;
        if setup.piece_at(square).is_none() && left[kind as usize] > 0 && piece.is_some() && !checks
        {
            setup.set(square, piece);
            left[kind as usize] -= 1;
        }
        if near.is_empty() {
            break;
        }
    }
    let square = Square::new(below(V::FILES), below(V::RANKS))
        .filter(|&square| setup.piece_at(square).is_none())?;
    setup.set(square, Some(Piece::new(Color::Sente, Kind::King)));
    Kind::IN_HAND
        .into_iter()
        .for_each(|kind| setup.set_hand(Color::Gote, kind, left[kind as usize]));
    setup.set_turn(Color::ALL[usize::from(below(2))]);
    Position::new(&setup).ok()
}

fn no_way_out_is_missed<V: Variant>(cages: u32, spare: u64) {
    let (random, start, mut refuted) = (&mut Stream::new(1, 0, spare), Position::<V>::start(), 0);
    while refuted < cages {
        let Some(position) = cage::<V>(spare, random) else {
            continue;
        };
        if escape(&position, &start, Color::Gote, &mut { u64::MAX }) == Escape::Impossible {
            assert!(
                !gets_free(&position, Color::Gote, &mut FxHashSet::default()),
                "{:?}",
                position.setup()
            );
            refuted += u32::from(position.unmoves().len() > 1);
        }
    }
}

#[test]
fn a_cage_that_is_called_shut_is_shut() {
    no_way_out_is_missed::<Shogi>(1000, 1);
    no_way_out_is_missed::<Judkins>(1000, 1);
}

#[test]
#[ignore = "takes an hour of CPU"]
fn so_are_many_more() {
    no_way_out_is_missed::<Shogi>(50_000, 1);
    no_way_out_is_missed::<Shogi>(10_000, 3);
    no_way_out_is_missed::<Judkins>(50_000, 2);
}
