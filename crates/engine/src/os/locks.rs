//! Keeping other runs out of a file, and looking into a file that is held open.

use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;

use rustix::fs::{FlockOperation, flock};
use rustix::io::Errno;

pub enum LockError {
    HeldByAnother,
    /// Any other failure, as on a file system that has no locks.
    Unavailable(io::Error),
}

/// Takes an exclusive advisory lock without waiting. It lasts until the file is closed.
pub fn try_lock(file: &File) -> Result<(), LockError> {
    flock(file, FlockOperation::NonBlockingLockExclusive).map_err(|error| match error {
        Errno::WOULDBLOCK => LockError::HeldByAnother,
        error => LockError::Unavailable(error.into()),
    })
}

/// Reads a file's first bytes without moving its cursor, and returns how many there were.
pub fn read_start(file: &File, buffer: &mut [u8]) -> io::Result<usize> {
    file.read_at(buffer, 0)
}
