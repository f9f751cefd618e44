//! A proof-game problem: all the games of one length that lead to a diagram.

mod extend;
mod problem;
mod run;
mod solved;

pub use extend::{Extension, Extensions};
use num_bigint::BigUint;
pub use problem::Problem;
pub(super) use run::merged;
pub use solved::{Solved, Soundness};

use super::entry::Subject;
use super::{Analysis, Answer, Entry, Invalid, Status};
use crate::games::{Ending, Limits, MAX_PLIES, Solution, Solver};
use crate::notation::{Mistake, Record, Turn};
use crate::retro::Checker;
use crate::shogi::{Color, Move, Position, Rules, Variant};
use crate::with_variant;

/// The budget for seeing first that no game at all leads to the diagram.
const CHECK_NODES: u64 = 20_000;
/// The memory that is set aside for the program, that check and the listed games, in MiB.
pub(super) const OVERHEAD: usize = 22;

/// Hears of what is known so far.
type Listener<'a> = &'a mut (dyn FnMut(&Solved) + Send);

impl Analysis {
    /// Solves the one position in `text`, on rayon's pool.
    ///
    /// ```
    /// use shogi_reach::analysis::{Analysis, Options, Problem, Soundness};
    ///
    /// let mut problem = Problem::default();
    /// problem.plies = Some(3);
    /// let solved = Analysis::new(Options::default())?.solve("startpos moves 7g7f 3c3d 2g2f", &problem)?;
    /// assert_eq!((solved.verdict, solved.games), (Soundness::Cooked, Some(2u8.into())));
    /// # Ok::<(), shogi_reach::analysis::Invalid>(())
    /// ```
    pub fn solve(&self, text: &str, problem: &Problem) -> Result<Solved, Invalid> {
        self.solve_entry(&self.read_one(text)?, problem)
    }

    /// The same for a position that has been read.
    pub fn solve_entry(&self, entry: &Entry, problem: &Problem) -> Result<Solved, Invalid> {
        self.solve_telling(entry, problem, &mut |_| {})
    }

    /// The same, while `listener` hears of what is known so far, with up to 100 games: at the first
    /// two, which cook it, whenever the count has doubled, a few times a second while it grows, and for each
    /// length that a search for the shortest rules out. This needs neither threads nor a clock.
    pub fn solve_telling(
        &self,
        entry: &Entry,
        problem: &Problem,
        listener: &mut (dyn FnMut(&Solved) + Send),
    ) -> Result<Solved, Invalid> {
        with_variant!(self.variant(entry.subject(self.voice())?), V => {
            Ok(Task::<V>::new(self, entry, problem)?.solve(listener))
        })
    }
}

struct Task<'a, V> {
    analysis: &'a Analysis,
    checker: Checker<V>,
    entry: &'a Entry,
    subject: &'a Subject,
    problem: Problem,
    /// The length asked for, or the most to try.
    last: u32,
    /// By the side to move.
    diagrams: Vec<Diagram<V>>,
}

/// The diagram with one side to move.
struct Diagram<V> {
    answer: Answer,
    /// The position, or why no search is needed.
    target: Result<Position<V>, Ending>,
}

impl<'a, V: Variant> Task<'a, V> {
    fn new(analysis: &'a Analysis, entry: &'a Entry, problem: &Problem) -> Result<Self, Invalid> {
        (problem.check()).map_err(|mistake| Invalid::new(analysis.voice(), mistake))?;
        let subject = entry.subject(analysis.voice())?;
        let mut task = Self {
            analysis,
            checker: (analysis.starts.checker(&analysis.options, subject))
                .with_max_nodes(CHECK_NODES),
            entry,
            subject,
            problem: subject.posed(problem),
            last: 0,
            diagrams: Vec::new(),
        };
        task.last = task.length()?;
        task.diagrams = vec![task.diagram(Color::Sente)?, task.diagram(Color::Gote)?];
        Ok(task)
    }

    fn solve(&self, listener: Listener) -> Solved {
        let (mut plies, mut nodes) = (if self.problem.shortest { 0 } else { self.last }, 0);
        loop {
            let before = nodes;
            let mut solver =
                (self.at(plies).target.as_ref().ok()).map(|target| self.solver(target, nodes));
            let solution = solver.as_mut().map_or_else(Solution::none, |solver| {
                let solution = solver.solve_telling(plies, &mut |so_far, more| {
                    listener(&self.solved(plies, so_far.clone(), before + more, Ending::UnderWay));
                });
                nodes += solver.nodes();
                solution
            });
            if plies == self.last || !solution.complete || solution.found != BigUint::ZERO {
                return self.conclude(solver, plies, solution, nodes);
            }
            plies += 1;
            if nodes > before {
                let nothing_yet = Solution {
                    complete: false,
                    ..solution
                };
                listener(&self.solved(plies, nothing_yet, nodes, Ending::UnderWay));
            }
        }
    }

    /// The result of a search that has ended.
    fn conclude(
        &self,
        solver: Option<Solver<V>>,
        plies: u32,
        solution: Solution,
        nodes: u64,
    ) -> Solved {
        let is_cancelled = self.analysis.options.watch.is_cancelled();
        let ending = Ending::of(&solution, self.problem.stop_after, is_cancelled);
        let is_cooked = Soundness::of(&solution) == Soundness::Cooked;
        let comparison = solver
            .filter(|_| is_cooked && !is_cancelled)
            .and_then(|mut solver| {
                let games = self.problem.game.iter().chain(solution.games.first());
                (games.filter(|game| game.len() == plies as usize))
                    .find_map(|game| solver.compare(game, &solution))
            });
        Solved {
            comparison,
            ..self.solved(plies, solution, nodes, ending)
        }
    }

