//! Laying a shuffled deck out, and our own seeded shuffles.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use serde_with::{DeserializeFromStr, SerializeDisplay};

use super::game::by_name;
use super::{Card, Error, Game, Move, Place, Position, Suit, UnknownName};
use crate::stats::Stream;

/// Keeps the shuffles apart from every other use of a seed.
const SHUFFLE: u64 = u64::from_be_bytes(*b"shuffled");

/// How Citadel is dealt. A card that fits a foundation as it is dealt always goes there; rule
/// books differ on three further points, and this is one choice for each.
///
/// Its name is `skip` or `refill`, with `aces-` before it or `-tops` after it, or both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, SerializeDisplay, DeserializeFromStr)]
pub struct Dealing(u8);

impl Dealing {
    /// Every rule. The first, `skip`, is the default.
    pub const ALL: &[Self] = &[
        Self(0),
        Self(1),
        Self(2),
        Self(3),
        Self(4),
        Self(5),
        Self(6),
        Self(7),
    ];

    /// `aces-skip`, which is how PySolFC deals.
    pub(super) const PYSOL: Self = Self(4);

    /// The name on the command line and in JSON.
    pub fn name(self) -> &'static str {
        [
            "skip",
            "refill",
            "skip-tops",
            "refill-tops",
            "aces-skip",
            "aces-refill",
            "aces-skip-tops",
            "aces-refill-tops",
        ][usize::from(self.0)]
    }

    /// The next card takes the place of one that went to a foundation.
    fn refills(self) -> bool {
        self.0 & 1 != 0
    }

    /// Cards dealt earlier go to a foundation too, while they are on top of a row.
    fn plays_tops(self) -> bool {
        self.0 & 2 != 0
    }

    /// The aces go to the foundations before the deal.
    fn aces_first(self) -> bool {
        self.0 & 4 != 0
    }
}

impl FromStr for Dealing {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        by_name(Self::ALL, Self::name, text)
    }
}

impl TryFrom<String> for Dealing {
    type Error = UnknownName;

    fn try_from(text: String) -> Result<Self, UnknownName> {
        text.parse()
    }
}

impl From<Dealing> for String {
    fn from(dealing: Dealing) -> Self {
        dealing.name().to_owned()
    }
}

impl fmt::Display for Dealing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A numbered series of uniformly shuffled deals. A seed gives the same series in every release.
///
/// ```
/// use shogi_reach::solitaire::{Deals, Game};
/// let deal = Deals::new(Game::BeleagueredCastle, 7).deal(0);
/// assert!(deal.rows().all(|row| row.len() == 6));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Deals {
    /// The game.
    pub game: Game,
    /// The seed.
    pub seed: u64,
    /// The dealing rule. Only Citadel has a choice.
    pub dealing: Dealing,
}

impl Deals {
    /// The series of `seed`, under the default dealing rule.
    pub fn new(game: Game, seed: u64) -> Self {
        Self {
            game,
            seed,
            dealing: Dealing::default(),
        }
    }

    /// The series of `seed`, under `dealing` if the game has a choice.
    pub(super) fn dealt_by(game: Game, seed: u64, dealing: Option<Dealing>) -> Result<Self, Error> {
        if dealing.is_some() && game != Game::Citadel {
            return Err(Error::FixedDealing);
        }
        Ok(Self {
            dealing: dealing.unwrap_or_default(),
            ..Self::new(game, seed)
        })
    }

    /// The deal with this number.
    pub fn deal(&self, number: u64) -> Position {
        let mut deck: Vec<Card> = Card::deck().collect();
        Stream::new(self.seed, SHUFFLE, number).shuffle(&mut deck);
        lay_out(self.game, self.dealing, deck)
    }
}

fn lay_out(game: Game, dealing: Dealing, mut deck: Vec<Card>) -> Position {
    let mut position = Position::bare(game, game.rows());
    if game == Game::BeleagueredCastle || game == Game::Citadel && dealing.aces_first() {
        deck.retain(|card| card.rank() > 1);
        for suit in Suit::ALL {
            position.set_foundation(suit, 1);
        }
    }
    match game {
        Game::Yukon => deal_yukon(&mut position, deck),
        Game::Citadel => deal_citadel(&mut position, deck, dealing),
        _ => {
            for (turn, card) in deck.into_iter().enumerate() {
                position.put(turn % game.rows(), card, false);
            }
        }
    }
    position
}

/// `None` for the games that pysol-cards does not deal, whose layout we could not check.
pub(super) fn lay_out_as_pysol(game: Game, deck: Vec<Card>) -> Option<Position> {
    match game {
        Game::CastleTenRows | Game::Fortress => None,
        Game::Yukon => {
            // Round after round, each from this row to the last. We deal row after row.
            let rounds = [1, 2, 3, 4, 5, 6, 1, 1, 1, 1, 0];
            let rows = rounds.into_iter().flat_map(|first| first..game.rows());
            let mut dealt: Vec<_> = rows.zip(deck).collect();
            dealt.sort_by_key(|&(row, _)| row);
            let deck = dealt.into_iter().map(|(_, card)| card).collect();
            Some(lay_out(game, Dealing::PYSOL, deck))
        }
        _ => Some(lay_out(game, Dealing::PYSOL, deck)),
    }
}

fn deal_yukon(position: &mut Position, deck: Vec<Card>) {
    let mut deck = deck.into_iter();
    for row in 0..Game::Yukon.rows() {
        let length = if row == 0 { 1 } else { row + 5 };
        for (height, card) in deck.by_ref().take(length).enumerate() {
            position.put(row, card, height < row);
        }
    }
}

fn deal_citadel(position: &mut Position, deck: Vec<Card>, dealing: Dealing) {
    let mut turn = 0;
    for card in deck {
        if position.is_next(card) {
            position.set_foundation(card.suit(), card.rank());
            while dealing.plays_tops() && play_a_top(position) {}
            turn += usize::from(!dealing.refills());
        } else {
            position.put(turn % Game::Citadel.rows(), card, false);
            turn += 1;
        }
    }
}

fn play_a_top(position: &mut Position) -> bool {
    (0..Game::Citadel.rows() as u8).any(|from| {
        let top = position.row(from.into()).last().copied();
        let to = Place::Foundation;
        top.is_some_and(|card| position.play(Move { card, from, to }).is_ok())
    })
}
