//! The set A-E: its size, a numbering of it, and uniform samples, all from one description.

mod description;
mod sampler;

use std::marker::PhantomData;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::shogi::{Bitboard, Color, Fault, Kind, Piece, Setup, Square, Variant, fault};
use crate::stats::Stream;
pub(crate) use description::Stratum;
use description::{Choice, Node, SCATTERS, binomial, describe, file_order};
pub(crate) use sampler::Sampler;

/// The placements of `V`'s whole piece set, with sente to move, that are free of faults A to E.
/// Every reachable position with sente to move is among them.
///
/// ```
/// use shogi_reach::{count::Space, shogi::{Minishogi, Setup}};
/// let space = Space::<Minishogi>::new();
/// let start = Setup::start::<Minishogi>();
/// let rank = space.rank(&start)?;
/// assert!(&rank < space.size());
/// assert_eq!(space.unrank(&rank), Some(start));
/// # Ok::<(), shogi_reach::count::RankError>(())
/// ```
#[derive(Debug)]
pub struct Space<V> {
    nodes: Vec<Node>,
    regions: [Bitboard; SCATTERS.len()],
    variant: PhantomData<V>,
}

/// Why a placement has no rank.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RankError {
    /// Only positions with sente to move are numbered.
    GoteToMove,
    /// It has faults other than F.
    Faults(Vec<Fault>),
}

impl<V: Variant> Space<V> {
    /// The version of the order in which positions are numbered. Ranks of one version mean the
    /// same in every release.
    pub const ORDER: u32 = 1;

    /// Builds the description, which takes some tens of milliseconds for shogi.
    pub fn new() -> Self {
        Self {
            nodes: describe::<V>(true, None),
            regions: SCATTERS.map(|step| step.region::<V>()),
            variant: PhantomData,
        }
    }

    fn root(&self) -> &Node {
        &self.nodes[self.nodes.len() - 1]
    }

    /// The number of positions.
    pub fn size(&self) -> &BigUint {
        &self.root().count
    }

    /// The number of `setup`, from 0.
    pub fn rank(&self, setup: &Setup) -> Result<BigUint, RankError> {
        let mut faults = fault::validate::<V>(setup, Some(V::PIECES))
            .err()
            .unwrap_or_default();
        faults.retain(|fault| !matches!(fault, Fault::OpponentInCheck { .. }));
        if !faults.is_empty() {
            return Err(RankError::Faults(faults));
        } else if setup.turn() == Color::Gote {
            return Err(RankError::GoteToMove);
        }
        let (mut rank, mut node, mut draft) = (BigUint::ZERO, self.root(), self.draft());
        while !node.edges.is_empty() {
            let mut edges = node.edges.iter();
            node = loop {
                let edge = edges
                    .next()
                    .expect("a placement without faults fits an edge");
                let next = &self.nodes[edge.next as usize];
                let way = draft.read(edge.choice, setup);
                rank += &next.count * way.unwrap_or(edge.ways);
                if let Some(way) = way {
                    draft.write(edge.choice, way);
                    break next;
                }
            };
        }
        Ok(rank)
    }

    /// The position with this number, if it is below [`Space::size`].
    pub fn unrank(&self, rank: &BigUint) -> Option<Setup> {
        let (mut rest, mut node, mut draft) = (rank.clone(), self.root(), self.draft());
        while !node.edges.is_empty() {
            let mut edges = node.edges.iter();
            node = loop {
                let edge = edges.next()?;
                let next = &self.nodes[edge.next as usize];
                let block = &next.count * edge.ways;
                if rest < block {
                    draft.write(edge.choice, (&rest / &next.count).to_u128()?);
                    rest %= &next.count;
                    break next;
                }
                rest -= block;
            };
        }
        Some(draft.setup)
    }

    /// An exactly uniform position: that of a random rank.
    pub fn sample(&self, random: &mut Stream) -> Setup {
        let bits = self.size().bits();
        let words = bits.div_ceil(64);
        loop {
            let bytes: Vec<u8> = (0..words)
                .flat_map(|_| random.bits().to_le_bytes())
                .collect();
            let rank = BigUint::from_bytes_le(&bytes) >> (64 * words - bits);
            if let Some(setup) = self.unrank(&rank) {
                return setup;
            }
        }
    }