    /// The diagram with the side to move after `plies`.
    fn at(&self, plies: u32) -> &Diagram<V> {
        &self.diagrams[(self.checker.start().turn() as usize + plies as usize) % 2]
    }

    fn record(&self, game: &[Move]) -> Record {
        Record::of_legal(
            Rules::of::<V>(),
            self.checker.start().setup(),
            game.to_vec(),
        )
    }

    /// What is known once the search has come to `plies`.
    fn solved(&self, plies: u32, solution: Solution, nodes: u64, ending: Ending) -> Solved {
        let (problem, options) = (&self.problem, &self.analysis.options);
        let has_length = !problem.shortest || solution.found != BigUint::ZERO;
        // With no length to go by, show the side to move that comes nearest to having a game.
        let nearest = self.diagrams.iter().min_by_key(|diagram| {
            (
                matches!(diagram.target, Err(Ending::Parity(_))),
                diagram.target.is_err(),
            )
        });
        let Diagram { answer, target } = nearest.filter(|_| !has_length).unwrap_or(self.at(plies));
        let least_plies = plies + u32::from(solution.complete && !has_length);
        let ending = target.as_ref().err().cloned().unwrap_or(ending);
        Solved {
            sfen: answer.sfen.clone().unwrap_or_default(),
            plies: has_length.then_some(plies),
            least_plies: problem.shortest.then_some(least_plies),
            cause: (answer.verdict == Status::Unreachable).then(|| answer.cause.clone()),
            frozen: problem.freeze.clone(),
            variant: answer.variant,
            handicap: answer.handicap,
            line: self.entry.line,
            file: self.entry.file.clone(),
            answer: Some(Box::new(answer.clone())),
            ..Solved::new(self.record(&[]), solution, nodes, ending)
        }
        .told(options)
    }

    fn length(&self) -> Result<u32, Invalid> {
        let (record, ply) = (&self.subject.record, self.subject.ply);
        // A move number counts from the usual start, so it says nothing about another.
        let numbered = match self.analysis.options.start {
            None => record.move_number(ply).saturating_sub(1),
            Some(_) if *record.start() == self.checker.start().setup() => ply as u32,
            Some(_) => 0,
        };
        let implied = if self.problem.shortest {
            Some(MAX_PLIES)
        } else {
            Some(numbered).filter(|&plies| plies > 0)
        };
        match self.problem.plies.or(implied) {
            None => Err(self.invalid(Mistake::NoLength)),
            Some(plies) if plies > MAX_PLIES => Err(self.invalid(Mistake::TooManyPlies {
                plies,
                most: MAX_PLIES,
            })),
            Some(plies) => Ok(plies),
        }
    }

    fn diagram(&self, turn: Color) -> Result<Diagram<V>, Invalid> {
        let (analysis, start) = (self.analysis, self.checker.start().setup());
        let is_allowed =
            self.subject.record.turn() != Turn::Stated || self.subject.setup.turn() == turn;
        let subject = if is_allowed {
            &self.subject.to_move(turn)
        } else {
            self.subject
        };
        let position = self.checker.validate(&subject.setup);
        if let Err(faults) = &position
            && faults.iter().all(|fault| fault.is_omission())
        {
            return Err(analysis.incomplete(self.entry, subject, faults));
        }
        let pieces = |square| [&start, &subject.setup].map(|setup| setup.piece_at(square));
        if let Some(&square) = self
            .problem
            .freeze
            .iter()
            .find(|&&square| pieces(square) == [None; 2])
        {
            return Err(self.invalid(Mistake::NothingToFreeze { square }));
        }
        let thawed = self
            .problem
            .freeze
            .iter()
            .find(|&&square| pieces(square)[0] != pieces(square)[1]);
        let answer = analysis.answer_by(&self.checker, self.entry, subject, false);
        let target = match (
            position
                .ok()
                .filter(|_| answer.verdict != Status::Unreachable),
            thawed,
        ) {
            _ if !is_allowed => Err(Ending::Parity(subject.setup.turn())),
            (None, _) => Err(Ending::Unreachable(Box::new(answer.cause.clone()))),
            (_, Some(&square)) => Err(Ending::Thawed(square)),
            (Some(position), None) => Ok(position),
        };
        Ok(Diagram { answer, target })
    }

    /// With what is left of the budget after `nodes`.
    fn solver(&self, target: &Position<V>, nodes: u64) -> Solver<V> {
        let solver = Solver::new(
            self.checker.start(),
            target,
            &self.problem.freeze,
            self.limits(nodes),
        );
        self.problem
            .game
            .iter()
            .fold(solver, |solver, game| solver.knowing(game))
    }

    fn limits(&self, nodes: u64) -> Limits {
        let problem = &self.problem;
        Limits {
            max_nodes: problem.max_nodes.unwrap_or(u64::MAX).saturating_sub(nodes),
            memory: problem.memory - (OVERHEAD << 20),
            listed: problem.listed,
            stop_after: problem.stop_after,
            watch: self.analysis.options.watch.clone(),
        }
    }

    fn invalid(&self, mistake: Mistake) -> Invalid {
        self.entry.invalid(self.analysis.voice(), mistake)
    }
}
