//! The slot game: Yukon in which a parent is only a place to be counted.
//!
//! Every real play is a play of the slot game, so a loss here is a loss. Its moves meet only where
//! they draw on the same places, so most orders of them need not be tried.
//! docs/research/solitaire-yukon.md proves each rule, under the name that it has here.

use super::sets::{
    ACES, DECK, KINGS, children_of, due, pair, parents_of, straight_parent, with_room,
};
use super::{State, Yukon};
use crate::solitaire::Card;
use crate::solitaire::position::{Step, Target};

/// A set of moves. Each card has two, and makes each at most once in a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Moves {
    /// From where it started to a parent, or for a king to an empty row.
    pub build: u64,
    /// To its foundation.
    pub home: u64,
}

impl From<Step> for Moves {
    fn from((card, target): Step) -> Self {
        let (build, home) = match target {
            Target::Foundation => (0, card.bit()),
            _ => (card.bit(), 0),
        };
        Self { build, home }
    }
}

impl Moves {
    /// Which parent a step names does not matter in the slot game.
    pub fn steps(self) -> impl Iterator<Item = Step> {
        let build = |card: Card| match card.bit() & KINGS {
            0 => (card, Target::Onto(straight_parent(card))),
            _ => (card, Target::EmptyRow),
        };
        (Card::each(self.home).map(|card| (card, Target::Foundation)))
            .chain(Card::each(self.build).map(build))
    }

    fn is_empty(self) -> bool {
        self.cards() == 0
    }

    pub fn meets(self, other: Self) -> bool {
        self.build & other.build | self.home & other.home != 0
    }

    fn cards(self) -> u64 {
        self.build | self.home
    }

    pub fn with(self, other: Self) -> Self {
        Self {
            build: self.build | other.build,
            home: self.home | other.home,
        }
    }

    fn without(self, other: Self) -> Self {
        Self {
            build: self.build & !other.build,
            home: self.home & !other.home,
        }
    }
}

/// All that might happen from one state, if nothing were ever used up.
#[derive(Clone, Copy)]
struct Outlook {
    moves: Moves,
    /// The cards that are bare, or that those moves uncover.
    bare: u64,
}

/// The rules of the slot game, for one starting position.
pub(super) struct Slots {
    below: [u64; 64],
    face_down: u64,
    disorder: u64,
    /// The cards that started at the bottom of a row.
    bottoms: u64,
    /// The cards that started under a parent of their own, at any depth.
    carriers: u64,
    /// For each of those and each such parent: the cards above it, up to and with that parent.
    load: [[u64; 2]; 64],
}

