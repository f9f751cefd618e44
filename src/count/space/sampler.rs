//! The description compiled for speed: no big integers and no allocation for each sample.
//!
//! Each node's edges become an alias table. The only departure from uniformity is the rounding
//! of those tables: under 2^-48 in total variation at each of at most 21 nodes on a path, so
//! under 1e-13 for a whole position.

use std::marker::PhantomData;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::description::{Choice, Node, SCATTERS, Stratum, describe};
use crate::shogi::{Bitboard, Color, Kind, Piece, Position, Square, Variant, cpu::Cpu};
use crate::stats::Stream;

/// A node's stretch of `Sampler::slots`.
#[derive(Clone, Copy, Default)]
struct Table {
    first: u32,
    len: u32,
}

/// An edge: its choice in two bytes, and the table of the node that it leads to.
#[derive(Clone, Copy)]
struct PackedEdge {
    first: u32,
    len: u8,
    choice: [u8; 2],
}

/// Gives `steps[0]` for a draw below `threshold`, and otherwise `steps[1]`.
struct Slot {
    threshold: u64,
    steps: [PackedEdge; 2],
}

/// Stands for "no pawn" in a step.
const NO_RANK: u8 = 9;

/// Above these, a scatter's second byte has one more than the pieces that are promoted, if that is fixed.
const HELD_BITS: u8 = 5;

/// The choices along one path: kings, files and scatters.
type Path = [[u8; 2]; MAX_PATH];
const MAX_PATH: usize = 2 + 9 + SCATTERS.len();
/// The tables outgrow the cache, so this many paths are walked in step and their misses overlap.
const LANES: usize = 16;

struct Region {
    squares: Bitboard,
    form_count: u64,
    forms: [[Piece; 4]; 81],
}

/// Draws placements uniformly, with or without the kings.
pub(crate) struct Sampler<V> {
    slots: Vec<Slot>,
    root: Table,
    regions: Vec<Region>,
    kings: usize,
    size: BigUint,
    variant: PhantomData<V>,
}

impl<V: Variant> Sampler<V> {
    /// Samples A-E, or else the placements without kings that are free of faults C and D.
    pub fn new(with_kings: bool) -> Self {
        Self::compile(&describe::<V>(with_kings, None), with_kings)
    }

    /// Samples a stratum of A-E, if its size is not 0.
    pub fn of_stratum(stratum: Option<Stratum>) -> Self {
        Self::compile(&describe::<V>(true, stratum), true)
    }

    fn compile(nodes: &[Node], with_kings: bool) -> Self {
        let counts: Vec<f64> = nodes
            .iter()
            .map(|node| node.count.to_f64().unwrap_or(f64::NAN))
            .collect();
        let mut slots = Vec::with_capacity(nodes.iter().map(|node| node.edges.len()).sum());
        let mut tables: Vec<Table> = Vec::with_capacity(nodes.len());
        for (node, count) in nodes.iter().zip(&counts) {
            let weighted = node.edges.iter().map(|edge| {
                let Table { first, len } = tables[edge.next as usize];
                let choice = match edge.choice {
                    Choice::King(_, square) => [square.index() as u8, 0],
                    Choice::Pawns { ranks, .. } => ranks.map(|rank| rank.unwrap_or(NO_RANK)),
                    Choice::Scatter {
                        placed,
                        held,
                        promoted,
                        ..
                    } => [
                        placed,
                        held | promoted.map_or(0, |some| some + 1) << HELD_BITS,
                    ],
                };
                (
                    edge.ways as f64 * counts[edge.next as usize] / count,
                    PackedEdge {
                        first,
                        len: len as u8,
                        choice,
                    },
                )
            });
            let table = Table {
                first: slots.len() as u32,
                len: node.edges.len() as u32,
            };
            push_alias_table(weighted.collect(), &mut slots);
            tables.push(table);
        }
        let regions = SCATTERS.iter().map(|scatter| {
            let mut forms = [[Piece::new(Color::Sente, scatter.kind); 4]; 81];
            for square in scatter.region::<V>() {
                forms[square.index()]
                    .iter_mut()
                    .zip(scatter.forms::<V>(square))
                    .for_each(|(slot, form)| *slot = form);
            }
            Region {
                squares: scatter.region::<V>(),
                form_count: scatter.form_count::<V>().into(),
                forms,
            }
        });
        Self {
            slots,
            root: tables[nodes.len() - 1],
            regions: regions.collect(),
            kings: if with_kings { 2 } else { 0 },
            size: nodes[nodes.len() - 1].count.clone(),
            variant: PhantomData,
        }
    }

