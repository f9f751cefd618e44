//! The variables of the generating functions, and their products.

use std::ops::{Add, Sub};

use strum::VariantArray;

use crate::shogi::Kind;

/// Each variable but [`Var::Mark`] stands for one square and what it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, VariantArray)]
pub enum Var {
    /// A pawn or tokin, with side and face given. The next five are alike.
    Pawn,
    Lance,
    Knight,
    Silver,
    Bishop,
    Rook,
    /// Any piece of a given side that moves as a gold.
    GoldLike,
    /// Sente's king.
    King,
    /// Nothing.
    Empty,
    /// Any piece of either side that is not gold-like, an unpromoted pawn or a king.
    Other,
    /// The attackers on the square in front of a king, but for the pawn.
    Front,
    /// The attackers on a square diagonally in front of a king.
    FrontDiagonal,
    /// The attackers on a square beside or behind a king.
    Side,
    /// The attackers on a square diagonally behind a king.
    BackDiagonal,
    /// Marks a piece of which there may be only one: its square is zero.
    Mark,
}

impl Var {
    /// The variables that abbreviate a sum of others. Multiplying by one term is several times
    /// cheaper than by four or five, so they are expanded only at the end.
    pub const SHORTHANDS: [(Self, &[(Self, i64)]); 4] = {
        use Var::*;
        [
            (
                Front,
                &[
                    (Lance, 1),
                    (Silver, 1),
                    (GoldLike, 1),
                    (Bishop, 1),
                    (Rook, 2),
                ],
            ),
            (
                FrontDiagonal,
                &[(Silver, 1), (GoldLike, 1), (Bishop, 2), (Rook, 1)],
            ),
            (Side, &[(GoldLike, 1), (Bishop, 1), (Rook, 2)]),
            (BackDiagonal, &[(Silver, 1), (Bishop, 2), (Rook, 1)]),
        ]
    };

    /// The same sums, to be substituted in this order. Each brings in few new variables, which
    /// keeps a series small on the way.
    pub const EXPANSIONS: [(Self, &[(Self, i64)]); 4] = {
        use Var::*;
        [
            (FrontDiagonal, &[(BackDiagonal, 1), (GoldLike, 1)]),
            (Front, &[(Side, 1), (Lance, 1), (Silver, 1)]),
            Self::SHORTHANDS[3],
            Self::SHORTHANDS[2],
        ]
    };

    /// The variable that counts pieces of `kind` alone. Golds have none.
    pub fn of_kind(kind: Kind) -> Option<Self> {
        match kind {
            Kind::Pawn => Some(Self::Pawn),
            Kind::Lance => Some(Self::Lance),
            Kind::Knight => Some(Self::Knight),
            Kind::Silver => Some(Self::Silver),
            Kind::Gold => None,
            Kind::Bishop => Some(Self::Bishop),
            Kind::Rook => Some(Self::Rook),
            Kind::King => Some(Self::King),
        }
    }
}

/// A product of variables: a byte for each exponent. Adding two multiplies them.
///
/// An exponent counts squares, so it is at most 81 and never carries into the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Monomial(u128);

impl Monomial {
    pub const ONE: Self = Self(0);

    pub fn power(var: Var, exponent: usize) -> Self {
        Self((exponent as u128) << (8 * var as u8))
    }

    pub fn exponent(self, var: Var) -> usize {
        self.0.to_le_bytes()[var as usize].into()
    }

    pub fn exponents(self) -> [u8; 16] {
        self.0.to_le_bytes()
    }

    pub fn without(self, var: Var) -> Self {
        self - Self::power(var, self.exponent(var))
    }

    /// Its factor in pawns, lances and knights, which every file has, and the rest.
    pub fn split(self) -> [Self; 2] {
        [Self(self.0 & 0xff_ffff), Self(self.0 & !0xff_ffff)]
    }

    /// The number of squares that it stands for.
    pub fn squares(self) -> usize {
        let exponents = self.without(Var::Mark).0.to_le_bytes();
        exponents.into_iter().map(usize::from).sum()
    }

