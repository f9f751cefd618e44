//! Running a call on other threads, while the caller waits without the GIL and listens for Ctrl-C.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use shogi_reach::search::Watch;

use crate::errors::Failure;

const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);
/// What a main thread usually has. Rayon's default is a quarter of it.
const STACK_BYTES: usize = 8 << 20;

/// The threads of one call. No call waits behind another, and rayon's global pool, which would
/// have no threads in a child of `multiprocessing`, is never used.
struct Crew {
    pool: ThreadPool,
    threads: usize,
    process: u32,
}

/// The crew of the latest call, since starting threads takes longer than most checks.
static IDLE: Mutex<Option<Crew>> = Mutex::new(None);

impl Crew {
    /// `threads` is 0 for one on each core.
    fn hire(threads: usize) -> PyResult<Self> {
        let process = std::process::id();
        match swap_idle(None) {
            // Its threads did not survive the fork, so they cannot be told to end.
            Some(crew) if crew.process != process => std::mem::forget(crew),
            Some(crew) if crew.threads == threads => return Ok(crew),
            _ => {}
        }
        let builder = ThreadPoolBuilder::new().num_threads(threads);
        let pool = (builder.stack_size(STACK_BYTES).build())
            .map_err(|error| PyRuntimeError::new_err(error.to_string()))?;
        Ok(Self {
            pool,
            threads,
            process,
        })
    }
}

fn swap_idle(crew: Option<Crew>) -> Option<Crew> {
    let mut idle = IDLE.lock().unwrap_or_else(PoisonError::into_inner);
    std::mem::replace(&mut idle, crew)
}

/// The result of `work`. If a signal handler raises, the watch is cancelled and so is the wait.
pub fn run<T: Send + 'static>(
    py: Python<'_>,
    threads: usize,
    work: impl FnOnce(Watch) -> Result<T, Failure> + Send + 'static,
) -> PyResult<T> {
    let (crew, watch) = (Crew::hire(threads)?, Watch::new());
    let ((sender, mut receiver), theirs) = (mpsc::channel(), watch.clone());
    crew.pool.spawn(move || {
        let outcome = catch_unwind(AssertUnwindSafe(|| work(theirs)));
        sender.send(outcome).ok();
    });
    loop {
        let receiver = &mut receiver;
        match py.detach(move || receiver.recv_timeout(SIGNAL_INTERVAL)) {
            Ok(outcome) => {
                swap_idle(Some(crew));
                return Ok(outcome.unwrap_or_else(|panic| resume_unwind(panic))?);
            }
            Err(RecvTimeoutError::Timeout) => py.check_signals().inspect_err(|_| watch.cancel())?,
            Err(RecvTimeoutError::Disconnected) => unreachable!("the work always sends"),
        }
    }
}

/// For loops over work that does not look at the watch itself.
pub fn go_on(watch: &Watch) -> Result<(), Failure> {
    if watch.is_cancelled() {
        return Err(Failure::Cancelled);
    }
    Ok(())
}
