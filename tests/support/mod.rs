//! Tiny games, brute force and random positions, for the tests and benchmarks.
#![allow(dead_code)]

mod placements;
mod reference;

#[allow(unused_imports)]
pub use placements::*;
#[allow(unused_imports)]
pub use reference::*;

use std::collections::HashSet;

use shogi_reach::count::Space;
use shogi_reach::notation::sfen;
use shogi_reach::shogi::{Color, Kind, Position, Setup, Variant};
use shogi_reach::stats::Stream;

macro_rules! variants {
    ($($(#[$doc:meta])* $name:ident $start:expr, $zone:expr;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub struct $name;

        impl Variant for $name {
            const NAME: &'static str = stringify!($name);
            const START: &'static [&'static str] = &$start;
            const ZONE: u8 = $zone;
        }
    )*};
}

variants! {
    /// Millions of positions, with doubled pawns and pawn-drop mate.
    PawnsAndRook ["k.p", "...", "...", "PRK"], 1;
    /// Millions of positions, with the other pieces that can be left without a move.
    LanceKnightBishop ["kl.", "...", "...", "BNK"], 2;
    /// Millions of positions, with the short-range pieces.
    Generals ["k.g", "...", "...", "PSK"], 1;
    PawnAndRook ["k.p", "...", "...", ".RK"], 1;
    LanceAndKnight ["kl.", "...", "...", ".NK"], 2;
    TwoPawns ["k.p", "...", "P.K"], 1;
    /// The kings can never pass each other.
    Corridor ["k.", "..", "..", "..", "SK"], 1;
}

/// Every position that forward play reaches.
pub fn forward_closure<V: Variant>() -> HashSet<Setup> {
    let mut seen = HashSet::from([Setup::start::<V>()]);
    let mut pending = vec![Position::<V>::start()];
    while let Some(position) = pending.pop() {
        for step in position.legal_moves() {
            let mut next = position.clone();
            next.play(step).unwrap();
            if seen.insert(next.setup()) {
                pending.push(next);
            }
        }
    }
    seen
}

/// The positions of a random game, the first included.
pub fn random_game<V: Variant>(
    start: &Position<V>,
    plies: usize,
    random: &mut Stream,
) -> Vec<Position<V>> {
    let next = |position: &Position<V>| {
        let moves = position.legal_moves();
        let mut next = position.clone();
        next.play(*moves.get(random.below(moves.len() as u64) as usize)?)
            .unwrap();
        Some(next)
    };
    std::iter::successors(Some(start.clone()), next)
        .take(plies + 1)
        .collect()
}

/// Random valid positions from crowded to nearly bare, with either side to move.
pub fn mixed_positions<V: Variant>(count: usize, seed: u64) -> Vec<Position<V>> {
    let (space, mut random) = (Space::<V>::new(), Stream::new(seed, 0, 0));
    let draw = |round: u64| {
        let mut setup = space.sample(&mut random);
        for (square, piece) in setup.pieces().collect::<Vec<_>>() {
            if piece.kind() != Kind::King && random.below(10) < [0, 0, 3, 6, 9][round as usize % 5]
            {
                setup.set(square, None);
                setup.set_hand(
                    piece.color(),
                    piece.kind(),
                    setup.hand(piece.color(), piece.kind()) + 1,
                );
            }
        }
        setup.set_turn(Color::ALL[random.below(2) as usize]);
        Position::new(&setup).ok()
    };
    (0..).filter_map(draw).take(count).collect()
}

pub fn position<V: Variant>(text: &str) -> Position<V> {
    Position::new(&sfen::parse(text).unwrap()).unwrap()
}

pub fn text<V: Variant>(position: &Position<V>) -> String {
    sfen::write(&position.setup())
}

/// The lines of a file that are neither blank nor comments.
pub fn lines(file: &str) -> impl Iterator<Item = &str> {
    file.lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
}
