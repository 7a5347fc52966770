//! Reading from a bot and writing to it, without blocking.

use std::io;
use std::os::fd::OwnedFd;

use rustix::buffer::spare_capacity;
use rustix::io::Errno;

const READ_SIZE: usize = 64 << 10;

/// Our ends of a bot's input and output. Neither blocks.
pub struct Pipes {
    /// `None` once either side has closed it.
    pub input: Option<OwnedFd>,
    pub output: OwnedFd,
}

impl Pipes {
    /// Writes as much as fits, and tells how much that was.
    pub fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let Some(input) = self.input.as_ref().filter(|_| !bytes.is_empty()) else { return Ok(0) };
        match rustix::io::write(input, bytes) {
            Err(Errno::PIPE | Errno::CONNRESET) => self.input = None,
            Err(Errno::AGAIN | Errno::INTR) => {}
            other => return Ok(other?),
        }
        Ok(0)
    }

    /// Appends what has arrived. Tells whether more can come.
    pub fn read(&mut self, buffer: &mut Vec<u8>) -> io::Result<bool> {
        read(&self.output, buffer)
    }
}

pub fn read(from: &OwnedFd, buffer: &mut Vec<u8>) -> io::Result<bool> {
    buffer.reserve(READ_SIZE);
    match rustix::io::read(from, spare_capacity(buffer)) {
        Ok(0) | Err(Errno::CONNRESET) => Ok(false),
        Ok(_) | Err(Errno::AGAIN | Errno::INTR) => Ok(true),
        Err(error) => Err(error.into()),
    }
}
