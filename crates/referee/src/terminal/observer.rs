//! The engine's warnings and progress, on standard error.

use std::io::{self, IsTerminal};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle, WeakProgressBar};
use ishitori_analysis::progress::{Meter, Observer, Progress};
use ishitori_analysis::text::printable;
use ishitori_engine::context::RunContext;
use ishitori_engine::os::threads::lock;

use super::output;

/// Work that ends sooner than this shows no bar.
const QUIET_START: Duration = Duration::from_millis(300);

/// The latest bar, which a message must step around.
static BAR: Mutex<Option<WeakProgressBar>> = Mutex::new(None);

pub struct Terminal;

/// A context that reports to the terminal.
pub fn context(jobs: usize) -> RunContext {
    RunContext { observer: Arc::new(Terminal), jobs, logs: None }
}

pub(super) fn around_the_bar(write: impl FnOnce()) {
    match lock(&BAR).as_ref().and_then(WeakProgressBar::upgrade) {
        Some(bar) => bar.suspend(write),
        None => write(),
    }
}

struct Bar(ProgressBar);

impl Meter for Bar {
    fn advance(&self, steps: u64) {
        self.0.inc(steps);
    }

    fn describe(&self, news: &str) {
        self.0.set_message(printable(news).into_owned());
    }
}

impl Observer for Terminal {
    fn warn(&self, message: &str) {
        output::warn(message);
    }

    fn note(&self, message: &str) {
        output::note(message);
    }

    fn begin(&self, task: &str, total: u64) -> Progress {
        if !io::stderr().is_terminal() {
            return Progress::hidden();
        }
        let template = "{msg:26!} [{wide_bar}] {percent:>3}% in {elapsed}, {eta} left";
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        let bar = ProgressBar::with_draw_target(Some(total), ProgressDrawTarget::hidden())
            .with_style(style.progress_chars("=> "))
            .with_message(printable(task).into_owned())
            .with_finish(ProgressFinish::AndClear);
        *lock(&BAR) = Some(bar.downgrade());
        // The clock runs even while no step is made, as in one slow game.
        let weak = bar.downgrade();
        let _ = std::thread::Builder::new().spawn(move || {
            std::thread::sleep(QUIET_START);
            if let Some(bar) = weak.upgrade() {
                bar.set_draw_target(ProgressDrawTarget::stderr());
                bar.enable_steady_tick(Duration::from_millis(250));
            }
        });
        Progress::new(Bar(bar))
    }
}
