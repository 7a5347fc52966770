//! Reading from a child process and writing to it, without blocking.

use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::OwnedFd;
use std::time::Duration;

use rustix::buffer::spare_capacity;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;

const READ_SIZE: usize = 64 << 10;

/// When to look at the pipes again.
#[derive(Clone, Copy)]
pub enum Wake {
    OnOutput,
    /// Also when the child's input has room again.
    OnOutputOrRoom,
    /// After a nap, where waking for every line would slow the child down.
    After(Duration),
}

/// Our ends of a child's input, output and standard error.
pub struct Pipes {
    /// `None` once either side has closed it.
    input: Option<OwnedFd>,
    output: OwnedFd,
    /// `None` once it has ended.
    errors: Option<OwnedFd>,
    has_child_closed_input: bool,
}

impl Pipes {
    pub fn new(
        input: Option<PipeWriter>,
        output: PipeReader,
        errors: Option<PipeReader>,
    ) -> io::Result<Pipes> {
        let pipes = Pipes {
            input: input.map(OwnedFd::from),
            output: output.into(),
            errors: errors.map(OwnedFd::from),
            has_child_closed_input: false,
        };
        for end in pipes.input.iter().chain([&pipes.output]).chain(&pipes.errors) {
            rustix::io::ioctl_fionbio(end, true)?;
        }
        Ok(pipes)
    }

    /// Writes as much as fits, and tells how much that was.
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

    /// Appends the output that has arrived. Tells whether more can come.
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
        self.input = None;
    }

    /// How many bytes still wait in the child's input, as far as the system tells.
    pub fn unread(&self) -> u64 {
        let input = self.input.as_ref();
        input.and_then(|input| rustix::io::ioctl_fionread(input).ok()).unwrap_or(0)
    }

    /// Waits for at most `longest`. Standard error ends any wait, and this tells whether it did.
    pub fn wait(&self, wake: Wake, longest: Duration) -> io::Result<bool> {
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
