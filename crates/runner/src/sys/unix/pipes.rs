//! Reading from a child process and writing to it, without blocking.

use std::io::{self, pipe};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::process::Stdio;
use std::sync::Arc;
use std::time::Duration;

use rustix::buffer::spare_capacity;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;

use crate::sys::types::{Wake, Wiring};

const READ_SIZE: usize = 64 << 10;
/// How much longer than asked a wait may take on a machine that is not busy.
pub const SLACK: Duration = Duration::from_millis(1);

/// Our ends of a child's input, output and standard error.
pub struct Pipes {
    /// `None` once either side has closed it. A two-way channel is the same descriptor as `output`.
    input: Option<Arc<OwnedFd>>,
    output: Arc<OwnedFd>,
    /// `None` after end of file.
    errors: Option<OwnedFd>,
    has_child_closed_input: bool,
}

impl Pipes {
    /// Returns our ends, and the child's standard input, output and error.
    pub fn new(wiring: Wiring) -> io::Result<(Pipes, [Stdio; 3])> {
        let (printed, printer) = pipe()?;
        let printed = OwnedFd::from(printed);
        let (input, output, errors, theirs) = match wiring {
            Wiring::Separate => {
                let (their_input, input) = pipe()?;
                let (output, their_output) = pipe()?;
                let theirs = [their_input.into(), their_output.into(), printer.into()];
                (Some(Arc::new(input.into())), Arc::new(output.into()), Some(printed), theirs)
            }
            Wiring::TwoWayInput => {
                let (ours, theirs) = UnixStream::pair()?;
                let channel = Arc::new(OwnedFd::from(ours));
                let theirs =
                    [OwnedFd::from(theirs).into(), printer.try_clone()?.into(), printer.into()];
                (Some(channel.clone()), channel, Some(printed), theirs)
            }
            Wiring::OutputOnly => {
                let theirs = [Stdio::null(), printer.try_clone()?.into(), printer.into()];
                (None, Arc::new(printed), None, theirs)
            }
        };
        for end in input.as_deref().into_iter().chain([&*output]).chain(&errors) {
            rustix::io::ioctl_fionbio(end, true)?;
        }
        Ok((Pipes { input, output, errors, has_child_closed_input: false }, theirs))
    }

    /// Writes as much as fits without blocking, and returns the number of bytes written.
    pub fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let Some(input) = self.input.as_ref().filter(|_| !bytes.is_empty()) else { return Ok(0) };
        match rustix::io::write(input, bytes) {
            Err(Errno::PIPE | Errno::CONNRESET) => {
                self.input = None;
                self.has_child_closed_input = true;
            }
            Err(Errno::AGAIN | Errno::INTR) => {}
            other => return Ok(other?),
        }
        Ok(0)
    }

    /// Appends the output that has arrived. Returns `false` at end of file.
    pub fn read(&mut self, buffer: &mut Vec<u8>) -> io::Result<bool> {
        read(&self.output, buffer)
    }

    /// What has arrived on standard error.
    pub fn read_errors(&mut self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        if let Some(errors) = &self.errors
            && !read(errors, &mut bytes)?
        {
            self.errors = None;
        }
        Ok(bytes)
    }

    pub fn has_child_closed_input(&self) -> bool {
        self.has_child_closed_input
    }

    pub fn close_input(&mut self) {
        if self.input.take().is_some_and(|input| Arc::ptr_eq(&input, &self.output)) {
            let _ = self
                .output
                .try_clone()
                .and_then(|it| UnixStream::from(it).shutdown(Shutdown::Write));
        }
    }

    /// The number of unread bytes in the child's input, or 0 if the system cannot tell.
    pub fn unread(&self) -> u64 {
        let input = self.input.as_ref();
        input.and_then(|input| rustix::io::ioctl_fionread(input).ok()).unwrap_or(0)
    }

    /// Waits for `wake`, for at most `longest`. Also wakes when standard error is readable, and
    /// then returns `true`.
    pub fn wait(&mut self, wake: Wake, longest: Duration) -> io::Result<bool> {
        let mut ends =
            Vec::from_iter(self.errors.iter().map(|end| PollFd::new(end, PollFlags::IN)));
        let mut span = longest;
        match wake {
            Wake::After(nap) => span = nap.min(longest),
            Wake::OnOutput | Wake::OnOutputOrRoom => {
                ends.push(PollFd::new(&self.output, PollFlags::IN));
            }
        }
        if let (Wake::OnOutputOrRoom, Some(input)) = (wake, &self.input) {
            ends.push(PollFd::new(input, PollFlags::OUT));
        }
        match poll(&mut ends, Timespec::try_from(span).ok().as_ref()) {
            Ok(_) | Err(Errno::INTR) => Ok(self.errors.is_some() && !ends[0].revents().is_empty()),
            Err(error) => Err(error.into()),
        }
    }
}

fn read(from: &OwnedFd, buffer: &mut Vec<u8>) -> io::Result<bool> {
    buffer.reserve(READ_SIZE);
    match rustix::io::read(from, spare_capacity(buffer)) {
        Ok(0) | Err(Errno::CONNRESET) => Ok(false),
        Ok(_) | Err(Errno::AGAIN | Errno::INTR) => Ok(true),
        Err(error) => Err(error.into()),
    }
}
