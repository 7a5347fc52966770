//! The progress bar on standard error.

use std::io::{self, IsTerminal};
use std::sync::Mutex;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle, WeakProgressBar};
use ishitori_analysis::progress::{Meter, Progress};
use ishitori_analysis::text::printable;
use ishitori_runner::sys::threads::lock;

/// Work that ends sooner than this shows no bar.
const QUIET_START: Duration = Duration::from_millis(300);
const TICK: Duration = Duration::from_millis(250);

/// The latest bar, which is hidden while a message is printed.
static BAR: Mutex<Option<WeakProgressBar>> = Mutex::new(None);

struct Bar(ProgressBar);

impl Meter for Bar {
    fn advance(&self, steps: u64) {
        self.0.inc(steps);
    }

    fn extend(&self, steps: u64) {
        self.0.inc_length(steps);
    }

    fn describe(&self, news: &str) {
        self.0.set_message(printable(news).into_owned());
    }
}

/// A bar for a task of `total` steps. It shows only on a terminal.
pub fn begin(task: &str, total: u64) -> Progress {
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
    show_after_the_quiet_start(bar.downgrade());
    Progress::new(Bar(bar))
}

/// Shows the bar from a timer thread, so that it appears even while no step completes, as in one
/// slow game. If the thread cannot be spawned, the work goes on without a bar.
fn show_after_the_quiet_start(bar: WeakProgressBar) {
    let _ = std::thread::Builder::new().spawn(move || {
        std::thread::sleep(QUIET_START);
        if let Some(bar) = bar.upgrade() {
            bar.set_draw_target(ProgressDrawTarget::stderr());
            bar.enable_steady_tick(TICK);
        }
    });
}

/// Takes the bar off the screen while a message is written.
pub fn suspend(write: impl FnOnce()) {
    match lock(&BAR).as_ref().and_then(WeakProgressBar::upgrade) {
        Some(bar) => bar.suspend(write),
        None => write(),
    }
}