    fn draft(&self) -> Unranking<'_, V> {
        Unranking {
            space: self,
            setup: Setup::empty::<V>(),
            taken: Bitboard::EMPTY,
            kings: Vec::new(),
            files: Vec::new(),
        }
    }
}

impl<V: Variant> Default for Space<V> {
    fn default() -> Self {
        Self::new()
    }
}

/// A position as far as the choices so far have made it.
///
/// The way of a scatter is a mixed-radix number. From its low end: how many of the held pieces
/// are sente's, the form on each square from the last to the first, and the set of squares in the
/// combinatorial number system.
struct Unranking<'a, V> {
    space: &'a Space<V>,
    setup: Setup,
    taken: Bitboard,
    kings: Vec<Square>,
    files: Vec<u8>,
}

impl<V: Variant> Unranking<'_, V> {
    fn put(&mut self, square: Square, piece: Piece) {
        self.setup.set(square, Some(piece));
        self.taken = self.taken.with(square);
    }

    fn free(&self, step: u8) -> Bitboard {
        self.space.regions[usize::from(step)] & !self.taken
    }

    fn write(&mut self, choice: Choice, mut way: u128) {
        let mut digit = |radix: u8| {
            let low = way % u128::from(radix);
            way /= u128::from(radix);
            low as u8
        };
        match choice {
            Choice::King(color, square) => {
                self.put(square, Piece::new(color, Kind::King));
                self.kings.push(square);
                self.files = file_order::<V>(self.kings.iter().copied());
            }
            Choice::Pawns { nth, ranks } => {
                for (color, rank) in Color::ALL.into_iter().zip(ranks) {
                    if let Some(square) =
                        rank.and_then(|rank| Square::new(self.files[usize::from(nth)], rank))
                    {
                        self.put(square, Piece::new(color, Kind::Pawn));
                    }
                }
            }
            Choice::Scatter {
                step, placed, held, ..
            } => {
                let scatter = &SCATTERS[usize::from(step)];
                let sentes = digit(held + 1);
                self.setup.set_hand(Color::Sente, scatter.kind, sentes);
                self.setup
                    .set_hand(Color::Gote, scatter.kind, held - sentes);
                let radix = scatter.form_count::<V>();
                let forms: Vec<u8> = (0..placed).map(|_| digit(radix)).collect();
                let mut free: Vec<Square> = self.free(step).into_iter().collect();
                for (nth, form) in (1..=placed).rev().zip(forms) {
                    while let Some(square) = free.pop() {
                        if let Some(rest) = way.checked_sub(binomial(free.len() as u8, nth)) {
                            way = rest;
                            scatter
                                .forms::<V>(square)
                                .nth(form.into())
                                .inspect(|&piece| self.put(square, piece));
                            break;
                        }
                    }
                }
            }
        }
    }

    /// The way in which `target` carries out `choice`, if it does.
    fn read(&self, choice: Choice, target: &Setup) -> Option<u128> {
        match choice {
            Choice::King(color, square) => {
                (target.piece_at(square) == Some(Piece::new(color, Kind::King))).then_some(0)
            }
            Choice::Pawns { nth, ranks } => {
                let at = |rank| target.piece_at(Square::new(self.files[usize::from(nth)], rank)?);
                let pawn = |color| {
                    (0..V::RANKS).find(|&rank| at(rank) == Some(Piece::new(color, Kind::Pawn)))
                };
                (Color::ALL.map(pawn) == ranks).then_some(0)
            }
            Choice::Scatter {
                step, placed, held, ..
            } => {
                let scatter = &SCATTERS[usize::from(step)];
                let radix = u128::from(scatter.form_count::<V>());
                let (mut found, mut squares, mut forms) = (0, 0, 0);
                for (index, square) in self.free(step).into_iter().enumerate() {
                    let Some(piece) = target
                        .piece_at(square)
                        .filter(|piece| piece.kind() == scatter.kind)
                    else {
                        continue;
                    };
                    found += 1;
                    squares += binomial(index as u8, found);
                    forms = forms * radix
                        + scatter.forms::<V>(square).position(|form| form == piece)? as u128;
                }
                let sentes = if scatter.closes {
                    target.hand(Color::Sente, scatter.kind)
                } else {
                    0
                };
                (found == placed).then(|| {
                    (squares * radix.pow(placed.into()) + forms) * u128::from(held + 1)
                        + u128::from(sentes)
                })
            }
        }
    }
}
