//! Files.
#![allow(unsafe_code)]

use std::ffi::OsStr;
use std::fs::File;
use std::io;
use std::os::fd::IntoRawFd;
use std::path::PathBuf;

/// Tells whether all writes so far were accepted, without waiting for a local disk.
/// A network file system reports a full disk only when a descriptor is closed, and
/// dropping a `File` would discard that error.
pub fn confirm_writes(file: &File) -> io::Result<()> {
    let copy = file.try_clone()?.into_raw_fd();
    // SAFETY: the descriptor is ours alone, and is not used again.
    if unsafe { libc::close(copy) } == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

/// A path that runs this very program, even once a new build has replaced its file.
pub fn own_program() -> io::Result<PathBuf> {
    let link = PathBuf::from("/proc/self/exe");
    if link.exists() { Ok(link) } else { std::env::current_exe() }
}

/// The programs of this name on the PATH.
pub fn on_path(name: &OsStr) -> Vec<PathBuf> {
    which::which_all_global(name).into_iter().flatten().collect()
}
