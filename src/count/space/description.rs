//! The one description of A-E: a sequence of choices, as a graph with a count at each node.
//!
//! The kings are placed first, then the unpromoted pawns file by file, then the other pieces
//! kind by kind. What is left to choose depends on little: how many squares are free in each band
//! of ranks, and how many pieces are left. Each path through the graph, with a number below
//! `ways` for each edge, is exactly one position.
//!
//! The order of the edges fixes the ranks that users store, so it must not change.

use std::ops::RangeInclusive;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use crate::count::integer;
use crate::shogi::{Bitboard, Color, Geometry, Kind, Piece, Square, Variant, attacks};

/// Bands of ranks: 0 is the first and last, 1 the second and second last, 2 the rest. All the
/// squares of a band allow a knight or a lance in equally many forms.
fn band<V: Variant>(rank: u8) -> usize {
    rank.min(V::RANKS - 1 - rank).min(2).into()
}

/// A step that puts some pieces of one kind on free squares of some bands.
pub(super) struct Scatter {
    pub kind: Kind,
    bands: RangeInclusive<usize>,
    /// Whether the pieces of this kind that are left afterwards go to the hands.
    pub closes: bool,
}

const fn scatter(kind: Kind, bands: RangeInclusive<usize>, closes: bool) -> Scatter {
    Scatter {
        kind,
        bands,
        closes,
    }
}

/// The last step places tokins: the pawns that the files did not take.
pub(super) const SCATTERS: [Scatter; 10] = [
    scatter(Kind::Knight, 0..=0, false),
    scatter(Kind::Knight, 1..=1, false),
    scatter(Kind::Knight, 2..=2, true),
    scatter(Kind::Lance, 1..=2, false),
    scatter(Kind::Lance, 0..=0, true),
    scatter(Kind::Silver, 0..=2, true),
    scatter(Kind::Gold, 0..=2, true),
    scatter(Kind::Bishop, 0..=2, true),
    scatter(Kind::Rook, 0..=2, true),
    scatter(Kind::Pawn, 0..=2, true),
];

impl Scatter {
    pub fn region<V: Variant>(&self) -> Bitboard {
        V::BOARD
            .into_iter()
            .filter(|square| self.bands.contains(&band::<V>(square.rank())))
            .collect()
    }

    /// The pieces that this step may put on `square`.
    pub fn forms<V: Variant>(&self, square: Square) -> impl Iterator<Item = Piece> {
        let plain = Color::ALL.map(|color| Piece::new(color, self.kind));
        let forms = plain.into_iter().filter(|piece| !piece.is_pawn());
        forms
            .chain(plain.into_iter().filter_map(Piece::promoted))
            .filter(move |&piece| V::live(piece).has(square))
    }

    /// How many of those forms are promoted. They come last.
    pub fn promoted_forms(&self) -> u8 {
        2 * u8::from(self.kind.promotes())
    }

    /// How many forms each square of the region allows.
    pub fn form_count<V: Variant>(&self) -> u8 {
        self.region::<V>()
            .first()
            .map_or(0, |square| self.forms::<V>(square).count() as u8)
    }
}

/// What an edge adds to a position.
#[derive(Clone, Copy, Debug)]
pub(super) enum Choice {
    King(Color, Square),
    /// The ranks of sente's and gote's pawn on the file that `file_order` has at `nth`.
    Pawns {
        nth: u8,
        ranks: [Option<u8>; 2],
    },
    /// `placed` pieces on squares for `SCATTERS[step]`, and `held` pieces in the hands. A stratum may fix
    /// how many are `promoted`, where they can have either face.
    Scatter {
        step: u8,
        placed: u8,
        held: u8,
        promoted: Option<u8>,
    },
}

/// The files in the order that they get their pawns: sente's king's, gote's king's, the others.
pub(super) fn file_order<V: Variant>(kings: impl IntoIterator<Item = Square>) -> Vec<u8> {
    let mut order = Vec::new();
    for file in kings.into_iter().map(Square::file).chain(0..V::FILES) {
        if !order.contains(&file) {
            order.push(file);
        }
    }
    order
}

