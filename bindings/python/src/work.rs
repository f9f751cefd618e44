//! Running a call on other threads, while the caller waits without the GIL and listens for Ctrl-C.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use shogi_reach::search::Watch;

use crate::errors::Failure;

const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);
/// How long an interrupted call waits for its work to stop, so that a checkpoint is up to date.
const TIME_TO_SAVE: Duration = Duration::from_millis(500);
/// How many results may wait for their reader.
const STREAM_AHEAD: usize = 1024;
/// What a main thread usually has. Rayon's default is a quarter of it.
const STACK_BYTES: usize = 8 << 20;

/// The threads of one call. No call waits behind another, and rayon's global pool, which would
/// have no threads in a child of `multiprocessing`, is never used.
struct Pool {
    workers: ThreadPool,
    threads: usize,
    process: u32,
}

/// The pool of the latest call, since starting threads takes longer than most checks.
static IDLE: Mutex<Option<Pool>> = Mutex::new(None);

impl Pool {
    /// `threads` is 0 for one on each core.
    fn take(threads: usize) -> PyResult<Self> {
        let process = std::process::id();
        match swap_idle(None) {
            // Its threads did not survive the fork, so they cannot be told to end.
            Some(pool) if pool.process != process => std::mem::forget(pool),
            Some(pool) if pool.threads == threads => return Ok(pool),
            _ => {}
        }
        let builder = ThreadPoolBuilder::new().num_threads(threads);
        let workers = (builder.stack_size(STACK_BYTES).build())
            .map_err(|error| PyRuntimeError::new_err(error.to_string()))?;
        Ok(Self {
            workers,
            threads,
            process,
        })
    }
}

fn swap_idle(pool: Option<Pool>) -> Option<Pool> {
    let mut idle = IDLE.lock().unwrap_or_else(PoisonError::into_inner);
    std::mem::replace(&mut idle, pool)
}

/// Work under way on a pool, and what it sends.
struct Job<T> {
    results: Receiver<thread::Result<T>>,
    watch: Watch,
}

impl<T: Send + 'static> Job<T> {
    /// `work` hands its results to a function that says whether anyone still wants them.
    fn start(
        pool: &Pool,
        room: usize,
        work: impl FnOnce(Watch, &(dyn Fn(T) -> bool + Sync)) + Send + 'static,
    ) -> Self {
        let ((sender, results), watch) = (mpsc::sync_channel(room), Watch::new());
        let theirs = watch.clone();
        pool.workers.spawn(move || {
            let work = || work(theirs, &|result| sender.send(Ok(result)).is_ok());
            if let Err(panic) = catch_unwind(AssertUnwindSafe(work)) {
                sender.send(Err(panic)).ok();
            }
        });
        Self { results, watch }
    }

    /// The next result, or `None` once the work has ended. If a signal handler raises, the work is
    /// cancelled.
    fn next(&mut self, py: Python<'_>) -> PyResult<Option<T>> {
        let results = &mut self.results;
        let mut wait = |time| {
            let results = &mut *results;
            py.detach(move || results.recv_timeout(time))
        };
        loop {
            match wait(SIGNAL_INTERVAL) {
                Ok(result) => return Ok(Some(result.unwrap_or_else(|panic| resume_unwind(panic)))),
                Err(RecvTimeoutError::Disconnected) => return Ok(None),
                Err(RecvTimeoutError::Timeout) => py.check_signals().inspect_err(|_| {
                    self.watch.cancel();
                    wait(TIME_TO_SAVE).ok();
                })?,
            }
        }
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.watch.cancel();
    }
}

/// The result of `work`.
pub fn run<T: Send + 'static>(
    py: Python<'_>,
    threads: usize,
    work: impl FnOnce(Watch) -> Result<T, Failure> + Send + 'static,
) -> PyResult<T> {
    let pool = Pool::take(threads)?;
    let mut job = Job::start(&pool, 1, |watch, hand_over| _ = hand_over(work(watch)));
    let result = job.next(py)?.expect("the work always sends");
    swap_idle(Some(pool));
    Ok(result?)
}

/// Results that are made as they are read. Dropping it stops the work.
pub struct Stream<T> {
    job: Job<Result<Option<T>, Failure>>,
    /// Goes back to being idle when the work has ended.
    pool: Option<Pool>,
}

impl<T: Send + 'static> Stream<T> {
    /// Waits for `prepare`, which gives the function that makes the results.
    pub fn start<F: FnOnce(&(dyn Fn(T) -> bool + Sync))>(
        py: Python<'_>,
        threads: usize,
        prepare: impl FnOnce(Watch) -> Result<F, Failure> + Send + 'static,
    ) -> PyResult<Self> {
        let pool = Pool::take(threads)?;
        let mut job = Job::start(&pool, STREAM_AHEAD, |watch, hand_over| {
            match prepare(watch) {
                Ok(make) if hand_over(Ok(None)) => make(&|result| hand_over(Ok(Some(result)))),
                unprepared => _ = hand_over(unprepared.map(|_| None)),
            }
        });
        job.next(py)?.transpose()?;
        let pool = Some(pool);
        Ok(Self { job, pool })
    }

    /// The results that are ready: at least one, unless there are no more.
    pub fn more(&mut self, py: Python<'_>) -> PyResult<Vec<T>> {
        let Some(first) = self.job.next(py)? else {
            swap_idle(self.pool.take());
            return Ok(Vec::new());
        };
        let ready = self.job.results.try_iter().take(STREAM_AHEAD);
        let others = ready.map(|result| result.unwrap_or_else(|panic| resume_unwind(panic)));
        let results = [first]
            .into_iter()
            .chain(others)
            .filter_map(Result::transpose);
        Ok(results.collect::<Result<_, _>>()?)
    }
}

/// For loops over work that does not look at the watch itself.
pub fn go_on(watch: &Watch) -> Result<(), Failure> {
    if watch.is_cancelled() {
        return Err(Failure::Cancelled);
    }
    Ok(())
}
