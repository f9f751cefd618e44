//! Clues as an automaton that reads a game move by move.
//!
//! A state is a string of bytes, in which each clue has a stretch. It holds only what can still
//! matter, so that games which differ in nothing else meet. A game is turned down as soon as a clue
//! can no longer hold, so whatever comes through the last ply fits.

use smallvec::SmallVec;

use super::facts::{Facts, Scene, chances};
use super::{
    Amount, Attribute, Clue, Link, Moment, NONE, Position, REFERENCES, Rule, Test, Value, names,
};
use crate::shogi::Move;

/// The first byte is free for whoever runs the automaton.
pub(super) type State = SmallVec<[u8; 32]>;

/// The whole stretch of a clue that can no longer fail. That of another begins with its count.
const SETTLED: u8 = u8::MAX;

pub(crate) struct Automaton<'a> {
    pub(super) plies: u8,
    pub(super) machines: Vec<Machine<'a>>,
    /// Whether a state tells which piece is which, and where the last move ended.
    has_names: bool,
    has_place: bool,
}

/// The part for one clue.
pub(super) struct Machine<'a> {
    pub clue: &'a Clue,
    plies: u8,
    /// The plies, as bits from 1, at which its count may go up.
    pub chances: u64,
    /// The references to the first move of a run or a sequence.
    openings: Vec<usize>,
    pub alternatives: Vec<Vec<Self>>,
}

/// The values of a clue's references.
type Recalled = [u8; REFERENCES];
/// Runs or sequences that are under way: the step that is due, and what was kept of their first move.
type Begun = SmallVec<[(u8, Recalled); 4]>;

fn take<'a>(state: &mut &'a [u8], length: usize) -> &'a [u8] {
    state
        .split_off(..length)
        .expect("a state is read as it was written")
}

fn take_one(state: &mut &[u8]) -> u8 {
    take(state, 1)[0]
}

impl Clue {
    /// Whether any test of it is `sought`, or it looks at `attribute` in any other way.
    fn has(&self, sought: &dyn Fn(&Test) -> bool, attribute: Option<Attribute>) -> bool {
        let is_referred = |(own, moment): &(Attribute, Moment)| {
            Some(*own) == attribute || matches!(moment, Moment::Nth(_, test) if test.has(sought))
        };
        self.references.iter().any(is_referred)
            || match &self.rule {
                Rule::Run { of, run, .. } => {
                    of.has(sought) || run.iter().any(|test| test.has(sought))
                }
                Rule::Count { steps, .. } => steps.iter().any(|(_, test)| test.has(sought)),
                Rule::Distinct {
                    attribute: own, of, ..
                } => Some(*own) == attribute || of.has(sought),
                Rule::Either(groups) => groups
                    .iter()
                    .flatten()
                    .any(|clue| clue.has(sought, attribute)),
            }
    }
}

impl<'a> Automaton<'a> {
    pub fn new(plies: u8, clues: impl IntoIterator<Item = &'a Clue>) -> Self {
        use super::Look::{Board, Held};
        let machines = Vec::from_iter(clues.into_iter().map(|clue| Machine::new(plies, clue)));
        let any = |sought: &dyn Fn(&Test) -> bool, attribute| {
            machines.iter().any(|it| it.clue.has(sought, attribute))
        };
        let names = |test: &Test| {
            matches!(
                test,
                Test::Compare(Attribute::Piece, ..)
                    | Test::Compare(.., Value::Own(Attribute::Piece, _))
                    | Test::Look(
                        Board(_, Some(Attribute::Piece)) | Held(_, Some(Attribute::Piece)),
                        _
                    )
            )
        };
        Self {
            plies,
            has_names: any(&names, Some(Attribute::Piece)),
            has_place: any(
                &|test| matches!(test, Test::Written(fragment) if fragment.has_place()),
                None,
            ),
            machines,
        }
    }

    pub(super) fn first(&self) -> State {
        let mut state = State::from_slice(&[0, NONE, 0]);
        self.machines
            .iter()
            .for_each(|machine| machine.begin(&mut state));
        state
    }

    /// The most bytes that a state is likely to have.
    pub(super) fn width(&self) -> usize {
        let names = usize::from(self.has_names) * 2 * usize::from(self.plies);
        self.first().len() + names + self.machines.iter().map(Machine::growth).sum::<usize>()
    }

