//! The one loop over batches. It runs on any pool, reports, stops when asked, and saves.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};
use std::{panic, thread};

use rayon::ScopeFifo;

use super::part::Undone;
use super::{Difference, FileError, MergeError, Part, Plan, RecordError, Shard, Store};
use crate::search::{Watch, lock};

/// How often the saver looks for finished batches.
const LOOK_EVERY: Duration = Duration::from_millis(20);
/// The longest pause between saves, unless saving itself is slow.
const LONGEST_PAUSE: Duration = Duration::from_secs(1);

/// How a long run is carried out. None of this changes its result.
///
/// ```
/// use shogi_reach::runs::{Driver, Plan};
/// use shogi_reach::solitaire::{Deals, Experiment, Game, Solver};
///
/// let (plan, solver) = (Experiment::new(Deals::new(Game::Fortress, 1), 32, 100_000), Solver::new(100_000));
/// let mut driver = Driver::default();
/// driver.shard = Some("2/2".parse()?);
/// let part = driver.run(&plan, |batch| plan.run_batch(&solver, batch), |_| ())?;
/// assert_eq!(part.tally().won() + part.tally().lost(), 16);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Driver {
    /// The part of the run to do, if not all of it.
    pub shard: Option<Shard>,
    /// Where finished batches are saved, and resumed from. Saving needs a thread and a clock.
    pub checkpoint: Option<Arc<dyn Store>>,
    /// Cancels the run. The batches under way are dropped, and the others saved.
    pub watch: Watch,
}

/// How far a run has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The steps that are done, those of a checkpoint included.
    pub done: u64,
    /// The steps in all.
    pub total: u64,
}

/// Why a run did not finish, or why its records do not fit. Records go by [`Store::name`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RunError {
    /// The watch was cancelled.
    Cancelled,
    /// A file cannot be read or written.
    File(FileError),
    /// This record cannot be used.
    Record(String, RecordError),
    /// This checkpoint has other settings.
    OtherRun(String, Difference),
    /// This checkpoint is of the first shard, not of the second.
    OtherShard(String, Shard, Shard),
    /// These two shards have other settings.
    Mixture(String, String, Box<Difference>),
    /// The shards do not make up one run.
    Merge(MergeError),
}

impl From<FileError> for RunError {
    fn from(error: FileError) -> Self {
        Self::File(error)
    }
}

impl Driver {
    /// What the checkpoint holds, if there is one yet.
    pub fn stored<P: Plan>(&self) -> Result<Option<Part<P>>, RunError> {
        let store = self.checkpoint.as_deref().filter(|store| !store.is_empty());
        store.map(Part::load).transpose()
    }

    /// Runs the batches of `plan` that are left, on rayon's current pool. `report` sees the part
    /// at the start and after each batch, on any thread but never on two at once.
    pub fn run<P: Plan + Send>(
        &self,
        plan: &P,
        batch: impl Fn(u64) -> P::Tally + Sync,
        report: impl Fn(&Part<P>) + Sync,
    ) -> Result<Part<P>, RunError> {
        let part = self.resume(Part::new(plan.clone(), self.shard.unwrap_or(Shard::WHOLE)))?;
        report(&part);
        let run = Run {
            waiting: Mutex::new(part.undone()),
            part: Mutex::new(part),
            batch: &batch,
            report: &report,
            watch: &self.watch,
            is_abandoned: AtomicBool::new(false),
        };
        match self.checkpoint.as_deref() {
            Some(store) => run.work_and_save(store)?,
            None => run.work(),
        }
        let part = (run.part.into_inner()).unwrap_or_else(PoisonError::into_inner);
        match part.remaining().is_empty() {
            true => Ok(part),
            false => Err(RunError::Cancelled),
        }
    }

    /// The part, if no batch is left to run. It shows an unfit checkpoint before any work is done.
    pub(crate) fn finished<P: Plan + Send>(&self, plan: &P) -> Result<Option<Part<P>>, RunError> {
        let stopped = self.watched_by(Watch::new());
        stopped.watch.cancel();
        match stopped.run(plan, |_| P::Tally::default(), |_| ()) {
            Err(RunError::Cancelled) => Ok(None),
            outcome => outcome.map(Some),
        }
    }

