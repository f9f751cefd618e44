//! A proof of a loss in Streets and Alleys that shares no code and no pruning with the solver.

use std::collections::HashSet;

use shogi_reach::solitaire::{Card, Deals, Game, Position, Solver, Suit, Verdict};

/// A rank, and a suit from 0 to 3 or `FORGOTTEN`.
type Slip = (u8, u8);
const FORGOTTEN: u8 = 4;
const SUITS: [Suit; 4] = [Suit::Clubs, Suit::Diamonds, Suit::Hearts, Suit::Spades];

/// The game in which a card forgets its suit once it is moved to a row. It may then go up as any
/// card of its rank that no longer lies where it was dealt. Every real play is a play of this game.
#[derive(Clone)]
struct Table {
    rows: Vec<Vec<Slip>>,
    up: [u8; 4],
}

impl Table {
    fn key(&self) -> Box<[u8]> {
        let mut rows: Vec<_> = self.rows.iter().collect();
        rows.sort();
        let bytes = |row: &'_ Vec<Slip>| row.iter().map(|(rank, suit)| rank * 5 + suit).collect();
        let mut rows: Vec<Vec<u8>> = rows.into_iter().map(bytes).collect();
        rows.push(self.up.into());
        rows.join(&0).into()
    }

    fn successors(&self) -> Vec<Self> {
        let mut all = Vec::new();
        for from in 0..self.rows.len() {
            let mut lifted = self.clone();
            let Some((rank, suit)) = lifted.rows[from].pop() else {
                continue;
            };
            for (to, row) in lifted.rows.iter().enumerate() {
                if to != from && row.last().is_none_or(|top| top.0 == rank + 1) {
                    let mut next = lifted.clone();
                    next.rows[to].push((rank, FORGOTTEN));
                    all.push(next);
                }
            }
            for pile in (0..4).filter(|&pile| self.up[usize::from(pile)] + 1 == rank) {
                let lies_as_dealt = self.rows.iter().any(|row| row.contains(&(rank, pile)));
                if suit == pile || suit == FORGOTTEN && !lies_as_dealt {
                    let mut next = lifted.clone();
                    next.up[usize::from(pile)] = rank;
                    all.push(next);
                }
            }
        }
        all
    }
}

#[derive(Debug, PartialEq)]
enum Finding {
    Lost { most_empty: u8 },
    CanBeCleared,
    TooLarge,
}

/// Makes every move of that game, from up to `limit` tables.
fn explore(start: &Position, limit: usize) -> Finding {
    let suit = |card: &Card| SUITS.iter().position(|&suit| suit == card.suit()).unwrap() as u8;
    let slips = |row: &[Card]| row.iter().map(|card| (card.rank(), suit(card))).collect();
    let mut open = vec![Table {
        rows: start.rows().map(slips).collect(),
        up: SUITS.map(|suit| start.foundation(suit)),
    }];
    let (mut seen, mut most_empty) = (HashSet::from([open[0].key()]), 0);
    while let Some(table) = open.pop() {
        if table.up == [13; 4] {
            return Finding::CanBeCleared;
        } else if seen.len() > limit {
            return Finding::TooLarge;
        }
        most_empty = most_empty.max(table.rows.iter().filter(|row| row.is_empty()).count() as u8);
        let mut successors = table.successors();
        successors.sort_by_key(|next| next.up.iter().sum::<u8>());
        open.extend(
            successors
                .into_iter()
                .filter(|next| seen.insert(next.key())),
        );
    }
    println!("lost in {} tables", seen.len());
    Finding::Lost { most_empty }
}

#[test]
fn the_second_search_tells_won_deals_from_lost_ones() {
    let (mut lost, mut cleared) = (0, 0);
    for start in (0..60).map(|number| Deals::new(Game::StreetsAndAlleys, 1).deal(number)) {
        let answer = Solver::new(1_000_000).solve(&start);
        match explore(&start, 20_000) {
            Finding::Lost { most_empty } => {
                assert_eq!(answer.verdict, Verdict::Lost);
                assert!(answer.max_empty <= Some(most_empty));
                lost += 1;
            }
            Finding::CanBeCleared => cleared += u32::from(answer.verdict == Verdict::Won),
            Finding::TooLarge => {}
        }
    }
    assert!(lost > 15 && cleared > 3, "{lost} {cleared}");
}

#[test]
fn deal_49842_is_lost_although_three_rows_can_be_emptied() {
    let start = Deals::new(Game::StreetsAndAlleys, 1).deal(49_842);
    let answer = Solver::new(1_000_000).solve(&start);
    assert_eq!((answer.verdict, answer.max_empty), (Verdict::Lost, Some(3)));
    assert_eq!(explore(&start, 30_000_000), Finding::Lost { most_empty: 3 });
}
