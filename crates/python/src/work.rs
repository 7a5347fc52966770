//! Runs long computations with the GIL released, so that other Python threads can continue, and
//! lets Ctrl-C interrupt them immediately.

use std::panic::resume_unwind;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use anyhow::Result;
use ishitori_analysis::progress::{Meter, Observer, Progress, Unobserved};
use pyo3::prelude::*;
use rayon_core::ThreadPoolBuilder;

use crate::errors::to_python;

/// How often Python is asked whether a signal has come.
const TICK: Duration = Duration::from_millis(20);
/// One pass over this many positions takes a few milliseconds.
const FEW_POSITIONS: u64 = 20_000;

/// Runs `work` on threads of its own. Rayon's global pool would not survive a `fork`.
pub fn in_background<T: Send + 'static>(
    py: Python,
    work: impl FnOnce(&dyn Observer) -> Result<T> + Send + 'static,
) -> PyResult<T> {
    let abandoned = CancelFlag::default();
    let observer = abandoned.clone();
    let (sender, outcome) = channel();
    let thread = std::thread::Builder::new().spawn(move || {
        let pool = ThreadPoolBuilder::new().build().map_err(anyhow::Error::from);
        let _ = sender.send(pool.and_then(|pool| pool.install(|| work(&observer))));
    })?;
    py.detach(move || {
        loop {
            match outcome.recv_timeout(TICK) {
                Ok(outcome) => return outcome.map_err(to_python),
                Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())
                    .inspect_err(|_| abandoned.0.store(true, Relaxed))?,
                Err(RecvTimeoutError::Disconnected) => {
                    resume_unwind(thread.join().expect_err("only a panic sends no outcome"))
                }
            }
        }
    })
}

/// Runs single-threaded `work` that makes one pass over `positions` positions. A short pass runs on
/// the calling thread, and a long one in the background.
pub fn one_pass<T: Send + 'static>(
    py: Python,
    positions: u64,
    work: impl FnOnce(&dyn Observer) -> Result<T> + Send + 'static,
) -> PyResult<T> {
    match positions {
        ..=FEW_POSITIONS => work(&Unobserved).map_err(to_python),
        _ => in_background(py, work),
    }
}

/// A cancellation flag. Once it is set, the work unwinds at its next progress report.
#[derive(Clone, Default)]
struct CancelFlag(Arc<AtomicBool>);

impl Observer for CancelFlag {
    fn warn(&self, _message: &str) {}

    fn note(&self, _message: &str) {}

    fn begin(&self, _task: &str, _total: u64) -> Progress {
        Progress::new(self.clone())
    }
}

impl Meter for CancelFlag {
    fn advance(&self, _steps: u64) {
        if self.0.load(Relaxed) {
            resume_unwind(Box::new(()));
        }
    }

    fn extend(&self, _steps: u64) {}

    fn describe(&self, _news: &str) {}
}
