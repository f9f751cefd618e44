//! Counting the games of an exact length, through a table.

use std::sync::{Mutex, MutexGuard};

use super::bound::{Bound, Needs, Target};
use super::meter::{Meter, Odometer};
use super::scenario::{Reader, Script};
use super::table::{Games, Key};
use crate::games::Branching;
use crate::search::{Memo, lock};
use crate::shogi::{Geometry, Move, Position, UnMove, Variant};

/// With fewer plies left than this, a position is quicker to search again than to look up.
const STORED_PLIES: u32 = 2;
/// No more games than this are met by playing out what the table has counted.
const PLAYED_OUT: usize = 100;
/// A count splits into this many batches, by the position after some plies. Stored runs depend on
/// both numbers, and on [`Key::checksum`].
pub(in crate::games) const BATCHES: u32 = 100;
const BATCH_PLY: usize = 4;

/// What the threads of one count share.
pub(super) struct Shared {
    pub table: Memo<Key, Games>,
    pub meter: Meter,
    /// The first games met, in case the count is stopped.
    pub met: Mutex<Vec<Vec<Move>>>,
    /// How many of them to keep.
    pub wanted: usize,
}

impl Shared {
    pub fn met(&self) -> MutexGuard<'_, Vec<Vec<Move>>> {
        lock(&self.met)
    }
}

/// What rules moves out, with all that it knows of each position on the path.
enum Pruner<'a, V> {
    Pieces(Box<Bound<'a, V>>, Vec<Needs>),
    Scenarios(Reader<'a>),
}

/// One thread's search.
pub(super) struct Counter<'a, V> {
    shared: &'a Shared,
    target: &'a Target<V>,
    pruner: Pruner<'a, V>,
    position: Position<V>,
    path: Vec<UnMove>,
    /// The plies still to be played.
    pub plies: u32,
    /// The moves of every position on the path.
    moves: Vec<Move>,
    odometer: Odometer<'a>,
    /// Whether it looks for games behind a count that is known.
    plays_out: bool,
    /// The games since the last report. Each game is either arrived at or in a count that is looked
    /// up, and that once, so these add up to the whole count.
    new_games: Games,
    /// Hears of those at each report.
    pub listener: Option<&'a (dyn Fn(&Games) + Sync)>,
    /// The only batch whose games count.
    pub batch: Option<u32>,
}

impl<'a, V: Variant> Counter<'a, V> {
    /// A `script` must be that of these two positions and this length.
    pub fn new(
        shared: &'a Shared,
        start: &Position<V>,
        target: &'a Target<V>,
        plies: u32,
        script: Option<&'a Script>,
    ) -> Self {
        let by_pieces = || {
            let mut bound = Box::new(Bound::new(target));
            let needs = bound.needs(start);
            Pruner::Pieces(bound, vec![needs])
        };
        Self {
            shared,
            target,
            pruner: script.map_or_else(by_pieces, |script| {
                Pruner::Scenarios(Reader::new(script, start))
            }),
            position: start.clone(),
            path: Vec::new(),
            plies,
            moves: Vec::new(),
            odometer: Odometer::new(&shared.meter),
            plays_out: shared.wanted > 0,
            new_games: Games::NONE,
            listener: None,
            batch: None,
        }
    }

    pub fn path(&self) -> Vec<Move> {
        self.path.iter().map(|last| last.played).collect()
    }

    /// Plays a legal move, unless it is ruled out.
    #[inline(always)]
    pub fn enter(&mut self, played: Move) -> bool {
        let is_allowed = match &mut self.pruner {
            Pruner::Pieces(bound, needs) => {
                let before = &needs[needs.len() - 1];
                let after = bound.after(before, &self.position, played, self.plies - 1);
                after.map(|after| needs.push(after)).is_some()
            }
            Pruner::Scenarios(reader) => reader.enter(&self.position, played),
        };
        if is_allowed {
            self.path.push(self.position.make(played));
            self.plies -= 1;
        }
        is_allowed
    }

    #[inline(always)]
    pub fn leave(&mut self) {
        match &mut self.pruner {
            Pruner::Pieces(_, needs) => needs.truncate(needs.len() - 1),
            Pruner::Scenarios(reader) => reader.leave(),
        }
        self.position
            .unmake(self.path.pop().expect("a move was entered"));
        self.plies += 1;
    }

    /// Goes to the end of another path from the start, whose moves have been entered before.
    pub fn go_to(&mut self, path: &[Move]) {
        let same = (self.path.iter().zip(path))
            .take_while(|(last, played)| last.played == **played)
            .count();
        (same..self.path.len()).for_each(|_| self.leave());
        path[same..]
            .iter()
            .for_each(|&played| assert!(self.enter(played)));
    }

