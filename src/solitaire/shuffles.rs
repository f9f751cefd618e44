//! The shuffles behind the deal numbers of Microsoft FreeCell and PySolFC.

use super::card::KING;
use super::{Card, Suit};

/// Microsoft's own numbers end at 2^31 - 1. FreeCell Pro continued them, and PySolFC follows it.
pub(super) const LAST_MICROSOFT: u128 = (1 << 33) - 1;
pub(super) const LAST_PYSOL: u128 = 10u128.pow(20) - 1;
/// Up to here PySolFC's deals are Microsoft's.
const LAST_SHARED: u128 = 32_000;

/// The cards in the order in which they are dealt. `pick(n)` is a number below `n`.
fn shuffled(mut deck: Vec<Card>, mut pick: impl FnMut(usize) -> usize) -> Vec<Card> {
    (1..=deck.len())
        .rev()
        .map(|left| deck.swap_remove(pick(left)))
        .collect()
}

pub(super) fn microsoft(number: u128) -> Vec<Card> {
    let of_rank = |rank| Suit::ALPHABETICAL.map(|suit| Card::new(rank, suit));
    let mut state = number as u32;
    shuffled((1..=KING).flat_map(of_rank).flatten().collect(), |left| {
        state = state.wrapping_mul(214_013).wrapping_add(2_531_011);
        let bits = (state >> 16) as usize;
        let draw = match number >> 31 {
            0 => bits & 0x7fff,
            1 => bits | 0x8000,
            _ => bits + 1,
        };
        draw % left
    })
}

pub(super) fn pysol(number: u128) -> Vec<Card> {
    if number <= LAST_SHARED {
        return microsoft(number);
    }
    let suits = [Suit::Clubs, Suit::Spades, Suit::Hearts, Suit::Diamonds];
    let of_suit = |suit| (1..=KING).filter_map(move |rank| Card::new(rank, suit));
    let mut twister = Twister::new(number);
    shuffled(suits.into_iter().flat_map(of_suit).collect(), |left| {
        (twister.fraction() * left as f64) as usize
    })
}

const WORDS: usize = 624;

/// Matsumoto and Nishimura's MT19937, seeded and read as Python's `random` does.
struct Twister {
    words: [u32; WORDS],
    next: usize,
}

impl Twister {
    fn new(seed: u128) -> Self {
        let key: Vec<u32> = (0..4)
            .map(|word| seed >> (32 * word))
            .take_while(|&rest| rest > 0)
            .map(|rest| rest as u32)
            .collect();
        let spread = |word: u32, factor: u32| (word ^ word >> 30).wrapping_mul(factor);
        let mut words = [19_650_218; WORDS];
        for at in 1..WORDS {
            words[at] = spread(words[at - 1], 1_812_433_253).wrapping_add(at as u32);
        }
        // Two rounds over words 1 to 623, as a ring. The first stirs in the key.
        for turn in 0..2 * WORDS - 1 {
            let at = 1 + turn % (WORDS - 1);
            words[at] = if turn < WORDS {
                let part = turn % key.len();
                (words[at] ^ spread(words[at - 1], 1_664_525))
                    .wrapping_add(key[part].wrapping_add(part as u32))
            } else {
                (words[at] ^ spread(words[at - 1], 1_566_083_941)).wrapping_sub(at as u32)
            };
            if at == WORDS - 1 {
                words[0] = words[at];
            }
        }
        words[0] = 1 << 31;
        Self { words, next: 0 }
    }

    fn word(&mut self) -> u32 {
        let ahead = |offset: usize| self.words[(self.next + offset) % WORDS];
        let joined = ahead(0) & 1 << 31 | ahead(1) & !(1 << 31);
        let mut word = ahead(397) ^ joined >> 1 ^ ((joined & 1) * 0x9908_b0df);
        self.words[self.next] = word;
        self.next = (self.next + 1) % WORDS;
        word ^= word >> 11;
        word ^= word << 7 & 0x9d2c_5680;
        word ^= word << 15 & 0xefc6_0000;
        word ^ word >> 18
    }

    /// A number from 0 up to 1, with 53 random bits.
    fn fraction(&mut self) -> f64 {
        let (high, low) = (u64::from(self.word() >> 5), u64::from(self.word() >> 6));
        (high << 26 | low) as f64 / (1u64 << 53) as f64
    }
}
