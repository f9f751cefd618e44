//! Solving as a long run: in batches, with a checkpoint or as one shard.

use std::sync::{Mutex, PoisonError};

use num_bigint::BigUint;

use super::{Listener, Problem, Solved, Task};
use crate::analysis::{Analysis, Entry, Finished, Invalid, Options, RunFailure};
use crate::games::{CountPlan, Ending, METHOD, Solution};
use crate::notation::{Mistake, sfen};
use crate::runs::{Driver, Part, RecordError, RunError};
use crate::search::lock;
use crate::shogi::{Handicap, Variant};
use crate::with_variant;

impl Analysis {
    /// As [`solve_telling`](Self::solve_telling), with the shard and the checkpoint of `driver`. The
    /// options' watch takes the place of the driver's. A whole run that is stopped gives the games
    /// so far, and a shard fails. With neither there are no batches, and any problem may be posed.
    pub fn solve_in_batches(
        &self,
        entry: &Entry,
        problem: &Problem,
        driver: &Driver,
        listener: &mut (dyn FnMut(&Solved) + Send),
    ) -> Result<Finished<Solved>, RunFailure> {
        if driver.shard.is_none() && driver.checkpoint.is_none() {
            return Ok(Finished::Whole(
                self.solve_telling(entry, problem, listener)?,
            ));
        } else if problem.shortest || problem.stop_after.is_some() {
            return Err(Invalid::new(self.voice(), Mistake::NotALongRun).into());
        }
        with_variant!(self.variant(entry.subject(self.voice())?), V => {
            Task::<V>::new(self, entry, problem)?.run(driver, listener)
        })
    }
}

impl<V: Variant> Task<'_, V> {
    fn plan(&self) -> CountPlan {
        let mut freeze = self.problem.freeze.clone();
        freeze.sort();
        freeze.dedup();
        let diagram = self
            .at(self.last)
            .answer
            .setup()
            .unwrap_or(&self.subject.setup);
        CountPlan {
            method: METHOD,
            variant: self.analysis.variant(self.subject),
            start: sfen::write(&self.checker.start().setup()),
            diagram: sfen::write(diagram),
            plies: self.last,
            freeze,
            list: self.problem.listed,
        }
    }

    fn run(&self, driver: &Driver, listener: Listener) -> Result<Finished<Solved>, RunFailure> {
        let (plan, plies) = (self.plan(), self.last);
        let mut solver = (self.at(plies).target.as_ref().ok()).map(|target| self.solver(target, 0));
        let mut outcome = (driver.finished(&plan)?).ok_or(RunError::Cancelled);
        let mut so_far = Solution::none();
        if outcome.is_err() {
            let mut tell = |so_far: &Solution, nodes| {
                listener(&self.solved(plies, so_far.clone(), nodes, Ending::UnderWay))
            };
            let met = (solver.as_mut())
                .map_or_else(Solution::none, |solver| solver.prepare(plies, &mut tell));
            let news = Mutex::new((met, tell));
            let batch = |batch| {
                let tally = (solver.as_ref()).map_or(Some(Default::default()), |solver| {
                    solver.batch(plies, batch)
                });
                tally.ok_or(RunError::Cancelled)
            };
            outcome = driver.try_run(&plan, batch, |part| {
                let (so_far, tell) = &mut *lock(&news);
                if part.tally().games > so_far.found {
                    *so_far = Solution {
                        complete: false,
                        parting: None,
                        ..plan.solution(part.tally())
                    };
                    tell(so_far, solver.as_ref().map_or(0, |solver| solver.nodes()));
                }
            });
            (so_far, _) = news.into_inner().unwrap_or_else(PoisonError::into_inner);
        }
        let nodes = solver.as_ref().map_or(0, |solver| solver.nodes());
        match outcome {
            Err(RunError::Cancelled) if driver.shard.is_none() => {
                Ok(Finished::Whole(self.conclude(solver, plies, so_far, nodes)))
            }
            outcome => Finished::of(driver, outcome?, |part| self.of_run(&part, nodes)),
        }
    }

    /// The count and the games are the record's. A merge lacks only the game to compare them with.
    fn of_run(&self, run: &Part<CountPlan>, nodes: u64) -> Result<Solved, RunFailure> {
        let (solution, start) = (run.plan().solution(run.tally()), self.record(&[]));
        let is_game =
            |game: &Vec<_>| start.with_moves(game).is_ok() && game.len() == self.last as usize;
        if !solution.games.iter().all(is_game)
            || solution.found < BigUint::from(solution.games.len())
        {
            let error = RecordError::Malformed("listed".to_owned());
            return Err(RunError::Record(run.plan().diagram.clone(), error).into());
        }
        let solver = (self.at(self.last).target.as_ref().ok()).map(|target| self.solver(target, 0));
        Ok(self.conclude(solver, self.last, solution, nodes))
    }
}

/// The result of a finished run, whose first record has this `name`.
pub(in crate::analysis) fn merged(
    run: &Part<CountPlan>,
    name: String,
) -> Result<Solved, RunFailure> {
    let plan = run.plan();
    if plan.method != METHOD {
        return Err(RunError::Record(name, RecordError::Version(plan.method)).into());
    }
    let start = sfen::parse(&plan.start).ok();
    let handicap = start.as_ref().and_then(Handicap::starting_at);
    let is_named = handicap.is_some() || start.as_ref() == Some(plan.variant.rules().start());
    let analysis = Analysis::new(Options {
        variant: plan.variant,
        only_variant: true,
        handicap,
        start: (!is_named).then(|| plan.start.clone()),
        ..Options::default()
    })?;
    let problem = Problem {
        plies: Some(plan.plies),
        freeze: plan.freeze.clone(),
        listed: plan.list,
        ..Problem::default()
    };
    let entry = analysis.read_one(&plan.diagram)?;
    with_variant!(plan.variant, V => Task::<V>::new(&analysis, &entry, &problem)?.of_run(run, 0))
}
