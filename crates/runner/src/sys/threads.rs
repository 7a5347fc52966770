//! Sharing work among threads.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};
use rayon_core::{ThreadPool, ThreadPoolBuilder};

/// Locks even after a panic elsewhere, so that bots are still cleaned up.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Maps `items` on up to `jobs` threads, keeping their order. After an error no more are begun.
pub fn map<T: Sync, R: Send>(
    jobs: usize,
    items: &[T],
    work: impl Fn(&T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let results = Mutex::new(Vec::from_iter(items.iter().map(|_| None)));
    let next = AtomicUsize::new(0);
    broadcast(jobs.min(items.len()), &|| {
        while let index = next.fetch_add(1, Relaxed)
            && let Some(item) = items.get(index)
        {
            let result = work(item);
            if result.is_err() {
                next.store(items.len(), Relaxed);
            }
            lock(&results)[index] = Some(result);
        }
    })?;
    std::mem::take(&mut *lock(&results)).into_iter().flatten().collect()
}

/// Runs `work` in a Rayon pool of `jobs` threads, which all its parallel operations share.
pub fn within<T: Send>(jobs: usize, work: impl FnOnce() -> T + Send) -> Result<T> {
    let (mut work, mut result) = (Some(work), None);
    install(jobs, &mut || result = work.take().map(|work| work()))?;
    Ok(result.expect("the work has run"))
}

// The next two functions take trait objects, so that Rayon's code is compiled only once.

fn broadcast(jobs: usize, work: &(dyn Fn() + Sync)) -> Result<()> {
    if jobs > 1 {
        pool(jobs)?.broadcast(|_| work());
    } else {
        work();
    }
    Ok(())
}

fn install(jobs: usize, work: &mut (dyn FnMut() + Send)) -> Result<()> {
    let pool = pool(jobs)?;
    // Wait on a plain thread: a worker of another pool would steal that pool's tasks meanwhile.
    let outcome = std::thread::scope(|scope| scope.spawn(|| pool.install(work)).join());
    outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    Ok(())
}

fn pool(jobs: usize) -> Result<ThreadPool> {
    let pool = ThreadPoolBuilder::new().num_threads(jobs.max(1)).build();
    pool.context("cannot start a thread; lower --jobs")
}

/// How many cores the referee may use.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
