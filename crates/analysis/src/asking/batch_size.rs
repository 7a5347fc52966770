//! How much a bot is asked at once.

/// How long a bot should think in one batch: short enough for progress to show, for
/// jobs to share the work evenly and for an interruption to lose little.
const BATCH_SECONDS: f64 = 0.05;

/// A size that at most doubles from one batch to the next, and shrinks at once.
#[derive(Clone, Copy)]
pub struct BatchSize(u64);

impl BatchSize {
    pub const FIRST: BatchSize = BatchSize(1);

    pub fn new(size: u64) -> BatchSize {
        BatchSize(size)
    }

    pub fn get(self) -> u64 {
        self.0
    }

    /// Adjusts the size after a batch of `done` items, in which `affordable` would have fitted.
    pub fn adjust(&mut self, done: u64, affordable: u64) {
        self.0 = affordable.clamp(1, self.0.max(2 * done));
    }

    /// Adjusts the size after a batch of `done` items that took `seconds`.
    pub fn adjust_to_time(&mut self, done: u64, seconds: f64) {
        self.adjust(done, (done as f64 * BATCH_SECONDS / seconds) as u64);
    }
}
