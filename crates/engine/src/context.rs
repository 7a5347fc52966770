//! How work is carried out, and who hears of it. Nothing here changes a result.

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
    /// Whether older logs are continued, and not replaced.
    pub append: bool,
}
