//! Yukon, with all positions that differ by reversible moves folded into one state.
//!
//! Two cards of one rank and colour (twins) share two parents. A card that lies on one parent can
//! move to the other and back while that one is open, so a state records only *that* a card lies
//! on a parent, and on which only when its twin holds the other. Every move here is irreversible,
//! and a game has at most 104 of them. docs/research/solitaire-yukon.md has the proofs.

mod pruned;
mod sets;
mod slots;

pub(super) use self::pruned::{Living, Pressing};
use self::sets::{
    DECK, KINGS, children_of, due, pair, straight_parent, twins_of, with_room, with_two_parents,
};
use super::engine::{Engine, Order, View, best_first};
use crate::search::{Problem, Stage};
use crate::solitaire::card::KING;
use crate::solitaire::position::{Step, Target};
use crate::solitaire::{Card, IllegalMove, Position};

/// Sets of cards. A card that is neither `built` nor `home` lies where it lay at the start.
#[derive(Clone, Copy, Default)]
pub(super) struct State {
    /// On a face-up parent, or a king at the bottom of a row.
    built: u64,
    /// On the foundations.
    home: u64,
    /// Under a card that is not built.
    covered: u64,
    /// Built twins, where the first lies on the second parent and the second on the first.
    crossed: u64,
    empty_rows: u8,
}

pub(super) struct Yukon {
    detailed: u64,
    interchangeable: u64,
    state: State,
    /// What each card lay on at the start, as a set of one card or none.
    below: [u64; 64],
    face_down: u64,
    /// The cards that started on one of lower rank.
    disorder: u64,
    urgency: [i16; 64],
    most_empty: u8,
}

impl State {
    /// The cards that hold a built card or could take one.
    fn bare(&self) -> u64 {
        DECK & !self.home & !self.covered
    }
}

/// A question about where cards could lie after reversible moves: can a card stand on the table
/// through a chain of cards that avoids `barred`?
struct Footing<'a> {
    game: &'a Yukon,
    barred: u64,
    /// A built card that must lie on this parent.
    pinned: Option<(Card, Card)>,
}

impl Footing<'_> {
    /// On success `choose` hears the choices of parent in that chain, from the bottom up.
    fn reach(&mut self, mut card: Card, choose: &mut impl FnMut(Card, Card)) -> bool {
        let state = &self.game.state;
        loop {
            if self.barred & card.bit() != 0 {
                return false;
            }
            self.barred |= card.bit();
            if state.built & card.bit() == 0 {
                match Card::each(self.game.below[card.index()]).next() {
                    Some(under) => card = under,
                    None => return true,
                }
                continue;
            }
            if card.rank() == KING {
                return true;
            }
            let straight = straight_parent(card);
            let parents = match self.pinned {
                Some((pinned, parent)) if pinned == card => parent.bit(),
                _ if !self.game.holds_a_parent(card.twin()) => pair(straight) & state.bare(),
                _ if state.crossed & card.bit() != 0 => straight.twin().bit(),
                _ => straight.bit(),
            };
            let parent = Card::each(parents).find(|&parent| self.reach(parent, choose));
            return parent.inspect(|&parent| choose(card, parent)).is_some();
        }
    }
}

impl Yukon {
    /// Whether `card` is built, so that its twin cannot change parents.
    fn holds_a_parent(&self, card: Card) -> bool {
        self.state.built & !self.interchangeable & card.bit() != 0
    }

    /// Whether reversible moves can leave `open` with nothing on it and, if `mover` is given,
    /// outside the cards that it carries. `choose` hears such moves in order.
    fn can_open(
        &self,
        open: Card,
        mover: Option<Card>,
        choose: &mut impl FnMut(Card, Card),
    ) -> bool {
        let tenants = children_of(pair(open)) & self.state.built;
        let pinned = Card::each(tenants).next().map(|card| (card, open.twin()));
        let mut stands = |card: Card, barred: u64| {
            let mut footing = Footing {
                game: self,
                barred,
                pinned,
            };
            footing.reach(card, choose)
        };
        pinned.is_none_or(|(tenant, _)| stands(tenant, 0))
            && mover.is_none_or(|mover| stands(open, mover.bit()))
    }

    fn push_builds(&self, card: Card, out: &mut Vec<Step>) {
        let parents = pair(straight_parent(card)) & self.state.bare();
        for parent in Card::each(parents) {
            if self.can_open(parent, Some(card), &mut |_, _| ()) {
                out.push((card, Target::Onto(parent)));
                if !self.holds_a_parent(card.twin()) {
                    break;
                }
            }
        }
    }

    /// Turning cards up comes first. Taking a twin's only parent, or giving up a card that could
    /// be built on, comes last.
    fn urgency(&self, (card, target): Step) -> i16 {
        let state = &self.state;
        let uncontested = twins_of(state.built | state.home) | with_two_parents(state.bare());
        self.urgency[card.index()]
            - match target {
                Target::Foundation if state.built & card.bit() != 0 => 200,
                Target::Foundation => 10,
                Target::Onto(_) if uncontested & card.bit() == 0 => 22,
                Target::Onto(_) | Target::EmptyRow => 0,
            }
    }
}

