//! Each search against a plain one, which makes every move and keeps every position.

use std::collections::{HashMap, HashSet};

use super::key::{Half, Key};
use super::layers::{Layers, PARTS};
use super::{Counts, MateGraph, mates};
use crate::count::Space;
use crate::search::Watch;
use crate::shogi::{
    Bitboard, Color, Geometry, GoroGoro, Judkins, Kind, Minishogi, Position, Shogi, Variant,
};
use crate::stats::Stream;

type Layer<V> = HashMap<Position<V>, u128>;

fn plain<V: Variant>(start: &Position<V>, plies: u32) -> Vec<Layer<V>> {
    let mut layers = vec![Layer::from([(start.clone(), 1)])];
    for _ in 0..plies {
        let mut next = Layer::new();
        for (position, games) in layers.last().unwrap() {
            for played in position.legal_moves() {
                *next.entry(position.after(&[played])).or_default() += games;
            }
        }
        layers.push(next);
    }
    layers
}

fn is_mate<V: Variant>(position: &Position<V>) -> bool {
    position.in_check() && position.legal_moves().is_empty()
}

/// A position with up to `pieces` on the board besides the kings, and a few in hand.
fn sparse<V: Variant>(space: &Space<V>, pieces: u64, random: &mut Stream) -> Position<V> {
    loop {
        let mut setup = space.sample(random);
        let mut others = Vec::from_iter(
            setup
                .pieces()
                .filter(|(_, piece)| piece.kind() != Kind::King),
        );
        // Those near a king are the ones that make mates.
        let (king, _) = setup
            .pieces()
            .find(|(_, piece)| piece.kind() == Kind::King)
            .unwrap();
        others.sort_by_cached_key(|(square, _)| u64::from(square.distance(king)) + random.below(5));
        for color in Color::ALL {
            Kind::IN_HAND
                .into_iter()
                .for_each(|kind| setup.set_hand(color, kind, 0));
        }
        let (kept, held) = (pieces - random.below(pieces / 2), random.below(3));
        for (index, (square, piece)) in others.into_iter().skip(kept as usize).enumerate() {
            setup.set(square, None);
            if (index as u64) < held {
                setup.set_hand(piece.color(), piece.kind(), 1);
            }
        }
        setup.set_turn(Color::ALL[random.below(2) as usize]);
        if let Ok(position) = Position::new(&setup) {
            return position;
        }
    }
}

/// The end of a random game, in which checks and captures are preferred.
fn midgame<V: Variant>(plies: u64, random: &mut Stream) -> Position<V> {
    let mut position = Position::start();
    for _ in 0..random.below(plies) {
        let mut moves = position.legal_moves();
        random.shuffle(&mut moves);
        let sharp = moves
            .iter()
            .take(4)
            .find(|played| position.piece_at(played.to()).is_some());
        if let Some(&played) = sharp.or(moves.first()) {
            position.make(played);
        }
    }
    position
}

#[test]
fn a_key_loses_nothing_and_a_half_follows_the_moves() {
    let (space, random) = (Space::<Shogi>::new(), &mut Stream::new(1, 0, 0));
    for round in 0..300 {
        let position = match round % 2 {
            0 => sparse(&space, 38, random),
            _ => midgame(200, random),
        };
        let (key, half) = (
            Key::new(&position, round),
            Half::of(&position, position.turn()),
        );
        assert_eq!(
            (key.position(position.turn()), key.tag()),
            (position.clone(), round)
        );
        for played in position.legal_moves() {
            assert_eq!(
                half.after(&position, played).tag(),
                Half::of(&position.after(&[played]), position.turn()).tag()
            );
        }
    }
}

fn census_agrees<V: Variant>(start: &Position<V>, plies: u32, memory: usize) {
    let watch = Watch::new();
    let (layers, mut seen) = (
        Layers::new(start, plies, memory, &watch).unwrap(),
        HashSet::new(),
    );
    for (ply, layer) in (0..).zip(plain(start, plies)) {
        let mates = Vec::from_iter(
            layer
                .iter()
                .filter(|(position, _)| is_mate(position))
                .map(|(_, &games)| games),
        );
        let expected = Counts {
            games: layer.values().sum(),
            positions: layer.len() as u64,
            new_positions: layer
                .into_keys()
                .filter(|position| seen.insert(position.clone()))
                .count() as u64,
            mates: mates.iter().sum(),
            mate_positions: mates.len() as u64,
        };
        let mut found = Counts::default();
        (0..PARTS).for_each(|part| found += layers.part(ply, part).unwrap());
        assert_eq!(found, expected, "ply {ply} from {:?}", start.setup());
    }
}

