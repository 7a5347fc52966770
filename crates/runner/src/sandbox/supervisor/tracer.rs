//! Handles the ptrace stops of a program's threads.
//!
//! Seccomp user notifications could also hand calls over. But a signal interrupts the wait for a
//! notification's reply, so that even `fork` fails with EINTR. Only SIGKILL ends a ptrace stop.

use std::time::Duration;

use anyhow::Result;
use rustix::io::Errno;
use rustix::process::{self, Pid, WaitOptions, WaitStatus};

use super::ptrace::{self, Stop};
use super::registers::Registers;
use super::signals;
use crate::sandbox::policy::decisions::{Approval, Call, Decider};

pub struct Tracer<'a> {
    /// The program's first process.
    pub program: Pid,
    pub decider: Decider<'a>,
}

impl Tracer<'_> {
    /// Handles the threads that have stopped or, if there are none, waits at most `longest` for
    /// one. Returns the program's exit status if it has exited. After an error it must be killed.
    pub fn serve(&mut self, longest: Duration) -> Result<Option<WaitStatus>> {
        // All stops are gathered first, or one busy thread could starve the others.
        let mut stops = Vec::new();
        while let Ok(Some((thread, status))) = process::wait(WaitOptions::NOHANG) {
            match Stop::of(status) {
                Some(stop) => stops.push((thread, stop)),
                None if thread == self.program => return Ok(Some(status)),
                None => {}
            }
        }
        if stops.is_empty() {
            signals::await_child(longest);
        }
        for (thread, stop) in stops {
            match self.serve_stop(thread, stop) {
                Err(error) if !was_killed(&error) => return Err(error),
                _ => {}
            }
        }
        Ok(None)
    }

    fn serve_stop(&mut self, thread: Pid, stop: Stop) -> Result<()> {
        if matches!(stop, Stop::SystemCall) {
            self.decide_on_call(thread)?;
        }
        Ok(ptrace::resume(thread, stop)?)
    }

    fn decide_on_call(&mut self, thread: Pid) -> std::io::Result<()> {
        let registers = Registers::of(thread)?;
        let call = Call { caller: thread, number: registers.number(), args: registers.args() };
        match self.decider.decide(&call) {
            Ok(Approval::Proceed) => Ok(()),
            Ok(Approval::Done) => registers.skip_call(0),
            Err(errno) => registers.skip_call((-errno.raw_os_error()).into()),
        }
    }
}

/// Whether a request failed because its thread was killed during the stop.
fn was_killed(error: &anyhow::Error) -> bool {
    error.downcast_ref().and_then(Errno::from_io_error) == Some(Errno::SRCH)
}
