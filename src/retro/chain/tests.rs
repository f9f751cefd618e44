//! Images against the real un-moves, along random chains of checks.

use super::*;
use crate::notation::sfen;
use crate::shogi::{Minishogi, Shogi};
use crate::stats::Stream;

fn stands_for<V: Variant>(image: &Image<V>, position: &Position<V>) -> bool {
    let mut known = position.clone();
    let is_each_a_choice = image.stones.iter().all(|stone| {
        let real = known.take(stone.square);
        (stone.pieces().find(|&piece| Some(piece) == real))
            .map(|real| *known.hand_mut(!real.color(), real.kind()) += 1)
            .is_some()
    });
    is_each_a_choice && known == image.known && image.checkers() == position.checkers()
}

/// Goes back from `position` through checks, and counts the moves and the drops of stones.
fn walk<V: Variant>(mut position: Position<V>, random: &mut Stream, by_stones: &mut [u32; 2]) {
    let mut image = Image::of(&position);
    for _ in 0..12 {
        let (earlier, mut checks) = (image.earlier(), Vec::new());
        for last in position.unmoves() {
            let mut before = position.clone();
            before.unmake(last);
            let Some(found) = earlier.iter().find(|image| stands_for(image, &before)) else {
                panic!("{last:?} in {:?}", position.setup());
            };
            let is_stone = (image.stones.iter()).any(|stone| stone.square == last.played.to());
            by_stones[usize::from(last.played.from().is_none())] += u32::from(is_stone);
            if before.in_check() {
                checks.push((before, found));
            }
        }
        if checks.is_empty() {
            return;
        }
        let (before, found) = checks.swap_remove(random.below(checks.len() as u64) as usize);
        (position, image) = (before, found.clone());
    }
}

/// The positions with a check in some random games.
fn checks<V: Variant>(games: u32, random: &mut Stream) -> Vec<Position<V>> {
    let mut checks = Vec::new();
    for _ in 0..games {
        let mut position = Position::<V>::start();
        for _ in 0..400 {
            let moves = position.legal_moves();
            let Some(&played) = moves.get(random.below(moves.len().max(1) as u64) as usize) else {
                break;
            };
            position.make(played);
            checks.extend(position.in_check().then(|| position.clone()));
        }
    }
    checks
}

fn every_unmove_has_an_image<V: Variant>(games: u32) {
    let (random, mut by_stones) = (&mut Stream::new(1, 0, 0), [0; 2]);
    for position in checks::<V>(games, random) {
        walk(position, random, &mut by_stones);
    }
    assert!(by_stones.iter().all(|&count| count > 50), "{by_stones:?}");
}

#[test]
fn every_real_unmove_has_its_like_among_stones() {
    every_unmove_has_an_image::<Shogi>(2000);
    every_unmove_has_an_image::<Minishogi>(4000);
}

#[test]
fn so_has_each_in_the_longest_chains() {
    let (random, mut by_stones) = (&mut Stream::new(2, 0, 0), [0; 2]);
    let lines = include_str!("../../../positions/hard-dead-end.sfen").lines();
    for line in lines.filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let position = Position::<Shogi>::new(&sfen::parse(line).unwrap()).unwrap();
        if position.in_check() {
            (0..500).for_each(|_| walk(position.clone(), random, &mut by_stones));
        }
    }
    assert!(by_stones[0] > 10_000, "{by_stones:?}");
}
