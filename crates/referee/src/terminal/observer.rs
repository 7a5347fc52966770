//! Warnings and progress, on standard error.

use std::sync::Arc;

use ishitori_analysis::progress::{Observer, Progress};
use ishitori_runner::context::RunContext;

use super::{output, progress_bar};

pub struct Terminal;

/// A context that reports to the terminal.
pub fn context(jobs: usize) -> RunContext {
    RunContext { observer: Arc::new(Terminal), jobs, logs: None }
}

impl Observer for Terminal {
    fn warn(&self, message: &str) {
        output::warn(message);
    }

    fn note(&self, message: &str) {
        output::note(message);
    }

    fn begin(&self, task: &str, total: u64) -> Progress {
        progress_bar::begin(task, total)
    }
}