#[derive(Debug)]
pub(super) struct Edge {
    pub choice: Choice,
    /// The number of ways to carry out the choice.
    pub ways: u128,
    pub next: u32,
}

#[derive(Debug)]
pub(super) struct Node {
    /// The number of ways to finish from here.
    pub count: BigUint,
    /// Empty at the end of every path.
    pub edges: Vec<Edge>,
}

/// The placements with exactly so many pieces of some sort.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Stratum {
    InHand(u8),
    Promoted(u8),
}

/// What earlier choices have left.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Left {
    free: [u8; 3],
    pawns: u8,
    /// What the later choices must come to.
    stratum: Option<Stratum>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum State {
    SenteKing(Left),
    GoteKing(Square, Left),
    /// `kings` has a bit for each rank that a king takes, on this file and on the next.
    File {
        nth: u8,
        kings: [u16; 2],
        left: Left,
    },
    /// `placed` pieces of this step's kind are on the board already.
    Scatter {
        step: u8,
        placed: u8,
        left: Left,
    },
    Done,
}

/// The graph of A-E, or of the placements of all pieces but the kings that are free of faults
/// C and D, or of a `stratum` of either. Its root is the last node.
pub(super) fn describe<V: Variant>(with_kings: bool, stratum: Option<Stratum>) -> Vec<Node> {
    let left = untouched::<V>(stratum);
    let root = if with_kings {
        State::SenteKing(left)
    } else {
        State::File {
            nth: 0,
            kings: [0; 2],
            left,
        }
    };
    let mut nodes = Vec::new();
    add_node::<V>(root, &mut nodes, &mut FxHashMap::default());
    nodes
}

fn add_node<V: Variant>(
    state: State,
    nodes: &mut Vec<Node>,
    known: &mut FxHashMap<State, u32>,
) -> u32 {
    if let Some(&index) = known.get(&state) {
        return index;
    }
    let mut node = Node {
        count: u8::from(state == State::Done).into(),
        edges: Vec::new(),
    };
    for (choice, ways, next) in choices::<V>(state) {
        let next = add_node::<V>(next, nodes, known);
        let onward = &nodes[next as usize].count;
        if *onward != BigUint::ZERO {
            match ways {
                1 => node.count += onward,
                _ => node.count += onward * ways,
            }
            node.edges.push(Edge { choice, ways, next });
        }
    }
    nodes.push(node);
    known.insert(state, nodes.len() as u32 - 1);
    nodes.len() as u32 - 1
}

fn untouched<V: Variant>(stratum: Option<Stratum>) -> Left {
    let mut free = [0; 3];
    (0..V::RANKS).for_each(|rank| free[band::<V>(rank)] += V::FILES);
    Left {
        free,
        pawns: V::PIECES[Kind::Pawn as usize],
        stratum,
    }
}

fn choices<V: Variant>(state: State) -> Vec<(Choice, u128, State)> {
    match state {
        State::SenteKing(left) => V::BOARD
            .into_iter()
            .map(|square| {
                (
                    Choice::King(Color::Sente, square),
                    1,
                    State::GoteKing(square, left),
                )
            })
            .collect(),
        State::GoteKing(sente, left) => (V::BOARD.without(sente) & !attacks::neighbours(sente))
            .into_iter()
            .map(|gote| {
                (
                    Choice::King(Color::Gote, gote),
                    1,
                    after_kings::<V>(sente, gote, left),
                )
            })
            .collect(),
        State::File { nth, kings, left } => pawn_choices::<V>(nth, kings, left),
        State::Scatter { step, placed, left } => scatter_choices::<V>(step, placed, left),
        State::Done => Vec::new(),
    }
}

fn after_kings<V: Variant>(sente: Square, gote: Square, mut left: Left) -> State {
    let mut kings = [1 << sente.rank(), 0];
    kings[usize::from(gote.file() != sente.file())] |= 1 << gote.rank();
    for king in [sente, gote] {
        left.free[band::<V>(king.rank())] -= 1;
    }
    State::File {
        nth: 0,
        kings,
        left,
    }
}

