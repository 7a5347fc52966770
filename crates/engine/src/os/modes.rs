//! Who may read and run the files that the referee unpacks.

use std::fs::{File, Metadata};
use std::io;
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::path::Path;

const OWNER_MAY_RUN: u32 = 0o100;

/// Whether a mode, as an archive stores it, lets the file's owner run it.
pub fn is_executable_mode(mode: u32) -> bool {
    mode & OWNER_MAY_RUN != 0
}

pub fn owner_may_run(metadata: &Metadata) -> bool {
    is_executable_mode(metadata.permissions().mode())
}

/// Creates or empties a file that only this user can open.
pub fn create_private(path: &Path, executable: bool) -> io::Result<File> {
    let mode = if executable { 0o700 } else { 0o600 };
    File::options().write(true).create(true).truncate(true).mode(mode).open(path)
}
