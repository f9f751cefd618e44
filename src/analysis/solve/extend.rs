//! The moves that make a problem one ply longer, and leave it sound.

use serde::Serialize;

use super::{Problem, Solved, Soundness, Task};
use crate::analysis::{Analysis, Entry, Invalid};
use crate::games::{MAX_PLIES, Solver};
use crate::notation::{Mistake, Record, sfen};
use crate::shogi::{Move, Rules, Variant};
use crate::with_variant;

/// The problem after one more move. The fields are the keys of `solve --extend --json`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Extension {
    /// The move.
    #[serde(rename = "move")]
    pub played: Move,
    /// The diagram after it.
    pub sfen: String,
    /// The new length.
    pub plies: u32,
    /// Sound, or unknown where the search was stopped.
    pub verdict: Soundness,
    /// The games that were found: one, if it is sound.
    pub solutions: Vec<Vec<Move>>,
    /// The move from the diagram before it.
    #[serde(skip)]
    pub(crate) step: Record,
}

/// What the moves from a diagram give.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Extensions {
    /// The problem as it stands, solved as far as its verdict.
    pub base: Solved,
    /// The moves after which it is sound, or might be.
    pub moves: Vec<Extension>,
    /// How many moves were tried. None is, after a cook.
    pub tried: usize,
}

impl Extensions {
    /// How many of the moves have this verdict.
    pub fn count(&self, verdict: Soundness) -> usize {
        self.moves
            .iter()
            .filter(|next| next.verdict == verdict)
            .count()
    }
}

impl Analysis {
    /// Solves the problem after each legal move, with one ply more. Each has the budget of `problem`.
    /// `listener` hears of the moves that are kept, as they are found.
    ///
    /// ```
    /// use shogi_reach::analysis::{Analysis, Options, Problem};
    ///
    /// let analysis = Analysis::new(Options::default())?;
    /// let entry = analysis.read_one("startpos moves 7g7f 3c3d")?;
    /// let next = analysis.extend(&entry, &Problem::default(), &mut |_| ())?;
    /// let is_kept = |usi: &str| next.moves.iter().any(|next| next.played.to_string() == usi);
    /// assert!(is_kept("8h2b+") && !is_kept("2g2f"));
    /// # Ok::<(), shogi_reach::analysis::Invalid>(())
    /// ```
    pub fn extend(
        &self,
        entry: &Entry,
        problem: &Problem,
        listener: &mut dyn FnMut(&Extension),
    ) -> Result<Extensions, Invalid> {
        let subject = entry.subject(self.voice())?;
        with_variant!(self.variant(subject), V => {
            // A composer may begin with the start itself, which has no length to go by.
            let start = self.starts.checker::<V>(&self.options, subject).start().setup();
            let is_first = subject.setup == start && subject.record.move_number(subject.ply) <= 1;
            let problem = &Problem {
                plies: problem.plies.or(is_first.then_some(0)),
                stop_after: Some(2),
                listed: 2,
                ..problem.clone()
            };
            Task::<V>::new(self, entry, problem)?.extend(listener)
        })
    }
}

impl<V: Variant> Task<'_, V> {
    fn extend(&self, listener: &mut dyn FnMut(&Extension)) -> Result<Extensions, Invalid> {
        if self.last == MAX_PLIES && !self.problem.shortest {
            let (plies, most) = (MAX_PLIES + 1, MAX_PLIES);
            return Err(self.invalid(Mistake::TooManyPlies { plies, most }));
        }
        let mut found = Extensions {
            base: self.solve(&mut |_| ()),
            moves: Vec::new(),
            tried: 0,
        };
        // Two games to the diagram are two games to whatever follows it.
        let is_open = |&plies: &u32| found.base.verdict != Soundness::Cooked && plies < MAX_PLIES;
        let Some((plies, Ok(diagram))) =
            (found.base.plies.filter(is_open)).map(|plies| (plies + 1, &self.at(plies).target))
        else {
            return Ok(found);
        };
        let (frozen, mut moves) = (&self.problem.freeze, diagram.legal_moves());
        moves.retain(|played| !played.touches(frozen.iter().copied().collect()));
        found.tried = moves.len();
        for played in moves {
            let (target, limits) = (diagram.after(&[played]), self.limits(0));
            let games = found.base.solutions.iter().chain(&self.problem.game);
            let solver = Solver::new(self.checker.start(), &target, frozen, limits);
            let solution = (games.fold(solver, |solver, game| {
                solver.knowing(&[game, &[played][..]].concat())
            }))
            .solve(plies);
            if let verdict @ (Soundness::Sound | Soundness::Unknown) = Soundness::of(&solution) {
                let next = Extension {
                    played,
                    sfen: sfen::write_numbered(&target.setup(), plies + 1),
                    plies,
                    verdict,
                    solutions: solution.games,
                    step: Record::of_legal(Rules::of::<V>(), diagram.setup(), vec![played]),
                };
                listener(&next);
                found.moves.push(next);
            }
        }
        Ok(found)
    }
}
