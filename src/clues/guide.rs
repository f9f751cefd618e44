//! What narrows and orders a forward search. docs/research/clues.md shows that no game is lost.

use super::automaton::{Automaton, State};
use super::errand::Errand;
use super::facts::Facts;
use super::outlook::Outlook;
use super::prospects::prospects;
use super::{Position, mover};
use crate::census::{Escort, MoveSet};
use crate::shogi::{Bitboard, Kind, Move, Shogi};

/// A mate hardly ever takes more pieces.
const MENACE: u8 = 3;

pub(super) struct Guide<'a> {
    automaton: &'a Automaton<'a>,
    allowed: Vec<MoveSet>,
    /// By clue.
    errands: Vec<Option<Errand>>,
    outlook: Outlook,
}

impl<'a> Guide<'a> {
    pub fn new(automaton: &'a Automaton<'a>) -> Self {
        let (machines, prospects) = (&automaton.machines, &prospects(automaton));
        let allowed = |prospects: &Vec<Facts>| {
            let mut allowed = MoveSet::empty();
            for (piece, played) in prospects.iter().filter_map(|facts| facts.stroke) {
                allowed.add(piece.after(played), played.from(), played.to());
            }
            allowed
        };
        Self {
            automaton,
            allowed: prospects.iter().map(allowed).collect(),
            errands: (machines.iter())
                .map(|machine| Errand::new(machine, prospects))
                .collect(),
            outlook: Outlook::new(machines, prospects),
        }
    }

    /// The winner's pieces that are in hand or within three ranks of the other king. It only orders the search.
    fn menace(&self, position: &Position) -> u8 {
        let winner = mover(self.automaton.plies);
        let rank = position.king(!winner).rank();
        let near = Bitboard::rectangle(9, rank.saturating_sub(3), (rank + 4).min(9))
            & position.side(winner);
        let held: u8 = Kind::IN_HAND
            .iter()
            .map(|&kind| position.hand(winner, kind))
            .sum();
        (near.len() as u8 + held).min(MENACE)
    }
}

impl Escort<Shogi> for Guide<'_> {
    type State = State;

    fn first(&self) -> State {
        self.automaton.first()
    }

    fn step(
        &self,
        state: &State,
        ply: u32,
        played: Move,
        positions @ [_, after]: [&Position; 2],
    ) -> Option<State> {
        let (ply, mut need, mut work, mut way) = (ply as u8, 0, 0, Some(0));
        let lacks = &mut |clue: usize, lacking| {
            match self.outlook.need(clue, lacking) {
                Some(more) => need += more,
                None => work += u32::from(lacking),
            }
            if let Some(errand) = &self.errands[clue] {
                way = way
                    .and_then(|way| Some(way + u32::from(errand.distance(after, ply, lacking)?)));
            }
        };
        let mut next = (self.automaton).step(state, (ply, played), positions, lacks)?;
        work += u32::from(self.outlook.effort(after, ply, need)?);
        let rank =
            (2 * work + way?) * u32::from(MENACE + 1) + u32::from(MENACE - self.menace(after));
        next[0] = rank.try_into().unwrap_or(u8::MAX);
        Some(next)
    }

    fn allowed(&self) -> &[MoveSet] {
        &self.allowed
    }

    /// The more is lacking and the further off, the higher. Among equals, the less menace the higher.
    fn rank(state: &State) -> u8 {
        state[0]
    }

    fn heap_bytes(&self) -> usize {
        let width = self.automaton.width();
        if width > State::new().inline_size() {
            2 * width
        } else {
            0
        }
    }
}