    /// The exact number of placements.
    pub fn size(&self) -> &BigUint {
        &self.size
    }

    /// An endless supply of placements from `random`.
    pub fn draws(&self, random: Stream) -> Draws<'_, V> {
        Draws {
            sampler: self,
            random,
            paths: [[[0; 2]; MAX_PATH]; LANES],
            used: LANES,
        }
    }

    /// Follows a random edge from `table`, and returns its choice.
    #[inline(always)]
    fn choose(&self, table: &mut Table, random: &mut Stream) -> [u8; 2] {
        let wide = u128::from(random.bits()) * u128::from(table.len);
        let slot = &self.slots[table.first as usize + (wide >> 64) as usize];
        let step = slot.steps[usize::from(wide as u64 >= slot.threshold)];
        *table = Table {
            first: step.first,
            len: step.len.into(),
        };
        step.choice
    }

    /// Carries out the choices of `path`, each in a random one of its ways.
    #[inline(always)]
    fn place(&self, path: &Path, cpu: impl Cpu, random: &mut Stream) -> Position<V> {
        let (kings, path) = path.split_at(self.kings);
        let (pawns, scatters) = path.split_at(V::FILES.into());
        let mut position = Position::blank(Color::Sente);

        // The kings' files come first. The others are alike, so their order does not matter.
        let (mut files, mut settled) = ([0, 1, 2, 3, 4, 5, 6, 7, 8], 0);
        for (color, choice) in Color::ALL.into_iter().zip(kings) {
            let square = Square::from_index(choice[0].into());
            position.put(square, Piece::new(color, Kind::King));
            if let Some(offset) = files[settled..]
                .iter()
                .position(|&file| file == square.file())
            {
                files.swap(settled, settled + offset);
                settled += 1;
            }
        }
        for color in Color::ALL {
            // Whether a file has a pawn is a coin toss, so collect them without branching.
            let mut squares = Bitboard::EMPTY;
            for (file, ranks) in files.into_iter().zip(pawns) {
                squares.0 |= (1 << ranks[color as usize] & 0x1ff) << (9 * file);
            }
            for square in squares {
                position.put(square, Piece::new(color, Kind::Pawn));
            }
        }
        for ((scatter, region), &[placed, rest]) in SCATTERS.iter().zip(&self.regions).zip(scatters)
        {
            let mut free = region.squares & !position.occupied();
            let mut free_count = u64::from(free.len());
            let (held, promoted) = (rest % (1 << HELD_BITS), (rest >> HELD_BITS).checked_sub(1));
            for nth in 0..placed {
                let square = cpu.nth(free, random.below(free_count) as u32);
                // The squares come in a random order, so the first may be those that are promoted.
                let form = match promoted {
                    None => random.below(region.form_count),
                    Some(promoted) if nth < promoted => region.form_count - 1 - random.below(2),
                    Some(_) => random.below(region.form_count - 2),
                } as usize;
                position.put(square, region.forms[square.index()][form % 4]);
                (free, free_count) = (free.without(square), free_count - 1);
            }
            let sentes = random.below(u64::from(held) + 1) as u8;
            *position.hand_mut(Color::Sente, scatter.kind) = sentes;
            *position.hand_mut(Color::Gote, scatter.kind) = held - sentes;
        }
        position
    }
}

/// Placements from one random stream.
pub(crate) struct Draws<'a, V> {
    sampler: &'a Sampler<V>,
    /// Callers may draw from it too.
    pub random: Stream,
    paths: [Path; LANES],
    used: usize,
}

