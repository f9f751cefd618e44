//! Brute force over A-B. The library's unit tests use this file too.
#![allow(dead_code)]

use shogi_reach::shogi::{Color, Kind, Piece, Setup, Square, Variant};

pub fn squares<V: Variant>() -> Vec<Square> {
    (0..V::FILES)
        .flat_map(|file| (0..V::RANKS).filter_map(move |rank| Square::new(file, rank)))
        .collect()
}

/// Every two squares for sente's king and gote's, adjacent ones too.
pub fn king_pairs<V: Variant>() -> Vec<[Square; 2]> {
    let squares = squares::<V>();
    let pairs = (squares.iter()).flat_map(|&sente| squares.iter().map(move |&gote| [sente, gote]));
    pairs.filter(|[sente, gote]| sente != gote).collect()
}

/// Visits every board with these `kings` once. Sente is to move, and holds all the other pieces.
pub fn each_board<V: Variant>(kings: [Square; 2], visit: &mut dyn FnMut(&Setup)) {
    /// Goes on to the next kind, or puts one more of this one on the squares after the last.
    fn fill(
        setup: &mut Setup,
        kinds: &[Vec<Piece>],
        [all, later]: [&[Square]; 2],
        visit: &mut dyn FnMut(&Setup),
    ) {
        let [faces, other_kinds @ ..] = kinds else {
            return visit(setup);
        };
        fill(setup, other_kinds, [all, all], visit);
        let kind = faces[0].kind();
        let Some(held) = setup.hand(Color::Sente, kind).checked_sub(1) else {
            return;
        };
        setup.set_hand(Color::Sente, kind, held);
        for (i, &square) in later.iter().enumerate() {
            if setup.piece_at(square).is_none() {
                for &piece in faces {
                    setup.set(square, Some(piece));
                    fill(setup, kinds, [all, &later[i + 1..]], visit);
                }
                setup.set(square, None);
            }
        }
        setup.set_hand(Color::Sente, kind, held + 1);
    }
    let (mut setup, mut kinds) = (Setup::empty::<V>(), Vec::new());
    for (color, king) in Color::ALL.into_iter().zip(kings) {
        setup.set(king, Some(Piece::new(color, Kind::King)));
    }
    for (kind, total) in Kind::IN_HAND.into_iter().zip(V::PIECES) {
        setup.set_hand(Color::Sente, kind, total);
        let plain = Color::ALL.map(|color| Piece::new(color, kind));
        let promoted = plain.into_iter().filter_map(Piece::promoted);
        kinds.extend((total > 0).then(|| plain.into_iter().chain(promoted).collect()));
    }
    let squares = squares::<V>();
    fill(&mut setup, &kinds, [&squares, &squares], visit);
}

/// Visits every placement of A-B: each board with each split of the hands and either side to move.
pub fn each_placement<V: Variant>(visit: &mut dyn FnMut(&Setup)) {
    fn share(setup: &mut Setup, kinds: &[Kind], visit: &mut dyn FnMut(&Setup)) {
        let &[kind, ref later @ ..] = kinds else {
            for turn in Color::ALL {
                setup.set_turn(turn);
                visit(setup);
            }
            return;
        };
        let held = setup.hand(Color::Sente, kind);
        // The last split gives them all back to sente.
        for sentes in 0..=held {
            setup.set_hand(Color::Sente, kind, sentes);
            setup.set_hand(Color::Gote, kind, held - sentes);
            share(setup, later, visit);
        }
    }
    for kings in king_pairs::<V>() {
        each_board::<V>(kings, &mut |board| {
            share(&mut board.clone(), &Kind::IN_HAND, visit)
        });
    }
}
