use std::collections::{BTreeSet, HashSet};

use rsshogi::board::{self, MoveList};
use shogi_reach::notation::sfen;
use shogi_reach::retro::{Checker, count_histories};
use shogi_reach::shogi::*;

use crate::support::*;

fn perft<V: Variant>(position: &Position<V>, depth: u32) -> u64 {
    let moves = position.legal_moves();
    if depth == 1 {
        return moves.len() as u64;
    }
    let after = |step| {
        let mut next = position.clone();
        next.play(step).unwrap();
        perft(&next, depth - 1)
    };
    moves.into_iter().map(after).sum()
}

#[test]
fn perft_from_the_start() {
    let counts = [1, 2, 3, 4, 5].map(|depth| perft(&Position::<Shogi>::start(), depth));
    assert_eq!(counts, [30, 900, 25470, 719731, 19861490]);
}

/// The counts are Fairy-Stockfish's, by way of pyffish.
#[test]
fn perft_of_the_small_variants() {
    assert_eq!(
        [1, 2, 3, 4].map(|depth| perft(&Position::<GoroGoro>::start(), depth)),
        [16, 250, 4166, 67517]
    );
    assert_eq!(
        [1, 2, 3, 4].map(|depth| perft(&Position::<Judkins>::start(), depth)),
        [20, 336, 6183, 118345]
    );
}

#[test]
fn legal_moves_are_rsshogis() {
    let pawn_drops = [
        "6G1k/9/8K/9/9/9/9/9/9 b P2r2b3g4s4n4l17p",
        "6Rgk/9/7G1/9/9/9/9/9/K8 b Pr2b2g4s4n4l17p",
        "7nk/7g1/7G1/9/4B4/9/9/9/K8 b P2rb2g4s3n4l17p",
        "7nk/7g1/7G1/9/9/9/9/9/K8 b P2r2b2g4s3n4l17p",
    ];
    for position in mixed_positions::<Shogi>(20_000, 1)
        .into_iter()
        .chain(pawn_drops.map(position))
    {
        let mut theirs = MoveList::new();
        rsshogi::movegen::generate_legal_all(
            &board::position_from_sfen(&text(&position)).unwrap(),
            &mut theirs,
        );
        let theirs: BTreeSet<String> = theirs.iter().map(|step| step.to_usi()).collect();
        let mut ours: Vec<String> = position.legal_moves().iter().map(Move::to_string).collect();
        ours.sort();
        assert!(
            ours.iter().eq(&theirs),
            "{}: {ours:?} against {theirs:?}",
            text(&position)
        );
    }
}

fn unmoves_invert_moves<V: Variant>(count: usize) {
    for position in mixed_positions::<V>(count, 2) {
        for step in position.legal_moves() {
            let mut next = position.clone();
            let last = next.play(step).unwrap();
            assert!(next.has_predecessor(), "{} after {step}", text(&position));
            assert_eq!(next.retract(last), Ok(()), "{}", text(&position));
            assert_eq!(next, position);
        }
        let unmoves = position.unmoves();
        assert_eq!(position.has_predecessor(), !unmoves.is_empty());
        assert_eq!(unmoves.iter().collect::<HashSet<_>>().len(), unmoves.len());
        for last in unmoves {
            let mut before = position.clone();
            before.retract(last).unwrap();
            let mut before = Position::<V>::new(&before.setup()).unwrap();
            assert_eq!(before.play(last.played), Ok(last), "{}", text(&position));
            assert_eq!(before, position);
        }
    }
}

#[test]
fn unmoves_are_exactly_the_inverse_of_moves() {
    unmoves_invert_moves::<Shogi>(4_000);
    unmoves_invert_moves::<Minishogi>(10_000);
}

#[test]
fn illegal_moves_change_nothing() {
    let mut position = Position::<Minishogi>::start();
    let square = |file, rank| Square::new(file, rank).unwrap();
    let board = |from, to| Move::Board {
        from,
        to,
        promote: false,
    };
    let drop = |kind| Move::Drop {
        kind,
        to: square(2, 2),
    };
    for step in [
        board(square(2, 2), square(2, 1)),
        board(square(4, 4), square(5, 5)),
        drop(Kind::Pawn),
        drop(Kind::King),
    ] {
        assert_eq!(position.play(step), Err(IllegalMove(step)));
        assert!(
            position
                .retract(UnMove {
                    played: step,
                    captured: None
                })
                .is_err()
        );
    }
    assert_eq!(position, Position::start());
}

#[test]
fn retro_perft_counts_what_forward_play_counts() {
    let mut paths = std::collections::HashMap::new();
    let mut all = Vec::new();
    each_placement::<TwoPawns>(&mut |setup| all.extend(Position::<TwoPawns>::new(setup)));
    for first in &all {
        let after = |position: &Position<TwoPawns>| -> Vec<_> {
            let play = |step| {
                let mut next = position.clone();
                next.play(step).map(|_| next).unwrap()
            };
            position.legal_moves().into_iter().map(play).collect()
        };
        for third in after(first).iter().flat_map(after) {
            *paths.entry(third).or_insert(0) += 1;
        }
    }
    for position in &all {
        assert_eq!(
            count_histories(position, 2),
            paths.get(position).copied().unwrap_or(0)
        );
    }
}

#[test]
fn faults_are_named_with_their_squares() {
    let checker = Checker::<Shogi>::new();
    let cases = [
        (
            "4k4/9/9/9/9/9/9/GGGGG4/4K4 b 2r2b4s4n4l18p",
            "5 golds where the game has 4 (on 5h, 6h, 7h, 8h and 9h; 0 in hand)",
        ),
        (
            "4k4/9/9/9/9/9/9/9/4K4 b r2b4g4s4n4l18p",
            "1 rook where the game has 2",
        ),
        ("4k4/9/9/9/9/9/9/9/9 b 2r2b4g4s4n4l18p", "sente has no king"),
        (
            "4k4/9/9/9/9/9/9/9/K3K4 b 2r2b4g4s4n4l18p",
            "sente has 2 kings, on 5i and 9i",
        ),
        (
            "4k4/N8/9/9/9/9/9/9/4K4 b 2r2b4g4s3n4l18p",
            "sente's knight on 9b has no move left (C)",
        ),
        (
            "4k4/9/9/p8/9/p8/9/9/4K4 b 2r2b4g4s4n4l16p",
            "gote has 2 pawns on one file, on 9d and 9f (D)",
        ),
        (
            "4k4/4K4/9/9/9/9/9/9/9 b 2r2b4g4s4n4l18p",
            "the kings on 5b and 5a are adjacent (E)",
        ),
        (
            "4k4/9/9/9/4R4/9/9/9/K8 b r2b4g4s4n4l18p",
            "sente is to move, but gote's king on 5a is in check from the rook on 5e (F)",
        ),
        ("4k/5/5/5/K4 b -", "the board is 5x5, not 9x9"),
    ];
    for (text, reason) in cases {
        let faults = checker.validate(&sfen::parse(text).unwrap()).unwrap_err();
        assert_eq!(
            faults.iter().map(Fault::to_string).collect::<Vec<_>>(),
            [reason]
        );
    }
}
