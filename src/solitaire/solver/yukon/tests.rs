//! Each rule that keeps only the verdict, against a search without it.

use std::collections::HashMap;

use super::slots::Slots;
use super::*;
use crate::search::{HashTable, Outcome, search};
use crate::solitaire::solver::tests::{brute_force, small_deal};
use crate::solitaire::{Deals, Game, Solver, Verdict};
use crate::stats::Stream;

const RELAXED: View = View {
    detail: 0,
    relaxed: true,
};

fn exhausts<E: Engine>(start: &Position, view: View, pass: u64) -> bool {
    let mut engine = E::new(start, view, Order::of_pass(pass));
    let report = search(&mut engine, &mut HashTable::new(usize::MAX), u64::MAX);
    matches!(report.outcome, Outcome::Exhausted)
}

/// A small deal, or a position some random moves later, when cards are built.
fn small_position(sizes: &[(u8, usize)], number: u64) -> Position {
    let (ranks, rows) = sizes[number as usize % sizes.len()];
    let random = &mut Stream::new(5, 0, number);
    let mut position = small_deal(Game::Yukon, ranks, rows, random);
    for _ in 0..random.below(2) * random.below(8) {
        let moves = position.legal_moves();
        if let Some(&step) = moves.get(random.below(moves.len() as u64) as usize) {
            position.play(step).unwrap();
        }
    }
    position
}

fn agrees_with_brute_force(positions: u64) {
    let sizes = [
        (3, 2),
        (4, 2),
        (4, 3),
        (5, 3),
        (5, 4),
        (6, 3),
        (6, 4),
        (7, 3),
    ];
    let (mut lost, mut dead, mut lost_as_slots) = (0, 0, 0);
    for start in (0..positions).map(|number| small_position(&sizes, number)) {
        let is_lost = brute_force(&start).is_some();
        let game = Yukon::new(&start, RELAXED, Order::of_pass(0));
        let is_dead = Slots::new(&game, start.rows()).is_dead(&game.state);
        let is_lost_as_slots = exhausts::<Pressing>(&start, RELAXED, 1);
        assert!(is_lost || !is_dead && !is_lost_as_slots, "{start:?}");
        assert_eq!(exhausts::<Living>(&start, View::EXACT, 1), is_lost);
        assert!(is_lost || !exhausts::<Living>(&start, RELAXED, 1));
        let verdict = Solver::new(1 << 30).verdicts_only().solve(&start).verdict;
        assert_eq!(verdict, if is_lost { Verdict::Lost } else { Verdict::Won });
        lost += u64::from(is_lost);
        dead += u64::from(is_dead);
        lost_as_slots += u64::from(is_lost_as_slots);
    }
    println!("{positions} positions: {lost} lost, {lost_as_slots} as slots, {dead} dead");
    assert!(positions / 10 < dead && dead < lost_as_slots && lost_as_slots < lost);
    assert!(lost < positions * 9 / 10);
}

/// Every state of the slot game, with no move left out.
struct WholeSlotGame {
    game: Yukon,
    slots: Slots,
    winnable: HashMap<u128, bool>,
    random: Stream,
    /// The winnable states in which a move was put off, although some move loses.
    delicate: u64,
}

impl WholeSlotGame {
    /// Solves the current state, and checks both rules in it. `None` if there are too many.
    fn solve(&mut self) -> Option<bool> {
        if self.game.is_goal() {
            return Some(true);
        } else if let Some(&known) = self.winnable.get(&self.game.key()) {
            return Some(known);
        } else if self.winnable.len() > 20_000 {
            return None;
        }
        let state = self.game.state;
        let playable = self.slots.moves(&state);
        let mut outcomes = Vec::new();
        for step in playable.steps() {
            let before = self.game.play(step);
            outcomes.push((step.into(), self.solve()?));
            self.game.undo(step, before);
        }
        let wins = outcomes.iter().any(|&(_, wins)| wins);
        assert!(!(wins && self.slots.is_dead(&state)));
        self.random.shuffle(&mut outcomes);
        let order = outcomes.iter().map(|&(step, _)| step);
        let pressing = self.slots.pressing(&state, playable, order);
        let mut kept = outcomes.iter().filter(|(step, _)| pressing.meets(*step));
        assert_eq!(kept.any(|&(_, wins)| wins), wins);
        let some_lose = outcomes.iter().any(|&(_, wins)| !wins);
        self.delicate += u64::from(wins && some_lose && pressing != playable);
        self.winnable.insert(self.game.key(), wins);
        Some(wins)
    }
}

fn rules_hold_in_every_state(positions: u64) {
    let sizes = [
        (4, 3),
        (5, 3),
        (6, 3),
        (6, 4),
        (7, 4),
        (8, 4),
        (9, 5),
        (13, 7),
    ];
    let (mut states, mut delicate) = (0, 0);
    for number in 0..positions {
        let start = small_position(&sizes, number);
        let game = Yukon::new(&start, RELAXED, Order::of_pass(0));
        let mut whole = WholeSlotGame {
            slots: Slots::new(&game, start.rows()),
            game,
            winnable: HashMap::new(),
            random: Stream::new(6, 0, number),
            delicate: 0,
        };
        if let Some(wins) = whole.solve() {
            assert_eq!(exhausts::<Pressing>(&start, RELAXED, number), !wins);
        }
        states += whole.winnable.len();
        delicate += whole.delicate;
    }
    println!("{states} states, of which {delicate} have a losing move and put some off");
    assert!(delicate > positions);
}

fn agrees_with_the_measuring_solver(deals: u64, budget: u64) {
    let mut lost = 0;
    for start in (0..deals).map(|number| Deals::new(Game::Yukon, 2).deal(number)) {
        let pruned = Solver::new(budget).verdicts_only().solve(&start).verdict;
        // A win was replayed, so only a loss can be wrong.
        if pruned == Verdict::Lost {
            let plain = Solver::new(budget).solve(&start).verdict;
            assert_ne!(plain, Verdict::Won, "{start:?}");
            lost += u64::from(plain == Verdict::Lost);
        }
    }
    println!("{deals} deals: both found {lost} lost");
    assert!(lost > deals / 25);
}

#[test]
fn no_rule_changes_a_verdict_of_brute_force() {
    agrees_with_brute_force(3_000);
}

#[test]
fn no_rule_loses_a_win_in_any_state_of_the_slot_game() {
    rules_hold_in_every_state(600);
}

#[test]
fn no_whole_deal_is_lost_that_the_measuring_solver_wins() {
    agrees_with_the_measuring_solver(300, 100_000);
}

#[test]
#[ignore = "takes minutes"]
fn the_rules_hold_in_many_more_positions() {
    agrees_with_brute_force(200_000);
    rules_hold_in_every_state(40_000);
    agrees_with_the_measuring_solver(5_000, 100_000_000);
}
