//! Sets of cards, with bit [`Card::index`] for each, as Yukon relates them.

use crate::solitaire::Card;

pub const DECK: u64 = (1 << 52) - 1;
pub const ACES: u64 = 0xf;
pub const KINGS: u64 = ACES << 48;
/// The first card of each pair of twins.
const FIRST_TWINS: u64 = DECK / 3;
const BLACK: u64 = DECK / 5;

fn in_the_other_colour(set: u64) -> u64 {
    (set & BLACK) << 2 | (set & !BLACK) >> 2
}

/// The cards one rank lower in the other colour, suit for suit.
pub fn children_of(set: u64) -> u64 {
    in_the_other_colour(set) >> 4
}

/// The cards one rank higher in the other colour, suit for suit.
pub fn parents_of(set: u64) -> u64 {
    in_the_other_colour(set) << 4 & DECK
}

pub fn twins_of(set: u64) -> u64 {
    (set & FIRST_TWINS) << 1 | (set >> 1) & FIRST_TWINS
}

/// A card and its twin.
pub fn pair(card: Card) -> u64 {
    card.bit() | card.twin().bit()
}

/// The parent that `card` lies on when it is not crossed.
pub fn straight_parent(card: Card) -> Card {
    Card::from_index((card.index() + 4) ^ 2)
}

/// The cards of `home`, and the next of each suit.
pub fn due(home: u64) -> u64 {
    home << 4 | ACES
}

pub fn with_two_parents(bare: u64) -> u64 {
    children_of(bare & twins_of(bare))
}

/// The pairs of twins with fewer built cards than bare parents.
pub fn with_room(bare: u64, built: u64) -> u64 {
    let with_a_parent = children_of(bare | twins_of(bare));
    let twin_built = twins_of(built);
    with_a_parent & !(built | twin_built) | with_two_parents(bare) & !(built & twin_built)
}
