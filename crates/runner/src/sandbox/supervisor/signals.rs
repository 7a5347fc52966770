//! The supervisor's own signals.

#![allow(unsafe_code)]

use std::time::Duration;
use std::{mem, ptr};

use libc::c_int;

/// Blocks every signal. The supervisor shares the program's process group, and must not die of a
/// signal to that group which the program handles.
pub fn block_all() {
    // SAFETY: the set is valid, and the call only reads it.
    unsafe {
        let mut all: libc::sigset_t = mem::zeroed();
        libc::sigfillset(&raw mut all);
        libc::sigprocmask(libc::SIG_BLOCK, &raw const all, ptr::null_mut());
    }
}

/// Sleeps until a traced thread may have stopped or ended, or for at most `longest`.
pub fn await_child(longest: Duration) {
    let timeout =
        libc::timespec { tv_sec: longest.as_secs() as _, tv_nsec: longest.subsec_nanos().into() };
    // SAFETY: the call only reads the set and the timeout.
    unsafe { libc::sigtimedwait(&only(libc::SIGCHLD), ptr::null_mut(), &raw const timeout) };
}

/// Kills the supervisor with `signal`, to pass on how the confined program died.
pub fn die_of(signal: c_int) {
    // SAFETY: the default action runs no code of ours.
    unsafe {
        libc::signal(signal, libc::SIG_DFL);
        libc::sigprocmask(libc::SIG_UNBLOCK, &only(signal), ptr::null_mut());
        libc::kill(libc::getpid(), signal);
    }
}

fn only(signal: c_int) -> libc::sigset_t {
    // SAFETY: the calls only write to the set.
    unsafe {
        let mut set: libc::sigset_t = mem::zeroed();
        libc::sigemptyset(&raw mut set);
        libc::sigaddset(&raw mut set, signal);
        set
    }
}