    /// The legal moves that are not ruled out.
    pub fn candidates(&mut self) -> Vec<Move> {
        let first = self.moves.len();
        self.list_moves();
        let mut moves = self.moves.split_off(first);
        moves.retain(|&played| self.enter(played).then(|| self.leave()).is_some());
        moves
    }

    /// The first `most` moves that begin a game, each with its games. `None` if the search has
    /// stopped.
    pub fn openings(&mut self, most: usize) -> Option<Vec<(Move, Games)>> {
        self.may_go_on();
        let mut openings = Vec::new();
        for played in self.candidates() {
            self.enter(played);
            let games = self.count();
            self.leave();
            openings.extend((games != Games::NONE).then_some((played, games)));
            if openings.len() == most {
                break;
            }
        }
        (!self.shared.meter.is_stopped()).then_some(openings)
    }

    /// The games from the current position.
    pub fn count(&mut self) -> Games {
        // Up to the ply that decides the batch, a count is only that of the batch.
        let is_shared = self.batch.is_none() || self.path.len() >= BATCH_PLY;
        let decides = self.path.len() == BATCH_PLY || !is_shared && self.plies == 0;
        if decides
            && self
                .batch
                .is_some_and(|batch| Key::new(&self.position, 0).checksum() % BATCHES != batch)
        {
            return Games::NONE;
        } else if self.plies == 0 {
            return self.arrive();
        }
        let key =
            (is_shared && self.plies >= STORED_PLIES).then(|| Key::new(&self.position, self.plies));
        let known = key.and_then(|key| self.shared.table.get(&key));
        // A count has no moves in it, so the first games are played out.
        if let Some(games) = known.filter(|games| !self.plays_out || *games == Games::NONE) {
            self.new_games += &games;
            return games;
        } else if !self.may_go_on() {
            return Games::NONE;
        }
        let (first, mut games) = (self.moves.len(), Games::NONE);
        self.list_moves();
        for index in first..self.moves.len() {
            if self.enter(self.moves[index]) {
                games += &self.count();
                self.leave();
                if self.shared.meter.is_stopped() {
                    break;
                }
            }
        }
        self.moves.truncate(first);
        if let Some(key) = key.filter(|_| !self.shared.meter.is_stopped()) {
            self.shared.table.insert(key, games.clone());
        }
        games
    }

    /// A move puts one piece right, so a side with none to spare must do so every time.
    #[inline]
    fn list_moves(&mut self) {
        let (position, target) = (&self.position, &self.target.position);
        let changed = position.changed_squares(target);
        let wanting = changed & target.side(position.turn());
        let spare = self.plies.div_ceil(2) as i32 - wanting.len() as i32;
        let (open, first) = (V::BOARD & !self.target.frozen, self.moves.len());
        position.moves_to(if spare > 0 { open } else { wanting }, &mut self.moves);
        let mut kept = first;
        for index in first..self.moves.len() {
            let played = self.moves[index];
            let spoils = played.from().is_some_and(|from| !changed.has(from));
            let waste = i32::from(spoils) + i32::from(!wanting.has(played.to()));
            self.moves[kept] = played;
            kept += usize::from(waste <= spare && played.from().is_none_or(|from| open.has(from)));
        }
        self.moves.truncate(kept);
    }

    fn arrive(&mut self) -> Games {
        if self.position != self.target.position {
            return Games::NONE;
        }
        self.new_games += &Games::Few(1);
        let (mut met, wanted) = (self.shared.met(), self.shared.wanted);
        if met.len() < wanted {
            met.push(self.path());
        }
        let is_early = std::mem::replace(&mut self.plays_out, met.len() < wanted.min(PLAYED_OUT));
        drop(met);
        // These may decide the verdict, so they do not wait.
        if is_early {
            self.report();
        }
        Games::Few(1)
    }

    #[inline]
    fn may_go_on(&mut self) -> bool {
        if self.odometer.is_due() {
            self.report();
        }
        self.odometer.step()
    }

    pub fn report(&mut self) {
        self.odometer.report();
        let games = std::mem::replace(&mut self.new_games, Games::NONE);
        self.listener.inspect(|listener| listener(&games));
    }
}

impl<V: Variant> Branching for Counter<'_, V> {
    fn path(&self) -> Vec<Move> {
        self.path()
    }

    fn is_at_end(&self) -> bool {
        self.plies == 0
    }

    fn openings(&mut self, most: usize) -> Option<Vec<(Move, usize)>> {
        let capped = |(played, games)| match games {
            Games::Few(games) => (played, games.try_into().unwrap_or(usize::MAX)),
            Games::Many(_) => (played, usize::MAX),
        };
        Some(self.openings(most)?.into_iter().map(capped).collect())
    }

    fn follow(&mut self, played: Move) {
        self.enter(played);
    }

    fn go_back(&mut self) {
        self.leave();
    }
}