    /// The state after a legal move, unless the game can no longer fit. `lacks` hears of each clue
    /// whose count has yet to go up, and by how much.
    pub(super) fn step(
        &self,
        state: &[u8],
        (ply, played): (u8, Move),
        positions @ [before, after]: [&Position; 2],
        lacks: &mut impl FnMut(usize, u8),
    ) -> Option<State> {
        let (to, state) = (played.to(), &mut &state[1..]);
        let (place, count) = (take_one(state), take_one(state));
        let named = take(state, 2 * usize::from(count)).as_chunks().0;
        let renamed = if self.has_names {
            names::after(named, before, played)
        } else {
            SmallVec::new()
        };
        // The place matters only if the next move can end there.
        let is_open = self.has_place
            && !after
                .attackers(to, after.turn(), after.occupied())
                .is_empty();
        let mut next = State::from_slice(&[
            0,
            if is_open { to.index() as u8 } else { NONE },
            renamed.len() as u8,
        ]);
        next.extend_from_slice(renamed.as_flattened());
        let scene = Scene {
            positions,
            names: [named, &renamed],
            is_same: usize::from(place) == to.index(),
        };
        let facts = Facts {
            stroke: Some((before.piece_moved(played), played)),
            scene: Some(&scene),
            ..Facts::of_ply(ply)
        };
        for (index, machine) in self.machines.iter().enumerate() {
            if let lacking @ 1.. = machine.step(state, &facts, &mut next)? {
                lacks(index, lacking);
            }
        }
        Some(next)
    }

    /// Whether the legal moves of a whole game meet every clue.
    pub fn fits(&self, game: &[Move]) -> bool {
        let mut position = Position::start();
        let step = |state: State, (ply, &played)| {
            let before = position.clone();
            position.make(played);
            self.step(&state, (ply, played), [&before, &position], &mut |_, _| ())
        };
        (1..).zip(game).try_fold(self.first(), step).is_some()
    }
}

impl<'a> Machine<'a> {
    fn new(plies: u8, clue: &'a Clue) -> Self {
        let group =
            |clues: &'a Vec<Clue>| clues.iter().map(|clue| Self::new(plies, clue)).collect();
        let (chances, alternatives) = match &clue.rule {
            Rule::Run { of, .. } | Rule::Distinct { of, .. } => (chances(of, plies), Vec::new()),
            Rule::Count { steps, .. } => (
                steps.last().map_or(0, |(_, last)| chances(last, plies)),
                Vec::new(),
            ),
            Rule::Either(groups) => (0, groups.iter().map(group).collect()),
        };
        let openings =
            (0..clue.references.len()).filter(|&index| clue.references[index].1 == Moment::Opening);
        Self {
            clue,
            plies,
            chances,
            openings: openings.collect(),
            alternatives,
        }
    }

    fn begin(&self, state: &mut State) {
        state.push(0);
        for (_, moment) in &self.clue.references {
            match *moment {
                Moment::Ago(plies) => state.extend((0..plies).map(|_| NONE)),
                Moment::Nth(..) => state.extend([0, NONE]),
                Moment::Opening => {}
            }
        }
        for group in &self.alternatives {
            _ = framed(state, |state| {
                group.iter().for_each(|machine| machine.begin(state));
                Some(())
            });
        }
        if matches!(self.clue.rule, Rule::Run { .. } | Rule::Count { .. }) {
            state.push(0);
        }
    }

    /// About how many bytes its stretch can gain.
    fn growth(&self) -> usize {
        match &self.clue.rule {
            Rule::Run { run, .. } => (run.len() - 1) * (1 + self.openings.len()),
            Rule::Count { steps, .. } => {
                (steps.len() - 1) * (1 + self.openings.len() * usize::from(self.plies))
            }
            Rule::Distinct { .. } => self.chances.count_ones() as usize,
            Rule::Either(_) => self.alternatives.iter().flatten().map(Self::growth).sum(),
        }
    }

