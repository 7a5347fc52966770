//! Handles Ctrl-C and other termination signals.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{io, thread};

use super::{os, scratch};

/// The exit status after an interruption.
pub const STATUS: u8 = 130;

/// Signals this close together count as one request: tools such as `timeout` signal twice in a row.
const REPEAT: Duration = Duration::from_millis(500);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static DEFERRED: AtomicBool = AtomicBool::new(false);

/// The user asked to stop.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

/// Installs a handler for termination signals, which kills every bot and then exits.
pub fn watch() -> io::Result<()> {
    let mut first: Option<Instant> = None;
    os::signals::on_request_to_stop(move || {
        let insisted = first.get_or_insert_with(Instant::now).elapsed() > REPEAT;
        INTERRUPTED.store(true, Ordering::Relaxed);
        if insisted || !DEFERRED.load(Ordering::Relaxed) {
            exit(STATUS);
        }
    })
}

/// Kills all bot processes, removes the scratch folders, and exits the referee.
pub fn exit(status: u8) -> ! {
    let _none_can_start = os::children::kill_all();
    scratch::remove_all_scratch();
    std::process::exit(status.into())
}

/// Until [`stop_deferring`], the first signal only sets a flag, so that work which polls [`check`]
/// can shut down cleanly.
pub fn defer() {
    DEFERRED.store(true, Ordering::Relaxed);
}

pub fn stop_deferring() -> Result<(), Interrupted> {
    check().inspect(|()| DEFERRED.store(false, Ordering::Relaxed))
}

#[inline]
pub fn check() -> Result<(), Interrupted> {
    if INTERRUPTED.load(Ordering::Relaxed) { Err(Interrupted) } else { Ok(()) }
}

/// Sleeps until a signal to stop comes, or for at most `longest`.
pub fn wait(longest: Duration) {
    let began = Instant::now();
    while check().is_ok() && began.elapsed() < longest {
        thread::sleep(Duration::from_millis(1));
    }
}
