//! Attaching to a process, telling why one of its threads has stopped, and resuming it.
//!
//! Signals are plain numbers here, since a bot may use the real-time ones, for which the
//! wrappers of ptrace have no names.

#![allow(unsafe_code)]

use std::io;

use libc::c_int;
use rustix::process::{Pid, WaitStatus};

/// The libc crate lacks this event for some C libraries.
const EVENT_STOP: c_int = 128;

/// Why a traced thread has stopped.
pub enum Stop {
    /// A seccomp filter has handed over a call, which has not begun.
    SystemCall,
    /// The thread is about to receive this signal.
    Signal(c_int),
    /// A signal such as SIGSTOP has suspended the process.
    Suspended,
    /// The thread is new, has started another, or has been woken by SIGCONT.
    Other,
}

impl Stop {
    /// `None` if the thread has ended.
    pub fn of(status: WaitStatus) -> Option<Stop> {
        let signal = status.stopping_signal()?;
        Some(match status.as_raw() >> 16 {
            0 => Stop::Signal(signal),
            libc::PTRACE_EVENT_SECCOMP => Stop::SystemCall,
            EVENT_STOP if signal != libc::SIGTRAP => Stop::Suspended,
            _ => Stop::Other,
        })
    }
}

/// Traces a process and all that it starts. They are killed when the tracer ends.
pub fn seize(process: Pid) -> io::Result<()> {
    let options = libc::PTRACE_O_TRACESECCOMP
        | libc::PTRACE_O_TRACEFORK
        | libc::PTRACE_O_TRACEVFORK
        | libc::PTRACE_O_TRACECLONE
        | libc::PTRACE_O_EXITKILL;
    request(libc::PTRACE_SEIZE.into(), process, options)
}

pub fn resume(thread: Pid, stop: Stop) -> io::Result<()> {
    match stop {
        Stop::SystemCall | Stop::Other => request(libc::PTRACE_CONT.into(), thread, 0),
        Stop::Signal(signal) => request(libc::PTRACE_CONT.into(), thread, signal),
        // It stays suspended until SIGCONT comes.
        Stop::Suspended => request(libc::PTRACE_LISTEN.into(), thread, 0),
    }
}

/// Makes a request whose `data` is a number. C libraries differ in the type of `kind`.
fn request(kind: i64, thread: Pid, data: c_int) -> io::Result<()> {
    // SAFETY: none of the requests made in this file takes a pointer.
    let status =
        unsafe { libc::ptrace(kind as _, thread.as_raw_nonzero().get(), 0_usize, data as usize) };
    if status == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}
