//! Listing some games of a count that is complete, chosen to differ early.

use crate::shogi::Move;

/// The games of a complete count, which can be walked through move by move.
pub(crate) trait Branching {
    fn path(&self) -> Vec<Move>;

    fn is_at_end(&self) -> bool;

    /// Up to `most` moves that games go on with, each with their number as far as that can be
    /// listed. `None` if the search is stopped.
    fn openings(&mut self, most: usize) -> Option<Vec<(Move, usize)>>;

    /// Plays one of those.
    fn follow(&mut self, played: Move);

    fn go_back(&mut self);
}

#[derive(Default)]
pub(crate) struct Listing {
    pub games: Vec<Vec<Move>>,
    /// The first ply, from 1, at which two games differ.
    pub parting: Option<u32>,
}

impl Listing {
    /// Adds up to `wanted` games that go on from where `counter` is, shared out among its
    /// moves. `None` if the search is stopped; what was added until then holds.
    pub fn extend(&mut self, counter: &mut dyn Branching, wanted: usize) -> Option<()> {
        if counter.is_at_end() {
            self.games.push(counter.path());
            return Some(());
        }
        let most = wanted.max(if self.parting.is_some() { 1 } else { 2 });
        let openings = counter.openings(most)?;
        if openings.len() > 1 {
            self.parting.get_or_insert(counter.path().len() as u32 + 1);
        }
        let mut shares = vec![0; openings.len()];
        for _ in 0..wanted {
            let open =
                (shares.iter_mut().zip(&openings)).filter(|(share, (_, games))| games != *share);
            if let Some((share, _)) = open.min_by_key(|(share, _)| **share) {
                *share += 1;
            }
        }
        for ((played, _), share) in openings.into_iter().zip(shares) {
            if share > 0 {
                counter.follow(played);
                self.extend(counter, share)?;
                counter.go_back();
            }
        }
        Some(())
    }
}
