//! How much a bot is asked at once.

/// How long a bot should think in one batch: short enough for progress to show, for
/// jobs to share the work evenly and for an interruption to lose little.
const BATCH_SECONDS: f64 = 0.05;

/// A size that at most doubles from one batch to the next, and shrinks at once.
#[derive(Clone, Copy)]
pub struct BatchSize(pub u64);

impl BatchSize {
    pub const FIRST: BatchSize = BatchSize(1);

    /// Learns that a batch of `done` could have had `affordable`.
    pub fn adjust(&mut self, done: u64, affordable: u64) {
        self.0 = affordable.clamp(1, self.0.max(2 * done));
    }

    /// Learns that a batch of `done` took so many seconds.
    pub fn adjust_to_time(&mut self, done: u64, seconds: f64) {
        self.adjust(done, (done as f64 * BATCH_SECONDS / seconds) as u64);
    }
}