impl<V: Variant> Draws<'_, V> {
    /// A placement with sente to move. It may have fault F, or no kings, so it is not yet a
    /// position that the rules can be asked about.
    #[inline(always)]
    pub fn draw(&mut self, cpu: impl Cpu) -> Position<V> {
        cpu.outlined(
            #[inline(always)]
            || {
                let mut random = self.random.clone();
                if self.used == LANES {
                    let mut tables = [self.sampler.root; LANES];
                    for step in 0..self.sampler.kings + usize::from(V::FILES) + SCATTERS.len() {
                        for (path, table) in self.paths.iter_mut().zip(&mut tables) {
                            path[step] = self.sampler.choose(table, &mut random);
                        }
                    }
                    self.used = 0;
                }
                let position = self.sampler.place(&self.paths[self.used], cpu, &mut random);
                (self.used, self.random) = (self.used + 1, random);
                position
            },
        )
    }
}

/// Walker's alias method, in fixed point so that only the shares themselves are rounded.
fn push_alias_table(shares: Vec<(f64, PackedEdge)>, slots: &mut Vec<Slot>) {
    const FULL: u128 = 1 << 64;
    let first = slots.len();
    slots.extend(shares.iter().map(|&(_, step)| Slot {
        threshold: 0,
        steps: [step; 2],
    }));
    let scale = shares.len() as f64 * FULL as f64;
    let mut mass: Vec<u128> = shares
        .iter()
        .map(|(share, _)| (share * scale) as u128)
        .collect();
    let (mut light, mut heavy): (Vec<usize>, Vec<usize>) =
        (0..mass.len()).partition(|&i| mass[i] < FULL);
    while let (Some(taker), Some(&giver)) = (light.pop(), heavy.last()) {
        slots[first + taker].threshold = mass[taker] as u64;
        slots[first + taker].steps[1] = shares[giver].1;
        mass[giver] -= FULL - mass[taker];
        if mass[giver] < FULL {
            light.extend(heavy.pop());
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::shogi::{Shogi, cpu::Portable};

    #[derive(Clone, Copy, Debug)]
    struct Tiny;

    impl Variant for Tiny {
        const NAME: &'static str = "tiny";
        const START: &'static [&'static str] = &["kp", "..", "..", "NK"];
        const ZONE: u8 = 2;
    }

    #[test]
    fn every_placement_is_equally_likely() {
        let strata = [
            Stratum::InHand(0),
            Stratum::InHand(1),
            Stratum::Promoted(0),
            Stratum::Promoted(1),
        ];
        let samplers = [false, true].map(Sampler::<Tiny>::new).into_iter();
        for sampler in samplers.chain(strata.map(|stratum| Sampler::of_stratum(Some(stratum)))) {
            let cells = sampler.size().to_usize().unwrap();
            let (mut draws, mut counts) = (sampler.draws(Stream::new(1, 0, 0)), HashMap::new());
            for _ in 0..100 * cells {
                *counts.entry(draws.draw(Portable)).or_insert(0.0) += 1.0;
            }
            assert_eq!(counts.len(), cells);
            let chi_square: f64 = counts
                .values()
                .map(|n: &f64| (n - 100.0).powi(2) / 100.0)
                .sum();
            assert!((chi_square - cells as f64).abs() < 4.0 * (2.0 * cells as f64).sqrt());
        }
    }

    #[test]
    fn rounding_stays_within_its_bound() {
        let (nodes, sampler) = (describe::<Shogi>(true, None), Sampler::<Shogi>::new(true));
        let mut slots = &sampler.slots[..];
        for node in nodes.iter().filter(|node| !node.edges.is_empty()) {
            let table = slots.split_off(..node.edges.len()).unwrap();
            let mut mass: HashMap<[u8; 2], u128> = HashMap::new();
            for Slot { threshold, steps } in table {
                *mass.entry(steps[0].choice).or_default() += u128::from(*threshold);
                *mass.entry(steps[1].choice).or_default() += (1 << 64) - u128::from(*threshold);
            }
            let whole = (table.len() as u128) << 64;
            let error = node.edges.iter().zip(table).map(|(edge, slot)| {
                let exact = &nodes[edge.next as usize].count * edge.ways * whole / &node.count;
                exact
                    .to_u128()
                    .unwrap()
                    .abs_diff(mass[&slot.steps[0].choice])
            });
            assert!(error.sum::<u128>() / 2 < whole >> 49);
        }
    }
}