    /// As [`run`](Self::run), but the first batch that fails ends it. The batches must heed the watch.
    pub(crate) fn try_run<P: Plan + Send, E: From<RunError> + Send>(
        &self,
        plan: &P,
        batch: impl Fn(u64) -> Result<P::Tally, E> + Sync,
        report: impl Fn(&Part<P>) + Sync,
    ) -> Result<Part<P>, E> {
        let (driver, failure) = (self.watched_by(Watch::new()), Mutex::new(None));
        let batch = |number| {
            batch(number).unwrap_or_else(|error| {
                lock(&failure).get_or_insert(error);
                driver.watch.cancel();
                P::Tally::default()
            })
        };
        (driver.run(plan, batch, report)).map_err(|error| match (error, lock(&failure).take()) {
            (RunError::Cancelled, Some(failure)) => failure,
            (error, _) => error.into(),
        })
    }

    fn watched_by(&self, watch: Watch) -> Self {
        Self {
            watch,
            ..self.clone()
        }
    }

    fn resume<P: Plan>(&self, fresh: Part<P>) -> Result<Part<P>, RunError> {
        let (Some(store), Some(mut stored)) = (&self.checkpoint, self.stored::<P>()?) else {
            return Ok(fresh);
        };
        if let Some(difference) = Difference::between(stored.plan(), fresh.plan()) {
            return Err(RunError::OtherRun(store.name(), difference));
        } else if stored.shard() != fresh.shard() {
            return Err(RunError::OtherShard(
                store.name(),
                stored.shard(),
                fresh.shard(),
            ));
        }
        stored.close_up();
        Ok(stored)
    }
}

struct Run<'a, P: Plan> {
    waiting: Mutex<Undone>,
    part: Mutex<Part<P>>,
    batch: &'a (dyn Fn(u64) -> P::Tally + Sync),
    report: &'a (dyn Fn(&Part<P>) + Sync),
    watch: &'a Watch,
    /// Set when a batch panics or a save fails.
    is_abandoned: AtomicBool,
}

impl<P: Plan + Send> Run<'_, P> {
    fn work(&self) {
        rayon::scope_fifo(|scope| {
            for _ in 0..rayon::current_num_threads() {
                scope.spawn_fifo(|scope| self.work_on_next(scope));
            }
        });
    }

    /// Each batch starts the next. No worker ever waits, so the caller may be one of them.
    fn work_on_next<'a>(&'a self, scope: &ScopeFifo<'a>) {
        if self.watch.is_cancelled() || self.is_abandoned.load(Relaxed) {
            return;
        }
        let Some(batch) = lock(&self.waiting).next() else {
            return;
        };
        let tally = panic::catch_unwind(panic::AssertUnwindSafe(|| (self.batch)(batch)))
            .unwrap_or_else(|panic| {
                self.is_abandoned.store(true, Relaxed);
                panic::resume_unwind(panic)
            });
        // Cancelling may have cut the batch short.
        if !self.watch.is_cancelled() {
            let mut part = lock(&self.part);
            part.insert(batch, tally);
            (self.report)(&part);
            scope.spawn_fifo(|scope| self.work_on_next(scope));
        }
    }

    fn work_and_save(&self, store: &dyn Store) -> Result<(), RunError> {
        // Saving first shows an unwritable path now, not after the work.
        let saved = self.save(store)?;
        thread::scope(|scope| {
            let (working, ended) = mpsc::channel();
            let saver = scope.spawn(move || {
                let outcome = self.keep_saving(store, saved, &ended);
                self.is_abandoned.fetch_or(outcome.is_err(), Relaxed);
                outcome
            });
            self.work();
            drop(working);
            (saver.join()).unwrap_or_else(|panic| panic::resume_unwind(panic))
        })
    }

    /// A thread of its own saves a batch even when every worker has gone on to a long one.
    fn keep_saving(
        &self,
        store: &dyn Store,
        mut saved: u64,
        ended: &Receiver<()>,
    ) -> Result<(), RunError> {
        let began = Instant::now();
        let mut due = began;
        loop {
            let has_ended = ended.recv_timeout(LOOK_EVERY) != Err(RecvTimeoutError::Timeout);
            let now = Instant::now();
            let is_due = has_ended || self.watch.is_cancelled() || now >= due;
            if is_due && lock(&self.part).progress().done != saved {
                saved = self.save(store)?;
                // A kill then costs a twentieth of the run at most, and saving a tenth.
                let pause = (began.elapsed() / 20).min(LONGEST_PAUSE);
                due = now + pause.max(10 * now.elapsed());
            }
            if has_ended {
                return Ok(());
            }
        }
    }

    /// Returns the number of batches saved.
    fn save(&self, store: &dyn Store) -> Result<u64, RunError> {
        let part = lock(&self.part);
        let (record, done) = (part.to_record(), part.progress().done);
        drop(part);
        store.save(&record.map_err(|error| RunError::Record(store.name(), error))?)?;
        Ok(done)
    }
}
