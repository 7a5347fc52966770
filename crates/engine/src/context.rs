//! How work is carried out, and who hears of it. Nothing here changes a result.

use std::path::PathBuf;
use std::sync::Arc;

#[derive(Clone)]
pub struct RunContext {
    pub observer: Arc<dyn Observer>,
    /// How many threads may work at once.
    pub jobs: usize,
    pub logs: Option<LogFolder>,
}

/// Where the bots' standard error is kept.
#[derive(Clone)]
pub struct LogFolder {
    pub dir: PathBuf,
    /// Whether older logs are continued, and not replaced.
    pub append: bool,
}

/// Hears what a person would want to know while the engine works.
pub trait Observer: Send + Sync {
    fn warn(&self, message: &str);

    fn note(&self, message: &str);

    /// A task of `total` steps begins. It ends when its [`Progress`] is dropped.
    fn begin(&self, task: &str, total: u64) -> Progress;
}

/// Shows how far one task has come.
pub trait Meter: Send + Sync {
    fn advance(&self, steps: u64);
    /// Replaces the task's name with news of it.
    fn describe(&self, news: &str);
}

pub struct Progress(Option<Box<dyn Meter>>);

impl Progress {
    pub fn new(meter: impl Meter + 'static) -> Progress {
        Progress(Some(Box::new(meter)))
    }

    /// For work that is part of another task, or that nobody watches.
    pub fn hidden() -> Progress {
        Progress(None)
    }

    pub fn advance(&self, steps: u64) {
        self.0.iter().for_each(|meter| meter.advance(steps));
    }

    pub fn describe(&self, news: &str) {
        self.0.iter().for_each(|meter| meter.describe(news));
    }
}