fn pawn_choices<V: Variant>(nth: u8, kings: [u16; 2], left: Left) -> Vec<(Choice, u128, State)> {
    let options = |ranks: std::ops::Range<u8>| {
        std::iter::once(None).chain(ranks.filter(|rank| kings[0] >> rank & 1 == 0).map(Some))
    };
    let mut choices = Vec::new();
    for sente in options(1..V::RANKS) {
        for gote in options(0..V::RANKS - 1).filter(|&gote| gote.is_none() || gote != sente) {
            let ranks = [sente, gote];
            let Some(pawns) = left.pawns.checked_sub(ranks.iter().flatten().count() as u8) else {
                continue;
            };
            let mut left = Left { pawns, ..left };
            ranks
                .iter()
                .flatten()
                .for_each(|&rank| left.free[band::<V>(rank)] -= 1);
            let next = if nth + 1 < V::FILES {
                State::File {
                    nth: nth + 1,
                    kings: [kings[1], 0],
                    left,
                }
            } else {
                scatter_state(0, 0, left)
            };
            choices.push((Choice::Pawns { nth, ranks }, 1, next));
        }
    }
    choices
}

/// Pools the bands that this step joins. No later step tells them apart.
fn scatter_state(step: u8, placed: u8, mut left: Left) -> State {
    let Some(Scatter { bands, .. }) = SCATTERS.get(usize::from(step)) else {
        return State::Done;
    };
    left.free[*bands.end()] = bands
        .clone()
        .map(|band| std::mem::take(&mut left.free[band]))
        .sum();
    State::Scatter { step, placed, left }
}

fn scatter_choices<V: Variant>(step: u8, earlier: u8, left: Left) -> Vec<(Choice, u128, State)> {
    let scatter = &SCATTERS[usize::from(step)];
    let (band, forms) = (*scatter.bands.end(), scatter.form_count::<V>());
    let stock = match scatter.kind {
        Kind::Pawn => left.pawns,
        kind => V::PIECES[kind as usize] - earlier,
    };
    let stratum = left.stratum;
    let (dressed, is_last) = (
        scatter.promoted_forms(),
        usize::from(step) + 1 == SCATTERS.len(),
    );
    let choice = |placed: u8, promoted: Option<u8>| {
        let held = if scatter.closes { stock - placed } else { 0 };
        let power = |forms: u8, pieces: u8| u128::from(forms).pow(pieces.into());
        let faces = promoted.map_or(power(forms, placed), |some| {
            binomial(placed, some) * power(dressed, some) * power(forms - dressed, placed - some)
        });
        let ways = binomial(left.free[band], placed) * faces * u128::from(held + 1);
        let mut left = left;
        left.free[band] -= placed;
        if let Some(Stratum::InHand(rest) | Stratum::Promoted(rest)) = &mut left.stratum {
            let used = match stratum {
                Some(Stratum::InHand(_)) => held,
                _ => promoted.unwrap_or(if dressed > 0 { placed } else { 0 }),
            };
            *rest = rest
                .checked_sub(used)
                .filter(|&rest| rest == 0 || !is_last)?;
        }
        let carried = if scatter.closes { 0 } else { earlier + placed };
        Some((
            Choice::Scatter {
                step,
                placed,
                held,
                promoted,
            },
            ways,
            scatter_state(step + 1, carried, left),
        ))
    };
    let is_split = matches!(stratum, Some(Stratum::Promoted(_))) && (1..forms).contains(&dressed);
    let choices = |placed: u8| {
        (0..=placed * u8::from(is_split))
            .filter_map(move |promoted| choice(placed, is_split.then_some(promoted)))
    };
    (0..=stock.min(left.free[band])).flat_map(choices).collect()
}

pub(super) fn binomial(n: u8, k: u8) -> u128 {
    integer::binomial(n.into(), k.into()).unsigned_abs()
}
