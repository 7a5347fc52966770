//! Sharing work among threads.

use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// Locks even after a panic elsewhere, so that bots are still cleaned up.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `work` on `jobs` threads at once, and gives each one's result.
pub fn on_threads<T: Send>(jobs: usize, work: impl Fn() -> T + Sync) -> Result<Vec<T>> {
    Ok(if jobs > 1 { pool(jobs)?.broadcast(|_| work()) } else { vec![work()] })
}

/// Maps `items` on up to `jobs` threads, keeping their order. After an error no
/// more are begun.
pub fn map<T: Sync, R: Send>(
    jobs: usize,
    items: &[T],
    work: impl Fn(&T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let jobs = jobs.min(items.len());
    if jobs <= 1 {
        return items.iter().map(work).collect();
    }
    let each = || items.par_iter().with_max_len(1).map(&work).collect();
    pool(jobs)?.install(each)
}

/// Runs `work` so that all it does side by side shares `jobs` threads.
pub fn within<T: Send>(jobs: usize, work: impl FnOnce() -> T + Send) -> Result<T> {
    let pool = pool(jobs)?;
    // A thread of another pool would take up that pool's work while it waited.
    let outcome = std::thread::scope(|scope| scope.spawn(|| pool.install(work)).join());
    Ok(outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
}

fn pool(jobs: usize) -> Result<ThreadPool> {
    let pool = ThreadPoolBuilder::new().num_threads(jobs.max(1)).build();
    pool.context("cannot start a thread; lower --jobs")
}
