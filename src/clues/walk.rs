//! The games of a graph of mates that an automaton lets through.

use rustc_hash::FxHashMap;

use super::automaton::State;
use super::{Automaton, Position};
use crate::census::MateGraph;
use crate::games::{Branching, Limits, Listing, Solution};
use crate::shogi::Move;

/// Nearer the end than this, counting again is quicker than looking up.
const STORED_PLIES: u8 = 3;
/// The nodes between two reports.
const STRIDE: u64 = 4096;

/// Where a game has come to.
#[derive(Clone)]
struct Spot {
    ply: u8,
    node: u32,
    state: State,
    position: Position,
}

struct Walker<'a> {
    graph: &'a MateGraph,
    automaton: &'a Automaton<'a>,
    tick: &'a (dyn Fn(u64) -> bool + Sync),
    nodes: u64,
    is_stopped: bool,
    /// The games from each ply, node and state.
    known: FxHashMap<(u8, u32, State), u64>,
    room: usize,
    /// While it lists: the moves so far, and the spot before each and after the last.
    path: Vec<Move>,
    spots: Vec<Spot>,
}

/// Counts until `tick`, which hears of more nodes, says to stop. It may be given fewer games than it found then.
pub(crate) fn walk(
    graph: &MateGraph,
    automaton: &Automaton,
    limits: &Limits,
    tick: &(dyn Fn(u64) -> bool + Sync),
) -> Solution {
    if graph.positions(0) == 0 {
        return Solution::none();
    }
    let start = Spot {
        ply: 0,
        node: 0,
        state: automaton.first(),
        position: Position::start(),
    };
    let mut walker = Walker {
        graph,
        automaton,
        tick,
        nodes: 0,
        is_stopped: false,
        known: FxHashMap::default(),
        // A table that grows has for a moment three times its entries' room, and some of it is empty.
        room: limits.memory / 4 / (size_of::<((u8, u32, State), u64)>() + automaton.width()),
        path: Vec::new(),
        spots: vec![start.clone()],
    };
    let mut met = Vec::new();
    let enough = limits.stop_after.unwrap_or(u64::MAX);
    let found = walker.count(&start, enough, &mut Some((&mut met, limits.listed)));
    let complete = !walker.is_stopped && found < enough;
    let mut listing = Listing::default();
    let list_cut = complete && found > 0 && listing.extend(&mut walker, limits.listed).is_none();
    tick(walker.nodes % STRIDE);
    Solution {
        found: found.into(),
        complete,
        games: if complete && !list_cut {
            listing.games
        } else {
            met
        },
        parting: listing.parting,
        list_cut,
    }
}

/// The first games that a count meets, and how many are wanted.
type Met<'a> = Option<(&'a mut Vec<Vec<Move>>, usize)>;

impl Walker<'_> {
    fn after(&self, spot: &Spot, (played, node): (Move, u32)) -> Option<Spot> {
        let (ply, mut position) = (spot.ply + 1, spot.position.clone());
        position.make(played);
        let state = (self.automaton).step(
            &spot.state,
            (ply, played),
            [&spot.position, &position],
            &mut |_, _| (),
        )?;
        Some(Spot {
            ply,
            node,
            state,
            position,
        })
    }

    /// The games from `spot`, or some of them if it is stopped or they are `enough`.
    fn count(&mut self, spot: &Spot, enough: u64, met: &mut Met) -> u64 {
        let is_listing = met
            .as_ref()
            .is_some_and(|(games, wanted)| games.len() < *wanted);
        if spot.ply == self.automaton.plies {
            met.iter_mut()
                .filter(|_| is_listing)
                .for_each(|(games, _)| games.push(self.path.clone()));
            return 1;
        }
        let key = (spot.ply + STORED_PLIES <= self.automaton.plies)
            .then(|| (spot.ply, spot.node, spot.state.clone()));
        // A count has no moves in it, so the first games are played out.
        if let Some(&games) = key
            .as_ref()
            .and_then(|key| self.known.get(key))
            .filter(|&&games| games == 0 || !is_listing)
        {
            return games;
        }
        self.nodes += 1;
        self.is_stopped |= self.nodes.is_multiple_of(STRIDE) && !(self.tick)(STRIDE);
        let mut games = 0;
        for &edge in self.graph.edges(spot.ply.into(), spot.node) {
            if self.is_stopped || games >= enough {
                return games;
            } else if let Some(next) = self.after(spot, edge) {
                self.path.push(edge.0);
                games += self.count(&next, enough - games, met);
                self.path.pop();
            }
        }
        if !self.is_stopped && games < enough && self.known.len() < self.room {
            self.known.extend(key.map(|key| (key, games)));
        }
        games
    }

    fn edges(&self) -> impl Iterator<Item = (Move, Spot)> {
        let spot = &self.spots[self.path.len()];
        (self.graph.edges(spot.ply.into(), spot.node).iter())
            .filter_map(|&edge| Some((edge.0, self.after(spot, edge)?)))
    }
}

impl Branching for Walker<'_> {
    fn path(&self) -> Vec<Move> {
        self.path.clone()
    }

    fn is_at_end(&self) -> bool {
        self.path.len() == usize::from(self.automaton.plies)
    }

    fn openings(&mut self, most: usize) -> Option<Vec<(Move, usize)>> {
        let counted = Vec::from_iter(self.edges()).into_iter();
        let counted =
            counted.map(|(played, spot)| (played, self.count(&spot, u64::MAX, &mut None) as usize));
        let openings = counted.filter(|(_, games)| *games > 0).take(most).collect();
        (!self.is_stopped).then_some(openings)
    }

    fn follow(&mut self, played: Move) {
        let next = self.edges().find(|(other, _)| *other == played);
        self.spots.push(next.expect("it is one of the openings").1);
        self.path.push(played);
    }

    fn go_back(&mut self) {
        self.spots.pop();
        self.path.pop();
    }
}
