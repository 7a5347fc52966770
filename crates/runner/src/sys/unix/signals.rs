//! The signals that ask the referee to stop.

use std::{io, mem, ptr, thread};

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
use signal_hook::iterator::Signals;

/// Calls `handle` on a dedicated thread for each termination signal.
pub fn on_request_to_stop(mut handle: impl FnMut() + Send + 'static) -> io::Result<()> {
    // If SIGCHLD is ignored, as our parent may have left it, children's exit statuses are lost.
    // SAFETY: the default action runs no code of ours.
    unsafe { libc::signal(libc::SIGCHLD, libc::SIG_DFL) };
    // Catching SIGXFSZ turns a file that grows too large into a write error.
    let mut signals = Signals::new([SIGINT, SIGTERM, SIGXFSZ])?;
    for signal in [SIGHUP, SIGQUIT].into_iter().filter(|&signal| !is_ignored(signal)) {
        signals.add_signal(signal)?;
    }
    let listen =
        move || signals.forever().filter(|&signal| signal != SIGXFSZ).for_each(|_| handle());
    thread::Builder::new().spawn(listen).map(drop)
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
