//! The games of a problem that has no graph: first a few quickly, and then all.

use std::collections::BTreeMap;

use super::guide::Guide;
use super::{Automaton, Position};
use crate::census::{CensusError, Chase};
use crate::games::{Limits, Solution};
use crate::shogi::{Bitboard, Geometry, Move, Shogi};

/// The positions at each ply of the first search. Each later one has eight times as many.
const FIRST_WIDTH: usize = 4096;
/// Up to this distance from where it began, the king's last square says little about the game.
const NEAR: u8 = 2;

/// The mates of a king on some squares.
struct Ring {
    squares: Bitboard,
    /// The most games that one search has found.
    found: u128,
    is_counted: bool,
    games: Vec<Vec<Move>>,
}

/// Counts until `tick`, which hears of more nodes, says to stop. `tell` hears of each gain.
pub(crate) fn hunt(
    automaton: &Automaton,
    limits: &Limits,
    tick: &(dyn Fn(u64) -> bool + Sync),
    tell: &mut dyn FnMut(&Solution),
) -> Result<Solution, CensusError> {
    let (start, plies) = (&Position::start(), automaton.plies.into());
    let chase = Chase {
        start,
        plies,
        escort: &Guide::new(automaton),
        memory: limits.memory,
        tick,
    };
    let (king, mut squares) = (
        start.king(start.turn_after(plies)),
        BTreeMap::<_, Bitboard>::new(),
    );
    for square in Shogi::BOARD {
        *squares.entry(square.distance(king).max(NEAR)).or_default() |= Bitboard::of(square);
    }
    // A king that goes far has few moves to spare, so those rings are the quickest.
    let ring = |squares| Ring {
        squares,
        found: 0,
        is_counted: false,
        games: Vec::new(),
    };
    let mut rings = Vec::from_iter(squares.into_values().rev().map(ring));
    let widths = std::iter::successors(Some(FIRST_WIDTH), |width| width.checked_mul(8));
    for width in widths
        .take_while(|&width| width <= chase.room() / 16)
        .map(Some)
        .chain([None])
    {
        for index in 0..rings.len() {
            if rings[index].is_counted {
                continue;
            }
            let (mut found, mut listed) = (0, Vec::new());
            let outcome = chase.run(
                rings[index].squares,
                width,
                limits.listed,
                &mut |more, games| {
                    let ring = &mut rings[index];
                    listed.extend(games);
                    found += more;
                    // A search that has lost positions may list more games than it counts.
                    let known = found.max(listed.len() as u128);
                    if known <= ring.found {
                        return true;
                    }
                    ring.found = known;
                    ring.games.clone_from(&listed);
                    let so_far = solution(&rings, limits);
                    tell(&so_far);
                    (limits.stop_after).is_none_or(|enough| so_far.found < enough.into())
                },
            );
            match outcome {
                Err(CensusError::Cancelled) => return Ok(solution(&rings, limits)),
                outcome => rings[index].is_counted = outcome?,
            }
        }
    }
    Ok(solution(&rings, limits))
}

fn solution(rings: &[Ring], limits: &Limits) -> Solution {
    let found: u128 = rings.iter().map(|ring| ring.found).sum();
    let complete = rings.iter().all(|ring| ring.is_counted);
    let all = Vec::from_iter(rings.iter().flat_map(|ring| &ring.games));
    let differs = |&ply: &usize| all.iter().any(|game| game[ply] != all[0][ply]);
    let parting =
        (complete && found == all.len() as u128).then(|| (0..all.first()?.len()).find(differs));
    Solution {
        found: found.into(),
        complete,
        games: all
            .iter()
            .take(limits.listed)
            .map(|&game| game.clone())
            .collect(),
        parting: parting.flatten().map(|ply| ply as u32 + 1),
        list_cut: false,
    }
}
