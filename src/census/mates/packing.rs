//! A graph of mates as bytes, about one for each move.
//!
//! After a header come the nodes, ply by ply, in the order in which they are first led to. A node is
//! its moves, each as the number of legal moves that are passed over before it. Where a move leads
//! is found by playing it, so whatever is unpacked holds only legal games.

use rustc_hash::FxHashMap;

use super::graph::{Layer, MateGraph};
use crate::census::key::Key;
use crate::shogi::{Move, Position, Variant};

const MARK: &[u8] = b"shogi-reach mates\n";
/// A byte holds the moves passed over, and above them whether it is the node's last.
const LAST: u8 = 0x80;
/// This many are passed over, and more follow.
const LEAP: u8 = 0x7f;

/// In an order that does not depend on how they are generated.
fn ordered_moves<V: Variant>(position: &Position<V>) -> Vec<Move> {
    let mut moves = position.legal_moves();
    moves.sort_unstable_by_key(|&played| match played {
        Move::Board { from, to, promote } => {
            from.index() << 8 | to.index() << 1 | usize::from(promote)
        }
        Move::Drop { kind, to } => (81 + kind as usize) << 8 | to.index() << 1,
    });
    moves
}

fn header(plies: u32, body: &[u8]) -> Vec<u8> {
    [
        MARK,
        &[MateGraph::PACKING, plies as u8],
        &crc32fast::hash(body).to_le_bytes(),
    ]
    .concat()
}

impl MateGraph {
    /// The version of the format.
    pub(crate) const PACKING: u8 = 1;

    /// Equal graphs from `start` give equal bytes, however their nodes are numbered.
    #[cfg(any(test, feature = "files"))]
    pub(crate) fn pack<V: Variant>(&self, start: &Position<V>) -> Vec<u8> {
        let (plies, mut body) = (self.layers.len() as u32 - 1, Vec::new());
        let mut nodes = Vec::from_iter((self.positions(0) > 0).then(|| (0, Key::new(start, 0))));
        for ply in 0..plies {
            let mut is_met = vec![false; self.positions(ply + 1)];
            for (node, key) in std::mem::take(&mut nodes) {
                let (position, mut passed) = (key.position::<V>(start.turn_after(ply)), 0);
                for played in ordered_moves(&position) {
                    let Some(&(_, next)) =
                        self.edges(ply, node).iter().find(|edge| edge.0 == played)
                    else {
                        passed += 1;
                        continue;
                    };
                    body.extend(std::iter::repeat_n(LEAP, passed / usize::from(LEAP)));
                    body.push((std::mem::take(&mut passed) % usize::from(LEAP)) as u8);
                    if !std::mem::replace(&mut is_met[next as usize], true) {
                        nodes.push((next, Key::new(&position.after(&[played]), 0)));
                    }
                }
                *body.last_mut().expect("a node has a move") |= LAST;
            }
        }
        [header(plies, &body), body].concat()
    }

    /// `None` unless the bytes are whole, and are those of this version and length.
    pub(crate) fn unpack<V: Variant>(
        start: &Position<V>,
        plies: u32,
        bytes: &[u8],
    ) -> Option<Self> {
        let body = bytes.get(header(plies, &[]).len()..)?;
        let mut body = bytes.strip_prefix(&header(plies, body)[..])?.iter();
        let mut keys = Vec::from_iter((body.len() > 0).then(|| Key::new(start, 0)));
        let mut layers = Vec::new();
        for ply in 0..plies {
            let (mut layer, mut nodes) = (Layer::default(), FxHashMap::default());
            for key in std::mem::take(&mut keys) {
                let mut position = key.position::<V>(start.turn_after(ply));
                let (mut moves, mut byte) = (ordered_moves(&position).into_iter(), 0);
                while byte & LAST == 0 {
                    byte = *body.next()?;
                    if byte == LEAP {
                        moves.nth(usize::from(LEAP) - 1)?;
                        continue;
                    }
                    let played = moves.nth(usize::from(byte & !LAST))?;
                    let last = position.make(played);
                    let node = nodes
                        .entry(Key::new(&position, 0))
                        .or_insert_with_key(|&key| {
                            keys.push(key);
                            keys.len() as u32 - 1
                        });
                    layer.edges.push((played, *node));
                    position.unmake(last);
                }
                layer.ends.push(layer.edges.len() as u32);
            }
            layers.push(layer);
        }
        layers.push(Layer {
            ends: vec![0; keys.len()],
            edges: Vec::new(),
        });
        let is_mate = |key: &Key| key.position::<V>(start.turn_after(plies)).is_mated();
        (body.len() == 0 && keys.iter().all(is_mate)).then_some(Self { layers })
    }
}
