//! The parts of starting a program that are particular to Unix.

use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::process::Command;

use rustix::io::Errno;

/// A pipe or a file that a child inherits, under the same number.
pub struct Inherited(pub(super) OwnedFd);

impl Inherited {
    pub fn new(end: impl Into<OwnedFd>) -> Inherited {
        Inherited(end.into())
    }

    pub fn number(&self) -> i32 {
        self.0.as_raw_fd()
    }
}

/// Sets the name under which lists of processes show a command.
pub fn set_shown_name(command: &mut Command, name: &str) {
    command.arg0(name);
}

/// Whether a start failed for want of descriptors, memory or processes, and not by the program.
pub fn is_lack_of_resources(error: &io::Error) -> bool {
    matches!(
        Errno::from_io_error(error),
        Some(Errno::MFILE | Errno::NFILE | Errno::NOMEM | Errno::AGAIN)
    )
}
