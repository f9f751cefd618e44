//! Searches of Yukon that keep the verdict, but not the most empty rows.

use super::sets::{children_of, pair};
use super::slots::{Moves, Slots};
use super::{State, Yukon};
use crate::search::{Problem, Stage};
use crate::solitaire::position::{Step, Target};
use crate::solitaire::solver::engine::{Engine, Order, View, best_first};
use crate::solitaire::{Card, IllegalMove, Position};

/// Tries only the pressing moves. In a relaxed view it plays the slot game, and so can prove a
/// loss. In a real view the choice of moves is a guess, which can only find a win.
pub(in super::super) type Pressing = Pruned<true>;
/// Tries every move, except in dead states.
pub(in super::super) type Living = Pruned<false>;

pub(in super::super) struct Pruned<const PRESSING: bool> {
    game: Yukon,
    slots: Slots,
    /// Whether running out of moves will be taken as a proof.
    must_prove: bool,
}

impl<const PRESSING: bool> Pruned<PRESSING> {
    /// The moves of the slot game, best first.
    fn push_slot_moves(&self, out: &mut Vec<Step>) {
        let moves = self.slots.moves(&self.game.state);
        let is_safe = |&card: &Card| children_of(pair(card)) & !self.game.state.home == 0;
        if let Some(card) = Card::each(moves.home).find(is_safe) {
            return out.push((card, Target::Foundation));
        }
        let first = out.len();
        out.extend(moves.steps());
        best_first(&mut out[first..], |step| self.game.urgency(step));
    }

    /// Cuts `out[first..]` down to the pressing moves.
    fn keep_pressing(&self, out: &mut Vec<Step>, first: usize) {
        let each = out[first..].iter().copied().map(Moves::from);
        let playable = each.clone().fold(Moves::default(), Moves::with);
        let pressing = self.slots.pressing(&self.game.state, playable, each);
        (out.extract_if(first.., |step| !pressing.meets((*step).into()))).for_each(drop);
    }
}

impl<const PRESSING: bool> Engine for Pruned<PRESSING> {
    const DETAILS: &[u8] = if PRESSING { &[0] } else { Yukon::DETAILS };

    fn new(start: &Position, view: View, order: Order) -> Self {
        let game = Yukon::new(start, view, order);
        Self {
            slots: Slots::new(&game, start.rows()),
            must_prove: view.is_complete(),
            game,
        }
    }

    fn most_empty(&self) -> u8 {
        self.game.most_empty()
    }

    fn spell_out(self, start: &Position, path: &[Step]) -> Result<Vec<Step>, IllegalMove> {
        self.game.spell_out(start, path)
    }
}

impl<const PRESSING: bool> Problem for Pruned<PRESSING> {
    type Key = u128;
    type Move = Step;
    type Undo = State;

    fn key(&self) -> u128 {
        self.game.key()
    }

    fn is_goal(&self) -> bool {
        self.game.is_goal()
    }

    fn moves(&mut self, stage: u32, out: &mut Vec<Step>) -> Stage {
        let first = out.len();
        if PRESSING && self.must_prove {
            self.push_slot_moves(out);
        } else if PRESSING || !self.slots.is_dead(&self.game.state) {
            self.game.moves(stage, out);
        }
        // A lone move may be a safe one that stands for others, which `pressing` must not assume.
        if PRESSING && out.len() > first + 1 {
            self.keep_pressing(out, first);
        }
        Stage::Last
    }

    fn play(&mut self, step: Step) -> State {
        self.game.play(step)
    }

    fn undo(&mut self, step: Step, before: State) {
        self.game.undo(step, before);
    }
}
