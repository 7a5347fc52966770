//! Settings for parallelism, progress reporting and logging. None of them changes a result.

use std::path::PathBuf;
use std::sync::Arc;

use ishitori_analysis::progress::Observer;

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
    /// Whether to append to existing logs instead of replacing them.
    pub append: bool,
}
