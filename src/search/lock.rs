//! The one way in which the library takes a lock.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A panic on another thread is passed on where the threads are joined, so poison is ignored.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
