//! A game to every mate that the search finds, replayed in another library. That shows with no
//! trust in our rules that there are at least so many positions.

use std::cmp::Ordering;
use std::collections::HashSet;

use rsshogi::board::{MoveList, position_from_sfen};
use rsshogi::movegen::generate_legal_all;
use sha2::{Digest, Sha256};

use super::escort::Escort;
use super::pursuit::Pursuit;
use super::search::Search;
use crate::notation::sfen;
use crate::shogi::{Geometry, Move, Position, Shogi};

/// One of the games to a position. All are equal, so that any stands for the others.
#[derive(Clone)]
struct Witness([Option<Move>; 11]);

impl Ord for Witness {
    fn cmp(&self, _: &Self) -> Ordering {
        Ordering::Equal
    }
}

impl PartialOrd for Witness {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Witness {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Witness {}

struct Scribe;

impl Escort<Shogi> for Scribe {
    type State = Witness;

    fn first(&self) -> Witness {
        Witness([None; 11])
    }

    fn step(
        &self,
        game: &Witness,
        ply: u32,
        played: Move,
        _: [&Position<Shogi>; 2],
    ) -> Option<Witness> {
        let mut game = game.clone();
        game.0[ply as usize - 1] = Some(played);
        Some(game)
    }
}

/// The games that the search counts, and the different mates that rsshogi comes to.
fn replayed(plies: u32, memory: usize) -> (u64, usize) {
    let (start, mut games, mut mates) = (&Position::start(), 0, HashSet::new());
    let mut first = position_from_sfen(&sfen::write(&start.setup())).unwrap();
    first.init_stack();
    let legal = |board: &_| {
        let mut moves = MoveList::new();
        generate_legal_all(board, &mut moves);
        moves
    };
    let pursuit = &Pursuit::new(start, plies, Shogi::BOARD, &[]);
    let search = Search {
        report: &|share| eprintln!("{:.1}% searched", 100.0 * share),
        ..Search::new(pursuit, &Scribe, &|_| true)
    };
    let outcome = search.run(memory, &mut |entries| {
        for entry in entries {
            let (mut board, game) = (first.clone(), &entry.state.0[..plies as usize]);
            for played in game {
                let (usi, moves) = (played.unwrap().to_string(), legal(&board));
                board.apply_move(*moves.iter().find(|theirs| theirs.to_usi() == usi).unwrap());
            }
            assert!(board.is_in_check() && legal(&board).is_empty(), "{game:?}");
            // A collision could only lower the count.
            mates.insert(Sha256::digest(board.to_sfen(None)));
            games += entry.games;
        }
    });
    outcome.map(|()| (games, mates.len())).unwrap()
}

/// The figures are Pontamon's.
#[test]
fn every_mate_of_eight_plies_has_one() {
    assert_eq!(replayed(8, 1 << 28), (3420, 365));
}

#[test]
#[ignore = "takes 100 minutes of CPU and 9 GB"]
fn every_recorded_mate_of_eleven_plies_has_one_after_hours() {
    let record = include_str!("../../../docs/research/census-mates-11.json");
    let run = crate::runs::Part::<crate::census::CensusPlan>::from_record(record).unwrap();
    let counts = run.tally()[0];
    assert_eq!(
        replayed(11, 10 << 30),
        (counts.mates as u64, counts.mate_positions as usize)
    );
}
