//! Progress reporting for long-running work.

/// Receives warnings, notes and progress for the user while the referee works.
pub trait Observer: Send + Sync {
    fn warn(&self, message: &str);

    fn note(&self, message: &str);

    /// A task of `total` steps begins. It ends when its [`Progress`] is dropped.
    fn begin(&self, task: &str, total: u64) -> Progress;
}

/// Shows how far one task has come.
pub trait Meter: Send + Sync {
    fn advance(&self, steps: u64);
    /// Adds `steps` to the task's total.
    fn extend(&self, steps: u64);
    /// Replaces the task's name with a status message.
    fn describe(&self, news: &str);
}

pub struct Progress(Option<Box<dyn Meter>>);

impl Progress {
    pub fn new(meter: impl Meter + 'static) -> Progress {
        Progress(Some(Box::new(meter)))
    }

    /// A progress handle that shows nothing, for subtasks and unobserved work.
    pub fn hidden() -> Progress {
        Progress(None)
    }

    pub fn advance(&self, steps: u64) {
        self.0.iter().for_each(|meter| meter.advance(steps));
    }

    pub fn extend(&self, steps: u64) {
        self.0.iter().for_each(|meter| meter.extend(steps));
    }

    pub fn describe(&self, news: &str) {
        self.0.iter().for_each(|meter| meter.describe(news));
    }
}

/// An observer that ignores everything.
pub struct Unobserved;

impl Observer for Unobserved {
    fn warn(&self, _message: &str) {}

    fn note(&self, _message: &str) {}

    fn begin(&self, _task: &str, _total: u64) -> Progress {
        Progress::hidden()
    }
}
