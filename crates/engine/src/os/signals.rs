//! Ctrl-C and its relatives.
#![allow(unsafe_code)]

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{io, mem, ptr, thread};

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
use signal_hook::iterator::Signals;

use super::children;

/// The exit status after an interruption.
pub const STATUS: u8 = 130;

/// Tools such as `timeout` signal twice in a row, which is one request.
const REPEAT: Duration = Duration::from_millis(500);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static DEFERRED: AtomicBool = AtomicBool::new(false);

/// The user asked to stop.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

/// From now on a signal to stop ends every bot and then the referee.
pub fn watch() -> io::Result<()> {
    // While it is ignored, as a parent may have left it, no child tells how it ended.
    // SAFETY: the default action runs no code of ours.
    unsafe { libc::signal(libc::SIGCHLD, libc::SIG_DFL) };
    // Catching SIGXFSZ turns a file that grows too large into a write error.
    let signals = Signals::new([SIGINT, SIGTERM, SIGXFSZ])?;
    for signal in [SIGHUP, SIGQUIT].into_iter().filter(|&signal| !is_ignored(signal)) {
        signals.add_signal(signal)?;
    }
    let listen = move |mut signals: Signals| {
        let mut first: Option<Instant> = None;
        for _ in signals.forever().filter(|&signal| signal != SIGXFSZ) {
            let insisted = first.get_or_insert_with(Instant::now).elapsed() > REPEAT;
            INTERRUPTED.store(true, Ordering::Relaxed);
            if insisted || !DEFERRED.load(Ordering::Relaxed) {
                children::exit(STATUS);
            }
        }
    };
    thread::Builder::new().spawn(move || listen(signals)).map(drop)
}

/// Until [`stop_deferring`], leaves the first signal to work that polls [`check`] and winds up.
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

/// Whether our parent, such as `nohup`, told us to ignore a signal.
fn is_ignored(signal: i32) -> bool {
    // SAFETY: zeros are a valid `sigaction`, and without a new action the call only reads.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}
