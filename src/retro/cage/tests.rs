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

/// Such a cage that is shut, with a way out added that depends on where sente's king stands.
fn cage_with_checks<V: Variant>(spare: u64, random: &mut Stream) -> Option<Position<V>> {
    let cage = cage::<V>(spare, random).filter(holds)?;
    (0..200).find_map(|_| with_checking_piece(&cage, random))
}

fn is_shut<V: Variant>(position: &Position<V>, start: &Position<V>) -> bool {
    escape(position, start, Color::Gote, &mut { u64::MAX }) == Escape::Impossible
}

/// Whether a cage that the planner sees no quick way out of has none. If it has one, the planner must not
/// call it shut. Proving a cage shut can take the planner seconds, and the search no time, so it is spared that.
fn holds<V: Variant>(cage: &Position<V>) -> bool {
    let (start, mut budget) = (Position::start(), 10_000);
    let called_shut = escape(cage, &start, Color::Gote, &mut budget) == Escape::Impossible;
    if !called_shut && budget > 0 {
        return false;
    }
    let is_open = gets_free(cage, Color::Gote, &mut FxHashSet::default());
    assert!(
        !(is_open && (called_shut || is_shut(cage, &start))),
        "{:?}",
        cage.setup()
    );
    !is_open
}

/// Adds a piece of gote's near sente's king, and fills most squares that it can have come from,
/// but for those from which it would give check.
fn with_checking_piece<V: Variant>(cage: &Position<V>, random: &mut Stream) -> Option<Position<V>> {
    let (mut setup, king) = (cage.setup(), cage.king(Color::Sente));
    let mut below = |bound: usize| random.below(bound as u64) as usize;
    let put = |setup: &mut Setup, square, piece: Piece| {
        let held = setup.hand(Color::Gote, piece.kind()).checked_sub(1)?;
        setup.set_hand(Color::Gote, piece.kind(), held);
        setup.set(square, Some(piece));
        Some(())
    };
    let plain = Piece::new(Color::Gote, Kind::IN_HAND[below(7)]);
    let piece = plain.promoted().filter(|_| below(3) > 0).unwrap_or(plain);
    let reach = [2, 2, 4][below(3)];
    let near: Vec<_> = (V::BOARD & !cage.occupied())
        .into_iter()
        .filter(|square| square.distance(king) <= reach)
        .collect();
    let square = *near.get(below(near.len().max(1)))?;
    put(&mut setup, square, piece)?;
    let (mut occupied, mut has_check) = (cage.occupied().with(square), false);
    let mut ways: Vec<_> = ways_back::<V>(piece, square, occupied).collect();
    ways.sort_by_key(|way| way.crossed.len());
    for way in ways {
        if !(way.crossed & occupied).is_empty() {
            continue;
        } else if way.check(king, occupied).is_some() {
            has_check = true;
        } else if below(20) > 0 {
            let kinds = [Kind::IN_HAND[below(7)], Kind::Pawn, Kind::Silver];
            let mut guards = kinds
                .iter()
                .filter_map(|&kind| Piece::new(Color::Sente, kind).promoted());
            guards.find_map(|guard| put(&mut setup, way.from, guard))?;
            occupied = occupied.with(way.from);
        }
    }
    Position::new(&setup).ok().filter(|_| has_check)
}

type Builder<V> = fn(u64, &mut Stream) -> Option<Position<V>>;

fn no_way_out_is_missed<V: Variant>(build: Builder<V>, cages: u32, spare: u64) {
    let (random, mut refuted) = (&mut Stream::new(1, 0, spare), 0);
    while refuted < cages {
        if let Some(position) = build(spare, random).filter(holds) {
            refuted += u32::from(position.unmoves().len() > 1);
        }
    }
}

#[test]
fn a_cage_that_is_called_shut_is_shut() {
    no_way_out_is_missed::<Shogi>(cage, 1000, 1);
    no_way_out_is_missed::<Judkins>(cage, 1000, 1);
}

#[test]
fn so_is_one_where_a_piece_would_give_check_from_behind() {
    no_way_out_is_missed::<Shogi>(cage_with_checks, 100, 1);
    no_way_out_is_missed::<Judkins>(cage_with_checks, 100, 1);
}

#[test]
fn a_start_inside_a_cage_is_not_ruled_out() {
    let (random, usual, mut starts) = (&mut Stream::new(2, 0, 0), Position::start(), 0);
    while starts < 100_000 {
        let Some(position) = cage::<Judkins>(1, random).filter(|cage| is_shut(cage, &usual)) else {
            continue;
        };
        let mut inside = FxHashSet::default();
        gets_free(&position, Color::Gote, &mut inside);
        // A start may also be where the king has stepped back into a check that nothing gave.
        for later in &inside {
            let earlier = later.unmoves().into_iter().map(|last| {
                let mut before = later.clone();
                before.unmake(last);
                before
            });
            for start in earlier.chain([later.clone()]) {
                assert!(
                    !is_shut(&position, &start),
                    "{:?}",
                    [position.setup(), start.setup()]
                );
                starts += 1;
            }
        }
    }
}

#[test]
#[ignore = "takes minutes"]
fn so_are_many_more() {
    no_way_out_is_missed::<Shogi>(cage, 50_000, 1);
    no_way_out_is_missed::<Shogi>(cage, 10_000, 3);
    no_way_out_is_missed::<Judkins>(cage, 50_000, 2);
}

#[test]
#[ignore = "takes minutes"]
fn so_are_many_more_with_checks_from_behind() {
    no_way_out_is_missed::<Shogi>(cage_with_checks, 2_000, 1);
    no_way_out_is_missed::<Shogi>(cage_with_checks, 200, 3);
    no_way_out_is_missed::<Judkins>(cage_with_checks, 2_000, 2);
}
