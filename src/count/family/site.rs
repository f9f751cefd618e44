//! What a plan fixes besides its order: the kings, their spare squares and the workshop.

use super::terrain::Terrain;
use crate::count::engine::{faces, is_gold_like};
use crate::count::symmetry::{Kings, Symmetry};
use crate::shogi::attacks::{between, neighbours, sources};
use crate::shogi::{Bitboard, Color, Geometry, Piece, Square, Variant};

/// The ranks of a workshop.
const HEIGHT: u8 = 5;

/// The squares that have a part of their own in the construction.
#[derive(Clone, Copy)]
pub struct Site {
    pub kings: Kings,
    /// For each king, a neighbouring square to step to and from.
    pub spare: [Square; 2],
    /// Two files from one promotion zone to the other. If it is empty, the board is too small for
    /// one, and the kings make all the waiting moves.
    pub workshop: Bitboard,
    /// One of those files, in full. It is kept free of pawns.
    pub lane: Bitboard,
    /// For each side, the two squares at its end of the other file, where its shuttle ends up.
    pub parking: [Bitboard; 2],
}

impl Site {
    /// The sites that there are for `kings`.
    pub fn all<V: Variant>(kings: Kings) -> Vec<Self> {
        if V::ZONE >= 2 && V::RANKS + 2 == HEIGHT + 2 * V::ZONE {
            let pairs = (1..V::FILES).flat_map(|file| [[file - 1, file], [file, file - 1]]);
            (pairs.filter_map(|files| Self::with_workshop::<V>(kings, files))).collect()
        } else {
            let [sente, gote] = kings.map(|king| (neighbours(king) & V::BOARD).into_iter());
            let gote: Vec<_> = gote.collect();
            let spares = sente.flat_map(|s| gote.iter().map(move |&g| [s, g]));
            (spares.filter_map(|spare| Self::with_waiting_kings(kings, spare))).collect()
        }
    }

    fn with_workshop<V: Variant>(kings: Kings, [lane, other]: [u8; 2]) -> Option<Self> {
        let is_far = |king: &Square| [lane, other].iter().all(|f| f.abs_diff(king.file()) >= 2);
        if !kings.iter().all(is_far) {
            return None;
        }
        let ranks = |from, len| Bitboard::rectangle(V::FILES, from, from + len);
        let (top, [lane, other]) = (V::ZONE - 1, [lane, other].map(Bitboard::file));
        let site = Self {
            kings,
            spare: kings,
            workshop: ranks(top, HEIGHT) & (lane | other),
            lane,
            parking: [top + HEIGHT - 2, top].map(|from| ranks(from, 2) & other),
        };
        site.with_ending::<V>()
    }

    fn with_waiting_kings(kings: Kings, spare: [Square; 2]) -> Option<Self> {
        let apart = |sente: Square| sente.distance(kings[1]).min(sente.distance(spare[1])) > 1;
        (apart(kings[0]) && apart(spare[0])).then_some(Self {
            kings,
            spare,
            workshop: Bitboard::EMPTY,
            lane: Bitboard::EMPTY,
            parking: [Bitboard::EMPTY; 2],
        })
    }

    /// Finds spare squares with which either shuttle, of any kind, can leave first or last.
    fn with_ending<V: Variant>(mut self) -> Option<Self> {
        for color in Color::ALL {
            let [own, enemy] = [color, !color].map(|side| self.kings[side as usize]);
            (neighbours(enemy) & V::BOARD & !neighbours(own))
                .into_iter()
                .find(|&spare| {
                    self.spare[!color as usize] = spare;
                    let terrain = self.ending_terrain(color, true);
                    let leaves = |piece| {
                        self.parking[color as usize].into_iter().all(|square| {
                            terrain.harmless::<V>(piece).has(square)
                                && terrain.exit::<V>(piece, square).is_some()
                        })
                    };
                    faces(color)
                        .filter(|&piece| is_gold_like(piece))
                        .all(leaves)
                })?;
        }
        Some(self)
    }

    pub fn has_workshop(&self) -> bool {
        !self.workshop.is_empty()
    }

    /// The terrain on which all of `open` can be used, and no pawn is in the way.
    pub fn terrain(&self, open: Bitboard) -> Terrain {
        let mut terrain = Terrain {
            posts: self.kings.map(Bitboard::of),
            open,
            pawn_files: Bitboard::EMPTY,
        };
        if !self.has_workshop() {
            for color in Color::ALL {
                terrain = terrain.sparing(color, self.spare[color as usize]);
            }
        }
        terrain
    }

    /// The terrain on which the shuttle of `color` leaves at the end. If it leaves `last`, the
    /// other side waits with its king, which only narrows it.
    pub fn ending_terrain(&self, color: Color, last: bool) -> Terrain {
        let terrain = self.terrain(self.workshop & !self.parking[!color as usize]);
        if last {
            terrain.sparing(!color, self.spare[!color as usize])
        } else {
            terrain
        }
    }

    /// The two squares between which the king of `color` waits.
    pub fn king_shuttle(&self, color: Color) -> Bitboard {
        Bitboard::of(self.kings[color as usize]).with(self.spare[color as usize])
    }

    /// The squares on which a king may stand while other pieces are on the board.
    pub fn posts(&self) -> Bitboard {
        let [sente, gote] = self.terrain(Bitboard::EMPTY).posts;
        sente | gote
    }

    pub fn harmless<V: Variant>(&self, piece: Piece) -> Bitboard {
        self.terrain(Bitboard::EMPTY).harmless::<V>(piece)
    }

    /// Where `piece` is aimed at the enemy king from afar. Without a workshop no such piece is
    /// allowed, and this is empty.
    pub fn aimed<V: Variant>(&self, piece: Piece) -> Bitboard {
        let [far, near] = [Bitboard::EMPTY, !Bitboard::EMPTY]
            .map(|blockers| sources(piece, self.kings[!piece.color() as usize], blockers));
        let board = if self.has_workshop() {
            V::BOARD
        } else {
            Bitboard::EMPTY
        };
        far & !near & board & !self.posts()
    }

    /// The squares that guard a piece of `color` on `square`, given those that are `later`.
    pub fn guards(&self, color: Color, square: Square, later: Bitboard) -> Bitboard {
        let [own, enemy] = [color, !color].map(|side| self.kings[side as usize]);
        let path = between(square, enemy);
        if path.has(own) {
            return Bitboard::of(own);
        }
        let lasting = path & later & !self.lane;
        if square.file() != enemy.file() {
            return lasting;
        }
        // A shuttle on the file blocks it from both its squares, so both must last.
        let early = (path ^ lasting).0;
        lasting & !Bitboard(early << 1 | early >> 1)
    }

    /// The same site for the image of its kings.
    pub fn image<V: Variant>(&self, symmetry: Symmetry) -> Self {
        let image = |squares| symmetry.squares::<V>(squares & V::BOARD);
        Self {
            kings: symmetry.kings::<V>(self.kings),
            spare: symmetry.kings::<V>(self.spare),
            workshop: image(self.workshop),
            lane: image(self.lane),
            parking: symmetry.sides(self.parking.map(image)),
        }
    }
}