#[test]
fn a_census_is_that_of_a_plain_search_however_little_is_stored() {
    let (random, threads) = (&mut Stream::new(2, 0, 0), rayon::current_num_threads());
    census_agrees(&Position::<Shogi>::start(), 3, 1 << 30);
    census_agrees(&Position::<Minishogi>::start(), 5, 1 << 30);
    census_agrees(&Position::<Minishogi>::start(), 5, threads << 19);
    census_agrees(&Position::<GoroGoro>::start(), 5, threads << 19);
    for _ in 0..5 {
        census_agrees(&midgame::<Judkins>(40, random), 3, 1 << 30);
    }
    let space = Space::<Minishogi>::new();
    for _ in 0..5 {
        census_agrees(&sparse(&space, 2, random), 4, threads << 19);
    }
}

/// Whether there is any mate to miss.
fn mates_agree<V: Variant>(start: &Position<V>, plies: u32, random: &mut Stream) -> bool {
    let squares: Bitboard = match random.below(3) {
        0 => V::BOARD
            .into_iter()
            .filter(|_| random.below(2) == 0)
            .collect(),
        _ => V::BOARD,
    };
    let (mut games, mut positions) = (0, HashSet::new());
    for (before, count) in plain(start, plies - 1).pop().unwrap() {
        for after in before
            .legal_moves()
            .into_iter()
            .map(|played| before.after(&[played]))
        {
            if squares.has(after.king(after.turn())) && is_mate(&after) {
                games += count;
                positions.insert(after);
            }
        }
    }
    // All the mates of one tag must fit.
    let memory = [(1 << 20) + 400 * positions.len(), 1 << 28][random.below(2) as usize];
    let found = mates::count(start, plies, squares, memory, &Watch::new(), &|_| ()).unwrap();
    let case = format!(
        "{plies} plies from {}",
        crate::notation::sfen::write(&start.setup())
    );
    assert_eq!(
        (found.mates, found.mate_positions),
        (games, positions.len() as u64),
        "{case}"
    );
    games > 0
}

fn no_mate_is_lost<V: Variant>(starts: u32, pieces: u64, seed: u64) {
    let (space, random, mut with_mates) = (Space::<V>::new(), &mut Stream::new(seed, 0, 0), 0);
    for round in 0..starts {
        let start = match round % 3 {
            0 => midgame(30, random),
            _ => sparse(&space, pieces, random),
        };
        let most = match plain(&start, 2)[2].len() {
            ..200 => 5,
            200..2000 => 4,
            _ => 3,
        };
        with_mates += (1..=most)
            .filter(|&plies| mates_agree(&start, plies, random))
            .count();
    }
    assert!(with_mates > starts as usize / 2, "{with_mates}");
}

#[test]
fn the_bound_loses_no_mate() {
    no_mate_is_lost::<Minishogi>(30, 8, 1);
    no_mate_is_lost::<Judkins>(15, 10, 2);
    no_mate_is_lost::<Shogi>(9, 10, 3);
}

#[test]
#[ignore = "takes minutes"]
fn nor_from_thousands_of_starts() {
    no_mate_is_lost::<Minishogi>(1000, 10, 4);
    no_mate_is_lost::<GoroGoro>(500, 12, 5);
    no_mate_is_lost::<Judkins>(500, 12, 6);
    no_mate_is_lost::<Shogi>(500, 16, 7);
}

#[test]
fn a_graph_has_each_mating_game_once_and_no_other_position() {
    let start = Position::<Minishogi>::start();
    for plies in 0..=5 {
        let graph = MateGraph::new(&start, plies, 1 << 26, &Watch::new()).unwrap();
        let games = HashSet::<Vec<_>>::from_iter(graph.games());
        if plies > 0 {
            let packed = graph.pack(&start);
            let unpacked = MateGraph::unpack(&start, plies, &packed).unwrap();
            assert_eq!(HashSet::from_iter(unpacked.games()), games);
            assert_eq!(unpacked.pack(&start), packed);
            assert_eq!(
                MateGraph::unpack(&start, plies, &packed[..packed.len() - 1]),
                None
            );
        }
        let last = plain(&start, plies).pop().unwrap();
        let expected: u128 = last
            .iter()
            .filter(|(position, _)| is_mate(position))
            .map(|(_, games)| games)
            .sum();
        assert_eq!([games.len(), graph.games().count()], [expected as usize; 2]);
        assert!(plies < 5 || expected > 0);
        let mut passed = vec![HashSet::new(); plies as usize + 1];
        for game in games {
            let mut position = start.clone();
            passed[0].insert(position.clone());
            for (played, passed) in game.into_iter().zip(&mut passed[1..]) {
                position.play(played).unwrap();
                passed.insert(position.clone());
            }
            assert!(is_mate(&position));
        }
        assert!(
            (0..)
                .zip(passed)
                .all(|(ply, passed)| graph.positions(ply) == passed.len())
        );
    }
}
