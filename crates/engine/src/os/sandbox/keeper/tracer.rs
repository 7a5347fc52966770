//! Serving the stops of a program's threads.
//!
//! Seccomp could also hand calls over as notices. But a signal interrupts the wait for a
//! notice, so that even `fork` fails with EINTR. Only SIGKILL ends a ptrace stop.

use std::time::Duration;

use anyhow::Result;
use rustix::io::Errno;
use rustix::process::{self, Pid, WaitOptions, WaitStatus};

use super::open_log::OpenLog;
use super::ptrace::{self, Resume, Stop};
use super::registers::Registers;
use super::signals;
use crate::os::sandbox::policy::OPENS;
use crate::os::sandbox::policy::decisions::{Approval, Call, Decider};

pub struct Tracer<'a> {
    /// The program's first process.
    pub program: Pid,
    /// Present if the program is confined.
    pub decider: Option<Decider<'a>>,
    /// Present if the program is watched.
    pub log: Option<OpenLog>,
}

impl Tracer<'_> {
    /// Serves the threads that have stopped, or else waits for one, for at most `longest`.
    /// Tells how the program ended, if it has. After an error the program must be killed.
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
        let how = match (stop, &mut self.log) {
            (Stop::CallBegins, _) => self.begin_call(thread)?,
            // Only opens are followed to their end.
            (Stop::CallEnds, Some(log)) => {
                if let descriptor @ 0.. = Registers::of(thread)?.result() {
                    log.add_descriptor(thread, descriptor)?;
                }
                Resume::Freely
            }
            (Stop::Executed, Some(log)) => {
                log.add_program(thread)?;
                Resume::Freely
            }
            (Stop::Signal(signal), _) => Resume::WithSignal(signal),
            (Stop::Suspended, _) => Resume::WhenContinued,
            (Stop::CallEnds | Stop::Executed | Stop::Other, _) => Resume::Freely,
        };
        Ok(ptrace::resume(thread, how)?)
    }

    fn begin_call(&mut self, thread: Pid) -> Result<Resume> {
        let registers = Registers::of(thread)?;
        let call = Call { caller: thread, number: registers.number(), args: registers.args() };
        if OPENS.contains(&call.number) {
            return Ok(Resume::UntilCallEnds);
        }
        if let Some(decider) = &mut self.decider {
            match decider.decide(&call) {
                Ok(Approval::Proceed) => {}
                Ok(Approval::Done) => registers.skip_call(0)?,
                Err(errno) => registers.skip_call((-errno.raw_os_error()).into())?,
            }
        }
        Ok(Resume::Freely)
    }
}

/// Whether a request failed because its thread was killed during the stop.
fn was_killed(error: &anyhow::Error) -> bool {
    error.downcast_ref().and_then(Errno::from_io_error) == Some(Errno::SRCH)
}
