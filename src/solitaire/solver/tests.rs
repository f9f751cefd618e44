//! Every reduction against a search with none.

use std::collections::HashSet;

use super::engine::{Engine, Order, View};
use super::*;
use crate::search::{HashTable, Outcome, search};
use crate::solitaire::card::KING;
use crate::solitaire::{Card, Deals, Game, Place, Suit};
use crate::stats::Stream;

/// About `ranks` ranks of cards, in uneven rows over uneven foundations.
pub(super) fn small_deal(game: Game, ranks: u8, rows: usize, random: &mut Stream) -> Position {
    let mut position = Position::bare(game, rows);
    for suit in Suit::ALL {
        position.set_foundation(suit, KING - ranks + u8::from(random.below(4) == 0));
    }
    let in_play = |card: &Card| card.rank() > position.foundation(card.suit());
    let mut deck: Vec<Card> = Card::deck().filter(in_play).collect();
    random.shuffle(&mut deck);
    let mut piles = vec![Vec::new(); rows];
    for card in deck {
        piles[random.below(rows as u64) as usize].push(card);
    }
    for (row, pile) in piles.iter().enumerate() {
        let hidden = random.below(pile.len() as u64) as usize;
        for (height, &card) in pile.iter().enumerate() {
            position.put(row, card, game == Game::Yukon && height < hidden);
        }
    }
    position
}

/// Plays every legal move. Returns `None` for a win, and otherwise the most empty rows.
pub(super) fn brute_force(start: &Position) -> Option<u8> {
    let key = |position: &Position| {
        let mut key = Vec::with_capacity(64);
        for (number, row) in position.rows().enumerate() {
            key.push(100 + position.face_down(number) as u8);
            key.extend(row.iter().map(|card| card.index() as u8));
        }
        key
    };
    let mut seen = HashSet::from([key(start)]);
    let mut open = vec![start.clone()];
    let mut most_empty = 0;
    while let Some(position) = open.pop() {
        // Not `is_won`, so that the papers' shortcut is tested too.
        if position.rows().all(<[Card]>::is_empty) {
            return None;
        }
        most_empty = most_empty.max(position.empty_rows());
        let mut moves = position.legal_moves();
        moves.sort_by_key(|step| step.to == Place::Foundation);
        for step in moves {
            let mut next = position.clone();
            next.play(step).unwrap();
            if seen.insert(key(&next)) {
                open.push(next);
            }
        }
    }
    Some(most_empty)
}

fn exhaust<E: Engine>(start: &Position, view: View) -> Option<u8> {
    let mut engine = E::new(start, view, Order::of_pass(1));
    let report = search(&mut engine, &mut HashTable::new(usize::MAX), u64::MAX);
    matches!(report.outcome, Outcome::Exhausted).then(|| engine.most_empty())
}

fn agrees<E: Engine>(game: Game, sizes: &[(u8, usize)], deals: u64) {
    let (mut won, mut lost, mut emptied) = (0, 0, 0);
    for (&(ranks, rows), number) in sizes.iter().cycle().zip(0..deals) {
        let start = small_deal(game, ranks, rows, &mut Stream::new(4, 0, number));
        let truth = brute_force(&start);
        assert_eq!(exhaust::<E>(&start, View::EXACT), truth, "{start:?}");
        for detail in [0, 9, 11] {
            let relaxed = true;
            let limit = exhaust::<E>(&start, View { detail, relaxed });
            assert!(
                limit.is_none() || truth.is_some() && truth <= limit,
                "{start:?}"
            );
        }
        for solver in [Solver::new(1 << 30), Solver::new(1 << 30).single_pass()] {
            let answer = solver.solve(&start);
            match truth {
                None => assert_eq!(answer.verdict, Verdict::Won, "{start:?}"),
                most => assert_eq!((answer.verdict, answer.max_empty), (Verdict::Lost, most)),
            }
        }
        won += u64::from(truth.is_none());
        lost += u64::from(truth.is_some());
        emptied += u64::from(truth > Some(start.empty_rows()));
    }
    println!("{game}: {won} won, {lost} lost, of which {emptied} empty a row");
    assert!(won.min(lost) > deals / 10 && emptied > deals / 100);
}

const CASTLE_SIZES: &[(u8, usize)] = &[(3, 3), (4, 3), (4, 4), (5, 4), (6, 4), (6, 5)];
const FORTRESS_SIZES: &[(u8, usize)] = &[(3, 3), (4, 4), (5, 4), (6, 5)];
const YUKON_SIZES: &[(u8, usize)] = &[(3, 2), (4, 3), (5, 3), (5, 4), (6, 3), (6, 4), (7, 4)];

fn all_agree(deals: u64) {
    agrees::<castle::Castle>(Game::StreetsAndAlleys, CASTLE_SIZES, deals);
    agrees::<fortress::Fortress>(Game::Fortress, FORTRESS_SIZES, deals);
    agrees::<yukon::Yukon>(Game::Yukon, YUKON_SIZES, deals);
}

#[test]
fn pruning_changes_no_verdict_and_no_count_of_empty_rows() {
    all_agree(1000);
}

#[test]
fn whole_deals_that_are_quickly_lost_are_lost_without_pruning() {
    for &game in Game::ALL {
        let mut checked = 0;
        for start in (0..400).map(|number| Deals::new(game, 5).deal(number)) {
            let answer = Solver::new(60).solve(&start);
            if answer.verdict == Verdict::Lost && answer.max_empty == Some(0) {
                assert_eq!(brute_force(&start), Some(0), "{start:?}");
                checked += 1;
            }
        }
        assert!(checked > 0, "{game}");
    }
}

/// The suitless pass misses this win, so it takes the later levels of detail to find it.
#[test]
fn a_dead_end_under_a_lossy_key_is_not_a_loss() {
    let start = Deals::new(Game::StreetsAndAlleys, 99).deal(1585);
    let (detail, relaxed) = (0, false);
    assert!(exhaust::<castle::Castle>(&start, View { detail, relaxed }).is_some());
    assert_eq!(Solver::new(1 << 24).solve(&start).verdict, Verdict::Won);
}

#[test]
#[ignore = "takes minutes"]
fn pruning_changes_nothing_in_many_more_deals() {
    all_agree(5_000);
}