    /// The highest exponents that a game with `pieces` can supply.
    pub fn limit(pieces: [u8; 7]) -> Self {
        let mut exponents = [pieces.iter().sum(); 16];
        for (kind, total) in Kind::IN_HAND.into_iter().zip(pieces) {
            if let Some(var) = Var::of_kind(kind) {
                exponents[var as usize] = total;
            }
        }
        exponents[Var::Empty as usize] = 81;
        exponents[Var::King as usize] = 1;
        exponents[Var::Mark as usize] = 1;
        Self(u128::from_le_bytes(exponents))
    }

    /// Whether no exponent is above that in `limit`.
    pub fn within(self, limit: Self) -> bool {
        const HIGH_BITS: u128 = u128::from_le_bytes([0x80; 16]);
        ((limit.0 | HIGH_BITS) - self.0) & HIGH_BITS == HIGH_BITS
    }
}

impl From<Var> for Monomial {
    fn from(var: Var) -> Self {
        Self::power(var, 1)
    }
}

impl Add for Monomial {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Monomial {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

/// A polynomial with few terms and small coefficients. Its terms are in order, and none is zero.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Polynomial(Vec<(Monomial, i64)>);

const TOO_LARGE: &str = "a small coefficient fits in 64 bits";

impl Polynomial {
    pub fn of(monomial: impl Into<Monomial>) -> Self {
        Self(vec![(monomial.into(), 1)])
    }

    pub fn terms(&self) -> impl ExactSizeIterator<Item = (Monomial, i64)> + Clone {
        self.0.iter().copied()
    }

    pub fn coefficient(&self, monomial: Monomial) -> i64 {
        let term = self.terms().find(|term| term.0 == monomial);
        term.map_or(0, |term| term.1)
    }

    /// This plus `factor` times `other`.
    pub fn plus(&self, factor: i64, other: &Self) -> Self {
        let scaled = (other.terms()).map(|(m, c)| (m, c.checked_mul(factor).expect(TOO_LARGE)));
        self.terms().chain(scaled).collect()
    }

    /// The product, without the terms beyond `limit`.
    pub fn times(&self, other: &Self, limit: Monomial) -> Self {
        let products = self.terms().flat_map(|(a, x)| {
            (other.terms()).map(move |(b, y)| (a + b, x.checked_mul(y).expect(TOO_LARGE)))
        });
        products.filter(|term| term.0.within(limit)).collect()
    }

    /// The same sum, with one or two shorthands if that leaves fewer terms. A square is near at
    /// most two kings.
    pub fn abbreviated(self) -> Self {
        let zeros = Var::SHORTHANDS.map(|(var, sum)| {
            Self::of(var).plus(-1, &sum.iter().map(|&(var, c)| (var.into(), c)).collect())
        });
        let with_one = |form: Self| zeros.iter().map(move |zero| form.plus(1, zero));
        let forms = with_one(self.clone()).flat_map(|one| with_one(one.clone()).chain([one]));
        // Pawns, lances and knights cost little.
        let cost = |form: &Self| {
            let outer = form
                .terms()
                .filter(|term| term.0.split()[0] == Monomial::ONE);
            (outer.count(), form.0.len())
        };
        [self.clone()]
            .into_iter()
            .chain(forms)
            .min_by_key(cost)
            .unwrap_or(self)
    }
}

impl FromIterator<(Monomial, i64)> for Polynomial {
    fn from_iter<T: IntoIterator<Item = (Monomial, i64)>>(terms: T) -> Self {
        let mut terms: Vec<_> = terms.into_iter().collect();
        terms.sort_unstable();
        let sums = terms.chunk_by(|a, b| a.0 == b.0).map(|like| {
            let sum = like.iter().try_fold(0, |sum, term| term.1.checked_add(sum));
            (like[0].0, sum.expect(TOO_LARGE))
        });
        Self(sums.filter(|term| term.1 != 0).collect())
    }
}