impl Engine for Yukon {
    fn new(start: &Position, view: View, mut order: Order) -> Self {
        let mut game = Self {
            detailed: view.detailed(),
            interchangeable: view.interchangeable(),
            state: State {
                home: DECK,
                empty_rows: start.empty_rows(),
                ..State::default()
            },
            below: [0; 64],
            face_down: 0,
            disorder: 0,
            urgency: [0; 64],
            most_empty: start.empty_rows(),
        };
        let state = &mut game.state;
        for (number, row) in start.rows().enumerate() {
            let hidden = start.face_down(number);
            for (height, &card) in row.iter().enumerate() {
                state.home ^= card.bit();
                game.face_down |= if height < hidden { card.bit() } else { 0 };
                game.urgency[card.index()] = order.jitter(90);
                let Some(&under) = row[..height].last() else {
                    state.built |= card.bit() & KINGS;
                    continue;
                };
                if height > hidden && start.game().building().allows(card, under) {
                    state.built |= card.bit();
                    if under != straight_parent(card) {
                        state.crossed |= card.bit();
                    }
                    continue;
                }
                game.below[card.index()] = under.bit();
                state.covered |= under.bit();
                if card.rank() > under.rank() {
                    game.disorder |= card.bit();
                }
                if height <= hidden {
                    game.urgency[card.index()] += 30 + 4 * height as i16;
                }
            }
        }
        state.crossed &= twins_of(state.crossed);
        game
    }

    fn most_empty(&self) -> u8 {
        self.most_empty
    }

    fn spell_out(mut self, start: &Position, path: &[Step]) -> Result<Vec<Step>, IllegalMove> {
        let mut position = start.clone();
        let mut steps = Vec::new();
        for &step in path {
            if position.take(step).is_err() {
                let mut shifts = Vec::new();
                let mut choose = |card, parent| shifts.push((card, Target::Onto(parent)));
                match step {
                    (card, Target::Onto(parent)) => self.can_open(parent, Some(card), &mut choose),
                    (card, _) => self.can_open(card, None, &mut choose),
                };
                // The shifts that fail are those of cards that already lie on the parent chosen.
                steps.extend(shifts.into_iter().filter(|&s| position.take(s).is_ok()));
                position.take(step)?;
            }
            steps.push(step);
            self.play(step);
        }
        Ok(steps)
    }
}

impl Problem for Yukon {
    type Key = u128;
    type Move = Step;
    type Undo = State;

    fn key(&self) -> u128 {
        let state = &self.state;
        let crossed = state.crossed & self.detailed;
        // Crossed cards are built, and cards at home are not, so the two sets can share a word.
        u128::from(state.built) << 64 | u128::from(state.home | crossed)
    }

    fn is_goal(&self) -> bool {
        self.disorder & !(self.state.built | self.state.home) == 0
    }

    fn moves(&mut self, _stage: u32, out: &mut Vec<Step>) -> Stage {
        let state = &self.state;
        let next = due(state.home) & state.bare();
        let room = with_room(state.bare(), state.built);
        let first = out.len();
        for card in Card::each(next) {
            let children = children_of(pair(card));
            if children & !state.home == 0 {
                out.truncate(first);
                out.push((card, Target::Foundation));
                return Stage::Last;
            }
            if children & room != 0 && self.can_open(card, None, &mut |_, _| ()) {
                out.push((card, Target::Foundation));
            }
        }
        let movable = DECK & !(state.built | state.home | self.face_down & state.covered);
        for card in Card::each(movable & room) {
            self.push_builds(card, out);
        }
        if state.empty_rows > 0 {
            out.extend(Card::each(movable & KINGS).map(|king| (king, Target::EmptyRow)));
        }
        best_first(&mut out[first..], |step| self.urgency(step));
        Stage::Last
    }

    fn play(&mut self, (card, target): Step) -> State {
        let before = self.state;
        let state = &mut self.state;
        let pair = pair(card);
        if before.built & card.bit() == 0 {
            state.covered ^= self.below[card.index()];
            state.empty_rows += u8::from(self.below[card.index()] == 0);
        } else {
            state.empty_rows += u8::from(card.rank() == KING);
            state.crossed &= !pair;
        }
        state.built |= card.bit();
        match target {
            Target::Foundation => {
                state.built ^= card.bit();
                state.home |= card.bit();
            }
            Target::EmptyRow => state.empty_rows -= 1,
            Target::Onto(parent) => {
                if state.built & pair == pair && parent != straight_parent(card) {
                    state.crossed |= pair;
                }
            }
        }
        self.most_empty = self.most_empty.max(state.empty_rows);
        before
    }

    fn undo(&mut self, _step: Step, before: State) {
        self.state = before;
    }
}

#[cfg(test)]
mod tests;