impl Slots {
    pub fn new<'a>(game: &Yukon, rows: impl Iterator<Item = &'a [Card]>) -> Self {
        let (mut bottoms, mut carriers, mut load) = (0, 0, [[0; 2]; 64]);
        for row in rows {
            bottoms |= row.first().map_or(0, |card| card.bit());
            for (height, &card) in row.iter().enumerate() {
                let mut between = 0;
                for &above in &row[height + 1..] {
                    between |= above.bit();
                    if parents_of(pair(card)) & above.bit() != 0 {
                        carriers |= card.bit();
                        load[card.index()][above.index() % 2] = between;
                    }
                }
            }
        }
        Self {
            below: game.below,
            face_down: game.face_down,
            disorder: game.disorder,
            bottoms,
            carriers,
            load,
        }
    }

    /// The moves that can be made.
    pub fn moves(&self, state: &State) -> Moves {
        self.next_moves(state, &Outlook::of(state))
    }

    /// The moves that might be made after those of `outlook`, and maybe some of those again.
    #[inline]
    fn next_moves(&self, state: &State, outlook: &Outlook) -> Moves {
        let Outlook { moves, bare } = *outlook;
        let room = with_room(bare, state.built & !moves.home);
        let row_opens = state.empty_rows > 0 || self.frees_a_row(state, moves);
        let places = room | if row_opens { KINGS } else { 0 };
        let mut build = state.fixed() & !moves.build & (bare | !self.face_down) & places;
        let unmoved = state.fixed() & !moves.cards();
        for card in Card::each(build & self.carriers) {
            let carries = |parent: &Card| {
                let load = self.load[card.index()][parent.index() % 2];
                load != 0 && load & !unmoved == 0
            };
            if Card::each(parents_of(pair(card)) & bare).all(|parent| carries(&parent)) {
                build ^= card.bit();
            }
        }
        let home = due(state.home | moves.home) & bare & (parents_of(room) | ACES);
        Moves { build, home }
    }

    fn frees_a_row(&self, state: &State, moves: Moves) -> bool {
        moves.cards() & state.fixed() & self.bottoms | moves.home & KINGS != 0
    }

    /// Adds every move that might follow without any of `barred`. Stops, and returns true, once
    /// that might win.
    fn might_win(&self, state: &State, outlook: &mut Outlook, barred: Moves) -> bool {
        let misplaced = self.disorder & state.fixed();
        while misplaced & !outlook.moves.cards() != 0 {
            let new = (self.next_moves(state, outlook)).without(outlook.moves.with(barred));
            if new.is_empty() {
                return false;
            }
            for card in Card::each(new.cards() & state.fixed()) {
                outlook.bare |= self.below[card.index()];
            }
            outlook.moves = outlook.moves.with(new);
        }
        true
    }

    /// Whether some misplaced card can never move.
    pub fn is_dead(&self, state: &State) -> bool {
        !self.might_win(state, &mut Outlook::of(state), Moves::default())
    }

    /// Whether taking a place on the pair `parents` now might stop a move of `outlook`, in a play
    /// that could have taken that place afterwards.
    fn is_scarce(&self, state: &State, outlook: &Outlook, parents: u64) -> bool {
        let (moves, children) = (outlook.moves, children_of(parents));
        let places = (parents & state.bare()).count_ones() - (children & state.built).count_ones();
        let takers = (children & moves.build | parents & moves.home).count_ones();
        let given = parents & outlook.bare & state.covered
            | children & moves.home & (state.built | moves.build);
        takers >= places && given != 0
    }

    /// Those of the playable `moves` that might be in the way of one of `outlook`.
    fn contested(&self, state: &State, outlook: &Outlook, moves: Moves) -> Moves {
        let others = outlook.moves;
        let mut contested = Moves::default();
        if (others.build & KINGS).count_ones() >= u32::from(state.empty_rows)
            && self.frees_a_row(state, others)
        {
            contested.build = moves.build & KINGS;
        }
        for card in Card::each(moves.build & !KINGS) {
            if self.is_scarce(state, outlook, parents_of(pair(card))) {
                contested.build |= card.bit();
            }
        }
        for card in Card::each(moves.home) {
            let choosy_child = children_of(pair(card)) & others.build & self.carriers != 0;
            if choosy_child || self.is_scarce(state, outlook, pair(card)) {
                contested.home |= card.bit();
            }
        }
        contested
    }

    /// A part of the `playable` moves such that, if the state can be won, a win begins with one of
    /// them. It tries to put off each of `candidates` in turn.
    pub fn pressing(
        &self,
        state: &State,
        playable: Moves,
        candidates: impl Iterator<Item = Moves>,
    ) -> Moves {
        let (mut pressing, mut outlook) = (playable, Outlook::of(state));
        // Putting off one of these has failed, and can only fail again.
        let mut kept = Moves::default();
        for candidate in candidates {
            if !candidate.meets(pressing) {
                continue;
            }
            let (mut fewer, mut wider, mut put_off) = (pressing, outlook, candidate);
            while !put_off.is_empty() {
                fewer = fewer.without(put_off);
                if put_off.meets(kept) || self.might_win(state, &mut wider, fewer) {
                    break;
                }
                put_off = self.contested(state, &wider, fewer);
            }
            if put_off.is_empty() {
                (pressing, outlook) = (fewer, wider);
            } else {
                kept = kept.with(candidate);
            }
        }
        pressing
    }
}

impl Outlook {
    fn of(state: &State) -> Self {
        Self {
            moves: Moves::default(),
            bare: state.bare(),
        }
    }
}

impl State {
    /// The cards that still lie where they started, and are not built.
    fn fixed(&self) -> u64 {
        DECK & !(self.built | self.home)
    }
}