    /// Reads its stretch of `state`, and writes the next. It gives how far its count has yet to go
    /// up, unless the clue can no longer hold.
    fn step(&self, state: &mut &[u8], facts: &Facts, next: &mut State) -> Option<u8> {
        let (first, mut count) = (next.len(), take_one(state));
        next.push(count);
        if count == SETTLED {
            return Some(0);
        }
        let recalled = self.recall(state, facts, next);
        let is_chance = self.chances >> facts.ply & 1 == 1;
        let left = (self.chances >> facts.ply >> 1).count_ones() as u8;
        let (amount, is_under_way) = match &self.clue.rule {
            Rule::Run { nth, of, run } => {
                let mut begun = self.take_begun(state, recalled);
                if is_chance && nth.is_none_or(|nth| count < nth) && facts.passes(of, &recalled) {
                    count += u8::from(nth.is_some());
                    begun.extend(nth.is_none_or(|nth| count == nth).then_some((0, recalled)));
                }
                for (due, recalled) in &mut begun {
                    let is_in_time =
                        usize::from(facts.ply - *due) + run.len() <= usize::from(self.plies) + 1;
                    (is_in_time && facts.passes(&run[usize::from(*due)], recalled))
                        .then(|| *due += 1)?;
                }
                begun.retain(|(due, _)| usize::from(*due) < run.len());
                let is_under_way = !begun.is_empty() || nth.is_none() && left > 0;
                self.put_begun(begun, next);
                (
                    Amount {
                        least: nth.unwrap_or(0),
                        most: None,
                    },
                    is_under_way,
                )
            }
            Rule::Count { amount, steps } => {
                let (mut begun, mut is_ended) = (Begun::new(), false);
                for (due, recalled) in self
                    .take_begun(state, recalled)
                    .into_iter()
                    .chain([(0, recalled)])
                {
                    let (link, test) = &steps[usize::from(due)];
                    begun.extend((due > 0 && *link == Link::Later).then_some((due, recalled)));
                    if usize::from(due) + 1 == steps.len() {
                        is_ended = is_ended || is_chance && facts.passes(test, &recalled);
                    } else if facts.passes(test, &recalled) {
                        begun.push((due + 1, recalled));
                    }
                }
                count += u8::from(is_ended);
                self.put_begun(begun, next);
                (*amount, false)
            }
            Rule::Distinct {
                amount,
                attribute,
                of,
            } => {
                let values = take(state, count.into());
                let value =
                    (is_chance && facts.passes(of, &recalled)).then(|| facts.attribute(*attribute));
                let place = next.len();
                next.extend_from_slice(values);
                if let Some(value) = value.flatten()
                    && let Err(index) = values.binary_search(&value)
                {
                    next.insert(place + index, value);
                    count += 1;
                }
                (*amount, false)
            }
            Rule::Either(_) => return self.choose(state, facts, next),
        };
        if count + left < amount.least || amount.most.is_some_and(|most| count > most) {
            return None;
        }
        next[first] = count;
        if !is_under_way && count >= amount.least && amount.contains(count + left) {
            next.truncate(first);
            next.push(SETTLED);
        }
        Some(amount.least.saturating_sub(count))
    }

    fn choose(&self, state: &mut &[u8], facts: &Facts, next: &mut State) -> Option<u8> {
        let (first, mut least, mut is_settled) = (next.len() - 1, None::<u8>, false);
        for group in &self.alternatives {
            let length = u16::from_le_bytes([take_one(state), take_one(state)]);
            let own = &mut take(state, length.into());
            let lacking = framed(next, |next| {
                let (before, mut lacking) = (next.len(), (length > 0).then_some(0u8)?);
                for machine in group {
                    lacking = lacking.saturating_add(machine.step(own, facts, next)?);
                }
                is_settled |= next[before..].iter().all(|&byte| byte == SETTLED);
                Some(lacking)
            });
            least = least.into_iter().chain(lacking).min();
        }
        if is_settled {
            next.truncate(first);
            next.push(SETTLED);
        }
        least
    }

    /// The references as they stand before this move. For the first of a run, that is this move.
    fn recall(&self, state: &mut &[u8], facts: &Facts, next: &mut State) -> Recalled {
        let mut recalled = [NONE; REFERENCES];
        for ((attribute, moment), recalled) in self.clue.references.iter().zip(&mut recalled) {
            let own = || facts.attribute(*attribute).unwrap_or(NONE);
            *recalled = match moment {
                Moment::Ago(plies) => {
                    let window = take(state, (*plies).into());
                    next.extend(window[1..].iter().copied().chain([own()]));
                    window[0]
                }
                Moment::Nth(nth, test) => {
                    let (count, value) = (take_one(state), take_one(state));
                    let is_one = count < *nth && facts.passes(test, &[]);
                    next.extend([
                        count + u8::from(is_one),
                        if is_one && count + 1 == *nth {
                            own()
                        } else {
                            value
                        },
                    ]);
                    value
                }
                Moment::Opening => own(),
            };
        }
        recalled
    }

    fn take_begun(&self, state: &mut &[u8], mut recalled: Recalled) -> Begun {
        let mut begun = Begun::new();
        while let due @ 1.. = take_one(state) {
            self.openings
                .iter()
                .for_each(|&index| recalled[index] = take_one(state));
            begun.push((due, recalled));
        }
        begun
    }

    fn put_begun(&self, mut begun: Begun, next: &mut State) {
        begun.sort_unstable();
        begun.dedup();
        for (due, recalled) in begun {
            next.push(due);
            next.extend(self.openings.iter().map(|&index| recalled[index]));
        }
        next.push(0);
    }
}

/// Puts its length before what `write` writes. If that fails, the length is 0.
fn framed<T>(state: &mut State, write: impl FnOnce(&mut State) -> Option<T>) -> Option<T> {
    state.extend([0, 0]);
    let first = state.len();
    let written = write(state);
    if written.is_none() {
        state.truncate(first);
    }
    let length = (state.len() - first) as u16;
    state[first - 2..first].copy_from_slice(&length.to_le_bytes());
    written
}
